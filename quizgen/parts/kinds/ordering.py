"""Options to put in order."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

from quizgen.core.errors import AuthorError
from quizgen.parts.cues import Rules
from quizgen.parts.definitions import Options, Part
from quizgen.parts.instructions import Instruction
from quizgen.parts.keys import AnswerKey, ReplyMark, Samples, Typed, tidied
from quizgen.parts.kinds.choice import by_option_text
from quizgen.parts.options import OptionList, labels_of, read_boxes, records
from quizgen.parts.posed import Layout, PosedPart, PrintedKey, Ranks
from quizgen.parts.whole_answers import among_whole_answers, swapped

if TYPE_CHECKING:
    from quizgen.parts.solving.context import Solver


@dataclass(frozen=True, kw_only=True)
class Ordering(Part):
    """The answer lists every option's name, in order."""

    options: Options

    needs_room: ClassVar[bool] = False

    def solve(self, solver: "Solver") -> PosedPart:
        options = OptionList(self, "options", self.options, True, solver, may_refer=False)

        def names_of(keys: Iterable[object]) -> list[str]:
            names = options.all_known(keys)
            if sorted(names) != sorted(options.order):
                raise AuthorError(f"'{self.name}' must list every option once.", f'"{self.name}"')
            return names

        answer = solver.settle(self, names_of)
        found = solver.other_answers(self, answer, names_of)
        mistakes, wrong = solver.expect((m, names, options.labels(names)) for m, names in found)
        field = Ranks(options.printed())
        return self.posed(
            OrderingKey(answer=answer, mistakes=mistakes, options=records(field.options)),
            PrintedKey(options.labels(answer), options.listed(answer, start=1), wrong=wrong),
            field,
            Instruction("order"),
        )

    def from_reply(self, reply: list[str] | str, is_named: bool, solver: "Solver") -> object:
        # Asked as a choice, it shows nothing of the student's own working.
        return None if isinstance(reply, str) else reply


class OrderingKey(
    AnswerKey[list[str], list[str | None]], frozen=True, kw_only=True, tag="ordering"
):
    is_ticked: ClassVar[bool] = True

    def options_in(self, answer: list[str]) -> Sequence[str]:
        return answer

    def _read(self, typed: Typed, prompt: str) -> tuple[list[str | None], ...]:
        return (read_boxes(self.options, tidied(typed), len(self.answer)),)

    def samples(self) -> Samples:
        right, wrong = (labels_of(self.options, self.answer[::step]) for step in (1, -1))
        return Samples(right, wrong, f"{right} {right}")

    def to_follow(self, reading: list[str | None], mark: ReplyMark, unrounded: bool) -> object:
        return None if None in reading else reading

    def as_choice(self, part: PosedPart, layout: Layout) -> PosedPart:
        return among_whole_answers(part, self.answer, swapped, *layout.for_options(part.name))

    def blind_rules(self, part: PosedPart) -> Rules:
        yield from super().blind_rules(part)
        texts = {option.name: option.text for option in self.options}
        yield f"the order {[texts[name] for name in self.answer]}", 1 / math.factorial(len(texts))

    def blind_rules_as_choice(self, part: PosedPart, seed: int) -> Rules:
        return by_option_text(self.as_choice(part, Layout(seed)))
