"""`quizgen preview`."""

import sys
from contextlib import suppress
from typing import Any

import click

import quizgen
from quizgen.cli.options import (
    as_json_option,
    banks_option,
    print_json,
    progress_bar,
    settings_in,
    settings_option,
    tiers_option,
)


@click.command()
@click.argument("sources", nargs=-1, metavar="[EXAM.toml | TOPIC... | BANK...]")
@tiers_option
@click.option("--draws", type=int, default=3, show_default=True, help="Draws of each problem.")
@click.option("--seed", type=int, metavar="N", help="The first draw's seed, as in `show`.")
@settings_option
@click.option("--watch", is_flag=True, help="Redraw after each save, until Ctrl-C.")
@click.option("--no-open", is_flag=True, help="Do not start a browser.")
@click.option("-o", "--output", metavar="FILE", help="[default: output/preview.html]")
@banks_option
@as_json_option
def preview(
    sources: tuple[str, ...],
    settings: tuple[str, ...],
    watch: bool,
    no_open: bool,
    as_json: bool,
    **options: Any,
) -> None:
    """Open a gallery of draws, with answers and solutions.

    With --bank and no topic, or in a course's folder, it shows your own problems.
    """
    options |= {"set": settings_in(settings), "open": not no_open}
    if watch:
        _watch(sources, as_json, options)
        return
    with progress_bar("Drawing questions") as progress:
        done = quizgen.preview(*sources, progress=progress, **options)
    if as_json:
        print_json(vars(done))
    else:
        for fault in done.faults:
            click.echo(f"Error: {fault}", err=True)
        for note in done.notes:
            click.echo(f"Note: {note}", err=True)
        click.echo(f"Wrote {done.file}")
    sys.exit(1 if done.faults else 0)


def _watch(sources: tuple[str, ...], as_json: bool, options: dict[str, Any]) -> None:
    with suppress(KeyboardInterrupt), quizgen.preview(*sources, watch=True, **options) as live:
        if as_json:
            print_json({"url": live.url})
        else:
            click.echo(f"The gallery is at {live.url}\nIt redraws after each save. Ctrl-C ends it.")
        live.wait()
