"""What a second build or export keeps, and what it refuses, through the command line."""

import csv
import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest
from openpyxl import load_workbook
from pypdfium2 import PdfDocument
from support import invoke, pages, snapshot

QUIZ = 'title = "Quiz"\n[[question]]\nproblem = "leakage/all-right"\n'
ANONYMOUS = f"anonymous = true\n{QUIZ}"
CLASS = "id,name\n1001,Ada Brook\n1002,José Muñoz\n1003,Tom Lee\n1004,Bo Chen\n"
CANDIDATES = "Student ID,Candidate number,Name\n9100001,C771,Ada Brook\n9100002,C772,Tom Lee\n"
OWN = "## Gas\nWhat does heat do?\n\n- [x] It expands\n- [ ] Nothing\n"
OUT = Path("output/quiz")
EXPORTED = Path("output/quiz-moodle.xml")
RELEASED = Path(__file__).with_name("first-release-manifest.json")


@pytest.fixture(autouse=True)
def course(tmp_path, monkeypatch):
    (tmp_path / "course").mkdir()
    monkeypatch.chdir(tmp_path / "course")
    for name in ("quiz.toml", "mon/quiz.toml", "tue/quiz.toml"):
        write(name, QUIZ)


def write(name, text, encoding="utf-8"):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text, encoding=encoding)
    return name


def ran(*words):
    done = invoke(*words)
    assert done.exit_code == 0, done.output
    return done.output


def refused(*words):
    """The message of a command that must leave everything as it was."""
    before = snapshot(Path.cwd())
    done = invoke(*words)
    assert done.exit_code != 0, done.output
    assert snapshot(Path.cwd()) == before
    return done.output


def build(*options, exam="quiz.toml"):
    return ran("build", exam, "--to", "tex", *options)


def roster(text, encoding="utf-8"):
    return "--roster", write("class.csv", text, encoding)


def manifest(path=OUT / "manifest.json"):
    return json.loads(Path(path).read_bytes())


def papers(folder=OUT):
    return snapshot(Path(folder, "papers"))


def names():
    return [student["name"] for student in manifest()["students"]]


def released(folder=OUT):
    Path(folder).mkdir(parents=True)
    shutil.copy(RELEASED, Path(folder, "manifest.json"))


def codes(stored):
    return {paper["student"]: paper["code"] for paper in stored["papers"]}


EXPORT = ("--to", "moodle", "--variants", 2)
VERBS = [
    pytest.param("build", ("--to", "tex"), OUT / "manifest.json", id="build"),
    pytest.param("export", EXPORT, f"{EXPORTED}.manifest.json", id="export"),
]


@pytest.mark.parametrize(("verb", "options", "stored"), VERBS)
def test_a_copy_of_an_exam_takes_over_nothing(verb, options, stored):
    ran(verb, "mon/quiz.toml", *options)
    monday = manifest(stored)
    assert str(Path("mon/quiz.toml")) in refused(verb, "tue/quiz.toml", *options)
    assert "kept as" in ran(verb, "tue/quiz.toml", *options, "--replace")
    assert manifest(stored)["seed"] != monday["seed"]
    assert manifest(Path(stored).with_stem(f"{Path(stored).stem}-1")) == monday
    assert "another exam" in refused(verb, "mon/quiz.toml", *options)


@pytest.mark.parametrize(("verb", "options", "stored"), VERBS)
@pytest.mark.parametrize("move", [shutil.move, shutil.copytree])
def test_a_course_may_move_and_its_title_change(verb, options, stored, move, tmp_path, monkeypatch):
    ran(verb, "mon/quiz.toml", *options)
    seed = manifest(stored)["seed"]
    monkeypatch.chdir(tmp_path)
    move("course", "renamed")
    monkeypatch.chdir("renamed")
    write("mon/quiz.toml", QUIZ.replace("Quiz", "Class Test"))
    refused(verb, "tue/quiz.toml", *options)
    ran(verb, "mon/quiz.toml", *options)
    assert (manifest(stored)["seed"], manifest(stored)["title"]) == (seed, "Class Test")


