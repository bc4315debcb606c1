"""The manifest beside an export, which holds each export to the one before it."""

from collections.abc import Collection
from pathlib import Path

from quizgen.errors import QuizgenError
from quizgen.exporting.files import marked
from quizgen.manifest.model import FORMAT, ExportManifest, VariantRecord, spare_name
from quizgen.manifest.record import answers_of, held_by
from quizgen.seeds import fresh_seed


class Ledger:
    def __init__(self, output: Path, to: str, seed: int | None, only: Collection[str]) -> None:
        self.path = output.with_name(f"{output.name}.manifest.json")
        self._last = last = ExportManifest.read(self.path)
        self._to, self._is_correction = to, bool(last and only)
        self.seed = (last.seed if last else fresh_seed()) if seed is None else seed
        if last and last.to != to:
            raise QuizgenError(f"{output} is an export to {last.to}. Name another file with -o.")
        if last and only and self.seed != last.seed:
            raise QuizgenError("--only replaces pools of the last export, so it keeps its seed.")
        self.target = marked(output, "corrected") if self._is_correction else output
        self.held: dict[str, list[VariantRecord]] = {}
        for record in last.variants if last and last.seed == self.seed else ():
            self.held.setdefault(record.slot, []).append(record)

    def options(self, auto_marked: bool, exclude: list[str]) -> tuple[bool, list[str]]:
        """A corrected pool must be cut as the one that it replaces was."""
        if self._last and self._is_correction:
            return self._last.auto_marked, self._last.exclude
        return auto_marked, exclude

    def problems_by_slot(self) -> dict[str, str]:
        return {slot: records[0].problem for slot, records in self.held.items()}

    def entries(
        self,
        title: str,
        auto_marked: bool,
        exclude: list[str],
        files: Collection[Path],
        redone: Collection[str],
        records: list[str],
    ) -> tuple[dict[Path, bytes], list[str]]:
        """The manifests to write beside these files, and notes. `redone` names the new slots."""
        own = set(self._last.files if self._last else ())
        for path in files:
            if path.name not in own and path.exists() and path.stat().st_size:
                raise QuizgenError(
                    f"{path} is in the way, and no manifest says that quizgen wrote it."
                )
        new = {path.name for path in files}
        untouched = (slot for slot in self.held if self._is_correction and slot not in redone)
        manifest = ExportManifest(
            format_version=FORMAT,
            title=title,
            seed=self.seed,
            to=self._to,
            auto_marked=auto_marked,
            exclude=exclude,
            files=sorted(own | new),
            variants=[],
        )
        rest = [
            old.model_dump_json(exclude_none=True) for slot in untouched for old in self.held[slot]
        ]
        lines = ",\n".join(rest + records)
        text = f"{manifest.to_json(None).rstrip().removesuffix('[]}')}[\n{lines}\n]}}\n"
        kept, notes = self._keeping_earlier(text)
        stale = sorted(name for name in own - new if self.path.with_name(name).exists())
        if stale and not self._is_correction:
            notes.append(f"Left from an earlier export: {', '.join(stale)}.")
        return kept | {self.path: text.encode()}, notes

    def _keeping_earlier(self, text: str) -> tuple[dict[Path, bytes], list[str]]:
        """A copy of the last manifest, if the new one would lose any of its keys."""
        if self._last is None:
            return {}, []
        variants = ExportManifest.model_validate_json(text).variants
        now = {record.code: (answers_of(record), held_by(record)) for record in variants}
        lost = [
            old
            for old in self._last.variants
            if now.get(old.code) != (answers_of(old), held_by(old))
        ]
        if not lost:
            return {}, []
        spare = spare_name(self.path)
        changed = sorted({old.problem for old in lost if old.code in now})
        notes = [f"Answers or options changed in {', '.join(changed)}."] if changed else []
        notes.append(f"The earlier manifest is kept as {spare.name}.")
        return {spare: self.path.read_bytes()}, notes
