"""Pools that wait, compressed, for their file to be written. As text they would fill the memory."""

import pickle
import zlib
from dataclasses import dataclass, replace

from quizgen.lms.items import Pool, Written


@dataclass(frozen=True)
class Shelved:
    """A pool, or a run of its items."""

    sizes: tuple[int, ...]
    """Each item's bytes, with its images."""
    data: bytes
    start: int = 0

    @classmethod
    def of(cls, pool: Pool, is_compressed: bool) -> "Shelved":
        sizes = tuple(map(_size, pool.items))
        return cls(sizes, zlib.compress(pickle.dumps(pool), int(is_compressed)))

    def piece(self, start: int, stop: int) -> "Shelved":
        return Shelved(self.sizes[start:stop], self.data, self.start + start)

    def opened(self) -> Pool:
        pool: Pool = pickle.loads(zlib.decompress(self.data))
        return replace(pool, items=pool.items[self.start :][: len(self.sizes)])


def _size(item: Written) -> int:
    return len(item.source.encode()) + sum(map(len, item.files.values()))
