"""`check` works out the chains of numbers in a solution."""

import json
import random
from fractions import Fraction

import pytest
from support import ROOT, invoke

import quizgen

# Each is true as it stands. With the second text in place of the first, it is false.
SPOILED = [
    (r"$3 + 4 \times 2 = 11$", "+", "-"),
    (r"$x = \frac{3}{3 + 4} = \frac{3}{7} \approx 0.429$", "0.429", "0.428"),
    (r"$\dfrac{21 - 37}{10 - 6} = -4$", "-4", "4"),
    (r"$\sqrt{\frac{31}{4}} \approx 2.78$", "31", "37"),
    (r"$\sqrt[3]{-27} = -3$", "27", "64"),
    (r"$(-2)^2 - 2^{-1} = 3.5$", "(-2)", "-2"),
    (r"$\frac{3}{8}(\log_2 8 - \log_2 3) \approx 0.531$", "8 -", "8 +"),
    (r"$\ln 160 = 5\ln 2 + \ln 5 \approx 5.0752$", r"5\ln", r"4\ln"),
    (r"$\log 1000 = 3$", "= 3", "= 4.5"),
    (r"$\lvert{2}\rvert + |{-1}| + \left|3 - 5\right| = 5$", "3 - 5", "3 + 5"),
    (r"$\binom{225}{2} = 25200$", "225", "224"),
    (r"$5! / 3! = 20$", "3!", "2!"),
    (r"$\lceil 7 / 3 \rceil \times 2 = 6$", "7", "5"),
    (r"$\frac{1.5}{10} = 15\%$", "15", "1.5"),
    (r"$30\% \times 50 = 15$", "15", "150"),
    (r"$0.25 \times 100 = 25\%$", "0.25", "0.35"),
    (r"$0.6 \times 4180 \times (65 - 22) \approx 1.08 \times 10^{5} \, \text{J}$", "-", "+"),
    (r"$(3 \times 10^8)(2 \times 10^{-3}) = 6 \times 10^5$", "10^5", "10^6"),
    (r"$(2 - 1)(4 - 1) = 3$", "4 -", "4 +"),
    (r"$\frac{1}{5}\bigl(6 + 6 + 3 + 6 + 5\bigr) = 5.2$", "+ 3", "- 3"),
    (r"$2\frac{1}{2} + 1 = 3.5$", "+", "-"),
    (r"$\frac{6 \, \text{V}}{270 \, \text{Ω} + 82 \, \text{Ω}} = 17.0 \, \text{mA}$", "+", "-"),
    (r"$2\,\mathrm{m^2} + 3\,\mathrm{m^2} = 5\,\mathrm{m^2}$", "5", "50"),
    (r"$2 \times 3 = a + b = 6$", "= 6", "= 7"),
    (r"$a = 1 + 1 = 2, \qquad b = 2 + 3 = 5$", "= 5", "= 6"),
    (r"$2^6 = 64 > 50$", "64", "62"),
    (r"$\frac{9.2}{2} \pm \sqrt{9} = 4.6 \pm 3$", "{9}", "{4}"),
    (r"$\pi \times 12^2 = 452.16$", "^2", "^3"),
    (r"$4 e^{-3} \approx 0.199$", "-3", "-2"),
    (r"$10 \sin 30^\circ = 5$", "30", "60"),
    (r"$36 \cos{\left(6 \right)} \approx 34.6$", "34.6", "-34.6"),
    (r"$1{,}200 + 1\,300 = 2,500$", "+", "-"),
    (r"$2{,}5 \times 3 = 7{,}5$", "3", "4"),
    (r"$$\begin{aligned} x &= 2 + 3 \\ &= 5 \\ y &= 4 \end{aligned}$$", "= 5", "= 6"),
    (r"$$\begin{aligned} x &= 2 + 3 \\ &\quad + 4 \\ &= 9 \end{aligned}$$", "+ 4", "+ 5"),
    ("$x = 2 + 3$\n\n$= 5$", "5", "6"),
    (r"$3 \times 4$ = **12**", "12", "13"),
    (r"$1 - 0.9 = 0.1$", "0.1", "0.2"),
    (r"$0.73 - 0.7 = 0.03$", "0.03", "0.04"),
    (r"$100 + 150 = 250$", "100", "101"),
    (r"$19.8 \times 5.1 \approx 20 \times 5 = 100$", r"8 \times", "8 +"),
    ("The total is 3 + 4 = 7.", "7", "8"),
    ("So 12 − 5 = 7 apples are left, and 7 × 2 = 14.", "14", "15"),
    ("Width = 20 ÷ 400 = 0.05 mm = 50 µm", "÷", "+"),
    ("v = 100 m / 8 s = 12.5 m/s", "12.5", "13.5"),
    ("3 x 4 = 12 (2 points)", "12", "14"),
    ("10-3=7", "7", "6"),
    ("It is odd (since 3 + 4 = 7).", "+", "−"),
    ("3² + 4² = 25, and √25 = 5", "= 25", "= 24"),
    ("2^10 = 1,024", "1,024", "1,042"),
    ("½ + 2¼ = 2.75", "+", "−"),
    ("£5.50 + £3 = £8.50", "+", "−"),
    ("Step 1: 10/3 = 3.33", "3.33", "3.34"),
    ("2,5 × 3 = 7,5", "7,5", "8,5"),
    ("3/4 ÷ 2/3 = 9/8", "9/8", "1/2"),
    ("c = 0.125 mol / 0.250 L = 0.500 mol/L", "0.125", "0.175"),
    ("Time = 150 ÷ 60 = 2.5 h", "2.5", "3.5"),
    ("3 apples + 4 apples = 7 apples", "7", "9"),
]
# True, or not ordinary arithmetic, or not for a program to judge.
LEFT_ALONE = [
    *("1 + 1 = 10 in binary", "101 + 11 = 1000", "$1 + 1 = 10_2$", "0110 + 0011 = 1001"),
    *(r"$7 = 2 \pmod 5$", "4 + 3 = 2 (mod 5)", r"$17 \bmod 5 = 2$", "7 % 3 = 1", "A + 1 = 0xB"),
    *("1 km = 1000 m", r"$1\,\text{km} = 1000\,\text{m}$", "2 h + 30 min = 150 min"),
    *("1 km + 200 m = 1200 m", "100 m / 10 s = 36 km/h", "20 °C + 273 = 293 K", "1 dozen = 12"),
    *("2.5 × 60 = 2 h 30 min", "20 / 400 = 50 µm", "2000 × 2500 = 5 million", "£3 = 300p"),
    *("Then $0 = 1$, which is false.", r"$2 + 2 \ne 5$", r"$2 + 2 \stackrel{?}{=} 5$"),
    *(r"$2 + 2 \mathrel{=} 5$", "`1 + 1 = 3`", "```\nx = 1 + 1 = 3\n```", "1 + 1 == 3"),
    *("20% of 50 = 10", "half of 4 + 6 = 5", "2 times 3 + 1 = 7", "3 × 3 = 3 squared"),
    *("3/4 = 3 out of 4", "1/4 = 1 in 4", "17 ÷ 5 = 3 remainder 2", "43 / 8 = 6 buses"),
    *("6:4 = 3:2", "$6 : 4 = 3 : 2$", "12 : 4 + 1 = 4", "10:30 + 0:45 = 11:15", "2 + 2 = 4!"),
    *("Week 2 = 3 + 4 = 7", "Q1 + Q2 = 30", "Rows 1-3 = 45", "1 = agree, 5 = disagree"),
    *("x - 3 + 1 = 4", "4 + 6 = 2x", "4 + 6 = 2 x + 4", "$4 + 6 = 2x$", "$4 + 6 = 2 + x$"),
    *("a = 1 + 2 = 3\nb = 4", "3 + 4 = 7\n2 + 2 = 4", r"$a = 1 + 1 = 2 \; b = 3$"),
    *("2 + 1 = 3 so area = 2 × 2", r"$1 + 1 = x \text{ and } y = 5$", "$1+1=2,3+4=7$"),
    *("$P(X = 1) + 0.2 = 0.5$", r"$1 - \pi = 0.7$", "$e^2 = (-3)^2$", "$f(2) + 1 = 7$"),
    *(r"$10 / 2 = 5 \pm 0.1$", r"$\sqrt{9} = \pm 3$", r"$\pi / 2 = 90^\circ$", "sin 30 = 0.5"),
    *("2/3 = 0.666...", r"$1/3 = 0.\overline{3}$", r"$1 + 2 + \dots + 10 = 55$", "1/0 = 5"),
    *(r"$\pi \approx 22/7$", r"$2^{10} \approx 10^3$", r"$82 \times 3 \approx 247$"),
    *("1.41 × 10 = 14.14", "4180 × 3 × 43 = 540000 J", "1.000 + 500 = 1.500", "2 1/2 + 1 = 3.5"),
    *("3 × 10^8 / 5 × 10^14 = 6 × 10^-7", "3 + 4 = 7 – 2 more than before", "7 - 3 = 4 (1)"),
    *("1 + 2 (3 + 4) = 15", "8^2/3 = 4", "5 ^ 3 = 6", "√16 = −4 or 4", "x = 2/2 = 1 or −4"),
    *("80 + 10% = 88", "15% + 10% = 25", "90 ÷ 60 = 90 minutes", "1 kg + 200 g = 1200 g"),
    *("9 + 7 = 10 in hexadecimal", "4 × 1024 = 4 KB", r"$1\text{ hour} = 60 \times 60$"),
    *(r"$2\binom{3}{2} = \binom{6}{4}$", r"$1 + 1 = 2 \;\; (2 + 2) = 4$"),
    *("$9^{9^{9^9}} = 1$", "$99999! = 1$", f"${'(' * 40}1{')' * 40} + 1 = 3$"),
    r"$$\begin{aligned} 1 + 1 &= 2 \\ -3 + 4 &= 1 \end{aligned}$$",
    r"$$\begin{aligned} 1 + 1 &= 2 & 2 + 2 &= 4 \end{aligned}$$",
    r"$f(x) = \begin{cases} 1 + 1 & x = 0 \\ 3 & x = 1 \end{cases}$",
    f"${'1 + ' * 1500}1 = 1501$",
    r"$5 \times (1 - 0.738) \approx 1.313$",
    "__import__('os').getpid() + 1 = 2",
]