@pytest.mark.parametrize(("verb", "options", "stored"), VERBS)
def test_an_exam_that_moves_alone_is_not_taken_for_its_copy(verb, options, stored):
    ran(verb, "mon/quiz.toml", *options)
    seed = manifest(stored)["seed"]
    shutil.move("mon", "monday")
    write("tue/quiz.toml", QUIZ)
    assert "no longer there" in refused(verb, "tue/quiz.toml", *options)
    ran(verb, "monday/quiz.toml", *options, "--same-exam")
    shutil.move("monday", "first")
    write("first/quiz.toml", f"minutes = 9\n{QUIZ}")
    assert "--same-exam" in refused(verb, "first/quiz.toml", *options)
    ran(verb, "first/quiz.toml", *options, "--same-exam")
    ran(verb, "first/quiz.toml", *options)
    assert manifest(stored)["seed"] == seed


def test_an_output_folder_may_move_alone():
    build("--copies", 2)
    before = codes(manifest())
    shutil.move(OUT, "printed")
    write("quiz.toml", f"minutes = 9\n{QUIZ}")
    build("-o", "printed")
    assert codes(manifest("printed/manifest.json")) == before


def test_another_exam_inherits_no_class():
    build(*roster(CLASS), exam="mon/quiz.toml")
    build("--replace", exam="tue/quiz.toml")
    assert list(papers()) == ["001.tex"]


def test_topics_and_an_exam_do_not_share_an_export():
    ran("export", "quiz.toml", *EXPORT, "-o", "a.xml")
    refused("export", "leakage", *EXPORT, "-o", "a.xml")
    ran("export", "leakage/all-right", *EXPORT, "-o", "b.xml")
    refused("export", "quiz.toml", *EXPORT, "-o", "b.xml")


def test_a_manifest_of_the_first_release_keeps_its_digest():
    released()
    stored = OUT / "manifest.json"
    stored.write_bytes(RELEASED.read_bytes().replace(b"9100001", b"9100003"))
    assert "has been changed" in refused("build", "quiz.toml")
    write(stored, json.dumps(manifest(RELEASED), indent=2))
    ran("build", "quiz.toml")


def test_a_folder_of_the_first_release_goes_by_its_title():
    released()
    assert "may be" in refused("build", "tue/quiz.toml")
    write("quiz.toml", QUIZ.replace("Quiz", "Other"))
    assert "--same-exam" in refused("build", "quiz.toml")
    write("quiz.toml", QUIZ)
    ran("build", "quiz.toml")
    assert codes(manifest()) == codes(manifest(RELEASED))
    assert sorted(papers()) == ["9100001.tex", "9100002.tex"]


@pytest.mark.parametrize(
    "later",
    [
        'email,name\na@x.edu,"Brook, Ada"\nj@x.edu,MUNOZ Jose\nt@x.edu,Lee Tom\nb@x.edu,Chen Bo',
        "email,name\na@x.edu,A. Brooke\nj@x.edu,Pepe Munyoz\nt@x.edu,Thomas Li\nb@x.edu,陈波",
        "email\na@x.edu\nj@x.edu\nt@x.edu\nb@x.edu",
        "id,name\n2001,Uma Rao\n2002,Ivan Orlov\n2003,Kim Park",
        "id,name\n1001,Uma Rao\n1002,Ivan Orlov\n1003,Kim Park\n1004,Zoe Ng",
        "id,name\n1001,Ada Brook\n2002,Ivan Orlov\n2003,Kim Park\n2004,Zoe Ng",
        "id,name\n1001,Ada Brook\n1002,Tom Lee\n1003,Bo Chen",
        "id,name\n1005,Late Comer",
        CLASS.replace("1002,José Muñoz", 'j@x.edu,"MUNOZ, Jose"'),
        CLASS.replace("1004,Bo Chen", "1004@x.edu,陈波"),
    ],
)
def test_a_list_that_parts_students_from_their_papers_stops(later):
    build(*roster(CLASS))
    assert "--replace" in refused("build", "quiz.toml", *roster(later))
    assert "manifest-1.json" in build(*roster(later), "--replace")


