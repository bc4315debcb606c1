"""What it means to learn: task, performance measure and experience."""

from itertools import pairwise
from typing import Annotated, Literal, get_args

from quizgen import (
    Axis,
    Card,
    Choice,
    Content,
    Count,
    Draw,
    Exact,
    Given,
    Length,
    Line,
    Marker,
    Matching,
    Mistake,
    MultipleChoice,
    Number,
    NumberTable,
    Parameters,
    Plot,
    Proportion,
    Question,
    Rational,
    Step,
    Stroke,
    Table,
    Text,
    Tier,
    Written,
    YesNo,
    problem,
    require,
    rounded,
)

from .scenarios.tpe import APPLICATIONS, PLAIN, REMARKS, STORIES, Application, Remark, Story
from .solvers import by_hand
from .solvers.leakage import clean_accuracy
from .solvers.ranges import PositiveCount
from .solvers.sampling import (
    CUTOFF,
    break_even_cases,
    change_variance,
    direction,
    is_real_rise,
    standard_errors,
    variance,
)
from .solvers.statistics import is_share, mean, root, sum_of_squares

CARD = Card(
    "Task, performance and experience",
    formulas={
        "Standard error of an accuracy $p$ on $n$ cases": r"$\mathrm{SE} = \sqrt{p(1-p)/n}$",
        "Standard error of a change": r"$\sqrt{\mathrm{SE}_1^2 + \mathrm{SE}_2^2}$",
    },
    traps=[
        "T is the job, E is what the program learns from, and P is a score. Keep them apart.",
        "P must come from unseen cases: a memoriser is perfect on its training data.",
        "A constant program has not learned, however high its score.",
        "Look for an overall rise beyond the noise. A small dip does not cancel it.",
    ],
)

MERGED = Mistake(
    "merged-components",
    "T is the job, E is what the program learns from, and P is a score for the job.",
)
MODEL_AS_EXPERIENCE = Mistake(
    "model-as-experience", "The model is what gets trained. E is what it is trained on."
)
TRAINING_SCORE = Mistake(
    "trusted-training-score",
    "A score on cases that the program has seen can come from memory alone.",
)
CONSTANT_CREDITED = Mistake(
    "credited-constant", "A score that does not improve with experience shows no learning."
)
SWAPPED_AUTHORS = Mistake(
    "swapped-definitions", "Samuel's view is the informal one, and Mitchell's the testable one."
)
IGNORED_NOISE = Mistake(
    "ignored-noise", "A change within the noise could come from the choice of test cases alone."
)
NEVER_FALLS = Mistake(
    "never-falls", "“It never falls” admits a constant program and rejects a learner that dips."
)
NO_ROOT = Mistake("no-square-root", "This is the variance. The standard error is its square root.")
TRAINING_SIZE = Mistake(
    "training-size", "The $n$ of a standard error is the size of the test, not of the training set."
)
ADDED_ERRORS = Mistake("added-errors", "Standard errors do not add. Their squares do.")
ONE_ERROR = Mistake("one-error", "Both accuracies are noisy, so both count in the change's error.")
BACKWARDS = Mistake("backwards", "A change is the later accuracy minus the earlier one.")
GUESSES_EVENLY = Mistake(
    "guesses-evenly",
    "A fixed answer is right as often as its class occurs, and classes need not be equally common.",
)
UNWEIGHTED_POOL = Mistake(
    "unweighted-pool", "The two sets differ in size, so pool their counts, not their accuracies."
)
OTHER_SHARE = Mistake("other-share", "This is the share of new cases, not of repeated ones.")
LEAK_IGNORED = Mistake("leak-ignored", "Test cases that were trained on must be left out.")
CORRECTED_ONCE = Mistake(
    "corrected-once",
    "The leaked cases stay in every larger training set, so correct those runs too.",
)
KEPT_IN_TOTAL = Mistake("kept-in-total", "The leaked cases must leave the size of the test too.")
ON_THE_CUTOFF = Mistake("rounded-down", "At this size the change does not yet exceed the cutoff.")

NOISE_RULE = (
    r"An accuracy $p$ on $n$ test cases has standard error $\mathrm{SE} = \sqrt{p(1-p)/n}$. Treat "
    "any two accuracies as independent, so that the change between them has standard error "
    r"$\sqrt{\mathrm{SE}_1^2 + \mathrm{SE}_2^2}$. Call a change *real* if its size is more than "
    f"{CUTOFF} of its standard errors."
)


def an_application(draw: Draw) -> Parameters:
    return {"application": draw.choice(APPLICATIONS)}


