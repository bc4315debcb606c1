"""A rebuild says when the marks beside it no longer fit."""

import pytest
from marked import Exam, exam_of, right
from support import invoke

QUESTION = "## Sum\nWhat is 2 + 2?\n\nAnswer: 4\n"


@pytest.mark.parametrize(
    ("question", "each", "options", "said"),
    [
        (QUESTION.replace(": 4", ": 5"), "", (), "are now out of date"),
        (QUESTION.replace(": 4", ": 4 ± 0.5"), "", (), "are now out of date"),
        (QUESTION, "points = 7", (), "are now out of date"),
        (QUESTION, "", ("--seed", 2, "--replace"), "are for the earlier papers"),
        (QUESTION.replace("What is", "Find"), "", ("--copies", 2), None),
    ],
)
@pytest.mark.parametrize("is_marked", [True, False])
def test_outdated_marks_are_named(tmp_path, is_marked, question, each, options, said):
    (bank := tmp_path / "own.md").write_text(QUESTION, encoding="utf-8")
    exam = Exam(tmp_path, exam_of(["own/sum"]), "--bank", bank)
    if is_marked:
        exam.totals(exam.sheet(right))
    bank.write_text(question, encoding="utf-8")
    exam.file.write_text(exam_of(["own/sum"], each=each), encoding="utf-8")
    done = invoke("build", exam.file, "-o", exam.folder, *options)
    assert done.exit_code == 0, done.output
    if said and is_marked:
        assert f"The marks in {exam.folder / 'marks'} {said}" in done.output
    else:
        assert "The marks in" not in done.output
