"""Everything about each variant, as JSON for other tools."""

import json
from base64 import b64encode

from quizgen.core.exact import as_json_number
from quizgen.lms.questions import Bundle, LmsQuestion, Render, Rendered
from quizgen.problems.posing.data import question_data
from quizgen.render.html.writer import Html

FORMAT = 1


def write_item(item: LmsQuestion, render: Render) -> Rendered:
    posed, html = item.source.posed, Html(styled=False)
    data = question_data(posed)
    for entry, (_, points, part) in zip(data["parts"], item.source.parts(), strict=True):
        entry["points"] = as_json_number(points)
        entry["html"] = {
            "prompt": html.blocks(part.ask.prompt + part.ask.form),
            "options": [html.line(option.text) for option in part.ask.options],
            "items": [html.line(one.text) for one in part.ask.items],
            "solution": list(map(html.blocks, part.solution)),
            "answer": html.blocks(part.key.full) or html.line(part.key.brief),
        }
    data |= {
        "identifier": item.id,
        "code": item.code,
        "family": posed.problem.family,
        "tier": posed.problem.tier,
        "tags": posed.problem.tags,
        "minutes": posed.problem.minutes,
        "html": {
            "text": html.blocks(posed.text),
            "solution": list(map(html.blocks, posed.solution)),
            "lesson": html.blocks(posed.lesson),
        },
    }
    return Rendered(item.id, json.dumps(data, ensure_ascii=False), html.files)


def _with_list(fields: dict[str, object], name: str, members: list[str]) -> str:
    """An object with one more field: a list whose members are JSON already."""
    joined = ",\n".join(members)
    return f'{json.dumps(fields, ensure_ascii=False)[:-1]}, "{name}": [\n{joined}\n]}}'


def package(bundle: Bundle, render: Render) -> bytes:
    pools = [
        _with_list(
            {"identifier": pool.id, "name": pool.name, "points": as_json_number(pool.points)},
            "variants",
            [item.source for item in pool.items],
        )
        for pool in bundle.pools
    ]
    fields: dict[str, object] = {
        "format_version": FORMAT,
        "title": bundle.title,
        "minutes": bundle.minutes,
        "instructions": Html(styled=False).blocks(bundle.instructions),
        "images": {name: b64encode(data).decode() for name, data in bundle.images().items()},
    }
    return _with_list(fields, "pools", pools).encode()
