"""An export's files: their names and their sizes."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from quizgen.exporting.pools import writer_for
from quizgen.lms.abilities import FORMATS
from quizgen.lms.archive import images_of, zipped
from quizgen.lms.items import Bundle, Pool, Render, Written
from quizgen.parallel import in_parallel


def marked(output: Path, mark: str) -> Path:
    """The name with a mark before its ending."""
    ending = ".tar.gz" if output.name.endswith(".tar.gz") else output.suffix
    return output.with_name(f"{output.name.removesuffix(ending)}-{mark}{ending}")


def contents(bundle: Bundle, to: str, output: Path, render: Render) -> Iterator[tuple[Path, bytes]]:
    """Each file to write, in turn: one, or several where the format has a limit on size."""
    able = FORMATS[to]
    groups = list(_within(bundle.pools, able.most_bytes))
    parts = {}
    for number, pools in enumerate(groups, 1):
        path, part = output, replace(bundle, pools=pools)
        if groups[1:]:
            path = marked(output, f"part{number}")
            title = bundle.title if able.files_merge else f"{bundle.title}, part {number}"
            part = replace(part, id=f"{bundle.id}_{number}", title=title)
        parts[path] = part
    packed = in_parallel(
        lambda part: writer_for(to).package(part, render),
        list(parts.values()),
        able.ending == ".zip",
    )
    yield from zip(parts, packed, strict=True)
    if able.figures == "beside" and (images := images_of(bundle)):
        yield marked(output, "images").with_suffix(".zip"), zipped(images)


def _size(item: Written) -> int:
    return len(item.source.encode()) + sum(map(len, item.files.values()))


def _within(pools: tuple[Pool, ...], most: int | None) -> Iterator[tuple[Pool, ...]]:
    """Groups of pools under the limit. Only a pool that is over it alone is cut."""
    if most is None:
        yield pools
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
    start = used = 0
    for index, size in enumerate(map(_size, pool.items)):
        if used and used + size > room:
            yield replace(pool, items=pool.items[start:index]), used
            start, used = index, 0
        used += size
    yield replace(pool, items=pool.items[start:]), used
