"""Who sits the exam and in which order, from the options, the class list and the last build."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from msgspec import structs

from quizgen.core import limits
from quizgen.core.errors import QuizgenError, suggestion
from quizgen.core.letters import letter
from quizgen.exams.class_lists.student import Student
from quizgen.exams.manifest.destination import remembered, remembered_name
from quizgen.exams.manifest.model import ListOptions, Manifest, StudentRecord
from quizgen.exams.papers.paper import Seat


@dataclass(frozen=True)
class ClassOptions:
    """What a build was told about the class. None means as in the last build."""

    copies: int | None = None
    roster: Path | None = None
    versions: int | None = None
    spares: int | None = None
    large_print: Sequence[str] | None = None
    order_by: str | None = None
    id_column: str | None = None
    name_column: str | None = None
    encoding: str | None = None

    def __post_init__(self) -> None:
        for what, count, least, most in (
            ("copies", self.copies, 1, limits.COPIES),
            ("versions", self.versions, 0, limits.VERSIONS),
            ("spares", self.spares, 0, limits.COPIES),
        ):
            if count is not None and not least <= count <= most:
                raise QuizgenError(f"The number of {what} must be from {least} to {most:,}.")
        if self.copies and (self.roster or self.versions):
            raise QuizgenError("--copies cannot go with --roster or --versions. Try --spares.")
        if not self.roster and (self.order_by or self.id_column or self.name_column):
            raise QuizgenError("--order-by, --id-column and --name-column need a --roster.")
        if not self.roster and self.encoding:
            raise QuizgenError("--encoding needs a --roster.")


@dataclass(frozen=True)
class ClassList:
    """A class list, if one was given, and how it was read."""

    students: list[Student] | None
    options: ListOptions
    notes: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Seating:
    seats: list[Seat]
    """One for each paper. Large print comes last, since it is printed apart."""
    students: list[StudentRecord]
    order_by: str | None
    student_ids: dict[str, str]
    """By candidate number, in an anonymous exam."""
    listed: list[Student]
    is_read_anew: bool
    """Whether the user has just said how to read the names."""

    def refuse_too_many(self, questions: int) -> None:
        if len(self.seats) * questions > limits.BUILT_QUESTIONS:
            raise QuizgenError(
                f"{len(self.seats):,} papers of {questions} questions are over the limit of "
                f"{limits.BUILT_QUESTIONS:,} questions in a build. Build the class in groups."
            )


def read_class(
    given: ClassOptions, last: Manifest | None, anonymous: bool, may_replace: bool
) -> ClassList:
    was = last.list_options if last and not given.copies else ListOptions()
    keeps_ids = anonymous and was.keeps_ids
    if given.roster is None:
        if anonymous and was.has_candidate_numbers and not was.anonymous:
            raise QuizgenError(
                "The exam is anonymous now, so its papers need the class list's candidate numbers. "
                "Give the list again with --roster."
            )
        return ClassList(None, structs.replace(was, anonymous=anonymous, keeps_ids=keeps_ids))
    options = ListOptions(
        id_column=remembered_name(given.id_column, was.id_column) or None,
        name_column=remembered_name(given.name_column, was.name_column),
        encoding=remembered_name(given.encoding, was.encoding) or None,
        anonymous=anonymous,
    )
    if last and keeps_ids and not may_replace:
        with suppress(QuizgenError):  # Reading it for its candidate numbers will say why.
            found = _read(given, structs.replace(options, keeps_ids=True), last)
            students = found.students or []
            if {one.id for one in students} & {one.id for one in last.students}:
                if found.options.has_candidate_numbers:
                    found.notes.append(
                        "These papers were first built with student ids, and keep them. To print "
                        "the list's candidate numbers, on new papers, add --replace."
                    )
                return found
    return _read(given, options, last)


def _read(given: ClassOptions, options: ListOptions, last: Manifest | None) -> ClassList:
    from quizgen.exams.class_lists.read import read_roster

    assert given.roster
    path, notes = given.roster, list[str]()

    def read(encoding: str | None) -> list[Student]:
        return read_roster(
            path,
            id_column=options.id_column,
            name_column=options.name_column,
            encoding=encoding,
            anonymous=options.anonymous and not options.keeps_ids,
            printed_column=given.order_by or (last.order_by if last else None) or "",
            note=notes.append,
        )

    students = None
    if last and options.encoding and not given.encoding:
        # The list may have been saved in another code page since, which the old names would show.
        with suppress(QuizgenError):
            students = read(options.encoding)
        if students is None or not _spells_as_before(students, last):
            students, options = None, structs.replace(options, encoding=None)
    try:
        students = students or read(options.encoding)
    except QuizgenError as error:
        raise QuizgenError(f"{error}{_kept_columns(given, options, str(error))}") from None
    has_numbers = students[0].has_candidate_number
    return ClassList(students, structs.replace(options, has_candidate_numbers=has_numbers), notes)


def _spells_as_before(students: list[Student], last: Manifest) -> bool:
    before = {one.id: one.name for one in last.students if not one.name.isascii()}
    return all(one.name == before[one.id] for one in students if one.id in before)


def _kept_columns(given: ClassOptions, options: ListOptions, error: str) -> str:
    columns = {
        "--id-column": options.id_column and given.id_column is None,
        "--name-column": options.name_column and given.name_column is None,
    }
    return "".join(
        f" The last build had that {option}: give another, or {option} auto."
        for option, is_kept in columns.items()
        if is_kept and f"{option} names" in error
    )


def seat_class(given: ClassOptions, listed: list[Student] | None, last: Manifest | None) -> Seating:
    before = [
        Seat(p.student, p.kind, large_print=p.large_print) for p in (last.papers if last else ())
    ]
    order_by = given.order_by or None
    if last and not given.copies and (given.order_by is None or listed is None):
        order_by = last.order_by
    own_ids = {one.id: one.own_id for one in listed or () if one.own_id}
    versions = given.versions
    if versions is None and not given.copies:
        versions = sum(seat.kind == "version" for seat in before)
    if listed is not None:
        students = _in_order(listed, order_by, is_asked=bool(given.order_by))
    elif last and not given.copies and all(seat.kind != "copy" for seat in before):
        students, own_ids = last.students, last.student_ids
    else:
        students = []
    if versions:
        seats = [Seat(letter(index), "version") for index in range(versions)]
    elif students:
        seats = [Seat(one.id, "student", one.name, one.place) for one in students]
    else:
        copies = given.copies or sum(seat.kind == "copy" for seat in before) or 1
        seats = [Seat(f"{number:03}") for number in range(1, copies + 1)]
        students = [StudentRecord(id=seat.id, name="") for seat in seats]
    large = {seat.id for seat in before if seat.large_print}
    spares = remembered(given.spares, sum(seat.kind == "spare" for seat in before))
    seats += (Seat(f"spare-{number:02}", "spare") for number in range(1, spares + 1))
    if len({seat.id.casefold() for seat in seats}) < len(seats):
        raise QuizgenError(
            "An id in the class list is the name of a spare paper, such as spare-01."
        )
    if len(seats) > limits.COPIES:
        raise QuizgenError(f"A build can make at most {limits.COPIES:,} papers.")
    # Where versions are sat, a student who needs large print has a paper of their own.
    apart = [Seat(one.id, "student", one.name, one.place) for one in students if versions]
    if given.large_print is not None:
        numbers = {own: number for number, own in own_ids.items() if own not in own_ids}
        large = {_seat_named(numbers.get(n, n), seats + apart).id for n in given.large_print}
    seats += (seat for seat in apart if seat.id in large)
    own = {seat.id for seat in seats if seat.kind in ("student", "copy")}
    students = [structs.replace(one, paper=one.id if one.id in own else None) for one in students]
    seats = [replace(seat, large_print=seat.id in large) for seat in seats]
    seats.sort(key=lambda seat: seat.large_print)
    was = last.list_options if last else ListOptions()
    is_read_anew = given.name_column not in (None, was.name_column) or (
        given.encoding not in (None, was.encoding)
    )
    return Seating(seats, students, order_by, own_ids, listed or [], is_read_anew)


def _naturally(text: str) -> list[tuple[int, str]]:
    """A sort key that puts room 2 before room 10."""
    pieces = re.findall(r"(\d{1,18})|(\D+)", text.casefold())
    return [(int(digits or -1), words) for digits, words in pieces]


def _in_order(listed: list[Student], order_by: str | None, is_asked: bool) -> list[StudentRecord]:
    records = [StudentRecord(id=one.id, name=one.name) for one in listed]
    column = (order_by or "").strip().casefold()
    headings = {heading.strip().casefold(): heading for heading in listed[0].details}
    if column in ("id", "name"):
        return sorted(records, key=lambda one: _naturally(getattr(one, column)))
    if column in headings:
        for record, student in zip(records, listed, strict=True):
            record.place = student.details.get(headings[column], "")
        records.sort(key=lambda one: (not one.place, _naturally(one.place)))
        hidden = {(one.id, one.own_id) for one in listed}  # A place is printed; these must not be.
        return [structs.replace(r, place="") if (r.id, r.place) in hidden else r for r in records]
    if is_asked:
        raise QuizgenError(
            f"The class list has no column '{order_by}'.{suggestion(column, headings)} "
            f"Order by id, name or one of: {', '.join(headings.values())}."
        )
    return records


def _seat_named(name: str, seats: list[Seat]) -> Seat:
    found = [s for s in seats if s.id == name] or [s for s in seats if s.name == name]
    if len(found) != 1:
        hint = suggestion(name, (text for seat in seats for text in (seat.id, seat.name)))
        why = "several students have that name: give an id." if found else f"no such paper.{hint}"
        raise QuizgenError(f"Large print for '{name}': {why}")
    return found[0]
