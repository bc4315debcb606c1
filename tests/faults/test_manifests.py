"""A manifest that is damaged, edited, lost or too new stops every command, and loses no seed."""

import json
import pickle
import re
import shutil

import pytest

import quizgen
from quizgen import QuizgenError

pytestmark = pytest.mark.xdist_group("faults")


def edited(edit, keeps_digest=False):
    def damage(data):
        read = json.loads(data)
        if not keeps_digest:
            del read["digest"]
        edit(read)
        return json.dumps(read).encode()

    return damage


def first_question(read):
    return read["papers"][0]["questions"][0] if "papers" in read else read["variants"][0]


def setting(**fields):
    return edited(lambda read: read.update(fields))


def first_part(keeps_digest=False, **fields):
    return edited(lambda read: first_question(read)["parts"][0].update(fields), keeps_digest)


DAMAGE = {
    "truncated": (lambda data: data[: len(data) // 2], "truncated"),
    "empty": (lambda data: b"", "it is empty"),
    "zeros": (lambda data: bytes(len(data)), "damaged"),
    "UTF-16": (lambda data: data.decode().encode("utf-16"), "damaged"),
    "bad byte": (lambda data: data.replace(b"Quiz", b"Qu\xe9z"), "damaged"),
    "a list": (lambda data: b"[]", "Expected object"),
    "deep": (lambda data: b'{"a":' + b"[" * 100_000, "damaged"),
    "another program's": (lambda data: b'{"name": "app"}', "may not be quizgen's"),
    "newer": (setting(format_version=99, papers={}, variants={}), "newer quizgen"),
    "no seed": (edited(lambda read: read.pop("seed")), "no seed"),
    "rounded seed": (setting(seed=7.9e28), "in seed: Expected int"),
    "wrong type": (first_part(points="two"), "Expected int . float, got str.*points"),
    "no parts": (edited(lambda read: first_question(read).update(parts=[])), "length >= 1"),
    "an answer": (first_part(keeps_digest=True, answer=0.5), "has been changed"),
    "a range": (first_part(keeps_digest=True, accept="any"), "has been changed"),
    "the seed": (edited(lambda read: read.update(seed=3), keeps_digest=True), "has been changed"),
    "climbing out": (setting(files=["papers/../../precious.pdf"]), "in files"),
    "climbing out on Windows": (setting(files=["..\\precious.pdf"]), "in files"),
    "absolute": (setting(files=["/precious.pdf"]), "in files"),
}


def readers(course, verb):
    """The manifest, and each call that reads it."""
    if verb == "build":
        resit = course.root / "resit"
        return course.manifest, [
            lambda: quizgen.build(course.exam, to="tex", output=course.built),
            lambda: quizgen.build(course.exam, to="tex", output=resit, avoid=[course.built]),
            lambda: quizgen.grade(course.built, course.responses, output=course.folders["grade"]),
        ]
    code = json.loads(course.ledger.read_bytes())["variants"][0]["code"]
    banks = json.loads(course.manifest.read_bytes())["banks"]
    return course.ledger, [
        lambda: quizgen.export(course.exam, to="moodle", output=course.exported),
        lambda: quizgen.find_variant(code, course.ledger, banks=banks),
    ]


def refuse_and_restore(course, verb, damage, message):
    (path, calls), whole = readers(course, verb), course.files(verb)
    path.unlink() if damage is None else path.write_bytes(damage(path.read_bytes()))
    damaged = course.files(verb)
    for call in calls:
        with pytest.raises(QuizgenError, match=f"{re.escape(str(path))} .*{message}") as refusal:
            call()
    assert course.files(verb) == damaged
    if "newer" not in message:
        shutil.copyfile(re.search(r"copy (.*?) (over it|to its)", str(refusal.value))[1], path)
        calls[0]()
        assert course.files(verb) == whole


@pytest.mark.parametrize("verb", ["build", "export"])
@pytest.mark.parametrize("kind", DAMAGE)
def test_damage_is_named_and_the_advice_restores_everything(course, verb, kind):
    refuse_and_restore(course, verb, *DAMAGE[kind])


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda read: read["papers"].pop(), "paper 002 is missing"),
        (lambda read: read["papers"].clear(), "in papers"),
        (lambda read: read["papers"].append(read["papers"][0]), "paper 001 twice"),
        (lambda read: read["papers"][0].update(questions=[]), "paper 001 has no questions"),
        (lambda read: read["papers"][0].update(questions=3), "in papers: Expected array"),
    ],
)
def test_missing_papers_are_named(course, edit, message):
    refuse_and_restore(course, "build", edited(edit), message)


@pytest.mark.parametrize("verb", ["build", "export"])
def test_a_deleted_manifest_is_not_replaced_by_a_new_seed(course, verb):
    refuse_and_restore(course, verb, None, "is missing")


def test_replace_does_not_override_damage(course):
    course.manifest.write_bytes(b"")
    with pytest.raises(QuizgenError, match="damaged"):
        quizgen.build(course.exam, to="tex", output=course.built, seed=2, replace=True)


def test_a_cleared_folder_starts_again(course):
    for name in course.files("build"):
        (course.built / name).unlink()
    assert quizgen.build(course.exam, to="tex", output=course.built).manifest.seed != 1


def test_with_no_backup_the_seed_is_still_at_the_top(course):
    shutil.rmtree(course.built / ".quizgen")
    course.manifest.write_bytes(course.manifest.read_bytes()[:200])
    with pytest.raises(QuizgenError, match="seed near its top"):
        quizgen.build(course.exam, to="tex", output=course.built)
    assert b'"seed": 1,' in course.manifest.read_bytes()


def test_each_kind_of_manifest_is_refused_for_the_other(course):
    with pytest.raises(QuizgenError, match="another command's"):
        quizgen.find_variant("ABC", course.manifest)
    with pytest.raises(QuizgenError, match="another command's"):
        quizgen.grade(course.ledger, course.responses)


@pytest.mark.parametrize("verb", ["build", "export"])
@pytest.mark.parametrize(
    "save",
    [
        lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n"),
        lambda data: json.dumps(json.loads(data), indent=4).encode(),
        lambda data: re.sub(rb'"digest".*\n', b"", data),
    ],
    ids=["Notepad", "reformatted", "digest deleted"],
)
def test_saving_it_another_way_is_no_damage(course, verb, save):
    (path, calls), whole = readers(course, verb), course.files(verb)
    path.write_bytes(save(path.read_bytes()))
    calls[0]()
    assert course.files(verb) == whole


def test_a_manifest_survives_pickling(course):
    manifest = quizgen.build(course.exam, to="tex", output=course.built).manifest
    [question] = pickle.loads(pickle.dumps(manifest)).papers[1].questions
    stored = json.loads(course.manifest.read_bytes())["papers"][1]["questions"][0]
    assert question.parameters == stored["parameters"]


def test_a_place_that_the_system_refuses_is_named(course):
    with pytest.raises(QuizgenError, match=r"Cannot read|There is no build"):
        quizgen.grade(course.root / ("x" * 300), course.responses)
