"""`quizgen new`."""

import re

import click

import quizgen
from quizgen.cli.options import as_json_option, print_json

_NEXT = """
Next:
  cd {folder}
  quizgen preview --watch
  quizgen build exam.toml --roster class.csv"""


@click.command()
@click.argument("folder", metavar="DIR")
@as_json_option
def new(folder: str, as_json: bool) -> None:
    """Start a course: an exam, a bank to copy from, and a test."""
    course = quizgen.new(folder)
    if as_json:
        print_json(vars(course))
        return
    click.echo(f"Wrote a course in {course.folder}:")
    click.echo("\n".join(f"  {name}" for name in course.files))
    # Double quotes suit every system's shell.
    is_plain = re.fullmatch(r"[\w.:/\\-]+", str(course.folder))
    click.echo(_NEXT.format(folder=course.folder if is_plain else f'"{course.folder}"'))
