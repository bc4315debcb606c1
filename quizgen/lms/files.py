"""An export's files: their names and their sizes."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path

from quizgen.lms.abilities import FORMATS
from quizgen.lms.archive import zipped
from quizgen.lms.layouts import renderer
from quizgen.lms.questions import Bundle, Pool
from quizgen.lms.writers import writer_for


def marked(output: Path, mark: str) -> Path:
    """The name with a mark before its ending."""
    ending = ".tar.gz" if output.name.endswith(".tar.gz") else output.suffix
    return output.with_name(f"{output.name.removesuffix(ending)}-{mark}{ending}")


def contents(
    whole: Bundle, to: str, output: Path, templates: Path | None
) -> Iterator[tuple[Path, bytes]]:
    """Each file to write, in turn: one, or several where the format has a limit on size."""
    able, render = FORMATS[to], renderer(templates)
    groups = _within(whole.pools, able.most_bytes)
    first_two = list(islice(groups, 2))
    for number, pools in enumerate(chain(first_two, groups), 1):
        path, bundle = output, whole
        if len(first_two) > 1:
            title = whole.title if able.files_merge else f"{whole.title}, part {number}"
            path = marked(output, f"part{number}")
            bundle = replace(whole, id=f"{whole.id}_{number}", title=title, pools=pools)
        yield path, writer_for(to).package(bundle, render)
    if able.figures == "beside" and (images := whole.images()):
        yield marked(output, "images").with_suffix(".zip"), zipped(images.items())


def _within(pools: Iterable[Pool], most: int | None) -> Iterator[tuple[Pool, ...]]:
    """Groups of pools under the limit. Only a pool that is over it alone is cut."""
    if most is None:
        yield tuple(pools)
        return
    room = most * 9 // 10  # The rest is for the package's own markup.
    group: list[Pool] = []
    used = 0
    for pool in pools:
        for piece, size in _pieces(pool, room):
            if group and used + size > room:
                yield tuple(group)
                group, used = [], 0
            group.append(piece)
            used += size
    yield tuple(group)


def _pieces(pool: Pool, room: int) -> Iterator[tuple[Pool, int]]:
    """Runs of the pool's questions, each with its size in bytes."""
    items = tuple(pool.items)
    start = used = 0
    for index, item in enumerate(items):
        size = len(item.source.encode()) + sum(map(len, item.files.values()))
        if used and used + size > room:
            yield replace(pool, items=items[start:index]), used
            start, used = index, 0
        used += size
    yield replace(pool, items=items[start:]), used
