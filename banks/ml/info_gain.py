"""Scoring a feature by the entropy of the class that it removes, and what such scores miss."""

import math
from collections.abc import Callable, Mapping, Sequence
from itertools import combinations
from typing import Annotated

from quizgen import (
    Card,
    Choice,
    Derived,
    Draw,
    Exact,
    Length,
    Math,
    Mistake,
    MultipleChoice,
    Number,
    NumberTable,
    Parameters,
    Question,
    Rational,
    Step,
    Table,
    Text,
    Tier,
    Written,
    log,
    problem,
    renamed,
    require,
    rounded,
)

from .scenarios.info_gain import (
    BY_GAIN,
    METHODS,
    PLAIN,
    SORTINGS,
    STORIES,
    UNSORTED,
    Method,
    Sorting,
    Story,
)
from .solvers import by_hand
from .solvers.information import (
    Counts,
    class_totals,
    entropy,
    grouped,
    information_gain,
    log2,
    logs_needed,
    weighted,
)
from .solvers.statistics import plain

CARD = Card(
    "Information gain",
    formulas={
        "Entropy, in bits": r"$H = -\sum_k p_k \log_2 p_k$, with $0 \log_2 0 = 0$",
        "Information gain": r"$IG = H - \sum_v \frac{n_v}{n} H_v$, where $n_v$ of the $n$ examples "
        "have the value $v$, and $H_v$ is their class entropy",
    },
    traps=[
        "Weight each branch by its size.",
        "Bits need logarithms to base 2.",
        "The gain is the entropy removed, not the entropy left.",
        "Ranking features one at a time misses redundancy, and features that work only together.",
        "Selection or extraction is one question; supervised or not is another.",
    ],
)

LOWEST = Mistake("kept-lowest", "Gain is uncertainty removed, so higher is better.")
NEW_COLUMNS = Mistake(
    "selection-or-extraction", "Selection keeps original columns; extraction computes new ones."
)
TIED_TO_LABELS = Mistake(
    "selection-means-supervised", "Selection and extraction can each use the labels or ignore them."
)
NATURAL_LOG = Mistake("natural-logarithm", "Natural logarithms give nats. Bits need base 2.")
UNWEIGHTED = Mistake("unweighted-branches", "Each branch's entropy is weighted by its size.")
LEFTOVER = Mistake("leftover-entropy", "That is the entropy left. The gain is the entropy removed.")
EQUAL_CLASSES = Mistake("equal-classes", "That holds only when the classes are equally common.")
UNWEIGHTED_LOGS = Mistake("unweighted-logs", "Each logarithm is weighted by its class's share.")
FEATURE_ENTROPY = Mistake("feature-entropy", "That is the entropy of the feature, not the class.")
EVENNESS = Mistake("evenness-reversed", "Entropy rises as the classes become more even.")
ADDED = Mistake("added-gains", "Gains do not add: split on both features at once.")
BY_RANK = Mistake("by-rank", "Gains taken one at a time do not show what features do together.")
HALF_AND_HALF = Mistake(
    "half-and-half", "Zero gain needs branches with the parent's class shares, not equal shares."
)

OPENING = "A model is to predict <<story.target>>. The sample holds <<total>> <<story.items>>. "
LN_2 = rounded(log(2), 40).value
LETTERS = "PQRSTUVW"
MOST_EXAMPLES = 100


