"""Formulas as Typst reads them back, against math-core's MathML of the same TeX."""

import json
import re
import unicodedata
from xml.etree import ElementTree

import pytest
import typst
from hypothesis import given
from hypothesis import strategies as st
from support import ROOT

from quizgen.content import tree
from quizgen.problems.loading.library import Library
from quizgen.problems.posing.drawing import preview
from quizgen.render.html.mathml import mathml
from quizgen.render.typst.equations import description, equation

REPERTOIRE = r"""
0.25 + 1,000 + 1{,}000 - x^23 + 12^2 + 3. + .5 + a/b - (a+b)/c = -3 \times -2 - {-3} + |{-3}|
\frac12 + \frac{a,b}{c;d} + \dfrac{1}{2} \tfrac12 \frac{(a}{b]} \frac{-1}{\frac{1}{2}} {a \over b}
\sqrt[3]{x} \sqrt{a,b} \sqrt25 \sqrt{a:b} \binom{n}{k} \frac{}{x}
x^{(i)} x^{-1} x_{ij} x_i^2 x^a_b {x+1}^2 x^{2}(y) x_i(y) e^{-\frac{x^2}{2}} {}^{14}C 10^{-11}
f'(x) f''(x) x^\prime 90^\circ \{a\} \lfloor x\rfloor \lvert -x\rvert \lVert w\rVert_2 P(A\mid B)
\left(\frac{a}{b}\right)^2 \left[0,1\right) \left.x\right|_0^1 \left\{a \middle| b\right\}
\bigl(x\bigr) \Big[ y \Big] \biggl\{ z \biggr\} \big| \left\langle a \right\rangle \|x\|
\text{if } x \text{ a "b" \% c \& d} \textbf{a, b} \mathrm{RMSE} \mathrm{kg\,m/s^2} \text{µF, °C}
\operatorname{tr}(A) \operatorname*{arg\,max}_x f \arg\min_w L \log_2 x \ln(x) \sin^2 x \Pr(A)
\hat y \hat{y}_i \bar{x}^2 \overline{A,B} \vec v \tilde{x} \dot x \ddot x \widehat{ab}
\begin{cases} 1 & \text{if } x>0, y \\ -1, & x \le 0 \\ \end{cases}
\begin{pmatrix} 1,5 & -2 \\ 3 & f(a;b)\end{pmatrix} \begin{bmatrix}1\\-2\end{bmatrix}^\top
\begin{vmatrix} a & b \\ c & d\end{vmatrix} \begin{matrix} a & \\ & d\end{matrix}
\begin{aligned} a &= b, c \\ &= -d \end{aligned} \begin{array}{l|r} a & b \\ 1 & -2\end{array}
\int_0^1 x\,dx \lim_{x\to0} \sum\limits_{i=1}^n \prod_j \iint \oint \displaystyle \sum_i x
a\;b\!c\quad d\qquad e\ f~g a <- b -> c != d := e <= f * h << i || j [| k // l /* m */
50\% \# \$ \& \_ a@b x! sin pi in 1e5 \cdots \pm \mp \div \cdot \ne \not= \not\in a \bmod b
\mathbf{x}^\top \mathcal{H} \mathbb{R} \boldsymbol\theta \overset{a}{=} \underset{b}{x}
""".strip().split("\n")
SYMBOLS = """alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa lambda mu
nu xi pi varpi rho varrho sigma varsigma tau upsilon phi varphi chi psi omega Gamma Delta Theta
Lambda Xi Pi Sigma Upsilon Phi Psi Omega aleph hbar ell wp Re Im partial infty nabla forall exists
neg emptyset varnothing angle triangle top bot perp parallel le leq ge geq leqslant geqslant ll gg
neq approx sim simeq cong equiv propto prec succ preceq in notin ni subset supset subseteq supseteq
subsetneq nleq cup cap setminus land lor wedge vee oplus otimes odot circ bullet star ast dagger to
gets mapsto leftarrow rightarrow leftrightarrow Leftarrow Rightarrow Leftrightarrow implies iff
longrightarrow uparrow downarrow rightleftharpoons vdash models therefore because bigcup bigcap
vdots ddots lceil rceil square checkmark triangleq sqcap nmid exp max sup gcd det tanh"""

NAMES = "#let (lesser, folded, fitted) = (x => x, x => x, (x, _) => x)\n"
PLAIN = str.maketrans({"‖": "||", "∥": "||", "∣": "|", "·": "⋅", "…": "...", "”": '"', "∖": "⧵"})
BARS = {"‾": "\u0304", "¯": "\u0304", "^": "\u0302", "~": "\u0303", "˜": "\u0303", "→": "\u20d7"}
BARS |= {"˙": "\u0307", "¨": "\u0308", "ˆ": "\u0302", "\u0332": "\u0304"}


