"""The real page in Chromium, used as a student would use it."""

import json
import re
from fractions import Fraction

import pytest
from browser import chromium, missing
from playwright.sync_api import expect
from support import ROOT, SAMPLE_BANK

import quizgen
from quizgen.practice_sets.page.packs import with_spellings

pytestmark = pytest.mark.xdist_group("practice-page")

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
CASES = json.loads((ROOT / "tests" / "marking_cases.json").read_text(encoding="utf-8"))
PHONE, DESKTOP = {"width": 360, "height": 740}, {"width": 1280, "height": 800}
KEY = "quizgen.progress"

LADDER = """
from quizgen import *

CARD = Card("Sums", formulas={"Sum": "$a + b$"}, traps=["Do not subtract."])
TOOK_AWAY = Mistake("took-away", "That is the difference.")

def pair(draw):
    return {"a": draw.integer(500, 900), "b": draw.integer(11, 99)}

def adding(a, b):
    steps = ["Line them up.", "Add: $<<a>> + <<b>> = <<total>>$."]
    total = Number("total", "Add <<a>> and <<b>>.", answer=a + b, solution=steps,
                   mistakes={TOOK_AWAY: a - b})
    return Question(total, lesson="Order does not matter.")
""" + "".join(
    f"\n@problem({tier}, pair, minutes=2)\ndef step_{tier}(a: int, b: int):\n"
    f'    "A sum."\n    return adding(a, b)\n'
    for tier in range(1, 6)
)


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pages")
    bank = folder / "bank"
    bank.mkdir()
    (bank / "sums.py").write_text(LADDER, encoding="utf-8")
    exam = folder / "exam.toml"
    exam.write_text(
        'title = "Quiz"\nminutes = 17\n[[question]]\nproblem = "sums/step-2"\npoints = 3\n'
        '[[question]]\nproblem = "sums/step-4"\npoints = 7\n',
        encoding="utf-8",
    )
    sources = {
        "sums": "sums",
        "newer": "sums",
        "exam": exam,
        "same-title": exam,
        "one-tier": "sums/step-1",
        "kinds": "sample/every-kind",
        "share": "sample/share",
        "hostile": "hostile",
        "bundled": "rectangle",
    }
    options = {"banks": [bank, SAMPLE_BANK], "count": 4}
    return {
        name: quizgen.practice(source, output=folder / f"{name}.html", seed=seed, **options).file
        for seed, (name, source) in enumerate(sources.items())
    }


@pytest.fixture(scope="module")
def browser():
    with chromium() as opened:
        yield opened


@pytest.fixture
def visit(browser, pages):
    """Opens a page in a browser with no history. It must raise no error and fetch nothing."""
    contexts, faults = [], []

    def open_page(name, before="", **options):
        contexts.append(browser.new_context(**{"viewport": DESKTOP, "offline": True} | options))
        contexts[-1].add_init_script(before)
        tab = contexts[-1].new_page()
        tab.on("pageerror", lambda error: faults.append(error))
        tab.on("console", lambda said: said.type == "error" and faults.append(said.text))
        tab.on("request", lambda asked: asked.url.endswith(".html") or faults.append(asked.url))
        tab.goto(pages[name].as_uri())
        expect(tab.locator(".question")).to_be_visible()
        return tab

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def question(tab):
    return tab.locator(".question:visible")


def part(tab, kind):
    return question(tab).locator(f"[data-kind={kind}]").first


def says(scope, text):
    expect(scope.locator(".feedback")).to_contain_text(text)


def numbers_in(scope):
    return [int(number) for number in re.findall(r"\d+", scope.inner_text())]


def addends(tab):
    return numbers_in(question(tab).locator(".asked"))


def reply(tab, text):
    box = part(tab, "number").get_by_role("textbox")
    box.fill(str(text))
    box.press("Enter")


def go_on(tab):
    old = question(tab).element_handle()
    tab.locator("#next").click()
    old.wait_for_element_state("hidden")


