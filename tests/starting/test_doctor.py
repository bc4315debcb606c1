import json
import platform
import re
import sys

import pytest
from support import ROOT, invoke

import quizgen
from quizgen.commands import doctor
from quizgen.render.pages import install_advice


@pytest.fixture
def programs(tmp_path, monkeypatch):
    """Leaves only these shell scripts on the PATH, on Debian."""

    def install(**scripts):
        for name, script in scripts.items():
            (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n", encoding="utf-8")
            (tmp_path / name).chmod(0o755)
        monkeypatch.setenv("PATH", str(tmp_path))

    monkeypatch.setattr(platform, "freedesktop_os_release", lambda: {"ID": "debian"})
    return install


def rows(diagnosis):
    return {(finding.name, finding.status): finding for finding in diagnosis.findings}


def test_with_everything_installed():
    result = invoke("doctor", "--json")
    data = json.loads(result.stdout)
    assert (result.exit_code, data["ok"], data["engine"]) == (0, True, "latex")
    found = {one["name"]: one["detail"] for one in data["findings"] if one["status"] == "ok"}
    assert {"Trial with latex", "Trial with typst"} < set(found)
    assert "amsmath" in found["TeX packages"] and platform.python_version() in found["Python"]
    assert "Arabic" in found["Fonts"] and "Chinese" in found["Fonts"]


def test_no_tex_and_no_font_are_no_failure(programs, monkeypatch):
    programs()
    monkeypatch.setattr(doctor, "_SCRIPTS", {"Greek": "ή", "Kawi": "\U00011f04"})
    result = invoke("doctor")
    assert result.exit_code == 0 and "A build will use the embedded engine" in result.stdout
    assert re.search(r"missing +TeX .*\n.*sudo apt-get install texlive-latex-base", result.stdout)
    assert re.search(r"ok +Fonts +Greek\nmissing +Fonts +Kawi\n +\S", result.stdout)


def test_a_missing_package_is_named_with_its_command(programs):
    programs(
        pdflatex="", tlmgr="", kpsewhich="for f; do case $f in *lm*) ;; *) echo $f;; esac; done"
    )
    diagnosis = quizgen.doctor()
    missing = rows(diagnosis)["TeX packages", "missing"]
    assert missing.detail == "lm" and missing.remedy.endswith("tlmgr install lm")
    assert diagnosis.ok and diagnosis.engine == "typst"


def test_a_tex_that_cannot_typeset_is_a_failure(programs):
    programs(pdflatex="exit 1", kpsewhich='echo "$@"')
    result = invoke("doctor")
    assert result.exit_code == 1
    assert re.search(
        r"failed +Trial with latex .*pdflatex stopped.*\n.*--engine typst", result.stdout
    )


def test_an_embedded_engine_that_does_not_load_is_a_failure(programs, monkeypatch):
    programs()
    monkeypatch.setitem(sys.modules, "typst", None)
    diagnosis = quizgen.doctor()
    assert not diagnosis.ok and "pip install" in rows(diagnosis)["Embedded engine", "failed"].remedy


@pytest.mark.parametrize(
    ("system", "release", "tex", "font"),
    [
        ("linux", {"ID": "linuxmint", "ID_LIKE": "ubuntu"}, "apt-get install", "fonts-noto-cjk"),
        ("linux", {"ID": "rocky", "ID_LIKE": "rhel centos fedora"}, "dnf install", "sans-cjk"),
        ("linux", {"ID": "manjaro", "ID_LIKE": "arch"}, "pacman -S", "noto-fonts-cjk"),
        ("linux", {"ID": "nixos"}, "Install TeX Live", "Install a font"),
        ("darwin", {}, "brew install --cask basictex", "font-noto-sans-cjk"),
        ("win32", {}, "winget install MiKTeX.MiKTeX", "Language.Fonts.Kore~~~und-KORE~0.0.1.0"),
    ],
)
def test_each_system_gets_its_own_command(monkeypatch, system, release, tex, font):
    monkeypatch.setattr(sys, "platform", system)
    monkeypatch.setattr(platform, "freedesktop_os_release", lambda: release)
    assert (
        tex in install_advice.how_to_install_tex()
        and font in install_advice.how_to_install_font("지")
    )


def test_miktex_is_asked_by_its_own_names(programs, tmp_path):
    programs(miktex="")
    remedy = install_advice.how_to_add_to_tex(str(tmp_path / "pdflatex"), ["lm", "tools"])
    assert remedy.endswith("miktex packages install lm latex-tools")


def test_debian_is_told_the_packages_that_the_tests_run_with(programs):
    [packages] = re.findall(r"^TEX := (.*)", (ROOT / "Makefile").read_text("utf-8"), re.MULTILINE)
    assert install_advice.how_to_install_tex().endswith(f"install {packages}")
