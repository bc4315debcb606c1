import pytest
from openpyxl import load_workbook
from support import pages, snapshot

import quizgen
from quizgen import QuizgenError
from quizgen.core.files.names import safe_name

CLASS = ["007,Zoe Park,Room 10", "12,Ann Lee,Room 2", "9,Bo Chen,Room 10"]
TWO = '[[question]]\nproblem = "sample/share"\n[[question]]\ntopics = "sample"\ntier = 2'
STORIES = """
    class Story(Scenario):
        pass

    def told(draw):
        return {"story": Story(draw.choice("abc")), "n": draw.integer(1, 3)}

    STORIES = [Story(name) for name in "abc"]

    @problem(Tier.EASY, told, minutes=1)
    def tale(story: Story, n: int):
        "Tale."
        return Question(Number("a", "<<story.name>> <<n>>?", answer=n))
"""


@pytest.fixture
def build(exam, tmp_path):
    def run(rows=None, body=TWO, top='title = "Quiz"', folder="out", to="tex", **options):
        if rows:
            options["roster"] = tmp_path / "class.csv"
            options["roster"].write_text("\n".join(["id,name,room", *rows]), encoding="utf-8")
        return quizgen.build(exam(body, top), output=tmp_path / folder, to=to, **options)

    return run


def by_student(built):
    return {paper.student: paper for paper in built.manifest.papers}


def test_the_print_folder_follows_the_chosen_order(build):
    built = build(CLASS, to="pdf", order_by="Room", spares=1, large_print=["Bo Chen"])
    printed = {path.stem: " ".join(pages(path)) for path in (built.folder / "print").iterdir()}
    papers = by_student(built)
    assert list(papers) == ["12", "007", "spare-01", "9"]
    assert printed["papers"].index("Ann Lee") < printed["papers"].index("Zoe Park")
    assert "Bo Chen" in printed["large-print"] and "Bo Chen" not in printed["papers"]
    assert printed["sign-in"].index("Room 2") < printed["sign-in"].index("Room 10")
    for paper in papers.values():
        first = paper.questions[0].parts[0]
        assert paper.code in printed["keys"] and paper.code in printed["sign-in"]
        assert f"{paper.code} {first.printed} {first.accept[0]} to" in printed["marking"]
        assert first.printed not in printed["sign-in"]
    assert "sample/share" in printed["moderation"] and "sample/total" in printed["moderation"]
    assert "Total 8 / 4 8 / 4" in printed["moderation"]


def test_changing_the_class_changes_nobody_elses_paper(build):
    before = by_student(build(CLASS))
    after = by_student(build(["44,New Comer,Room 1", CLASS[2], CLASS[0]]))
    assert (after["9"], after["007"]) == (before["9"], before["007"])
    assert by_student(build(CLASS)) == before


def test_building_again_needs_no_options(build):
    first = snapshot(build(CLASS, order_by="room", spares=2, large_print=["9"]).folder)
    assert snapshot(build().folder) == first


def test_a_newcomer_redraws_rather_than_match_anyone(build, bank):
    options = {"body": '[[question]]\nproblem = "own/tale"', "banks": [bank(STORIES)], "seed": 1}
    rows = [f"{number},Name {number},A" for number in range(7)]
    before = by_student(build(rows[3:], **options))
    after = by_student(build(rows, **options))
    assert all(after[student] == paper for student, paper in before.items())
    assert len({str(paper.questions[0].parameters) for paper in after.values()}) == 7


def test_versions_replace_personal_papers(build):
    built = build(CLASS, versions=3)
    assert list(by_student(built)) == ["A", "B", "C"]
    assert {one.id: one.paper for one in built.manifest.students} == dict.fromkeys(
        ["007", "12", "9"]
    )


def test_a_resit_repeats_no_scenario_and_no_numbers(build, bank):
    options = {"body": '[[question]]\nproblem = "own/tale"', "banks": [bank(STORIES)]}
    sittings = []
    for number in range(4):
        earlier = [built.folder for built in sittings]
        sittings.append(build(CLASS, folder=f"sitting{number}", avoid=earlier, seed=1, **options))
    for student in ("007", "12", "9"):
        met = [by_student(built)[student].questions[0].parameters for built in sittings[:3]]
        assert len({one["story"] for one in met}) == len({one["n"] for one in met}) == 3
    assert not any("may repeat" in note for note in sittings[2].notes)
    assert any("may repeat" in note for note in sittings[3].notes)


def test_shuffling_keeps_each_question_in_its_section(build):
    section = '[[section]]\ntitle = "{}"\n[[section.question]]\nproblem = "sample/{}"\ncount = 3\n'
    body = section.format("A", "share") + section.format("B", "total")
    papers = build(body=body, top='title = "T"\nshuffle = true', copies=8).manifest.papers
    assert {tuple(q.problem for q in paper.questions) for paper in papers} == {
        ("sample/share",) * 3 + ("sample/total",) * 3
    }
    assert len({tuple(q.slot for q in paper.questions) for paper in papers}) > 3


