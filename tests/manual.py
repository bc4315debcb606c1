"""Runs a page of the manual as its reader would, from top to bottom, in a folder of its own.

| On the page | What happens |
|---|---|
| A fence `sh` or `console`, or an indented block that starts with `quizgen` | Its commands run |
| In `console`, lines after a `$ command` | The command must print each, and `…` skips anything |
| A fence `python` | It runs, after the page's earlier ones |
| A fence with `file=PATH` after its language | It is saved there; with `append=PATH`, added there |
| A fence with `skip` after its language | Nothing: for what a test cannot do, such as installing |
| A fence with `fails` after its language | Its commands must exit with 1 |

A command is `cd`, `quizgen`, `python` or `pytest`. `quizgen` runs in this process, which saves its
imports, but with `--watch` it is left running in another until the page ends. No browser opens.
"""

import os
import re
import shlex
import subprocess
import sys
from contextlib import ExitStack, chdir
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryFile

from click.testing import CliRunner
from markdown_it import MarkdownIt
from support import ROOT

from quizgen.cli import main

DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted(DOCS.rglob("*.md"))]

_PROGRAMS = {"quizgen": ["-P", "-m", "quizgen"], "pytest": ["-m", "pytest"], "python": []}
_RUN, _ONLY_READ = {"sh", "console", "python"}, {"", "text", "json"}
_SECONDS = 120


@dataclass(frozen=True)
class Block:
    place: str
    language: str
    marks: dict[str, str]
    text: str


def blocks(page):
    for token in MarkdownIt().parse(page.read_text(encoding="utf-8")):
        if token.type not in ("fence", "code_block"):
            continue
        is_command = token.type == "code_block" and token.content.startswith("quizgen ")
        language, *words = token.info.split() or ["sh" if is_command else ""]
        marks = dict(word.partition("=")[::2] for word in words)
        place = f"{page.name}:{token.map[0] + 1}"
        assert set(marks) <= {"file", "append", "skip", "fails"}, f"{place}: {token.info}"
        # Code in any other language is tried by saving it for a later command.
        assert marks or language in _RUN | _ONLY_READ, f"{place}: nothing runs {language}"
        yield Block(place, language, marks, token.content)


def saved(page, file):
    """What the page tells its reader to save under this name."""
    [text] = (block.text for block in blocks(DOCS / page) if block.marks.get("file") == file)
    return text


def commands(block):
    """Each command's words, with the lines that the page says it prints."""
    text = block.text.replace("\\\n", " ")
    runs = re.split(r"^\$ ", text, flags=re.M) if block.language == "console" else text.split("\n")
    for run in runs:
        line, *printed = run.split("\n")
        if words := shlex.split(line, comments=True):
            yield words, [line for line in printed if line.strip()]


@dataclass
class Reader:
    """Use it in a `with`, which ends whatever is still watching."""

    folder: Path
    environment: dict[str, str] = field(default_factory=dict)
    printed: dict[str, str] = field(default_factory=dict)
    """What each command printed when it last ran, by its words."""
    watching: list[str] = field(default_factory=list)
    """The address of each live preview."""

    def __enter__(self):
        self._stack, self._names = ExitStack(), {"__name__": "__main__"}
        return self

    def __exit__(self, *error):
        self._stack.close()

    def follow(self, page):
        for block in blocks(page):
            self.do(block)

    def do(self, block):
        if "skip" in block.marks:
            return
        if "file" in block.marks or "append" in block.marks:
            self._save(block)
        elif block.language == "python":
            with chdir(self.folder):
                exec(compile(block.text, block.place, "exec"), self._names)
        elif block.language in ("sh", "console"):
            for words, promised in commands(block):
                printed = self.printed[" ".join(words)] = self._run(words, block)
                for line in promised:
                    pattern = ".*".join(re.escape(_folded(piece)) for piece in line.split("…"))
                    assert re.search(pattern, _folded(printed)), f"{block.place}: {line}\n{printed}"

    def _save(self, block):
        path = self.folder / (block.marks.get("file") or block.marks["append"])
        path.parent.mkdir(parents=True, exist_ok=True)
        before = path.read_bytes() + b"\n" if "append" in block.marks else b""
        path.write_bytes(before + block.text.encode())

    def _run(self, words, block):
        program, *arguments = words
        if program == "cd":
            self.folder = (self.folder / arguments[0]).resolve(strict=True)
            return ""
        assert program in _PROGRAMS, f"{block.place}: mark the block `skip`, or drop {program}"
        if words[:2] == ["quizgen", "preview"]:
            arguments.append("--no-open")
        settings = {"PYTHONIOENCODING": "utf-8", "COLUMNS": "100"} | self.environment
        line = [sys.executable, *_PROGRAMS[program], *arguments]
        options = {"cwd": self.folder, "env": os.environ | settings, "encoding": "utf-8"}
        options |= {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE}
        if "--watch" in arguments:
            return self._watch(line, options, block)
        if program == "quizgen":
            with chdir(self.folder):
                done = CliRunner().invoke(main, arguments, env=settings, catch_exceptions=False)
            status, printed = done.exit_code, done.output
        else:
            done = subprocess.run(line, stderr=subprocess.STDOUT, timeout=_SECONDS, **options)
            status, printed = done.returncode, done.stdout
        assert status == ("fails" in block.marks), f"{block.place}: {words}\n{printed}"
        return printed

    def _watch(self, line, options, block):
        complaints = self._stack.enter_context(TemporaryFile())  # noqa: SIM115
        process = self._stack.enter_context(subprocess.Popen(line, stderr=complaints, **options))
        self._stack.callback(process.terminate)
        for said in process.stdout:
            if address := re.search(r"http://\S+/", said):
                self.watching.append(address[0])
                return said
        complaints.seek(0)
        raise AssertionError(f"{block.place}: {complaints.read().decode()}")


def _folded(text):
    return " ".join(text.replace("\\", "/").split())