@problem(Tier.VERY_EASY, an_application, minutes=2)
def components(application: Application) -> Question:
    """Match the task, the performance measure and the experience."""
    right = {"T": "task", "P": "measure", "E": "experience"}
    return Question(
        "<<application.setting>>, and wants a sound test of whether it learns.",
        Matching(
            "triple",
            "Choose the best description of each component of Mitchell's definition.",
            items={"T": "The task", "P": "The performance measure", "E": "The experience"},
            options={
                "task": "<<cap(application.task)>>",
                "measure": "<<cap(application.measure)>>",
                "experience": "<<cap(application.experience)>>",
                "training_score": "<<cap(application.training_score)>>",
                "model": "<<cap(application.model)>> inside the program",
            },
            shuffle=False,
            answer=right,
            mistakes={
                MERGED: right | {"T": "experience", "E": "task"},
                TRAINING_SCORE: right | {"P": "training_score"},
                MODEL_AS_EXPERIENCE: right | {"E": "model"},
            },
            solution=[
                "The task T is the job to be done: <<application.task>>.",
                "The measure P scores that job on cases that the program has not seen: "
                "<<application.measure>>. A score on its training cases could come from memory.",
                "The experience E is what it learns from: <<application.experience>>. The "
                "model is only the means of learning.",
            ],
        ),
        lesson="Ask what the program does (T), how that is scored on unseen cases (P), and what "
        "it learns from (E).",
    )


Flaw = Literal["studying", "collecting", "model", "rules", "training-score", "amount"]

# The component that is spoilt, what stands in its place, and what is wrong with that.
FLAWS: dict[Flaw, tuple[str, str, str]] = {
    "studying": (
        "T",
        "studying <<application.experience>>",
        "It describes the training, not the job that the training is for.",
    ),
    "collecting": (
        "T",
        "storing as much training data as possible",
        "It describes gaining experience, not the job that P scores.",
    ),
    "model": (
        "E",
        "<<application.model>> inside the program",
        "It names the model that is trained, not what the model is trained on.",
    ),
    "rules": (
        "E",
        "the instructions that its programmers wrote for the job",
        "Instructions are hand-coded behaviour, not something that the program learns from.",
    ),
    "training-score": (
        "P",
        "<<application.training_score>>",
        "It is taken on cases that the program has seen, so memory alone could earn it.",
    ),
    "amount": (
        "P",
        "the amount of training that the program has been through",
        "It measures the experience, and would grow even if the program never improved.",
    ),
}


def a_flawed_triple(draw: Draw) -> Parameters:
    remarks = draw.sample(REMARKS, 3)
    draw.require(len({remark.view for remark in remarks}) > 1, "the remarks all take one view")
    return an_application(draw) | {"flaw": draw.choice(get_args(Flaw)), "remarks": remarks}


@problem(Tier.EASY, a_flawed_triple, minutes=5)
def repair(application: Application, flaw: Flaw, remarks: list[Remark]) -> Question:
    """Tell Samuel's definition from Mitchell's, and repair a faulty triple."""
    require(0 < len(remarks) == len(set(remarks)), "give one or more remarks, each only once")
    sound = {"T": application.task, "P": application.measure, "E": application.experience}
    faulty, wording, why = FLAWS[flaw]
    stated = sound | {faulty: wording}
    views = {remark.name: remark.view for remark in remarks}
    swap = {"samuel": "mitchell", "mitchell": "samuel"}
    return Question(
        "<<application.setting>>. The plan gives this task T, performance measure P and "
        "experience E. Exactly one of them is faulty.",
        "\n".join(f"- **{letter}:** {text}" for letter, text in stated.items()),
        Choice(
            "faulty",
            "Which component is faulty?",
            options=["T", "P", "E"],
            shuffle=False,
            answer=faulty,
            solution=[f"{faulty} is given as “{wording}”. {why}"],
        ),
        Written(
            "repair",
            "Say what is wrong with the faulty component, and write a sound one in its place.",
            answer=f"{why} A sound {faulty} is: {sound[faulty]}.",
            rubric=[f"Explains the fault in {faulty}", f"Gives a sound {faulty} for this program"],
            mistakes={
                MERGED: "offers a replacement that restates another component",
                TRAINING_SCORE: "offers another score on the training data"
                if faulty == "P"
                else None,
            },
            weight=2,
        ),
        Matching(
            "views",
            "Other teams say these things about their own programs. To whose definition of "
            "learning does each remark most directly appeal?",
            items={remark.name: f"“{remark.text}”" for remark in remarks},
            options={
                "samuel": "Samuel's (1959)",
                "mitchell": "Mitchell's (1997)",
                "neither": "Neither: this is not learning",
            },
            reuse=True,
            shuffle=False,
            answer=views,
            mistakes={
                SWAPPED_AUTHORS: {name: swap.get(view, view) for name, view in views.items()},
                CONSTANT_CREDITED: views | {"always-high": "mitchell"}
                if "always-high" in views
                else None,
            },
            solution=[f"“{remark.text}” {remark.why}" for remark in remarks],
            weight=2,
        ),
        lesson="Samuel says where the behaviour comes from. Mitchell says how to test for it, "
        "and his test needs a separate T, P and E.",
    )


