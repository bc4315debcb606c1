"""Blackboard's own export package: the pools, and a test that draws one question from each.

Questions are in its own dialect of QTI 1.2.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import PurePath

from quizgen.content.tree import Blocks, Inlines
from quizgen.lms.archive import zipped
from quizgen.lms.questions import (
    Bundle,
    Essay,
    LmsQuestion,
    Match,
    Numeric,
    Render,
    Rendered,
    Response,
    Several,
    Single,
    TextEntry,
    decimal,
    no_such_type,
)
from quizgen.lms.writers.common import raster, short_name, stem_of
from quizgen.lms.writers.qti12 import ItemBody, right_ticks, within
from quizgen.render.html.mathml import mathml
from quizgen.render.html.writer import Html, escape

_ADDRESS = "@X@EmbeddedFile.requestUrlStub@X@bbcswebdav/xid-"
_SELF_CLOSED = re.compile(r"<(\w+)([^<>]*)/>")
_SHUFFLE = {True: 'shuffle="Yes"', False: 'shuffle="No"'}
_LABEL = 'rarea="Ellipse" rrange="Exact"'


class _BlackboardHtml:
    """HTML as Blackboard wants it. An image's address is its bare name, until it is packed."""

    def __init__(self) -> None:
        self._html = Html(_mathematics, painter=raster)
        self.files = self._html.files

    def blocks(self, blocks: Blocks) -> str:
        return _inert(self._html.blocks(blocks))

    def line(self, inlines: Inlines) -> str:
        return _inert(self._html.line(inlines))


def _inert(html: str) -> str:
    # Blackboard puts a value of its own in place of whatever is between two of these.
    return html.replace("@X@", "@X&#64;")


@lru_cache(maxsize=8192)
def _mathematics(tex: str, is_display: bool) -> str:
    # Ultra takes a self-closed element for an open one, which swallows the rest of a table.
    return _SELF_CLOSED.sub(r"<\1\2></\1>", mathml(tex, is_display))


class _PoolItem(Rendered, frozen=True, kw_only=True):
    kind: str


@dataclass
class _Images:
    """The package's part of the content collection, where a file is known by a number."""

    known: dict[str, tuple[str, bytes]] = field(default_factory=dict)
    links: list[tuple[str, str]] = field(default_factory=list)

    def linked(self, owner: str, markup: str, files: Mapping[str, bytes]) -> str:
        """The markup, with Blackboard's address for each image in place of its name."""
        for name, data in files.items():
            image, _ = self.known.setdefault(name, (f"{len(self.known) + 1}_1", data))
            self.links.append((owner, image))
            markup = markup.replace(name, _ADDRESS + image)
        return markup

    def files(self, render: Render) -> Iterator[tuple[str, str | bytes]]:
        for name, (image, data) in self.known.items():
            path = f"csfiles/home_dir/__xid-{image}{PurePath(name).suffix}"
            yield path, data
            yield f"{path}.xml", render("blackboard-image.xml", image=image, name=name)


def package(bundle: Bundle, render: Render) -> bytes:
    images, html = _Images(), _BlackboardHtml()
    files: dict[str, str | bytes] = {".bb-package-info": "cx.package.info.version=6.0\n"}
    resources: list[tuple[str, str, str]] = []

    def add(kind: str, title: str, layout: str, **values: object) -> str:
        name, title = f"res{len(resources) + 1:05}", short_name(title)
        resources.append((name, kind, title))
        files[f"{name}.dat"] = render(layout, title=title, **values)
        return name

    blocks = []
    for pool in bundle.pools:
        items = [images.linked(_object_id(one.id), one.source, one.files) for one in pool.items]
        name = add(
            "assessment/x-bb-qti-pool", pool.name, "blackboard-pool.xml", pool=pool, items=items
        )
        kinds = {one.kind for one in pool.items if isinstance(one, _PoolItem)}
        blocks.append((name, pool, sorted(kinds)))
    instructions = images.linked(bundle.id, html.blocks(bundle.instructions), html.files)
    test = {"bundle": bundle, "blocks": blocks, "instructions": instructions}
    add("assessment/x-bb-qti-test", bundle.title, "blackboard-test.xml", **test)
    if links := images.links:
        add("course/x-bb-csresourcelinks", "CSResourceLinks", "blackboard-links.xml", links=links)
    manifest = render("blackboard-manifest.xml", resources=resources)
    return zipped([("imsmanifest.xml", manifest), *files.items(), *images.files(render)])


def _object_id(item_id: str) -> str:
    """The identifier in the shape of Blackboard's own."""
    return f"_{int(item_id[1:], 16) % 10**15}_1"


