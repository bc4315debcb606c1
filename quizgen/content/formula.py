"""The tree of a TeX formula, and the one parser that makes it.

Typst, plain text and speech each have a writer for this tree. A command that the parser does
not know is an `Atom`, so that each writer decides whether it can print it.
"""

import re
from collections.abc import Iterator
from functools import cache
from html import unescape
from typing import TypeAlias

from msgspec import Struct


class FormulaError(Exception):
    """The formula cannot be typeset. `snippet` helps to find it in the author's file."""

    def __init__(self, cause: str, snippet: str = "") -> None:
        super().__init__(cause)
        self.snippet = snippet


class Atom(Struct, frozen=True, gc=False):
    """A character, a number or a command with no argument."""

    text: str


class Words(Struct, frozen=True, gc=False):
    r"""Ordinary text, as in `\text`."""

    text: str


class Group(Struct, frozen=True, gc=False):
    nodes: "Nodes"


class Command(Struct, frozen=True, gc=False):
    r"""Any optional argument comes last. A switch such as `\bf` takes all that follows it."""

    name: str
    arguments: "Nodes"


class Scripts(Struct, frozen=True, gc=False):
    base: "Node"
    below: "Node"
    above: "Node"
    marks: str
    """The _, ^ and primes, in the order in which they were typed."""

    @property
    def primes(self) -> str:
        return "'" * self.marks.count("'")


class Fenced(Struct, frozen=True, gc=False):
    r"""What `\left` and `\right` enclose."""

    left: "Node"
    body: Group
    right: "Node"


class Array(Struct, frozen=True, gc=False):
    """An environment: a matrix, cases, or aligned lines."""

    name: str
    rows: tuple[tuple[Group, ...], ...]
    columns: str
    rules: tuple[int, ...]
    """The rows that have a line above them."""


Node: TypeAlias = Atom | Words | Group | Command | Scripts | Fenced | Array
Nodes: TypeAlias = tuple[Node, ...]

EMPTY, SPACE = Group(()), Atom(" ")
STYLES = (r"\displaystyle", r"\textstyle", r"\scriptstyle", r"\scriptscriptstyle")
BIG = re.compile(r"\\([bB]igg?)([lrm]?)")
TEXT = re.compile(r"\\(text(rm|bf|it|tt|sf|up|normal)?|mbox|emph)")
LENGTH = re.compile(r"(-?\d*\.?\d+)(em|ex|pt|mm|cm|in)")
SPACES = {r"\,": 3, r"\:": 4, r"\>": 4, r"\;": 5, r"\!": -3, "\\ ": 6, "~": 6, r"\enspace": 9}
SPACES |= {r"\quad": 18, r"\qquad": 36, r"\thinspace": 3, r"\medspace": 4, r"\thickspace": 5}
SPACES |= {r"\negthinspace": -3, r"\allowbreak": 0, "\\\n": 6}
"""In eighteenths of an em."""

