"""A table asked as a single choice: by one entry, or by two where one has too few values."""

import re
from collections.abc import Collection, Sequence
from itertools import count, product

from msgspec.structs import replace

from quizgen.content import tree
from quizgen.content.fill import fill_line
from quizgen.core.exact import Rounded
from quizgen.core.letters import letter
from quizgen.core.seeds import derive
from quizgen.parts.posed import Cell, Key, Option, Ticks
from quizgen.parts.solving.as_choice import among, as_choice
from quizgen.parts.solving.fillers import OPTIONS

_QUESTIONS = {1: "Which value goes at “?”", 2: "Which values go at the two “?”, read row by row?"}
_MARK = re.compile(r"(?<=\| )[?…](?= \|)")


def by_entries(
    grid: tree.Grid, key: Key, seed: int, held: Sequence[str], prompt: str
) -> tuple[tree.Blocks, Ticks, Key]:
    """What to add to the prompt, the options and the key. `prompt` is any printed already."""
    if all(cell.answer.fraction in (0, 1) and not cell.is_rounded for cell in key.cells):
        # Whatever its bounds allow, students can tell that such a table takes no other value.
        key = replace(key, cells=tuple(replace(cell, within=(0, 1)) for cell in key.cells))
    asked = _printed_entries(grid, len(key.cells), prompt) if held else []
    if not asked:
        # An entry on a bound can only be the first or the last option, so it is seldom asked.
        inner = [i for i, cell in enumerate(key.cells) if cell.answer.value not in cell.within]
        pool = inner if derive(seed, "inner") % OPTIONS else ()
        asked, held = [_entry(key.cells, derive(seed, "entry"), pool)], ()
    ticks, found = _one_entry(key, asked[0], seed, held)
    if asked[1:] or (len(ticks.options) < OPTIONS and not held):
        if key.cells[1:]:
            asked = asked if asked[1:] else sorted([*asked, _partner(grid, key, asked[0], seed)])
            ticks, found = _two_entries(key, asked, seed, held)
        else:
            # One value alone says little about what else the table could hold.
            free = replace(key.cells[0], within=(key.cells[0].within[0], None))
            ticks, found = _one_entry(replace(key, cells=(free,)), 0, seed, ())
    question = tree.Paragraph((_QUESTIONS[len(asked)],))
    return (with_question_marks(grid, asked), question), ticks, found


def with_question_marks(grid: tree.Grid, asked: Collection[int]) -> tree.Grid:
    """The table with a question mark in some of its gaps, and dots in the others."""
    gaps = count()
    mark: tree.Inlines = (tree.Styled("strong", ("?",)),)
    rows = (
        tuple((mark if next(gaps) in asked else ("…",)) if c == (tree.Gap(),) else c for c in row)
        for row in grid.rows
    )
    return replace(grid, rows=tuple(rows))


def _printed_entries(grid: tree.Grid, gaps: int, prompt: str) -> list[int]:
    """The entries that a printed prompt asks for, if its table has these gaps."""
    table = prompt.rpartition("\n\n")[0].rpartition("\n\n")[2]
    # A heading or a given cell may read "?" or "…" too.
    alike = ((tree.Gap(),), ("?",), ("…",))
    cells = [cell for row in grid.rows for cell in row if cell in alike]
    marks = _MARK.findall(table)
    if len(marks) != len(cells):
        return []
    own = [mark for mark, cell in zip(marks, cells, strict=True) if cell == alike[0]]
    return [index for index in range(gaps) if own[index] == "?"]


def _entry(cells: Sequence[Cell], seed: int, pool: Sequence[int]) -> int:
    """Each value is as likely as any other, or a table that is mostly zeros could be guessed."""
    by_value: dict[str, list[int]] = {}
    for index in pool or range(len(cells)):
        by_value.setdefault(str(cells[index].answer), []).append(index)
    rest, pick = divmod(seed, len(by_value))
    alike = list(by_value.values())[pick]
    return alike[rest % len(alike)]


def _partner(grid: tree.Grid, key: Key, first: int, seed: int) -> int:
    """Another entry, if possible in another row and column, so that neither implies the other."""
    places = [
        (r, c) for r, row in enumerate(grid.rows) for c, x in enumerate(row) if x == (tree.Gap(),)
    ]
    others = [index for index in range(len(places)) if index != first]
    apart = [i for i in others if all(map(int.__ne__, places[i], places[first]))]
    return _entry(key.cells, derive(seed, "partner"), apart or others)


def _shown(number: Rounded) -> tree.Inlines:
    return fill_line(number, {})


def _one_entry(key: Key, index: int, seed: int, held: Sequence[str]) -> tuple[Ticks, Key]:
    return as_choice(key.cells[index], key.wrong, _shown, derive(seed, index), held)


def _two_entries(
    key: Key, asked: Sequence[int], seed: int, held: Sequence[str]
) -> tuple[Ticks, Key]:
    """Two values for each entry, in all four pairs, so that no pair is the odd one."""
    sides, rights = [], []
    for place, index in enumerate(asked):
        printed = list(dict.fromkeys(name.split(",")[place] for name in held))
        ticks, own = _one_entry(key, index, seed, printed)
        wrong = [option for option in ticks.options if option.name != own.answer]
        kept = (own.answer, wrong[derive(seed, "wrong", index) % len(wrong)].name)
        sides.append([option for option in ticks.options if option.name in kept])
        rights.append(own.answer)
    offered = tuple(
        Option(f"{one.name},{other.name}", letter(i), (*one.text, " and ", *other.text))
        for i, (one, other) in enumerate(product(*sides))
    )
    return among(Key(",".join(rights), (), offered=offered))
