"""Papers and keys as LaTeX source, through the Jinja layouts."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from importlib.resources import files
from pathlib import Path

import jinja2
from pylatex import NoEscape

from quizgen.authoring.blame import cause_of, raised_at
from quizgen.authoring.problem import Card
from quizgen.content import markdown
from quizgen.content.fill import fill_line
from quizgen.content.plain import printed_length
from quizgen.errors import QuizgenError
from quizgen.exam.model import Exam
from quizgen.latex.blocks import Pictures, write_blocks
from quizgen.latex.text import escape, line
from quizgen.papers.paper import Paper, student_view
from quizgen.papers.points import share
from quizgen.posing.posed import Criterion, Option

_CHARACTERS_IN_A_ROW = 72


@dataclass(frozen=True, slots=True)
class Document:
    """A paper or a key, without its preamble."""

    source: str
    pictures: Pictures


def _escaped(value: object) -> str:
    if isinstance(value, Fraction):
        return f"{float(value):g}"
    return value if isinstance(value, NoEscape) else escape(str(value))


def _points(points: Fraction) -> str:
    return f"{_escaped(points)} point{'s' * (points != 1)}"


def _fits_a_row(options: Sequence[Option]) -> bool:
    return sum(printed_length(option.text) + 9 for option in options) <= _CHARACTERS_IN_A_ROW


def _shared_out(rubric: Sequence[Criterion], points: Fraction) -> list[tuple[Criterion, Fraction]]:
    return list(zip(rubric, share(points, tuple(one.weight for one in rubric)), strict=True))


class Layouts:
    """The bundled layouts, each replaced by any file of the same name in `own`."""

    def __init__(self, exam: Exam, own: Path | None = None, logo: Path | None = None) -> None:
        bundled = jinja2.FileSystemLoader(str(files("quizgen.templates") / "latex"))
        loaders = [jinja2.FileSystemLoader(own, "utf-8-sig")] if own else []
        self._own = own
        self._pictures: Pictures = {}
        self._jinja = jinja2.Environment(
            *("<%", "%>", "<<", ">>", "<#", "#>"),
            loader=jinja2.ChoiceLoader(
                [*loaders, bundled, jinja2.PrefixLoader({"default": bundled})]
            ),
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
            auto_reload=False,
            undefined=jinja2.StrictUndefined,
            finalize=_escaped,
        )
        self._jinja.globals["exam"] = exam.model_copy(update={"question": [], "section": []})
        self._jinja.tests["fitting_a_row"] = _fits_a_row
        self._jinja.filters.update(
            blocks=lambda blocks: NoEscape(write_blocks(blocks, self._pictures)),
            line=lambda inlines: NoEscape(line(inlines)),
            markdown=cache(lambda text: NoEscape(write_blocks(markdown.parse(text), {}))),
            authored=cache(lambda text: NoEscape(line(fill_line(text, {})))),
            kind=lambda field: type(field).__name__,
            name=lambda text: NoEscape(_escaped(text)),
            points=_points,
            shared_out=_shared_out,
        )

    def preamble(self) -> str:
        return self.render("preamble.tex").source

    def paper(self, paper: Paper, cards: Sequence[Card]) -> Document:
        formulas = [(card.title, card.formulas) for card in cards if card.formulas]
        return self.render("paper.tex", paper=student_view(paper), formulas=formulas)

    def key(self, paper: Paper) -> Document:
        return self.render("key.tex", paper=paper)

    def render(self, name: str, **values: object) -> Document:
        self._pictures = {}
        try:
            return Document(self._jinja.get_template(name).render(values), self._pictures)
        except Exception as error:
            place = self._own and raised_at(error, self._own)
            if not place:
                raise
            raise QuizgenError(f"{place}: {cause_of(error)}") from error
