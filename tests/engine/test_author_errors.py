"""A newcomer's mistakes, each one edit to a sound family, through every verb."""

import re
import shutil

import pytest

import quizgen
from quizgen import QuizgenError

SOUND = '''\
from quizgen import Choice, Mistake, Number, Question, Rational, Scenario, Table, Tier, problem

SLOW = Mistake("slow", "Divide the other way round.")


class Trip(Scenario):
    who: str


TRIPS = [Trip("bus", "A bus"), Trip("van", "A van")]


def a_trip(draw):
    far = draw.integer(21, 90, step=2)
    return {"far": far, "hours": 2, "trip": draw.choice(TRIPS)}


@problem(Tier.EASY, a_trip, minutes=3)
def speed(far: int, hours: int, trip: Trip) -> Question:
    """Find how far it goes."""
    return Question(
        "<<trip.who>> goes <<far>> km in <<hours>> hours.",
        Number(
            "pace",
            "What is its speed?",
            answer=Rational(far, hours),
            decimals=1,
            mistakes={SLOW: Rational(hours, far)},
            solution=r"$v = \\frac{<<far>>}{<<hours>>} = <<pace>>$",
        ),
        Choice(
            "kind",
            "What is speed?",
            options={"scalar": "A scalar", "vector": "A vector"},
            answer="scalar",
        ),
    )
'''
AGAIN = '''
@problem(Tier.EASY, minutes=1)
def {}():
    """Count."""
    return Question(Number("n", "How many?", answer=1))
'''

