import os
import re
from collections import defaultdict
from decimal import Decimal
from functools import partial
from xml.etree import ElementTree

import pytest
from exporting import HOSTILE, Export
from moodle_model import AWKWARD, Imported, awkward, listed, problem, seen, ticks
from moodle_reader import GUARDS_OF_4_5, LATER_GUARDS, read, read_cloze
from short_answers import SPELLINGS, Entry, entry_in, short_answers
from support import ROOT

import quizgen
from quizgen.lms.questions import NumberRange, Numeric
from quizgen.lms.writers.moodle_rules import typed_answers

pytestmark = pytest.mark.xdist_group("moodle")

imported = partial(Imported, read, to="moodle")
NUMBER = "Number('n', 'How many?', answer=7)"


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    return imported(tmp_path_factory.mktemp("moodle"), banks=(), variants=2)


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    return imported(tmp_path_factory.mktemp("moodle"), "sample/every-kind")


@pytest.fixture
def own(tmp_path, bank):
    return lambda source: imported(tmp_path, "own", banks=[bank(source)])


def test_the_reader_falls_into_the_traps_that_moodle_does():
    _, [gap] = read_cloze(r"{1:MCV:=4~\(\frac{1}{2}\)~7}")
    assert [answer.text for answer in gap.answers] == ["4", r"\(\frac{1"]
    assert read_cloze("{0.5:NUMERICAL:=3}") == ("{0.5:NUMERICAL:=3}", [])
    assert read_cloze("{1:MCV:=a&#126;b~c}")[1][0].answers[0].text == "a~b"
    assert read_cloze("{1:MCV:=a&#126;b~c}", LATER_GUARDS)[1][0].answers[0].text == "a&"
    with pytest.raises(AssertionError):
        listed("33.33")


def test_every_bundled_problem_marks_as_its_key(whole):
    assert whole.check_marking() >= {"number", "table", "choice", "multiple", "matching"}
    exported = {key["problem"] for key in whole.export.keys.values()}
    assert exported == {one.id for one in quizgen.list_problems()}


def test_every_part_is_asked_once(whole):
    asked = [(one.name.split()[1], p["name"]) for one in whole.asked for p in whole.parts(one)]
    keys = whole.export.keys.items()
    assert sorted(asked) == sorted((code, p["name"]) for code, key in keys for p in key["parts"])


def test_every_kind_of_part_marks_as_its_key(sample):
    assert len(sample.check_marking()) == 9
    assert [one.type for one in sample.asked] == ["cloze", "essay", "essay", "essay"]


def test_a_pool_is_a_category_of_variants_worth_the_same(whole):
    pools = defaultdict(list)
    for question in whole.asked:
        pools[question.category].append(question)
    assert len(pools) == whole.export.result.pools
    for (title, name), questions in pools.items():
        assert title == "Question bank"
        assert {whole.export.key(one.name)["problem"] for one in questions} == {name.split()[0]}
        assert len({one.mark for one in questions}) == 1


def _gap_count(part):
    if part["kind"] == "table":
        return sum(cell is not None for row in part["answer"] for cell in row)
    return len(part["answer"]) if part["kind"] in ("matching", "ordering") else 1


def test_each_gap_has_its_share_of_the_keys_points(whole):
    for question in (one for one in whole.asked if one.type == "cloze"):
        parts = whole.parts(question)
        total = sum(part["points"] for part in parts)
        dues = [p["points"] / _gap_count(p) for p in parts for _ in range(_gap_count(p))]
        got = [gap.weight / question.mark * total for gap in question.gaps]
        assert got == pytest.approx(dues), question.category


def test_a_scaled_pool_tells_the_teacher_the_exams_points(tmp_path, exam):
    path = exam('[[question]]\nproblem = "sample/share"\npoints = 1.5')
    assert b"maximum mark of 1.5." in Export(tmp_path, path, to="moodle", banks=()).data


def test_questions_have_identifiers_tags_and_solutions(whole):
    assert len({one.idnumber for one in whole.asked}) == len(whole.asked)
    for question in whole.asked:
        family = whole.export.key(question.name)["problem"].split("/")[0]
        assert question.tags[0] == question.name.split()[0] == family
        assert len(question.tags) == 2
        assert "Answer:" in question.feedback


def test_no_gap_is_left_as_text_and_no_dropdown_holds_mathematics(whole):
    for question in whole.asked:
        assert not re.search("NUMERICAL|MULTI(CHOICE|RESPONSE)", question.text)
        for gap in (gap for gap in question.gaps if gap.kind == "dropdown"):
            assert not any(re.search(r"<|\\\(", answer.text) for answer in gap.answers)


