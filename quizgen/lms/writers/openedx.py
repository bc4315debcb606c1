"""An Open edX course in OLX: one exam, with a unit for each pool."""

import gzip
import io
import math
import tarfile
from collections.abc import Mapping
from fractions import Fraction

from msgspec import Struct

from quizgen.content.plain import plain_text
from quizgen.lms.archive import images_of
from quizgen.lms.questions import Bundle, Essay, LmsQuestion, Render, Rendered, Single
from quizgen.lms.writers.openedx_problem import problem_body
from quizgen.render.html.writer import Html

_STATIC = "/static/"


class _Problem(Struct, frozen=True):
    """One task. Open edX weighs a problem's inputs equally, so each task is a problem."""

    points: Fraction
    body: str
    guide: str | None = None
    """Of an essay, as plain text: a rubric holds no markup."""
    shuffle: bool = False
    """Unless it is also rerandomized, every student's shuffle has the same seed."""


class _Variant(Rendered, frozen=True):
    """The package's layout wraps the problems, since their weights depend on the other pools."""

    title: str = ""
    problems: tuple[_Problem, ...] = ()


def write_item(item: LmsQuestion, render: Render) -> Rendered:
    html, problems = Html(image_prefix=_STATIC), []
    for index, task in enumerate(item.tasks):
        text = (() if index else item.text) + task.prompt
        if isinstance(task.response, Essay):
            guide = plain_text(task.response.guide)
            problems.append(_Problem(task.points, html.blocks(text), guide))
        else:
            solution = () if item.tasks[index + 1 :] else item.solution
            body = problem_body(text, task.response, solution, html)
            shuffle = isinstance(task.response, Single) and task.response.shuffle
            problems.append(_Problem(task.points, body, shuffle=shuffle))
    return _Variant(item.id, "", html.files, item.title, tuple(problems))


def _scale(bundle: Bundle) -> int:
    """An essay takes whole points only. Grades are percentages, so all can be scaled alike."""
    variants = (item for pool in bundle.pools for item in pool.items if isinstance(item, _Variant))
    essays = (one for variant in variants for one in variant.problems if one.guide is not None)
    return math.lcm(*{essay.points.denominator for essay in essays})


def package(bundle: Bundle, render: Render) -> bytes:
    html, scale = Html(image_prefix=_STATIC), _scale(bundle)
    instructions = html.blocks(bundle.instructions)
    texts = {
        "course.xml": '<course url_name="course" org="quizgen" course="exam"/>\n',
        "course/course.xml": render("openedx-course.xml", bundle=bundle, instructions=instructions),
        "policies/course/policy.json": '{"course/course": {}}\n',
        "policies/course/grading_policy.json": render("openedx-grading.json"),
    }
    for pool in bundle.pools:
        texts[f"vertical/{pool.id}.xml"] = render("openedx-pool.xml", pool=pool, scale=scale)
    images = {f"static/{name}": data for name, data in (images_of(bundle) | html.files).items()}
    return _tarred({name: text.encode() for name, text in texts.items()} | images)


def _tarred(files: Mapping[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with (
        gzip.GzipFile(fileobj=buffer, mode="wb", compresslevel=1, mtime=0) as packed,
        tarfile.open(fileobj=packed, mode="w") as archive,
    ):
        for name, data in files.items():
            entry = tarfile.TarInfo(f"course/{name}")
            entry.size = len(data)
            archive.addfile(entry, io.BytesIO(data))
    return buffer.getvalue()
