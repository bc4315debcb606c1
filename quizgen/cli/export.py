"""`quizgen export`."""

from typing import Any

import click

import quizgen
from quizgen.cli.options import (
    as_json_option,
    banks_option,
    given_list,
    names_in,
    print_json,
    progress_bar,
    start_workers_early,
    tiers_option,
)
from quizgen.lms.abilities import FORMATS

_MOST_NAMED, _MANY_VARIANTS = 4, 40


@click.command()
@click.argument("sources", nargs=-1, metavar="[EXAM.toml | TOPIC...]")
@click.option("--to", required=True, type=click.Choice(list(FORMATS), case_sensitive=False))
@click.option("--variants", type=int, metavar="N", help="In each pool. [default: 20, or as before]")
@click.option("--seed", type=int, metavar="N", help="[default: a fresh secret, or as before]")
@click.option("-o", "--output", metavar="FILE", help="[default: in output/]")
@tiers_option
@click.option(
    "--exclude", multiple=True, metavar="NAMES", help="Ids, families or tags to leave out."
)
@click.option("--only", multiple=True, metavar="TOPICS", help="Export just these pools again.")
@click.option(
    "--auto-marked/--no-auto-marked",
    default=None,
    help="Leave out the parts that a person would mark.",
)
@click.option("--replace", is_flag=True, help="Start again, even if another exam made the file.")
@click.option("--same-exam", is_flag=True, help="This exam made the file, under another name.")
@banks_option
@as_json_option
def export(
    sources: tuple[str, ...],
    exclude: tuple[str, ...],
    only: tuple[str, ...],
    as_json: bool,
    **options: Any,
) -> None:
    """Export pools of variants to a learning management system.

    Exporting to the same file again keeps its numbers and options. To clear a list from
    last time, leave it empty, for example --exclude "".
    """
    options |= {name: given_list(options[name]) for name in ("tiers", "banks")}
    left_out = names_in(exclude) if exclude else None
    if not sources or (options["variants"] or 0) >= _MANY_VARIANTS:
        start_workers_early("quizgen.lms.pools")
    with progress_bar("Exporting") as progress:
        done = quizgen.export(
            *sources, exclude=left_out, only=names_in(only), progress=progress, **options
        )
    if as_json:
        print_json(vars(done))
        return
    for note in done.notes:
        click.echo(f"Warning: {note}", err=True)
    click.echo(f"Questions: {done.questions:,}. Pools: {done.pools:,}.")
    for path in done.files:
        click.echo(f"Wrote {path}")
    click.echo(f"Wrote {done.manifest}, which contains the answers")
    click.echo("Adapted to suit the format:" if done.adapted else "Nothing had to be adapted.")
    for what, problems in done.adapted.items():
        more = len(problems) - _MOST_NAMED
        rest = f" and {more} more (--json lists them)" if more > 0 else ""
        click.echo(f"- {what}: {', '.join(problems[:_MOST_NAMED])}{rest}")
