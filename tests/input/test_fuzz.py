"""The parsers written here, on text that nobody meant, and on what has broken them before."""

import json
import random
import shutil
import subprocess
from contextlib import suppress

import msgspec
import pytest
import sympy
from hypothesis import example, given
from hypothesis import strategies as st
from support import ROOT

from quizgen import QuizgenError
from quizgen.cli.options import settings_in
from quizgen.content import markdown, tree
from quizgen.content.plain import plain_text
from quizgen.content.readable import readable
from quizgen.exams.class_lists.read import read_roster
from quizgen.exams.file.read import read_exam
from quizgen.exams.manifest.format1 import upgraded_part
from quizgen.parts.algebra.grammar import read_expression
from quizgen.parts.algebra.values import values_at
from quizgen.parts.record import PartRecord, mark
from quizgen.parts.replies.numbers import UnreadableError
from quizgen.practice_sets.page.packs import with_spellings
from quizgen.problems.posing.parameters import refuse_oversize


def made_of(*pieces):
    return st.lists(st.sampled_from(pieces), max_size=14).map("".join)


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    path = tmp_path_factory.mktemp("fuzz") / "file"

    def save(text):
        path.write_bytes(text.encode())
        return path

    return save


@given(made_of(*"$`*_|\\{}a5 \n", "$$", "```", "~~~", "\n\n", "- ", "1. ", "# ", "\n|-|-|\n"))
@example("~~~\n$$[|_`$")
@example("```=|\n\n``$$'$$")
@example("`" * 20_000 + "z")
def test_markdown_leaves_none_of_its_own_marks(text):
    assert not set(plain_text(markdown.parse(text))) & set("\ue002\ue003")


@pytest.mark.parametrize("fences", [("~~~", "~~~"), ("```", "````"), ("```sh", "```")])
def test_dollars_in_a_listing_are_code(fences):
    code = "echo $a$ `b` $c$"
    assert markdown.parse(f"\n{fences[0]}\n{code}\n{fences[1]}") == (tree.Listing(code),)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("- " * 30 + "lost", "50 deep"),
        ("*a " * 500 + "a* " * 500, "50 deep"),
        ("$" + "{" * 51 + "}" * 51 + "$", "50 deep"),
        ("$" + "(" * 40 + "x$", "40 brackets open"),
        ("$" + r"\langle x" * 40 + "$", "40 brackets open"),
    ],
    ids=range(5),
)
def test_tangled_markdown_is_refused(text, message):
    with pytest.raises(QuizgenError, match=message):
        markdown.parse(text)


def test_a_deep_list_keeps_its_words():
    assert "kept" in plain_text(markdown.parse("- " * 15 + "kept"))


@given(made_of(*"{}^_x2()|\\ ", r"\frac", r"\sqrt", r"\hat", r"\text", r"\binom", r"\left"))
@example("^" * 5000)
@example("x}")
@example(r"\text\frac")
def test_a_formula_is_readable_to_its_end(tex):
    assert readable(f"{tex} ☃").count("☃") == 1


KEYS = "title points count tier set labels paper question section minutes date topics".split()  # noqa: SIM905


@given(
    made_of(
        *"\n .=a\"'#[]{},\\1e-",
        *('"""', "[[question]]\n", "[[section]]\n", "0x", "nan", "true", "2027-01-01", "10:00:00"),
        *(f"\n{key}=" for key in KEYS),
    )
)
def test_an_exam_file_is_read_or_named(saved, text):
    path = saved(f'title="a"\n{text}\n[[question]]\ntier=1')
    try:
        assert read_exam(path).exam.title == "a"
    except QuizgenError as error:
        assert str(error).startswith(str(path))


@given(made_of(*',;\t|\n\r"=1 é(#:@', "id", "name", "007", "Total", "sep=", "id,name\n"))
@example("\n" * 60_000 + "z")
def test_a_class_list_is_read_or_named(saved, text):
    path = saved(text)
    try:
        assert all(student.id for student in read_roster(path))
    except QuizgenError as error:
        assert str(error).startswith(str(path))


