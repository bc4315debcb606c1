"""What every use of Jinja has in common."""

from functools import cache
from hashlib import blake2b
from importlib.resources import files
from pathlib import Path
from typing import Any

import jinja2
from jinja2.sandbox import SandboxedEnvironment

ANGLED = ("<%", "%>", "<<", ">>", "<#", "#>")
"""Jinja's marks where TeX needs the braces."""

_CALLABLE = ("quizgen", "jinja2", "markupsafe", "builtins", "datetime", "decimal", "fractions")


def layouts_in(*folders: Path | str | None) -> jinja2.FileSystemLoader:
    """The first folder with a file supplies it. A text names a folder of `templates/`."""
    found = (files("quizgen.templates") / one if isinstance(one, str) else one for one in folders)
    return jinja2.FileSystemLoader([str(folder) for folder in found if folder], "utf-8-sig")


class Environment(jinja2.Environment):
    """For layouts. A line that holds only a tag prints nothing, and an unknown name is an error."""

    def __init__(self, *marks: Any, **options: Any) -> None:
        options.update(
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
            undefined=jinja2.StrictUndefined,
        )
        super().__init__(*marks, **options)
        self.filters["kind"] = lambda field: type(field).__name__


class Sandbox(Environment, SandboxedEnvironment):
    """For a user's layouts, which may be borrowed. They can open no file and run no program."""

    def is_safe_callable(self, obj: Any) -> bool:
        # A path's or a library's own methods could read a file, or evaluate a text.
        home = getattr(obj, "__module__", None) or type(getattr(obj, "__self__", obj)).__module__
        return home.partition(".")[0] in _CALLABLE and super().is_safe_callable(obj)


@cache
def bytecode_cache(module_file: str, is_sandbox: bool = False) -> jinja2.BytecodeCache | None:
    """A cache in the user's own temporary folder, for the environment that this module sets up.

    Compiling is a fifth of building one paper.
    """
    # Jinja notices a changed template, but not a changed environment.
    sources = Path(module_file).read_bytes() + Path(__file__).read_bytes()
    setup = blake2b(sources + f"{jinja2.__version__} {is_sandbox}".encode(), digest_size=6)
    try:
        return jinja2.FileSystemBytecodeCache(pattern=f"quizgen-{setup.hexdigest()}-%s.cache")
    except (OSError, RuntimeError):
        return None
