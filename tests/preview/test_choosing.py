"""Which problems a gallery shows, and how it asks them."""

import pytest

import quizgen
from quizgen.commands.preview.choosing import Chooser
from quizgen.commands.preview.layouts import excerpt_for
from quizgen.commands.preview.model import GalleryRequest
from quizgen.core.tier import Tier

OWN = ["adding/total", "adding/gap", "facts/sky"]


def chosen(*sources, **wanted):
    chooser = Chooser(GalleryRequest(sources, **wanted), {}, lambda family: None, lambda path: None)
    return chooser.outline(), chooser.picks


@pytest.mark.parametrize(
    ("sources", "wanted", "names"),
    [
        ((), {}, OWN),
        ((), {"tiers": (Tier.HARD,)}, ["adding/gap"]),
        ((), {"banks": ("bank/facts.py",)}, ["facts/sky"]),
        ((), {"settings": {"a": 1, "b": 3}}, OWN[:2]),
        (("bank",), {}, OWN),
        (("bank/facts.py", "roc/area"), {}, ["facts/sky", "roc/area"]),
        (("adding", "adding/gap"), {}, OWN[:2]),
        (("exam.toml",), {}, OWN[:2]),
    ],
)
def test_what_is_shown_in_a_course(course, sources, wanted, names):
    outline, _ = chosen(*sources, **wanted)
    assert [heading.name for heading in outline.headings] == names


def test_outside_a_course_the_bundled_bank_is_shown_and_no_folder_is_taken_for_a_bank(course):
    (course.folder / "exam.toml").unlink()
    (course.folder / "roc").mkdir()
    assert list(chosen()[1]) == [problem.id for problem in quizgen.list_problems()]
    assert "roc/area" in chosen("roc")[1]


@pytest.mark.parametrize(
    ("sources", "wanted", "message"),
    [
        (("addin",), {}, "Did you mean 'adding'?"),
        (("bank/none.py",), {}, "none.py"),
        (("facts",), {"tiers": (Tier.HARD,)}, "none of these is at that tier"),
        (("adding",), {"settings": {"c": 1}}, "there is no parameter 'c'"),
        (("exam.toml", "adding"), {}, "An exam chooses its own problems"),
    ],
)
def test_what_cannot_be_shown_is_refused(course, sources, wanted, message):
    assert message in chosen(*sources, **wanted)[0].refusal


def test_an_exam_s_questions_are_asked_as_it_asks_them(exam):
    path = exam("""
        [[question]]
        problem = "sample/share"
        [[question]]
        problem = "sample/share"
        parts = ["share"]
        as_choices = true
        set = {part = 1, whole = 8}
        [[question]]
        problem = "sample/shore"
        [[question]]
        topics = "sample"
        tier = "easy"
        count = 2
    """)
    outline, picks = chosen(str(path))
    plain, own, misspelt, pooled = outline.headings
    assert plain.facts[-1] == "question 1 or 4 or 5" and plain.varies
    assert pooled.name == "sample/total"
    assert "Did you mean 'sample/share'?" in outline.faults[misspelt.key]
    [part] = picks[own.key].posed(3).parts
    assert part.kind == "choice" and not own.varies
    assert ("0.125",) in [option.text for option in part.ask.options]


@pytest.mark.parametrize("sources", [(), ("exam.toml",), ("adding/gap", "facts")])
def test_a_broken_family_is_one_fault_and_hides_no_other(course, sources):
    course.edit("exam.toml", '"adding"', '"adding"\n[[question]]\nproblem = "facts/sky"')
    course.edit("bank/adding.py", "def pair(draw):", "def pair(draw)")
    outline, picks = chosen(*sources)
    assert list(picks) == ["facts/sky"] and not outline.faults
    excerpt = excerpt_for(outline.broken["adding"])
    assert (excerpt.line, dict(excerpt.lines)[8]) == (8, "def pair(draw)")


@pytest.mark.parametrize("message", ["no place", "ratio 3:4", "x" * 5000 + ":1", "\0:1", ":1"])
def test_a_message_that_names_no_file_has_no_excerpt(message):
    assert excerpt_for(message) is None
