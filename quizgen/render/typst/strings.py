"""Any text as a Typst string, which nothing can turn into markup."""

import re
import unicodedata

from quizgen.render.pages import fonts

# With no bare @, a package's name in a source can only come from a layout.
_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "@": r"\u{40}"})
# Embeddings and overrides would turn the text that follows them.
_NEVER_PRINTED = re.compile(
    "[\x00-\x1f\x7f-\x9f\xad\u2028-\u202e\u2060\u2066-\u2069\ud800-\udfff\ufeff]"
)
_ONLY_WORDS = re.compile(r'#("[^"]*");\n*')


def argument(markup: str) -> str:
    """Markup as an argument: a string if it is only words, which tables typeset faster."""
    words = _ONLY_WORDS.fullmatch(markup)
    return words[1] if words else f"[{markup}]" if markup else '""'


def quoted(text: str) -> str:
    if not (text.isascii() and text.isprintable()):
        text = _NEVER_PRINTED.sub(lambda mark: " " * mark[0].isspace(), text)
        text = unicodedata.normalize("NFC", text)
        fonts.require_fonts(text)
    return f'"{text.translate(_ESCAPES)}"'
