"""What the bank prints is kept in `snapshots`, so that any change to it shows in a diff."""

import difflib
import os
import runpy
import shutil
import subprocess
import sys

import pytest
from support import ROOT

import quizgen

SCRIPT = ROOT / "tests" / "bank" / "snapshot.py"
WRITER = runpy.run_path(str(SCRIPT))
FAMILIES, KEPT = WRITER["families"](), WRITER["FOLDER"]

# By family: a text of its source, the error put in its place, and a line that it must print.
PLANTED = {
    "residuals": (
        '{"Observed, $y$": y, "Predicted, $h(x)$": predicted}',
        '{"Observed, $y$": predicted, "Predicted, $h(x)$": y}',
        "| Observed, $y$ | 59 | 60 | 51 | 46 | 55 |",
    ),
    "info-gain": (
        '"rises": "It rises", "falls": "It falls"',
        '"rises": "It falls", "falls": "It rises"',
        "(b) A: It falls",
    ),
    "chi-square": (
        "It is associated with the class, so it is worth keeping.",
        "It is not associated with the class, so it is not worth keeping.",
        "It is not associated with the class",
    ),
    "least-squares": (
        "<<mean_r>> - <<slope>>",
        "<<mean_r>> + <<slope>>",
        r"52 + 4.3 \times 7 = 21.9",
    ),
    "confusion-matrix": (
        "FP counts the negative examples that are predicted positive",
        "FP counts the positive examples that are predicted negative",
        "FP counts the positive examples",
    ),
    # No draw in the snapshot reaches this verdict.
    "rectangle": (
        "lies in no member of $G$",
        "lies in every member of $G$",
        "lies in every member of $G$",
    ),
}


def changes(family, now):
    kept = (KEPT / f"{family}.txt").read_text(encoding="utf-8")
    return list(difflib.unified_diff(kept.split("\n"), now.split("\n"), n=0, lineterm=""))


@pytest.mark.parametrize("family", FAMILIES)
def test_a_family_prints_what_its_snapshot_holds(family, monkeypatch):
    # With nothing to draw from, a change in numpy's streams cannot change the result.
    monkeypatch.setattr(quizgen.Draw, "__init__", lambda self, seed: None)
    found = changes(family, WRITER["snapshot"](FAMILIES[family]))
    assert not found, "\n".join(["If this is meant, run `make snapshots`.", *found])


def test_every_snapshot_is_of_a_family():
    assert {path.stem for path in KEPT.iterdir()} == FAMILIES.keys()


def test_errors_planted_in_a_copy_of_the_bank_are_caught(tmp_path):
    package = tmp_path / "quizgen"
    shutil.copytree(ROOT / "quizgen", package)
    for folder in ("banks", "templates"):
        shutil.copytree(ROOT / folder, package / folder)
    for family, (sound, wrong, _) in PLANTED.items():
        path = package / "banks" / "ml" / f"{family.replace('-', '_')}.py"
        source = path.read_text(encoding="utf-8")
        assert sound in source, family
        path.write_text(source.replace(sound, wrong, 1), encoding="utf-8")

    def run(*words):
        copy = os.environ | {"PYTHONPATH": str(tmp_path), "PYTHONUTF8": "1"}
        command = [sys.executable, *words]
        return subprocess.run(
            command, cwd=tmp_path, env=copy, capture_output=True, encoding="utf-8"
        )

    assert run(SCRIPT, "now", "noise", *PLANTED).stderr == ""
    found = {
        path.stem: changes(path.stem, path.read_text(encoding="utf-8"))
        for path in (tmp_path / "now").iterdir()
    }
    assert found["noise"] == []
    for family, (_, _, shown) in PLANTED.items():
        assert any(line.startswith("+") and shown in line for line in found[family]), family

    checked = run("-m", "quizgen", "check", "least-squares/intercept", "--draws", "1")
    assert checked.returncode == 1 and "--seed 0: arithmetic: " in checked.stdout
