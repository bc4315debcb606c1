"""The grammar of typed expressions. Mirrored by practice/grammar.js.

    sum      = product {("+" | "-") product}
    product  = signed {("*" | "/") signed | power}
    signed   = {"+" | "-"} power
    power    = atom ["^" signed]
    atom     = number | name | "(" sum ")" | "|" sum "|" | function ["^" atom] argument

What people read in two ways, such as 1/2x, is refused with both ways of writing it.
"""

from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache

from quizgen.core.limits import EXPRESSION_DEPTH
from quizgen.parts.algebra.tokens import IllegibleError, Token, tokens_of
from quizgen.parts.algebra.values import Tree


@lru_cache(maxsize=4096)
def read_expression(typed: str, variables: tuple[str, ...], has_constant: bool = False) -> Tree:
    """With `has_constant`, a C or a K stands for a constant of integration."""
    return read_tokens(tokens_of(typed, variables, has_constant))


def read_tokens(tokens: Sequence[Token]) -> Tree:
    reader = _Reader(tokens)
    tree = reader.sum()
    if reader.next.kind != "end":
        raise IllegibleError("its brackets do not pair up")
    return tree


def _is_constant(tree: Tree | None) -> bool:
    return isinstance(tree, Decimal | float) or tree in (("e",), ("pi",))


class _Reader:
    def __init__(self, tokens: Sequence[Token]) -> None:
        self._tokens = tokens
        self._place = 0
        self._depth = 0
        self._closer = ""

    @property
    def next(self) -> Token:
        return self._tokens[self._place]

    def _take(self) -> Token:
        self._place += 1
        return self._tokens[self._place - 1]

    def _is_at(self, *signs: str) -> bool:
        return self.next.kind == "sign" and self.next.text in signs

    def _is_at_bracket(self) -> bool:
        return self._is_at("(") or (self._is_at("|") and self._closer != "|")

    def _is_at_factor(self) -> bool:
        return self.next.kind in ("number", "name", "function") or self._is_at_bracket()

    def sum(self) -> Tree:
        tree = self._product()
        while self._is_at("+", "-"):
            tree = (self._take().text, tree, self._product())
        return tree

    def _product(self) -> Tree:
        tree, sign = self._signed(), "*"
        while self._is_at("*", "/") or self._is_at_factor():
            if self.next.kind == "number":
                raise IllegibleError(f"a sign such as * or ^ is missing before {self.next.text}")
            if self._is_at("*", "/"):
                sign = self._take().text
            elif sign == "/":
                raise IllegibleError("it is unclear what the / divides by: write 1/(2x) or (1/2)x")
            tree = (sign, tree, self._signed())
        return tree

    def _signed(self) -> Tree:
        self._depth += 1
        if self._depth > EXPRESSION_DEPTH:
            raise IllegibleError(f"it is nested over {EXPRESSION_DEPTH} deep")
        is_signed = self._is_at("+", "-")
        tree = (self._take().text, Decimal(0), self._signed()) if is_signed else self._power()
        self._depth -= 1
        return tree

    def _power(self) -> Tree:
        base = self._atom()
        if not self._is_at("^"):
            return base
        self._take()
        exponent = self._signed()
        last = self._tokens[self._place - 1]
        runs_on = _is_constant(base) and self.next.kind == "name" and not self.next.is_spaced
        if last.kind != "sign" and (runs_on or (exponent == 1 and self._is_at("/"))):
            raise IllegibleError("it is unclear where the power ends: write e^(2x) or x^(1/2)")
        return ("^", base, exponent)

    def _atom(self) -> Tree:
        if self._is_at("(", "|"):
            return self._bracketed()
        if self.next.kind == "function":
            return self._call()
        if self.next.kind in ("number", "name"):
            return self._take().meaning
        place = f"before {self.next.text}" if self.next.text else "at its end"
        raise IllegibleError(f"something is missing {place}")

    def _bracketed(self) -> Tree:
        outer, self._closer = self._closer, ")" if self._take().text == "(" else "|"
        tree = self.sum()
        if not self._is_at(self._closer):
            raise IllegibleError("its brackets do not pair up")
        self._closer = outer
        return ("abs", tree) if self._take().text == "|" else tree

    def _call(self) -> Tree:
        name, power = self._take().meaning, None
        if self._is_at("^"):
            self._take()
            power = self._atom() if self._is_at("(") or self.next.kind == "number" else None
            if not _is_constant(power):
                raise IllegibleError("that power is unclear: write arcsin(x) or 1/sin(x)")
        tree = (name, self._bracketed() if self._is_at("(", "|") else self._bare_argument(name))
        return tree if power is None else ("^", tree, power)

    def _bare_argument(self, function: Tree) -> Tree:
        """The 2x of sin 2x. Only a sum's sign or another function may follow it."""
        unclear = IllegibleError(f"it is unclear what {function} applies to: put that in brackets")
        if self.next.kind not in ("number", "name"):
            raise unclear
        tree = self._signed()
        is_root = function in ("sqrt", "cbrt")
        while self.next.kind == "name" and not (self.next.is_spaced or is_root):
            if self.next.text == "e":
                raise unclear
            tree = ("*", tree, self._signed())
        goes_on = self._is_at("*", "/") or self._is_at_factor()
        if goes_on and self._tokens[self._place + self._is_at("*", "/")].kind != "function":
            raise unclear
        return tree
