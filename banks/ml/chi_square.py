"""Scoring a categorical feature by how far its counts stray from independence of the class."""

import math
from bisect import bisect
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from itertools import pairwise

from quizgen import (
    Card,
    Choice,
    Derived,
    Draw,
    Exact,
    Given,
    Matching,
    Mistake,
    Number,
    NumberTable,
    Ordering,
    Parameters,
    Question,
    Rational,
    Step,
    Table,
    Text,
    Tier,
    Written,
    YesNo,
    problem,
    renamed,
    require,
    rounded,
)

from .scenarios.chi_square import PLAIN, STORIES, Feature, Story
from .solvers.contingency import (
    Cells,
    Counts,
    chi_square,
    contributions,
    critical_value,
    degrees_of_freedom,
    expected_counts,
    margins,
    paired,
)
from .solvers.statistics import plain

CARD = Card(
    "The chi-square score",
    formulas={
        "Expected count": r"$E = \text{row total} \times \text{column total} / n$",
        "Statistic": r"$\chi^2 = \sum (O - E)^2 / E$, over every cell",
        "Degrees of freedom": r"$(\text{rows} - 1)(\text{columns} - 1)$",
    },
    traps=[
        "Divide by the expected count, not the observed one.",
        "Every cell counts, including those where the feature is absent.",
        "The score uses the labels, so selecting by it is supervised.",
        "Raw scores can be compared only when their degrees of freedom are equal.",
        "Software may apply a continuity correction, or sum over one row only.",
    ],
)

EVEN_CLASSES = Mistake(
    "even-classes", "Independence splits a row in the classes' overall shares, not equally."
)
EVEN_CELLS = Mistake("even-cells", "Independence keeps the totals; it does not make cells equal.")
PROBABILITY = Mistake("probability", "That is the cell's probability. Multiply it by $n$.")
SIGN_FLIPPED = Mistake("sign-flipped", "A count above its expected value means more common.")
BY_OBSERVED = Mistake("divided-by-observed", "Each squared gap is divided by $E$, not by $O$.")
OMITTED_CELLS = Mistake("omitted-cells", "The sum runs over every cell, not just the first row.")
CORRECTED = Mistake("continuity-correction", "No continuity correction was to be applied.")
UNSQUARED = Mistake("unsquared", "Each gap $O - E$ must be squared.")
CELLS_AS_FREEDOM = Mistake(
    "cells-as-freedom", "The degrees of freedom are (rows − 1)(columns − 1), not the cell count."
)
BACKWARDS = Mistake("backwards", "Independence gives a score near 0; a high score is against it.")
UNSUPERVISED = Mistake(
    "unsupervised", "The table's columns are the labels, so the score is a supervised one."
)
CAUSAL = Mistake("causal", "Counts can show an association, but not what causes it.")
EXPECTED_AS_OBSERVED = Mistake(
    "expected-as-observed", "An expected count is not an observed one: it gives the row total."
)
RAW_SCORES = Mistake(
    "raw-scores", "More degrees of freedom give a higher score by chance, so raw scores mislead."
)
ONE_THRESHOLD = Mistake("one-threshold", "Each feature has its own degrees of freedom.")
UNCHANGED = Mistake("unchanged", "The shares stay the same, but the score grows with the counts.")
QUADRUPLED = Mistake("quadrupled", "The squared gaps grow fourfold, but each $E$ doubles too.")
ROUNDED_DOWN = Mistake("rounded-down", "That factor leaves a score short of its critical value.")

OPENING = "A model is to predict <<story.target>>. The sample holds <<total>> <<story.items>>. "
NO_CORRECTION = "Use no continuity correction."
LEVELS = (0.1, 0.05, 0.01, 0.001)


def _class_totals(draw: Draw, sizes: Sequence[int]) -> list[int]:
    """Uneven shares in tenths, so that rows in tens have whole expected counts."""
    total = draw.choice(sizes)
    first = total * draw.choice((3, 4, 6, 7)) // 10
    return [first, total - first]