@given(made_of(*"[]{},:\"'/.-e10 a\\", "999999", "NaN", "Infinity", "null"))
@example("1e9999999999999999999999")
@example("[" * 5000)
@example("9" * 5000)
@example("0." + "1" * 5000)
@example("1/" + "7" * 400)
def test_whatever_can_be_set_is_small(text):
    with suppress(QuizgenError):
        refuse_oversize(settings := settings_in((f"x={text}",)))
        assert len(repr(settings)) < 400


def an_expression(chance, depth=3):
    """Typed as a student might, and as Python would mean it."""
    if not depth or chance.random() < 0.2:
        return chance.choice([("x", "x"), ("2", "2"), ("0,5", "0.5"), ("π", "pi"), ("x²", "x**2")])
    (a, p), (b, q) = an_expression(chance, depth - 1), an_expression(chance, depth - 1)
    return chance.choice(
        [
            (f"{a} + {b}", f"{p} + {q}"),
            (f"{a} − {b}", f"{p} - {q}"),
            (f"{a}·{b}", f"{p}*{q}"),
            (f"{a}/{b}", f"{p}/{q}"),
            (f"({a})({b})", f"({p})*({q})"),
            (f"-{a}", f"-{p}"),
            (f"({a})^-2", f"({p})**-2"),
            (f"3cos({a})", f"3*cos({p})"),
            (f"|{a}|", f"Abs({p})"),
        ]
    )


def test_an_expression_means_what_sympy_makes_of_it():
    chance, compared = random.Random(1), 0
    for typed, python in (an_expression(chance) for _ in range(150)):
        with suppress(QuizgenError):
            [value] = values_at(read_expression(typed, ("x",)), ["x"], [[0.7]])
            if value is not None:
                expected = float(sympy.sympify(python, {"x": sympy.Float(0.7)}))
                assert value == pytest.approx(expected, rel=1e-6, abs=1e-9), typed
                compared += 1
    assert compared > 100


CASES = json.loads((ROOT / "tests" / "marking_cases.json").read_bytes())
STRAY = [
    *"0159,.;/%e-−_ ()[]{}|^*+=abcxABC\n'²½π√＿１．ſİK٣\xa0\u200b\u2028😀",
    *("and", "none", "10^", "sin", "ln", "000", "e308", "constructor", "__proto__"),
]
MARK_IN_JAVASCRIPT = """
import { readFileSync } from "node:fs";
import { mark } from "./marking.js";
import { Unreadable } from "./numbers.js";
const { parts, replies } = JSON.parse(readFileSync(0, "utf8"));
console.log(JSON.stringify(replies.map(([name, typed]) => {
  try {
    const { credit, mistake } = mark(parts[name], typed);
    return [credit, mistake];
  } catch (error) {
    return error instanceof Unreadable ? null : String(error);
  }
})));
"""


def mutated_replies(count, seed):
    chance = random.Random(seed)
    known = [(case["part"], case["reply"]) for case in CASES["replies"]]
    known += (("share", case["typed"]) for case in CASES["numbers"])
    for name, reply in chance.choices([one for one in known if isinstance(one[1], str)], k=count):
        for _ in range(chance.randint(1, 2)):
            at = chance.randint(0, len(reply))
            reply = reply[:at] + chance.choice(["", *STRAY]) + reply[at + chance.randint(0, 1) :]
        yield name, reply


def disagreements(replies, folder):
    shutil.copytree(ROOT / "templates" / "practice", folder, dirs_exist_ok=True)
    (folder / "package.json").write_text('{"type": "module"}')
    (folder / "run.js").write_text(MARK_IN_JAVASCRIPT)
    keys = {name: with_spellings(key) for name, key in CASES["parts"].items()}
    given = json.dumps({"parts": keys, "replies": replies}).encode()
    theirs = json.loads(subprocess.check_output(["node", folder / "run.js"], input=given))
    parts = {
        name: msgspec.convert(upgraded_part(fields), PartRecord)
        for name, fields in CASES["parts"].items()
    }
    for (name, typed), their in zip(replies, theirs, strict=True):
        try:
            found = mark(parts[name], typed)
            ours = [float(found.credit), found.mistake]
        except UnreadableError:
            ours = None
        if ours != their:
            yield name, typed, ours, their


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node")
def test_the_practice_page_marks_as_grade_does(tmp_path):
    assert list(disagreements(list(mutated_replies(4000, seed=1)), tmp_path)) == []