def faults_in(solutions, folder):
    """What `check` says of the arithmetic of each."""
    (folder / "sums.py").write_text(
        "from quizgen import *\n"
        + "".join(
            f"@problem(1, minutes=1)\ndef p{index}():\n    'Sum.'\n"
            f"    return Question(Number('n', 'How many?', answer=2, solution={solution!r}))\n"
            for index, solution in enumerate(solutions)
        ),
        encoding="utf-8",
    )
    faults = quizgen.check(banks=folder, draws=1).faults
    assert [fault for fault in faults if fault.kind == "exception"] == []
    return {solutions[int(f.problem[6:])]: f.cause for f in faults if f.kind == "arithmetic"}


def test_what_is_true_or_is_not_ordinary_arithmetic_passes(tmp_path):
    assert faults_in([true for true, _, _ in SPOILED] + LEFT_ALONE, tmp_path) == {}


def test_one_change_makes_a_chain_false(tmp_path):
    false = [true.replace(old, new, 1) for true, old, new in SPOILED]
    found = faults_in(false, tmp_path)
    assert [one for one in false if one not in found] == []
    assert found[r"$3 - 4 \times 2 = 11$"] == '"3 - 4 × 2 = 11" is false: 3 - 4 × 2 is -5'


def test_working_from_rounded_figures_passes_and_a_changed_sign_does_not(tmp_path):
    """Each result is worked from the unrounded numbers, in fractions."""
    chance, true = random.Random(1), []
    for _ in range(60):
        a, b, c, d = (Fraction(chance.randrange(2000, 90000), 997) for _ in range(4))
        places = [chance.randrange(1, 4) for _ in range(5)]
        values = (a, b, c, d, (a * b + 3 * a * c) / d)
        a, b, c, d, result = (f"{float(v):.{n}f}" for v, n in zip(values, places, strict=True))
        true.append(rf"$\frac{{{a} \times {b} + 3({a})({c})}}{{{d}}} \approx {result}$")
    false = [one.replace("+", "-") for one in true]
    assert set(faults_in(true + false, tmp_path)) == set(false)


