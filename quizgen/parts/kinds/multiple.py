"""One or more right options."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, ClassVar

from quizgen.core.errors import UnsuitableError
from quizgen.parts.cues import Rules
from quizgen.parts.definitions import Options, Part
from quizgen.parts.instructions import Instruction
from quizgen.parts.keys import AnswerKey, Samples, Typed, net_credit, tidied
from quizgen.parts.options import NO_LABEL, OptionList, labels_of, read_ticks, records
from quizgen.parts.posed import Layout, PosedPart, PrintedKey, Ticks
from quizgen.parts.rewording import with_printed_names

if TYPE_CHECKING:
    from quizgen.parts.solving.context import Solver


@dataclass(frozen=True, kw_only=True)
class MultipleChoice(Part):
    """One or more right options. The answer is a collection of their names."""

    options: Options
    shuffle: bool = True

    needs_room: ClassVar[bool] = False

    def as_printed(self, layout: Layout) -> Part:
        return with_printed_names(self, layout, several=True)

    def solve(self, solver: "Solver") -> PosedPart:
        options = OptionList(self, "options", self.options, self.shuffle, solver)

        def names_of(keys: Iterable[object]) -> list[str]:
            return sorted(set(options.all_known(keys)), key=options.order.index)

        answer = solver.settle(self, names_of)
        if not answer:
            raise UnsuitableError(f"no option of '{self.name}' is right")
        found = [(m, v, options.labels(v)) for m, v in solver.other_answers(self, answer, names_of)]
        found += (
            (mistake, [mistake.name], (f"ticks {options.label(mistake.name)}",))
            for mistake in options.mistakes
            if mistake.name not in answer
        )
        mistakes, wrong = solver.expect(found)
        field = Ticks(options.printed(), several=True, shuffled=options.shuffle)
        return self.posed(
            MultipleKey(answer=answer, mistakes=mistakes, options=records(field.options)),
            PrintedKey(options.labels(answer), options.listed(answer), wrong=wrong),
            field,
            Instruction("tick_all"),
        )


class MultipleKey(AnswerKey[list[str], list[str]], frozen=True, kw_only=True, tag="multiple"):
    is_ticked: ClassVar[bool] = True

    def options_in(self, answer: list[str]) -> Sequence[str]:
        return answer

    def _read(self, typed: Typed, prompt: str) -> tuple[list[str], ...]:
        return (read_ticks(self.options, tidied(typed)),)

    def _credit(self, reading: list[str], answer: list[str]) -> Fraction:
        return net_credit(set(reading), set(answer))

    def _mistakes_in(self, reading: list[str]) -> Iterator[str]:
        """Those that give this very reply, and then those that were ticked."""
        yield from super()._mistakes_in(reading)
        yield from (m.name for m in self.mistakes if m.answer == [m.name] and m.name in reading)

    def samples(self) -> Samples:
        others = [option.name for option in self.options if option.name not in self.answer]
        wrong = labels_of(self.options, others) or "none"
        return Samples(labels_of(self.options, self.answer), wrong, NO_LABEL)

    def blind_rules(self, part: PosedPart) -> Rules:
        yield from super().blind_rules(part)
        yield f"ticking {sorted(one.text for one in self.options if one.name in self.answer)}", 0.0
        if len(self.answer) == len(self.options):
            yield "ticking every box", 0.0
