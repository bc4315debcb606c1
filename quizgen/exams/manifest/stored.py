"""A manifest as a file: a record to a line, under a digest that shows any later change.

The digest covers the JSON and knows no record's type, so it holds for every format.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any, Self

import msgspec
from msgspec import Raw, Struct, json

from quizgen.core import limits
from quizgen.core.errors import QuizgenError
from quizgen.core.files.inputs import read_bytes
from quizgen.core.files.swap import Swap, backup_of
from quizgen.exams.manifest import format1
from quizgen.exams.manifest.packed import Packed, encode

FORMAT = 2

_DAMAGE = (msgspec.MsgspecError, ValueError, RecursionError)
_START, _END = b'{\n"digest": "%b"', b"\n}\n"


class Stored(Struct, kw_only=True):
    format_version: int = FORMAT
    title: str
    seed: int

    def chunks(self) -> Iterator[bytes]:
        """The file, a little at a time."""
        yield _START % _digest(self._contents()).encode()
        yield from self._contents()
        yield _END

    def _contents(self) -> Iterator[bytes]:
        for name, value in msgspec.structs.asdict(self).items():
            if isinstance(value, Packed | list | tuple):
                lines = value.lines if isinstance(value, Packed) else map(encode, value)
                yield from _field_chunks(name, lines)
            else:
                yield from _field_chunks(name, encode(value))

    def check(self) -> None:
        """Raise ValueError if the records do not agree with each other."""

    @classmethod
    def read(cls, path: Path) -> Self | None:
        """The manifest at this path, if there is one, in the present format."""
        with suppress(OSError):  # Reading it will say why.
            if not path.exists():
                _refuse_if_lost(path)
                return None
        try:
            data = _read(path)
            fields = json.decode(data, type=dict[str, Raw])
            if "format_version" not in fields:
                raise ValueError("it has no format_version, and may not be quizgen's")
            version = _field(fields, "format_version", int)
            if version > FORMAT:
                raise QuizgenError(f"{path} was written by a newer quizgen. Upgrade to open it.")
            if not _is_unchanged(data, fields):
                raise QuizgenError(
                    f"{path} has been changed since quizgen wrote it, so its keys may be wrong. "
                    f'{_remedy(path)} If you meant the change, delete its "digest" line.'
                )
            if version == FORMAT:
                return cls._from(fields, _as_it_is)
            fields = format1.upgraded_fields(fields, path.parent)
            return cls._from(fields, format1.upgraded_question)
        except _DAMAGE as error:
            cause = re.sub(r"`|\$\.?", "", str(error))
            raise QuizgenError(f"{path} is damaged ({cause}). {_remedy(path)}") from None

    @classmethod
    def read_settled(cls, path: Path) -> Self | None:
        """For a command that only reads it, while another may be writing or have been killed."""
        Swap(path).recover()
        return cls.read(path)

    @classmethod
    def _from(cls, fields: dict[str, Raw], upgraded: Callable[[Any], Any]) -> Self:
        values = {}
        for field in msgspec.structs.fields(cls):
            if field.name in fields:
                values[field.name] = _field(fields, field.name, field.type, upgraded)
            elif field.required:
                raise ValueError(f"it has no {field.name}, and may be another command's")
        values["format_version"] = FORMAT
        read = cls(**values)
        read.check()
        return read


def _field_chunks(name: str, value: bytes | Iterable[bytes]) -> Iterator[bytes]:
    """One field, from its JSON or from that of each item of its list."""
    yield b',\n"%b": ' % name.encode()
    if isinstance(value, bytes):
        yield value
        return
    count = 0
    for count, line in enumerate(value, 1):
        yield (b",\n " if count > 1 else b"[\n ") + line
    yield b"\n]" if count else b"[]"


def _digest(chunks: Iterable[bytes | memoryview]) -> str:
    digest = sha256()
    for chunk in chunks:
        digest.update(chunk)
    return digest.hexdigest()[:32]


def _is_unchanged(data: bytes, fields: dict[str, Raw]) -> bool:
    """An editor may change the spacing and the line ends, and a user may delete the digest."""
    if "digest" not in fields:
        return True
    digest = json.decode(fields["digest"])
    contents = memoryview(data)[len(_START % str(digest).encode()) : -len(_END)]
    return digest in (None, _digest([contents])) or digest == _digest(_as_written(fields))


def _as_written(fields: dict[str, Raw]) -> Iterator[bytes]:
    def line(row: Raw) -> bytes:
        value = json.decode(row)
        if isinstance(value, dict) and isinstance(value.get("questions"), list):
            value["questions"] = Packed.of(value["questions"])
        return encode(value)

    for name, raw in fields.items():
        if name != "digest":
            is_list = memoryview(raw)[0] == ord("[") and not format1.is_on_one_line(name, fields)
            yield from _field_chunks(
                name, map(line, json.decode(raw, type=list[Raw])) if is_list else line(raw)
            )


def _read(path: Path) -> bytes:
    data = read_bytes(path, limits.MANIFEST_BYTES).removeprefix(b"\xef\xbb\xbf")
    if not data:
        raise ValueError("it is empty")
    return data


def _as_it_is(record: Any) -> Any:
    return record


def _field(
    fields: dict[str, Raw], name: str, kind: Any, upgraded: Callable[[Any], Any] = _as_it_is
) -> Any:
    def packed(kind: type[Packed[Any]], rows: Iterable[Any]) -> Packed[Any]:
        return kind.of(msgspec.convert(upgraded(row), kind.record) for row in rows)

    try:
        if isinstance(kind, type) and issubclass(kind, Packed):
            # One at a time, since all of them at once would take ten times the file's room.
            return packed(kind, map(json.decode, json.decode(fields[name], type=list[Raw])))
        return json.decode(
            fields[name],
            type=kind,
            dec_hook=lambda of, rows: packed(of, msgspec.convert(rows, list)),
        )
    except msgspec.ValidationError as error:
        raise ValueError(f"in {name}: {error}") from None


def _remedy(path: Path) -> str:
    if backup_of(path).is_file():
        return f"To restore it, copy {backup_of(path)} over it."
    return "It is left as it is, with any seed near its top. Restore it from a backup."


def _refuse_if_lost(path: Path) -> None:
    """With its files gone too, the user has cleared the folder to start again."""
    names: list[str] = []
    with suppress(QuizgenError, KeyError, *_DAMAGE):
        names = _field(json.decode(_read(backup_of(path)), type=dict[str, Raw]), "files", list[str])
    if left := next((name for name in names if (path.parent / name).exists()), None):
        raise QuizgenError(
            f"{path} is missing, though {left} is still there. To restore it, copy "
            f"{backup_of(path)} to its place. To start again, use another place."
        )
