"""Questions as Moodle holds and marks them, and their comparison with an export's key.

This follows the behaviour of Moodle's source, and shares no code with the writers.
"""

import html
import json
import re
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import product

import pytest
from exporting import CODE, Export

SHARES = [0, 5, 10, 100 / 9, 12.5, 100 / 7, 100 / 6, 20, 25, 30, 100 / 3, 40, 50, 60, 200 / 3]
SHARES += [70, 75, 80, 250 / 3, 90, 100]


@dataclass
class Answer:
    text: str
    fraction: float
    feedback: str = ""
    tolerance: float = 0


@dataclass
class Gap:
    """One answer: a `number`, `text`, a `single` choice, `several` ticks or a `dropdown`."""

    kind: str
    answers: list[Answer]
    weight: float = 1
    item: str = ""
    use_case: bool = False

    def mark_text(self, typed):
        """The worth and feedback of the first answer that fits. A bare `*` fits anything."""
        for answer in self.answers:
            pieces = re.split(r"(?<!\\)\*", answer.text.strip())
            pattern = ".*".join(re.escape(piece.replace(r"\*", "*")) for piece in pieces)
            if re.fullmatch(pattern, typed.strip(), 0 if self.use_case else re.IGNORECASE):
                return answer.fraction, seen(answer.feedback)
        return 0, ""

    def fitting(self, typed):
        """The first answer within tolerance. Moodle works in doubles, with a little slack."""
        for answer in self.answers:
            centre = float(answer.text)
            reach = answer.tolerance + 1e-14 * max(answer.tolerance, abs(centre), 1e-14)
            if centre - reach <= float(typed) <= centre + reach:
                return answer
        return Answer("", 0)

    def mark(self, response):
        if self.kind == "number":
            return self.fitting(response).fraction
        ticks = response if self.kind == "several" else [response]
        return min(max(sum(self.answers[tick].fraction for tick in ticks), 0), 1)


@dataclass
class Question:
    type: str
    name: str
    category: tuple[str, ...]
    text: str
    feedback: str = ""
    idnumber: str = ""
    tags: list[str] = field(default_factory=list)
    gaps: list[Gap] = field(default_factory=list)
    mark: float = 1
    guide: str = ""


def seen(markup):
    """What a browser shows of some HTML."""
    return html.unescape(re.sub(r"<[^>]*>", "", markup))


def category_names(path):
    context, top, *names = re.split("(?<!/)/(?!/)", path)
    assert (context, top) == ("$course$", "top")
    names = [name.replace("//", "/").strip() for name in names]
    assert all(0 < len(name) <= 255 for name in names)
    return tuple(map(seen, names))


def listed(percent):
    """A percentage as a fraction. One that is not on Moodle's list rejects the whole file."""
    assert any(abs(abs(float(percent)) - share) < 0.001 for share in SHARES), percent
    return float(percent) / 100


def dropdowns(pairs):
    """A matching question. Equal options merge, and an empty item only adds its option."""
    options = list(dict.fromkeys(option for _, option in pairs))
    return [
        Gap("dropdown", [Answer(option, option == right) for option in options], item=item)
        for item, right in pairs
        if item
    ]


class Imported:
    """An export as `read` finds it, with its key. The mistakes come from a JSON export."""

    def __init__(self, read, folder, *sources, to, **options):
        self.export = Export(folder, *sources, to=to, **options)
        self.questions = read(self.export.data)
        self.asked = [one for one in self.questions if one.type != "description"]
        pools = json.loads(Export(folder, *sources, to="json", **options).data)["pools"]
        self._variants = {one["code"]: one for pool in pools for one in pool["variants"]}

    def parts(self, question):
        """The manifest's parts that the question asks, which its name gives by letter."""
        keys = self.export.key(question.name)["parts"]
        known = self._variants[CODE.search(question.name)[0]]["parts"]
        label = re.search(r"\(([a-z,]+)\d*\)$", question.name)
        places = [ord(c) - ord("a") for c in label[1].split(",")] if label else range(len(keys))
        return [known[place] | keys[place] for place in places]

    def by_part(self, name):
        [found] = [one for one in self.asked if name in [p["name"] for p in self.parts(one)]]
        return found

    def check_marking(self):
        """Mark every gap against the key, and give the kinds of part that were met."""
        kinds = set()
        for question in self.asked:
            gaps = iter(question.gaps)
            for part in self.parts(question):
                kinds.add(part["kind"])
                _CHECKS[part["kind"]](part, gaps, question)
            assert next(gaps, None) is None, question.name
        return kinds


def _check_range(gap, answer, accept, mistakes):
    low, high = (Decimal(str(end)) for end in accept)
    step = Decimal("1e-9") * max(1, abs(high))
    assert gap.kind == "number"
    assert [gap.mark(typed) for typed in (answer, low, high)] == [1, 1, 1]
    assert [gap.mark(typed) for typed in (low - step, high + step)] == [0, 0]
    for wrong in mistakes:
        # One that rounds to the answer is not told apart from it.
        if not low <= Decimal(str(wrong)) <= high:
            assert gap.mark(wrong) == 0
            assert gap.fitting(wrong).feedback


