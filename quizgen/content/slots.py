"""Evaluating a text's placeholders, and leaving a slot for each."""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from itertools import count
from operator import attrgetter, itemgetter
from types import FunctionType
from typing import Any

import jinja2
from jinja2.nodes import EvalContext
from jinja2.runtime import Context
from jinja2.utils import missing

from quizgen.content.helpers import HELPERS
from quizgen.content.substitution import slot
from quizgen.core.errors import AuthorError, suggestion
from quizgen.core.templating import ANGLED, bytecode_cache

Scope = Mapping[str, object]

_NAME = re.compile(r"<< *([a-zA-Z_]\w*)(?:\[(\d+)\]|((?:\.[a-zA-Z_]\w*)+))? *>>")

_FORMAT_SPEC = re.compile(r"<< *([^<>]+?) *: *[+,0-9]*(?:\.([0-9]+))?([a-zA-Z%]?) *>>")

_Lookups = list[tuple[str, Callable[[Any], object] | None]]


@lru_cache(maxsize=8192)
def _plain_names(source: str) -> tuple[str, _Lookups | None]:
    """Most texts insert only names, such as `story.unit` or `x[0]`, and need not be compiled."""
    numbers = count()
    skeleton = _NAME.sub(lambda _: slot(next(numbers)), source)
    if re.search("<[<%#]", skeleton):
        return source, None
    return skeleton, [
        (name, itemgetter(int(index)) if index else attrgetter(path[1:]) if path else None)
        for name, index, path in _NAME.findall(source)
    ]


class _Context(Context):
    """Jinja's own takes longer to set up than most texts take to fill."""

    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.inserted: list[object] = []
        self.vars, self.exported_vars = {}, set()

    def resolve_or_missing(self, key: str) -> Any:
        if key in self.vars:
            return self.vars[key]
        return self.scope[key] if key in self.scope else HELPERS.get(key, missing)

    def call(self, function: Any, /, *args: Any, **options: Any) -> Any:
        """Jinja's own asks each function whether it wants the context, and no helper does."""
        if type(function) is FunctionType and not options:
            return function(*args)
        return super().call(function, *args, **options)


@jinja2.pass_context
def _leave_slot(context: _Context, value: object) -> str:
    if isinstance(value, jinja2.Undefined):
        value._fail_with_undefined_error()
    context.inserted.append(value)
    return slot(len(context.inserted) - 1)


def _loaded(source: str) -> str:
    # Jinja would take the sign of <<-x>> for a mark to strip white space, and drop it.
    return re.sub("<<(?=[-+])", "<< ", source)


# Each text is its own template's name.
_JINJA = jinja2.Environment(
    *ANGLED,
    undefined=jinja2.StrictUndefined,
    finalize=_leave_slot,
    loader=jinja2.FunctionLoader(_loaded),
    bytecode_cache=bytecode_cache(__file__),
    cache_size=0,
)
_Context.environment, _Context.eval_ctx = _JINJA, EvalContext(_JINJA)
_template = lru_cache(maxsize=8192)(_JINJA.get_template)


def _in_place_of(spec: re.Match[str]) -> str:
    value, digits, kind = spec[1], int(spec[2] or 0), spec[3].lower()
    helper = {"e": "significant", "g": "significant", "%": "percent"}.get(kind, "rounded")
    call = f"{helper}({value}, {digits + (kind == 'e')})"
    return f"a placeholder takes no format. For {spec[0]}, write <<{call}>>."


def with_slots(source: str, scope: Scope) -> tuple[str, list[object]]:
    """The text with a numbered slot in place of each placeholder, and the slots' values."""
    if "\ue000" in source:  # Pasted in, it would pass for a slot.
        source = re.sub("[\ue000\ue001]", "", source)
    if "<" not in source:
        return source, []
    skeleton, lookups = _plain_names(source)
    if lookups is not None:
        try:
            return skeleton, [get(scope[name]) if get else scope[name] for name, get in lookups]
        except (LookupError, AttributeError, TypeError):
            pass  # Jinja knows other places to look, and how to say what is missing.
    try:
        context = _Context(scope)
        return "".join(_template(source).root_render_func(context)), context.inserted
    except jinja2.UndefinedError as error:
        name = re.findall(r"'([^']*)'", str(error))[-1:] or [""]
        hint = suggestion(name[0], [*scope, *HELPERS])
        raise AuthorError(f"unknown placeholder: {error}.{hint}", f"<<{name[0]}") from None
    except TypeError as error:
        if "'Rounded'" not in str(error):
            raise
        advice = "a part or a step is a printed number: calculate with its .exact or its .value."
        raise AuthorError(advice, source[:30]) from None
    except jinja2.TemplateSyntaxError as error:
        if spec := _FORMAT_SPEC.search(source):
            raise AuthorError(_in_place_of(spec), spec[0]) from None
        raise AuthorError(f"cannot read a placeholder: {error.message}.", source[:30]) from None
