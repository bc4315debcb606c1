"""OLX: marked by Open edX's own engine, and its structure checked by olxcleaner."""

import gettext
import io
import re
import tarfile
from copy import deepcopy
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from unittest.mock import Mock

import django
import olxcleaner
import pytest
from attempts import AWKWARD, BY_A_PERSON, attempts, parts_with_mistakes
from django.conf import settings
from django.template.loader import render_to_string
from exporting import CODE, HOSTILE, Export
from lxml import etree, html
from short_answers import SPELLINGS, entry_in, short_answers
from support import SAMPLE_BANK

pytestmark = [
    pytest.mark.xdist_group("openedx"),
    # The engine's own libraries give one for every number read.
    pytest.mark.filterwarnings("ignore::DeprecationWarning"),
]

BLOCKS = ("problem", "openassessment")


class Course(Export):
    def __init__(self, folder, *sources, **options):
        super().__init__(folder, *sources, to="openedx", **options)
        with tarfile.open(fileobj=io.BytesIO(self.data)) as archive:
            self.files = {
                one.name.removeprefix("course/"): archive.extractfile(one).read() for one in archive
            }
        self.root = etree.fromstring(self.files["course/course.xml"])
        self.pools = [
            etree.fromstring(self.files[f"vertical/{name}.xml"]).find("library_content")
            for name in self.root.xpath("//vertical[not(*)]/@url_name")
        ]

    def blocks(self, problem):
        found = (block for pool in self.pools for block in pool.iter(*BLOCKS))
        return [block for block in found if self.key(title_of(block))["problem"] == problem]


def title_of(block):
    return block.get("display_name") or block.findtext("title")


def worth(block):
    return float(block.get("weight") or block.xpath(".//option/@points")[-1])


@pytest.fixture(scope="module")
def everything(tmp_path_factory):
    """The whole bundled bank, with the samples of every kind of part and of awkward text."""
    folder, own = tmp_path_factory.mktemp("openedx"), tmp_path_factory.mktemp("bank")
    (own / "own.py").write_text(f"from quizgen import *\n{AWKWARD}", encoding="utf-8")
    course = Course(folder, banks=(SAMPLE_BANK, own))
    course.parts = parts_with_mistakes(course, folder, banks=(SAMPLE_BANK, own))
    return course


@pytest.fixture(scope="module")
def engine():
    """Makes a LoncapaProblem that draws its inputs with Open edX's own templates."""
    if not settings.configured:
        # The package cannot be imported until Django has its settings.
        folder = Path(find_spec("xblocks_contrib").origin).parent / "problem/capa/templates"
        backend = {"BACKEND": "django.template.backends.django.DjangoTemplates", "DIRS": [folder]}
        settings.configure(TEMPLATES=[backend], STATIC_URL="/static/")
        django.setup()
    from xblocks_contrib.problem.capa.capa_problem import LoncapaProblem

    system = Mock(
        anonymous_student_id="student",
        i18n=gettext.NullTranslations(),
        render_template=render_to_string,
        STATIC_URL="/static/",
    )
    return lambda block: LoncapaProblem(
        etree.tostring(block, encoding="unicode"), "p", system, Mock(), seed=1
    )


def page_of(problem):
    return html.fromstring(problem.get_html())


def form(part, page, given):
    """What a browser would post."""

    def name(field):
        return field.get("name").removeprefix("input_").removesuffix("[]")

    fields = page.xpath("//input | //select")
    if part["kind"] in ("number", "table"):
        return dict(zip(map(name, fields), given, strict=True))
    if part["kind"] in ("choice", "multiple"):
        # The engine shuffles, and numbers its values in the file's order.
        values = sorted((one.get("value") for one in fields), key=lambda value: (len(value), value))
        ticks = [values[at] for at in given]
        return {name(fields[0]): ticks if part["kind"] == "multiple" else ticks[0]}
    if part["kind"] == "ordering":
        given = [given.index(option) for option in range(len(given))]
    return {name(one): one[at + 1].get("value") for one, at in zip(fields, given, strict=True)}


def share_earned(problem, answers):
    score = problem.calculate_score(problem.grade_answers(answers))
    return score["score"] / score["total"]


def test_the_engine_marks_every_problem_as_the_key_does(everything, engine):
    blocks = {code: [] for code in everything.keys}
    for pool in everything.pools:
        for block in pool.iter(*BLOCKS):
            blocks[CODE.search(title_of(block))[0]].append(block)
    assert len(blocks) > 100
    scales = set()
    for code, parts in everything.parts.items():
        for tag in BLOCKS:
            asked = [one for one in parts if (one["kind"] in BY_A_PERSON) == (tag != "problem")]
            written = [block for block in blocks[code] if block.tag == tag]
            for part, block in zip(asked, written, strict=True):
                scales.add(round(worth(block) / part["points"], 3))
                if tag != "problem":
                    continue
                problem = engine(block)
                page = page_of(problem)
                tries = attempts(part, ticks_earn_shares=False, places_earn_shares=True)
                for given, share, _ in tries:
                    earned = share_earned(problem, form(part, page, given))
                    assert earned == pytest.approx(share), (everything.keys[code]["problem"], given)
    assert len(scales) == 1, "essays need whole points, so all are scaled alike"


def test_an_empty_box_is_not_zero_and_a_fraction_is_a_number(everything, engine):
    zero, tiny = map(engine, everything.blocks("own/awkward")[:2])
    assert share_earned(zero, {"p_2_1": ""}) == 0
    assert share_earned(tiny, {"p_2_1": "-1/30000"}) == 1


