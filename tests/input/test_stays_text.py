"""Any title, name or reply stays text, as independent readers of each format judge it."""

import csv
import html
import random
import re
import shutil
import unicodedata
from pathlib import Path, PureWindowsPath

import lxml.html
import openpyxl
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from support import SAMPLE_BANK, pages
from unpacking import xml_in

import quizgen
from quizgen.core.files.names import safe_name

PIECES = (
    *"\\{}$&#^_~%<>\"'`=+-@*/|[]();:.,!?éß",
    *(r"\input{x}", r"\end{document}", "^^5c", "--", "!`", "``", "<<1>>", "<% x %>", "{{ 1 }}"),
    *("#panic()", "//", "/*", "@ref", "<label>", "http://a.b", "<b>", "</title>", "<script>"),
    *("<!--", "]]>", "&amp;", "&#0;", "=1+1", "{=1}", "<r>", "</r>", "_x0041_", "../", "C:", "nul"),
)
TEXTS = st.lists(st.sampled_from(PIECES), min_size=1, max_size=6).map("".join)
ENGINES = [
    pytest.param(
        {"engine": "latex"}, marks=pytest.mark.skipif(not shutil.which("pdflatex"), reason="no TeX")
    ),
    {"engine": "typst"},
]


def write_exam(folder, title):
    typed = "".join(f"\\U{ord(letter):08x}" for letter in title)
    (folder / "exam.toml").write_text(
        f'title = "{typed}"\ncourse = "{typed}"\nbanks = [\'{SAMPLE_BANK}\']\n'
        f'[[section]]\ntitle = "{typed}"\n[[section.question]]\nproblem = "sample/total"\n'
    )
    return folder / "exam.toml"


def write_rows(path, *rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, quoting=csv.QUOTE_ALL).writerows(rows)
    return path


def unspaced(text):
    """Without what typography may change: spaces, ligatures and the shapes of quotes and carets."""
    straight = str.maketrans("‘’“”ˆ", "''\"\"^")
    return "".join(unicodedata.normalize("NFKC", text).translate(straight).split())


@pytest.mark.parametrize("engine", ENGINES, ids=["latex", "typst"])
def test_on_paper(tmp_path, engine):
    chance = random.Random(1)
    pieces = chance.sample(PIECES, len(PIECES)) + chance.choices(PIECES, k=60)
    names = ["".join(pieces[start : start + 6]) for start in range(0, len(pieces), 6)]
    title = "".join(chance.sample(PIECES, 8))
    rows = [(f"{number}{name[:5].strip()}", name) for number, name in enumerate(names, 10)]
    roster = write_rows(tmp_path / "class.csv", ("id", "name"), *rows)
    out = tmp_path / "out"
    quizgen.build(write_exam(tmp_path, title), roster=roster, seed=1, output=out, **engine)
    sign_in = unspaced("".join(pages(out / "print" / "sign-in.pdf")))
    for id_, name in rows:
        for kind in ("papers", "keys"):
            first = unspaced(pages(out / kind / f"{safe_name(id_)}.pdf")[0])
            for text in (title, id_, name):
                assert unspaced(text) in first
        assert unspaced(name) in sign_in


@given(st.one_of(TEXTS, st.text(min_size=1)))
@example("CON")
@example("試" * 100)
@example("𠮷" * 100)
def test_in_a_file_name(text):
    name = f"{safe_name(text)}.html"
    assert Path(name).name == PureWindowsPath(name).name == name and name[0] != "."
    assert not re.search(r'[<>:"|?*\0-\x1f]|^(con|prn|aux|nul|com\d|lpt\d)\.', name, re.IGNORECASE)
    assert len(name.encode()) <= 255
    assert safe_name(text + "/") != safe_name(text + "\\") != safe_name(text)


def cells_of(path):
    """Each text of a workbook, which must hold no formula and no link."""
    cells = [cell for sheet in openpyxl.load_workbook(path) for row in sheet for cell in row]
    assert [cell for cell in cells if cell.data_type == "f" or cell.hyperlink] == []
    return [cell.value for cell in cells if isinstance(cell.value, str)]


@settings(max_examples=12)
@given(TEXTS)
@example("<r><t>a</t></r>")
@example("<r>&</r>")
@example("{=1+1}")
@example("=1+1")
@example("@SUM(1)")
@example("</title><script>")
def test_in_spreadsheets_and_feedback(tmp_path_factory, text):
    folder = tmp_path_factory.mktemp("marks")
    roster = write_rows(folder / "class.csv", ("id", "name"), ("1", text), ("2", "Bob"))
    quizgen.build(write_exam(folder, text), roster=roster, to="tex", output=folder)
    assert text in cells_of(folder / "responses.xlsx")
    typed = write_rows(folder / "typed.csv", ("ID", "Q1"), ("1", "-"), ("2", f"{text}z"))
    marks = quizgen.grade(folder, typed).folder
    cells = cells_of(marks / "marks.xlsx")
    assert text in cells and any(f"{text}z"[:40] in cell for cell in cells)
    with (marks / "gradebook.csv").open(encoding="utf-8-sig", newline="") as file:
        name = list(csv.reader(file))[1][1]
    assert name in (text, f"'{text}") and name[0] not in "=+-@"
    for page in ("report.html", "feedback/1.html"):
        tree = lxml.html.parse(marks / page)
        assert tree.findtext(".//h1") == text and tree.findtext(".//title").startswith(text)
        assert tree.find(".//script") is None
    assert tree.findtext(".//bdi") == text


@pytest.mark.parametrize("to", ["moodle", "canvas", "qti21", "qti3", "blackboard", "openedx"])
@settings(max_examples=8)
@given(title=TEXTS)
@example(title="]]><a b='\"&")
@example(title="a\x01\x0b\ufffe")
def test_a_title_in_xml(tmp_path_factory, to, title):
    def exported(title):
        folder = tmp_path_factory.mktemp("export")
        exam = write_exam(folder, title)
        [path] = quizgen.export(exam, to=to, variants=1, seed=1, output=folder / "bank").files
        return [element for root in xml_in(path) for element in root.iter()]

    elements = exported(title)
    assert sorted(str(one.tag) for one in elements) == sorted(str(e.tag) for e in exported("Quiz"))
    texts = [text for one in elements for text in (one.text or "", *one.attrib.values())]
    # Moodle writes a category's slash twice, and shows its name as HTML.
    texts += [html.unescape(text.replace("//", "/")) for text in texts if to == "moodle"]
    assert not title.isprintable() or any(title in text for text in texts)
