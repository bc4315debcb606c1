"""What a Markdown file means, however it was typed."""

import re

import pytest
from manual import saved

import quizgen
from quizgen.problems.checks.wording import ugly_text
from quizgen.problems.posing.drawing import preview

EXAMPLE = saved("authors.md", "bank/cells.md")
PARTS = saved("reference/markdown.md", "lenses.md")


def texts(part):
    return [option["text"] for option in part["options"]]


def test_the_manuals_examples(read):
    found = read(EXAMPLE + PARTS)
    assert {name: [(p["kind"], p["answer"]) for p in q["parts"]] for name, q in found.items()} | {
        "which-of-these-do-plant-cells-have": None
    } == {
        "powerhouse": [("choice", "The mitochondrion")],
        "which-of-these-do-plant-cells-have": None,
        "bacteria-have-a-nucleus": [("choice", "false")],
        "cell-width": [("number", 50)],
        "osmosis": [("written", "Water enters by osmosis, and there is no wall to resist it.")],
        "microscope": [
            ("number", 400),
            ("written", "It could drive the objective into the slide."),
        ],
    }
    [plants] = found["which-of-these-do-plant-cells-have"]["parts"]
    assert (plants["kind"], set(plants["answer"])) == ("multiple", {"A wall", "A vacuole"})
    [wrong] = found["powerhouse"]["parts"][0]["mistakes"]
    assert (wrong["answer"], wrong["explanation"]) == ("The ribosome", "Ribosomes make proteins.")
    assert [one["weight"] for one in found["osmosis"]["parts"][0]["rubric"]] == [2, 1]
    named = [(part["name"], part["weight"]) for part in found["microscope"]["parts"]]
    assert named == [("what_is_the_total_power", 1), ("focus", 2)]


AS_SAVED = {
    "mark and CRLF": lambda text: b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r"),
    "hard spaces": lambda text: text.replace(" ", "\u00a0"),
    "tabs": lambda text: text.replace("  >", "\t>").replace("] ", "]\t").replace(": ", ":\t"),
    "curly quotes": lambda text: text.replace("'", "’"),
    "trailing spaces": lambda text: text.replace("\n", "  \n"),
    "double spaced": lambda text: text.replace("\n", "\n\n"),
    "no empty lines": lambda text: text.replace("\n\n", "\n").strip(),
    "stars": lambda text: text.replace("\n- ", "\n* "),
    "Word's bullets": lambda text: text.replace("\n- ", "\n•\t"),
    "dashes": lambda text: text.replace("\n- ", "\n– "),
    "numbered": lambda text: text.replace("\n- ", "\n1. ").replace("## ", "## 7. "),
    "no bullets": lambda text: text.replace("- [", "["),
    "loose boxes": lambda text: text.replace("- [ ] ", "-[]").replace("[x]", "[ X ]"),
    "bold labels": lambda text: re.sub(r"(?m)^(\w+:)", r"**\1**", text),
    "bold lines": lambda text: re.sub(r"(?m)^(Answer: .*)", r"**\1**", text),
    "capitals": lambda text: re.sub(r"(?m)^\w+:", lambda label: label[0].upper(), text),
    "French colons": lambda text: re.sub(r"(?m)^(\w+):", "\\1\u202f:", text),
    "label headings": lambda text: re.sub(r"(?m)^(Solution|Answer|Rubric): ?", r"### \1\n", text),
    "rules": lambda text: text.replace("\n## ", "\n---\n## "),
    "no space after ##": lambda text: text.replace("## ", "##"),
    "one #": lambda text: text.replace("# Cells", "").replace("## ", "# "),
    "three #": lambda text: text.replace("## ", "### "),
    "front matter": lambda text: "---\ntitle: Cells\nauthor: Me\n---\n" + text,
    "unseen spaces": lambda text: text.replace("Answer", "\u200bAnswer"),
    "named feedback": lambda text: text.replace("  > ", "  Feedback: "),
    "listed feedback": lambda text: text.replace("  > ", "    - "),
}