def _check_number(part, gaps, question):
    mistakes = [wrong["answer"] for wrong in part["mistakes"]]
    _check_range(next(gaps), part["answer"], part["accept"], mistakes)


def _check_table(part, gaps, question):
    rows = part["answer"]
    cells = [(r, c) for r, row in enumerate(rows) for c, one in enumerate(row) if one is not None]
    if question.type != "cloze":
        table = question.text[question.text.rindex("<table") :]
        cells = [cells[re.findall(r">([…?])</(?:td|strong)>", table).index("?")]]
    for r, c in cells:
        mistakes = [wrong["answer"][r][c] for wrong in part["mistakes"]]
        _check_range(next(gaps), rows[r][c], part["accept"][r][c], mistakes)


def _check_options(part, gap):
    assert [seen(one.text) for one in gap.answers] == list(map(seen, part["html"]["options"]))
    return [option["name"] for option in part["options"]]


def _check_choice(part, gaps, question):
    gap = next(gaps)
    names = _check_options(part, gap)
    assert gap.kind == "single"
    assert list(map(gap.mark, range(len(names)))) == [name == part["answer"] for name in names]
    assert all(gap.answers[names.index(wrong["answer"])].feedback for wrong in part["mistakes"])


def _check_multiple(part, gaps, question):
    gap = next(gaps)
    names = _check_options(part, gap)
    assert gap.kind == "several"
    for ticked in product((False, True), repeat=len(names)):
        ticks = [place for place, is_ticked in enumerate(ticked) if is_ticked]
        net = sum(1 if names[tick] in part["answer"] else -1 for tick in ticks)
        assert abs(gap.mark(ticks) - max(net, 0) / len(part["answer"])) < 1e-6
    assert gap.mark(range(len(names))) < 0.99


def _check_dropdown(gap, item, right, count, question):
    assert (gap.kind, len(gap.answers)) == ("dropdown", count)
    assert seen(gap.item) == seen(item)
    marks = {seen(answer.text): gap.mark(place) for place, answer in enumerate(gap.answers)}
    assert {text: mark for text, mark in marks.items() if mark} == {right: 1}, question.name


def _check_matching(part, gaps, question):
    options = {
        option["name"]: (option["label"], text)
        for option, text in zip(part["options"], part["html"]["options"], strict=True)
    }
    by_letter = all(
        f"{label} {seen(text)}" in seen(question.text) for label, text in options.values()
    )
    for item, text in zip(part["items"], part["html"]["items"], strict=True):
        label, right = options[part["answer"][item["name"]]]
        _check_dropdown(
            next(gaps), text, label if by_letter else seen(right), len(options), question
        )


def _check_ordering(part, gaps, question):
    for option, text in zip(part["options"], part["html"]["options"], strict=True):
        place = part["answer"].index(option["name"]) + 1
        _check_dropdown(next(gaps), text, f"Position {place}", len(part["options"]), question)


def _check_essay(part, gaps, question):
    assert question.type == "essay"


_CHECKS = {
    "number": _check_number,
    "table": _check_table,
    "choice": _check_choice,
    "multiple": _check_multiple,
    "matching": _check_matching,
    "ordering": _check_ordering,
} | dict.fromkeys(["written", "tuples", "drawing"], _check_essay)


def problem(*parts, text="Stem."):
    """The source of a family whose one problem has these parts, given as source too."""
    return (
        "@problem(Tier.EASY, minutes=1)\n"
        f"def one(words: str = ''):\n    'One.'\n    return Question({text!r}, {', '.join(parts)})"
    )


def ticks(right, wrong=1):
    options = {f"o{n}": f"Option {n}" for n in range(right + wrong)}
    return f"MultipleChoice('ticks', 'Tick.', options={options}, answer={list(options)[:right]})"


AWKWARD = pytest.mark.parametrize(
    "words",
    [
        "ends in \\",
        "ends in &",
        "=~#}",
        "%50%",
        "[plain]x",
        r"\} \# \~ \n \\",
        "{1:SA:=x} {#1} {:MC:=a~b}",
        "&#126; &amp; &&061;",
        "a -> b ####c ::d:: // e",
        "______",
    ],
)
AWKWARD_PARTS = (
    "Number('number', 'N <<words>>', answer=1, mistakes={Mistake('slip', 'Slip <<words>>'): 2})",
    "Choice('choice', 'C', options={'a': '<<words>>', 'b': '<<words>>.', 'c': 'c'}, answer='a')",
    "Matching('match', 'M', items={'a': '<<words>>', 'b': 'b'}, answer={'a': 'x', 'b': 'y'}, "
    "options={'x': '<<words>>', 'y': 'y', 'z': '<<words>>.'})",
)


def awkward(words):
    source = problem(*AWKWARD_PARTS, text="Stem <<words>>")
    return source.replace("words: str = ''", f"words: str = {words!r}")
