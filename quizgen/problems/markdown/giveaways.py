"""Removing the marks with which an author shows which options are right: ✓, bold, an arrow."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import compress

from quizgen.content import tree
from quizgen.content.appearance import appearance
from quizgen.content.literal import SPECIAL_NAME
from quizgen.content.parsed import Parsed
from quizgen.problems.markdown.lines import CODE, Line
from quizgen.problems.markdown.prose import phrase

_Unmarked = Callable[[str], str]

# The word lists are in the languages of the papers' labels.
_RIGHT = (
    r"(?:the )?(?:correct|right)(?: answer| one| option)?|answer|key|true|this(?: one)?"
    r"|richtig(?:e antwort)?"
    r"|korrekt|lösung|(?:respuesta |resposta |risposta )?(?:correct|corret?t|giust|cert|esatt)[ao]"
    r"|correcte|(?:bonne )?réponse(?: correcte)?|juste"
)
_WRONG = (
    r"wrong(?: answer)?|incorrect[aoe]?|distractor|falsch|faux|fausse|mauvaise réponse|fals[ao]"
    r"|incorret[ao]|sbagliat[ao]|errat[ao]|errad[ao]"
)
# These may be what the option says, as in "Ventricle (right)".
_TWO_WAYS = re.compile(
    r"(?i)\W*(?:right|key|true|answer|this|lösung|juste|falsch|faux|fausse|fals[ao])\W*"
)
_TICKS, _CROSSES = "✓✔√☑✅🗸", "✗✘✕✖❌❎☒"
_ARROW = r"(?:<[-–—=]+|[←⟵⬅⇐👈]\ufe0f?[-–—]*|<{2,})"
_MAY_HAVE_A_MARK = re.compile(r"[^\w\s.,']|_|CORRECT")
_STAR = re.compile(r"(?<![\\*]) ?(?:\(\*\)|\*{1,3})$|^(?:\(\*\) ?|\* |\*(?=[A-ZÀ-Þ\d]))")
_STAR_IS_MEANT = re.compile(
    r"(?:^|[\s(])(?:[^\W\d]\w?|char|int|long|short|void|float|double|bool|SELECT|FILE|import)\s?\*+$"
    r"|[)\].;=|\\_/]\*+$(?<![a-z]{3}\.\*)"
)
_ABOUT_STARS = re.compile(
    r"(?i)\*|asterisk|pointer|wildcard|\bglob\b|regular expression|regex|kleene"
)
_ABOUT_TYPE = re.compile(r"(?i)\b(?:bold|markdown|html|tags?|underlined?|stress(?:ed)?|vectors?)\b")
_ABOUT_NAMES = re.compile(
    r"(?i)\b(?:italic|[ck]ursiv|corsiv|itálic|genus|genera\b|species|genes?\b|binomial|latin|taxon"
    r"|scientific name|title|gattung|g[éêe]nero|genre|espèce|esp[eé]cie|specie)"
)
_SPECIES = re.compile(r"[*_](?:[A-Z]\.|[A-Z][a-z]+) [a-z]+(?:[aeiox]|[uie]s|um|ns|er)[*_]\.?")
_TAG = re.compile(r"(?i)<(u|b|i|em|strong|ins|mark|s|del)>(.+)</\1>|(==|~~|\+\+)(\S.*\S|\S)\3")
_BOLD_FORMULA = re.compile(r"\$\\(?:boxed|mathbf|boldsymbol|underline|textbf)\{([^$]*)\}\$")


def without_giveaways(lines: Sequence[Line], rights: Sequence[bool], question: str) -> list[Parsed]:
    """The options' texts, without any mark that sets the right ones apart from the wrong.

    Each keeps the source that was typed, marks and all.
    """
    read = [phrase([line]) for line in lines]
    typed = list(map(str, read))
    wrongs, texts = [not right for right in rights], typed
    if re.search(SPECIAL_NAME, " ".join([question, *typed])):
        texts = [one.replace("_", r"\_") if re.fullmatch(r"_\w+_", one) else one for one in typed]
    # Twice, since one mark may wrap another, as in **Paris ✓**.
    for _ in range(2):
        for marked, others in ((rights, wrongs), (wrongs, rights)):
            if not any(map(_MAY_HAVE_A_MARK.search, compress(texts, marked))):
                continue
            for unmarked in _marks(texts, marked is rights, question):
                bare = [unmarked(text).strip() or text for text in texts]
                changed = [old != new for old, new in zip(texts, bare, strict=True)]
                is_telling = any(changed) and not any(map(all, zip(changed, others, strict=True)))
                if is_telling and _are_distinct(lines, bare):
                    texts = bare
    return [
        one if one == text else Parsed(str(one), phrase([Line(line.number, text)]).blocks)
        for line, one, text in zip(lines, read, texts, strict=True)
    ]


def _are_distinct(lines: Sequence[Line], texts: Sequence[str]) -> bool:
    """A mark that is all that tells two options apart is what the question is about."""
    read = (phrase([Line(line.number, text)]) for line, text in zip(lines, texts, strict=True))
    return len({appearance(next(tree.runs_of(one.blocks))) for one in read}) == len(texts)


def _marks(texts: Sequence[str], is_right: bool, question: str) -> list[_Unmarked]:
    """For each kind of mark that these options may have, what takes it away."""
    has_asides = any(
        (aside := re.search(r"\(([^()]*)\)$", text))
        and not re.fullmatch(f"(?i){_RIGHT}|{_WRONG}", aside[1])
        for text in texts
    )
    words, signs = (_RIGHT, _TICKS) if is_right else (_WRONG, _CROSSES)
    marks: list[_Unmarked] = [
        lambda text: _without_sign(text, signs),
        lambda text: _without_words(text, words, has_asides),
    ]
    if is_right and not _ABOUT_STARS.search(question):
        marks.append(_without_star)
    if not _ABOUT_TYPE.search(question):
        marks += [_without_bold if is_right else _without_whole_bold, _without_tag]
    if not _ABOUT_NAMES.search(question):
        marks.append(_without_italics)
    return marks


def _without_sign(text: str, signs: str) -> str:
    sign = rf"[(\[]?[{signs}]\ufe0f?[)\]]?"
    bare = re.sub(rf"^(?!\W?√){sign}| ?{sign}$", "", text)
    return text if re.search(f"[{_TICKS.replace('√', '')}{_CROSSES}]", bare) else bare


def _without_words(text: str, words: str, has_asides: bool) -> str:
    said = rf"[*_]*(?:{words})[!.]?[*_]*"
    forms = rf"[*_]*[(\[]{said}[)\]][*_]*\.?|[-–—]+ {said}|{_ARROW} ?{said}"
    forms += r"|(?-i:CORRECT|:white_check_mark:|:heavy_check_mark:)" * (words == _RIGHT)
    found = re.search(rf"(?i) (?:{forms})$|^[(\[]{said}[)\]] ", text)
    if found and not (has_asides and _TWO_WAYS.fullmatch(found[0])):
        return text[: found.start()] + text[found.end() :]
    return re.sub(rf" {_ARROW}$| ?<-{{2,}}(?: [^`$]*)?$", "", text)


def _without_star(text: str) -> str:
    is_alone = len(re.findall(r"\*+", text)) == 1
    return _STAR.sub("", text) if is_alone and not _STAR_IS_MEANT.search(text) else text


@lru_cache(maxsize=64)
def _styles(text: str) -> list[str]:
    """The style of each piece of the text, or nothing for words with none."""
    run = next(tree.runs_of(phrase([Line(0, text)]).blocks)) if re.search("[*_]", text) else ()
    return [one.style if isinstance(one, tree.Styled) else "" for one in run if one != "."]


def _without_bold(text: str) -> str:
    if formula := _BOLD_FORMULA.fullmatch(text):
        return f"${formula[1]}$" if re.search(r"\d", formula[1]) else text
    if "strong" not in _styles(text) and not text.startswith("***"):
        return text
    bold = rf"{CODE}|\$[^$]*\$|(?<!\w)(?P<mark>\*\*|__)(?P<words>\S(?:.*?\S)??)(?P=mark)(?![\w*])"
    return re.sub(bold, lambda found: found["words"] or found[0], text)


def _without_whole_bold(text: str) -> str:
    return _without_bold(text) if _styles(text) == ["strong"] else text


def _without_tag(text: str) -> str:
    found = _TAG.fullmatch(text.removesuffix("."))
    return (found[2] or found[4]) + text[found.end() :] if found else text


def _without_italics(text: str) -> str:
    # One letter in italics is a variable.
    is_meant = _SPECIES.fullmatch(text) or re.fullmatch(r"[*_][^\W\d][*_]", text)
    if is_meant or _styles(text) != ["emphasis"]:
        return text
    return re.sub(r"^([*_])(.*)\1(\.?)$", r"\2\3", text)
