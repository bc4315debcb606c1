"""Questions that are too large for a page. Each prints the word `zq` as often as its name ends."""

from matplotlib.figure import Figure
from sympy import Symbol

from quizgen import (
    Choice,
    Expression,
    Image,
    Matching,
    Mistake,
    Number,
    NumberTable,
    Ordering,
    Question,
    Table,
    Tier,
    TupleSet,
    Written,
    problem,
)

PROSE = "Some ordinary words that go on for a while, zq. "
URL = "https://example.org/" + "Path_To/" * 30 + "/zq"


def number(name="a", prompt="How many?", **more):
    return Number(name, prompt, answer=1, **more)


@problem(Tier.EASY, minutes=1)
def rows_200():
    """A tall table."""
    rows = [[n, "zq", n * n] for n in range(200)]
    return Question(Table(rows, columns=["Item", "Word", "Square"]), number())


@problem(Tier.EASY, minutes=1)
def wide_rows_70():
    """A tall table as wide as the line, in a prompt."""
    table = Table([["zq", *range(1000, 1009)]] * 70, columns=["Item", *"abcdefghi"])
    return Question(number("a", ["Look.", table], space=20), number("b"))


@problem(Tier.EASY, minutes=1)
def prose_rows_120():
    """Rows that wrap."""
    return Question(Table([[PROSE * 2] * 2] * 30, columns=["Item", "Other"]), number())


@problem(Tier.EASY, minutes=1)
def long_cell_200():
    """A cell that is taller than a page."""
    table = Table([["One", f"*{PROSE * 99}zq* {PROSE * 100}"]], columns=["Item", "Text"])
    return Question(table, number())


@problem(Tier.EASY, minutes=1)
def columns_76():
    """Wide tables, of data and of prose."""
    prose = Table([[f"Internationalisation {PROSE}"] * 12] * 3)
    return Question(Table([["zq"] * 40], columns=range(1000, 1040)), prose, number())


@problem(Tier.EASY, minutes=1)
def fill_in_150():
    """A tall table to fill in."""
    answer = [[n + 1000, n, n + 1] for n in range(150)]
    table = NumberTable("t", "Fill in.", answer=answer, columns=[*"abc"], labels=["zq"] * 150)
    return Question(table, *(number(name) for name in "uvwxy"))


@problem(Tier.EASY, minutes=1)
def code_153():
    """Long code."""
    lines = ["zq = 1"] * 150 + ["zq(" + "argument, " * 40 + ")", "x" * 312 + "zq", " " * 200 + "zq"]
    return Question("```\n" + "\n".join(lines) + "\n```", number())


@problem(Tier.EASY, minutes=1)
def words_4():
    """Words with no place to break."""
    table = Table([[URL, PROSE]])
    return Question(URL, "é" * 240 + " zq", table, number())


@problem(Tier.EASY, minutes=1)
def formulas_5():
    """Formulas that cannot break."""
    terms = " + ".join(["777"] * 14)
    words = r"\text{zq and some words that go on and on and on and on and on until the line ends}"
    matrix = r"\begin{pmatrix}\text{zq}&" + "&".join(["1000"] * 9) + r"\\1&2\\3&4\end{pmatrix}"
    lines = r"\begin{aligned}" + r"x &= 1\\" * 36 + r"x &= \text{zq}\end{aligned}"
    return Question(
        rf"$$y = \left({terms} + \text{{zq}}\right)^2$$",
        f"Inline ${words}$ here.",
        f"$$A = {matrix}$$",
        f"$${lines}$$",
        Choice("c", "Which?", options={"a": f"${words}$", "b": "No"}, answer="a"),
    )


@problem(Tier.EASY, minutes=1)
def options_280():
    """Many options, and very long ones."""
    many = {f"o{n}": f"{n} {PROSE * 5}" for n in range(26)}
    return Question(
        Choice("a", "Which?", options=many, answer="o1"),
        Choice("b", "Which?", options={"x": PROSE * 150, "y": "No"}, answer="x"),
    )


@problem(Tier.EASY, minutes=1)
def matching_156():
    """Long matchings and orderings."""
    some = {f"o{n}": f"{n} {PROSE * 2}" for n in range(26)}
    return Question(
        Matching("a", "Match.", items=some, options=some, answer={name: name for name in some}),
        Ordering("b", "Order.", options=some, answer=list(some)),
    )


@problem(Tier.EASY, minutes=1)
def space_3():
    """More room than a page has."""
    written = Written("b", "Why, zq?", answer="So.", rubric=["All"], space=90)
    return Question(number("a", "Find zq.", space=90, unit="zq"), written)


@problem(Tier.EASY, minutes=1)
def labels_2():
    """A long label and unit."""
    long = "a long name for the quantity " * 4 + "zq"
    return Question(number(label=long, unit=long))


@problem(Tier.EASY, minutes=1)
def answers_0():
    """Long answers, working and lessons."""
    table = Table([[n, "kq"] for n in range(120)])
    text = PROSE.replace("zq", "kq")
    return Question(
        Written(
            "a", "Why?", answer=[text * 150, table], rubric=[f"{n} {text * 3}" for n in range(30)]
        ),
        number("b", solution=[text * 50], mistakes={Mistake("m", text): 2}),
        lesson=text * 55,
    )


@problem(Tier.EASY, minutes=1)
def long_keys_0():
    """Final answers that are wider than a column, and longer than a page."""
    x = Symbol("x")
    ratio = sum(1234 * x**n for n in range(9)) / (x + 1)
    pairs = [(n, 1000 + n) for n in range(700)]
    return Question(
        TupleSet("a", "Which?", answer=pairs, fields=["x", "y"]),
        *(number(name) for name in "bcdefghijk"),
        Expression("l", "Simplify.", answer=ratio, variables=[x]),
    )


@problem(Tier.EASY, minutes=1)
def wide_key_0():
    """A formula in the last of six columns of the marking sheet."""
    x = Symbol("x")
    ratio = sum(12 * x**n for n in range(7)) / (x + 1)
    return Question(
        *(number(name) for name in "abcde"), Expression("f", "Find.", answer=ratio, variables=[x])
    )


@problem(Tier.EASY, minutes=1)
def images_0():
    """A tall image and a wide one, several times."""
    shapes = [Figure((0.3, 9), facecolor="grey"), Figure((40, 1), facecolor="grey")]
    images = [Image(one, description="Grey.", width=1) for one in shapes]
    return Question(*images * 3, number("a", ["Look.", *images], space=30), number("b"))