@pytest.mark.parametrize(
    ("part", "kind"),
    [
        (NUMBER, "numerical"),
        ("YesNo('y', 'So?', answer=True)", "multichoice"),
        (ticks(2), "multichoice"),
        ("Ordering('o', 'Sort.', options={'a': 'x', 'b': 'y'}, answer=['b', 'a'])", "matching"),
        (
            "Matching('m', 'Sort.', items={'a': '2', 'b': '4', 'c': '5'}, reuse=True, "
            "options={'e': 'even', 'o': 'odd', 'n': 'none'}, answer=dict(a='e', b='e', c='o'))",
            "matching",
        ),
        ("Written('w', 'Why?', answer='So.', rubric=['Says so.'])", "essay"),
        ("NumberTable('t', 'Fill.', answer=[[1, 2]], columns=['a', 'b'])", "cloze"),
        ("NumberTable('t', 'Fill.', answer=[[Given(1), 2]], columns=['a', 'b'])", "cloze"),
    ],
)
def test_a_lone_task_has_moodles_own_type(own, part, kind):
    found = own(problem(part))
    assert [one.type for one in found.asked] == [kind]
    assert found.check_marking()
    if kind in ("multichoice", "matching"):
        assert (b"<shuffleanswers>false<" in found.export.data) == part.startswith("YesNo")


@pytest.mark.parametrize("right", range(1, 12))
def test_any_number_of_right_ticks_shares_the_mark(own, right):
    found = own(problem(ticks(right)))
    assert found.check_marking() == {"multiple"}
    assert found.asked[0].type == ("multichoice" if right <= 10 else "cloze")


def test_a_table_of_one_entry_keeps_half_a_point(tmp_path, exam, bank):
    folder = bank(problem("NumberTable('t', 'Fill.', answer=[[Given(1), 2]], columns=['a', 'b'])"))
    path = exam('[[question]]\nproblem = "own/one"\npoints = 0.5')
    found = imported(tmp_path, path, banks=[folder])
    assert found.check_marking() == {"table"}
    assert b"maximum mark of 0.5." in found.export.data


def test_a_lone_task_keeps_fractional_points(tmp_path, exam):
    path = exam('[[question]]\nproblem = "sample/total"\npoints = 1.5')
    found = imported(tmp_path, path, banks=())
    assert found.asked[0].mark == 1.5
    assert b"maximum mark of 1.5." in found.export.data


def test_a_lopsided_interval_shows_the_keys_answer_first(own):
    found = own(problem("Number('p', 'Chance?', answer=1, decimals=2, within=(0, 1))"))
    [gap] = found.asked[0].gaps
    assert gap.answers[0].text == "1.00"
    assert [gap.mark(typed) for typed in ("0.9949", "0.995", "1", "1.001")] == [0, 1, 1, 0]


@pytest.mark.parametrize(
    ("low", "high", "written"),
    [
        ("0.000000145", "0.000000155", ("0.00000015", "0.000000005")),
        (f"{10**30}.25", f"{10**30}.75", (f"{10**30}.5", "0.25")),
        ("-2600", "-2400", ("-2500", "100")),
    ],
)
def test_numbers_are_plain_decimals_with_every_digit(low, high, written):
    span = NumberRange(Decimal(low), Decimal(low), Decimal(high))
    assert typed_answers(Numeric(span, ()))[-1][:2] == written


def test_the_width_of_a_box_does_not_hint_at_its_answer(sample):
    boxes = [gap for gap in sample.asked[0].gaps if gap.kind == "number"]
    assert {max(len(answer.text) for answer in gap.answers) for gap in boxes} == {10}


def test_a_label_and_a_unit_stand_beside_the_box(sample, own):
    assert r"\(n\) = {#1} kg" in sample.asked[0].text
    part = "Number('n', 'Mass?', answer=7, label='$m$', unit='kg')"
    text = own(problem(part, text="Not \\_\\_\\_\\_\\_\\_ here.")).asked[0].text
    assert [seen(side) for side in re.split("_{5,}", text)][1:] == [" kg"]
    assert "Not ______ here." in seen(text)


def test_figures_are_embedded_in_each_field_that_shows_them(sample):
    sketch = sample.by_part("sketch")
    assert 'alt="Two points in a box."' in sketch.text
    assert 'alt="Blank axes."' in sketch.text
    assert 'alt="A secret diagonal."' in sketch.feedback
    assert 'alt="A secret diagonal."' in sketch.guide


def test_only_markers_see_the_rubric(sample):
    why = sample.by_part("why")
    assert "Says why." in why.guide
    assert "Says why." not in why.text + why.feedback
    assert not any("secret" in (one.name + one.text).lower() for one in sample.asked)


