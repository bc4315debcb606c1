"""Python's errors in words that an author can act on."""

import inspect
import re
import sys
import traceback
from collections.abc import Mapping
from pathlib import Path

import quizgen
from quizgen.core.errors import QuizgenError, suggestion
from quizgen.core.tier import Tier
from quizgen.parts.definitions import Part, Step
from quizgen.problems.authoring.draw import Draw

_BANK_PACKAGE = re.compile(r"quizgen_bank_[0-9a-f]+\.?")
_DOTTED_CLASS = re.compile(r"'(?:[\w -]+\.)*(\w+) object'")
_WHOLE = (int | None, "a whole number")
_TOO_MANY = "was given too many positional arguments"
_ALSO_CALLED = {
    "figures": "sig|^s_?f$|digits",
    "decimals": "places|^d_?p$|precision|round",
    "tolerance": "^[ar]?tol|_tol|margin|error",
    "answer": "correct|^key$|^value$|result",
    "options": "choices|answers",
    "solution": "expla|working|feedback|steps",
    "mistakes": "wrong|distractor",
    "weight": "points|marks|score",
    "columns": "head",
    "within": "range|bounds",
    "description": "^alt|caption|title",
    "x": "^x_?(label|axis)",
    "y": "^y_?(label|axis)",
    "minutes": "time|duration",
}
_KEYWORDS = {
    "name": (str, "a text"),
    "decimals": _WHOLE,
    "figures": _WHOLE,
    "space": _WHOLE,
    "weight": (int, "a whole number"),
    "mistakes": (Mapping, "a dict, {a Mistake: the answer that it gives}"),
    "within": (tuple | list, "a pair, (least, most)"),
    "options": (Mapping | list | tuple, "a dict of texts by name, or a list of texts"),
}


def wrong_keyword(item: Part | Step) -> tuple[str, str] | None:
    """A keyword whose value is of the wrong kind, and what it must be."""
    for keyword, (kind, words) in _KEYWORDS.items():
        if hasattr(item, keyword) and not isinstance(value := getattr(item, keyword), kind):
            return keyword, f"in {item.name!r}, {keyword} must be {words}, not {value!r:.40}."
    return None


def cause_of(error: BaseException, folder: Path | None = None) -> str:
    """The error in a sentence. `folder` is the bank that it came from."""
    if isinstance(error, SystemExit):
        return "a bank must not call exit(). To refuse values, call require(condition, why)."
    if isinstance(error, ImportError):
        return _failed_import(error, folder)
    said = str(error.msg if isinstance(error, SyntaxError) else error)
    said = _BANK_PACKAGE.sub("", _DOTTED_CLASS.sub(r"'\1' object", said))
    if isinstance(error, SyntaxError | ValueError) and re.search("null bytes|'utf-8' codec", said):
        return "it is not UTF-8 text. Save it again as UTF-8."
    if "'Verbatim' object" in said:
        said = said.replace("'Verbatim' object", "a text").rstrip(".")
        return f"{said}. Annotate a parameter that is a scenario with its class."
    if isinstance(error, QuizgenError):
        return said
    if isinstance(error, TypeError):
        # Python counts a class's `self`, which its caller never sees.
        said = re.sub(r"(?<=__init__\(\) )takes .* given$", _TOO_MANY, said)
    said = said.replace(".__init__()", "()")
    advice = _advice(error, said)
    return f"{type(error).__name__}: {said}{'.' if advice and said[-1:] != '.' else ''}{advice}"


def _advice(error: BaseException, said: str) -> str:
    if isinstance(error, NameError) and error.name:
        *_, (frame, _) = traceback.walk_tb(error.__traceback__)
        if error.name in dir(quizgen):
            return " Add it to `from quizgen import …`."
        return suggestion(error.name, [*frame.f_locals, *frame.f_globals])
    if isinstance(error, AttributeError) and error.name:
        if error.obj is Tier:
            return f" The tiers are {', '.join(tier.name for tier in Tier)}."
        known = [name for name in dir(error.obj) if not name.startswith("_")]
        if isinstance(error.obj, Draw):
            return f" It has {', '.join(name for name in known if name != 'with_private')}."
        return suggestion(error.name, known)
    called = said.partition("()")[0]
    if isinstance(error, TypeError) and called in dir(quizgen):
        signature = inspect.signature(getattr(quizgen, called))
        if keyword := re.search(r"unexpected keyword argument '(\w+)'", said):
            return _keyword_meant(keyword[1], list(signature.parameters))
        if "positional argument" in said and "given" in said:
            return _how_to_call(called, signature)
        if "'prompt'" in said:
            return " A part starts with a short name, then its prompt."
    return ""


def _keyword_meant(typed: str, known: list[str]) -> str:
    meant = (name for name, others in _ALSO_CALLED.items() if re.search(others, typed.lower()))
    if name := next((name for name in meant if name in known), None):
        return f" Did you mean '{name}'?"
    return suggestion(typed, known) or f" It takes {', '.join(known)}."


def _how_to_call(called: str, signature: inspect.Signature) -> str:
    shown = (
        f"{one.name}=…" if one.kind is one.KEYWORD_ONLY else one.name
        for one in signature.parameters.values()
    )
    return f" Call it as {called}({', '.join(shown)})."


def _failed_import(error: ImportError, folder: Path | None) -> str:
    name = error.name or ""
    if wanted := re.match(r"cannot import name '(\w+)'", str(error)):
        source = _BANK_PACKAGE.sub("", name) or "the bank"
        known = dir(sys.modules[name]) if name in sys.modules else []
        return f"{source} has no '{wanted[1]}'.{suggestion(wanted[1], known)}"
    if not isinstance(error, ModuleNotFoundError):
        return f"ImportError: {error}"
    if _BANK_PACKAGE.match(name):
        return f"the bank has no file {_BANK_PACKAGE.sub('', name).replace('.', '/')}.py."
    if folder and ((folder / f"{name}.py").exists() or (folder / name).is_dir()):
        return f"import a file of the bank with a dot: `from .{name} import …`."
    return f"there is no module '{name}'. Check its spelling, or install it."
