"""Habits that work on Linux alone, sought in all the code that is installed.

`make installs` has mypy look for what Windows and macOS lack in the standard library.
"""

import ast
import re
from functools import cache

import pytest
from support import ROOT

import quizgen

pytestmark = pytest.mark.xdist_group("source")

FOLDERS = ("quizgen", "banks", "templates", "examples")


def _arguments(call):
    named = {keyword.arg for keyword in call.keywords}
    texts = [getattr(one, "value", None) for one in [*call.args, *(k.value for k in call.keywords)]]
    return named, [text for text in texts if isinstance(text, str)]


def habit(node):
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        if re.match(r"/(tmp|dev|proc|etc|home)\b", node.value):
            return "a path that only Unix has"
        if re.search(r"%-[dmHIjy]\b|^python3$", node.value):
            return "a date code or a program that Windows lacks"
    if not isinstance(node, ast.Call):
        return None
    owner, _, name = ast.unparse(node.func).rpartition(".")
    named, texts = _arguments(node)
    is_encoded = "encoding" in named or any(text.startswith("utf-") for text in texts)
    modes = "".join(text for text in texts if re.fullmatch(r"[rwxabt+]{1,3}", text))
    # These `open`s are not of text files, and quizgen's own `read_text` is always UTF-8.
    is_path = owner not in (
        "os",
        "tarfile",
        "Image",
        "PIL.Image",
        "archive",
        "webbrowser",
        "inputs",
    )
    is_open = name == "fdopen" or (name == "open" and is_path and (modes or not owner))
    is_text = (is_open and "b" not in modes) or (name == "read_text" and owner and is_path)
    is_written = (name == "write_text" and owner) or (is_text and set(modes) & set("wxa"))
    if (is_text or is_written or {"text", "stdout"} <= named) and not is_encoded:
        return "text in the system's own encoding"
    if is_written and "newline" not in named:
        return "line ends that differ by system"
    if named & {"preexec_fn", "pass_fds", "shell"}:
        return "a way to start a process that needs Unix"
    return None


@pytest.mark.parametrize(
    "code",
    [
        "open(path)",
        "path.open('w', encoding='utf-8')",
        "path.read_text()",
        "path.write_text(text, 'utf-8')",
        "run(words, text=True, stdout=PIPE)",
        "Popen(words, preexec_fn=limit)",
        "Path('/tmp/x')",
        "f'{day:%-d %B}'",
    ],
)
def test_the_search_finds(code):
    assert any(map(habit, ast.walk(ast.parse(code))))


@cache
def shipped():
    paths = (path for folder in FOLDERS for path in (ROOT / folder).rglob("*"))
    return [path for path in paths if path.is_file() and "__pycache__" not in path.parts]


def test_no_code_has_such_a_habit():
    found = [
        f"{path.relative_to(ROOT)}:{node.lineno}: {cause}"
        for path in shipped()
        if path.suffix == ".py"
        for node in ast.walk(ast.parse(path.read_bytes()))
        if (cause := habit(node))
    ]
    assert found == []


def test_every_file_can_be_installed_on_any_system():
    names = [path.relative_to(ROOT).as_posix() for path in shipped()]
    assert len({name.lower() for name in names}) == len(names)
    reserved = re.compile(r"(^|/)(con|prn|aux|nul|com\d|lpt\d)([./]|$)", re.IGNORECASE)
    plain = re.compile(r"[\w./-]{1,80}", re.ASCII)
    assert [name for name in names if reserved.search(name) or not plain.fullmatch(name)] == []


def test_no_package_hides_a_public_name():
    assert {path.stem for path in (ROOT / "quizgen").iterdir()}.isdisjoint(dir(quizgen))
