"""QTI 2.1 and 3.0: checked by the IMS schemas, and marked by Citolab's player."""

import io
import runpy
from functools import cache, partial
from itertools import chain
from zipfile import ZipFile

import browser
import pytest
from attempts import AWKWARD, BY_A_PERSON, attempts, parts_with_mistakes
from exporting import CODE, HOSTILE, Export
from lxml import etree
from qti_convert import upgrade_qti2_to_qti3
from short_answers import SPELLINGS, entry_in, short_answers
from support import ROOT, SAMPLE_BANK, invoke

pytestmark = pytest.mark.xdist_group("qti")

PLAYER = ROOT / "node_modules" / "@citolab" / "qti-components"
VALIDATOR = ROOT.parent / "shared" / "lms" / "schemas" / "validate.py"


class Package(Export):
    def __init__(self, folder, *sources, to, **options):
        super().__init__(folder, *sources, to=to, **options)
        self.to = to
        with ZipFile(io.BytesIO(self.data)) as archive:
            self.files = {name: archive.read(name) for name in archive.namelist()}

    def as_3(self, name):
        """A file in the one spelling that the player reads. Citolab's converter upgrades 2.1."""
        text = self.files[name].decode()
        return etree.fromstring(
            (text if self.to == "qti3" else upgrade_qti2_to_qti3(text)).encode()
        )

    @property
    def items(self):
        return [self.as_3(name) for name in self.files if name.startswith("q")]


@pytest.fixture(scope="module", params=["qti21", "qti3"])
def to(request):
    return request.param


@pytest.fixture(scope="module")
def everything(to, tmp_path_factory):
    """The whole bundled bank, with the samples of every kind of part and of awkward text."""
    folder, own = tmp_path_factory.mktemp(to), tmp_path_factory.mktemp("bank")
    (own / "own.py").write_text(f"from quizgen import *\n{AWKWARD}", encoding="utf-8")
    package = Package(folder, to=to, banks=(SAMPLE_BANK, own))
    package.parts = parts_with_mistakes(package, folder, banks=(SAMPLE_BANK, own))
    package.by_problem = {package.key(one.get("title"))["problem"]: one for one in package.items}
    return package


@pytest.fixture(scope="module")
def player(tmp_path_factory):
    if not PLAYER.exists():
        browser.missing("Citolab's player is not installed: run `make tools`")
    blank = tmp_path_factory.mktemp("player") / "index.html"
    blank.write_text('<!doctype html><meta charset="utf-8"><body></body>')
    with browser.page(locale="en-US") as page:
        page.goto(blank.as_uri())
        page.add_style_tag(path=PLAYER / "dist" / "item.css")
        page.add_script_tag(path=PLAYER / "cdn" / "index.global.js")
        page.add_script_tag(path=ROOT / "tests" / "qti_player.js")
        yield page


@cache
def validator():
    if not VALIDATOR.exists():
        browser.missing("the QTI schemas are not in ../shared/lms/schemas")
    return runpy.run_path(str(VALIDATOR))["errors"]


def assert_valid(package):
    errors = {n: validator()(data) for n, data in package.files.items() if n.endswith(".xml")}
    assert {name: found for name, found in errors.items() if found != []} == {}


def every(element, name):
    return element.findall(f".//{{*}}{name}")


def text_of(element):
    return "".join(element.itertext())


def xml(element):
    return etree.tostring(element, encoding="unicode")


def places(item, parts):
    """For each part, the interactions that take its answer, found by their order on the page."""
    found = iter(item.xpath("//*[@response-identifier]"))
    for part in parts:
        count = 1 if part["kind"] != "table" else sum(map(bool, chain(*part["accept"])))
        yield [next(found) for _ in range(count)]
    assert next(found, None) is None


