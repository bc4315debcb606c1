"""A finished question, the ways to cut it down, and what can be read from it."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache, partial

from msgspec import Struct
from msgspec.structs import replace

from quizgen.content import tree
from quizgen.content.plain import plain_line, plain_text
from quizgen.content.tree import Blocks, Figure, Picture
from quizgen.core.errors import QuizgenError, suggestion
from quizgen.core.letters import part_letter
from quizgen.parts.posed import Blank, Layout, PosedPart
from quizgen.problems.authoring.draw import PEOPLE
from quizgen.problems.authoring.problem import Parameters, Problem

_PERSON = re.compile(rf"(?:{'|'.join(PEOPLE)})\b")
_without_people = lru_cache(maxsize=2048)(partial(_PERSON.sub, ""))


class Posed(Struct, frozen=True, gc=False):
    problem: Problem
    parameters: Parameters
    text: Blocks
    parts: tuple[PosedPart, ...]
    solution: tuple[Blocks, ...]
    lesson: Blocks
    notes: tuple[str, ...]
    """What had to be adjusted because the numbers could not be redrawn."""
    is_unfair: bool = False
    """Whether some fair way of rounding is refused, so that another draw would be better."""

    @property
    def labelled(self) -> list[tuple[str, PosedPart]]:
        """Each part with its label, such as "(b)". An only part needs none."""
        return list(zip(_labels(len(self.parts)), self.parts, strict=True))


@cache
def _labels(count: int) -> list[str]:
    return [f"({part_letter(index)})" if count > 1 else "" for index in range(count)]


def with_parts(names: Sequence[str], posed: Posed) -> Posed:
    """The question with only these parts. The key still works the earlier ones they rest on."""
    known = [part.name for part in posed.parts]
    for name in names:
        if name not in known:
            raise QuizgenError(
                f"{posed.problem.id} has no part '{name}'.{suggestion(name, known)} "
                f"Its parts are: {', '.join(known)}."
            )
    if not names or (names == known and not posed.solution):
        return posed
    kept = (part for part in posed.parts if part.name in names)
    # With fixed numbers, the working of another part is its answer wherever it is asked.
    worked = known if posed.problem.draw else [n for one in kept for n in (one.name, *one.follows)]
    parts, pending = [], posed.solution[:0]
    for part in posed.parts:
        pending += part.solution if part.name in worked else ()
        if part.name in names:
            parts.append(replace(part, solution=pending))
            pending = ()
    return replace(posed, parts=tuple(parts))


def in_order(names: Sequence[str], posed: Posed) -> Posed:
    """The question with its parts in the order of these names."""
    return replace(posed, parts=tuple(sorted(posed.parts, key=lambda part: names.index(part.name))))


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
    parts = (part.answer_key.as_choice(part, layout) for part in with_parts(kept, posed).parts)
    return replace(posed, parts=tuple(parts), notes=notes)


def visible_content(posed: Posed) -> tuple[tuple[str, ...], Blocks]:
    """The words and figures that a student sees, apart from option order and people's names."""
    texts = [posed.text]
    offered: list[str] = []
    for part in posed.parts:
        texts.append(part.ask.prompt + part.ask.form)
        for option in part.ask.options + part.ask.items:
            offered.append(plain_line(option.text))
    words = [*map(_without_people, map(plain_text, texts)), *sorted(map(_without_people, offered))]
    images = [block for text in texts for block in text if type(block) in (Figure, Picture)]
    return tuple(words), tuple(images)


def every_piece(posed: Posed) -> Iterator[str | tree.Formula]:
    """Its words and its formulas, but for any code."""
    for run in _runs(posed):
        yield from _pieces(run)


def _runs(posed: Posed) -> Iterator[tree.Inlines]:
    blocks = [posed.text, *posed.solution, posed.lesson]
    for part in posed.parts:
        ask, key = part.ask, part.key
        blocks += [ask.prompt, *part.solution, key.full, ask.form]
        if isinstance(ask.field, Blank):
            yield from (ask.field.label, ask.field.unit)
        yield from (option.text for option in (*ask.options, *ask.items))
        yield from (criterion.text for criterion in key.rubric)
        yield from (run for wrong in key.wrong for run in (wrong.shown, wrong.explanation))
    for some in blocks:
        yield from tree.runs_of(some)


def _pieces(run: tree.Inlines) -> Iterator[str | tree.Formula]:
    for inline in run:
        if isinstance(inline, str | tree.Formula):
            yield inline
        elif isinstance(inline, tree.Styled) and inline.style != "code":
            yield from _pieces(inline.inlines)
