"""A question with nothing but boxes to tick. Numbers and expressions are choices already."""

from msgspec.structs import replace

from quizgen.core.errors import QuizgenError
from quizgen.parts.posed import Layout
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
    parts = (part.answer_key.as_choice(part, layout) for part in keeping(kept, posed).parts)
    return replace(posed, parts=tuple(parts), notes=notes)