def _sizes(draw: Draw) -> list[int]:
    first, factor = draw.choice([100, 200, 250, 300, 500]), draw.choice([3, 4, 5])
    return [first, first * factor, first * factor**2]


def _is_clear(before: float, after: float, cases: int, later_cases: int) -> bool:
    """Whether a change is so far from the cutoff that no rounding could alter the verdict."""
    spread = before * (1 - before) / cases + after * (1 - after) / later_cases
    return not 1.7**2 < (after - before) ** 2 / spread < 2.3**2


def _check_curve(sizes: list[int], accuracies: list[Rational]) -> None:
    require(2 <= len(sizes) <= 12, "give from 2 to 12 training sizes")
    require(all(0 <= a < b for a, b in pairwise(sizes)), "the training sizes must increase")
    require(len(accuracies) == len(sizes), "give one accuracy for each training size")
    require(all(map(is_share, accuracies)), "an accuracy must be a number from 0 to 1")


def _weigh(label: str, before: Exact, after: Exact, cases: int, later_cases: int) -> Content:
    """The working that holds one change against its noise."""
    spread = change_variance(before, after, cases, later_cases)
    z = standard_errors(before, after, cases, later_cases)
    verdict = ("within the noise", "a real rise", "a real fall")[direction(after - before, spread)]
    return Text(
        r"<<label>>: the change is $<<change>>$, and "
        r"$$\mathrm{SE} = \sqrt{\frac{<<p>> \times <<1 - p>>}{<<n>>} + "
        r"\frac{<<q>> \times <<1 - q>>}{<<m>>}} = <<error>>$$"
        "<% if z is not none %>The ratio of change to error is $<<z>>$, so this"
        "<% else %>This<% endif %> is <<verdict>>.",
        label=label,
        p=before,
        q=after,
        n=cases,
        m=later_cases,
        change=rounded(after - before, 4).trimmed(),
        error=rounded(root(spread), 4),
        z=None if z is None else rounded(z, 2),
        verdict=verdict,
    )


def a_curve(draw: Draw) -> Parameters:
    cases = draw.choice([200, 400, 500, 800, 1000])
    big = 14 if cases < 400 else 9
    small, rise = [-2, -1, 1, 2, 3], range(big - 3, big + 4)
    fall = [-step for step in rise]
    shapes = [(rise, small), (rise, small), (small, rise), (rise, rise)]
    shapes += [(small, small), (small, small), (rise, fall), (small, fall)]
    points = [draw.integer(58, 76)]
    for steps in draw.choice(shapes):
        points.append(points[-1] + draw.choice(steps))
    draw.require(max(points) <= 96)
    pairs = [*pairwise(points), (points[0], points[-1])]
    draw.require(all(_is_clear(a / 100, b / 100, cases, cases) for a, b in pairs))
    return {
        "sizes": _sizes(draw),
        "accuracies": [Rational(point, 100) for point in points],
        "test_size": cases,
        "story": draw.choice(STORIES),
    }