def write_item(item: LmsQuestion, render: Render) -> Rendered:
    html = _BlackboardHtml()
    stem = html.blocks(stem_of(item))
    body, points = _body(item.tasks[0].response, item.id, html), decimal(item.points)
    # There is no general feedback, so the solution is given for both outcomes.
    solution = _flow("flow_mat", "Block", _formatted("flow_mat", html.blocks(item.solution)))
    source = (
        f'<item title="{escape(item.title)}" maxattempts="0">{_metadata(item, body.kind, points)}'
        f'<presentation><flow class="Block">'
        f"{_flow('flow', 'QUESTION_BLOCK', _formatted('flow', stem))}"
        f"{body.form}</flow></presentation>"
        '<resprocessing scoremodel="SumOfScores"><outcomes><decvar varname="SCORE" '
        f'vartype="Decimal" defaultval="0" minvalue="0" maxvalue="{points}"/></outcomes>'
        f"{body.conditions}</resprocessing>"
        f'<itemfeedback ident="correct" view="All">{solution}</itemfeedback>'
        f'<itemfeedback ident="incorrect" view="All">{solution}</itemfeedback>'
        f"{body.feedback}</item>"
    )
    return _PoolItem(item.id, source, html.files, kind=body.kind)


def _metadata(item: LmsQuestion, kind: str, points: str) -> str:
    return (
        f"<itemmetadata><bbmd_asi_object_id>{_object_id(item.id)}</bbmd_asi_object_id>"
        "<bbmd_asitype>Item</bbmd_asitype><bbmd_assessmenttype>Pool</bbmd_assessmenttype>"
        "<bbmd_sectiontype>Subsection</bbmd_sectiontype>"
        f"<bbmd_questiontype>{kind}</bbmd_questiontype>"
        "<bbmd_is_from_cartridge>false</bbmd_is_from_cartridge>"
        "<bbmd_is_disabled>false</bbmd_is_disabled>"
        "<bbmd_negative_points_ind>N</bbmd_negative_points_ind>"
        "<bbmd_numbertype>none</bbmd_numbertype>"
        # With partial credit, a student could tick every box of a multiple answer for full marks.
        f"<bbmd_partialcredit>{str(kind == 'Matching').lower()}</bbmd_partialcredit>"
        "<bbmd_orientationtype>vertical</bbmd_orientationtype>"
        "<bbmd_is_extracredit>false</bbmd_is_extracredit>"
        f"<qmd_absolutescore_max>{points}</qmd_absolutescore_max><qmd_weighting>0</qmd_weighting>"
        f"<qmd_instructornotes>{escape(', '.join(item.tags))}</qmd_instructornotes></itemmetadata>"
    )


def _body(response: Response, item_id: str, html: _BlackboardHtml) -> ItemBody:
    match response:
        case Numeric():
            return _number(response)
        case TextEntry():
            return _fill_in(response, item_id)
        case Single() | Several():
            return _choice(response, item_id, html)
        case Match():
            return _matching(response, item_id, html)
        case Essay():
            guide = _flow("flow_mat", "Block", _material(html.blocks(response.guide)))
            form = _typed("response_str", "String", response.lines)
            return ItemBody("Essay", form, _all_or_nothing(""), _comment("solution", guide))
    raise no_such_type(response)


def _number(response: Numeric) -> ItemBody:
    # Blackboard keeps an answer and one margin, so the answer must be the middle of the range.
    low, value, high = response.right.low, response.right.value, response.right.high
    middle = value if value - low == high - value else (low + high) / 2
    right = within("response", response.right) + _equal(f"{middle:f}")
    return ItemBody("Numeric", _typed("response_num", "Decimal", 0), _all_or_nothing(right))


def _fill_in(response: TextEntry, item_id: str) -> ItemBody:
    # Every condition but the last is a right answer, so there is no place for mistakes.
    conditions = "".join(
        _condition(f"{item_id}_{place}", _equal(escape(text)), "", "correct")
        for place, text in enumerate(response.accepted, 1)
    )
    form = _typed("response_str", "String", 1)
    return ItemBody("Fill in the Blank", form, conditions + _otherwise())


