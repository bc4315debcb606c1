"""Canvas's QTI 1.2, read by the rules that its two importers follow."""

import io
import re
import runpy
from copy import deepcopy
from decimal import Decimal
from html import escape
from zipfile import ZipFile

import one_task
import pytest
from exporting import Export
from lxml import etree
from one_task import Question, bank_in, exam_in, family_in, images_in, shared, words
from short_answers import SPELLINGS, entry_in, equals_any, short_answers

from quizgen.core.errors import QuizgenError

pytestmark = pytest.mark.xdist_group("canvas")

KINDS = {
    "numerical_question": "number",
    "short_answer_question": "text",
    "multiple_choice_question": "single",
    "multiple_answers_question": "several",
    "matching_question": "match",
    "essay_question": "essay",
}


def xml(data):
    """The document, without its namespace."""
    return etree.fromstring(re.sub(rb' xmlns="[^"]*"', b"", data, count=1))


def fields(node):
    # New Quizzes takes the very next node for a label's value, be it only white space.
    assert all(label.tail is None for label in node.iter("fieldlabel"))
    return {label.text: label.getnext().text for label in node.iter("fieldlabel")}


def read(item):
    feedback = {one.get("ident"): one.findtext(".//mattext") for one in item.iter("itemfeedback")}
    assert set(item.xpath(".//displayfeedback/@linkrefid")) == set(feedback)
    metadata = fields(item)
    question = Question(
        item.get("title"),
        KINDS[metadata["question_type"]],
        float(metadata["points_possible"]),
        item.findtext("presentation//mattext"),
        feedback["general_fb"],
    )
    scoring = item.xpath(".//respcondition[setvar > 0]/conditionvar")
    labels = item.xpath("presentation/response_lid[1]//response_label")
    idents = [label.get("ident") for label in labels]
    question.options = [label.findtext(".//mattext") for label in labels]
    question.feedback = [feedback.get(f"{ident}_fb") for ident in idents]
    if question.kind == "number":
        question.right = tuple(Decimal(scoring[0].findtext(end)) for end in ("vargte", "varlte"))
    elif question.kind == "text":
        # Classic takes every spelling that an item tests for a right one.
        question.right = item.xpath(".//varequal/text()")
        assert question.right == [one.text for one in scoring[0]]
    elif question.kind == "single":
        [question.right] = [idents.index(one.findtext("varequal")) for one in scoring]
    elif question.kind == "several":
        question.right = {idents.index(one.text) for one in scoring[0].findall("and/varequal")}
    elif question.kind == "match":
        pairs = {one[0].get("respident"): idents.index(one[0].text) for one in scoring}
        rows = item.findall("presentation/response_lid")
        question.items = [row.findtext("material/mattext") for row in rows]
        question.right = [pairs[row.get("ident")] for row in rows]
        question.options = list(map(escape, question.options))
    return question


class Package(Export):
    def __init__(self, folder, *sources, **options):
        super().__init__(folder, *sources, to="canvas", **options)
        self.zip = ZipFile(io.BytesIO(self.data))
        self.manifest = xml(self.zip.read("imsmanifest.xml"))
        [self.name] = self.manifest.xpath("//resource[@type='imsqti_xmlv1p2']/file/@href")
        self.quiz = xml(self.zip.read(self.name))
        self.items = self.quiz.findall(".//item")
        self.questions = list(map(read, self.items))

    def of_kind(self, kind):
        found = [item for item in self.items if KINDS[fields(item)["question_type"]] == kind]
        assert found
        return found

    @property
    def settings(self):
        [dependency] = self.manifest.xpath("//dependency/@identifierref")
        [name] = self.manifest.xpath("//resource[@identifier=$id]/@href", id=dependency)
        assert name == f"{self.name.split('/')[0]}/assessment_meta.xml"
        return xml(self.zip.read(name))


@pytest.fixture(scope="module")
def bank(tmp_path_factory):
    return Package(tmp_path_factory.mktemp("canvas"), banks=(), variants=2)


def test_every_problem_marks_as_its_key(bank):
    one_task.check_whole_bank(bank.questions, bank)


