"""Evaluating a text's placeholders, and leaving a slot for each."""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from itertools import count
from operator import attrgetter, itemgetter
from typing import Any

import jinja2

from quizgen.content.helpers import HELPERS
from quizgen.content.substitution import slot
from quizgen.core.errors import AuthorError, suggestion
from quizgen.core.templating import ANGLED, bytecode_cache

Scope = Mapping[str, object]

_NAME = re.compile(r"<< *([a-zA-Z_]\w*)(?:\[(\d+)\]|((?:\.[a-zA-Z_]\w*)+))? *>>")

_FORMAT_SPEC = re.compile(r"<< *([^<>]+?) *: *[+,0-9]*(?:\.([0-9]+))?([a-zA-Z%]?) *>>")

# The list of a text's values, under a name that no author can write.
_INSERTED = "inserted values"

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


@jinja2.pass_context
def _leave_slot(context: Mapping[str, Any], value: object) -> str:
    if isinstance(value, jinja2.Undefined):
        return str(value)  # Raises, and says what is missing.
    inserted = context[_INSERTED]
    inserted.append(value)
    return slot(len(inserted) - 1)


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


@lru_cache(maxsize=8192)
def _template(source: str) -> jinja2.Template:
    template = _JINJA.get_template(source)
    # Each filling copies the globals, which is much quicker from a plain dict.
    template.globals = {**template.globals, **HELPERS}
    return template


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
    inserted: list[object] = []
    try:
        return _template(source).render({**scope, _INSERTED: inserted}), inserted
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