@pytest.mark.parametrize("way", AS_SAVED)
def test_a_file_as_people_save_it_reads_as_the_clean_one(read, way):
    assert read(AS_SAVED[way](EXAMPLE)) == read(EXAMPLE)


@pytest.mark.parametrize(
    ("typed", "accept", "unit"),
    [
        ("12", [12, 12], ""),
        ("3/4", [0.75, 0.75], ""),
        ("2/3", [0.6665, 0.6675], ""),
        ("1/300", [0.003325, 0.003335], ""),
        ("3.14", [3.135, 3.145], ""),
        ("3,14", [3.135, 3.145], ""),
        ("0,125", [0.1245, 0.1255], ""),
        ("−.5.", [-0.55, -0.45], ""),
        ("0", [0, 0], ""),
        ("0 ± 0.5", [-0.5, 0.5], ""),
        ("1,250,000", [1250000, 1250000], ""),
        ("1 250", [1250, 1250], ""),
        ("1.250,5", [1250.45, 1250.55], ""),
        ("6.0e3", [5950, 6050], ""),
        ("6.0 × 10^3", [5950, 6050], ""),
        ("6.0 x 10³ m", [5950, 6050], "m"),
        (r"$6.0 \times 10^{3} \pm 10$", [5990, 6010], ""),
        ("1.6e-19 ± 1e-20", [1.5e-19, 1.7e-19], ""),
        ("9.8 ± 0.1 m/s", [9.7, 9.9], "m/s"),
        ("9,8 m/s² +/- 0,1", [9.7, 9.9], "m/s²"),
        ("9.8 (± 0.1) m s-2", [9.7, 9.9], "m s-2"),
        ("-250 +- 2 %", [-255, -245], ""),
        ("250 ± 2% kg", [245, 255], "kg"),
        ("45% ± 2", [43, 47], "%"),
        ("$15", [15, 15], "$"),
        ("x = 4", [4, 4], ""),
        ("v = 1/4 ± 4% m/s^2", [0.24, 0.26], "m/s²"),
        ("4 s", [4, 4], "s"),
        ("25mL", [25, 25], "mL"),
        ("37°C", [37, 37], "°C"),
        ("3 mol CO₂", [3, 3], "mol CO₂"),
        ("5 m<sup>2</sup>", [5, 5], "m²"),
        *((f"{ten} M", [9.5e-8, 1.5e-7], "M") for ten in ("10^-7", "10⁻⁷", "$10^{-7}$", "10**-7")),
        *((f"6.0 X {ten}", [5950, 6050], "") for ten in ("10^(3)", "10<sup>3</sup>", "10^3^")),
        ("25 mL (3 s.f.)", [24.95, 25.05], "mL"),
        ("1200\nSig figs: 2", [1150, 1250], ""),
        ("**5kg**", [5, 5], "kg"),
        ("250\nTolerance: ± 2%\nUnit: beats in a minute", [245, 255], "beats in a minute"),
    ],
)
def test_numbers(part, typed, accept, unit):
    found = part(f"Answer: {typed}")
    assert (found["kind"], found["accept"], found.get("unit", "")) == ("number", accept, unit)


