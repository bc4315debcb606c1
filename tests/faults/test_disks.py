"""A disk that is full, or a folder that cannot be written, is named and spoils nothing."""

import errno
import os
import shutil
import tempfile
from pathlib import Path

import pytest
from mishaps import at, fail, limit_files, posix

pytestmark = [posix, pytest.mark.xdist_group("faults")]

VERBS = ["build", "export", "grade", "practice"]


def refused(course, command, verb, prepare, arguments=None):
    """What the command said, once it is known to have changed nothing and to work next time."""
    before = course.files(verb)
    arguments = arguments or course.arguments(verb, is_changed=True)
    status, said = command(*arguments, prepare=prepare).finish()
    assert status == 1 and said.count("\n") == 1, said
    assert course.files(verb) == before
    assert not list(course.root.glob("*/.quizgen/*.work"))
    assert command(*course.arguments(verb, is_changed=True)).finish()[0] == 0
    return said


def typesetting(course, engine):
    return ["build", course.exam, "--engine", engine, "-o", course.built]


@pytest.mark.parametrize("verb", VERBS)
def test_a_full_output_disk(course, command, verb):
    said = refused(course, command, verb, lambda: limit_files(1000))
    assert f"Cannot write to {course.folders[verb]}" in said and "Free some space" in said


@pytest.mark.parametrize("file", ["keys/001.pdf", "print/papers.pdf", "manifest.json"])
def test_an_output_disk_that_fills_as_a_file_is_written(course, command, file):
    def prepare():
        at(f"^open .*/new/{file}", lambda: limit_files(500))

    said = refused(course, command, "build", prepare, typesetting(course, "latex"))
    assert f"Cannot write to {course.built}" in said and "Free some space" in said


@pytest.mark.parametrize("engine", ["latex", "typst"])
def test_a_temporary_disk_too_full_for_the_engine(course, command, engine):
    said = refused(
        course, command, "build", lambda: limit_files(14_000), typesetting(course, engine)
    )
    assert "Cannot write to the temporary folder" in said and "TMPDIR" in said


def test_tex_that_sees_its_own_write_fail(course, command, tmp_path):
    """On a full disk TeX gets an error, and not the signal that a limit sends."""
    program = tmp_path / "bin" / "pdflatex"
    program.parent.mkdir()
    script = f"#!/bin/sh\ntrap '' XFSZ\nexec '{shutil.which('pdflatex')}' \"$@\"\n"
    program.write_bytes(script.encode())
    program.chmod(0o755)

    def prepare():
        os.environ["PATH"] = f"{program.parent}{os.pathsep}{os.environ['PATH']}"
        limit_files(30_000)

    said = refused(course, command, "build", prepare, typesetting(course, "latex"))
    assert "Cannot write to the temporary folder" in said


@pytest.mark.parametrize("verb", ["build", "practice"])
def test_a_full_temporary_disk_beside_an_output_disk_with_room(course, command, verb):
    def prepare():
        def fill():
            for _ in range(3):  # Each later write there fails too.
                at(f"^open {tempfile.gettempdir()}", lambda: fail(errno.ENOSPC))
            fail(errno.ENOSPC)

        at(r"^open .*/(0|run)/0\.tex", fill)

    sheet = ["practice", "residuals/metrics", "-o", course.folders["practice"] / "sheet.pdf"]
    arguments = typesetting(course, "latex") if verb == "build" else sheet
    said = refused(course, command, verb, prepare, arguments)
    assert "the temporary folder" in said and "No space left" in said


def test_no_temporary_folder_at_all(course, command):
    def prepare():
        tempfile.tempdir = str(Path(tempfile.tempdir, "gone"))

    said = refused(course, command, "build", prepare, typesetting(course, "latex"))
    assert "Cannot make a temporary folder" in said


@pytest.mark.parametrize(
    ("verb", "number"), list(zip(VERBS, [errno.EACCES, errno.EROFS] * 2, strict=True))
)
def test_an_unwritable_folder(course, command, verb, number):
    def prepare():
        for _ in range(3):
            at(f"^open {course.folders[verb]}", lambda: fail(number))

    said = refused(course, command, verb, prepare)
    assert f"Cannot write to {course.folders[verb]}" in said and os.strerror(number) in said


@pytest.mark.parametrize("verb", VERBS)
def test_a_file_where_the_folder_should_be(course, command, verb):
    arguments = course.arguments(verb)
    arguments[arguments.index("-o") + 1] = course.exam / "inside" / "quiz.html"
    assert "a part of that path is a file, not a folder" in refused(
        course, command, verb, lambda: None, arguments
    )


def test_a_build_that_cannot_be_written_to_can_still_be_marked_elsewhere(course, command):
    def prepare():
        at(f"^\\S+ {course.built}", lambda: fail(errno.EROFS))

    assert command(*course.arguments("grade"), prepare=prepare).finish()[0] == 0


def test_a_pipe_is_not_replaced_by_a_file(course, command):
    os.mkfifo(pipe := course.root / "pipe.html")
    status, said = command(*course.arguments("practice"), "-o", pipe).finish()
    assert status == 1 and "not an ordinary file" in said and pipe.is_fifo()
