"""What is printed beside the papers: a sign-in list, a marking sheet and a moderation copy."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TypeVar

from quizgen.content.tree import Inlines
from quizgen.core.tier import Tier
from quizgen.exams.manifest.model import StudentRecord
from quizgen.exams.papers.deal import Dealer
from quizgen.exams.papers.paper import Paper, Seat
from quizgen.exams.papers.plan import Slot
from quizgen.problems.authoring.problem import Card, Problem
from quizgen.render.pages.layout import Layouts
from quizgen.render.pages.markup import Document

T = TypeVar("T")

# TeX holds a document's pages until it ends, so a long list is cut into several.
_ROWS_A_DOCUMENT = 400


@dataclass(frozen=True, slots=True)
class _Row:
    paper: str
    code: str
    number: int
    answers: tuple[tuple[Inlines, Inlines], ...]
    """Each part's answer and accepted range. A part with a rubric has neither."""


@dataclass
class _Sheet:
    """Everyone who got one problem in one place."""

    parts: list[tuple[str, Fraction]]
    rows: list[_Row] = field(default_factory=list)


def _chunks(rows: Sequence[T]) -> Iterator[Sequence[T]]:
    return (rows[at : at + _ROWS_A_DOCUMENT] for at in range(0, len(rows), _ROWS_A_DOCUMENT))


class StaffLists:
    def __init__(self, layouts: Layouts, slots: list[Slot]) -> None:
        self._layouts, self._slots = layouts, slots
        self._sheets: dict[str, dict[str, _Sheet]] = {slot.name: {} for slot in slots}
        self._codes: dict[str, str] = {}

    def note(self, paper: Paper) -> None:
        self._codes[paper.student] = paper.code
        for number, item in enumerate(paper.items, 1):
            sheets, problem = self._sheets[item.slot.name], item.posed.problem.id
            if problem not in sheets:
                sheets[problem] = _Sheet([(label, points) for label, points, _ in item.parts()])
            keys = (part.key for part in item.posed.parts)
            answers = tuple(
                ((), ()) if key.points_to_rubric else (key.brief, key.accepted) for key in keys
            )
            sheets[problem].rows.append(_Row(paper.student, paper.code, number, answers))

    def sign_in(self, students: Sequence[StudentRecord], seats: Sequence[Seat]) -> list[Document]:
        """A list for each room, or whatever else the class is ordered by."""
        places: dict[str, list[tuple[str, str, str]]] = defaultdict(list)
        for one in students:
            places[one.place].append((one.id, one.name, self._codes.get(one.paper or "", "")))
        spares = [(seat.id, "", self._codes[seat.id]) for seat in seats if seat.kind == "spare"]
        if spares or not places:
            # Versions with no class list get a page of empty lines.
            places[""] += spares if students else [("", "", "")] * 22
        return [
            self._layouts.render("sign-in", place=place, rows=some)
            for place, rows in places.items()
            for some in _chunks(rows)
        ]

    def marking_sheets(self) -> list[Document]:
        """Each question starts a document, so that markers can take one each."""
        documents: list[Document] = []
        for number, slot in enumerate(self._slots, 1):
            sheets = sorted(self._sheets[slot.name].items())
            rows = [(problem, sheet.parts, row) for problem, sheet in sheets for row in sheet.rows]
            render = self._layouts.render
            documents += (render("marking", number=number, rows=some) for some in _chunks(rows))
        return documents

    def moderation(
        self, dealer: Dealer, cards: Sequence[Card]
    ) -> tuple[list[Document], list[Problem]]:
        """A summary, then a specimen of every problem that anyone may get, then their key."""
        places: dict[tuple[Problem, str], list[int]] = defaultdict(list)
        specimens = []
        for number, slot in enumerate(self._slots, 1):
            for problem in slot.candidates:
                sort = problem, repr((slot.settings, slot.parts, slot.choices))
                if sort not in places:
                    specimens.append(dealer.specimen(slot, problem))
                places[sort].append(number)
        paper = Paper(Seat("specimen"), "", tuple(specimens))
        summary = self._layouts.render(
            "moderation",
            specimens=list(zip(specimens, places.values(), strict=True)),
            tiers=list(Tier),
            topics=_by_topic(self._slots),
        )
        documents = [summary, self._layouts.paper(paper, cards), self._layouts.key(paper)]
        return documents, [problem for problem, _ in places]


def _by_topic(slots: Sequence[Slot]) -> dict[str, dict[int, list[Fraction]]]:
    """Points and minutes by family and tier, averaged over each pool. Key 0 has the totals."""
    table: dict[str, dict[int, list[Fraction]]] = defaultdict(dict)
    for slot in slots:
        chance = Fraction(1, len(slot.candidates))
        for problem in slot.candidates:
            for row in (problem.family, ""):
                for column in (problem.tier, 0):
                    cell = table[row].setdefault(column, [Fraction(0), Fraction(0)])
                    cell[0] += chance * slot.points
                    cell[1] += chance * problem.minutes
    return dict(sorted(table.items(), key=lambda row: (not row[0], row[0])))
