"""The command line. It parses and prints; the work is the library's.

Each command imports what it needs when it runs, which keeps `--help` instant.
"""

import gc
import json
import sys
from decimal import Decimal
from pathlib import Path
from typing import Any, Literal

import click

import quizgen
from quizgen.errors import QuizgenError


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        # Imports and posing make many objects and few cycles: collecting less often saves a tenth.
        gc.set_threshold(100_000)
        try:
            return super().invoke(ctx)
        except QuizgenError as error:
            raise click.ClickException(str(error)) from None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="quizgen")
def main() -> None:
    """Make a different exam paper for every student, each with its own worked key."""


_banks = click.option(
    "--bank", "banks", multiple=True, metavar="PATH", help="Add a bank: a folder or a file."
)
_as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
_topics = click.argument("topics", nargs=-1, metavar="[TOPIC]...")


def _print_json(data: object) -> None:
    click.echo(json.dumps(data, indent=2))


@main.command("list")
@_topics
@click.option("--tier", "tiers", multiple=True, metavar="T", help="1 to 5, or very-easy and so on.")
@_banks
@_as_json
def list_command(
    topics: tuple[str, ...], tiers: tuple[str, ...], banks: tuple[str, ...], as_json: bool
) -> None:
    """List problems. A topic is a family or a problem's id."""
    problems = quizgen.list_problems(*topics, tiers=tiers, banks=banks)
    if as_json:
        fields = ("id", "family", "tier", "title", "minutes", "tags")
        _print_json([{name: getattr(problem, name) for name in fields} for problem in problems])
    else:
        from quizgen.cli.screens import print_problems

        print_problems(problems)


def _setting(typed: str) -> tuple[str, object]:
    name, equals, value = (piece.strip() for piece in typed.partition("="))
    if not equals:
        raise QuizgenError(f"--set takes NAME=JSON, as in --set total=200, not '{typed:.60}'.")
    try:
        return name, json.loads(value, parse_float=Decimal, parse_constant=str)
    except (ValueError, RecursionError) as error:
        if value.replace("-", "").replace("/", "").replace("_", "").isalnum():
            return name, value  # A bare word, or a fraction such as 1/3.
        raise QuizgenError(f"--set {name}: '{value:.60}' is not JSON ({error}).") from None


@main.command()
@click.argument("problem", metavar="ID")
@click.option("--seed", type=int, metavar="N", help="Show the same draw again.")
@click.option("--set", "settings", multiple=True, metavar="NAME=JSON", help="Use your own value.")
@click.option("--no-key", is_flag=True, help="Leave out the answers and the solution.")
@_banks
@_as_json
def show(
    problem: str,
    seed: int | None,
    settings: tuple[str, ...],
    no_key: bool,
    banks: tuple[str, ...],
    as_json: bool,
) -> None:
    """Show one draw of a problem, with its worked solution."""
    if as_json and no_key:
        raise click.UsageError("--json always holds the key, so --no-key cannot go with it.")
    shown = quizgen.show(problem, seed=seed, set=dict(map(_setting, settings)), banks=banks)
    if as_json:
        _print_json(shown.as_json())
    else:
        from quizgen.cli.screens import print_question

        print_question(shown, with_key=not no_key)


@main.command()
@click.argument("exam", type=click.Path(path_type=Path), metavar="EXAM.toml")
@click.option("--copies", type=int, metavar="N", help="How many papers. [default: 1, or as before]")
@click.option("--seed", type=int, metavar="N", help="[default: a fresh secret, or as before]")
@click.option("--to", type=click.Choice(["pdf", "tex"]), default="pdf", show_default=True)
@click.option("-o", "--output", metavar="DIR", help="[default: output/EXAM]")
@click.option("--replace", is_flag=True, help="Allow other questions than the folder holds.")
@_banks
@_as_json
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
    from quizgen.cli.progress import progress_bar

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
        _print_json(
            {"folder": str(built.folder), "files": built.manifest.files, "notes": built.notes}
        )
    else:
        what = "1 paper and its key" if count == 1 else f"{count} papers and their keys"
        click.echo(f"Built {what} in {built.folder}")


@main.command()
@_topics
@click.option("--draws", type=int, default=2000, show_default=True, help="Of each problem.")
@click.option("--pdf", is_flag=True, help="Also typeset some draws of each problem.")
@_banks
@_as_json
def check(
    topics: tuple[str, ...], draws: int, pdf: bool, banks: tuple[str, ...], as_json: bool
) -> None:
    """Draw problems many times and report their faults.

    With --bank and no topic, only that bank's problems are checked.
    """
    from quizgen.cli.progress import progress_bar

    with progress_bar("Checking") as progress:
        report = quizgen.check(*topics, draws=draws, pdf=pdf, banks=banks, progress=progress)
    if as_json:
        _print_json([vars(fault) for fault in report.faults])
    else:
        click.echo(report)
    sys.exit(1 if report.faults else 0)
