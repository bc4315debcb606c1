"""The options and the output that several commands share."""

import json
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from decimal import Decimal

import click

from quizgen.core.errors import QuizgenError

_STDOUT = "quizgen.stdout"
_STRING = re.compile(
    r""""(?:[^"\\]|\\.)*"|'(?P<quoted>[^']*)'|(?P<bare>[\w.+/-]+(?: +[\w.+/-]+)*)"""
)
_NO_STRING = re.compile(r"true|false|null|-?\d[\d.+\- eE]*")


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
    help="The program that makes PDFs. [default: latex if installed, otherwise typst]",
)
as_json_option = click.option(
    "--json", "as_json", is_flag=True, callback=_keep_stdout_for_json, help="Print JSON."
)
settings_option = click.option(
    "--set", "settings", multiple=True, metavar="NAME=JSON", help="Use your own value."
)
topics_argument = click.argument("topics", nargs=-1, metavar="[TOPIC]...")


@contextmanager
def progress_bar(title: str) -> Iterator[Callable[[float], None]]:
    """Shown only on a terminal. Gives the function to call with the proportion done."""
    if not sys.stderr.isatty():
        yield lambda share: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, refresh_per_second=4) as bar:
        task = bar.add_task(title, total=1)
        yield lambda share: bar.update(task, completed=share)


def print_json(data: object) -> None:
    stdout = click.get_current_context().meta[_STDOUT]
    click.echo(json.dumps(data, indent=2, default=str), stdout)


def start_workers_early(module: str) -> None:
    """For a job that looks large, so that workers import while this process does."""
    from quizgen.core.workers.parallel import start_workers

    start_workers(module)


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


def settings_in(typed: tuple[str, ...]) -> dict[str, object]:
    """The values of `--set NAME=JSON`, as each system's shell passes them.

    cmd.exe passes single quotes on, and Windows PowerShell drops the double ones inside an
    argument. So a string may have either kind of quotes, or none.
    """
    return dict(map(_setting, typed))


def _setting(typed: str) -> tuple[str, object]:
    if typed.startswith("'"):
        if not typed.endswith("'"):
            raise QuizgenError(f'Put --set in double quotes, as in --set "x=[1, 2]": {typed:.60}')
        typed = typed[1:-1]
    name, equals, value = (piece.strip() for piece in typed.partition("="))
    if not equals:
        raise QuizgenError(f"--set takes NAME=JSON, as in --set total=200, not '{typed:.60}'.")
    try:
        return name, json.loads(_STRING.sub(_as_json, value), parse_float=Decimal)
    except ArithmeticError:
        raise QuizgenError(f"--set {name} contains a number that is far too large.") from None
    except (ValueError, RecursionError) as error:
        cause = getattr(error, "msg", error)
        raise QuizgenError(f"--set {name}: '{value:.60}' is not JSON ({cause}).") from None


def _as_json(found: re.Match[str]) -> str:
    if found["quoted"] is not None:
        return json.dumps(found["quoted"])
    if found["bare"] and not _NO_STRING.fullmatch(found["bare"]):
        return json.dumps(found["bare"])  # A word, or a fraction such as 1/3.
    return found[0]
