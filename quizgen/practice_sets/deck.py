"""An Anki deck: a card a question, in subdecks by family and tier."""

import itertools
import json
import re
import sqlite3
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from functools import partial

import genanki
from markupsafe import Markup

from quizgen.core.files.disk import WriteError
from quizgen.core.seeds import derive
from quizgen.core.workers.parallel import in_parallel
from quizgen.core.workers.scratch import scratch_folder
from quizgen.lms.archive import zipped
from quizgen.lms.layouts import renderer
from quizgen.practice_sets.course import Course
from quizgen.problems.authoring.blame import blaming
from quizgen.problems.authoring.problem import Problem
from quizgen.render.html.writer import Html, escape

DEFAULT_VARIANTS = 3
_FEWEST_TO_SHARE = 100

# One root for every deck, since Anki leaves a note that it already has where it was.
_ROOT = "quizgen"
_FIELDS = ("Name", "Question", "Answer")
_SIDES = {
    "name": "Question",
    "qfmt": "{{Question}}",
    "afmt": '{{FrontSide}}<hr id="answer">{{Answer}}',
}
# Anki reads these as orders to play a sound, run LaTeX and so on.
_ANKI_TAG = re.compile(r"\[(?=sound:|anki:|\[type:|latex\]|\$\$?\])", re.IGNORECASE)


@dataclass(frozen=True)
class _Cards:
    """One problem's fronts and backs, and their images."""

    sides: list[tuple[str, str]]
    images: dict[str, bytes]


def write_deck(course: Course, progress: Callable[[float], None] = lambda share: None) -> bytes:
    render, count = renderer(course.templates, "anki"), course.count or DEFAULT_VARIANTS
    model = genanki.Model(
        _anki_id("model"),
        "quizgen question",
        [{"name": name} for name in _FIELDS],
        [dict(_SIDES)],
        render("anki-style.css"),
    )
    decks: dict[str, genanki.Deck] = {}
    images: dict[str, bytes] = {}
    is_large = count * len(course.problems) >= _FEWEST_TO_SHARE
    drawn = in_parallel(partial(_cards, course, count), course.problems, is_large)
    for done, (problem, cards) in enumerate(zip(course.problems, drawn, strict=True), 1):
        name = _deck_name(course, problem)
        deck = decks.setdefault(name, genanki.Deck(_anki_id("deck", name), name))
        tags = [
            "_".join(tag.split()) for tag in (problem.family, problem.tier.label, *problem.tags)
        ]
        for number, sides in enumerate(cards.sides, 1):
            # The numbers are no part of a note's identity, so a later deck updates it in place.
            guid = genanki.guid_for(_ROOT, problem.id, number)
            fields = [escape(f"{problem.id} {number}"), *sides]
            deck.add_note(genanki.Note(model, fields, tags=tags, guid=guid, due=number))
        images |= cards.images
        progress(done / len(course.problems))
    return _package(list(decks.values()), images)


def _cards(course: Course, count: int, problem: Problem) -> _Cards:
    html, render = Html(styled=False), renderer(course.templates, "anki")
    writers = {
        "blocks": lambda blocks: Markup(html.blocks(blocks)),
        "line": lambda inlines: Markup(html.line(inlines)),
    }
    sides = []
    for posed in course.variants(problem, count):
        parts = posed.labelled
        asks = [(label, part.ask) for label, part in parts]
        with blaming(problem):
            front = render("anki-front.html", text=posed.text, parts=asks, **writers)
            back = render("anki-back.html", posed=posed, parts=parts, **writers)
        sides.append((_ANKI_TAG.sub("&#91;", front), _ANKI_TAG.sub("&#91;", back)))
    return _Cards(sides, html.files)


def _deck_name(course: Course, problem: Problem) -> str:
    family = re.sub(":+", ":", course.family_title(problem.family))
    # Anki lists decks by name, so the number puts easy before hard.
    tier = f"{problem.tier.value} {problem.tier.label.replace('-', ' ').capitalize()}"
    return f"{_ROOT}::{family.strip(':')}::{tier}"


def _anki_id(*names: str) -> int:
    return 2**30 + derive("anki", *names) % 2**40


def _package(decks: list[genanki.Deck], images: dict[str, bytes]) -> bytes:
    # genanki's own `write_to_file` wants images on disk, and leaves its database there.
    now = time.time()
    with scratch_folder() as folder:
        file = folder / "collection.anki2"
        # Some builds of Python cannot serialize a database, but all can copy one to a file.
        with closing(sqlite3.connect(":memory:")) as database:
            ids = itertools.count(int(now * 1000))
            genanki.Package(decks).write_to_db(database.cursor(), now, ids)
            database.commit()
            try:
                with closing(sqlite3.connect(file)) as copy:
                    database.backup(copy)
            except sqlite3.OperationalError as error:
                raise WriteError(
                    f"Cannot write in {folder.parent}: {error}. Set TMPDIR to a folder with room."
                ) from error
        collection = file.read_bytes()
    media = {str(index): data for index, data in enumerate(images.values())}
    names = json.dumps(dict(zip(media, images, strict=True)))
    return zipped([("collection.anki2", collection), ("media", names), *media.items()])
