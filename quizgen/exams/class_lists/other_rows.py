"""Telling students from the other rows of a list: totals, notes and an LMS's test students.

A row is left out only on evidence. One that might be a student stays, to be read or reported.
"""

import re
from collections import Counter
from collections.abc import Iterable

_LABEL = re.compile(
    r"""(?: (?:grand\ |sub)?totals? | (?:number|no\.?)\ of | (?:class\ )?average | end\ of
          | printed | generated | exported | downloaded | signature | signed | confidential
          | section | group | room | notes? | source | points\ possible
          | summe | gesamt | anzahl | totale | effectif | итого | всего )(?!\w)
      | (?:count|sum|mean|median)\W*\d*$ | page\ \d | \(?\d+\ (?:students?|rows?|records?)\b
      | 合计 | 总计 | 合計 | 합계""",
    re.IGNORECASE | re.VERBOSE,
)
_TOTAL = re.compile(r"(?:total|count|(?:total |number of )students)\W*", re.IGNORECASE)
_SUMMARY = re.compile(
    r"(?:grand |class )?(?:totals?|sum|count|average|mean|median|max(?:imum)?|min(?:imum)?"
    r"|points possible|out of)\W*",
    re.IGNORECASE,
)
_SENTENCE_WORDS = 6


def shape(text: str) -> str:
    """What the ids of one list have in common: s9 for s1 and for S1234."""
    return re.sub(r"[^\W\d]", "s", re.sub(r"\d+", "9", text))


def usual_shape(ids: Iterable[str]) -> str:
    codes = (text for text in ids if text and not _LABEL.match(text))
    commonest = Counter(shape(text) for text in codes).most_common(1)
    return commonest[0][0] if commonest else ""


def is_unlike(id_: str, usual: str) -> bool:
    """Whether this is words where the other rows have a code."""
    spaced = " " in id_ and " " not in usual
    return spaced or ("9" in usual and "9" not in shape(id_))


def is_note(id_: str, name: str, row: list[str], usual: str, *, has_names: bool) -> bool:
    filled = [cell for cell in row if cell]
    if not any(letter.isalnum() for cell in filled for letter in cell):
        return True
    if id_ and "9" in usual and shape(id_) == usual:
        # In a register, "Total" may be under the serial numbers and the count under the ids.
        return has_names and id_.isdigit() and _is_count(id_, filled)
    if id_ and not is_unlike(id_, usual) and not id_.endswith(":"):
        # Among usernames "total" could be one, so it needs a count where the name would be.
        return name.isdigit() and any(_LABEL.match(cell) for cell in filled)
    if any("@" in cell and " " not in cell for cell in filled):
        return False
    # "Room 12" at the start of a row proves nothing while a name is beside it.
    words = [cell for cell in (id_, name) if any(map(str.isalpha, cell))]
    if _LABEL.match(words[0] if words else filled[0]):
        return True
    if not id_ and not name:
        return has_names or len(filled) == 1
    text = filled[0] if filled[0].endswith(":") else id_ or name
    sentence = len(text.split()) >= _SENTENCE_WORDS and text.endswith(".") and len(filled) == 1
    prose = ":" in text or text.startswith("# ") or sentence
    starts_with_id = "9" in usual and shape(re.split(r"[\s,;:]", text)[0]) == usual
    return (text.endswith(":") or (prose and not (id_ and name))) and not starts_with_id


def _is_count(id_: str, filled: list[str]) -> bool:
    return len(filled) == 2 and filled[1] == id_ and bool(_TOTAL.fullmatch(filled[0]))


def is_summary(label: str) -> bool:
    """Whether this labels a row that a marker added below the class, such as its mean."""
    return bool(_SUMMARY.fullmatch(label))


def is_canvas(meanings: set[str]) -> bool:
    return {"student", "id"} <= meanings and bool({"sisloginid", "sisuserid", "section"} & meanings)


def is_test_student(cells: dict[str, str]) -> bool:
    """Canvas's test student or Blackboard's preview user, from cells by their headings' meaning."""
    if is_canvas(set(cells)) and not cells.get("sisuserid"):
        named = cells["student"] in ("Student, Test", "Test Student")
        return named or bool(re.fullmatch(r"[0-9a-f]{40}", cells.get("sisloginid", "")))
    return cells.get("username", "").endswith("_previewuser")
