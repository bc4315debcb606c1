"""Posing a part whose answer is one number."""

from quizgen.content import tree
from quizgen.content.fill import fill_line
from quizgen.content.helpers import unit_text
from quizgen.core.errors import AuthorError
from quizgen.core.exact import Rounded
from quizgen.parts.definitions import Number
from quizgen.parts.posed import Blank, Cell, Key
from quizgen.parts.solving.as_choice import as_choice
from quizgen.parts.solving.context import Desk, Solved
from quizgen.parts.solving.instructions import Instruction
from quizgen.parts.solving.interval import tolerated
from quizgen.parts.solving.precision import (
    decimals_within,
    tolerance_of,
)
from quizgen.parts.solving.results import (
    as_json,
    mistakes_of,
    ranges_and_mistakes,
    refuse_impossible,
    work_out,
)


def solve_number(part: Number, desk: Desk) -> Solved:
    tolerance = tolerance_of(part, desk)
    decimals, is_told = part.decimals, part.decimals is not None or part.figures is not None
    if tolerance and not is_told:
        decimals = decimals_within(desk.work(part.name, part.answer).exact, tolerance)
    result = work_out(part.name, part.answer, decimals, part.figures, desk, part)
    answer = result.printed
    if not isinstance(answer, Rounded):
        raise AuthorError(f"'{part.name}' has several numbers: use NumberTable.", f'"{part.name}"')
    refuse_impossible(part, result)
    if tolerance:
        interval = tolerated(answer, result.variants, tolerance)
        mistakes = list(mistakes_of(part, result, [interval], desk))
    else:
        [interval], mistakes = ranges_and_mistakes(part, result, part.within, desk)
    unit = fill_line(unit_text(part.unit), desk.scope) if part.unit else ()
    after = () if not unit else unit if unit[0] in ("%", "°") else (" ", *unit)

    def shown(number: Rounded) -> tree.Inlines:
        sign = ("+",) if part.signed and number.units > 0 else ()
        return (*sign, *fill_line(number, {}), *after)

    slips = tuple(value for _, value in mistakes)
    cell = Cell(answer, interval, result.is_rounded, part.within, slips, tolerance is not None)
    key = Key(
        as_json(answer),
        shown(answer),
        accept=interval.as_json(),
        accepted=(str(interval),) if result.is_rounded else (),
        wrong=tuple(desk.wrong(m, as_json(value), shown(value)) for m, value in mistakes),
        cells=(cell,),
    )
    if desk.layout.as_choices:
        field, key = as_choice(cell, key.wrong, shown, *desk.layout.for_options(part.name))
        return Solved("choice", Instruction("tick_one"), field, key, needs_room=True)
    blank = Blank(fill_line(part.label, desk.scope), unit)
    instruction = result.instruction("round") if is_told or not tolerance else ""
    return Solved("number", instruction, blank, key, needs_room=True)
