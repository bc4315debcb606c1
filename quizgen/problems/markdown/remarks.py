"""Telling a unit, which is printed beside the answer box, from the rest of the answer."""

import re

# Directions, changes and verdicts, in the languages of the papers' labels.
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


def unit_and_remark(words: str, question: str) -> tuple[str, str]:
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
