import json
import os
import re
import shutil
import subprocess
from functools import partial

import pytest
from exporting import HOSTILE, Export
from moodle_model import (
    AWKWARD,
    Answer,
    Gap,
    Imported,
    Question,
    awkward,
    category_names,
    dropdowns,
    listed,
    problem,
    seen,
    ticks,
)
from short_answers import SPELLINGS, entry_in, short_answers
from support import ROOT

import quizgen

pytestmark = pytest.mark.xdist_group("gift")

PARSE = """
const source = require("fs").readFileSync(0, "utf8");
process.stdout.write(JSON.stringify(require("gift-pegjs").parse(source)));
"""


def read(data):
    """The questions that gift-pegjs finds."""
    has_parser = shutil.which("node") and (ROOT / "node_modules" / "gift-pegjs").is_dir()
    if not has_parser and "CI" not in os.environ:
        pytest.skip("gift-pegjs is not installed: run `make tools`")
    done = subprocess.run(["node", "-e", PARSE], input=data, capture_output=True, cwd=ROOT)
    assert done.returncode == 0, done.stderr.decode()[-2000:]
    questions, category = [], ()
    for entry in json.loads(done.stdout):
        if entry["type"] == "Category":
            # Moodle takes escapes out of this line, and never puts them back.
            assert "\\" not in entry["title"]
            category = category_names(entry["title"])
            continue
        assert not entry["hasEmbeddedAnswers"]
        text, feedback = _html(entry["stem"]), _html(entry.get("globalFeedback"))
        kind, title = entry["type"].lower(), entry["title"]
        questions.append(
            Question(
                kind, title, category, text, feedback, entry["id"], entry["tags"], _gaps(entry)
            )
        )
    return questions


def _html(text):
    if not text or not text["text"]:
        return ""
    assert text["format"] == "html"
    return text["text"]


def _gaps(entry):
    if entry["type"] == "Matching":
        # gift-pegjs leaves its placeholders for escaped characters in this one field.
        restored = partial(re.sub, r"&&(\d{3});", lambda code: chr(int(code[1])))
        pairs = entry["matchPairs"]
        return dropdowns([(_html(p["subquestion"]), restored(p["subanswer"])) for p in pairs])
    choices, answers = entry.get("choices", []), []
    for choice in choices:
        text, feedback = choice["text"], _html(choice["feedback"])
        worth = listed(100 * choice["isCorrect"] if choice["weight"] is None else choice["weight"])
        if entry["type"] == "Numerical":
            answers.append(Answer(str(text["number"]), worth, feedback, text["range"]))
        elif entry["type"] == "Short":
            answers.append(Answer(text["text"], worth, feedback))
        else:
            answers.append(Answer(_html(text), worth, feedback))
    ticked = "single" if any(choice["isCorrect"] for choice in choices) else "several"
    kinds = {"Numerical": "number", "Short": "text", "MC": ticked}
    return [Gap(kinds[entry["type"]], answers)] if choices else []


imported = partial(Imported, read, to="gift")


@pytest.fixture(scope="module")
def refused(tmp_path_factory):
    """The problems that the command says to leave out."""
    with pytest.raises(quizgen.QuizgenError, match="cannot contain a figure") as refusal:
        Export(tmp_path_factory.mktemp("gift"), to="gift", banks=())
    return str(refusal.value).rpartition("--exclude ")[2].split(",")


@pytest.fixture(scope="module")
def whole(tmp_path_factory, refused):
    return imported(tmp_path_factory.mktemp("gift"), banks=(), exclude=refused)


@pytest.fixture
def own(tmp_path, bank):
    return lambda source: imported(tmp_path, "own", banks=[bank(source)])


def test_every_bundled_problem_is_refused_by_name_or_marks_as_its_key(whole, refused):
    assert whole.check_marking() >= {"number", "table", "choice", "multiple", "matching"}
    exported = [key["problem"] for key in whole.export.keys.values()]
    assert sorted(exported + refused) == sorted(one.id for one in quizgen.list_problems())
    assert len(whole.asked) == whole.export.result.questions