def _choice(response: Single | Several, item_id: str, html: _BlackboardHtml) -> ItemBody:
    options = {f"{item_id}_{place}": one for place, one in enumerate(response.options, 1)}
    order = _SHUFFLE[response.shuffle]
    labels = "".join(
        f'<flow_label class="Block"><response_label ident="{ident}" {order} {_LABEL}>'
        f"{_formatted('flow_mat', html.line(one.text))}</response_label></flow_label>"
        for ident, one in options.items()
    )
    if isinstance(response, Several):
        # Blackboard pairs these tests with the options by their order.
        conditions = _all_or_nothing(right_ticks((_equal(i), one) for i, one in options.items()))
        return ItemBody(
            "Multiple Answer", _form(_picked("response", "Multiple", labels, order)), conditions
        )
    conditions = _all_or_nothing(next(_equal(i) for i, one in options.items() if one.is_right))
    feedback = ""
    for ident, one in options.items():
        conditions += _condition("", _equal("", ident), _set("SCORE", 100 * one.is_right), ident)
        comment = _formatted("flow_mat", html.line(one.feedback))
        feedback += _comment(ident, _flow("flow_mat", "Block", comment))
    form = _form(_picked("response", "Single", labels, order))
    return ItemBody("Multiple Choice", form, conditions, feedback)


def _matching(response: Match, item_id: str, html: _BlackboardHtml) -> ItemBody:
    # The shares must add up to 100, and have two decimals.
    each, spare = divmod(10_000, len(response.items))
    places = range(1, len(response.options) + 1)
    rows, conditions, order = "", "", _SHUFFLE[False]
    for index, (text, option) in enumerate(response.items):
        row = f"{item_id}_{index + 1}"
        labels = "".join(f'<response_label ident="{row}_{at}" {order} {_LABEL}/>' for at in places)
        menu = _picked(row, "Single", _flow("flow_label", "Block", labels), order)
        rows += _flow("flow", "Block", menu + _formatted("flow", html.line(text)))
        share = _set("PartialCreditPercent", (each + (index < spare)) / 100)
        credit = share + _set("NegativeCreditPercent", 0)
        conditions += _condition("", _equal(f"{row}_{option + 1}", row), credit, "correct")
    texts = (_flow("flow", "Block", _formatted("flow", html.line(t))) for t in response.options)
    options = _flow("flow", "RIGHT_MATCH_BLOCK", "".join(texts))
    return ItemBody("Matching", _form(rows) + options, conditions + _otherwise())


def _flow(tag: str, role: str, content: str) -> str:
    return f'<{tag} class="{role}">{content}</{tag}>'


def _form(controls: str) -> str:
    return _flow("flow", "RESPONSE_BLOCK", controls)


def _material(markup: str) -> str:
    # Escaping would double the size of MathML. The HTML has no bare > to end the section with.
    return (
        f'<material><mat_extension><mat_formattedtext type="HTML"><![CDATA[{markup}]]>'
        "</mat_formattedtext></mat_extension></material>"
    )


def _formatted(tag: str, markup: str) -> str:
    return _flow(tag, "FORMATTED_TEXT_BLOCK", _material(markup))


def _typed(tag: str, kind: str, rows: int) -> str:
    return _form(
        f'<{tag} ident="response" rcardinality="Single" rtiming="No"><render_fib '
        f'charset="us-ascii" encoding="UTF_8" rows="{rows}" columns="{127 if rows else 0}" '
        f'maxchars="0" prompt="Box" fibtype="{kind}" minnumber="0" maxnumber="0"/></{tag}>'
    )


def _picked(ident: str, cardinality: str, labels: str, order: str) -> str:
    return (
        f'<response_lid ident="{ident}" rcardinality="{cardinality}" rtiming="No">'
        f'<render_choice {order} minnumber="0" maxnumber="0">{labels}</render_choice>'
        "</response_lid>"
    )


def _equal(value: str, response: str = "response") -> str:
    return f'<varequal respident="{response}" case="No">{value}</varequal>'


def _set(variable: str, value: str | float) -> str:
    return f'<setvar variablename="{variable}" action="Set">{value}</setvar>'


def _condition(title: str, test: str, outcome: str, feedback: str) -> str:
    titled = f' title="{title}"' if title else ""
    return (
        f"<respcondition{titled}><conditionvar>{test}</conditionvar>{outcome}"
        f'<displayfeedback linkrefid="{feedback}" feedbacktype="Response"/></respcondition>'
    )


def _otherwise() -> str:
    return _condition("incorrect", "<other/>", _set("SCORE", 0), "incorrect")


def _all_or_nothing(test: str) -> str:
    return _condition("correct", test, _set("SCORE", "SCORE.max"), "correct") + _otherwise()


def _comment(ident: str, content: str) -> str:
    return (
        f'<itemfeedback ident="{ident}" view="All"><solution view="All" feedbackstyle="Complete">'
        f"<solutionmaterial>{content}</solutionmaterial></solution></itemfeedback>"
    )
