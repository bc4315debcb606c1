import json
import subprocess
import sys

import pytest
from support import SAMPLE_BANK, invoke


def run(*words):
    return invoke(*words, "--bank", str(SAMPLE_BANK))


def test_list_as_json():
    listed = json.loads(run("list", "sample", "--tier", "hard", "--json").stdout)
    assert [(one["id"], one["family"], one["tier"], one["title"]) for one in listed] == [
        ("sample/every-kind", "sample", 4, "One part of each kind")
    ]


def test_list_as_a_table():
    assert "sample/share" in run("list", "sample").stdout


def test_show_as_json_with_own_numbers():
    data = json.loads(
        run("show", "sample/share", "--set", "part=0.1", "--set", "whole=0.3", "--json").stdout
    )
    assert data["id"] == "sample/share" and data["parameters"] == {"part": 0.1, "whole": 0.3}
    assert data["text"] == "Of 0.3 beans, 0.1 are red."
    first = data["parts"][0]
    assert (first["kind"], first["prompt"]) == ("number", "What share is red?")
    assert (first["answer"], first["accept"]) == (1 / 3, [0.3325, 0.3335])


def test_show_repeats_a_seed_and_holds_no_tex():
    text = run("show", "sample/every-kind", "--seed", 3).stdout
    assert text == run("show", "sample/every-kind", "--seed", 3).stdout
    assert "x ≤ 3" in text and "Secretly" in text and "\\" not in text and "$" not in text
    assert "Secretly" not in run("show", "sample/every-kind", "--no-key").stdout


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["show", "sample/shore"], "Did you mean 'sample/share'?"),
        (["show", "sample/share", "--set", "part"], "NAME=JSON"),
        (["show", "sample/share", "--set", "part=[1,"], "is not JSON"),
        (["list", "--tier", "6"], "'6' is not a tier"),
        (["build", "nowhere.toml"], "Cannot read nowhere.toml"),
    ],
)
def test_an_error_is_one_line_and_a_failing_exit(words, message):
    result = run(*words)
    assert result.exit_code == 1 and message in result.stderr and result.stderr.count("\n") == 1


def test_build_goes_to_output_by_default(exam, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert run("build", exam()).exit_code == 0
    assert [file.name for file in (tmp_path / "output/quiz/papers").iterdir()] == ["001.pdf"]


def test_check_exits_by_its_faults():
    assert run("check", "sample/total", "--draws", 50).exit_code == 0
    assert run("check", "sample/every-kind", "--draws", 50).exit_code == 1


def test_help_imports_no_heavy_library():
    code = (
        "import sys, quizgen.cli; print({'sympy', 'numpy', 'rich', 'pydantic'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.parametrize("words", [["show", "own/loud"], ["check", "own", "--draws", 2], ["list"]])
def test_what_an_author_prints_stays_out_of_json(bank, words):
    folder = bank("""
        print("loading")

        @problem(1, minutes=1)
        def loud():
            "Print while posing."
            print("posing")
            return Question("Add.", Number("sum", "What is 1 + 1?", answer=2, solution="It is 2."))
    """)
    result = invoke(*words, "--bank", folder, "--json")
    assert isinstance(json.loads(result.stdout), list | dict)
    assert "loading" in result.stderr
