"""Writes what each bundled family prints to a text file. `make snapshots` runs it.

    python tests/bank/snapshot.py [FOLDER [FAMILY...]]

A problem is posed from its first line of stored.jsonl, so no random stream plays a part.
"""

import ast
import json
import re
import sys
from importlib import import_module
from itertools import groupby
from pathlib import Path

import quizgen
from quizgen.content.plain import plain_line
from quizgen.content.tree import Figure

HERE = Path(__file__).parent
FOLDER = HERE / "snapshots"
PLACEHOLDER = re.compile(r"<<.*?>>|<%.*?%>", re.DOTALL)


def families():
    problems = quizgen.list_problems()
    return {name: list(some) for name, some in groupby(problems, lambda one: one.family)}


def snapshot(problems):
    """The problems of one family, then its card, its scenarios and the rest of its text."""
    module = import_module(problems[0].pose.__module__)
    lines = [line for problem in problems for line in _problem(problem)]
    lines += _card(module)
    lines += _scenarios(module)
    lines += _other_text(problems[0].file, "\n".join(lines))
    return "".join(f"{line.rstrip()}\n" for line in "\n".join(lines).strip().split("\n"))


def _parameters(problem):
    lines = map(json.loads, (HERE / "stored.jsonl").read_text(encoding="utf-8").splitlines())
    stored = next(line["parameters"] for line in lines if line["id"] == problem.id)
    return problem.upgrade(stored) if problem.upgrade else stored


def _problem(problem):
    shown = quizgen.show(problem, seed=0, set=_parameters(problem))
    data = shown.as_json()
    yield f"\n# {problem.id} ({problem.tier.label}, {problem.minutes} min)\n"
    yield data["text"]
    yield from _figures(shown.question.text)
    for letter, part, posed in zip("abcdefghij", data["parts"], shown.question.parts, strict=False):
        yield f"\n({letter}) {part['prompt']}"
        yield from _figures(posed.ask)
        for one in (*part.get("items", ()), *part.get("options", ())):
            yield f"    {one['label']}. {one['text'] * (one['text'] != one['label'])}"
        has_box = "label" in part or "unit" in part
        box = f"{part.get('label', '')} ____ {part.get('unit', '')}" * has_box
        yield " ".join(
            filter(None, [f"    [weight {part['weight']}]", part["instruction"], box.strip()])
        )
    yield "\n## Key\n"
    for letter, part in zip("abcdefghij", data["parts"], strict=False):
        accepted = f"    accepts {_labelled(part['accept'], {})}" if "accept" in part else ""
        yield f"({letter}) {part['printed']}{accepted}"
        yield from (f"    Credit {one['weight']}: {one['text']}" for one in part["rubric"])
        for one in part["mistakes"]:
            yield f"    Wrong: {_labelled(one['answer'], part)} — {one['explanation']}"
    yield f"\n## Solution\n\n{data['solution']}".replace("\n\n", "\n")
    keys = [(part.solution, part.key.full) for part in shown.question.parts]
    yield from _figures((shown.question.solution, *keys))
    yield from (f"Note: {note}" for note in data["notes"])


def _labelled(answer, part):
    """An answer with its options' letters in place of their names."""
    items, labels = (
        {one["name"]: one["label"] for one in part.get(which, ())} for which in ("items", "options")
    )
    if isinstance(answer, dict):
        return ", ".join(f"{items[one]}–{labels[option]}" for one, option in answer.items())
    if isinstance(answer, list):
        return f"[{', '.join(_labelled(one, part) for one in answer)}]"
    return f"{answer:.6g}" if isinstance(answer, float) else str(labels.get(answer, answer))


def _figures(held):
    """What the plots hold, of which the JSON has only a description."""
    if isinstance(held, Figure):
        yield "Plot:"
        for axis in (held.drawing.x, held.drawing.y):
            ticks = " ".join(plain_line(label) for _, label in axis.ticks)
            ends = f"from {axis.low:.4g} to {axis.high:.4g}"
            yield f"    axis {plain_line(axis.label)} {ends}: {ticks}"
        yield from map(_series, held.drawing.series)
    elif isinstance(held, tuple):
        yield from (line for one in held for line in _figures(one))
    elif hasattr(held, "field"):
        yield from _figures((held.prompt, held.field))


def _series(series):
    style = [series.marker, series.stroke, "closed" * series.closed, "shaded" * series.shaded]
    # A curve has hundreds of points, and a few of them fix it.
    points = series.points[:: len(series.points) // 8 if len(series.points) > 40 else 1]
    places = " ".join(f"({round(x, 4) + 0:g}, {round(y, 4) + 0:g})" for x, y in points)
    words = [*style, plain_line(series.label), places, *map(plain_line, series.names)]
    return "    " + " ".join(filter(None, words))


def _card(module):
    [card] = (one for one in vars(module).values() if isinstance(one, quizgen.Card))
    yield f"\n# Card: {card.title}\n"
    yield from (f"{name}: {text}" for name, text in card.formulas.items())
    yield from (f"Trap: {trap}" for trap in card.traps)


def _scenarios(module):
    homes = (module.__name__, module.__name__.replace(".ml.", ".ml.scenarios."))
    for kind in sorted(_subclasses(quizgen.Scenario), key=lambda kind: kind.__name__):
        if kind.__module__ in homes and (stories := kind.known()):
            yield f"\n# Scenarios: {kind.__name__} ({' | '.join(vars(stories[0]))})\n"
            yield from (" | ".join(map(_field, vars(story).values())) for story in stories)


def _subclasses(kind):
    return [one for below in kind.__subclasses__() for one in (below, *_subclasses(below))]


def _field(value):
    if isinstance(value, dict):
        return f"({'; '.join(f'{key}: {_field(one)}' for key, one in value.items())})"
    if isinstance(value, tuple | list):
        return f"({'; '.join(map(_field, value))})"
    return value.name if isinstance(value, quizgen.Scenario) else str(value)


def _other_text(file, printed):
    """Each text in the source that these draws do not print, such as the other verdicts."""
    nodes = list(ast.walk(ast.parse(file.read_text(encoding="utf-8"))))
    keys = {
        value: f"{ast.unparse(key)}: "
        for node in nodes
        if isinstance(node, ast.Dict)
        for key, value in zip(node.keys, node.values, strict=True)
        if key
    }
    # Docstrings, and the reasons for refusing values, are on no page.
    unprinted = {node.value for node in nodes if isinstance(node, ast.Expr)}
    unprinted |= {one for node in unprinted for one in ast.walk(node) if _is_refusal(node)}
    texts = [n for n in nodes if isinstance(n, ast.Constant) and isinstance(n.value, str)]
    yield "\n# Text that other draws print\n"
    for node in sorted(texts, key=lambda node: (node.lineno, node.col_offset)):
        if " " in node.value and node not in unprinted and not _is_in(node.value, printed):
            yield keys.get(node, "") + " ".join(node.value.split())


def _is_refusal(node):
    return isinstance(node, ast.Call) and ast.unparse(node.func).endswith("require")


def _is_in(text, printed):
    def letters(some):
        return re.sub(r"\\approx|[\s*=]", "", some)

    page = letters(printed)
    return all(letters(piece) in page for piece in PLACEHOLDER.split(text))


def main(folder=FOLDER, *names):
    Path(folder).mkdir(exist_ok=True)
    for name, problems in families().items():
        if name in names or not names:
            Path(folder, f"{name}.txt").write_bytes(snapshot(problems).encode())


if __name__ == "__main__":
    main(*sys.argv[1:])
