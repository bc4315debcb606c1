"""The command line. It parses and prints; the work is the library's.

Each command imports what it needs when it runs, which keeps `--help` instant.
"""

import gc
import os
import sys
from contextlib import nullcontext
from typing import Any

import click

from quizgen.cli import (
    browse,
    build,
    check,
    doctor,
    export,
    grade,
    new,
    practice,
    preview,
    scenarios,
)
from quizgen.cli.streams import spelling_what_streams_lack
from quizgen.core.errors import QuizgenError
from quizgen.core.workers.signals import ending_cleanly


class _Commands(click.Group):
    def main(self, args: Any = None, *more: Any, **options: Any) -> Any:
        self._is_whole_program = args is None
        with spelling_what_streams_lack():
            return super().main(args, *more, **options)

    def invoke(self, ctx: click.Context) -> Any:
        from quizgen.core.workers.parallel import sharing_workers
        from quizgen.core.workers.worker import supervised

        # Imports and posing make many objects and few cycles: collecting less often saves a tenth.
        gc.set_threshold(100_000)
        # numpy would start a thread a core, which spin for a while and have no work here.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        # The threads that keep workers supplied should not wait long for their turn.
        sys.setswitchinterval(0.001)
        supervision = supervised() if self._is_whole_program else nullcontext()
        try:
            with ending_cleanly(), supervision, sharing_workers():
                return super().invoke(ctx)
        except QuizgenError as error:
            raise click.ClickException(str(error)) from None
        finally:
            gc.freeze()  # Or Python would search all of sympy for cycles on its way out.


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="quizgen")
def main() -> None:
    """Make a different exam paper for every student, each with its own worked key."""


for command in (
    browse.list_command,
    browse.show,
    build.build,
    grade.grade,
    practice.practice,
    export.export,
    check.check,
    preview.preview,
    scenarios.scenarios,
    new.new,
    doctor.doctor,
):
    main.add_command(command)
