"""Staging the responses workbook, which markers may have typed in since the last build."""

from hashlib import sha256

from msgspec.structs import replace

from quizgen.commands.build.folder import Folder
from quizgen.core.files.digests import digest_of
from quizgen.exams.manifest.model import Manifest, spare_name

NAME = "responses.xlsx"


def stage_workbook(
    folder: Folder, manifest: Manifest, last: Manifest | None, anonymous: bool
) -> tuple[list[str], list[str]]:
    """Gives the files that may be replaced, and any notes. It records the workbook's digest."""
    from quizgen.marking.workbook import responses_workbook

    unnamed = [replace(student, name="") for student in manifest.students]
    seen = replace(manifest, students=unnamed) if anonymous else manifest
    data, path = responses_workbook(seen), folder.path / NAME
    manifest.workbook = sha256(data).hexdigest()
    blank = last and last.workbook
    if blank:
        folder.record_digest(NAME, blank)
    # Unlike any other output it is meant to be edited, so then it stays where markers have it.
    if not path.exists() or digest_of(path) == blank:
        (folder.stage / NAME).write_bytes(data)
        return [NAME], []
    if manifest.workbook == blank:
        return [], []
    name = spare_name(path).name
    (folder.stage / name).write_bytes(data)
    return [], [f"{NAME} has been edited, so it is left alone, and the new workbook is {name}."]
