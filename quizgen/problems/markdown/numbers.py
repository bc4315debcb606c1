"""An answer such as `9.8 ± 2% m/s²`."""

import re
from dataclasses import dataclass, replace
from fractions import Fraction

from quizgen.content.scripts import with_scripts
from quizgen.core import limits
from quizgen.core.exact import places_needed
from quizgen.problems.markdown.lines import SlipError

FORMS = "Write it as `12`, `3.14`, `1.8 × 10^-5`, `9.8 ± 0.1 m/s` or `250 ± 2%`."

_PLAIN_SIGNS = {
    r"(?<=10) ?(?:\^|\*\*) ?(?:\(([-+]?\d+)\))?": r"^\1",
    r"\\pm|\+ ?/? ?-": "±",
    r"\\times|\\cdot|(?<=\d) ?[xX*·⋅] ?(?=10)": "×",
    r"\\(?=[%$])|\\,|\{(?=[-+\d,])|(?<=[\d,])\}": "",
    r"(?:^|(?<=±)) ?([-+]?)(?=10(?:\^|⁻?[⁰¹²³⁴-⁹]))": r"\g<1>1×",
}
_NUMBER = re.compile(
    r"(?P<sign>[-+]?) ?(?P<currency>[$£€]?)"
    r"(?P<digits>\d{1,3}(?: \d{3})+(?!\d)(?:[.,]\d+)?|\d*(?:[.,]\d+)+|\d+)"
    r"(?: ?/ ?(?P<under>\d+)|(?:[eE]| ?× ?10\^)(?P<power>[-+]?\d+)"
    r"| ?× ?10(?P<raised>⁻?[⁰¹²³⁴-⁹]+))?",
    re.ASCII,
)
_LOWERED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
_LABEL = re.compile(r"(\$[^$]+\$|[^\W\d][\w ']{0,20}?) ?[=≈] ?")
# A unit is printed on the paper, so a remark or a second answer must not pass for one.
_WORD = r"(?:[^\W\d_]|[°%$£€/·*()²³¹⁰⁴-⁹⁻]|(?<=[^\W\d])\^?-?\d(?!\d))+"
_UNIT = re.compile(rf"(?!\(|(?:or|and|to|as|is|if|because|exactly)\b){_WORD}(?: (?:per )?{_WORD})?")
# Against a number, most letters could as well be an orbital, a formula or algebra: 4s, 2N, 2mg.
_PLAINLY_A_UNIT = re.compile(
    r"(?:k[gmJW]|kPa|[cmn]m|mL|[µμ][a-zA-Z]|[kMG]?Hz|m?mol|min|[mg]/[a-zA-Z]+)(?![a-zA-Z])"
)
_FORMULA = re.compile(r"\S*(?:[₀-₉]|[A-Z][a-z]?\d)")
_LARGEST_POWER = 40
_DECIMALS_OF_A_FRACTION = 3


@dataclass(frozen=True)
class Quantity:
    value: Fraction
    decimals: int | None
    figures: int | None
    tolerance: Fraction | None
    label: str
    unit: str
    signed: bool
    typed_figures: int | None
    """How many significant figures it shows, if it has a decimal point."""


@dataclass(frozen=True)
class _Typed:
    value: Fraction
    decimals: int | None
    figures: int | None
    unit: str
    typed_figures: int | None = None


