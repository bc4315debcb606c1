"""Cutting a run's PDF into documents, and joining runs for the printer."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path

from pypdfium2 import PdfDocument


@dataclass(frozen=True)
class Batch:
    """A PDF of several documents, with each one's count of pages."""

    pdf: Path
    pages: Sequence[int]


def split(batch: Batch, targets: Sequence[Path]) -> None:
    with closing(PdfDocument(batch.pdf)) as whole:
        for target, count, end in zip(targets, batch.pages, accumulate(batch.pages), strict=True):
            with closing(PdfDocument.new()) as one:
                one.import_pages(whole, list(range(end - count, end)))
                one.save(target)


def join(batches: Sequence[Batch], target: Path) -> None:
    """All documents in one file, padded to one even length so that a printer can staple them."""
    longest = max(count for batch in batches for count in batch.pages)
    length = longest + longest % 2
    with closing(PdfDocument.new()) as joined:
        for batch in batches:
            start = len(joined)
            # One import for a whole batch copies its fonts once.
            with closing(PdfDocument(batch.pdf)) as whole:
                joined.import_pages(whole)
                size = whole.get_page_size(0)
            for index, count in enumerate(batch.pages):
                for _ in range(length - count):
                    joined.new_page(*size, index=start + index * length + count).close()
        joined.save(target)
