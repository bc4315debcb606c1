"""The manifest beside an export, by which each export continues the one before it."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from quizgen.core.errors import QuizgenError
from quizgen.core.tier import Tier
from quizgen.exams.manifest.destination import Destination, remembered
from quizgen.exams.manifest.model import ExportManifest, VariantRecord, Variants, answers_of
from quizgen.exams.papers.printed import printed_layout
from quizgen.lms.files import marked

if TYPE_CHECKING:
    from quizgen.exams.file.read import ExamFile


@dataclass(frozen=True)
class ExportOptions:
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
        self._place = Destination(ExportManifest, self.path, output, file, replace, same_exam)
        last = self._place.last
        self.was_auto_marked = bool(last and last.auto_marked)
        self._to, self._is_correction = to, bool(last and only)
        self.seed = self._place.seed(seed)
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
    ) -> ExportOptions:
        """Each that is None is as it was last time."""
        last, banks = self._place.last, self._place.banks(banks)
        if last is None:
            return ExportOptions(bool(auto_marked), exclude or [], tiers or [], banks)
        if self._is_correction:  # A corrected pool must be cut as the one that it replaces was.
            auto_marked = exclude = None
        return ExportOptions(
            remembered(auto_marked, last.auto_marked),
            remembered(exclude, last.exclude),
            remembered(tiers, list(map(Tier, last.tiers))),
            banks,
        )

    def problems_by_slot(self) -> dict[str, str]:
        return {slot: records[0].problem for slot, records in self.held.items()}

    def write(
        self,
        title: str,
        options: ExportOptions,
        files: Iterable[tuple[Path, bytes]],
        redone: Collection[str],
        records: Iterable[bytes],
    ) -> tuple[tuple[Path, ...], list[str]]:
        """Put the files in place with their manifest. Gives their paths, and notes.

        `redone` names the slots that `records` are for.
        """
        untouched = (slot for slot in self.held if self._is_correction and slot not in redone)
        variants = Variants(chain(*(self.held[slot].lines for slot in untouched), records))
        place, paths = self._place, []
        with place.claimed():
            for path, data in files:
                place.swap.put(path.name, data)
                paths.append(path)
            own, new = set(place.found.files if place.found else ()), {path.name for path in paths}
            manifest = ExportManifest(
                title=title,
                seed=self.seed,
                **place.links(options.banks),
                to=self._to,
                tiers=list(map(int, options.tiers)),
                auto_marked=options.auto_marked,
                exclude=options.exclude,
                files=sorted(own | new),
                variants=variants,
            )
            notes = self._keep_earlier(variants) + place.commit(manifest, own & new)
        stale = sorted(name for name in own - new if self.path.with_name(name).exists())
        if stale and not self._is_correction:
            notes.append(f"Left from an earlier export: {', '.join(stale)}.")
        return tuple(paths), notes

    def _keep_earlier(self, variants: Variants) -> list[str]:
        """Stage a copy of the last manifest, if the new one would lose any of its keys."""
        if self._place.found is None:
            return []
        before, after = set(self._place.found.variants.lines), set(variants.lines)
        now = {record.code: _key_of(record) for record in Variants(after - before)}
        lost = {
            (old.problem, old.code in now)
            for old in Variants(before - after)
            if now.get(old.code) != _key_of(old)
        }
        if not lost:
            return []
        changed = sorted(problem for problem, is_still_there in lost if is_still_there)
        notes = [f"Answers or options changed in {', '.join(changed)}."] if changed else []
        return [*notes, self._place.keep_manifest()]


def _key_of(record: VariantRecord) -> object:
    orders = printed_layout(record, record.layout, False).printed
    return answers_of(record), record.problem, record.parameters, record.set, orders
