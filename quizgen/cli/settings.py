"""Reading `--set NAME=JSON`, as each system's shell hands it over.

cmd.exe passes single quotes on, and Windows PowerShell drops the double ones inside an argument.
So a string may have either kind of quotes, or none.
"""

import json
import re
from decimal import Decimal

import click

from quizgen.core.errors import QuizgenError

settings_option = click.option(
    "--set", "settings", multiple=True, metavar="NAME=JSON", help="Use your own value."
)

_STRING = re.compile(
    r""""(?:[^"\\]|\\.)*"|'(?P<quoted>[^']*)'|(?P<bare>[\w.+/-]+(?: +[\w.+/-]+)*)"""
)
_NO_STRING = re.compile(r"true|false|null|-?\d[\d.+\- eE]*")


def settings_in(typed: tuple[str, ...]) -> dict[str, object]:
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
        raise QuizgenError(f"--set {name} holds a number that is far too large.") from None
    except (ValueError, RecursionError) as error:
        cause = getattr(error, "msg", error)
        raise QuizgenError(f"--set {name}: '{value:.60}' is not JSON ({cause}).") from None


def _as_json(found: re.Match[str]) -> str:
    if found["quoted"] is not None:
        return json.dumps(found["quoted"])
    if found["bare"] and not _NO_STRING.fullmatch(found["bare"]):
        return json.dumps(found["bare"])  # A word, or a fraction such as 1/3.
    return found[0]
