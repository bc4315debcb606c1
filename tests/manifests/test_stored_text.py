"""A build's manifest holds each question as it was printed."""

import json
import shutil
import zlib
from fractions import Fraction
from pathlib import Path
from types import SimpleNamespace as Some

import msgspec
import pytest
from marked import exam_of
from support import ROOT, invoke, snapshot

import quizgen
from quizgen.content.plain import plain_text
from quizgen.core.letters import part_letter
from quizgen.exams.file.model import Exam
from quizgen.exams.manifest.model import Manifest, QuestionRecord
from quizgen.exams.manifest.text import QuestionText, wordings
from quizgen.exams.papers.paper import Seat
from quizgen.render.engines import Engine

HERE = Path(__file__).parent
OUT = Path("output/exam")
GAS = "## Gas\nId: gas\n\nWhat does heat do?\n\n- [x] It expands\n- [ ] Nothing\n"
PICTURES = '''
from quizgen import *

IMAGE = Image("circuit.png", description="A circuit")

@problem(Tier.EASY, lambda draw: {"n": draw.integer(1, 900)}, minutes=1)
def everywhere(n):
    """An image in the text, in a prompt and in a solution."""
    part = Number("next", ["What follows <<n>>?", IMAGE], answer=n + 1, solution=["Add 1.", IMAGE])
    return Question("Look.", IMAGE, part)
'''


