"""A question whose answer is a number, such as `9.8 ± 2% m/s²`, or only looks like one."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from typing import Any

from sympy import Rational

from quizgen.content.compose import Content
from quizgen.content.helpers import unit_text
from quizgen.content.typography import with_scripts
from quizgen.content.values import Verbatim
from quizgen.core import limits
from quizgen.core.errors import QuizgenError
from quizgen.core.exact import places_needed
from quizgen.parts.definitions import Part
from quizgen.parts.kinds.number import Number
from quizgen.parts.kinds.written import NumberInWords
from quizgen.parts.replies.numbers import read_number
from quizgen.problems.markdown.body import Body, LabelledText, Settings
from quizgen.problems.markdown.lines import BY_HAND, CODE, FIGURES, OF_A_NUMBER, AtLine, SourceLine
from quizgen.problems.markdown.text import phrase, phrase_at

DEFAULT_RUBRIC = {"Agrees with the model answer": 1}
_FEW_WORDS = 4
_CHEMICAL = re.compile(r"(?:[(\[]*[A-Z][a-z]?[\d₀-₉)\]]*+)++[⁰¹²³⁴-⁹]*[⁺⁻+−-]?(?: ?\([a-z]+\))?\.?")
_FIGURES_AFTER = re.compile(
    r"(?i),? [(\[]?(?:to )?(\d+) ?"
    r"(?:s\.? ?f|sig\.? ?figs?|significant (?:figure|digit)s?)\.?[)\]]?\.?$"
)


@dataclass(frozen=True)
class TypedNumber:
    value: Fraction
    unit: str
    decimals: int | None = None
    figures: int | None = None
    typed_figures: int | None = None
    """How many significant figures it shows, if it has a decimal point."""
    tolerance: Fraction | None = None
    label: str = ""
    signed: bool = False


def means_a_number(typed: str) -> bool:
    """Yes if in doubt: a wrong yes gives a message, but a wrong no silently gives an essay."""
    text = with_scripts(typed)
    if _CHEMICAL.fullmatch(text.strip("*")):
        return False
    if re.match(r"(?!\d+[.)] )(?:\S+ ?[=≈] ?)?\W{0,4}\d", text):
        return True
    return len(text.split()) <= _FEW_WORDS and any(map(str.isdecimal, text))


def number_part(body: Body, question: str, settings: Settings) -> Callable[..., Part]:
    """A number, or a short answer if a box for a number could not take all of it."""
    answer = body.fields["answer"]
    is_set = any(label in body.fields for label in OF_A_NUMBER)
    if not is_set:
        _refuse_two_numbers(answer, answer.value, question)
    number, remark = _number(body, question, settings)
    if not remark and (is_set or not _is_a_code(answer.value)):
        return number
    whole = phrase(answer.lines)

    def make(*args: Any, solution: list[Content], **options: Any) -> Part:
        as_number = number(*args, solution=[whole, *solution], **options)
        if is_set:
            return as_number
        return NumberInWords(
            *args,
            answer=[whole],
            rubric=DEFAULT_RUBRIC.copy(),
            space=3 if remark else 1,
            solution=solution,
            as_number=as_number,
            may_be_a_choice=bool(remark),
            **options,
        )

    return make


def _number(body: Body, question: str, settings: Settings) -> tuple[Callable[..., Number], str]:
    """The part, and any remark after its unit, which students must not see."""
    answer, figures = body.fields["answer"], body.fields.get(FIGURES)
    typed = answer.value
    if after := _FIGURES_AFTER.search(typed):
        if figures:
            raise figures.error("the answer already gives its significant figures.")
        typed = typed[: after.start()]
        figures = LabelledText(answer.number, FIGURES, [SourceLine(answer.number, after[1])])
    number = _read_quantity(answer, typed)
    if own := body.fields.get("tolerance"):
        if number.tolerance is not None:
            raise own.error("the answer already has a tolerance.")
        margin = re.sub(r"^(?:±|\+ ?/? ?[-−–]) ?", "", own.value)
        number = _read_quantity(own, f"{typed.removesuffix('.')} ± {margin}")
    symbol, remark = _unit_and_remark(number.unit, question)
    unit: str = Verbatim(unit_text(symbol)) if symbol else ""
    if own := body.fields.get("unit"):
        if unit:
            raise own.error(f"the answer already has the unit {unit}.")
        unit = phrase_at(own, unit_text(with_scripts(own.value)))
    label = phrase_at(answer, number.label) if number.label else ""
    more: dict[str, Any] = {"decimals": number.decimals, "figures": number.figures}
    if figures and not body.says_as_typed():
        more = {"figures": _figures(figures, number)}
    elif (figures or settings.figures_as_typed) and number.typed_figures:
        more = {"figures": number.typed_figures}
    elif figures and not number.figures:
        raise figures.error("the answer has no decimal point, so say how many figures.")
    if number.tolerance is not None:
        more["tolerance"] = Rational(number.tolerance)
    more |= {"label": label, "unit": unit, "signed": number.signed}
    return partial(Number, answer=Rational(number.value), **more), remark


def _figures(field: LabelledText, number: TypedNumber) -> int:
    found = re.fullmatch(r"([1-9][0-9]?)\.?", field.value)
    if not found or int(found[1]) > limits.SET_DIGITS:
        raise field.error(
            f"significant figures must be a number from 1 to {limits.SET_DIGITS}, or `as typed`."
        )
    if not number.value:
        raise field.error("0 has no significant figures.")
    return int(found[1])


_FORMS = "Write it as `12`, `3.14`, `1.8 × 10^-5`, `9.8 ± 0.1 m/s` or `250 ± 2%`."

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


def _read_quantity(at: AtLine, typed: str) -> TypedNumber:
    """Without a tolerance, a number is asked to as many digits as it is typed with."""
    text = re.sub(r"[−–—]", "-", with_scripts(typed)).removesuffix(".").strip("*` ")
    if text.count("$") == 2 and (formula := re.fullmatch(r"\$(.*\S)\$((?: [^=≈]*)?)", text)):
        text = formula[1] + formula[2]
    label = _LABEL.match(text)
    text = text[label.end() :] if label else text.lstrip("≈~ ")
    for sign, plain in _PLAIN_SIGNS.items():
        text = re.sub(sign, plain, text)
    first, has_tolerance, second = re.sub(r"\( ?(±[^()]*)\)", r"\1", text).partition("±")
    number = _number_and_unit(at, first.strip(), typed)
    number = replace(number, label=label[1] if label else "", signed=first.lstrip().startswith("+"))
    if not has_tolerance:
        return number
    margin = _number_and_unit(at, second.strip(), typed)
    tolerance, unit = margin.value, margin.unit
    if unit.startswith("%"):
        if number.unit == "%":
            raise at.error("this tolerance can be read in two ways. Leave out its %: `45% ± 2`.")
        if not number.value:
            raise at.error("a percentage of 0 is 0. Give the tolerance as a number.")
        tolerance, unit = abs(number.value) * tolerance / 100, unit[1:].strip()
    if margin.value < 0:
        raise at.error("a tolerance cannot be negative.")
    if unit and number.unit and unit != number.unit:
        raise at.error(f"the answer is in {number.unit}, but its tolerance in {unit}.")
    return replace(number, decimals=None, tolerance=tolerance, unit=number.unit or unit)


def _number_and_unit(at: AtLine, text: str, whole: str) -> TypedNumber:
    found = _NUMBER.match(text) if len(text) <= limits.NUMBER_CHARACTERS else None
    rest = text[found.end() :] if found else ""
    is_algebra = re.match(r"(?:pi|π|st|nd|rd|th)\b|[/*(]| ?[·⁻⁰¹²³⁴-⁹]", rest)
    if not found or is_algebra or (rest and not _UNIT.fullmatch(rest.strip())):
        raise at.error(
            f"cannot read `{whole:.60}` as a number. {_FORMS} Put a long unit on a `Unit:` line. "
            f"{BY_HAND}"
        )
    touches = rest[:1].isalnum() and not _PLAINLY_A_UNIT.match(rest)
    if touches or _FORMULA.match(rest.strip()):
        apart = f"put `Unit: {rest.strip()}` on a line of its own"
        if not _FORMULA.match(rest.strip()):
            apart = f"leave a space: `{found[0]} {rest}`"
        raise at.error(
            f"`{whole:.60}` can be read in two ways. If it is a number with a unit, {apart}. "
            f"If students must write all of it, write `Model answer: {whole:.60}`."
        )
    size, places = _size_and_places(at, found["digits"])
    power = int((found["power"] or found["raised"] or "0").translate(_LOWERED))
    under = int(found["under"] or 1)
    figures = len(re.sub(r"\D", "", found["digits"]).lstrip("0"))
    if not under:
        raise at.error("this divides by zero.")
    if max(figures, places, len(str(under))) > limits.SET_DIGITS or abs(power) > _LARGEST_POWER:
        raise at.error(
            f"a number can have at most {limits.SET_DIGITS} digits, and a power of ten of at most "
            f"{_LARGEST_POWER}."
        )
    value = (-size if found["sign"] == "-" else size) * Fraction(10) ** power / under
    unit = rest.strip() or found["currency"]
    if power and value:
        return TypedNumber(value, unit, figures=figures)
    if under > 1:
        ends = places_needed(value, 6) is not None
        zeros = len(str(value.denominator // abs(value.numerator or 1))) - 1
        return TypedNumber(value, unit, None if ends else _DECIMALS_OF_A_FRACTION + zeros)
    return TypedNumber(
        value, unit, places or None, typed_figures=figures if places and value else None
    )


def _size_and_places(at: AtLine, digits: str) -> tuple[Fraction, int]:
    """Points, commas and spaces mean what they do in a student's answer."""
    try:
        size, *others = read_number(digits.replace(" ", ""))
    except QuizgenError:
        raise at.error(f"cannot read `{digits}` as a number. {_FORMS}") from None
    if others:
        whole, rest = digits.split(",")
        raise at.error(f"{digits} can be read in two ways. Write {whole}{rest} or {whole}.{rest}.")
    last = re.search(r"[.,](\d+)$", digits)
    is_whole = size and size == int(re.sub(r"\D", "", digits))
    return size, len(last[1]) if last and not is_whole else 0


