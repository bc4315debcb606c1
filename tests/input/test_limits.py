"""Input past a limit is refused in little time and memory, and input just inside it works."""

import json
import os
import random
import re
import shlex
import shutil
import struct
import subprocess
import sys
import zipfile
import zlib
from pathlib import Path

import pytest
import xlsxwriter
from support import ROOT, SAMPLE_BANK, pages, posed

import quizgen
from quizgen.core import limits
from quizgen.exams.class_lists.read import read_roster

pytestmark = pytest.mark.xdist_group("limits")

QUESTION = "[[question]]\nproblem = 'sample/share'\n"
BUILD = "build exam.toml --to tex -o refused"
SET = "show residuals/metrics --set predicted=[1] --set "
FRACTIONS = ",".join(f"1/{10**14 + n}" for n in range(1000))
REFUSED = {
    f"{BUILD} --copies 10001": "1 to 10,000",
    f"{BUILD} --copies 10000 --spares 1": "at most 10,000 papers",
    f"{BUILD} --spares 99999999999": "0 to 10,000",
    f"{BUILD} --versions 27": "0 to 26",
    "build long.toml --to tex -o refused --copies 667": "200,000 questions",
    "build longer.toml --to tex": "at most 300 questions",
    "export sample/share --to json --variants 10001": "1 to 10,000",
    "export --to json --variants 10000": "200,000 variants",
    "practice sample/share -n 1001": "1 to 1,000",
    "practice -n 1000": "must be from 1 to",
    "practice sample/share --to pdf -n 301": "1 to 300",
    "check sample/share --draws 1000001": "1 to 1,000,000",
    "preview sample/share --no-open --draws 99999999": "from 1 to",
    SET + "y=[1e999999]": "1e-15 to 1e15",
    SET + "y=[1e-999999999]": "1e-15 to 1e15",
    SET + "y=[1e9999999999999999999999]": "too large",
    SET + f"y=[1/{'7' * 16}]": "1e-15 to 1e15",
    SET + f"y=[0.{'1' * 31}]": "over 30 digits",
    SET + f"y=[{FRACTIONS}]": "common denominator",
    SET + f"y={'[' * 8}1{']' * 8}": "6 deep",
    SET + f"y=[{'1,' * 1999}1]": "2,000 values",
    SET + f"y={'a' * 501}": "500 characters",
    "build dotted.toml": "50 deep",
    "build nested.toml": "50 deep",
    "build huge": "over the limit of 1 MB",
    "build pipe": "device or a pipe",
    "build /dev/zero": "device or a pipe",
    "build .": "is a folder",
    f"{BUILD} --roster huge": "over the limit of 20 MB",
    f"{BUILD} --roster pipe": "device or a pipe",
    f"{BUILD} --roster crowd.csv": "10,000 students",
    f"{BUILD} --roster wide.csv": "16,384 columns",
    f"{BUILD} --roster corner.xlsx": "reaches XFD1048576",
    f"{BUILD} --roster sparse.xlsx": "5,000,000 cells",
    f"{BUILD} --roster sheets.xlsx": "50 sheets",
    f"{BUILD} --roster bomb.xlsx": "unpacks to over the limit of 100 MB",
    f"{BUILD} --roster echo.xlsx": "100 MB of text",
    f"{BUILD} --roster block.ods": "reaches XFD1048576",
    "grade built huge": "over the limit of 20 MB",
    "grade built /dev/zero": "device or a pipe",
    "grade built corner.xlsx": "reaches XFD1048576",
    "grade huge crowd.csv": "over the limit of 2,000 MB",
    "show AAA-AAA-AAA --manifest pipe": "device or a pipe",
    "build logo-huge.toml --to tex": "over the limit of 20 MB",
    "build logo-pipe.toml --to tex": "device or a pipe",
    "build logo-vast.png.toml --to tex": "pixels",
    "build layout.toml --to tex": "over the limit of 1 MB",
    "list --bank python": "over the limit of 2 MB",
    "list --bank markdown": "over the limit of 1 MB",
    "show own/seen --bank pictured": "over the limit of 20 MB",
}


def test_the_table_states_every_limit():
    table = (ROOT / "docs/reference/limits.md").read_text(encoding="utf-8")
    stated = {
        name: int(figure.replace(",", "")) * (10**6 if unit == " MB" else 1)
        for figure, unit, name in re.findall(r"\| ([\d,]+)( MB| s)? \| `(\w+)` \|", table)
    }
    assert stated == {n: value for n, value in vars(limits).items() if re.match("[A-Z]", n)}


