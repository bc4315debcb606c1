"""A formula in English words, for a screen reader to say."""

import re
import unicodedata

from quizgen.content import formula
from quizgen.content.formula import EMPTY, SPACES, Node, Nodes, printed_by
from quizgen.content.symbols import COMMANDS

_SAID = (
    "+ plus;- minus;− minus;= equals;< is less than;> is greater than;/ divided by;! factorial;"
    "( open bracket;) close bracket;[ open square bracket;] close square bracket;{ open brace;"
    "} close brace;| bar;‖ double bar;∣ given;: colon;% percent;∗ star;* star;× times;· times;"
    "⋅ times;÷ divided by;± plus or minus;∓ minus or plus;≈ is approximately;≠ is not equal to;"
    "≤ is less than or equal to;≥ is greater than or equal to;≡ is equivalent to;∈ in;∉ not in;"
    "⊂ is a subset of;⊆ is a subset of or equal to;∪ union;∩ intersection;∅ the empty set;"
    "∞ infinity;∑ the sum;∏ the product;∫ the integral;∂ partial;∇ nabla;∝ is proportional to;"
    "∼ tilde;→ to;← gets;⇒ implies;⟹ implies;⇔ if and only if;⟺ if and only if;∀ for all;"
    "∃ there exists;∧ and;∨ or;¬ not;⊤ transpose;… and so on;⋯ and so on;⌊ floor of;⌋ end floor;"
    "⌈ ceiling of;⌉ end ceiling;⟨ open angle bracket;⟩ close angle bracket;∘ composed with;"
    "° degrees;′ prime;ℓ ell;ln natural log;sin sine;cos cosine;tan tangent;lim the limit;"
    "det determinant;min minimum;max maximum;\\\\ next line,;\\lvert absolute value of;\\bmod mod;"
    "\\rvert end absolute value;\\lVert norm of;\\rVert end norm;\\dots and so on;\\colon colon;"
    "\\ldots and so on;\\cdots and so on;\\dotsc and so on;\\dotsb and so on;\\| double bar;"
    "\\{ open brace;\\} close brace;\\% percent;\\$ dollars;\\# number;\\& and;\\_ underscore"
)
_WORDS = dict(entry.split(" ", 1) for entry in _SAID.split(";"))
_WORDS |= {
    mark: f"capital {name.lower()}" if name[0].isupper() else name.removeprefix("var")
    for mark, name in COMMANDS.items()
    if "Α" <= mark <= "ϵ"
}
_AFTER = {"hat": "hat", "widehat": "hat", "bar": "bar", "overline": "bar", "tilde": "tilde"}
_AFTER |= {"widetilde": "tilde", "dot": "dot", "ddot": "double dot", "dddot": "triple dot"}
_AFTER |= {name: name for name in ("check", "breve", "acute", "grave", "underline")}
_BEFORE = {"vec": "vector", "overrightarrow": "vector", "mathbf": "bold", "boldsymbol": "bold"}
_BEFORE |= {"mathcal": "script", "mathbb": "double-struck", "mathfrak": "fraktur", "not": "not"}
_BEFORE |= {"pmod": "modulo", "mod": "modulo", "xrightarrow": "right arrow labelled"}
_BEFORE |= {"xleftarrow": "left arrow labelled", "overleftarrow": "left arrow over"}
_POWERS = {"2": "squared", "3": "cubed", "transpose": "transpose", "composed with": "degrees"}
_POWERS |= {"prime": "prime", "star": "star"}
_WITH_LIMITS = re.compile("the (sum|product|integral|limit)|m(in|ax)imum|.*integral|n-ary .*")


def spoken(nodes: Nodes) -> str:
    """Raises FormulaError for a command that is not known."""
    return re.sub(", ?(?=[,;.])", "", _sequence(nodes).rstrip(" ,"))


def _sequence(nodes: Nodes) -> str:
    return re.sub(" +(?=[,;.]( |$))", "", " ".join(filter(None, map(_said, nodes))))


def _atom(text: str) -> str:
    if text in SPACES:
        return "," if SPACES[text] >= SPACES[r"\quad"] else ""
    mark = printed_by(text) if text[0] == "\\" and text not in _WORDS else text
    if mark in _WORDS or mark.isascii():
        return _WORDS.get(mark, mark)
    return unicodedata.name(mark[0], mark).lower()


def _ended(node: Node, end: str) -> str:
    """Anything longer than a word says where it stops."""
    said = _said(node)
    return f"{said}, end {end}," if " " in said else said


def _said(node: Node) -> str:
    match node:
        case formula.Atom(text):
            return _atom(text)
        case formula.Words(text):
            return text.strip()
        case formula.Group(nodes):
            return _sequence(nodes)
        case formula.Fenced(left, body, right):
            return _sequence(
                tuple(part for part in (left, body, right) if part != formula.Atom("."))
            )
        case formula.Scripts():
            return _scripts(node)
        case formula.Array():
            return _array(node)
        case formula.Command(name, arguments):
            return _command(name[1:], *arguments)


def _scripts(node: formula.Scripts) -> str:
    below, above = node.below, node.above
    words = [_said(node.base), *["prime"] * len(node.primes)]
    has_limits = _WITH_LIMITS.fullmatch(words[0])
    if below != EMPTY and has_limits:
        word = "from" if above != EMPTY else "as" if words[0] == "the limit" else "over"
        words.append(f"{word} {_said(below)}")
    elif below != EMPTY:
        words.append(f"{'base' if words[0] == 'log' else 'sub'} {_ended(below, 'sub')}")
    if above != EMPTY and has_limits:
        words.append(f"to {_said(above)}")
    elif above != EMPTY:
        words.append(_POWERS.get(_said(above)) or f"to the power {_ended(above, 'power')}")
    return " ".join([*words, "of"] if has_limits else words).strip()


def _command(name: str, first: Node, second: Node = EMPTY) -> str:
    if name.endswith("phantom") or name == "hspace" or first == formula.Atom("."):
        return ""
    said, other = _said(first), _said(second)
    if name.endswith("frac"):
        if " " in said + other:
            return f"the fraction {said}, over {other}, end fraction,"
        return f"{said} over {other},"
    if name.endswith("binom"):
        return f"the binomial {said} choose {other}, end binomial,"
    if name == "sqrt":
        root = {"": "square root", "3": "cube root"}.get(other, f"root of index {other}")
        return f"the {root} of {said}, end root,"
    if name in ("overset", "stackrel", "underset"):
        return f"{other} with {said} {'below' if name == 'underset' else 'above'},"
    if name in _AFTER:
        return (
            f"{_AFTER[name]} over {said}, end {_AFTER[name]},"
            if " " in said
            else f"{said} {_AFTER[name]}"
        )
    if name.startswith(("operatorname", "mathrm")) and all(len(w) == 1 for w in said.split()):
        return said.replace(" ", "")
    return f"{_BEFORE.get(name, '')} {said} {other}".strip()


def _array(node: formula.Array) -> str:
    rows = [[_said(cell) for cell in row] for row in node.rows]
    if not node.name.endswith(("matrix", "array", "cases")):
        return "; next line, ".join(" ".join(row) for row in rows)
    if node.name == "cases":
        cases = (f"case {n}: {', '.join(row)}" for n, row in enumerate(rows, 1))
        return f"{len(rows)} cases; {'; '.join(cases)}; end cases,"
    kind = "determinant" if node.name == "vmatrix" else "matrix"
    listed = "; ".join(f"row {n}: {', '.join(row)}" for n, row in enumerate(rows, 1))
    return f"the {len(rows)} by {max(map(len, rows))} {kind}; {listed}; end {kind},"
