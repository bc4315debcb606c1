"""The variables of a QTI item and the rules that mark it, in the spelling of 3.0."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache, lru_cache

from quizgen.content.tree import Inlines
from quizgen.lms.items import Alternative, Numeric, Range


def number(points: Fraction) -> str:
    return str(points) if points.denominator == 1 else repr(float(points))


def _tag(name: str, *operands: str) -> str:
    return f"<qti-{name}>{''.join(operands)}</qti-{name}>"


def _about(name: str, identifier: str, content: str = "") -> str:
    return f'<qti-{name} identifier="{identifier}">{content}</qti-{name}>'


def _value(text: object, kind: str = "float") -> str:
    return f'<qti-base-value base-type="{kind}">{text}</qti-base-value>'


_SHOWN = _value("SHOWN", "identifier")


@lru_cache(maxsize=1024)
def _set(outcome: str, expression: str) -> str:
    return _about("set-outcome-value", outcome, expression)


def _within(response: str, accepted: Range) -> str:
    # Citolab ignores the tolerance of `equal`, and QTIWorks misreads a relative one.
    before, between, after = _around_ends(response)
    return f"{before}{accepted.low:f}{between}{accepted.high:f}{after}"


@cache
def _around_ends(response: str) -> list[str]:
    typed, end = _about("variable", response), _value("…")
    return _tag("and", _tag("gte", typed, end), _tag("lte", typed, end)).split("…")


def _is_correct(response: str) -> str:
    return _tag("match", _about("variable", response), _about("correct", response))


@dataclass
class Marking:
    """Gathers what each response needs.

    A task counts its right answers in an outcome of its own. Points are reckoned once, at the
    end, because Citolab rounds every outcome to three decimals and thirds would not add up.
    """

    responses: list[str] = field(default_factory=list)
    outcomes: list[str] = field(default_factory=list)
    rules: list[str] = field(default_factory=list)
    terms: list[str] = field(default_factory=list)
    feedback: dict[Inlines, str] = field(default_factory=dict)
    """For each remark, the outcome that shows it."""

    def numbers(self, name: str, cells: dict[str, Numeric], points: Fraction) -> None:
        count = self._count(name, points, len(cells))
        add = _set(count, _tag("sum", _about("variable", count), _value(1)))
        for response, cell in cells.items():
            self._declare(response, "single", "float", [f"{cell.right.value:f}"])
            slips = ((_within(response, one), self._show(one.feedback)) for one in cell.mistakes)
            self._if_answered(response, (_within(response, cell.right), add), *slips)

    def single(self, name: str, options: dict[str, Alternative], points: Fraction) -> None:
        self._declare(name, "single", "identifier", (o for o in options if options[o].is_right))
        chosen = _about("variable", name)
        slips = (
            (_tag("match", chosen, _value(option, "identifier")), self._show(one.feedback))
            for option, one in options.items()
            if one.feedback
        )
        right = _set(self._count(name, points, 1), _value(1))
        self._if_answered(name, (_is_correct(name), right), *slips)

    def several(self, name: str, options: dict[str, Alternative], points: Fraction) -> None:
        worth = {option: 1 if one.is_right else -1 for option, one in options.items()}
        self._mapped(name, "identifier", worth, points)
        for option, one in options.items():
            if one.feedback:
                ticked = _tag("member", _value(option, "identifier"), _about("variable", name))
                self._if_answered(name, (ticked, self._show(one.feedback)))

    def pairs(self, name: str, right: Sequence[str], points: Fraction) -> None:
        self._mapped(name, "directedPair", dict.fromkeys(right, 1), points)

    def order(self, name: str, right: Sequence[str], points: Fraction) -> None:
        self._declare(name, "ordered", "identifier", right)
        self._if_answered(name, (_is_correct(name), _set(self._count(name, points, 1), _value(1))))

    def essay(self, name: str, points: Fraction, is_alone: bool) -> None:
        self._declare(name, "single", "string", ())
        if not is_alone:
            self.outcomes.append(_score(f"{name}_SCORE", points, is_human=True))
            self.terms.append(_about("variable", f"{name}_SCORE"))

    def declarations(self, points: Fraction) -> str:
        shown = (_outcome(name, "identifier") for name in ("FEEDBACK", *self.feedback.values()))
        score = _score("SCORE", points, is_human=not self.terms)
        most = _outcome("MAXSCORE", "float", number(points))
        return "\n".join((*self.responses, score, most, *self.outcomes, *shown))

    def processing(self) -> str:
        total = _set("SCORE", _tag("sum", *self.terms)) if self.terms else ""
        solution = _set("FEEDBACK", _SHOWN)
        return _tag("response-processing", *self.rules, total, solution)

    def _declare(
        self, name: str, cardinality: str, kind: str, right: Iterable[str], mapping: str = ""
    ) -> None:
        values = [_tag("value", value) for value in right]
        self.responses.append(
            f'<qti-response-declaration identifier="{name}" cardinality="{cardinality}" '
            f'base-type="{kind}">{_tag("correct-response", *values) if values else ""}{mapping}'
            "</qti-response-declaration>"
        )

    def _mapped(self, name: str, kind: str, worth: dict[str, int], points: Fraction) -> None:
        right = [key for key in worth if worth[key] > 0]
        entries = "".join(
            f'<qti-map-entry map-key="{key}" mapped-value="{value}"></qti-map-entry>'
            for key, value in worth.items()
        )
        mapping = f'<qti-mapping lower-bound="0" default-value="0">{entries}</qti-mapping>'
        self._declare(name, "multiple", kind, right, mapping)
        add = _set(self._count(name, points, len(right)), _about("map-response", name))
        self._if_answered(name, (_value("true", "boolean"), add))

    def _count(self, name: str, points: Fraction, out_of: int) -> str:
        count = f"{name}_RIGHT"
        self.outcomes.append(_outcome(count, "float", "0"))
        earned = _tag("product", _about("variable", count), _value(number(points)))
        self.terms.append(_tag("divide", earned, _value(out_of)) if out_of > 1 else earned)
        return count

    def _show(self, remark: Inlines) -> str:
        if not remark:
            return ""
        outcome = self.feedback.setdefault(remark, f"FEEDBACK{len(self.feedback) + 1}")
        return _set(outcome, _SHOWN)

    def _if_answered(self, response: str, *cases: tuple[str, str]) -> None:
        """Follows the first case that holds. Citolab would take an empty box for a zero."""
        branches = [_tag("response-else-if", test, action) for test, action in cases]
        self.rules.append(_tag("response-condition", _if_empty(response), *branches))


@cache
def _if_empty(response: str) -> str:
    return _tag("response-if", _tag("is-null", _about("variable", response)))


@lru_cache(maxsize=1024)
def _outcome(name: str, kind: str, default: str = "", attributes: str = "") -> str:
    return (
        f'<qti-outcome-declaration identifier="{name}" cardinality="single" base-type="{kind}"'
        f"{attributes}>{_tag('default-value', _tag('value', default)) if default else ''}"
        "</qti-outcome-declaration>"
    )


def _score(name: str, points: Fraction, is_human: bool) -> str:
    most = f' normal-maximum="{number(points)}"' if points else ""
    return _outcome(name, "float", "0", most + ' external-scored="human"' * is_human)
