"""`quizgen grade`."""

from collections import Counter
from typing import Any

import click

import quizgen
from quizgen.cli.options import as_json_option, banks_option, names_in, print_json, progress_bar

_MOST_SHOWN = 30


@click.command()
@click.argument("folder", metavar="DIR")
@click.argument("responses", nargs=-1, required=True)
@click.option(
    "--override",
    "overrides",
    multiple=True,
    metavar="FILE",
    help="A sheet like the responses, whose cells replace theirs.",
)
@click.option(
    "--void", multiple=True, metavar="Q", help="Leave out a question: 3, 3b or a problem's id."
)
@click.option("--full-marks", multiple=True, metavar="Q", help="Give everyone a question's points.")
@click.option(
    "--withdraw",
    multiple=True,
    metavar="Q|FILE|all",
    help="Take back a ruling. Until then, the three options above still apply in later runs.",
)
@click.option(
    "--confirm-zeros",
    is_flag=True,
    help="Mark the answers even if they look like points, or like answers to other papers.",
)
@click.option("--encoding", metavar="NAME", help="Of responses in a code page, such as cp1250.")
@click.option("-o", "--output", metavar="DIR", help="[default: DIR/marks]")
@banks_option
@as_json_option
def grade(
    folder: str,
    responses: tuple[str, ...],
    void: tuple[str, ...],
    full_marks: tuple[str, ...],
    as_json: bool,
    **options: Any,
) -> None:
    """Mark a class from its responses. Exits with 1 if any cell must be corrected."""
    with progress_bar("Marking") as progress:
        done = quizgen.grade(
            folder,
            *responses,
            void=names_in(void),
            full_marks=names_in(full_marks),
            progress=progress,
            **options,
        )
    if as_json:
        print_json(done.as_json())
    else:
        for line in (*done.faults[:_MOST_SHOWN], *(f"Note: {note}" for note in done.notes)):
            click.echo(line, err=True)
        counts = Counter(student.status for student in done.students)
        click.echo(
            f"Students: {', '.join(f'{n:,} {status}' for status, n in counts.items()) or 0}."
        )
        click.echo(f"Wrote marks.xlsx, gradebook.csv, report.html and feedback in {done.folder}")
        if done.faults:
            click.echo(f"Cells to correct: {len(done.faults):,}. marks.xlsx lists them all.")
    if done.faults:
        raise SystemExit(1)
