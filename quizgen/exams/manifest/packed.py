"""Records kept as their JSON, which takes a fraction of the room and leaves a worker at once."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any, ClassVar, Self, TypeVar, overload

import msgspec

from quizgen.core import limits

Record = TypeVar("Record")


class Packed(Sequence[Record]):
    """Each record is parsed when it is asked for, and the latest are remembered."""

    __slots__ = ("lines",)
    record: ClassVar[type]

    def __init__(self, lines: Iterable[bytes] = ()) -> None:
        self.lines = tuple(lines)

    @classmethod
    def of(cls, records: Iterable[Record]) -> Self:
        # The encoder's bytes keep the spare room of its buffer, and a copy does not.
        return cls(bytes(memoryview(encode(record))) for record in records)

    def __len__(self) -> int:
        return len(self.lines)

    @overload
    def __getitem__(self, index: int) -> Record: ...
    @overload
    def __getitem__(self, index: slice) -> Self: ...
    def __getitem__(self, index: int | slice) -> Any:
        if isinstance(index, slice):
            return type(self)(self.lines[index])
        return _parsed(self.lines[index], self.record)

    def __iter__(self) -> Iterator[Record]:
        return (_parsed(line, self.record) for line in self.lines)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Packed) and self.lines == other.lines

    def __repr__(self) -> str:
        return f"{type(self).__name__}({list(self)})"


# Work goes a paper at a time, and this is room for the longest.
@lru_cache(maxsize=limits.QUESTIONS)
def _parsed(line: bytes, record: type) -> Any:
    return msgspec.json.decode(line, type=record)


def _plain(value: object) -> object:
    if isinstance(value, Packed):
        return msgspec.Raw(b"[\n  %b\n ]" % b",\n  ".join(value.lines))
    for kind in (str, float, int):
        if isinstance(value, kind):  # A subclass, such as numpy's float.
            return kind(value)
    raise NotImplementedError(type(value))


encode = msgspec.json.Encoder(enc_hook=_plain).encode