@pytest.mark.parametrize(
    ("source", "seen"),
    [
        ("## Mitochondrion\nWhich is it?", "Which is it?"),
        ("## The mitochondrion.\nWhich is it?", "Which is it?"),
        ("## Which is it?\nThink.", "Which is it?\n\nThink."),
        ("## A car goes 5 km.\nHow far?", "A car goes 5 km.\n\nHow far?"),
        ("## Q3: Name it", "Name it"),
        ("## E. coli has a wall", "E. coli has a wall"),
        ("## Question 3\n**Question:** Name it", "Name it"),
        ("## T {#own}\nA <!-- B\n## C\nAnswer: 1 --> D `<!--`", "A D <!--"),
        ("## T\nIs a << b, <% c %>, <<d>>, <#e#> or <b>f</b>?", None),
        ("## T\nIt costs $5, US$6 or 7 $, and {x} &amp; [a](b).", None),
        ("## T\nSolution\\: 0.1 M, in \\$HOME", "Solution: 0.1 M, in $HOME"),
        ("## T\nAnswer in metres. Weight: 5 kg", None),
        (
            "## T\nH<sub>2</sub>O, CO~2~, SO~4~^2-^, ^14^C, Na<SUP>+</SUP>",
            "H₂O, CO₂, SO₄²⁻, ¹⁴C, Na⁺",
        ),
        ("## T\nK<sub>eq</sub> or `CO~2~`", r"K${}_{\mathrm{eq}}$ or CO~2~"),
        ("## T\nx^2+y^2, 2^3^2, 5~10~15, ~5 or ~6, the <sub> tag", None),
        ("## T\nFigure: a cell", None),
        ("## T\nResolution: 4 dots", None),
        ("## T\nminutes = 60 × hours", None),
    ],
)
def test_what_students_see(read, source, seen):
    [question] = read(source + "\nAnswer: true").values()
    assert question["parts"][0]["prompt"] == (seen or source.partition("\n")[2])


@pytest.mark.parametrize("fence", ["```\n{}\n```", "~~~ sh\n{}\n~~~", "    "])
def test_code_is_kept_whole(read, fence):
    code = ["## no heading", "- [x] $a", "", "Answer: <!-- $b", "    \\frac{"]
    block = fence.format("\n".join(code)) if fence.strip() else "\n".join(fence + c for c in code)
    if not fence.strip():
        code = ["if a:", "", "    b = $c"]
        block = "\n".join(fence + line for line in code)
    [question] = read(f"## T\nRead $5:\n\n{block}\n\nWell?\nAnswer: 1").values()
    assert "\n".join(code) in question["parts"][0]["prompt"]


def test_latexs_brackets_are_mathematics(read):
    assert read("## T\nIs \\(x_1\\) \\[a^2\\]\nAnswer: 1") == read(
        "## T\nIs $x_1$ $$a^2$$\nAnswer: 1"
    )


@pytest.mark.parametrize(
    "options",
    [
        ["1.", "-", "+ 2", "# 3", "1) x", "*", "---", "> 5"],
        ["Co", "CO", "co"],
        ["x + 1", "x - 1", "$5", "<<"],
    ],
)
def test_odd_options_stay_apart_and_as_typed(part, options):
    found = part("Shuffle: no\n- [x] " + "\n- [ ] ".join(options))
    assert texts(found) == options


@pytest.mark.parametrize("last", ["None of the above", "Both A and B", "All of these"])
def test_an_option_that_names_others_keeps_them_in_order(part, last):
    options = ["one", "two", "three", "four", "five", last]
    assert texts(part("- [x] " + "\n- [ ] ".join(options))) == options


def test_letters_are_dropped_and_their_order_kept(part):
    found = part("- [ ] A) one\n- [x] B) two\n- [ ] C) three\n- [ ] D) four\n- [ ] E) five")
    assert (texts(found), found["printed"]) == (["one", "two", "three", "four", "five"], "B: two")


@pytest.mark.parametrize(
    ("typed", "right"),
    [
        ("A. one\nB. two\nC. six\nANSWER: B", "two"),
        ("a) one\n  > No.\n\nb) two\n\nc) six\n\nAnswer: (b).", "two"),
        ("(A) one  (B) two\n(C) six\nAnswer: B) two", "two"),
        ("- A. one\n- B. two\n- C. six\nAnswer: Six", "six"),
        ("A. one B. two C. six\nAnswer: A and C", ["one", "six"]),
    ],
)
def test_lettered_options_need_no_boxes(part, typed, right):
    found = part(typed)
    assert (found["prompt"], texts(found), found["answer"]) == (
        "Ask.",
        ["one", "two", "six"],
        right,
    )


