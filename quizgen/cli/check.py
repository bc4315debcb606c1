"""`quizgen check`."""

import sys
from typing import Any

import click

import quizgen
from quizgen.cli.options import (
    as_json_option,
    banks_option,
    engine_option,
    note_unused_bank,
    print_json,
    progress_bar,
    topics_argument,
)


@click.command()
@topics_argument
@click.option("--draws", type=int, default=2000, show_default=True, help="Draws of each problem.")
@click.option("--pdf", is_flag=True, help="Also typeset some draws of each problem.")
@engine_option
@banks_option
@as_json_option
def check(topics: tuple[str, ...], as_json: bool, **options: Any) -> None:
    """Draw problems many times and report their faults.

    With --bank and no topic, only that bank's problems are checked.
    """
    note_unused_bank(topics, options["banks"])
    with progress_bar("Checking") as progress:
        report = quizgen.check(*topics, progress=progress, **options)
    if report.note:
        click.echo(f"Note: {report.note}", err=True)
    if as_json:
        print_json([vars(fault) for fault in report.faults])
    else:
        click.echo(report)
    sys.exit(1 if report.faults else 0)