def test_the_quiz_is_valid(bank, tmp_path):
    errors = runpy.run_path(str(shared("schemas/validate.py")))["errors"]
    for package in (bank, Package(tmp_path, "hostile", "sample")):
        assert errors(package.zip.read(package.name)) == []


def shapes(root):
    """Each element's place, and each attribute's."""
    found = set()
    for node in root.iter(etree.Element):
        path = "/".join(one.tag for one in (node, *node.iterancestors()))
        found |= {path, *(f"{path}@{name}" for name in node.attrib)}
    return found


def test_nothing_is_written_that_canvas_does_not_write(bank):
    samples = [xml(path.read_bytes()) for path in shared("samples/canvas").rglob("*.xml")]
    known = set().union(*map(shapes, samples))
    # The samples have fewer kinds of question inside groups than outside them.
    known |= {shape.replace("item/section/a", "item/section/section/a") for shape in known}
    for document in (bank.quiz, bank.manifest, bank.settings):
        assert shapes(document) - known == set()


def test_the_manifest_lists_every_file_and_no_later_qti(bank):
    folder = bank.quiz.find("assessment").get("ident")
    assert bank.name == f"{folder}/{folder}.xml"
    assert {"imsmanifest.xml", *bank.manifest.xpath("//file/@href")} == set(bank.zip.namelist())
    assert b"imsqti_v2" not in bank.zip.read("imsmanifest.xml")
    assert b'xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2"' in bank.zip.read(bank.name)


def test_each_group_gives_one_variant_for_the_points_of_all(bank):
    groups = bank.quiz.findall("assessment/section/section")
    assert len(groups) == bank.result.pools
    assert sum(len(group.findall("item")) for group in groups) == bank.result.questions
    for group in groups:
        assert group.findtext("selection_ordering/selection/selection_number") == "1"
        points = {fields(item)["points_possible"] for item in group.iter("item")}
        assert points == {group.findtext(".//selection_extension/points_per_item")}


def test_identifiers_are_unique_and_stable(bank, tmp_path):
    idents = bank.quiz.xpath("//item/@ident | //section/@ident")
    assert len(set(idents)) == len(idents)
    assert all(re.fullmatch(r"[a-z]\w*", ident, re.ASCII) for ident in idents)
    first = Package(tmp_path, "sample", variants=2)
    assert Package(tmp_path, "sample", variants=2).data == first.data


def test_a_number_has_one_plain_range_within_four_decimals(bank):
    for item in bank.of_kind("number"):
        assert item.find("presentation/response_str/render_fib").get("fibtype") == "Decimal"
        tests = item.xpath(".//conditionvar//*[not(self::other)]")
        assert [test.tag for test in tests] == ["vargte", "varlte"]
        assert all(re.fullmatch(r"-?\d+(\.\d{1,4}0*)?", test.text) for test in tests)


def test_a_tiny_number_is_rescaled(tmp_path):
    banks = bank_in(tmp_path, 'q.Number("n", "What?", answer=q.Rational(3, 10**5), decimals=6)')
    [question] = Package(tmp_path, "own", banks=banks).questions
    assert question.right == (Decimal("0.295"), Decimal("0.305"))
    assert "multiply it by 10,000" in question.stem


def test_several_answers_are_one_and_that_names_every_option(bank):
    for item in bank.of_kind("several"):
        [test] = item.findall(".//and")
        assert test.xpath("node()//text()") == item.xpath(".//response_label/@ident")
        assert test.text is None and all(child.tail is None for child in test)
        assert test.find("not") is not None


def test_the_score_comes_after_the_feedback_and_options_go_by_position(bank):
    for item in bank.of_kind("single") + bank.of_kind("several"):
        assert item.findall(".//respcondition")[-1].findtext("setvar") == "100"
        idents = item.xpath(".//response_label/@ident")
        assert idents == [str(1001 + place) for place in range(len(idents))]


def test_a_matching_adds_equal_shares_and_its_menus_are_plain(bank):
    for item in bank.of_kind("match"):
        shares = item.findall(".//setvar")
        assert len(shares) == len(item.findall(".//response_lid")) > 1
        assert {share.get("action") for share in shares} == {"Add"}
        assert [float(s.text) for s in shares] == pytest.approx([100 / len(shares)] * len(shares))
        for text in item.findall(".//response_label//mattext"):
            assert text.get("texttype") is None and "\\" not in text.text


