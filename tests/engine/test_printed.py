"""A printed paper keeps its parts, points and options, whatever happens to its problems."""

import csv
import json
import re
import shutil
from pathlib import Path

import pytest
from support import invoke, snapshot

RELEASE = Path(__file__).with_name("printed-0.1.0")
A, B, C = (
    f'Number("{name}", "{name} of <<n>>?", answer={i} * n)' for i, name in enumerate("abc", 2)
)
HEAVY = B.replace("* n", "* n, weight=3")
ESSAY = 'Written("why", "Why?", answer="So.", rubric={"First": 1, "Second": 1})'
TICKS = "multiple_choice = true"


class Course:
    """One problem that its author goes on editing, and an exam that asks it."""

    def __init__(self, folder):
        self.folder, self.out, self.exam = folder, folder / "out", folder / "exam.toml"
        self._edits = 0

    def write(self, *parts, top="", entry="", tier=2):
        self._edits += 1
        bank = self.folder / f"bank{self._edits}"
        bank.mkdir()
        (bank / "own.py").write_text(
            "from quizgen import *\nfrom sympy import Symbol\nx = Symbol('x')\n"
            "M, N = Mistake('m', 'M.'), Mistake('k', 'K.')\n"
            f"@problem({tier}, lambda draw: dict(n=draw.integer(50, 900)), minutes=2)\n"
            f"def it(n: int):\n    'It.'\n    return Question({', '.join(parts)})\n"
        )
        self.exam.write_text(
            f'title = "T"\nbanks = ["{bank.name}"]\n{top}\n'
            f'[[question]]\nproblem = "own/it"\n{entry}'
        )

    def try_build(self, *more):
        return invoke("build", self.exam, "--to", "tex", "--seed", 1, "-o", self.out, *more)

    def build(self, *more):
        self.said = self.try_build(*more or ("--copies", 4))
        assert self.said.exit_code == 0, self.said.output
        return [paper["questions"][0]["parts"] for paper in read(self.out)["papers"]]

    def export(self, *more, to="brightspace"):
        path = self.folder / "pool.csv"
        self.said = invoke("export", self.exam, "--to", to, "--seed", 1, "-o", path, *more)
        assert self.said.exit_code == 0, self.said.output
        self.options = re.findall(r"^Option,(\d+),([^,]+)", path.read_text("utf-8"), re.MULTILINE)
        variants = json.loads((self.folder / "pool.csv.manifest.json").read_bytes())["variants"]
        return [variant["parts"] for variant in variants]


@pytest.fixture
def course(tmp_path):
    return Course(tmp_path)


def read(folder):
    return json.loads((folder / "manifest.json").read_bytes())


def points(questions):
    """The one way in which all these questions share their points."""
    [shared] = {tuple((part["name"], part["points"]) for part in parts) for parts in questions}
    return list(shared)


def as_held(parts):
    fields = ("name", "kind", "points", "prompt", "options", "items", "answer")
    return [{name: part.get(name) for name in fields} for part in parts]


EDITS = {
    "weight": ((A, HEAVY), 2, "printed proportions of the points (2 + 2)"),
    "tier": ((A, B), 3, "points of its earlier tier"),
    "added first": ((C, A, B), 2, "printed parts (a, b)"),
    "added last": ((A, B, ESSAY), 2, "printed parts (a, b)"),
    "reordered": ((HEAVY, A), 2, "printed parts (a, b)"),
}


@pytest.mark.parametrize("edit", EDITS)
def test_an_authors_edit_changes_no_paper_nor_a_late_students(course, edit):
    parts, tier, note = EDITS[edit]
    course.write(A, B)
    before = course.build()
    course.write(*parts, tier=tier)
    for _ in range(2):
        after = course.build("--copies", 5)
        assert after[:4] == before
        assert points(after) == [("a", 2), ("b", 2)]
        assert note in " ".join(course.said.output.split())


@pytest.mark.parametrize("edit", EDITS)
@pytest.mark.parametrize("more", [(), ("--only", "own/it")])
def test_nor_any_exported_variant(course, edit, more):
    parts, tier, _ = EDITS[edit]
    course.write(A, B)
    before = course.export("--variants", 3)
    course.write(*parts, tier=tier)
    after = course.export("--variants", 4, *more)
    assert after[:3] == before
    assert points(after) == [("a", 2), ("b", 2)]


def test_replace_takes_the_problem_as_it_now_is(course):
    course.write(A, B)
    course.build()
    course.write(A, HEAVY)
    assert points(course.build("--replace")) == [("a", 1), ("b", 3)]
    assert (course.out / "manifest-1.json").exists()


def test_so_does_an_export(course):
    course.write(A, B)
    course.export()
    course.write(A, HEAVY)
    assert points(course.export("--replace")) == [("a", 1), ("b", 3)]


def test_new_points_in_the_exam_file_are_shared_as_the_printed_ones_were(course):
    course.write(A, B)
    course.build()
    course.write(A, HEAVY, entry="points = 8")
    assert points(course.build()) == [("a", 4), ("b", 4)]


def test_a_new_rubric_shares_out_the_printed_points(course):
    course.write(A, ESSAY)
    course.build()
    course.write(A, ESSAY.replace('"Second": 1}', '"Second": 3}, weight=4'))
    assert points(course.build()) == [("a", 2), ("why", 2)]


