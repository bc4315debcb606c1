"""A formula's nodes as Typst mathematics, spaced and sized as TeX would set them."""

import re
from collections.abc import Sequence

from quizgen.content.notation import BIG, LENGTH, NOTHING, Node, NotationError
from quizgen.render.typst.signs import SPACES, sign
from quizgen.render.typst.strings import quoted

# A space would be printed beside text and bars, and with nothing between, signs would merge.
JOIN = "/**/"
# In characters: what may be too wide for a line of large print, and so is measured.
WIDE = 24

_ACCENTS = {"hat": "hat", "widehat": "hat", "bar": "macron", "tilde": "tilde", "dot": "dot"}
_ACCENTS |= {"widetilde": "tilde", "vec": "arrow", "overrightarrow": "arrow", "check": "caron"}
_ACCENTS |= {"overleftarrow": "arrow.l", "ddot": "dot.double", "dddot": "dot.triple"}
_ACCENTS |= {"breve": "breve", "acute": "acute", "grave": "grave", "mathring": "circle"}
_CLASSES = {"ord": "normal", "bin": "binary", "rel": "relation", "open": "opening"}
_CLASSES |= {"close": "closing", "punct": "punctuation"}
# The preamble's `lesser` is what large print keeps from shrinking.
_CALLS = {
    **{name: f"accent({{0}},{accent})" for name, accent in _ACCENTS.items()},
    **{f"math{name}": f'class("{kind}",{{0}})' for name, kind in _CLASSES.items()},
    **{name: f"{name}({{0}})" for name in ("overline", "underline", "overbrace", "underbrace")},
    **dict.fromkeys(["dfrac", "cfrac"], "display(frac({0},{1}))"),
    **{"frac": "frac({0},{1})", "tfrac": "inline(frac({0},{1}))", "sqrt": "sqrt({0})"},
    **{"binom": "binom({0},{1})", "dbinom": "display(binom({0},{1}))"},
    **{"tbinom": "inline(binom({0},{1}))", "underset": "limits({1})_lesser({0})"},
    **{
        "overset": "limits({1})^lesser({0})",
        "stackrel": 'class("relation",limits({1})^lesser({0}))',
    },
    **{"mathrm": "upright({0})", "mathbf": "upright(bold({0}))", "mathit": "italic({0})"},
    **{"mathsf": "upright(sans({0}))", "mathtt": "upright(mono({0}))", "mathcal": "cal({0})"},
    **{"mathbb": "bb({0})", "mathfrak": "frak({0})", "boldsymbol": "bold({0})", "pmb": "bold({0})"},
    **{"operatorname": "op(upright({0}))", "operatorname*": "op(upright({0}),limits:#true)"},
    **{"mathop": "op({0},limits:#true)", "limits": "limits({0})", "nolimits": "scripts({0})"},
    **{"displaystyle": "display({0})", "textstyle": "inline({0})"},
    **{"scriptstyle": "script(lesser({0}))", "scriptscriptstyle": "sscript(lesser({0}))"},
    **{"boxed": "boxed(display({0}))", "phantom": "std.hide({0})", "hphantom": "std.hide({0})"},
    **{"vphantom": "", "pmod": r'#h(.44em);\(/**/"mod"#h(.33em);{0}/**/\)'},
    **{"mod": '#h(.67em);"mod"#h(.33em);{0}', "not": 'class("relation",cancel({0},angle:#20deg))'},
    **{"textbf": "bold({0})", "textit": "italic({0})", "emph": "italic({0})"},
    **{"texttt": "mono({0})", "textsf": "sans({0})"},
    **dict.fromkeys(["text", "textrm", "textup", "textnormal", "mbox"], "{0}"),
    **dict.fromkeys(["ensuremath", "mathnormal"], "{0}"),
}
_OPEN_ENDED = (r"\overset", r"\underset", r"\vphantom", r"\hspace", r"\xrightarrow", r"\xleftarrow")
_NEGATED = {"=": "≠", r"\in": "∉", r"\equiv": "≢", r"\subset": "⊄", r"\subseteq": "⊈", "<": "≮"}
# Just under TeX's heights, as the font's brackets are: any more would take the next size up.
_HEIGHTS = {"big": 1.19, "Big": 1.79, "bigg": 2.39, "Bigg": 2.99}
_SIDES = {"": "normal", "l": "opening", "r": "closing", "m": "relation"}
_DELIMITERS = {"<": "⟨", ">": "⟩", ".": "zws"} | dict.fromkeys(["|", r"\vert", r"\lvert"], r"\|")
_DELIMITERS |= {r"\rvert": r"\|", "/": r"\/"}
_DELIMITERS |= dict.fromkeys([r"\|", r"\Vert", r"\lVert", r"\rVert"], "‖")
_MATRICES = {"pmatrix": '"("', "bmatrix": '"["', "Bmatrix": '"{"', "vmatrix": '"|"'}
_MATRICES |= {"Vmatrix": '"‖"', "matrix": "#none"}
_GAPS = "column-gap:#1em,row-gap:#.45em"
_STACKS = dict.fromkeys(["aligned", "alignedat", "split", "gathered"], ("display", 0.5))
_STACKS |= dict.fromkeys(["substack", "subarray"], ("lesser", 0.1))


def written(nodes: Sequence[Node]) -> str:
    return JOIN.join([sign(node.text) if node.kind == "sign" else _node(node) for node in nodes])


