"""Small problems that exercise the engine, apart from the bundled bank."""

import quizgen as q

SUMMED = q.Mistake("summed", "Divide, do not add.")
UPSIDE_DOWN = q.Mistake("upside-down", "The total goes underneath.")

CARD = q.Card("Samples", formulas={"Share": r"$\frac{\text{part}}{\text{whole}}$"}, traps=["None."])


def counts(draw):
    whole = draw.integer(21, 400)
    return {"part": draw.integer(3, whole - 2), "whole": whole}


@q.problem(q.Tier.EASY, counts, minutes=2)
def share(part: q.Rational, whole: q.Rational, thing: str = "beans"):
    """A share of a whole."""
    q.require(whole >= 0, "the whole cannot be negative")
    return q.Question(
        "Of <<whole>> <<thing>>, <<part>> are red.",
        q.Number(
            "share",
            "What share is red?",
            answer=part / whole,
            decimals=3,
            within=(0, 1),
            mistakes={SUMMED: part + whole, UPSIDE_DOWN: whole / part},
            solution=r"Secretly, $\frac{<<part>>}{<<whole>>} = <<share>>$.",
        ),
        q.Number("scaled", "How many in 1000?", answer=lambda share: 1000 * share, decimals=1),
        lesson="Shares are secretly ratios.",
    )


@q.problem(q.Tier.EASY, counts, minutes=2, tags=["sums"])
def total(part: int, whole: int):
    """A sum."""
    return q.Question(q.Number("sum", "Add <<part>> and <<whole>>.", answer=part + whole))


@q.problem(q.Tier.HARD, counts, minutes=12)
def every_kind(part: int, whole: int):
    """One part of each kind."""
    plot = q.Plot(
        q.Points([(1, part), (2, whole)], label="seen", names="PQ"),
        q.Box(0, 3, 0, whole, shaded=True, stroke="dashed", label="$h$"),
        q.Curve(lambda x: x * part, label="fit"),
        x="size (m²)",
        y="price",
        description="Two points in a box.",
    )
    canvas = q.Plot(x=q.Axis("$x$", 0, 1), y=q.Axis("$y$", 0, 1), description="Blank axes.")
    sizes = {"small": "<<part>> g", "large": "<<whole>> g", SUMMED: "<<part + whole>> g"}
    return q.Question(
        "Look at **this**:\n\n- one\n- two, $x \\le 3$\n\n```\nif a & b:\n    c\n```",
        plot,
        q.Table.across({"$x$": [1, 2], "$y$": [part, whole]}),
        q.Number("count", "How many?", answer=whole - part, label="$n$", unit="kg"),
        q.NumberTable(
            "table",
            "Fill in.",
            answer=[[q.Given(3), q.Rational(part, 7)], [2, whole]],
            decimals=2,
            columns=["Yes", "No"],
            labels=["Old", "New"],
        ),
        q.Choice("pick", "Which is least?", options=sizes, answer="small"),
        q.YesNo("even", "Is the count even?", answer=lambda count: count % 2 == 0),
        q.MultipleChoice("ticks", "Which are over?", options=sizes, answer=["large", SUMMED]),
        q.Matching(
            "match",
            "Match.",
            items={"a": "the part", "b": "the whole"},
            options=sizes,
            answer={"a": "small", "b": "large"},
        ),
        q.Ordering("order", "Order them.", options=sizes, answer=list(sizes)),
        q.TupleSet("pairs", "List them.", answer=[(2, whole), (1, part)], fields=["x", "y"]),
        q.Written("why", "Explain.", answer="Secretly so.", rubric=["Says so.", "Says why."]),
        q.Drawing(
            "sketch",
            "Draw it.",
            canvas=canvas,
            answer=canvas.adding(q.Line([(0, 0), (1, 1)]), description="A secret diagonal."),
            rubric=["Is straight."],
        ),
    )