def play(tab, is_right):
    """Answers a sum and moves on. Gives the tier that was asked, and its numbers."""
    tier, (a, b) = int(question(tab).get_attribute("data-problem")[-1]), addends(tab)
    reply(tab, a + b if is_right else a - b)
    go_on(tab)
    return tier, (a, b)


def stored(tab):
    return json.loads(tab.evaluate("key => localStorage.getItem(key)", KEY))


def assert_accessible(tab):
    if not AXE.exists():
        missing("axe-core is not installed: run `make tools`")
    if not tab.evaluate("'axe' in window"):
        tab.evaluate(AXE.read_text(encoding="utf-8"))
    found = tab.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
    assert [(one["id"], one["nodes"][0]["html"]) for one in found] == []
    assert tab.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_the_script_marks_the_shared_cases_as_python_must(visit):
    numbers, marks = visit("share").evaluate(
        """({numbers, parts, replies}) => {
          const orNull = (read) => {
            try { return read(); } catch (e) { if (e instanceof Unreadable) return null; throw e; }
          };
          return [
            numbers.map(({typed}) => orNull(() => readNumber(typed).map((n) => n.join("/")))),
            replies.map(({part, reply}) => orNull(() => mark(parts[part], reply))),
          ];
        }""",
        CASES | {"parts": {name: with_spellings(part) for name, part in CASES["parts"].items()}},
    )
    for case, readings in zip(CASES["numbers"], numbers, strict=True):
        expected = case["readings"] and list(map(Fraction, case["readings"]))
        assert (readings and list(map(Fraction, readings))) == expected, case
    for case, got in zip(CASES["replies"], marks, strict=True):
        expected = case["credit"] and (float(Fraction(case["credit"])), case["mistake"])
        assert (got and (got["credit"], got["mistake"])) == expected, case


def fill_every_kind(tab):
    """Gives each part's right answer, worked out from the question's table."""
    small, large = numbers_in(question(tab).locator("table").first)[-2:]
    part(tab, "number").get_by_role("textbox").fill(f"{large - small} kg")
    for name, text in {"Old, No": f"{small}/7", "New, Yes": "2", "New, No": str(large)}.items():
        tab.get_by_role("textbox", name=name).fill(text)
    grams = {size: re.compile(rf"\b{size} g") for size in (small, large, small + large)}
    tab.get_by_role("radio", name=grams[small]).check()
    tab.get_by_role("radio", name="No" if (large - small) % 2 else "Yes").check()
    for size in (large, small + large):
        tab.get_by_role("checkbox", name=grams[size]).check()
    menus = {"the part": small, "the whole": large}
    for name, size in (menus | {f"Place {i}": size for i, size in enumerate(grams, 1)}).items():
        menu = tab.get_by_role("combobox", name=name)
        menu.select_option(label=menu.get_by_text(grams[size]).text_content())
    part(tab, "tuples").get_by_role("textbox").fill(f"(2, {large}), (1, {small})")
    part(tab, "written").get_by_role("textbox").fill("Because.")
    part(tab, "drawing").locator(".field svg").click()


