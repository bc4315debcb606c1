"""Turning a text file into text. chardet does the detecting; this says when it is sure enough.

A code page does not name itself, and a few names are little evidence: "Groń" in the Polish one and
"Groñ" in the Western one are the same bytes. The margins below were measured on lists of names.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from quizgen.core import limits
from quizgen.core.errors import QuizgenError

NOT_A_TABLE = "this is not a CSV file or a workbook. Save it as CSV UTF-8 or as .xlsx."

_WESTERN = "cp1252"
# How many times a rival's score the Western reading needs. chardet overrates ð and þ, which are
# Turkish and Baltic letters too. Against a rare code page, or another alphabet, a part is enough.
_WESTERN_LEADS = {"cp1250": 1.05, "cp1257": 0.85, "mac-roman": 1.05, "cp850": 0.85, "cp1254": 100}
_WESTERN_LEAD = 0.2
# What any other reading needs: this many different cells, this score, and this lead.
_CELLS, _SCORE, _LEAD = 5, 0.12, 1.5
_LIKELY = 4
_USUAL = (_WESTERN, "cp1250", "cp1254", "cp1257", "gb18030")


@dataclass(frozen=True)
class Decoded:
    text: str
    encoding: str
    likely: tuple[str, ...] = ()
    """If the encoding is only a guess, those that it may be, the likeliest first."""


def decoded(data: bytes, encoding: str | None = None) -> Decoded:
    """Unicode shows itself, so `encoding` is used only for a file in a code page."""
    import chardet

    found = chardet.detect(data, max_bytes=limits.TABLE_BYTES, compat_names=False)["encoding"]
    if found and (found.startswith("utf") or data.isascii()):
        return Decoded(data.decode(found, "replace"), found)
    if encoding:
        return Decoded(_decoded_as(data, encoding), encoding)
    if found is None:
        raise QuizgenError(NOT_A_TABLE)
    # Ids, addresses and plain names say nothing of the code page, and would drown the rest.
    cells = [c for c in dict.fromkeys(re.split(rb'[,;"\t\r\n]', data)) if not c.isascii()]
    words = [cell for cell in cells if not re.search(rb"\d", cell)]
    scores = _scores(words or cells) or {found: 0.0}
    if _is_western(cells, scores):
        return Decoded(data.decode(_WESTERN, "replace"), _WESTERN)
    best = next(iter(scores))
    rival = next((score for name, score in scores.items() if _differing(cells, best, name)), 0)
    if len(words) >= _CELLS and scores[best] >= max(_SCORE, _LEAD * rival):
        return Decoded(data.decode(best, "replace"), best)
    is_far_from_western = words and scores.get(_WESTERN, 0) < scores[best] / 2
    guess = found if is_far_from_western else _WESTERN
    # One name for each way of reading the cells: the best known.
    readings: dict[str, str] = {}
    for name in (*(name for name in _USUAL if name in scores), *list(scores)[:_LIKELY], guess):
        readings.setdefault(b" ".join(cells).decode(name, "replace"), name)
    likely = sorted(readings.values(), key=lambda name: -scores.get(name, 0))
    return Decoded(data.decode(guess, "replace"), guess, tuple(likely))


def _decoded_as(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeError:
        raise QuizgenError(f"the file is not in {encoding}. Give another --encoding.") from None
    except (LookupError, ValueError):
        raise QuizgenError(
            f"'{encoding}' is not a known encoding. Give a name such as cp1250."
        ) from None


def _scores(cells: Iterable[bytes], among: Iterable[str] | None = None) -> dict[str, float]:
    """chardet's confidence in each encoding that can read the cells, the highest first."""
    from chardet import EncodingEra, detect_all

    ranking = detect_all(
        b" %b " % b" ".join(cells),
        ignore_threshold=True,
        encoding_era=EncodingEra.ALL & ~EncodingEra.MAINFRAME,
        compat_names=False,
        include_encodings=among,
        no_match_encoding=None,
    )
    return {one["encoding"]: one["confidence"] for one in ranking if one["encoding"]}


def _differing(cells: list[bytes], one: str, other: str) -> list[bytes]:
    return [cell for cell in cells if cell.decode(one, "replace") != cell.decode(other, "replace")]


def _is_western(cells: list[bytes], scores: dict[str, float]) -> bool:
    def beats(rival: str) -> bool:
        # "Müller" is the same in both, so only "Muñoz" can tell Spanish from Hungarian.
        if not (different := _differing(cells, _WESTERN, rival)):
            return True
        pair = _scores(different, (_WESTERN, rival))
        return pair.get(_WESTERN, 0) >= _WESTERN_LEADS.get(rival, _WESTERN_LEAD) * pair.get(
            rival, 0
        )

    return _WESTERN in scores and all(map(beats, scores))
