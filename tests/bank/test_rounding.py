"""Students who round along the way, as far as the question lets them, are marked right."""

import csv
import json
import math
import re
from decimal import ROUND_HALF_EVEN, ROUND_HALF_UP, Context, Decimal
from itertools import chain, combinations, product

import pytest
from rounding_students import WAYS
from support import ROOT, invoke

import quizgen

BANKS = [ROOT / "examples" / "other_subjects", ROOT / "examples" / "my_bank"]
ASKED = re.compile(r"to (?:the nearest whole|(\d+) (decimal|significant))")
KEPT = re.compile(r"Keep at least (\d+) (?:decimal places|significant figures)")


def flat(value):
    if isinstance(value, list):
        return [number for item in value for number in flat(item)]
    return [] if value is None else [value]


def each(function, value):
    return [each(function, item) for item in value] if isinstance(value, list) else function(value)


def to_precision(value, part, rule, more=0):
    digits, kind = ASKED.search(part["instruction"]).groups("0")
    value = Context(22).plus(value)  # Three thirds are 1, and so a tie stays one.
    if kind == "significant":
        return Context(int(digits) + more, rule).plus(value)
    return value.quantize(Decimal(10) ** -(int(digits) + more), rule)


class Student:
    """Rounds these kinds of value, to `more` digits than the part asks for."""

    def __init__(self, parts, part, memory, kinds=(), more=0, rule=ROUND_HALF_UP):
        self.answers = {name: one["answer"] for name, one in parts.items()}
        self.part, self.met = part, {}
        self._parts, self._memory, self._kinds = parts, memory, kinds
        self._more, self._rule = more, rule

    def __call__(self, kind, value):
        self.met[kind] = True
        if kind not in self._kinds:
            return value
        return to_precision(value, self._parts[self.part], self._rule, self._more)

    def reply(self, name, value=None):
        self.met["reply"] = True
        value = self.answers[name] if value is None else value
        if "reply" not in self._kinds:
            return value
        return each(lambda one: to_precision(one, self._parts[name], self._rule), value)

    def once(self, work):
        if not self._memory:
            self._memory.append(work())
        return self._memory[0]


def refusals(question, name, way):
    """Each student of this way whom the key would mark wrong."""
    parts = {part["name"]: part for part in question["parts"]}
    part, parameters, memory = parts[name], question["parameters"], []
    careful = Student(parts, name, memory)
    exact = flat(way(parameters, careful))
    # The two may differ by what the question itself prints rounded, such as a table of logarithms.
    assert exact == pytest.approx(flat(part["answer"]), rel=Decimal("2e-3"), abs=Decimal("3e-4"))
    kept = KEPT.search(part["instruction"])
    least = int(kept[1]) - int(ASKED.search(part["instruction"])[1] or 0) if kept else 0
    ends = flat(part["accept"])
    habits = chain.from_iterable(combinations(careful.met, n + 1) for n in range(len(careful.met)))
    students = [*product(habits, range(least, least + 3), [ROUND_HALF_UP])]
    for kinds, more, rule in [*students, (tuple(careful.met), least, ROUND_HALF_EVEN)]:
        worked = flat(way(parameters, Student(parts, name, memory, kinds, more, rule)))
        reply = [to_precision(value, part, rule) for value in worked]
        if not all(a <= n <= b for a, n, b in zip(ends[::2], reply, ends[1::2], strict=True)):
            yield name, kinds, more, rule, reply, part["accept"]


def questions(problem_id, seeds):
    [problem] = quizgen.list_problems(problem_id, banks=BANKS)
    for seed in seeds:
        text = json.dumps(quizgen.show(problem, seed=seed).as_json())
        yield json.loads(text, parse_float=Decimal, parse_int=Decimal)


@pytest.mark.parametrize("problem", WAYS)
def test_rounding_along_the_way_is_accepted(problem):
    for question in questions(problem, range(15)):
        refused = [one for name, way in WAYS[problem] for one in refusals(question, name, way)]
        assert refused == [], question["seed"]


@pytest.mark.parametrize("problem", [name for name in WAYS if not name.startswith("physics/")])
def test_no_range_is_wide_enough_for_a_guess_or_a_named_mistake(problem):
    for question in questions(problem, range(15)):
        for part in question["parts"]:
            if not (asked := ASKED.search(part["instruction"])):
                continue
            ends, unit = flat(part["accept"]), Decimal(10) ** -int(asked[1] or 0)
            ranges = list(zip(ends[::2], ends[1::2], strict=True))
            for answer, (low, high) in zip(flat(part["answer"]), ranges, strict=True):
                assert high - low <= max(7 * unit, abs(answer) / 50), (question["seed"], part)
            for mistake in part["mistakes"]:
                cells = zip(flat(mistake["answer"]), ranges, strict=True)
                assert not all(low <= cell <= high for cell, (low, high) in cells)


def test_a_class_that_rounds_every_term_gets_full_marks(tmp_path):
    exam, out = tmp_path / "exam.toml", tmp_path / "out"
    exam.write_text('title = "T"\n[[question]]\nproblem = "info-gain/class-entropy"\npoints = 3\n')
    invoke("build", exam, "--copies", 40, "--seed", 1, "--to", "tex", "-o", out)
    rows = ["ID,Q1a,Q1b"]
    for paper in json.loads((out / "manifest.json").read_text(encoding="utf-8"))["papers"]:
        [question] = paper["questions"]
        counts, choice = question["parameters"]["counts"], question["parts"][1]
        terms = [round(-n / sum(counts) * math.log2(n / sum(counts)), 3) for n in counts if n]
        [letter] = [one["label"] for one in choice["options"] if one["name"] == choice["answer"]]
        rows.append(f"{paper['student']},{sum(terms):.3f},{letter}")
    (tmp_path / "replies.csv").write_text("\n".join(rows))
    assert invoke("grade", out, tmp_path / "replies.csv").exit_code == 0
    with (out / "marks" / "gradebook.csv").open(encoding="utf-8-sig") as file:
        assert [row["Total"] for row in csv.DictReader(file)] == ["3"] * 40
