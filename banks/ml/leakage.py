"""Test rows that were also trained on, and what they do to a score."""

from collections.abc import Sequence
from math import ceil, gcd
from typing import Annotated

from quizgen import (
    Card,
    Choice,
    Draw,
    Exact,
    Mistake,
    Number,
    NumberTable,
    Parameters,
    Question,
    Range,
    Rational,
    Table,
    Text,
    Tier,
    TupleSet,
    Written,
    problem,
    require,
    rounded,
    unless,
)

from .scenarios.leakage import PLAIN, STORIES, Story
from .solvers.leakage import (
    clean_accuracy,
    fewest_if_helped,
    leak_size,
    leaked_correct_range,
    matching_rows,
)

CARD = Card(
    "Data leakage",
    formulas={
        "Accuracy": r"$\text{correct} / \text{total}$",
        "Leaked row": "A test row that is also in the training set; the others are clean",
        "Clean accuracy": r"$\dfrac{\text{correct} - \text{leaked correct}}"
        r"{\text{total} - \text{leaked}}$",
    },
    traps=[
        "Leaked rows leave the numerator and the denominator, but only the right ones were ever "
        "in the numerator.",
        "Subtract counts, not percentages: the two accuracies are shares of different totals.",
        "If the leaked outcomes are unknown, the clean accuracy is a range, not a number.",
    ],
)

NEAR_MATCH = Mistake("near-match", "A row is a copy only if every feature agrees.")
SAME_PLACE = Mistake("same-place", "A copy can stand anywhere in the training set.")
OVER_TRAINING = Mistake("over-training", "Test accuracy is a share of the test rows.")
CLEAN_SHARE = Mistake("clean-share", "The stored rows are the ones that it gets right.")
KEPT_IN_TOTAL = Mistake("kept-in-total", "The leaked rows must leave the denominator too.")
KEPT_IN_CORRECT = Mistake("kept-in-correct", "The leaked rows must leave the numerator too.")
SUBTRACTED_SHARES = Mistake(
    "subtracted-percentages",
    "The leaked share is not the drop in accuracy. Work with counts, as the total changes too.",
)
ALL_RIGHT = Mistake("assumed-all-right", "A leaked row need not have been answered rightly.")
COUNTED_TWICE = Mistake("counted-twice", "The leaked rows that were right are counted already.")
WRONG_BASE = Mistake("wrong-base", "The clean accuracy is a share of the clean rows only.")
PART_ROWS = Mistake("part-rows", "The number of right answers in each group must be whole.")
UNCAPPED = Mistake(
    "uncapped", "There cannot be more right answers on the clean rows than there are clean rows."
)
TRUSTED = Mistake("trusted-reported", "The reported scores include the leaked rows.")
WORST_CASES = Mistake(
    "compared-worst-cases", "One model may be at its lowest while the other is at its highest."
)


def two_tables(draw: Draw) -> Parameters:
    story = draw.choice(STORIES)
    ranges = list(story.features.values())
    size = draw.choice([5, 6])
    train = [[draw.integer(*ends) for ends in ranges] for _ in range(7)]
    test = [list(row) for row in draw.sample(train, size)]
    for row in test[draw.integer(1, size - 2) :]:  # the rest miss by a single feature
        feature = draw.integer(0, len(ranges) - 1)
        low, high = ranges[feature]
        row[feature] = draw.choice([v for v in range(low, high + 1) if v != row[feature]])
    return {"train": train, "test": draw.shuffled(test), "story": story}


