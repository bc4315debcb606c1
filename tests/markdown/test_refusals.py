"""Every mistake is refused at its line, and no text at all breaks the reader or leaks a key."""

import json
import re

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from quizgen import QuizgenError
from quizgen.core import limits

CHOICE = "- [x] one\n- [ ] two"

# What follows "## Title" and "Ask.", with ☞ on the line to blame; and words of the message.
MISTAKES = [
    *((f"☞{label} 4\n{CHOICE}", "mean `Answer:`") for label in ("Anser:", "awnser :", "Ans:")),
    *((f"☞{label} 4", "mean `Answer:`") for label in ("Answer =", "Answer;", "**Answers:**")),
    (f"☞Correct: B\n{CHOICE}", "mean `Answer:`"),
    (f"☞The answer is B.\n{CHOICE}", "give the answer"),
    (f"☞Answer 4\n{CHOICE}", "give the answer"),
    (f"☞Which? Answer: one\n{CHOICE}", "give the answer"),
    ("- [x] one\n☞- [ ] two Feedback: no", "give the answer"),
    ("☞- [x] one (correct)\n- [ ] two", "give the answer"),
    (f"☞Soluton: it is one\n{CHOICE}", "mean `Solution:`"),
    ("Answer: words\n☞Rubirc:\n- a", "mean `Rubric:`"),
    ("☞Teir: hard\nAnswer: 4", "mean `Tier:`"),
    (f"☞- [y] zero\n{CHOICE}", "option starts with"),
    (f"☞- (x) zero\n{CHOICE}", "option starts with"),
    (f"☞- [x zero\n{CHOICE}", "option starts with"),
    (f"☞- zero\n{CHOICE}", "no box"),
    (f"{CHOICE}\n☞- three", "give it a box"),
    (f"{CHOICE}\n☞  It is not two.", "start its feedback"),
    (f"{CHOICE}\n\n☞It is one.", "not in the question or its answer"),
    ("Answer: 4\n☞Because it is.", "not in the question or its answer"),
    ("Answer: true\n\n☞Because it is.", "not in the question or its answer"),
    (f"{CHOICE}\n☞Answer: one", "Tick the right one"),
    ("Answer: 4\n☞- [x] one", "options first"),
    ("Answer: 4\nSolution: So.\nAsk again.\n☞Answer: 5", "heading of a new question missing"),
    ("☞- [ ] one\n- [ ] two", "no option is ticked"),
    ("☞- [x] one", "from 2 to 26"),
    ("- [x] one\n☞- [ ] one", "same as the one on line 3"),
    ("- [x] one\n☞- [ ]", "no text"),
    ("☞- [x] True\n- [x] False", "only one"),
    ("☞Tick: one\n- [x] one\n- [x] two", "2 are ticked"),
    ("☞Answer: B", "list the options"),
    ("A) one\nB) two\n☞Answer: C", "from A to B"),
    ("A) one\nC) two\nD) six\n☞Answer: C", "list the options"),
    ("A) one\nB) two\n☞Answer: B) one", "not what option B says"),
    ("A) one\nB) two\n☞Answer: B because it is", "`Solution:`"),
    ("A) C\nB) N\nC) O\n☞Answer: C", "the text of another"),
    ("A) one\nB) two\nC) six\n☞Answer: C, A, B", "an order"),
    ("A) one\nB) two\nC) six\n☞Answer: AC", "commas"),
    ("☞A) one\nB) **two**\nAnswer: B", "students would see"),
    ("A) one\nB) two\n☞It is two.\nAnswer: B", "not in the question or its answer"),
    *((f"☞Answer: {typed}", f"`Model answer: {typed}`") for typed in ("NO", "F", "T", "N", "y")),
    ("What is the symbol of nobelium?\n☞Answer: No", "`Answer: no`"),
    ("What does `1 < 2` print?\n☞Answer: True", "`Answer: true`"),
    *((f"☞Answer: {typed}", "leave a space") for typed in ("4s", "3d⁶", "2x", "2mg", "2NaCl")),
    *((f"☞Answer: {typed}", "`Unit: H") for typed in ("2H₂O", "2 H2O", "2H<sub>2</sub>O")),
    *((f"☞Answer: {typed}", "as a number") for typed in ("2³", "2+", "10^", "10^-7.5")),
    ("Answer: 0\n☞Significant figures: 2", "0 has no"),
    ("Answer: 250\n☞Sig figs: as typed", "say how many"),
    ("Answer: 2.5\n☞Sig figs: many", "from 1 to"),
    ("Answer: 2.5 (2 sf)\n☞Sig figs: 3", "already"),
    ("☞Figures: 3\nAnswer: 2.5", "mean `Significant figures:`"),
    ("Answer: words\n☞Sig figs: 3", "cannot be used"),
    ("☞Sig figs: 3\n### Part\nAsk.\nAnswer: 5", "as typed"),
    ("☞Answer: ture", "mean `true`"),
    ("☞Answer: False, since it is small", "Solution:"),
    ("☞Answer:", "empty"),
    *((f"☞Answer: {typed}", "as a number") for typed in ("9..8", "3 or 4", "9.7 to 9.9")),
    *((f"☞Answer: {typed}", "as a number") for typed in ("1 1/2", "4 ±", "about 4", "4 (not 5)")),
    *((f"☞Answer: {typed}", "as a number") for typed in ("2^3", "5!", "٤", "1.2.3", "3rd")),
    ("☞Answer: 9.8 metres a second each second", "`Unit:` line"),
    ("☞Answer: 1,250", "two ways"),
    ("☞Answer: 45% ± 2%", "two ways"),
    ("☞Answer: 0 ± 2%", "percentage of 0"),
    ("☞Answer: 4 ± -1", "negative"),
    ("☞Answer: 4 m ± 1 cm", "tolerance in cm"),
    ("☞Answer: 1/0", "by zero"),
    ("☞Answer: 1e999999999", "power of ten"),
    ("Answer: 4 ± 1\n☞Tolerance: 2", "already"),
    ("Answer: true\n☞Tolerance: 2", "cannot be used"),
    ("Answer: words\n☞Rubric:", "earns credit"),
    ("☞Tier: tough\nAnswer: 4", "not a tier"),
    ("☞Minutes: 1.5\nAnswer: 4", "whole number"),
    ("☞Points: 2\nAnswer: 4", "exam file"),
    ("☞Shuffle: no\nAnswer: 4", "cannot be used"),
    (f"☞Shuffle: maybe\n{CHOICE}", "yes or no"),
    ("More\n☞Is $x^2 big?\nAnswer: 4", "no partner"),
    ("☞Is $ x $ big?\nAnswer: 4", "no partner"),
    ("Answer: 4\nSolution: So,\n☞$\\frac{1}{2$", "braces"),
    ("Answer: 4\n☞Solution: " + "- " * 200 + "x", "deep"),
    ("☞$5%$\nAnswer: 4", "bare %"),
    ("☞<!-- it is 4\nAnswer: 4", "no closing -->"),
    ("☞<!— it is 4 —>\nAnswer: 4", "with hyphens"),
    ("☞```\nAnswer: 4", "no closing ```"),
    ("☞![](a.png)\nAnswer: 4", "describe"),
    ("☞![A cell](gone.png)\nAnswer: 4", "gone.png"),
    ("☞![A cell](own.md)\nAnswer: 4", "PNG"),
    ("☞![A cell](https://example.org/a.png)\nAnswer: 4", "not a link"),
    ("☞![A cell] (a.png)\nAnswer: 4", "write an image"),
    ("☞- [x] ![A cell](a.png)\n- [ ] two", "only in a question"),
    ("☞A \x07 bell\nAnswer: 4", "U+0007"),
    ("Answer: 4\n☞## Next\nAsk.", "no answer"),
    ("Answer: 4\n☞## title!\nAsk.\nAnswer: 5", "line 1 has the id 'title'"),
    ("Answer: 4\n☞## ?\nAnswer: 5", "needs a name"),
    ("Answer: 4\n☞## Question 2\nAnswer: 5", "asks nothing"),
    ("Answer: 4\n☞## Square\n$$x^2$$\nAnswer: 5", "no words"),
    ("Answer: 4\n# Next\nAsk.\n☞Answer: 5", "not in a question"),
    ("☞Answer: 4\n### Part\nAsk.\nAnswer: 5", "above a question's parts"),
    ("### Part\nAsk.\n☞Tier: hard\nAnswer: 5", "in a part"),
    ("Answer: 4\n☞#### Deep", "starts a question"),
]


