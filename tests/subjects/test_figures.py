from collections import Counter
from decimal import ROUND_HALF_DOWN, ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st
from support import Seen

import quizgen
from quizgen import Number, Rational, Step, quantity, significant
from quizgen.content.fill import fill_text
from quizgen.content.plain import plain_text
from quizgen.parts.posed import Layout
from quizgen.problems.posing.drawing import draw_question

DIGITS = st.one_of(st.integers(-99999, 99999).filter(bool), st.sampled_from([1, 9995, -9996, 105]))
VALUES = st.builds(lambda n, power: Decimal(n).scaleb(power), DIGITS, st.integers(-45, 30))


def to_figures(value, figures):
    return Context(figures, ROUND_HALF_UP).plus(value)


def asking(*items, **values):
    @quizgen.problem(1, minutes=1)
    def ask():
        """A number."""
        return quizgen.Question(*items, **values)

    return ask


def shown(*items, **values):
    return Seen(quizgen.show(asking(*items, **values), seed=0).as_json())


def as_choice(part, seed):
    [posed] = draw_question(asking(part), 0, Layout(seed, as_choices=True)).parts
    return [Decimal(option.name) for option in posed.ask.options], Decimal(posed.answer_key.answer)


@given(VALUES, st.integers(1, 5))
def test_the_interval_is_all_that_rounds_to_the_key(value, figures):
    key = to_figures(value, figures)
    assert significant(value, figures).fraction == Fraction(key)
    part = shown(Number("n", "?", answer=Rational(str(value)), figures=figures)).parts["n"]
    low, high = (Decimal(str(end)) for end in part["accept"])
    hair = abs(key) / 10**9
    ends = (low - hair, low + hair, high - hair, high + hair)
    keys = {key, Context(figures, ROUND_HALF_DOWN).plus(value)}
    assert [to_figures(end, figures) in keys for end in ends] == [False, True, True, False]


@given(VALUES, st.integers(1, 4), st.integers(0, 99))
def test_options_have_the_figures_asked_for_and_one_is_right(value, figures, seed):
    options, right = as_choice(Number("n", "?", answer=Rational(str(value)), figures=figures), seed)
    assert right == to_figures(value, figures)
    assert len(set(options)) == 4
    assert [to_figures(one, figures) for one in options] == options


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        ("<<significant(2.5, 3)>> <<significant(0.0012, 3)>>", "2.50 0.00120"),
        ("<<significant(9.996, 3)>> <<significant(0, 3)>>", "10.0 0"),
        ("<<significant(-1500, 3)>>", r"$-1.50 \times 10^{3}$"),
        ("$x = <<significant(2.5e-7, 1)>>^2$", r"$x \approx (3 \times 10^{-7})^2$"),
        ("<<quantity(-9.8, 'm s^-2')>>, <<quantity(30, '°')>>", "−9.8~m s⁻², 30°"),
        ("<<quantity(6.67e-11, 'N')>>", r"$6.67 \times 10^{-11}$~N"),
        ("$<<quantity(3, 'm')>>^2$", r"$(3 \, \text{m})^2$"),
        ("`f(<<-3>>, <<[1, -2]>>, <<['a']>>, <<q>>)`", "f(-3, [1, -2], ['a'], \"it\")"),
        ("```\nx = <<half>> <<'<<'>> 2\n```", "x = 0.5 << 2"),
        ("<<bars>>", r"$\ln{\left|{x}\right|}$"),
    ],
)
def test_values_in_text(text, printed):
    scope = {"q": '"it"', "half": Rational(1, 2), "bars": sympy.log(abs(sympy.Symbol("x")))}
    assert plain_text(fill_text(text, scope)).replace("\xa0", "~") == printed


def test_a_step_widens_the_interval_and_a_tiny_irrational_keeps_its_figures():
    seen = shown(
        Step("third", Rational(1, 3) / 10**45, figures=2),
        Number("n", "?", answer=lambda third: third * sympy.pi, figures=3, unit="J s"),
        solution="<<third>>, <<h>>",
        h=quantity(1, "m"),
    )
    part = seen.parts["n"]
    assert part["answer"] == pytest.approx(1.0471975512e-45, rel=1e-9, abs=0)
    assert part["accept"] == [1.035e-45, 1.055e-45]  # 3.3 π is 10.37.
    assert part["printed"] == r"$1.05 \times 10^{-45}$ J s"
    assert part["instruction"] == "Give your answer to 3 significant figures."
    assert seen.solution.startswith(r"$3.3 \times 10^{-46}$")


@pytest.mark.parametrize(
    ("answer", "tolerance", "figures", "printed", "accept"),
    [
        ("9.8", "0.1", None, "9.8", [9.7, 9.9]),
        ("400", "5", None, "400", [395, 405]),
        ("0", "0.25", None, "0", [-0.25, 0.25]),
        ("1/3", "0.01", None, "0.333", [0.323334, 0.343333]),
        ("1.6e-19", "1e-21", 2, r"$1.6 \times 10^{-19}$", [1.59e-19, 1.61e-19]),
        ("6.02e23", "1e21", 3, r"$6.02 \times 10^{23}$", [601 * 10**21, 603 * 10**21]),
    ],
)
def test_a_tolerance(answer, tolerance, figures, printed, accept):
    part = Number("n", "?", answer=Rational(answer), tolerance=Rational(tolerance), figures=figures)
    data = shown(part).parts["n"]
    assert (data["printed"], data["accept"]) == (printed, accept)
    assert bool(data["instruction"]) == bool(figures)
    options, right = as_choice(part, 1)
    assert [one for one in options if accept[0] <= one <= accept[1]] == [right]


def test_an_offered_zero_says_nothing_about_a_small_count():
    ranks = Counter()
    for count in range(4):
        for seed in range(5):
            options, right = as_choice(Number("n", "?", answer=count, within=(0, None)), seed)
            assert options[0] == 0
            ranks[options.index(right)] += 1
    assert ranks == dict.fromkeys(range(4), 5)


def test_check_tries_a_number_as_a_choice(bank):
    source = """
        def sliver(draw):
            return {"n": draw.integer(1, 5000)}

        @problem(1, sliver, minutes=1)
        def least(n: int):
            "Its answer is always the least that it could be."
            return Question(Number("a", "Say <<n>>.", answer=n, within=(n, None)))
    """
    [fault] = quizgen.check("own", banks=[bank(source)], draws=60).faults
    assert "once it is asked as a choice, the smallest option is right in 100%" in fault.cause
