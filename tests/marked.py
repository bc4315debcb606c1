"""A class that sits an exam and is marked, through the command line and its files alone."""

import csv
import json
from itertools import cycle
from string import ascii_lowercase

import openpyxl
from support import invoke

BY_HAND = ("written", "drawing")


def exam_of(problems, top="", each=""):
    questions = (f'[[question]]\nproblem = "{problem}"\n{each}\n' for problem in problems)
    return f'title = "Test"\n{top}\n{"".join(questions)}'


class Exam:
    """`papers` has each paper of the manifest. A student is a function from a part to a reply."""

    def __init__(self, folder, text, *options, name="exam", seed=1):
        folder.mkdir(exist_ok=True)
        self.file, self.folder = folder / f"{name}.toml", folder / "output" / name
        self.build(text, "--seed", seed, *options)

    def build(self, text, *options):
        self.file.write_text(text, encoding="utf-8")
        done = invoke("build", self.file, "-o", self.folder, "--to", "tex", *options)
        assert done.exit_code == 0, done.output
        self.papers = json.loads((self.folder / "manifest.json").read_bytes())["papers"]

    def sheet(self, *students, codes=False):
        """A row for each paper. The students take turns."""
        rows = [
            {"ID": paper["student"]}
            | ({"Code": paper["code"]} if codes else {})
            | {
                f"Q{number}{letter}": student(part)
                for number, question in enumerate(paper["questions"], 1)
                for letter, part in zip(ascii_lowercase, question["parts"], strict=False)
            }
            for paper, student in zip(self.papers, cycle(students))
        ]
        return self.write(rows)

    def write(self, rows):
        path = self.file.with_suffix(".csv")
        with path.open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, list({name: 0 for row in rows for name in row}))
            writer.writeheader()
            writer.writerows(rows)
        return path

    def grade(self, sheet, *options):
        return invoke("grade", self.folder, sheet, *options)

    def students(self, sheet, *options):
        done = self.grade(sheet, "--json", *options)
        assert done.exit_code == 0, done.output
        return json.loads(done.stdout)["students"]

    def totals(self, sheet, *options):
        return [student["total"] for student in self.students(sheet, *options)]

    def points_by_part(self):
        book = openpyxl.load_workbook(self.folder / "marks" / "marks.xlsx")
        return [row[2:] for row in book["Parts"].iter_rows(min_row=2, values_only=True)]

    def followed(self):
        """The problem of each part that the feedback says was followed through."""
        return [
            question["problem"]
            for paper in self.papers
            for page in self.folder.glob(f"marks/feedback/{paper['student']}.html")
            for question, text in zip(
                paper["questions"], page.read_text(encoding="utf-8").split("<h2")[1:], strict=True
            )
            for _ in range(text.count("follows from your own"))
        ]


def typed(part, answer):
    """An answer of the manifest as a marker would type it."""
    labels = {option["name"]: option["label"] for option in part.get("options", ())}
    match part["kind"]:
        case "table":
            return " ".join(f"{cell:.12f}" for row in answer for cell in row if cell is not None)
        case "tuples":
            return " ".join(f"({', '.join(map(str, one))})" for one in answer) or "none"
        case "choice":
            return labels[answer]
        case "multiple" | "ordering":
            return " ".join(labels[name] for name in answer)
        case "matching":
            whole = part["answer"] | answer
            return " ".join(labels[whole[item["name"]]] for item in part["items"])
        case "number":
            return f"{answer:.14e}"
    return answer


def right(part):
    return str(part["points"]) if part["kind"] in BY_HAND else typed(part, part["answer"])


def mistaken(part):
    """The first mistake that the key expects, or else a guess."""
    if part["kind"] in BY_HAND or not part["mistakes"]:
        return always(-7, "B")(part)
    return typed(part, part["mistakes"][0]["answer"])


def always(number, letter="A"):
    """The student who writes one number in every box, and ticks the option in one place."""

    def reply(part):
        options = [option["label"] for option in part.get("options", ())]
        label = options and options[min(ord(letter) - ord("A"), len(options) - 1)]
        match part["kind"]:
            case "table":
                return " ".join(str(number) for row in part["accept"] for cell in row if cell)
            case "tuples":
                width = len(part["answer"][0]) if part["answer"] else 1
                return f"({', '.join([str(number)] * width)})"
            case "choice" | "multiple":
                return label
            case "matching":
                return " ".join([label] * len(part["items"]))
            case "ordering":
                return " ".join(options)
        return "0" if part["kind"] in BY_HAND else str(number)

    return reply