@pytest.mark.parametrize(("tags", "code"), [("", 1), ("Tags: unchecked-arithmetic\n", 0)])
def test_markdown_is_checked_unless_it_is_tagged(tmp_path, tags, code):
    text = f"## Either\n{tags}What is 1 OR 1?\n\nAnswer: 1\n\nSolution: In logic, 1 + 1 = 1.\n"
    (tmp_path / "logic.md").write_text(text, encoding="utf-8")
    done = invoke("check", "--bank", tmp_path)
    assert done.exit_code == code
    assert ('logic/either --seed 0: arithmetic: "1 + 1 = 1" is false' in done.output) == bool(code)


def test_a_line_that_is_false_in_some_draws_is_reported_once(bank):
    own = bank("""
        @problem(1, lambda draw: {"n": draw.integer(-400, 400)}, minutes=1)
        def size(n: int):
            "Size."
            working = "$|<<n>>| + 1 = <<n + 1>>$"
            return Question(Number("s", "|<<n>>| + 1?", answer=abs(n) + 1, solution=working))
    """)
    [fault] = json.loads(invoke("check", "--bank", own, "--draws", 60, "--json").stdout)
    assert fault["kind"] == "arithmetic"
    assert quizgen.show("own/size", seed=fault["seed"], banks=own).as_json()["parameters"]["n"] < 0


def test_the_examples_and_the_new_course_are_true():
    banks = ["examples/other_subjects", "examples/my_bank", "templates/course/bank"]
    faults = quizgen.check(banks=[ROOT / bank for bank in banks], draws=20).faults
    assert [fault for fault in faults if fault.kind == "arithmetic"] == []
