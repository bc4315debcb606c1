"""Markdown questions go wherever other problems go, and outlast edits."""

import gzip
import shutil
import zipfile

import pytest
from support import ROOT, pages

import quizgen
from quizgen import QuizgenError
from quizgen.lms.abilities import FORMATS

BANK = ROOT / "tests" / "markdown" / "bank"
NAMES = (
    *("powerhouse", "which-of-these-are-found-in-plant-cells", "bacteria-have-no-nucleus"),
    *("falling", "mole", "osmosis", "only-text", "microscope"),
)


@pytest.fixture
def course(tmp_path):
    shutil.copytree(BANK, tmp_path / "bank")
    set_exam(tmp_path, NAMES)
    return tmp_path


def set_exam(course, names):
    listed = "".join(f'[[question]]\nproblem = "cells/{name}"\npoints = 3\n' for name in names)
    exam = f'title = "Quiz"\nshuffle = false\nbanks = ["bank"]\n{listed}'
    (course / "quiz.toml").write_text(exam, encoding="utf-8")


def build(course, to="tex", copies=3):
    return quizgen.build(course / "quiz.toml", copies=copies, seed=1, to=to, output=course / "out")


def edit(course, old, new):
    file = course / "bank" / "cells.md"
    text = file.read_text(encoding="utf-8")
    assert old in text
    file.write_text(text.replace(old, new), encoding="utf-8")


def first_parts(built):
    return [paper.questions[0].parts[0] for paper in built.manifest.papers]


def letters(built):
    return [part.printed[0] for part in first_parts(built)]


def test_a_paper_has_the_questions_and_nothing_of_the_key(course):
    build(course, "pdf", copies=1)
    [paper], [key] = (list((course / "out" / side).glob("*.pdf")) for side in ("papers", "keys"))
    asked, worked = " ".join(pages(paper)), " ".join(pages(key))
    for words in ("costs $5 and a lens $10", "<% x %>", "<b>bold</b>", "<!-- kept -->", "Eyepiece"):
        assert words in asked
    assert not any(secret in asked for secret in ("HIDDEN", "KEY-", "19.6", "6.02", "osmosis"))
    assert all(f"KEY-{word}" in worked for word in ("FEEDBACK", "SOLUTION", "MODEL"))
    assert "HIDDEN-COMMENT" not in worked and "HIDDEN-NOTE" not in worked


def test_moving_and_mending_options_keeps_their_printed_letters(course):
    before = build(course, copies=8)
    assert len(set(letters(before))) > 1
    edit(course, "- [x] The mitochondrion\n", "")
    edit(course, "- [ ] The nucleus\n\nSol", "- [ ] The nucleus\n- [x] A mitochondrion\n\nSol")
    edit(course, "The ribosome", "The ribosomes")
    edit(course, "HIDDEN-TITLE", "Another title")
    after = build(course, copies=8)
    assert letters(after) == letters(before)
    assert all(part.printed.endswith("A mitochondrion") for part in first_parts(after))
    assert [p.code for p in after.manifest.papers] == [p.code for p in before.manifest.papers]
    assert not any("changed" in note for note in after.notes)
    assert any("“The mitochondrion” now reads “A mitochondrion”" in note for note in after.notes)


@pytest.mark.parametrize("new", ["The vacuole", "Not the ribosome", "The 70S ribosome"])
def test_another_option_is_no_rewording(course, new):
    build(course)
    edit(course, "The ribosome", new)
    with pytest.raises(QuizgenError, match="other options"):
        build(course)


def test_a_moved_tick_corrects_the_keys_and_says_so(course):
    before = build(course)
    edit(course, "[x] The mitochondrion", "[ ] The mitochondrion")
    edit(course, "[ ] The nucleus", "[x] The nucleus")
    after = build(course)
    assert [p.options for p in first_parts(after)] == [p.options for p in first_parts(before)]
    assert {part.answer for part in first_parts(after)} == {"The nucleus"}
    assert any("The answer to question 1 changed" in note for note in after.notes)


def test_a_reworded_heading_says_how_to_keep_its_id(course):
    before = build(course)
    edit(course, "## Falling", "## Dropping a stone")
    with pytest.raises(QuizgenError, match="`Id: falling`"):
        build(course)
    edit(course, "## Dropping a stone", "## Dropping a stone\nId: falling")
    assert [p.code for p in build(course).manifest.papers] == [
        p.code for p in before.manifest.papers
    ]


