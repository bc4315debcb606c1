"""Options that speak of other options, and so cannot be moved: "All of the above", "A and B".

The words are those of the languages of the papers' labels.
"""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache


def any_of(*words: str) -> str:
    """A pattern for any one of the words, which spaces divide."""
    return f"(?:{'|'.join(' '.join(words).split())})"


# Every word is in lower case, and has no accents.
_HOW_MANY = any_of(
    "all none both neither any either each one two three more some no",
    "alle[s]? keine[rs]? kein beide[sn]? nichts jede[rs]? zwei drei",
    "tod[ao]s? ningun[ao]? amb[ao]s cualquiera nada dos tres",
    "tout(?:es?)? tous aucune? deux trois rien",
    "tutt[eio] nessun[ao]? entramb[ei] niente due tre",
    "nenhuma? tudo duas dois qualquer",
)
_ABOVE = any_of(
    "above below previous(?:ly)? preceding foregoing aforementioned earlier mentioned",
    "oben obige[nrs]? (?:oben|vor)?genannten? vorherigen? vorigen? vorstehenden?",
    "vorangegangenen? vorhergehenden? anterior(?:es)? arriba mencionad[ao]s",
    "precedente?s? dessus dessous precedenti sopra suddett[ei] acima",
)
_ELSEWHERE = any_of(
    _ABOVE,
    "listed these those them others? davon diese[rs]? anderen? aufgefuhrten?",
    "est[ao]s ell[ao]s otr[ao]s demas ces celles ceux autres? quest[ei] altr[ei] elencat[ei]",
    "d?es[st][ao]s del[ae]s outr[ao]s demais",
)
_OPTIONS = any_of(
    "answers? options? choices? alternatives? statements? responses?",
    "antworten antwort(?:moglichkeiten)? aussagen? optionen moglichkeiten",
    "respuestas? opcion(?:es)? afirmacion(?:es)? reponses? propositions? affirmations? choix",
    "rispost[ae] opzion[ei] affermazion[ei] respostas? opc(?:ao|oes) alternativas? afirmacoes",
)
_PLACE = any_of(
    "first second third fourth last former latter erste[nr]? zweite[nr]? dritte[nr]? letzte[nr]?",
    "primer[ao]s? segund[ao] tercer[ao] ultim[aoei]s? premiere?s? deuxieme troisieme derniere?s?",
    "prim[aoei] second[ao] terz[ao] primeir[ao]s? terceir[ao]",
)
_FILLER = any_of(
    "the of are is and or nor but not only than just given correct true right wrong false",
    "incorrect apply applies valid possible",
    "der die das den von und oder weder noch sowohl als auch nur sind ist richtig falsch korrekt",
    "trifft treffen zu nicht de las? los? el y ni son es solo tanto como correct[ao]s?",
    "ciert[ao]s? verdader[ao]s? fals[aoei]s? les? des et ou sont n est ci ce qui seulement",
    "correcte?s? vraie?s? fausses? exacte?s? bonnes? justes? fois delle dei degli di ed ne sia",
    "che sono corrett[aeio] ver[aeio] esatt[ae] giust[ae] il i dos as os sao estao esta nem",
    "apenas somente corret[ao]s? cert[ao]s? verdadeir[ao]s?",
)
_KNOWN = re.compile("|".join([_HOW_MANY, _ELSEWHERE, _OPTIONS, _PLACE, _FILLER, "[a-ho1-8]"]))
_OF_ALL = re.compile(
    rf"\b{_HOW_MANY}\b.*\b(?:{_ELSEWHERE}|{_OPTIONS})\b|\b{_OPTIONS} {_ELSEWHERE}\b"
    rf"|\b{_ELSEWHERE} (?:{_OPTIONS}|{_HOW_MANY})\b"
    rf"|^{_HOW_MANY} (?:\w+ )+(?:corre|richtig|true|vrai|ver|ci?ert)"
)
# Whatever else the option says, these can only mean the other options.
_PLAINLY = re.compile(
    rf"\b{_HOW_MANY} (?:of )?the (?:above|below|foregoing)\b"
    rf"|^{_HOW_MANY} (?:\w+ ){{0,3}}"
    r"(?:above|listed|anteriores|ci dessus|precedente?s|precedenti|acima)$"
    r"|^(?:alle|keine[rs]?) (?:\w+ ){0,2}(?:genannten|obigen)\b|^n d a$|^nda$"
    # A lone "None" or "Two" may be an answer of its own, but these cannot.
    r"|^(?:both|n?either|all (?:three|four)|beide[sn]?|keine[rs]? von beiden|alle (?:drei|vier)"
    r"|amb[ao]s|l[ao]s (?:dos|tres)|(?:tous |toutes )?les (?:deux|trois)|entramb[ei]"
    r"|[ao]s d(?:ua|oi)s"
    r"|(?:aucune?|ningun[ao]|nessun[ao]|nenhuma?)(?:(?: \w+){1,2} (?:deux|dos|due|dois|duas))?)$"
)
_BY_NUMBER = re.compile(rf"\b{_OPTIONS} [1-8](?: \w+)? [1-8]\b")
_BY_PLACE = re.compile(
    rf"\b{_PLACE}\b.*\b(?:{_HOW_MANY}|{_PLACE}|{_OPTIONS})\b|\b(?:{_HOW_MANY}|{_OPTIONS})\b.*\b{_PLACE}\b"
)
_MOST_WORDS = 14


