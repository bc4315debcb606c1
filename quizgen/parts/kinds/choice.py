"""One right option. Any other kind becomes this when it is asked as a choice."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, ClassVar

from msgspec.structs import replace

from quizgen.content.tree import Inlines, Paragraph
from quizgen.core.errors import AuthorError
from quizgen.core.lists import one_each
from quizgen.parts.cues import Rules, by_text, if_longest
from quizgen.parts.definitions import Options, Part
from quizgen.parts.instructions import Instruction
from quizgen.parts.keys import AnswerKey, Expected, ReplyMark, Samples, SomeKey, Typed, joined
from quizgen.parts.options import NO_LABEL, OptionList, read_ticks, records
from quizgen.parts.posed import Layout, Option, PosedPart, PrintedKey, Ticks
from quizgen.parts.replies.numbers import tidy
from quizgen.parts.replies.words import spelt_out
from quizgen.parts.rewording import with_printed_names

if TYPE_CHECKING:
    from quizgen.parts.solving.context import Solver


@dataclass(frozen=True, kw_only=True)
class Choice(Part):
    """One right option. The answer is its name."""

    options: Options
    shuffle: bool = True

    needs_room: ClassVar[bool] = False

    def as_printed(self, layout: Layout) -> Part:
        return with_printed_names(self, layout, several=False)

    def solve(self, solver: "Solver") -> PosedPart:
        options = OptionList(self, "options", self.options, self.shuffle, solver)
        return _solve(self, options, options.known, solver)


@dataclass(frozen=True, kw_only=True)
class TrueFalse(Part):
    """A choice between two `words`. The answer is a bool."""

    words: tuple[str, str] = ("True", "False")

    needs_room: ClassVar[bool] = False

    def solve(self, solver: "Solver") -> PosedPart:
        words = one_each(self.words, 2)
        if len(words) != 2:
            cause = f'\'{self.name}\' needs two words, as in ("Yes", "No").'
            raise AuthorError(cause, f'"{self.name}"')

        def name_of(truth: object) -> str:
            if truth not in (True, False):
                raise AuthorError(f"'{self.name}' needs True or False, not {truth!r}.", self.name)
            return "true" if truth else "false"

        options = OptionList(self, "options", {"true": words[0], "false": words[1]}, False, solver)
        return _solve(self, options, name_of, solver)

    def from_reply(self, reply: str, is_named: bool, solver: "Solver") -> object:
        return reply == "true"


@dataclass(frozen=True, kw_only=True)
class YesNo(TrueFalse):
    words: tuple[str, str] = ("Yes", "No")


def _solve(
    part: Part, options: OptionList, name_of: Callable[[object], str], solver: "Solver"
) -> PosedPart:
    answer = solver.settle(part, name_of)
    found = solver.other_answers(part, answer, name_of)
    found += [(mistake, mistake.name) for mistake in options.mistakes if mistake.name != answer]
    mistakes, wrong = solver.expect((m, name, options.briefly(name)) for m, name in found)
    brief, whole = options.briefly(answer), options.spelled_out(answer)
    field = Ticks(options.printed(), shuffled=options.shuffle)
    return part.posed(
        ChoiceKey(answer=answer, mistakes=mistakes, options=records(field.options)),
        PrintedKey(brief, () if brief == whole else (Paragraph(whole),), wrong=wrong),
        field,
        Instruction("tick_one"),
    )


class ChoiceKey(AnswerKey[str, str | list[str]], frozen=True, kw_only=True, tag="choice"):
    """A reading is an option's name, or a list of names if not exactly one is ticked."""

    stands_for: str | None = "choice"
    """The kind of part that its author wrote. Manifests of format 1 do not say."""

    is_ticked: ClassVar[bool] = True

    @property
    def authored_kind(self) -> str | None:
        return self.stands_for

    def options_in(self, answer: str) -> Sequence[str]:
        return (answer,)

    def _read(self, typed: Typed, prompt: str) -> tuple[str | list[str], ...]:
        text = tidy(joined(typed))
        if all(text != option.label.lower() for option in self.options):
            for option in self.options:
                if text == f"{option.label.lower()}: {tidy(option.text)}":
                    return (option.name,)
            if (at := spelt_out(joined(typed), [one.text for one in self.options])) is not None:
                return (self.options[at].name,)
        ticked = read_ticks(self.options, text)
        return (ticked[0] if len(ticked) == 1 else ticked,)

    def samples(self) -> Samples:
        labels = {option.name: option.label for option in self.options}
        return Samples(labels.pop(self.answer), min(labels.values()), NO_LABEL)

    def to_follow(self, reading: str | list[str], mark: ReplyMark, unrounded: bool) -> object:
        return reading if isinstance(reading, str) else None

    def followed_credit(self, followed: SomeKey, reading: str | list[str]) -> Fraction:
        return followed.option_credit(reading) if isinstance(reading, str) else Fraction(0)

    def option_credit(self, name: str) -> Fraction:
        return Fraction(name == self.answer)

    def blind_rules(self, part: PosedPart) -> Rules:
        [right] = (option for option in self.options if option.name == self.answer)
        for rule in (f'the option "{right.text:.200}"', f"option {right.label}"):
            yield rule, 1 / len(self.options)
        yield from by_option_text(part)

    def blind_rules_if_fixed(self, part: PosedPart) -> Rules:
        return if_longest(self.answer, part.ask.options)


def by_option_text(choice: PosedPart) -> Rules:
    return by_text(choice.right_options[0], choice.ask.options)


def among(
    part: PosedPart, options: tuple[Option, ...], right: str, named: Iterable[tuple[int, str]] = ()
) -> PosedPart:
    """The part as a choice. `named` pairs the index of each mistake offered with its option."""
    shown: dict[str, Inlines] = {one.name: (f"{one.label}: ", *one.text) for one in options}
    known, named = part.answer_key.mistakes, list(named)
    key = ChoiceKey(
        answer=right,
        mistakes=[Expected(known[i].name, name, known[i].explanation) for i, name in named],
        options=records(options),
        stands_for=part.kind,
    )
    wrong = tuple(replace(part.key.wrong[i], shown=shown[name]) for i, name in named)
    ask = replace(part.ask, instruction=Instruction("tick_one"), field=Ticks(options))
    printed = PrintedKey(shown[right], wrong=wrong)
    return replace(part, ask=ask, answer_key=key, key=printed, numbers=(), offered=())


def among_offered(part: PosedPart) -> PosedPart:
    """The part as a choice among its `offered` options, which are named by their answers."""
    key, names = part.answer_key, {option.name for option in part.offered}
    named = ((i, one.answer) for i, one in enumerate(key.mistakes) if one.answer in names)
    return among(part, part.offered, key.answer, named)