class _Logs:
    """The logarithms that a question prints, and the entropies that are worked from them."""

    def __init__(self, numbers: Sequence[int], decimals: int = 3) -> None:
        self.numbers = numbers or [2]
        self.decimals = decimals
        self.step = Step("logs", [log2(n) for n in self.numbers], decimals=decimals + 1)
        self.printed = {n: rounded(log2(n), decimals + 1) for n in (1, *self.numbers)}

    def given(self) -> tuple[str, Table]:
        return (
            r"Measure entropy in bits, and take $0 \log_2 0 = 0$. You may use these values, with "
            r"$\log_2 (a/b) = \log_2 a - \log_2 b$.",
            Table.across(
                {"$x$": self.numbers, r"$\log_2 x$": [self.printed[n] for n in self.numbers]}
            ),
        )

    def entropy(self, counts: Sequence[int]) -> Callable[..., Exact]:
        return lambda logs: entropy(counts, dict(zip(self.numbers, logs, strict=True)))

    def entropies(self, rows: Counts) -> Callable[..., list[Exact]]:
        return lambda logs: [self.entropy(row)(logs) for row in rows]

    def working(self, lead: Text, counts: Sequence[int], result: str) -> Text:
        """A line that ends in `result`, the placeholder of an entropy."""
        total, present = sum(counts), [count for count in counts if count]
        if len(present) < 2:
            state = "only one class" if present else "no examples"
            return Text("<<lead>> <<state>>, so $H = 0$.", lead=lead, state=state)
        return Text(
            r"<<lead>> counts <<counts>>, so $H = <<plus(terms, '\\frac{#1}{#2}(#3 - #4)')>> = "
            f"<<{result}>>$.",
            lead=lead,
            counts=list(counts),
            terms=[
                (n, total, self.printed[total].trimmed(), self.printed[n].trimmed())
                for n in present
            ],
        )


TERM_BY_TERM = (
    r"A class with $c$ of a group's $n$ examples adds $-\frac{c}{n} \log_2 \frac{c}{n} = "
    r"\frac{c}{n}(\log_2 n - \log_2 c)$ to the group's entropy $H$."
)


def _gain_part(
    name: str,
    prompt: str,
    counts: Counts,
    branches: str,
    *,
    decimals: int = 3,
    weight: int,
    before: Sequence[Text | str] = (),
    after: Sequence[Text | str] = (),
    added: Exact | None = None,
) -> Number:
    """Ask for a gain, worked from the parts or steps "parent" and `branches`."""
    gain = information_gain(counts)
    parent = entropy(class_totals(counts))
    used = [row for row in counts if any(row)]
    mistakes = {
        UNWEIGHTED: parent - sum(map(entropy, used)) / len(used),
        LEFTOVER: parent - gain,
        NATURAL_LOG: gain * LN_2,
        ADDED: added,
    }
    return Number(
        name,
        prompt,
        answer=Derived(lambda whole, each: whole - weighted(each, counts), "parent", branches),
        decimals=decimals,
        by_hand=by_hand.gains([counts], decimals + 1),
        within=(0, log2(len(counts[0]))),
        unit="bits",
        weight=weight,
        # Even or pure branches make some wrong methods right, and they must be drawn too.
        mistakes={
            mistake: value
            for mistake, value in mistakes.items()
            if value is not None and abs(plain(value) - plain(gain)) * 10**decimals > 3
        },
        solution=[
            *before,
            "Weight each entropy by its share of the examples, and subtract from the class "
            "entropy of the whole sample.",
            Text(
                renamed(
                    r"$$IG = <<parent>> - \Bigl(<<plus(zip(shares, branches), "
                    r"'#1 \\times #2')>>\Bigr) = <<gain>>$$",
                    branches=branches,
                    gain=name,
                ),
                shares=[Math(r"\frac{<<n>>}{<<total>>}", n=sum(row)) for row in counts],
            ),
            *after,
        ],
    )


def _names(known: Sequence[str], count: int, stem: str) -> list[str]:
    return list(known) if len(known) == count else [f"{stem} {n + 1}" for n in range(count)]


def scored_features(draw: Draw) -> Parameters:
    story = draw.choice(STORIES)
    # Some scores start 0.0, so that comparing digits without their places goes wrong.
    scores = draw.sample(range(11, 98, 3), 3) + draw.sample(range(103, 420, 7), 3)
    features = draw.shuffled(story.flags)
    gains = [Rational(score, 1000) for score in draw.shuffled(scores)]
    return {
        "gains": dict(zip(features, gains, strict=True)),
        "keep": draw.integer(2, 4),
        "story": story,
        "method": draw.choice(METHODS),
    }


