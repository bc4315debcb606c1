"""The command line. It parses and prints; the work is the library's.

Each command imports what it needs when it runs, which keeps `--help` instant.
"""

import gc
from typing import Any

import click

from quizgen.cli import browse, build, check, export, grade, practice
from quizgen.errors import QuizgenError


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        # Imports and posing make many objects and few cycles: collecting less often saves a tenth.
        gc.set_threshold(100_000)
        try:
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
):
    main.add_command(command)
