"""Keeping compiled Jinja between runs. Compiling is a fifth of building one paper."""

from functools import cache
from hashlib import blake2b
from pathlib import Path

import jinja2


@cache
def bytecode_cache(module_file: str) -> jinja2.BytecodeCache | None:
    """A cache in the user's own temporary folder, for the environment that this module sets up."""
    # Jinja notices a changed template, but not a changed environment.
    setup = blake2b(Path(module_file).read_bytes() + jinja2.__version__.encode(), digest_size=6)
    try:
        return jinja2.FileSystemBytecodeCache(pattern=f"quizgen-{setup.hexdigest()}-%s.cache")
    except (OSError, RuntimeError):
        return None
