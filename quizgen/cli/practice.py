"""`quizgen practice`."""

from typing import Any

import click

import quizgen
from quizgen.cli.options import (
    as_json_option,
    banks_option,
    engine_option,
    print_json,
    progress_bar,
    start_workers_early,
    tiers_option,
)

_NEXT = {
    "html": "Open it in a browser. It needs nothing else, so you can give students this one file.",
    "pdf": "Its code is {code}: give it as --seed to make the same sheet again.",
    "anki": "In Anki, choose File, then Import.",
}


@click.command()
@click.argument("sources", nargs=-1, metavar="[EXAM.toml | TOPIC...]")
@tiers_option
@click.option(
    "-n", "count", type=int, metavar="N", help="Variants of each problem, or questions on a sheet."
)
@click.option("--seed", type=int, metavar="N", help="Any number, or a sheet's code.")
@click.option(
    "--to",
    type=click.Choice(list(_NEXT), case_sensitive=False),
    help="A page, a sheet or a deck. [default: by the output's ending, or html]",
)
@engine_option
@click.option("-o", "--output", metavar="PATH", help="A file or a folder. [default: output/]")
@banks_option
@as_json_option
def practice(sources: tuple[str, ...], as_json: bool, **options: Any) -> None:
    """Make a practice page, a worksheet or an Anki deck."""
    if not sources and options["to"] != "pdf":
        start_workers_early("quizgen.practice_sets.page.write")
    with progress_bar("Drawing questions") as progress:
        done = quizgen.practice(*sources, progress=progress, **options)
    if as_json:
        print_json(vars(done))
        return
    for note in done.notes:
        click.echo(f"Note: {note}", err=True)
    click.echo(f"Wrote {done.file}")
    click.echo(_NEXT[done.to].format(code=done.code))
