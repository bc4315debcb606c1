"""Two commands that want the same files at once."""

import errno
import os
import signal

import pytest
from mishaps import at, fail, posix, send

pytestmark = [posix, pytest.mark.xdist_group("faults")]


def paused(command, arguments, step):
    started = command(*arguments, prepare=lambda: at(step, lambda: send(signal.SIGSTOP)))
    started.wait_until_paused()
    return started


def resumed(started):
    os.kill(started.pid, signal.SIGCONT)
    return started.finish()


@pytest.mark.parametrize("step", [r"^open .*papers/002", r"^os\.rename .*new/manifest\.json"])
def test_while_one_builds_no_other_may_build_in_its_folder_or_read_it(course, command, step):
    alone = course.copy(course.root.with_name("alone"))
    command(*alone.arguments("build", is_changed=True)).finish()
    marks, resit = course.files("grade"), course.root / "resit"
    first = paused(command, course.arguments("build", is_changed=True), step)
    others = [
        command(*course.arguments("build")),
        command(*course.arguments("grade")),
        command("build", course.exam, "--to", "tex", "--avoid", course.built, "-o", resit),
    ]
    for status, said in (other.finish() for other in others):
        assert status == 1 and f"Another quizgen is writing to {course.built}" in said
    assert resumed(first)[0] == 0
    assert course.files("build") == alone.files("build") and course.files("grade") == marks
    assert command(*course.arguments("grade")).finish()[0] == 0


@pytest.mark.parametrize("verb", ["export", "grade"])
def test_the_second_to_write_the_same_files_is_refused(course, command, verb):
    old = course.files(verb)
    first = paused(command, course.arguments(verb), r"^os\.rename")
    status, said = command(*course.arguments(verb, is_changed=True)).finish()
    assert status == 1 and "Another quizgen is writing" in said
    assert resumed(first)[0] == 0 and course.files(verb) == old


def test_an_export_that_was_overtaken_does_not_lose_the_others_seed(course, command):
    course.exported = course.folders["export"] / "new.xml"
    slow = paused(command, course.arguments("export"), r"^os\.mkdir .*\.quizgen$")
    assert command(*course.arguments("export")).finish()[0] == 0
    written = course.files("export")
    status, said = resumed(slow)
    assert status == 1 and "Another quizgen has just written" in said
    assert course.files("export") == written


def test_exports_to_two_files_of_one_folder_go_side_by_side(course, command):
    first = paused(command, course.arguments("export"), r"^os\.rename")
    course.exported = course.folders["export"] / "other.xml"
    assert command(*course.arguments("export")).finish()[0] == 0
    assert resumed(first)[0] == 0


@pytest.mark.parametrize("number", [errno.ENOSYS, errno.ENOLCK, errno.EOPNOTSUPP])
def test_a_disk_with_no_locks_admits_one_at_a_time_and_outlasts_a_kill(
    course, command, monkeypatch, number
):
    monkeypatch.setattr("fcntl.flock", lambda *_: fail(number))
    old = course.files("build")
    first = paused(command, course.arguments("build", is_changed=True), r"^os\.rename")
    status, said = command(*course.arguments("build")).finish()
    assert status == 1 and "Another quizgen is writing" in said
    os.kill(first.pid, signal.SIGKILL)
    first.finish()
    status, said = command(*course.arguments("build")).finish()
    assert status == 0 and "Warning" not in said and course.files("build") == old
