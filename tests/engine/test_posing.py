from collections import Counter
from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import SAMPLE_BANK, Seen

import quizgen
from quizgen import QuizgenError
from quizgen.exams.papers.points import share
from quizgen.parts.posed import Layout
from quizgen.problems.posing.drawing import draw_question


def shown(name="sample/share", banks=(SAMPLE_BANK,), seed=0, **values):
    return Seen(quizgen.show(name, seed=seed, set=values, banks=banks).as_json())


def test_the_interval_is_all_that_rounds_to_the_answer():
    part = shown(part=5, whole=9).parts["share"]
    assert (part["answer"], part["accept"]) == (5 / 9, [0.5555, 0.5565])


def test_the_interval_holds_what_rounding_along_the_way_gives():
    # Exactly 555.6; from the printed 0.556 it is 556.0.
    assert shown(part=5, whole=9).parts["scaled"]["accept"] == [555.55, 556.05]


def test_the_interval_follows_a_chain_of_rounded_steps(bank):
    own = bank("""
        @problem(Tier.EASY, minutes=1)
        def chain():
            "Chain."
            return Question(
                Step("a", Rational(1, 3), decimals=1),
                Step("b", lambda a: a / 2, decimals=1),
                Step("c", lambda b, a: 10 * b + a, decimals=2),
                Number("d", "?", answer=lambda c: 10 * c, decimals=0),
            )
    """)
    part = shown("own/chain", [own]).parts["d"]
    # From a = 0.3, b is the tie 0.15, so d may be 13 or 23.
    assert (part["answer"], part["accept"]) == (20, [12.5, 23.5])


def test_own_numbers_gain_decimals_until_rounding_is_harmless():
    seen = shown("interpolation/quadratic", x=[2019, 2020, 2023], y=[1.5, 2.7, 3.1])
    for part in seen.parts.values():
        if part["kind"] == "number":
            assert part["accept"] == pytest.approx([part["answer"]] * 2, rel=0.02)


def test_a_count_accepts_itself_alone():
    assert shown("sample/total", part=2, whole=3).parts["sum"]["accept"] == [5, 5]


@pytest.mark.parametrize("tenth", [0.1, Decimal("0.1"), Fraction(1, 10), "1/10"])
def test_decimals_arrive_exact(tenth):
    assert r"\frac{0.1}{0.4} = 0.25" in shown(part=tenth, whole=0.4).solution


def test_own_numbers_get_two_significant_figures():
    part = shown(part=1, whole=70_000).parts["share"]
    assert "6 decimal places" in part["instruction"]
    assert part["accept"] == [0.0000135, 0.0000145]


@pytest.mark.parametrize(("part", "why"), [(0, "undefined"), (9, "inside the accepted")])
def test_own_numbers_drop_a_useless_mistake_with_a_note(part, why):
    seen = shown(part=part, whole=9)
    assert list(seen.mistakes("share")) == ["summed"]
    assert why in seen.data["notes"][0]


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"part": 1}, "part, whole belong together: set whole too"),
        ({"prt": 1}, "Did you mean 'part'"),
        ({"part": "x", "whole": 2}, "part must be a number"),
        ({"part": True, "whole": 2}, "part must be a number"),
        ({"part": 1, "whole": -2}, "the whole cannot be negative"),
        ({"part": 1, "whole": 0}, "'share' is undefined"),
        ({"part": 1, "whole": Decimal("1e999999")}, "size"),
        ({"part": 1, "whole": float("nan")}, "size"),
        ({"part": 1, "whole": Decimal("nan")}, "size"),
        ({"part": [1] * 3000, "whole": 2}, "at most 2,000 values"),
    ],
)
def test_bad_values_are_refused_by_name(values, message):
    with pytest.raises(QuizgenError, match=message):
        shown(**values)


def test_a_parameter_with_a_default_is_set_alone_and_stays_text():
    seen = shown(thing="*$x$* <<part>>")
    assert "*$x$* <<part>>" in seen.text
    assert seen.parameters["whole"] > 20


