"""Proves that quizgen works once installed: `make installs`, or `python tests/installs.py`.

It installs a wheel, and then a git URL, each into a new environment outside the checkout. Both
are made from a copy of the checkout as it stands, so nothing is written there. Every command then
runs with no TeX on the PATH, in a folder with spaces and accents, and prints to a Western
Windows pipe.

The wheel gets exactly the lowest version of each library that pyproject.toml allows, and the git
URL gets the newest. Both then print the manual's own layouts with each engine, and work on a disk
that has no `flock`.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib
import venv
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from xml.etree import ElementTree
from zipfile import ZipFile

from pypdfium2 import PdfDocument

ROOT = Path(__file__).resolve().parents[1]
PLACES = {"quizgen": "quizgen", "banks": "quizgen/banks", "templates": "quizgen/templates"}
CLEAN = {
    name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "GIT_"))
}


NO_FLOCK = """
import errno, fcntl
def refuse(*_):
    raise OSError(errno.ENOSYS, "Function not implemented")
fcntl.flock = refuse
from quizgen.cli import main
main()
"""


def run(*words, cwd=None, env=CLEAN):
    done = subprocess.run(words, cwd=cwd, env=env, capture_output=True, timeout=900)
    said = (done.stdout + done.stderr).decode("cp1252", "replace")
    assert done.returncode == 0, f"{words} failed:\n{said}"
    assert "EncodingWarning" not in "".join(
        line for line in said.splitlines() if f"{os.sep}quizgen{os.sep}" in line
    ), said
    return done


def copy_checkout(target):
    """A new repository of the files that git has or would add. Gives their names."""
    listed = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    names = [name for name in listed.stdout.decode().split("\0") if (ROOT / name).is_file()]
    for name in names:
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(ROOT / name, target / name)
    author = ("-c", "user.name=Test", "-c", "user.email=test@example.org")
    run("git", "init", cwd=target)
    run("git", "add", ".", cwd=target)
    run("git", *author, "commit", "--no-gpg-sign", "--no-verify", "-m", "Copy", cwd=target)
    return names


def build_wheel(source, names, folder):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder, source)
    [wheel] = folder.glob("*.whl")
    with ZipFile(wheel) as archive:
        packed = {name for name in archive.namelist() if ".dist-info/" not in name}
    parts = (name.partition("/") for name in names)
    wanted = {f"{PLACES[top]}/{rest}" for top, _, rest in parts if top in PLACES}
    assert packed == wanted, f"The wheel lacks {wanted - packed}, and adds {packed - wanted}."
    return wheel


def lowest_versions(source):
    """Each library, pinned to the lowest version that is allowed."""
    project = tomllib.loads((source / "pyproject.toml").read_text("utf-8"))["project"]
    pins = []
    for requirement in project["dependencies"]:
        found = re.fullmatch(r"([\w.\[\]-]+)>=([\w.]+)[^;]*(;.*)?", requirement)
        assert found, f"{requirement} names no lowest version."
        pins.append(found.expand(r"\1==\2\3"))
    return pins


def install(requirements, folder):
    """Gives the new environment's folder of programs."""
    venv.create(folder, with_pip=True)
    programs = Path(sysconfig.get_path("scripts", "venv", {"base": folder}))
    run(shutil.which("python", path=programs), "-m", "pip", "install", *requirements)
    return programs


def text_of(pdf):
    with closing(PdfDocument(pdf)) as document:
        return " ".join(" ".join(page.get_textpage().get_text_range() for page in document).split())


