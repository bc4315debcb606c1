"""Replies as students write them, marked by the command."""

import csv
import json
import random

import pytest
from marked import right
from support import ROOT, invoke

import quizgen


@pytest.fixture
def marked(tmp_path):
    """Asks each of a family's problems for a point. Gives each row's total, and what was said."""

    def mark(file, source, *rows):
        (tmp_path / "bank").mkdir()
        (tmp_path / "bank" / file).write_text(source, encoding="utf-8")
        problems = quizgen.list_problems("own", banks=[tmp_path / "bank"])
        asked = "".join(f'[[question]]\nproblem = "{p.id}"\npoints = 1\n' for p in problems)
        (tmp_path / "exam.toml").write_text(f'title = "T"\nbanks = ["bank"]\n{asked}')
        out = tmp_path / "out"
        built = quizgen.build(tmp_path / "exam.toml", copies=len(rows), to="tex", output=out)
        head = [f"Q{number}" for number, _ in enumerate(problems, 1)]
        return graded(out, [head, *rows], [paper.student for paper in built.manifest.papers])

    return mark


def graded(folder, rows, ids):
    with (folder.parent / "typed.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([i, *row] for i, row in zip(["ID", *ids], rows, strict=True))
    said = invoke("grade", folder, folder.parent / "typed.csv").output
    with (folder / "marks" / "gradebook.csv").open(encoding="utf-8-sig") as file:
        totals = [row["Total"] for row in csv.DictReader(file)]
    return [float(total) if total else None for total in totals], said


@pytest.mark.parametrize(
    ("prompt", "answer", "totals"),
    [
        ("Calculate the percentage yield.", "85", {"85%": 1, "85": 1, "0.85%": 0, "0.85": 0}),
        ("Berechnen Sie die Ausbeute.", "85", {"85 %": 1, "85 Prozent": 1, "8500%": None}),
        ("What is the probability?", "0.556", {"55.6%": 1, "55.6": 0, "0.556%": None}),
        ("Calculez le pourcentage d'erreur.", "0.5", {"0,5": 1, "0,5 %": None, "50 %": None}),
        ("Calculate the percentage error.", "0.5%", {"0.5%": 1, "0.5": 1, "50%": 0}),
    ],
)
def test_a_percent_sign_is_read_in_the_scale_of_the_key(marked, prompt, answer, totals):
    got, said = marked("own.md", f"## A\n{prompt}\n\nAnswer: {answer}\n", *zip(totals))
    assert got == list(totals.values())
    assert said.count("its % sign can be read") == got.count(None)


def test_percentages_fill_a_table_whose_stem_asks_for_them(marked):
    source = """
from quizgen import *

@problem(1, minutes=1)
def shares():
    "Shares."
    answer = [Rational(85), Rational(1, 2)]
    return Question("Work in percent.", NumberTable("t", "Fill it.", answer=answer))
"""
    got, _ = marked("own.py", source, ["85% 0.5%"], ["0.85% 0.5"], ["85% 50%"])
    assert got == [1, 0.5, None]


@pytest.mark.parametrize(
    ("stem", "half"),
    [("Work in percent.", None), ("Geben Sie Prozent an.", None), ("Of them, 40% fail.", 1)],
)
def test_percent_in_the_stem_alone_puts_a_percent_sign_in_doubt(marked, stem, half):
    source = f"""
from quizgen import *

@problem(1, minutes=1)
def error():
    "Error."
    return Question("{stem}", Number("e", "Find the error.", answer=Rational(1, 2), decimals=1))
"""
    got, said = marked("own.py", source, ["50%"], ["0.5"], ["50"])
    assert got == [half, 1, 0]
    assert said.count("its % sign can be read") == got.count(None)


def an_answer(chance):
    """Every form that a Markdown answer may take, in any combination."""
    pick = chance.choice
    power = pick(
        ["^-7", "^{-7}", "^(-7)", "**3", " ^ 3", "⁻⁷", "³", "<sup>-7</sup>", "^-7^", "^+3"]
    )
    digits = pick(["12", "3.14", "3,14", ".5", "1 234", "1,234.5", "1.234,5", r"1\,234", "1{,}5"])
    times = pick([" × ", "x", " X ", "*", "·", " ⋅ ", r" \times ", r" \cdot "])
    scientific = [f"{digits}{times}10{power}", f"10{power}", digits + pick(["e-3", "E+007", "e23"])]
    number = pick([digits, digits, "3/4", "2 / 3", "1,234,567", *scientific])
    currency = pick(["", "", "", "", "$", r"\$", "£"])
    number = pick(["", "", "-", "−", "– ", "+"]) + currency + number
    unit = pick(["", "", "", "%", r"\%", " %", "°", " °C", " m/s²", " m s^-1", "kg", " €"])
    unit = pick(["", " million"]) if currency else unit
    margins = [" ± 0.1", "+/-0.1", r" \pm 10^-9", " (± 0.1)"]
    margin = pick(margins if "%" in unit else [*margins, " +- 2%"])
    label = pick(["", "", "", "x = ", "pH ≈ ", "v_0=", r"$\alpha$ = ", r"$\bar{x}$ = ", "≈ ", "~"])
    text = label + pick([number + unit] * 3 + [number + margin + unit, number + unit + margin])
    around = pick(["{}"] * 4 + ["**{}**", "`{}`", "${}$"])
    return around.format(text) + pick(["", "", "", ".", " (3 sf)", ", to 3 significant figures."])


def test_whatever_an_author_may_write_as_an_answer_a_student_may_reply(marked, tmp_path):
    chance, answers, printed = random.Random(1), [], []
    while len(answers) < 250:
        answer = an_answer(chance)
        (tmp_path / "one.md").write_text(f"## A\nAsk.\n\nAnswer: {answer}\n", encoding="utf-8")
        try:
            [problem] = quizgen.list_problems("one", banks=[tmp_path / "one.md"])
            [part] = quizgen.show(problem, seed=0).as_json()["parts"]
        except quizgen.QuizgenError:
            continue
        if part["kind"] == "number":
            answers.append(answer)
            printed.append(part["printed"])
    source = "".join(f"## N{n}\nAsk.\n\nAnswer: {one}\n\n" for n, one in enumerate(answers))
    got, said = marked("own.md", source, answers, printed)
    assert got == [250, 250], said


def test_whatever_a_key_prints_a_student_may_reply(tmp_path):
    banks = [ROOT / "examples" / "other_subjects"]
    problems = [p for p in quizgen.list_problems(banks=banks) if p.draw]
    asked = "".join(f'[[question]]\nproblem = "{p.id}"\n' for p in problems)
    (tmp_path / "exam.toml").write_text(f'title = "T"\n{asked}')
    out = tmp_path / "out"
    quizgen.build(tmp_path / "exam.toml", copies=1, seed=1, to="tex", output=out, banks=banks)
    [paper] = json.loads((out / "manifest.json").read_bytes())["papers"]
    cells = {}
    for number, question in enumerate(paper["questions"], 1):
        for letter, part in zip("abcdefghij", question["parts"], strict=False):
            # A key sets an expression as mathematics, and a written answer is marked by hand.
            typed = {"expression": part["answer"], "written": part["points"]}
            typed["drawing"] = part["points"]
            if part["printed"].endswith("…"):  # The first page shortens a long table.
                typed["table"] = right(part)
            cells[f"Q{number}{letter}"] = typed.get(part["kind"], part["printed"])
    [total], said = graded(out, [list(cells), list(cells.values())], [paper["student"]])
    assert total == pytest.approx(sum(one["points"] for one in paper["questions"])), said


def test_no_term_of_an_expression_is_too_small_to_count(marked):
    source = """
from quizgen import *
from sympy import Symbol
x = Symbol("x")

@problem(1, minutes=1)
def chain():
    "The chain rule."
    return Question(Expression("d", "Differentiate.", answer=10 * (x + 9) ** 9, variables=[x]))
"""
    totals = {
        "10(x+9)^9": 1,
        "10(x^3+27x^2+243x+729)^3": 1,
        "10(x+9)^9(sin²x+cos²x)": 1,
        "10(x+9)^9+1": 0,
        "10(x+9)^9+x/10^20": 0,
    }
    assert marked("own.py", source, *zip(totals))[0] == list(totals.values())
