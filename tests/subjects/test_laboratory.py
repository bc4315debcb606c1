"""What a problem in a measuring science needs: constants, tolerances, powers of ten, plots."""

import math

import pytest
from support import Seen

import quizgen
from quizgen import (
    Curve,
    Mistake,
    Number,
    NumberTable,
    Plot,
    Points,
    Question,
    QuizgenError,
    Rational,
    Step,
    Table,
    log10,
    significant,
)
from quizgen.content.compose import compose
from quizgen.content.plain import plain_text
from quizgen.parts.solving.rounding_remarks import translated
from quizgen.problems.checks.keys import lax_intervals
from quizgen.render.html.mathml import mathml
from quizgen.render.pages.labels import language

MOLAR_MASS = 58.44


def show(pose, **values):
    pose.__doc__ = "A problem."
    return quizgen.show(quizgen.problem(1, minutes=1)(pose), seed=0, set=values)


def asked(*items, **values):
    return show(lambda: Question(*items, **values))


def buffer(line):
    """4.7447 − 0.5268 is 4.218, but 4.74 − 0.5268 is 4.213."""
    ratio = Rational(11, 37)
    return asked(
        Step("pKa", -log10(Rational("1.8e-5")), decimals=2),
        Number("pH", "?", answer=lambda pKa: pKa + log10(ratio), decimals=2, solution=line),
        Number("h", "?", answer=lambda pH: 10**-pH, figures=2, solution="$10^{-<<pH>>} = <<h>>$"),
    )


def test_a_line_that_a_calculator_would_not_confirm_says_so():
    shown = buffer(r"$<<pKa>> + \log(11/37) = <<pH>>$")
    seen = Seen(shown.as_json())
    assert seen.solution.split("\n\n")[1::2] == [
        "The rounded figures shown give 4.21 in place of 4.22. Either is accepted.",
        r"The rounded figures shown give $6.0 \times 10^{-5}$ in place of $6.1 \times 10^{-5}$. "
        "Either is accepted.",
    ]
    assert seen.parts["pH"]["accept"] == [4.205, 4.225]
    [step] = shown.question.parts[0].solution
    french = plain_text(translated(step, language("fr", {}).labels))
    assert french.endswith("donnent 4.21 au lieu de 4.22. Les deux sont acceptés.")


@pytest.mark.parametrize("line", ["$<<pKa.exact>> - x = <<pH>>$", "It is <<pH>>."])
def test_a_line_with_no_rounded_figure_needs_no_remark(line):
    assert "4.21" not in buffer(line).as_json()["solution"]


def test_steps_and_tables_are_redone_too():
    shown = asked(
        Step("third", Rational(1, 3), decimals=2),
        Step("twice", lambda third: 2 * third, decimals=2),
        NumberTable("row", "?", answer=lambda third: [third, 5 * third], decimals=2),
        solution=["2 × <<third>> is <<twice>>", ["<<third>>, <<row[0]>>"], "<<third>>, <<row>>"],
    )
    assert shown.as_json()["solution"].split("\n\n")[1::3] == [
        "The rounded figures shown give 0.66; 0.67 comes from unrounded ones.",
        "The rounded figures shown give 1.65 in place of 1.67. Either is accepted.",
    ]


@pytest.mark.parametrize(
    ("value", "printed"),
    [
        (Rational("1.8e-5"), r"$1.8 \times 10^{-5}$ 1.8e-5"),
        (Rational("-6.626e-34"), r"$-6.626 \times 10^{-34}$ -6.626e-34"),
        (Rational("6.02e23"), r"$6.02 \times 10^{23}$ 602000000000000000000000"),
        (3 * 10**8, r"$3 \times 10^{8}$ 300000000"),
        (Rational("0.0005"), "0.0005 0.0005"),
        (Rational(1, 2**16), r"$\frac{1}{65536}$ 1/65536"),
        (2_000_000, "2000000 2000000"),
        (2**32, "4294967296 4294967296"),
    ],
)
def test_only_tiny_and_vast_round_values_take_a_power_of_ten(value, printed):
    assert plain_text(compose("<<x>> `<<x>>`", {"x": value})) == printed


