"""A question with nothing but boxes to tick. Numbers and expressions are choices already."""

from collections.abc import Callable, Collection, Iterator, Sequence

from msgspec.structs import replace

from quizgen.content import tree
from quizgen.content.plain import plain_text
from quizgen.core.errors import QuizgenError
from quizgen.core.letters import letter
from quizgen.core.seeds import derive
from quizgen.parts.posed import Key, Option, Pairs, PosedPart, Ticks
from quizgen.parts.solving.context import Layout
from quizgen.parts.solving.entries import by_entries
from quizgen.parts.solving.instructions import Instruction
from quizgen.problems.posing.posed import Posed
from quizgen.problems.posing.some_parts import keeping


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
    parts = (as_one_choice(part, layout) for part in keeping(kept, posed).parts)
    return replace(posed, parts=tuple(parts), notes=notes)


def as_one_choice(part: PosedPart, layout: Layout) -> PosedPart:
    """A table, a matching or an ordering as a single choice. Any other part stays as it is."""
    ask, key = part.ask, part.key
    (seed, held), prompt = layout.for_options(part.name), layout.prompts.get(part.name, "")
    extra: tree.Blocks = ()
    names = [option.name for option in ask.options]
    if isinstance(ask.field, tree.Grid):
        extra, ticks, key = by_entries(ask.field, key, seed, held, prompt)
    elif isinstance(ask.field, Pairs):
        items = _as_listed(ask.items, prompt) if held else None
        if items is None:
            items, held = ask.items, ()
        extra = (_listed(items),)
        right = [key.answer[item.name] for item in items]
        change = _other_option(names, seed) if ask.field.reuse or len(right) < 2 else _swap
        answers = _held_answers(held, right, names) or _new_answers(right, change, seed)
        ticks, key = _whole_answers(right, answers, ask.options)
    elif part.kind == "ordering":
        answers = _held_answers(held, key.answer, names) or _new_answers(key.answer, _swap, seed)
        ticks, key = _whole_answers(key.answer, answers, ask.options)
    else:
        return part
    ask = replace(ask, prompt=ask.prompt + extra, instruction=Instruction("tick_one"), field=ticks)
    return replace(part, kind="choice", ask=ask, key=key)


def _listed(items: Sequence[Option], start: int = 1) -> tree.Bullets:
    return tree.Bullets(tuple((tree.Paragraph(item.text),) for item in items), start=start)


def _as_listed(items: Sequence[Option], prompt: str) -> Sequence[Option] | None:
    """The items in the order of a printed prompt's list, if at most one is reworded since."""
    lines = prompt.rpartition("\n\n")[2].splitlines()
    places = {
        place: item
        for place, line in enumerate(lines)
        for item in items
        if plain_text((_listed([item], place + 1),)) == line
    }
    others = [item for item in items if item not in places.values()]
    if len(lines) != len(items) or others[1:]:
        return None
    return [places.get(place) or others[0] for place in range(len(items))]


def _swap(names: list[str], place: int) -> list[str]:
    swapped, after = list(names), (place + 1) % len(names)
    swapped[place], swapped[after] = names[after], names[place]
    return swapped


def _other_option(options: list[str], seed: int) -> Callable[[list[str], int], list[str]]:
    def change(names: list[str], place: int) -> list[str]:
        others = [option for option in options if option != names[place]]
        return [*names[:place], others[derive(seed, place) % len(others)], *names[place + 1 :]]

    return change


def _new_answers(
    right: list[str], change: Callable[[list[str], int], list[str]], seed: int
) -> list[tuple[str, ...]]:
    """The answer with neither, either and both of two changes, so that no option is the odd one."""
    first = seed % len(right)
    second = (first + max(len(right) // 2, 1)) % len(right)
    once = change(right, first)
    answers = {tuple(one) for one in (right, once, change(right, second), change(once, second))}
    return sorted(answers, key=lambda names: derive(seed, *names))


def _held_answers(
    held: Sequence[str], right: list[str], names: Collection[str]
) -> list[tuple[str, ...]]:
    """The whole answers that are printed already, so long as one is right."""
    answers = [next(_split(joined, names), ()) for joined in held]
    return answers if all(answers) and tuple(right) in answers else []


def _split(joined: str, names: Collection[str]) -> Iterator[tuple[str, ...]]:
    """Each way to read the text as names with commas between. A name may hold commas too."""
    for name in names:
        if joined == name:
            yield (name,)
        elif joined.startswith(f"{name},"):
            yield from ((name, *rest) for rest in _split(joined[len(name) + 1 :], names))


def _whole_answers(
    right: list[str], order: list[tuple[str, ...]], options: Sequence[Option]
) -> tuple[Ticks, Key]:
    texts = {option.name: option.text for option in options}

    def text(names: tuple[str, ...]) -> tree.Inlines:
        numbered = enumerate(names, 1)
        return tuple(
            piece for n, name in numbered for piece in (f"; {n}: "[2 * (n == 1) :], *texts[name])
        )

    offered = tuple(Option(",".join(one), letter(i), text(one)) for i, one in enumerate(order))
    chosen = offered[order.index(tuple(right))]
    full = tree.Paragraph((f"{chosen.label}: ", *chosen.text))
    return Ticks(offered), Key(chosen.name, (chosen.label,), (full,))