@problem(Tier.VERY_EASY, scored_features, minutes=2)
def keep_top(
    gains: dict[str, Rational], keep: int, story: Story = PLAIN, method: Method = BY_GAIN
) -> Question:
    """Keep the top-scoring features, and tell selection from extraction."""
    require(0 < keep < len(gains), "at least one feature must be kept, and one dropped")
    require(min(gains.values()) >= 0, "an information gain cannot be negative")
    ranked = sorted(gains, key=gains.__getitem__, reverse=True)
    require(gains[ranked[keep - 1]] > gains[ranked[keep]], "two features tie for the last place")
    kind, other = ("selection", "extraction") if method.selects else ("extraction", "selection")
    use = "supervised" if method.supervised else "unsupervised"
    return Question(
        "A model is to predict <<story.target>>. The table gives the information gain of each "
        "candidate feature.",
        Table.down({"Feature": gains, "Gain (bits)": gains.values()}),
        MultipleChoice(
            "kept",
            "A filter ranks the features by information gain and keeps the best <<keep>>. Which "
            "does it keep?",
            options=list(gains),
            shuffle=False,
            answer=ranked[:keep],
            mistakes={LOWEST: ranked[-keep:]},
            solution=[
                "From the highest gain to the lowest, the features are <<ranked>>.",
                "The cut falls between <<gains[ranked[keep - 1]]>> and <<gains[ranked[keep]]>>, "
                "so the filter keeps <<ranked[:keep]>>.",
            ],
        ),
        Choice(
            "kind",
            "A method <<method.does>>. What kind of method is it?",
            options={
                f"{labels}-{columns}": f"{labels.capitalize()} {columns}"
                for columns in ("selection", "extraction")
                for labels in ("supervised", "unsupervised")
            },
            shuffle=False,
            answer=f"{use}-{kind}",
            mistakes={
                NEW_COLUMNS: f"{use}-{other}",
                TIED_TO_LABELS: f"{'' if method.selects else 'un'}supervised-{kind}",
            },
            solution=[
                "<% if method.selects %>The columns that remain are original ones, so it is "
                "selection.<% else %>It computes new columns, so it is extraction.<% endif %> "
                "<% if method.supervised %>It needs the class labels, so it is supervised."
                "<% else %>It never looks at the class labels, so it is unsupervised.<% endif %>"
            ],
        ),
        lesson="A higher gain means that a feature, taken alone, says more about the class.",
        ranked=ranked,
    )


def three_classes(draw: Draw) -> Parameters:
    total = draw.choice((20, 24, 25, 30, 40, 50))
    low, high = sorted(draw.sample(range(2, total - 1), 2))
    counts = [low, high - low, total - high]
    draw.require(min(counts) > 1 and max(counts) >= 2 * min(counts))
    return {"counts": counts, "story": draw.choice(SORTINGS)}


@problem(Tier.EASY, three_classes, minutes=4)
def class_entropy(counts: Annotated[list[int], Length(2)], story: Sorting = UNSORTED) -> Question:
    """Compute the entropy of the classes."""
    total = sum(class_totals([counts]))
    classes = _names(story.classes, len(counts), "class")
    source = next(index for index, count in enumerate(counts) if count)
    target = (source + 1) % len(counts)
    lead = counts[source] - counts[target]
    change = "rises" if lead > 1 else "falls" if lead < 1 else "same"
    logs = _Logs(logs_needed([counts]))
    return Question(
        "A training set holds <<total>> <<story.items>>, labelled as follows.",
        Table([counts], columns=classes, labels=["Count"], corner="Label"),
        *logs.given(),
        logs.step,
        Number(
            "entropy",
            "What is the class entropy of the training set?",
            answer=logs.entropy(counts),
            decimals=3,
            by_hand=by_hand.entropies([counts], logs.decimals + 1),
            within=(0, log2(len(counts))),
            label="$H$",
            unit="bits",
            weight=3,
            mistakes={
                NATURAL_LOG: entropy(counts) * LN_2,
                EQUAL_CLASSES: log2(len(counts)),
                UNWEIGHTED_LOGS: sum(log2(total) - log2(count) for count in counts if count),
            },
            solution=[TERM_BY_TERM, logs.working(Text("The training set has"), counts, "entropy")],
        ),
        Choice(
            "change",
            "One label is then corrected from “<<source>>” to “<<target>>”. What happens to the "
            "class entropy? No calculation is needed.",
            options={"rises": "It rises", "falls": "It falls", "same": "It stays the same"},
            shuffle=False,
            answer=change,
            mistakes={EVENNESS: {"rises": "falls", "falls": "rises"}.get(change)},
            solution=[
                "The counts <<pair>> become <<[pair[0] - 1, pair[1] + 1]>>. <<reason>>",
            ],
        ),
        lesson=r"Entropy is 0 when there is only one class, and greatest, at $\log_2 K$ bits, when "
        "all $K$ classes are equally common.",
        total=total,
        source=classes[source],
        target=classes[target],
        pair=[counts[source], counts[target]],
        reason={
            "rises": "They are more even, so the entropy rises.",
            "falls": "They are less even, so the entropy falls.",
            "same": "They have only changed places, so the entropy stays the same.",
        }[change],
    )


