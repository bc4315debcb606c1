"""The writers. Each row of `abilities.FORMATS` has a module of its name here, which only writes."""

from importlib import import_module
from typing import Protocol, cast

from quizgen.lms.questions import Bundle, LmsQuestion, Render, Rendered


class Writer(Protocol):
    def write_item(self, item: LmsQuestion, render: Render) -> Rendered:
        """One question. It may run in a worker process."""

    def package(self, bundle: Bundle, render: Render) -> bytes:
        """A whole file, from the questions that `write_item` gave."""


def writer_for(to: str) -> Writer:
    return cast(Writer, import_module(f"{__name__}.{to}"))
