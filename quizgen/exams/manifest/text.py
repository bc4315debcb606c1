"""The text of each printed question, so that it can be shown again with no bank at hand.

A class's draws of one problem differ in a few words and numbers. So a manifest has one draw's
JSON in full, and each other one compressed with that as zlib's preset dictionary, which takes a
tenth of the room. An image is stored once, and the text has its name in place of its data.
"""

import zlib
from base64 import b64decode, b64encode
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from hashlib import sha256
from typing import Any

from msgspec import MsgspecError, Struct, json
from msgspec.structs import replace

from quizgen.content.tree import Blocks, Bullets, Picture
from quizgen.exams.manifest.model import Manifest, PaperText, Shared, StoredText
from quizgen.exams.papers.paper import DealtQuestion, Paper
from quizgen.parts.instructions import in_words
from quizgen.parts.posed import Ask, PrintedKey
from quizgen.parts.solving.rounding_remarks import translated


class SectionHeading(Struct, frozen=True, gc=False):
    """A section's, as the exam file has it. The instructions are Markdown."""

    title: str
    instructions: str


class PartText(Struct, frozen=True, gc=False):
    ask: Ask
    key: PrintedKey
    solution: tuple[Blocks, ...]


class QuestionText(Struct, frozen=True, gc=False):
    """A question as the paper and the key print it, in the exam's language."""

    section: SectionHeading | None
    text: Blocks
    parts: tuple[PartText, ...]
    solution: tuple[Blocks, ...]
    lesson: Blocks


def wordings(manifest: Manifest, student: str) -> list[list[QuestionText | None]]:
    """For each question of this paper, every wording that a build gave it, the present one last.

    Any of them may be the one that was printed. None stands for one that was not stored.
    """
    paper = next(one for one in manifest.all_papers if one.student == student)
    stored = next((one for one in manifest.texts if one.student == student), None)
    if stored is None:
        return [[None] for _ in paper.questions]
    shared = {one.name: one.data for one in manifest.shared}

    def with_data(picture: Picture) -> Picture:
        return replace(picture, data=b64decode(shared[picture.data.hex()]))

    texts = ([_unpacked(one, shared) for one in each] for each in stored.wordings)
    return [[text and _with_pictures(text, with_data) for text in each] for each in texts]


