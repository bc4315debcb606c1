"""What a line looks like in print, so that two spellings of one thing compare equal."""

import re
from functools import lru_cache

from quizgen.content import formula, tree
from quizgen.content.formula import Node, children, parse
from quizgen.content.symbols import COMMANDS, SUBSCRIPTS, SUPERSCRIPTS

_SAME = (
    {mark: f"\\{name}" for mark, name in COMMANDS.items()}
    | {"−": "-", "×": r"\times", "±": r"\pm", r"\lt": "<", r"\gt": ">", r"\ldots": r"\dots"}
    | {r"\dfrac": r"\frac", r"\tfrac": r"\frac", r"\leq": r"\le", r"\geq": r"\ge", r"\neq": r"\ne"}
    | {r"\rightarrow": r"\to", r"\lvert": "|", r"\rvert": "|", r"\wedge": r"\land"}
    | {r"\vee": r"\lor", r"\allowbreak": "", r"\,": "", r"\!": "", " ": ""}
)


def appearance(inlines: tree.Inlines) -> str:
    """Equal for `$x^2$` and `$x^{2}$`, and different for `*Mus*` and `Mus`."""
    if len(inlines) == 1 and isinstance(inlines[0], str):
        return inlines[0].strip().replace("−", "-")
    return "".join(map(_inline, inlines)).strip()


def _inline(inline: tree.Inline) -> str:
    if isinstance(inline, str):
        return inline.replace("−", "-")
    if isinstance(inline, tree.Formula):
        return _formula(inline.tex)
    if isinstance(inline, tree.Styled):
        return f"\0{inline.style}\0{appearance(inline.inlines)}\0"
    return "\0"


@lru_cache(maxsize=4096)
def _formula(tex: str) -> str:
    text = "".join(map(_normal_form, parse(tex, as_typed=True)))
    # A number looks the same in a formula and out of one.
    return text if re.fullmatch(r"[-\d.⁰¹²³⁴-⁹⁻]+", text) else f"\0{text}\0"


def _normal_form(node: Node) -> str:
    """TeX in one spelling. A group's braces are not printed, so they are left out."""
    match node:
        case formula.Atom(text):
            text = _SAME.get(text, text)
            return f"{text} " if text.startswith("\\") else text
        case formula.Words(text):
            return text
        case formula.Scripts(base, below, above):
            low, high = _script(below, "_", SUBSCRIPTS), _script(above, "^", SUPERSCRIPTS)
            return _normal_form(base) + low + node.primes + high
        case formula.Command(name, arguments) if name != r"\displaystyle":
            return _SAME.get(name, name) + _in_braces(*arguments)
        case formula.Array(name, rows, columns, rules):
            return f"\\{name}{columns}{rules}{[_in_braces(*row) for row in rows]}"
    return "".join(map(_normal_form, children(node)))


def _in_braces(*nodes: Node) -> str:
    return "".join(f"{{{_normal_form(node)}}}" for node in nodes)


def _script(node: Node, mark: str, small: dict[str, str]) -> str:
    text = _normal_form(node)
    if re.fullmatch("[-0-9]*", text):
        return "".join(small[one] for one in text.replace("-", "−"))
    return f"{mark}{{{text}}}"
