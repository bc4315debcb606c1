"""Typst as the language of layouts."""

import re
from functools import cache, lru_cache, partial

from quizgen.content import markdown
from quizgen.core.errors import QuizgenError
from quizgen.render.pages.direction import is_right_to_left, is_right_to_left_prose
from quizgen.render.pages.filters import between
from quizgen.render.pages.markup import Filters, Markup, Pictures, Source
from quizgen.render.typst.blocks import write_blocks
from quizgen.render.typst.strings import argument, quoted
from quizgen.render.typst.text import escape, leftwards, line

_PACKAGE = re.compile(r'\b(?:import|include)\s*"(@[^"]*)"')


def _around(label: str, *pieces: str) -> str:
    """The label with Typst markup in place of each `{}`."""
    source = "".join(between([f"#{quoted(words)};" for words in label.split("{}")], pieces))
    return Source(leftwards(source) if is_right_to_left(label) else source)


@lru_cache(maxsize=1024, typed=True)
def _argument(text: str) -> str:
    return Source(argument(text if isinstance(text, Source) else escape(text)))


def _answer(markup: str) -> str:
    """In bold. Only a formula needs the rule that `qg-answer` adds."""
    return Source(f"#qg-answer[{markup}];" if "$" in markup else f"#qg-bold({argument(markup)});")


def _markdown(text: str, large: bool = False, *, is_tagged: bool) -> str:
    blocks = markdown.parse(text)
    source = write_blocks(blocks, {}, large, is_tagged)
    return Source(f"#text(dir:rtl)[{source}]" if is_right_to_left_prose(blocks) else source)


def _without_packages(source: str, _: Pictures) -> str:
    if '"@' in source and (package := _PACKAGE.search(source)):
        raise QuizgenError(
            f"A layout imports the Typst package {package[1]}, but nothing is ever downloaded. "
            "Copy what it needs into preamble.typ."
        )
    return source


@cache
def typst_markup(is_tagged: bool) -> Markup:
    filters: Filters = {
        "typ": Source,
        "quoted": lambda value: Source(quoted(str(value))),
        "answer": _answer,
        "argument": _argument,
        "around": _around,
        "markdown": lru_cache(maxsize=512)(partial(_markdown, is_tagged=is_tagged)),
    }
    lines, blocks = partial(line, is_tagged=is_tagged), partial(write_blocks, is_tagged=is_tagged)
    return Markup("typst", escape, lines, blocks, filters, _without_packages, not is_tagged)