def _rough_gain(counts: Counts) -> float:
    """The gain as a float, which a draw's search can compare quickly."""
    gain = information_gain(counts)
    return float(gain.p / gain.q)


def uneven_split(draw: Draw) -> Parameters:
    sizes = draw.choice(
        [(4, 6, 10), (3, 5, 12), (3, 7, 10), (4, 8, 12), (5, 8, 12), (4, 6, 15), (5, 10, 15)]
    )
    # Always one pure branch and two mixed ones, so that every student has the same work.
    pure = draw.integer(0, 1)
    firsts = [
        draw.choice((0, size)) if index == pure else draw.integer(1, size - 1)
        for index, size in enumerate(sizes)
    ]
    counts = [[first, size - first] for first, size in zip(firsts, sizes, strict=True)]
    draw.require(2 * sum(firsts) != sum(sizes) and _rough_gain(counts) > 0.08)
    left = [entropy(row) for row in counts]
    draw.require(50 * abs(weighted(left, counts) - sum(left) / 3) > 1)
    # A story lists its values from the least likely to give the first class to the most.
    counts.sort(key=lambda row: row[0] / sum(row))
    return {"counts": counts, "story": draw.choice(STORIES)}


@problem(Tier.MODERATE, uneven_split, minutes=7)
def split(counts: list[list[int]], story: Story = PLAIN) -> Question:
    """Compute the information gain of an uneven split."""
    totals = class_totals(counts)
    gain = information_gain(counts)
    # A slight gain is a difference of close entropies, which then need more decimals too.
    decimals = min(max(3, 1 - math.floor(math.log10(gain))), 19) if gain > 0 else 3
    logs = _Logs(logs_needed([totals, *counts]), decimals)
    values = _names(story.values, len(counts), "value")
    classes = _names(story.classes, len(totals), "class")
    whole, of_feature = entropy(totals), entropy(list(map(sum, counts)))
    return Question(
        OPENING + "The table counts them by <<feature>> and by class.",
        Table(counts, columns=classes, labels=values, corner=story.feature),
        *logs.given(),
        *(["A value with no examples has entropy 0."] if not all(map(any, counts)) else []),
        logs.step,
        Number(
            "parent",
            "What is the class entropy of the whole sample?",
            answer=logs.entropy(totals),
            decimals=decimals,
            by_hand=by_hand.entropies([totals], decimals + 1),
            within=(0, log2(len(totals))),
            unit="bits",
            weight=2,
            mistakes={
                NATURAL_LOG: whole * LN_2 or None,
                FEATURE_ENTROPY: None if of_feature == whole else of_feature,
            },
            solution=[TERM_BY_TERM, logs.working(Text("The whole sample has"), totals, "parent")],
        ),
        NumberTable(
            "branches",
            "Find the class entropy, in bits, of the <<story.items>> with each value of "
            "<<feature>>.",
            answer=logs.entropies(counts),
            decimals=decimals,
            by_hand=by_hand.entropies(counts, decimals + 1),
            within=(0, log2(len(totals))),
            columns=values,
            weight=3,
            mistakes={NATURAL_LOG: [entropy(row) * LN_2 for row in counts]},
            solution=[
                logs.working(Text("The branch “<<v>>” has", v=value), row, f"branches[{index}]")
                for index, (value, row) in enumerate(zip(values, counts, strict=True))
            ],
        ),
        _gain_part(
            "gain",
            "What is the information gain of <<feature>>?",
            counts,
            "branches",
            decimals=decimals,
            weight=2,
        ),
        lesson="The gain is the entropy that a split removes. A branch counts in proportion to "
        "its size, so a small pure branch is worth little.",
        total=sum(totals),
        feature="the feature" if story is PLAIN else Text("the feature *<<story.feature>>*"),
    )


