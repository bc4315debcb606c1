"""The one adaptation step: variants of a question in, pools of items that a format can ask out."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from quizgen.content import tree
from quizgen.core.letters import part_letter
from quizgen.core.seeds import derive
from quizgen.exams.papers.paper import DealtQuestion
from quizgen.exams.papers.points import share
from quizgen.lms.abilities import Abilities
from quizgen.lms.questions import CannotCarryError, Essay, LmsQuestion, NumericTable, Task, gaps_of
from quizgen.lms.shuffling import shuffling_notes
from quizgen.lms.tasks import MOST_PIECES, Adapter, Offers, aside, kind_in, pieces_in, said
from quizgen.parts.posed import Pairs, PosedPart, Ranks, Ticks
from quizgen.problems.posing.posed import Posed, with_parts


class Variant(Struct, frozen=True):
    code: str
    dealt: DealtQuestion
    offers: Offers


class _Unit(Struct, frozen=True):
    """What becomes one item: some parts, or one of the pieces of a single part."""

    parts: tuple[int, ...]
    piece: int = 0
    pieces: int = 0


def stays_whole(posed: Posed, able: Abilities) -> bool:
    return able.is_verbatim or len(_units([posed], able)) == 1


def adapt(variants: Sequence[Variant], adapter: Adapter) -> list[tuple[str, list[LmsQuestion]]]:
    """For each piece that the problem is split into, its label and an item for every variant."""
    if adapter.able.is_verbatim:
        return [("", [_titled(variant, "", (), (), ()) for variant in variants])]
    units = _units([variant.dealt.posed for variant in variants], adapter.able)
    if len({unit.parts for unit in units}) > 1:
        adapter.done.add("A question is split into parts that stand alone, each in its own pool")
    if adapter.able.points == "none":
        adapter.done.add("Every question is worth 1, since the format cannot store points")
    for unit in units:
        if unit.pieces:
            adapter.done.add(
                f"A table or classification is asked an entry at a time, {MOST_PIECES} at most"
            )
    labels = [_label(unit) if units[1:] else "" for unit in units]
    return [
        (label, [_item(variant, unit, label, adapter) for variant in variants])
        for label, unit in zip(labels, units, strict=True)
    ]


def _label(unit: _Unit) -> str:
    letters = ",".join(part_letter(index) for index in unit.parts)
    return f"({letters}{unit.piece + 1 if unit.pieces > 1 else ''})"


def _units(draws: Sequence[Posed], able: Abilities) -> list[_Unit]:
    parts = draws[0].parts
    shared = tuple(
        index
        for index in range(len(parts))
        if all(kind_in(posed.parts[index], able) in able.together for posed in draws)
    )
    units = [_Unit(shared)] if shared else []
    for index in range(len(parts)):
        if index not in shared:
            pieces = min(MOST_PIECES, *(pieces_in(posed.parts[index], able) for posed in draws))
            units += (_Unit((index,), piece, pieces) for piece in range(pieces or 1))
    return sorted(units, key=lambda unit: unit.parts[0])


def _item(variant: Variant, unit: _Unit, label: str, adapter: Adapter) -> LmsQuestion:
    scored = list(variant.dealt.parts())
    posed = with_parts([scored[index][2].name for index in unit.parts], variant.dealt.posed)
    tasks = []
    for index, (mark, part) in zip(unit.parts, posed.labelled, strict=True):
        points = scored[index][1]
        if unit.pieces:
            seed = derive(variant.offers.layout.seed, part.name)
            entries = range(pieces_in(part, adapter.able))
            asked = sorted(sorted(entries, key=lambda entry: derive(seed, entry))[: unit.pieces])
            extra, response = adapter.piece(part, asked[unit.piece], variant.offers)
            points = share(points, (1,) * unit.pieces)[unit.piece]
        else:
            extra, response = adapter.whole(part, points, variant.offers)
        tasks.append(Task(_labelled(mark, part.ask.prompt) + extra, response, points))
    item = _titled(variant, label, posed.text, tuple(tasks), tuple(_solution(posed)))
    adapter.done.update(shuffling_notes(item, adapter.able))
    return _without_figures(item, adapter) if adapter.able.figures == "none" else item


def _titled(
    variant: Variant, label: str, text: tree.Blocks, tasks: tuple[Task, ...], solution: tree.Blocks
) -> LmsQuestion:
    # A problem's own name can hint at its answer, so a title has only the family's.
    problem, points = variant.dealt.posed.problem, variant.dealt.slot.points
    return LmsQuestion(
        f"q{derive(variant.code, label) % 16**20:020x}",
        f"{problem.family} {variant.code} {label}".strip(),
        text,
        tasks,
        solution,
        (problem.family, problem.tier.label),
        variant.dealt,
        variant.code,
        sum((task.points for task in tasks), Fraction(0)) if label else points,
    )


def _labelled(label: str, blocks: tree.Blocks) -> tree.Blocks:
    if not label:
        return blocks
    mark = tree.Styled("strong", (label,))
    if blocks and isinstance(blocks[0], tree.Paragraph):
        return said(mark, " ", *blocks[0].inlines) + blocks[1:]
    return said(mark) + blocks


def _solution(posed: Posed) -> Iterator[tree.Block]:
    yield from sum(posed.solution, ())
    for label, part in posed.labelled:
        yield from _labelled(label, sum(part.solution, ()) + _answer(part))
    yield from _labelled("Lesson." if posed.lesson else "", posed.lesson)


def _answer(part: PosedPart) -> tree.Blocks:
    """The answer in full, never by the letters of the printed paper."""
    key, texts = part.key, {option.name: option.text for option in part.ask.options}
    right = [texts[name] for name in part.right_options]
    match part.ask.field:
        case Ticks(several=False):
            shown = said(*right[0])
        case Pairs(items):
            pairs = (said(*one.text, " → ", *to) for one, to in zip(items, right, strict=True))
            shown = (tree.Bullets(tuple(pairs)),)
        case Ticks() | Ranks() as field:
            start = 1 if isinstance(field, Ranks) else None
            shown = (tree.Bullets(tuple(said(*text) for text in right), start),)
        case _:
            shown = key.full or said(*key.brief)
    mistakes = tuple(said(*(() if texts else (*wrong, ": ")), *why) for wrong, why in key.to_expect)
    return _labelled("Answer:", shown) + (
        (*aside("Common mistakes:"), tree.Bullets(mistakes)) if mistakes else ()
    )


def _is_image(block: tree.Block) -> bool:
    return isinstance(block, tree.Figure | tree.Picture)


def _without_figures(item: LmsQuestion, adapter: Adapter) -> LmsQuestion:
    if any(map(_is_image, item.text + sum((task.prompt for task in item.tasks), ()))):
        raise CannotCarryError("it cannot contain a figure")

    def described(blocks: tree.Blocks) -> Iterator[tree.Block]:
        for block in blocks:
            if isinstance(block, tree.Figure | tree.Picture):
                adapter.done.add("A figure in a solution is replaced by its description")
                yield from said("[Figure: ", *block.description, "]")
            else:
                yield block

    tasks = tuple(
        replace(task, response=replace(task.response, guide=tuple(described(task.response.guide))))
        if isinstance(task.response, Essay)
        else task
        for task in item.tasks
    )
    return replace(item, tasks=tasks, solution=tuple(described(item.solution)))


def in_whole_points(items: Sequence[LmsQuestion], adapter: Adapter) -> list[LmsQuestion]:
    """The pool with its points multiplied until each gap has a whole number of them."""
    gapped = (i for i in items if i.tasks[1:] or isinstance(i.tasks[0].response, NumericTable))
    dues = (task.points / gaps_of(task.response) for item in gapped for task in item.tasks)
    scale = math.lcm(*(due.denominator for due in dues))
    if scale > 1:
        adapter.done.add("Marks are multiplied, since each gap needs a whole number of them")
    return [
        replace(
            item, tasks=tuple(_scaled(t, scale) for t in item.tasks), points=item.points * scale
        )
        for item in items
    ]


def _scaled(task: Task, scale: int) -> Task:
    points, gaps = task.points * scale, gaps_of(task.response)
    return replace(task, points=points, gap_points=(int(points / gaps),) * gaps)
