import ast
import json
import subprocess
import sys
from itertools import groupby

import pytest
from support import ROOT

import quizgen
from quizgen.exams.manifest.model import Manifest
from quizgen.parts.posed import Layout
from quizgen.parts.solving.context import Origin
from quizgen.problems.loading.library import Library
from quizgen.problems.posing.data import question_data
from quizgen.problems.posing.drawing import pose_stored

PROBLEMS = quizgen.list_problems()
FAMILIES = {name: list(some) for name, some in groupby(PROBLEMS, lambda one: one.family)}
STORED = ROOT / "tests" / "bank" / "stored.jsonl"


def test_there_are_nineteen_families():
    assert (len(FAMILIES), len(PROBLEMS)) == (19, 114)


@pytest.mark.parametrize("family", FAMILIES)
def test_a_family_has_five_tiers_its_bookwork_and_a_card(family):
    *drawn, bookwork = FAMILIES[family]
    assert [one.tier for one in drawn] == [1, 2, 3, 4, 5] and bookwork.id == f"{family}/bookwork"
    card = Library().card(family)
    assert card.formulas and card.traps
    for problem in drawn:
        questions = [quizgen.show(problem, seed=seed).question for seed in range(5)]
        assert any(part.key.wrong for question in questions for part in question.parts), problem.id
        assert all(
            part.solution or part.key.rubric or q.solution for q in questions for part in q.parts
        )
        assert all(question.lesson for question in questions)


def test_the_checker_finds_no_fault_in_a_short_run():
    assert quizgen.check(draws=60).faults == ()


@pytest.mark.parametrize("options", ["", "multiple_choice = true"])
def test_every_problem_prints_inside_the_margins(tmp_path, options):
    asked = [one for one in PROBLEMS if one.draw or not options]
    path = tmp_path / "all.toml"
    questions = "".join(f'[[question]]\nproblem = "{one.id}"\n' for one in asked)
    path.write_text(f'title = "All"\nformula_sheet = true\n{options}\n{questions}')
    notes = quizgen.build(path, seed=1, output=tmp_path / "out").notes
    assert [note for note in notes if "left out" not in note] == []


def test_stored_parameters_still_give_their_answers():
    """Manifests hold parameters like these. Add lines to the file, but never change one."""
    lines = list(map(json.loads, STORED.read_text(encoding="utf-8").splitlines()))
    problems = {one.id: one for one in PROBLEMS}
    assert {line["id"] for line in lines} == problems.keys()
    for line in lines:
        posed = pose_stored(problems[line["id"]], line["parameters"], Origin.STORED, Layout(0))
        answers = {part["name"]: part["answer"] for part in question_data(posed)["parts"]}
        assert list(answers) == line["parts"], line["id"]
        assert {name: answers[name] for name in line["answers"]} == line["answers"], line["id"]


def test_a_stored_manifest_builds_again_unchanged(tmp_path):
    stored = ROOT / "tests" / "bank" / "manifest-format-1.json"
    (tmp_path / "manifest.json").write_bytes(stored.read_bytes())
    built = quizgen.build(ROOT / "examples" / "quiz.toml", output=tmp_path, to="tex")
    # It has no digest, so nothing shows that it is as quizgen wrote it.
    assert [note.partition(",")[0] for note in built.notes] == [
        "manifest.json may have been edited"
    ]
    for old, new in zip(Manifest.read(stored).papers, built.manifest.papers, strict=True):
        assert new.code == old.code
        assert [q.parameters for q in new.questions] == [q.parameters for q in old.questions]


@pytest.mark.parametrize("name", ["quiz", "midterm", "final"])
def test_an_example_exam_fits_its_minutes(tmp_path, name):
    exam = ROOT / "examples" / f"{name}.toml"
    assert quizgen.build(exam, copies=12, seed=2, output=tmp_path, to="tex").notes == ()


def test_the_bank_uses_only_the_public_names():
    for path in (ROOT / "banks").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom):
                assert not (node.module or "").startswith("quizgen."), path


def test_the_catalogue_is_current():
    page = subprocess.check_output([sys.executable, "-X", "utf8", ROOT / "docs" / "catalogue.py"])
    assert page.decode() == (ROOT / "docs/reference/catalogue.md").read_text(encoding="utf-8")