def test_text_arrives_as_typed(everything, engine):
    *problems, essay = everything.blocks("hostile/text")
    seen = "".join(page_of(engine(block)).text_content() for block in problems)
    assert all(f"{start}{HOSTILE}" in seen for start in ("Stem ", "=", "%50% ", "First ", "One "))
    assert r"\(\nu = \frac{c}{\{2\}} < 3\)" in seen
    prompt = html.fromstring(essay.findtext("prompts/prompt/description")).text_content()
    assert f"Essay {HOSTILE}" in prompt and "Model" not in prompt
    assert f"Has {HOSTILE}" in essay.findtext("rubric/criterion/prompt")
    assert essay.get("show_rubric_during_response") == "False"


def test_text_that_the_engine_would_rewrite_is_kept(everything, engine):
    first, *_, choice, match = (page_of(engine(one)) for one in everything.blocks("own/awkward"))
    [item] = [one for one in match.xpath("//label") if one.text_content().strip() not in ("B", "C")]
    for shown in (first, choice, item, match.xpath("//select")[0]):
        text = shown.text_content().replace("\u2060", "")
        assert "$seed &#39; startouttext / <b>not bold</b> \\" in text


def test_feedback_and_the_solution_wait_to_be_earned(everything, engine):
    _, choice, *_, last, _ = everything.blocks("hostile/text")
    problem = engine(choice)
    [slip] = page_of(problem).xpath("//label[contains(., '%50%')]/preceding-sibling::input/@value")
    hint = problem.grade_answers({"p_2_1": slip}).get_msg("p_2_1")
    assert f"Slip {HOSTILE}" in html.fromstring(str(hint)).text_content()
    problem = engine(last)
    assert "Lesson" not in problem.get_html()
    solution = problem.get_question_answers()["p_solution_1"]
    assert f"Lesson {HOSTILE}" in html.fromstring(solution).text_content()
    assert everything.root.find(".//sequential").get("showanswer") == "past_due"


def complaints(course, folder, opened):
    """olxcleaner does not look inside a pool, so an `opened` one is replaced by its blocks."""
    for name, data in course.files.items():
        if opened and name.startswith("vertical/"):
            unit = etree.fromstring(data)
            unit[:] = [deepcopy(block) for block in unit.iter(*BLOCKS)]
            data = etree.tostring(unit)
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    _, store, _ = olxcleaner.validate(str(folder), allowed_xblocks=["library_content"])
    # Dates and the course's picture are the instructor's to set.
    unset = ("start", "end", "course_image", "submission_start", "submission_due")
    expected = tuple(f"does not have the required setting '{name}'." for name in unset)
    return [one.description for one in store.errors if not one.description.endswith(expected)]


@pytest.mark.parametrize("opened", [False, True])
def test_olxcleaner_accepts_the_course(everything, tmp_path, opened):
    assert complaints(everything, tmp_path, opened) == []


def test_figures_are_packed_and_described(everything):
    images = [image for pool in everything.pools for image in pool.iter("img")]
    assert images
    assert all(one.get("alt") and one.get("src")[1:] in everything.files for one in images)


def test_an_exam_draws_one_variant_from_each_pool(exam, tmp_path):
    file = exam(
        '[[question]]\nproblem = "sample/share"\npoints = 3\n'
        '[[question]]\nproblem = "sample/total"\npoints = 1.5',
        f"title = '{HOSTILE}'\nminutes = 45\ninstructions = 'No **notes**.'",
    )
    course = Course(tmp_path, file, variants=3, banks=())
    assert complaints(course, tmp_path / "unpacked", opened=True) == []
    subsection = course.root.find(".//sequential")
    assert subsection.get("display_name") == HOSTILE
    assert subsection.get("default_time_limit_minutes") == "45"
    assert "".join(subsection.find(".//html").itertext()) == "No notes."
    for pool, points in zip(course.pools, (3, 1.5), strict=True):
        assert pool.get("max_count") == "1" and "sample/" not in pool.get("display_name")
        assert [sum(map(worth, variant.iter(*BLOCKS))) for variant in pool] == [points] * 3
    (tmp_path / "again").mkdir()
    assert Course(tmp_path / "again", file, variants=3, banks=()).data == course.data


def test_a_short_answer_accepts_its_spellings_and_no_others(tmp_path, bank, engine):
    def mark(problem, typed):
        marked = problem.grade_answers({"p_2_1": typed})
        hint = html.fragment_fromstring(marked.get_msg("p_2_1"), create_parent=True)
        return marked.is_correct("p_2_1"), hint.text_content()

    course = Course(tmp_path, "own", banks=[bank(short_answers())])
    blocks = [block for pool in course.pools for block in pool.iter(*BLOCKS)]
    asked = {entry_in("".join(block.itertext())): block for block in blocks}
    essays = {entry.spelling for entry, block in asked.items() if block.tag != "problem"}
    assert len(asked) == len(SPELLINGS) and essays == {"get_OR_make", "$seed"}
    for entry in (one for one in asked if one.spelling not in essays):
        problem = engine(asked[entry])
        # The block that shows a problem takes its hints out in this way.
        shown = re.sub("(?s)<stringequalhint.*?>.*?</stringequalhint>", "", problem.get_html())
        assert not re.search("other way|Why|additional_answer", shown)
        entry.check(partial(mark, problem))
