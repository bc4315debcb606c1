"""What an author types is printed as meant or refused at its line, and gives nothing away."""

import json
import re
import shutil
import zipfile
from contextlib import closing

import pytest
from pypdfium2 import PdfDocument
from support import ROOT, invoke, pages

from quizgen.lms.abilities import FORMATS


@pytest.fixture
def run(tmp_path):
    def command(text, *words):
        (tmp_path / "own.md").write_text(text, encoding="utf-8")
        return invoke(*words, "--bank", tmp_path / "own.md")

    return command


@pytest.fixture
def shown(run):
    """The first part of the one question, as `show --json` prints it."""

    def part(body, heading="Title", seed=0):
        result = run(f"## {heading}\nId: q\n{body}\n", "show", "own/q", "--json", "--seed", seed)
        assert result.exit_code == 0, result.output
        question = json.loads(result.stdout)
        return question["parts"][0] | {"solution": question["solution"], "text": question["text"]}

    return part


def options(*texts, right=(0,)):
    return "\n".join(f"- [{' x'[at in right]}] {text}" for at, text in enumerate(texts))


def texts(part):
    return [option["text"] for option in part["options"]]


AS_TYPED = [
    "2*3*4, a*b*c, (a+b)*(c+d)*e, 2**3**2 and width*height*depth",
    "*p = a*b and x**2 + y**2",
    "a*b*, (0|1)*0(0|1)* and .*foo.*",
    "COUNT(*) and COUNT(*), /* a */ b /* c */",
    "__init__, __size__, x.__spam__, __FILE__ and __init__.py",
    "(___) and (___), ___ing and walk___",
    "$HOME/$USER, $PATH:$HOME, ${HOME}/${USER}, $(pwd)/$(date) and $a+$b",
    "It costs $5 (in US$)",
    "Either 5$/10$",
    "Revenue ($m), costs ($m), price ($) and tax ($) in $/kg or $/t",
    """by="size", print("a", 'b'), d["k"], {"a": 1} and ['a', 'b']""",
    r"C:\Users\alpha, \\server\share, \d+\.\d{3}, a\tb and \n",
]


@pytest.mark.parametrize("text", AS_TYPED)
def test_code_and_arithmetic_keep_their_marks(run, tmp_path, text):
    result = run(f"## Q\nIs it {text} here?\nAnswer: true", "show", "own/q")
    assert f"Is it {text} here?" in " ".join(result.output.split())


@pytest.mark.parametrize(
    ("typed", "seen"),
    [
        (
            "*Mus*, **b**, __not__, *n*th, 2*x*, habl*o*, ge**mach**t",
            "Mus, b, not, nth, 2x, hablo, gemacht",
        ),
        (
            """Say "*hi*" to *Mus*'s "yes"/"no" in the '90s""",
            "Say “hi” to Mus’s “yes”/“no” in the ’90s",
        ),
        (
            r"Add \SI{2}{L} at 90^\circ, \textbf{not} \frac{1}{2}\pi",
            "Add 2\u00a0L at 90°, not $\\frac{1}{2}$$\\pi$",
        ),
        (
            "Solve\n\\begin{align*}\nx &= 1 \\\\\ny &= 2\n\\end{align*}",
            "Solve\n\n$$\\begin{aligned} x &= 1 \\\\ y &= 2 \\end{aligned}$$",
        ),
        ("Solve $$\\begin{equation}x=1\\label{a}\\end{equation}$$", "Solve\n\n$$x=1$$"),
        ("Solve:\n$x + y = 3$\n$x - y = 1$", "Solve:\n\n$x + y = 3$\n\n$x - y = 1$"),
        ("Is it so that\n$x = 3$\nand so on?", "Is it so that $x = 3$ and so on?"),
        ("Add 1 + 2\n+ 3.", "Add 1 + 2 + 3."),
        ("Is x\n> 5?", "Is x > 5?"),
        ("Take 2\n- 3 eggs\n- 4 pears", "Take 2\n\n• 3 eggs\n• 4 pears"),
        ("Which hold?\nI. It is.\nII. It is not.", "Which hold?\n\nI. It is.\n\nII. It is not."),
        ("Roses are red,\\\nviolets are blue", "Roses are red,\n\nviolets are blue"),
        (
            "Run it.\nfor i in x:\n    print(i)\nWell?",
            "Run it.\n\nfor i in x:\n    print(i)\n\nWell?",
        ),
        ("See lines\n\n2. a\n4. b", "See lines\n\n2. a\n\n4. b"),
        ("See\n| a | b |\n|-|-|\n| `p || q` | 1 |", "See\n\n| a | b |\n| p || q | 1 |"),
        ("See\n| a | b |\n|-|-|\n| 1 | 2 | |\nWell?", "See\n\n| a | b |\n| 1 | 2 |\n\nWell?"),
        ("See\n| a | b |\n|-|\n| 1 | 2 |", "See\n\n| a | b |\n| 1 | 2 |"),
        ("See\n| a | b |\n| 1 | 2 |", "See\n\n| a | b |\n| 1 | 2 |"),
    ],
)
def test_text_is_printed_as_meant(shown, typed, seen):
    assert shown(f"{typed}\n\nAnswer: true")["prompt"] == seen


