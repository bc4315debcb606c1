"""No command destroys what it did not write, or what was edited since."""

import json
import re
import shutil
import signal
from zipfile import ZipFile

import pytest
from mishaps import at, posix, send
from support import SAMPLE_BANK, invoke, pages, snapshot

pytestmark = pytest.mark.xdist_group("faults")

SETS = ["build", "export", "grade"]
OUTPUTS = [
    ("build", "papers/001.tex"),
    ("build", "keys/001.tex"),
    ("export", "quiz.xml"),
    ("grade", "gradebook.csv"),
    ("grade", "marks.xlsx"),
    ("grade", "report.html"),
    ("grade", "feedback/001.html"),
    ("practice", "quiz.html"),
]
SINGLES = {
    "page.html": ["practice", "sample/share", "-n", 1],
    "sheet.pdf": ["practice", "sample/share", "-n", 1, "--engine", "latex"],
    "typst.pdf": ["practice", "sample/share", "-n", 1, "--engine", "typst"],
    "deck.apkg": ["practice", "sample/share", "-n", 1],
    "gallery.html": ["preview", "sample/share", "--draws", 1, "--no-open"],
}


def run(*words):
    done = invoke(*words)
    assert done.exit_code == 0, done.output
    return done.output


def edit(path):
    path.write_bytes(edited := path.read_bytes() + b"\n% my remark\n")
    return edited


def changed(course, verb):
    """The verb's folder as the changed command leaves it, where nothing was edited."""
    other = course.copy(course.root.with_name("other"))
    run(*other.arguments(verb, is_changed=True))
    return other.files(verb)


def forget_digests(folder):
    """Leave the folder as release 0.1 wrote it."""
    [digests] = folder.glob(".quizgen/*.digests")
    digests.unlink()


def single(path, seed):
    return invoke(*SINGLES[path.name], "--bank", SAMPLE_BANK, "--seed", seed, "-o", path)


@pytest.mark.parametrize("verb", [*SETS, "practice"])
def test_unedited_output_is_replaced_with_no_fuss_even_in_a_copied_folder(course, verb):
    for is_changed in (False, True, True):
        assert "been edited" not in run(*course.arguments(verb, is_changed))
    assert not list(course.root.rglob("earlier-*"))


@pytest.mark.parametrize(("verb", "name"), OUTPUTS)
def test_an_edited_file_is_kept_apart_and_the_new_output_is_whole(course, verb, name):
    new, folder = changed(course, verb), course.folders[verb]
    first = edit(folder / name)
    said = run(*course.arguments(verb, is_changed=True))
    assert f"{name} had been edited, so it is kept in {folder / 'earlier-1'}." in said
    assert course.files(verb) == new | {f"earlier-1/{name}": first}
    second = edit(folder / name)
    for _ in range(2):
        run(*course.arguments(verb, is_changed=True))
    assert course.files(verb) == new | {f"earlier-1/{name}": first, f"earlier-2/{name}": second}


@pytest.mark.parametrize(("verb", "name"), OUTPUTS)
def test_a_file_of_the_users_own_stops_the_command(course, verb, name):
    shutil.rmtree(folder := course.folders[verb])
    (folder / name).parent.mkdir(parents=True)
    (folder / name).write_bytes(b"My notes on quizgen")
    for _ in range(2):
        done = invoke(*course.arguments(verb))
        assert done.exit_code == 1 and f"{folder / name} is in the way" in done.output
        assert course.files(verb) == {name: b"My notes on quizgen"}


def test_a_refused_marking_saves_no_ruling(course):
    shutil.rmtree(folder := course.folders["grade"])
    (folder / "gradebook.csv").mkdir(parents=True)
    assert "is in the way" in invoke(*course.arguments("grade", is_changed=True)).output
    assert not (course.built / "rulings.json").exists()


def test_an_annotated_key_outlives_its_student(course):
    words = ["build", course.exam, "--to", "pdf", "--engine", "latex", "-o", course.built]
    run(*words)
    annotated = edit(course.built / "keys/002.pdf")
    run(*words, "--copies", 1)
    found = {name: data for name, data in course.files("build").items() if "002" in name}
    assert found == {"earlier-1/keys/002.pdf": annotated}


def test_one_edit_is_found_in_a_large_class(course):
    run(*course.arguments("build"), "--copies", 110)
    edited = edit(course.built / "keys/077.tex")
    run(*course.arguments("build"))
    kept = snapshot(course.built / "earlier-1")
    assert kept == {"keys/077.tex": edited}


def test_no_stale_feedback_stays_and_none_of_the_users_goes(course):
    feedback = course.folders["grade"] / "feedback"
    shutil.copyfile(feedback / "001.html", feedback / "to discuss.html")
    remarked = edit(feedback / "002.html")
    course.responses.write_text("ID,1a points,1b points\n001,1,1\n", encoding="utf-8")
    run(*course.arguments("grade"))
    assert sorted(page.name for page in feedback.iterdir()) == ["001.html", "to discuss.html"]
    assert course.files("grade")["earlier-1/feedback/002.html"] == remarked


