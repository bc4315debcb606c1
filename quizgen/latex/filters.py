"""The filters and tests that layouts use, apart from those that make pictures."""

import re
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from itertools import chain, zip_longest
from typing import Any

from pylatex import NoEscape

from quizgen.content import markdown, tree
from quizgen.content.fill import fill_line
from quizgen.content.plain import printed_length
from quizgen.latex.blocks import write_blocks
from quizgen.latex.grid import in_rows
from quizgen.latex.scripts import is_right_to_left
from quizgen.latex.text import escape, line, reads_right_to_left
from quizgen.papers.points import share
from quizgen.posing.instructions import Instruction
from quizgen.posing.posed import Criterion, Option, PosedPart

_CHARACTERS_IN_A_ROW, _IN_LARGE_PRINT = 72, 48
_RANGE = re.compile(r"([^\s;]+) to ([^\s;]+)")

as_tex: Callable[[str], str] = NoEscape


def _trimmed(text: str) -> str:
    """Jinja's own filter would forget that the text is TeX."""
    return type(text)(text.strip())


def _shown(value: object) -> str:
    return f"{float(value):g}" if isinstance(value, Fraction) else str(value)


def escaped(value: object) -> str:
    if type(value) is str:
        return escape(value)
    return value if isinstance(value, NoEscape) else escape(_shown(value))


def _between(words: Sequence[str], values: Sequence[str]) -> list[str]:
    return list(chain.from_iterable(zip_longest(words, values, fillvalue="")))


def fill(label: str, *values: object) -> str:
    """The label with a value in place of each `{}`, still as plain text."""
    return "".join(_between(label.split("{}"), [_shown(value) for value in values]))


@lru_cache(maxsize=64)
def _around(label: str, *commands: str) -> str:
    """The label with TeX in place of each `{}`."""
    words = label.split("{}")
    if is_right_to_left(label):
        formulas = [tree.Formula(rf"\mbox{{{command}}}") for command in commands]
        inlines = chain.from_iterable(zip_longest(words, formulas, fillvalue=""))
        return as_tex(line(tuple(inlines)))
    return as_tex("".join(_between(list(map(escape, words)), [f"{{{c}}}" for c in commands])))


@lru_cache(maxsize=512)
def _markdown(text: str) -> str:
    blocks = markdown.parse(text)
    source = write_blocks(blocks, {})
    prose = [run for run in tree.runs_of(blocks) if any(isinstance(one, str) for one in run)]
    has_table = any(isinstance(block, tree.Grid | tree.Listing) for block in blocks)
    if prose and not has_table and all(map(reads_right_to_left, prose)):
        source = f"\\begin{{qgmirrored}}\n{source}\n\\end{{qgmirrored}}"
    return as_tex(source)


def fits_a_row(options: Sequence[Option], large: bool = False) -> bool:
    width = sum(printed_length(option.text) + 9 for option in options)
    return width <= (_IN_LARGE_PRINT if large else _CHARACTERS_IN_A_ROW)


def _shared_out(rubric: Sequence[Criterion], points: Fraction) -> list[tuple[Criterion, Fraction]]:
    return list(zip(rubric, share(points, tuple(one.weight for one in rubric)), strict=True))


def filters(labels: Mapping[str, str]) -> dict[str, Callable[..., Any]]:
    @cache
    def points(count: Fraction) -> str:
        return fill(labels["point" if count == 1 else "points"], count)

    def instruction(text: str) -> str:
        if not isinstance(text, Instruction):
            return text
        return labels[text.name].replace("{}", text.value)

    def brief(part: PosedPart) -> str:
        if part.key.rubric:
            return labels["drawn" if part.kind == "drawing" else "written"]
        return as_tex(line(part.key.brief))

    def accepted(inlines: tree.Inlines) -> str:
        """A key's ranges, which it words in English."""
        text = "".join(map(str, inlines))
        if text.startswith("each "):
            return fill(labels["each"], text.removeprefix("each "))
        return _RANGE.sub(lambda ends: fill(labels["range"], *ends.groups()), text)

    return {
        "name": lambda text: as_tex(escaped(text)),
        "tex": as_tex,
        "trim": _trimmed,
        "line": lambda inlines: as_tex(line(inlines)),
        "markdown": _markdown,
        "authored": cache(lambda text: as_tex(line(fill_line(text, {})))),
        "kind": lambda field: type(field).__name__,
        "fill": fill,
        "around": _around,
        "points": points,
        "instruction": instruction,
        "brief": brief,
        "accepted": accepted,
        "shared_out": _shared_out,
        "in_rows": in_rows,
    }
