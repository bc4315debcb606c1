"""The live gallery: its server, and its page in Chromium while files are saved."""

import os
import re
import signal
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from queue import SimpleQueue
from urllib.parse import urlsplit
from urllib.request import url2pathname

import browser
import pytest
from PIL import Image
from playwright.sync_api import expect

import quizgen
from quizgen.commands.preview.watching import changed, stamp

expect.set_options(timeout=30_000)


def fetched(url, path=None, method="GET", **headers):
    address = urlsplit(url)
    with closing(HTTPConnection(address.netloc, timeout=30)) as connection:
        connection.request(method, path or address.path, headers=headers)
        reply = connection.getresponse()
        return reply.status, reply.read().decode()


def test_only_the_gallery_is_served_and_only_at_its_own_address(course, monkeypatch):
    opened = SimpleQueue()
    monkeypatch.setattr("webbrowser.open", opened.put)
    monkeypatch.setattr(Path, "home", lambda: course.folder)
    with quizgen.preview(watch=True) as live:
        address = urlsplit(live.url)
        assert live._server.socket.getsockname() == ("127.0.0.1", address.port)
        status, page = fetched(live.url)
        assert status == 200 and "adding/total" in page
        for path in ("/", "/changes?since=0", address.path[:-2] + "/", "/%C3%A9/"):
            assert fetched(live.url, path) == (403, "Use the whole address that quizgen printed.")
        assert fetched(live.url, Host=f"example.org:{address.port}")[0] == 403
        for name in ("exam.toml", "../bank/adding.py", "changes?since=x", "more"):
            assert fetched(live.url, address.path + name)[0] == 404

        # The browser's command line is public, so it is sent to a private file.
        redirect = Path(url2pathname(urlsplit(opened.get(timeout=30)).path))
        assert live.url in redirect.read_text() and address.path not in str(redirect)
        assert os.name == "nt" or redirect.stat().st_mode & 0o077 == 0
    assert not redirect.exists()


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send Ctrl-C to one process")
def test_ctrl_c_ends_it_quietly_even_during_a_hang(course):
    course.edit("bank/facts.py", 'fact."""', 'fact."""\n    print("stuck")\n    while True: pass')
    words = [sys.executable, "-m", "quizgen", "preview", "facts", "--watch", "--no-open"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    hearing = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    with subprocess.Popen(words, **pipes, **hearing) as process:
        try:
            assert "http://127.0.0.1:" in process.stdout.readline()
            assert process.stderr.readline() == "stuck\n"
            process.send_signal(signal.SIGINT)
            # Workers share the pipe, so it ends only when they have too.
            assert process.communicate(timeout=10)[1].replace("stuck\n", "") == ""
            assert process.returncode == 0
        finally:
            process.kill()


def test_a_folder_changes_with_its_files_but_not_with_an_editor_s_litter(course):
    family = course.bank / "adding.py"
    stamps = {str(path): stamp(str(path)) for path in (course.bank, family)}
    for name in (".adding.py.swp", "adding.py~", "#adding.py#"):
        (course.bank / name).write_text("x")
    assert changed(stamps) == []
    before = family.stat()
    course.edit("bank/adding.py", "499", "498")
    os.utime(family, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert changed(stamps) == [str(family)]
    family.rename(course.bank / "sums.py")
    assert changed(stamps) == [str(course.bank), str(family)]


def test_an_author_s_session(course):
    picture = course.folder / "sky.png"
    image = f"Image({str(picture)!r}, description='Sky', width=0.1), TrueFalse"
    course.edit("bank/facts.py", "TrueFalse", image)
    with (
        quizgen.preview(watch=True, open=False, seed=5) as live,
        browser.page(viewport={"width": 1200, "height": 600}) as page,
    ):
        complaints = []
        page.on("pageerror", lambda error: complaints.append(error))
        page.goto(live.url)
        total, gap, sky = (
            page.locator(f'[id="{name}"]') for name in ("adding/total", "adding/gap", "facts/sky")
        )
        expect(sky.get_by_role("alert")).to_contain_text("sky.png")
        Image.new("RGB", (8, 8), "blue").save(picture)
        expect(sky.locator("article")).to_contain_text("The sky is blue.")
        expect(page.get_by_role("status")).to_have_text("Watching")

        page.keyboard.press("m")
        expect(total.locator("article")).to_have_count(6)
        expect(sky.get_by_role("button")).to_have_count(0)
        page.keyboard.press("a")
        expect(total.get_by_text("Answer").first).to_be_hidden()
        page.keyboard.press("a")

        card = page.locator('[id="adding/total:8"]')
        a, b = quizgen.show("adding/total", seed=8, banks=["bank"]).as_json()["parameters"].values()
        card.evaluate("one => one.scrollIntoView()")
        top = pytest.approx(card.bounding_box()["y"], abs=1)

        course.edit("bank/_words.py", "apples", "lemons " * 60)
        expect(card).to_contain_text(f"There are {a} and {b} lemons")
        assert card.bounding_box()["y"] == top

        course.edit("bank/adding.py", "def pair(draw):", "def pair(draw)")
        expect(total.get_by_role("alert")).to_contain_text("adding.py:8: SyntaxError")
        expect(total.locator("mark")).to_be_in_viewport()
        expect(page.locator("#errors")).to_have_text("1 error")
        assert card.bounding_box()["y"] == top

        course.edit("bank/adding.py", "def pair(draw)", "def pair(draw):")
        expect(page.get_by_role("alert")).to_have_count(0)
        assert card.bounding_box()["y"] == top

        course.edit("bank/adding.py", "    story =", "    while True: pass\n    story =")
        course.edit("bank/adding.py", "Take", "Remove")
        expect(total.get_by_role("alert")).to_contain_text("adding.py:15): it was still running")
        expect(gap).to_contain_text("Remove")

        (course.bank / "adding.py").unlink()
        course.write("bank/cells.md", "## Walls\nPlant cells have walls.\n\nAnswer: true\n")
        expect(page.locator("section h2")).to_have_text(["cells/walls", "facts/sky"])
        expect(page.get_by_role("status")).to_have_text("Watching")

        blue = sky.locator("img").get_attribute("src")
        Image.new("RGB", (8, 8), "grey").save(picture)
        expect(sky.locator("img")).not_to_have_attribute("src", blue)

        page.set_viewport_size({"width": 340, "height": 600})
        assert page.evaluate("document.documentElement.scrollWidth") <= 340
        page.get_by_role("button", name="Problems").click()
        page.get_by_role("link", name="sky").click()
        expect(page).to_have_url(re.compile("#facts/sky$"))

        live.close()
        expect(page.get_by_role("status")).to_have_text("Stopped")
        assert complaints == []