class _Sample:
    """Examples with a label and several features, all 0 or 1. The features go by letters."""

    def __init__(self, features: Counts, labels: Sequence[int], story: Story) -> None:
        require(3 <= len(features) <= len(LETTERS), f"there must be 3 to {len(LETTERS)} features")
        require(len(labels) <= MOST_EXAMPLES, f"there can be at most {MOST_EXAMPLES} examples")
        require(
            all(len(feature) == len(labels) for feature in features),
            "each feature must list one value for each label",
        )
        require(set(labels) == {0, 1}, "the labels must be 0 or 1, and include both")
        require(all({*feature} <= {0, 1} for feature in features), "feature values must be 0 or 1")
        self.features = dict(zip(LETTERS, features, strict=False))
        self.labels, self.story = labels, story
        self.totals = [labels.count(0), labels.count(1)]
        self._groups: dict[str, dict[tuple[int, ...], list[int]]] = {}
        self.gains = {letter: self.gain(letter) for letter in self.features}
        self.ranked = sorted(self.gains, key=lambda x: plain(self.gains[x]), reverse=True)

    def groups(self, letters: str) -> dict[tuple[int, ...], list[int]]:
        if letters not in self._groups:
            self._groups[letters] = grouped(self.labels, *(self.features[x] for x in letters))
        return self._groups[letters]

    def counts(self, letters: str) -> list[list[int]]:
        return list(self.groups(letters).values())

    def gain(self, letters: str) -> Exact:
        return information_gain(self.counts(letters))

    def logs(self, *pairs: str) -> _Logs:
        """Those that the pairs need, and all small ones, so that none points at an answer."""
        rows = [self.totals, *(row for pair in pairs for row in self.counts(pair))]
        return _Logs(sorted({*range(2, 8), *logs_needed(rows)}))

    def shown(self) -> tuple[Text, Table]:
        flags = self.story.flags
        is_named = len(flags) >= len(self.features)
        names = [f"{x}: {flags[i]}" if is_named else x for i, x in enumerate(self.features)]
        return (
            Text(
                OPENING + "Each column below is one of them. A feature is 1 when present and 0 "
                "when absent<% if story.classes %>, and $y = 1$ means “<<story.classes[0]>>”"
                "<% else %>, and $y$ is the class<% endif %>. The *joint gain* of two features is "
                "the information gain of splitting on both at once, with a branch for each "
                "combination of their values."
            ),
            Table.across(
                {
                    "Example": range(1, len(self.labels) + 1),
                    **dict(zip(names, self.features.values(), strict=True)),
                    "$y$": self.labels,
                }
            ),
        )

    def branch_working(self, pair: str, step: str, logs: _Logs) -> list[Text]:
        return [
            logs.working(
                Text("(<<p[0]>>, <<p[1]>>) = <<v>> has", p=pair, v=values), row, f"{step}[{index}]"
            )
            for index, (values, row) in enumerate(self.groups(pair).items())
        ]

    def parent_working(self, logs: _Logs) -> list[Text | str]:
        return [
            TERM_BY_TERM + " Counts are of $y = 0$ and then $y = 1$.",
            logs.working(Text("The whole sample has"), self.totals, "parent"),
        ]


def _rough(labels: Sequence[int], *features: Sequence[int]) -> float:
    return _rough_gain(list(grouped(labels, *features).values()))


def _flipped(draw: Draw, bits: Sequence[int], count: int) -> list[int]:
    places = draw.sample(range(len(bits)), count)
    return [1 - bit if place in places else bit for place, bit in enumerate(bits)]