def responses(part, interactions, given):
    names = [one.get("response-identifier") for one in interactions]
    if part["kind"] in ("number", "table"):
        return dict(zip(names, given, strict=True))
    if part["kind"] == "matching":
        sides = every(interactions[0], "qti-simple-match-set")
        items, options = ([one.get("identifier") for one in side] for side in sides)
        return {names[0]: [f"{i} {options[at]}" for i, at in zip(items, given, strict=True)]}
    chosen = [interactions[0][at].get("identifier") for at in given]
    return {names[0]: chosen[0] if part["kind"] == "choice" else chosen}


def test_every_file_is_valid(everything):
    assert len(everything.by_problem) == len(everything.keys) > 100
    assert_valid(everything)


def test_the_player_marks_every_problem_as_the_key_does(everything, player):
    for problem, item in everything.by_problem.items():
        parts = everything.parts[CODE.search(item.get("title"))[0]]
        cases, all_right, total = [({}, 0, False)], {}, 0
        for part, interactions in zip(parts, places(item, parts), strict=True):
            if part["kind"] in BY_A_PERSON:
                continue
            tries = attempts(part, ticks_earn_shares=True, places_earn_shares=False)
            has_remarks = part["kind"] in ("number", "table", "choice")
            for given, share, feedback in tries:
                answer = responses(part, interactions, given)
                cases.append((answer, share * part["points"], has_remarks and bool(feedback)))
            all_right |= responses(part, interactions, tries[0].given)
            total += part["points"]
        cases.append((all_right, total, False))
        marked = player.evaluate("mark", [xml(item), [case[0] for case in cases]])
        for (answer, due, is_named), (score, shown) in zip(cases, marked, strict=True):
            # The player keeps three decimals.
            assert score == pytest.approx(due, abs=0.00051), (problem, answer)
            assert "Answer:" in shown[-1]
            assert len(shown) > is_named, (problem, answer)
        assert len(marked[0][1]) == len(marked[-1][1]) == 1, problem


def test_a_student_answers_by_typing_and_clicking(everything, player):
    item = everything.by_problem["hostile/text"]
    _, choice, _, match, _ = everything.key(item.get("title"))["parts"]
    player.evaluate("xml => show(xml).then(() => {})", xml(item))

    def is_seen(text):
        return player.get_by_text(text).filter(visible=True).count() > 0

    assert all(is_seen(start + HOSTILE) for start in ("Stem ", "=", "%50% ", "First ", "One "))
    assert not any(is_seen(start + HOSTILE) for start in ("Slip ", "Lesson ", "Model "))
    player.locator("qti-text-entry-interaction input").press_sequentially("3")
    player.locator("qti-choice-interaction").first.get_by_text(f"={HOSTILE}").click()
    columns = attempts(match | {"mistakes": []}, True, False)[0].given
    for row, column in enumerate(columns):
        player.locator("qti-match-interaction input").nth(2 * row + column).dispatch_event("click")
    score = player.locator("qti-assessment-item").evaluate(
        "item => (item.processResponse(), item.getOutcome('SCORE').value)"
    )
    assert float(score) == pytest.approx(choice["points"] + match["points"], abs=0.00051)
    shown = player.locator("qti-modal-feedback:has(dialog[open])").all_text_contents()
    assert len(shown) == 2
    assert f"Slip {HOSTILE}" in shown[0] and f"Lesson {HOSTILE}" in shown[1]


def test_identifiers_are_names_and_none_dangles(everything):
    """The schemas check neither."""
    for item in everything.by_problem.values():
        assert all(name[0].isalpha() for name in item.xpath("//@identifier"))
        answers, outcomes = (
            [one.get("identifier") for one in every(item, f"qti-{kind}-declaration")]
            for kind in ("response", "outcome")
        )
        assert item.xpath("//@response-identifier") == answers
        assert len({*answers, *outcomes}) == len(answers + outcomes)
        used = every(item, "qti-response-processing")[0].xpath(".//@identifier")
        assert {*used, *item.xpath("//@outcome-identifier")} <= {*answers, *outcomes}


def test_numbers_avoid_the_tolerance_that_players_misread(everything):
    assert not any(every(item, "qti-equal") for item in everything.by_problem.values())


def test_mathematics_is_mathml(everything):
    item = everything.by_problem["hostile/text"]
    assert every(item, "mfrac") and "\\(" not in xml(item)