@pytest.mark.parametrize(
    "later",
    [
        CLASS + "".join(f"{2000 + n},Student {n}\n" for n in range(9)),
        "id,name\n1001,Ada Brook",
        "id,name\n1001,Ada Brook\n1002,José Muñoz\n1007,Uma Rao\n1008,Kim Park",
        CLASS.replace("Bo Chen", "陈波"),
        'id,name\n1001,Ada Brook\n1002,"Munoz, J."\n1003,LEE Thomas\n1004,Chen Bo',
    ],
)
def test_adds_drops_and_corrected_names_keep_the_papers(later):
    build(*roster(CLASS))
    before = papers()["1001.tex"]
    build(*roster(later))
    assert papers()["1001.tex"] == before


def test_groups_of_one_class_may_take_turns():
    build(*roster(CLASS))
    before = codes(manifest())
    build(*roster("id\n1001\n1002"))
    build(*roster("id\n1003\n1004"))
    assert codes(manifest()).items() < before.items()


def test_numbered_copies_and_a_class_do_not_replace_each_other():
    build("--copies", 3)
    refused("build", "quiz.toml", *roster(CLASS))
    refused("build", "quiz.toml", "--versions", 2)
    build(*roster(CLASS), "--replace")
    refused("build", "quiz.toml", "--copies", 4)


def test_one_copy_is_a_proof_that_a_class_may_follow():
    build()
    build(*roster(CLASS))
    assert len(papers()) == 4


def test_the_columns_are_kept_until_they_are_set_to_auto():
    both = roster("id,Badge,name,Called\n1,B71,Ada Brook,Addie\n2,B72,Tom Lee,Tommy")
    build(*both, "--id-column", "Badge", "--name-column", "Called")
    before = papers()
    build()
    build(*both)
    assert papers() == before
    build(*both, "--name-column", "auto")
    assert names() == ["Ada Brook", "Tom Lee"]
    assert '--id-column "Badge"' in refused("build", "quiz.toml", *both, "--id-column", "auto")
    assert "--id-column auto" in refused("build", "quiz.toml", *roster(CLASS))


def is_tagged():
    with closing(PdfDocument(OUT / "papers" / "001.pdf")) as document:
        return document.is_tagged()


def test_tags_are_kept_until_they_are_turned_off():
    ran("build", "quiz.toml", "--tagged")
    ran("build", "quiz.toml")
    assert is_tagged()
    assert "--no-tagged" in refused("build", "quiz.toml", "--engine", "latex")
    build()
    ran("build", "quiz.toml")
    assert list(papers()) == ["001.tex"]
    ran("build", "quiz.toml", "--to", "pdf")
    assert is_tagged()
    ran("build", "quiz.toml", "--no-tagged", "--engine", "typst")
    assert json.loads(invoke("build", "quiz.toml", "--json").stdout)["engine"] == "typst"
    assert not is_tagged()


def test_tags_are_kept_from_a_release_that_did_not_record_them():
    ran("build", "quiz.toml", "--tagged")
    stored = {k: v for k, v in manifest(RELEASED).items() if k != "digest"}
    write(OUT / "manifest.json", json.dumps(stored | {"files": manifest()["files"]}))
    ran("build", "quiz.toml", "--copies", 1, "--replace")
    assert is_tagged()


def test_a_kept_engine_that_is_not_installed_is_named(monkeypatch):
    build("--engine", "latex")
    monkeypatch.setenv("PATH", "")
    assert "--engine auto" in refused("build", "quiz.toml", "--to", "pdf")
    assert "Typst" in ran("build", "quiz.toml", "--to", "pdf", "--engine", "auto")