@problem(Tier.VERY_EASY, two_tables, minutes=3)
def shared_rows(
    train: list[list[Rational]], test: list[list[Rational]], story: Story = PLAIN
) -> Question:
    """Find the test rows that are also training rows."""
    require(len(train) * len(test) <= 40_000, "there are too many rows to compare by eye")
    copies = matching_rows(train, test)
    require(copies, "no test row is in the training set, so there is no leak to find")
    headings = list(story.features)
    if len(headings) != len(test[0]):
        headings = [f"$x_{{{place}}}$" for place in range(1, len(test[0]) + 1)]
    share = Rational(len(copies), len(test))
    return Question(
        "These are the training and test sets of <<story.model>>, without their labels. "
        "<<story.cause>> Rows that agree in every feature are the same case, with the same label.",
        Table(train, columns=headings, labels=range(1, len(train) + 1), corner="Training row"),
        Table(test, columns=headings, labels=range(1, len(test) + 1), corner="Test row"),
        TupleSet(
            "shared",
            "Which test rows have leaked from the training set? Give their test row numbers.",
            fields=["test row"],
            answer=[(place,) for place in copies],
            mistakes={
                NEAR_MATCH: [(place,) for place in matching_rows(train, test, slack=1)],
                SAME_PLACE: [(i,) for i in copies if train[i - 1 : i] == [test[i - 1]]] or None,
            },
            solution=[
                "Look for each test row in the whole training set. "
                "<% for place, source in copies.items() %>"
                "Test row <<place>> is training row <<source>>. <% endfor %>"
                "<% if not all_leaked %>No other test row agrees with a training row in every "
                "feature.<% endif %>"
            ],
            space=0,
        ),
        Number(
            "memoriser",
            "A program stores the training rows with their labels. It is right on any row that it "
            "has stored, and wrong on every other. What is its test accuracy, from 0 to 1?",
            answer=lambda shared: Rational(len(shared), len(test)),
            decimals=2,
            within=(0, 1),
            mistakes={
                OVER_TRAINING: Rational(len(copies), len(train)),
                CLEAN_SHARE: None if 2 * share == 1 else 1 - share,
            },
            solution=[
                "It is right on the leaked rows alone: "
                r"$\frac{<<len(copies)>>}{<<len(test)>>} <<equals(memoriser)>>$."
            ],
        ),
        lesson="On a leaked row, remembering looks just like learning.",
        copies=copies,
        all_leaked=share == 1,
    )


def leaky_test_set(draw: Draw) -> Parameters:
    story = draw.choice(STORIES)
    total = draw.choice(story.sizes)
    leaked = draw.integer(10, total // 4, step=5)
    # Any more, and one mistake would give an accuracy that is plainly impossible.
    correct = draw.integer(total * 3 // 5, total - leaked - 1)
    return {"total": total, "leaked": leaked, "correct": correct, "story": story}


@problem(Tier.EASY, leaky_test_set, minutes=3)
def all_right(total: int, leaked: int, correct: int, story: Story = PLAIN) -> Question:
    """Correct an accuracy when every leaked row was answered rightly."""
    require(leaked <= correct, "every leaked row was right, so leaked cannot exceed correct")
    return Question(
        "<<cap(story.model)>> gets <<correct>> of <<total>> test <<story.rows>> right. Of the "
        "<<total>>, <<leaked or 'none'>> <<'was' if leaked <= 1 else 'were'>> also in its training "
        "set<% if leaked %>, and it got <<'that one' if leaked == 1 else 'all of those'>> right. "
        "The others<% else %>, so all<% endif %> are clean.",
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
                r"$$\frac{<<correct>> - <<leaked>>}{<<total>> - <<leaked>>} = "
                r"\frac{<<correct - leaked>>}{<<total - leaked>>} = <<clean>>$$",
            ],
        ),
        lesson="A row that the model has seen says nothing about how it does on new ones.",
    )


