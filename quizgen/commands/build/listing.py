"""Reading a build's class list in the way that its last one was read."""

from contextlib import suppress

from msgspec.structs import replace

from quizgen.commands.build.options import kept
from quizgen.commands.build.seating import ClassList, ClassOptions
from quizgen.core.errors import QuizgenError
from quizgen.exams.class_lists.student import Student
from quizgen.exams.manifest.model import ListOptions, Manifest


def read_class(
    sitting: ClassOptions, last: Manifest | None, anonymous: bool, may_replace: bool
) -> ClassList:
    was = last.list_options if last and not sitting.copies else ListOptions()
    keeps_ids = bool(anonymous and last and (was.keeps_ids or not last.origin))
    if sitting.roster is None:
        if anonymous and was.has_candidate_numbers and not was.anonymous:
            raise QuizgenError(
                "The exam is anonymous now, so its papers need the class list's candidate numbers. "
                "Give the list again with --roster."
            )
        return ClassList(None, replace(was, anonymous=anonymous, keeps_ids=keeps_ids))
    options = ListOptions(
        id_column=kept(sitting.id_column, was.id_column) or None,
        name_column=kept(sitting.name_column, was.name_column),
        encoding=kept(sitting.encoding, was.encoding) or None,
        anonymous=anonymous,
    )
    if last and keeps_ids and not may_replace:
        with suppress(QuizgenError):  # Reading it for its candidate numbers will say why.
            listing = _read(sitting, replace(options, keeps_ids=True), last)
            students = listing.students or []
            if {one.id for one in students} & {one.id for one in last.students}:
                if listing.options.has_candidate_numbers:
                    listing.notes.append(
                        "These papers were first built with student ids, and keep them. To print "
                        "the list's candidate numbers, on new papers, add --replace."
                    )
                return listing
    return _read(sitting, options, last)


def _read(sitting: ClassOptions, options: ListOptions, last: Manifest | None) -> ClassList:
    from quizgen.exams.class_lists.read import read_roster

    assert sitting.roster
    path, notes = sitting.roster, list[str]()

    def read(encoding: str | None) -> list[Student]:
        return read_roster(
            path,
            id_column=options.id_column,
            name_column=options.name_column,
            encoding=encoding,
            anonymous=options.anonymous and not options.keeps_ids,
            printed_column=sitting.order_by or (last.order_by if last else None) or "",
            note=notes.append,
        )

    students = None
    if last and options.encoding and not sitting.encoding:
        # The list may have been saved in another code page since, which the old names would show.
        with suppress(QuizgenError):
            students = read(options.encoding)
        if students is None or not _spells_as_before(students, last):
            students, options = None, replace(options, encoding=None)
    try:
        students = students or read(options.encoding)
    except QuizgenError as error:
        raise QuizgenError(f"{error}{_kept_columns(sitting, options, str(error))}") from None
    has_numbers = students[0].has_candidate_number
    return ClassList(students, replace(options, has_candidate_numbers=has_numbers), notes)


def _spells_as_before(students: list[Student], last: Manifest) -> bool:
    before = {one.id: one.name for one in last.students if not one.name.isascii()}
    return all(one.name == before[one.id] for one in students if one.id in before)


def _kept_columns(sitting: ClassOptions, options: ListOptions, fault: str) -> str:
    columns = {
        "--id-column": options.id_column and sitting.id_column is None,
        "--name-column": options.name_column and sitting.name_column is None,
    }
    return "".join(
        f" The last build had that {option}: give another, or {option} auto."
        for option, is_kept in columns.items()
        if is_kept and f"{option} names" in fault
    )
