"""The variables and rules that mark each kind of task, in the spelling of QTI 3.0.

A task counts its right answers in an outcome of its own. Points are calculated once, at the end,
because Citolab rounds every outcome to three decimals and thirds would not add up.
"""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction

from quizgen.content.tree import Inlines
from quizgen.lms.questions import Alternative, NumberRange, Numeric, TextEntry
from quizgen.render.html.writer import escape


def number(points: Fraction) -> str:
    return str(points) if points.denominator == 1 else repr(float(points))


class Rules:
    """The rules of one item, gathered a task at a time. `name` is the task's response."""

    def __init__(self) -> None:
        self.feedback: dict[Inlines, str] = {}
        """For each comment on a mistake, the outcome that shows it."""
        self._responses: list[str] = []
        self._outcomes: list[str] = []
        self._steps: list[str] = []
        self._terms: list[str] = []  # What each task adds to the score.

    def numbers(self, name: str, points: Fraction, cells: Mapping[str, Numeric]) -> None:
        one_more = _count(name, _tag("sum", _variable(f"{name}_RIGHT"), _value(1)))
        for response, cell in cells.items():
            self._declare(response, "single", "float", [f"{cell.right.value:f}"])
            wrong = ((_within(response, one), self._comment(one.feedback)) for one in cell.mistakes)
            self._add(response, (_within(response, cell.right), one_more), *wrong)
        self._score(name, points, len(cells))

    def text(self, name: str, points: Fraction, entry: TextEntry) -> None:
        self._declare(name, "single", "string", [escape(entry.accepted[0])])
        right = _tag("or", *(_spelt(name, text, entry.case_sensitive) for text in entry.accepted))
        wrong = (
            (_spelt(name, one.text, entry.case_sensitive), self._comment(one.feedback))
            for one in entry.mistakes
        )
        self._add(name, (right, _count(name, _value(1))), *wrong)
        self._score(name, points)

    def single(self, name: str, points: Fraction, options: Mapping[str, Alternative]) -> None:
        self._declare(name, "single", "identifier", (k for k, o in options.items() if o.is_right))
        wrong = (
            (_tag("match", _variable(name), _value(key, "identifier")), self._comment(one.feedback))
            for key, one in options.items()
            if one.feedback
        )
        self._add(name, (_is_correct(name), _count(name, _value(1))), *wrong)
        self._score(name, points)

    def several(self, name: str, points: Fraction, options: Mapping[str, Alternative]) -> None:
        worth = {key: 1 if one.is_right else -1 for key, one in options.items()}
        self._mapped(name, points, "identifier", worth)
        for key, one in options.items():
            if one.feedback:
                is_ticked = _tag("member", _value(key, "identifier"), _variable(name))
                self._add(name, (is_ticked, self._comment(one.feedback)))

    def pairs(self, name: str, points: Fraction, right: Sequence[str]) -> None:
        self._mapped(name, points, "directedPair", dict.fromkeys(right, 1))

    def order(self, name: str, points: Fraction, right: Sequence[str]) -> None:
        self._declare(name, "ordered", "identifier", right)
        self._add(name, (_is_correct(name), _count(name, _value(1))))
        self._score(name, points)

    def essay(self, name: str, points: Fraction, is_alone: bool) -> None:
        """If it is alone, a person gives the item's own score."""
        self._declare(name, "single", "string", ())
        if not is_alone:
            self._outcomes.append(_score(f"{name}_SCORE", points, is_human=True))
            self._terms.append(_variable(f"{name}_SCORE"))

    def declarations(self, points: Fraction) -> str:
        score = _score("SCORE", points, is_human=not self._terms)
        most = _outcome("MAXSCORE", "float", number(points))
        shown = (_outcome(name, "identifier") for name in ("FEEDBACK", *self.feedback.values()))
        return "\n".join([*self._responses, score, most, *self._outcomes, *shown])

    def processing(self) -> str:
        total = _set("SCORE", _tag("sum", *self._terms)) if self._terms else ""
        return _tag("response-processing", *self._steps, total, _show("FEEDBACK"))

    def _declare(
        self, name: str, cardinality: str, kind: str, right: Iterable[str], mapping: str = ""
    ) -> None:
        values = [_tag("value", value) for value in right]
        self._responses.append(
            f'<qti-response-declaration identifier="{name}" cardinality="{cardinality}" '
            f'base-type="{kind}">{_tag("correct-response", *values) if values else ""}{mapping}'
            "</qti-response-declaration>"
        )

    def _add(self, response: str, *cases: tuple[str, str]) -> None:
        """Follow the first case that holds. Citolab would take an empty box for a zero."""
        empty = _tag("response-if", _tag("is-null", _variable(response)))
        others = (_tag("response-else-if", *case) for case in cases)
        self._steps.append(_tag("response-condition", empty, *others))

    def _comment(self, text: Inlines) -> str:
        """The action that shows this text."""
        if not text:
            return ""
        return _show(self.feedback.setdefault(text, f"FEEDBACK{len(self.feedback) + 1}"))

    def _mapped(self, name: str, points: Fraction, kind: str, worth: dict[str, int]) -> None:
        right = [key for key in worth if worth[key] > 0]
        entries = "".join(
            f'<qti-map-entry map-key="{key}" mapped-value="{value}"></qti-map-entry>'
            for key, value in worth.items()
        )
        mapping = f'<qti-mapping lower-bound="0" default-value="0">{entries}</qti-mapping>'
        self._declare(name, "multiple", kind, right, mapping)
        self._add(name, (_value("true", "boolean"), _count(name, _about("map-response", name))))
        self._score(name, points, len(right))

    def _score(self, name: str, points: Fraction, out_of: int = 1) -> None:
        earned = _tag("product", _variable(f"{name}_RIGHT"), _value(number(points)))
        self._outcomes.append(_outcome(f"{name}_RIGHT", "float", "0"))
        self._terms.append(_tag("divide", earned, _value(out_of)) if out_of > 1 else earned)


