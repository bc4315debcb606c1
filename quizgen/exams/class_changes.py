"""Whether a class is still the one whose papers may have been printed."""

import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping, Sequence
from difflib import SequenceMatcher

from quizgen.exams.class_lists.student import Student, folded, tidy_id
from quizgen.exams.manifest.model import Manifest, StudentRecord
from quizgen.exams.seating import Seating

_ALIKE = 0.6


def harmful_changes(last: Manifest, seating: Seating) -> Iterator[str]:
    """Each sign that students would lose their papers, apart from those who join or leave."""
    before = {one.id: one for one in last.students}
    now = {one.id: one for one in seating.students}
    both = [student for student in before if student in now]
    for student in both:
        if before[student].paper != now[student].paper:
            yield f"student {student} would get another paper"
    renamed = {s for s in both if not _may_be_one(before[s].name, now[s].name)}
    left = [one for one in before.values() if one.id not in now or one.id in renamed]
    joined = [one for one in now.values() if one.id not in before or one.id in renamed]
    rows = {one.id: one for one in seating.listed}
    hint = _where_the_ids_are(seating.listed, before.keys() - now.keys())
    known = {a: one.id for one in left for a in _aliases(one, last.student_ids.get(one.id, ""))}
    for one in joined:
        cells = rows[one.id].details.values() if one.id in rows else ()
        # Short cells, such as a serial number or a room, equal an id by chance.
        aliases = _aliases(one, *(cell for cell in cells if cell[3:] or hint))
        for earlier in sorted({known[alias] for alias in aliases & known.keys()} - {one.id}):
            yield f"student {earlier} is {one.id} now, and would get another paper{hint}"
    returning = {paper.student for paper in last.retired}
    if [paper.kind for paper in last.papers if paper.kind != "spare"] == ["copy"]:
        return  # One numbered copy is a proof, and no class has sat it.
    strangers = [one for one in joined if one.id not in returning]
    # A name or two may change altogether, and so may all if they are read in another way.
    may_be_renamed = seating.is_read_anew or len(renamed) <= 2
    staying = len(both) - (0 if may_be_renamed else len(renamed))
    if strangers and 2 * staying < min(len(before), len(now)):
        yield (
            f"{len(before) - staying} of its {len(before)} students or copies, such as "
            f"{_described(left[0])}, would be replaced by others, such as "
            f"{_described(strangers[0])}{hint}"
        )
    elif {p.student for p in last.all_papers if p.kind != "spare"}.isdisjoint(
        seat.id for seat in seating.seats
    ):
        yield "every one of them would be replaced"


def _described(student: StudentRecord) -> str:
    return f"{student.id} ({student.name})" if student.name else student.id


def _words(name: str) -> list[str]:
    """Whatever their order, case and accents."""
    letters = unicodedata.normalize("NFKD", name).casefold()
    return sorted(re.findall(r"\w+", "".join(c for c in letters if not unicodedata.combining(c))))


def _may_be_one(name: str, other: str) -> bool:
    if name == other or not name or not other:
        return True
    words, others = _words(name), _words(other)
    likeness = SequenceMatcher(None, " ".join(words), " ".join(others))
    return not set(words).isdisjoint(others) or likeness.ratio() >= _ALIKE


def _aliases(student: StudentRecord, *other_ids: str) -> set[tuple[str, str]]:
    """What a student is still known by when a spreadsheet or another system changes their id."""
    ids = (student.id, student.id.partition("@")[0], *other_ids)
    aliases = {("id", folded(tidy_id(text)).lstrip("0")) for text in ids}
    return {a for a in (*aliases, ("name", " ".join(_words(student.name)))) if a[1]}


def _where_the_ids_are(listed: Sequence[Student], lost: Collection[str]) -> str:
    row: Mapping[str, str] = listed[0].details if listed else {}
    for heading in row:
        if 2 * sum(tidy_id(one.details[heading]) in lost for one in listed) > len(listed):
            if any(one.own_id for one in listed):
                return " (an anonymous exam prints candidate numbers)"
            return f' (to keep the earlier ids, add --id-column "{heading}")'
    return ""
