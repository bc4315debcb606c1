"""The empty workbook that markers type into. It holds no answers."""

from collections.abc import Iterator
from io import BytesIO
from typing import Any

from quizgen.exams.manifest.model import Manifest, PaperRecord
from quizgen.marking.columns import ABSENT, CODE, ID, NAME, PartColumn, columns_for, part_index
from quizgen.marking.spreadsheet import TEXT, add_table, workbook_in, write_text

SHEET = "Responses"

_WHO = (ID, NAME, CODE, ABSENT)
_FILLS = {"answer": "", "points": "#FFF4CC", "unused": "#BFBFBF"}
_INSTRUCTIONS = (
    ("The columns", "Q3b is question 3, part (b), as printed on that student's own paper."),
    ("A white cell", "Type the student's answer, or award points yourself like this: give 1.5"),
    ("A yellow cell", "Type points. It is a written or drawn part, or a whole question."),
    ("Q3 points", "Points for all of question 3, in place of its parts. Otherwise leave it empty."),
    ("A grey cell", "This paper has no such part. Leave it empty."),
    ("No answer", "Type a dash: -   An empty cell means that nobody has marked it yet."),
    ("Absent", "Type yes in the Absent column."),
    (
        "Code",
        "It is at the foot of each page. If a student sat a spare, a version or someone else's "
        "paper, type that paper's code in their row; the shading then does not apply. "
        "For someone who is not listed, type their ID in the spare's row.",
    ),
    ("A number", "0.556   0,556   5/9   55.6%   -3   1.2e-3   Avoid 1,234: write 1.234 or 1234."),
    ("A number with a unit", "With or without the unit asked for, but no other: 6.67e-11 N"),
    ("An expression", "2x cos(x^2)   e^(3x)/3   ln|x| + C   sqrt(x)/(2x)   Use brackets freely."),
    ("A table", "The boxes row by row, with a dash for an empty one: 1.5 2; - 4"),
    (
        "A short text",
        "The student's own spelling. If the key does not list it, you are asked for points.",
    ),
    ("Ticks", "The letters ticked: B   or   A C"),
    ("Matching, ordering", "The letters in the boxes, in order, with a dash for an empty one."),
    ("A list of tuples", "(1, 2) (3, 4)   or   none"),
    (
        "Follow-through",
        "Type wrong answers as they are, not 'give 0'. A later part that is worked rightly from "
        "one then earns its points.",
    ),
    ("Several markers", "Each fills in a copy. Cells on which they disagree are reported."),
    ("When you finish", "quizgen grade FOLDER responses.xlsx"),
)


def responses_workbook(manifest: Manifest) -> bytes:
    """The same bytes for the same manifest."""
    file = BytesIO()
    with workbook_in(file) as book:
        _add_responses(book, manifest)
        sheet = add_table(book, "Instructions", ("For", "What to do"))
        style = TEXT | {"text_wrap": True, "valign": "top"}
        sheet.set_column(0, 0, 22, book.add_format(style | {"bold": True}))
        sheet.set_column(1, 1, 95, book.add_format(style))
        for row, cells in enumerate(_INSTRUCTIONS, 1):
            sheet.write_row(row, 0, cells)
    return file.getvalue()


def _add_responses(book: Any, manifest: Manifest) -> None:
    columns = columns_for(manifest.papers)
    sheet = add_table(book, SHEET, [*_WHO, *map(str, columns)], frozen=3)
    styles = {
        use: book.add_format(
            TEXT | {"border": 1, "border_color": "#D0D0D0"} | ({"bg_color": fill} if fill else {})
        )
        for use, fill in _FILLS.items()
    }
    for place, width in enumerate((14, 26, 10, 8)):
        sheet.set_column(place, place, width, styles["answer"])
    usual = ["points" if column.is_points else "answer" for column in columns]
    for place, use in enumerate(usual, len(_WHO)):
        sheet.set_column(place, place, 11, styles[use])
    sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
    for row, (student, name, paper) in enumerate(_rows(manifest), 1):
        for place, text in enumerate((student, name, paper.code if paper else "")):
            if text:
                write_text(sheet, row, place, text, styles["answer"])
        for place, column in enumerate(columns if paper else ()):
            if paper and (use := _use(column, paper)) != usual[place]:
                sheet.write_blank(row, len(_WHO) + place, None, styles[use])


def _rows(manifest: Manifest) -> Iterator[tuple[str, str, PaperRecord | None]]:
    papers = {paper.student: paper for paper in manifest.papers}
    for student in manifest.students:
        yield (
            student.id,
            student.name,
            papers.get(student.paper or ""),
        )
    for paper in manifest.papers:
        if paper.kind == "spare" or (paper.kind == "version" and not manifest.students):
            yield "", f"({paper.student})", paper


def _use(column: PartColumn, paper: PaperRecord) -> str:
    if column.number > len(paper.questions):
        return "unused"
    parts, index = paper.questions[column.number - 1].parts, part_index(column)
    if index >= len(parts):
        return "unused"
    return "points" if column.is_points or parts[index].is_by_hand else "answer"
