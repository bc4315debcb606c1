"""Typed marks as print has them: curly quotation marks, and scripts such as CO~2~."""

import re

from quizgen.content import tree
from quizgen.content.symbols import SUBSCRIPTS, SUPERSCRIPTS

_OPENING = re.compile(r"""(?<![^\s(\[{“‘/—–¿¡])(?:"'|'"|["'])(?![\s,;:?!)]|\.(?!\.\.|\w)|\d0s\b)""")
_STRING = r"""(?:"[^"\n]*"|(?<![^\Wbr])'[^'\n]*')"""
# A program's strings keep their straight marks: by="size", print("a", 'b'), {"a": 1}.
_IN_CODE = re.compile(
    rf"""(?:=\ ?|\b[bfr](?=")){_STRING}(?!\w)"""
    rf"""|(?:(?<=\w)[(\[]|\{{|(?<==\ )[(\[]|\[(?=["']))"""
    rf"""(?:{_STRING}|[^"'()\[\]{{}}\n])*+[()\[\]}}]"""
)
_OPEN, _CLOSE = str.maketrans("\"'", "“‘"), str.maketrans("\"'", "”’")

_INSIDE = "[0-9a-zA-Z+−–(),.-]"
# The marks are narrower than the tags, since x^2+y^2 and 5~10~15 hold no scripts.
SCRIPT = (
    rf"(?i:<(?P<tag>su[bp])> *(?P<tagged>{_INSIDE}{{1,20}}) *</(?P=tag)>)"
    rf"|~(?<=[a-zA-Zα-ω)\]]~)(?P<low>{_INSIDE}{{1,8}})~(?!~)"
    r"|\^(?P<high>\d{0,3}[+−–-]|[+−–-]?\d{1,3}|st|nd|rd|th)\^(?!\d)"
)
"""A pattern whose matches `script` reads."""

_SCRIPT = re.compile(SCRIPT)


def curl(text: str) -> str:
    """The text, at the same length, with printer's quotation marks and apostrophes."""
    if "'" not in text and '"' not in text:
        return text
    curled = _OPENING.sub(lambda mark: mark[0].translate(_OPEN), text).translate(_CLOSE)
    curled = re.sub("(„[^“”]*)”", r"\1“", curled) if "„" in text and "”" not in text else curled
    for code in _IN_CODE.finditer(text):
        if re.search(r"""(?<!\w)[bfr]?["'].*["'](?!\w)""", code[0]):
            curled = curled[: code.start()] + code[0] + curled[code.end() :]
    return curled


def script(found: re.Match[str]) -> str | tree.Formula:
    """Unicode's own digits and signs, or else a formula. Empty if the match is no script."""
    text = re.sub("[–-]", "−", found["tagged"] or found["low"] or found["high"] or "")
    is_low = bool(found["low"]) or (found["tag"] or "").lower() == "sub"
    if set(text) <= set("0123456789+−"):
        return "".join((SUBSCRIPTS if is_low else SUPERSCRIPTS)[mark] for mark in text)
    return tree.Formula(rf"{{}}{'_' if is_low else '^'}{{\mathrm{{{text.replace('−', '-')}}}}}")


def with_scripts(text: str) -> str:
    """The text with those scripts that Unicode has, for where it is not read as Markdown."""
    return _SCRIPT.sub(
        lambda found: one if isinstance(one := script(found), str) else found[0], text
    )
