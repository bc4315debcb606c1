"""What `list` and `show` print."""

from collections.abc import Iterable, Iterator, Sequence

from rich import box
from rich.console import Console, Group, RenderableType
from rich.padding import Padding
from rich.rule import Rule
from rich.table import Table
from rich.text import Text

from quizgen.cli.sketch import sketch
from quizgen.content import tree
from quizgen.content.bands import in_bands
from quizgen.content.plain import bullet
from quizgen.content.readable import readable, readable_line
from quizgen.parts.posed import Ask, PosedPart
from quizgen.problems.authoring.problem import Problem
from quizgen.problems.posing.data import Shown
from quizgen.problems.posing.posed import Posed

_WIDEST, _TABLE_WIDTH, _WIDEST_DATUM = 100, 68, 24
_STYLES = {"emphasis": "italic", "strong": "bold", "code": "cyan"}


def print_problems(problems: Sequence[Problem]) -> None:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    table.add_column("Problem", no_wrap=True, style="cyan")
    table.add_column("Tier", no_wrap=True)
    table.add_column("Min", justify="right")
    table.add_column("What it asks")
    for problem in problems:
        title = Text(problem.title).append("".join(f" #{tag}" for tag in problem.tags), "dim")
        table.add_row(problem.id, problem.tier.label, str(problem.minutes), title)
    Console().print(table if problems else "No problem matches.")


def print_question(shown: Shown, with_key: bool) -> None:
    posed, problem = shown.question, shown.question.problem
    heading = f"{problem.id} · {problem.tier.label} · {problem.minutes} min"
    heading += "" if shown.seed is None else f" · seed {shown.seed}"
    pieces: list[RenderableType] = [Rule(Text(heading), align="left"), _blocks(posed.text)]
    for label, part in posed.labelled:
        pieces += ["", _hanging([(label, Group(*_ask(part.ask)))])]
    if with_key:
        pieces += ["", Rule("Solution", align="left"), *_solution(posed)]
    console = Console(highlight=False)
    console.print(Group(*pieces), width=min(console.width, _WIDEST))


def _hanging(rows: Iterable[tuple[str, RenderableType]]) -> Table:
    table = Table.grid(padding=(0, 1))
    table.add_column(style="bold", no_wrap=True)
    table.add_column(overflow="fold")
    for label, body in rows:
        table.add_row(Text(label), body)
    return table


def _ask(ask: Ask) -> Iterator[RenderableType]:
    yield _blocks(ask.prompt)
    if ask.instruction:
        yield Text(ask.instruction, "dim italic")
    for options in filter(None, (ask.options, ask.items)):
        yield _hanging((f"{option.label}.", styled(option.caption)) for option in options)
    yield from map(_block, ask.form)


def _solution(posed: Posed) -> Iterator[RenderableType]:
    yield from map(_blocks, posed.solution)
    for label, part in posed.labelled:
        yield from (_hanging([(label, Group(*_worked(part)))]), "")
    if posed.lesson:
        yield _hanging([("Lesson", _blocks(posed.lesson))])
    yield from (Text(f"Note: {note}", "yellow") for note in posed.notes)


def _worked(part: PosedPart) -> Iterator[RenderableType]:
    key = part.key
    yield from map(_blocks, part.solution)
    rows = [("Answer", _blocks(key.full) if key.full else styled(key.brief, "bold green"))]
    rows += [("Accept", styled(key.accepted))] if key.accepted else []
    rows += [("Credit", styled(criterion.text)) for criterion in key.rubric]
    rows += [("Wrong", styled((*wrong, " — ", *why), "dim")) for wrong, why in key.to_expect]
    yield _hanging(rows)


def _blocks(blocks: tree.Blocks) -> RenderableType:
    return Group(*map(_block, blocks))


def _block(block: tree.Block) -> RenderableType:
    match block:
        case tree.Paragraph():
            return styled(block.inlines)
        case tree.Display():
            return Padding(Text(readable(block.tex)), (0, 0, 0, 4), expand=False)
        case tree.Listing():
            return Padding(Text(block.code, "cyan"), (0, 0, 0, 4), expand=False)
        case tree.Bullets():
            return _hanging((bullet(block, i), _blocks(item)) for i, item in enumerate(block.items))
        case tree.Grid():
            return _table(block)
        case tree.Figure():
            return Group(sketch(block), styled(block.description, "dim"))
        case tree.Picture():
            return styled(("[Image: ", *block.description, "]"), "dim")


def _table(grid: tree.Grid) -> RenderableType:
    """The table, continued below where it has more columns of data than a terminal holds."""
    widths = [
        max(len(readable_line(cell)) + 3 for cell in column)
        for column in zip(*grid.rows, strict=True)
    ]
    room = _TABLE_WIDTH - widths[0] * grid.stub
    is_prose = max(widths[grid.stub :]) > _WIDEST_DATUM
    most = (
        len(widths) if is_prose or sum(widths) <= _TABLE_WIDTH else room // max(widths[grid.stub :])
    )
    return Group(*(_band(grid, band) for band in in_bands(len(widths), grid.stub, most)))


def _band(grid: tree.Grid, columns: list[int]) -> Table:
    table = Table(box=box.SQUARE, show_header=grid.header)
    for index in columns:
        table.add_column(styled(grid.rows[0][index]), justify="right", overflow="fold")
    for row in grid.rows[grid.header :]:
        table.add_row(*(styled(row[index]) for index in columns))
    return table


def styled(inlines: tree.Inlines, style: str = "") -> Text:
    text = Text(style=style)
    for inline in inlines:
        if isinstance(inline, tree.Styled):
            text.append_text(styled(inline.inlines, _STYLES[inline.style]))
        elif isinstance(inline, tree.Formula):
            text.append(readable(inline.tex))
        else:
            text.append(inline if isinstance(inline, str) else "_____")
    return text
