"""The structure of a TeX formula: its groups, scripts, brackets and rows.

tylax names the symbols, but is not given whole formulas: it drops what it does not understand
without a word, such as the brackets of `\\bigl(x\\bigr)` and the sum of `\\sum\\limits`.
"""

import re
from collections import deque
from typing import Literal, NamedTuple


class NotationError(Exception):
    """The formula cannot be carried over. `snippet` helps to find it in the author's file."""

    def __init__(self, cause: str, snippet: str = "") -> None:
        super().__init__(cause)
        self.snippet = snippet


class Node(NamedTuple):
    """What `text` and `parts` hold depends on the kind.

    sign: a character, a number or a command with no argument.
    words: text, with any formulas in it as further nodes of a group.
    call: a command, and its arguments with any optional one last.
    scripts: primes; the base, the subscript and the superscript.
    fenced: the left delimiter, the body and the right one.
    rows: an environment; its columns' letters, then a group of cells for each row.
    """

    kind: Literal["sign", "words", "group", "call", "scripts", "fenced", "rows"]
    text: str = ""
    parts: "tuple[Node, ...]" = ()


NOTHING = Node("group")
STYLES = (r"\displaystyle", r"\textstyle", r"\scriptstyle", r"\scriptscriptstyle")
BIG = re.compile(r"\\([bB]igg?)([lrm]?)")
LENGTH = re.compile(r"(-?\d*\.?\d+)(em|ex|pt|mm|cm|in)")

_TOKEN = re.compile(r"\\operatorname\*|\\hspace\*|\\[a-zA-Z]+|\\.|\d+(?:\.\d+)?|.", re.DOTALL)
_WITH_ONE = (
    "sqrt hat widehat bar overline underline tilde widetilde vec overrightarrow overleftarrow dot "
    "ddot dddot check breve acute grave mathring mathrm mathbf mathit mathsf mathtt mathcal mathbb "
    "mathfrak mathnormal boldsymbol pmb operatorname operatorname* overbrace underbrace boxed not "
    "phantom hphantom vphantom mathord mathbin mathrel mathop mathopen mathclose mathpunct pmod "
    "mod middle xrightarrow xleftarrow ensuremath"
)
_WITH_TWO = "frac dfrac tfrac cfrac binom dbinom tbinom overset underset stackrel"
_ARGUMENTS = {
    f"\\{name}": count
    for count, names in ((1, _WITH_ONE), (2, _WITH_TWO))
    for name in names.split()
}
_WITH_OPTION = (r"\sqrt", r"\xrightarrow", r"\xleftarrow")
_TEXT = re.compile(r"\\(text(rm|bf|it|tt|sf|up|normal)?|mbox|emph)")
_SWITCHES = {rf"\{name}": rf"\math{name}" for name in ("rm", "bf", "it", "cal", "sf", "tt")}
_IN_TEXT = {rf"\{mark}": mark for mark in "%&#$_{} "} | {
    **{"~": "\xa0", r"\,": "\u2009", r"\;": " ", r"\quad": "\u2003", r"\qquad": "\u2003\u2003"},
    **{r"\ldots": "…", r"\dots": "…", r"\textdegree": "°", r"\textmu": "µ", "'": "’", "`": "‘"},
    **{r"\textbackslash": "\\", r"\textasciitilde": "~", r"\textasciicircum": "^", r"\/": ""},
}
_ENDS = frozenset(["}", "&", r"\\", r"\end", r"\right"])
_UNPRINTED = frozenset([r"\nonumber", r"\notag", r"\relax", r"\nobreak", r"\mathstrut", r"\strut"])
_INFIX = {r"\over": r"\frac", r"\choose": r"\binom"}
_RAISE_DOTS = frozenset([*"+-=<>", r"\times", r"\cdot", r"\le", r"\leq", r"\ge", r"\geq", r"\cup"])
_DEEPEST = 50


def parse(tex: str) -> tuple[Node, ...]:
    """The formula's nodes. A `\\\\` outside any environment is a sign among them."""
    reader = _Reader(tex)
    nodes = reader.sequence()
    while reader.tokens:
        if (stray := reader.tokens.popleft()) != r"\\":
            raise NotationError(f"There is a stray {stray}", stray)
        nodes += (Node("sign", stray), *reader.sequence())
    return nodes


