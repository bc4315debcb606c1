"""`quizgen list` and `quizgen show`."""

import json
from decimal import Decimal

import click

import quizgen
from quizgen.cli.options import (
    as_json_option,
    banks_option,
    print_json,
    tiers_option,
    topics_argument,
)
from quizgen.errors import QuizgenError


@click.command("list")
@topics_argument
@tiers_option
@banks_option
@as_json_option
def list_command(
    topics: tuple[str, ...], tiers: tuple[str, ...], banks: tuple[str, ...], as_json: bool
) -> None:
    """List problems. A topic is a family or a problem's id."""
    problems = quizgen.list_problems(*topics, tiers=tiers, banks=banks)
    if as_json:
        fields = ("id", "family", "tier", "title", "minutes", "tags")
        print_json([{name: getattr(problem, name) for name in fields} for problem in problems])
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


@click.command()
@click.argument("problem", metavar="ID")
@click.option("--seed", type=int, metavar="N", help="Show the same draw again.")
@click.option("--set", "settings", multiple=True, metavar="NAME=JSON", help="Use your own value.")
@click.option("--no-key", is_flag=True, help="Leave out the answers and the solution.")
@click.option("--manifest", metavar="FILE", help="Take ID as the code of a variant in this export.")
@banks_option
@as_json_option
def show(
    problem: str,
    seed: int | None,
    settings: tuple[str, ...],
    no_key: bool,
    manifest: str | None,
    banks: tuple[str, ...],
    as_json: bool,
) -> None:
    """Show one draw of a problem, with its worked solution."""
    if as_json and no_key:
        raise click.UsageError("--json always holds the key, so --no-key cannot go with it.")
    if manifest and (settings or seed is not None):
        raise click.UsageError(
            "--manifest fixes the numbers, so --seed and --set cannot go with it."
        )
    if manifest:
        shown = quizgen.find_variant(problem, manifest, banks=banks)
    else:
        shown = quizgen.show(problem, seed=seed, set=dict(map(_setting, settings)), banks=banks)
    if as_json:
        print_json(shown.as_json())
    else:
        from quizgen.cli.screens import print_question

        print_question(shown, with_key=not no_key)
