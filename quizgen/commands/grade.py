"""The `grade` verb."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any, TypeAlias

from quizgen.core.errors import QuizgenError, listed
from quizgen.core.files.names import safe_name
from quizgen.core.files.ownership import grade_files_in
from quizgen.core.files.swap import Swap
from quizgen.core.letters import part_letter
from quizgen.core.lists import Names, OneOrMany, as_names, as_paths
from quizgen.core.workers.parallel import in_parallel, sharing_workers, start_workers
from quizgen.exams.manifest.model import MARKS, NAME, Manifest, manifest_at
from quizgen.marking import fit
from quizgen.marking.analysis import Analysis, analyse, places_in
from quizgen.marking.following import Follower
from quizgen.marking.pages import feedback_pages, report_page
from quizgen.marking.results import Outcome, Result, Status, to_hundredths
from quizgen.marking.rulings import Rulings, StoredRulings, read_rulings
from quizgen.marking.scoring import Scored, score
from quizgen.marking.scripts import Script, StudentIndex, gather
from quizgen.marking.sheets import CellFault, read_rows
from quizgen.marking.tables import gradebook_csv, marks_workbook

_Path: TypeAlias = str | PathLike[str]
_WORKBOOK, _GRADEBOOK, _REPORT = "marks.xlsx", "gradebook.csv", "report.html"
_BATCH, _FEWEST_TO_SHARE = 25, 100


@dataclass(frozen=True)
class Graded:
    folder: Path
    students: tuple[Result, ...]
    analysis: Analysis
    faults: tuple[CellFault, ...]
    """Cells that cannot be read, and conflicts. No student with one has a final total."""
    notes: tuple[str, ...]

    def as_json(self) -> dict[str, Any]:
        students = [
            {
                "id": one.id,
                "name": one.name,
                "code": one.paper and one.paper.code,
                "status": one.status,
                "total": None if one.total is None else to_hundredths(one.total),
                "out_of": to_hundredths(one.out_of) if one.questions else None,
            }
            for one in self.students
        ]
        faults = [asdict(fault) for fault in self.faults]
        return {"folder": self.folder, "students": students, "faults": faults, "notes": self.notes}


@sharing_workers()
def grade(
    folder: _Path,
    *responses: _Path,
    overrides: OneOrMany[_Path] = (),
    void: Names = (),
    full_marks: Names = (),
    withdraw: OneOrMany[_Path | int] = (),
    confirm_zeros: bool = False,
    encoding: str | None = None,
    banks: OneOrMany[_Path] = (),
    output: _Path | None = None,
    progress: Callable[[float], None] = lambda share: None,
) -> Graded:
    """Mark a build's class, and write the results into `output`, or the build's `marks`.

    `folder` may also be a manifest that a build kept. `responses` are the markers' files, and
    `overrides` are files of the same shape whose cells win. `void` and `full_marks` name
    questions, as "3", "3b", "family/problem" or "family/problem:b". All three are remembered, until
    `withdraw` names the question or the file, or says "all". Marking stops if the answers do not
    fit the papers, unless `confirm_zeros` says that they are really wrong. `encoding` is that
    of any text file that is not Unicode.
    """
    source = manifest_at(folder)
    manifest = Manifest.read_settled(source)
    if manifest is None:
        raise QuizgenError(f"There is no build at {folder}: it has no {NAME}.")
    if not responses:
        raise QuizgenError(f"Give the responses to mark, such as {source.parent}/responses.xlsx.")
    given = as_paths(overrides)
    papers = manifest.all_papers
    if len(manifest.students) >= _FEWEST_TO_SHARE:
        start_workers(__name__, "quizgen.problems.posing.pose")
    stored = StoredRulings(source, papers)
    stored.update(as_names(withdraw), as_names(void), as_names(full_marks), given)
    void, full_marks = stored.current.void, stored.current.full_marks
    inputs = dict.fromkeys(map(Path, responses), False)
    inputs |= dict.fromkeys(stored.override_files(given), True)
    sheets = [read_rows(path, is_override, encoding) for path, is_override in inputs.items()]
    index = StudentIndex(manifest)
    rows = [row for some, _ in sheets for row in some]
    scripts, faults = gather(index, rows)
    sat = [script.paper for script in scripts if script.paper]
    rulings = read_rulings([*manifest.papers, *sat], void, full_marks)
    marked = _marked(scripts, rulings, Follower(_banks(banks, manifest)), progress)
    doubts: dict[str, list[CellFault]] = defaultdict(list)
    if not confirm_zeros:
        fit.refuse_points(marked)
        fit.refuse_other_papers(marked, rows, source, manifest)
        for doubt in fit.doubtful_cells(marked, papers):
            doubts[doubt.student].append(doubt)
    results = tuple(_result(script, scored, doubts[script.id]) for script, scored in marked)
    faults += (fault for result in results for fault in result.faults)
    places = places_in(sat or manifest.papers)
    analysis = analyse(results, places)
    ruled = [f"Question {name} is void." for name in void]
    ruled += (f"Question {name} earns everyone full marks." for name in full_marks)
    target = source.parent / MARKS if output is None else Path(output)
    files = {
        _WORKBOOK: marks_workbook(results, places, faults),
        _GRADEBOOK: gradebook_csv(results, manifest.student_ids),
        _REPORT: report_page(manifest.title, results, analysis, ruled),
    }
    for student, page in feedback_pages(manifest.title, results).items():
        files[f"feedback/{safe_name(student)}.html"] = page
    ruled += *_write(files, target, inputs, stored), *stored.notes()
    notes = (*(note for _, some in sheets for note in some), *ruled, *_notes(index, results))
    return Graded(target, results, analysis, tuple(faults), notes)


def _banks(given: OneOrMany[_Path], manifest: Manifest) -> list[str]:
    """Those given replace the build's, which would define the same problems twice."""
    banks = [str(bank) for bank in as_paths(given)]
    for bank in banks:
        if not Path(bank).exists():
            raise QuizgenError(f"There is no bank at {bank}.")
    return banks or manifest.banks


