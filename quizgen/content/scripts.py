"""Subscripts and superscripts as other dialects of Markdown write them: H<sub>2</sub>O, CO~2~."""

import re

from quizgen.content import tree
from quizgen.content.symbols import SUBSCRIPTS, SUPERSCRIPTS

_INSIDE = "[0-9a-zA-Z+−–(),.-]"
# The marks are narrower than the tags, since x^2+y^2 and 5~10~15 hold no scripts.
SCRIPT = (
    rf"(?i:<(?P<tag>su[bp])> *(?P<tagged>{_INSIDE}{{1,20}}) *</(?P=tag)>)"
    rf"|~(?<=[a-zA-Zα-ω)\]]~)(?P<low>{_INSIDE}{{1,8}})~(?!~)"
    r"|\^(?P<high>\d{0,3}[+−–-]|[+−–-]?\d{1,3}|st|nd|rd|th)\^(?!\d)"
)
"""A pattern whose matches `script` reads."""

_SCRIPT = re.compile(SCRIPT)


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
