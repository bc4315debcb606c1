"""One row of a class list, and how its id and name are cleaned and checked."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field

from quizgen.core.errors import QuizgenError
from quizgen.core.limits import ID_CHARACTERS, NAME_CHARACTERS


@dataclass(frozen=True)
class Student:
    id: str
    name: str = ""
    details: Mapping[str, str] = field(default_factory=dict)
    """Every cell of the row, under its column's heading."""
    own_id: str = ""
    """Where `id` is a candidate number, the student's usual id."""
    has_candidate_number: bool = False
    """Whether the row has one that `id` is not."""


_ROUNDED = re.compile(r"\d([.,]\d+)?E\+\d+", re.IGNORECASE)
_ERROR = re.compile(r"#(N/A|REF!|VALUE!|NAME\?|DIV/0!|NUM!|NULL!|SPILL!|CALC!)")
# What letters become in a list that was opened or saved in the wrong code page.
_GARBLED = re.compile(
    r"\ufffd|Ã[¡-¿]|[a-zA-Z][£¤¥¯³¹¾¿¡«»±¶¸‚„†‡ˆ‰‹•˜™›”\u2500-\u259f][a-z]|[©®]\w"
)
_SUFFIX = re.compile(r"(Jr|Sr|II|III|IV)\.?")


def tidy_id(cell: str) -> str:
    """Without invisible marks, Brightspace's #, Excel's apostrophe or a data frame's ".0"."""
    visible = "".join(letter for letter in cell if unicodedata.category(letter) != "Cf")
    text = " ".join(unicodedata.normalize("NFC", visible).split())
    if _ERROR.fullmatch(text):
        return text
    return re.sub(r"^(\d+)\.0$", r"\1", re.sub(r"^[#'](?! )", "", text))


def folded(id_: str) -> str:
    return unicodedata.normalize("NFKC", id_).casefold()


def tidy_name(cell: str, *, last_first: bool) -> str:
    text = re.sub(r"[ \t\r\n\xa0]+", " ", unicodedata.normalize("NFC", cell))
    parts = [part.strip() for part in text.split(",")]
    if last_first and len(parts) == 2 and not _SUFFIX.fullmatch(parts[1]):
        return f"{parts[1]} {parts[0]}".strip()
    return text


def check_id(text: str, place: str) -> None:
    _check(text, f"the id in {place}", ID_CHARACTERS)
    if _ROUNDED.fullmatch(text):
        raise QuizgenError(
            f"the id in {place} is {text}: a spreadsheet has rounded it as a number. "
            "Export the list again, with that column formatted as text."
        )
    if text.startswith("=") and len(text) > 1:
        raise QuizgenError(
            f"the id in {place} is a formula with no result. Open the file in a spreadsheet "
            "program and save it again."
        )


def check_name(cell: str, place: str) -> None:
    _check(cell, f"the name in {place}", NAME_CHARACTERS)
    if _GARBLED.search(cell):
        raise QuizgenError(
            f"the name in {place}, '{cell}', has garbled letters. Correct it, or save the list "
            "again as CSV UTF-8 or as .xlsx."
        )
    if re.search(r"\n.*\d", cell):
        raise QuizgenError(
            f'the name in {place} seems to include the next rows. Does it contain an extra "?'
        )


def _check(text: str, what: str, limit: int) -> None:
    if len(text) > limit:
        raise QuizgenError(f"{what} is over the limit of {limit} characters.")
    if _ERROR.fullmatch(text):
        raise QuizgenError(f"{what} is the spreadsheet error {text}.")
    if any(unicodedata.category(letter) == "Cc" and letter not in "\t\r\n" for letter in text):
        raise QuizgenError(f"{what} contains an invisible control character. Type it again.")
