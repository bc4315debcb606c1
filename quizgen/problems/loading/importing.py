"""Importing a bank's Python files, as a package of their own."""

import importlib
import linecache
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.resources import files
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import CodeType, ModuleType

from quizgen.core import limits
from quizgen.core.files.inputs import read_bytes
from quizgen.core.seeds import derive
from quizgen.problems.authoring.scenario import BUNDLED

BUNDLED_BANK = Path(str(files("quizgen.banks") / "ml")).resolve()

_PREFIX = "quizgen_bank_"
_sources: dict[Path, bytes] = {}
"""Each file of a user's that has been imported, as it was then."""


class _FreshLoader(SourceFileLoader):
    """Keeps no bytecode, which cannot tell two saves within one second apart."""

    def get_code(self, fullname: str) -> CodeType:
        source = _sources[Path(self.path)] = read_bytes(Path(self.path), limits.BANK_FILE_BYTES)
        return compile(source, self.path, "exec", dont_inherit=True)


class _FreshFinder:
    """Finds what a family imports from its own bank."""

    @staticmethod
    def find_spec(
        name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name.startswith(_PREFIX) else None
        if spec and isinstance(spec.loader, SourceFileLoader):
            spec.loader = _FreshLoader(name, spec.loader.path)
        return spec


def import_file(file: Path) -> ModuleType:
    if file.parent == BUNDLED_BANK:
        # By its public name, so that a bank which imports its classes gets the very same ones.
        return importlib.import_module(f"{BUNDLED}{BUNDLED_BANK.name}.{file.stem}")
    name = f"{_package(file.parent)}.{file.stem.replace('.', '-')}"
    if getattr(sys.modules.get(name), "__file__", None) != str(file):
        loader = _FreshLoader(name, str(file))
        spec = spec_from_file_location(name, file, loader=loader)
        assert spec
        module = sys.modules[name] = module_from_spec(spec)
        try:
            loader.exec_module(module)
        except BaseException:
            del sys.modules[name]
            raise
    return sys.modules[name]


def forget_banks() -> None:
    """Drop every bank but the bundled one, so that its files are read again."""
    for name in [name for name in sys.modules if name.startswith(_PREFIX)]:
        del sys.modules[name]
    _sources.clear()
    linecache.clearcache()
    importlib.invalidate_caches()


def has_changed(folder: Path) -> bool:
    """Whether a file under the folder has been saved since it was imported."""
    own = (one for one in list(_sources.items()) if folder in one[0].parents)
    return any(not file.is_file() or file.read_bytes() != source for file, source in own)


def _package(folder: Path) -> str:
    """A package made of the folder, so that families can import their neighbours."""
    if _FreshFinder not in sys.meta_path:
        sys.meta_path.insert(0, _FreshFinder)
    name = f"{_PREFIX}{derive(folder):x}"
    if name not in sys.modules:
        spec = ModuleSpec(name, None, is_package=True)
        spec.submodule_search_locations = [str(folder)]
        sys.modules[name] = module_from_spec(spec)
    return name
