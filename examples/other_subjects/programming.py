"""Code listings with values in them, and code as options."""

from typing import Annotated

from quizgen import (
    Choice,
    Draw,
    Length,
    Mistake,
    Number,
    Parameters,
    Question,
    Table,
    Text,
    Tier,
    problem,
    require,
)

NOT_STRICT = Mistake("not-strict", "`>` is false where the two sides are equal.")
NO_ELSE = Mistake("no-else", "The `else` branch changes the total too.")
END_INCLUDED = Mistake("end-included", "A slice stops before its end.")
FROM_ONE = Mistake("from-one", "Indices start at 0.")
BOTH_MISTAKES = Mistake("both-slips", "Indices start at 0, and a slice stops before its end.")

LOOP = """
    What does this Python program print?

    ```python
    total = 0
    for n in <<numbers>>:
        if n > <<limit>>:
            total += n
        else:
            total -= 1
    print(total)
    ```
"""


def numbers_and_limit(draw: Draw) -> Parameters:
    numbers = draw.sample(range(-5, 15), 5)
    return {"numbers": numbers, "limit": draw.choice(sorted(numbers)[1:4])}


@problem(Tier.EASY, numbers_and_limit, minutes=3)
def trace_loop(numbers: Annotated[list[int], Length(1)], limit: int) -> Question:
    """Trace a loop with a branch in it."""
    changes = [n if n > limit else -1 for n in numbers]
    totals = [sum(changes[: passes + 1]) for passes in range(len(numbers))]
    return Question(
        Number(
            "printed",
            LOOP,
            answer=totals[-1],
            mistakes={
                NOT_STRICT: sum(n if n >= limit else -1 for n in numbers),
                NO_ELSE: sum(n for n in numbers if n > limit),
            },
            solution=[
                "Follow `total` through each pass.",
                Table.across({"`n`": numbers, "`total`": totals}),
            ],
        )
    )


def word_and_ends(draw: Draw) -> Parameters:
    # No letter is repeated in these words, so different slices give different strings.
    word = draw.choice(["algorithm", "keyboards", "compilers", "wavefront", "duplicate"])
    start = draw.integer(1, 4)
    return {"word": word, "start": start, "stop": start + draw.integer(2, 4)}


@problem(Tier.VERY_EASY, word_and_ends, minutes=1)
def slicing(word: str, start: int, stop: int) -> Question:
    """Pick the slice that gives part of a string."""
    require(0 <= start < stop <= len(word), "the slice must lie inside the word")

    def code(first: int, last: int) -> Text:
        return Text("`s[<<first>>:<<last>>]`", first=first, last=last)

    return Question(
        Choice(
            "slice",
            'In Python, after `s = "<<word>>"`, which of these is `"<<word[start:stop]>>"`?',
            options={
                "right": code(start, stop),
                END_INCLUDED: code(start, stop - 1),
                FROM_ONE: code(start + 1, stop + 1),
                BOTH_MISTAKES: code(start + 1, stop),
            },
            answer="right",
            solution="It starts at index <<start>>, and stops before index <<stop>>.",
        )
    )
