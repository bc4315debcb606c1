"""What each version wrote still opens whole. Add a folder for a new format, and never change one.

Each has a build of exam.toml for two students, one of whom then left, the marks that the version
gave their responses with question 3a void, and the manifest of an export.
"""

import csv
import json
import re
import shutil
from pathlib import Path

import pytest
from support import ROOT, invoke

HERE = Path(__file__).parent
MANIFEST, EXPORT = Path("build/manifest.json"), Path("export.zip.manifest.json")
BANK = ("--bank", "bank")
SAVED = {
    "as written": lambda data: data,
    "by Notepad": lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n"),
    "reformatted": lambda data: json.dumps(json.loads(data), indent=4).encode(),
    "with no digest": lambda data: re.sub(rb'"digest".*\n', b"", data),
}


@pytest.fixture(autouse=True, params=sorted(path.name for path in HERE.glob("format-*")))
def version(request, tmp_path, monkeypatch):
    shutil.copytree(HERE / request.param, tmp_path, dirs_exist_ok=True)
    shutil.copytree(ROOT / "examples" / "other_subjects", tmp_path / "bank")
    shutil.copy(HERE / "exam.toml", tmp_path)
    monkeypatch.chdir(tmp_path)
    Path("build").mkdir()
    for name in ("manifest.json", "rulings.json"):
        shutil.move(name, "build")
    return request.param


def ran(*words):
    done = invoke(*words)
    assert done.exit_code == 0, done.output
    return done.output


def read(path):
    return json.loads(Path(path).read_bytes())


def marks(place="build"):
    ran("grade", place, "responses.csv", *BANK, "-o", "marks")
    return rows("marks/gradebook.csv")


def rows(path):
    return list(csv.reader(Path(path).read_text(encoding="utf-8-sig").splitlines()))


def asked(question):
    parts = [
        (part["name"], part["kind"], part["points"], part["answer"], part.get("options"))
        for part in question["parts"]
    ]
    return question["problem"], question["parameters"], parts


def printed(manifest):
    papers = [*manifest["papers"], *manifest["retired"]]
    return {one["student"]: (one["code"], list(map(asked, one["questions"]))) for one in papers}


@pytest.mark.parametrize("saved", SAVED)
def test_the_marks_and_rulings_stay(saved):
    MANIFEST.write_bytes(SAVED[saved](MANIFEST.read_bytes()))
    assert marks() == rows("gradebook.csv")


@pytest.mark.parametrize("saved", SAVED)
def test_a_variant_is_found_by_its_code(saved):
    variant = read(EXPORT)["variants"][0]
    EXPORT.write_bytes(SAVED[saved](EXPORT.read_bytes()))
    shown = json.loads(ran("show", variant["code"], "--manifest", EXPORT, "--json"))
    assert [p["answer"] for p in shown["parts"]] == [p["answer"] for p in variant["parts"]]


def test_a_changed_key_is_noticed():
    for path, words in (
        (MANIFEST, ("grade", "build", "responses.csv")),
        (EXPORT, ("show", "ABC", "--manifest", EXPORT)),
    ):
        path.write_bytes(re.sub(rb'"answer":-?\d', b'"answer":99', path.read_bytes(), count=1))
        assert "has been changed" in invoke(*words).output


def test_a_key_that_does_not_fit_its_kind_is_damage():
    manifest = read(MANIFEST)
    del manifest["digest"]
    manifest["papers"][0]["questions"][0]["parts"][0]["accept"] = "any"
    MANIFEST.write_text(json.dumps(manifest), encoding="utf-8")
    assert "is damaged" in invoke("grade", "build", "responses.csv").output


def test_a_rebuild_keeps_the_papers_and_their_marks():
    before = read(MANIFEST)
    ran("build", "exam.toml", "-o", "build", *BANK)
    assert read(MANIFEST)["format_version"] == 2
    assert read(MANIFEST)["files"] == before["files"]
    assert printed(read(MANIFEST)) == printed(before)
    assert marks() == rows("gradebook.csv")
    Path("class.csv").write_text("id,name\n1001,Ada Brook\n1002,José Muñoz\n", encoding="utf-8")
    ran("build", "exam.toml", "-o", "build", "--roster", "class.csv")
    assert not read(MANIFEST)["retired"]
    assert printed(read(MANIFEST)) == printed(before)


def test_a_kept_manifest_is_marked_with_its_rulings():
    before = MANIFEST.read_bytes()
    ran("build", "exam.toml", "-o", "build", *BANK, "--seed", 1, "--replace")
    assert Path("build/manifest-1.json").read_bytes() == before
    assert marks("build/manifest-1.json") == rows("gradebook.csv")


def test_a_resit_avoids_its_questions():
    Path("class.csv").write_text("id\n1001\n1002\n", encoding="utf-8")
    before = printed(read(MANIFEST))
    # With the same seed, nothing else would give other numbers.
    options = ("--roster", "class.csv", "--seed", read(MANIFEST)["seed"], "--to", "tex", *BANK)
    ran("build", "exam.toml", "-o", "resit", "--avoid", "build", *options)
    for student, (_, questions) in printed(read("resit/manifest.json")).items():
        assert questions[0][1] != before[student][1][0][1]


def test_an_export_keeps_its_variants():
    before = read(EXPORT)
    ran("export", "exam.toml", "--to", "brightspace", "-o", "export.zip", *BANK)
    assert [(one["code"], asked(one)) for one in read(EXPORT)["variants"]] == [
        (one["code"], asked(one)) for one in before["variants"]
    ]


def test_an_added_bank_is_remembered(version):
    for words in (
        ("build", "exam.toml", "-o", "build"),
        ("export", "exam.toml", "--to", "brightspace", "-o", "export.zip"),
    ):
        assert (invoke(*words).exit_code == 0) == (version != "format-1-release")
