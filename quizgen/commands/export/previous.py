"""The manifest beside an export, which holds each export to the one before it."""

import shutil
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from quizgen.core.errors import QuizgenError
from quizgen.core.files.swap import Swap
from quizgen.core.seeds import fresh_seed
from quizgen.core.tier import Tier
from quizgen.exams.manifest.changes import answers_of
from quizgen.exams.manifest.link import Link, linked_banks
from quizgen.exams.manifest.model import ExportManifest, VariantRecord, Variants, spare_name
from quizgen.exams.manifest.origin import continues, origin_of
from quizgen.exams.manifest.record import held_by
from quizgen.exams.manifest.stored import FORMAT, stamp
from quizgen.lms.files import marked

if TYPE_CHECKING:
    from quizgen.exams.file.read import ExamFile


@dataclass(frozen=True)
class Options:
    """What the next export to the same file keeps, beside the seed and the variants."""

    auto_marked: bool
    exclude: list[str]
    tiers: list[Tier]
    banks: list[Path]


class PreviousExport:
    def __init__(
        self,
        output: Path,
        to: str,
        seed: int | None,
        only: Collection[str],
        file: "ExamFile | None",
        replace: bool,
        same_exam: bool,
    ) -> None:
        self.path = output.with_name(f"{output.name}.manifest.json")
        Swap(self.path).recover()
        self._stamp = stamp(self.path)
        self._last = last = ExportManifest.read(self.path)
        if last and not continues(last, file, self.path, replace, same_exam):
            last = None
        self._continued = last
        earlier = last.origin if last else None
        self._origin = origin_of(file, self.path.parent, earlier) if file else None
        self.was_auto_marked = bool(last and last.auto_marked)
        self._to, self._is_correction = to, bool(last and only)
        self.seed = (last.seed if last else fresh_seed()) if seed is None else seed
        if last and last.to != to:
            raise QuizgenError(f"{output} is an export to {last.to}. Name another file with -o.")
        if last and only and self.seed != last.seed:
            raise QuizgenError("--only replaces pools of the last export, so it keeps its seed.")
        self.target = marked(output, "corrected") if self._is_correction else output
        kept = last.variants if last and last.seed == self.seed else Variants()
        by_slot: dict[str, list[bytes]] = {}
        for record, line in zip(kept, kept.lines, strict=True):
            by_slot.setdefault(record.slot, []).append(line)
        self.held = {slot: Variants(lines) for slot, lines in by_slot.items()}

    def options(
        self,
        auto_marked: bool | None,
        exclude: list[str] | None,
        tiers: list[Tier] | None,
        banks: list[Path] | None,
    ) -> Options:
        """Each that is None is as it was last time."""
        last = self._continued
        if last is None:
            return Options(bool(auto_marked), exclude or [], tiers or [], banks or [])
        if self._is_correction:  # A corrected pool must be cut as the one that it replaces was.
            auto_marked = exclude = None
        return Options(
            last.auto_marked if auto_marked is None else auto_marked,
            last.exclude if exclude is None else exclude,
            list(map(Tier, last.tiers)) if tiers is None else tiers,
            linked_banks(last.banks, self.path.parent) if banks is None else banks,
        )

    def problems_by_slot(self) -> dict[str, str]:
        return {slot: records[0].problem for slot, records in self.held.items()}

    def write(
        self,
        title: str,
        options: Options,
        files: Iterable[tuple[Path, bytes]],
        redone: Collection[str],
        records: Iterable[bytes],
    ) -> tuple[tuple[Path, ...], list[str]]:
        """Put the files in place with their manifest. Gives their paths, and notes.

        `redone` names the slots that `records` are for.
        """
        untouched = (slot for slot in self.held if self._is_correction and slot not in redone)
        variants = Variants(chain(*(self.held[slot].lines for slot in untouched), records))
        swap, paths = Swap(self.path), []
        with swap.claimed():
            if stamp(self.path) != self._stamp:
                raise QuizgenError(f"Another export has just written {self.target}. Try again.")
            for path, data in files:
                swap.put(path.name, data)
                paths.append(path)
            own, new = set(self._last.files if self._last else ()), {path.name for path in paths}
            manifest = ExportManifest(
                format_version=FORMAT,
                title=title,
                seed=self.seed,
                to=self._to,
                origin=self._origin,
                banks=tuple(Link.to(bank, self.path.parent) for bank in options.banks),
                tiers=list(map(int, options.tiers)),
                auto_marked=options.auto_marked,
                exclude=options.exclude,
                files=sorted(own | new),
                variants=variants,
            )
            notes = self._keep_earlier(variants, swap)
            swap.put_with_backup(manifest.chunks())
            notes += swap.commit(own & new)
        stale = sorted(name for name in own - new if self.path.with_name(name).exists())
        if stale and not self._is_correction:
            notes.append(f"Left from an earlier export: {', '.join(stale)}.")
        return tuple(paths), notes

    def _keep_earlier(self, variants: Variants, swap: Swap) -> list[str]:
        """Stage a copy of the last manifest, if the new one would lose any of its keys."""
        if self._last is None:
            return []
        before, after = set(self._last.variants.lines), set(variants.lines)
        now = {record.code: _key_of(record) for record in Variants(after - before)}
        lost = {
            (old.problem, old.code in now)
            for old in Variants(before - after)
            if now.get(old.code) != _key_of(old)
        }
        if not lost:
            return []
        spare = spare_name(self.path).name
        shutil.copyfile(self.path, swap.stage / spare)
        changed = sorted(problem for problem, is_still_there in lost if is_still_there)
        notes = [f"Answers or options changed in {', '.join(changed)}."] if changed else []
        return [*notes, f"The earlier manifest is kept as {spare}."]


def _key_of(record: VariantRecord) -> object:
    return answers_of(record), held_by(record)