@problem(Tier.MODERATE, a_curve, minutes=9)
def real_change(
    sizes: list[int], accuracies: list[Rational], test_size: int, story: Story = PLAIN
) -> Question:
    """Weigh changes in accuracy against sampling noise."""
    _check_curve(sizes, accuracies)
    spreads = [variance(p, test_size) for p in accuracies]
    changes = [after - before for before, after in pairwise(accuracies)]
    steps = {f"step{i + 1}": f"From {a} to {b}" for i, (a, b) in enumerate(pairwise(sizes))}
    words = ("noise", "rise", "fall")
    overall = accuracies[-1] - accuracies[0]
    learns = is_real_rise(accuracies[0], accuracies[-1], test_size, test_size)
    p, q = accuracies[-2:]
    before, after = by_hand.floats(spreads[-2:])
    return Question(
        "A program is trained to <<story.task>>. After each amount of training it is tested on "
        "<<test_size>> unseen <<story.cases>>.",
        Table.across({"Training <<story.cases>>": sizes, "Test accuracy": accuracies}),
        NOISE_RULE + " Answer in decimals, not percentages.",
        NumberTable(
            "changes",
            "Find the change in accuracy at each step, with its sign.",
            answer=changes,
            within=(-1, 1),
            columns=list(steps.values()),
            mistakes={BACKWARDS: [-change for change in changes]},
            solution=[
                Text("$<<b>> - <<a>> = <<b - a>>$", a=a, b=b) for a, b in pairwise(accuracies)
            ],
            space=0,
        ),
        Number(
            "error",
            "What is the standard error of the accuracy after <<sizes[-2]>> training "
            "<<story.cases>>?",
            answer=root(spreads[-2]),
            decimals=4,
            keep=6,
            by_hand=lambda variance: variance(before) ** 0.5,
            within=(0, 1),
            mistakes={
                NO_ROOT: spreads[-2],
                TRAINING_SIZE: root(variance(p, sizes[-2]))
                if sizes[-2] not in (0, test_size)
                else None,
            },
            solution=[r"$$\sqrt{\frac{<<p>> \times <<1 - p>>}{<<test_size>>}} = <<error>>$$"],
        ),
        Step("last_error", root(spreads[-1]), decimals=4),
        Number(
            "change_error",
            "What is the standard error of the change from <<sizes[-2]>> to <<sizes[-1]>> "
            "training <<story.cases>>?",
            answer=lambda error, last_error: root(sum_of_squares([error, last_error])),
            decimals=4,
            keep=6,
            by_hand=lambda variance: (variance(before) + variance(after)) ** 0.5,
            within=(0, 1),
            mistakes={
                ADDED_ERRORS: lambda error, last_error: error + last_error,
                ONE_ERROR: root(spreads[-1]),
            },
            solution=[
                r"The later accuracy has standard error $\sqrt{<<q>> \times <<1 - q>> / "
                "<<test_size>>} = <<last_error>>$.",
                r"$$\sqrt{<<error>>^2 + <<last_error>>^2} = <<change_error>>$$",
            ],
        ),
        Matching(
            "steps",
            "Judge the change at each step.",
            items=steps,
            options={"rise": "Real rise", "fall": "Real fall", "noise": "Within the noise"},
            reuse=True,
            shuffle=False,
            answer=lambda changes: {
                step: words[direction(changes[i], spreads[i] + spreads[i + 1])]
                for i, step in enumerate(steps)
            },
            mistakes={
                IGNORED_NOISE: {
                    step: words[direction(changes[i], 0)] for i, step in enumerate(steps)
                }
            },
            solution=[
                _weigh(label, accuracies[i], accuracies[i + 1], test_size, test_size)
                for i, label in enumerate(steps.values())
            ],
            weight=2,
            space=3,
        ),
        YesNo(
            "learns",
            "Take learning to mean a real rise from the least training to the most. Do these "
            "results show that the program learns?",
            answer=learns,
            mistakes={IGNORED_NOISE: bool(overall > 0), NEVER_FALLS: bool(min(changes) >= 0)},
            solution=[
                _weigh("From first to last", accuracies[0], q, test_size, test_size),
                f"So the results {'show' if learns else 'do not show'} that the program learns.",
            ],
            space=2,
        ),
        lesson="A test score is a sample. Hold each change against its standard error before "
        "calling it progress or decline.",
        for_key=locals(),
    )