def write_files(folder):
    top = f"title = 'Quiz'\nbanks = ['{SAMPLE_BANK}']\n"
    texts = {
        "exam.toml": top + QUESTION,
        "long.toml": top + QUESTION * 300,
        "longer.toml": top + QUESTION * 301,
        "dotted.toml": "a." * 400_000 + "a = 1",
        "nested.toml": "a = " + "[" * 900_000,
        "layout.toml": f"{top}templates = 'layouts'\n{QUESTION}",
        "crowd.csv": "id\n" + "".join(f"s{n}\n" for n in range(10_001)),
        "wide.csv": "," * 2_000_000 + "id",
        "pictured/own.md": "## Seen\nWhat?\n\n![A cell](huge.png)\n\nAnswer: 3\n",
    } | {f"logo-{n}.toml": f"{top}logo = '{n}'\n{QUESTION}" for n in ("huge", "pipe", "vast.png")}
    for name, text in texts.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    for name in ("huge", "layouts/paper.tex", "python/a.py", "markdown/a.md", "pictured/huge.png"):
        (folder / name).parent.mkdir(exist_ok=True)
        with (folder / name).open("wb") as file:
            file.truncate(2_000_000_001)  # Sparse, so it takes no room.
    os.mkfifo(folder / "pipe")
    chunks = (b"IHDR" + struct.pack(">IIBBBBB", 9000, 9000, 8, 6, 0, 0, 0), b"IDAT", b"IEND")
    framed = ((len(c) - 4).to_bytes(4) + c + zlib.crc32(c).to_bytes(4) for c in chunks)
    (folder / "vast.png").write_bytes(b"\x89PNG\r\n\x1a\n" + b"".join(framed))


def write_workbooks(folder):
    for name, sheets, cells in [
        ("corner", 1, {"XFD1048576": "x"}),
        ("sparse", 40, {"CV40000": "x"}),
        ("sheets", 51, {}),
        ("echo", 1, dict.fromkeys((f"B{row}" for row in range(1, 3500)), "x" * 32_000)),
    ]:
        with xlsxwriter.Workbook(folder / f"{name}.xlsx") as book:
            for sheet in (book.add_worksheet() for _ in range(sheets)):
                for address, text in {"A1": "id", **cells}.items():
                    sheet.write(address, text)
    with (
        zipfile.ZipFile(folder / "bomb.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as bomb,
        bomb.open("xl/sharedStrings.xml", "w") as member,
    ):
        member.writelines([bytes(10**6)] * 101)
    with zipfile.ZipFile(folder / "block.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr(
            "content.xml",
            '<t:table xmlns:t="urn:oasis:names:tc:opendocument:xmlns:table:1.0" t:name="A">'
            '<t:table-row t:number-rows-repeated="1048576">'
            '<t:table-cell t:number-columns-repeated="16384"><p/></t:table-cell>'
            "</t:table-row></t:table>",
        )


@pytest.fixture(scope="module")
def refusals(tmp_path_factory):
    """One capped process runs them all, so any that did the work would end it."""
    pytest.importorskip("resource")
    folder = tmp_path_factory.mktemp("limits")
    write_files(folder)
    write_workbooks(folder)
    quizgen.build(folder / "exam.toml", to="tex", output=folder / "built")
    commands = {line: shlex.split(line) for line in REFUSED}
    for arguments in commands.values():
        arguments += ["--bank", str(SAMPLE_BANK)] * ("sample/share" in arguments)
    done = subprocess.run(
        [sys.executable, Path(__file__).with_name("capped.py")],
        input=json.dumps(commands).encode(),
        capture_output=True,
        cwd=folder,
        timeout=120,
        check=True,
    )
    return {line: (code, said) for line, code, said in map(json.loads, done.stdout.splitlines())}


@pytest.mark.parametrize("line", REFUSED, ids=lambda line: line[:70])
def test_past_a_limit(refusals, line):
    code, said = refusals[line]
    assert REFUSED[line] in said
    assert code == 1 and len(said.splitlines()) == 1 and len(said) < 400


def test_the_longest_class_list(tmp_path):
    rows = "".join(f"{n:0100},{'N' * 200}\n" for n in range(3)) + "".join(
        f"{n},Ada\n" for n in range(9_997)
    )
    (tmp_path / "class.csv").write_text("A title\n" * 50 + "id,name\n" + rows)
    assert len(read_roster(tmp_path / "class.csv")) == 10_000


def test_the_longest_exam(exam, tmp_path):
    top = f"title = '{'T' * 300}'\ninstructions = '{'word ' * 4000}'"
    built = quizgen.build(
        exam(f"{QUESTION}count = 300\npoints = 1000", top), to="tex", output=tmp_path / "out"
    )
    assert sum(question.points for question in built.manifest.papers[0].questions) == 300_000


def test_the_most_values_of_the_most_digits():
    chance = random.Random(1)
    y = [chance.randrange(10**15 - 2) for _ in range(1000)]
    assert posed("residuals/metrics", y=y, predicted=[one + 2 for one in y]).numbers[:2] == [2, 2]


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs TeX")
def test_a_question_of_dozens_of_pages(exam, tmp_path):
    """It is taller than the largest length that TeX will calculate with."""
    data = f"labels = {[n % 2 for n in range(1000)]}, scores = {list(range(0, 10**11, 10**8))}"
    path = exam(f"[[question]]\nproblem = 'roc/area'\nset = {{{data}}}")
    quizgen.build(path, engine="latex", output=tmp_path / "out")
    key = pages(tmp_path / "out" / "keys" / "001.pdf")
    assert len(key) > 23 and "Lesson" in " ".join(key[-2:])
