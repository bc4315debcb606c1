"""An export's files: their names and their sizes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from quizgen.commands.export.compressed import StoredPool
from quizgen.commands.export.pools import writer_for
from quizgen.core.workers.parallel import in_parallel
from quizgen.lms.abilities import FORMATS
from quizgen.lms.archive import images_of, zipped
from quizgen.lms.questions import Bundle, Render


def marked(output: Path, mark: str) -> Path:
    """The name with a mark before its ending."""
    ending = ".tar.gz" if output.name.endswith(".tar.gz") else output.suffix
    return output.with_name(f"{output.name.removesuffix(ending)}-{mark}{ending}")


def contents(
    heading: Bundle, pools: Sequence[StoredPool], to: str, output: Path, render: Render
) -> Iterator[tuple[Path, bytes]]:
    """Each file to write, in turn: one, or several where the format has a limit on size."""
    able = FORMATS[to]
    groups = list(_within(pools, able.most_bytes))
    numbers = range(1, len(groups) + 1)

    def opened(number: int) -> Bundle:
        part = replace(heading, pools=tuple(pool.opened() for pool in groups[number - 1]))
        if not groups[1:]:
            return part
        title = heading.title if able.files_merge else f"{heading.title}, part {number}"
        return replace(part, id=f"{heading.id}_{number}", title=title)

    paths = [marked(output, f"part{number}") for number in numbers] if groups[1:] else [output]
    packed = in_parallel(
        lambda number: writer_for(to).package(opened(number), render),
        numbers,
        able.ending == ".zip",
    )
    yield from zip(paths, packed, strict=True)
    images: dict[str, bytes] = {}
    for number in numbers if able.figures == "beside" else ():
        images |= images_of(opened(number))
    if images:
        yield marked(output, "images").with_suffix(".zip"), zipped(images)


def _within(pools: Sequence[StoredPool], most: int | None) -> Iterator[Sequence[StoredPool]]:
    """Groups of pools under the limit. Only a pool that is over it alone is cut."""
    if most is None:
        yield pools
        return
    room = most * 9 // 10  # The rest is for the package's own markup.
    group: list[StoredPool] = []
    used = 0
    for pool in pools:
        for piece in _pieces(pool, room):
            if group and used + sum(piece.sizes) > room:
                yield group
                group, used = [], 0
            group.append(piece)
            used += sum(piece.sizes)
    yield group


def _pieces(pool: StoredPool, room: int) -> Iterator[StoredPool]:
    start = used = 0
    for index, size in enumerate(pool.sizes):
        if used and used + size > room:
            yield pool.piece(start, index)
            start, used = index, 0
        used += size
    yield pool.piece(start, len(pool.sizes))