@pytest.mark.parametrize(("viewport", "scheme"), [(PHONE, "dark"), (DESKTOP, "light")])
def test_every_kind_of_part_is_answered_and_marked(visit, viewport, scheme):
    tab = visit("kinds", viewport=viewport, color_scheme=scheme)
    assert "secret" not in tab.locator("main").inner_text().lower()
    assert tab.locator(".question math").count() and tab.locator(".question svg").count() == 2
    fill_every_kind(tab)
    expect(tab.locator(".sketch")).to_have_attribute("d", re.compile(r"M[\d.]+ [\d.]+"))
    cell = tab.get_by_role("textbox", name="New, Yes")
    cell.fill("9")
    press(part(tab, "table"), "Check")
    says(part(tab, "table"), "Partly right: 2 of 3.")
    expect(cell).to_have_attribute("aria-invalid", "true")
    assert_accessible(tab)
    cell.fill("2")
    for form in tab.locator(".part").all()[:8]:
        press(form, "Check")
        expect(form.locator(".feedback")).to_have_text("Right.")
    for kind, criterion, share in [("written", "Says why.", 50), ("drawing", "Is straight.", 100)]:
        press(part(tab, kind), "Show the model answer")
        tab.get_by_role("checkbox", name=criterion).check()
        press(part(tab, kind), "Record my mark")
        says(part(tab, kind), f"{share}%")
    expect(tab.get_by_text("Secretly so.")).to_be_visible()
    expect(tab.get_by_role("img", name="A secret diagonal.")).to_be_visible()
    expect(tab.locator("#verdict")).to_have_text("Solved.")
    assert_accessible(tab)


@pytest.mark.parametrize(("viewport", "scheme"), [(PHONE, "light"), (DESKTOP, "dark")])
def test_the_other_screens_are_accessible(visit, viewport, scheme):
    tab = visit("sums", viewport=viewport, color_scheme=scheme)
    play(tab, True), play(tab, False)
    for names in (["Formulas"], ["Close", "Progress"], ["Mock exam"], ["Start the clock"]):
        for name in names:
            press(tab, name)
        assert_accessible(tab)
    press(tab, "Hand in")
    press(tab.get_by_role("dialog"), "Hand in")
    assert_accessible(tab)


def test_a_bundled_family_fits_a_phone_with_its_working_open(visit):
    tab = visit("bundled", viewport=PHONE)
    old = question(tab).element_handle()
    tab.get_by_label("Tier").select_option("Very hard")
    old.wait_for_element_state("hidden")
    while (buttons := question(tab).get_by_role("button", name=re.compile("^Show"))).count():
        buttons.first.click()
    assert_accessible(tab)


@pytest.mark.parametrize("form", ["{0}/{1}", "{2:.1%}", "{3}"])
def test_numbers_are_read_as_typed_and_an_unreadable_one_costs_no_try(visit, form):
    tab = visit("share")
    whole, red = numbers_in(question(tab).locator("[data-slot=text]"))
    for text, answer in [("about half", "No try was counted"), ("", "Give an answer first")]:
        reply(tab, text)
        says(part(tab, "number"), answer)
    reply(tab, form.format(red, whole, red / whole, f"{red / whole:.3f}".replace(".", ",")))
    says(part(tab, "number"), "Right.")
    tab.get_by_role("textbox", name="How many").fill(f"{1000 * red}/{whole}")
    press(tab, "Check")
    expect(tab.locator("#verdict")).to_have_text("Solved.")


def test_a_mistake_is_explained_hints_open_in_turn_and_the_card_is_a_tap_away(visit):
    tab = visit("sums")
    a, b = addends(tab)
    reply(tab, a - b)
    reply(tab, a - b)
    says(question(tab), "Not right. That is the difference.")
    press(tab, "Hint 1 of 2")
    expect(tab.locator(".part .steps li")).to_have_text(["Line them up."])
    press(tab, "Hint 2 of 2")
    expect(tab.locator(".part .steps li").last).to_contain_text(str(a + b))
    reply(tab, a + b)
    expect(tab.get_by_text("Order does not matter.")).to_be_visible()
    expect(tab.locator("#verdict")).to_contain_text("will come back")
    press(tab, "Formulas")
    expect(tab.get_by_role("dialog")).to_contain_text("Do not subtract.")
    tab.keyboard.press("Escape")
    press(tab, "Progress")
    expect(tab.locator("#mistakes li")).to_have_text([re.compile(r"1×\s+SumsThat is the diff")])