# Directions, changes and judgements, in the languages of the papers' labels.
_REMARK = re.compile(
    r"(?i)(?:up|down|left|right|in|out|for|back|on|off)(?:wards?|hill|stream|field)|forwards?"
    r"|up|down|left|right|away|ahead|behind|above|below|(?:anti|counter)?clockwise|c?cw"
    r"|(?:north|south)(?:east|west)?(?:wards?)?|(?:east|west)(?:wards?)?"
    r"|(?:in|de)creas\w+|rise|fall|drop|gain(?:ed)?|loss|lost|profit|surplus|deficit|shortage|growth"
    r"|more|less|fewer|higher|lower|(?:fast|slow|larg|small|bigg|long|short|earli|lat)er|early|late"
    r"|(?:old|young|heavi|light|great|cheap|dear|warm|cool|hott|cold|strong|weak|tall)er"
    r"|reduction|released|absorbed|e(?:xo|ndo)thermic|attractive|repulsive|tension|compression"
    r"|(?:in)?elastic|positive|negative|acidic|basic|alkaline|m(?:ax|in)imum|debit|credit|bce?"
    r"|(?:auf|ab|vor|rück)wärts|oben|unten|links|rechts|(?:nord|süd|ost|west)(?:en|lich)|nördlich"
    r"|südlich|östlich|zunahme|abnahme|anstieg|rückgang|gewinn|verlust|mehr|weniger"
    r"|arriba|abajo|izquierda|derecha|norte|sur|o?este|aumento|disminución|ganancia|pérdida|más"
    r"|menos|haut|bas|gauche|droite|nord|sud|est|ouest|hausse|baisse|augmentation|diminution|perte"
    r"|plus|moins|giù|sinistra|destra|ovest|diminuzione|calo|perdita|guadagno|più|meno"
    r"|acima|abaixo|esquerda|direita|sul|leste|diminuição|redução|queda|lucro|prejuízo|mais"
)
_COMPASS = re.compile(r"[NS][EW]?|[EW]|[NSEW]{3}")
_GOES_SOMEWHERE = re.compile(r"[kc]?m(?:/[sh]²?)?|mph|miles?|knots?|N|°|degrees")
_SYMBOL = re.compile(
    r"(?:[kMGcmµμnp]?(?:[mgsNJWVAKLlCFΩT]|Pa|Hz|mol|eV|cal)|h|min|atm|bar|ppm|mph|rad)"
    r"(?:\^?[-⁻]?[\d¹²³⁴]|/.*|·.*)?|[%°$£€].*|newtons?|joules?|met(?:re|er)s?|volts?|watts?"
)
_SECOND_OF_A_UNIT = re.compile(
    r"(?i)(?:kilo|centi|milli)?(?:met(?:re|er)|lit(?:re|er)|gram|second|minute|hour|day|week|month"
    r"|year|mole?|joule|newton|volt|watt|kelvin|point|unit|cell|molecule|atom|photon|particle)s?"
    r"|squared|cubed|celsius|centigrade|fahrenheit|torr|mmol|kmol|kcal|each|total|approx\w*|rounded"
)
_PLAIN_WORD = re.compile(r"[^\W\d_][a-zà-ÿ]{3,}")


