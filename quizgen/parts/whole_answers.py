"""A matching or an ordering asked as a choice, in which each option fills every box."""

from collections.abc import Callable, Collection, Iterator, Sequence

from msgspec.structs import replace

from quizgen.content.tree import Inlines, Paragraph
from quizgen.core.letters import letter
from quizgen.core.seeds import derive
from quizgen.parts.kinds.choice import among
from quizgen.parts.posed import Option, PosedPart, PrintedKey

Change = Callable[[list[str], int], list[str]]
"""Makes an answer wrong at one place."""


def among_whole_answers(
    part: PosedPart, right: list[str], change: Change, seed: int, held: Sequence[str]
) -> PosedPart:
    """The options that students `held` already stay as they are, so long as one is right."""
    texts = {option.name: option.text for option in part.ask.options}
    answers = [next(_split(joined, texts), ()) for joined in held]
    if not all(answers) or tuple(right) not in answers:
        answers = _new_answers(right, change, seed)

    def text(names: tuple[str, ...]) -> Inlines:
        numbered = enumerate(names, 1)
        return tuple(x for n, name in numbered for x in (f"{'; ' * (n > 1)}{n}: ", *texts[name]))

    options = tuple(Option(",".join(one), letter(i), text(one)) for i, one in enumerate(answers))
    chosen = options[answers.index(tuple(right))]
    choice = among(part, options, chosen.name)
    return replace(choice, key=PrintedKey((chosen.label,), (Paragraph(choice.key.brief),)))


def swapped(names: list[str], place: int) -> list[str]:
    changed, after = list(names), (place + 1) % len(names)
    changed[place], changed[after] = names[after], names[place]
    return changed


def _new_answers(right: list[str], change: Change, seed: int) -> list[tuple[str, ...]]:
    """The answer with neither, either and both of two changes, so that no option is the odd one."""
    first = seed % len(right)
    second = (first + max(len(right) // 2, 1)) % len(right)
    once = change(right, first)
    answers = {tuple(one) for one in (right, once, change(right, second), change(once, second))}
    return sorted(answers, key=lambda names: derive(seed, *names))


def _split(joined: str, names: Collection[str]) -> Iterator[tuple[str, ...]]:
    """Each way to read the text as names with commas between. A name may contain commas too."""
    for name in names:
        if joined == name:
            yield (name,)
        elif joined.startswith(f"{name},"):
            yield from ((name, *rest) for rest in _split(joined[len(name) + 1 :], names))
