"""A question with nothing but boxes to tick. Numbers and expressions are choices already."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from quizgen.content import tree
from quizgen.content.fill import fill_line
from quizgen.content.letters import letter
from quizgen.errors import QuizgenError
from quizgen.posing.as_choice import as_choice
from quizgen.posing.desk import Layout
from quizgen.posing.instructions import Instruction
from quizgen.posing.keeping import keeping
from quizgen.posing.posed import Key, Option, Pairs, Posed, PosedPart, Ticks
from quizgen.seeds import derive


def wholly_choices(posed: Posed, layout: Layout) -> Posed:
    kept = [part.name for part in posed.parts if not part.is_free]
    if not kept:
        raise QuizgenError(
            f"{posed.problem.id} is all written, so a multiple-choice paper cannot ask it. "
            "Remove it, or `exclude` it from its pool."
        )
    notes = posed.notes
    if len(kept) < len(posed.parts):
        notes += (f"the written parts of {posed.problem.id} are left out.",)
    parts = (
        _as_choice(part, *layout.for_options(part.name)) for part in keeping(kept, posed).parts
    )
    return replace(posed, parts=tuple(parts), notes=notes)


def with_question_mark(grid: tree.Grid, index: int) -> tree.Grid:
    """The table with a question mark in one of its gaps, and dots in the others."""
    gaps = iter(range(len(grid.rows) * len(grid.rows[0])))
    mark: tree.Inlines = (tree.Styled("strong", ("?",)),)
    rows = (
        tuple((mark if next(gaps) == index else ("…",)) if c == (tree.Gap(),) else c for c in row)
        for row in grid.rows
    )
    return replace(grid, rows=tuple(rows))


def _as_choice(part: PosedPart, seed: int, held: Sequence[str]) -> PosedPart:
    ask, key = part.ask, part.key
    extra: tree.Blocks = ()
    if isinstance(ask.field, tree.Grid):
        index = seed % len(key.cells)
        extra = (with_question_mark(ask.field, index), tree.Paragraph(("Which value goes at “?”",)))
        ticks, key = as_choice(
            key.cells[index], key.wrong, lambda n: fill_line(n, {}), derive(seed), held
        )
    elif isinstance(ask.field, Pairs):
        extra = (tree.Bullets(tuple((tree.Paragraph(item.text),) for item in ask.items), start=1),)
        right = [key.answer[item.name] for item in ask.items]
        names = [option.name for option in ask.options]
        change = _other_option(names, seed) if ask.field.reuse or len(right) < 2 else _swap
        ticks, key = _whole_answers(right, change, ask.options, seed)
    elif part.kind == "ordering":
        ticks, key = _whole_answers(key.answer, _swap, ask.options, seed)
    else:
        return part
    ask = replace(ask, prompt=ask.prompt + extra, instruction=Instruction("tick_one"), field=ticks)
    return replace(part, kind="choice", ask=ask, key=key)


def _swap(names: list[str], place: int) -> list[str]:
    swapped, after = list(names), (place + 1) % len(names)
    swapped[place], swapped[after] = names[after], names[place]
    return swapped


def _other_option(options: list[str], seed: int) -> Callable[[list[str], int], list[str]]:
    def change(names: list[str], place: int) -> list[str]:
        others = [option for option in options if option != names[place]]
        return [*names[:place], others[derive(seed, place) % len(others)], *names[place + 1 :]]

    return change


def _whole_answers(
    right: list[str],
    change: Callable[[list[str], int], list[str]],
    options: Sequence[Option],
    seed: int,
) -> tuple[Ticks, Key]:
    """The answer with neither, either and both of two changes, so that no option is the odd one."""
    first = seed % len(right)
    second = (first + max(len(right) // 2, 1)) % len(right)
    once = change(right, first)
    answers = {tuple(one) for one in (right, once, change(right, second), change(once, second))}
    texts = {option.name: option.text for option in options}

    def text(names: tuple[str, ...]) -> tree.Inlines:
        numbered = enumerate(names, 1)
        return tuple(
            piece for n, name in numbered for piece in (f"; {n}: "[2 * (n == 1) :], *texts[name])
        )

    order = sorted(answers, key=lambda names: derive(seed, *names))
    offered = tuple(Option(",".join(one), letter(i), text(one)) for i, one in enumerate(order))
    chosen = offered[order.index(tuple(right))]
    full = tree.Paragraph((f"{chosen.label}: ", *chosen.text))
    return Ticks(offered), Key(chosen.name, (chosen.label,), (full,))