def test_a_correction_leaves_an_edited_export_alone_and_each_is_still_known(course):
    whole, only = course.arguments("export"), ["--only", "sample/share"]
    edited = edit(course.exported)
    run(*whole, *only)
    assert course.exported.read_bytes() == edited
    corrected = edit(course.exported.with_name("quiz-corrected.xml"))
    assert "quiz.xml had been edited" in run(*whole)
    assert "quiz-corrected.xml had been edited" in run(*whole, *only)
    files = course.files("export")
    assert (files["earlier-1/quiz.xml"], files["earlier-2/quiz-corrected.xml"]) == (
        edited,
        corrected,
    )


def test_a_manifest_that_was_edited_on_purpose_is_kept(course):
    fields = json.loads(course.manifest.read_bytes())
    del fields["digest"]
    course.manifest.write_bytes(edited := json.dumps(fields | {"title": "Mine"}).encode())
    run(*course.arguments("build"))
    assert course.files("build")["earlier-1/manifest.json"] == edited


@pytest.mark.parametrize(("verb", "name"), [OUTPUTS[0], OUTPUTS[2], OUTPUTS[3]])
def test_a_folder_with_no_digests_loses_nothing_and_is_known_from_then_on(course, verb, name):
    new, folder = changed(course, verb), course.folders[verb]
    forget_digests(folder)
    edited = edit(folder / name)
    assert "may have been edited" in run(*course.arguments(verb, is_changed=True))
    files = course.files(verb)
    assert files.items() >= new.items() and files[f"earlier-1/{name}"] == edited
    assert not {"earlier-1/manifest.json", "earlier-1/responses.xlsx"} & files.keys()
    run(*course.arguments(verb), *["--withdraw", "all"] * (verb == "grade"))
    assert not (folder / "earlier-2").exists()


@pytest.mark.parametrize("verb", SETS)
def test_with_no_digests_the_same_output_again_needs_no_copy(course, verb):
    before = course.files(verb)
    shutil.rmtree(course.folders[verb] / ".quizgen")
    run(*course.arguments(verb))
    assert course.files(verb) == before


@pytest.mark.parametrize("damage", [b"", b"[1]", b'{"../typed.csv": "0"}', b"\xff{"])
def test_damaged_digests_lose_nothing(course, damage):
    [digests] = course.folders["grade"].glob(".quizgen/*.digests")
    digests.write_bytes(damage)
    edited = edit(course.folders["grade"] / "gradebook.csv")
    run(*course.arguments("grade"))
    assert course.files("grade")["earlier-1/gradebook.csv"] == edited and course.responses.exists()


@posix
@pytest.mark.parametrize("step", range(0, 12, 2))
def test_an_edit_survives_a_kill_at_any_step_and_is_kept_once(course, command, step):
    new, words = changed(course, "grade"), course.arguments("grade", is_changed=True)
    edited = edit(course.folders["grade"] / "gradebook.csv")
    killed = command(*words, prepare=lambda: at("^os.rename", lambda: send(signal.SIGKILL), step))
    assert killed.finish()[0] == -signal.SIGKILL
    run(*words)
    assert course.files("grade") == new | {"earlier-1/gradebook.csv": edited}


@pytest.mark.parametrize("name", SINGLES)
def test_a_single_file_is_known_by_itself_wherever_it_goes(tmp_path, name):
    assert single(tmp_path / name, 1).exit_code == 0
    (shared := tmp_path / "shared").mkdir()
    path = (tmp_path / name).rename(shared / name)
    assert single(path, 2).exit_code == 0 and list(shared.iterdir()) == [path]
    if path.suffix == ".pdf":
        assert "quizgen practice" in pages(path)[0] and path.read_bytes().strip().endswith(b"%%EOF")
    if path.suffix == ".apkg":
        with ZipFile(path) as deck:
            assert deck.testzip() is None and deck.comment.startswith(b"quizgen")

    edited = edit(path)
    assert "had been edited" in single(path, 3).output
    unsealed = re.sub(b"quizgen-digest:", b" " * 15, path.read_bytes())
    path.write_bytes(unsealed)
    assert "may have been edited" in single(path, 4).output
    kept = [snapshot(shared)[f"earlier-{number}/{name}"] for number in (1, 2)]
    assert kept == [edited, unsealed]

    path.write_bytes(own := path.read_bytes()[:4] + b"mine")
    assert "is in the way" in single(path, 5).output and path.read_bytes() == own


def test_a_sheet_never_replaces_a_paper(course):
    run("build", course.exam, "--to", "pdf", "--engine", "latex", "-o", course.built)
    before = course.files("build")
    done = invoke(*SINGLES["sheet.pdf"], "--bank", SAMPLE_BANK, "-o", course.built / "keys/001.pdf")
    assert "is in the way" in done.output and course.files("build") == before


@posix
def test_a_link_to_a_page_stays_a_link(course):
    link = course.root / "page.html"
    link.symlink_to(course.folders["practice"] / "quiz.html")
    before = link.read_bytes()
    assert single(link, 9).exit_code == 0
    assert link.is_symlink() and link.read_bytes() != before