def _table_near(draw: Draw, values: int, classes: list[int], score: float) -> list[list[int]]:
    """A two-class table whose χ² is close to `score`, with no expected count under 6."""
    total = sum(classes)

    spare = total // 10 - 2 * values
    cuts = [0, *sorted(draw.integers(values - 1, 0, spare)), spare]
    rows = [20 + 10 * (high - low) for low, high in pairwise(cuts)]
    leans = [draw.choice((-3, -2, -1, 1, 2, 3)) for _ in rows[1:]]
    spread = classes[0] * classes[1] / total**2
    size = sum(d * d / (row * spread) for d, row in zip([*leans, sum(leans)], rows, strict=True))
    gaps = [round(lean * math.sqrt(score / size)) for lean in leans]
    gaps.append(-sum(gaps))
    firsts = [row * classes[0] // total + gap for row, gap in zip(rows, gaps, strict=True)]
    table = [[first, row - first] for first, row in zip(firsts, rows, strict=True)]
    draw.require(any(gaps) and min(map(min, table)) >= 2)
    if values == 2:
        # So that the association runs the way that the story suggests.
        return sorted(table, key=lambda row: row[1] / sum(row))
    return draw.shuffled(table)


def _rough_score(table: Counts) -> float:
    rows, columns = margins(table)
    cells = zip(table, rows, strict=True)
    ratios = (n * n / (row * c) for ns, row in cells for n, c in zip(ns, columns, strict=True))
    return sum(rows) * (sum(ratios) - 1)


@cache
def _limit(freedom: int, level: float) -> float:
    return float(critical_value(freedom, level))


def _is_clear(score: float, freedom: int, levels: Sequence[float]) -> bool:
    return all(abs(score / _limit(freedom, level) - 1) > 0.03 for level in levels)


def _places(observed: Counts, expected: Cells) -> int:
    """Decimals for expected counts: enough that their gaps from the observed ones survive."""
    cells = paired(observed, expected)
    if all(10 % due.q == 0 for _, due in cells):
        return 1
    widest = max(abs(seen - due) for seen, due in cells)
    return max(2, 2 - math.floor(math.log10(widest)))


def _grid(cells: Cells, feature: Feature, classes: Sequence[str]) -> Table:
    return Table(cells, columns=classes, labels=feature.values, corner=feature.name)


def _expected_working(observed: Counts, name: str) -> list[Text]:
    """The totals, and each row of the part or step `name`."""
    rows, columns = margins(observed)
    lead = (
        "The row <<'totals are' if len(rows) > 1 else 'total is'>> <<rows>>, and the column "
        "<<'totals are' if len(columns) > 1 else 'total is'>> <<columns>>. Each expected count "
        "is its row total times its column total, over $n = <<total>>$."
    )
    line = renamed(
        r"Row <<i + 1>>: <% for column in columns %>$<<row>> \times <<column>> / <<total>> = "
        "<<expected[i][loop.index0]>>$<<'.' if loop.last else '; '>><% endfor %>",
        expected=name,
    )
    return [
        Text(lead, rows=rows, columns=columns),
        *(Text(line, i=i, row=row, columns=columns) for i, row in enumerate(rows)),
    ]


def _expected_part(observed: Counts, feature: Feature, classes: Sequence[str]) -> NumberTable:
    rows, _ = margins(observed)
    expected = expected_counts(observed)
    width = len(classes)
    even_classes = [[Rational(row, width)] * width for row in rows]
    even_cells = [[Rational(sum(rows), len(rows) * width)] * width for _ in rows]
    return NumberTable(
        "expected",
        "Find the count expected in each cell if the feature and the class were independent.",
        answer=expected,
        decimals=_places(observed, expected),
        within=(0, sum(rows)),
        columns=classes,
        labels=feature.values,
        corner=feature.name,
        weight=2,
        mistakes={
            EVEN_CLASSES: None if even_classes == expected else even_classes,
            EVEN_CELLS: None if even_cells in (expected, even_classes) else even_cells,
        },
        solution=_expected_working(observed, "expected"),
    )


def _filled(table: Cells) -> list[list[Exact]]:
    """The answer to a table part, with its given cells as numbers."""
    return [[plain(n.value if isinstance(n, Given) else n) for n in row] for row in table]


def _score(
    name: str,
    prompt: str,
    observed: Counts,
    expected: str,
    *,
    weight: int,
    explain: bool = False,
    rebuilt: str | None = None,
) -> tuple[Step, Number]:
    """Ask for χ², worked from the part or step `expected`, whose working `explain` adds.

    `rebuilt` names the part that asks for the observed counts, if they are not printed.
    """
    cells = paired(observed, expected_counts(observed))
    terms = f"{name}_terms"
    # In whole numbers, E is p / q and |O − E| is gap / q.
    gaps = [(abs(o * e.q - e.p), o, e.p, e.q) for o, e in cells]
    parts = [Fraction(gap**2, p * q) for gap, _, p, q in gaps]
    score = sum(parts)
    mistakes: dict[Mistake, Exact] = {
        BY_OBSERVED: sum(Fraction(gap**2, o * q**2) for gap, o, _, q in gaps)
        if all(o for o, _ in cells)
        else None,
        OMITTED_CELLS: sum(parts[: len(observed[0])]),
        UNSQUARED: sum(Fraction(gap, p) for gap, _, p, _ in gaps),
    }
    if degrees_of_freedom(observed) == 1:
        mistakes[CORRECTED] = sum(
            Fraction(max(2 * gap - q, 0) ** 2, 4 * p * q) for gap, _, p, q in gaps
        )
    working = Text(
        r"$$\chi^2 = <<plus(zip(seen, "
        f"{expected} | sum(start=[])"
        r"), '\\frac{(#1 - #2)^2}{#2}')>>$$",
        seen=[seen for seen, _ in cells],
    )
    each_term = (
        Derived(lambda table, due: contributions(_filled(table), due), rebuilt, expected)
        if rebuilt
        else Derived(lambda due: contributions(observed, due), expected)
    )
    return (
        Step(terms, each_term, decimals=3),
        Number(
            name,
            prompt,
            answer=Derived(sum, terms),
            decimals=2,
            within=(0, None),
            label=r"$\chi^2$",
            weight=weight,
            # Dividing by O is close to right for a weak feature, and those must be drawn too.
            mistakes={
                mistake: value
                for mistake, value in mistakes.items()
                if value is not None and 50 * abs(value - score) > 1
            },
            solution=[
                *(_expected_working(observed, expected) if explain else ()),
                working,
                renamed(r"$$\chi^2 = <<plus(terms)>> = <<score>>$$", terms=terms, score=name),
            ],
        ),
    )


def _whole_score(
    name: str, prompt: str, observed: Counts, rebuilt: str | None = None
) -> tuple[Step | Number, ...]:
    """Ask for χ² with no part for the expected counts."""
    expected = expected_counts(observed)
    value = Derived(lambda table: expected_counts(_filled(table)), rebuilt) if rebuilt else expected
    step = Step(f"{name}_expected", value, decimals=_places(observed, expected))
    return step, *_score(name, prompt, observed, step.name, weight=3, explain=True, rebuilt=rebuilt)


def one_cell(draw: Draw) -> Parameters:
    classes = _class_totals(draw, (100, 150, 200, 250, 300, 400))
    both, other = draw.choice(_table_near(draw, 2, classes, draw.integer(4, 16)))
    return {
        "total": sum(classes),
        "row_total": both + other,
        "column_total": classes[0],
        "observed": both,
        "story": draw.choice(STORIES),
    }


@problem(Tier.VERY_EASY, one_cell, minutes=2)
def expected_count(
    total: int, row_total: int, column_total: int, observed: int, story: Story = PLAIN
) -> Question:
    """Find one expected count from independence."""
    require(
        0 < row_total <= total and 0 < column_total <= total,
        "the row total and the column total must each be from 1 to the total",
    )
    least, most = max(row_total + column_total - total, 0), min(row_total, column_total)
    require(least <= observed <= most, f"these totals allow an observed count of {least} to {most}")
    [feature] = story.features_with(2)
    gap = observed - Rational(row_total * column_total, total)

    def compared(expected: Exact) -> str:
        return "more" if observed > expected else "less" if observed < expected else "same"

    lean = compared(observed - gap)
    return Question(
        OPENING + "The feature *<<feature.name>>* has the value “<<value>>” in <<row_total>> of "
        "them, and the label is “<<label>>” in <<column_total>>. Both are true of "
        "<<observed>>.",
        Number(
            "expected",
            "If the feature and the class were independent, how many would be expected to have "
            "the value “<<value>>” and the label “<<label>>”?",
            answer=observed - gap,
            decimals=1,
            within=(0, total),
            weight=2,
            mistakes={
                EVEN_CLASSES: Rational(row_total, 2),
                PROBABILITY: (observed - gap) / total,
            },
            solution=[
                "Under independence the two probabilities multiply.",
                r"$$E = <<total>> \times \frac{<<row_total>>}{<<total>>} \times "
                r"\frac{<<column_total>>}{<<total>>} = "
                r"\frac{<<row_total>> \times <<column_total>>}{<<total>>} = <<expected>>$$",
            ],
        ),
        Choice(
            "lean",
            "Compared with the whole sample, how common is the label “<<label>>” among the "
            "<<story.items>> with the value “<<value>>”?",
            options={"more": "More common", "less": "Less common", "same": "Just as common"},
            shuffle=False,
            answer=compared,
            mistakes={SIGN_FLIPPED: {"more": "less", "less": "more"}.get(lean)},
            solution=[
                "If it were just as common, the count would be $E = <<expected>>$. The observed "
                "count, <<observed>>, is <<relation>> that."
            ],
        ),
        lesson="Independence gives every value of a feature the class shares of the whole sample.",
        feature=feature,
        value=feature.values[1 if lean == "less" else 0],
        label=story.class_names(2)[0],
        relation={"more": "above", "less": "below", "same": "equal to"}[lean],
    )


def three_values(draw: Draw) -> Parameters:
    classes = _class_totals(draw, (100, 120, 150, 180, 200))
    observed = _table_near(draw, 3, classes, draw.integer(4, 20))
    return {"observed": observed, "story": draw.choice(STORIES)}


@problem(Tier.EASY, three_values, minutes=4)
def expected_table(observed: list[list[int]], story: Story = PLAIN) -> Question:
    """Find every expected count of a table."""
    rows, columns = margins(observed)
    [feature] = story.features_with(len(rows))
    classes = story.class_names(len(columns))
    part = _expected_part(observed, feature, classes)
    cells = paired(observed, part.answer)
    row, column = divmod(
        max(range(len(cells)), key=lambda i: cells[i][0] - cells[i][1]), len(columns)
    )
    even = max(max(counts) - Rational(sum(counts), len(columns)) for counts in observed)
    is_telling = even != observed[row][column] - part.answer[row][column]
    return Question(
        OPENING + "The table counts them by the feature *<<feature.name>>* and by class.",
        _grid(observed, feature, classes),
        part,
        Number(
            "excess",
            "What is the largest amount by which an observed count exceeds the count expected "
            "under independence?",
            answer=lambda expected: max(o - e for o, e in paired(observed, expected)),
            decimals=part.decimals,
            within=(0, sum(rows)),
            mistakes={EVEN_CLASSES: even if is_telling else None},
            solution=[
                "Subtract each expected count from the observed one. No gap is larger than that "
                "for “<<feature.values[row]>>” and “<<classes[column]>>”:",
                "$$O - E = <<observed[row][column]>> - <<expected[row][column]>> = <<excess>>$$",
            ],
        ),
        lesson="The expected table has the same totals as the observed one, so the gaps $O - E$ "
        "add up to 0 along every row and column. That is a quick check.",
        total=sum(rows),
        feature=feature,
        for_key=locals(),
    )


def two_by_two(draw: Draw) -> Parameters:
    classes = _class_totals(draw, (80, 100, 120, 150, 200))
    score = draw.integer(12, 34) / 10 if draw.chance() else draw.integer(5, 16)
    observed = _table_near(draw, 2, classes, score)
    draw.require(_is_clear(_rough_score(observed), 1, [0.05]))
    return {"observed": observed, "story": draw.choice(STORIES)}


@problem(Tier.MODERATE, two_by_two, minutes=7)
def statistic(observed: list[list[int]], story: Story = PLAIN) -> Question:
    """Compute the χ² statistic of a feature, and say what it shows."""
    rows, columns = margins(observed)
    [feature] = story.features_with(len(rows))
    classes = story.class_names(len(columns))
    freedom, cells = degrees_of_freedom(observed), len(rows) * len(columns)
    # With one row or column there are no degrees of freedom, and so no critical value.
    listed = sorted({freedom - 1, freedom, freedom + 1, freedom + 2, cells} - {-1, 0})
    critical = {number: critical_value(number, 0.05) for number in listed}
    return Question(
        OPENING + "The table counts them by the feature *<<feature.name>>* and by class.",
        _grid(observed, feature, classes),
        NO_CORRECTION + r" At the 5% level, independence is rejected when $\chi^2$ exceeds the "
        "critical value below.",
        Table.across({"Degrees of freedom": listed, "Critical value": critical.values()}),
        _expected_part(observed, feature, classes),
        *_score("score", r"Compute the feature's $\chi^2$ score.", observed, "expected", weight=3),
        YesNo(
            "dependent",
            "Is independence of the feature and the class rejected at the 5% level?",
            answer=lambda score: bool(freedom and score > critical[freedom]),
            mistakes={
                CELLS_AS_FREEDOM: lambda score: bool(score > critical[cells]),
            },
            solution=[
                "The degrees of freedom are $(<<shape[0]>> - 1)(<<shape[1]>> - 1) = <<freedom>>$, "
                "so the critical value is <<critical>>. The score of <<score>> "
                "<% if score.exact > critical %>exceeds it, so independence is rejected."
                "<% else %>does not exceed it, so independence is not rejected.<% endif %>",
                "<% if sparse %>An expected count is below 5, so the test is only a rough guide."
                "<% else %>Every expected count is at least 5, as the test needs.<% endif %>",
            ]
            if freedom
            else [
                "The table has only one <<'row' if shape[0] == 1 else 'column'>>, so every count "
                "must equal its expected count, and the score is 0 whatever the data. There is "
                "nothing to test, and independence is not rejected."
            ],
        ),
        Choice(
            "meaning",
            r"In general, what does a high $\chi^2$ score say about a feature?",
            options={
                "associated": "It is associated with the class, so it is worth keeping.",
                BACKWARDS: "It is independent of the class, so it is safe to drop.",
                UNSUPERVISED: "It varies widely, which can be seen without the labels.",
                CAUSAL: "It is a cause of the class, so changing it changes the class.",
            },
            answer="associated",
            fixed=True,
            solution=[
                "A high score means that the counts are far from those of independence, so the "
                "feature's value says something about the class."
            ],
        ),
        lesson=r"$\chi^2$ measures how far a feature is from independence of the class. It needs "
        "the labels, so selecting features by it is supervised.",
        total=sum(rows),
        feature=feature,
        shape=(len(rows), len(columns)),
        freedom=freedom,
        critical=critical.get(freedom),
        sparse=min(rows) * min(columns) < 5 * sum(rows),
    )


def rival_features(draw: Draw) -> Parameters:
    classes = _class_totals(draw, (100, 120, 150, 200))
    low = draw.integer(3, 10)
    scores = draw.shuffled([low, low + draw.integer(2, 6)])
    partial, complete = (_table_near(draw, 2, classes, score) for score in scores)
    draw.require(abs(_rough_score(partial) - _rough_score(complete)) > 0.5)
    return {"partial": partial, "complete": complete, "story": draw.choice(STORIES)}


@problem(Tier.HARD, rival_features, minutes=12)
def rebuild_and_select(
    partial: list[list[int]], complete: list[list[int]], story: Story = PLAIN
) -> Question:
    """Rebuild a table from two clues, and select between two features."""
    rows, columns = margins(partial)
    require(columns == margins(complete)[1], "both tables must have the same class totals")
    require(len(partial) == len(complete) == len(columns) == 2, "both tables must be 2 by 2")
    scores = [chi_square(table) for table in (partial, complete)]
    require(scores[0] != scores[1], "the two features tie, so neither can be selected")
    lost, whole = story.features_with(2, 2)
    classes = story.class_names(2)
    (a, b), (c, d) = partial
    clue = expected_counts(partial)[0][0]
    return Question(
        OPENING + "Only one of the features *<<whole.name>>* and *<<lost.name>>* can be kept. "
        "Each has two values. These are the counts for *<<whole.name>>*.",
        _grid(complete, whole, classes),
        "The table for *<<lost.name>>*, made from the same <<story.items>>, has been lost. Two "
        "figures from the working survive.",
        "- For “<<lost.values[0]>>” and “<<classes[0]>>”, the count *expected* under independence "
        "is $<<clue>>$.\n"
        "- For “<<lost.values[1]>>” and “<<classes[1]>>”, the count *observed* is $<<d>>$.",
        NO_CORRECTION,
        NumberTable(
            "counts",
            "Rebuild the table of observed counts for *<<lost.name>>*.",
            answer=[[a, b], [c, Given(d)]],
            within=(0, sum(rows)),
            columns=classes,
            labels=lost.values,
            corner=lost.name,
            weight=3,
            mistakes={EXPECTED_AS_OBSERVED: [[clue, b], [columns[0] - clue, Given(d)]]},
            solution=[
                "Both tables count the same <<story.items>>, so they share the class totals, "
                "<<columns>>.",
                "The expected count gives the total $r$ of the row “<<lost.values[0]>>”:",
                r"$$\frac{r \times <<columns[0]>>}{<<total>>} = <<clue>> \quad\Rightarrow\quad "
                "r = <<rows[0]>>$$",
                "The column “<<classes[1]>>” leaves $<<columns[1]>> - <<d>> = <<b>>$ for its top "
                "cell. The top row then leaves $<<rows[0]>> - <<b>> = <<a>>$, and the column "
                "“<<classes[0]>>” leaves $<<columns[0]>> - <<a>> = <<c>>$.",
            ],
        ),
        *_whole_score(
            "lost_score",
            r"Compute the $\chi^2$ score of *<<lost.name>>*.",
            partial,
            rebuilt="counts",
        ),
        *_whole_score("whole_score", r"Compute the $\chi^2$ score of *<<whole.name>>*.", complete),
        Choice(
            "keep",
            r"Which feature does selection by $\chi^2$ keep?",
            options={"partial": "*<<lost.name>>*", "complete": "*<<whole.name>>*"},
            answer=lambda lost_score, whole_score: (
                "partial" if lost_score > whole_score else "complete"
            ),
            mistakes={BACKWARDS: "complete" if scores[0] > scores[1] else "partial"},
            solution=[
                "Both tables have one degree of freedom, so the scores <<lost_score>> and "
                "<<whole_score>> can be compared directly. The higher one, that of *<<kept>>*, is "
                "further from independence."
            ],
        ),
        lesson="Once its totals are known, one cell fixes a two-by-two table. That is what one "
        "degree of freedom means.",
        total=sum(rows),
        classes=classes,
        lost=lost,
        whole=whole,
        clue=clue,
        kept=(lost if scores[0] > scores[1] else whole).name,
        a=a,
        d=d,
        for_key=locals(),
    )


def _levels_passed(score: Exact, freedom: int) -> int:
    score = plain(score)
    return sum(score > plain(critical_value(freedom, level)) for level in LEVELS)


def misleading_scores(draw: Draw) -> Parameters:
    classes = _class_totals(draw, (120, 150, 200))
    limits = [[_limit(freedom, level) for level in LEVELS] for freedom in (1, 2, 3)]

    def misleads(scores: list[float]) -> bool:
        passed = list(map(bisect, limits, scores))
        if len(set(passed)) < 3 or min(passed) > 1:
            return False
        ranked = [score for _, score in sorted(zip(passed, scores, strict=True))]
        return any(low > high + 0.4 for low, high in pairwise(ranked))

    # Whole counts make a two-by-two table's scores sparse, so the others are fitted around it.
    first = _table_near(draw, 2, classes, draw.integer(25, 120) / 10)
    scores = [_rough_score(first)]
    draw.require(_is_clear(scores[0], 1, LEVELS))
    aims = ([*scores, *pair] for pair in draw.rng.uniform(2, 17, (100, 2)).tolist())
    _, *wanted = next(filter(misleads, aims), [0.0])
    draw.require(wanted)
    second, third = (_table_near(draw, 3 + i, classes, aim) for i, aim in enumerate(wanted))
    scores += [_rough_score(second), _rough_score(third)]
    draw.require(misleads(scores) and all(_is_clear(scores[i], i + 1, LEVELS) for i in (1, 2)))
    return {"tables": [first, second, third], "story": draw.choice(STORIES)}


@problem(Tier.VERY_HARD, misleading_scores, minutes=17, tags=["extension"])
def unequal_freedom(tables: list[list[list[int]]], story: Story = PLAIN) -> Question:
    """Test and rank features with unequal degrees of freedom, then scale the counts."""
    require(len(tables) == 3, "there must be three tables, one for each feature")
    columns = margins(tables[0])[1]
    require(all(margins(t)[1] == columns for t in tables), "the tables must share class totals")
    freedoms = [degrees_of_freedom(table) for table in tables]
    scores = [chi_square(table) for table in tables]
    # The third table is not shown, so its printed score is all that a student has.
    scores[2] = reported = rounded(scores[2], 2).value
    require(all(scores), "a score of 0 cannot be made significant by scaling the counts")
    passed = list(map(_levels_passed, scores, freedoms))
    require(len(set(passed)) == 3, "two features pass the same levels, so they cannot be ranked")
    features = story.features_with(*map(len, tables))
    classes = story.class_names(len(columns))
    names = {
        key: feature.name
        for key, feature in zip(("first", "second", "third"), features, strict=True)
    }
    emphasised = {key: Text("*<<name>>*", name=name) for key, name in names.items()}
    listed = sorted({1, 2, 3, *freedoms})
    strictest = [critical_value(freedom, LEVELS[-1]) for freedom in freedoms]
    levels = [f"{100 * level:g}%" for level in LEVELS]

    def verdicts(first: Exact, second: Exact, used: Sequence[int] = freedoms) -> dict[str, str]:
        tests = zip(names, (first, second, reported), used, strict=True)
        return {key: "yes" if s > critical_value(f, 0.05) else "no" for key, s, f in tests}

    def ranked(strengths: Sequence[Exact]) -> list[str]:
        return [key for _, key in sorted(zip(strengths, names, strict=True), reverse=True)]

    def factor(first: Exact, second: Exact) -> int:
        pairs = zip(strictest, (first, second, reported), strict=True)
        return max(int(plain(limit) // plain(score)) + 1 for limit, score in pairs)

    return Question(
        OPENING + "The tables count them by class and by two of the features.",
        *(
            _grid(table, feature, classes)
            for table, feature in zip(tables[:2], features[:2], strict=True)
        ),
        "A third feature, *<<names.third>>*, takes <<len(tables[2])>> values. On the same sample "
        r"it scores $\chi^2 = <<reported>>$. " + NO_CORRECTION,
        "A table has (rows − 1)(columns − 1) degrees of freedom. A feature is *significant* at a "
        "level when its score exceeds the critical value below. The level is the probability "
        "of so high a score when the feature is independent of the class.",
        Table(
            [[critical_value(freedom, level) for level in LEVELS] for freedom in listed],
            columns=levels,
            labels=listed,
            corner="Degrees of freedom",
            decimals=3,
        ),
        *_whole_score("first", r"Compute the $\chi^2$ score of *<<names.first>>*.", tables[0]),
        *_whole_score("second", r"Compute the $\chi^2$ score of *<<names.second>>*.", tables[1]),
        Matching(
            "significant",
            "Is each feature significant at the 5% level?",
            items=emphasised,
            options={"yes": "Significant", "no": "Not significant"},
            reuse=True,
            shuffle=False,
            answer=verdicts,
            weight=2,
            mistakes={ONE_THRESHOLD: verdicts(scores[0], scores[1], [1, 1, 1])},
            solution=[
                Text(
                    "*<<name>>* has <<count(freedom, 'degree')>> of freedom, and its score of "
                    "<<[first, second, reported][i]>> <<verb>> the critical value <<limit>>.",
                    name=features[i].name,
                    freedom=freedom,
                    i=i,
                    verb="is above" if passed[i] > 1 else "is not above",
                    limit=rounded(critical_value(freedom, 0.05), 3),
                )
                for i, freedom in enumerate(freedoms)
            ],
        ),
        Ordering(
            "ranking",
            "Rank the features by the strength of the evidence that they are associated with the "
            "class, strongest first.",
            options=emphasised,
            answer=lambda first, second: ranked(
                list(map(_levels_passed, (first, second, reported), freedoms))
            ),
            weight=2,
            mistakes={RAW_SCORES: ranked(scores)},
            solution=[
                "Read each score against its own row of critical values. The smaller the level "
                "that it passes, the less easily chance explains it.",
                *(
                    Text(
                        "*<<name>>* <% if n %>passes <<level>>, and no smaller level listed."
                        "<% else %>passes none of the levels.<% endif %>",
                        name=feature.name,
                        n=n,
                        level=levels[n - 1],
                    )
                    for n, feature in sorted(zip(passed, features, strict=True), reverse=True)
                ),
            ],
        ),
        Number(
            "doubled",
            "Suppose that the sample were twice as large, with every count doubled. What would "
            "*<<names.third>>* score?",
            answer=2 * reported,
            decimals=2,
            within=(0, None),
            label=r"$\chi^2$",
            weight=2,
            mistakes={UNCHANGED: reported, QUADRUPLED: 4 * reported},
            solution=[
                "Multiplying every count by $k$ multiplies each total by $k$, and so each $E$ by "
                "$k^2 / k = k$. Every term, and so the score, is multiplied by $k$:",
                r"$$\frac{(kO - kE)^2}{kE} = k \, \frac{(O - E)^2}{E}, \qquad "
                r"2 \times <<reported>> = <<doubled>>$$",
            ],
        ),
        Number(
            "factor",
            "What is the smallest whole number by which every count could be multiplied to make "
            "all three features significant at the 0.1% level?",
            answer=factor,
            within=(1, None),
            weight=2,
            mistakes={ROUNDED_DOWN: factor(scores[0], scores[1]) - 1 or None},
            solution=[
                "A factor $k$ multiplies each score by $k$ and leaves its degrees of freedom "
                "alone. So $k$ must exceed each critical value divided by its score:",
                r"$$<% for score in [first, second, reported] %>\frac{<<strictest[loop.index0]>>}"
                r"{<<score>>} = <<rounded(strictest[loop.index0] / printed[loop.index0], 2)>>"
                r"<% if not loop.last %>, \qquad <% endif %><% endfor %>$$",
                "The smallest whole number above all three is <<factor>>.",
            ],
        ),
        lesson=r"$\chi^2$ measures evidence, not usefulness. It grows with the number of cells and "
        "with the size of the sample, so enough data makes even a weak association significant.",
        total=sum(columns),
        names=names,
        reported=reported,
        strictest=strictest,
        printed=[rounded(score, 2).value or score for score in scores],
    )


@problem(Tier.EASY, minutes=6, tags=["bookwork"], pooled=False)
def bookwork() -> Question:
    """Derive the expected counts from independence."""
    return Question(
        "A table counts $n$ examples by the value of a feature and by class. Row $i$, for the "
        "feature's $i$th value, has total $R_i$. Column $j$, for the $j$th class, has total $C_j$.",
        Written(
            "derivation",
            "Derive the count $E_{ij}$ expected in row $i$ and column $j$ if the feature and the "
            "class are independent.",
            answer=[
                "Estimate the probability of value $i$ by $R_i / n$, and that of class $j$ by "
                "$C_j / n$. Under independence, the probability of both is their product. Each "
                "of the $n$ examples falls in the cell with that probability, so",
                r"$$E_{ij} = n \times \frac{R_i}{n} \times \frac{C_j}{n} = \frac{R_i C_j}{n}.$$",
            ],
            rubric=[
                "Estimates both probabilities from the totals",
                "Multiplies them, giving independence as the reason",
                "Multiplies by $n$ to reach $R_i C_j / n$",
            ],
            mistakes={PROBABILITY: "stops at $R_i C_j / n^2$"},
            weight=3,
            space=7,
        ),
        Written(
            "use",
            r"Define the $\chi^2$ score, and explain how it is used to select features. Is that "
            "selection supervised?",
            answer=[
                r"$\chi^2 = \sum_{i,j} (O_{ij} - E_{ij})^2 / E_{ij}$, where $O_{ij}$ is the "
                "observed count. It is 0 when the counts match independence and grows as they "
                "depart from it, so features with high scores are kept. The columns are the "
                "class labels, so the selection is supervised."
            ],
            rubric=[
                "Sums $(O - E)^2 / E$ over every cell",
                "Keeps high scores, as evidence of dependence on the class",
                "Says that it is supervised, because it uses the labels",
            ],
            mistakes={BY_OBSERVED: "divides by $O$", UNSUPERVISED: "no model is trained"},
            weight=3,
            space=6,
        ),
        lesson="The expected counts are what a useless feature would give, with the same totals.",
    )