def test_every_kind_of_part_has_its_answer():
    seen = shown("sample/every-kind", part=7, whole=30)
    assert {name: (part["kind"], part["answer"]) for name, part in seen.parts.items()} == {
        "count": ("number", 23),
        "table": ("table", [[None, 1], [2, 30]]),
        "pick": ("choice", "small"),
        "even": ("choice", "false"),
        "ticks": ("multiple", sorted(["large", "summed"], key=seen["ticks"].index)),
        "match": ("matching", {"a": "small", "b": "large"}),
        "order": ("ordering", ["small", "large", "summed"]),
        "pairs": ("tuples", [[1, 7], [2, 30]]),
        "why": ("written", "Secretly so."),
        "sketch": ("drawing", "[Figure: A secret diagonal.]"),
    }
    assert seen.mistakes("pick") == {"summed": "summed"}


def test_the_engine_redraws_awkward_parameters(bank):
    own = bank("""
        def small(draw):
            return {"n": draw.integer(0, 4)}

        @problem(Tier.EASY, small, minutes=1)
        def awkward(n: int):
            "Awkward at 0, 1 and 2."
            slips = {Mistake("sum", ""): n + n, Mistake("over", ""): Rational(-1, n)}
            return Question(
                Number("square", "?", answer=n * n, mistakes=slips),
                Choice("pick", "?", options={"n": "<<n>>", "one": "1"}, answer="n"),
            )
    """)
    assert {shown("own/awkward", [own], seed).parameters["n"] for seed in range(40)} == {3, 4}


def test_a_number_as_a_choice_hides_the_answers_rank():
    [problem] = quizgen.list_problems("sample/share", banks=[SAMPLE_BANK])
    ranks = Counter()
    for seed in range(400):
        posed = draw_question(problem, seed, Layout(seed, as_choices=True))
        part = posed.parts[0]
        values = [float(option.name) for option in part.ask.options]
        right = float(part.answer_key.answer)
        exact = posed.parameters["part"] / posed.parameters["whole"]
        assert [value for value in values if abs(value - exact) <= 0.00051] == [right]
        assert len(set(values)) == 4 and min(values) >= 0 and max(values) <= 1
        ranks[sorted(values).index(right)] += 1
    assert all(70 < ranks[rank] < 130 for rank in range(4))


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('Number("a", "Is <<nn>>?", answer=n)', "unknown placeholder"),
        ('Number("a", "Is $x + y?", answer=n)', "no partner"),
        ('Number("a", "?", answer=n / 3, decimals=2)', "not an exact number"),
        ('Number("a", "?", answer=n // 0)', "ZeroDivisionError"),
        ('Number("a", "?", answer=lambda b: b)', "no earlier part"),
        ('Number("a", "?", answer=n, within=(0, 1))', "outside"),
        ('Number("n", "?", answer=2 * n)', "names a parameter and a part"),
        ('Number("a", "?", answer=n, decimals=-1)', "negative"),
        ('NumberTable("a", "?", answer=n)', "needs a list"),
        ('Number("a", "?", answer=n, mistakes={"x": 1})', "need Mistakes"),
        ('Choice("a", "?", options=["x", "y"], answer="z")', "not among the options"),
    ],
)
def test_an_authors_slip_names_their_line(bank, line, message):
    own = bank(f"""
        @problem(Tier.EASY, lambda draw: dict(n=4), minutes=1)
        def slip(n: int):
            "Slip."
            return Question(
                {line},
            )
    """)
    with pytest.raises(QuizgenError, match=rf"own/slip \(.*own\.py:6\): .*{message}"):
        shown("own/slip", [own])


def test_a_duplicate_id_names_both_files(bank):
    source = '@problem(Tier.EASY, minutes=1)\ndef twice():\n    "Twice."'
    with pytest.raises(QuizgenError, match=r"bank0.own\.py:2 and .*bank1.own\.py:2"):
        quizgen.list_problems("own", banks=[bank(source), bank(source)])


@given(st.integers(1, 60), st.lists(st.integers(1, 5), min_size=1, max_size=8))
def test_points_add_up_in_halves_where_they_can(halves, weights):
    shares = share(Fraction(halves, 2), tuple(weights))
    assert sum(shares) == Fraction(halves, 2) and min(shares) > 0
    assert halves < len(weights) or all((2 * one).denominator == 1 for one in shares)


def test_equal_weights_get_equal_points():
    assert share(Fraction(4), (1, 1, 1, 1, 2)) == (0.5, 0.5, 0.5, 0.5, 2)