def test_a_multiple_choice_paper_has_only_boxes_to_tick(build):
    body = '[[question]]\nproblem = "sample/every-kind"\nset = {part = 7, whole = 30}\npoints = 7'
    options = {"body": body, "top": 'title = "T"\nmultiple_choice = true'}
    built = build(copies=6, **options)
    assert any("written parts" in note for note in built.notes)
    for paper in built.manifest.papers:
        parts = {part.name: part for part in paper.questions[0].parts}
        right = {n: o.text for n, p in parts.items() for o in p.options if o.name == p.answer}
        assert {part.kind for part in parts.values()} == {"choice", "multiple"}
        assert sum(part.points for part in parts.values()) == 7
        assert right["count"] == "23 kg" and right["order"] == "1: 7 g; 2: 30 g; 3: 37 g"
        is_part_first = parts["match"].prompt.index("the part") < parts["match"].prompt.index(
            "the whole"
        )
        assert right["match"] == ("1: 7 g; 2: 30 g" if is_part_first else "1: 30 g; 2: 7 g")
        rows = parts["table"].prompt
        assert right["table"] == (
            "1.00" if "3 | ?" in rows else "2.00" if "New | ?" in rows else "30.00"
        )
    assert build(**options).manifest == built.manifest


def test_a_workbook_that_was_typed_in_is_never_replaced(build):
    path = build(CLASS[:2]).folder / "responses.xlsx"
    blank = path.read_bytes()
    build(CLASS)
    assert path.read_bytes() != blank
    path.write_bytes(b"typed in")
    assert not build(CLASS).notes
    assert "responses-1.xlsx" in build(CLASS, spares=1).notes[0]
    build(CLASS, spares=2)
    assert path.read_bytes() == b"typed in"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"copies": 2}, "--copies cannot go with --roster"),
        ({"order_by": "rom"}, "no column 'rom'. Did you mean 'room'"),
        ({"large_print": ["Nobody"]}, "Large print for 'Nobody': no such paper"),
        ({"avoid": ["nowhere"]}, "no build to avoid"),
        ({"versions": 27}, "from 0 to 26"),
    ],
)
def test_a_slip_in_the_options_is_named(build, options, message):
    with pytest.raises(QuizgenError, match=message):
        build(CLASS, **options)


def test_ids_that_look_like_paths_stay_in_the_folder(build):
    ids = ["../../x", "a/b", "a_b", "CON", ".hidden", "a:b?"]
    built = build([f"{one},Name,A" for one in ids])
    names = {path.stem for path in (built.folder / "papers").glob("*.tex")}
    assert names == set(map(safe_name, ids)) and len(names) == len(ids)
    assert safe_name("0012001") == "0012001" and safe_name("CON") != "CON"
    assert build().manifest == built.manifest


@pytest.mark.parametrize("anonymous", [False, True])
def test_markers_see_names_unless_the_exam_is_anonymous(build, anonymous):
    built = build(CLASS, top=f'title = "T"\nanonymous = {str(anonymous).lower()}')
    sheet = load_workbook(built.folder / "responses.xlsx").worksheets[0]
    cells = {cell for row in sheet.values for cell in row}
    assert "007" in cells and ("Zoe Park" in cells) != anonymous


def test_nobody_is_parted_from_their_paper_silently(build):
    build(CLASS)
    with pytest.raises(QuizgenError, match=r"would get another paper.*--replace"):
        build(CLASS, versions=2)
    with pytest.raises(QuizgenError, match="student 007 is 7 now"):
        build(["7,Zoe Park,Room 10", *CLASS[1:]])
    build(CLASS, versions=2, replace=True)
    assert list(by_student(build(versions=0, replace=True))) == ["007", "12", "9"]


def test_large_print_beside_versions_is_a_paper_of_ones_own(build):
    built = build(CLASS, versions=2, large_print=["12"])
    assert [(p.student, p.large_print) for p in built.manifest.papers] == [
        ("A", False),
        ("B", False),
        ("12", True),
    ]
    assert build().manifest == built.manifest


def test_a_resit_builds_again_after_the_first_sitting_is_moved(build, tmp_path):
    first = build(CLASS, folder="first").folder
    resit = by_student(build(CLASS, avoid=[first]))
    first.rename(tmp_path / "moved")
    assert by_student(build()) == resit == by_student(build(avoid=[tmp_path / "moved"]))


def test_a_very_large_class_is_printed_in_volumes(build, monkeypatch):
    monkeypatch.setattr("quizgen.render.typesetting._MOST_A_RUN", 2)
    monkeypatch.setattr("quizgen.render.typesetting._MOST_A_VOLUME", 4)
    built = build(copies=5, to="pdf")
    volumes = [" ".join(pages(built.folder / "print" / f"papers-{n}.pdf")) for n in (1, 2)]
    found = [[paper.code in text for paper in built.manifest.papers] for text in volumes]
    assert found == [[True] * 4 + [False], [False] * 4 + [True]]
    assert not (built.folder / "print" / "papers.pdf").exists()
