"""Blackboard's export package, read as its sample is laid out."""

import io
import re
from decimal import Decimal
from zipfile import ZipFile

import one_task
import pytest
from exporting import HOSTILE, Export
from lxml import etree
from one_task import Question, bank_in, exam_in, family_in, images_in, shared, words
from short_answers import SPELLINGS, entry_in, equals_any, short_answers

pytestmark = pytest.mark.xdist_group("blackboard")

BB = "{http://www.blackboard.com/content-packaging/}"
KINDS = {
    "Numeric": "number",
    "Fill in the Blank": "text",
    "Multiple Choice": "single",
    "Multiple Answer": "several",
    "Matching": "match",
    "Essay": "essay",
}


def texts(node, path):
    return [one.text or "" for one in node.xpath(f"{path}//mat_formattedtext")]


def read(item):
    [stem] = texts(item, ".//flow[@class='QUESTION_BLOCK']")
    [solution] = texts(item, "itemfeedback[@ident='incorrect']")
    kind = KINDS[item.findtext(".//bbmd_questiontype")]
    points = float(item.find(".//decvar").get("maxvalue"))
    question = Question(item.get("title"), kind, points, stem, solution)
    correct = item.find(".//respcondition[@title='correct']/conditionvar")
    idents = item.xpath(".//response_label/@ident")
    question.options = texts(item, ".//response_label")
    if kind == "number":
        question.right = tuple(Decimal(correct.findtext(end)) for end in ("vargte", "varlte"))
    elif kind == "text":
        question.right = item.xpath(".//varequal[@case='No']/text()")
    elif kind == "single":
        question.right = idents.index(correct.findtext("varequal"))
        question.feedback = [texts(item, f"itemfeedback[@ident='{one}']")[0] for one in idents]
    elif kind == "several":
        assert correct.xpath("and//varequal/text()") == idents
        question.right = {idents.index(one.text) for one in correct.findall("and/varequal")}
    elif kind == "match":
        chosen = {one.get("respident"): one.text for one in item.iter("varequal")}
        question.items = texts(item, ".//flow[@class='RESPONSE_BLOCK']")
        question.options = texts(item, "presentation/flow/flow[@class='RIGHT_MATCH_BLOCK']")
        question.right = [
            row.xpath(".//response_label/@ident").index(chosen[row.get("ident")])
            for row in item.iter("response_lid")
        ]
    else:
        [question.guide] = texts(item, "itemfeedback[@ident='solution']")
    return question


class Package(Export):
    def __init__(self, folder, *sources, **options):
        super().__init__(folder, *sources, to="blackboard", **options)
        self.zip = ZipFile(io.BytesIO(self.data))
        self.pools = self.resources("assessment/x-bb-qti-pool")
        [self.test] = self.resources("assessment/x-bb-qti-test").values()
        self.items = [item for pool in self.pools.values() for item in pool.iter("item")]
        self.questions = list(map(read, self.items))

    def resources(self, kind):
        manifest = etree.fromstring(self.zip.read("imsmanifest.xml"))
        return {
            one.get("identifier"): etree.fromstring(self.zip.read(one.get(f"{BB}file")))
            for one in manifest.xpath("resources/resource[@type=$kind]", kind=kind)
        }

    def of_kind(self, kind):
        found = [item for item in self.items if item.findtext(".//bbmd_questiontype") == kind]
        assert found
        return found


@pytest.fixture(scope="module")
def bank(tmp_path_factory):
    return Package(tmp_path_factory.mktemp("blackboard"), banks=())


def test_every_problem_marks_as_its_key(bank):
    one_task.check_whole_bank(bank.questions, bank)


def shapes(item):
    """The place of each element below the item, with the classes that give it its meaning."""
    return {
        tuple((one.tag, one.get("class")) for one in (node, *node.iterancestors()))[:-3]
        for node in item.xpath("*[not(self::itemmetadata)]//*")
    }


@pytest.mark.parametrize("kind", ["Multiple Choice", "Multiple Answer", "Matching", "Essay"])
def test_questions_are_laid_out_as_in_the_sample(bank, kind):
    sample = etree.parse(shared("samples/blackboard/sample_blackboard_qti.dat"))
    [known] = sample.xpath("//item[.//bbmd_questiontype=$kind]", kind=kind)
    assert read(known).kind == KINDS[kind]
    for item in bank.of_kind(kind):
        assert shapes(item) <= shapes(known)


def test_the_test_draws_one_question_from_each_pool(bank):
    blocks = bank.test.xpath("//section[sectionmetadata/bbmd_sectiontype='Random Block']")
    assert [block.findtext(".//sourcebank_ref") for block in blocks] == list(bank.pools)
    for block, pool in zip(blocks, bank.pools.values(), strict=True):
        assert block.findtext(".//selection_number") == "1"
        kinds, points = (
            set(pool.xpath(f"//itemmetadata/{name}/text()"))
            for name in ("bbmd_questiontype", "qmd_absolutescore_max")
        )
        assert set(block.xpath(".//selection_metadata/text()")) == kinds
        assert {block.findtext(".//qmd_weighting")} == points
    assert b"cx.package.info.version=6.0" in bank.zip.read(".bb-package-info")


