"""All the text of a question and its key."""

from collections.abc import Iterator

from quizgen.content import tree
from quizgen.parts.posed import Blank
from quizgen.problems.posing.posed import Posed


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
