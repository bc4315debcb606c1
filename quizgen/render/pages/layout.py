"""Papers and keys as an engine's source, through the Jinja layouts."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import jinja2

from quizgen.content.tree import Blocks
from quizgen.core.errors import QuizgenError
from quizgen.core.templating import ANGLED, Environment, Sandbox, bytecode_cache, layouts_in
from quizgen.exams.file.model import Exam
from quizgen.exams.papers.paper import Paper, Seat, student_view
from quizgen.parts.solving.rounding_remarks import translated
from quizgen.problems.authoring.blame import blaming_layouts
from quizgen.problems.authoring.problem import Card, Problem
from quizgen.render.pages.filters import escaped, filters, fits_a_row, is_gathered, is_long_to_list
from quizgen.render.pages.fonts import FONTS, MissingFontError
from quizgen.render.pages.labels import language
from quizgen.render.pages.markup import SUFFIXES, Document, Escaped, Markup, Pictures, Preamble
from quizgen.render.pages.own_layouts import (
    line_behind,
    refuse_misnamed,
    refuse_other_engine,
    refuse_unprinted,
)
from quizgen.render.pages.run import OffPageError, TypesetError, Where


class _Bundled(Environment):
    @staticmethod
    def concat(pieces: Iterable[str]) -> str:
        """What a macro or `super()` returns is escaped already.

        Jinja's NativeEnvironment replaces this too. Autoescape would escape `~` as HTML.
        """
        return Escaped("".join(pieces))


class _Own(_Bundled, Sandbox):
    pass


class _CheckedLoader(jinja2.ChoiceLoader):
    """Refuses a layout of which Jinja would leave something out."""

    def load(self, environment: jinja2.Environment, name: str, globals: Any = None) -> Any:
        source, file, _ = self.get_source(environment, name)
        if "extends" in source:
            refuse_unprinted(environment, environment.parse(source, name, file), str(file))
        return super().load(environment, name, globals)


class Layouts:
    """The bundled layouts, each replaced by any file of the same name in `own`."""

    def __init__(
        self, markup: Markup, exam: Exam, own: Path | None = None, logo: Path | None = None
    ) -> None:
        default = jinja2.PrefixLoader({"default": layouts_in(markup.engine)})
        words = language(exam.language, exam.labels)
        self._markup, self._own, self._is_anonymous = markup, own, exam.anonymous
        self.labels, self._suffix = words.labels, SUFFIXES[markup.engine]
        self._pictures: Pictures = {}
        # Any document may use the logo, or text that the preamble defines.
        self._common: Pictures = {}
        if logo:
            from quizgen.render.pages.logo import read_logo  # Pillow is slow to load.

            self._common = dict([read_logo(logo, markup.takes_pdf)])
        self._jinja = (_Own if own else _Bundled)(
            *ANGLED,
            loader=_CheckedLoader([layouts_in(own, markup.engine), default]),
            keep_trailing_newline=True,
            bytecode_cache=bytecode_cache(__file__, bool(own)),
            finalize=partial(escaped, markup),
        )
        shown = {"question": [], "section": [], "date": words.date(exam.date)}
        self._jinja.globals.update(
            exam=exam.model_copy(update=shown),
            labels=words.labels,
            language=words.code,
            fonts=Escaped(FONTS),
            logo=Escaped(next(iter(self._common), "")),
        )
        self._jinja.tests.update(
            fitting_a_row=fits_a_row, gathered=is_gathered, long_to_list=is_long_to_list
        )
        self._jinja.filters.update(filters(words.labels, markup), blocks=self._blocks)
        if own:
            refuse_misnamed(own, layouts_in(markup.engine).list_templates())
        preamble = self.render("preamble")
        self._common = preamble.pictures
        self._preamble = Preamble(f"{preamble.source}\n{self.render('fitting').source}", exam.paper)

    @property
    def has_own(self) -> bool:
        """Whether any of the user's files is for this engine."""
        return bool(self._own and any(self._own.glob(f"*{self._suffix}")))

    def preamble(self) -> Preamble:
        return self._preamble

    def paper(self, paper: Paper, cards: Sequence[Card]) -> Document:
        paper = self._as_printed(paper)
        formulas = [(card.title, card.formulas) for card in cards if card.formulas]
        return self._for(paper.seat, "paper", paper=student_view(paper), formulas=formulas)

    def key(self, paper: Paper) -> Document:
        paper = self._as_printed(paper)
        return self._for(paper.seat, "key", paper=paper)

    def render(self, name: str, /, **values: object) -> Document:
        """Any layout, named with no ending. It sees these values, `exam`, `labels` and `logo`."""
        self._pictures = dict(self._common)
        if self._own and not self.has_own:
            refuse_other_engine(self._own, name, self._markup.engine)
        file = name + self._suffix
        with blaming_layouts(self._own):
            source = str(self._jinja.get_template(file).render(values))
        if self._own and not source.strip():
            raise QuizgenError(f"{self._own / file} prints nothing. Delete it to use the default.")
        return Document(self._markup.finish(source, self._pictures), self._pictures)

    def explained(self, error: TypesetError, problems: Sequence[Problem]) -> QuizgenError:
        """With its place: in one's own layouts, or among the problems of the document it is in."""
        where = error.where
        if isinstance(error, OffPageError) and not where.question:
            where = Where(where.document, self._question_after(error.text_before))
        problem = where.among(problems)
        files = self._own.glob(f"[!.]*{self._suffix}") if self._own else ()
        if place := line_behind(error.spots, files, is_sure=problem is None):
            return QuizgenError(f"{place}: {error}")
        if problem:
            return QuizgenError(error.in_problem(problem))
        has_begun = error.where.document is not None
        return QuizgenError(f"{'In the titles, instructions or layout: ' * has_begun}{error}")

    def _question_after(self, text: str) -> int:
        """The number in the last heading of a printed text, or 0 if its questions have ended."""
        heading, end = (
            re.escape("".join(self.labels[name].split())) for name in ("question", "end")
        )
        pattern = heading.replace(r"\{\}", r"(\d+)")
        found = re.finditer(f"(?m)^(?:{pattern}|{end})", text.replace(" ", ""))
        return [0, *(int(one[1]) if one.lastindex else 0 for one in found)][-1]

    def _as_printed(self, paper: Paper) -> Paper:
        """No layout sees an anonymous student's name, nor their place, which may be a surname."""
        if not self._is_anonymous:
            return paper
        return replace(paper, seat=replace(paper.seat, name="", place=""))

    def _for(self, seat: Seat, name: str, **values: object) -> Document:
        try:
            return self.render(name, **values)
        except MissingFontError as error:
            if seat.kind != "student" or not error.is_in(seat.name, seat.id, seat.place):
                raise
            raise QuizgenError(f"Student {seat.id}: {error}") from None

    def _blocks(self, blocks: Blocks, large: bool = False) -> str:
        return Escaped(self._markup.blocks(translated(blocks, self.labels), self._pictures, large))
