"""Reading what pdflatex printed: page counts, overflows, and the cause of a failure."""

import re
from dataclasses import dataclass
from pathlib import Path

from quizgen.content.formula import in_place_of
from quizgen.render.pages.installing import how_to_install_tex
from quizgen.render.pages.run import NO_FILE, Spot, TypesetError, Where

_EVENT = re.compile(
    r"^\[quizgen (?P<what>document|question|pages) (?P<number>\d+)\]"
    r"|^Overfull \\[hv]box \((?P<excess>[\d.]+)pt too"
    r"|^\[quizgen shrunk (?P<size>[\d.]+)pt (?P<room>[\d.]+)pt\]",
    re.MULTILINE,
)
_ERROR = re.compile(r"^(?:(?P<file>\S.*?):(?P<line>\d+):|!) (?P<cause>.+)$", re.MULTILINE)
_VISIBLE_EXCESS = 1.0


@dataclass(frozen=True)
class Transcript:
    pages: list[int]
    overflows: list[tuple[Where, float]]
    """Where something ran into the margin, and by how many points."""
    shrunk: list[tuple[Where, float]]
    last: Where


def read_transcript(output: str) -> Transcript:
    pages, overflows, where = [], [], Where()
    shrunk = []
    for event in _EVENT.finditer(output):
        if event["what"] == "document":
            where = Where(int(event["number"]))
        elif event["what"] == "question":
            where = Where(where.document, int(event["number"]))
        elif event["what"] == "pages":
            pages.append(int(event["number"]))
        elif event["size"]:
            if where.question:
                shrunk.append((where, float(event["room"]) / float(event["size"])))
        elif float(event["excess"]) > _VISIBLE_EXCESS:
            overflows.append((where, float(event["excess"])))
    return Transcript(pages, overflows, shrunk, where)


def read_failure(output: str, folder: Path, cause: str = "") -> TypesetError:
    error = _ERROR.search(output)
    where = read_transcript(output).last
    if cause or not error:
        return TypesetError(where, cause or "pdflatex stopped without finishing")
    cause, snippets = _explained(error["cause"], output[error.end() :])
    culprit, line = "".join(snippets), ""
    if error["file"] and (source := folder / error["file"]).parent == folder:
        lines = source.read_text(encoding="utf-8").split("\n")
        line = "".join(lines[int(error["line"]) - 1 : int(error["line"])]).strip()
    # Long stretches that no inserted number breaks are likeliest to stand so in the source.
    stretches = re.split(r"\\qg\w+\{?|\\par\b|\\[()]|[\d.]+|\}$", line)
    snippets += sorted((s.strip() for s in stretches if len(s.strip()) > 3), key=len, reverse=True)
    start = max(line.find(snippets[0]) - 50, 0) if snippets else 0
    shown = re.sub(r"^\\qg\w+|\\qgwide|\\par$", "", line[start : start + 140])
    return TypesetError(where, cause, shown, *snippets, spots=[Spot(line, culprit)])


def _explained(cause: str, context: str) -> tuple[str, list[str]]:
    """The cause in a user's words, with any text that it points at."""
    if missing := re.search(r"File `(\S+\.(?:sty|cls))' not found|Font \S+ not loadable", cause):
        return f"TeX lacks {missing[1] or 'a font'}. {how_to_install_tex()}", []
    if missing := re.search(r"File `(.+)' not found", cause):
        return NO_FILE.format(missing[1]), []
    if character := re.search(r"Unicode character (\S+) (\(U\+\w+\))", cause):
        return f"pdflatex cannot print the character {character[1]} {character[2]}", [character[1]]
    if cause.startswith("Undefined control sequence"):
        command = re.findall(r"\\[a-zA-Z]+", context.strip().split("\n")[0])[-1:]
        name = "".join(command)
        return f"TeX does not know the command {name}. {in_place_of(name)}", command
    return f'TeX says "{cause.removeprefix("LaTeX Error: ").rstrip(".")}"', []
