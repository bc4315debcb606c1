"""Printing to a stream that is not Unicode, as a pipe or a redirected file on Windows is not.

What the stream lacks is spelt out. A question mark in its place would hide a minus sign.
"""

import io
import re
import sys
import unicodedata
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout, suppress

from quizgen.content.symbols import COMMANDS, SUBSCRIPTS, SUPERSCRIPTS

_SIGNS = (
    "−- –- —-- ‘' ’' “\" ”\" …... ×x ⋅* ·. ÷/ ⁄/ ±+/- ≈~= ≤<= ≥>= ≠!= →-> ←<- ⇒=> ⇔<=> √sqrt ′' "
    "‖|| °deg ŷy^ \u0302^ \u0304_bar \u0303~ "
    # A plot's marks stay one character wide, and apart from each other.
    "●* ○o □# ▲^ ◆@ •* ░: │| ─- ┤+ ┬+ └+ ┐+ ┌+ ┘+ ├+ ┴+ ┼+"
)
_SPELLINGS = {mark: name if mark.isalpha() else f" {name} " for mark, name in COMMANDS.items()}
_SPELLINGS |= {entry[0]: entry[1:] for entry in _SIGNS.split()}
_RAISED, _LOWERED = "".join(SUPERSCRIPTS.values()), "".join(SUBSCRIPTS.values())
# An exponent is spelt whole, though the stream may have some of its digits.
_PIECE = re.compile(f"(?P<raised>[{_RAISED}]+)|(?P<lowered>[{_LOWERED}]+)|[^\x00-\x7f]")


class _Spelling(io.TextIOWrapper):
    def write(self, text: str) -> int:
        super().write(_PIECE.sub(self._spelt, text))
        return len(text)

    def _spelt(self, piece: re.Match[str]) -> str:
        with suppress(UnicodeEncodeError):
            piece[0].encode(self.encoding)
            return piece[0]
        if piece[0] in _SPELLINGS:
            return _SPELLINGS[piece[0]]
        marks = unicodedata.normalize("NFKD", piece[0]).replace("−", "-")
        bare = "".join(mark for mark in marks if not unicodedata.combining(mark))
        if piece.lastgroup:
            sign = "^" if piece["raised"] else "_"
            return sign + (bare if bare.isalnum() else f"({bare})")
        return bare if bare and bare.isascii() else piece[0]


@contextmanager
def spelling_what_streams_lack() -> Iterator[None]:
    with ExitStack() as stack:
        for stream, redirect in ((sys.stdout, redirect_stdout), (sys.stderr, redirect_stderr)):
            if isinstance(stream, io.TextIOWrapper) and "utf" not in stream.encoding.lower():
                stream.flush()
                own = _Spelling(
                    stream.buffer, stream.encoding, "backslashreplace", line_buffering=True
                )
                stack.callback(_let_go, own)
                stack.enter_context(redirect(own))
        yield


def _let_go(stream: _Spelling) -> None:
    with suppress(OSError):  # Whoever was reading the pipe may have gone.
        stream.detach()
