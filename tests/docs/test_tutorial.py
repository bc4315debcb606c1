"""The tutorial is followed to the letter, with no TeX, by the runner that serves every page."""

import json
import re
from decimal import Decimal
from urllib.request import ProxyHandler, build_opener

import moodle_reader
from manual import Reader, blocks
from support import ROOT, pages

import quizgen

TUTORIAL = ROOT / "docs" / "tutorial.md"


def test_it_leads_to_paper_and_to_moodle(tmp_path):
    with Reader(tmp_path, {"PATH": ""}) as reader:
        for block in blocks(TUTORIAL):
            reader.do(block)
            if block.marks.get("file") == "bank/paint.py":
                # Each step on the way must be a whole problem.
                shown = quizgen.show("paint/wall", banks=[reader.folder / "bank"]).as_json()
                width, height = map(Decimal, re.findall(r"([\d.]+) m (?:wide|high)", shown["text"]))
                door = Decimal("1.6") if "door" in shown["text"] else 0
                assert shown["parts"][0]["answer"] == float(width * height - door)
        with build_opener(ProxyHandler({})).open(reader.watching[0], timeout=30) as gallery:
            assert gallery.status == 200
    assert "embedded engine" in reader.printed["quizgen build quiz.toml --roster class.csv"]

    output = reader.folder / "output"
    papers = [" ".join(pages(paper)) for paper in output.glob("quiz/papers/*.pdf")]
    assert len({re.search(r"A wall is .* covers \d+", paper)[0] for paper in papers}) == 4
    assert all("blue paint" in paper and "second coat" not in paper for paper in papers)
    assert "second coat" in " ".join(pages(output / "quiz/keys/1001.pdf"))
    assert json.loads((output / "quiz/manifest.json").read_bytes())["seed"]
    assert (output / "quiz/print/papers.pdf").exists() and (output / "quiz/responses.xlsx").exists()

    exported = (output / "quiz-moodle.xml").read_bytes()
    questions = [one for one in moodle_reader.read(exported) if one.type != "description"]
    assert len(questions) == 31 and len({one.category for one in questions}) == 2
    assert b"second coat" in exported
