"""The bank in other subjects, against oracles of its own and through every command."""

import csv
import math
import re
from contextlib import redirect_stdout
from decimal import Decimal
from io import StringIO
from tarfile import open as open_tar
from zipfile import ZipFile

import numpy as np
import pytest
from browser import page
from exporting import Export
from playwright.sync_api import expect
from support import ROOT, Seen, pages

import quizgen
from quizgen.lms.abilities import FORMATS

BANK = ROOT / "examples" / "other_subjects"
EXAM = BANK.with_suffix(".toml")


def drawn(name):
    [problem] = quizgen.list_problems(name, banks=[BANK])
    for seed in range(15):
        seen = Seen(quizgen.show(problem, seed=seed).as_json())
        yield seen, *seen.parameters.values()


def value(text, **point):
    return eval(text.replace("^", "**"), vars(math) | {"ln": math.log}, point)


def slope(text, x, **others):
    return (value(text, x=x + 1e-6, **others) - value(text, x=x - 1e-6, **others)) / 2e-6


def near(number):
    return pytest.approx(number, rel=1e-5, abs=0)


def test_calculus_agrees_with_difference_quotients():
    for seen, a, b, n in drawn("calculus/chain-rule"):
        function = f"{a} * sin({b} * x^{n})"
        assert value(seen["derivative"], x=0.7) == near(slope(function, 0.7))
        assert seen["slope"] == near(slope(function, 1))
    for seen, a, k, b in drawn("calculus/antiderivative"):
        assert slope(seen["integral"], -0.3) == near(a * math.exp(-0.3 * k) - b / 0.3)
    for seen, a, n, k in drawn("calculus/partial-derivative"):
        expected = slope(f"{a} * x^{n} * exp({k} * x * y)", 0.9, y=0.4)
        assert value(seen["partial"], x=0.9, y=0.4) == near(expected)


def test_physics_agrees_with_other_laws():
    for seen, mass, radius in drawn("physics/gravity"):
        pull, metres = 6.67e-11 * float(mass) * 1e24, radius * 1e3
        assert seen.numbers == near(
            [pull / metres**2, math.sqrt(4 * math.pi**2 * metres**3 / pull)]
        )
    for seen, volts, (r1, r2, r3) in drawn("physics/circuit"):
        meshes = np.linalg.solve([[r1 + r2, -r2], [-r2, r2 + r3]], [volts, 0])
        assert seen["current"] == near(1000 * meshes[0])
    for seen, nanofarads, volts, constants in drawn("physics/discharge"):
        assert seen["charge"] == near(nanofarads * 1e-9 * volts * (1 - constants / 1e7) ** 1e7)
    for seen, *_ in drawn("physics/heating"):
        mass, cold, hot, capacity = map(float, re.findall(r"\d[\d.]*", seen.text))
        assert seen["energy"] == near(mass * capacity * (hot - cold))


def test_the_table_and_the_programs_give_what_is_printed():
    for seen, _, known in drawn("probability/joint-table"):
        joint = np.array(re.findall(r"0\.\d+", seen.text), float).reshape(2, 3)
        assert seen["marginal"][0] == near(list(joint.sum(axis=0)))
        assert seen["conditional"] == near((joint / joint.sum(axis=0))[1, known])
    for seen, *_ in drawn("programming/trace-loop"):
        with redirect_stdout(StringIO()) as printed:
            exec(seen.parts["printed"]["prompt"].partition("\n\n")[2], {})
        assert int(printed.getvalue()) == seen["printed"]
    for seen, *_ in drawn("programming/slicing"):
        part = seen.parts["slice"]
        word, wanted = re.findall(r'"(\w+)"', part["prompt"])
        right = [one["name"] for one in part["options"] if eval(one["text"], {"s": word}) == wanted]
        assert right == [part["answer"]]


def test_the_bank_passes_its_check():
    quizgen.check(banks=[BANK], draws=30).raise_faults()


