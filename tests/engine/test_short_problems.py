"""What makes problems shorter: for_key, may_coincide, limits in annotations, and renamed."""

import re

import pytest

import quizgen
from quizgen import QuizgenError, renamed

FAMILY = '''\
from typing import Annotated

from sympy import Symbol

from quizgen import *

DOUBLED = Mistake("doubled", "The square is <<square>>.")


def a_side(draw):
    return {{"side": draw.integer(2, 4)}}


@problem(Tier.EASY, a_side, minutes=1)
def area({parameters}):
    """Find an area."""
    square, x = side**2, Symbol("x")
    return Question(
        "The side is <<side>>.",
        {part},
        lesson="So it is <<square>>.",
        for_key=locals(),
    )
'''
PART = 'Number("area", "Area?", answer=square, solution="Get <<square>>.")'


@pytest.fixture
def show(tmp_path):
    def shown(part=PART, parameters="side: int", seed=0, **values):
        file = tmp_path / "shapes.py"
        file.write_text(FAMILY.format(part=part, parameters=parameters), encoding="utf-8")
        return quizgen.show("shapes/area", seed=seed, set=values, banks=[file]).as_json()

    return shown


def test_the_key_sees_the_variables(show):
    shown = show(PART[:-1] + ", mistakes={DOUBLED: 2 * side})", side=3)
    assert shown["solution"] == "Get 9.\n\nSo it is 9."
    assert shown["parts"][0]["mistakes"][0]["explanation"] == "The square is 9."


@pytest.mark.parametrize(
    "part",
    [
        f'"It is <<square>>.", {PART}',
        f'Table([["<<square>>"]]), {PART}',
        'Number("area", "Is it <<square>>?", answer=square)',
        'Number("area", "Area?", answer=square, label="<<square>>")',
        'NumberTable("area", "Area?", answer=[square], columns=["<<square>>"])',
        'Choice("area", "Area?", options={"a": "<<square>>", "b": "None"}, answer="a")',
        'Choice("area", "Area?", options={"a": "One", DOUBLED: "<<square>>"}, answer="a")',
    ],
)
def test_what_students_read_does_not_see_them(show, part):
    with pytest.raises(QuizgenError, match=r"shapes\.py:20\).*unknown placeholder.*square=square"):
        show(part)


@pytest.mark.parametrize(
    ("kind", "right", "wrong"),
    [
        ("Number", "square", "2 * side"),
        ("NumberTable", "[side, square]", "[side, 2 * side]"),
        ("Expression", "square * x, variables=[x]", "2 * side * x"),
    ],
)
def test_a_mistake_that_is_right_is_drawn_again_unless_it_may_coincide(show, kind, right, wrong):
    def mistakes_by_side(more):
        part = f'{kind}("area", "Area?", answer={right}, mistakes={{DOUBLED: {wrong}}}{more})'
        draws = [show(part, seed=seed) for seed in range(15)]
        return {one["parameters"]["side"]: len(one["parts"][0]["mistakes"]) for one in draws}

    assert mistakes_by_side("") == {3: 1, 4: 1}
    assert mistakes_by_side(", may_coincide=True") == {2: 0, 3: 1, 4: 1}


def test_a_number_that_is_only_near_the_answer_is_still_drawn_again(show):
    near = "mistakes={DOUBLED: square + Rational(1, 1000)}, decimals=1, may_coincide=True"
    with pytest.raises(QuizgenError, match="lies inside the accepted interval"):
        show(f"{PART[:-1]}, {near})")


@pytest.mark.parametrize(
    ("hint", "good", "bad", "message"),
    [
        ("Count", 0, -1, "v must be at least 0"),
        ("Positive", 0.001, 0, "v must be above 0"),
        ("Proportion", 1, 1.01, "v must be at least 0 and at most 1"),
        ("Annotated[Rational, Range(0.1, below=0.3)]", 0.1, 0.3, "at least 0.1 and below 0.3"),
        ("Annotated[Count, Range(at_most=5)]", 5, -1, "v must be at least 0"),
        ("Positive | None", None, -2, "v must be above 0"),
        ("list[list[Count]]", [[0]], [[1], [2, -1]], "v[1][1] must be at least 0"),
        ("tuple[int, Count]", [-1, 0], [0, -1], "v[1] must be at least 0"),
        ("dict[str, Positive]", {"a": 1}, {"a": 0}, "v.a must be above 0"),
        ("Annotated[list[int], Length(1, 2)]", [1], [], "v must have at least 1 item"),
        ("Annotated[list[int], Length(1, 2)]", [1, 2], [1, 2, 3], "v must have at most 2 items"),
        ('Annotated[list[int], Length(same_as="w")]', [5, 6], [5], "w and v must be equally long"),
    ],
)
def test_values_outside_their_limits_are_refused(show, hint, good, bad, message):
    parameters = f"side: int, v: {hint} = None, w: tuple[int, ...] = (1, 2)"
    assert show(PART, parameters, side=3, v=good)["parts"][0]["answer"] == 9
    with pytest.raises(QuizgenError, match=f"has no answer.*{re.escape(message)}\\.$"):
        show(PART, parameters, side=3, v=bad)


def test_a_draw_outside_the_limits_is_drawn_again(show):
    draws = [show(PART, "side: Annotated[int, Range(3)]", seed) for seed in range(15)]
    assert {one["parameters"]["side"] for one in draws} == {3, 4}


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        ("side: Annotated[int, Range(9)]", "every draw was rejected.*side must be at least 9"),
        ("side: Annotated[int, Length(2)]", "is not a list"),
        ("side: int, v: Annotated[tuple, Range(0)] = (1,)", "is not a number"),
        ('side: int, v: Annotated[tuple, Length(same_as="sied")] = ()', "not 'sied'"),
    ],
)
def test_a_wrong_limit_is_reported_at_the_problem(show, parameters, message):
    with pytest.raises(QuizgenError, match=rf"shapes\.py:1[45]\).*{message}"):
        show(PART, parameters)


def test_renamed_changes_only_names_in_placeholders():
    text = "a <<f(a, 'a', a=a[0]) + b.a + aa>> <% if a == b %>a<% endif %>"
    assert renamed(text, a="b", b="a") == (
        "a <<f(b, 'a', a=b[0]) + a.a + aa>> <% if b == a %>a<% endif %>"
    )


@pytest.mark.parametrize(
    ("names", "message"),
    [
        ("totl='square'", "Did you mean 'total'"),
        ("total=3", "takes names"),
        ("total='a+1'", "names"),
    ],
)
def test_renamed_refuses_what_it_cannot_rename(show, names, message):
    with pytest.raises(QuizgenError, match=rf"shapes\.py:20\).*{message}"):
        show(f'Number("area", "Area?", answer=square, solution=renamed("<<total>>", {names}))')