_TOKEN = re.compile(
    r"(\s*)(\\operatorname\*|\\hspace\*|\\[a-zA-Z]+|\\.|\d+(?:\.\d+)?|.?)", re.DOTALL
)
_WITH_ONE = (
    "sqrt hat widehat bar overline underline tilde widetilde vec overrightarrow overleftarrow dot "
    "ddot dddot check breve acute grave mathring mathrm mathbf mathit mathsf mathtt mathcal mathbb "
    "mathfrak mathnormal boldsymbol pmb operatorname operatorname* overbrace underbrace boxed not "
    "phantom hphantom vphantom mathord mathbin mathrel mathop mathopen mathclose mathpunct pmod "
    "mod middle xrightarrow xleftarrow ensuremath"
)
_WITH_TWO = "frac dfrac tfrac cfrac binom dbinom tbinom overset underset stackrel"
_ARGUMENTS = {f"\\{name}": 1 for name in _WITH_ONE.split()}
_ARGUMENTS |= {f"\\{name}": 2 for name in _WITH_TWO.split()}
_WITH_OPTION = (r"\sqrt", r"\xrightarrow", r"\xleftarrow")
_SWITCHES = {rf"\{name}": rf"\math{name}" for name in ("rm", "bf", "it", "cal", "sf", "tt")}
_SWITCHES |= {style: style for style in STYLES}
_INFIX = {r"\over": r"\frac", r"\choose": r"\binom"}
_IN_TEXT = {rf"\{mark}": mark for mark in "%&#$_{} "} | {
    **{"~": "\xa0", r"\,": "\u2009", r"\;": " ", r"\quad": "\u2003", r"\qquad": "\u2003\u2003"},
    **{r"\ldots": "…", r"\dots": "…", r"\textdegree": "°", r"\textmu": "µ", r"\/": ""},
    **{r"\textbackslash": "\\", r"\textasciitilde": "~", r"\textasciicircum": "^"},
}
_ENDS = {"", "}", "&", r"\\", r"\end", r"\right"}
_SCRIPT_MARKS = {"^", "_", "'"}
_LIMITS = {r"\limits", r"\nolimits"}
_UNPRINTED = {r"\nonumber", r"\notag", r"\relax", r"\nobreak", r"\mathstrut", r"\strut"}
_RAISE_DOTS = {*"+-=<>", r"\times", r"\cdot", r"\le", r"\leq", r"\ge", r"\geq", r"\cup"}
_DEEPEST = 50


def parse(tex: str, *, as_typed: bool = False) -> Nodes:
    r"""The formula's nodes. A `\\` outside any environment is an atom among them.

    With `as_typed`, the tree keeps the author's spaces, and no mistake raises a FormulaError.
    """
    parser = _Parser(tex, as_typed)
    nodes = list(parser.sequence())
    while stray := parser.take():
        if stray != r"\\":
            parser.refuse(f"There is a stray {stray}", stray)
        nodes += (Atom(stray),) * (stray in ("&", r"\\")) + parser.sequence()
    return tuple(nodes)


def top_level(tex: str) -> Iterator[tuple[int, Node]]:
    """The outermost nodes, each with the index where it starts. A switch is only an atom."""
    parser = _Parser(tex, as_typed=True)
    while parser.token:
        yield parser.start, parser.item()


def name_of(node: Node) -> str:
    """An atom's text or a command's name. Other nodes have none."""
    return node.text if type(node) is Atom else node.name if type(node) is Command else ""


def children(node: Node) -> Nodes:
    """Each row of an array is a group of its cells."""
    match node:
        case Group(nodes) | Command(_, nodes):
            return nodes
        case Scripts(first, second, third) | Fenced(first, second, third):
            return first, second, third
        case Array():
            return tuple(map(Group, node.rows))
    return ()


@cache
def printed_by(command: str) -> str:
    """The character of a symbol, or the name of a function, as web pages print it too."""
    from math_core import LatexError, LatexToMathML

    converter = LatexToMathML(allow_unreliable_rendering=True)
    try:
        mathml = converter.convert_with_local_state(command, displaystyle=False)
    except LatexError:
        mathml = ""
    if not (found := re.findall(r"<m[io]\b[^>]*>([^<]+)</m[io]>", mathml)):
        cause = f"The embedded engine does not know the command {command}. {in_place_of(command)}"
        raise FormulaError(cause, command)
    return unescape("".join(found)).strip("\u2061\ufe00\ufe0e")


def in_place_of(
    command: str, otherwise: str = "Check its spelling, and use no package but amsmath and amssymb"
) -> str:
    """Advice for an author whose formula contains a command that cannot be typeset."""
    if command in (r"\ce", r"\cf", r"\ch", r"\chemfig"):
        return r"Type chemistry as text, 2 H₂ + O₂ → 2 H₂O, or as $\mathrm{SO_4^{2-}}$"
    if command in (r"\pu", r"\SI", r"\si", r"\qty", r"\unit", r"\num"):
        return r"Type a quantity as text, 9.81 m/s², or as $9.81\,\mathrm{m/s^2}$"
    return otherwise