def near_copies(draw: Draw) -> Parameters:
    ones = draw.integer(5, 7)
    labels = [0] * (12 - ones) + [1] * ones
    top = _flipped(draw, labels, 2)
    right = [place for place in range(12) if top[place] == labels[place]]
    twin = list(top)
    twin[draw.choice(right)] ^= 1
    alone, second = _rough(labels, top), _rough(labels, twin)
    draw.require(alone > second + 0.02)
    floor = _rough(labels, top, twin)
    others = draw.rng.integers(0, 2, (24, 12)).tolist()
    weak = (
        other
        for other in others
        if 4 <= sum(other) <= 8 and 0.01 < _rough(labels, other) < second - 0.02
    )
    found: list[tuple[float, list[int]]] = []
    for other in weak:
        found = sorted([*found, (_rough(labels, top, other), other)])
        if found[-1][0] > max(floor, found[0][0]) + 0.1 and len(found) > 1:
            break
    else:
        draw.require(False, "no weak feature complements the best one")
    # Negating a feature changes no gain, but hides a near copy from a glance.
    features = [top, twin, found[0][1], found[-1][1]]
    features = [[1 - bit for bit in one] if draw.chance(0.3) else one for one in features]
    return {"features": draw.shuffled(features), "labels": labels, "story": draw.choice(STORIES)}


@problem(Tier.HARD, near_copies, minutes=13)
def redundancy(features: list[list[int]], labels: list[int], story: Story = PLAIN) -> Question:
    """Expose redundancy among the top-scoring features."""
    sample = _Sample(features, labels, story)
    gains = sample.gains
    top, second, third, *_ = sample.ranked
    require(gains[top] > gains[second] > gains[third], "features tie for first or second place")
    joint = {other: sample.gain(top + other) for other in gains if other != top}
    best, next_best, *_ = sorted(joint, key=joint.__getitem__, reverse=True)
    require(joint[best] > joint[next_best], "two features tie as the best one's partner")
    require(best != second, "the two best features are also the best pair, so none is redundant")
    logs = sample.logs(*(top + other for other in joint))
    agree = sum(a == b for a, b in zip(sample.features[top], sample.features[second], strict=True))
    return Question(
        *sample.shown(),
        "Only two features can be kept. Taken one at a time, their gains are as follows.",
        Table.across({"Feature": gains, "Gain (bits)": [rounded(g, 3) for g in gains.values()]}),
        *logs.given(),
        logs.step,
        Step("parent", logs.entropy(sample.totals), decimals=3),
        Step("top_branches", logs.entropies(sample.counts(top + second)), decimals=3),
        _gain_part(
            "top_gain",
            "A filter keeps the two features with the highest gains. What is their joint gain?",
            sample.counts(top + second),
            "top_branches",
            weight=3,
            before=[
                "The filter keeps <<top>> and <<second>>.",
                *sample.branch_working(top + second, "top_branches", logs),
            ],
            added=gains[top] + gains[second],
        ),
        Choice(
            "partner",
            "Which feature has the highest joint gain with <<top>>?",
            options=list(joint),
            shuffle=False,
            answer=best,
            weight=2,
            space=5,
            mistakes={BY_RANK: second},
            solution=[
                "Split on <<top>> with each other feature in turn. The pair that leaves the least "
                "entropy gains the most.",
                Table(
                    [
                        [
                            Math("<<c>>", c=list(map(tuple, sample.counts(top + other)))),
                            rounded(entropy(sample.totals) - gain, 3),
                        ]
                        for other, gain in joint.items()
                    ],
                    columns=["Class counts of the branches", "Entropy left"],
                    labels=[f"{top} and {other}" for other in joint],
                ),
            ],
        ),
        Step("best_branches", logs.entropies(sample.counts(top + best)), decimals=3),
        _gain_part(
            "best_gain",
            "What is the highest joint gain that <<top>> has with another feature?",
            sample.counts(top + best),
            "best_branches",
            weight=2,
            before=sample.branch_working(top + best, "best_branches", logs),
            added=gains[top] + gains[best],
        ),
        Written(
            "why",
            "Does ranking the features one at a time choose the best two here? Explain why, "
            "from the data.",
            answer="No. <<top>> and <<second>> <<relation>> on <<matches>> of the <<total>> "
            "examples. Adding <<second>> takes the gain of <<top>> from <<alone>> to <<top_gain>> "
            "bits, while <<best>>, which scores less alone, takes it to <<best_gain>>. A ranking "
            "compares each feature with the class but never with those already kept, so it misses "
            "redundancy.",
            rubric=[
                "Says no, and shows that <<second>> adds less to <<top>> than <<best>> does",
                "Says that a ranking ignores what features share with one another",
            ],
            mistakes={ADDED: "the two highest gains must make the best pair"},
            weight=2,
            space=4,
        ),
        solution=sample.parent_working(logs),
        lesson="A feature is worth what it adds to those already kept, not what it scores alone.",
        total=len(labels),
        top=top,
        second=second,
        best=best,
        relation="agree" if 2 * agree >= len(labels) else "take opposite values",
        matches=max(agree, len(labels) - agree),
        alone=rounded(gains[top], 3),
    )


