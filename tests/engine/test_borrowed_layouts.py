"""The tags of a layout can reach no file of the user's."""

import pytest
from support import SAMPLE_BANK, invoke

WAYS = [
    "cycler.__init__.__globals__.__builtins__.open('FILE').read()",
    "exam.parse_file('FILE')",
    "paper.items[0].posed.problem.file.joinpath('FILE').read_text()",
]
FORMATS = ("moodle", "gift", "canvas", "blackboard", "qti3", "openedx")
COMMANDS = {
    "key.tex": ("<< {} >>", "build", "--to", "tex"),
    "page.html": ("{{{{ {} }}}}", "practice"),
    "moodle-quiz.xml": ("{{{{ {} }}}}", "export", "--to", "moodle"),
}


@pytest.mark.parametrize(
    ("layout", "way"), [*(("key.tex", way) for way in WAYS[1:]), *((n, WAYS[0]) for n in COMMANDS)]
)
def test_a_tag_cannot_read_a_file(tmp_path, layout, way):
    tag, command, *options = COMMANDS[layout]
    (tmp_path / "diary.txt").write_text("Dear diary")
    (tmp_path / "own").mkdir()
    reading = way.replace("FILE", (tmp_path / "diary.txt").as_posix())
    (tmp_path / "own" / layout).write_text(tag.format(reading))
    exam = tmp_path / "exam.toml"
    exam.write_text('title = "T"\ntemplates = "own"\n[[question]]\nproblem = "leakage/all-right"')
    done = invoke(command, exam, *options, "-o", tmp_path / "out")
    assert done.exit_code == 1 and f"{layout}:1" in done.output and "safe" in done.output
    assert "Dear diary" not in done.output


@pytest.mark.parametrize(
    "words",
    [
        *(f"build --copies 2 --engine {engine}" for engine in ("latex", "typst")),
        *(f"practice -n 2 --to {to}" for to in ("html", "pdf")),
        *(f"export --variants 1 --to {to}" for to in FORMATS),
    ],
)
def test_the_bundled_layouts_work_in_the_sandbox(tmp_path, exam, words):
    (tmp_path / "own").mkdir()
    problem = "share" if "gift" in words else "every-kind"
    top = 'title = "T"\ndate = 2027-03-05\nanswer_grid = true\ntemplates = "own"'
    file = exam(f'[[question]]\nproblem = "sample/{problem}"', top)
    command, *options = words.split()
    done = invoke(command, file, *options, "--bank", SAMPLE_BANK, "-o", tmp_path / "out")
    assert done.exit_code == 0, done.output