def read_quantity(line: int, typed: str) -> Quantity:
    """Without a tolerance, a number is asked to as many digits as it is typed with."""
    text = re.sub(r"[−–—]", "-", with_scripts(typed)).removesuffix(".").strip("*` ")
    if text.count("$") == 2 and (formula := re.fullmatch(r"\$(.*\S)\$((?: [^=≈]*)?)", text)):
        text = formula[1] + formula[2]
    label = _LABEL.match(text)
    text = text[label.end() :] if label else text.lstrip("≈~ ")
    for sign, plain in _PLAIN_SIGNS.items():
        text = re.sub(sign, plain, text)
    first, has_tolerance, second = re.sub(r"\( ?(±[^()]*)\)", r"\1", text).partition("±")
    number = _read(line, first.strip(), typed)
    quantity = Quantity(
        number.value,
        number.decimals,
        number.figures,
        None,
        label[1] if label else "",
        number.unit,
        first.lstrip().startswith("+"),
        number.typed_figures,
    )
    if not has_tolerance:
        return quantity
    margin = _read(line, second.strip(), typed)
    tolerance, unit = margin.value, margin.unit
    if unit.startswith("%"):
        if number.unit == "%":
            raise SlipError(
                line, "a percentage of a percentage can be read two ways. Write `45% ± 2`."
            )
        if not number.value:
            raise SlipError(line, "a percentage of 0 is 0. Give the tolerance as a number.")
        tolerance, unit = abs(number.value) * tolerance / 100, unit[1:].strip()
    if margin.value < 0:
        raise SlipError(line, "a tolerance cannot be negative.")
    if unit and number.unit and unit != number.unit:
        raise SlipError(line, f"the answer is in {number.unit}, and its tolerance in {unit}.")
    return replace(quantity, decimals=None, tolerance=tolerance, unit=number.unit or unit)


def _read(line: int, text: str, whole: str) -> _Typed:
    found = _NUMBER.match(text) if len(text) <= limits.NUMBER_CHARACTERS else None
    rest = text[found.end() :] if found else ""
    is_algebra = re.match(r"(?:pi|π|st|nd|rd|th)\b|[/*(]| ?[·⁻⁰¹²³⁴-⁹]", rest)
    if not found or is_algebra or (rest and not _UNIT.fullmatch(rest.strip())):
        raise SlipError(
            line,
            f"cannot read `{whole:.60}` as a number. {FORMS} A long unit goes on a `Unit:` line, "
            "and an answer to be marked by hand after `Model answer:`.",
        )
    touches = rest[:1].isalnum() and not _PLAINLY_A_UNIT.match(rest)
    if touches or _FORMULA.match(rest.strip()):
        apart = f"put `Unit: {rest.strip()}` on a line of its own"
        if not _FORMULA.match(rest.strip()):
            apart = f"leave a space: `{found[0]} {rest}`"
        raise SlipError(
            line,
            f"`{whole:.60}` can be read two ways. As a number with a unit, {apart}. For students "
            f"to write it all, write `Model answer: {whole:.60}`.",
        )
    digits = _with_a_point(line, found["digits"])
    power = int((found["power"] or found["raised"] or "0").translate(_LOWERED))
    under = int(found["under"] or 1)
    figures = len(digits.replace(".", "").lstrip("0"))
    places = len(digits.partition(".")[2])
    if not under:
        raise SlipError(line, "this divides by zero.")
    if max(figures, places, len(str(under))) > limits.SET_DIGITS or abs(power) > _LARGEST_POWER:
        raise SlipError(
            line,
            f"a number may have {limits.SET_DIGITS} digits, and a power of ten up to "
            f"{_LARGEST_POWER}, as in 6.02e23.",
        )
    value = Fraction(found["sign"] + digits) * Fraction(10) ** power / under
    unit = rest.strip() or found["currency"]
    if power and value:
        return _Typed(value, None, figures, unit)
    if under > 1:
        ends = places_needed(value, 6) is not None
        needed = (
            _DECIMALS_OF_A_FRACTION + len(str(value.denominator // abs(value.numerator or 1))) - 1
        )
        return _Typed(value, None if ends else needed, None, unit)
    return _Typed(value, places or None, None, unit, figures if places and value else None)


def _with_a_point(line: int, digits: str) -> str:
    """The digits with no marks but a decimal point."""
    if re.fullmatch(r"[1-9]\d{0,2},\d{3}", digits):
        whole, rest = digits.split(",")
        raise SlipError(
            line, f"{digits} can be read two ways: write {whole}{rest} or {whole}.{rest}."
        )
    digits = digits.replace(" ", "")
    if re.fullmatch(r"\d*[.,]?\d+", digits):
        return digits.replace(",", ".")
    for group, point in (",.", ".,"):
        if re.fullmatch(rf"[1-9]\d{{0,2}}(?:[{group}]\d{{3}})+(?:[{point}]\d+)?", digits):
            return digits.replace(group, "").replace(",", ".")
    raise SlipError(line, f"cannot read `{digits}` as a number. {FORMS}")
