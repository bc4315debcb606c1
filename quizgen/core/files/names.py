"""Names for output, which are safe on any system."""

import os
import re
from hashlib import blake2b

_UNSAFE = re.compile(r"^[.@]|\.$|[^\w.@-]")
_RESERVED_ON_WINDOWS = re.compile(r"(con|prn|aux|nul|com[\d¹²³]|lpt[\d¹²³])(\.|$)", re.IGNORECASE)
_LONGEST = 60


def safe_name(text: str) -> str:
    """The text as a file's stem on any system. One that had to change stays apart from others."""
    plain = _UNSAFE.sub("_", text)[:_LONGEST]
    if plain == text and text and not _RESERVED_ON_WINDOWS.match(text):
        return text
    return f"{plain.replace('.', '_')}-{blake2b(text.encode(), digest_size=4).hexdigest()}"


def names_a_folder(typed: str) -> bool:
    """Whether an output is a folder that exists, or is typed as one with a slash at its end."""
    # Unlike `Path.is_dir`, this leaves a name that is too long for the write to report.
    return typed.endswith(("/", os.sep)) or os.path.isdir(typed or ".")  # noqa: PTH112
