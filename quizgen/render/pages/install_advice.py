"""The command that installs TeX or a font, on the system at hand."""

import platform
import shutil
import sys
import unicodedata
from collections.abc import Iterable
from pathlib import Path

TEX_FILES = {
    "article.cls": "latex",
    "fontenc.sty": "latex",
    "lmodern.sty": "lm",
    "ec-lmr10.tfm": "lm",
    "amsmath.sty": "amsmath",
    "amssymb.sty": "amsfonts",
    "msbm10.tfm": "amsfonts",
    "array.sty": "tools",
    "graphicx.sty": "graphics",
    "pdftex.def": "graphics-def",
    "glyphtounicode.tex": "pdftex",
}
"""Each file that the layouts need, with TeX Live's name for its package."""

_SYSTEMS = {
    "debian": ("Debian or Ubuntu", "sudo apt-get install"),
    "fedora": ("Fedora", "sudo dnf install"),
    "arch": ("Arch", "sudo pacman -S"),
    "darwin": ("macOS", "brew install --cask"),
    "win32": ("Windows", "winget install"),
}
_PACKAGES = {
    "tex": {
        "debian": "texlive-latex-base lmodern",
        "fedora": "texlive-collection-latexrecommended texlive-collection-fontsrecommended",
        "arch": "texlive-latex texlive-latexrecommended texlive-fontsrecommended",
        "darwin": "basictex",
        "win32": "MiKTeX.MiKTeX",
    },
    "fonts": {"debian": "fonts-noto-core", "fedora": "default-fonts", "arch": "noto-fonts"},
    "east-asian": {
        "debian": "fonts-wqy-microhei fonts-noto-cjk",
        "fedora": "google-noto-sans-cjk-fonts",
        "arch": "noto-fonts-cjk",
        "darwin": "font-noto-sans-cjk",
    },
    "rare-ideographs": {"debian": "fonts-hanazono"},
    "emoji": {
        "debian": "fonts-noto-color-emoji",
        "fedora": "google-noto-color-emoji-fonts",
        "arch": "noto-fonts-emoji",
    },
}
_MIKTEX_NAMES = {"latex": "ltxbase", "tools": "latex-tools"}
_EAST_ASIAN = ("CJK", "HIRAGANA", "KATAKANA", "HANGUL", "IDEOGRAPHIC", "FULLWIDTH")
# Windows keeps these fonts as optional features, each named by its script's code.
_WINDOWS_FONTS = {"CJK": "Hans", "HIRAGANA": "Jpan", "KATAKANA": "Jpan", "HANGUL": "Kore"}


def this_system() -> str:
    """One of the systems that have commands here, or "" for another."""
    if sys.platform in _SYSTEMS:
        return sys.platform
    try:
        release = platform.freedesktop_os_release()
    except OSError:
        return ""
    kin = f"{release['ID']} {release.get('ID_LIKE', '')}".replace("ubuntu", "debian").split()
    return next((name for name in kin if name in _SYSTEMS), "")


def how_to_install_tex() -> str:
    return _command("tex") or "Install TeX Live, with its LaTeX collection and Latin Modern fonts."


def how_to_add_to_tex(program: str, packages: Iterable[str]) -> str:
    """How to give this pdflatex some packages, named as TeX Live names them."""
    folder = Path(program).parent
    if shutil.which("miktex", path=folder):
        names = (_MIKTEX_NAMES.get(name, name) for name in packages)
        return f"Run: miktex packages install {' '.join(names)}"
    # A Linux distribution's own TeX has a tlmgr too, which may not install anything.
    if shutil.which("tlmgr", path=folder) and folder.as_posix() not in ("/usr/bin", "/bin"):
        return f"Run, as whoever installed TeX: tlmgr install {' '.join(packages)}"
    return how_to_install_tex()


def how_to_install_font(mark: str) -> str:
    """How to get a font that has this character."""
    if unicodedata.category(mark) in ("Co", "Cn"):
        return "It is not a standard character. Type it again."
    script = unicodedata.name(mark, "?").split()[0]
    if "\U0001f300" <= mark <= "\U0001faff":
        kind = "emoji"
    elif mark >= "\U00020000":
        kind = "rare-ideographs"
    else:
        kind = "east-asian" if script.startswith(_EAST_ASIAN) else "fonts"
    if this_system() == "win32" and kind == "east-asian":
        code = _WINDOWS_FONTS.get(script, "Hans")
        return (
            "In an administrator's PowerShell, run: Add-WindowsCapability -Online "
            f'-Name "Language.Fonts.{code}~~~und-{code.upper()}~0.0.1.0"'
        )
    return _command(kind) or "Install a font that has it, such as one of the Noto family."


def _command(kind: str) -> str:
    system = this_system()
    if system not in _PACKAGES[kind]:
        return ""
    name, installer = _SYSTEMS[system]
    return f"On {name}, run: {installer} {_PACKAGES[kind][system]}"