@lru_cache(maxsize=8192)
def _reference(text: str) -> str:
    """A way of `referring`, with the letters themselves after a #. Empty if there is none."""
    if text.count(" ") > _MOST_WORDS or "$" in text:
        return ""
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text))
    typed = re.findall(r"\w+", bare)
    words = " ".join(typed).lower()
    way = "above" if re.search(rf"\b{_ABOVE}\b|^n ?d ?a$", words) else "all"
    if _PLAINLY.search(words):
        return way
    if not all(map(_KNOWN.fullmatch, words.split())) or re.search(r"[^\w\s.,;()&+/'’-]", bare):
        return ""
    letters = _letters(typed)
    is_algebra = re.search(r"[-/]|\w\(|^[a-h] ?\+", bare)
    if not is_algebra and (letters[1:] or (letters and re.search(rf"\b{_OPTIONS}\b", words))):
        return f"#{letters}"
    if _BY_PLACE.search(words) or _BY_NUMBER.search(words):
        return "place"
    return way if _OF_ALL.search(words) else ""


def _letters(typed: Sequence[str]) -> str:
    """The options' letters among the words, of which "e" and "a" may be "and" and "the"."""
    letters = [word for word in typed if re.fullmatch("[a-hA-H]", word)]
    if any(letter.isupper() and letter != "A" for letter in letters):
        letters = [letter for letter in letters if letter.isupper()]
    elif letters[2:] and letters[-2] == "e":
        del letters[-2]
    found = "".join(dict.fromkeys(letters)).lower()
    return "" if set(found) <= set("ae") else found


def referring(texts: Sequence[str]) -> dict[int, str]:
    """By its index, how each option that speaks of others does so.

    It speaks of "all" the others, of those "above" it, or of some by "place" or by "letter".
    """
    found: dict[int, str] = {}
    for index, kind in enumerate(map(_reference, texts)):
        plain = [text for at, text in enumerate(texts[:index]) if at not in found]
        if kind.startswith("#"):
            # Beside "Only A" and "Only B", the letters are the names of things.
            are_names = any(
                re.search(rf"(?:^|^\w+ )[{kind[1:].upper()}]\b(?: \w+)?$", one) and len(one) < 8
                for one in plain
            )
            if all(ord(letter) - ord("a") < index for letter in kind[1:]) and not are_names:
                found[index] = "letter"
        elif kind in ("all", "above") or (kind and plain[1:]):
            found[index] = kind
    return found


@lru_cache(maxsize=4096)
def closing(texts: tuple[str, ...]) -> tuple[int, ...]:
    """The indices of the options that must end the list, in this order, after any shuffle."""
    found = referring(texts)
    plain = [at for at in range(len(texts)) if at not in found]
    # Before a closing "None of the above", the others may come in any order.
    are_free = all(
        way == "all" or (way == "above" and not (plain and plain[0] < at < plain[-1]))
        for at, way in found.items()
    )
    return tuple(found if are_free else range(len(texts)))
