"""The fixed words of papers and keys, in the exam's language."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

from quizgen.core.errors import QuizgenError, suggestion
from quizgen.parts.instructions import ENGLISH, REMARKS

_DATE = re.compile(r"(?P<day>\d\d?) (?P<month>\w+) (?P<year>\d{4})(?P<time>, \d\d:\d\d)?")
_FOLDER = files("quizgen.templates") / "labels"


@dataclass(frozen=True)
class Language:
    code: str
    labels: Mapping[str, str]
    """Each `{}` in a label stands for a value."""
    months: list[str]
    date_form: str

    def date(self, english: str) -> str:
        """A date as the exam's model spells it, translated. Other text stays as typed."""
        found, months = _DATE.fullmatch(english), _file("en")["months"]
        if not found or found["month"] not in months:
            return english
        month = self.months[months.index(found["month"])]
        day = self.date_form.format(day=found["day"], month=month, year=found["year"])
        return day + (found["time"] or "")


@cache
def _file(code: str) -> dict[str, Any]:
    return tomllib.loads((_FOLDER / f"{code}.toml").read_text("utf-8"))


def _code(typed: str) -> str:
    """Takes "de", "de-AT", "German" and "Deutsch" alike."""
    codes = sorted(one.name[:-5] for one in _FOLDER.iterdir() if one.name.endswith(".toml"))
    if (short := re.split("[-_]", typed.lower())[0]) in codes:
        return short
    known = {name: code for code in codes for name in (code, *_file(code)["names"])}
    if typed.lower() not in known:
        raise QuizgenError(
            f"language: there are no labels in '{typed}'.{suggestion(typed, known)} "
            f"Choose from {', '.join(codes)}, or leave it out and write your own [labels]."
        )
    return known[typed.lower()]


def language(name: str, own: Mapping[str, str]) -> Language:
    file = _file(code := _code(name))
    labels = ENGLISH | REMARKS | file["labels"]
    for label, text in own.items():
        if label not in labels:
            hint = suggestion(label, labels) or f" The labels are: {', '.join(labels)}."
            raise QuizgenError(f"[labels]: there is no label '{label}'.{hint}")
        if text.count("{}") != (count := labels[label].count("{}")):
            raise QuizgenError(
                f"[labels]: '{label}' needs {count or 'no'} {{}} for values, "
                f'as in "{labels[label]}".'
            )
    return Language(code, labels | dict(own), file["months"], file["date"])
