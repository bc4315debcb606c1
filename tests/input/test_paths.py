"""Every command, in folders and with files whose names have spaces, accents and marks."""

import shutil

from PIL import Image
from support import SAMPLE_BANK, invoke, pages

# The second é is an e and an accent, as macOS stores it.
ODD = "Prüfung d'été e\u0301 (試験) #1 100% [a]"


def test_every_command(tmp_path, monkeypatch):
    def run(*arguments):
        done = invoke(*arguments)
        assert done.exit_code == 0, done.output
        return done.stdout

    (home := tmp_path / ODD).mkdir()
    monkeypatch.chdir(home)
    bank = shutil.copytree(SAMPLE_BANK, home / f"{ODD} bank")
    exam, roster, typed = (home / f"{ODD}{end}" for end in (".toml", ".csv", " typed.csv"))
    Image.new("RGB", (60, 20)).save(home / f"{ODD}.png")
    exam.write_text(
        f'title = "Quiz"\nbanks = ["{bank.name}"]\nlogo = "{ODD}.png"\n'
        '[[question]]\nproblem = "sample/total"\nset = {part = 30, whole = 40}',
        encoding="utf-8",
    )
    roster.write_text("id,name\nZoë 1,Zoë\n", encoding="utf-8")
    typed.write_text("ID,Q1\nZoë 1,70\n", encoding="utf-8")

    assert "sample/total" in run("list", "sample", "--bank", bank, "--json")
    assert "sample/total" in run("show", "sample/total", "--bank", bank, "--json")
    run("check", "sample/total", "--bank", bank, "--draws", 2)
    for engine in ("latex", "typst") if shutil.which("pdflatex") else ("typst",):
        run("build", exam.name, "--roster", roster, "--engine", engine)
        [paper] = (home / "output" / ODD / "papers").iterdir()
        assert "Zoë" in pages(paper)[0]
    run("grade", home / "output" / ODD, typed, "--override", typed, "-o", f"{ODD} marks")
    assert ",100,final" in (home / f"{ODD} marks" / "gradebook.csv").read_text(encoding="utf-8")
    for ending in (".html", ".apkg", ".pdf"):
        run("practice", "sample/total", "--bank", bank, "-n", 1, "-o", f"{ODD}{ending}")
        assert (home / f"{ODD}{ending}").stat().st_size
    run("export", exam, "--to", "qti21", "--variants", 1)
    assert (home / "output" / f"{ODD}-qti21.zip").stat().st_size
    run("preview", exam, "--no-open", "-o", f"{ODD} gallery.html")
    assert "sample/total" in (home / f"{ODD} gallery.html").read_text(encoding="utf-8")
    run("new", f"{ODD} course")
    run("build", home / f"{ODD} course" / "exam.toml", "--to", "tex", "-o", f"{ODD} new")
    assert (home / f"{ODD} new" / "papers" / "001.tex").exists()