def test_it_climbs_falls_and_returns_to_a_missed_problem_with_new_numbers(visit):
    tab = visit("sums")
    # A clock that moves between any two readings.
    tab.evaluate("() => { let now = Date.now(); Date.now = () => ++now; }")
    asked = [play(tab, right) for right in (True, True, True, False, False, False, False)]
    assert [tier for tier, _ in asked] == [1, 2, 3, 4, 3, 2, 1]
    expect(question(tab)).to_contain_text("one you missed")
    tier, numbers = play(tab, True)
    assert tier == 4 and numbers != asked[3][1]


def test_a_chosen_square_of_the_map_holds_its_tier(visit):
    tab = visit("sums")
    press(tab, "Progress")
    press(tab, "Sums, Hard, not tried")
    asked = [play(tab, True) for _ in range(4)]
    assert {tier for tier, _ in asked} == {4} and len(set(asked)) == 4
    press(tab, "Progress")
    expect(tab.get_by_role("button", name="Sums, Hard, 4/4, solved")).to_be_visible()


def test_a_question_needs_only_the_keyboard(visit):
    tab = visit("sums")
    for _ in range(6):  # Three screens, the tier, the card, the box.
        tab.keyboard.press("Tab")
    tab.keyboard.type(f"{sum(addends(tab))}\n")
    expect(tab.locator(".feedback")).to_be_focused()
    for key in ("Tab", "Tab", "Enter"):
        tab.keyboard.press(key)
    expect(question(tab)).to_have_attribute("data-problem", "sums/step-2")
    expect(question(tab).locator("h2")).to_be_focused()


def test_progress_survives_a_reload_and_a_new_page(visit, pages):
    tab = visit("sums")
    play(tab, True)
    numbers = addends(tab)
    tab.get_by_role("textbox").fill("12")
    tab.reload()
    expect(tab.get_by_role("textbox")).to_have_value("12")
    assert addends(tab) == numbers
    tab.goto(pages["newer"].as_uri())
    expect(question(tab)).to_have_attribute("data-problem", "sums/step-2")
    expect(tab.get_by_role("textbox")).to_have_value("")


def load(tab, data, name="mine.json"):
    tab.locator("#file").set_input_files({"name": name, "mimeType": "text/plain", "buffer": data})
    expect(tab.locator("#file-status")).to_contain_text(name)
    return tab.locator("#file-status").inner_text()


def test_progress_is_saved_to_a_file_and_added_to_another_browsers(visit):
    first = visit("sums")
    play(first, True), play(first, False)
    press(first, "Progress")
    with first.expect_download() as download:
        press(first, "Save to a file")
    saved = download.value.path().read_bytes()
    assert json.loads(saved)["version"] == 1
    second = visit("share")
    reply(second, 7)
    go_on(second)
    press(second, "Progress")
    assert "was added" in load(second, saved)
    once = stored(second)
    assert "was added" in load(second, b"\xef\xbb\xbf" + saved.replace(b"\n", b"\r\n"), "b.json")
    assert stored(second) == once
    assert once["problems"]["sums/step-2"]["mistakes"] == {"took-away": 1}
    assert once["problems"]["sample/share"]["asked"] == 1
    for number, (data, why) in enumerate(
        [
            (saved[:-9], "cut short"),
            (b"[1]", "not a progress file"),
            (saved.replace(b'"version": 1', b'"version": 2'), "needs a newer page"),
            (saved.replace(b'"asked": 1', b'"asked": "x"'), "“sums/step-1” of its problems"),
        ]
    ):
        assert why in load(second, data, f"bad{number}.json")
    assert stored(second) == once
    press(second, "Erase")
    press(second.get_by_role("dialog"), "Erase")
    expect(second.locator("#summary")).to_have_text("Nothing answered yet.")


def test_stored_progress_of_a_later_version_is_left_alone(visit):
    later = {"format": "quizgen-progress", "version": 2}
    tab = visit("sums", f"localStorage.setItem('{KEY}', '{json.dumps(later)}')")
    expect(tab.get_by_role("alert")).to_contain_text("needs a newer page")
    assert [play(tab, True)[0] for _ in range(2)] == [1, 2]
    assert stored(tab) == later


