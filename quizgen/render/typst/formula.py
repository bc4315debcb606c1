"""A formula's tree as Typst mathematics, spaced and sized as TeX would typeset it."""

import re
from functools import cache

from quizgen.content import formula
from quizgen.content.formula import (
    BIG,
    EMPTY,
    LENGTH,
    SPACES,
    FormulaError,
    Node,
    Nodes,
    children,
    name_of,
    printed_by,
)
from quizgen.render.typst.strings import quoted

# A space would be printed beside text and bars, and with nothing between, signs would merge.
JOIN = "/**/"
# In characters: what may be too wide for a line of large print, and so is measured.
WIDE = 24

# Typst spaces bars, and would stretch any brackets that are not escaped.
_ATOMS = {
    **{"-": "-", "*": "ast", "|": r'class("normal",\|)', r"\|": 'class("normal",‖)'},
    **{r"\vert": r'class("normal",\|)', r"\Vert": 'class("normal",‖)', "/": r'class("normal",\/)'},
    **{r"\lvert": r'class("opening",\|)', r"\rvert": r'class("closing",\|)'},
    **{r"\lVert": 'class("opening",‖)', r"\rVert": 'class("closing",‖)'},
    **{r"\dots": "dots.h", r"\ldots": "dots.h", r"\dotsc": "dots.h", r"\dotsb": "dots.h.c"},
    **{r"\colon": r'class("punctuation",\:)', r"\bmod": 'class("binary","mod")'},
    **{"·": "dot.op", r"\implies": "#h(.28em);⟹#h(.28em);", r"\iff": "#h(.28em);⟺#h(.28em);"},
    **{r"\surd": r"\√", r"\\": "\\ ", r"\mid": r'class("relation",∣)', r"\prime": "prime"},
    **{r"\top": 'class("normal",⊤)', r"\bot": 'class("normal",⊥)', r"\cdots": "dots.h.c"},
    # As bare characters, these could be printed as emoji.
    **{r"\leftrightarrow": "arrow.l.r", r"\updownarrow": "arrow.t.b", r"\nearrow": "arrow.tr"},
    **{r"\nwarrow": "arrow.tl", r"\searrow": "arrow.br", r"\swarrow": "arrow.bl"},
    **{r"\hookleftarrow": "arrow.l.hook", r"\hookrightarrow": "arrow.r.hook"},
    **{r"\blacktriangleleft": "triangle.filled.l", r"\blacktriangleright": "triangle.filled.r"},
    **{rf"\{mark}": rf"\{mark}" for mark in "{}%#$&_"},
    **{name: f"#h({size / 18:.3f}em);" for name, size in SPACES.items()},
}
_WITH_LIMITS = re.compile(r"\\(Pr|det|gcd|inf|sup|lim|liminf|limsup|max|min)")
_IN_WORDS = {"---": "—", "--": "–", "'": "’", "`": "‘"}
_ACCENTS = {"hat": "hat", "widehat": "hat", "bar": "macron", "tilde": "tilde", "dot": "dot"}
_ACCENTS |= {"widetilde": "tilde", "vec": "arrow", "overrightarrow": "arrow", "check": "caron"}
_ACCENTS |= {"overleftarrow": "arrow.l", "ddot": "dot.double", "dddot": "dot.triple"}
_ACCENTS |= {"breve": "breve", "acute": "acute", "grave": "grave", "mathring": "circle"}
_CLASSES = {"ord": "normal", "bin": "binary", "rel": "relation", "open": "opening"}
_CLASSES |= {"close": "closing", "punct": "punctuation"}
# The preamble's `lesser` is what large print keeps from shrinking.
_COMMANDS = {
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


def written(nodes: Nodes) -> str:
    return JOIN.join(map(_node, nodes))


def width(node: Node) -> float:
    """In characters, and never much too little."""
    if isinstance(node, formula.Atom | formula.Words):
        return SPACES.get(node.text, 0) / 9 or (2 if node.text[:1] in "\\+-=" else len(node.text))
    widths = list(map(width, children(node))) or [2]
    is_stacked = isinstance(node, formula.Array) or name_of(node).endswith("frac")
    return max(widths) if is_stacked else sum(widths)


def _node(node: Node) -> str:
    match node:
        case formula.Atom(text):
            return _atom(text)
        case formula.Words(text):
            return quoted(re.sub(r"---?|['`]|\s\s+", lambda one: _IN_WORDS.get(one[0], " "), text))
        case formula.Group():
            return f'class("normal",{_inside(node)})'
        case formula.Scripts():
            return _scripts(node)
        case formula.Fenced(left, body, right):
            return f"lr({JOIN.join([_delimiter(left), _inside(body), _delimiter(right)])})"
        case formula.Array():
            return _array(node)
        case formula.Command():
            return _command(node)


def _inside(node: Node) -> str:
    """As an argument, where a group needs no wrapping."""
    return (written(node.nodes) if isinstance(node, formula.Group) else _node(node)) or '""'


@cache
def _atom(text: str) -> str:
    if text in _ATOMS:
        return _ATOMS[text]
    if _WITH_LIMITS.fullmatch(text):
        return text[1:]
    if text[0] == "\\":
        text = printed_by(text)
        if text[1:]:
            return f"op({quoted(text)})"
    if text.isascii():
        return text if text[0].isalnum() else f"\\{text}"
    quoted(text)  # Refuses what no font has.
    return "".join(f"\\u{{{ord(mark):x}}}" for mark in text)


def _scripts(node: formula.Scripts) -> str:
    source, base = _node(node.base), name_of(node.base)
    if base in (r"\overbrace", r"\underbrace"):
        source = f"limits({source})"
    elif base in SPACES:
        source += '""'
    elif base in _OPEN_ENDED:
        source = f'class("normal",{source})'
    source += node.primes
    if node.below != EMPTY:
        source += f"_lesser({_inside(node.below)})"
    if node.above != EMPTY:
        source += f"^lesser({_inside(node.above)})"
    return source


def _delimiter(node: Node) -> str:
    if not isinstance(node, formula.Atom) or node.text.isalnum():
        raise FormulaError(r"A bracket is missing after \left, \right or \big")
    return _DELIMITERS.get(node.text) or _atom(node.text)


def _command(node: formula.Command) -> str:
    name, first = node.name[1:], node.arguments[0]
    if big := BIG.fullmatch(node.name):
        return f'class("{_SIDES[big[2]]}",stretch({_delimiter(first)},size:#{_HEIGHTS[big[1]]}em))'
    if name == "hspace" and isinstance(first, formula.Words):
        return _space(first.text)
    if name == "not" and name_of(first) in _NEGATED:
        return _NEGATED[name_of(first)]
    if name == "middle":
        return f"mid({_delimiter(first)})"
    arguments = list(map(_inside, node.arguments))
    if name in ("sqrt", "frac", "dfrac", "tfrac"):
        wide = (bool(children(part)[1:]) and width(part) > WIDE for part in node.arguments)
        arguments = [
            f"folded({a})" if is_wide else a for a, is_wide in zip(arguments, wide, strict=True)
        ]
    if name == "sqrt" and arguments[1:]:
        return f"root(lesser({arguments[1]}),{arguments[0]})"
    if name in ("xrightarrow", "xleftarrow"):
        scripts = "".join(f"{at}lesser({text})" for at, text in zip("^_", arguments, strict=False))
        return f"stretch(arrow.{name[1]},size:#(100%+.8em)){scripts}"
    return _COMMANDS[name].format(*arguments)


def _space(text: str) -> str:
    if not (length := LENGTH.fullmatch(text)):
        raise FormulaError(f"{text} is not a length", r"\hspace")
    size, unit = float(length[1]), length[2]
    return f"#h({size / 2}em);" if unit == "ex" else f"#h({size}{unit});"


def _array(node: formula.Array) -> str:
    name, cells = node.name, [list(map(_inside, row)) for row in node.rows]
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
        return _ruled(node.columns, node.rules, cells)
    if name not in (*_MATRICES, "smallmatrix"):
        raise FormulaError(f"The embedded engine does not know the environment {name}", name)
    size = "script" if name == "smallmatrix" else "inline"
    body = ";".join(",".join(f"{size}({cell})" for cell in row) for row in cells)
    return f"mat(delim:{_MATRICES.get(name, '#none')},{_GAPS},{body})"


def _ruled(columns: str, ruled_rows: tuple[int, ...], cells: list[list[str]]) -> str:
    letters = columns.replace("|", "")
    if not re.fullmatch("[lcr]+", letters) or max(map(len, cells)) > len(letters):
        raise FormulaError("An array needs one of l, c and r for each column", "{array}")
    forms = [{"l": "&inline({})", "c": "inline({})", "r": "inline({})&"}[one] for one in letters]
    body = ";".join(",".join(map(str.format, forms, row + ['""'] * len(forms))) for row in cells)
    inner = columns.strip("|")
    upright = {len(inner[:at].replace("|", "")) for at, mark in enumerate(inner) if mark == "|"}
    level = filter(None, ruled_rows)
    rules = "".join(f"{at}," for at in sorted(upright)), "".join(f"{at}," for at in level)
    ends = ",".join('"|"' if mark == "|" else "none" for mark in (columns[0], columns[-1]))
    return f"mat(delim:#({ends}),{_GAPS},augment:#(vline:({rules[0]}),hline:({rules[1]})),{body})"
