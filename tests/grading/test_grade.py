"""Marking a class, from what markers type to each student's total."""

import shutil
from fractions import Fraction

import pytest
from support import SAMPLE_BANK

from quizgen import QuizgenError, build
from quizgen.commands.grade import grade

WHOLE = "ID|Q1a|Q1b|Q1 points|Q2"
CODED = "ID|Code|Q1a|Q1b|Q2"


def totals(graded):
    return {one.id: one.status if one.total is None else one.total for one in graded.students}


def outcomes(student):
    return [part.outcome for question in student.questions for part in question.parts]


def faults(graded):
    return "\n".join(map(str, graded.faults))


@pytest.mark.parametrize(
    ("typed", "total", "expected"),
    [
        ("75%|750|70", 4, ["right", "right", "right"]),
        ("0,5|500|71", 1, ["wrong", "follow-through", "wrong"]),
        ("0.5|750|-", 1, ["wrong", "right", "unanswered"]),
        ("0.5|600|give 1,5", 1.5, ["wrong", "wrong", "marked by hand"]),
        ("-|500|Give 2 pts", 2, ["unanswered", "wrong", "marked by hand"]),
        ("1.333|1333|70", 2, ["wrong", "wrong", "right"]),  # No share is above 1.
        ("0.7501|750.1|70", 3, ["right", "wrong", "right"]),
        ("0.00004|0.0|70", 2, ["wrong", "wrong", "right"]),
        ("1e99|1e99|70", 2, ["wrong", "wrong", "right"]),
    ],
)
def test_answers_and_points(sitting, typed, total, expected):
    ada = sitting.grade(f"007|{typed}").students[0]
    assert (ada.total, outcomes(ada)) == (total, expected)


def test_absent_unanswered_and_unmarked_differ(sitting):
    head = "ID|Absent|Q1a|Q1b|Q2"
    graded = sitting.grade("007|Oui|||", "008|non|-|-|-", "a/9||0.75||70", head=head)
    assert totals(graded) == {"007": "absent", "008": 0, "a/9": "incomplete"}
    assert not graded.faults
    assert totals(sitting.grade("007|||"))["007"] == "not yet marked"


@pytest.mark.parametrize(
    ("head", "row", "said"),
    [
        (WHOLE, "007|05-Sep|750||70", "cell B2 (007): cannot read '05-Sep'"),
        (WHOLE, "007|=1-0.25|750||70", "cell B2 (007): cannot read"),
        (WHOLE, "007|0,750|0,750||70,000", "cell E2 (007): cannot read '70,000'"),
        (WHOLE, "007|0.5|500,000||70", "cell C2 (007): '500,000': its comma"),
        (WHOLE, "007|give 3|750||70", "from 0 to 1"),
        (WHOLE, "007|1p|750||70", "cannot read '1p'"),
        (WHOLE, "007|0.75|750||2 pts", "type, for example, 'give 2'"),
        (WHOLE, "007|||1p|70", "cannot read '1p'"),
        (WHOLE, "007|||1/2|70", "cell D2 (007): cannot read '1/2'"),
        (WHOLE, "007|0.75|750|1|70", "'1' conflicts with its parts, which give 2"),
        (WHOLE, "007|0.75|750||70|5", "cell F2 (007): '5' is under no heading"),
        (WHOLE + "|Q2b", "007|0.75|750||70|5", "this paper has no Q2b"),
        ("ID|Q1|Q2", "007|2|70", "Q1 has parts"),
        ("ID|Absent|Q1 points|Q2", "007|yes|2|70", "marked absent, but"),
        ("ID|Absent|Q1 points|Q2", "007|late|2|70", "neither yes nor no"),
        (CODED, "007|ABC|0.75|750|70", "is mistyped"),
    ],
)
def test_a_doubtful_cell_is_reported_and_holds_the_total_back(sitting, head, row, said):
    graded = sitting.grade(row, head=head)
    assert said in faults(graded)
    assert totals(graded)["007"] == "incomplete"


def test_a_point_that_may_mark_thousands_is_reported(sit):
    sat = sit('[[question]]\nproblem = "sample/total"\nset = { part = 400, whole = 3000 }')
    graded = sat.grade("007|3.400", "008|3.4000", "a/9|3.500", head="ID|Q1")
    assert totals(graded) == {"007": "incomplete", "008": 0, "a/9": 0}
    assert "marks thousands" in faults(graded)


def test_sitting_a_classmates_paper_is_noted(sitting):
    graded = sitting.grade(f"007|{sitting.papers['008'].code}|-|-|70", head=CODED)
    assert graded.students[0].total == 2
    assert "another student's paper: 007" in graded.notes[0]


def test_points_for_a_whole_question(sitting):
    graded = sitting.grade("007|||1.5|70", "008|0.75||1.25|-", head=WHOLE)
    assert [one.total for one in graded.students[:2]] == [3.5, 1.25]


def test_a_note_says_where_points_hid_a_follow_through(sitting):
    assert "007 Q1b" in sitting.grade("007|give 0|500|70").notes[-1]