def _highest(gains: Mapping[str, Exact]) -> list[str]:
    most = max(gains.values(), key=plain)
    return [name for name, gain in gains.items() if gain == most]


def exclusive_or(draw: Draw) -> Parameters:
    half = draw.choice((7, 8))
    same = draw.choice([n for n in range(2, half - 1) if 2 * n != half])
    rows = [(0, 0), (1, 1)] * same + [(0, 1), (1, 0)] * (half - same)
    rows = sorted(draw.shuffled(rows), key=lambda row: row[0] ^ row[1])
    labels = [first ^ second for first, second in rows]

    def with_ones(in_zeros: int) -> list[int]:
        """A feature present in half the examples, so that no row stands out by its total."""
        shares = ((in_zeros, 2 * same), (half - in_zeros, 2 * (half - same)))
        return [bit for n, size in shares for bit in draw.shuffled([1] * n + [0] * (size - n))]

    shifts = (0, draw.choice((-1, 1)), draw.choice((-2, 2)))
    features = [*map(list, zip(*rows, strict=True)), *(with_ones(same + shift) for shift in shifts)]
    pure = [
        pair
        for pair in combinations(features, 2)
        if not any(map(all, grouped(labels, *pair).values()))
    ]
    draw.require(len(pure) == 1 and len(set(map(tuple, features))) == len(features))
    return {"features": draw.shuffled(features), "labels": labels, "story": draw.choice(STORIES)}