@pytest.mark.parametrize(("body", "words"), MISTAKES)
def test_a_mistake_is_refused_at_its_line(read, body, words):
    text = f"## Title\nAsk.\n{body}"
    line = text[: text.index("☞")].count("\n") + 1
    with pytest.raises(QuizgenError, match=rf"own\.md:{line}: .*{re.escape(words)}"):
        read(text.replace("☞", ""))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("x\n" * limits.MARKDOWN_BYTES, "over the limit"),
        (
            "## a\nAnswer: 1\n" * (limits.MARKDOWN_QUESTIONS + 1),
            ":4001: a file can have at most 2,000",
        ),
        ("## a\nAnswer: 1\n" + "word\n" * 5000, ":1: a question can have at most 20,000"),
        ("## Ask\n" + "".join(f"- [x] {n}\n" for n in range(27)), ":2: a choice needs from 2"),
        ("## Café\nAnswer: 1".encode("cp1252"), "not UTF-8"),
    ],
    ids=["bytes", "questions", "characters", "options", "encoding"],
)
def test_limits(read, text, words):
    with pytest.raises(QuizgenError, match=words):
        read(text)


PIECES = st.sampled_from(
    [
        *("## ", "### ", "# ", "- [x] ", "- [ ] ", "  > ", "- ", "1. ", "    ", "```", "~~~", "|"),
        *(
            "Answer: ",
            "Solution: ",
            "Rubric:",
            "Id: ",
            "Tier: ",
            "Unit: ",
            "Tolerance: ",
            "Share: ",
        ),
        *("\n", "\n", "\n\n", "|-|-|", "<!--", "-->", "$", "$$", "\\", "\\(", "\\)", "{", "}", "`"),
        *("*", "**", "_", "![", "](", ")", "<<", "<%", "±", "%", "e", "-", "/", ",", ".", "?", " "),
        *("0", "1", "25", "true", "word", "A) ", "²", "\u00a0", "\t", "½", "ß"),
    ]
)
NOISE = st.lists(PIECES | st.characters(codec="utf-8"), max_size=8).map("".join)
SHAPES = st.sampled_from(
    [
        "## Title {}\nAsk {}\n\n- [x] one {}\n- [ ] {}\n  > SECRET {}\nSolution: SECRET {}",
        "{}\n## Title\n{}\nAsk\nAnswer: 1{}\n{}\nSolution: {} SECRET {}",
        "## Title\nAsk {}\n### {}\nAsk {}\nAnswer: SECRET {}\nRubric:\n- SECRET {}\n- {}",
        "## Ask?\nAnswer: {}{}{}",
    ]
)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@example("## Ask?\nAnswer: {}", ["\\$0*\xa0"])
@given(SHAPES, st.lists(NOISE, min_size=6, max_size=6))
def test_any_text_is_refused_at_a_line_or_posed_without_a_leak(read, shape, noise):
    text = shape.format(*noise)
    try:
        questions = read(text)
    except QuizgenError as error:
        assert re.match(r"\S*own\.md(:\d+: | contains no problems)", str(error))
        return
    if not re.search("```|~~~|<!--|#|\\[[x ]", "".join(noise)):
        seen = [
            [q["text"], p["prompt"], p.get("options")]
            for q in questions.values()
            for p in q["parts"]
        ]
        assert "SECRET" not in json.dumps(seen)
