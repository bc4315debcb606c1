"""Cutting a run's PDF into documents, and joining runs for the printer.

Worker processes import this, so it imports no library that is slow to load.
"""

import shutil
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, chain, groupby, islice, pairwise
from operator import itemgetter
from pathlib import Path
from types import SimpleNamespace

from pypdfium2 import PdfDocument

from quizgen.core.workers.signals import uninterrupted


@dataclass(frozen=True)
class Batch:
    """A PDF of one or more documents, with each one's count of pages."""

    pdf: Path
    pages: Sequence[int]

    @property
    def spans(self) -> list[range]:
        """Each document's pages."""
        return [range(*ends) for ends in pairwise(accumulate(self.pages, initial=0))]


def split(batches: Sequence[Batch], targets: Mapping[Path, int]) -> None:
    """Write each target, from so many of the documents in turn."""
    documents = ((batch, span) for batch in batches for span in batch.spans)
    with ExitStack() as stack:
        opened = cache(lambda path: stack.enter_context(closing(PdfDocument(path))))
        for target, count in targets.items():
            taken = list(islice(documents, count))
            if count == len(taken[0][0].pages) == 1:
                # Importing pages would drop their tags.
                shutil.copyfile(taken[0][0].pdf, target)
                continue
            with closing(PdfDocument.new()) as one:
                for batch, spans in groupby(taken, itemgetter(0)):
                    one.import_pages(opened(batch.pdf), [n for _, span in spans for n in span])
                _save(one, target)


def join(batches: Sequence[Batch], target: Path) -> None:
    """All documents in one file, padded to one even length so that a printer can staple them."""
    longest = max(count for batch in batches for count in batch.pages)
    length = longest + longest % 2
    with closing(PdfDocument.new()) as joined:
        for batch in batches:
            with closing(PdfDocument(batch.pdf)) as whole:
                # Putting blank pages in afterwards would take quadratic time.
                blank = len(whole)
                whole.new_page(*whole.get_page_size(0)).close()
                padded = ([*span, *[blank] * (length - len(span))] for span in batch.spans)
                # One import for a whole batch copies its fonts once.
                joined.import_pages(whole, list(chain.from_iterable(padded)))
        _save(joined, target)


def _save(document: PdfDocument, target: Path) -> None:
    """pdfium writes through a callback, which would swallow a full disk or a Ctrl-C."""
    failures: list[OSError] = []

    def write(data: bytes) -> None:
        try:
            file.write(data)
        except OSError as error:
            failures[:] = [error]

    with target.open("wb") as file, uninterrupted():
        document.save(SimpleNamespace(write=write))
    if failures:
        raise failures[0]
