"""One part, as the task or tasks that a format can ask in its place."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache

from msgspec.structs import replace

from quizgen.content import tree
from quizgen.content.option_references import referring
from quizgen.content.plain import plain_line
from quizgen.content.readable import readable_line
from quizgen.exams.papers.points import share
from quizgen.lms.abilities import Abilities
from quizgen.lms.numbers import numeric, shift_instruction, shift_needed, shifted
from quizgen.lms.questions import (
    Alternative,
    Essay,
    Match,
    NumericTable,
    Reorder,
    Response,
    Several,
    Single,
    TextEntry,
    WrongText,
    decimal,
)
from quizgen.parts.kinds.choice import among_offered
from quizgen.parts.posed import (
    AskedNumber,
    Blank,
    Layout,
    Option,
    Pairs,
    PosedPart,
    Ranks,
    Ticks,
    asking_only,
)
from quizgen.parts.replies.words import Spellings, as_keyed
from quizgen.parts.solving.as_choice import by_number, written

MOST_PIECES = 6
"""Where a table or a classification must be split, each piece repeats the whole question."""

_LONGEST_IN_A_MENU = 120

Asked = tuple[tree.Blocks, Response]


def said(*inlines: tree.Inline) -> tree.Blocks:
    return (tree.Paragraph(inlines),)


@lru_cache(maxsize=256)
def aside(*sentences: str) -> tree.Blocks:
    text = " ".join(filter(None, sentences))
    return said(tree.Styled("emphasis", (text,))) if text else ()


def kind_in(part: PosedPart, able: Abilities) -> str:
    """The kind of response that the part becomes, as `Abilities.together` names it."""
    match part.ask.field:
        case Ticks(several=several):
            return "multiple" if several else "choice"
        case Pairs():
            return "matching"
        case Ranks():
            return "ordering" if able.ordering else "matching"
        case tree.Grid():
            return "table"
    if (entry := _text_entry(part)) and able.can_mark(entry):
        return "text"
    return "number" if part.numbers else "choice" if part.offered else "written"


def needs_a_person(part: PosedPart, able: Abilities) -> bool:
    """Whether the part is written text in this format, whatever is drawn for it."""
    if isinstance(spellings := part.answer_key.acceptance, Spellings):
        can_mark = able.is_verbatim or able.case_sensitive or not spellings.match_case
        return part.is_free and not can_mark
    return part.is_free


def pieces_in(part: PosedPart, able: Abilities) -> int:
    """How many things the part contains, if the format must ask them one at a time, or else 0."""
    if isinstance(part.ask.field, tree.Grid) and "table" not in able.together:
        return len(part.numbers)
    classifies = isinstance(part.ask.field, Pairs) and part.ask.field.reuse
    return len(part.ask.items) if classifies and not able.classifying else 0


@dataclass(frozen=True)
class Offers:
    """The options that one variant gets only because its format cannot take a typed reply."""

    layout: Layout
    made: dict[str, Sequence[Option]] = field(default_factory=dict)
    """By part, or by part and entry. The manifest keeps them for the next export."""

    def among(self, name: str, choice: PosedPart) -> tuple[Alternative, ...]:
        self.made[name] = choice.ask.options
        return _alternatives(choice)


@dataclass
class Adapter:
    """Adapts parts to one format, and keeps a list of what it did."""

    able: Abilities
    done: set[str] = field(default_factory=set)

    def whole(self, part: PosedPart, points: Fraction, offers: Offers) -> Asked:
        ask, right = part.ask, part.right_options
        match ask.field:
            case Ticks(_, several, shuffle):
                listed, options = self._ticks(part, shuffle)
                if several:
                    return listed + aside("Select all that apply."), Several(options, shuffle)
                return listed, Single(options, shuffle)
            case Pairs(shuffled=shuffle):
                items = [(item.text, name) for item, name in zip(ask.items, right, strict=True)]
                listed, matching = self._match(ask.options, items)
                return listed, replace(matching, shuffle=shuffle)
            case Ranks():
                return self._ordering(ask.options, right)
            case tree.Grid():
                cells = tuple(numeric(number, part.key.wrong) for number in part.numbers)
                return aside(ask.instruction, self._typing()), NumericTable(ask.field, cells)
        if part.numbers:
            return self._number(part, part.numbers[0], part.name, offers)
        if (entry := _text_entry(part)) and self.able.can_mark(entry):
            self.done.add("A spelling that is not listed is marked wrong, until you correct that")
            return aside(ask.instruction), entry
        if part.offered:
            self.done.add(part.answer_key.choice_note)
            return (), Single(offers.among(part.name, among_offered(part)), shuffle=True)
        return self._essay(part, points)

    def piece(self, part: PosedPart, index: int, offers: Offers) -> Asked:
        """One entry of a table, or one item of a classification."""
        if isinstance(part.ask.field, tree.Grid):
            name = f"{part.name} {index + 1}"
            instruction, response = self._number(part, part.numbers[index], name, offers)
            table = asking_only(part.ask.field, [index])
            return (table, *said("Give only the entry marked “?”."), *instruction), response
        item, right = part.ask.items[index], part.right_options[index]
        prompt = said("Answer for this one only: ", tree.Styled("strong", item.text))
        return prompt, Single(tuple(Alternative(o.text, o.name == right) for o in part.ask.options))

    def _typing(self, has_powers: bool = False) -> str:
        if has_powers and self.able.exponents:
            return "Type a decimal, with e for any power of ten: 2.5e-7 for 2.5 × 10⁻⁷."
        if self.able.fractions:
            return ""
        self.done.add("Students are told to type a decimal, since a fraction would be refused")
        return "Type a whole number or a decimal, not a fraction."

    def _number(self, part: PosedPart, cell: AskedNumber, name: str, offers: Offers) -> Asked:
        blank = part.ask.field if isinstance(part.ask.field, Blank) else Blank()
        if not self.able.numbers:
            self.done.add("A number is asked as a single choice")
            tail = (" ", *blank.unit) if blank.unit else ()
            seed, held = offers.layout.for_options(name)
            choice = by_number(part, cell, seed, held, lambda value: (*written(value), *tail))
            return (), Single(offers.among(name, choice))
        response = replace(numeric(cell, part.key.wrong), label=blank.label, unit=blank.unit)
        unit: tree.Inlines = (
            ("The unit is ", *blank.unit, ": type the number alone.") if blank.unit else ()
        )
        rounding = part.ask.instruction.replace("each entry", "it")
        if shift := shift_needed(cell, self.able):
            self.done.add(
                "A very large or small number is asked as a multiple of a power of ten"
                if cell.answer.figures
                else "A number is asked in percent, or scaled further, to keep its decimals"
            )
            rounding += f" {shift_instruction(shift, bool(unit))}"
            response, unit = (
                shifted(response, shift),
                ("Work in ", *blank.unit, ".") if unit else (),
            )
        typing = self._typing(cell.answer.figures > 0 and not shift)
        return aside(rounding.strip(), typing) + (said(*unit) if unit else ()), response

    def _ticks(self, part: PosedPart, shuffle: bool) -> tuple[tree.Blocks, tuple[Alternative, ...]]:
        """Options that speak of others need their order and letters, which an LMS may not keep."""
        options, alternatives = part.ask.options, _alternatives(part)
        texts = [] if shuffle else [plain_line(one.text) for one in options]
        ways = set(referring(texts).values()) - {"all"}
        pairs = zip(alternatives, options, strict=True)
        if ways and self.able.shuffles == "always":
            self.done.add("Options that refer to others are listed, and chosen by letter")
            return _listed(options), tuple(replace(one, text=(o.label,)) for one, o in pairs)
        if "letter" in ways:
            return (), tuple(replace(one, text=(f"{o.label}. ", *o.text)) for one, o in pairs)
        return (), alternatives

    def _match(self, options: Sequence[Option], items: list[tuple[tree.Inlines, str]]) -> Asked:
        names = [option.name for option in options]
        pairs = tuple((text, names.index(name)) for text, name in items)
        texts = tuple(option.text for option in options)
        if self.able.rich_matches or all(map(_fits_a_menu, texts)):
            whole = texts if self.able.rich_matches else tuple((readable_line(t),) for t in texts)
            return (), Match(pairs, whole)
        self.done.add("Long or mathematical options are listed, and matched by letter")
        return _listed(options), Match(pairs, tuple((option.label,) for option in options))

    def _ordering(self, options: Sequence[Option], right: Sequence[str]) -> Asked:
        if self.able.ordering:
            names = [option.name for option in options]
            order = Reorder(tuple(o.text for o in options), tuple(map(names.index, right)))
            return aside("Put them in order."), order
        self.done.add("An ordering is asked as a matching with positions")
        items = tuple((option.text, right.index(option.name)) for option in options)
        places = tuple((f"Position {place}",) for place in range(1, len(right) + 1))
        return aside("Give each its position: 1 comes first."), Match(items, places, shuffle=True)

    def _essay(self, part: PosedPart, points: Fraction) -> Asked:
        ask, key = part.ask, part.key
        extra = aside(ask.instruction)
        if isinstance(ask.field, tree.Figure):
            extra = (ask.field, *aside("Describe your drawing in words, with its coordinates."))
        if note := part.answer_key.essay_note:
            self.done.add(note)
        guide = key.full or said(*key.brief)
        if key.rubric and not self.able.rubrics:
            self.done.add("A rubric is left out, since the format has no private place for it")
        if self.able.points == "whole essays" and points.denominator > 1:
            self.done.add("All points are multiplied alike, so that a written answer's are whole")
        if key.rubric:
            worth = share(points, tuple(criterion.weight for criterion in key.rubric))
            marks = zip(worth, key.rubric, strict=True)
            guide += (tree.Bullets(tuple(said(f"[{decimal(p)}] ", *c.text) for p, c in marks)),)
        return extra, Essay(guide, max(ask.space, 3))


def _text_entry(part: PosedPart) -> TextEntry | None:
    """An LMS compares letter by letter, so each spelling comes in its usual variants."""
    spellings = part.answer_key.acceptance
    if not isinstance(spellings, Spellings):
        return None
    seen: set[str] = set()

    def variants(texts: Sequence[str]) -> Iterator[str]:
        for text in texts:
            plain = as_keyed(text)
            for variant in (text, plain, plain.replace("'", "’"), f"{plain}."):
                if (form := variant if spellings.match_case else variant.lower()) not in seen:
                    seen.add(form)
                    yield variant

    right = tuple(variants(spellings.right))
    wrong = (
        WrongText(variant, mistake.explanation)
        for mistake in part.key.wrong
        for variant in variants(spellings.wrong[mistake.name])
    )
    return TextEntry(right, spellings.match_case, tuple(wrong))


def _fits_a_menu(text: tree.Inlines) -> bool:
    return (
        all(isinstance(one, str) for one in text) and len(readable_line(text)) <= _LONGEST_IN_A_MENU
    )


def _listed(options: Sequence[Option]) -> tree.Blocks:
    return sum((said(tree.Styled("strong", (o.label,)), " ", *o.text) for o in options), ())


def _alternatives(part: PosedPart) -> tuple[Alternative, ...]:
    key, right = part.answer_key, part.right_options
    feedback: dict[str, tree.Inlines] = {}
    for mistake, wrong in zip(key.mistakes, part.key.wrong, strict=True):
        for name in key.options_in(mistake.answer):
            if name not in right:
                feedback.setdefault(name, wrong.explanation)
    options = part.ask.options
    return tuple(Alternative(o.text, o.name in right, feedback.get(o.name, ())) for o in options)
