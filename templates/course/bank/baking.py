"""Problems that are answered with a number, a table, a formula or a graph.

Each file is a family, and each function under @problem is a problem. For example, `scale_recipe`
has the id baking/scale-recipe. To write your own, copy a problem and the function above it.
"""

from typing import Annotated

from sympy import Symbol

import quizgen as q

# Define each mistake once. It is used as feedback, in the answer key, and as a wrong option.
ADDED = q.Mistake("added", "Scale by multiplying: each extra bun needs more than a gram.")
UPSIDE_DOWN = q.Mistake("upside-down", "Density is mass over volume, not volume over mass.")
FORGOT_COST = q.Mistake("forgot-cost", "Each cake costs something to make.")


# Number. The first function draws each student's numbers, and the second writes the question.
def a_recipe(draw):
    makes, wanted = draw.choice([6, 8, 12, 16]), draw.integer(18, 60, step=2)
    draw.require(wanted % makes != 0)  # A whole multiple is too easy, so draw again.
    return {"makes": makes, "flour": makes * draw.integer(35, 70, step=5), "wanted": wanted}


@q.problem(q.Tier.EASY, a_recipe, minutes=2)
def scale_recipe(makes: int, flour: q.Positive, wanted: q.Count):
    """Scale a recipe."""  # The title, which students never see.
    each = flour / makes  # Positive is an exact number above 0, so division is exact.
    return q.Question(
        # <<name>> inserts a value. Text is Markdown, with TeX between dollar signs.
        "A recipe for <<makes>> cinnamon buns takes <<flour>> g of flour.",
        q.Number(
            "needed",
            "How much flour do <<wanted>> buns take?",
            answer=each * wanted,
            unit="g",
            mistakes={ADDED: flour + wanted - makes},
            solution=[
                r"One bun takes $<<flour>> \div <<makes>> = <<each>>$ g.",
                r"So <<wanted>> take $<<wanted>> \times <<each>> = <<needed>>$ g.",
            ],
        ),
        for_key=locals(),  # Solutions can use this function's variables, such as `each`.
    )


# Number, with significant figures. The second part uses the answer to the first.
def a_loaf(draw):
    sides = [draw.integer(20, 28), draw.integer(10, 13), draw.integer(8, 11)]
    return {"sides": sides, "mass": draw.integer(600, 900, step=10)}


@q.problem(q.Tier.MODERATE, a_loaf, minutes=3)
def airy_loaf(sides: Annotated[list[q.Positive], q.Length(3, 3)], mass: q.Positive):
    """Find the volume and the density of a loaf."""
    length, width, height = sides
    return q.Question(
        "A loaf of <<mass>> g is a neat block, <<length>> cm by <<width>> cm by <<height>> cm.",
        q.Number(
            "volume",
            "What is its volume?",
            answer=length * width * height,
            unit="cm³",
            solution=r"$<<length>> \times <<width>> \times <<height>> = <<volume>>$",
        ),
        q.Number(
            "density",
            "What is its density?",
            # A function of the earlier part, so that a wrong volume loses marks only once.
            answer=lambda volume: mass / volume,
            figures=3,  # Or decimals=2.
            unit="g/cm³",
            mistakes={UPSIDE_DOWN: lambda volume: volume / mass},
            # Always write =. It is printed as ≈ where a value was rounded.
            solution=r"$<<mass>> \div <<volume>> = <<density>>$",
        ),
        # The question's own text sees only the parameters and the values that you pass by name.
        length=length,
        width=width,
        height=height,
    )


# NumberTable. The answer is a list of rows. A Given cell is already filled in for the student.
def a_dough(draw):
    shares = [100, draw.integer(60, 80), draw.integer(10, 25, step=5), 2]
    return {"flour": draw.integer(600, 1500, step=100), "shares": shares}


@q.problem(q.Tier.EASY, a_dough, minutes=3)
def weigh_dough(flour: q.Rational, shares: list[q.Rational]):
    """Turn a baker's percentages into grams."""
    return q.Question(
        "Bakers give each ingredient as a percentage **of the flour**.",
        q.NumberTable(
            "grams",
            "Complete the table for this sourdough.",
            columns=["Flour", "Water", "Starter", "Salt"],
            labels=["Percent", "Grams"],
            answer=[
                [q.Given(share) for share in shares],
                [q.Given(flour), *(flour * share / 100 for share in shares[1:])],
            ],
            solution="One percent is <<flour / 100>> g. Multiply that by each percentage.",
        ),
    )


# Expression. The answer is a sympy expression. Any equivalent expression is marked right.
def a_stall(draw):
    return {
        "rent": draw.integer(20, 75, step=5),
        "price": draw.integer(9, 18),
        "cost": draw.integer(2, 6),
    }


@q.problem(q.Tier.EASY, a_stall, minutes=2)
def market_stall(rent: q.Rational, price: q.Rational, cost: q.Rational):
    """Write a profit as a formula."""
    n = Symbol("n")
    return q.Question(
        "A market stall costs €<<rent>> a day. A cake costs €<<cost>> to make, "
        "and sells for €<<price>>.",
        q.Expression(
            "profit",
            "What is the day's profit, in euros, from making and selling $n$ cakes?",
            answer=(price - cost) * n - rent,
            variables=[n],
            mistakes={FORGOT_COST: price * n - rent},
            solution="Each cake earns €<<price - cost>>, and the stall is paid for once.",
        ),
    )


# Drawing. A person marks it, using the rubric.
def an_oven(draw):
    return {"heat": draw.integer(160, 240, step=20), "ready": draw.integer(6, 16, step=2)}


@q.problem(q.Tier.VERY_EASY, an_oven, minutes=2)
def warm_oven(heat: int, ready: int):
    """Draw a graph from a description."""
    axes = q.Plot(
        x=q.Axis("Minutes", 0, 20, step=2),
        y=q.Axis("Temperature (°C)", 0, 280, step=40),
        description="Blank axes of temperature against time.",  # For screen readers.
    )
    line = q.Line([(0, 20), (ready, heat), (20, heat)])
    return q.Question(
        "An oven warms steadily from 20 °C to <<heat>> °C in <<ready>> minutes, and stays there.",
        q.Drawing(
            "graph",
            "Draw its temperature over the first 20 minutes.",
            canvas=axes,
            answer=axes.adding(line, description="A line that climbs, and then runs level."),
            rubric=["Runs straight from (0, 20) to (<<ready>>, <<heat>>).", "Is level after that."],
        ),
    )
