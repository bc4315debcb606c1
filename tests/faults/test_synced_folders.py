"""OneDrive marks folders read-only, so Windows empties them but does not remove them."""

import errno
import os
import signal
import sys
from pathlib import Path

import pytest
from mishaps import at, fail, posix, send

pytestmark = [posix, pytest.mark.xdist_group("faults")]


def synced(root, can_unmark=False):
    """No folder under `root` is removed or renamed, unless its mark can be and was taken off."""
    unmarked = set()

    def hear(event, details):
        if event == "os.chmod" and can_unmark:
            unmarked.add(Path(details[0]).name)
        elif event in ("os.rmdir", "os.rename"):
            path = Path(details[0])
            # `rmtree` gives a bare name. Those of the temporary folder are not OneDrive's.
            is_inside = path.is_relative_to(root) or path.name in names_under(root)
            is_folder = event == "os.rmdir" or path.is_dir()
            if is_inside and is_folder and path.name not in unmarked:
                fail(errno.EACCES)

    sys.addaudithook(hear)


def names_under(root):
    return {name for _, folders, _ in os.walk(root) for name in folders}


@pytest.mark.parametrize("verb", ["build", "export", "grade", "practice"])
def test_every_command_works_again_and_again(course, command, verb):
    plain = course.copy(course.root.with_name("plain"))
    for one, prepare in (course, lambda: synced(course.root)), (plain, lambda: None):
        for words in (one.arguments(verb), one.arguments(verb, True), one.arguments("grade")):
            status, said = command(*words, prepare=prepare).finish()
            assert status == 0, said
    assert course.files(verb) == plain.files(verb)
    left = [path for work in course.root.glob("*/.quizgen/*.work") for path in work.rglob("*")]
    assert left and all(path.is_dir() for path in left)


def test_the_mark_is_taken_off_where_it_can_be(course, command):
    words = course.arguments("build", is_changed=True)
    assert command(*words, prepare=lambda: synced(course.root, can_unmark=True)).finish()[0] == 0
    assert not list(course.root.glob("*/.quizgen/*.work"))


@pytest.mark.parametrize(
    ("step", "skip", "is_finished"),
    [
        ("^open .*new/keys/002", 0, False),
        ("^os.rename", 3, False),
        ("^os.rename .*new/keys/002", 0, True),
        ("^os.remove .*UNFINISHED", 0, True),
        ("^os.remove 00", 1, True),
    ],
)
def test_folders_left_by_one_swap_do_not_mislead_the_next_after_a_kill(
    course, command, step, skip, is_finished
):
    def kill():
        synced(course.root)
        at(step, lambda: send(signal.SIGKILL), skip)

    same, change = course.arguments("build"), course.arguments("build", is_changed=True)
    plain = course.copy(course.root.with_name("plain"))
    assert command(*plain.arguments("build", is_finished)).finish()[0] == 0
    assert command(*same, prepare=lambda: synced(course.root)).finish()[0] == 0
    assert command(*change, prepare=kill).finish()[0] == -signal.SIGKILL
    status, said = command(*course.arguments("grade"), prepare=lambda: synced(course.root)).finish()
    assert status == 0, said
    assert course.files("build") == plain.files("build")


def test_what_release_0_1_left_in_a_synced_folder_is_no_obstacle(course, command):
    for name in ("new/papers", "new/keys", "spent/papers", "old"):
        (course.built / ".quizgen/manifest.json.work" / name).mkdir(parents=True)
    before = course.files("build")
    assert command(*course.arguments("build"), prepare=lambda: synced(course.root)).finish()[0] == 0
    assert course.files("build") == before
