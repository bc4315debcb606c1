"""QTI content packages: a file for each item, and a test with a section for each pool."""

from fractions import Fraction
from functools import lru_cache

from quizgen.lms.archive import Deflated, deflated, zipped
from quizgen.lms.questions import (
    Bundle,
    Essay,
    LmsQuestion,
    Match,
    Numeric,
    NumericTable,
    Render,
    Rendered,
    Reorder,
    Several,
    Single,
    Task,
    TextEntry,
)
from quizgen.lms.writers.qti_marking import Marking
from quizgen.lms.writers.qti_mathml import portable_mathml
from quizgen.lms.writers.qti_rules import essay, number, order, pairs
from quizgen.lms.writers.qti_spelling import Version
from quizgen.render.html.writer import Html

_IMAGES = "images/"
_STYLED = '<div class="quizgen">%s</div>'
_deflated_image = lru_cache(maxsize=64)(deflated)


class _Packed(Rendered, frozen=True, kw_only=True):
    """An item that is ready for the archive. Its tags belong in the manifest."""

    tags: tuple[str, ...]
    members: dict[str, Deflated]
    """Its own file and its images, by their paths."""


def _html() -> Html:
    return Html(portable_mathml, _IMAGES, styled=False)


def write_item(version: Version, item: LmsQuestion, render: Render) -> Rendered:
    html, marking = _html(), Marking(version)
    body = [html.blocks(item.text)]
    for index, task in enumerate(item.tasks, 1):
        name = f"RESPONSE{index if item.tasks[1:] else ''}"
        body += html.blocks(task.prompt), _interaction(name, task, html, marking)
    remarks = {name: f"<p>{html.line(text)}</p>" for text, name in marking.feedback.items()}
    remarks["FEEDBACK"] = html.blocks(item.solution)
    declarations, processing = marking.declarations_and_processing(item.points)
    source = render(
        "qti-item.xml",
        version=version,
        item=item,
        declarations=declarations,
        body="\n".join(body),
        processing=processing,
        feedback={name: version.content(_STYLED % text) for name, text in remarks.items()},
    )
    members = {f"{item.id}.xml": deflated(version.spell(source)), **_images(html)}
    return _Packed(item.id, "", tags=item.tags, members=members)


def _images(html: Html) -> dict[str, Deflated]:
    return {_IMAGES + name: _deflated_image(data) for name, data in html.files.items()}


def _interaction(name: str, task: Task, html: Html, marking: Marking) -> str:
    """The place to answer. Its marking is added to `marking`."""
    match response := task.response:
        case Numeric():
            marking.numbers(name, {name: response}, task.points)
            label = f"{html.line(response.label)} = " if response.label else ""
            return f"<p>{label}{_box(name)} {html.line(response.unit)}</p>"
        case NumericTable():
            cells = {f"{name}_{n}": cell for n, cell in enumerate(response.cells, 1)}
            marking.numbers(name, cells, task.points)
            return html.blocks((response.grid,), map(_box, cells))
        case TextEntry():
            marking.text(name, response, task.points)
            return f"<p>{_box(name, 30)}</p>"
        case Single() | Several():
            options = {f"{name}_C{n}": option for n, option in enumerate(response.options, 1)}
            is_single = isinstance(response, Single)
            marking.choices(name, options, task.points, is_single)
            choices = "".join(_choice(key, html.line(one.text)) for key, one in options.items())
            attributes = f'{_shuffle(response)} max-choices="{is_single:d}"'
            return _asking("choice", name, attributes, choices)
        case Match():
            return _match(name, response, task, html, marking)
        case Reorder():
            right = tuple(f"{name}_C{n + 1}" for n in response.right)
            marking.add(order, name, task.points, right)
            texts = enumerate(map(html.line, response.options), 1)
            choices = "".join(_choice(f"{name}_C{n}", text) for n, text in texts)
            return _asking("order", name, 'shuffle="true"', choices)
        case Essay():
            marking.add(essay, name, task.points, name == "RESPONSE")
            return _asking("extended-text", name, f'expected-lines="{response.lines}"') + (
                '<qti-rubric-block view="scorer" use="scoring">'
                f"{marking.version.content(html.blocks(response.guide))}</qti-rubric-block>"
            )


def _asking(kind: str, name: str, attributes: str, content: str = "") -> str:
    tag = f"qti-{kind}-interaction"
    return f'<{tag} response-identifier="{name}" {attributes}>{content}</{tag}>'


def _shuffle(response: Single | Several | Match) -> str:
    return f'shuffle="{str(response.shuffle).lower()}"'


@lru_cache(maxsize=1024)
def _box(name: str, width: int = 10) -> str:
    return _asking("text-entry", name, f'expected-length="{width}"')


def _choice(identifier: str, text: str) -> str:
    return f'<qti-simple-choice identifier="{identifier}">{text}</qti-simple-choice>'


def _match(name: str, response: Match, task: Task, html: Html, marking: Marking) -> str:
    def side(letter: str, texts: list[str], most: int, more: str = "") -> str:
        choices = "".join(
            f'<qti-simple-associable-choice identifier="{name}_{letter}{n}" '
            f'match-max="{most}"{more}>{text}</qti-simple-associable-choice>'
            for n, text in enumerate(texts, 1)
        )
        return f"<qti-simple-match-set>{choices}</qti-simple-match-set>"

    right = [f"{name}_I{n} {name}_C{at + 1}" for n, (_, at) in enumerate(response.items, 1)]
    marking.add(pairs, name, task.points, tuple(right))
    # Any option may take every item, so its limit says nothing of the answer.
    items = side("I", [html.line(text) for text, _ in response.items], 1)
    options = side("C", list(map(html.line, response.options)), len(right), ' fixed="true"')
    attributes = f'class="qti-match-tabular" {_shuffle(response)} max-associations="{len(right)}"'
    return _asking("match", name, attributes, items + options)


def package(version: Version, bundle: Bundle, render: Render) -> bytes:
    html = _html()
    shared = {"version": version, "bundle": bundle}
    most = number(sum((pool.points for pool in bundle.pools), Fraction(0)))
    test = render(
        "qti-test.xml", instructions=html.blocks(bundle.instructions), most=most, **shared
    )
    files: dict[str, str | bytes | Deflated] = {
        "imsmanifest.xml": render("qti-manifest.xml", images=html.files, **shared),
        "test.xml": version.spell(test),
        "style.css": render("qti-style.css"),
    }
    for item in (item for pool in bundle.pools for item in pool.items):
        assert isinstance(item, _Packed)
        files |= item.members
    return zipped(files | _images(html))
