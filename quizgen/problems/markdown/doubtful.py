"""Answers that only look like one number: 0110, 2,3 and {a} + {b}."""

import re

from quizgen.problems.markdown.lines import CODE, SlipError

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


def is_a_code(typed: str) -> bool:
    """Whether each digit counts, as in a bit pattern with a leading zero or an IP address."""
    return bool(_CODE_OF_DIGITS.fullmatch(typed.strip("*`$. ")))


def refuse_two_numbers(line: int, typed: str, question: str) -> None:
    """A comma is a decimal mark, unless the question may be asking for two numbers."""
    pair = _PAIR.fullmatch(typed.strip("*`$. "))
    if not pair or _ONE.search(re.sub(r"[(\[{]\d+(?:,\d+)+[)\]}]", "", question)):
        return
    if _SEVERAL.search(question) or _SOLVES_A_POWER.search(question):
        raise SlipError(
            line,
            f"`{pair[1]},{pair[2]}` can be read two ways. For one number, write "
            f"`Answer: {pair[1]}.{pair[2]}`. For two, write `Model answer: {pair[1]}, {pair[2]}`, "
            "or ask each in a part of its own.",
        )


def refuse_variables(line: int, typed: str) -> None:
    """Other tools put a value in place of {n}, and work out the answer from it."""
    text = re.sub(rf"{CODE}|\$[^$]*\$", "", typed)
    is_sum = re.search(rf"{_VARIABLE}\)* ?(?:[-+*/^]|\*\*) ?{_OPERAND}", text)
    if is_sum or re.search(rf"(?:\{{=|[\w)}}] ?[-+*/] ?|[a-z]{{2}}\(){_VARIABLE}", text):
        raise SlipError(
            line,
            "this looks like a formula with variables, but a Markdown question has fixed numbers. "
            "Write the numbers in, or write the problem in Python. If students are to write the "
            "formula, put it after `Model answer:`.",
        )