def _tag(name: str, *operands: str) -> str:
    return f"<qti-{name}>{''.join(operands)}</qti-{name}>"


def _about(name: str, identifier: str, content: str = "") -> str:
    return f'<qti-{name} identifier="{identifier}">{content}</qti-{name}>'


def _variable(identifier: str) -> str:
    return _about("variable", identifier)


def _value(text: object, kind: str = "float") -> str:
    return f'<qti-base-value base-type="{kind}">{text}</qti-base-value>'


def _set(outcome: str, expression: str) -> str:
    return _about("set-outcome-value", outcome, expression)


def _show(outcome: str) -> str:
    return _set(outcome, _value("SHOWN", "identifier"))


def _within(response: str, span: NumberRange) -> str:
    # Citolab ignores the tolerance of `equal`, and QTIWorks misreads a relative one.
    typed, low, high = _variable(response), _value(f"{span.low:f}"), _value(f"{span.high:f}")
    return _tag("and", _tag("gte", typed, low), _tag("lte", typed, high))


def _spelt(response: str, text: str, case_sensitive: bool) -> str:
    return (
        f'<qti-string-match case-sensitive="{str(case_sensitive).lower()}">'
        f"{_variable(response)}{_value(escape(text), 'string')}</qti-string-match>"
    )


def _is_correct(name: str) -> str:
    return _tag("match", _variable(name), _about("correct", name))


def _count(name: str, expression: str) -> str:
    return _set(f"{name}_RIGHT", expression)


def _outcome(name: str, kind: str, default: str = "", attributes: str = "") -> str:
    return (
        f'<qti-outcome-declaration identifier="{name}" cardinality="single" base-type="{kind}"'
        f"{attributes}>{_tag('default-value', _tag('value', default)) if default else ''}"
        "</qti-outcome-declaration>"
    )


def _score(name: str, points: Fraction, is_human: bool) -> str:
    most = f' normal-maximum="{number(points)}"' if points else ""
    return _outcome(name, "float", "0", most + ' external-scored="human"' * is_human)
