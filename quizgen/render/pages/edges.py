"""Finding what lies beyond the edge of a page, in a finished PDF of either engine."""

from collections.abc import Iterator, Mapping
from contextlib import closing
from ctypes import c_float
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pypdfium2 import PdfDocument, PdfPage, raw

_SLACK = 1.0
_SHOWN = 40


@dataclass(frozen=True, slots=True)
class Lost:
    document: int
    page: int
    """Its number in that document."""
    what: str
    text_before: str
    """All that its document prints before it."""


def first_lost(pdf: Path, documents: Mapping[int, range]) -> Lost | None:
    """Given the pages of each document to look at."""
    with closing(PdfDocument(pdf)) as whole:
        for document, pages in documents.items():
            for number in pages:
                with closing(whole[number]) as page:
                    for index in _beyond(page):
                        earlier = (whole[one].get_textpage() for one in range(pages.start, number))
                        before = "\n".join(text.get_text_range() for text in earlier)
                        what, above = _described(page, index)
                        return Lost(document, number - pages.start + 1, what, f"{before}\n{above}")
    return None


def _beyond(page: PdfPage) -> Iterator[int]:
    """The index of each object that a reader would miss."""
    left, bottom, right, top = page.get_bbox()
    left, bottom, right, top = left - _SLACK, bottom - _SLACK, right + _SLACK, top + _SLACK
    x0, y0, x1, y1 = c_float(), c_float(), c_float(), c_float()
    handle, get, measure = page.raw, raw.FPDFPage_GetObject, raw.FPDFPageObj_GetBounds
    for index in range(raw.FPDFPage_CountObjects(handle)):
        one = get(handle, index)
        measure(one, x0, y0, x1, y1)
        if x0.value < left or y0.value < bottom or x1.value > right or y1.value > top:
            is_outside = x1.value < left or y1.value < bottom or x0.value > right or y0.value > top
            if _matters(one, is_outside):
                yield index


def _matters(one: Any, is_outside: bool) -> bool:
    """A plot's lines are cut off on purpose, and a band of colour may run over the edge.

    A placed PDF is measured with all that its cropping hides.
    """
    kind = raw.FPDFPageObj_GetType(one)
    if kind == raw.FPDF_PAGEOBJ_TEXT:
        return True
    is_clipped = raw.FPDFClipPath_CountPaths(raw.FPDFPageObj_GetClipPath(one)) > 0
    return not is_clipped and (is_outside or kind == raw.FPDF_PAGEOBJ_IMAGE)


def _described(page: PdfPage, index: int) -> tuple[str, str]:
    """The object in a user's words, and the page's text before it."""
    text = page.get_textpage()
    objects = list(page.get_objects(max_depth=1, textpage=text))
    kind = objects[index].type
    words = [one.extract() if one.type == raw.FPDF_PAGEOBJ_TEXT else "" for one in objects]
    if kind == raw.FPDF_PAGEOBJ_TEXT:
        shown = " ".join("".join(words[index : index + _SHOWN]).split())[:_SHOWN]
        what = f'The text "{shown}"'
    else:
        what = "A line or a box" if kind == raw.FPDF_PAGEOBJ_PATH else "An image"
    return what, "\n".join(words[:index])
