"""Gathering every marker's rows into one script for each student, tied to the paper they sat."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from quizgen.core.errors import QuizgenError
from quizgen.core.seeds import passes_check
from quizgen.exams.class_lists.other_rows import is_summary
from quizgen.exams.class_lists.student import folded, tidy_id
from quizgen.exams.manifest.model import Manifest, PaperRecord
from quizgen.marking.columns import PartColumn
from quizgen.marking.sheets import CellFault, Row, SheetCell

_YES = (
    *("yes", "y", "x", "true", "1", "a", "abs", "absent", "✓"),
    *("oui", "ja", "sí", "sì", "si", "sim"),
)
_NO = ("", "no", "n", "false", "0", "-", "present", "non", "nein", "não")


@dataclass
class Script:
    """All that was typed about one student."""

    id: str
    name: str
    paper: PaperRecord | None = None
    """None while it is in doubt, or if they are to sit a version and have no code yet."""
    is_absent: bool = False
    cells: list[tuple[PartColumn, SheetCell]] = field(default_factory=list)
    faults: list[CellFault] = field(default_factory=list)

    def fault(self, cell: SheetCell, message: str) -> None:
        self.faults.append(CellFault(cell.address, self.id, message))


def _bare(code: str) -> str:
    return re.sub(r"[\W_]", "", folded(code)).upper()


def _loose(student: str) -> str:
    """Spreadsheets drop leading zeros, and people change case."""
    return folded(student).lstrip("#'0")


class StudentIndex:
    """A build's students and papers, as markers refer to them."""

    def __init__(self, manifest: Manifest) -> None:
        papers = manifest.all_papers
        by_student = {paper.student: paper for paper in papers}
        self.names = {student.id: student.name for student in manifest.students}
        self.own = {p.student: p for p in manifest.retired if p.kind in ("student", "copy")}
        self.own |= {s.id: by_student[s.paper] for s in manifest.students if s.paper in by_student}
        self._by_code: dict[str, list[PaperRecord]] = defaultdict(list)
        for paper in papers:
            self._by_code[_bare(paper.code)].append(paper)
        self._alike: dict[str, list[str]] = defaultdict(list)
        for student in self.own | self.names:
            self._alike[_loose(student)].append(student)

    def knows(self, student: str) -> bool:
        return student in self.names or student in self.own

    def has_code(self, code: SheetCell) -> bool:
        return _bare(code.text) in self._by_code

    def student_of(self, row: Row) -> str:
        typed = row.id.text if self.knows(row.id.text) else tidy_id(row.id.text)
        if not typed:
            paper = self.paper_for(row.code, "") if row.code.text else None
            if paper is None or paper.kind not in ("student", "copy"):
                raise QuizgenError("the row needs the ID of the student who sat this paper.")
            return paper.student
        alike = self._alike.get(_loose(typed), [])
        if self.knows(typed) or len(alike) != 1:
            return typed
        own = self.own.get(alike[0])
        # Student 7, typed over the number of some other copy, is not copy 007.
        if own and own.kind == "copy" and _bare(row.code.text) not in ("", _bare(own.code)):
            return typed
        return alike[0]

    def paper_for(self, code: SheetCell, student: str) -> PaperRecord:
        own, found = self.own.get(student), self._by_code.get(_bare(code.text), [])
        if own and _bare(own.code) == _bare(code.text):
            return own
        if len(found) == 1:
            return found[0]
        if found:
            raise QuizgenError(f"several papers have the code {code}: mark this one by its key.")
        if len(_bare(code.text)) % 3 or not passes_check(_bare(code.text)):
            raise QuizgenError(f"the code {code} is mistyped: copy it from the foot of a page.")
        raise QuizgenError(f"no paper of this build has the code {code}. Is it from another?")


def gather(index: StudentIndex, rows: Iterable[Row]) -> tuple[list[Script], list[CellFault]]:
    """The class in its own order and then any others, and the faults that belong to nobody."""
    by_student: dict[str, list[Row]] = {student: [] for student in index.names}
    faults = []
    for row in rows:
        is_used = bool(row.cells or (row.absent.text.lower() not in _NO and row.id.text))
        try:
            student = index.student_of(row)
        except QuizgenError as error:
            if is_used:
                faults.append(CellFault(row.id.address, "", str(error)))
            continue
        if student in by_student or (is_used and (index.knows(student) or row.code.text)):
            by_student.setdefault(student, []).append(row)
        elif is_used and not is_summary(student):
            message = f"{row.id} is not in the class. Correct the ID, or type their paper's code."
            faults.append(CellFault(row.id.address, "", message))
    scripts = [_script(index, student, rows) for student, rows in by_student.items()]
    return _one_to_a_paper(scripts), faults


def _script(index: StudentIndex, student: str, rows: Sequence[Row]) -> Script:
    typed_names = (row.name.text for row in rows if not row.name.text.startswith("("))
    script = Script(student, index.names.get(student) or next(filter(None, typed_names), ""))
    script.cells = [cell for row in rows for cell in row.cells]
    script.paper = _paper_sat(index, script, rows)
    for row in rows:
        for stray in row.strays[:1]:
            script.fault(stray, f"{stray} is under no heading. Has the row moved sideways?")
        if row.absent.text.lower() in _NO:
            continue
        if row.absent.text.lower() not in _YES:
            script.fault(row.absent, f"{row.absent} is neither yes nor no.")
        elif script.cells:
            first = script.cells[0][1]
            script.fault(row.absent, f"marked absent, but {first.address} has {first}.")
        else:
            script.is_absent = True
    return script


def _paper_sat(index: StudentIndex, script: Script, rows: Sequence[Row]) -> PaperRecord | None:
    own = index.own.get(script.id)
    claims: dict[str, tuple[PaperRecord, SheetCell]] = {}
    for row in (row for row in rows if row.code.text):
        try:
            paper = index.paper_for(row.code, script.id)
        except QuizgenError as error:
            script.fault(row.code, str(error))
            return None
        # The code that the workbook came with says nothing until answers are typed beside it.
        if paper is not own or row.cells:
            claims.setdefault(paper.code, (paper, row.code))
    if len(claims) > 1:
        (_, one), (_, other), *_ = claims.values()
        script.fault(other, f"the code {other} conflicts with {one} in {one.address}.")
        return None
    sat = next((paper for paper, _ in claims.values()), own)
    if sat is None and script.cells:
        script.fault(next(row.code for row in rows if row.cells), "type their paper's code.")
    return sat


def _one_to_a_paper(scripts: list[Script]) -> list[Script]:
    """Only a version can be sat twice. A numbered copy that someone sat is no student itself."""
    by_paper: dict[str, list[Script]] = defaultdict(list)
    for script in scripts:
        if script.paper and script.paper.kind != "version" and script.cells:
            by_paper[script.paper.student].append(script)
    for group in (group for group in by_paper.values() if group[1:]):
        for script in group:
            other = next(one.id for one in group if one is not script)
            script.fault(script.cells[0][1], f"{other} has the same paper: check both codes.")
            script.paper = None
    return [
        one
        for one in scripts
        if one.cells or not (one.paper and one.paper.kind == "copy" and one.id in by_paper)
    ]