def test_the_stem_is_one_text_and_mathematics_is_tex(bank):
    assert all(len(item.findall("presentation/material/mattext")) == 1 for item in bank.items)
    assert any(r"\(" in question.stem for question in bank.questions)
    assert not any("<math" in text for text in bank.quiz.xpath("//mattext/text()"))
    assert not any("solution" in ident for ident in bank.quiz.xpath("//itemfeedback/@ident"))


def test_images_are_described_files_with_plain_names(bank):
    images = images_in(*bank.quiz.xpath("//mattext[contains(., '<img')]/text()"))
    sources = {image.get("src") for image in images}
    assert sources == set(bank.manifest.xpath("//resource[@type='webcontent']/file/@href"))
    assert images and all(image.get("alt") for image in images)
    for source in sources:
        assert re.fullmatch(r"images/figure-[0-9a-f]{16}\.png", source)
        assert bank.zip.read(source).startswith(b"\x89PNG")


def test_a_stem_that_canvas_would_discard_is_refused(tmp_path):
    banks = bank_in(tmp_path, '"word " * 3300', 'q.Number("n", "What?", answer=1)')
    with pytest.raises(QuizgenError, match=r"own/only.*16,384.*--exclude own/only"):
        Package(tmp_path, "own", banks=banks)
    assert not list(tmp_path.glob("canvas*"))


def test_a_stem_just_within_the_limit_is_kept(tmp_path):
    banks = bank_in(tmp_path, '"w&rd " * 1800', 'q.Number("n", "What?", answer=1)')
    [question] = Package(tmp_path, "own", banks=banks).questions
    assert 16_000 < len(question.stem) <= 16_384


def test_a_figure_that_no_font_can_letter_is_refused(tmp_path):
    plot = 'q.Plot(q.Points([(0, 0), (1, 1)]), x="\\U0010fffd", y="y", description="Dots.")'
    banks = bank_in(tmp_path, plot, 'q.Number("n", "What?", answer=1)')
    with pytest.raises(QuizgenError, match=r"own/only.*no font"):
        Package(tmp_path, "own", banks=banks)


def test_text_arrives_as_typed(tmp_path):
    one_task.check_hostile(Package(tmp_path, "hostile").questions)


def test_a_student_sees_the_label_and_unit_but_no_secret(tmp_path):
    questions = Package(tmp_path, "sample/every-kind").questions
    one_task.check_secrecy(questions)
    assert words(questions[0].stem).endswith(r"The unit is kg: type the number alone.\(n\) =")
    assert not any("Says why" in question.solution for question in questions)


def test_an_exam_keeps_its_title_instructions_time_and_points(tmp_path):
    package = Package(tmp_path, exam_in(tmp_path), variants=3)
    settings = {child.tag: child.text for child in package.settings}
    assert settings["title"] == package.quiz[0].get("title") == '=Mid <term> & "more"'
    assert settings["description"] == r"<p>Use <strong>no</strong> notes, and \(x &lt; 2\).</p>"
    assert settings["time_limit"] == fields(package.quiz[0][0])["qmd_timelimit"] == "45"
    assert (settings["points_possible"], settings["available"]) == ("5", "false")
    assert settings["shuffle_answers"] == "false"


def test_a_short_answer_accepts_its_spellings_and_no_others(tmp_path):
    package = Package(tmp_path, "own", banks=family_in(tmp_path, short_answers()))
    essays = {entry_in(one.stem).spelling for one in package.questions if one.kind == "essay"}
    assert len(package.questions) == len(SPELLINGS) and essays == {"NaCl"}
    for question in (one for one in package.questions if one.kind != "essay"):
        entry_in(question.stem).check(equals_any(question.right), has_feedback=False)
    errors = runpy.run_path(str(shared("schemas/validate.py")))["errors"]
    assert errors(package.zip.read(package.name)) == []
    sample = xml(shared("samples/canvas/all_canvas_simple_1.2.xml").read_bytes())
    [known] = sample.xpath("//item[.//fieldentry='short_answer_question']")
    for item in package.of_kind("text"):
        assert shapes(deepcopy(item)) <= shapes(deepcopy(known))
