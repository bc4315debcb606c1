"""Printer's quotation marks."""

import re

_OPENING = re.compile(r"""(?<![^\s(\[{“‘/—–¿¡])(?:"'|'"|["'])(?![\s,;:?!)]|\.(?!\.\.|\w)|\d0s\b)""")
_STRING = r"""(?:"[^"\n]*"|(?<![^\Wbr])'[^'\n]*')"""
# A program's strings keep their straight marks: by="size", print("a", 'b'), {"a": 1}.
_IN_CODE = re.compile(
    rf"""(?:=\ ?|\b[bfr](?=")){_STRING}(?!\w)"""
    rf"""|(?:(?<=\w)[(\[]|\{{|(?<==\ )[(\[]|\[(?=["']))"""
    rf"""(?:{_STRING}|[^"'()\[\]{{}}\n])*+[()\[\]}}]"""
)
_OPEN, _CLOSE = str.maketrans("\"'", "“‘"), str.maketrans("\"'", "”’")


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
