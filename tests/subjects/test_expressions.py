import json

import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st
from support import Seen

import quizgen
from quizgen.parts.algebra.grammar import read_expression
from quizgen.parts.algebra.samples import SamplePoints
from quizgen.parts.algebra.tokens import IllegibleError
from quizgen.parts.algebra.values import values_at

x = sympy.Symbol("x")
FUNCTIONS = [sympy.sin, sympy.tan, sympy.sec, sympy.atan, sympy.tanh, sympy.Abs, sympy.sqrt]


def grown(smaller):
    pairs = st.tuples(smaller, smaller)
    return st.one_of(
        pairs.map(lambda two: two[0] - two[1]),
        pairs.map(lambda two: two[0] * two[1]),
        pairs.map(lambda two: two[0] / two[1]),
        st.tuples(smaller, st.integers(-2, 3)).map(lambda two: two[0] ** two[1]),
        st.tuples(st.sampled_from([*FUNCTIONS, sympy.log]), smaller).map(lambda c: c[0](c[1])),
    )


ATOMS = [x, x + 2, sympy.exp(-x), 2**x, sympy.E * x, sympy.pi / x, sympy.Rational(-3, 2) * x]


def shown(**options):
    @quizgen.problem(1, minutes=1)
    def ask():
        """An expression."""
        return quizgen.Question(quizgen.Expression("e", "Give it.", **{"variables": [x]} | options))

    return Seen(quizgen.show(ask, seed=0).as_json()).parts["e"]


def accepts(part, typed):
    return SamplePoints(**part["accept"]).are_equivalent(part["answer"], typed)


@settings(max_examples=40)
@given(st.recursive(st.sampled_from(ATOMS), grown, max_leaves=4))
def test_a_stored_answer_has_the_values_that_sympy_gives(answer):
    try:
        part = shown(answer=answer)
    except quizgen.QuizgenError as error:
        assert "undefined" in str(error) or "almost nowhere" in str(error) or "type" in str(error)
        return
    points = part["accept"]["points"][:3]
    found = values_at(SamplePoints(**part["accept"]).read(part["answer"]), ["x"], points)
    expected = [complex(answer.evalf(30, subs={x: point})) for [point] in points]
    assert found == pytest.approx(expected, rel=1e-7)


@given(st.lists(st.sampled_from([*"x2e.,+-*/^()| ²√½C=", "sin", "ln", "log2"]), max_size=9))
def test_any_text_is_read_or_refused(pieces):
    try:
        tree = read_expression("".join(pieces), ("x",), True)
    except IllegibleError as error:
        assert str(error)
    else:
        [value] = values_at(tree, ["x"], [[0.5]])
        assert value is None or abs(value) < float("inf")


def test_the_points_tell_near_misses_apart():
    assert not accepts(shown(answer=abs(x - 7)), "7 - x")
    assert not accepts(shown(answer=sympy.exp(9 * x) + 1), "e^(9x)")
    assert not accepts(shown(answer=5 - sympy.exp(-300 * x), domain={x: (0, None)}), "5")
    assert not accepts(shown(answer=x), "sqrt(x^2)")
    assert accepts(shown(answer=x, domain={x: (0, None)}), "sqrt(x^2)")
    assert accepts(shown(answer=sympy.sqrt(x - 20)), "(x-20)^0.5")
    assert accepts(shown(answer=(x - 2) ** 7), str(sympy.expand((x - 2) ** 7)))
    assert accepts(shown(answer=sympy.log(x), up_to_constant=True), "ln|3x| + C")
    assert accepts(shown(answer=sympy.cos(9 * x**7)), "cos(3x^3 * 3x^4)")
    assert accepts(shown(answer=1 / sympy.cosh(x**2) ** 2), "4e^(2x^2)/(e^(2x^2) + 1)^2")
    n = sympy.Symbol("n", integer=True, positive=True)
    assert accepts(shown(answer=(-1) ** n / n, variables=[n]), "cos(pi n)/n")


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"answer": 0.5 * x}, "not an exact sympy expression"),
        ({"answer": "x + 1"}, "not an exact sympy expression"),
        ({"answer": x * sympy.Symbol("y")}, "uses y, which is not among its variables"),
        ({"answer": sympy.erf(x)}, "students could not type"),
        ({"answer": x, "variables": "x"}, "sympy Symbols"),
        ({"answer": x, "domain": {x: (2, 1)}}, "empty domain"),
        ({"answer": sympy.sqrt(x - 99)}, "give it a domain"),
        ({"answer": 5 - sympy.exp(-(10**5) * x), "domain": {x: (0, None)}}, "give it a domain"),
        (
            {"answer": sympy.sin(2 * x)}
            | {"mistakes": {quizgen.Mistake("m", "No."): 2 * sympy.sin(x) * sympy.cos(x)}},
            "is equivalent to the answer",
        ),
    ],
)
def test_an_authors_slip_is_named(options, said):
    with pytest.raises(quizgen.QuizgenError, match=said):
        shown(**options)


SPARSE = """
from sympy import Symbol
x = Symbol("x")
A, B = Mistake("a", "No."), Mistake("b", "Not so.")

def power(draw):
    return {"n": draw.integer(2, 60)}

@problem(1, power, minutes=1)
def sparse(n: int):
    "Its mistakes coincide, or do not apply."
    mistakes = {A: x**n, B: x**n if n % 2 else None}
    return Question(
        Expression("d", "Differentiate $x^<<n>>$.", answer=n * x ** (n - 1), variables=[x],
                   mistakes=mistakes),
        Expression("bare", "Double $x$.", answer=2 * x, variables=[x]),
    )
"""


def test_a_choice_is_filled_up_and_one_without_mistakes_is_left_to_a_person(bank, tmp_path):
    options = {"banks": [bank(SPARSE)], "variants": 6, "seed": 1}
    result = quizgen.export("own", to="gift", output=tmp_path / "all.gift", **options)
    assert sum("expression" in line for line in result.adapted) == 2
    result = quizgen.export("own", to="json", auto_marked=True, output=tmp_path / "a", **options)
    records = json.loads(result.manifest.read_bytes())["variants"]
    assert [[part["name"] for part in one["parts"]] for one in records] == [["d"]] * 6
    exam = tmp_path / "exam.toml"
    exam.write_text('title = "T"\nmultiple_choice = true\n[[question]]\nproblem = "own/sparse"')
    built = quizgen.build(exam, copies=4, to="tex", banks=options["banks"], output=tmp_path / "b")
    for paper in built.manifest.papers:
        [question] = paper.questions
        [part], n = question.parts, question.parameters["n"]
        values = {one.name: sympy.sympify(one.name) for one in part.options}
        assert len(set(values.values())) == 3
        assert values[part.answer] == sympy.diff(x**n)


@settings(max_examples=25)
@given(st.recursive(st.sampled_from(ATOMS), grown, max_leaves=3), st.integers(-60, 60))
def test_an_answer_of_any_size_is_told_from_one_with_a_small_term_more(base, power):
    answer = base * sympy.Integer(10) ** power
    try:
        part, shifted = (shown(answer=answer, up_to_constant=way) for way in (False, True))
    except quizgen.QuizgenError:
        return
    typed = part["answer"]
    assert accepts(part, f"({typed} + 10^30 sin(x)^2) - 10^30 (1 - cos(x)^2)")
    assert not accepts(part, f"{typed} + 10^-70")
    assert accepts(shifted, f"{typed} + 10^70")
    assert not accepts(shifted, f"{typed} + 10^70 + x/10^70")
