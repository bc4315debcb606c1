"""TeX that stands outside dollar signs: typeset as it is meant, or else refused."""

import re

from quizgen.content import tree
from quizgen.content.formula import in_place_of
from quizgen.content.symbols import COMMANDS
from quizgen.core.errors import AuthorError

_GROUP = r"\{(?:[^{}]|\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\})*\}"
_SCRIPTS = rf"(?:[_^](?:{_GROUP}|\\[a-zA-Z]+|[a-zA-Z0-9]))*"

BARE_TEX = (
    r"\\begin\{(?P<environment>[a-zA-Z]+\*?)\}(?:.*?\\end\{(?P=environment)\})?"
    rf"|\\(?P<command>[a-zA-Z]+)(?P<arguments>(?:(?:\[[^\]\n]*\])?(?:{_GROUP})+)?){_SCRIPTS}"
    r"|\^(?:\\circ\b|\{\\circ\})"
)
"""A pattern whose matches `bare_tex` reads."""

_MORE_SIGNS = (
    "times div pm leq geq neq rightarrow leftarrow implies ldots dots cdots circ neg wedge vee "
    "setminus quad qquad sin cos tan log ln exp lim max min det"
)
_SIGNS = {*COMMANDS.values(), *_MORE_SIGNS.split()}
_FUNCTIONS = re.compile(
    r"[dt]?frac|binom|sqrt|vec|hat|bar|d?dot|tilde|overline|math(?:rm|bf|it|bb|cal)|text"
)
_ONLY_TEX = re.compile(
    r"\\(?:(?:left|right)[()\[\]|]|(?:frac|sqrt|item|noindent|hline|degree|celsius|ohm)(?![a-z]))"
)
_ELSEWHERE = "Write it in Markdown, or put the whole formula between dollar signs"
_STYLES = {
    "textbf": "**{}**",
    "emph": "*{}*",
    "textit": "*{}*",
    "texttt": "`{}`",
    "textsubscript": "<sub>{}</sub>",
    "textsuperscript": "<sup>{}</sup>",
}
_QUANTITY = re.compile(r"\\(?:SI|qty)\{([-\d.,]+)\}\{([^\\{}^~.]+)\}|\\(?:num|si)\{([^\\{}^]+)\}")
_IN_A_FORMULA = re.compile(r"[pbBvV]?matrix|array|cases|aligned|gathered")
# A whole display's environment cannot stand inside a formula, and each has a form that can.
_INNER = {
    **dict.fromkeys(["align", "flalign", "eqnarray"], "aligned"),
    **dict.fromkeys(["gather", "multline"], "gathered"),
    **dict.fromkeys(["equation", "displaymath"], ""),
}
_OUTER = re.compile(rf"\\(begin|end)\{{({'|'.join(_INNER)})\*?\}}")
_NUMBERING = re.compile(r"\\(?:nonumber|notag)\b|\\label\{[^{}]*\}")


def inside_a_formula(tex: str) -> str:
    """On one line, with environments such as `align` in the forms that a formula can contain."""
    if _OUTER.search(tex):
        tex = re.sub(r"& *([=<>]?|\\[a-z]+) *&", r"&\1 ", tex) if "{eqnarray" in tex else tex
        tex = _OUTER.sub(lambda one: _INNER[one[2]] and rf"\{one[1]}{{{_INNER[one[2]]}}}", tex)
        tex = _NUMBERING.sub("", tex)
    return " ".join(tex.split())


def bare_tex(found: re.Match[str]) -> tree.Formula | tree.Display | str | None:
    """A formula, or Markdown to read in its place. None if it is no TeX, as in a path."""
    typed, name = found[0], found["command"]
    if environment := found["environment"]:
        return _display(typed, environment)
    if not name:
        return "°"
    if not found["arguments"] and (name not in _SIGNS or _is_in_a_path(found)):
        if _ONLY_TEX.match(found.string, found.start()) and not _is_in_a_path(found):
            raise _refusal(name, _ELSEWHERE)
        return None
    if name in _SIGNS or _FUNCTIONS.fullmatch(name):
        return tree.Formula(" ".join(typed.split()))
    if len(name) == 1 or _is_in_a_path(found):
        return None  # As in the regular expression \d{3}.
    if name in _STYLES and typed == f"\\{name}{found['arguments']}":
        return _STYLES[name].format(found["arguments"][1:-1].strip())
    if quantity := _QUANTITY.fullmatch(typed):
        return "\u00a0".join(filter(None, quantity.groups()))
    raise _refusal(name, in_place_of(f"\\{name}", _ELSEWHERE))


def _display(typed: str, environment: str) -> tree.Display:
    begin = f"begin{{{environment}}}"
    if typed == f"\\{begin}":
        raise _refusal(begin, rf"Close it with \end{{{environment}}}")
    if not _OUTER.match(typed) and not _IN_A_FORMULA.fullmatch(environment):
        raise _refusal(begin, "Write lists, tables and code in Markdown")
    return tree.Display(inside_a_formula(typed))


def word_around(found: re.Match[str]) -> tuple[str, str]:
    """What stands before the match and after it, up to a space."""
    before = found.string[max(found.start() - 80, 0) : found.start()]
    after = found.string[found.end() : found.end() + 80]
    return re.split(r"\s", before)[-1], re.split(r"\s", after)[0]


def escapes_nothing(found: re.Match[str]) -> bool:
    """Whether a backslash before a mark is text, as in a string or beside other plain ones."""
    before, after = word_around(found)
    is_in_string = found[0] == r"\\" and re.search(r"""(?<!\w)["']""", before)
    return bool(is_in_string) or _has_plain_backslash(f"{before} {after}")


def _has_plain_backslash(word: str) -> bool:
    r"""Whether a word is a path, a string or a regular expression: C:\temp, a\nb, \d+."""
    names = re.findall(r"\\(?:\\|([a-zA-Z]+)\b(?!\{))", re.sub("[_0-9]", " ", word))
    return any(name and name not in _SIGNS for name in names)


def _is_in_a_path(found: re.Match[str]) -> bool:
    before, after = word_around(found)
    is_escape = found["command"] in ("ne", "nu", "to", "tan") and before[-1:].isalpha()
    is_rooted = re.search(r"\b[A-Z]:(?:$|\\)|(?<!\w)\.\.?$", before)
    return is_escape or bool(is_rooted) or _has_plain_backslash(f"{before} {after}")


def _refusal(name: str, advice: str) -> AuthorError:
    return AuthorError(
        f"\\{name} would print as raw TeX. {advice}. To print it as typed, put it in backticks.",
        f"\\{name}",
    )
