"""What a real IPython shell makes of problems, questions and draws."""

import re
import sys
from textwrap import dedent

import pytest
from IPython.core.interactiveshell import InteractiveShell
from lxml import html
from support import SAMPLE_BANK
from traitlets.config import Config

import quizgen

PROBLEM = '''
    from quizgen import *

    @problem(Tier.EASY, lambda draw: {"n": draw.integer(12, 99)}, minutes=1)
    def half(n: Rational):
        """Halve a number."""
        return Question(
            r"Two share \\$<<n>>.",
            Number("each", r"Find $\\frac{<<n>>}{2}$.", answer=n / 2, decimals=1),
        )
'''


@pytest.fixture
def shell(tmp_path, monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])
    made = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))
    made.user_ns["quizgen"] = quizgen
    yield made
    InteractiveShell.clear_instance()


def run(shell, cell):
    return shell.run_cell(dedent(cell).strip(), store_history=True).result


def displayed(shell, thing):
    formats, _ = shell.display_formatter.format(thing)
    return html.fromstring(formats["text/html"])


def words(element):
    return " ".join("".join(element.xpath(".//text()[not(parent::style)]")).split())


def test_a_problem_from_a_cell_displays_a_draw_that_show_gives_again(shell):
    run(shell, PROBLEM)
    half = run(shell, "half")
    first = displayed(shell, half)
    [seed] = re.findall(r"main/half · easy · 1 min · seed (\d+)", words(first))
    again = run(shell, f"quizgen.show(half, seed={seed})")
    n = again.as_json()["parameters"]["n"]
    assert f"Two share ${n}." in words(first) and f"Answer {n / 2:.1f}" in words(first)
    assert words(displayed(shell, again)) == words(first)
    assert len(shell.display_formatter.format(again)[0]["text/plain"]) < 100


def test_a_bare_question_displays_itself(shell):
    cell = 'from quizgen import *\nQuestion(Number("n", "Double <<x>>.", answer=42), x=21)'
    shown = words(displayed(shell, run(shell, cell)))
    assert shown.startswith("Double 21.") and "Answer 42" in shown


@pytest.mark.parametrize(
    ("cell", "line", "cause"),
    [
        (PROBLEM.replace("answer=n / 2", "answer=m / 2") + "    half", 8, "NameError"),
        (PROBLEM.replace("$<<n>>", "$<<m>>") + "    half", 7, "unknown placeholder"),
        (
            'from quizgen import *\nQuestion(\n"Fine.",\nNumber("n", "Take <<m>>.", answer=1))',
            4,
            "unknown placeholder",
        ),
    ],
)
def test_a_slip_names_the_cell_s_line_and_not_the_engine_s_stack(shell, capsys, cell, line, cause):
    run(shell, "1")
    shell.user_ns["thing"] = thing = run(shell, cell)
    message, excerpt = displayed(shell, thing)
    assert f"(Cell In[2], line {line}): {cause}" in words(message)
    assert re.search(rf"→ +{line} .*\bm\b", excerpt.text)

    capsys.readouterr()
    run(shell, "quizgen.show(thing)")
    [printed] = capsys.readouterr().out.strip().splitlines()
    assert f"(Cell In[2], line {line}): {cause}" in printed


def test_its_styles_reach_nothing_else_and_it_needs_no_other_file(shell):
    shown = displayed(shell, quizgen.show("sample/every-kind", seed=1, banks=[SAMPLE_BANK]))
    rules = re.sub(r"/\*.*?\*/", "", shown.findtext("style"), flags=re.DOTALL)
    selectors = [one for rule in re.findall(r"([^{}]+)\{", rules) for one in rule.split(",")]
    assert selectors and all(one.strip().startswith(".qg-") for one in selectors)
    assert {source[:11] for source in shown.xpath("//@src")} == {"data:image/"}
    assert not shown.xpath("//script | //@id")


def test_without_its_style_sheet_each_formula_shows_once_as_tex(shell):
    run(shell, PROBLEM)
    shown = displayed(shell, run(shell, "quizgen.show(half, set={'n': 7})"))
    for hidden in shown.xpath("//style | //*[@style='display:none']"):
        hidden.drop_tree()
    assert r"Find \(\frac{7}{2}\)." in words(shown)


def test_show_says_what_it_takes():
    with pytest.raises(quizgen.QuizgenError, match="a function under @problem"):
        quizgen.show(len)
