"""The feedback pages and the class report: HTML that needs no other file."""

import re
from base64 import b64encode
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import cache, lru_cache, partial
from typing import TYPE_CHECKING

from jinja2 import Environment
from markupsafe import Markup, escape

from quizgen.core.errors import AuthorError
from quizgen.core.letters import part_letter
from quizgen.core.workers.parallel import in_parallel
from quizgen.marking import statistics
from quizgen.marking.analysis import Analysis, QuestionFigures, Scores
from quizgen.marking.results import Result, Status, figure
from quizgen.render.html.layouts import page_layouts
from quizgen.render.html.mathml import mathml

if TYPE_CHECKING:
    from quizgen.content.plot import Plot

_BATCH = 100

# A price is no formula: one has no space inside its dollar signs, and no digit after them.
_FORMULA = re.compile(r"\$\$(.+?)\$\$|\$(?!\s)([^$]+)(?<!\s)\$(?![0-9])", re.DOTALL)
_TABLE_OR_FIGURE = re.compile(r"^(\| .* \||\[Figure: .*\])$\n?", re.MULTILINE)


def feedback_pages(title: str, results: Sequence[Result]) -> dict[str, bytes]:
    """By id, for each student who has any mark."""
    marked = [one for one in results if one.questions and one.status is not Status.UNMARKED]
    batches = [marked[start : start + _BATCH] for start in range(0, len(marked), _BATCH)]
    done = in_parallel(partial(_feedback_batch, title), batches)
    return {student: page for pages in done for student, page in pages.items()}


def _feedback_batch(title: str, results: Sequence[Result]) -> dict[str, bytes]:
    return {one.id: feedback_page(title, one) for one in results}


def feedback_page(title: str, result: Result) -> bytes:
    """It is given one student's result, so it can show nobody else's."""
    return _templates().get_template("feedback.html").render(title=title, result=result).encode()


def report_page(
    title: str, results: Sequence[Result], analysis: Analysis, rulings: Sequence[str]
) -> bytes:
    counts = Counter(result.status for result in results)
    page = _templates().get_template("report.html")
    return page.render(
        title=title,
        counts={status: counts[status] for status in Status if counts[status]},
        is_provisional=counts[Status.INCOMPLETE] + counts[Status.UNMARKED] > 0,
        analysis=analysis,
        rulings=rulings,
        limits=statistics,
        histogram=_histogram(analysis.scores) if analysis.scores else None,
        scatter=_scatter(analysis.questions),
    ).encode()


@cache
def _templates() -> Environment:
    environment = page_layouts("grading")
    environment.filters |= {"figure": _figure, "prose": _prose, "letter": cache(part_letter)}
    return environment


def _figure(points: Fraction | None) -> str:
    # A Fraction is slow to hash, and a class has few different marks.
    return "" if points is None else _figure_of(*points.as_integer_ratio())


@lru_cache(maxsize=4096)
def _figure_of(numerator: int, denominator: int) -> Markup:
    return escape(figure(Fraction(numerator, denominator)))


@lru_cache(maxsize=8192)
def _prose(text: str) -> Markup:
    """A manifest's plain text, with its TeX as MathML. Its tables and figures are on the paper."""
    text = _TABLE_OR_FIGURE.sub("", text).strip()
    pieces, end = [], 0
    for found in _FORMULA.finditer(text):
        try:
            formula = mathml((found[1] or found[2]).replace(r"\allowbreak", ""), False)
        except AuthorError:
            continue
        pieces += [escape(text[end : found.start()]), Markup(formula)]
        end = found.end()
    return Markup("").join([*pieces, text[end:]])


def _histogram(scores: Scores) -> Markup:
    from quizgen.content.plot import Axis, Box, Plot

    bands = [(10 * band, count) for band, count in enumerate(scores.bands) if count]
    return _image(
        Plot(
            *(Box(low, low + 10, 0, count, shaded=True) for low, count in bands),
            x=Axis("Score (%)", 0, 100, step=10),
            y=Axis("Students", 0, step=1),
            description="Students by score: "
            + "; ".join(f"{count} from {low} to {low + 10}%" for low, count in bands),
        )
    )


def _scatter(questions: Sequence[QuestionFigures]) -> Markup | None:
    from quizgen.content.plot import Axis, Plot, Points

    points = {
        one.place.label: (
            round(100 * one.difficulty),
            Fraction(round(100 * one.discrimination), 100),
        )
        for one in questions
        if one.difficulty is not None and one.discrimination is not None
    }
    if not points:
        return None
    return _image(
        Plot(
            Points(list(points.values()), names=list(points)),
            x=Axis("Mean score (%): harder to the left"),
            y=Axis("Discrimination"),
            description="Each question's discrimination against its mean score, as in the table.",
        )
    )


def _image(plot: "Plot") -> Markup:
    from quizgen.content.figure import make_figure
    from quizgen.render.html.images import as_svg, web_image

    data = b64encode(web_image(make_figure(plot, {}), as_svg).data).decode()
    tag = Markup('<img src="data:image/svg+xml;base64,{}" alt="{}">')
    return tag.format(data, plot.description)