@pytest.mark.parametrize(
    ("heading", "body", "is_printed"),
    [
        ("Predict the output", "`print(2 ** 3)`", True),
        ("Predict the output", "```\nprint(2 ** 3)\n```", True),
        ("What does this print", "print(len('ab'))", True),
        ("Count the rows", "SELECT name FROM people;", True),
        ("Simplify", "$x + x$", True),
        ("Output:", "`print(1)`", True),
        ("Calcula la derivada", "$x^2$", True),
        ("Translate into French", "Where is the station?", True),
        ("Balance the equation", "H₂ + O₂ → H₂O", True),
        ("Bacteria have a nucleus", "True or false?", True),
        ("Find the mean", "What is the mean of 1 and 3?", False),
        ("List slicing", "Python takes part of a list with ___.", False),
        ("Value of x after this line", "int x = 7 / 2;", True),
        ("Why osmosis is slow", "Water moves slowly.", False),
        ("What is osmosis", "Water moves by ___.", False),
        ("Addition", "2 + 2 = ?", False),
    ],
)
def test_a_heading_is_printed_if_students_need_it(shown, heading, body, is_printed):
    assert shown(f"{body}\n\nModel answer: 8", heading)["prompt"].startswith(heading) == is_printed


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("☞## Powers\n`print(2 ** 3)`\nAnswer: 8", "no words"),
        ("See\n| a | b |\n|-|-|\n| 1 | 2 |\n☞| 1 | 2 | 3 |\n\nAnswer: 1", "has 3 cells"),
        ("See\n| a | b |\n|-|-|\n☞| P(A|B) | $x$ |\n\nAnswer: 1", "has 3 cells"),
        ("See\n| |x| | b |\n|-|-|\n☞| 1 | 2 |\n\nAnswer: 1", "has 2 cells"),
        ("Find the roots of $x^2 - 5x + 6$.\n☞Answer: 2,3", "`Model answer: 2, 3`"),
        ("Solve $x^2 - 5x + 6 = 0$.\n☞Answer: x = 2,3", "`Answer: 2.3`"),
        ("☞## Pipes\nls -l | wc -l\nAnswer: 8", "no words"),
        ("For which x is (x-2)(x-3) zero?\n☞Answer: 2,3", "two ways"),
        ("Bestimme die Nullstellen.\n☞Answer: -1,4", "two ways"),
        ("Find the error.\n☞Answer: {s}/sqrt({n})", "fixed numbers"),
        ("Add them.\n☞Answer: 2*{a}", "fixed numbers"),
        ("Take\n☞\\SI{2}{\\litre}.\nAnswer: 1", "9.81 m/s²"),
        ("Name\n☞\\ce{H2O}.\nAnswer: water", "chemistry as text"),
        ("See\n☞\\begin{itemize}\n\\item a\n\\end{itemize}\nAnswer: 1", "in Markdown"),
        ("See\n☞\\begin{align*}\nx\nAnswer: 1", "Close it"),
        ("Which?\n- [x] $x^2$\n☞- [ ] $x^{2}$", "same as the one on"),
        ("Which?\n- [x] $\\frac12$\n☞- [ ] $\\dfrac{1}{2}$", "same as the one on"),
        ("Which?\n- [x] one\n☞- [ ] $_GET", "no partner"),
        ("Which?\n- [x] -2\n☞- [ ] $-2$", "same as the one on"),
    ],
)
def test_what_is_in_doubt_is_refused_at_its_line(run, body, words):
    text = body if "##" in body else f"## Title\n{body}"
    line = text[: text.index("☞")].count("\n") + 1
    result = run(text.replace("☞", ""), "list", "own")
    assert result.exit_code == 1
    assert re.search(rf"own\.md:{line}: .*{re.escape(words)}", " ".join(result.output.split()))