# What is replaced, by what, the text of the line to blame, and words of the message.
ON_LOADING = {
    "syntax error": ("def a_trip(draw):", "def a_trip(draw)", "def a_trip", "SyntaxError"),
    "missing bracket": ("step=2)", "step=2", "far = draw", "never closed"),
    "bad indent": ("    far = draw", "far = draw", "far = draw", "IndentationError"),
    "curly quotes": ('"A bus"', "“A bus”", "TRIPS =", "invalid character"),
    "misspelt import": ("Choice, Mistake", "Choise, Mistake", "from quizgen", "mean 'Choice'"),
    "missing library": ("SLOW = ", "import numpie\nSLOW = ", "import numpie", "no module 'numpie'"),
    "neighbour, no dot": ("SLOW = ", "import _shared\nSLOW = ", "import _shared", "from ._shared"),
    "no neighbour": ("SLOW = ", "from .gone import x\nSLOW = ", "from .gone", "no file gone.py"),
    "not imported": ("Tier, problem", "problem", "@problem", "from quizgen import"),
    "exit on import": ("SLOW = ", "raise SystemExit(0)\nSLOW = ", "raise", "exit()"),
    "same name twice": ("    )\n", "    )\n" + AGAIN.format("speed"), "def speed()", "Rename"),
    "same id twice": ("    )\n", "    )\n" + AGAIN.format("speed_"), "(Tier.EASY, min", "Two prob"),
    "no @problem": ("@problem(Tier.EASY, a_trip, minutes=3)\n", "", "def speed", "Put @problem"),
    "no @": ("@problem(", "problem(", "def speed", "Put @problem"),
    "bare @problem": ("(Tier.EASY, a_trip, minutes=3)", "", "@problem", "write @problem("),
    "draw first": ("Tier.EASY, a_trip", "a_trip, Tier.EASY", "@problem", "the tier, then"),
    "draw as text": ("EASY, a_trip", "EASY, 'a_trip'", "@problem", "name of the function"),
    "no minutes": (", minutes=3", "", "@problem", "needs minutes="),
    "wrong keyword": ("minutes=3", "minute=3", "@problem", "mean 'minutes'"),
    "unknown tier": ("Tier.EASY", "Tier.MEDIUM", "@problem", "MODERATE"),
    "tier in lower case": ("Tier.EASY", "Tier.easy", "@problem", "EASY"),
    "no docstring": ('    """Find how far it goes."""\n', "", "@problem", "docstring"),
    "unknown annotation": ("far: int", "far: 'Metres'", "@problem", "'Metres' is not defined"),
    "star parameters": ("trip: Trip", "**rest", "@problem", "name each parameter"),
    "story lacks a field": ('"van", "A van"', '"van"', "TRIPS =", "Trip() missing"),
    "stories named alike": ('"van", ', '"bus", ', "TRIPS =", "named 'bus'"),
    "mistake lacks a name": ('"slow", ', "", "SLOW =", "Mistake() missing"),
    "draw takes nothing": ("def a_trip(draw)", "def a_trip()", "def a_trip", "a_trip(draw)"),
    "format habit": ("goes <<far>>", "goes {far}", "{far} km", "<<far>>"),
    "Jinja habit": ("goes <<far>>", "goes {{ far }}", "{{ far }}", "<<far>>"),
    "f-string eats braces": (
        'r"$v = \\frac{<<far>>}{<<hours>>}',
        'rf"$\\frac{far}{2}',
        'rf"',
        "f-s",
    ),
}
ON_POSING = {
    "draw raises": ("21, 90", "21, 90 // 0", "far = draw", "ZeroDivisionError"),
    "draw exits": ("far = draw", "raise SystemExit\n    far = draw", "raise", "exit()"),
    "draw returns nothing": ('return {"far"', '{"far"', "def a_trip", "must return a dict"),
    "unknown draw method": ("draw.integer", "draw.randint", "far = draw", "integer"),
    "range backwards": ("21, 90", "90, 21", "far = draw", "range of numbers is empty"),
    "decimal range": ("21, 90, step=2", "0.5, 9.5", "far = draw", "draw.decimal"),
    "misspelt parameter": ('"hours": 2', '"huors": 2', '"huors"', "mean 'hours'"),
    "parameter not drawn": ('"hours": 2, ', "", "def a_trip", "no value for hours"),
    "decimal for an int": ('"hours": 2', '"hours": 2.5', "def speed", "whole number"),
    "float annotation": ("far: int", "far: float", "def speed", "annotated float"),
    "story not annotated": ("trip: Trip", "trip", "<<trip", "with its class"),
    "no return": ("return Question(", "Question(", "@problem", "must return a Question"),
    "misspelt name": ("Rational(far, h", "Rational(fra, h", "fra, hours", "mean 'far'"),
    "wrong part keyword": ("decimals=1", "decimal=1", "Number(", "mean 'decimals'"),
    "part with no name": ('            "pace",\n', "", "Number(", "name, then its prompt"),
    "part with no answer": ('            answer="scalar",\n', "", "Choice(", "'answer'"),
    "part name with a space": ('"kind"', "'its kind'", "its kind", "cannot name a part"),
    "float answer": ("=Rational(far, hours)", "=far / hours", '"pace"', "not an exact number"),
    "float inside": ("=Rational(far, hours)", "=Rational(far) * 1.5", '"pace"', 'Rational("1.5")'),
    "keyword of another name": ("decimals=1", "sigfigs=1", "Number(", "mean 'figures'"),
    "format spec": ("goes <<far>>", "goes <<far:.2f>>", "far:.2f", "<<rounded(far, 2)>>"),
    "text answer": ("=Rational(far, hours)", "='12'", '"pace"', "not an exact number"),
    "answer not an option": ('answer="scalar"', 'answer="scaler"', '"kind"', "mean 'scalar'"),
    "one option": (', "vector": "A vector"', "", '"kind"', "too few options"),
    "options alike": ('"A vector"', '"A scalar"', '"kind"', "print alike"),
    "mistake as text": ("{SLOW:", "{'slow':", "mistakes=", "need Mistakes"),
    "mistakes as a list": ("{SLOW: Rational(hours, far)}", "[SLOW]", "mistakes=", "mistakes"),
    "decimals as text": ("decimals=1", "decimals='1'", "decimals=", "whole number"),
    "unknown placeholder": ("goes <<far>>", "goes <<fare>>", "<<fare>>", "mean 'far'"),
    "unknown in a helper": ("goes <<far>>", "goes << cap(it) >>", "cap(it)", "'it'"),
    "unknown field": ("trip.who", "trip.whom", "trip.whom", "whom"),
    "open placeholder": ("<<hours>> hours.", "<<hours hours.", "<<hours hours", "placeholder"),
    "answer in the question": ("What is its speed?", "Is it <<pace>>?", "Is it", "pace"),
    "open dollar": ("<<pace>>$", "<<pace>>", "solution=", "no partner"),
    "a price": ("What is speed?", "Is $5 a speed?", "Is $5", "\\$"),
    "a lone dollar after a formula": ('"A vector"', '"$"', '"$"', "no partner"),
    "unbalanced braces": ("{<<hours>>} =", "{<<hours>> =", "solution=", "braces"),
    "percent in a formula": ("<<pace>>$", "<<pace>>%$", "solution=", "bare %"),
    "not a raw string": ('solution=r"', 'solution="', "solution=", 'r"'),
    "ragged table": ("        Number(", "Table([[1], [2, 3]]),\nNumber(", "Table([", "length"),
    "a number as text": ("        Number(", "far,\nNumber(", "@problem", "expected a text"),
}
ON_WRITING = {
    "unknown command": ("\\frac", "\\farc", "solution=", "farc"),
    "left with no right": ("$v = ", "$v = \\left( ", "solution=", "right"),
}
MISTAKES = ON_LOADING | ON_POSING | ON_WRITING


