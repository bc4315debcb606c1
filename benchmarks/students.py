"""A simulated class that has typed in its every answer.

Students differ in ability. A wrong answer is a named mistake or a slip, and each one that a later
part rests on costs a follow-through if that part is wrong too.
"""

import random

from xlsxwriter import Workbook

from quizgen.marking.columns import columns_for, part_index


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
