"""`quizgen doctor`."""

import sys

import click

import quizgen
from quizgen.cli.options import as_json_option, print_json

_COLOURS = {"ok": "green", "missing": "yellow", "failed": "red"}
_ENGINES = {"latex": "LaTeX", "typst": "the embedded engine, Typst"}


@click.command()
@as_json_option
def doctor(as_json: bool) -> None:
    """Say what is installed, what is missing, and how to install it.

    It exits with 1 only if something is broken. TeX and fonts are optional.
    """
    found = quizgen.doctor()
    if as_json:
        print_json(found.as_json())
    else:
        width = max(len(finding.name) for finding in found.findings)
        for finding in found.findings:
            status = click.style(f"{finding.status:7}", fg=_COLOURS[finding.status])
            click.echo(f"{status}  {finding.name:{width}}  {finding.detail}")
            if finding.remedy:
                click.echo(f"{'':7}  {'':{width}}  {finding.remedy}")
        verdict = "All that quizgen needs is here." if found.ok else "Something must be fixed."
        click.echo(f"\n{verdict} A build will use {_ENGINES[found.engine]}.")
    sys.exit(0 if found.ok else 1)