class _Reader:
    def __init__(self, tex: str) -> None:
        self.tokens = deque(_TOKEN.findall(tex))
        self._depth = 0

    def sequence(self, end: str = "}") -> tuple[Node, ...]:
        """Nodes up to the end of the group or the cell."""
        nodes: list[Node] = []
        while (token := self._next()) and token not in _ENDS and token != end:
            if token in ("^", "_", "'"):
                nodes.append(self._scripts(nodes.pop() if nodes else NOTHING))
            elif token in STYLES or token in _SWITCHES:
                self.tokens.popleft()
                rest = Node("group", "", self.sequence(end))
                nodes.append(Node("call", _SWITCHES.get(token, token), (rest,)))
            elif token in _INFIX:
                self.tokens.popleft()
                sides = Node("group", "", tuple(nodes)), Node("group", "", self.sequence(end))
                return (Node("call", _INFIX[token], sides),)
            elif token in (r"\limits", r"\nolimits") and nodes:
                nodes.append(Node("call", self.tokens.popleft(), (nodes.pop(),)))
            elif token in _UNPRINTED:
                self.tokens.popleft()
            else:
                if token.endswith("frac") and nodes and nodes[-1].text.endswith("frac"):
                    nodes.append(Node("sign", r"\,"))  # Or their bars would run together.
                nodes.append(self._atom())
        return tuple(nodes)

    def _next(self) -> str:
        """The next token that is not a space, which is left in place."""
        while self.tokens and self.tokens[0].isspace():
            self.tokens.popleft()
        return self.tokens[0] if self.tokens else ""

    def _skip(self, token: str) -> bool:
        return self._next() == token and bool(self.tokens.popleft())

    def _expect(self, token: str) -> None:
        if not self._skip(token):
            raise NotationError(f"A {token} is missing")

    def _argument(self, of: str) -> Node:
        token = self._next()
        if not token or token in _ENDS or token in ("^", "_"):
            raise NotationError(f"Something is missing after {of}", of)
        if token[0].isdigit() and token[1:]:
            # Without braces an argument is one digit: x^23 is x squared, times 3.
            self.tokens.popleft()
            self.tokens.extendleft(reversed([token[0], *_TOKEN.findall(token[1:])]))
        return self._atom()

    def _atom(self) -> Node:
        token = self.tokens.popleft()
        if token != "{" and token[0] != "\\":
            if token in ("#", "$", "%"):
                raise NotationError(rf"A {token} in a formula must be written \{token}", token)
            return Node("sign", token)
        self._depth += 1
        if self._depth > _DEEPEST:
            raise NotationError(f"The formula is nested more than {_DEEPEST} deep")
        node = self._group("}") if token == "{" else self._command(token)
        self._depth -= 1
        return node

    def _group(self, end: str) -> Node:
        nodes = self.sequence(end)
        self._expect(end)
        return Node("group", "", nodes)

    def _command(self, name: str) -> Node:
        if count := _ARGUMENTS.get(name, bool(BIG.fullmatch(name))):
            option = [self._group("]")] if name in _WITH_OPTION and self._skip("[") else []
            return Node("call", name, (*(self._argument(name) for _ in range(count)), *option))
        if _TEXT.fullmatch(name):
            return Node("call", name, (self._words(),))
        if name == r"\left":
            left, body = self._argument(name), self.sequence()
            self._expect(r"\right")
            return Node("fenced", "", (left, Node("group", "", body), self._argument(r"\right")))
        if name == r"\begin":
            return self._environment(self._raw())
        if name == r"\substack":
            self._expect("{")
            return Node("rows", "substack", (NOTHING, *self._rows("}")))
        if name in (r"\hspace", r"\hspace*"):
            return Node("call", r"\hspace", (Node("words", self._raw()),))
        if name == r"\dots" and self._next() in _RAISE_DOTS:
            return Node("sign", r"\cdots")
        return Node("sign", name)

    def _scripts(self, base: Node) -> Node:
        primes, found = "", {}
        while (token := self._next()) in ("^", "_", "'"):
            self.tokens.popleft()
            if token in found or (token == "'" and "^" in found):
                raise NotationError("There is a double subscript or superscript")
            if token == "'":
                primes += token
            else:
                found[token] = self._argument(token)
        return Node("scripts", primes, (base, found.get("_", NOTHING), found.get("^", NOTHING)))

    def _raw(self, start: str = "{", end: str = "}") -> str:
        self._expect(start)
        text = ""
        while self.tokens and self.tokens[0] != end:
            text += self.tokens.popleft()
        self._expect(end)
        return text.replace(" ", "")

    def _words(self) -> Node:
        if not self._skip("{"):
            return Node("group", "", (Node("words", self._argument(r"\text").text),))
        nodes, text = [], ""
        while self.tokens and (token := self.tokens[0]) != "}":
            if token in ("{", "$", r"\ensuremath") or _TEXT.fullmatch(token):
                inner = self._words() if token == "{" else self._within_words()
                nodes += [Node("words", text), inner]
                text = ""
            elif token in ("^", "_", "&", "#") or (token[0] == "\\" and token not in _IN_TEXT):
                raise NotationError(rf"The embedded engine cannot print {token} in \text", token)
            else:
                text += _IN_TEXT.get(self.tokens.popleft(), token)
                if token[0] == "\\" and token[1:].isalpha():
                    self._next()
        self._expect("}")
        return Node(
            "group", "", tuple(n for n in [*nodes, Node("words", text)] if n.text or n.parts)
        )

    def _within_words(self) -> Node:
        return (
            Node("call", r"\ensuremath", (self._group("$"),)) if self._skip("$") else self._atom()
        )

    def _environment(self, name: str) -> Node:
        columns = self._raw() if name in ("array", "subarray", "alignedat") else ""
        rows = self._rows(r"\end")
        if (ended := self._raw()) != name:
            raise NotationError(rf"\begin{{{name}}} is ended by \end{{{ended}}}", name)
        return Node("rows", name, (Node("words", columns), *rows))

    def _rows(self, end: str) -> list[Node]:
        """The text of a row is "ruled" if there is a line above it."""
        rows = []
        while True:
            ruled = ""
            while self._skip(r"\hline"):
                ruled = "ruled"
            cells = [Node("group", "", self.sequence())]
            while self._skip("&"):
                cells.append(Node("group", "", self.sequence()))
            rows.append(Node("group", ruled, tuple(cells)))
            if not self._skip(r"\\"):
                self._expect(end)
                return rows[:-1] if cells == [NOTHING] and rows[1:] else rows
            has_gap = self.tokens and self.tokens[0] == "["
            if has_gap and not LENGTH.fullmatch(gap := self._raw("[", "]")):
                raise NotationError(f"The space between rows, [{gap}], is no length")
