"""For Canvas, Blackboard and Brightspace: one task in each question, and only raster images."""

from quizgen.content import tree
from quizgen.lms.questions import CannotCarryError, LmsQuestion, Numeric
from quizgen.render.html.png import as_png
from quizgen.render.pages.fonts import MissingFontError

_LONGEST_NAME = 255


def stem_of(item: LmsQuestion) -> tree.Blocks:
    """All that comes above the answer box."""
    [task] = item.tasks
    label = task.response.label if isinstance(task.response, Numeric) else ()
    return item.text + task.prompt + ((tree.Paragraph((*label, " =")),) if label else ())


def raster(scene: tree.Scene) -> tuple[bytes, str]:
    try:
        return as_png(scene)
    except MissingFontError as error:
        raise CannotCarryError(
            f"no font on this machine has the “{error.mark}” in a figure"
        ) from None


def short_name(name: str) -> str:
    """A title that fits the column of an LMS's database."""
    return name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1]}…"
