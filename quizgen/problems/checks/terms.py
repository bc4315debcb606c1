"""A run of words and formulas as one row of terms: numerals, signs, units, symbols and words.

Whatever people read in two ways becomes an `unknown` term, and arithmetic that holds one is
never judged.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Literal, NamedTuple

from quizgen.content import formula, tree
from quizgen.content.formula import BIG, EMPTY, STYLES, FormulaError, Node, children, name_of, parse
from quizgen.content.symbols import COMMANDS
from quizgen.parts.algebra.tokens import spelt
from quizgen.parts.algebra.values import FUNCTIONS

_Arithmetic = Literal["numeral", "sign", "open", "close", "function", "call", "power", "unit"]


class Term(NamedTuple):
    """A `stop` ends a statement. So does a `gap`, such as a new line, unless a sign is beside it.

    A `call` (a fraction, a root or a bracket) and a `power` have their contents in `parts`.
    """

    kind: _Arithmetic | Literal["equals", "symbol", "word", "gap", "stop", "unknown"]
    text: str = ""
    parts: "tuple[tuple[Term, ...], ...]" = ()


STOP, GAP, UNKNOWN, SYMBOL = Term("stop"), Term("gap"), Term("unknown"), Term("symbol")

_SPELLINGS: dict[Term, str] = {
    Term("equals", "="): "=",
    Term("equals", "≈"): r"≈ \approx \simeq ≃",
    Term("sign", "-"): "- − –",
    Term("sign", "*"): r"* × · ⋅ \times \cdot \ast",
    Term("sign", "/"): r"/ ÷ \div",
    Term("sign", "±"): r"± \pm",
    Term("sign", "|"): r"| \vert",
    **{Term("sign", sign): sign for sign in "+!^"},
    Term("sign", "%"): r"% \%",
    Term("sign", "°"): r"° \circ \degree",
    Term("symbol", "π"): r"π \pi",
    Term("function", "sqrt"): "√",
    Term("open", "("): "( [",
    Term("close", "("): ") ]",
    **{Term("open", name): rf"\l{name}" for name in ("vert", "floor", "ceil")},
    **{Term("close", name): rf"\r{name}" for name in ("vert", "floor", "ceil")},
    GAP: r"\\ \quad \qquad",
    STOP: (
        r", : ; . ? < > ≤ ≥ ≠ ⇒ ⇔ → ∴ ✓ \le \ge \leq \geq \ne \neq \lt \gt \Rightarrow \iff "
        r"\implies \Longrightarrow \Leftrightarrow \to \rightarrow \therefore \checkmark"
    ),
}
_TERMS = {one: term for term, spellings in _SPELLINGS.items() for one in spellings.split()}
_FUNCTIONS = {*FUNCTIONS, "log"}
_UNPRINTED = {r"\,", r"\!", r"\allowbreak", "£", "€", "¥", "$", r"\$", r"\pounds"}
_SPACES = {r"\;", r"\:", "\\ ", "~"}
_SYMBOLS = {f"\\{name}" for mark, name in COMMANDS.items() if mark.isalpha()} | {r"\sum", r"\prod"}
_WRAPPERS = {*STYLES, r"\boxed", r"\mathbf", r"\boldsymbol", r"\underline", r"\ensuremath"}
_ACCENTS = re.compile(r"\\(hat|bar|tilde|vec|math(cal|bb|it))")
_NAMED = re.compile(r"\\(text.*|mbox|mathrm|operatorname)")
_CALLS = re.compile(r"\\[dtc]?(frac|binom|sqrt)")
_LINES = re.compile("align|gather|split")
_NO_UNIT = re.compile(
    "[^mgshlACFJKLNVWΩ]|squared|cubed|factorial|dozen|hal(f|ves)"
    "|(third|quarter|fifth|sixth|eighth|tenth|hundredth|thousandth)s?"
)
CONNECTIVE = re.compile(
    "and|so|but|then|while|giving|gives|which|because|since|hence|thus|as|if|with"
)
_DIVISOR = re.compile(r"(?<=÷)\s*\d+/\d+|(?<=\\div)\s*\d+/\d+")
_DIGITS = r"(?:\d+(?:[.,]\d+)*|\.\d+)"
_IN_TEXT = re.compile(
    # The first choice holds what is no arithmetic: x2, 2nd, 10:30, 6 : 4, == and the 1-3 of rows.
    r"(?P<unknown>[^\W\d_]+[\d_₀-₉]\w*|\d+[a-zA-Z_₀-₉](?![-+]?\d|[a-zA-Z]?/|[gm]\b)\w*"
    r"|(?<=[\d ]):(?= ?\d)(?<!\d:(?= ))|[=!<>+*/:-]=|=>|\.\.+|(?<=\d)[-–](?=\d+ =)"
    r"|(?<=\^\d)/|(?<= )\^|!(?! ?[-−+×*/÷=≈)]))"
    rf"|(?P<numeral>{_DIGITS}(?:[eE][-+]?\d+)?)"
    r"|(?P<raised>[⁰¹²³⁴-⁹⁺⁻]+)|(?P<vulgar>[¼-¾⅐-⅞])"
    r"|(?P<word>°[CF]|[^\W\d_¹²³⁰-⁹¼-¾⅐-⅞]+(?:[/·'’][^\W\d_]+|\^-?\d|[¹²³⁰-⁹⁻])*)|\S"
)
_JOINS_BEFORE = re.compile(r"(?:[=≈+×÷*/·^−]| [-–])\s*$")
_JOINS_AFTER = re.compile(r"\s*(?:[=≈+×÷*/·^%°−]|[-–] )")


def terms_of(run: tree.Inlines) -> list[Term]:
    """A formula stands apart from the words beside it, unless a sign joins it to them."""
    pieces = _pieces(run)
    terms: list[Term] = []
    for before, piece, after in zip(["", *pieces], pieces, [*pieces[1:], ""], strict=False):
        if isinstance(piece, str):
            terms += _of_text(piece)
        elif isinstance(piece, tree.Formula):
            terms += [GAP] * (not (isinstance(before, str) and _JOINS_BEFORE.search(before)))
            terms += _of_formula(piece.tex)
            terms += [GAP] * (not (isinstance(after, str) and _JOINS_AFTER.match(after)))
        else:
            terms.append(UNKNOWN)
    return terms


def _pieces(run: tree.Inlines) -> list[tree.Inline]:
    """Without emphasis, which would cut a line of words into several."""
    pieces: list[tree.Inline] = []
    for inline in run:
        inner = [inline]
        if isinstance(inline, tree.Styled) and inline.style != "code":
            inner = _pieces(inline.inlines)
        for one in inner:
            if isinstance(one, str) and pieces and isinstance(pieces[-1], str):
                pieces[-1] += one
            else:
                pieces.append(one)
    return pieces


def _of_text(text: str) -> list[Term]:
    terms: list[Term] = []
    text = re.sub(r"(?<=[\d)])( ?)x\1(?=[\d(])", r"\1×\1", text)
    text = _DIVISOR.sub(r"(\g<0>)", text)
    text = re.sub(r"(?<=\d)[\u2009\u202f](?=\d{3}\b)", "", text)
    for found in _IN_TEXT.finditer(text):
        typed, last = found[0], terms[-1].kind if terms else ""
        if found["numeral"]:
            terms.append(Term("numeral", typed))
        elif found["raised"]:
            terms.append(Term("power", "", (tuple(_of_text(spelt(typed)[1:])),)))
        elif found["vulgar"]:
            top, bottom = re.findall(r"\d+", spelt(typed))
            terms.append(
                Term("call", "frac", ((Term("numeral", top),), (Term("numeral", bottom),)))
            )
        elif found["word"]:
            terms.append(_word(typed, follows_number=last in ("numeral", "power", "call")))
        elif typed == "(" and last in ("numeral", "word") and text[found.start() - 1] == " ":
            # In "7 (2 points)" the bracket is an aside, but in "7 (2 + 1)" it may be a factor.
            is_aside = last == "word" or re.match(r"[^)]*[^\W\d]{2}", text[found.end() :])
            terms += [GAP if is_aside else UNKNOWN, _TERMS[typed]]
        elif found["unknown"]:
            terms.append(UNKNOWN)
        elif typed not in _UNPRINTED:
            terms.append(_TERMS.get(typed, UNKNOWN))
    return terms


def _word(word: str, follows_number: bool) -> Term:
    if word in _FUNCTIONS:
        return Term("function", word)
    if word == "π":
        return _TERMS[word]
    if follows_number and _NO_UNIT.fullmatch(word):
        return UNKNOWN
    is_unit = follows_number and word != "or" and not CONNECTIVE.fullmatch(word)
    return Term("unit" if is_unit else "word", word)


def _of_formula(tex: str) -> list[Term]:
    # The parser drops spaces, which alone tell 1,000 from the list 1, 000.
    tex = re.sub(r"(?<=\d)(?:\\[,; ]|~)(?=\d{3}(?!\d))", "", tex)
    tex = re.sub(r"(?<=\d),(?=\d{3}(?!\d))", "{,}", tex)
    tex = re.sub(r"(?<=\d),(?=\d)|(?<=[\d})]) ?:(?= ?[\d(]| ?\\[dt]?frac)", "@", tex)
    tex = _DIVISOR.sub(r"(\g<0>)", re.sub(r"(?<!\d)\.(?=\d)", "0.", tex))
    try:
        return list(_of_nodes(parse(tex)))
    except FormulaError:
        return [UNKNOWN]


def _of_nodes(nodes: Sequence[Node]) -> tuple[Term, ...]:
    terms: list[Term] = []
    is_spaced = False
    for node in nodes:
        if name_of(node) in _SPACES:
            is_spaced = True
            continue
        last = terms[-1] if terms else STOP
        for term in _of_node(node, last.kind in ("numeral", "power", "call", "close", "unit")):
            if term.kind == last.kind == "numeral" and "," in (term.text, last.text[-1]):
                terms[-1] = Term("numeral", last.text + term.text)  # As in 1{,}000.
            else:
                # After a space, it may be a unit, or the start of another statement.
                is_unclear = (
                    is_spaced and term.kind in ("symbol", "open") and last.kind == "numeral"
                )
                terms.append(UNKNOWN if is_unclear else term)
        is_spaced = name_of(node) == r"\,"
    return tuple(terms)


def _of_node(node: Node, follows_number: bool) -> Iterator[Term]:
    match node:
        case formula.Atom(text):
            yield from () if text in _UNPRINTED else (_of_atom(text),)
        case formula.Group((formula.Atom(","),)):
            yield Term("numeral", ",")
        case formula.Group(nodes):
            yield from _of_nodes(nodes)
        case formula.Fenced(left, body, right):
            yield from _of_nodes([left, *body.nodes, right])
        case formula.Scripts():
            yield from _of_scripts(node, follows_number)
        case formula.Array(name, rows) if _LINES.match(name):
            # Each pair of columns holds a statement of its own.
            for index, cell in chain.from_iterable(map(enumerate, rows)):
                yield from (GAP,) * (index % 2 == 0) + _of_nodes(cell.nodes)
        case formula.Command(name, arguments) if name in _WRAPPERS or BIG.fullmatch(name):
            yield from _of_nodes(arguments)
        case formula.Command(name, arguments) if called := _CALLS.fullmatch(name):
            yield Term("call", called[1], tuple(_of_nodes([one]) for one in arguments))
        case formula.Command(name, (argument,)) if _NAMED.fullmatch(name):
            yield from _of_name(_spelled(argument), follows_number)
        case _:
            yield SYMBOL if _ACCENTS.fullmatch(name_of(node)) else UNKNOWN


def _of_atom(text: str) -> Term:
    if text[0].isdecimal():
        return Term("numeral", text)
    if text[1:] in _FUNCTIONS:
        return Term("function", text[1:])
    is_symbol = text.isalpha() or text in _SYMBOLS
    return _TERMS.get(text, Term("symbol", text) if is_symbol else UNKNOWN)


def _of_scripts(node: formula.Scripts, follows_number: bool) -> Iterator[Term]:
    base, below, above = children(node)
    own = list(_of_node(base, follows_number))
    raised = _of_nodes([above])
    if isinstance(base, formula.Group) and own[1:]:
        own = [_TERMS["("], *own, _TERMS[")"]]
    if below != EMPTY and own == [Term("function", "log")]:
        own = [Term("function", "log", (_of_nodes([below]),))]
    elif below != EMPTY or node.primes:
        own, raised = [SYMBOL if own and own[0].kind == "symbol" else UNKNOWN], ()
    if own == [Term("symbol", "e")] and (raised[1:] or any("." in one.text for one in raised)):
        # With a plain power, as in e^2, it is as likely to be an error or a charge.
        yield Term("call", "exp", (raised,))
    elif raised and own and own[-1].kind == "unit":
        yield from (*own[:-1], Term("unit", f"{own[-1].text}^{_spelled(above)}"))
    elif raised == (_TERMS["°"],):
        yield from (*own, *raised)
    else:
        yield from (*own, Term("power", "", (raised,))) if raised else own


def _spelled(node: Node) -> str:
    if isinstance(node, formula.Atom | formula.Words):
        return node.text.replace(r"\,", " ")
    joint = "^" if isinstance(node, formula.Scripts) else ""
    return joint.join(filter(None, map(_spelled, children(node))))


def _of_name(name: str, follows_number: bool) -> list[Term]:
    """Upright letters in a formula: a unit, a name such as MSE, or some words."""
    if re.fullmatch("[A-Z]{2,}", name) or (name.isalpha() and not follows_number):
        return [Term("function", name) if name in _FUNCTIONS else SYMBOL]
    return _of_text(f"1 {name}")[1:] if follows_number else _of_text(name)
