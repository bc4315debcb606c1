"""A question cut down to some of its parts."""

from collections.abc import Sequence

from msgspec.structs import replace

from quizgen.core.errors import QuizgenError, suggestion
from quizgen.problems.posing.posed import Posed


def keeping(names: Sequence[str], posed: Posed) -> Posed:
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