def _unit_and_remark(words: str, question: str) -> tuple[str, str]:
    """`N` and `downwards` for "N downwards", but "kg m/s" and "percentage points" whole."""
    first, _, rest = words.partition(" ")
    if _REMARK.fullmatch(first.strip("*")) and not _counts_what_is_asked(words, question):
        return "", words
    second = rest.strip("()*")
    if not rest or rest.startswith("per "):
        return words, ""
    is_bearing = _GOES_SOMEWHERE.fullmatch(first) and _COMPASS.fullmatch(second)
    # "5 g glucose" tells nothing to a student who was asked for the mass of glucose.
    is_new = (
        _SYMBOL.fullmatch(first)
        and _PLAIN_WORD.fullmatch(second)
        and not _SECOND_OF_A_UNIT.fullmatch(second)
        and (second.lower() not in question.lower() or _is_offered(second, question))
    )
    is_remark = _REMARK.fullmatch(second) and not _counts_what_is_asked(second, question)
    return (first, rest) if is_remark or is_bearing or is_new else (words, "")


def _counts_what_is_asked(words: str, question: str) -> bool:
    """As "3 right angles" does for "How many right angles…", or "5 kJ released" for "How much…"."""
    asked = rf"(?i)\bhow (?:many|much|far)\b[^.?]*\b{re.escape(words)}\b"
    return bool(re.search(asked, question)) and not _is_offered(words, question)


