"""The variables and rules that mark each kind of task, in the spelling of QTI 3.0.

A task counts its right answers in an outcome of its own. Points are reckoned once, at the end,
because Citolab rounds every outcome to three decimals and thirds would not add up.

A remark is given as the name of the outcome that shows it, or as "" if there is none.
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from quizgen.render.html.writer import escape


class Rules(NamedTuple):
    responses: str
    outcomes: str
    processing: str
    term: str
    """What the task adds to the score."""


Option = tuple[str, bool, str]
"""Its identifier, whether it is right, and its remark."""


def number(points: Fraction) -> str:
    return str(points) if points.denominator == 1 else repr(float(points))


def numbers(name: str, points: Fraction, cells: Sequence[tuple[str, Sequence[str]]]) -> Rules:
    """Each cell has its mistakes' remarks. `%s` stands for its value, and each range's ends."""
    count = f"{name}_RIGHT"
    add = _set(count, _tag("sum", _about("variable", count), _value(1)))
    responses = "\n".join(_declared(cell, "single", "float", ["%s"]) for cell, _ in cells)
    processing = "".join(
        _if_answered(cell, *((_within(cell), action) for action in (add, *map(_show, remarks))))
        for cell, remarks in cells
    )
    return _counted(name, points, len(cells), responses, processing)


def text(
    name: str, points: Fraction, shape: tuple[Sequence[str], bool, Sequence[tuple[str, str]]]
) -> Rules:
    accepted, case_sensitive, mistakes = shape

    def typed(spelling: str) -> str:
        return (
            f'<qti-string-match case-sensitive="{str(case_sensitive).lower()}">'
            f"{_about('variable', name)}{_value(escape(spelling), 'string')}</qti-string-match>"
        )

    right = _tag("or", *map(typed, accepted)), _set(f"{name}_RIGHT", _value(1))
    wrong = ((typed(spelling), _show(remark)) for spelling, remark in mistakes)
    responses = _declared(name, "single", "string", [escape(accepted[0])])
    return _counted(name, points, 1, responses, _if_answered(name, right, *wrong))


def single(name: str, points: Fraction, options: Sequence[Option]) -> Rules:
    right = [option for option, is_right, _ in options if is_right]
    slips = (
        (_tag("match", _about("variable", name), _value(option, "identifier")), _show(remark))
        for option, _, remark in options
        if remark
    )
    processing = _if_answered(name, _all_or_nothing(name), *slips)
    return _counted(name, points, 1, _declared(name, "single", "identifier", right), processing)


def several(name: str, points: Fraction, options: Sequence[Option]) -> Rules:
    worth = {option: 1 if is_right else -1 for option, is_right, _ in options}
    rules, ticks = _mapped(name, points, "identifier", worth), _about("variable", name)
    slips = "".join(
        _if_answered(name, (_tag("member", _value(option, "identifier"), ticks), _show(remark)))
        for option, _, remark in options
        if remark
    )
    return rules._replace(processing=rules.processing + slips)


def pairs(name: str, points: Fraction, right: Sequence[str]) -> Rules:
    return _mapped(name, points, "directedPair", dict.fromkeys(right, 1))


def order(name: str, points: Fraction, right: Sequence[str]) -> Rules:
    responses = _declared(name, "ordered", "identifier", right)
    return _counted(name, points, 1, responses, _if_answered(name, _all_or_nothing(name)))


def essay(name: str, points: Fraction, is_alone: bool) -> Rules:
    responses, score = _declared(name, "single", "string", ()), f"{name}_SCORE"
    if is_alone:
        return Rules(responses, "", "", "")
    return Rules(responses, _score(score, points, is_human=True), "", _about("variable", score))


def scores(points: Fraction, is_human: bool) -> str:
    most = _outcome("MAXSCORE", "float", number(points))
    return f"{_score('SCORE', points, is_human)}\n{most}"


def shown(remarks: Iterable[str]) -> str:
    return "\n".join(_outcome(name, "identifier") for name in ("FEEDBACK", *remarks))


def whole(has_terms: bool) -> str:
    """An item's processing. `{0}` stands for its tasks' own, and `{1}` for their terms."""
    total = _set("SCORE", _tag("sum", "{1}")) if has_terms else ""
    return _tag("response-processing", "{0}", total, _show("FEEDBACK"))


def _tag(name: str, *operands: str) -> str:
    return f"<qti-{name}>{''.join(operands)}</qti-{name}>"


def _about(name: str, identifier: str, content: str = "") -> str:
    return f'<qti-{name} identifier="{identifier}">{content}</qti-{name}>'


def _value(text: object, kind: str = "float") -> str:
    return f'<qti-base-value base-type="{kind}">{text}</qti-base-value>'


def _set(outcome: str, expression: str) -> str:
    return _about("set-outcome-value", outcome, expression)


def _show(remark: str) -> str:
    return remark and _set(remark, _value("SHOWN", "identifier"))


def _within(response: str) -> str:
    # Citolab ignores the tolerance of `equal`, and QTIWorks misreads a relative one.
    typed, end = _about("variable", response), _value("%s")
    return _tag("and", _tag("gte", typed, end), _tag("lte", typed, end))


def _all_or_nothing(name: str) -> tuple[str, str]:
    is_correct = _tag("match", _about("variable", name), _about("correct", name))
    return is_correct, _set(f"{name}_RIGHT", _value(1))


def _if_answered(response: str, *cases: tuple[str, str]) -> str:
    """Follows the first case that holds. Citolab would take an empty box for a zero."""
    empty = _tag("response-if", _tag("is-null", _about("variable", response)))
    return _tag("response-condition", empty, *(_tag("response-else-if", *case) for case in cases))


def _declared(
    name: str, cardinality: str, kind: str, right: Iterable[str], mapping: str = ""
) -> str:
    values = [_tag("value", value) for value in right]
    return (
        f'<qti-response-declaration identifier="{name}" cardinality="{cardinality}" '
        f'base-type="{kind}">{_tag("correct-response", *values) if values else ""}{mapping}'
        "</qti-response-declaration>"
    )


def _mapped(name: str, points: Fraction, kind: str, worth: dict[str, int]) -> Rules:
    right = [key for key in worth if worth[key] > 0]
    entries = "".join(
        f'<qti-map-entry map-key="{key}" mapped-value="{value}"></qti-map-entry>'
        for key, value in worth.items()
    )
    mapping = f'<qti-mapping lower-bound="0" default-value="0">{entries}</qti-mapping>'
    add = _set(f"{name}_RIGHT", _about("map-response", name))
    processing = _if_answered(name, (_value("true", "boolean"), add))
    responses = _declared(name, "multiple", kind, right, mapping)
    return _counted(name, points, len(right), responses, processing)


def _counted(name: str, points: Fraction, out_of: int, responses: str, processing: str) -> Rules:
    count = f"{name}_RIGHT"
    earned = _tag("product", _about("variable", count), _value(number(points)))
    term = _tag("divide", earned, _value(out_of)) if out_of > 1 else earned
    return Rules(responses, _outcome(count, "float", "0"), processing, term)


def _outcome(name: str, kind: str, default: str = "", attributes: str = "") -> str:
    return (
        f'<qti-outcome-declaration identifier="{name}" cardinality="single" base-type="{kind}"'
        f"{attributes}>{_tag('default-value', _tag('value', default)) if default else ''}"
        "</qti-outcome-declaration>"
    )


def _score(name: str, points: Fraction, is_human: bool) -> str:
    most = f' normal-maximum="{number(points)}"' if points else ""
    return _outcome(name, "float", "0", most + ' external-scored="human"' * is_human)