@pytest.mark.parametrize(
    ("question", "answer", "value"),
    [
        ("What is the sum of the roots?", "2,5", 2.5),
        ("Löse 2x = 4,6.", "2,3", 2.3),
        ("How long is it?", "2,3 m", 2.3),
    ],
)
def test_a_decimal_comma_is_still_one(shown, question, answer, value):
    assert shown(f"{question}\nAnswer: {answer}")["answer"] == value


@pytest.mark.parametrize(
    "answer",
    [
        *("0110", "007", "192.168.100.200", "{a, b}", "12 N downwards", "12 N (left)", "3 north"),
        *(
            "5% increase",
            "5 years older",
            "5 km NE",
            "40 kJ released",
            "20 cm virtual",
            "12 N abwärts",
            "3 m sur",
        ),
    ],
)
def test_an_answer_that_is_more_than_a_number_is_kept_whole(shown, answer):
    part = shown(f"Find it.\nAnswer: {answer}")
    assert (part["kind"], part["printed"], part.get("unit")) == ("written", answer, None)


def test_a_number_with_a_tolerance_keeps_its_remark_for_the_key(shown):
    part = shown("Find it.\nAnswer: 12 N downwards\nTolerance: 1")
    assert (part["accept"], part["unit"], part["solution"]) == ([11, 13], "N", "12 N downwards")


@pytest.mark.parametrize(
    "unit",
    [
        *("kg m/s", "degrees Celsius", "percentage points", "N m", "light years", "m squared"),
        *("g glucose", "right angles", "beats per minute", "mol NaCl", "chromosomes", "kW hours"),
    ],
)
def test_a_unit_may_have_several_words(shown, unit):
    part = shown(f"How many right angles has glucose?\nAnswer: 12 {unit}")
    assert (part["kind"], part["unit"]) == ("number", unit)


MARKS = [
    *("**{}**", "__{}__", "*{}*", "***{}***", "<u>{}</u>", "=={}==", "{} ✓", "✔ {}", "**{} ✅**"),
    *("{}*", "{} *", "*{}", "{} (*)", "{} <--", "{} <-- this is it", "{} ←", "{} [correct]"),
    *(
        "{} - correct",
        "{} (richtig)",
        "{} (correcta)",
        "{} (bonne réponse)",
        "{} (corretta)",
        "{} CORRECT",
        "{} (true)",
    ),
]


def exported(run, tmp_path, text, to):
    output = tmp_path / f"{len(list(tmp_path.iterdir()))}{FORMATS[to].ending}"
    result = run(text, "export", "own", "--to", to, "-o", output)
    assert result.exit_code == 0, result.output
    if not zipfile.is_zipfile(output):
        return output.read_text(encoding="utf-8")
    with zipfile.ZipFile(output) as archive:
        return "".join(archive.read(name).decode() for name in archive.namelist())


@pytest.mark.parametrize("mark", MARKS)
def test_a_mark_on_the_right_option_is_not_shown(run, tmp_path, mark):
    text = f"## Capital?\n{options(mark.format('Paris'), 'Lyon', 'Nice')}"
    assert "=[html]Paris\n" in exported(run, tmp_path, text, "gift")


@pytest.mark.parametrize("mark", ["{} ✗", "~~{}~~", "{} (wrong)", "*{}*", "**{}**", "{} (falsch)"])
def test_a_mark_on_the_wrong_options_is_not_shown(run, tmp_path, mark):
    text = f"## Capital?\n{options('Paris', mark.format('Lyon'), mark.format('Nice'))}"
    assert "~[html]Lyon\n" in exported(run, tmp_path, text, "gift")