@pytest.mark.parametrize(("verb", "options", "stored"), VERBS)
def test_a_bank_is_kept_and_moves_with_the_course(verb, options, stored, tmp_path, monkeypatch):
    write("quiz.toml", 'title = "Quiz"\n[[question]]\ntopics = "gas"')
    ran(verb, "quiz.toml", *options, "--bank", write("own/gas.md", OWN))
    monkeypatch.chdir(shutil.copytree(Path.cwd(), tmp_path / "clone"))
    write("own/gas.md", OWN.replace("heat do", "warmth do"))
    ran(verb, "quiz.toml", *options)
    assert "warmth" in Path(stored).read_text(encoding="utf-8")
    assert "gas" in refused(verb, "quiz.toml", *options, "--bank", "")
    for course in ("course", "clone"):
        shutil.rmtree(tmp_path / course / "own")
    assert '--bank ""' in refused(verb, "quiz.toml", *options)


def test_an_order_and_a_resit_can_be_turned_off():
    build(*roster(CLASS), "-o", "first")
    build(*roster(CLASS), "--order-by", "name", "--avoid", "first")
    build(*roster(CLASS))
    assert names() == sorted(names()) and manifest()["avoid"]
    build(*roster(CLASS), "--order-by", "", "--avoid", "")
    assert names()[1] == "José Muñoz" and not manifest()["avoid"]


def test_an_export_keeps_its_options():
    def problems(*options):
        ran("export", "leakage", "--to", "moodle", "-o", "a.xml", *options)
        return {
            (one["problem"], one["tier"]) for one in manifest("a.xml.manifest.json")["variants"]
        }

    every = problems("--variants", 1)
    left_out, tier = min(every)
    some = problems("--exclude", left_out, "--tier", tier, "--tier", tier % 5 + 1, "--auto-marked")
    first = Path("a.xml").read_bytes()
    assert problems() == some < every and Path("a.xml").read_bytes() == first
    assert manifest("a.xml.manifest.json")["auto_marked"]
    assert problems("--exclude", "", "--tier", "", "--no-auto-marked") == every


@pytest.mark.parametrize("options", [(), ("--id-column", "Student ID", "--order-by", "Student ID")])
def test_an_anonymous_exam_shows_only_candidate_numbers(options):
    write("quiz.toml", ANONYMOUS)
    listed = (*roster(CANDIDATES), "--large-print", 9100002)
    ran("build", "quiz.toml", "--engine", "typst", *listed, *options)
    shown = [f"{path} {pages(path)}" for path in OUT.rglob("*.pdf")]
    shown += (str(list(sheet.values)) for sheet in load_workbook(OUT / "responses.xlsx"))
    assert not [text for text in shown if "910000" in text]
    assert "C771" in pages(OUT / "papers" / "C771.pdf")[0]
    assert "C772" in pages(OUT / "print" / "large-print.pdf")[0]


def test_the_gradebook_leads_from_candidate_numbers_back_to_students():
    write("quiz.toml", ANONYMOUS)
    build(*roster(CANDIDATES))
    build()
    ran("grade", OUT, write("marks.csv", "ID,Q1 points\nC771,1\nC772,0.5"))
    rows = csv.DictReader((OUT / "marks" / "gradebook.csv").read_text("utf-8-sig").splitlines())
    assert [(row["ID"], row["Student ID"], row["Name"], row["Total"]) for row in rows] == [
        ("C771", "9100001", "Ada Brook", "1"),
        ("C772", "9100002", "Tom Lee", "0.5"),
    ]


def test_an_exam_that_becomes_anonymous_never_prints_student_ids():
    build(*roster(CANDIDATES))
    write("quiz.toml", ANONYMOUS)
    assert "--roster" in refused("build", "quiz.toml")
    assert "candidate numbers" in refused("build", "quiz.toml", *roster(CANDIDATES))
    build(*roster(CANDIDATES), "--replace")
    assert sorted(papers()) == ["C771.tex", "C772.tex"]


def test_a_missing_candidate_number_stops_an_anonymous_build():
    write("quiz.toml", ANONYMOUS)
    assert "row 4" in refused("build", "quiz.toml", *roster(f"{CANDIDATES}9100003,,Bo Chen"))


