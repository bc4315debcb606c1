"""Times a practice page's first question in Chromium, for the whole bank, as a median."""

import shutil
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

import quizgen

QUESTION = "#question form.part"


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


with TemporaryDirectory() as scratch:
    bank = quizgen.practice(output=Path(scratch, "bank.html")).file
    print(f"{bank.stat().st_size / 1e6:.1f} MB, first question in {first_question(bank, 3):.2f} s")
