"""A formula as a line of Unicode, for where nothing can typeset it. This never fails."""

import re
from functools import lru_cache

from quizgen.content import formula, tree
from quizgen.content.formula import BIG, EMPTY, SPACE, TEXT, Node, Nodes, name_of, parse
from quizgen.content.plain import plain_line
from quizgen.content.symbols import COMMANDS, SUBSCRIPTS, SUPERSCRIPTS

_SIMPLE = re.compile(r"[\w.√̂̄̃′]+|\([^()]*\)[²³]?|\|[^|]*\|")
_SPACED = "=<>≈≤≥≠∈×÷⇒⇔→±"
_ATOMS = (
    {f"\\{name}": mark for mark, name in COMMANDS.items()}
    | {r"\times": "×", r"\div": "÷", r"\pm": "±", r"\leq": "≤", r"\geq": "≥", r"\neq": "≠"}
    | {r"\ldots": "…", r"\dots": "…", r"\cdots": "…", r"\mid": " | ", r"\implies": "⇒", r"\|": "‖"}
    | {r"\lvert": "|", r"\rvert": "|", r"\lVert": "‖", r"\rVert": "‖", r"\rightarrow": "→"}
    | {r"\quad": "\u2003", r"\qquad": "\u2003", "~": " ", r"\,": " ", r"\;": " ", "\\ ": " "}
    | {"-": "−", r"\\": "; ", "&": " ", r"\circ": "°", r"\allowbreak": " ", r"\!": ""}
)
_IN_WORDS = str.maketrans("−\xa0\u2009", "-  ")
_ACCENTS = {r"\hat": "\u0302", r"\bar": "\u0304", r"\overline": "\u0304", r"\tilde": "\u0303"}
_ONLY_STYLE = re.compile(
    rf"\\(math.*|boldsymbol|pmb|operatorname\*?|.*style|(no)?limits|ensuremath|middle)|{BIG.pattern}"
)
_STARTS_A_FACTOR = ("(", r"\bigl", r"\sum", r"\log", r"\ln")


def readable_line(inlines: tree.Inlines) -> str:
    return plain_line(inlines, readable)


@lru_cache(maxsize=4096)
def readable(tex: str) -> str:
    spaced = re.sub(f"([{_SPACED}])", r" \1 ", _sequence(parse(tex, as_typed=True)))
    return re.sub(r"(?<=[(\[]) | (?=[)\],;])", "", re.sub(" +", " ", spaced)).strip()


def _sequence(nodes: Nodes) -> str:
    text = ""
    for at, node in enumerate(nodes, 1):
        # Without brackets, a half of x would read as one over 2x.
        is_factor = _is_fraction(node) and _starts_a_factor(nodes[at : at + 2])
        text += f"({_node(node)})" if is_factor else _node(node)
    return text


def _is_fraction(node: Node) -> bool:
    lone = node.nodes[0] if isinstance(node, formula.Group) and len(node.nodes) == 1 else node
    return name_of(lone).endswith("frac")


def _starts_a_factor(nodes: Nodes) -> bool:
    first = next((node for node in nodes if node != SPACE), EMPTY)
    if isinstance(first, formula.Scripts):
        first = first.base
    name = name_of(first)
    return isinstance(first, formula.Fenced) or name[:1].isalnum() or name in _STARTS_A_FACTOR


def _node(node: Node) -> str:
    match node:
        case formula.Atom(text):
            return _ATOMS.get(text, text.removeprefix("\\"))
        case formula.Words(text):
            return text.translate(_IN_WORDS)
        case formula.Group(nodes):
            return _sequence(nodes)
        case formula.Command(name, arguments):
            return _command(name, *map(_node, arguments))
        case formula.Scripts(base, below, above, marks):
            low, high = _script(below, "_", SUBSCRIPTS), _script(above, "^", SUPERSCRIPTS)
            return _node(base) + marks.translate({ord("_"): low, ord("^"): high})
        case formula.Fenced(left, body, right):
            return "".join(_node(part) for part in (left, body, right) if part != formula.Atom("."))
        case formula.Array(name, rows):
            lines = "; ".join(" ".join(map(_node, row)) for row in rows)
            return f"[{lines}]" if name.endswith(("matrix", "cases")) else lines


def _script(node: Node, mark: str, small: dict[str, str]) -> str:
    text = _node(node).strip()
    if all(one in small for one in text):
        return "".join(small[one] for one in text)
    return mark + _grouped(text)


def _grouped(text: str) -> str:
    return text if _SIMPLE.fullmatch(text) else f"({text})"


def _command(name: str, first: str, second: str = "") -> str:
    if TEXT.fullmatch(name):
        return first.replace("−", "-")
    if _ONLY_STYLE.fullmatch(name):
        return first
    first, second = first.strip(), second.strip()
    if name.endswith("frac"):
        return f"{_grouped(first)}/{_grouped(second)}"
    if name.endswith("binom"):
        return f"C({first}, {second})"
    if name == r"\sqrt":
        return f"{_script(formula.Words(second), '^', SUPERSCRIPTS)}√{_grouped(first)}"
    if name in _ACCENTS:
        return first + _ACCENTS[name]
    if name.endswith(("hspace", "phantom")):
        return " "
    return f"{name[1:]} {first} {second}".rstrip()
