"""`quizgen build`."""

from pathlib import Path
from typing import Literal

import click

import quizgen
from quizgen.cli.options import (
    as_json_option,
    banks_option,
    print_json,
)
from quizgen.cli.progress import progress_bar


@click.command()
@click.argument("exam", type=click.Path(path_type=Path), metavar="EXAM.toml")
@click.option("--copies", type=int, metavar="N", help="How many papers. [default: 1, or as before]")
@click.option("--seed", type=int, metavar="N", help="[default: a fresh secret, or as before]")
@click.option("--to", type=click.Choice(["pdf", "tex"]), default="pdf", show_default=True)
@click.option("-o", "--output", metavar="DIR", help="[default: output/EXAM]")
@click.option("--replace", is_flag=True, help="Allow other questions than the folder holds.")
@banks_option
@as_json_option
def build(
    exam: Path,
    copies: int | None,
    seed: int | None,
    to: Literal["pdf", "tex"],
    output: str | None,
    replace: bool,
    banks: tuple[str, ...],
    as_json: bool,
) -> None:
    """Build an exam's papers, keys and manifest."""
    with progress_bar("Building") as progress:
        built = quizgen.build(
            exam,
            copies=copies,
            seed=seed,
            output=output,
            to=to,
            banks=banks,
            replace=replace,
            progress=progress,
        )
    for note in built.notes:
        click.echo(f"Warning: {note}", err=True)
    count = len(built.manifest.papers)
    if as_json:
        print_json(
            {"folder": str(built.folder), "files": built.manifest.files, "notes": built.notes}
        )
    else:
        what = "1 paper and its key" if count == 1 else f"{count} papers and their keys"
        click.echo(f"Built {what} in {built.folder}")