def test_it_builds_rebuilds_and_is_graded_with_follow_through(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # The image is found from the family's file.
    built = quizgen.build(EXAM, copies=2, seed=1, output="out")
    assert quizgen.build(EXAM, copies=2, output="out").manifest.papers == built.manifest.papers
    paper = " ".join(pages(tmp_path / "out" / "papers" / "001.pdf"))
    assert "3 significant figures" in paper
    assert "total += n" in paper
    rows = [["ID", "Q1a", "Q1b", "Q2", "Q6"]]
    for record, slipped in zip(built.manifest.papers, (False, True), strict=True):
        (a, b, n), (c, k, d) = (one.parameters.values() for one in record.questions[:2])
        factor, charge = a if slipped else a * b * n, record.questions[5].parts[0].answer
        rows.append(
            [
                record.student,
                f"{factor}{'' if slipped else f'x^{n - 1}'} cos({b}x^{n})",
                f"{factor * math.cos(b):.3g}",
                f"{d} ln{' x' if slipped else '|x|'} + {c}e^({k}x)/{k} + C",
                f"{charge:.1e} {'mC' if slipped else 'C'}",
            ]
        )
    with (tmp_path / "typed.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)
    graded = quizgen.grade("out", "typed.csv")
    right, wrong = (
        [(part.outcome.name, part.mistake) for n in (0, 1, 5) for part in one.questions[n].parts]
        for one in graded.students
    )
    assert right == [("RIGHT", None)] * 4
    assert wrong == [
        ("WRONG", "no-inner"),
        ("FOLLOWED", None),
        ("WRONG", "no-bars"),
        ("UNMARKED", None),
    ]
    [fault] = graded.faults
    assert "followed by the unit C" in fault.message


def text_of(export):
    if export.data.startswith(b"PK"):
        with ZipFile(export.path) as archive:
            return b"".join(map(archive.read, archive.namelist())).decode(errors="replace")
    if export.path.suffix == ".gz":
        with open_tar(export.path) as archive:
            files = (archive.extractfile(one).read() for one in archive if one.isfile())
            return b"".join(files).decode(errors="replace")
    return export.data.decode()


@pytest.mark.parametrize("to", sorted(FORMATS.keys() - {"json"}))
def test_every_format_carries_it(tmp_path, to):
    topics = ["calculus", "physics/discharge", "physics/gravity", "probability", "programming"]
    export = Export(tmp_path, *topics, *["physics/circuit"] * (to != "gift"), to=to, banks=[BANK])
    assert "An expression is asked as a single choice among its mistakes" in export.result.adapted
    assert re.search(r"pre(>|&gt;)total \\?= 0", text_of(export))


TINY = """
@problem(1, minutes=1)
def one():
    "A constant."
    return Question(Number("n", "Recall it.", answer=Rational("{}"), figures=3))
"""
RANGES = {
    "canvas": r"<vargte[^>]*>([\d.]+)</vargte><varlte[^>]*>([\d.]+)<",
    "blackboard": r"<vargte[^>]*>([\d.]+)</vargte>.*?<varlte[^>]*>([\d.]+)<",
    "qti21": r"<gte>.*?>([\d.]+)<.*?<lte>.*?>([\d.]+)<",
    "openedx": r'answer="\[([\d.]+), ([\d.]+)\]"',
    "moodle": r"<text>([\d.]+)</text><tolerance>([\d.]+)<",
    "gift": r"=%100%([\d.]+):([\d.]+)",
}


@pytest.mark.parametrize("to", RANGES)
@pytest.mark.parametrize("power", [-34, -11, -3, 4, 23])
def test_an_lms_accepts_the_keys_interval_at_any_size(tmp_path, bank, to, power):
    text = text_of(Export(tmp_path, "own", to=to, banks=[bank(TINY.format(f"6.674e{power}"))]))
    low, high = map(Decimal, re.search(RANGES[to], text, re.DOTALL).groups())
    if to in ("moodle", "gift"):
        low, high = low - high, low + high
        assert high - low > Decimal("1e-24")
    if to in ("canvas", "blackboard"):
        assert Decimal("0.001") < low < 10**9
    if to == "canvas":
        assert (low, high) == (round(low, 4), round(high, 4))
    scale = Decimal(1)
    if multiple := re.search("as a multiple of 10([⁻⁰¹²³⁴-⁹]+)", text):
        scale = scale.scaleb(
            int(multiple[1].translate(str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")))
        )
    if times := re.search(r"multiply it by ([\d,]+)", text):
        scale /= int(times[1].replace(",", ""))
    assert (low * scale, high * scale) == (Decimal(f"6.665e{power}"), Decimal(f"6.675e{power}"))


def test_an_expression_is_practised_on_the_page_and_in_a_deck(tmp_path):
    options = {"banks": [BANK], "seed": 1}
    assert ZipFile(
        quizgen.practice(EXAM, to="anki", banks=[BANK], output=tmp_path / "d.apkg").file
    ).namelist()
    path = quizgen.practice(
        "calculus/antiderivative", to="html", output=tmp_path / "p.html", **options
    )
    with page() as tab:
        tab.goto(path.file.as_uri())
        part = tab.locator('[data-kind="expression"]')
        a, k, b = re.findall(r"\d+", "".join(part.locator(".display").all_text_contents()))[:3]
        for typed, said in [
            (f"{a}e^{k}x/{k}", "unclear where the power ends"),
            (f"{a}e^({k}x) + {b}ln|x|", "is left over"),
            (f"{b} ln|2x| + ({a}/{k})exp({k}x) + c", "Right."),
        ]:
            part.get_by_role("textbox").fill(typed)
            part.get_by_role("textbox").press("Enter")
            expect(part).to_contain_text(said)


CHAINED = """
from sympy import Symbol
x = Symbol("x")
KEPT, LOST = Mistake("kept", "Lower the power."), Mistake("lost", "Bring the power down.")

@problem(1, minutes=1)
def chained():
    "An expression from an expression, and a tolerance from that."
    return Question(
        Expression("first", "Differentiate $x^3$.", answer=3 * x**2, variables=[x],
                   mistakes={KEPT: 3 * x**3, LOST: x**2}),
        Expression("second", "Again.", answer=lambda first: first.diff(x), variables=[x],
                   mistakes={KEPT: 6 * x**2, LOST: 2 * x}),
        Number("value", "At 1.2?", answer=lambda second: second.subs(x, Rational(6, 5)),
               tolerance=Rational(1, 10)),
    )
"""


@pytest.mark.parametrize("as_choices", ["false", "true"])
def test_an_expression_follows_from_a_named_mistake(tmp_path, bank, as_choices):
    exam, typed = tmp_path / "exam.toml", tmp_path / "typed.csv"
    exam.write_text(
        f'title = "T"\n[[question]]\nproblem = "own/chained"\nas_choices = {as_choices}'
    )
    banks = [bank(CHAINED)]
    built = quizgen.build(exam, copies=1, seed=1, to="tex", banks=banks, output=tmp_path / "out")
    [paper] = built.manifest.papers
    replies = ["x^2", "2*x", "2"]  # 2.4 would follow, and 2 is only that rounded.
    for index, part in enumerate(paper.questions[0].parts):
        labels = {option.name: option.label for option in part.options or ()}
        replies[index] = labels.get(replies[index], "-") if labels else replies[index]
    typed.write_text(f"ID,Q1a,Q1b,Q1c\n{paper.student},{','.join(replies)}\n")
    [student] = quizgen.grade(built.folder, typed).students
    first, second, third = student.questions[0].parts
    assert (first.mistake, second.outcome.name, third.points) == ("lost", "FOLLOWED", 0)
