"""A manifest as a file: a record to a line, under a digest that shows any later change."""

import re
from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any, Self

import msgspec
from msgspec import Raw, Struct

from quizgen.core import limits
from quizgen.core.errors import QuizgenError
from quizgen.core.files.inputs import read_bytes
from quizgen.core.files.swap import Swap, backup_of
from quizgen.exams.manifest.packed import Packed, encode

FORMAT = 1

_DAMAGE = (msgspec.MsgspecError, ValueError, RecursionError)
# The first release wrote these even at their defaults, so its digests cover them.
_ALWAYS_WRITTEN = ("avoid", "order_by", "workbook")


class Stored(Struct, kw_only=True):
    format_version: int
    title: str
    seed: int

    def chunks(self) -> Iterator[bytes]:
        """The file, a little at a time."""
        yield b'{\n"digest": "%b"' % self._digest().encode()
        yield from self._fields()
        yield b"\n}\n"

    def _fields(self) -> Iterator[bytes]:
        for field in msgspec.structs.fields(self):
            name, value = field.name, getattr(self, field.name)
            if name not in _ALWAYS_WRITTEN and not field.required and value == _default(field):
                continue
            yield b',\n"%b": ' % name.encode()
            if value and isinstance(value, list | Packed):
                lines = value.lines if isinstance(value, Packed) else map(encode, value)
                for index, line in enumerate(lines):
                    yield (b",\n " if index else b"[\n ") + line
                yield b"\n]"
            else:
                yield b"[]" if isinstance(value, Packed) else encode(value)

    def _digest(self) -> str:
        """Of the contents and not of the file, whose spacing and line ends an editor may change."""
        digest = sha256()
        for chunk in self._fields():
            digest.update(chunk)
        return digest.hexdigest()[:32]

    def check(self) -> None:
        """Raise ValueError if the records do not agree with each other."""

    @classmethod
    def read(cls, path: Path) -> Self | None:
        """The manifest at this path, if there is one."""
        with suppress(OSError):  # Reading it will say why.
            if not path.exists():
                _refuse_if_lost(path)
                return None
        try:
            fields = _fields_of(path)
            if _version(fields) > FORMAT:
                raise QuizgenError(f"{path} was written by a newer quizgen. Upgrade to open it.")
            read = cls._from(fields)
            read.check()
            digest = msgspec.json.decode(fields["digest"]) if "digest" in fields else None
        except _DAMAGE as error:
            cause = re.sub(r"`|\$\.?", "", str(error))
            raise QuizgenError(f"{path} is damaged ({cause}). {_remedy(path)}") from None
        if digest is not None and digest != read._digest():
            raise QuizgenError(
                f"{path} has been changed since quizgen wrote it, so its keys may be wrong. "
                f'{_remedy(path)} If you meant the change, delete its "digest" line.'
            )
        return read

    @classmethod
    def read_settled(cls, path: Path) -> Self | None:
        """For a command that only reads it, while another may be writing or have been killed."""
        Swap(path).recover()
        return cls.read(path)

    @classmethod
    def _from(cls, fields: dict[str, Raw]) -> Self:
        known = msgspec.structs.fields(cls)
        if missing := next((f.name for f in known if f.required and f.name not in fields), None):
            raise ValueError(f"it has no {missing}, and may be another command's")
        return cls(**{f.name: _field(fields, f.name, f.type) for f in known if f.name in fields})


def _default(field: msgspec.structs.FieldInfo) -> object:
    return field.default_factory() if field.default is msgspec.NODEFAULT else field.default


def stamp(path: Path) -> object:
    """What changes whenever the file is replaced."""
    status = path.stat() if path.exists() else None
    return status and (status.st_ino, status.st_mtime_ns, status.st_size)


def _fields_of(path: Path) -> dict[str, Raw]:
    data = read_bytes(path, limits.MANIFEST_BYTES).removeprefix(b"\xef\xbb\xbf")
    if not data:
        raise ValueError("it is empty")
    return msgspec.json.decode(data, type=dict[str, Raw])


def _version(fields: dict[str, Raw]) -> int:
    if "format_version" not in fields:
        raise ValueError("it has no format_version, and may not be quizgen's")
    return int(_field(fields, "format_version", int))


def _field(fields: dict[str, Raw], name: str, kind: Any) -> Any:
    try:
        return _decoded(fields[name], kind)
    except msgspec.ValidationError as error:
        raise ValueError(f"in {name}: {error}") from None


def _decoded(raw: Raw, kind: Any) -> Any:
    if isinstance(kind, type) and issubclass(kind, Packed):
        # One at a time, since all of them at once would take ten times the file's room.
        rows = msgspec.json.decode(raw, type=list[Raw])
        return kind.of(msgspec.json.decode(row, type=kind.record) for row in rows)
    return msgspec.json.decode(raw, type=kind, dec_hook=_packed)


def _packed(kind: type[Packed[Any]], rows: object) -> Packed[Any]:
    return kind.of(msgspec.convert(row, kind.record) for row in msgspec.convert(rows, list))


def _remedy(path: Path) -> str:
    if backup_of(path).is_file():
        return f"To restore it, copy {backup_of(path)} over it."
    return "It is left as it is, with any seed near its top. Restore it from a backup."


def _refuse_if_lost(path: Path) -> None:
    """With its files gone too, the user has cleared the folder to start again."""
    names: list[str] = []
    with suppress(QuizgenError, KeyError, *_DAMAGE):
        names = msgspec.json.decode(_fields_of(backup_of(path))["files"], type=list[str])
    if left := next((name for name in names if (path.parent / name).exists()), None):
        raise QuizgenError(
            f"{path} is missing, though {left} is still there. To restore it, copy "
            f"{backup_of(path)} to its place. To start again, use another place."
        )
