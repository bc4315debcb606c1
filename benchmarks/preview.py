"""Times `quizgen preview --watch` from a save until Chromium paints it.

Exits with 1 if a median misses its target. Linux only.
"""

import argparse
import shutil
import sys
import time
from importlib.resources import files
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import timing  # noqa: F401 (it compiles the bytecode)
from playwright.sync_api import sync_playwright

import quizgen

TARGET_SECONDS = 1
PAUSE_SECONDS = 2
FAMILY, WORDS = "chi_square.py", "    return Question(\n"
IDLE = "() => document.getElementById('status').dataset.state === 'idle'"
PAINTED = """([key, words]) => new Promise((done) => {
  const look = () => document.getElementById(key).textContent.includes(words)
    ? requestAnimationFrame(done) : requestAnimationFrame(look);
  look();
})"""


def redraws(page, bank, sources, runs, is_broken):
    """Seconds from each save of a family until the problem on the screen shows it."""
    family = bank / f"own_{FAMILY}"
    source, key = family.read_text(), "own-chi-square/statistic"
    with quizgen.preview(*sources, banks=[bank], watch=True, open=False) as live:
        page.goto(f"{live.url}#{key}")
        for run in range(runs):
            page.wait_for_function(IDLE, timeout=300_000, polling=100)
            time.sleep(PAUSE_SECONDS)
            words = f"Edit {run}."
            edit = f"{words} (" if is_broken else f'"{words}",'
            start = time.perf_counter()
            family.write_text(source.replace(WORDS, f"{WORDS}{edit}\n"))
            page.evaluate(PAINTED, [key, words])
            yield time.perf_counter() - start
    family.write_text(source)


def own_bank(folder):
    """The bundled bank under other names, as a large bank of an author's own."""
    bank = shutil.copytree(str(files("quizgen.banks") / "ml"), folder / "bank")
    for file in list(bank.glob("[a-z]*.py")):
        file.rename(file.with_name(f"own_{file.name}"))
    return bank


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=7)
    runs, judged = parser.parse_args().runs, []
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        bank = own_bank(Path(folder))
        browser = playwright.chromium.launch(
            executable_path=program, args=["--disable-background-networking"]
        )
        for name, sources, is_broken in (
            ("save to redraw, one family shown", ["own-chi-square"], False),
            ("save to syntax error, one family shown", ["own-chi-square"], True),
            ("save to redraw, whole bank shown", [], False),
        ):
            seconds = list(redraws(browser.new_page(), bank, sources, runs, is_broken))
            print(f"{name:44}{median(seconds):5.2f} s (at worst {max(seconds):.2f} s)")
            judged.append(median(seconds))
    return max(judged) > TARGET_SECONDS


if __name__ == "__main__":
    sys.exit(main())
