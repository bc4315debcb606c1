"""Times `quizgen practice`, and a page's first question in Chromium, as medians. Linux only.

Exits with 1 if a figure misses its target.
"""

import argparse
import os
import resource
import shutil
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

import quizgen

PROGRAM = str(Path(sys.executable).with_name("quizgen"))
TOPIC_SECONDS, BANK_SECONDS, BANK_MEGABYTES, FIRST_QUESTION_SECONDS = 1, 4, 8, 1
QUESTION = "#question form.part"


def processor_seconds():
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def timed(topics, path, runs):
    """Seconds on the clock, and of all processors together."""

    def once(seed):
        words = [PROGRAM, "practice", *topics, "--seed", str(seed), "-o", str(path)]
        start, used = time.perf_counter(), processor_seconds()
        subprocess.run(words, check=True, stdout=subprocess.DEVNULL)
        return time.perf_counter() - start, processor_seconds() - used

    return tuple(map(median, zip(*map(once, range(runs)), strict=True)))


def first_question(path, runs):
    """Seconds from opening the file until a question is painted, with nothing cached."""

    def once(browser):
        with browser.new_context() as context:
            page = context.new_page()
            page.goto(path.as_uri(), wait_until="commit")
            page.wait_for_function("(one) => document.querySelector(one)", arg=QUESTION)
            painted = "new Promise((done) => requestAnimationFrame(() => done(performance.now())))"
            return page.evaluate(painted) / 1000

    program = shutil.which("chromium") or shutil.which("chromium-browser")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=program, args=["--disable-background-networking"]
        )
        return median(once(browser) for _ in range(runs))


def report(name, value, unit, target=None, processors=None):
    """Prints a figure, and says whether it meets its target."""
    is_met = target is None or value <= target
    used = f" ({processors:.2f} s of CPU)" if processors else ""
    verdict = f", target {target} {unit}{'' if is_met else ': MISSED'}" if target else ""
    print(f"{name}: {value:.2f} {unit}{used}{verdict}", flush=True)
    return is_met


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("topics", nargs="*", help="to time one by one; by default every family")
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    topics = options.topics or sorted({problem.family for problem in quizgen.list_problems()})
    jobs = [(f"page, {topic}", [topic], "topic.html", TOPIC_SECONDS) for topic in topics]
    jobs += [
        ("sheet of ten questions", [], "sheet.pdf", None),
        ("deck, whole bank", [], "deck.apkg", None),
        ("page, whole bank", [], "bank.html", BANK_SECONDS),
    ]
    met = []
    with TemporaryDirectory() as scratch:
        # An installed copy has its bytecode, so a first round, which is not counted, writes it.
        os.environ.update(PYTHONDONTWRITEBYTECODE="", PYTHONPYCACHEPREFIX=scratch)
        for _, chosen, file, _ in jobs[-3:]:
            timed(chosen, Path(scratch, file), 1)
        for name, chosen, file, target in jobs:
            clock, processors = timed(chosen, Path(scratch, file), options.runs)
            met.append(report(name, clock, "s", target, processors))
        page = Path(scratch, "bank.html")
        met.append(report("its size", page.stat().st_size / 1e6, "MB", BANK_MEGABYTES))
        shown = first_question(page, options.runs)
        met.append(report("its first question", shown, "s", FIRST_QUESTION_SECONDS))
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
