"""The part that asks a number, from its answer and the settings beside it."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from sympy import Rational

from quizgen.content.helpers import unit_text
from quizgen.content.scripts import with_scripts
from quizgen.content.values import Verbatim
from quizgen.core import limits
from quizgen.parts import definitions as parts
from quizgen.problems.markdown.entry import Entry, Field
from quizgen.problems.markdown.labels import FIGURES
from quizgen.problems.markdown.lines import Line, SlipError
from quizgen.problems.markdown.numbers import Quantity, read_quantity
from quizgen.problems.markdown.prose import phrase
from quizgen.problems.markdown.remarks import unit_and_remark
from quizgen.problems.markdown.settings import Settings, says_as_typed

_FEW_WORDS = 4
_CHEMICAL = re.compile(r"(?:[(\[]*[A-Z][a-z]?[\d₀-₉)\]]*+)++[⁰¹²³⁴-⁹]*[⁺⁻+−-]?(?: ?\([a-z]+\))?\.?")
_FIGURES_AFTER = re.compile(
    r"(?i),? [(\[]?(?:to )?(\d+) ?"
    r"(?:s\.? ?f|sig\.? ?figs?|significant (?:figure|digit)s?)\.?[)\]]?\.?$"
)


def means_a_number(typed: str) -> bool:
    """Erring this way brings a message. Erring the other would bring an essay, in silence."""
    text = with_scripts(typed)
    if _CHEMICAL.fullmatch(text.strip("*")):
        return False
    if re.match(r"(?!\d+[.)] )(?:\S+ ?[=≈] ?)?\W{0,4}\d", text):
        return True
    return len(text.split()) <= _FEW_WORDS and any(map(str.isdecimal, text))


def number_part(
    entry: Entry, question: str, settings: Settings
) -> tuple[Callable[..., parts.Number], str]:
    """The part, and any remark after its unit, which students must not see."""
    answer, figures = entry.fields["answer"], entry.fields.get(FIGURES)
    typed = answer.value
    if after := _FIGURES_AFTER.search(typed):
        if figures:
            raise SlipError(figures.number, "the answer gives its significant figures already.")
        typed = typed[: after.start()]
        figures = Field(answer.number, [Line(answer.number, after[1])])
    number = read_quantity(answer.number, typed)
    if own := entry.fields.get("tolerance"):
        if number.tolerance is not None:
            raise SlipError(own.number, "the answer has a tolerance already.")
        margin = re.sub(r"^(?:±|\+ ?/? ?[-−–]) ?", "", own.value)
        number = read_quantity(own.number, f"{typed.removesuffix('.')} ± {margin}")
    symbol, remark = unit_and_remark(number.unit, question)
    unit: str = Verbatim(unit_text(symbol)) if symbol else ""
    if own := entry.fields.get("unit"):
        if unit:
            raise SlipError(own.number, f"the answer has the unit {unit} already.")
        unit = phrase([Line(own.number, unit_text(with_scripts(own.value)))])
    label = phrase([Line(answer.number, number.label)]) if number.label else ""
    more: dict[str, Any] = {"decimals": number.decimals, "figures": number.figures}
    if figures and not says_as_typed(entry):
        more = {"figures": _figures(figures, number)}
    elif (figures or settings.figures_as_typed) and number.typed_figures:
        more = {"figures": number.typed_figures}
    elif figures and not number.figures:
        raise SlipError(figures.number, "this answer does not show its figures: say how many.")
    if number.tolerance is not None:
        more["tolerance"] = Rational(number.tolerance)
    more |= {"label": label, "unit": unit, "signed": number.signed}
    return partial(parts.Number, answer=Rational(number.value), **more), remark


def _figures(field: Field, number: Quantity) -> int:
    found = re.fullmatch(r"([1-9][0-9]?)\.?", field.value)
    if not found or int(found[1]) > limits.SET_DIGITS:
        raise SlipError(
            field.number,
            f"significant figures are a number from 1 to {limits.SET_DIGITS}, or `as typed`.",
        )
    if not number.value:
        raise SlipError(field.number, "0 has no significant figures.")
    return int(found[1])
