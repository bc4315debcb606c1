"""The deck, as Anki's own importer and card renderer see it."""

import re
import sqlite3
import time
from functools import partial
from pathlib import Path

import pytest
from anki.collection import Collection, ImportAnkiPackageOptions, ImportAnkiPackageRequest
from lxml import html
from support import SAMPLE_BANK

import quizgen


@pytest.fixture
def anki(tmp_path):
    collection = Collection(str(tmp_path / "student.anki2"))
    yield collection
    collection.close()


@pytest.fixture
def deck(tmp_path):
    def write(*sources, seed=1, banks=(SAMPLE_BANK,), **more):
        path = tmp_path / "deck.apkg"
        return quizgen.practice(*sources, seed=seed, banks=banks, output=path, **more).file

    return write


def load(anki, path):
    options = ImportAnkiPackageOptions()
    request = ImportAnkiPackageRequest(package_path=str(path), options=options)
    return anki.import_anki_package(request).log


def cards(anki, search=""):
    return [anki.get_card(one) for one in sorted(anki.find_cards(search))]


def words(side):
    page = html.fromstring(f"<div>{re.sub('(?s)<style>.*</style>', '', side)}</div>")
    return " ".join(page.text_content().split())


def test_the_whole_bank_imports_once_with_its_figures(anki, deck):
    path, problems = deck(count=1, banks=()), quizgen.list_problems()
    assert len(load(anki, path).new) == len(problems)
    decks, media = anki.decks.count(), sorted(Path(anki.media.dir()).iterdir())
    again = load(anki, path)
    assert (len(again.new), len(again.duplicate)) == (0, len(problems))
    assert (anki.card_count(), anki.decks.count()) == (len(problems), decks)
    assert sorted(Path(anki.media.dir()).iterdir()) == media and len(media) > 10
    checked = anki.media.check()
    assert not checked.missing and not checked.unused and anki.fix_integrity()[1]
    for card in cards(anki):
        outside = re.sub(r"(?s)\\\(.*?\\\)|\\\[.*?\\\]", "", words(card.answer()))
        assert "\\" not in outside, card.note()["Name"]


def test_subdecks_and_tags_follow_family_and_tier(anki, deck):
    load(anki, deck("sample", count=2))
    places = [anki.decks.name(card.did) for card in cards(anki)]
    assert places == ["quizgen::Samples::2 Easy"] * 4 + ["quizgen::Samples::4 Hard"] * 2
    assert len(cards(anki, "tag:sample tag:easy tag:sums")) == 2


def test_a_later_deck_changes_the_numbers_and_keeps_the_students_history(anki, deck, monkeypatch):
    load(anki, deck("sample/share", count=2))
    before = cards(anki)
    fronts = [card.question() for card in before]
    anki.sched.set_due_date([before[0].id], "9")
    later = time.time() + 60
    with monkeypatch.context() as patch:
        patch.setattr(time, "time", lambda: later)
        path = deck("sample/share", count=3, seed=2)
    log = load(anki, path)
    assert (len(log.new), len(log.updated), anki.card_count()) == (1, 2, 3)
    assert anki.get_card(before[0].id).due == 9
    assert not {card.question() for card in cards(anki)} & set(fronts)


def test_the_back_answers_the_front(anki, deck):
    load(anki, deck("sample/total", count=20))
    sums = [re.fullmatch(r"Add (\d+) and (\d+)\. (\d+)", words(c.answer())) for c in cards(anki)]
    assert len({found[0] for found in sums}) == 20
    assert all(int(found[1]) + int(found[2]) == int(found[3]) for found in sums)


def test_the_front_asks_every_part_and_gives_nothing_away(anki, deck):
    load(anki, deck("sample/every-kind", count=1))
    [card] = cards(anki)
    front, back = card.question(), card.answer()
    assert all(text in front for text in (r"\(x \le 3\)", "Blank axes.", "the whole", "(j)", "kg"))
    assert "ecret" not in front and "Says why" not in front and "Tick" not in front
    assert all(text in back for text in ("A secret diagonal.", "Secretly so.", "Says why."))
    assert words(back).count("kg") == 2


def test_text_stays_text(anki, deck, bank):
    text = r"<b>&amp; [sound:a.mp3] [latex]x[/latex] [$]y[/$] [[type:Name]] {{Answer}} \(z\)"
    own = bank(f"""
        CARD = Card("A::B", formulas={{}}, traps=[])

        @problem(Tier.EASY, minutes=1, tags=["two words"])
        def odd(text: str = {text!r}):
            "Odd."
            options = {{"a": "<<text>>", "b": "B"}}
            return Question(Choice("c", "<<text>>", options=options, answer="a"))
    """)
    load(anki, deck("own", banks=[own]))
    [card] = cards(anki, "tag:two_words")
    assert words(card.question()).count(text) == 2 and words(card.answer()).count(text) == 3
    assert not card.question_av_tags() and anki.decks.name(card.did) == "quizgen::A:B::2 Easy"


def test_an_exams_templates_replace_the_layouts(anki, deck, exam, tmp_path):
    (tmp_path / "own").mkdir()
    (tmp_path / "own" / "anki-style.css").write_text(".card { color: teal }")
    path = exam(top='title = "Quiz"\ntemplates = "own"')
    load(anki, deck(path, count=1))
    assert "teal" in cards(anki)[0].question()
    (tmp_path / "own" / "anki-back.html").write_text("\n{{ nothing }}")
    with pytest.raises(quizgen.QuizgenError, match=r"anki-back.html:2"):
        deck(path, count=1)


def test_it_needs_no_sqlite_that_can_serialize(anki, deck, monkeypatch):
    class Plain(sqlite3.Connection):
        serialize = None

    monkeypatch.setattr(sqlite3, "connect", partial(sqlite3.connect, factory=Plain))
    assert len(load(anki, deck("sample/share", count=2)).new) == 2
