"""The controls in which a student answers. Each gives what would be written on paper."""

from collections.abc import Iterable, Iterator

from quizgen.content import tree
from quizgen.content.readable import readable_line
from quizgen.parts.instructions import Instruction
from quizgen.parts.posed import Ask, Blank, Lines, Option, Pairs, Ranks, Ticks
from quizgen.render.html.standalone import as_name, blocks, line
from quizgen.render.html.writer import escape

_LONGEST_IN_A_MENU = 28
# A phone's number pad has no minus sign or slash, so these boxes ask for the whole keyboard.
_BOX = 'type="text" autocomplete="off" autocapitalize="off" spellcheck="false"'
_ON_A_SCREEN = {
    "tick_one": "",
    "expression": "Type an exact expression in {}, using ^ for a power and sqrt( ) for a root.",
    "match": "Choose one for each. Use none twice.",
    "classify": "Choose one for each. Any may be used more than once.",
    "order": "Choose one for each place, in order.",
}


def instruction_of(ask: Ask) -> str:
    said = ask.instruction
    if isinstance(said, Instruction) and said.name in _ON_A_SCREEN:
        return escape(_ON_A_SCREEN[said.name].format(said.value))
    return escape(said)


def field_of(ask: Ask) -> str:
    """The script names each control marked `data-sole` after the part's prompt."""
    match field := ask.field:
        case Blank():
            label = f"<span>{line(field.label)} =</span>" if field.label else ""
            unit = f"<span>{line(field.unit)}</span>" if field.unit else ""
            size = "long" if field.wide else "short"
            said = f' aria-description="in {escape(readable_line(field.unit))}"' if unit else ""
            box = f'<input {_BOX} class="{size}"{said} data-sole>'
            return f'<div class="blank">{label}{box}{unit}</div>'
        case Ticks():
            return "".join(_tick(option, field.several) for option in field.options)
        case Pairs():
            return _menus(field.options, (as_name(item.text) for item in field.items))
        case Ranks():
            places = (f"Place {place}" for place, _ in enumerate(field.options, 1))
            return _menus(field.options, places)
        case Lines():
            return '<textarea rows="4" data-sole></textarea>'
        case tree.Grid():
            return blocks((field,), _cells(field))
        case tree.Figure():
            undo = '<button type="button" class="link">Undo a stroke</button>'
            return f'{blocks((field,))}<p class="aside">Sketch here, or on paper. {undo}</p>'


def _lettered(option: Option) -> str:
    return f'<b class="letter">{option.label}</b> <span>{as_name(option.caption)}</span>'


def _tick(option: Option, several: bool) -> str:
    kind = "checkbox" if several else "radio"
    box = f'<input type="{kind}" name="option" value="{option.label}">'
    return f'<label class="option">{box}{_lettered(option)}</label>'


def _fits_a_menu(option: Option) -> bool:
    is_plain = all(isinstance(inline, str) for inline in option.caption)
    return is_plain and len(readable_line(option.caption)) <= _LONGEST_IN_A_MENU


def _menus(options: tuple[Option, ...], rows: Iterable[str]) -> str:
    """A menu holds only short plain text, so other options are listed above it by letter."""
    are_short = all(map(_fits_a_menu, options))
    listed = "".join(f"<li>{_lettered(option)}</li>" for option in options)
    entries = "".join(
        f'<option value="{option.label}">{option.label}'
        f"{f': {escape(readable_line(option.caption))}' if are_short and option.caption else ''}"
        "</option>"
        for option in options
    )
    menu = f'<select><option value="">Choose…</option>{entries}</select>'
    pairs = "".join(f'<label class="pair"><span>{row}</span>{menu}</label>' for row in rows)
    return pairs if are_short else f'<ul class="legend">{listed}</ul>{pairs}'


def _cells(grid: tree.Grid) -> Iterator[str]:
    for r, row in enumerate(grid.rows):
        for c, cell in enumerate(row):
            if cell and isinstance(cell[0], tree.Gap):
                across = readable_line(row[0]) if grid.stub else f"row {r + 1 - grid.header}"
                down = readable_line(grid.rows[0][c]) if grid.header else f"column {c + 1}"
                yield f'<input {_BOX} aria-label="{escape(f"{across}, {down}")}">'
