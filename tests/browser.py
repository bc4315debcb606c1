"""Chromium, for the tests that look at a page as a student's browser would."""

import os
import shutil
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest

_PROGRAMS = ("chromium", "chromium-browser")
_QUIET = (
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
)


def missing(reason):
    """Skips for want of a tool or a file, except in CI, which must have them all."""
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)


@contextmanager
def chromium():
    """A Playwright browser. Only one can be open at a time, so hold it for a module at most."""
    program = next(filter(None, map(shutil.which, _PROGRAMS)), None)
    if program is None:
        missing("chromium is not on PATH: run `make tools`")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=_QUIET)
        try:
            yield browser
        finally:
            browser.close()


def _is_remote(url):
    address = urlsplit(url)
    return address.scheme != "file" and address.hostname not in ("127.0.0.1", "localhost", "::1")


@contextmanager
def page(**options):
    """A page that loads only from files and loopback. Options go to Playwright's `new_page`."""
    with chromium() as browser:
        tab = browser.new_page(**options)
        tab.route(_is_remote, lambda route: route.abort())
        yield tab
