"""A file that has its accents apart from their letters, as macOS can save it."""

import json
import re
import shutil
from unicodedata import normalize

import pytest
from support import ROOT, invoke

import quizgen

TEXT = """## Révision
Tags: été
Lequel est une saison ?

- [x] Été [réponse correcte]
- [ ] é
  > Ce n'est qu'une lettre.
- [ ] Marée

## Déterminez la dérivée
$x^2$ en 2

Answer: 4 m südlich
"""


def apart(text):
    return normalize("NFD", text)


def test_it_reads_as_the_composed_file_does(read):
    questions = read(apart(TEXT))
    assert questions == read(TEXT)
    assert list(questions) == ["révision", "déterminez-la-dérivée"]
    assert "correcte" not in json.dumps(questions["révision"]["parts"][0]["options"])


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_an_image_is_found_by_its_name(read, tmp_path, form):
    image = ROOT / "tests" / "markdown" / "bank" / "figures" / "one cell.png"
    shutil.copy(image, tmp_path / normalize(form, "é.png"))
    [question] = read(apart("## Cell\nCount.\n\n![A cell](é.png)\n\nAnswer: 1")).values()
    assert "A cell" in json.dumps(question)


def test_papers_that_the_first_release_printed_keep_their_options(tmp_path):
    folder = shutil.copytree(ROOT / "tests" / "markdown" / "accents-0.1.0", tmp_path / "quiz")
    (folder / "out").mkdir()
    manifest = (folder / "manifest.json").rename(folder / "out" / "manifest.json")

    def options():
        text = manifest.read_text(encoding="utf-8")
        return re.findall(r'"name": ?"([^"]*)", ?"label": ?"(.)"', text)

    before = options()
    assert (apart("é"), "B") in before
    result = invoke(
        "build", folder / "quiz.toml", "--copies", 3, "--to", "tex", "-o", folder / "out"
    )
    assert result.exit_code == 0 and "now reads" not in result.output, result.output
    assert options() == before


def test_an_exam_names_its_problems_in_either_form(tmp_path):
    (tmp_path / "été.md").write_text(TEXT, encoding="utf-8")
    questions = apart("[[question]]\nproblem = 'été/révision'\n[[question]]\ntopics = 'été'")
    exam = tmp_path / "quiz.toml"
    exam.write_text(f"title = 'Quiz'\nbanks = ['été.md']\n{questions}", encoding="utf-8")
    [paper] = quizgen.build(exam, to="tex", output=tmp_path / "out").manifest.papers
    assert [q.problem for q in paper.questions] == ["été/révision", "été/déterminez-la-dérivée"]
