"""`quizgen list` and `quizgen show`."""

import click

import quizgen
from quizgen.cli.options import (
    as_json_option,
    banks_option,
    note_unused_bank,
    print_json,
    settings_in,
    settings_option,
    tiers_option,
    topics_argument,
)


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
    note_unused_bank(topics, banks)


@click.command()
@click.argument("problem", metavar="ID")
@click.option("--seed", type=int, metavar="N", help="Show the same draw again.")
@settings_option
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
        raise click.UsageError(
            "--json always contains the answers, so you cannot use --no-key with it."
        )
    if manifest and (settings or seed is not None):
        raise click.UsageError(
            "--manifest gives the numbers, so you cannot use --seed or --set with it."
        )
    if manifest:
        shown = quizgen.find_variant(problem, manifest, banks=banks)
    else:
        shown = quizgen.show(problem, seed=seed, set=settings_in(settings), banks=banks)
    if as_json:
        print_json(shown.as_json())
    else:
        from quizgen.cli.screens import print_question

        print_question(shown, with_key=not no_key)
