"""Noticing responses that earn zeros only because they are marked in the wrong way."""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TypeAlias, TypeVar

from quizgen.core.errors import QuizgenError
from quizgen.exams.manifest.model import Manifest, PaperRecord, manifest_at, printed_as
from quizgen.marking.columns import part_index
from quizgen.marking.evidence import Evidence
from quizgen.marking.results import Outcome
from quizgen.marking.scoring import Scored, score
from quizgen.marking.scripts import Script, StudentIndex, gather
from quizgen.marking.sheets import CellFault, Row

Marked: TypeAlias = Sequence[tuple[Script, Scored]]
_Key = TypeVar("_Key")

_CONFIRM = "If the zeros are real, add --confirm-zeros."
# A fit that luck gives once in 8 tries is worth 3 bits.
_BITS_FOR_A_CLASS, _BITS_FOR_A_STUDENT = 8, 20
_SCRIPTS_COMPARED = 60
_FEWEST_FOR_A_QUESTION = 10
_WEAK_CLASS = 0.45
"""The share of its answers that even a weak class gets right."""


def refuse_points(marked: Marked) -> None:
    """Stop if a column that is read as answers looks like points."""
    everyone = (one for _, scored in marked for one in scored.evidence)
    for column in _grouped(everyone, lambda one: one.cell.address.rstrip("0123456789")).values():
        if _holds_points(column):
            heading = column[0].column
            typed = ", ".join([str(one.cell) for one in column if not one.fits][:3])
            raise QuizgenError(
                f"{column[0].cell.address}: does the column {heading} contain points? It is "
                f"read as the students' answers, so {typed} would be marked wrong. If it contains "
                f"points, change its heading to '{heading} points'. {_CONFIRM}"
            )


def _holds_points(column: Sequence[Evidence]) -> bool:
    points = [one.points for one in column if one.points is not None]
    # One marker may have typed points, among the answers that others typed.
    odd = [
        one.points
        for one in column
        if one.points and not one.fits and one.bits >= _BITS_FOR_A_CLASS
    ]
    if not column[0].column.letter and len(set(odd)) > 2 and 4 * len(odd) >= len(column):
        return True
    if not any(points) or 4 * len(points) < 3 * len(column):
        return False
    if column[0].cell.overrides:  # An appeal that gives a wrong answer is odd even by itself.
        return not any(one.fits for one in column)
    return _is_luck(column, fewest=2)


def refuse_other_papers(
    marked: Marked, rows: Sequence[Row], source: Path, manifest: Manifest
) -> None:
    """Stop if the answers belong to another build, whether or not it can be found."""
    said = f"These answers do not fit the papers of {source}"
    everyone = [one for _, scored in marked for one in scored.evidence]
    is_poor = 2 * _bits(one for one in everyone if one.fits) <= _bits(everyone)
    for path in _other_builds(source, manifest, is_poor):
        if _fits_better(path, marked, rows):
            raise QuizgenError(
                f"{said}. They fit {path}, so give that in place of the folder. {_CONFIRM}"
            )
    advice = f"Check that you gave the right folder, with the right columns. {_CONFIRM}"
    # The same reply in every box is no answer to any other paper.
    worked = [scored.evidence for _, scored in marked if not _is_constant(scored.evidence)]
    everyone = [one for script in worked for one in script]
    typed = [one for one in everyone if not one.is_ticked]
    fewest = _FEWEST_FOR_A_QUESTION if any(map(_follows_through, marked)) else 3
    if sum(map(bool, worked)) > 1 and _is_luck(typed or everyone, fewest):
        raise QuizgenError(f"{said}: no more are right than luck would give. {advice}")
    for number, answers in sorted(_grouped(typed, lambda one: one.column.number).items()):
        students = sum(any(one.column.number == number for one in script) for script in worked)
        if students >= max(_FEWEST_FOR_A_QUESTION, len(worked) / 2) and _is_luck(answers):
            raise QuizgenError(
                f"{said}: in question {number}, no more are right than luck would give. {advice}"
            )


def _follows_through(marked: tuple[Script, Scored]) -> bool:
    parts = (part for question in marked[1].questions for part in question.parts)
    return any(part.outcome is Outcome.FOLLOWED for part in parts)


def _is_constant(script: Sequence[Evidence]) -> bool:
    typed = " ".join(one.cell.text for one in script if not one.is_ticked)
    replies = re.findall(r"[^\s;,()]+", typed) or [one.cell.text for one in script]
    return set(replies) <= {"0"} or (len(replies) > 1 and len(set(replies)) == 1)