@pytest.mark.parametrize(
    ("typed", "kind", "printed"),
    [
        ("Answer: No", "choice", "B: No"),
        ("Answer: FALSE", "choice", "B: False"),
        ("True or false: it is.\nAnswer: F", "choice", "B: False"),
        ("Which is it?\nAnswer: no", "choice", "B: No"),
        ("Model answer: NO", "written", "NO"),
        *((f"Answer: {one}", "written", one) for one in ("Na", "H2O", "Ca(OH)₂", "SO₄²⁻", "sp³")),
        ("a) Name it.\nb) Say why.\nAnswer: Salt", "written", "Salt"),
        ("Answer: " + "many words " * 4, "written", "written: see the rubric"),
        ("Answer: +6", "number", "+6"),
    ],
)
def test_what_the_key_says(part, typed, kind, printed):
    found = part(typed)
    assert (found["kind"], found["printed"]) == (kind, printed)


def test_a_short_answer_takes_a_line_and_a_minute(tmp_path):
    text = "## Symbol?\nAnswer: Na\n## Find it?\nMinutes: 5\nModel answer: $v = at$"
    text += "\n## Why?\nAnswer: By osmosis."
    (tmp_path / "own.md").write_text(text, encoding="utf-8")
    found = quizgen.list_problems("own", banks=[tmp_path])
    assert [(p.minutes, preview(p, 0).parts[0].ask.space) for p in found] == [
        (1, 1),
        (5, 5),
        (6, 6),
    ]


def test_a_file_can_ask_for_figures_as_typed(read):
    found = read("Sig figs: as typed\n## Volume?\nAnswer: 25.0 mL\n## How many?\nAnswer: 2")
    volume, count = (question["parts"][0] for question in found.values())
    assert "3 significant figures" in volume["instruction"]
    assert (volume["printed"], count["accept"]) == ("25.0 mL", [2, 2])


def test_a_script_that_prints_as_typed_is_a_fault(tmp_path):
    (tmp_path / "own.md").write_text("## Is H<sub>2O wet?\nAnswer: yes", encoding="utf-8")
    [problem] = quizgen.list_problems("own", banks=[tmp_path])
    [(cause, _)] = ugly_text(preview(problem, 0))
    assert "subscript" in cause


def test_one_right_option_can_be_asked_as_many_and_explained(part):
    found = part("Tick: all\n- [x] one\n  > Well\n  spotted.\n- [ ] two")
    assert (found["kind"], found["answer"], found["solution"]) == (
        "multiple",
        ["one"],
        "Well spotted.",
    )


def test_settings_come_down_from_titles(tmp_path):
    (tmp_path / "Week 1.md").write_text(
        "Tags: a\n# One\nTier: Very hard\nMinutes: 4 min\n## P\nAsk\nTags: b Private\nAnswer: 1\n"
        "# Two\n## R\nAsk\nModel answer: Any words\nRubric: Any\n".replace("## P", "## Pp").replace(
            "## R", "## Rr"
        ),
        encoding="utf-8",
    )
    found = quizgen.list_problems("week-1", banks=[tmp_path])
    assert [(p.id, p.tier, p.minutes, p.tags, p.line) for p in found] == [
        ("week-1/rr", 2, 6, ("a",), 10),
        ("week-1/pp", 5, 4, ("a", "b", "private"), 5),
    ]


def test_notes_are_not_families(tmp_path):
    for name in ("README.md", "notes.md", "_draft.md", "~$cells.md"):
        (tmp_path / name).write_text("## To do\n- [ ] more", encoding="utf-8")
    (tmp_path / "plan.md").write_text("# Plan\n#### Week 1\nCells <!- a\n```", encoding="utf-8")
    (tmp_path / "cells.md").write_text(EXAMPLE, encoding="utf-8")
    own = {p.family for p in quizgen.list_problems(banks=[tmp_path]) if p.is_markdown}
    assert own == {"cells"}
    with pytest.raises(quizgen.QuizgenError, match=r"plan\.md contains no problems"):
        quizgen.list_problems("plan", banks=[tmp_path])