class TextStore:
    """Gathers a build's texts. `last` is the build that it continues, and `labels` its words."""

    def __init__(self, last: Manifest | None, labels: Mapping[str, str]) -> None:
        self._labels = labels
        self._shared = {one.name: one.data for one in last.shared} if last else {}
        self._earlier = {one.student: one for one in last.texts} if last else {}
        self._texts: list[PaperText] = []
        self._first_draws: dict[str, str] = {}
        self._image_names: dict[bytes, bytes] = {}
        self._encode = json.Encoder(enc_hook=self._plain).encode

    def add(self, paper: Paper, is_reprint: bool) -> None:
        """`is_reprint` says that the last build gave this student the same questions."""
        earlier = self._earlier.pop(paper.student, None)
        before: Sequence[tuple[StoredText | None, ...]] = [()] * len(paper.items)
        if is_reprint:
            before = earlier.wordings if earlier else [(None,)] * len(paper.items)
        questions = zip(paper.items, before, strict=True)
        self._texts.append(PaperText(paper.student, tuple(self._stored(*q) for q in questions)))

    def finish(self, retired: Iterable[str]) -> tuple[list[PaperText], list[Shared]]:
        """The texts of the papers that were added and of these, and all that they refer to."""
        texts = self._texts + [self._earlier[name] for name in retired if name in self._earlier]
        stored = (one for paper in texts for each in paper.wordings for one in each if one)
        names = {name for one in stored for name in (one.like, *one.images)}
        return texts, [Shared(*one) for one in sorted(self._shared.items()) if one[0] in names]

    def _stored(
        self, item: DealtQuestion, before: tuple[StoredText | None, ...]
    ) -> tuple[StoredText | None, ...]:
        images: list[str] = []

        def without_data(picture: Picture) -> Picture:
            name = self._image_name(picture.data)
            images.append(name.hex())
            return replace(picture, data=name)

        data = self._encode(_with_pictures(self._text_of(item), without_data))
        last = before[-1] if before else None
        if last and last.like in self._shared and last.changes == self._compressed(data, last.like):
            return before
        like = self._first_draw(item.posed.problem.id, data)
        new = StoredText(like, self._compressed(data, like), tuple(images))
        # A rebuild may come before or after printing, so a reworded question keeps both wordings.
        return *(old for old in before if self._on_paper(old) != self._on_paper(new)), new

    def _on_paper(self, stored: StoredText | None) -> object:
        text = _unpacked(stored, self._shared)
        return text and (text.section, text.text, [part.ask for part in text.parts])

    def _compressed(self, data: bytes, like: str) -> bytes:
        if data == (dictionary := self._shared[like].encode()):
            return b""
        compressor = zlib.compressobj(3, memLevel=5, zdict=dictionary)
        return compressor.compress(data) + compressor.flush()

    def _text_of(self, item: DealtQuestion) -> QuestionText:
        def steps(solution: tuple[Blocks, ...]) -> tuple[Blocks, ...]:
            return tuple([translated(step, self._labels) for step in solution])

        posed, section = item.posed, item.slot.section
        return QuestionText(
            SectionHeading(section.title, section.instructions) if section else None,
            posed.text,
            tuple([PartText(part.ask, part.key, steps(part.solution)) for part in posed.parts]),
            steps(posed.solution),
            posed.lesson,
        )

    def _plain(self, value: Any) -> str | float:
        """An instruction in the exam's language, or an author's exact number in a figure."""
        if isinstance(value, str):
            return str(in_words(value, self._labels))
        return int(value) if value == int(value) else float(value)

    def _first_draw(self, problem: str, data: bytes) -> str:
        if problem not in self._first_draws:
            name = self._first_draws[problem] = _name_of(data).hex()
            self._shared[name] = data.decode()
        return self._first_draws[problem]

    def _image_name(self, data: bytes) -> bytes:
        if data not in self._image_names:
            name = self._image_names[data] = _name_of(data)
            self._shared[name.hex()] = b64encode(data).decode()
        return self._image_names[data]


def _name_of(data: bytes) -> bytes:
    return sha256(data).digest()[:8]


def _unpacked(stored: StoredText | None, shared: Mapping[str, str]) -> QuestionText | None:
    """None too if someone has edited the manifest so that the text is lost."""
    if stored is None or not shared.keys() >= {stored.like, *stored.images}:
        return None
    with suppress(zlib.error, MsgspecError):
        data = shared[stored.like].encode()
        if stored.changes:
            data = zlib.decompressobj(zdict=data).decompress(stored.changes)
        return json.decode(data, type=QuestionText, strict=False)
    return None


def _with_pictures(question: QuestionText, change: Callable[[Picture], Picture]) -> QuestionText:
    """The question with each picture changed."""

    def blocks(some: Blocks) -> Blocks:
        if {Picture, Bullets}.isdisjoint(map(type, some)):
            return some
        return tuple(
            change(one)
            if isinstance(one, Picture)
            else replace(one, items=steps(one.items))
            if isinstance(one, Bullets)
            else one
            for one in some
        )

    def steps(some: tuple[Blocks, ...]) -> tuple[Blocks, ...]:
        return tuple(map(blocks, some))

    parts = [
        PartText(
            replace(part.ask, prompt=blocks(part.ask.prompt)),
            replace(part.key, full=blocks(part.key.full)),
            steps(part.solution),
        )
        for part in question.parts
    ]
    return QuestionText(
        question.section,
        blocks(question.text),
        tuple(parts),
        steps(question.solution),
        blocks(question.lesson),
    )
