"""A table to read, and a table to fill in."""

from typing import Annotated

from quizgen import (
    Draw,
    Mistake,
    Number,
    NumberTable,
    Parameters,
    Positive,
    Question,
    Range,
    Rational,
    Table,
    Tier,
    problem,
    require,
)

JOINT = Mistake("joint", "That is the chance of both. Divide it by the chance of the condition.")
REVERSED = Mistake("reversed", "That conditions on $X$, where $Y$ is what is known.")


def six_chances(draw: Draw) -> Parameters:
    # Five cuts divide the interval from 0 to 1 into six pieces, which add up to 1.
    cuts = [0, *sorted(draw.sample(range(2, 100, 2), 5)), 100]
    chances = [Rational(cuts[i + 1] - cuts[i], 100) for i in range(6)]
    return {"joint": [chances[:3], chances[3:]], "known": draw.integer(0, 2)}


@problem(Tier.EASY, six_chances, minutes=4)
def joint_table(joint: list[list[Positive]], known: Annotated[int, Range(0, 2)] = 0) -> Question:
    """Find a marginal distribution and a conditional probability."""
    require([len(row) for row in joint] == [3, 3], "the table needs two rows of three")
    require(sum(map(sum, joint)) == 1, "the probabilities must add up to 1")
    headings, both = [f"$Y = {y}$" for y in range(3)], joint[1][known]
    return Question(
        "The table gives the joint distribution of $X$ and $Y$.",
        Table(joint, columns=headings, labels=["$X = 0$", "$X = 1$"]),
        NumberTable(
            "marginal",
            "Give the distribution of $Y$.",
            answer=[above + below for above, below in zip(*joint, strict=True)],
            within=(0, 1),
            columns=headings,
            solution="Add up each column.",
        ),
        Number(
            "conditional",
            r"Find $P(X = 1 \mid Y = <<known>>)$.",
            # A function of the first part, so a mistake there loses marks only once.
            answer=lambda marginal: both / marginal[known],
            decimals=3,
            within=(0, 1),
            mistakes={JOINT: both, REVERSED: both / sum(joint[1])},
            solution=r"$$\frac{P(X = 1, Y = <<known>>)}{P(Y = <<known>>)}"
            r" = \frac{<<both>>}{<<marginal[known]>>} <<equals(conditional)>>$$",
        ),
        for_key=locals(),
    )