def test_markers_merge_and_conflicts_name_both_cells(sitting):
    one = sitting.sheet("007|0.5||70", "008|3/4|750|70", "a/9|0.75|750|70")
    other = sitting.sheet("a/9||give 0|", "7||500|give 2", "008|0.75||71")
    graded = grade(sitting.folder, one, other)
    assert totals(graded) == {"007": 3, "008": "incomplete", "a/9": "incomplete"}
    assert faults(graded).splitlines() == [
        f"{other}, cell D4 (008): '71' conflicts with '70' in {one}, cell D3.",
        f"{other}, cell C2 (a/9): 'give 0' conflicts with '750' in {one}, cell C4.",
    ]


def test_overrides_win_and_keep_follow_through(sitting):
    ruling = sitting.sheet("007|0.5||", "008||2|", "a/9|||70", head="ID|1a points|1 points|2")
    graded = sitting.grade("007|0.5|500|70", "008|?|-|-", "a/9|-|-|?", overrides=[ruling])
    assert totals(graded) == {"007": 3.5, "008": 2, "a/9": 2}
    assert outcomes(graded.students[0]) == ["overridden", "follow-through", "right"]


@pytest.mark.parametrize(
    ("options", "total", "out_of"),
    [
        ({"void": ["1"]}, 2, 2),
        ({"void": ["sample/share"]}, 2, 2),
        ({"void": ["Q1b"]}, 2, 3),
        ({"void": ["sample/share:scaled"]}, 2, 3),
        ({"full_marks": ["1"]}, 4, 4),
        ({"full_marks": ["1b"], "void": ["2"]}, 1, 2),
    ],
)
def test_voiding(sitting, options, total, out_of):
    ada, bob, _ = sitting.grade("007|0.1|?|70", **options).students
    assert (ada.total, ada.out_of, bob.total) == (total, out_of, None)


def test_voiding_one_part_unsettles_points_for_the_whole(sitting):
    assert "no longer apply" in faults(sitting.grade("007|||2|70", head=WHOLE, void=["1a"]))


@pytest.mark.parametrize("name", ["3", "2b", "sample/shar", "sample/share:z"])
def test_voiding_what_is_not_there(sitting, name):
    with pytest.raises(QuizgenError, match=r"No paper has|has no part"):
        sitting.grade("007|||", void=[name])


def test_a_code_ties_a_spare_to_a_student(sitting):
    first, second = (sitting.papers[f"spare-0{n}"].code for n in (1, 2))
    rows = (
        f"007|{sitting.papers['007'].code}|||",
        f"007|{first.lower().replace('-', ' ')}|-|-|70",
        f"walk-in|{second}|-|-|-",
    )
    graded = sitting.grade(*rows, head=CODED)
    assert [(one.id, one.paper.student, one.total) for one in graded.students[::3]] == [
        ("007", "spare-01", 2),
        ("walk-in", "spare-02", 0),
    ]
    assert "not on the class list: walk-in" in graded.notes[0]


def test_doubt_about_who_sat_what(sitting):
    spare, own = sitting.papers["spare-01"].code, sitting.papers["007"].code
    for rows, said in [
        ([f"|{spare}|-|-|-"], "needs the ID"),
        (["0009||-|-|-"], "'0009' is not in the class"),
        ([f"007|{spare}|-|-|-", f"008|{spare}|-|-|-"], "008 has the same paper"),
        ([f"007|{spare}|-||", f"007|{own}||-|-"], "conflicts with"),
        ([f"007|{spare[1]}{spare[0]}{spare[2:]}|-|-|-"], "is mistyped"),
        (["007|222-222|-|-|-"], "no paper of this build"),
    ]:
        graded = sitting.grade(*rows, head=CODED)
        assert said in faults(graded)
        assert all(one.total is None for one in graded.students)


def test_versions_are_marked_by_their_codes(sit):
    sat = sit('[[question]]\nproblem = "sample/total"\npoints = 1', versions=2)
    a, b = sat.papers["A"], sat.papers["B"]
    right = sum(a.questions[0].parameters.values())
    rows = f"007|{a.code}|{right}", f"008|{b.code}|{right}", f"a/9||{right}"
    graded = sat.grade(*rows, head="ID|Code|Q1")
    assert totals(graded) == {"007": 1, "008": 0, "a/9": "incomplete"}
    assert "cell B4 (a/9): type their paper's code" in faults(graded)


def test_copies_take_real_ids_and_retired_papers_are_marked(sit):
    sat = sit(copies=3)
    build(sat.exam, copies=2, to="tex", output=sat.folder, banks=[SAMPLE_BANK])
    graded = sat.grade(f"2|{sat.papers['001'].code}|-|-|70", "003||-|750|70", head=CODED)
    assert totals(graded) == {"002": "not yet marked", "2": 2, "003": 3}