def try_out(programs, course):
    settings = {"PYTHONIOENCODING": "cp1252", "PYTHONWARNDEFAULTENCODING": "1"}
    env = CLEAN | settings | {"PATH": str(programs)}
    command = shutil.which("quizgen", path=programs)

    def quizgen(*words):
        return run(command, *words, cwd=course, env=env)

    def answer(*words):
        return json.loads(quizgen(*words, "--json").stdout)

    course.mkdir()
    quizgen("new", ".")
    assert (course / ".gitignore").is_file() and not list(course.rglob("*.pyc"))

    diagnosis = answer("doctor")
    statuses = {finding["name"]: finding["status"] for finding in diagnosis["findings"]}
    assert diagnosis["ok"] and diagnosis["engine"] == "typst", diagnosis
    assert (statuses["TeX"], statuses["Trial with typst"]) == ("missing", "ok"), diagnosis

    assert b"embedded engine" in quizgen("build", "exam.toml", "--roster", "class.csv").stderr
    output = course / "output"
    paper, key = (text_of(output / "exam" / kind / "1002.pdf") for kind in ("papers", "keys"))
    assert "Zoë Lindqvist" in paper and "cinnamon buns" in paper, paper
    assert "One bun takes" in key and "One bun takes" not in paper, key

    shutil.copyfile(ROOT / "examples" / "midterm.toml", course / "midterm.toml")
    quizgen("build", "midterm.toml", "--copies", "2")
    assert "Machine Learning" in text_of(output / "midterm" / "papers" / "002.pdf")

    quizgen("practice", "baking/scale-recipe", "--bank", "bank", "-o", "sheet.pdf")
    assert "cinnamon buns" in text_of(course / "sheet.pdf")
    quizgen("practice", "selling", "--bank", "bank", "-n", "2", "-o", "page.html")
    assert (course / "page.html").read_bytes().lower().startswith(b"<!doctype html>")

    quizgen("practice", "residuals/mse", "-n", "2", "-o", "deck.apkg")
    with ZipFile(course / "deck.apkg") as deck:
        assert deck.read("collection.anki2").startswith(b"SQLite")

    [exported] = answer("export", "exam.toml", "--to", "moodle", "--variants", "5")["files"]
    assert "cinnamon buns" in "".join(ElementTree.parse(course / exported).getroot().itertext())

    assert answer("check", "--bank", "bank", "--draws", "20", "--pdf") == []
    assert "baking/scale-recipe" in answer("preview", "--no-open")["problems"]
    assert b"chi\xb2" in quizgen("show", "chi-square/statistic").stdout


def try_layouts(programs, course):
    """The manual's examples add a box for the seat to the name line."""
    manual = (ROOT / "docs" / "reference" / "layouts.md").read_text("utf-8")
    (course / "layouts").mkdir()
    for name, text in re.findall(r"```\w+ file=(layouts/paper\.\w+)\n(.*?)```", manual, re.DOTALL):
        (course / name).write_bytes(text.encode())
    exam = b'templates = "layouts"\n' + (course / "exam.toml").read_bytes()
    (course / "seated.toml").write_bytes(exam)
    for engine in ("latex", "typst"):
        words = ("build", "seated.toml", "--roster", "class.csv", "--engine", engine, "-o", engine)
        run(shutil.which("quizgen", path=programs), *words, cwd=course)
        paper = text_of(course / engine / "papers" / "1002.pdf")
        assert "Lindqvist" in paper and "Seat" in paper, paper
        assert not re.search(r"\\[a-z]|#qg-", paper), paper


def try_without_flock(programs, course):
    if sys.platform == "win32":
        return

    def quizgen(*words):
        done = run(shutil.which("python", path=programs), "-c", NO_FLOCK, *words, cwd=course)
        assert b"Warning" not in done.stderr, done.stderr

    quizgen("build", "midterm.toml", "--to", "tex")
    quizgen("export", "residuals/mse", "--to", "qti3", "--variants", "2")
    (course / "typed.csv").write_bytes(b"ID,1a points\n001,1\n")
    quizgen("grade", "output/midterm", "output/midterm/responses.xlsx", "typed.csv")
    assert b"001" in (course / "output" / "midterm" / "marks" / "gradebook.csv").read_bytes()


def main():
    with TemporaryDirectory(prefix="quizgen-", ignore_cleanup_errors=True) as scratch:
        source, home = Path(scratch, "source"), Path(scratch, "Zoë's files")
        names = copy_checkout(source)
        wheel = build_wheel(source, names, home / "wheels")
        installs = {
            "wheel": ("lowest", [wheel, *lowest_versions(source)]),
            "git URL": ("newest", [f"git+{source.as_uri()}"]),
        }
        for kind, (versions, requirements) in installs.items():
            programs, course = install(requirements, home / kind), home / f"Cours d'été, {kind}"
            for trial in (try_out, try_layouts, try_without_flock):
                trial(programs, course)
            print(f"Installed from a {kind}, with the {versions} libraries, it works.", flush=True)


if __name__ == "__main__":
    main()
