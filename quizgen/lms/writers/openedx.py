"""An Open edX course in OLX: one exam, with a unit for each pool.

Its problems need no Python, which many sites cannot run.
"""

import math
import re
from fractions import Fraction

from msgspec import Struct

from quizgen.content.plain import plain_text
from quizgen.content.readable import readable_line
from quizgen.content.tree import Blocks, Inlines
from quizgen.lms.abilities import OPENEDX_MARKUP
from quizgen.lms.archive import tarred
from quizgen.lms.questions import (
    Alternative,
    Bundle,
    Essay,
    LmsQuestion,
    Match,
    Numeric,
    NumericTable,
    Render,
    Rendered,
    Response,
    Several,
    Single,
    TextEntry,
    no_such_type,
)
from quizgen.render.html.writer import Html, escape

_STATIC = "/static/"
_JOINER = "\u2060"
"""Invisible, and enough to keep the engine from finding a meaning in a user's text."""
_REWRITTEN = re.compile(OPENEDX_MARKUP)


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
            body = _problem_body(text, task.response, solution, html)
            shuffle = isinstance(task.response, Single) and task.response.shuffle
            problems.append(_Problem(task.points, body, shuffle=shuffle))
    return _Variant(item.id, "", html.files, item.title, tuple(problems))


def _scale(bundle: Bundle) -> int:
    """An essay takes whole points only. Grades are percentages, so all can be scaled alike."""
    variants = (item for item in bundle.questions() if isinstance(item, _Variant))
    essays = (one for variant in variants for one in variant.problems if one.guide is not None)
    return math.lcm(*{essay.points.denominator for essay in essays})


def package(bundle: Bundle, render: Render) -> bytes:
    html, scale = Html(image_prefix=_STATIC), _scale(bundle)
    instructions = html.blocks(bundle.instructions)
    files: dict[str, str | bytes] = {
        "course.xml": '<course url_name="course" org="quizgen" course="exam"/>\n',
        "course/course.xml": render("openedx-course.xml", bundle=bundle, instructions=instructions),
        "policies/course/policy.json": '{"course/course": {}}\n',
        "policies/course/grading_policy.json": render("openedx-grading.json"),
    }
    for pool in bundle.pools:
        files[f"vertical/{pool.id}.xml"] = render("openedx-pool.xml", pool=pool, scale=scale)
    files |= {f"static/{name}": data for name, data in (bundle.images() | html.files).items()}
    return tarred((f"course/{name}", data) for name, data in files.items())


def _problem_body(text: Blocks, response: Response, solution: Blocks, html: Html) -> str:
    body = html.blocks(text) + _inputs(response, html)
    if solution:
        body += f'<solution><div class="detailed-solution">{html.blocks(solution)}</div></solution>'
    return _REWRITTEN.sub(rf"\g<0>{_JOINER}", body)


def _inputs(response: Response, html: Html) -> str:
    match response:
        case Numeric():
            return _number(response, html)
        case NumericTable():
            return html.blocks((response.grid,), (_number(cell, html) for cell in response.cells))
        case TextEntry():
            return _text(response, html)
        case Single():
            choices = "".join(_choice(option, "", html) for option in response.options)
            order = ' shuffle="true"' * response.shuffle
            group = f'<choicegroup type="MultipleChoice"{order}>{choices}</choicegroup>'
            return f"<multiplechoiceresponse>{group}</multiplechoiceresponse>"
        case Several():
            # All or nothing: the engine's partial credit pays for boxes left empty.
            choices = "".join(_choice(one, ' selected="true"', html) for one in response.options)
            return f"<choiceresponse><checkboxgroup>{choices}</checkboxgroup></choiceresponse>"
        case Match():
            return _dropdowns(response, html)
    raise no_such_type(response)


def _wrapped(text: Inlines, html: Html) -> str:
    # The engine takes the text before a label's or a choice's first child for markup.
    return f"<span>{html.line(text)}</span>"


def _number(response: Numeric, html: Html) -> str:
    label = f"<label>{_wrapped((*response.label, ' ='), html)}</label>" if response.label else ""
    unit = f' trailing_text="{escape(readable_line(response.unit))}"' if response.unit else ""
    return (
        f'<numericalresponse answer="[{response.right.low:f}, {response.right.high:f}]">'
        f'{label}<textline size="10"{unit}/></numericalresponse>'
    )


def _text(response: TextEntry, html: Html) -> str:
    first, *others = map(escape, response.accepted)
    more = "".join(f'<additional_answer answer="{text}"/>' for text in others)
    hints = "".join(
        f'<stringequalhint answer="{escape(one.text)}">{_wrapped(one.feedback, html)}'
        "</stringequalhint>"
        for one in response.mistakes
    )
    return (
        f'<stringresponse answer="{first}" type="{"cs" if response.case_sensitive else "ci"}">'
        f'{more}{hints}<textline size="30"/></stringresponse>'
    )


def _choice(option: Alternative, when: str, html: Html) -> str:
    hint = f"<choicehint{when}>{html.line(option.feedback)}</choicehint>" if option.feedback else ""
    correct = str(option.is_right).lower()
    return f'<choice correct="{correct}">{_wrapped(option.text, html)}{hint}</choice>'


def _dropdowns(response: Match, html: Html) -> str:
    # The engine reads the options as a list of quoted strings, where only a quote can be escaped.
    texts = [
        readable_line(option).replace("&#39;", f"&{_JOINER}#39;") for option in response.options
    ]
    texts = [text + _JOINER * text.endswith("\\") for text in texts]
    quoted = ",".join("'" + text.replace("'", "&#39;") + "'" for text in texts)
    return "".join(
        f"<optionresponse><label>{_wrapped(text, html)}</label>"
        f'<optioninput options="({escape(quoted)})" correct="{escape(texts[right])}"/>'
        "</optionresponse>"
        for text, right in response.items
    )
