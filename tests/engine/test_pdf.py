import json
import subprocess
from contextlib import closing

import pytest
from pypdfium2 import PdfDocument
from support import pages, snapshot

import quizgen
from quizgen import QuizgenError
from quizgen.core import limits
from quizgen.render import typesetting

EVERYTHING = """
    [[section]]
    title = "First part"
    instructions = "Be *brief*."
    [[section.question]]
    problem = "sample/share"
    points = 3
    [[section.question]]
    problem = "sample/every-kind"
    points = 10
"""


@pytest.fixture
def build(tmp_path):
    return lambda path, to_folder="out", **options: quizgen.build(
        path, output=tmp_path / to_folder, **options
    )


@pytest.fixture
def build_text(exam, bank, build):
    def run(content, **options):
        own = bank(f"""
            @problem(Tier.EASY, minutes=1)
            def odd():
                "Odd."
                return Question(
                    {content},
                    Number("a", "How many?", answer=1),
                )
        """)
        body = '[[question]]\nproblem = "sample/share"\n[[question]]\nproblem = "own/odd"'
        return build(exam(body), banks=[own], **options)

    return run


def test_papers_and_keys_hold_what_each_should(exam, build):
    top = 'title = "Midterm"\ncourse = "Beans"\nminutes = 90\nformula_sheet = true'
    built = build(exam(EVERYTHING, top), copies=3, seed=5)
    assert built.notes == ()
    for record in built.manifest.papers:
        paper = pages(built.folder / "papers" / f"{record.student}.pdf")
        key = pages(built.folder / "keys" / f"{record.student}.pdf")
        for document in (paper, key):
            for number, page in enumerate(document, 1):
                assert record.code in page and f"Page {number} of {len(document)}" in page
        for words in ("Midterm", "Name", "Student ID", "13 points", "First part", "Be brief"):
            assert words in paper[0]
        assert "Formula sheet" in paper[-1]
        first = record.questions[0]
        assert f"Of {first.parameters['whole']} beans, {first.parameters['part']} are" in paper[0]
        low, high = first.parts[0].accept
        assert f"accept {low} to {high}" in key[0] and "Question 2" in key[0]
        assert "Worked solutions" in key[1] and "Divide, do not add" in key[1]
        assert "ecret" in " ".join(key) and "ecret" not in " ".join(paper)
        assert f"{(low + high) / 2:.3f}" not in " ".join(paper)


def test_print_holds_every_paper_at_one_even_length(exam, build):
    built = build(exam(EVERYTHING), copies=12)
    printed = pages(built.folder / "print" / "papers.pdf")
    length = len(printed) // 12
    assert length % 2 == 0
    for index in range(12):
        own = pages(built.folder / "papers" / f"{index + 1:03}.pdf")
        assert printed[index * length :][:length] == own + [""] * (length - len(own))


def test_a_seed_gives_the_same_papers_on_any_number_of_cores(exam, build, monkeypatch):
    results = []
    for cores in (1, 4):
        monkeypatch.setattr(typesetting, "cores", lambda cores=cores: cores)
        built = build(exam(), str(cores), copies=25, seed=9)
        results.append((built.manifest, [pages(built.folder / f) for f in built.manifest.files]))
    assert results[0] == results[1]


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("Letter", (612, 792))])
def test_paper_size(exam, build, paper, size):
    built = build(exam(top=f'title = "T"\npaper = "{paper}"'))
    with closing(PdfDocument(built.folder / "papers" / "001.pdf")) as document:
        assert tuple(map(round, document.get_page_size(0))) == size


def test_a_users_text_prints_as_typed(exam, build):
    title = r"""\input{x} 5% & #1_$ <<a>> -- "b" it's ,, |office| Zoë"""
    built = build(exam(top=f"title = {json.dumps(title)}"))
    assert title in pages(built.folder / "papers" / "001.pdf")[0].replace("\ufffe", "-")


def test_a_character_that_tex_lacks_is_named(exam, build):
    with pytest.raises(QuizgenError, match=r"titles.*cannot print the character 試 \(U\+8A66\)"):
        build(exam(top='title = "T"\ninstructions = "$試$"'))


def test_big_tables_and_long_sums_stay_on_the_page(build_text):
    data = "{'x': range(1000, 1120), 'y': range(120)}"
    long_sum = "'$$<<plus(range(1000, 1120))>>$$'".replace("range(1000, 1120)", str([1234] * 120))
    built = build_text(f"Table.across({data}), Table.down({data}), {long_sum}")
    assert built.notes == ()
    assert " ".join(pages(built.folder / "papers" / "001.pdf")).count("1119") == 2


def test_a_matplotlib_figure_is_placed(build_text):
    figure = "__import__('matplotlib.figure').figure.Figure((2, 1))"
    built = build_text(f"Image({figure}, description='Blank.', width=0.3)")
    assert b"/Image" in (built.folder / "papers" / "001.pdf").read_bytes()


def test_a_tex_error_names_the_problem_and_line_and_keeps_the_last_build(build_text, tmp_path):
    build_text('"Fine."')
    first = snapshot(tmp_path / "out")
    with pytest.raises(QuizgenError) as error:
        build_text(r'r"Find $\fraq{1}{2}$."')
    assert str(error.value).startswith("own/odd (") and "\n" not in str(error.value)
    assert r"own.py:6): TeX does not know the command \fraq. Check its" in str(error.value)
    assert "in `Find" in str(error.value)
    assert snapshot(tmp_path / "out") == first


def test_tex_that_never_ends_is_stopped(build_text, monkeypatch):
    monkeypatch.setattr(limits, "TEX_SECONDS", 3)
    with pytest.raises(QuizgenError, match="had not finished after"):
        build_text(r'r"$\def\again{\again}\again$"')


def test_tex_has_no_shell_escape(build_text):
    built = build_text(r'r"Escape is $\the\pdfshellescape$ here."')
    assert "Escape is 0 here" in pages(built.folder / "papers" / "001.pdf")[0]


def test_missing_tex_says_what_to_install(exam, build, monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(QuizgenError, match="apt-get install texlive-latex-base"):
        build(exam(), engine="latex")


def test_source_compiles_by_itself(exam, build):
    papers = build(exam(EVERYTHING), to="tex", seed=1).folder / "papers"
    command = ["pdflatex", "-interaction=batchmode", "001.tex"]
    subprocess.run(command, cwd=papers, check=True, capture_output=True)
    direct = build(exam(EVERYTHING), "direct", seed=1).folder / "papers"
    assert pages(papers / "001.pdf") == pages(direct / "001.pdf")


def test_a_layout_overrides_one_block(exam, build, tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "paper.tex").write_text(
        '<% extends "default/paper.tex" %><% block candidate %>Seat number<% endblock %>'
    )
    [page] = pages(build(exam(top='title = "T"\ntemplates = "mine"')).folder / "papers" / "001.pdf")
    assert "Seat number" in page and "Student ID" not in page and "beans" in page


def test_a_table_ends_at_its_last_rule(exam, build, tmp_path):
    table = r"\begin{tabular}{|c|}\hline a\\\hline\end{tabular}"
    measured = rf"\setbox0\hbox{{{table}}}Rows: \the\numexpr(\ht0+\dp0)/\baselineskip\relax."
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "paper.tex").write_text(
        f'<% extends "default/paper.tex" %><% block back %>{measured}<% endblock %>'
    )
    built = build(exam(top='title = "T"\ntemplates = "mine"'))
    assert "Rows: 1." in pages(built.folder / "papers" / "001.pdf")[-1]