@problem(Tier.VERY_HARD, exclusive_or, minutes=17)
def hidden_pair(features: list[list[int]], labels: list[int], story: Story = PLAIN) -> Question:
    """Find a pair of features that predict together but have no gain alone."""
    sample = _Sample(features, labels, story)
    gains = sample.gains
    require(gains[sample.ranked[1]] > gains[sample.ranked[2]], "features tie for second place")
    top = "".join(sorted(sample.ranked[:2]))
    joint = {a + b: sample.gain(a + b) for a, b in combinations(gains, 2)}
    best, *rivals = _highest(joint)
    require(not rivals, "two pairs tie for the highest joint gain")
    useless = [letter for letter, gain in gains.items() if gain == 0]
    require(set(best) <= set(useless), "each feature of the best pair must have zero gain alone")
    logs = sample.logs(top, best)
    halved = [x for x in gains if all(no == yes for no, yes in sample.counts(x))]
    is_pure = joint[best] == entropy(sample.totals)
    search = (
        "No pair can gain more than the class entropy, and a pair gains all of it only if no two "
        "examples with the same two values differ in class. One clash rules a pair out, and "
        "only <<list_best>> have none."
    )
    every_pair = Table.across(
        {"Pair": joint, "Joint gain": [rounded(g, 3) for g in joint.values()]}
    )
    return Question(
        *sample.shown(),
        *logs.given(),
        logs.step,
        Step("parent", logs.entropy(sample.totals), decimals=3),
        MultipleChoice(
            "zero",
            "Which features, taken alone, have an information gain of exactly 0?",
            options=list(gains),
            shuffle=False,
            answer=useless,
            weight=2,
            space=3,
            mistakes={HALF_AND_HALF: halved or None},
            solution=[
                "A gain is 0 exactly when every branch has the class shares of the whole sample, "
                "here <<totals[0]>> to <<totals[1]>>. That test needs no logarithms.",
                Table(
                    [
                        [
                            Math("<<c>>", c=list(map(tuple, sample.counts(x)))),
                            rounded(gain, 3).trimmed(),
                        ]
                        for x, gain in gains.items()
                    ],
                    columns=["Class counts of the branches", "Gain"],
                    labels=list(gains),
                ),
            ],
        ),
        Step("top_branches", logs.entropies(sample.counts(top)), decimals=3),
        _gain_part(
            "top_gain",
            "A filter keeps the two features with the highest gains taken alone. What is their "
            "joint gain?",
            sample.counts(top),
            "top_branches",
            weight=3,
            before=[
                "The filter keeps <<top[0]>> and <<top[1]>>.",
                *sample.branch_working(top, "top_branches", logs),
            ],
            added=gains[top[0]] + gains[top[1]],
        ),
        MultipleChoice(
            "pair",
            "Which two features have the highest joint gain of any pair?",
            options=list(gains),
            shuffle=False,
            answer=list(best),
            weight=3,
            space=4,
            mistakes={BY_RANK: list(top)},
            solution=[search] if is_pure else ["Work out each pair's joint gain.", every_pair],
        ),
        Step("best_branches", logs.entropies(sample.counts(best)), decimals=3),
        _gain_part(
            "best_gain",
            "What is the highest joint gain of any pair?",
            sample.counts(best),
            "best_branches",
            weight=2,
            before=sample.branch_working(best, "best_branches", logs),
            added=0,
        ),
        Written(
            "search",
            "Forward selection starts with no features, and each time adds the one that raises "
            "the gain most. Backward elimination starts with all of them, and each time drops the "
            "one whose removal lowers the gain least. Does forward selection find the best pair "
            "here? Explain, and compare how the two searches judge a feature.",
            answer="No. Its first step judges features alone, so it takes <<first>>, and never "
            "drops it. The best pair is <<list_best>>, each of which has zero gain alone: either "
            "one says something about the class only once the other is known. Backward "
            "elimination judges each feature with the others present, so it can see what the two "
            "do together. It is still greedy, and on a small sample it may drop one of them early.",
            rubric=[
                "Says no, because the first step takes <<first>>, which is not in the best pair",
                "Explains that <<list_best>> inform only together",
                "Says that backward elimination judges a feature alongside the others",
            ],
            mistakes={BY_RANK: "a feature with zero gain can never help"},
            weight=3,
            space=5,
        ),
        solution=sample.parent_working(logs),
        lesson="Zero gain means that a feature is useless alone, not that it is useless.",
        total=len(labels),
        totals=sample.totals,
        top=top,
        first=" or ".join(_highest(gains)),
        list_best=list(best),
    )


@problem(Tier.EASY, minutes=6, tags=["bookwork"], pooled=False)
def bookwork() -> Question:
    """Contrast selection with extraction, and say why scoring needs labels."""
    return Question(
        "A data set has $m$ features, and a model is to use only $k$ inputs, where $k < m$.",
        Written(
            "contrast",
            "Contrast feature selection with feature extraction. Give an example and an advantage "
            "of each.",
            answer="Selection keeps $k$ of the original columns, such as those with the highest "
            "information gain. They keep their meaning, and the rest need not be measured. "
            "Extraction computes $k$ new columns from the original ones, as PCA does. Each can "
            "draw on all $m$ features, so it can keep what is spread over many, but it is harder "
            "to interpret.",
            rubric=[
                "Says that selection keeps original columns, with an example",
                "Says that extraction computes new columns, with an example",
                "Gives an advantage of each",
            ],
            mistakes={NEW_COLUMNS: "PCA picks the best columns"},
            weight=3,
            space=6,
        ),
        Written(
            "labels",
            "Why does scoring a feature by information gain need labels? Does every method of "
            "selection need them?",
            answer="The gain is the entropy of the class, less the size-weighted entropy of the "
            "class within each value of the feature. Both come from counts of labels, so without "
            "labels there is nothing to score against. Not every method needs them: dropping "
            "the features of least variance selects without labels.",
            rubric=[
                "Says that the gain is a fall in the entropy of the class",
                "Says that this entropy is computed from the labels",
                "Says no, and names a way to select without labels",
            ],
            mistakes={TIED_TO_LABELS: "selection is always supervised"},
            weight=3,
            space=5,
        ),
        lesson="Selection or extraction describes the columns that come out. Supervised or "
        "unsupervised describes whether labels go in.",
    )