def test_it_works_where_nothing_can_be_stored(visit):
    tab = visit("sums", "Object.defineProperty(window, 'localStorage', {get() { throw Error(); }})")
    expect(tab.get_by_role("alert")).to_contain_text("Save to a file")
    assert [play(tab, True)[0] for _ in range(2)] == [1, 2]


def test_the_mock_follows_the_exam_holds_back_marks_and_ends_on_time(visit):
    tab = visit("exam")
    tab.clock.install()
    press(tab, "Mock exam")
    expect(tab.locator(".figures li")).to_have_text(["2 questions", "10 points", "17 minutes"])
    press(tab, "Start the clock")
    expect(question(tab).locator(".heading p")).to_have_text("Easy 3 points")
    reply(tab, "lots")
    says(question(tab), "can’t be read")
    reply(tab, sum(addends(tab)))
    expect(question(tab).locator(".feedback")).to_be_empty()
    expect(question(tab).get_by_role("button")).to_have_text(["Formulas"])
    press(tab, "Next question")
    expect(question(tab).locator(".heading p")).to_have_text("Hard 7 points")
    a, b = addends(tab)
    reply(tab, a - b)
    tab.clock.fast_forward("13:00")
    tab.reload()
    expect(tab.get_by_role("timer")).to_have_text(re.compile(r"^[34]:\d\d"))
    tab.clock.fast_forward("04:01")
    expect(tab.locator("#score")).to_have_text("3 of 10")
    press(tab, "Question 2, 0 of 7 points")
    says(question(tab), "That is the difference.")
    assert [(mock["points"], mock["outOf"]) for mock in stored(tab)["mocks"]] == [(3, 10)]


# As in a tab that the browser has put to sleep.
ASLEEP = """for (const name of ["storage", "focus"])
  addEventListener(name, (event) => event.stopImmediatePropagation());"""


def beside(tab, page):
    """Another tab of the same browser."""
    other = tab.context.new_page()
    other.goto(page.as_uri())
    expect(question(other)).to_be_visible()
    return other


def begin_mock(tab):
    press(tab, "Mock exam")
    press(tab, "Start the clock")
    expect(tab.get_by_role("timer")).to_be_visible()


def hand_in(tab):
    press(tab, "Hand in")
    press(tab.get_by_role("dialog"), "Hand in")


def scores(tab):
    return [mock["points"] for mock in stored(tab)["mocks"]]


@pytest.mark.parametrize("before", ["", ASLEEP], ids=["awake", "asleep"])
def test_an_old_tab_whose_clock_runs_out_keeps_the_score_of_the_newer(visit, pages, before):
    old = visit("exam", before)
    old.clock.install()
    begin_mock(old)
    reply(old, sum(addends(old)))
    new = beside(old, pages["exam"])
    press(new, "Next question")
    reply(new, sum(addends(new)))
    hand_in(new)
    expect(new.locator("#score")).to_have_text("10 of 10")
    old.clock.fast_forward("17:01")
    expect(old.locator("#score")).to_have_text("10 of 10")
    new.reload()
    press(new, "Mock exam")
    expect(new.locator("#score")).to_have_text("10 of 10")
    assert scores(old) == [10]
    assert sum(one["asked"] for one in stored(old)["problems"].values()) == 2


def test_an_old_tab_neither_begins_over_a_mock_nor_clears_it(visit, pages):
    tab = visit("exam", ASLEEP)
    idle = beside(tab, pages["exam"])
    begin_mock(tab)
    reply(tab, 111)
    begin_mock(idle)
    expect(question(idle).get_by_role("textbox")).to_have_value("111")
    hand_in(tab)
    reviewing = beside(tab, pages["exam"])
    press(reviewing, "Mock exam")
    press(tab, "Finish reviewing")
    begin_mock(tab)
    reply(tab, 222)
    press(reviewing, "Finish reviewing")
    expect(question(reviewing).get_by_role("textbox")).to_have_value("222")
    tab.reload()
    expect(question(tab).get_by_role("textbox")).to_have_value("222")