def test_grading_needs_no_bank_and_keeps_to_the_tolerance(course):
    set_exam(course, ["powerhouse", "bacteria-have-no-nucleus", "falling", "mole"])
    one, two, _ = build(course).manifest.papers
    shutil.rmtree(course / "bank")
    label = [{o.name: o.label for o in p.questions[0].parts[0].options} for p in (one, two)]
    (course / "replies.csv").write_text(
        "ID,Q1,Q2,Q3,Q4\n"
        f"{one.student},{label[0]['The mitochondrion']},true,19.8,5.96e23\n"
        f"{two.student},{label[1]['The ribosome']},false,19.81,5.95e23\n",
        encoding="utf-8",
    )
    graded = quizgen.grade(course / "out", course / "replies.csv").as_json()
    totals = {row["id"]: row["total"] for row in graded["students"]}
    assert (totals[one.student], totals[two.student]) == (12, 0)


def contents(file):
    if not zipfile.is_zipfile(file):
        if file.name.endswith(".gz"):
            return gzip.decompress(file.read_bytes()).decode(errors="replace")
        return file.read_text(encoding="utf-8")
    with zipfile.ZipFile(file) as archive:
        return "".join(archive.read(name).decode(errors="replace") for name in archive.namelist())


@pytest.mark.parametrize("to", FORMATS)
def test_every_format_takes_them(tmp_path, to):
    output = tmp_path / f"pools{FORMATS[to].ending}"
    exclude = ["cells/microscope"] if to == "gift" else []  # GIFT holds no images.
    quizgen.export("cells", to=to, seed=1, output=output, exclude=exclude, banks=[BANK])
    written = contents(output)
    assert all(words in written for words in ("Which organelle", "A stone falls", "red blood cell"))
    assert "HIDDEN-COMMENT" not in written and "HIDDEN-NOTE" not in written
    assert to == "json" or "<b>bold" not in written


@pytest.mark.parametrize(
    ("to", "sign"),
    [
        ("moodle", "<shuffleanswers>true<"),
        ("canvas", "<shuffle_answers>true<"),
        ("qti21", 'shuffle="true"'),
        ("qti3", 'shuffle="true"'),
        ("blackboard", '<render_choice shuffle="Yes"'),
        ("openedx", 'shuffle="true"'),
        ("openedx", 'rerandomize="per_student"'),
    ],
)
def test_the_lms_shuffles_only_what_may_be_shuffled(tmp_path, to, sign):
    assert sign in exported(tmp_path, "free", to)[0]
    assert sign not in exported(tmp_path, "kept", to)[0]


def test_gaps_and_whole_quizzes_are_shuffled_only_where_they_may_be(tmp_path):
    cloze = exported(tmp_path, "both", "moodle")[0]
    assert ":MULTIRESPONSE_S:" in cloze and ":MULTICHOICE_V:" in cloze
    assert "<shuffle_answers>false<" in exported(tmp_path, "both", "canvas")[0]


@pytest.mark.parametrize(
    ("name", "to", "words"),
    [
        ("free", "brightspace", "in one order"),
        ("both", "canvas", "in one order"),
        ("both", "openedx", "only single choices"),
        ("kept", "gift", "may be shuffled"),
    ],
)
def test_a_format_that_cannot_order_options_as_asked_says_so(tmp_path, name, to, words):
    assert words in " ".join(exported(tmp_path, name, to)[1])


def exported(folder, name, to):
    free, kept = "Ask.\n- [x] a\n- [ ] b\n", "Ask.\n- [x] a\n- [ ] b\n- [ ] None of these\n"
    text = f"## Free\n{free}## Kept\n{kept}## Both\n### One\n{free}- [x] c\n### Two\n{kept}"
    (folder / "own.md").write_text(text, encoding="utf-8")
    output = folder / f"{name}{FORMATS[to].ending}"
    done = quizgen.export(f"own/{name}", to=to, seed=1, output=output, banks=[folder])
    return contents(output), done.adapted


@pytest.mark.parametrize("name", ["page.html", "deck.apkg", "sheet.pdf"])
def test_they_can_be_practised(tmp_path, name):
    made = quizgen.practice("cells", seed=1, count=8, output=tmp_path / name, banks=[BANK])
    assert len(made.problems) == len(NAMES)


def test_they_pass_the_check():
    report = quizgen.check(banks=[BANK], draws=5)
    assert (len(report.problems), report.faults) == (len(NAMES), ())