def partly_remembered(draw: Draw) -> Parameters:
    story = draw.choice(STORIES)
    total = draw.choice(story.sizes)
    leaked = draw.integer(total // 8, total * 3 // 10)
    leaked_correct = draw.integer(leaked * 3 // 4, leaked - 2)
    clean = total - leaked
    correct = leaked_correct + draw.integer(clean // 2, clean - leaked_correct - 1)
    draw.require(abs(correct / total - (correct - leaked_correct) / clean) >= 0.01)
    counts = {"total": total, "correct": correct, "leaked": leaked}
    return counts | {"leaked_correct": leaked_correct, "story": story}


@problem(Tier.MODERATE, partly_remembered, minutes=6)
def partly_right(
    total: int, correct: int, leaked: int, leaked_correct: int, story: Story = PLAIN
) -> Question:
    """Correct an accuracy when only some leaked rows were answered rightly."""
    answer = clean_accuracy(total, correct, leaked, leaked_correct)
    reported = Rational(correct, total)
    return Question(
        "<<cap(story.model)>> gets <<correct>> of <<total>> test <<story.rows>> right, and its "
        "makers report that accuracy. <<story.cause>> An audit finds that <<leaked>> of the "
        "<<total>> had leaked from the training set, and that the model got <<leaked_correct>> of "
        "those right. The others are clean.",
        Number(
            "clean",
            "What is its accuracy on the clean <<story.rows>>, as a number from 0 to 1?",
            answer=answer,
            decimals=3,
            within=(0, 1),
            mistakes={
                KEPT_IN_TOTAL: Rational(correct - leaked_correct, total),
                KEPT_IN_CORRECT: Rational(correct, total - leaked),
                ALL_RIGHT: Rational(correct - leaked, total - leaked),
                SUBTRACTED_SHARES: reported - Rational(leaked, total),
            },
            solution=[
                "All the leaked <<story.rows>> leave the total, but only those that were right "
                "leave the count of right answers.",
                r"$$\frac{<<correct>> - <<leaked_correct>>}{<<total>> - <<leaked>>} = "
                r"\frac{<<correct - leaked_correct>>}{<<total - leaked>>} = <<clean>>$$",
            ],
            weight=2,
        ),
        Number(
            "inflation",
            "Find the reported accuracy minus the clean accuracy, in percentage points.",
            answer=lambda clean: 100 * (reported - clean),
            decimals=1,
            within=(-100, 100),
            mistakes={SUBTRACTED_SHARES: Rational(100 * leaked, total)},
            solution=[
                r"$$100 \times \left(\frac{<<correct>>}{<<total>>} - <<clean>>\right)"
                " = <<inflation>>$$"
            ],
        ),
        Number(
            "memorised",
            "A second model gives the same answers on the clean <<story.rows>>, but has memorised "
            "its training set and gets every leaked one right. What accuracy would be reported "
            "for it, as a number from 0 to 1?",
            answer=Rational(correct - leaked_correct + leaked, total),
            decimals=3,
            within=(0, 1),
            mistakes={COUNTED_TWICE: Rational(correct + leaked, total)},
            solution=[
                "Add all the leaked <<story.rows>> to the right answers on the clean ones.",
                r"$$\frac{<<correct - leaked_correct>> + <<leaked>>}{<<total>>} = <<memorised>>$$",
                "Yet on the clean <<story.rows>> it is no better than the first model.",
            ],
        ),
        lesson="A leak inflates a score only as far as the model does better on the leaked rows "
        "than on the clean ones.",
    )


def two_accuracies(draw: Draw) -> Parameters:
    story = draw.choice(STORIES)
    total = draw.choice(story.sizes)
    clean = draw.choice([50, 55, 60, 64, 65, 68, 70, 72, 75])
    step = 100 // gcd(clean, 100)
    # With errors enough for another `step` clean rows, a smaller leak would fit too. With enough
    # for one more beyond a multiple of `step`, overlooking whole numbers never pays.
    on_leaked, leaked = draw.choice(
        (percent, size)
        for size in range(total - step, total // 10, -step)
        if 2 * size < total
        for percent in range(clean + 10, 97)
        if percent * size % 100 == 0
        and (spare := (100 - percent) * size // (100 - clean)) > step
        and spare % step
    )
    return {
        "total": total,
        "reported": Rational(clean * (total - leaked) + on_leaked * leaked, 100 * total),
        "clean": Rational(clean, 100),
        "on_leaked": Rational(on_leaked, 100),
        "story": story,
    }


@problem(Tier.HARD, two_accuracies, minutes=10)
def hidden_size(
    total: int,
    reported: Rational,
    clean: Rational,
    on_leaked: Rational = 1,
    story: Story = PLAIN,
) -> Question:
    """Recover the size of a leak from the reported and the clean accuracy."""
    size = leak_size(total, reported, clean, on_leaked)
    errors = total * (1 - reported)
    room = errors / (1 - clean)
    most_clean = room // clean.q * clean.q
    return Question(
        "<<cap(story.model)>> has an accuracy of $<<reported>>$ on <<total>> test <<story.rows>>. "
        "<<story.cause>> Once the <<story.rows>> that leaked from the training set are removed, "
        "its accuracy on the clean ones that remain is $<<clean>>$. Nobody recorded how many were "
        "removed. Every accuracy here is exact, not rounded.",
        Number(
            "leaked",
            "Suppose that its accuracy on the leaked <<story.rows>> was $<<on_leaked>>$. "
            "How many had leaked?",
            answer=size,
            within=(0, total),
            mistakes={
                SUBTRACTED_SHARES: _nearest(total * (reported - clean)),
                ALL_RIGHT: unless(_nearest(total - room), size),
                WRONG_BASE: unless(
                    _nearest(total * (reported - clean) / on_leaked),
                    _nearest(total * (reported - clean)),
                ),
            },
            solution=[
                r"There are $<<reported>> \times <<total>> = <<total - errors>>$ right answers. "
                "Split them between $L$ leaked and $<<total>> - L$ clean <<story.rows>>.",
                r"$$<<linear([on_leaked], 'L')>> + <<clean>> \times (<<total>> - L)"
                " = <<total - errors>>$$",
                r"$$L = \frac{<<total - errors>> - <<clean * total>>}{<<on_leaked>> - <<clean>>}"
                " = <<leaked>>$$",
            ],
        ),
        Number(
            "fewest",
            "Suppose that nothing is known about its answers on the leaked <<story.rows>>. What is "
            "the smallest leak, as a number of <<story.rows>>, that could give exactly the two "
            "accuracies $<<reported>>$ and $<<clean>>$?",
            answer=total - most_clean,
            within=(0, total),
            mistakes={
                SUBTRACTED_SHARES: ceil(total * (reported - clean)),
                PART_ROWS: ceil(total - room),
            },
            may_coincide=True,
            solution=[
                "Let $C$ be the number of clean <<story.rows>>. The errors on them cannot "
                r"outnumber the $<<total>> - <<total - errors>> = <<errors>>$ made in all.",
                r"$$(1 - <<clean>>) \times C \le <<errors>>, \qquad C \le "
                r"\frac{<<errors>>}{<<1 - clean>>} = <<rounded(room, 2).trimmed()>>$$",
                r"The right answers on them, $<<fraction(clean)>> \times C$, must be a whole "
                "number, so $C$ is a multiple of <<clean.q>>. The largest that fits is "
                "<<most_clean>>, which leaves $<<total>> - <<most_clean>> = <<fewest>>$ leaked.",
                "This can happen: with <<clean * most_clean>> right among the clean and "
                "<<total - errors - clean * most_clean>> among the leaked, both accuracies hold.",
            ],
        ),
        lesson="The reported accuracy is a mean of the leaked and the clean accuracy, weighted by "
        "the sizes of the two groups.",
        for_key=locals(),
    )


def _nearest(value: Exact) -> int:
    return int(value + Rational(1, 2))


def two_leaky_models(draw: Draw) -> Parameters:
    story = draw.choice(STORIES)
    total = draw.choice(story.sizes)
    leaked = [draw.integer(total // 10, total // 4), draw.integer(total // 20, total // 6)]
    draw.require(leaked[0] != leaked[1])
    ahead = draw.integer(total * 4 // 5, total * 19 // 20)
    floor, rest = (ahead - leaked[0]) / (total - leaked[0]), total - leaked[1]
    is_settled = draw.chance(0.55)
    suitable = []
    for behind in range(total * 11 // 20, ahead - 1):
        lead = floor - behind / rest
        assumed = lead + fewest_if_helped(total, behind, leaked[1]) / rest
        if 0.01 < (lead if is_settled else -lead) < 0.08 and assumed > 0.02:
            suitable.append((behind, lead, assumed))
    behind, lead, assumed = draw.choice(suitable)
    # The margin exceeds the lead that is certain anyway, so neither verdict settles the other.
    low, high = (max(lead, 0), assumed) if draw.chance(0.55) else (assumed, assumed + 0.04)
    margin = draw.choice(n for n in range(1, 30) if low + 0.003 < n / 100 < high - 0.003)
    order = draw.choice([1, -1])
    return {
        "total": total,
        "correct": [ahead, behind][::order],
        "leaked": leaked[::order],
        "margin": Rational(margin, 100),
        "story": story,
    }


VERDICTS = {"p": "Model P", "q": "Model Q", "neither": "Neither is certain to be higher"}
NO_MARGIN = Rational(0)


def _winner(lows: Sequence[Exact], highs: Sequence[Exact], margin: Exact = 0) -> str:
    return "p" if lows[0] - highs[1] > margin else "q" if lows[1] - highs[0] > margin else "neither"


def _against_margin(lows: Sequence[Exact], highs: Sequence[Exact], margin: Exact) -> list[Text]:
    """Whether the least lead of a model that is certain to be ahead exceeds the margin."""
    winner = _winner(lows, highs)
    if winner == "neither" or not margin:
        return []
    first = "pq".index(winner)
    lead = lows[first] - highs[1 - first]
    return [
        Text(
            "Its lead can be as small as the gap between these, about <<lead>>. That is "
            "<% if is_enough %>more than <<margin>>, so it is certain to lead by more"
            "<% else %>not more than <<margin>>, so neither is certain to lead by more<% endif %>.",
            lead=rounded(lead, 3),
            is_enough=bool(lead > margin),
        )
    ]


def _ranking(lows: Sequence[Exact], highs: Sequence[Exact]) -> Text:
    """Why the ranges do, or do not, rank the models."""
    winner = _winner(lows, highs)
    if winner == "neither":
        return Text(
            "P can lie from <<p[0]>> to <<p[1]>>, and Q from <<q[0]>> to <<q[1]>>. Neither range "
            "is wholly above the other, so neither model is certain to be ahead.",
            p=[rounded(ends[0], 3) for ends in (lows, highs)],
            q=[rounded(ends[1], 3) for ends in (lows, highs)],
        )
    first = "pq".index(winner)
    return Text(
        r"The lowest value for <<'PQ'[first]>> is above the highest for <<'QP'[first]>>, "
        "$<<low>> > <<high>>$, so <<'PQ'[first]>> is ahead in every case.",
        first=first,
        low=rounded(lows[first], 3),
        high=rounded(highs[1 - first], 3),
    )


@problem(Tier.VERY_HARD, two_leaky_models, minutes=16)
def unknown_outcomes(
    total: int,
    correct: tuple[int, int],
    leaked: tuple[int, int],
    margin: Annotated[Rational, Range(0, below=1)] = NO_MARGIN,
    story: Story = PLAIN,
) -> Question:
    """Bound two clean accuracies when the leaked outcomes are unknown, and try to rank them."""
    models = list(zip(correct, leaked, strict=True))
    spans = [leaked_correct_range(total, *model) for model in models]
    helped = [fewest_if_helped(total, *model) for model in models]

    def accuracies(leaked_correct: Sequence[int]) -> list[Rational]:
        return [clean_accuracy(total, *m, k) for m, k in zip(models, leaked_correct, strict=True)]

    fewest, most = zip(*spans, strict=True)
    lows, highs, tops = accuracies(most), accuracies(fewest), accuracies(helped)
    reported = [Rational(right, total) for right in correct]
    uncapped = [Rational(right, total - seen) for right, seen in models]
    shrunk = [Rational(right - k, total) for right, k in zip(correct, most, strict=True)]
    assumption = "each model is at least as accurate on its leaked <<story.rows>> as on its clean"

    def rankings(by: Exact) -> dict[Mistake, str]:
        return {TRUSTED: _winner(reported, reported, by), WORST_CASES: _winner(lows, lows, by)}

    return Question(
        "Two teams each build <<story.model>>, and both are scored on the same <<total>> test "
        "<<story.rows>>. Each team had trained on some of these, as the table shows. Nobody "
        "recorded which <<story.rows>> either model got right. A model's *clean accuracy* is its "
        "accuracy, from 0 to 1, on the test <<story.rows>> that it was not trained on.",
        Table(
            models,
            columns=["Right answers in all", "Leaked <<story.rows>>"],
            labels=["Model P", "Model Q"],
        ),
        NumberTable(
            "bounds",
            "Find the lowest and the highest clean accuracy that each model could have.",
            answer=list(zip(lows, highs, strict=True)),
            decimals=3,
            within=(0, 1),
            columns=["Lowest", "Highest"],
            labels=["Model P", "Model Q"],
            mistakes={
                UNCAPPED: list(zip(lows, uncapped, strict=True)) if uncapped != highs else None,
                KEPT_IN_TOTAL: list(zip(shrunk, reported, strict=True)),
            },
            solution=[
                "Let $k$ be the number of leaked <<story.rows>> that a model got right. Neither "
                "group can hold more right answers than it has members, or fewer than none. The "
                "larger $k$ is, the fewer right answers are left for the clean ones.",
                *(
                    f"<% set i = {i} %><% set rest = total - leaked[i] %>"
                    "For <<'PQ'[i]>>, the clean group holds $<<total>> - <<leaked[i]>> = <<rest>>$"
                    "<% if spans[i][0] %>, too few for all <<correct[i]>> right answers<% endif %>"
                    r", so $<<spans[i][0]>> \le k \le "
                    r"<<spans[i][1]>>$. Its clean accuracy runs from $\frac{<<correct[i]>> - "
                    r"<<spans[i][1]>>}{<<rest>>} = <<bounds[i][0]>>$ to $\frac{<<correct[i]>> - "
                    r"<<spans[i][0]>>}{<<rest>>} = <<bounds[i][1]>>$."
                    for i in range(2)
                ),
            ],
            weight=3,
        ),
        Choice(
            "verdict",
            "With nothing more known, which model is certain to have the higher clean accuracy?",
            answer=lambda bounds: _winner(*zip(*bounds, strict=True)),
            options=VERDICTS,
            shuffle=False,
            mistakes=rankings(0),
            solution=[_ranking(lows, highs)],
        ),
        NumberTable(
            "ceilings",
            f"Assume that {assumption} ones. What is the highest clean accuracy that each could "
            "then have scored? Remember that counts are whole numbers.",
            answer=tops,
            decimals=3,
            within=(0, 1),
            columns=["Model P", "Model Q"],
            mistakes={PART_ROWS: unless(reported, tops)},
            solution=[
                "The overall accuracy lies between those of the two groups, so the assumption says "
                "that the leaked accuracy is at least the overall one. The clean accuracy is "
                "highest when $k$, the whole number of right answers among the leaked, is least.",
                *(
                    f"<% set i = {i} %>"
                    r"For <<'PQ'[i]>>, $k \ge <<leaked[i]>> \times \frac{<<correct[i]>>}{<<total>>}"
                    " = <<rounded(leaked[i] * reported[i], 3).trimmed()>>$, so $k = <<helped[i]>>$ "
                    r"gives $\frac{<<correct[i]>> - <<helped[i]>>}{<<total - leaked[i]>>} = "
                    "<<ceilings[i]>>$."
                    for i in range(2)
                ),
            ],
            weight=3,
        ),
        Choice(
            "assumed",
            f"If {assumption} ones, which is certain to have the higher clean accuracy"
            "<% if margin %> by more than <<margin>><% endif %>?",
            answer=lambda bounds, ceilings: _winner([low for low, _ in bounds], ceilings, margin),
            options=VERDICTS
            | ({"neither": "Neither is certain to lead by that much"} if margin else {}),
            shuffle=False,
            mistakes=rankings(margin),
            solution=[
                "The lowest values still stand, as they make $k$ as large as it can be.",
                _ranking(lows, tops),
                *_against_margin(lows, tops, margin),
            ],
        ),
        Written(
            "fair",
            "Suppose that every answer of both models is recovered. Why might their exact clean "
            "accuracies still be an unfair comparison, and what would be a fair one?",
            answer="Each clean accuracy is measured on that model's own clean <<story.rows>>. "
            "Unless the same ones leaked to both teams, these are different tests, and one may be "
            "easier. Score both models on the <<story.rows>> that neither was trained on.",
            rubric=[
                "Says that the two clean sets can differ, and so can their difficulty",
                "Scores both on the same unseen cases: those clean for both, or fresh ones",
            ],
            weight=2,
            space=3,
        ),
        lesson="Unknown outcomes turn a score into a range, and ranges rank two models only if "
        "they do not overlap.",
        for_key=locals(),
    )


@problem(Tier.EASY, minutes=7, tags=["bookwork"], pooled=False)
def bookwork() -> Question:
    """Explain how leakage arises, and what it does to the performance measure."""
    return Question(
        "A learning program is judged by a performance measure $P$, found on a test set.",
        Written(
            "arises",
            "Say what data leakage is, and describe two ways in which it can arise.",
            answer="Leakage is information from the test set reaching the training of the model, "
            "most plainly when the same cases are in both sets. It arises when data that hold "
            "duplicates are split at random, when rows are copied or augmented before the split, "
            "when overlapping sources are merged, or when features or settings are chosen with "
            "the test set in view.",
            rubric={
                "Defines it as test cases, or information about them, being used in training": 2,
                "Gives one way in which it arises": 1,
                "Gives a second, different way": 1,
            },
            space=6,
        ),
        Written(
            "effect",
            "What does leakage do to $P$, and why? How should a test accuracy be corrected once "
            "the leaked rows are known?",
            answer="$P$ is meant to estimate performance on unseen cases. A model can get a leaked "
            "row right by remembering it, so $P$ is usually too high, and can rise although "
            "nothing general has been learned. Score the clean rows alone: take the leaked rows "
            "out of the total, and those of them that were right out of the right answers.",
            rubric=[
                "Says that $P$ is usually too optimistic",
                "Explains that memory is rewarded, while $P$ should measure unseen cases",
                "Removes all the leaked rows from the denominator",
                "Removes the leaked rows that were right from the numerator",
            ],
            mistakes={SUBTRACTED_SHARES: "subtract the percentage of rows that leaked"},
            space=6,
        ),
        lesson="A score is evidence of learning only if it comes from cases that played no part "
        "in training.",
    )