def test_a_given_keeps_its_zeros_everywhere_once_it_is_told_to():
    def pose(mass: Rational):
        part = Number("n", "Halve <<mass>> g.", answer=mass / 2, solution="$<<mass>>/2 = <<n>>$")
        return Question(part, mass=significant(mass, 3))

    data = show(pose, mass=7).as_json()
    assert (data["parts"][0]["prompt"], data["solution"]) == ("Halve 7.00 g.", "$7.00/2 = 3.5$")


@pytest.mark.parametrize(
    ("answer", "tolerance", "accept", "fault"),
    [
        ("0.027", "5%", [0.02565, 0.02835], ""),
        ("-200", "2.5 %", [-205, -195], ""),
        ("9.8", 0.05, [9.75, 9.85], ""),
        ("0", 0.5, [-0.5, 0.5], ""),
        ("0.027", 0.05, [-0.023, 0.077], "'n' accepts 0 and the opposite sign"),
        ("-2", 2, [-4, 0], "'n' accepts 0"),
        ("0.08", 0.05, [0.03, 0.13], "'n' accepts answers that are over 50% off"),
    ],
)
def test_tolerances(answer, tolerance, accept, fault):
    [part] = asked(Number("n", "?", answer=Rational(answer), tolerance=tolerance)).question.parts
    assert part.answer_key.accept == accept
    assert "".join(what for what, _ in lax_intervals(part)) == fault


def test_each_end_of_a_range_has_its_own_power_of_ten():
    [part] = asked(Number("n", "?", answer=Rational("1e-5"), figures=2)).question.parts
    assert part.key.accepted[0].replace("\xa0", " ") == "9.95 × 10⁻⁶ to 1.05 × 10⁻⁵"


def float_constant():
    return Question(Number("n", "?", answer=Rational(3) * 142.04, figures=3, tolerance=0.5))


def float_in_a_logarithm():
    constant = 1.8e-5
    return Question(
        Number("pH", "?", answer=-log10(constant), decimals=2),
        Number("h", "?", answer=lambda pH: 10**-pH, figures=2),
    )


def float_of_the_module():
    return Question(Number("n", "?", answer=2, mistakes={Mistake("m", "Why."): MOLAR_MASS}))


def float_function():
    return Question(Number("n", "?", answer=math.exp(2), figures=3))


@pytest.mark.parametrize(
    ("pose", "said"),
    [
        (float_constant, r'Write Rational\("142.04"\) for 142.04\.$'),
        (float_in_a_logarithm, r"""'pH' is .* Rational\("1.8e-05"\)"""),
        (float_of_the_module, r"""mistake 'm' of 'n' .* MOLAR_MASS = Rational\("58.44"\)"""),
        (float_function, "quizgen's exp for math.exp"),
        (lambda: Question(Number("n", "?", answer=True)), "TrueFalse"),
        (lambda: Question(Number("n", "?", answer=significant(2, 3))), "unrounded"),
        (lambda: Question(Number("n", "?", answer=2, tolerance="a bit")), 'like 0.05 or "5%"'),
        (lambda: Table(["a"], [[1]]), r"too many .* Table\(rows, columns=…"),
        (lambda: Table([[1]], headers=["a"]), "mean 'columns'"),
        (lambda: Table([[1]], zebra=True), "It takes rows, columns"),
        (lambda: mathml(r"\ce{H2O}", False), r"\\ce is not known. Type chemistry as text"),
    ],
)
def test_a_slip_comes_with_its_cure(pose, said):
    with pytest.raises(QuizgenError, match=said):
        show(pose)


def test_the_space_after_a_row_is_not_printed():
    assert "[" not in mathml(r"\begin{aligned} a \\[2pt] b \end{aligned}", True)


@pytest.mark.parametrize(("first", "low"), [(0, 0), (3, 0), (-1, -50), (110, 100)])
def test_data_that_are_never_negative_get_no_negative_axis(first, low):
    marks = Points([(first, 1), (200, 0)]), Curve(lambda t: abs(1 / t))
    [figure] = compose(Plot(*marks, x="t", y="c", description="Decay."), {})
    assert (figure.drawing.x.low, figure.drawing.y.low) == (low, 0)
    assert min(t for t, _ in figure.drawing.series[1].points) >= low