def _marked(
    scripts: Sequence[Script],
    rulings: Rulings,
    follower: Follower,
    progress: Callable[[float], None],
) -> fit.Marked:
    batches = [scripts[start : start + _BATCH] for start in range(0, len(scripts), _BATCH)]
    scored: list[Scored] = []
    is_large = len(scripts) >= _FEWEST_TO_SHARE
    for some in in_parallel(partial(_score_batch, rulings, follower), batches, is_large):
        scored += some
        progress(len(scored) / len(scripts))
    return list(zip(scripts, scored, strict=True))


def _score_batch(rulings: Rulings, follower: Follower, scripts: Sequence[Script]) -> list[Scored]:
    return [score(script, rulings, follower) for script in scripts]


def _result(script: Script, scored: Scored, doubts: Sequence[CellFault]) -> Result:
    faults = (*scored.faults, *doubts)
    status = Status.INCOMPLETE if faults else _status(script, scored)
    return Result(script.id, script.name, status, script.paper, scored.questions, faults)


def _status(script: Script, scored: Scored) -> Status:
    if script.is_absent:
        return Status.ABSENT
    if not script.cells:
        return Status.UNMARKED
    return Status.FINAL if all(one.is_marked for one in scored.questions) else Status.INCOMPLETE


def _notes(index: StudentIndex, results: Sequence[Result]) -> Iterator[str]:
    has_class_list = any(index.names.values())
    if has_class_list and (others := [r.id for r in results if r.id not in index.names]):
        yield f"These are marked, but are not on the class list: {listed(others)}."
    named_papers = ((r.id, r.paper) for r in results if r.paper and r.paper.kind == "student")
    if swapped := [student for student, paper in named_papers if paper.student != student]:
        yield f"By their codes, these sat another student's paper: {listed(swapped)}."
    if unfollowed := [where for result in results for where in _not_followed(result)]:
        yield (
            "These wrong answers depend on a part that was typed as points, so follow-through "
            f"could not be tried: {listed(unfollowed)}."
        )


def _not_followed(result: Result) -> Iterator[str]:
    records = result.paper.questions if result.paper else []
    for number, (record, marked) in enumerate(zip(records, result.questions, strict=False), 1):
        unseen = set()
        for index, (part, found) in enumerate(zip(record.parts, marked.parts, strict=True)):
            if found.outcome is Outcome.BY_HAND and found.points != found.out_of:
                unseen.add(part.name)
            elif found.outcome is Outcome.WRONG and unseen.intersection(part.follows):
                yield f"{result.id} Q{number}{part_letter(index)}"


def _write(
    files: Mapping[str, bytes], target: Path, inputs: Iterable[Path], stored: StoredRulings
) -> list[str]:
    for path in inputs:
        if path.resolve() in (target.resolve() / name for name in (_WORKBOOK, _GRADEBOOK)):
            raise QuizgenError(f"The results would overwrite {path}. Rename it, or use -o.")
    swap = Swap(target / _GRADEBOOK)
    with swap.claimed():
        for name, data in files.items():
            swap.put(name, data)
        # A page left from an earlier run would show marks that are out of date.
        return swap.commit(swap.written() or grade_files_in(target), last_step=stored.save)
