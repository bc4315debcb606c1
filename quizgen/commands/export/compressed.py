"""Pools that wait, compressed, for their file to be written. As text they would fill the memory."""

import pickle
from dataclasses import dataclass, replace

from isal import isal_zlib

from quizgen.lms.questions import Pool, Rendered


@dataclass(frozen=True)
class StoredPool:
    """A pool, or a run of its items."""

    sizes: tuple[int, ...]
    """Each item's bytes, with its images."""
    data: bytes | Pool
    start: int = 0

    @classmethod
    def of(cls, pool: Pool, is_compressed: bool) -> "StoredPool":
        sizes = tuple(map(_size, pool.items))
        return cls(sizes, isal_zlib.compress(pickle.dumps(pool), 1) if is_compressed else pool)

    def piece(self, start: int, stop: int) -> "StoredPool":
        return StoredPool(self.sizes[start:stop], self.data, self.start + start)

    def opened(self) -> Pool:
        data = self.data
        pool: Pool = data if isinstance(data, Pool) else pickle.loads(isal_zlib.decompress(data))
        return replace(pool, items=pool.items[self.start :][: len(self.sizes)])


def _size(item: Rendered) -> int:
    return len(item.source.encode()) + sum(map(len, item.files.values()))
