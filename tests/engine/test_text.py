from decimal import ROUND_HALF_UP, Decimal

import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st

from quizgen import Math, Rational, Table, Text, log, rounded, sqrt
from quizgen.content import markdown, tree
from quizgen.content.compose import compose
from quizgen.content.plain import plain_text
from quizgen.content.readable import readable
from quizgen.content.values import Verbatim
from quizgen.core.errors import AuthorError


def filled(source, **values):
    return plain_text(compose(source, values))


@pytest.mark.parametrize(
    ("value", "decimals", "printed"),
    [
        (Rational(5, 2), 0, "3"),
        (Rational(-5, 2), 0, "-3"),
        (Rational(1005, 1000), 2, "1.01"),
        (Rational(-1, 1000), 2, "0.00"),
        (sqrt(2), 3, "1.414"),
        (log(8, 3) * log(3) / log(2) / 8, 2, "0.38"),
    ],
)
def test_rounding_takes_halves_away_from_zero(value, decimals, printed):
    assert str(rounded(value, decimals)) == printed


@given(st.decimals(-1000, 1000, places=5), st.integers(0, 4))
def test_rounding_agrees_with_the_decimal_module(value, decimals):
    expected = value.quantize(Decimal(10) ** -decimals, ROUND_HALF_UP)
    assert Decimal(str(rounded(Rational(str(value)), decimals))) == expected


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("$2 + <<n>>$", "$2 + (-3)$"),
        (r"$<<n>> \times <<n>>$", r"$-3 \times (-3)$"),
        ("$<<n>>^2$", "$(-3)^2$"),
        ("$x^<<n>>$", "$x^{-3}$"),
        ("$a = <<-n>>, b = <<-(1 - n)>>$", "$a = 3, b = -4$"),
        ("$3<<n>> + 2<<third>>$", r"$3(-3) + 2\left(\frac{1}{3}\right)$"),
        ("$<<third * 10**7>> = x$", r"$3333333.33 \approx x$"),
        ("$2 <<-n>> + <<-n>> <<n>>$", "$2 (3) + 3 (-3)$"),
        (r"$\log_2 <<-n>> + a_{<<-n>><<-n>>} + a_{1<<-n>>}$", r"$\log_2 3 + a_{33} + a_{13}$"),
        ("It is <<n>>.", "It is −3."),
        ("$<<third>>^2$", r"$\left(\frac{1}{3}\right)^2$"),
        ("$<<plus([1, n], '#^2')>>$", "$1^2 + (-3)^2$"),
        ("$5 - <<plus([1, n])>>$", "$5 - (1 + (-3))$"),
        ("$<<linear([1, -1, 0], 'x^2', 'x')>>$", "$x^2 - x$"),
        ("$<<linear([0, n], 'x')>>$", "$-3$"),
        ("<<count(1, 'row')>>, <<count(2, 'class', 'classes')>>", "1 row, 2 classes"),
        ("<<[1, 2, 3]>>; $<<(1, n)>>$", "1, 2 and 3; $(1, -3)$"),
        ("<<percent(third)>>", "33.3%"),
        (r"\$5 and $5$", "$5 and $5$"),
    ],
)
def test_values_suit_where_they_stand(source, expected):
    assert filled(source, n=-3, third=Rational(1, 3)) == expected


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("$a = 1/2 = <<half>>$", "$a = 1/2 = 0.50$"),
        ("$a = 1/3 = <<third>>$", r"$a = 1/3 \approx 0.33$"),
        ("$b = 3 <<third>> = 1$", r"$b \approx 3 (0.33) \approx 1$"),
        (r"$a = <<third>>, \quad b = 2$", r"$a \approx 0.33, \quad b = 2$"),
        (r"$\sum_{i=1} x = <<third>>$", r"$\sum_{i=1} x \approx 0.33$"),
        ("$a = 2/6 <<equals(third)>>$", r"$a = 2/6 = \frac{1}{3} \approx 0.33$"),
        (r"$\boxed{1/3 = <<third>>}$", r"$\boxed{1/3 \approx 0.33}$"),
        ("$1/3 = <<percent(third)>>$", r"$1/3 \approx \text{33.3\%}$"),
        (r"$\frac{1}{3} <<equals(third)>>$", r"$\frac{1}{3} \approx 0.33$"),
        ("$a = <<inner>>$", r"$a \approx \sqrt{0.33}$"),
    ],
)
def test_equals_signs_are_true(source, expected):
    third = rounded(Rational(1, 3), 2)
    inner = Math(r"\sqrt{<<v>>}", v=third)
    assert filled(source, half=rounded(Rational(1, 2), 2), third=third, inner=inner) == expected