@pytest.mark.parametrize(
    ("question", "offered", "seen"),
    [
        ("Which is written well?", ["*Mus*", "Mus", "MUS"], "<em>Mus</em>"),
        ("Which is a genus?", ["*Mus*", "Muridae"], "<em>Mus</em>"),
        ("Which is a mouse?", ["*Mus*", "*Rattus*"], "<em>Mus</em>"),
        ("Which lives?", ["*Escherichia coli*", "A virus"], "<em>Escherichia coli</em>"),
        ("Which method?", ["__size__", "__len__"], "__size__"),
        ("Which search?", ["A*", "Depth first"], "A*"),
        ("Which type?", ["char*", "float"], "char*"),
        ("Which side?", ["Ventricle (right)", "Atrium (left)"], "Ventricle (right)"),
        ("Which assigns?", ["x <- 5", "x == 5"], "x &lt;- 5"),
        ("Which root?", ["√2", "2.5"], "√2"),
    ],
)
def test_a_mark_with_a_meaning_stays(run, tmp_path, question, offered, seen):
    gift = exported(run, tmp_path, f"## {question}\n{options(*offered)}", "gift")
    assert f"=[html]{seen}\n" in gift


REFERRING = [
    *(
        "All of the previous answers",
        "The first two",
        "A & B",
        "A+B",
        "Options a and c",
        "None of them",
    ),
    *(
        "Both of the first two options",
        "All answers are correct",
        "Neither A nor B",
        "No other answer",
    ),
    *(
        "Alle oben genannten",
        "Keine der Antworten ist richtig",
        "Die ersten beiden",
        "Sowohl A als auch B",
    ),
    *(
        "Todas las anteriores",
        "Ninguna de las anteriores",
        "Las dos primeras",
        "A y B son correctas",
    ),
    *("Toutes les réponses ci-dessus", "Aucune de ces réponses", "Les deux premières", "A et B"),
    *("Tutte le precedenti", "Nessuna delle precedenti", "Le prime due", "Sia A che B", "a e b"),
    *(
        "Todas as anteriores",
        "Nenhuma das alternativas acima",
        "As duas primeiras",
        "A, B e C",
        "N.D.A.",
    ),
    *("Options 1 and 2", "Both", "Neither", "All three", "Beides", "Keine von beiden", "Les deux"),
    *("Aucune", "Ambos", "Ninguna de las dos", "Entrambe", "Antworten 1 und 3"),
]
NUMBERS = ["one", "two", "three", "four", "five"]


@pytest.mark.parametrize("last", REFERRING)
def test_an_option_that_refers_to_others_keeps_the_order(shown, last):
    assert texts(shown(f"Which?\n{options(*NUMBERS, last)}")) == [*NUMBERS, last]


@pytest.mark.parametrize(
    "last", ["All cells", "The first law", "Vitamins A and B", "None", "a + b", "1 and 2"]
)
def test_other_options_are_shuffled(shown, last):
    assert texts(shown(f"Which?\n{options(*NUMBERS, last)}")) != [*NUMBERS, last]


def test_exports_keep_what_an_option_refers_to(run, tmp_path):
    text = f"## Which?\n{options('one', 'two', 'A y B', right=[2])}"
    moodle = exported(run, tmp_path, text, "moodle")
    assert "<shuffleanswers>false" in moodle and "B. two" in moodle
    assert "<shuffle_answers>false" in exported(run, tmp_path, text, "canvas")
    assert 'shuffle="false"' in exported(run, tmp_path, text, "qti21")
    gift = exported(run, tmp_path, text, "gift")
    assert re.search(r"A</strong> one.*B</strong> two.*C</strong> A y B", gift)
    assert "=[html]C\n" in gift


PYTHON = """
from quizgen import Choice, Question, Tier, problem

@problem(Tier.EASY, minutes=1)
def which():
    '''Choose.'''
    return Question(Choice("it", {prompt!r}, options={offered!r}, answer={offered[0]!r}))
"""


@pytest.fixture
def written_in_python(tmp_path):
    def show(prompt, offered, seed=0):
        source = PYTHON.replace("{offered[0]!r}", repr(offered[0]))
        bank = tmp_path / "own.py"
        bank.write_text(source.format(prompt=prompt, offered=offered), encoding="utf-8")
        return invoke("show", "own/which", "--bank", bank, "--json", "--seed", seed)

    return show