def run(verb, bank, out):
    exam = out / "exam.toml"
    exam.write_text('title = "Quiz"\n[[question]]\nproblem = "motion/speed"')
    if verb == "list":
        quizgen.list_problems("motion", banks=[bank])
    elif verb == "show":
        quizgen.show("motion/speed", seed=1, banks=[bank])
    elif verb in ("tex", "pdf"):
        quizgen.build(exam, copies=1, to=verb, output=out / "built", banks=[bank])
    elif verb == "export":
        quizgen.export("motion", to="qti3", variants=1, output=out / "pool.zip", banks=[bank])
    else:
        quizgen.practice("motion", to="html", count=1, output=out / "page.html", banks=[bank])


def verbs_for(mistake):
    if mistake in ON_WRITING:
        return ["export", "practice", *(["pdf"] if shutil.which("pdflatex") else [])]
    return [*(["list"] if mistake in ON_LOADING else []), "show", "tex", "export", "practice"]


def write(folder, source, name="motion.py"):
    (folder / "bank").mkdir(exist_ok=True)
    (folder / "bank" / "_shared.py").write_text("")
    (folder / "bank" / name).write_text(source, encoding="utf-8")
    return folder / "bank"


@pytest.mark.parametrize("verb", ["list", "show", "tex", "export", "practice"])
def test_the_family_is_sound_before_any_mistake(verb, tmp_path):
    run(verb, write(tmp_path, SOUND), tmp_path)
    [speed] = quizgen.list_problems("motion", banks=[tmp_path / "bank"])
    assert speed.line == 18


@pytest.mark.parametrize("mistake", MISTAKES)
def test_a_mistake_is_reported_at_its_line(mistake, tmp_path):
    old, new, blamed, words = MISTAKES[mistake]
    before, found, after = SOUND.rpartition(old)
    assert found
    source = before + new + after
    line = next(n for n, text in enumerate(source.split("\n"), 1) if blamed in text)
    bank = write(tmp_path, source)
    for verb in verbs_for(mistake):
        with pytest.raises(QuizgenError) as caught:
            run(verb, bank, tmp_path)
        said = str(caught.value)
        assert re.search(rf"motion\.py:{line}\b", said) and words in said, (verb, line, said)
        assert "quizgen_bank" not in said and "Verbatim" not in said


@pytest.mark.parametrize(
    ("name", "family"),
    [
        ("My Motion.py", "my-motion"),
        ("week-1.py", "week-1"),
        ("motion.v2.py", "motion-v2"),
        ("MOTION.PY", "motion"),
        ("01_motion (copy).py", "01-motion-copy"),
        ("élan.py", "élan"),
        ("random.py", "random"),
    ],
)
def test_any_file_name_makes_a_family(name, family, tmp_path):
    bank = write(tmp_path, SOUND, name)
    for given in (bank, bank / name):
        assert [p.id for p in quizgen.list_problems(family, banks=[given])] == [f"{family}/speed"]


def test_a_helper_that_makes_questions_is_no_mistake(tmp_path):
    helper = "from quizgen import *\ndef ask():\n    return Question(Number('n', 'N?', answer=4))"
    bank = write(tmp_path, helper, "common.py")
    user = "from quizgen import *\nfrom .common import ask\n" + AGAIN.format("one")
    write(tmp_path, user.replace('Question(Number("n", "How many?", answer=1))', "ask()"))
    assert "motion/one" in [problem.id for problem in quizgen.list_problems(banks=[bank])]


def test_a_save_within_the_same_second_is_seen(tmp_path):
    bank = write(tmp_path, "from ._shared import WHO\n" + SOUND.replace('"A van"', "WHO"))
    for who in ("A cab", "A car"):
        (bank / "_shared.py").write_text(f"WHO = '{who}'")
        values = {"far": 9, "hours": 2, "trip": "van"}
        assert who in quizgen.show("motion/speed", set=values, banks=[bank]).as_json()["text"]
    assert not list(bank.rglob("*.pyc"))
