"""The gallery as a file."""

import json
import re

import pytest
from lxml import html
from support import SAMPLE_BANK, invoke

import quizgen


def read(path):
    return html.fromstring(path.read_text(encoding="utf-8"))


def text_of(element):
    return " ".join(element.text_content().split())


def test_each_draw_is_the_one_that_show_gives_with_its_whole_key(tmp_path, monkeypatch):
    opened = []
    monkeypatch.setattr("webbrowser.open", opened.append)
    done = quizgen.preview(SAMPLE_BANK, seed=40, draws=2, output=tmp_path)
    assert (done.seeds, done.faults, opened) == ((40, 41), (), [done.file.as_uri()])
    page = read(done.file)
    for seed in done.seeds:
        shown = quizgen.show("sample/share", seed=seed, banks=[SAMPLE_BANK]).as_json()
        part, whole = shown["parameters"].values()
        student, key = map(text_of, page.get_element_by_id(f"sample/share:{seed}"))
        assert f"Of {whole} beans, {part} are red." in student
        assert f"{part / whole:.3f}" not in student and "ecret" not in student
        for words in (f"Answer {part / whole:.3f}", "Accept", "Secretly,", "secretly ratios"):
            assert words in key
        assert f"{part + whole}.000 — Divide, do not add. summed" in key
        assert f"part={part} whole={whole}" in key
    assert "sample.py:16" in text_of(page.get_element_by_id("sample/share")[0])

    student, key = page.get_element_by_id("sample/every-kind:40")
    assert "Says why." in text_of(key) and key.xpath(".//svg") and key.xpath(".//math")
    assert "secret" not in html.tostring(student).decode().lower()

    [fixed] = page.get_element_by_id("hostile/text").iter("article")
    assert "<g> &h; ]]>" in text_of(fixed) and "試験" in text_of(fixed)
    assert not page.xpath("//*[@src or @href][not(starts-with(@href, '#') or @href='data:,')]")


def test_mistakes_hangs_and_crashes_show_in_place_among_the_draws(course, impatient):
    course.edit("bank/adding.py", "answer=a + b", "answer=a + c")
    course.edit("bank/adding.py", '"""Subtract."""', '"""Subtract."""\n    while True: a += 1')
    course.write("bank/leaving.py", "import os\nos._exit(3)\n")
    course.edit("bank/facts.py", '"""A fact."""', '"""A fact."""\n    print("<debugging>")')
    result = invoke("preview", "--no-open", "--seed", "7", "--json")
    assert result.exit_code == 1
    done = json.loads(result.stdout)
    assert len(done["faults"]) == 3 and "<debugging>" in result.stderr

    page = read(course.folder / done["file"])
    mistake, hang = (page.get_element_by_id(f"adding/{name}") for name in ("total", "gap"))
    assert "seeds 7, 8, 9" in text_of(mistake) and "adding.py:16): NameError" in text_of(mistake)
    assert "answer=a + c" in text_of(mistake.find(".//mark"))
    # The limit is 1 s of processor time. On a busy machine, the worker's deadline comes first.
    assert re.search("still running after [12] s", text_of(hang))
    assert "while True" in text_of(hang.find(".//mark"))
    assert "it ended Python" in text_of(page.get_element_by_id("leaving/"))
    assert "The sky is blue." in text_of(page.get_element_by_id("facts/sky"))


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["addin"], "Did you mean 'adding'?"),
        (["--draws", "0"], "from 1 to 100"),
        (["--draws", "101"], "from 1 to 100"),
        (["-o", "exam.toml"], "end exam.toml in .html"),
        (["--watch", "-o", "a.html"], "cannot use -o with it"),
    ],
)
def test_a_bad_request_gets_a_message_and_no_file(course, words, message):
    result = invoke("preview", "--no-open", *words)
    assert result.exit_code == 1 and message in result.output
    assert sorted(path.name for path in course.folder.iterdir()) == ["bank", "exam.toml"]