class _Parser:
    """`token` is the next one, or empty at the end. `space` is the white space before it."""

    def __init__(self, tex: str, as_typed: bool) -> None:
        self._tex, self._as_typed, self._depth = tex, as_typed, 0
        self.start, self.space, self.token = 0, "", ""
        self.take()

    def take(self) -> str:
        taken = self.token
        found = _TOKEN.match(self._tex, self.start + len(taken))
        assert found
        self.start, (self.space, self.token) = found.end(1), found.groups()
        return taken

    def refuse(self, cause: str, snippet: str = "") -> None:
        if not self._as_typed:
            raise FormulaError(cause, snippet)

    def sequence(self, end: str = "}") -> Nodes:
        """Nodes up to the end of the group or the cell."""
        nodes: list[Node] = []
        while True:
            if self.space and self._as_typed:
                nodes.append(SPACE)
            if (token := self.token) in _ENDS or token == end:
                return tuple(nodes)
            if token in _SWITCHES:
                return (*nodes, Command(_SWITCHES[self.take()], (self._rest(end),)))
            if token in _INFIX:
                return (Command(_INFIX[self.take()], (Group(tuple(nodes)), self._rest(end))),)
            if token in _UNPRINTED:
                self.take()
                continue
            if token.endswith("frac") and nodes and name_of(nodes[-1]).endswith("frac"):
                nodes.append(Atom(r"\,"))  # Or their bars would run together.
            nodes.append(self.item())

    def item(self) -> Node:
        """One node, with its scripts."""
        node = EMPTY if self.token in _SCRIPT_MARKS else self._nucleus()
        if self.token in _LIMITS:
            node = Command(self.take(), (node,))
        if self.token in _SCRIPT_MARKS:
            node = self._scripts(node)
        return Command(self.take(), (node,)) if self.token in _LIMITS else node

    def _skip(self, token: str) -> bool:
        return self.token == token and bool(self.take())

    def _expect(self, token: str) -> bool:
        if not (is_there := self._skip(token)):
            self.refuse(f"A {token} is missing")
        return is_there

    def _is_too_deep(self) -> bool:
        """The parser and every writer recurse."""
        if self._depth >= _DEEPEST:
            self.refuse(f"The formula is nested more than {_DEEPEST} deep")
        return self._depth >= _DEEPEST

    def _rest(self, end: str) -> Group:
        if self._is_too_deep():
            return Group((Words(self._raw(end)),))
        self._depth += 1
        nodes = self.sequence(end)
        self._depth -= 1
        return Group(nodes)

    def _group(self, end: str) -> Group:
        group = Group(self.sequence(end))
        self._expect(end)
        return group

    def _nucleus(self) -> Node:
        token = self.take()
        if token != "{" and token[0] != "\\":
            if token in ("#", "$", "%"):
                self.refuse(rf"A {token} in a formula must be written \{token}", token)
            return Atom(token)
        if self._is_too_deep():
            return Atom(token)
        self._depth += 1
        node = self._group("}") if token == "{" else self._command(token)
        self._depth -= 1
        return node

    def _argument(self, of: str) -> Node:
        if self.token in _ENDS or self.token in ("^", "_"):
            self.refuse(f"Something is missing after {of}", of)
            return EMPTY
        if self.token[0].isdigit():
            self.token = self.token[0]  # Without braces, x^23 is x squared, times 3.
        return self._nucleus()

    def _command(self, name: str) -> Node:
        if count := _ARGUMENTS.get(name) or bool(BIG.fullmatch(name)):
            option = [self._group("]")] if name in _WITH_OPTION and self._skip("[") else []
            return Command(name, (*[self._argument(name) for _ in range(count)], *option))
        if TEXT.fullmatch(name):
            if self._skip("{"):
                return Command(name, (self._words(),))
            word = self._argument(name)
            return Command(name, (Group((Words(name_of(word)) if type(word) is Atom else word,)),))
        if name == r"\left":
            left, body = self._argument(name), Group(self.sequence())
            return Fenced(
                left, body, self._argument(r"\right") if self._expect(r"\right") else EMPTY
            )
        if name == r"\begin":
            return self._environment(self._name())
        if name == r"\substack" and self._expect("{"):
            return self._array("substack", "", "}")
        if name in (r"\hspace", r"\hspace*"):
            return Command(r"\hspace", (Words(self._name()),))
        return Atom(r"\cdots" if name == r"\dots" and self.token in _RAISE_DOTS else name)

    def _scripts(self, base: Node) -> Scripts:
        marks = ""
        found: dict[str, Node] = {"_": EMPTY, "^": EMPTY}
        while (mark := self.token) in _SCRIPT_MARKS:
            if mark.replace("'", "^") in marks:
                self.refuse("There is a double subscript or superscript")
                break
            marks += self.take()
            if mark != "'":
                found[mark] = self._argument(mark)
        return Scripts(base, found["_"], found["^"], marks)

    def _raw(self, end: str) -> str:
        text = ""
        while self.token not in ("", end):
            text += self.take()
        return text

    def _name(self, start: str = "{", end: str = "}") -> str:
        """An argument that is not mathematics, such as a length."""
        if not self._expect(start):
            return ""
        text = self._raw(end)
        self._expect(end)
        return text

    def _words(self) -> Group:
        """Text, and any formulas in it, up to the brace that closes it."""
        nodes: list[Node] = []
        text, braces = self.space, 0
        while (token := self.token) and (token != "}" or braces):
            if token == "$" or token == r"\ensuremath" or TEXT.fullmatch(token):
                nodes += [Words(text), self._formula() if self._skip("$") else self._nucleus()]
                text = ""
            elif token in ("^", "_", "&", "#") or (token[0] == "\\" and token not in _IN_TEXT):
                self.refuse(rf"The embedded engine cannot print {token} in \text", token)
                nodes += [Words(text), Atom(self.take())]
                text = ""
            elif token in ("{", "}"):
                braces += 1 if self.take() == "{" else -1
            else:
                text += _IN_TEXT.get(self.take(), token)
            # TeX drops the space that ends a command's name.
            text += "" if token in _IN_TEXT and token[1:].isalpha() else self.space
        self._expect("}")
        return Group(tuple(node for node in (*nodes, Words(text)) if node != Words("")))

    def _formula(self) -> Command:
        formula = self._rest("$")
        self._expect("$")
        return Command(r"\ensuremath", (formula,))

    def _environment(self, name: str) -> Array:
        columns = self._name() if name in ("array", "subarray", "alignedat") else ""
        array = self._array(name, columns, r"\end")
        if (ended := self._name()) != name:
            self.refuse(rf"\begin{{{name}}} is ended by \end{{{ended}}}", name)
        return array

    def _array(self, name: str, columns: str, end: str) -> Array:
        rows: list[tuple[Group, ...]] = []
        rules = set()
        while not rows or self._skip_row_end():
            while self._skip(r"\hline"):
                rules.add(len(rows))
            cells = [Group(self.sequence())]
            while self._skip("&"):
                cells.append(Group(self.sequence()))
            rows.append(tuple(cells))
        self._expect(end)
        if rows[1:] and rows[-1] in ((EMPTY,), (Group((SPACE,)),)):
            rows.pop()
        return Array(name, tuple(rows), columns, tuple(sorted(rules - {len(rows)})))

    def _skip_row_end(self) -> bool:
        if not self._skip(r"\\"):
            return False
        has_gap = self.token == "[" and not self.space
        if has_gap and not LENGTH.fullmatch(gap := self._name("[", "]")):
            self.refuse(f"The space between rows, [{gap}], is not a length")
        return True
