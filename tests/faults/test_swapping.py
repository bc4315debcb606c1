"""Stopped or refused at any step of putting files in place, a folder never holds a mixture."""

import errno
import os
import shutil
import signal
from itertools import count

import pytest
from mishaps import at, fail, posix, send

import quizgen

pytestmark = [posix, pytest.mark.xdist_group("faults")]

KEYSTONES = {"build": "manifest.json", "export": "quiz.xml.manifest.json", "grade": "gradebook.csv"}


def at_each_step(course, command, verb, steps, action):
    """For each step: a copy of the course once `action` has struck there, and how it ended."""
    for step in count():
        copy, struck = course.copy(course.root.with_name(f"step{step}")), course.root / "struck"

        def strike(struck=struck):
            struck.mkdir()
            action()

        ending = command(
            *copy.arguments(verb, is_changed=True),
            prepare=lambda step=step: at(steps, strike, skip=step),
        ).finish()
        if not struck.exists():
            assert ending[0] == 0 and step > 0
            return
        struck.rmdir()
        yield copy, *ending


def old_and_new(course, command, verb):
    changed = course.copy(course.root.with_name("changed"))
    assert command(*changed.arguments(verb, is_changed=True)).finish()[0] == 0
    return course.files(verb), changed.files(verb)


def read_again(course, verb):
    """Use the folder as its owner would next, without asking for any change."""
    if verb == "build":
        quizgen.grade(course.built, course.responses, output=course.root / "marks")
    else:
        with pytest.raises(quizgen.QuizgenError, match="no variant with the code"):
            quizgen.find_variant("none", course.ledger)


@pytest.mark.parametrize("verb", KEYSTONES)
def test_killed_at_any_step_it_leaves_one_set_which_the_next_command_makes_whole(
    course, command, verb
):
    old, new = old_and_new(course, command, verb)
    outcomes = set()
    steps = r"^os\.rename|UNFINISHED|rmdir .*work$"
    for copy, status, _ in at_each_step(course, command, verb, steps, lambda: send(signal.SIGKILL)):
        assert status == -signal.SIGKILL
        seen = copy.files(verb)
        is_warned = seen.pop(f"UNFINISHED-{KEYSTONES[verb]}.txt", None)
        whole = new if seen.get(KEYSTONES[verb]) == new[KEYSTONES[verb]] else old
        assert seen.items() <= whole.items()
        assert seen == whole or is_warned
        outcomes.add(whole is new)
        if verb != "grade":
            read_again(copy, verb)
            assert copy.files(verb) == whole
        else:
            quizgen.grade(copy.built, copy.responses, void=["1a"], output=copy.folders[verb])
            assert copy.files(verb) == new
        assert not list(copy.root.glob("*/.quizgen/*.work"))
    assert outcomes == {False, True}


@pytest.mark.parametrize("first", [3, 10])
def test_killed_again_while_mending_it_is_mended_by_the_next(course, command, first):
    old, new = old_and_new(course, command, "build")

    def killed(arguments, skip):
        def prepare():
            at("^os.rename", lambda: send(signal.SIGKILL), skip)

        assert command(*arguments, prepare=prepare).finish()[0] == -signal.SIGKILL

    killed(course.arguments("build", is_changed=True), first)
    killed(course.arguments("build"), 1)
    assert command(*course.arguments("build")).finish()[0] == 0
    assert course.files("build") == (old if first == 3 else new)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_asked_to_stop_in_mid_swap_it_finishes_the_swap_first(course, command, number):
    _, new = old_and_new(course, command, "build")
    status, _ = command(
        *course.arguments("build", is_changed=True),
        prepare=lambda: at("^os.rename", lambda: send(number), skip=3),
    ).finish()
    assert status != 0 and course.files("build") == new


@pytest.mark.parametrize("verb", [*KEYSTONES, "practice"])
def test_a_file_that_cannot_be_replaced_spoils_no_other(course, command, verb):
    old, said_all = course.files(verb), ""
    steps = r"^os\.rename (?!.*/old$)"
    for copy, status, said in at_each_step(
        course, command, verb, steps, lambda: fail(errno.EACCES)
    ):
        assert status == 1 and f"Cannot write to {copy.root}" in said
        assert copy.files(verb) == old
        assert not (copy.built / "rulings.json").exists()
        said_all += said
    assert "Close it if it is open" in said_all
    assert command(*copy.arguments(verb, is_changed=True)).finish()[0] == 0


def test_an_open_workbook_does_not_stop_a_build_that_leaves_it_as_it_is(course, command):
    def prepare():
        at(r"^os\.rename .*responses\.xlsx", lambda: fail(errno.EACCES))

    assert command(*course.arguments("build"), prepare=prepare).finish()[0] == 0


def test_a_file_made_after_a_kill_is_not_lost_to_the_mending(course, command):
    def prepare():
        at(r"^os\.rename .*/build/manifest\.json", lambda: send(signal.SIGKILL))

    old = course.files("build")
    command(*course.arguments("build", is_changed=True), prepare=prepare).finish()
    (course.built / "responses.xlsx").write_bytes(b"typed in")
    status, said = command(*course.arguments("build")).finish()
    assert status == 1 and "responses.xlsx is in the way" in said
    shutil.move(course.built / "responses.xlsx", course.root)
    assert command(*course.arguments("build")).finish()[0] == 0
    assert course.files("build") == old


def test_a_page_half_written_by_a_killed_command_is_cleared_later(course, command):
    old = course.files("practice")
    command(
        *course.arguments("practice", is_changed=True),
        prepare=lambda: at("^os.rename", lambda: send(signal.SIGKILL)),
    ).finish()
    assert course.files("practice")["quiz.html"] == old["quiz.html"]
    [left] = course.folders["practice"].glob(".*")
    os.utime(left, (0, 0))
    assert command(*course.arguments("practice")).finish()[0] == 0
    assert course.files("practice") == old