@pytest.mark.parametrize("guards", [GUARDS_OF_4_5, LATER_GUARDS])
def test_hostile_text_arrives_as_typed(tmp_path, guards):
    found = Imported(partial(read, guards=guards), tmp_path, "hostile", to="moodle")
    assert found.check_marking() == {"number", "choice", "multiple", "matching", "written"}
    cloze, essay = found.asked
    assert rf"Stem {HOSTILE} and \(\nu = \frac{{c}}{{\{{2\}}}} < 3\)." in seen(cloze.text)
    assert seen(cloze.gaps[0].fitting(3).feedback) == f"Slip {HOSTILE}"
    assert f"={HOSTILE}" in [seen(answer.text) for answer in cloze.gaps[1].answers]
    assert f"Lesson {HOSTILE}" in seen(cloze.feedback)
    assert f"Has {HOSTILE}" in seen(essay.guide)


@AWKWARD
def test_text_that_looks_like_cloze_syntax_arrives_as_typed(own, words):
    found = own(awkward(words))
    assert found.check_marking() == {"number", "choice", "matching"}
    assert read(found.export.data, LATER_GUARDS) == found.questions
    [question] = found.asked
    assert f"Stem {words}" in seen(question.text)
    assert seen(question.gaps[0].fitting(2).feedback) == f"Slip {words}"


@pytest.mark.parametrize("part", ["number", "choice", "several", "match"])
def test_hostile_text_arrives_in_moodles_own_types(tmp_path, exam, part):
    path = exam(f'[[question]]\nproblem = "hostile/text"\nparts = ["{part}"]')
    found = imported(tmp_path, path, banks=())
    assert found.asked[0].type != "cloze"
    assert found.check_marking()
    assert HOSTILE in seen(found.asked[0].text)


def test_an_exams_title_instructions_and_time_are_carried(tmp_path, exam):
    top = f"title = '/{HOSTILE} a/b/'\nminutes = 45\ninstructions = 'Work **alone**.'"
    note, question = read(Export(tmp_path, exam(top=top), to="moodle", banks=()).data)
    assert (note.type, note.category) == ("description", (f"/{HOSTILE} a/b/",))
    assert note.text == "<p>Work <strong>alone</strong>.</p><p>Time allowed: 45 minutes.</p>"
    assert question.category == (*note.category, "Question 1: sample/share")


def test_a_category_name_is_cut_to_what_moodle_can_store(tmp_path, exam):
    path = exam(top=f"title = '{'R&D ' * 40}'")
    title = read(Export(tmp_path, path, to="moodle", banks=()).data)[-1].category[0]
    assert re.fullmatch("(R&D )+R?&?D?…", title)


def test_the_same_input_gives_the_same_bytes(sample, tmp_path):
    assert Export(tmp_path, "sample/every-kind", to="moodle").data == sample.export.data


def _paths(node, above=""):
    here = f"{above}/{node.tag}"
    return {here, *(f"{here}@{name}" for name in node.attrib)}.union(
        *(_paths(child, here) for child in node)
    )


def test_the_structure_is_that_of_moodles_own_exports(whole):
    folder = ROOT.parent / "shared" / "lms" / "samples" / "moodle"
    if not folder.is_dir() and "CI" not in os.environ:
        pytest.skip(f"Moodle's sample files are not in {folder}")
    theirs = set().union(*(_paths(ElementTree.parse(f).getroot()) for f in folder.glob("*.xml")))
    ours = ElementTree.fromstring(whole.export.data)
    shown = [one for one in ours if one.get("type") in ("category", "cloze", "multichoice")]
    extra = set().union(*(_paths(one, "/quiz") for one in shown)) - theirs
    # The samples have no tags, and are older than the other two.
    assert {p for p in extra if not re.search("/tags|@path|/showstandardinstruction", p)} == set()


def test_a_short_answer_accepts_its_spellings_and_no_others(own):
    asked = {entry_in(one.text): one for one in own(short_answers()).asked}
    assert len(asked) == len(SPELLINGS) and asked.pop(Entry("y ~ x")).type == "essay"
    for entry, question in asked.items():
        assert question.type == "shortanswer" and "_____" not in question.text
        entry.check(question.gaps[0].mark_text)


@pytest.mark.parametrize("guards", [GUARDS_OF_4_5, LATER_GUARDS])
def test_short_answers_share_a_cloze_question(tmp_path, bank, guards):
    export = Export(tmp_path, "own", to="moodle", banks=[bank(short_answers(together=True))])
    cloze, essay = read(export.data, guards)
    assert (cloze.type, essay.type, entry_in(essay.text)) == ("cloze", "essay", Entry("y ~ x"))
    for spelling, gap in zip((s for s in SPELLINGS if s != "y ~ x"), cloze.gaps, strict=True):
        Entry(spelling).check(gap.mark_text)
        assert max(len(answer.text) for answer in gap.answers) >= 30, "its width is no hint"