def two_programs(draw: Draw) -> Parameters:
    is_skewed = draw.chance()
    total = draw.choice([200, 400, 500])
    rare = (
        draw.integers(2, 10, total // 12, step=10)
        if is_skewed
        else draw.integers(2, total // 5, total * 2 // 5, step=10)
    )
    counts = [total - sum(rare), *rare]
    tenths = draw.integers(3, 6, 9)
    right = [count * share // 10 for count, share in zip(counts, tenths, strict=True)]
    trained = total * draw.choice([2, 3, 4, 9])
    percent = draw.integer(max(86, 100 * sum(right) // total + 2), 97)
    draw.require(len(set(tenths)) > 1 and 3 * counts[0] != total)
    lead = sum(right) - counts[0]
    pooled_lead = lead - trained * (100 - percent) / 100
    draw.require(abs(lead) >= total / 50 and abs(pooled_lead) >= (trained + total) / 200)
    return {
        "counts": counts,
        "right": right,
        "training_size": trained,
        "training_accuracy": Rational(percent, 100),
        "story": draw.choice(STORIES),
    }


MEASURES = {
    "training": "Training",
    "test": "Test",
    "pooled": "Pooled",
    "balanced": "Balanced",
}


@problem(Tier.HARD, two_programs, minutes=13)
def memoriser(
    counts: Annotated[list[PositiveCount], Length(2)],
    right: Annotated[list[Count], Length(same_as="counts")],
    training_size: PositiveCount,
    training_accuracy: Proportion,
    story: Story = PLAIN,
) -> Question:
    """Choose a measure that exposes a memoriser."""
    require(
        all(0 <= r <= c for r, c in zip(right, counts, strict=True)),
        "each entry of right must lie between 0 and its count",
    )
    total, k = sum(counts), len(counts)
    classes = story.classes if len(story.classes) == k else [f"class {i}" for i in range(k)]
    recalls = list(map(Rational, right, counts))
    chance = Rational(1, k)
    require(mean(recalls) > chance, "the classifier's balanced accuracy must beat a fixed answer's")

    def scores(seen: Exact, unseen: Exact, balanced: Exact) -> list[Exact]:
        pooled = (seen * training_size + unseen * total) / (training_size + total)
        return [seen, unseen, pooled, balanced]

    def cells(first: list[Exact], second: list[Exact]) -> list[list[object]]:
        return [[*first], [Given(training_accuracy), *second[1:]]]

    def ahead(first: list[Exact], second: list[Exact]) -> list[str]:
        return [name for name, a, b in zip(MEASURES, first, second, strict=True) if b > a]

    x = scores(1, Rational(counts[0], total), chance)
    y = scores(training_accuracy, Rational(sum(right), total), mean(recalls))
    even = scores(1, chance, chance)
    averaged = [[*row[:2], mean(row[:2]), row[3]] for row in (x, y)]
    loss = 1 - training_accuracy

    def from_rates(rate: by_hand.Rounder) -> list[Exact]:
        balanced = sum(map(rate, by_hand.floats(recalls))) / k
        ruled = scores(by_hand.near(training_accuracy), rate(sum(right) / total), balanced)
        return [*scores(1, rate(counts[0] / total), 1 / k), *ruled[1:]]

    return Question(
        "Two programs are trained to <<story.task>>, on the same <<training_size>> distinct "
        "<<story.cases>>. Program X stores them all. Given an exact copy of one, it returns the "
        "stored label; given anything else, it answers “<<classes[0]>>”. Program Y fits a rule, "
        "and has a training accuracy of <<training_accuracy>>. Both are tested on <<total>> "
        "<<story.cases>>, none of which is in the training set.",
        Table(
            [counts, right],
            columns=classes,
            labels=["Test <<story.cases>>", "Y gets right"],
            corner="True class",
        ),
        "Four measures are proposed: *training* accuracy; *test* accuracy; *pooled* accuracy, on "
        "the training and test sets together; and *balanced* accuracy, the plain mean of the "
        "test accuracies within each true class.",
        NumberTable(
            "scores",
            "Score both programs on each measure, as numbers from 0 to 1.",
            answer=cells(x, y),
            decimals=3,
            by_hand=from_rates,
            within=(0, 1),
            columns=list(MEASURES.values()),
            labels=["X", "Y"],
            mistakes={GUESSES_EVENLY: cells(even, y), UNWEIGHTED_POOL: cells(*averaged)},
            may_coincide=True,
            solution=[
                "X recalls every training label, so its training accuracy is 1. In the test it "
                "always answers “<<classes[0]>>”, so it gets all of that class right and nothing "
                "else.",
                r"Test: X scores $\frac{<<counts[0]>>}{<<total>>} = <<scores[0][1]>>$ and Y scores "
                r"$\frac{<<sum(right)>>}{<<total>>} = <<scores[1][1]>>$.",
                r"Pooled: X scores $\frac{<<training_size>> + "
                r"<<counts[0]>>}{<<training_size + total>>} = <<scores[0][2]>>$ "
                r"and Y scores $\frac{<<training_accuracy>> \times <<training_size>> + "
                r"<<sum(right)>>}{<<training_size + total>>} = <<scores[1][2]>>$.",
                r"Balanced: X scores $\frac{1}{<<k>>} = <<scores[0][3]>>$ and Y scores "
                r"$\frac{1}{<<k>>}\bigl(<<plus(zip(right, counts), '\\frac{#1}{#2}')>>\bigr) = "
                r"<<scores[1][3]>>$.",
            ],
            weight=4,
        ),
        MultipleChoice(
            "ahead",
            "Which measures put Y strictly ahead of X?",
            options={name: f"{label} accuracy" for name, label in MEASURES.items()},
            shuffle=False,
            answer=lambda scores: ahead(scores[0], [training_accuracy, *scores[1][1:]]),
            mistakes={GUESSES_EVENLY: ahead(even, y)},
            solution=[
                "Compare the scores measure by measure. Y's is the higher on <<winners>> accuracy."
            ],
        ),
        Step("lead", lambda scores: scores[1][3] - scores[0][3], decimals=3),
        Number(
            "repeats",
            "A second test mixes new <<story.cases>> with copies of training ones, picked at "
            "random. Among the new ones, all classes are equally common, and Y does as well on "
            "each class as it did in the first test. What share of the second test, from 0 to 1, "
            "must be copies for X and Y to have the same expected accuracy?",
            answer=lambda lead: lead / (lead + loss),
            decimals=2,
            within=(0, 1),
            mistakes={OTHER_SHARE: lambda lead: loss / (lead + loss)},
            solution=[
                "With equally common classes, accuracy on the new ones is the balanced accuracy. "
                "There Y leads by $<<scores[1][3]>> - <<scores[0][3]>> = <<lead>>$.",
                "On the copies, X leads by $1 - <<training_accuracy>> = <<loss>>$.",
                r"If a share $s$ are copies, the leads cancel when $s \times <<loss>> = (1 - s) "
                r"\times <<lead>>$.",
                r"$$s = \frac{<<lead>>}{<<lead>> + <<loss>>} = <<repeats>>$$",
            ],
            weight=3,
        ),
        Written(
            "choice",
            "Which one of the four measures cannot flatter X, whatever the mix of classes in the "
            "test? Explain why, and say which program has learned something that carries over to "
            "new cases.",
            answer="Balanced accuracy. It uses only unseen cases, so memory earns nothing, and "
            "any fixed answer scores exactly $1/<<k>>$ on it, however common that class is. "
            "Training and pooled accuracy reward memory, and test accuracy rewards naming a "
            "common class. X stays at $1/<<k>>$ however much it stores, while Y reaches "
            "<<scores[1][3]>>. Only Y has learned.",
            rubric={
                "Chooses balanced accuracy: neither memory nor a fixed answer helps on it": 2,
                "Concludes that only Y has learned": 1,
            },
            space=5,
            mistakes={
                TRAINING_SCORE: "prefers X for its perfect training accuracy",
                CONSTANT_CREDITED: "credits X for the test cases that its fixed answer gets right",
            },
            weight=2,
        ),
        lesson="On unseen cases a memoriser is a constant program. Choose a measure on which "
        "neither memory nor a constant can score well.",
        classes=classes,
        total=total,
        winners=ahead(x, y),
        for_key=locals(),
    )


STYLES: list[tuple[Stroke, Marker]] = [
    ("solid", "dot"),
    ("dashed", "square"),
    ("dotted", "triangle"),
    ("dash-dot", "diamond"),
    ("thin", "ring"),
]


def _learning_curves(sizes: list[int], curves: dict[str, list[Rational]]) -> Plot:
    # Training sizes grow by factors, so equal spacing keeps the early runs legible.
    return Plot(
        *(
            Line(list(enumerate(curve)), label=name, stroke=stroke, marker=marker)
            for (name, curve), (stroke, marker) in zip(curves.items(), STYLES, strict=False)
        ),
        x=Axis(
            "Training <<story.cases>>",
            Rational(-1, 4),
            len(sizes) - Rational(3, 4),
            ticks=dict(enumerate(sizes)),
        ),
        y="Reported accuracy",
        description="Each program's reported accuracy at each training size, as in the table.",
    )


def _mend(size: int, reported: Exact, cases: int, leaked: int, clean: Exact) -> Content:
    """The working for one run's fair accuracy."""
    if not leaked:
        return Text("At <<size>>: nothing has leaked, so <<p>> stands.", size=size, p=reported)
    return Text(
        r"At <<size>>: $<<p>> \times <<n>> = <<p * n>>$ are right, which leaves "
        r"$\frac{<<p * n>> - <<leaked>>}{<<n>> - <<leaked>>} <<equals(clean, 4)>>$.",
        size=size,
        p=reported,
        n=cases,
        leaked=leaked,
        clean=clean,
    )


def _verdicts(learns: dict[str, bool]) -> dict[str, str]:
    return {name: "learns" if shown else "unproven" for name, shown in learns.items()}


def three_curves(draw: Draw) -> Parameters:
    cases = draw.choice([200, 300, 400])
    share = draw.choice([20, 25, 30])
    leaked = cases * share // 100
    start, level = draw.integer(52, 64), draw.integer(68, 88)
    middle = start + draw.integer(11, 17)
    rising = [start, middle, middle + draw.choice([-3, -3, 3, 4, 5])]
    creeping = [start + 8, start + 8 + draw.integer(1, 2), start + 8 + draw.integer(4, 5)]
    constant = [level] * 3
    honest = draw.choice(
        [(rising, constant), (rising, constant), (rising, creeping), (creeping, constant)]
    )

    # Build the leaky curve from its clean accuracies, so that the leak may or may not explain it.
    first = draw.integer(46, 60)
    gain = draw.choice([-4, 3, 4, 5, 6, 14, 17, 20])
    clean = [first + gain // 2, first + gain]
    leaky = [first, *(share + point * (100 - share) // 100 for point in clean)]
    last = (leaky[-1] - share) / (100 - share)
    draw.require(_is_clear(first / 100, last, cases, cases - leaked))
    draw.require(all(_is_clear(c[0] / 100, c[-1] / 100, cases, cases) for c in honest))
    # A whole break-even size would put a change exactly on the cutoff.
    last_steps = [[Rational(point, 100) for point in curve[-2:]] for curve in honest]
    draw.require(not any(p != q and break_even_cases(p, q).is_integer for p, q in last_steps))

    names, sizes = draw.shuffled("XYZ"), _sizes(draw)
    curves = sorted(zip(names, [leaky, *honest], strict=True))
    return {
        "sizes": sizes,
        "curves": {name: [Rational(point, 100) for point in curve] for name, curve in curves},
        "test_size": cases,
        "leaky": names[0],
        "leaked": leaked,
        "leaked_from": sizes[1],
        "story": draw.choice(STORIES),
    }


@problem(Tier.VERY_HARD, three_curves, minutes=18)
def learning_curves(
    sizes: list[int],
    curves: Annotated[dict[str, list[Rational]], Length(2, len(STYLES))],
    test_size: int,
    leaky: str,
    leaked: int,
    leaked_from: int,
    story: Story = PLAIN,
) -> Question:
    """Judge rising, flat and contaminated learning curves together."""
    curves = dict(sorted(curves.items()))
    for curve in curves.values():
        _check_curve(sizes, curve)
    require(leaky in curves, "leaky must name one of the curves")
    require(leaked_from in sizes, "leaked_from must be one of the training sizes")
    require(0 < leaked < test_size, "leaked must be above 0 and below the test size")
    reported, onset = curves[leaky], sizes.index(leaked_from)
    added = leaked_from - (sizes[onset - 1] if onset else 0)
    require(leaked <= added, "more cases are leaked than were added to that training set")
    correct = [p * test_size for p in reported]
    require(
        all(c.is_integer for c in correct),
        "the leaky curve must give whole numbers of right answers",
    )
    require(min(correct[onset:]) >= leaked, "a run has fewer right answers than leaked cases")
    removed = [leaked * (size >= leaked_from) for size in sizes]
    clean = [clean_accuracy(test_size, int(c), r, r) for c, r in zip(correct, removed, strict=True)]
    n, m = test_size - removed[0], test_size - leaked
    require(0 < clean[0] < 1 or 0 < clean[-1] < 1, "the leaky curve's change has no standard error")
    raw = {name: (curve[0], curve[-1], test_size, test_size) for name, curve in curves.items()}
    rises = {name: is_real_rise(*ends) for name, ends in raw.items()}
    mended = curves | {leaky: clean}
    honest = [name for name in curves if name != leaky]
    mover = max(honest, key=lambda name: abs(curves[name][-1] - curves[name][-2]))
    p, q = curves[mover][-2:]
    require(p != q, "some curve other than the leaky one must change at its last step")
    bound = break_even_cases(p, q)
    first, last = by_hand.floats([clean[0], clean[-1]])
    return Question(
        "Programs <<names>> are trained to <<story.task>>. Each program's training set grows by "
        "adding to the one before, and every run is scored on the same <<test_size>> test "
        "<<story.cases>>. These accuracies are reported.",
        Table(
            list(curves.values()),
            columns=sizes,
            labels=list(curves),
            corner="Training <<story.cases>>",
        ),
        _learning_curves(sizes, curves),
        "An audit finds that <<leaked>> of the test <<story.cases>> entered <<leaky>>'s training "
        "set when that set reached a size of <<leaked_from>>. <<leaky>> gets all of these right "
        "whenever it has been trained on them. Nothing else leaked. A run's *fair* accuracy is its "
        "accuracy on all the test <<story.cases>> that it was not trained on.",
        NOISE_RULE,
        NumberTable(
            "clean",
            "Find <<leaky>>'s fair accuracy at each training size, as a number from 0 to 1.",
            answer=clean,
            decimals=4,
            within=(0, 1),
            columns=sizes,
            mistakes={
                CORRECTED_ONCE: [*clean[: onset + 1], *reported[onset + 1 :]],
                KEPT_IN_TOTAL: [(c - r) / test_size for c, r in zip(correct, removed, strict=True)],
            },
            may_coincide=True,
            solution=[
                "The leaked <<story.cases>> are in every training set from <<leaked_from>> on. In "
                "those runs, take them out of both the right answers and the total.",
                *(
                    _mend(size, accuracy, test_size, gone, fixed)
                    for size, accuracy, gone, fixed in zip(
                        sizes, reported, removed, clean, strict=True
                    )
                ),
            ],
            weight=2,
        ),
        Step("error", lambda clean: root(change_variance(clean[0], clean[-1], n, m)), decimals=4),
        Number(
            "z",
            "Find the change in <<leaky>>'s fair accuracy from the least training to the most, "
            "divided by the standard error of that change.",
            answer=lambda clean, error: (clean[-1] - clean[0]) / error,
            decimals=2,
            keep=6,
            by_hand=lambda variance: (
                (last - first)
                / (variance(first * (1 - first) / n) + variance(last * (1 - last) / m)) ** 0.5
            ),
            mistakes={LEAK_IGNORED: standard_errors(*raw[leaky])},
            solution=[
                "The first accuracy rests on <<n>> <<story.cases>>, and the last on <<m>>.",
                r"$$\mathrm{SE} = \sqrt{\frac{<<clean[0]>>(1 - <<clean[0]>>)}{<<n>>} + "
                r"\frac{<<clean[-1]>>(1 - <<clean[-1]>>)}{<<m>>}} = <<error>>$$",
                r"$$\frac{<<clean[-1]>> - <<clean[0]>>}{<<error>>} = <<z>>$$",
            ],
            weight=2,
        ),
        Matching(
            "verdicts",
            "Take learning to mean a real rise in fair accuracy from the least training to the "
            "most. Judge each program.",
            items={name: Text("Program <<name>>", name=name) for name in curves},
            options={"learns": "Shown to learn", "unproven": "Not shown to learn"},
            reuse=True,
            shuffle=False,
            answer=lambda z: _verdicts(rises | {leaky: z > CUTOFF}),
            mistakes={
                LEAK_IGNORED: _verdicts(rises),
                IGNORED_NOISE: _verdicts({name: c[-1] > c[0] for name, c in mended.items()}),
                NEVER_FALLS: _verdicts({name: c == sorted(c) for name, c in mended.items()}),
            },
            solution=[
                *(_weigh(name, *raw[name]) for name in honest),
                "<<leaky>>: the ratio of fair change to error is <<z>>, so this is "
                "<% if z.exact <= cutoff %>not <% endif %>a real rise.",
            ],
            weight=2,
            space=3,
        ),
        Number(
            "needed",
            "Suppose that <<mover>>'s last two accuracies had each been measured on $n$ unseen "
            "<<story.cases>>, with the same results. What is the least whole $n$ for which the "
            "change between them would be real?",
            answer=int(bound) + 1,
            within=(1, None),
            mistakes={
                ON_THE_CUTOFF: int(bound) or None,
                ONE_ERROR: int(CUTOFF**2 * variance(q, 1) / (q - p) ** 2) + 1,
            },
            solution=[
                r"The change is real when $<<abs(q - p)>> > <<cutoff>>\sqrt{(<<p>> \times "
                r"<<1 - p>> + <<q>> \times <<1 - q>>)/n}$.",
                r"Square both sides: $$n > \frac{<<cutoff ** 2>> \times "
                r"<<p * (1 - p) + q * (1 - q)>>}{<<abs(q - p)>>^2} <<equals(bound, 2)>>$$",
                "The least whole number above this is <<needed>>.",
            ],
            weight=2,
        ),
        Written(
            "definition",
            "A colleague prefers a simpler rule: a program learns if its fair accuracy never "
            "falls as its training set grows. Explain how this rule can pass a program that has "
            "not learned, and how it can fail one that has.",
            answer="It admits programs that do not learn: one that ignores its data has a "
            "constant accuracy, which never falls. It also rejects programs that do: a learner "
            "that has made a large gain and levelled off will often dip a little through "
            "sampling noise alone. An overall rise beyond the noise avoids both errors.",
            rubric=[
                "A constant program, or one whose rises are only noise, passes without learning",
                "A true learner can fail it through a dip that is only noise",
            ],
            mistakes={CONSTANT_CREDITED: "counts a high, flat curve as learning"},
            weight=2,
        ),
        lesson="Learning is a rise that survives two checks: the test cases were unseen, and "
        "the rise is larger than the noise.",
        names=list(curves),
        mover=mover,
        cutoff=CUTOFF,
        for_key=locals(),
    )


@problem(Tier.EASY, minutes=7, tags=["bookwork"], pooled=False)
def bookwork() -> Question:
    """Define learning in two ways, and say why it is measured on unseen data."""
    return Question(
        "This question is about what it means for a program to learn.",
        Written(
            "samuel",
            "State Samuel's (1959) view of machine learning.",
            answer="A program learns when it acquires its behaviour from data or practice, "
            "instead of having that behaviour written out by a programmer.",
            rubric=["The behaviour is acquired, not explicitly programmed"],
            space=3,
        ),
        Written(
            "mitchell",
            "State Mitchell's (1997) definition, give its three components for an example of "
            "your own, and say what it adds to Samuel's view.",
            answer="A program learns if its performance at a task T, as scored by a measure P, "
            "improves with experience E. For a spam filter, T is sorting mail, E is the messages "
            "that the user has flagged, and P is its accuracy on new messages. Unlike Samuel's "
            "view, this can be tested: give the program more E and see whether P rises.",
            rubric=[
                "Performance at T, measured by P, improves with E",
                "An example with a distinct and fitting T, P and E",
                "The definition makes learning testable",
            ],
            mistakes={
                MERGED: "gives “sorting mail accurately” as both T and P",
                CONSTANT_CREDITED: "asks only that P be high, or that it never fall",
            },
            weight=3,
            space=7,
        ),
        Written(
            "unseen",
            "Why must performance be measured on data that the program was not trained on?",
            answer="A program can score perfectly on its training data by storing it, and yet "
            "be useless on anything else. The task is to handle new cases, and only a score on "
            "unseen data estimates how well it does that.",
            rubric=[
                "Memorising can give a high training score",
                "Only unseen data estimates performance on new cases",
            ],
            mistakes={TRAINING_SCORE: "says that a high enough training accuracy would do"},
            weight=2,
            space=4,
        ),
        lesson="Learning is improvement with experience, measured on cases not seen before.",
    )
