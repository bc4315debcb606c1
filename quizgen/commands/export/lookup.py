"""Finding an exported variant's key by the code in its name."""

from os import PathLike
from pathlib import Path

from quizgen.core.errors import QuizgenError, suggestion
from quizgen.exams.manifest.model import ExportManifest
from quizgen.exams.papers.printed import pose_again, printed_layout
from quizgen.problems.loading.library import Library, Paths
from quizgen.problems.posing.data import Shown
from quizgen.problems.posing.posed import in_order, wholly_choices, with_parts


def find_variant(code: str, manifest: str | PathLike[str], *, banks: Paths = ()) -> Shown:
    """The variant with this code, as `show` gives it. `code` may be the whole of its name."""
    read = ExportManifest.read_settled(Path(manifest))
    if read is None:
        raise QuizgenError(f"There is no file {manifest}.")
    record = next((one for one in read.variants if one.code in code.upper()), None)
    if record is None:
        hint = suggestion(code, (one.code.lower() for one in read.variants))
        raise QuizgenError(f"{manifest} has no variant with the code {code}.{hint}")
    names = [part.name for part in record.parts]
    layout = printed_layout(record, record.layout, record.choices != "none")
    posed = with_parts(names, pose_again(record, Library(banks).problem(record.problem), layout))
    posed = in_order(names, posed)
    return Shown(wholly_choices(posed, layout) if record.choices == "all" else posed, None)
