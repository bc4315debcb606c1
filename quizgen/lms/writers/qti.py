"""QTI content packages: a file for each item, and a test with a section for each pool."""

from collections.abc import Iterator

from quizgen.lms.archive import Member, zipped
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
from quizgen.lms.writers.qti_rules import Rules, number
from quizgen.lms.writers.qti_spelling import Version, portable_mathml
from quizgen.render.html.writer import Html

_IMAGES = "images/"
_STYLED = '<div class="quizgen">%s</div>'


class _ItemFile(Rendered, frozen=True, kw_only=True):
    """An item, with what the manifest says of it."""

    tags: tuple[str, ...]

    @property
    def members(self) -> list[str]:
        """The paths of its own file and its images."""
        return [f"{self.id}.xml", *(_IMAGES + name for name in self.files)]


def _html() -> Html:
    return Html(portable_mathml, _IMAGES, styled=False)


def write_item(version: Version, item: LmsQuestion, render: Render) -> Rendered:
    html, rules = _html(), Rules()
    body = [html.blocks(item.text)]
    for index, task in enumerate(item.tasks, 1):
        name = f"RESPONSE{index if item.tasks[1:] else ''}"
        body += html.blocks(task.prompt), _interaction(name, task, html, rules, version)
    remarks = {name: f"<p>{html.line(text)}</p>" for text, name in rules.feedback.items()}
    remarks["FEEDBACK"] = html.blocks(item.solution)
    source = render(
        "qti-item.xml",
        version=version,
        item=item,
        declarations=rules.declarations(item.points),
        body="\n".join(body),
        processing=rules.processing(),
        feedback={name: version.content(_STYLED % text) for name, text in remarks.items()},
    )
    return _ItemFile(item.id, version.spell(source), html.files, tags=item.tags)


def _interaction(name: str, task: Task, html: Html, rules: Rules, version: Version) -> str:
    """The place to answer. Its marking is added to `rules`."""
    match response := task.response:
        case Numeric():
            rules.numbers(name, task.points, {name: response})
            label = f"{html.line(response.label)} = " if response.label else ""
            return f"<p>{label}{_box(name)} {html.line(response.unit)}</p>"
        case NumericTable():
            cells = {f"{name}_{n}": cell for n, cell in enumerate(response.cells, 1)}
            rules.numbers(name, task.points, cells)
            return html.blocks((response.grid,), map(_box, cells))
        case TextEntry():
            rules.text(name, task.points, response)
            return f"<p>{_box(name, 30)}</p>"
        case Single() | Several():
            options = {f"{name}_C{n}": option for n, option in enumerate(response.options, 1)}
            is_single = isinstance(response, Single)
            (rules.single if is_single else rules.several)(name, task.points, options)
            choices = "".join(_choice(key, html.line(one.text)) for key, one in options.items())
            attributes = f'{_shuffle(response)} max-choices="{is_single:d}"'
            return _asking("choice", name, attributes, choices)
        case Match():
            return _match(name, response, task, html, rules)
        case Reorder():
            rules.order(name, task.points, [f"{name}_C{n + 1}" for n in response.right])
            texts = enumerate(map(html.line, response.options), 1)
            choices = "".join(_choice(f"{name}_C{n}", text) for n, text in texts)
            return _asking("order", name, 'shuffle="true"', choices)
        case Essay():
            rules.essay(name, task.points, is_alone=name == "RESPONSE")
            return _asking("extended-text", name, f'expected-lines="{response.lines}"') + (
                '<qti-rubric-block view="scorer" use="scoring">'
                f"{version.content(html.blocks(response.guide))}</qti-rubric-block>"
            )


def _asking(kind: str, name: str, attributes: str, content: str = "") -> str:
    tag = f"qti-{kind}-interaction"
    return f'<{tag} response-identifier="{name}" {attributes}>{content}</{tag}>'


def _shuffle(response: Single | Several | Match) -> str:
    return f'shuffle="{str(response.shuffle).lower()}"'


def _box(name: str, width: int = 10) -> str:
    return _asking("text-entry", name, f'expected-length="{width}"')


def _choice(identifier: str, text: str) -> str:
    return f'<qti-simple-choice identifier="{identifier}">{text}</qti-simple-choice>'


def _match(name: str, response: Match, task: Task, html: Html, rules: Rules) -> str:
    def side(letter: str, texts: list[str], most: int, more: str = "") -> str:
        choices = "".join(
            f'<qti-simple-associable-choice identifier="{name}_{letter}{n}" '
            f'match-max="{most}"{more}>{text}</qti-simple-associable-choice>'
            for n, text in enumerate(texts, 1)
        )
        return f"<qti-simple-match-set>{choices}</qti-simple-match-set>"

    right = [f"{name}_I{n} {name}_C{at + 1}" for n, (_, at) in enumerate(response.items, 1)]
    rules.pairs(name, task.points, right)
    # Any option may take every item, so its limit says nothing of the answer.
    items = side("I", [html.line(text) for text, _ in response.items], 1)
    options = side("C", list(map(html.line, response.options)), len(right), ' fixed="true"')
    attributes = f'class="qti-match-tabular" {_shuffle(response)} max-associations="{len(right)}"'
    return _asking("match", name, attributes, items + options)


def package(version: Version, bundle: Bundle, render: Render) -> bytes:
    return zipped(_members(version, bundle, render))


def _members(version: Version, bundle: Bundle, render: Render) -> Iterator[Member]:
    html = _html()
    shared = {"version": version, "bundle": bundle}
    instructions, most = html.blocks(bundle.instructions), number(bundle.points)
    test = render("qti-test.xml", instructions=instructions, most=most, **shared)
    yield "imsmanifest.xml", render("qti-manifest.xml", images=html.files, **shared)
    yield "test.xml", version.spell(test)
    yield "style.css", render("qti-style.css")
    images = dict(html.files)
    for item in bundle.questions():
        yield f"{item.id}.xml", item.source
        images |= item.files
    yield from ((_IMAGES + name, data) for name, data in images.items())
