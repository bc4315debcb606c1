"""A student who reads only the options gains little, and `check` says where they would."""

import json
import math
from fractions import Fraction

import pytest
from support import draws, invoke

HEAD = """
from sympy import Symbol
x = Symbol("x")
M, N, K = (Mistake(name, "No.") for name in "mnk")
"""
COPIES = 120


def source(parts):
    return HEAD + "".join(
        f"@problem(1, lambda draw: dict(n=draw.integer(101, 900)), minutes=1)\n"
        f"def {name}(n: int):\n    'Planted.'\n    return Question('Of <<n>>.', {part})\n"
        for name, part in parts.items()
    )


def asked(folder, problem, *more):
    """Each paper's parts by name, on a multiple-choice exam."""
    exam = folder / "exam.toml"
    exam.write_text(f'title = "T"\nmultiple_choice = true\n[[question]]\nproblem = "{problem}"')
    options = ("--to", "tex", "--seed", 1, "--copies", COPIES, "-o", folder / "out", *more)
    built = invoke("build", exam, *options)
    assert built.exit_code == 0, built.output
    papers = json.loads((folder / "out" / "manifest.json").read_bytes())["papers"]
    return [{part["name"]: part for part in paper["questions"][0]["parts"]} for paper in papers]


def score(parts, liking, read=Fraction):
    """The share won by ticking, at random, among the options that are liked best."""
    won = 0
    for part in parts:
        values = {option["name"]: read(option["name"]) for option in part["options"]}
        liked = {name: liking(value, list(values.values())) for name, value in values.items()}
        best = [name for name in liked if liked[name] == max(liked.values())]
        won += (part["answer"] in best) / len(best)
    return won / len(parts)


def relatives(value, every):
    near = [abs(o - k * value) <= abs(o) / 200 for o in every for k in (-1, 2, Fraction(1, 2))]
    return sum(near)


def is_power_of_two(value, _):
    return value >= 1 and math.log2(value).is_integer()


def lone(trait):
    return lambda value, every: -sum(trait(other) == trait(value) for other in every)


CUES = {
    "power": ("2 ** (5 + n % 9), mistakes={M: 2 * (n % 9) + 9, N: 2000 + n}", is_power_of_two),
    "square": (
        "(n // 9) ** 2, mistakes={M: 2 * (n // 9) + 1, N: 11 * n}",
        lambda value, _: math.isqrt(abs(int(value))) ** 2 == value,
    ),
    "whole": (
        "n, decimals=1, mistakes={M: n + Rational(33, 10), N: n - Rational(77, 10), "
        "K: n + Rational(91, 10)}",
        lambda value, _: value.denominator == 1,
    ),
    "round": ("100 * n, mistakes={M: 97 * n + 1}", lambda value, _: value % 100 == 0),
    "sign": ("-n, mistakes={M: n + 7, N: 3 * n, K: 5 * n}", lone(lambda value: value < 0)),
    "digits": (
        "n, mistakes={M: 1000 + n, N: 2001 + n, K: 3002 + n}",
        lone(lambda value: len(str(value))),
    ),
    "multiples": ("2 * n, mistakes={M: n, N: 4 * n, K: -2 * n}", relatives),
    "complement": (
        "Rational(n, 1000), within=(0, 1), decimals=3, mistakes={M: 1 - Rational(n, 1000)}",
        lambda value, every: 1 - value in every,
    ),
}


@pytest.mark.parametrize("cue", CUES)
def test_fillers_leave_no_cue(tmp_path, bank, cue):
    answer, liking = CUES[cue]
    own = bank(source({"it": f'Number("a", "?", answer={answer})'}))
    parts = [paper["a"] for paper in asked(tmp_path, "own/it", "--bank", own)]
    assert {len(part["options"]) for part in parts} == {4}
    assert score(parts, liking) < 0.42
    assert any(part["mistakes"] for part in parts)


def test_no_filler_differs_from_the_answer_in_its_last_digit_alone(tmp_path, bank):
    number = 'Number("a", "?", answer=14 * n + 1, mistakes={M: 7 * n, N: 28 * n + 2})'
    for paper in asked(tmp_path, "own/it", "--bank", bank(source({"it": number}))):
        right = int(paper["a"]["answer"])
        assert [
            o["name"] for o in paper["a"]["options"] if 0 < abs(int(o["name"]) - right) < 5
        ] == []


