"""Every command and block of code in the manual runs, and does what its page says."""

import csv
import re
import shutil

import pytest
from manual import DOCS, PAGES, Reader, saved
from support import ROOT, pages

# These have tests of their own, which also look at what they make.
LOOKED_AT = {"tutorial.md", "instructors.md", "layouts.md"}


def followed(page, folder):
    shutil.copytree(ROOT / "examples", folder / "examples")
    with Reader(folder) as reader:
        reader.follow(page)
    complaints = [said for said in reader.printed.values() if "Warning" in said]
    assert not complaints
    return reader


@pytest.mark.parametrize(
    "page", [page for page in PAGES if page.name not in LOOKED_AT], ids=lambda page: page.name
)
def test_the_page_can_be_followed(page, tmp_path):
    followed(page, tmp_path)


def test_an_instructor_gets_the_files_listed_and_the_rulings_stand(tmp_path):
    page = DOCS / "instructors.md"
    followed(page, tmp_path)
    tables = re.findall(
        r"^\| In `(\S+)` \| Contents \|\n((?:\|.*\n)+)", page.read_text("utf-8"), re.M
    )
    assert len(tables) == 2
    for folder, rows in tables:
        for name in re.findall(r"`(.*?)`", "".join(row.split("|")[1] for row in rows.splitlines())):
            assert (tmp_path / folder / name.replace("ID", "1001")).exists(), name
    gradebook = (tmp_path / "output/exam/marks/gradebook.csv").read_text("utf-8-sig")
    marks = {row["ID"]: row for row in csv.DictReader(gradebook.splitlines())}
    # The appeal's 1.5 still stands, beside 1 and the 3 of the question that is no longer void.
    assert (marks["1002"]["Total"], marks["1002"]["Out of"]) == ("5.5", "10")


def test_the_layouts_and_labels_reach_the_paper_in_both_engines(tmp_path):
    followed(DOCS / "reference" / "layouts.md", tmp_path)
    for build in ("exam", "tagged"):
        paper = " ".join(pages(tmp_path / "output" / build / "papers" / "001.pdf"))
        assert all(words in paper for words in ("Seat", "Kennnummer", "Bitte auf 3 Stellen"))


def test_the_authors_example_is_the_example_bank():
    code = saved("authors.md", "bank/motion.py")
    kept = (ROOT / "examples" / "my_bank" / "motion.py").read_text(encoding="utf-8")
    assert code[code.index("PLAIN_MEAN") :] in kept


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("    quizgen nonsense", "No such command"),
        ("```sh fails\nquizgen --help\n```", "Usage"),
        ("```console\n$ python -c 'print(1 + 1)'\n3\n```", "page.md:1: 3"),
        ("```python\nx = 1\n```\n```python\nassert x == 2, 'not two'\n```", "not two"),
        ("```sh\nmake demo\n```", "mark the block"),
        ("```py\nx = 1\n```", "nothing runs py"),
        ("```sh skpi\n```", "skpi"),
    ],
)
def test_the_runner_fails_a_page_that_is_wrong(tmp_path, text, complaint):
    page = tmp_path / "page.md"
    page.write_text(text, encoding="utf-8")
    with Reader(tmp_path) as reader, pytest.raises(AssertionError, match=complaint):
        reader.follow(page)
