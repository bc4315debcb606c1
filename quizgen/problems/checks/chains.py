"""The chains in a row of terms: sides joined by = or ≈, each read as an expression.

In a side's tree, a leaf is a numeral as it is printed, or a float if it is a single digit.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from quizgen.parts.algebra.grammar import read_tokens
from quizgen.parts.algebra.tokens import IllegibleError, Token
from quizgen.parts.algebra.values import Tree
from quizgen.problems.checks.terms import CONNECTIVE, GAP, STOP, SYMBOL, UNKNOWN, Term

_Terms = Sequence[Term]

_OPERATION_WORDS = re.compile(
    "(?i)of|or|by|from|than|times|plus|minus|less|over|per|twice|double|half|root|negative"
    "|de|des|von|di|mal|fois|por|."
)
# With a letter for each term: units before a number or a word count as words, as in "2 h 30".
_LETTERS = {"unit": "u", "word": "w", "numeral": "n", "call": "n"}
_WORDS = re.compile("u+(?=[nw])w*|w+")
_DEEPEST = 20


class Side(NamedTuple):
    sign: str
    """The = or ≈ that leads to it. Past a side with symbols, ≈ if any on the way is."""
    trees: tuple[Tree, ...]
    """Two, if it has a ±."""
    text: str


def chains_in(terms: _Terms) -> Iterator[list[Side]]:
    """The numeric sides of each chain."""
    nested, asides = _nested(_without_gaps(terms))
    for row in (nested, *asides):
        for _, statement in groupby(row, STOP.__eq__):
            yield from _chains(list(statement))


def _without_gaps(terms: _Terms) -> list[Term]:
    """A gap is nothing beside a sign, and otherwise a stop. Before a minus it could be either."""
    kept: list[Term] = []
    for term, after in pairwise([*terms, STOP]):
        if term != GAP:
            kept.append(term)
        elif after == GAP or not kept or _is_infix(kept[-1]):
            continue
        elif after == Term("sign", "-"):
            kept.append(STOP if kept[-1].kind in ("word", "stop") else UNKNOWN)
        elif not _is_infix(after):
            kept.append(STOP)
    return kept


def _is_infix(term: Term) -> bool:
    return term.kind == "equals" or (term.kind == "sign" and term.text in "+-*/±")


def _nested(terms: _Terms) -> tuple[list[Term], list[list[Term]]]:
    """The terms with each bracket made into one, and the brackets that hold statements."""
    levels: list[list[Term]] = [[]]
    asides = []
    for term in terms:
        if term.kind == "open" and len(levels) < _DEEPEST:
            levels.append([term])
        elif term.kind == "close" and levels[1:] and levels[-1][0].text == term.text:
            inner = levels.pop()[1:]
            is_aside = any(one.kind in ("equals", "stop", "word") for one in inner)
            asides += [inner] * is_aside
            levels[-1].append(SYMBOL if is_aside else Term("call", term.text, (tuple(inner),)))
        else:
            levels[-1].append(term)
    return [term for level in levels for term in level], asides


def _chains(statement: list[Term]) -> Iterator[list[Side]]:
    chain: list[Side] = []
    sign, start = "=", 0
    ends = [index for index, term in enumerate(statement) if term.kind == "equals"]
    for end in (*ends, len(statement)) if ends else ():
        terms = statement[start:end]
        first, last = _around_words(terms)
        if first is terms and _is_symbolic(terms):
            sign = sign if chain else "="
        else:
            side = _side(sign, first) if start else None
            chain += [side] if side else []
            # In "= 3 km = 3000 m" and "= 3 so area = 4", the second sign is not the 3's.
            is_cut = first is not terms or (len(terms) == 2 and terms[1].kind == "unit")
            if not side or is_cut:
                yield chain
                side = _side("=", last) if first is not terms or not start else None
                chain = [side] if side else []
            sign = "="
        if end < len(statement) and statement[end].text == "≈":
            sign = "≈"
        start = end + 1
    yield chain


def _around_words(terms: list[Term]) -> tuple[list[Term], list[Term]]:
    """What comes before any words, and what comes after them, if each can stand alone."""
    kinds = "".join(_LETTERS.get(term.kind, "-") for term in terms)
    spans = [found.span() for found in _WORDS.finditer(kinds)]
    if not spans:
        return terms, terms
    (start, end), (last_start, last_end) = spans[0], spans[-1]
    first, last = terms[:start], terms[last_end:]
    has_sum = any(term.kind == "sign" and term.text in "+-" for term in first[1:])
    if has_sum or not _separates(terms, start, end, start):
        first = []
    elif terms[start].kind == "unit":
        first = terms[: start + 1]
    # Words may make a numeral a label, as in "week 2 = 30", or be part of a sum.
    is_loose = not last[1:] or _is_infix(last[0])
    if is_loose or not _separates(terms, last_start, last_end, last_end - 1):
        last = []
    return first, last


def _separates(terms: _Terms, start: int, end: int, nearest: int) -> bool:
    """Whether these words end a sum, unlike those of "2 h 30 min", "1 in 4" or "half of 6"."""
    words = [term.text for term in terms[start:end]]
    is_outer = start == 0 or end == len(terms)
    is_plain = is_outer or len(words) > 3 or any(map(CONNECTIVE.fullmatch, words))
    word = terms[nearest].text
    is_unit = nearest == start > 0 and (len(word) == 1 or (word == "of" and end == len(terms)))
    return is_plain and (is_unit or not _OPERATION_WORDS.fullmatch(word))


def _every(terms: _Terms) -> Iterator[Term]:
    for term in terms:
        yield term
        for part in term.parts:
            yield from _every(part)


def _is_symbolic(terms: _Terms) -> bool:
    """Whether it is one expression with symbols, so that the chain surely goes on past it."""
    has_symbol = any(term.kind == "symbol" and term.text != "π" for term in _every(terms))
    return has_symbol and all(term.kind not in ("unknown", "open", "close") for term in terms)


def _side(sign: str, terms: _Terms) -> Side | None:
    signs = [term.text for term in terms if term.kind == "sign"]
    # π alone, or in a sum, is as likely to be a probability.
    if Term("symbol", "π") in _every(terms) and (len(terms) < 2 or {"+", "-"} & set(signs)):
        return None
    versions = [terms]
    if signs.count("±") == 1 and terms[0].text != "±":
        versions = [[Term("sign", s) if t.text == "±" else t for t in terms] for s in "+-"]
    try:
        return Side(sign, tuple(map(_tree, versions)), _written(terms))
    except IllegibleError:
        return None


def _tree(terms: _Terms) -> Tree:
    terms = _nested(terms)[0]
    tokens: list[Token] = []
    for before, term in pairwise([STOP, *terms]):
        if term.kind == "numeral":
            leaf = float(term.text) if term.text.isdecimal() and not term.text[1:] else term.text
            tokens.append(Token("number", term.text, leaf, True))
        elif term.kind == "unit" or (term.kind == "sign" and term.text in "%°!"):
            tokens[-1:] = [_with_suffix(tokens, term)]
        elif term.kind == "sign" and term.text != "±":
            tokens.append(_sign(term.text))
        elif term.kind == "power":
            tokens += [_sign("^"), _atom(_tree(term.parts[0]))]
        elif term.kind == "function":
            name = ("log", _tree(term.parts[0])) if term.parts else term.text
            tokens.append(Token("function", term.text, name, True))
        elif term.kind == "call" and before.kind == "function":
            tokens += [_sign("("), _atom(_called(term)), _sign(")")]
        elif term.kind == "call" and _is_mixed(before, term):
            tokens[-1] = _atom(("mixed", tokens[-1].meaning, _called(term)))
        elif term.kind == "call":
            tokens.append(_atom(_called(term)))
        elif term == Term("symbol", "π"):
            tokens.append(_atom(("π",)))
        else:
            raise IllegibleError("it is not all numbers")
    if re.search(r"/[\d.,]+\*10\^", "".join(token.text for token in tokens)):
        raise IllegibleError("in 6/2 × 10³, the power of ten may belong to the 2")
    return read_tokens([*tokens, Token("end", "", "", False)])


def _sign(text: str) -> Token:
    return Token("sign", text, "", True)


def _atom(tree: Tree) -> Token:
    return Token("name", "", tree, True)


def _with_suffix(tokens: Sequence[Token], suffix: Term) -> Token:
    is_power = len(tokens) > 1 and tokens[-2].text == "^" and suffix.kind != "unit"
    if not tokens or tokens[-1].kind not in ("number", "name") or is_power:
        raise IllegibleError(f"it is unclear what {suffix.text} belongs to")
    name = ("unit", suffix.text) if suffix.kind == "unit" else suffix.text
    return tokens[-1]._replace(meaning=(name, tokens[-1].meaning))


def _is_mixed(before: Term, call: Term) -> bool:
    numerals = [before, *(term for part in call.parts for term in part)]
    return call.text == "frac" and all(term.text.isdecimal() for term in numerals)


def _called(call: Term) -> Tree:
    trees = [_tree(part) for part in call.parts]
    if call.text == "(":
        return trees[0]
    name = "root" if call.text == "sqrt" and trees[1:] else call.text
    return ({"frac": "/", "vert": "abs"}.get(name, name), *trees)


def _written(terms: _Terms) -> str:
    """On one line, for a message."""
    text = ""
    for term in terms:
        parts = [_written(part) for part in term.parts]
        grouped = [
            f"({one})" if part[1:] else one for one, part in zip(parts, term.parts, strict=True)
        ]
        if term.kind == "power":
            text += f"^{grouped[0]}"
        elif term.text == "frac":
            text += " " * text[-1:].isdigit() + "/".join(grouped)
        elif term.kind == "call":
            text += f"{term.text.strip('(')}({', '.join(parts)})"
        elif term.kind == "function":
            text += f" {term.text}{''.join(grouped)} "
        elif _is_infix(term) and text and not text.endswith((" ", "^")):
            text += f" {term.text.replace('*', '×')} "
        else:
            text += " " * (term.kind == "unit") + term.text
    return " ".join(text.split())