def test_an_essay_s_guide_is_for_markers(everything):
    item = etree.fromstring(xml(everything.by_problem["hostile/text"]))
    [rubric] = every(item, "qti-rubric-block")
    assert rubric.get("view") == "scorer" and f"Has {HOSTILE}" in text_of(rubric)
    rubric.getparent().remove(rubric)
    assert "Model" not in text_of(every(item, "qti-item-body")[0])


def test_the_manifest_lists_every_file_and_tag(everything):
    manifest = etree.fromstring(everything.files["imsmanifest.xml"])
    listed = {one.get("href") for one in every(manifest, "file")}
    assert listed == everything.files.keys() - {"imsmanifest.xml"}
    test, *others = every(manifest, "resource")
    resources = {one.get("identifier"): one for one in others}
    assert [one.get("identifierref") for one in every(test, "dependency")] == list(resources)
    for problem, item in everything.by_problem.items():
        resource = resources[item.get("identifier")]
        assert text_of(every(resource, "keyword")[0]) == problem.split("/")[0]
        for image in every(item, "img"):
            assert image.get("alt") and image.get("src") in resource.xpath("*/@href")


def test_an_exam_draws_one_item_from_each_section(to, exam, tmp_path):
    file = exam(
        '[[question]]\nproblem = "sample/share"\npoints = 3\n'
        '[[question]]\nproblem = "sample/total"\npoints = 1.5',
        f"title = '{HOSTILE}'\nminutes = 45\ninstructions = 'No **notes**.'",
    )
    package = Package(tmp_path, file, to=to, variants=3, banks=())
    assert_valid(package)
    test = package.as_3("test.xml")
    assert test.get("title") == HOSTILE
    assert every(test, "qti-time-limits")[0].get("max-time") == "2700"
    assert text_of(every(test, "qti-rubric-block")[0]) == "No notes."
    _, *pools = every(test, "qti-assessment-section")
    for pool, points in zip(pools, ("3", "1.5"), strict=True):
        assert pool[0].get("select") == "1" and "sample/" not in pool.get("title")
        items = [package.as_3(one.get("href")) for one in pool[1:]]
        assert [text_of(one.find("*[@identifier='MAXSCORE']")) for one in items] == [points] * 3
    (tmp_path / "again").mkdir()
    assert Package(tmp_path / "again", file, to=to, variants=3, banks=()).data == package.data


def test_the_test_asks_for_review_and_gives_nothing_away_before_it_is_submitted(tmp_path, to):
    words = ["sample/share", "--bank", SAMPLE_BANK, "--to", to, "--variants", 2]
    assert invoke("export", *words, "-o", tmp_path / "quiz.zip").exit_code == 0
    with ZipFile(tmp_path / "quiz.zip") as archive:
        texts = {name: archive.read(name).decode() for name in archive.namelist()}
    test = texts["test.xml"] if to == "qti3" else upgrade_qti2_to_qti3(texts["test.xml"])
    [part] = every(etree.fromstring(test.encode()), "qti-test-part")
    [control] = every(part, "qti-item-session-control")
    assert part.get("submission-mode") == "simultaneous"
    assert control.attrib == {"max-attempts": "1", "show-feedback": "true", "allow-review": "true"}
    with_solutions = [name for name, text in texts.items() if "Secretly" in text]
    assert len(with_solutions) == 2 and "test.xml" not in with_solutions


def test_a_short_answer_accepts_its_spellings_and_no_others(to, tmp_path, bank, player):
    def mark(item, typed):
        [(score, shown)] = player.evaluate("mark", [xml(item), [{"RESPONSE": typed}]])
        return score / float(text_of(item.find("*[@identifier='MAXSCORE']"))), "".join(shown[:-1])

    package = Package(tmp_path, "own", to=to, banks=[bank(short_answers())])
    assert_valid(package)
    assert len(package.items) == len(SPELLINGS)
    for item in package.items:
        entry_in(text_of(item)).check(partial(mark, item))
