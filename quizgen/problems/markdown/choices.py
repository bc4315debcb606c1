"""A question with options, without the marks (✓, bold, an arrow) that show which are right."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from itertools import compress

from quizgen.content import tree
from quizgen.content.appearance import appearance
from quizgen.content.literal import SPECIAL_NAME
from quizgen.content.option_references import referring
from quizgen.content.plain import plain_line
from quizgen.content.values import Parsed
from quizgen.core import limits
from quizgen.parts.definitions import Mistake, Part
from quizgen.parts.kinds.choice import Choice
from quizgen.parts.kinds.multiple import MultipleChoice
from quizgen.problems.markdown.body import Body, OptionLine
from quizgen.problems.markdown.lines import CODE, AtLine, SourceLine
from quizgen.problems.markdown.text import inlines_of, phrase, phrase_at

_LETTERED = re.compile(r"\(?([a-zA-Z])(?:\) +|\. +(?![a-z]))(?=\S)")
_NEEDS_ITS_PLACE = re.compile(
    r"(?i:\b(?:the above|the below|(?:all|none|both|neither|any) of (?:these|them)|above\W*$))"
    r"|^(?:[Bb]oth |[Nn]either |[Oo]nly )?\(?[A-Ha-h]\)?(?:,| and| or| nor) \(?[A-Ha-h]\b"
)
"""Wider than what plainly refers to other options, since here a doubt costs only the shuffle."""


def choice_part(body: Body, question: str, shuffle: bool | None) -> Callable[..., Part]:
    options, first = body.options, body.options[0].line
    if not 2 <= len(options) <= limits.MARKDOWN_OPTIONS:
        raise first.error(f"a choice needs from 2 to {limits.MARKDOWN_OPTIONS} options.")
    if not any(option.is_right for option in options):
        raise first.error("no option is ticked. Mark the right one with [x].")
    lines = _unlettered(options)
    typed = lines or [option.line for option in options]
    texts = _without_giveaways(typed, [option.is_right for option in options], question)
    names = _names(texts, options)
    right = [name for name, option in zip(names, options, strict=True) if option.is_right]
    several = bool(right[1:])
    if tick := body.fields.get("tick"):
        several = tick.yes_or_no({"one": False, "all": True, "all that apply": True})
        if right[1:] and not several:
            raise tick.error(f"this says to tick one option, but {len(right)} are ticked.")
    words = sorted(name.lower().rstrip(".") for name in names)
    is_true_or_false = words in (["false", "true"], ["no", "yes"])
    if is_true_or_false and several:
        raise first.error("only one of these two options can be right.")
    if own := body.fields.get("shuffle"):
        shuffle = own.yes_or_no()
    elif is_true_or_false or any(map(_NEEDS_ITS_PLACE.search, names)) or referring(names):
        shuffle = False
    elif shuffle is None:
        shuffle = not lines  # A solution may refer to them by their letters.
    keys = (
        Mistake(name, phrase(one.feedback)) if one.feedback and not one.is_right else name
        for name, one in zip(names, options, strict=True)
    )
    return partial(
        MultipleChoice if several else Choice,
        options=dict(zip(keys, texts, strict=True)),
        answer=right if several else right[0],
        shuffle=shuffle,
    )


def _unlettered(options: Sequence[OptionLine]) -> list[SourceLine]:
    """The options without their A), B), C), if they have them: the paper prints its own."""
    lines = []
    for letter, option in zip("abcdefghijklmnopqrstuvwxyz", options, strict=False):
        found = _LETTERED.match(option.line.text)
        if not found or found[1].lower() != letter:
            return []
        lines.append(SourceLine(option.line.number, option.line.text[found.end() :]))
    return lines


def _names(texts: Sequence[Parsed], options: Sequence[OptionLine]) -> list[str]:
    """Each option is named by its wording, so moving it moves no key."""
    runs = list(map(inlines_of, texts))
    names = [plain_line(run).strip() for run in runs]
    seen: dict[str, int] = {}
    for name, looks, option in zip(names, map(appearance, runs), options, strict=True):
        if not name:
            raise option.line.error("this option has no text.")
        if looks in seen:
            raise option.line.error(f"this option is the same as the one on line {seen[looks]}.")
        seen[looks] = option.line.number
    # *Mus* and Mus differ only in their marks.
    pairs = zip(names, texts, strict=True)
    return [name if names.count(name) == 1 else str(text) for name, text in pairs]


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


def _without_giveaways(
    lines: Sequence[SourceLine], rights: Sequence[bool], question: str
) -> list[Parsed]:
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
        one if one == text else Parsed(str(one), phrase_at(line, text).blocks)
        for line, one, text in zip(lines, read, texts, strict=True)
    ]


def _are_distinct(lines: Sequence[SourceLine], texts: Sequence[str]) -> bool:
    """A mark that is all that tells two options apart is what the question is about."""
    read = (phrase_at(line, text) for line, text in zip(lines, texts, strict=True))
    return len({appearance(inlines_of(one)) for one in read}) == len(texts)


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
    run = inlines_of(phrase_at(AtLine(0), text)) if re.search("[*_]", text) else ()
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