@pytest.mark.parametrize(
    ("problem", "name", "liking"),
    [
        ("loss-optimisation/step-size", "limit", relatives),
        ("vc-dimension/labellings", "total", is_power_of_two),
    ],
)
def test_nor_in_the_bank(tmp_path, problem, name, liking):
    assert score([paper[name] for paper in asked(tmp_path, problem)], liking) < 0.45


def test_an_expressions_negative_does_not_point_to_it(tmp_path, bank):
    part = 'Expression("a", "?", answer=n * x, variables=[x], mistakes={M: -n * x, N: x**2})'
    own = bank(source({"it": part}))
    parts = [paper["a"] for paper in asked(tmp_path, "own/it", "--bank", own)]
    assert score(parts, lambda name, every: every.count(name), lambda n: n.lstrip("-")) == 0.25


def test_a_table_of_zeros_and_ones_is_one_part_with_four_even_options(tmp_path, bank):
    entries = "[n >> place & 1 for place in range(5)]"
    own = bank(source({"it": f'NumberTable("t", "?", answer={entries})'}))
    papers = asked(tmp_path, "own/it", "--bank", own)
    records = json.loads((tmp_path / "out" / "manifest.json").read_bytes())["papers"]
    rights = []
    for paper, record in zip(papers, records, strict=True):
        [part], n = paper.values(), record["questions"][0]["parameters"]["n"]
        texts = {option["name"]: option["text"] for option in part["options"]}
        assert list(texts.values()) == ["0 and 0", "0 and 1", "1 and 0", "1 and 1"]
        cells = part["prompt"].split("\n\n")[-2].strip("| ").split(" | ")
        bits = [str(n >> place & 1) for place, cell in enumerate(cells) if cell == "?"]
        assert texts[part["answer"]] == " and ".join(bits)
        rights.append(part["answer"])
    assert max(map(rights.count, rights)) < 0.4 * COPIES


def test_the_right_option_about_fresh_readings_is_seldom_the_longest():
    longest = [
        max(seen.parts["fresh"]["options"], key=lambda option: len(option["text"]))["name"]
        for seen in draws("noise/terms", 90)
    ]
    assert 0.15 < longest.count("truth") / 90 < 0.5


def choice(right, *wrong):
    """Options as written. Their order by size changes, so that no rule of rank wins."""
    options = ", ".join(f'"{i}": str({one})' for i, one in enumerate((right, *wrong)))
    return f'Choice("a", "?", options={{{options}}}, answer="0")'


AROUND = [f"VALUE + (1 if n % 4 > {i} else -1) * {gap}" for i, gap in enumerate((3, 7, 11))]
PLANTED = {
    "power": (choice("VALUE", *AROUND).replace("VALUE", "2 ** (5 + 2 * (n % 7))"), "a power of 2"),
    "square": (choice("VALUE", *AROUND).replace("VALUE", "(10 * n + 1) ** 2"), "a square"),
    "round": (choice("VALUE", *AROUND).replace("VALUE", "(10 * n)"), "round"),
    "whole": (choice("n", *(f"{one} + 0.5" for one in AROUND)).replace("VALUE", "n"), "whole"),
    "double": (
        choice(
            "n",
            "2 * n if n % 2 else n // 2",
            "n - 9 if n % 3 else 3 * n",
            "n + 17 * (-1) ** (n // 5)",
        ),
        "negative, half or double",
    ),
    "sign": (
        choice("n * (-1) ** n", *(f"(n + {gap}) * -(-1) ** n" for gap in (3, 7, 11))),
        "with its sign",
    ),
    "digits": (
        choice("n", *(f"{gap} + n % 9 + 1000 * (n % 2)" for gap in (11, 31, 71))),
        "that many digits",
    ),
    "fixed": (
        'Choice("a", "?", options=["No", "Yes, if so"], answer="Yes, if so", fixed=True)',
        "the longest option is right in 100% of draws. Make a wrong one as long",
    ),
    "expression": (
        'Expression("a", "?", answer=n * x**2 + x, variables=[x], mistakes={M: x, N: x**2})',
        "asked as a choice, the longest option",
    ),
    "table": (
        'NumberTable("a", "?", answer=[n], within=(n - n % 2, n - n % 2 + 1))',
        "asked as a choice",
    ),
}


def test_check_knows_each_cue(bank):
    own = bank(source({f"by_{name}": part for name, (part, _) in PLANTED.items()}))
    checked = invoke("check", "own", "--bank", own, "--draws", 150)
    found = {line.split()[0]: line for line in checked.output.splitlines() if "guessable" in line}
    for name, (_, cause) in PLANTED.items():
        assert cause in found.get(f"own/by-{name}", ""), checked.output