def _is_offered(word: str, question: str) -> bool:
    """Whether the question gives the word as one of two to choose from."""
    either, word = "(?: (?:or|oder|ou?) |/)", re.escape(word)
    return bool(re.search(rf"(?i)\b{word},?{either}|{either}(?:\w+ )?{word}\b", question))


_CODE_OF_DIGITS = re.compile(r"0\d+(?: \d{3})*|(?:(?:25[0-5]|2[0-4]\d|1\d\d)(?:\.|$)){4}")
_PAIR = re.compile(r"(?:\w+ ?= ?)?([-−+]?\d+),(\d+)")
# The word lists are in the languages of the papers' labels.
_SEVERAL = re.compile(
    r"(?i)\b(?:roots|solutions|zeroe?s|eigenvalues|intercepts|coordinates|factors|divisors|indices"
    r"|(?:what|which|all|both|two|the) (?:\w+ )?(?:values|numbers|points|integers|lines|positions)"
    r"|what are|which \w+s (?:are|have|contain)|commas?|factori[sz]e|^list"
    r"|nullstellen|lösungen|wurzeln|eigenwerte|koordinaten|welche werte|raíces|soluciones|ceros"
    r"|coordenadas|racines|zéros|coordonnées|radici|soluzioni|zeri|coordinate di|raízes|soluções)\b"
)
_SOLVES_A_POWER = re.compile(
    r"(?i)\b(?:solve|löse|resuelv|résol|résoud|risolv|resolv|for which|for what|find \W?[a-z]\b)"
    r".*(?:[a-z)](?:\^\{?[2-4]|\*\*[2-4]|[²³⁴])|\)\s?\(|\|.+\|)"
)
_ONE = re.compile(
    r"(?i)\d,\d|\b(?:sum|product|mean|average|median|ratio|difference|distance|probability|decimal"
    r"|round|larger|largest|smaller|smallest|positive (?:root|solution)\b|summe|produkt|mittel"
    r"|größ|kleiner|suma|media|mayor|menor|somme|produit|moyenne|somma|prodotto|soma|produto|média)"
)
_VARIABLE = r"(?<![\w^_}\\])\{=?\{?[A-Za-z_]\w*\}"
_OPERAND = r"[\w({\[]"


def _is_a_code(typed: str) -> bool:
    """Whether each digit counts, as in a bit pattern with a leading zero or an IP address."""
    return bool(_CODE_OF_DIGITS.fullmatch(typed.strip("*`$. ")))


def _refuse_two_numbers(at: AtLine, typed: str, question: str) -> None:
    """A comma is a decimal mark, unless the question may be asking for two numbers."""
    pair = _PAIR.fullmatch(typed.strip("*`$. "))
    if not pair or _ONE.search(re.sub(r"[(\[{]\d+(?:,\d+)+[)\]}]", "", question)):
        return
    if _SEVERAL.search(question) or _SOLVES_A_POWER.search(question):
        raise at.error(
            f"`{pair[1]},{pair[2]}` can be read in two ways. For one number, write "
            f"`Answer: {pair[1]}.{pair[2]}`. For two, write `Model answer: {pair[1]}, {pair[2]}`, "
            "or ask each in a part of its own."
        )


def refuse_variables(at: AtLine, typed: str) -> None:
    """Other tools put a value in place of {n}, and work out the answer from it."""
    text = re.sub(rf"{CODE}|\$[^$]*\$", "", typed)
    is_sum = re.search(rf"{_VARIABLE}\)* ?(?:[-+*/^]|\*\*) ?{_OPERAND}", text)
    if is_sum or re.search(rf"(?:\{{=|[\w)}}] ?[-+*/] ?|[a-z]{{2}}\(){_VARIABLE}", text):
        raise at.error(
            "this looks like a formula with variables, but a Markdown question has fixed numbers. "
            "Replace the variables, or write the problem in Python. If students must write the "
            "formula, put it after `Model answer:`."
        )
