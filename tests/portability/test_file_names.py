"""Whatever the ids, a build's files could lie on a Windows or a macOS disk."""

import json
import re
import unicodedata

import pytest
from support import snapshot

import quizgen

ILLEGAL = re.compile(r'[<>:"\\|?*]|[. ]$|/(con|prn|aux|nul|(com|lpt)[\d¹²³])\.', re.IGNORECASE)


def build(exam, folder, ids):
    roster = folder / "class.csv"
    rows = "".join(f"{one},Ada {number}\n" for number, one in enumerate(ids))
    roster.write_text(f"id,name\n{rows}", encoding="utf-8")
    return quizgen.build(exam(), roster=roster, seed=1, to="tex", output=folder / "out").folder


def test_names_are_legal_short_and_apart(exam, tmp_path):
    ids = ["CON", "nul.1", "LPT¹", "a/b", "a\\b", "a:b", "a_b", "x.", "x", "Zoë", "Zoe"]
    ids += ["9" * 61 + "a", "9" * 61 + "b"]
    files = snapshot(build(exam, tmp_path, ids))
    papers = [name for name in files if name.startswith("papers/") and name.endswith(".tex")]
    assert len({unicodedata.normalize("NFD", name).casefold() for name in papers}) == len(ids)
    # Windows allows 260 characters, and most of those are for the user's own folders.
    assert [name for name in files if ILLEGAL.search(name) or len(name) > 90] == []
    assert set(papers) <= set(json.loads(files["manifest.json"])["files"])


@pytest.mark.parametrize("ids", [["ab1", "AB1"], ["zoë", "zoe\u0308"]])
def test_two_ids_that_a_disk_takes_for_one_are_refused(exam, tmp_path, ids):
    with pytest.raises(quizgen.QuizgenError, match="needs a different id"):
        build(exam, tmp_path, ids)