def test_sympy_expressions_print_themselves():
    assert filled("$2 - <<e>>$", e=sympy.Symbol("x") + 1) == "$2 - (x + 1)$"


@given(st.text(alphabet="*_`$\\<>%{}|#-1. \n\ue000\ue001", min_size=1))
def test_an_inserted_string_is_never_markup(text):
    assert compose("a <<v>> b", {"v": Verbatim(text)}) == (tree.Paragraph((f"a {text} b",)),)


@given(st.text(alphabet="*_`$\\|#-+1. \n~a\ue002\ue003"))
def test_any_markdown_keeps_its_letters(text):
    kept = plain_text(markdown.parse(f"word {text}".replace("```", "").replace("~~~", "")))
    assert "word" in kept


def test_nested_text_is_markup():
    [paragraph] = compose("<<t>>", {"t": Text("**<<n>>**", n=2)})
    assert paragraph.inlines == (tree.Styled("strong", ("2",)),)


def test_prices_in_instructions_are_not_mathematics():
    assert markdown.parse("$5 or $10") == (tree.Paragraph(("$5 or $10",)),)


def test_a_column_shares_its_decimals():
    table = Table.down({"x": [1, Rational(5, 2)], "n": [1, 2]})
    assert filled(table) == "| x | n |\n| 1.0 | 1 |\n| 2.5 | 2 |"


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("<<totl>>", "Did you mean 'total'"),
        ("$x + 1", "no partner"),
        (r"$\frac{1}{2$", "braces"),
        ("$5%$", "bare %"),
        ("$\frac{1}{2}$", "Write the text as r"),
        ("<<2 * rounded(total, 1)>>", "its .exact"),
        ("<<total", "cannot read"),
    ],
)
def test_mistakes_in_text_are_named(source, message):
    with pytest.raises(AuthorError, match=message):
        filled(source, total=1)


@pytest.mark.parametrize(
    ("tex", "text"),
    [
        (r"\chi^2=\frac{(30-20)^2}{20}", "χ² = (30−20)²/20"),
        (r"\frac{1}{2}x", "(1/2)x"),
        (r"\sqrt{a+b}\approx\bar y", "√(a+b) ≈ y\u0304"),
        (r"{1 \over 5}x", "(1/5)x"),
        (r"\sqrt[3]{x} + s^2_n f'_i", "³√x + s²ₙ f'ᵢ"),
        (r"3\rm\ m \left.x\right|", "3 m x|"),
        (r"\begin{array}{lr} 1 & 2 \\[2pt] 3 & 4 \end{array}", "1 2; 3 4"),
        # Only LaTeX knows these, or nothing does.
        (r"\myvector{x} + \text{5 \AA}", "myvectorx + 5 AA"),
        (r"\begin{tikzcd} a & b \end{tikzcd}", "a b"),
        (r"a} & \left( x^2^3", "a (x²³"),
    ],
)
def test_formulas_read_in_a_terminal(tex, text):
    assert readable(tex) == text


@pytest.mark.parametrize("opening", ["{", r"\sqrt", r"\rm ", r"a \over ", r"\text{$", "x^2^"])
def test_plain_text_survives_any_depth(opening):
    assert "z" in readable(opening * 2000 + " z")


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("<% set y = 2 * x %><<y>> and <<x>>", "4 and 2"),
        ("<% set x = 7 %><<x>>", "7"),
        ("<% for i in xs if i > 0 %><<loop.index>>:<<max(i, x)>> <% endfor %>", "1:2 2:3"),
        ("<<xs | map('abs') | select('odd') | join(' or ')>>", "1 or 3"),
        ("<<sum(xs, start=1)>>", "3"),
        ("<<count + 1>>", "6"),
    ],
)
def test_a_text_has_jinjas_statements_and_filters_and_its_names_hide_helpers(source, expected):
    assert filled(source, x=2, xs=[1, -2, 3], count=5) == expected