def scripted(base, below, above):
    return (
        (f"«{base}»" if below or above else base)
        + f"_«{below}»" * bool(below)
        + f"^«{above}»" * bool(above)
    )


def from_mathml(node):
    tag, parts = node.tag.rpartition("}")[2], list(map(from_mathml, node))
    if tag == "mover" and node.get("accent"):
        return f"accent«{parts[0]}|{BARS.get(parts[1], parts[1])}»"
    if tag in ("msub", "munder", "msubsup", "munderover"):
        return scripted(*[*parts, ""][:3])
    if tag in ("msup", "mover"):
        return scripted(parts[0], "", parts[1])
    if tag == "mmultiscripts":
        return scripted("", *parts[-2:]) + parts[0]
    if tag in ("mfrac", "mroot"):
        return f"{tag[1:]}«{parts[0]}|{parts[1]}»"
    if tag == "mtable":
        return f"rows«{'¶'.join(part.rstrip('¦') for part in parts).rstrip('¶')}»"
    text = (node.text or "") + "".join(parts)
    return {"msqrt": f"root«{text}|»", "mtd": f"{text}¦"}.get(tag, text)


def from_typst(node):
    if not isinstance(node, dict):
        return "".join(map(from_typst, node)) if isinstance(node, list) else node or ""

    def part(*names):
        return "".join(from_typst(node.get(name)) for name in names)

    match node["func"]:
        case "attach":
            return scripted(part("base"), part("b"), part("t", "tr"))
        case "primes":
            return "′" * node["count"]
        case "frac":
            return f"frac«{part('num')}|{part('denom')}»"
        case "binom":
            return f"(frac«{part('upper')}|{part('lower')}»)"
        case "root":
            return f"root«{part('radicand')}|{part('index')}»"
        case "accent" | "overline":
            return f"accent«{part('base', 'body')}|{node.get('accent', BARS['¯'])}»"
        case "align-point":
            return "¦"
        case "mat":
            cells = ([from_typst(cell).strip("¦") for cell in row] for row in node["rows"])
            left, right = (end or "" for end in node["delim"])
            return f"{left}rows«{'¶'.join('¦'.join(row).rstrip('¦') for row in cells)}»{right}"
        case "cases" | "vec":
            rows = "¶".join(map(from_typst, node["children"]))
            return "{" * (node["func"] == "cases") + f"rows«{rows}»"
    return part("text", "body", "child", "children")


def comparable(text):
    """Without fonts and spaces. A script on a closing bracket is one on all that it closes."""
    text = unicodedata.normalize("NFKC", text.translate(PLAIN))
    return re.sub("[\\s\u200b\u2061-\u2064\ufe00-\ufe0f]", "", text)


def differences(formulas):
    written = ",".join(f"[{equation(tex, False)}]" for tex in formulas)
    source = f"{NAMES}#metadata(({written},))<all>".encode()
    found = json.loads(typst.query(source, "<all>", field="value", one=True))
    ours = (comparable(from_typst(one)) for one in found)
    trees = (
        ElementTree.fromstring(mathml(tex.replace(r"\allowbreak", ""), False)) for tex in formulas
    )
    theirs = (comparable(from_mathml(one)) for one in trees)
    return [both for both in zip(formulas, ours, theirs, strict=True) if both[1] != both[2]]


def formulas_in(thing):
    if isinstance(thing, tree.Formula | tree.Display):
        yield thing.tex
    elif isinstance(thing, tuple):
        for one in thing:
            yield from formulas_in(one)
    elif type(thing).__module__.startswith(
        ("quizgen.content", "quizgen.parts", "quizgen.problems.posing")
    ):
        for name in getattr(type(thing), "__match_args__", ()):
            yield from formulas_in(getattr(thing, name))


def test_every_formula_of_the_bank_keeps_its_signs_and_structure():
    problems = Library([ROOT / "examples" / "other_subjects"]).select([])
    draws = tuple(preview(problem, seed) for problem in problems for seed in range(3))
    formulas = sorted(set(formulas_in(draws)))
    assert len(formulas) > 2000
    assert differences(formulas) == []


def test_the_usual_repertoire_keeps_its_signs_and_structure():
    assert differences([*REPERTOIRE, *(f"\\{name}" for name in SYMBOLS.split())]) == []