@pytest.fixture(autouse=True)
def course(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(ROOT / "examples" / "other_subjects", "bank")
    Path("bank/pictures.py").write_text(PICTURES, encoding="utf-8")
    Path("bank/heat.md").write_text(GAS, encoding="utf-8")


def build(*options, exam=None):
    if exam:
        Path("exam.toml").write_text(exam, encoding="utf-8")
    done = invoke("build", "exam.toml", "--to", "tex", "--bank", "bank", *options)
    assert done.exit_code == 0, done.output
    return Manifest.read(OUT / "manifest.json")


def typeset_again(manifest, record):
    """The paper and the key. Nothing comes from outside the manifest."""
    questions, items = [], []
    for stored, [text] in zip(record.questions, wordings(manifest, record.student), strict=True):
        count, points = len(text.parts), Fraction(str(stored.points))
        parts = [
            (
                f"({part_letter(index)})" if count > 1 else "",
                Fraction(str(part.points)),
                Some(kind=part.kind, **msgspec.structs.asdict(own)),
            )
            for index, (part, own) in enumerate(zip(stored.parts, text.parts, strict=True))
        ]
        asks = [(label, worth, part.ask) for label, worth, part in parts]
        questions.append(Some(section=text.section, points=points, text=text.text, parts=asks))
        posed = Some(**msgspec.structs.asdict(text), problem=Some(id=stored.problem))
        items.append(Some(posed=posed, slot=Some(points=points), parts=parts.copy))
    paper = Some(seat=Seat(record.student), code=record.code, questions=questions, items=items)
    exam = Exam(
        title=manifest.title,
        language=manifest.language,
        labels=manifest.labels,
        question=[{"problem": "none"}],
    )
    layouts = Engine("latex").layouts(exam)
    return {
        "papers": layouts.render("paper", paper=paper, formulas=[]),
        "keys": layouts.render("key", paper=paper),
    }


def whole_bank(top="", each=""):
    return exam_of([one.id for one in quizgen.list_problems(banks="bank")], top, each)


@pytest.mark.parametrize(
    "exam",
    [
        lambda: whole_bank('language = "fr"\nlabels = { tick_one = "Un seul." }'),
        lambda: whole_bank("shuffle = true", "as_choices = true"),
        lambda: (HERE / "exam.toml").read_text(encoding="utf-8"),
    ],
    ids=["typed", "as choices", "in sections"],
)
def test_papers_and_keys_can_be_typeset_again_with_the_bank_deleted(exam):
    build("--copies", 2, "--seed", 1, exam=exam())
    shutil.rmtree("bank")
    Path("exam.toml").unlink()
    manifest = Manifest.read(OUT / "manifest.json")
    assert len(manifest.papers) == 2
    for record in manifest.papers:
        for kind, again in typeset_again(manifest, record).items():
            printed = (OUT / kind / f"{record.student}.tex").read_text(encoding="utf-8")
            assert again.source.strip() in printed
            assert again.pictures == {p.name: p.read_bytes() for p in (OUT / kind).glob("*.png")}


def test_an_image_and_a_common_text_are_stored_once():
    build("--copies", 30, exam=exam_of(["pictures/everywhere", "physics/circuit"]))
    stored = json.loads((OUT / "manifest.json").read_bytes())
    assert sorted(one["data"][:5] for one in stored["shared"]) == ["iVBOR", '{"sec', '{"sec']
    first_draws = sum(len(one["data"]) for one in stored["shared"] if one["data"][0] == "{")
    assert len(json.dumps(stored["texts"])) < 30 * first_draws / 3


def test_a_manifest_that_could_not_be_read_again_is_not_written(monkeypatch):
    build(exam=exam_of(["pictures/everywhere"]))
    before = snapshot(OUT)
    monkeypatch.setattr("quizgen.core.limits.MANIFEST_BYTES", len(before["manifest.json"]))
    assert "over the limit" in invoke("build", "exam.toml", "--copies", 2).output
    assert snapshot(OUT) == before


def stems(manifest, student="001"):
    [each] = wordings(manifest, student)
    return [one and plain_text(one.text + one.parts[0].ask.prompt) for one in each]


def test_every_wording_that_may_have_been_printed_is_kept():
    heat, warmth = "What does heat do?", "What does warmth do?"
    assert stems(build("--copies", 2, exam=exam_of(["heat/gas"]))) == [heat]
    Path("bank/heat.md").write_text(GAS.replace("heat do", "warmth do"), encoding="utf-8")
    reworded = build("--copies", 1)
    assert (stems(reworded), stems(reworded, "002")) == ([heat, warmth], [heat])
    assert stems(build()) == [heat, warmth]
    Path("bank/heat.md").write_text(GAS, encoding="utf-8")
    assert stems(build()) == [warmth, heat]
    assert stems(build("--seed", 2, "--replace")) == [heat]
    assert b"warmth" not in (OUT / "manifest.json").read_bytes()


def test_a_corrected_solution_replaces_the_earlier_one():
    build(exam=exam_of(["pictures/everywhere"]))
    Path("bank/pictures.py").write_text(PICTURES.replace("Add 1", "Add one"), encoding="utf-8")
    [[text]] = wordings(build(), "001")
    assert plain_text(text.parts[0].solution[0]) == "Add one."


def test_a_question_of_format_1_says_that_it_has_no_text():
    shutil.copytree(HERE / "format-1-release", OUT)
    assert wordings(Manifest.read(OUT / "manifest.json"), "1002") == [[None]] * 10
    rebuilt = build(exam=(HERE / "exam.toml").read_text(encoding="utf-8"))
    # The new text may not be what the student was given.
    assert [(old, bool(new)) for old, new in wordings(rebuilt, "1002")] == [(None, True)] * 10
    assert wordings(rebuilt, "1001") == [[None]] * 10


@pytest.mark.parametrize(
    "damage",
    [
        lambda stored: stored["shared"].clear(),
        lambda stored: [one.update(data=one["data"][1:]) for one in stored["shared"]],
        lambda stored: stored["texts"][1]["wordings"][0][0].update(changes="AAAA"),
    ],
)
def test_text_that_an_edit_destroyed_is_not_shown_and_a_rebuild_stores_it_again(damage):
    before = wordings(build("--copies", 2, exam=exam_of(["pictures/everywhere"])), "002")
    stored = json.loads((OUT / "manifest.json").read_bytes())
    del stored["digest"]
    damage(stored)
    (OUT / "manifest.json").write_text(json.dumps(stored), encoding="utf-8")
    assert wordings(Manifest.read(OUT / "manifest.json"), "002") == [[None]]
    assert wordings(build(), "002")[0][-1:] == before[0]


def only_fields_of(old, new):
    """A later version may add fields."""
    if isinstance(old, dict):
        return {name: only_fields_of(value, new[name]) for name, value in old.items()}
    return list(map(only_fields_of, old, new)) if isinstance(old, list) else new


def test_the_committed_text_reads_back_as_it_was_written():
    manifest = Manifest.read(HERE / "format-2" / "manifest.json")
    shared = {one.name: one.data.encode() for one in manifest.shared}
    for [stored] in (each for paper in manifest.texts for each in paper.wordings):
        data = shared[stored.like]
        data = zlib.decompressobj(zdict=data).decompress(stored.changes) or data
        again = msgspec.json.encode(msgspec.json.decode(data, type=QuestionText))
        assert only_fields_of(json.loads(data), json.loads(again)) == json.loads(data)
    [circuit] = wordings(manifest, "1001")[8]
    assert circuit.text[-1].data.startswith(b"\x89PNG")
    assert plain_text(circuit.text).startswith("The battery gives")


def stored_names():
    """Each record that a manifest can hold, with its fields. A star marks a required one."""
    _, records = msgspec.json.schema_components([QuestionText, QuestionRecord])
    return {
        name: sorted(field + "*" * (field in one["required"]) for field in one["properties"])
        for name, one in records.items()
    }


def test_no_stored_name_has_gone_and_new_fields_have_defaults():
    now = stored_names()
    for name, fields in json.loads((HERE / "format-2" / "names.json").read_bytes()).items():
        assert {field.rstrip("*") for field in fields} <= {f.rstrip("*") for f in now[name]}, name
        assert {field for field in now[name] if "*" in field} <= set(fields), name
