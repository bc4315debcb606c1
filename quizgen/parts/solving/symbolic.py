"""What solving an expression needs of sympy: its checks, its spelling and its options."""

import re
from contextlib import suppress
from typing import Any

from sympy import Add, Expr, Float, I, Integer, Rational, Symbol, nan, oo, sstr, zoo

from quizgen.content.fill import fill_line
from quizgen.content.tree import Formula, Inlines
from quizgen.content.values import Math
from quizgen.core.errors import AuthorError, UnsuitableError
from quizgen.core.exact import as_float
from quizgen.core.letters import letter
from quizgen.core.seeds import derive
from quizgen.parts.algebra.grammar import read_expression
from quizgen.parts.algebra.samples import (
    MOST_VARIABLES,
    SamplePoints,
    Span,
)
from quizgen.parts.algebra.tokens import IllegibleError
from quizgen.parts.kinds.expression import Expression, ExpressionKey
from quizgen.parts.posed import Option
from quizgen.parts.solving.context import Solver

_FEWEST_OPTIONS, _MOST_OPTIONS = 3, 5
_SYMPY_NAME = re.compile(r"\b(?:log|Abs|a(?:sin|cos|tan)h?)(?=\()")


def _error(part: Expression, what: str) -> AuthorError:
    return AuthorError(f"'{part.name}' {what}.", f'"{part.name}"')


def spans_of(part: Expression) -> dict[str, Span]:
    symbols = part.variables if isinstance(part.variables, list | tuple) else ()
    if not (0 < len(symbols) <= MOST_VARIABLES and all(isinstance(s, Symbol) for s in symbols)):
        raise _error(part, f"needs as its variables a list of 1 to {MOST_VARIABLES} sympy Symbols")
    if not part.domain.keys() <= set(symbols):
        raise _error(part, "has a domain for something that is not among its variables")
    spans = {}
    for symbol in symbols:
        least = int(bool(symbol.is_integer and symbol.is_positive))
        assumed = (least if symbol.is_nonnegative else None, None)
        ends = part.domain.get(symbol, assumed)
        low, high = (None if end in (None, oo, -oo) else as_float(end) for end in ends)
        if low is not None and high is not None and low >= high:
            raise _error(part, f"has an empty domain for {symbol}")
        spans[symbol.name] = Span(low, high, bool(symbol.is_integer))
    return spans


def checked(part: Expression, value: Any) -> Expr:
    expression = Integer(value) if type(value) is int else value
    if not isinstance(expression, Expr) or expression.has(Float):
        raise _error(part, f"has {value!r:.40}, which is not an exact sympy expression")
    if expression.has(nan, zoo, oo, -oo, I):
        raise UnsuitableError(f"an expression of '{part.name}' is undefined or not real")
    if strays := expression.free_symbols - set(part.variables):
        raise _error(part, f"uses {min(map(str, strays))}, which is not among its variables")
    return expression


def as_typed(part: Expression, value: Any) -> str:
    """The expression as a student could type it, which is how keys store it."""
    names = tuple(symbol.name for symbol in part.variables)
    text = _SYMPY_NAME.sub(
        lambda name: {"log": "ln", "Abs": "abs"}.get(name[0], f"arc{name[0][1:]}"),
        sstr(checked(part, value)).replace("**", "^"),
    )
    if "E" not in names:
        text = re.sub(r"\bE\b", "exp(1)", text)
    try:
        read_expression(text, names)
    except IllegibleError as error:
        raise _error(part, f"has {text:.60}, which students could not type: {error}") from None
    return text


def shown(part: Expression, value: Expr) -> Inlines:
    source = "<<value>>" + " + C" * part.up_to_constant
    # In a line, the powers inside a fraction would be too small to tell apart.
    is_tall = any(term.as_numer_denom()[1] != 1 for term in Add.make_args(value))
    return fill_line(Math(r"\displaystyle " * is_tall + source, value=value), {})


def options(
    part: Expression, key: ExpressionKey, values: list[Expr], solver: Solver
) -> tuple[str, tuple[Option, ...]]:
    """The answer as its option spells it, and the options. `values` are it and its mistakes."""
    held = solver.layout.texts.get(part.name, {})
    with suppress(IllegibleError):  # The part has other variables now.
        for name in held:
            if key.accept.are_equivalent(key.answer, name):
                texts = ((n, (Formula(text.strip("$")),)) for n, text in held.items())
                return name, tuple(Option(n, letter(i), text) for i, (n, text) in enumerate(texts))
    # What is declared decides, not what applies to this draw, so that all draws are asked alike.
    can_choose = len(part.mistakes) >= _FEWEST_OPTIONS - 1
    return key.answer, _new_options(part, values, key.accept, solver) if can_choose else ()


def _new_options(
    part: Expression, values: list[Expr], accept: SamplePoints, solver: Solver
) -> tuple[Option, ...]:
    """The answer, which comes first, and its mistakes. Fillers make up for any that coincide."""
    chosen: dict[str, Expr] = {}

    def offer(value: Expr) -> None:
        text = as_typed(part, value)
        if not any(accept.are_equivalent(other, text) for other in chosen):
            chosen[text] = value

    for value in values[:_MOST_OPTIONS]:
        offer(value)
    # An export that did not list its options had the plainest fillers, and gets them again.
    is_new = not solver.layout.prompts or part.name in solver.layout.texts
    if is_new and len(chosen) >= _FEWEST_OPTIONS and (partner := _partner(chosen, accept)):
        if len(chosen) == _MOST_OPTIONS:
            del chosen[partner[0]]
        offer(partner[1])
    for scale, slope in ((-1, 0), (2, 0), (1, 1), (1, -1)):
        if len(chosen) < _FEWEST_OPTIONS:
            # Were each filler made from the answer, it would be the one that the others resemble.
            odds = 2 if len(values) > 1 else 1
            is_from_last = is_new and derive(solver.layout.seed, part.name, scale) % 3 >= odds
            model = list(chosen.values())[-1 if is_from_last else 0]
            offer(scale * model + slope * part.variables[0])
    # An option's name is its expression, so a rebuild notices if a fix would change it.
    order = solver.layout.order(part.name, "options", list(chosen), shuffle=True)
    return tuple(Option(n, letter(i), shown(part, chosen[n])) for i, n in enumerate(order))


def _partner(chosen: dict[str, Expr], accept: SamplePoints) -> tuple[str, Expr] | None:
    """If mistakes are the answer's negative, half or double, a filler that is so to a mistake.

    It comes with the option that it should replace, if there is no room.
    """
    answer, *mistakes = chosen
    factors = {name: accept.simple_factor(answer, name) for name in mistakes}
    related = [factor for factor in factors.values() if factor]
    unrelated = [name for name in mistakes if not factors[name]]
    if len(related) == 1:
        return unrelated[-1], Rational(related[0]) * chosen[unrelated[0]]
    if len(related) == 2:
        factor = related[0] * related[1] if related[0] * related[1] != 1 else 4
        return (unrelated or mistakes)[-1], Rational(factor) * chosen[answer]
    return None
