"""What other systems' shells hand to a command, and what their streams can take from it."""

import json
import os
import subprocess
import sys
from decimal import Decimal

import pytest
from click.testing import CliRunner

import quizgen
from quizgen.cli import main
from quizgen.cli.options import settings_in
from quizgen.commands.check.survey import survey
from quizgen.core import limits

SIGNS = r'''
@problem(Tier.EASY, minutes=1)
def signs():
    """Signs."""
    text = r"Zoë, Łucja and 王 find $\chi^2 \le 3$ and $x_1 \approx -2$."
    return Question(text, Number("x", "Why?", answer=-2))
'''


@pytest.mark.parametrize(
    ("encoding", "line"),
    [
        ("utf-8", "Zoë, Łucja and 王 find χ² ≤ 3 and x₁ ≈ −2."),
        ("cp1252", r"Zoë, \u0141ucja and \u738b find chi² <= 3 and x_1 ~= -2."),
        ("cp437", r"Zoë, \u0141ucja and \u738b find chi² ≤ 3 and x_1 ≈ -2."),
        ("ascii", r"Zoe, \u0141ucja and \u738b find chi^2 <= 3 and x_1 ~= -2."),
    ],
)
def test_what_a_stream_lacks_is_spelt_out(bank, encoding, line):
    result = CliRunner(encoding).invoke(main, ["show", "own/signs", "--bank", str(bank(SIGNS))])
    assert result.exit_code == 0 and line in result.stdout


def test_an_exponent_or_an_index_stays_whole(bank):
    own = bank(SIGNS.replace(r"\chi^2", "10^{-12} + y_{12}"))
    result = CliRunner("cp1252").invoke(main, ["show", "own/signs", "--bank", str(own)])
    assert "10^(-12) + y_12 <= 3" in result.stdout


def test_a_plot_and_an_error_print_in_ascii():
    result = CliRunner("ascii").invoke(main, ["show", "rectangle/most-specific", "--seed", "1"])
    assert result.exit_code == 0 and "+---" in result.stdout and "\\u" not in result.stdout
    assert "'chi²'" in CliRunner("cp1252").invoke(main, ["show", "χ²"]).stderr


def test_workers_run_in_a_folder_with_accents_and_no_unicode_locale(bank, tmp_path):
    course = tmp_path / "Cours d'été 2"
    bank(SIGNS.replace("return", "print(text); return")).rename(course)
    plain = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    words = [sys.executable, "-m", "quizgen", "check", "--bank", course, "--draws", "3"]
    done = subprocess.run(words, env=os.environ | plain, capture_output=True)
    assert done.returncode == 0 and b"No faults in 1 problem" in done.stdout, done


def test_a_hang_is_placed_in_a_folder_with_accents(bank, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "DRAW_SECONDS", 0.3)
    course = tmp_path / "été 王"
    bank(SIGNS.replace("    return", "    while True: pass\n    return")).rename(course)
    [fault] = quizgen.check(banks=[course], draws=1).faults
    assert fault.kind == "hang" and fault.cause.endswith(f"{course / 'own.py'}:6")
    # The worker's own watchdog may be first to notice.
    [problem] = quizgen.list_problems("own", banks=[course])
    assert [fault.kind for fault in survey(problem, 1, lambda seed: None)[0]] == ["hang"]


def test_a_file_in_the_working_folder_does_not_replace_a_workers_library(
    bank, tmp_path, monkeypatch
):
    (tmp_path / "fractions.py").write_bytes(b"raise SystemExit('a lesson on fractions')")
    monkeypatch.chdir(tmp_path)
    assert quizgen.check(banks=[bank(SIGNS)], draws=1).faults == ()


@pytest.mark.parametrize(
    "typed",
    [
        'x={"names": ["Ann Lee", "Zoë"], "share": [0.1, "1/3", -2e3], "on": true}',
        "x={names: [Ann Lee, Zoë], share: [0.1, 1/3, -2e3], on: true}",  # Windows PowerShell
        "x={'names': ['Ann Lee', 'Zoë'], 'share': [0.1, '1/3', -2e3], 'on': true}",
        "'x={names:[Ann Lee,Zoë],share:[0.1,1/3,-2e3],on:true}'",  # cmd.exe
    ],
)
def test_set_reads_what_each_shell_leaves(typed):
    wanted = {"names": ["Ann Lee", "Zoë"], "share": [Decimal("0.1"), "1/3", -2000], "on": True}
    assert settings_in((typed,)) == {"x": wanted}


def test_set_leaves_the_inside_of_a_json_string_alone():
    text = 'it\'s "1, 2" \\ [true]'
    assert settings_in((f"x={json.dumps(text)}",)) == {"x": text}


@pytest.mark.parametrize(
    ("typed", "message"),
    [("'x=[[30,", "double quotes"), ("x=[1 2]", "not JSON"), ("x=1,5", "not JSON")],
)
def test_set_does_not_guess(typed, message):
    with pytest.raises(quizgen.QuizgenError, match=message):
        settings_in((typed,))