def test_symbols_have_their_unicode_characters():
    expected = {"aleph": "ℵ", "epsilon": "ϵ", "varphi": "φ", "Omega": "Ω", "nleq": "≰"}
    expected |= {"twoheadrightarrow": "↠", "boxtimes": "⊠", "lfloor": "⌊", "oint": "∮"}
    written = ",".join(equation(f"\\{name}", False) for name in expected)
    source = f"#metadata(({written}))<all>".encode()
    found = json.loads(typst.query(source, "<all>", field="value", one=True))
    assert list(map(from_typst, found)) == list(expected.values())


def test_functions_take_limits_where_tex_gives_them_and_arrows_are_not_emoji():
    written = ",".join(equation(tex, False) for tex in (r"\lim", r"\max", r"\log", r"\nearrow"))
    source = f"#metadata(({written}))<all>".encode()
    found = json.loads(typst.query(source, "<all>", field="value", one=True))
    *functions, arrow = (one["body"].get("children", [one["body"]])[0] for one in found)
    assert [one.get("limits", False) for one in functions] == [True, True, False]
    assert arrow["text"] == "↗\ufe0e"


def test_dots_between_operators_are_centred():
    assert "dots.h.c" in equation(r"a + \dots + z", False)
    assert "dots.h.c" not in equation(r"a, \dots, z", False)


@pytest.mark.parametrize(
    ("tex", "cause"),
    [
        (r"\foo{x}", r"does not know the command \\foo"),
        (r"\color{red} x", r"does not know the command \\color"),
        (r"\begin{tikzcd} a \end{tikzcd}", "does not know the environment tikzcd"),
        (r"\begin{matrix} a \end{cases}", "is ended by"),
        (r"\begin{array}{p} a \end{array}", "one of l, c and r"),
        (r"\left( x", r"A \\right is missing"),
        (r"x \right)", "stray"),
        ("a & b", "stray &"),
        ("x^2^3", "double"),
        (r"\frac{1}", r"missing after \\frac"),
        (r"\text{a \foo}", r"cannot print \\foo"),
        ("#x", "must be written"),
        ("{" * 60 + "}" * 60, "nested"),
    ],
)
def test_what_cannot_be_carried_is_refused(tex, cause):
    source = equation(tex, False)
    assert source.startswith("#qg-refuse(") and cause in source


PIECES = r"""{ } { } ^ _ ' & \\ [ ] ( ) , ; : " # $ / * - . 1 23 x \frac \sqrt \left \right \big
\text \mathrm \hat \limits \sum \, \not \over \middle \begin{cases} \end{cases}
\operatorname \displaystyle \hspace{1em} \vphantom \overset \underbrace \pmod
\allowbreak \iff \xrightarrow \mathop"""


@given(st.lists(st.lists(st.sampled_from(PIECES.split()), max_size=6).map(" ".join), max_size=9))
def test_any_formula_is_refused_or_is_one_equation_to_typst(formulas):
    for tex in formulas:
        if not (source := equation(tex, True)).startswith("#qg-refuse("):
            names = f"{NAMES}#let qg-said(words, equation) = equation\n"
            assert COMPILER.compile(f"{names}{source}".encode(), format="svg")


COMPILER = typst.Compiler(ignore_system_fonts=True)


@pytest.mark.parametrize(
    ("tex", "words"),
    [
        (r"\chi^2 \approx -1.5", "chi squared is approximately minus 1.5"),
        (r"\frac{a+1}{b} - 2", "the fraction a plus 1, over b, end fraction, minus 2"),
        (r"\frac{1}{2} x_i", "1 over 2, x sub i"),
        (r"e^{-x} + 1", "e to the power minus x, end power, plus 1"),
        (
            r"\sqrt{x} + \sqrt[3]{2}",
            "the square root of x, end root, plus the cube root of 2, end root",
        ),
        (r"\sum_{i=1}^n \hat y_i", "the sum from i equals 1 to n of y hat sub i"),
        (r"\log_2 P(A \mid B)", "log base 2 P open bracket A given B close bracket"),
        (r"\mathrm{RMSE} \le 5\%", "RMSE is less than or equal to 5 percent"),
        (r"\Delta f'", "capital delta f prime"),
        (r"\text{m/s²}", "m/s²"),
        (
            r"\begin{pmatrix} 1 & -2 \\ 3 & 4 \end{pmatrix}",
            "the 2 by 2 matrix; row 1: 1, minus 2; row 2: 3, 4; end matrix",
        ),
    ],
)
def test_a_formula_in_words(tex, words):
    assert description(tex) == words