def test_anonymous_papers_of_the_first_release_keep_their_ids():
    released()
    write("quiz.toml", ANONYMOUS)
    for _ in range(2):
        assert "--replace" in build(*roster(CANDIDATES))
        build()
        assert codes(manifest()) == codes(manifest(RELEASED))
    build(*roster(CANDIDATES), "--replace")
    assert sorted(papers()) == ["C771.tex", "C772.tex"]


def test_a_resit_knows_a_student_under_a_new_candidate_number():
    write("quiz.toml", ANONYMOUS)

    def listed(letter):
        rows = (f"{9100 + n},{letter}{n},Name {n}" for n in range(25))
        return roster("\n".join(["Student ID,Candidate number,Name", *rows]))

    build(*listed("C"), "-o", "first", "--seed", 1)
    build(*listed("R"), "--avoid", "first", "--seed", 1)
    first, resit = manifest("first/manifest.json")["papers"], manifest()["papers"]
    for one, other in zip(first, resit, strict=True):
        before, after = (paper["questions"][0]["parameters"] for paper in (one, other))
        assert before["story"] != after["story"]


@pytest.mark.parametrize(
    "name",
    ["Jürgen Weiß", "José Muñoz", "Seán O’Brien", "Søren Kjær", "João Gonçalves", "Zoë Müller"],
)
def test_an_ordinary_western_list_needs_no_option(name):
    build(*roster(f"id;name\n1;Ada Brook\n2;{name}", "cp1252"))
    assert names() == ["Ada Brook", name]


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Łukasz Wałęsa", "cp1250"),
        ("Ivan Kovačić", "cp1250"),
        ("Erdős Pál", "cp1250"),
        ("Ayşe Yılmaz", "cp1254"),
        ("Jānis Bērziņš", "cp1257"),
        ("Иван Петров", "cp1251"),
        ("Νίκος Παππάς", "cp1253"),
        ("王小明", "gb18030"),
    ],
)
def test_a_doubtful_list_stops_and_shows_its_names(name, encoding):
    listed = roster(f"id,name\n1,Ada Brook\n2,{name}", encoding)
    lines = refused("build", "quiz.toml", *listed).splitlines()
    assert ["--encoding", encoding, *name.split()] in map(str.split, lines)
    build(*listed, "--encoding", encoding)
    assert names() == ["Ada Brook", name]


def test_a_kept_encoding_serves_only_while_the_list_is_in_it():
    listed = "id,name\n1,Łukasz Wałęsa\n2,Šárka Nová\n"
    build(*roster(listed, "cp1250"), "--encoding", "cp1250")
    build(*roster(f"{listed}3,Ewa Groń", "cp1250"))
    build(*roster(f"{listed}3,Ewa Groń\n4,José Muñoz"))
    assert names() == ["Łukasz Wałęsa", "Šárka Nová", "Ewa Groń", "José Muñoz"]
    assert "--encoding" in refused("build", "quiz.toml", *roster(listed, "iso-8859-2"))


def test_doubt_matters_only_in_what_is_printed():
    listed = roster("id,name,town\n1,Ada Brook,Łódź\n2,Tom Lee,Gdańsk", "cp1250")
    assert "Łódź" in refused("build", "quiz.toml", *listed, "--order-by", "town")
    build(*listed)


@pytest.mark.parametrize(
    ("encoding", "fault"), [("utf-8", "not in utf-8"), ("x", "not a known encoding")]
)
def test_a_wrong_encoding_is_named(encoding, fault):
    listed = roster("id,name\n1,Łukasz Wałęsa", "cp1250")
    assert fault in refused("build", "quiz.toml", *listed, "--encoding", encoding)


def test_names_in_a_code_page_never_stop_marking():
    build("--copies", 2)
    responses = write("marks.csv", "ID,Name,Q1 points\n001,Ewa Groń,1\n002,Jiří Dvořák,1", "cp1250")
    assert "2 final" in ran("grade", OUT, responses)
    ran("grade", OUT, responses, "--encoding", "cp1250")
    assert "Ewa Groń" in (OUT / "marks" / "gradebook.csv").read_text("utf-8-sig")