def test_two_tabs_practise_on_one_question_and_count_it_once(visit, pages):
    first = visit("sums")
    second = beside(first, pages["sums"])
    reply(second, sum(addends(second)))
    says(question(first), "Right.")
    go_on(first)
    expect(question(second)).to_have_attribute("data-problem", "sums/step-2")
    assert stored(second)["problems"]["sums/step-1"]["asked"] == 1


def test_another_page_with_the_same_title_leaves_answers_alone(visit, pages):
    tab = visit("exam")
    question(tab).get_by_role("textbox").fill("12")
    begin_mock(tab)
    reply(tab, 34)
    begin_mock(beside(tab, pages["same-title"]))
    tab.reload()
    expect(question(tab).get_by_role("textbox")).to_have_value("34")
    press(tab, "Practise")
    expect(question(tab).get_by_role("textbox")).to_have_value("12")


def test_a_page_of_one_tier_does_not_lower_the_tier_reached_on_another(visit, pages):
    tab = visit("sums")
    play(tab, True), play(tab, True)
    other = beside(tab, pages["one-tier"])
    reply(other, 0)
    reply(other, sum(addends(other)))
    expect(other.locator("#verdict")).to_contain_text("Nearly there")
    assert stored(other)["families"]["sums"]["tier"] == 3


def test_work_that_the_first_release_stored_by_title_still_opens(visit):
    tab = visit("exam")
    begin_mock(tab)
    reply(tab, 34)
    tab.evaluate(
        """() => {
          const key = Object.keys(localStorage).find((one) => one.startsWith("quizgen.mock."));
          localStorage.setItem("quizgen.mock.Practice for Quiz", localStorage.getItem(key));
          localStorage.removeItem(key);
        }"""
    )
    tab.reload()
    expect(question(tab).get_by_role("textbox")).to_have_value("34")
    hand_in(tab)
    press(tab, "Finish reviewing")
    tab.reload()
    press(tab, "Mock exam")
    expect(tab.locator("#past-mocks strong")).to_have_text(["0 of 10"])


def test_a_mock_of_every_kind_is_completed_by_marking_its_written_parts(visit):
    tab = visit("kinds")
    begin_mock(tab)
    fill_every_kind(tab)
    hand_in(tab)
    expect(tab.locator("#score-note")).to_contain_text("Mark 2 written or drawn parts")
    for kind in ("written", "drawing"):
        for box in part(tab, kind).get_by_role("checkbox").all():
            box.check()
        press(part(tab, kind), "Record my mark")
    expect(tab.locator("#score")).to_have_text("8 of 8")


def test_the_page_draws_roots_itself_where_no_font_can(visit, pages, tmp_path):
    tab = visit("share")
    plain = pages["share"].read_text(encoding="utf-8")
    plain = plain.replace("</style>", "math { font-family: serif; }</style>")
    (tmp_path / "plain.html").write_text(plain, encoding="utf-8")
    tab.goto((tmp_path / "plain.html").as_uri())
    expect(tab.locator("body")).to_have_class("plain-font")


def test_an_authors_text_stays_text(visit):
    tab = visit("hostile")
    words = r"a {b} ~c =d #e :f <g> &h; ]]> \nu \\ -> %5 Zoë Привет 試験"
    reply(tab, 3)
    says(part(tab, "number"), f"Slip {words}")
    expect(tab.get_by_role("radio", name=f"={words}")).to_be_visible()
    # Chromium leaves MathML out of a control's name, so the formula must be there as text too.
    expect(part(tab, "choice").get_by_role("radio", name="1/2")).to_be_visible()
    assert tab.locator("g").count() == 0
