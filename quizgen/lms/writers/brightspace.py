"""The CSV file of Brightspace's question library."""

import csv
import io
import re
from collections.abc import Iterable, Iterator

from quizgen.content import tree
from quizgen.content.plain import plain_text
from quizgen.content.readable import readable_line
from quizgen.lms.questions import (
    Bundle,
    Essay,
    LmsQuestion,
    Match,
    Pool,
    Render,
    Rendered,
    Reorder,
    Response,
    Several,
    Single,
    TextEntry,
    decimal,
    no_such_type,
)
from quizgen.lms.writers.common import raster, stem_of
from quizgen.render.html.images import web_image
from quizgen.render.html.mathml import mathml
from quizgen.render.html.writer import Html

_Row = tuple[str | int, ...]

_COLUMNS = 5
_IMAGES = "images/"
_KINDS: dict[type, str] = {
    TextEntry: "SA",
    Single: "MC",
    Several: "MS",
    Match: "M",
    Reorder: "O",
    Essay: "WR",
}
_TITLE = '\r\nTitle,"'


def write_item(item: LmsQuestion, render: Render) -> Rendered:
    html, response = Html(mathml, _IMAGES, raster), item.tasks[0].response
    if type(response) not in _KINDS:
        raise no_such_type(response)
    stem, image = _lifted(stem_of(item), html)
    rows = [
        ("QuestionText", *_rich(html.blocks(stem))),
        ("Points", decimal(item.points)),
        ("Difficulty", int(item.source.posed.problem.tier)),
        *image,
        *_answers(response, html),
        ("Feedback", *_rich(html.blocks(item.solution))),
        # An empty line in place of this empty row would leave an empty folder in the library.
        (),
    ]
    # The title is always quoted, so that `package` can put the pool's title before it.
    source = (
        f"NewQuestion,{_KINDS[type(response)]},,,\r\nID,quizgen-{item.id},,,"
        f'{_TITLE}{_quoted(item.title)}",,,\r\n{_table(rows)}'
    )
    return Rendered(item.id, source, html.files)


def package(bundle: Bundle, render: Render) -> bytes:
    instructions = plain_text(bundle.instructions).splitlines()
    notes = ["Written by quizgen", bundle.title, *instructions, bundle.time_allowed]
    # The byte order mark is what makes the file "CSV UTF-8", which the importer asks for.
    return "".join([_comments(notes), *map(_pool, bundle.pools)]).encode("utf-8-sig")


def _pool(pool: Pool) -> str:
    # The file cannot make folders. A search of the library for this mark finds the pool.
    mark = f"[{pool.title} #{pool.id[-6:]}]"
    heading = _comments([f"{mark} {pool.name}: draw 1, worth {decimal(pool.points)}"])
    marked = f"{_TITLE}{_quoted(mark)} "
    return heading + "".join([item.source.replace(_TITLE, marked, 1) for item in pool.items])


def _lifted(stem: tree.Blocks, html: Html) -> tuple[tree.Blocks, list[_Row]]:
    """The stem and its Image row, which is the one documented way to show a figure.

    That row has no description, so the description stays behind. Several figures all stay in place.
    """
    figures = [block for block in stem if isinstance(block, tree.Figure | tree.Picture)]
    if len(figures) != 1:
        return stem, []
    image = web_image(figures[0], raster)
    html.files[image.name] = image.data
    described = tree.Paragraph((tree.Styled("emphasis", ("Figure: ", *figures[0].description)),))
    blocks = tuple(described if block is figures[0] else block for block in stem)
    return blocks, [("Image", _IMAGES + image.name)]


def _answers(response: Response, html: Html) -> Iterator[_Row]:
    def line(inlines: tree.Inlines) -> _Row:
        return _rich(f"<p>{html.line(inlines)}</p>")

    match response:
        case TextEntry():
            yield "InputBox", 1, 40
            for text in response.accepted:
                yield "Answer", 100, *_spelling(text, response.case_sensitive)
        case Single() | Several():
            is_single = isinstance(response, Single)
            if not is_single:
                # The other rules count a box left empty as right, so a blank would earn marks.
                yield "Scoring", "AllOrNothing"
            for one in response.options:
                weight = one.is_right * (100 if is_single else 1)
                yield "Option", weight, *line(one.text), _plain(readable_line(one.feedback))
        case Match():
            yield "Scoring", "EquallyWeighted"
            yield from (("Choice", n, *line(text)) for n, text in enumerate(response.options, 1))
            yield from (("Match", option + 1, *line(text)) for text, option in response.items)
        case Reorder():
            # The rows' order is the key. Brightspace shuffles them for each student.
            yield "Scoring", "EquallyWeighted"
            yield from (("Item", *line(response.options[index])) for index in response.right)
        case Essay():
            yield "AnswerKey", *_rich(html.blocks(response.guide))


def _spelling(text: str, case_sensitive: bool) -> _Row:
    """Plain text ignores case. A pattern heeds it, and never starts like a formula."""
    if not case_sensitive and text.replace(" ", "").isalnum():
        return (text,)

    def pattern(letter: str) -> str:
        cases = sorted({one for one in (letter, letter.lower(), letter.upper()) if len(one) == 1})
        return re.escape(letter) if case_sensitive or len(cases) == 1 else f"[{''.join(cases)}]"

    return rf"^\s*{''.join(map(pattern, text))}\s*$", "regexp"


def _rich(markup: str) -> _Row:
    """Cells for HTML that starts with a tag, and so is no formula to a spreadsheet."""
    return markup.replace("\r", "").replace("\n", "&#10;"), "HTML"


def _plain(text: str) -> str:
    """One line, with an invisible character before any sign that would start a formula."""
    line = " ".join(text.split())
    return f"\u2060{line}" if line.startswith(("=", "+", "-", "@")) else line


def _quoted(text: str) -> str:
    return _plain(text).replace('"', '""')


def _comments(lines: Iterable[str]) -> str:
    return _table((f"// {_plain(line)}",) for line in lines if line.strip())


def _table(rows: Iterable[_Row]) -> str:
    buffer = io.StringIO()
    csv.writer(buffer).writerows(row + ("",) * (_COLUMNS - len(row)) for row in rows)
    return buffer.getvalue()
