"""`quizgen scenarios`."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import asdict
from textwrap import wrap
from typing import TYPE_CHECKING

import click

import quizgen
from quizgen.cli.options import as_json_option, banks_option, print_json

if TYPE_CHECKING:
    from quizgen.commands.scenarios import ScenarioClass


@click.command()
@click.argument("topic")
@banks_option
@as_json_option
def scenarios(topic: str, banks: tuple[str, ...], as_json: bool) -> None:
    """Show the fields of a topic's scenarios, as a file to put private ones in."""
    kinds = quizgen.list_scenarios(topic, banks=banks)
    if as_json:
        print_json([asdict(kind) for kind in kinds])
        return
    imports = dict.fromkeys(line for kind in kinds for line in kind.imports)
    lines = (line for kind in kinds for line in _call(topic, kind))
    click.echo("\n".join(["from quizgen import add_scenarios", *imports, *lines]))


def _call(topic: str, kind: ScenarioClass) -> Iterator[str]:
    yield ""
    yield from _comment(f"{kind.name}. {kind.about} Drawn by {', '.join(kind.problems)}.")
    if kind.private:
        yield from _comment(f"Private so far: {', '.join(kind.private)}.")
    yield "# This example is public. Rewrite it under a new name, and add more."
    yield f"add_scenarios({topic!r}, [\n    {kind.name}("
    for field in kind.fields:
        kept = "" if field.type == "str" else f"({field.type}) "
        yield from _comment(kept + field.about, indent=8)
        yield f"        {field.name}={field.example},"
    yield "    ),\n])"


def _comment(words: str, indent: int = 0) -> list[str]:
    start = " " * indent + "# "
    tidy = " ".join(words.split())
    return wrap(tidy, 100, initial_indent=start, subsequent_indent=start, break_on_hyphens=False)