def _is_luck(answers: Sequence[Evidence], fewest: int = 1) -> bool:
    """Whether luck explains those that fit, among enough answers to show a class that did more."""
    expected = sum(one.luck for one in answers)
    most = expected + 2 * math.sqrt(expected)
    are_enough = len(answers) >= fewest and most < _WEAK_CLASS * len(answers)
    return are_enough and sum(one.fits for one in answers) <= most


def _other_builds(source: Path, manifest: Manifest, look_around: bool) -> list[Path]:
    """Those kept in this folder, those that a resit avoided, and perhaps the folders beside it."""
    paths = [
        *sorted(source.parent.glob("manifest*.json")),
        *map(manifest_at, manifest.avoid.values()),
    ]
    if look_around:
        with suppress(OSError):
            paths += sorted(source.resolve().parent.parent.glob("*/manifest*.json"))
    return [path for path in dict.fromkeys(map(Path.resolve, paths)) if path != source.resolve()]


def _fits_better(path: Path, marked: Marked, rows: Sequence[Row]) -> bool:
    try:
        other = Manifest.read(path)
    except QuizgenError:
        return False
    if other is None:
        return False
    register, ours = StudentIndex(other), {script.id: script for script, _ in marked}
    scripts, _ = gather(register, (_without_foreign_code(row, register) for row in rows))
    gained = lost = 0.0
    for script in [one for one in scripts if one.paper and one.cells][:_SCRIPTS_COMPARED]:
        own = ours.get(script.id)
        # The same paper fits better if its key had a mistake that students also make.
        if own and own.paper and script.paper and printed_as(own.paper) == printed_as(script.paper):
            continue
        here, there = _fitting(own) if own else {}, _fitting(script)
        gained += _bits(there[cell] for cell in there.keys() - here.keys())
        lost += _bits(here[cell] for cell in here.keys() - there.keys())
    return gained >= _BITS_FOR_A_CLASS + 3 * lost


def _without_foreign_code(row: Row, register: StudentIndex) -> Row:
    """The answers may have been typed into the workbook of the wrong build."""
    return row if register.has_code(row.code) else replace(row, code=row.code._replace(text=""))


def doubtful_cells(marked: Marked, papers: Sequence[PaperRecord]) -> Iterator[CellFault]:
    """Those that keep one student incomplete, though the class can be marked."""
    for script, scored in marked:
        for one in scored.evidence:
            if one.is_for_a_proportion and not one.fits and (one.points or 0) > 1:
                advice = f"If so, type 'give {one.cell.text}'. {_CONFIRM}"
                yield CellFault(one.cell.address, script.id, f"is {one.cell} points? {advice}")
    yield from _on_another_paper(marked, papers)


def _on_another_paper(marked: Marked, papers: Sequence[PaperRecord]) -> Iterator[CellFault]:
    """Each student whose numbers are the answers to some other paper of this build."""
    weak = {script.id: wrong for script, scored in marked if (wrong := _mostly_wrong(scored))}
    keys = [(paper, _ranges(paper)) for paper in papers] if weak else []
    for student, wrong in weak.items():
        typed = [((one.column.number, part_index(one.column)), one.number or 0) for one in wrong]
        for paper, key in keys:
            bits = [key[at][2] for at, n in typed if at in key and key[at][0] <= n <= key[at][1]]
            if 2 * len(bits) >= len(typed) and sum(bits) >= _BITS_FOR_A_STUDENT:
                yield CellFault(
                    wrong[0].cell.address,
                    student,
                    f"these answers do not fit this student's paper, but paper {paper.student}. "
                    f"If they sat that paper, type its code, {paper.code}. {_CONFIRM}",
                )
                break


def _mostly_wrong(scored: Scored) -> list[Evidence]:
    """Its wrong numbers, if they are two in three or more."""
    numbers = [one for one in scored.evidence if one.number is not None]
    wrong = [one for one in numbers if not one.fits]
    return wrong if wrong[2:] and 3 * len(wrong) >= 2 * len(numbers) else []


def _ranges(paper: PaperRecord) -> dict[tuple[int, int], tuple[float, float, float]]:
    """The ends and the bits of each number's range, by question and part."""
    return {
        (number, index): (target.low, target.high, -math.log2(part.luck))
        for number, question in enumerate(paper.questions, 1)
        for index, part in enumerate(question.parts)
        if (target := part.one_number)
    }


def _fitting(script: Script) -> Mapping[str, Evidence]:
    return {one.cell.address: one for one in score(script, {}, None).evidence if one.fits}


def _bits(answers: Iterable[Evidence]) -> float:
    return sum(one.bits for one in answers)


def _grouped(
    answers: Iterable[Evidence], key: Callable[[Evidence], _Key]
) -> dict[_Key, list[Evidence]]:
    groups: dict[_Key, list[Evidence]] = defaultdict(list)
    for one in answers:
        groups[key(one)].append(one)
    return groups
