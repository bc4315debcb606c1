"""`quizgen build`."""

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
)


@click.command()
@click.argument("exam", metavar="EXAM.toml")
@click.option("--copies", type=int, metavar="N", help="Numbered papers. [default: 1]")
@click.option("--roster", metavar="FILE", help="A paper for each student of this class list.")
@click.option("--versions", type=int, metavar="N", help="A few versions, A, B, …, for everyone.")
@click.option("--spares", type=int, metavar="N", help="More papers, with no name.")
@click.option("--large-print", multiple=True, metavar="IDS", help="For these students.")
@click.option("--order-by", metavar="COLUMN", help="Print by id, name or a column such as room.")
@click.option("--id-column", metavar="HEADING", help="The class list's column of ids.")
@click.option("--name-column", metavar="HEADINGS", help="Its column or columns of names.")
@click.option("--encoding", metavar="NAME", help="Its code page, such as cp1250.")
@click.option("--avoid", multiple=True, metavar="DIR", help="For a resit: an earlier build.")
@click.option("--seed", type=int, metavar="N", help="[default: a fresh secret]")
@click.option("--to", type=click.Choice(["pdf", "tex"]), help="[default: pdf]")
@click.option(
    "--engine",
    type=click.Choice(["latex", "typst", "auto"], case_sensitive=False),
    help="What typesets. [default: auto, which is latex if installed, or the embedded typst]",
)
@click.option("--tagged/--no-tagged", default=None, help="Tag papers and keys for screen readers.")
@click.option("-o", "--output", metavar="DIR", help="[default: output/EXAM]")
@click.option("--replace", is_flag=True, help="Allow other questions than the folder contains.")
@click.option("--same-exam", is_flag=True, help="This file made the folder, under another name.")
@banks_option
@as_json_option
def build(exam: str, large_print: tuple[str, ...], as_json: bool, **options: Any) -> None:
    """Build an exam's papers, keys and manifest.

    Building into the same folder again keeps its seed, its class, its options and everyone's
    questions. To drop an option, give it as auto or, for a list such as --bank, as "".
    """
    options |= {name: given_list(options[name]) for name in ("avoid", "banks")}
    with progress_bar("Building") as progress:
        large = names_in(large_print) if large_print else None
        built = quizgen.build(exam, large_print=large, progress=progress, **options)
    if built.engine.note:
        click.echo(f"Note: {built.engine.note}", err=True)
    for note in built.notes:
        click.echo(f"Warning: {note}", err=True)
    count = len(built.manifest.papers)
    if as_json:
        made = {"folder": built.folder, "files": built.manifest.files, "notes": built.notes}
        print_json(made | {"engine": built.engine.name})
    else:
        what = "1 paper and its key" if count == 1 else f"{count} papers and their keys"
        click.echo(f"Built {what} in {built.folder}")
