"""Test rows that were also trained on, and what they do to a score."""

from quizgen import Draw, Mistake, Number, Parameters, Question, Rational, Scenario, Tier, problem

from .solvers.leakage import clean_accuracy

KEPT_IN_TOTAL = Mistake("kept-in-total", "The leaked rows must leave the denominator too.")
KEPT_IN_CORRECT = Mistake("kept-in-correct", "The leaked rows must leave the numerator too.")


class Story(Scenario):
    model: str
    rows: str
    sizes: tuple[int, ...]


PLAIN = Story("plain", "a classifier", "rows", ())
STORIES = [
    Story("birdsong", "a birdsong classifier", "recordings", (200, 250, 400)),
    Story("welds", "a detector of faulty welds", "X-ray images", (100, 200, 500)),
]


def leaky_test_set(draw: Draw) -> Parameters:
    story = draw.choice(STORIES)
    total = draw.choice(story.sizes)
    leaked = draw.integer(10, total // 4, step=5)
    correct = draw.integer(total // 2, total * 9 // 10)
    draw.require(correct < total - leaked)  # else one mistake is plainly impossible
    return {"total": total, "leaked": leaked, "correct": correct, "story": story}


@problem(Tier.EASY, leaky_test_set, minutes=3)
def all_right(total: int, leaked: int, correct: int, story: Story = PLAIN) -> Question:
    """Correct an accuracy when every leaked row was answered rightly."""
    return Question(
        "<<cap(story.model)>> gets <<correct>> of <<total>> test <<story.rows>> right. Of the "
        "<<total>>, <<leaked>> were also in its training set, and it got all of those right.",
        Number(
            "clean",
            "What is its accuracy on the clean <<story.rows>>, as a number from 0 to 1?",
            answer=clean_accuracy(total, correct, leaked, leaked_correct=leaked),
            decimals=3,
            within=(0, 1),
            mistakes={
                KEPT_IN_TOTAL: Rational(correct - leaked, total),
                KEPT_IN_CORRECT: Rational(correct, total - leaked),
            },
            solution=[
                "Take the leaked <<story.rows>> out of both counts.",
                r"$$\frac{<<correct>> - <<leaked>>}{<<total>> - <<leaked>>} <<equals(clean)>>$$",
            ],
        ),
        lesson="A row that the model has seen says nothing about how it does on new ones.",
    )
