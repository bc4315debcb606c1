"""Slips in one's own layouts, for both engines."""

import pytest
from support import SAMPLE_BANK, pages
from typeset import exam_of, paper

import quizgen
from quizgen import QuizgenError
from quizgen.render.engines import Engine

ENGINES = {"tex": "latex", "typ": "typst"}


@pytest.fixture
def build(tmp_path):
    def run(banks=(), problem="sample/share", **files):
        (tmp_path / "own").mkdir()
        (tmp_path / "own" / "._paper.tex").write_bytes(b"\0\xff")  # As macOS leaves on a stick.
        for key, text in files.items():
            name = key.replace("_", ".")
            whole = text if "extends" in text else f'<% extends "default/{name}" %>\n{text}'
            (tmp_path / "own" / name).write_text(whole, encoding="utf-8-sig", newline="\r\n")
        exam = tmp_path / "quiz.toml"
        exam.write_text(f'title = "Quiz"\ntemplates = "own"\n[[question]]\nproblem = "{problem}"')
        options = {"banks": [SAMPLE_BANK, *banks], "output": tmp_path / "out"}
        return quizgen.build(exam, engine=ENGINES[name[-3:]], **options)

    return run


def in_block(name, text):
    """With the text on the file's fourth line."""
    return f"<% block {name} %>\n<< super() >>\n{text}\n<% endblock %>"


@pytest.mark.parametrize(
    ("file", "block", "text", "cause"),
    [
        ("paper_typ", "candidate", "Seat #qg-bx(2cm)", "unknown variable: qg-bx"),
        ("paper_typ", "candidate", "é << paper.code >> #oops << exam.title >>", "oops"),
        ("paper_typ", "question", "#oops", "unknown variable"),
        ("paper_typ", "back", '#qg-box("wide")', "found string"),
        ("paper_typ", "back", "#box[open", "unclosed delimiter"),
        ("paper_typ", "back", "]", "unexpected closing bracket"),
        ("paper_typ", "back", "Mail me@example.org", "does not exist"),
        ("key_typ", "back", '#image("crest.png")', "crest.png is not found.*logo"),
        ("preamble_typ", "extra", "#set text(colour: red)", "unexpected argument"),
        ("paper_tex", "candidate", r"Seat \qgbx{2cm}", r"command \\qgbx"),
        ("paper_tex", "question", r"<< paper.code >> \oops", r"command \\oops"),
        ("paper_tex", "back", "Fish & chips", "Misplaced alignment"),
        ("key_tex", "back", r"\includegraphics{crest.png}", "crest.png is not found.*logo"),
        ("preamble_tex", "extra", r"\oops", r"command \\oops"),
    ],
)
def test_what_an_engine_refuses_is_named_by_its_line(build, file, block, text, cause):
    with pytest.raises(QuizgenError, match=rf"{file.replace('_', '.')}:4: .*{cause}"):
        build(**{file: in_block(block, text)})


def test_an_unknown_command_is_named_where_its_macro_is_defined(build):
    preamble = "<% block extra %>\n\\newcommand\\seat{\\oops}\n<% endblock %>"
    with pytest.raises(QuizgenError, match=r"preamble\.tex:3: .*\\oops"):
        build(preamble_tex=preamble, paper_tex=in_block("back", r"\seat"))


@pytest.mark.parametrize("file", ["paper_tex", "paper_typ"])
def test_a_problem_s_slip_is_not_laid_on_the_layout(build, bank, file):
    own = bank(r"""
        @problem(Tier.EASY, minutes=1)
        def one():
            "One."
            return Question(r"Seat $\qqua$", Number("a", "How many?", answer=1))
    """)
    with pytest.raises(QuizgenError, match=r"^own/one \(.*own\.py:5\)"):
        build([own], "own/one", **{file: in_block("question", r"Seat \qquad")})


@pytest.mark.parametrize("file", ["paper_tex", "paper_typ"])
@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n<% block candidat %>Seat<% endblock %>", ":3: .*no block 'candidat'.*mean 'candidate'"),
        ("<% block back %><% endblock %>\n\nSeat", ":4: this is outside every block"),
        ("<% block back %><< paper.code >>", ":2: "),
        ('<% extends "default/parts.EXT" %>', ":1: .*no blocks to change"),
        ("<< paper.code >>", ":2: this is outside every block"),
        ('<% extends "paper.EXT" %>', ':1: .*extend itself.* is "default/paper'),
        ('\n<% extends "default/papr.tex" %>', ":2: .*default/papr.tex"),
    ],
)
def test_what_would_never_be_printed_is_refused(build, file, text, message):
    with pytest.raises(QuizgenError, match=message):
        build(**{file: text.replace("EXT", file[-3:])})


@pytest.mark.parametrize(
    ("file", "definition", "use"),
    [("paper_tex", r"\def\motto{Onward}", r"\motto"), ("paper_typ", "#let m = [Onward]", "#m")],
)
def test_a_definition_may_stand_before_extends(build, file, definition, use):
    extends = f'<% extends "default/{file.replace("_", ".")}" %>'
    built = build(**{file: f"{definition}\n{extends}{in_block('back', use)}"})
    assert "Onward" in pages(built.folder / "papers" / "001.pdf")[-1]


def test_comments_and_blocks_of_one_s_own_are_allowed(build):
    base = "<% block back %><% block motto %><% endblock %><% endblock %>"
    built = build(
        base_typ=f'<% extends "default/paper.typ" %>{base}',
        paper_typ='<% extends "base.typ" %>\n// Ours\n/* and\nours */\n<% set a = 1 %>\n'
        "<% block cheer %>Hurrah<% endblock %>\n"
        "<% block motto %><< self.cheer() >> <% block inner %>again<% endblock %><% endblock %>",
    )
    assert "Hurrah again" in pages(built.folder / "papers" / "001.pdf")[-1]


@pytest.mark.parametrize(("ending", "engine"), ENGINES.items())
@pytest.mark.parametrize(
    ("name", "text", "message"),
    [("paper.{}.txt", "Seat", "not be used. Rename it paper"), ("key.{}", " \n", "prints nothing")],
)
def test_a_misnamed_or_empty_layout_is_refused(tmp_path, ending, engine, name, text, message):
    (tmp_path / name.format(ending)).write_text(text)
    with pytest.raises(QuizgenError, match=message):
        Engine(engine).layouts(exam_of(), tmp_path).key(paper())
