"""Times `quizgen grade` on a simulated class whose every answer is typed in.

Students differ in ability. A wrong answer is a named mistake or a slip, and each one that a later
part rests on costs a follow-through if that part is wrong too.
"""

import argparse
import random
import resource
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from xlsxwriter import Workbook

import quizgen
from quizgen.grading.columns import columns_for, part_index

MIDTERM = Path(__file__).parents[1] / "examples" / "midterm.toml"


def typed(part, answer):
    labels = {option.name: option.label for option in part.options or ()}
    match part.kind:
        case "number":
            return f"{answer:.10g}"
        case "table":
            return " ".join(f"{cell:.10g}" for row in answer for cell in row if cell is not None)
        case "tuples":
            return " ".join(f"({', '.join(map(str, one))})" for one in answer) or "none"
        case "choice":
            return labels[answer]
        case "matching":
            return " ".join(labels.get(answer.get(item.name), "-") for item in part.items)
        case _:
            return " ".join(labels[name] for name in answer) or "none"


def reply(part, ability, chance):
    is_right = chance.random() < ability
    if part.kind in ("written", "drawing"):
        return str(part.points * is_right)
    if is_right:
        return typed(part, part.answer)
    if part.mistakes and chance.random() < 0.6:
        return typed(part, chance.choice(part.mistakes).answer)
    return typed(part, round(part.answer * 0.9, 3)) if part.kind == "number" else "-"


def write_responses(manifest, path):
    chance = random.Random(1)
    columns = [column for column in columns_for(manifest.papers) if not column.is_points]
    with Workbook(path) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["ID", "Code", *map(str, columns)])
        for row, paper in enumerate(manifest.papers, 1):
            ability = chance.betavariate(5, 2.5)
            sheet.write_row(row, 0, [paper.student, paper.code])
            for place, column in enumerate(columns, 2):
                parts = paper.questions[column.number - 1].parts
                if part_index(column) < len(parts):
                    sheet.write(row, place, reply(parts[part_index(column)], ability, chance))


def timed(command):
    """Seconds on the clock, and of CPU."""
    start, before = time.perf_counter(), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    after = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    return time.perf_counter() - start, after - before


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--exam", type=Path, default=MIDTERM)
    parser.add_argument("--students", type=int, default=1000)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--keep", type=Path, help="Build here, and keep the results.")
    options = parser.parse_args()
    with TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch, "build")
        built = quizgen.build(
            options.exam, copies=options.students, seed=1, to="tex", output=folder
        )
        write_responses(built.manifest, folder / "typed.xlsx")
        command = [sys.executable, "-m", "quizgen", "grade", folder, folder / "typed.xlsx"]
        clock, cpu = map(median, zip(*(timed(command) for _ in range(options.runs)), strict=True))
    parts = sum(len(q.parts) for paper in built.manifest.papers for q in paper.questions)
    print(f"{options.students:,} students, {parts:,} parts: {clock:.1f} s ({cpu:.1f} s of CPU)")


if __name__ == "__main__":
    main()
