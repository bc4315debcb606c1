"""Posing the parts that are answered freely: sets of tuples, prose and drawings."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction

from quizgen.content.compose import compose
from quizgen.content.figure import make_figure
from quizgen.content.fill import fill_line
from quizgen.content.plain import plain_line, plain_text, short_line
from quizgen.content.readable import readable_line
from quizgen.content.tree import Inlines
from quizgen.core.errors import AuthorError
from quizgen.core.exact import Exact, as_fraction, as_json_number
from quizgen.core.lists import as_list, one_each
from quizgen.parts.definitions import Drawing, TupleSet, Written
from quizgen.parts.posed import Blank, Criterion, Key, Lines
from quizgen.parts.solving.context import Desk, Solved
from quizgen.parts.solving.instructions import Instruction
from quizgen.parts.solving.precision import exactly

_Tuples = list[tuple[Fraction, ...]]


def solve_tuples(part: TupleSet, desk: Desk) -> Solved:
    def normal(tuples: Iterable[Sequence[Exact]]) -> _Tuples:
        rows = {tuple(map(as_fraction, exactly(part.name, list(one)))) for one in tuples}
        if any(len(row) != len(one_each(part.fields, len(row))) for row in rows):
            raise AuthorError(f"a tuple of '{part.name}' does not fit its fields.", part.name)
        return sorted(rows)

    def plain(tuples: _Tuples) -> list[list[int | float]]:
        return [list(map(as_json_number, one)) for one in tuples]

    def shown(tuples: _Tuples) -> Inlines:
        return fill_line([one if len(one) > 1 else one[0] for one in tuples], {})

    answer = desk.settle(part, normal)
    desk.solution_scope[part.name] = answer
    found = ((mistake, normal(gives)) for mistake, gives in desk.mistakes(part))
    wrong = tuple(desk.wrong(m, plain(v), shown(v)) for m, v in found if v != answer)
    fields = one_each(part.fields, len(answer[0]) if answer else 1)
    form = ", ".join(readable_line(fill_line(name, desk.scope)) for name in fields)
    instruction = Instruction("list_tuples" if fields[1:] else "list", form)
    key = Key(plain(answer), shown(answer), wrong=wrong)
    return Solved("tuples", instruction, Blank(wide=True), key, needs_room=True)


def solve_written(part: Written, desk: Desk) -> Solved:
    scope = desk.solution_scope
    rubric = part.rubric
    weights = rubric if isinstance(rubric, Mapping) else dict.fromkeys(as_list(rubric), 1)
    if not weights:
        raise AuthorError(f"'{part.name}' needs a rubric: a list of criteria.", f'"{part.name}"')
    model = compose(desk.work(part.name, part.answer).exact, scope)
    said = ((mistake, fill_line(words, scope)) for mistake, words in desk.mistakes(part))
    is_drawn = isinstance(part, Drawing)
    key = Key(
        plain_text(model),
        short_line(model) or (f"{'drawn' if is_drawn else 'written'}: see the rubric",),
        model,
        wrong=tuple(desk.wrong(mistake, plain_line(words), words) for mistake, words in said),
        rubric=tuple(Criterion(fill_line(text, scope), weight) for text, weight in weights.items()),
    )
    if isinstance(part, Drawing):
        return Solved("drawing", "", make_figure(part.canvas, desk.scope), key)
    return Solved("written", "", Lines(), key, needs_room=True)