def test_shuffled_papers_go_by_their_own_numbers(sit):
    body = "".join(f'[[question]]\nproblem = "sample/{name}"\n' for name in ("share", "total"))
    sat = sit(body, top="shuffle = true", copies=8)
    rows = []
    for paper in sat.papers.values():
        cells = []
        for question in paper.questions:
            part, whole = question.parameters["part"], question.parameters["whole"]
            is_sum = question.problem == "sample/total"
            cells += [part + whole, ""] if is_sum else [f"{part}/{whole}", f"{part}000/{whole}"]
        rows.append("|".join(map(str, [paper.student, *cells])))
    assert set(totals(sat.grade(*rows, head="ID|1a|1b|2a|2b")).values()) == {8}
    with pytest.raises(QuizgenError, match="differs between papers"):
        sat.grade(*rows, head="ID|1a|1b|2a|2b", void=["1"])


def test_every_kind_of_part(sit):
    body = '[[question]]\nproblem = "sample/every-kind"\npoints = 10\n'
    sat = sit(body + "set = { part = 14, whole = 40 }")
    options = {part.name: part.options for part in sat.papers["007"].questions[0].parts}
    [items] = (part.items for part in sat.papers["007"].questions[0].parts if part.items)

    def letters(name, *grams):
        labels = {option.text: option.label for option in options[name]}
        return " ".join(labels[f"{size} g"] for size in grams)

    cells = [
        *("25 kg", "2 2 41", letters("pick", 14), "no", letters("ticks", 40)),
        letters("match", *(14 if item.name == "a" else 40 for item in items)),
        *(letters("order", 14, 40, 54), "(1, 14), (2, 40)", "0.5", "1"),
    ]
    head = "|".join(["ID", *(f"1({letter})" for letter in "abcdefghij")])
    ada = sat.grade("|".join(["007", *cells]), head=head).students[0]
    earned = [part.points for part in ada.questions[0].parts]
    assert earned == [0, Fraction(2, 3), 1, 1, 0.5, 1, 1, 1, 0.5, 1]


def test_follow_through_when_numbers_are_asked_as_choices(sit, bank):
    body = '[[question]]\nproblem = "own/double"\npoints = 2\nas_choices = true'
    sat = sit(body, banks=[bank(DOUBLE)], copies=30)
    rows = []
    for paper in sat.papers.values():
        first, second = ({o.text: o.label for o in p.options} for p in paper.questions[0].parts)
        pairs = ((first.get(a), second.get(b)) for a, b in (("8", "16"), ("12", "24")))
        # Two ticks in the same place, and no others, would be a constant reply.
        rows += [f"{paper.student}|{a}|{b}" for a, b in pairs if a and b and a != b][:1]
    graded = sat.grade(*rows, head="ID|1a|1b", confirm_zeros=True)
    found = [outcomes(one) for one in graded.students if one.total is not None]
    assert found and found == [["wrong", "follow-through"]] * len(rows)


DOUBLE = """
LOW, HIGH = Mistake("low", "Low."), Mistake("high", "High.")

@problem(Tier.EASY, minutes=1)
def double():
    "Doubling."
    return Question(
        Number("a", "a?", answer=10, mistakes={LOW: 8, HIGH: 12}),
        Number("b", "b?", answer=lambda a: 2 * a, mistakes={LOW: 16, HIGH: 24}),
    )
"""
CHAIN = """
@problem(Tier.EASY, minutes=1)
def chain():
    "A chain."
    return Question(
        Number("a", "a?", answer=Rational(10), decimals=1),
        Number("b", "b?", answer=lambda a: a / 3, decimals=1),
        Number("c", "c?", answer=lambda b: b * 30, decimals=1),
    )
"""


def test_follow_through_along_a_chain_needs_the_bank_only_then(sit, bank, tmp_path):
    folder = bank(CHAIN)
    sat = sit('[[question]]\nproblem = "own/chain"\npoints = 3', banks=[folder])
    head = "ID|1a|1b|1c"
    graded = sat.grade("007|20|6.7|201", "008|20|6.7|200", "a/9|20|3.3|201", head=head)
    assert totals(graded) == {"007": 2, "008": 2, "a/9": 1}
    moved = shutil.move(folder, tmp_path / "moved")
    rows = "007|20|6.7|201", "008|10|3.3|7"
    graded = sat.grade(*rows, head=head)
    assert [one.total for one in graded.students[:2]] == [None, 2]
    assert "--bank" in faults(graded)
    assert sat.grade(*rows, head=head, banks=[moved]).students[0].total == 2
    changed = bank(CHAIN.replace("Rational(10)", "Rational(11)"))
    assert "Build again" in faults(sat.grade(*rows, head=head, banks=[changed]))


def test_files_that_cannot_be_marked(sitting, tmp_path):
    for folder, sheet, said in [
        (tmp_path, sitting.sheet(), "no build at"),
        (sitting.folder, tmp_path / "missing.csv", "Cannot read .*missing.csv"),
        (sitting.folder, sitting.sheet(head="ID|Name"), "no row of headings"),
        (sitting.folder, sitting.sheet(head="ID|Q1a|1 (a)"), "columns B and C are both Q1a"),
    ]:
        with pytest.raises(QuizgenError, match=said):
            grade(folder, sheet)