def test_a_number_is_the_middle_of_its_range(bank):
    for item in bank.of_kind("Numeric"):
        low, high, middle = (item.findtext(f".//{t}") for t in ("vargte", "varlte", "varequal"))
        assert Decimal(low) + Decimal(high) == 2 * Decimal(middle)
        assert "E" not in (low + high + middle).upper()


def test_ticking_every_box_earns_nothing(bank):
    for item in bank.of_kind("Multiple Answer"):
        assert item.findtext(".//bbmd_partialcredit") == "false"
        assert item.find(".//and/not") is not None


def test_a_matching_is_one_to_one_and_shares_its_points(bank):
    for item in bank.of_kind("Matching"):
        right = read(item).right
        assert len(set(right)) == len(right)
        shares = item.xpath(".//setvar[@variablename='PartialCreditPercent']/text()")
        shares = list(map(Decimal, shares))
        assert sum(shares) == 100 and max(shares) - min(shares) <= Decimal("0.01")
        assert item.findtext(".//bbmd_partialcredit") == "true"


def test_mathematics_is_mathml_and_only_images_close_themselves(bank):
    markup = "".join(text for item in bank.items for text in texts(item, "."))
    assert "<mfrac>" in markup and r"\(" not in markup
    assert set(re.findall(r"<(\w+)[^<>]*/>", markup)) == {"img"}


def test_each_image_is_a_raster_linked_to_its_question(bank):
    [links] = bank.resources("course/x-bb-csresourcelinks").values()
    shown = set()
    for item in bank.items:
        for image in images_in(*(text for text in texts(item, ".") if "<img" in text)):
            xid = image.get("src").removeprefix("@X@EmbeddedFile.requestUrlStub@X@bbcswebdav/xid-")
            path = f"csfiles/home_dir/__xid-{xid}.png"
            assert image.get("alt") and bank.zip.read(path).startswith(b"\x89PNG")
            assert (
                etree.fromstring(bank.zip.read(f"{path}.xml"))
                .findtext(".//{*}identifier")
                .startswith(f"{xid}#")
            )
            shown.add((item.findtext(".//bbmd_asi_object_id"), xid))
    assert shown
    assert shown == {(link.findtext("parentId"), link.findtext("resourceId")) for link in links}


def test_identifiers_are_unique_and_stable(bank, tmp_path):
    documents = (*bank.pools.values(), bank.test)
    ids = [one.text for document in documents for one in document.iter("bbmd_asi_object_id")]
    assert len(set(ids)) == len(ids)
    first = Package(tmp_path, "sample", variants=2)
    assert Package(tmp_path, "sample", variants=2).data == first.data


def test_text_arrives_as_typed(tmp_path):
    questions = Package(tmp_path, "hostile").questions
    one_task.check_hostile(questions)
    assert f"Has {HOSTILE}" in words(questions[-1].guide)


def test_text_is_not_taken_for_a_template_variable_or_the_end_of_cdata(tmp_path):
    banks = bank_in(tmp_path, '"@X@user.id@X@ $a[b[c]]>d$"', 'q.Number("n", "What?", answer=1)')
    [question] = Package(tmp_path, "own", banks=banks).questions
    assert "@X@" not in question.stem
    assert words(question.stem).startswith("@X@user.id@X@ a[b[c]]>d")


def test_a_student_sees_no_secret(tmp_path):
    package = Package(tmp_path, "sample/every-kind")
    one_task.check_secrecy(package.questions)
    assert {item.findtext(".//qmd_instructornotes") for item in package.items} == {"sample, hard"}


def test_an_exam_keeps_its_title_instructions_time_and_points(tmp_path):
    [test] = Package(tmp_path, exam_in(tmp_path), variants=3).test
    assert test.get("title") == '=Mid <term> & "more"'
    assert words(*texts(test, "rubric")) == "Use no notes, and x<2."
    assert words(*texts(test, "presentation_material")) == "Time allowed: 45 minutes."
    assert test.findtext("assessmentmetadata/qmd_absolutescore_max") == "5"


def test_a_short_answer_accepts_its_spellings_and_no_others(tmp_path):
    package = Package(tmp_path, "own", banks=family_in(tmp_path, short_answers()))
    essays = {entry_in(one.stem).spelling for one in package.questions if one.kind == "essay"}
    assert len(package.questions) == len(SPELLINGS) and essays == {"NaCl", "@X@a@X@"}
    for question in (one for one in package.questions if one.kind != "essay"):
        entry_in(question.stem).check(equals_any(question.right), has_feedback=False)
    sample = etree.parse(shared("samples/blackboard/sample_blackboard_qti.dat"))
    [known] = sample.xpath("//item[.//bbmd_questiontype='Fill in the Blank']")
    assert read(known).right == ["frog"]
    assert all(shapes(item) <= shapes(known) for item in package.of_kind("Fill in the Blank"))
