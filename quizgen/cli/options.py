"""What several commands share."""

import json
import sys
from contextlib import redirect_stdout

import click

_STDOUT = "quizgen.stdout"


def _keep_stdout_for_json(context: click.Context, _: click.Parameter, is_asked: bool) -> bool:
    """What an author's code prints would spoil it."""
    if is_asked:
        context.meta[_STDOUT] = sys.stdout
        context.with_resource(redirect_stdout(sys.stderr))
    return is_asked


tiers_option = click.option(
    "--tier", "tiers", multiple=True, metavar="T", help="1 to 5, or very-easy and so on."
)
banks_option = click.option(
    "--bank", "banks", multiple=True, metavar="PATH", help="Add a bank: a folder or a file."
)
engine_option = click.option(
    "--engine",
    type=click.Choice(["latex", "typst"], case_sensitive=False),
    help="What typesets. [default: latex if installed, or the embedded typst]",
)
as_json_option = click.option(
    "--json", "as_json", is_flag=True, callback=_keep_stdout_for_json, help="Print JSON."
)
topics_argument = click.argument("topics", nargs=-1, metavar="[TOPIC]...")


def print_json(data: object) -> None:
    stdout = click.get_current_context().meta[_STDOUT]
    click.echo(json.dumps(data, indent=2, default=str), stdout)


def note_unused_bank(topics: tuple[str, ...], banks: tuple[str, ...]) -> None:
    """With no topic, a course's own bank is not run unasked, which could pass unnoticed."""
    from quizgen.problems.loading.course import course_banks

    for bank in () if topics or banks else course_banks():
        click.echo(f"Note: these are the bundled problems. For yours, add --bank {bank}.", err=True)


def names_in(typed: tuple[str, ...]) -> list[str]:
    return [name.strip() for names in typed for name in names.split(",") if name.strip()]


def given_list(typed: tuple[str, ...]) -> list[str] | None:
    """For an option that is kept: None if it was not given, and nothing if it was given as ""."""
    return [item for item in typed if item] if typed else None