@pytest.mark.parametrize(
    ("first", "then"),
    [
        ({}, {"parts": [A]}),
        ({"entry": 'parts = ["a"]'}, {}),
        ({}, {"parts": [A, B, C], "entry": 'parts = ["a", "b", "c"]'}),
    ],
)
def test_a_lost_part_or_other_parts_in_the_exam_file_stop_the_build(course, first, then):
    course.write(A, B, **first)
    course.build()
    files = snapshot(course.out)
    course.write(*then.get("parts", (A, B)), entry=then.get("entry", ""))
    stopped = course.try_build()
    assert stopped.exit_code and "other parts" in stopped.output
    assert snapshot(course.out) == files


def test_an_export_gets_its_written_parts_back_without_auto_marked(course):
    course.write(A, ESSAY)
    assert points(course.export("--auto-marked")) == [("a", 4)]
    assert points(course.export("--no-auto-marked")) == [("a", 2), ("why", 2)]


def number(more=""):
    return f'Number("a", "Of <<n>>?", answer=n{more})'


def expression(answer, mistakes):
    return f'Expression("e", "Of <<n>>?", answer={answer}, variables=[x], mistakes={mistakes})'


def table(entries, more=""):
    return f'NumberTable("t", "Of <<n>>?", answer={entries}{more})'


def matching(items, options):
    answer = {"p": "one, two", "q": "two", "r": "one", "s": "four"}
    texts = {name: f"Item {name}" for name in items}
    return f'Matching("m", "?", items={texts}, options={options}, answer={answer}, shuffle=False)'


WORDS = ["one, two", "two", "one", "four"]
FILLED = {
    "a new mistake": (number(), number(", mistakes={M: n + 1}")),
    "a range that now takes the fillers": (number(), number(", tolerance=Rational(n, 2)")),
    "an expression": (
        expression("n * x * (x + 1)", "{M: x, N: None}"),
        expression("n * x**2 + n * x", "{M: x**3, N: x**4}"),
    ),
    "a table": (
        table("[n, 2 * n, 3 * n]"),
        table("[n, 2 * n, 3 * n]", ", mistakes={M: [1, 2, 3]}"),
    ),
    "a table of two values": (table("[1, 0, n % 2, 1]"), table("[1, 0, n % 2, 1]", ", weight=2")),
    "a matching": (matching("pqrs", WORDS), matching("srpq", WORDS[::-1])),
}


@pytest.mark.parametrize("edit", FILLED)
def test_options_that_were_made_up_stay_and_the_right_one_stays_right(course, edit):
    course.write(FILLED[edit][0], top=TICKS)
    before = course.build()
    course.write(FILLED[edit][1], top=TICKS)
    assert list(map(as_held, course.build())) == list(map(as_held, before))


@pytest.mark.parametrize("edit", list(FILLED)[:4])
def test_so_do_those_that_an_export_made_up(course, edit):
    course.write(FILLED[edit][0])
    course.export("--variants", 4)
    before = course.options
    course.write(FILLED[edit][1])
    course.export()
    assert len(before) >= 12 and course.options == before


def test_a_table_that_grows_is_not_asked_by_another_entry_in_silence(course):
    course.write(table("[n, n, n]"), top=TICKS)
    course.build()
    course.write(table("[n, n, n, n]"), top=TICKS)
    assert "other options" in course.try_build().output


@pytest.mark.parametrize("name", ["mixed", "ticks"])
def test_the_first_releases_papers_build_again_and_are_marked_rightly(tmp_path, name):
    shutil.copyfile(RELEASE / f"{name}.json", tmp_path / "manifest.json")
    [old] = read(tmp_path)["papers"]
    built = invoke("build", RELEASE / f"{name}.toml", "--to", "tex", "-o", tmp_path)
    assert built.exit_code == 0, built.output
    [new] = read(tmp_path)["papers"]
    assert new["code"] == old["code"]
    assert [as_held(q["parts"]) for q in new["questions"]] == [
        as_held(q["parts"]) for q in old["questions"]
    ]
    row = {"ID": old["student"]}
    for number, question in enumerate(old["questions"], 1):
        for letter, part in zip("abcdefgh", question["parts"], strict=False):
            row[f"Q{number}{letter if question['parts'][1:] else ''}"] = right_reply(part)
    with (tmp_path / "typed.csv").open("w", newline="") as file:
        csv.writer(file).writerows([row, row.values()])
    assert invoke("grade", tmp_path, tmp_path / "typed.csv").exit_code == 0
    with (tmp_path / "marks" / "gradebook.csv").open(encoding="utf-8-sig") as file:
        [marks] = csv.DictReader(file)
    assert float(marks["Total"]) == sum(question["points"] for question in old["questions"])


def right_reply(part):
    labels = {option["name"]: option["label"] for option in part.get("options", ())}
    match part["kind"]:
        case "choice":
            return labels[part["answer"]]
        case "multiple" | "ordering":
            return " ".join(labels[name] for name in part["answer"])
        case "matching":
            return " ".join(labels[part["answer"][item["name"]]] for item in part["items"])
        case "number":
            return part["answer"]
        case "table":
            return "; ".join(" ".join(str(c) for c in r if c is not None) for r in part["answer"])
    return f"give {part['points']}"