def test_a_pool_is_a_category(whole):
    assert len({one.category for one in whole.asked}) == whole.export.result.pools
    for question in whole.asked:
        assert question.category[1].split()[0] == whole.export.key(question.name)["problem"]


def test_questions_have_identifiers_tags_and_solutions(whole):
    assert len({one.idnumber for one in whole.asked}) == len(whole.asked)
    for question in whole.asked:
        assert question.tags[0] == whole.export.key(question.name)["problem"].split("/")[0]
        assert "Answer:" in question.feedback
        assert "<img" not in question.text + question.feedback


@pytest.mark.parametrize("right", [1, 3, 6, 7, 9])
def test_ticks_share_the_mark_in_percentages_that_moodle_lists(own, right):
    assert own(problem(ticks(right, wrong=2))).check_marking() == {"multiple"}


def test_more_right_ticks_than_moodle_has_a_percentage_for_are_refused(own):
    with pytest.raises(quizgen.QuizgenError, match=r"(?s)own/one.*11 right options"):
        own(problem(ticks(11)))


def test_a_classification_keeps_its_unused_class(own):
    part = (
        "Matching('m', 'Sort.', items={'a': '2', 'b': '4', 'c': '5'}, reuse=True, "
        "options={'e': 'even', 'o': 'odd', 'n': 'none'}, answer=dict(a='e', b='e', c='o'))"
    )
    assert own(problem(part)).check_marking() == {"matching"}


def test_a_lopsided_interval_is_kept_with_its_label(own):
    found = own(problem("Number('p', 'So?', answer=1, decimals=2, within=(0, 1), label='$p$')"))
    [question] = found.asked
    assert [question.gaps[0].mark(n) for n in ("0.9949", "0.995", "1", "1.001")] == [0, 1, 1, 0]
    assert r"\(p\) = _____" in question.text


def test_blank_lines_and_comments_in_a_listing_stay_in_the_question(own):
    code = "a = 1\n\n// b\n$CATEGORY: c"
    [question] = own(problem("YesNo('y', 'So?', answer=True)", text=f"```\n{code}\n```")).asked
    assert f"<pre>{code}</pre>" in question.text


def test_hostile_text_arrives_as_typed(tmp_path):
    found = imported(tmp_path, "hostile")
    assert found.check_marking() == {"number", "choice", "multiple", "matching", "written"}
    for question in found.asked:
        assert rf"Stem {HOSTILE} and \(\nu = \frac{{c}}{{\{{2\}}}} < 3\)." in seen(question.text)
        assert f"Lesson {HOSTILE}" in seen(question.feedback)
    assert seen(found.by_part("number").gaps[0].fitting(3).feedback) == f"Slip {HOSTILE}"
    assert f"Has {HOSTILE}" not in seen(found.by_part("essay").feedback)


@AWKWARD
def test_text_that_looks_like_gift_syntax_arrives_as_typed(own, words):
    found = own(awkward(words))
    assert found.check_marking() == {"number", "choice", "matching"}
    number = found.by_part("number")
    assert f"Stem {words}" in seen(number.text)
    assert seen(number.gaps[0].fitting(2).feedback) == f"Slip {words}"


def test_an_exams_title_instructions_and_time_are_carried(tmp_path, exam):
    top = f"title = '/{HOSTILE} a/b/'\nminutes = 45\ninstructions = 'Note: {{work}} alone.'"
    note, question, _ = read(Export(tmp_path, exam(top=top), to="gift", banks=()).data)
    assert (note.type, note.category) == ("description", (f"/{HOSTILE} a/b/",))
    assert note.text == "<p>Note: {work} alone.</p><p>Time allowed: 45 minutes.</p>"
    assert question.category == (*note.category, "Question 1: sample/share (a)")


def test_a_short_answer_accepts_its_spellings_and_no_others(tmp_path, bank):
    asked = imported(tmp_path, "own", banks=[bank(short_answers())]).asked
    essays = {entry_in(one.text).spelling for one in asked if not one.gaps}
    assert len(asked) == len(SPELLINGS) and essays == {"NaCl", "p->next", "&&061;"}
    for question in (one for one in asked if one.gaps):
        entry_in(question.text).check(question.gaps[0].mark_text)