def width(node: Node) -> float:
    """In characters, and never much too little."""
    if not node.parts:
        return SPACES.get(node.text, 0) / 9 or (2 if node.text[:1] in "\\+-=" else len(node.text))
    widths = list(map(width, node.parts))
    return max(widths) if node.kind == "rows" or node.text.endswith("frac") else sum(widths)


def _inside(node: Node) -> str:
    """As an argument, where a group needs no wrapping."""
    return (written(node.parts) if node.kind == "group" else _node(node)) or '""'


def _node(node: Node) -> str:
    match node.kind:
        case "sign":
            return sign(node.text)
        case "words":
            return quoted(re.sub(r"\s\s+", " ", node.text).replace("---", "—").replace("--", "–"))
        case "group":
            return f'class("normal",{_inside(node)})'
        case "scripts":
            return _scripts(node)
        case "fenced":
            left, body, right = node.parts
            return f"lr({JOIN.join([_delimiter(left), _inside(body), _delimiter(right)])})"
        case "rows":
            return _rows(node)
        case "call":
            return _call(node)


def _scripts(node: Node) -> str:
    base, below, above = node.parts
    source = _node(base)
    if base.text in (r"\overbrace", r"\underbrace"):
        source = f"limits({source})"
    elif base.text in SPACES:
        source += '""'
    elif base.text in _OPEN_ENDED:
        source = f'class("normal",{source})'
    source += node.text
    if below != NOTHING:
        source += f"_lesser({_inside(below)})"
    if above != NOTHING:
        source += f"^lesser({_inside(above)})"
    return source


def _delimiter(node: Node) -> str:
    if node.kind != "sign" or node.text.isalnum():
        raise NotationError(r"A bracket is missing after \left, \right or \big")
    return _DELIMITERS.get(node.text) or sign(node.text)


def _call(node: Node) -> str:
    name, first = node.text[1:], node.parts[0]
    if big := BIG.fullmatch(node.text):
        return f'class("{_SIDES[big[2]]}",stretch({_delimiter(first)},size:#{_HEIGHTS[big[1]]}em))'
    if name == "hspace":
        if not (length := LENGTH.fullmatch(first.text)):
            raise NotationError(f"{first.text} is no length", r"\hspace")
        return (
            f"#h({float(length[1]) / 2}em);"
            if length[2] == "ex"
            else f"#h({float(length[1])}{length[2]});"
        )
    if name == "not" and first.text in _NEGATED:
        return _NEGATED[first.text]
    if name == "middle":
        return f"mid({_delimiter(first)})"
    arguments = list(map(_inside, node.parts))
    if name in ("sqrt", "frac", "dfrac", "tfrac"):
        wide = (bool(part.parts[1:]) and width(part) > WIDE for part in node.parts)
        arguments = [
            f"folded({a})" if is_wide else a for a, is_wide in zip(arguments, wide, strict=True)
        ]
    if name == "sqrt" and arguments[1:]:
        return f"root(lesser({arguments[1]}),{arguments[0]})"
    if name in ("xrightarrow", "xleftarrow"):
        scripts = "".join(f"{at}lesser({text})" for at, text in zip("^_", arguments, strict=False))
        return f"stretch(arrow.{name[1]},size:#(100%+.8em)){scripts}"
    return _CALLS[name].format(*arguments)


def _rows(node: Node) -> str:
    name, (columns, *rows) = node.text, node.parts
    cells = [list(map(_inside, row.parts)) for row in rows]
    if name in _STACKS:
        size, gap = _STACKS[name]
        # A relation that opens a cell is spaced as if something stood before it.
        lines = (f'&""{JOIN}'.join(f"{size}({cell})" for cell in row) for row in cells)
        is_lone = name in ("aligned", "split") and all(len(row) == 1 for row in cells)
        return f"vec(delim:#none,gap:#{gap}em,{'align:#right,' * is_lone}{','.join(lines)})"
    if name == "cases":
        lines = ("&#h(1em);".join(f"inline({cell})" for cell in row) for row in cells)
        return f"cases(gap:#.4em,{','.join(lines)})"
    if name == "array":
        return _array(columns.text, rows, cells)
    if name not in (*_MATRICES, "smallmatrix"):
        raise NotationError(f"The embedded engine does not know the environment {name}", name)
    size = "script" if name == "smallmatrix" else "inline"
    body = ";".join(",".join(f"{size}({cell})" for cell in row) for row in cells)
    return f"mat(delim:{_MATRICES.get(name, '#none')},{_GAPS},{body})"


def _array(columns: str, rows: Sequence[Node], cells: list[list[str]]) -> str:
    letters = columns.replace("|", "")
    if not re.fullmatch("[lcr]+", letters) or max(map(len, cells)) > len(letters):
        raise NotationError("An array needs one of l, c and r for each column", "{array}")
    forms = [{"l": "&inline({})", "c": "inline({})", "r": "inline({})&"}[one] for one in letters]
    body = ";".join(",".join(map(str.format, forms, row + ['""'] * len(forms))) for row in cells)
    inner = columns.strip("|")
    upright = {len(inner[:at].replace("|", "")) for at, mark in enumerate(inner) if mark == "|"}
    level = [at for at, row in enumerate(rows) if at and row.text]
    rules = "".join(f"{at}," for at in sorted(upright)), "".join(f"{at}," for at in level)
    ends = ",".join('"|"' if mark == "|" else "none" for mark in (columns[0], columns[-1]))
    return f"mat(delim:#({ends}),{_GAPS},augment:#(vline:({rules[0]}),hline:({rules[1]})),{body})"