def test_options_in_python_stay_where_they_make_sense(written_in_python):
    def orders(offered):
        results = (written_in_python("Which?", offered, seed) for seed in range(8))
        return {tuple(texts(json.loads(result.stdout)["parts"][0])) for result in results}

    found = orders([*NUMBERS, "None of the above"])
    assert len(found) > 1 and {order[-1] for order in found} == {"None of the above"}
    assert {order[-1] for order in orders(["All of the above", *NUMBERS])} == {"All of the above"}
    assert orders([*NUMBERS, "A & B"]) == {(*NUMBERS, "A & B")}
    assert len(orders(["Only A", "Only B", "A and B"])) > 1


def test_texts_in_python_are_read_the_same_way(written_in_python):
    result = written_in_python(r'2*3*4, __init__, $HOME/$USER, by="a", \(x\)', ["*Mus*", "Mus"])
    assert (
        json.loads(result.stdout)["parts"][0]["prompt"]
        == '2*3*4, __init__, $HOME/$USER, by="a", $x$'
    )
    assert "raw TeX" in written_in_python(r"Name \ce{H2O}.", ["a", "b"]).output
    assert "print alike" in written_in_python("Which?", ["$x^2$", "$x^{2}$"]).output


def exam(folder, instructions, *names):
    listed = "".join(f'[[question]]\nproblem = "own/{name}"\npoints = 1\n' for name in names)
    text = f"title = 'Quiz'\nbanks = ['own.md']\ninstructions = '{instructions}'\n{listed}"
    (folder / "quiz.toml").write_text(text, encoding="utf-8")
    return folder / "quiz.toml"


def test_a_paper_and_its_instructions_print_as_meant_and_leak_nothing(tmp_path):
    bank = "## Force\nFind it.\n\\begin{align*}F &= ma\\end{align*}\nAnswer: 12 N downwards\n"
    bank += f"## Capital\nWhich?\n{options('Paris ✓', 'Lyon')}"
    (tmp_path / "own.md").write_text(bank, encoding="utf-8")
    file = exam(tmp_path, "Write 2*3*4 in __init__.", "force", "capital")
    result = invoke("build", file, "--copies", 1, "--engine", "typst", "-o", tmp_path / "out")
    assert result.exit_code == 0, result.output
    [paper], [key] = (list((tmp_path / "out" / side).glob("*.pdf")) for side in ("papers", "keys"))
    asked = " ".join(pages(paper))
    assert "2*3*4 in __init__" in asked and "Paris" in asked
    assert not re.search("downwards|✓|begin", asked)
    assert "12 N downwards" in " ".join(pages(key))


def test_raw_tex_in_instructions_is_refused_at_its_line(tmp_path):
    result = invoke("build", exam(tmp_path, r"Take \ce{H2O}.", "q"), "-o", tmp_path / "out")
    assert re.search(r"quiz\.toml:3: .*raw TeX", " ".join(result.output.split()))


def test_papers_that_the_first_release_printed_keep_their_parts_and_letters(tmp_path):
    folder = shutil.copytree(ROOT / "tests" / "markdown" / "printed-0.1.0", tmp_path / "quiz")
    (folder / "out").mkdir()
    manifest = (folder / "manifest.json").rename(folder / "out" / "manifest.json")

    def parts():
        papers = json.loads(manifest.read_text(encoding="utf-8"))["papers"]
        return [
            (
                paper["code"],
                part["kind"],
                part["answer"],
                [o["name"] for o in part.get("options", [])],
            )
            for paper in papers
            for question in paper["questions"]
            for part in question["parts"]
        ]

    before = parts()
    result = invoke(
        "build", folder / "quiz.toml", "--copies", 2, "--to", "tex", "-o", folder / "out"
    )
    assert result.exit_code == 0, result.output
    assert parts() == before
    paper, key = (
        (folder / "out" / side / "001.tex").read_text("utf-8") for side in ("papers", "keys")
    )
    assert "2*3*4" in paper and "downwards" not in paper and "12 N downwards" in key


def test_two_hyphens_do_not_become_a_dash(tmp_path):
    (tmp_path / "own.md").write_text("## Is i-- less?\nId: q\nAnswer: yes", encoding="utf-8")
    out = tmp_path / "out"
    invoke("build", exam(tmp_path, "", "q"), "--copies", 1, "--engine", "typst", "-o", out)
    with closing(PdfDocument(out / "papers" / "001.pdf")) as paper:
        text = paper[0].get_textpage()
        start, _ = text.search("i--").get_next()
        left, right = text.get_charbox(start + 1), text.get_charbox(start + 2)
    assert left[2] < right[0]
