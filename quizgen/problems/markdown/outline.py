"""A file's headings: which start questions and parts, and which of them students must see."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from quizgen.content import tree
from quizgen.content.option_references import any_of
from quizgen.content.plain import plain_line
from quizgen.content.values import Image, Parsed
from quizgen.core import limits
from quizgen.problems.markdown.lines import CODE, PASSAGES, AtLine, SourceLine, labelled
from quizgen.problems.markdown.text import looks_like_code

_HEADING = re.compile(r" {0,3}(#{2,6}(?!#)|#(?= |$))(.*)")
_NUMBERING = re.compile(
    r"(?:(?:question|part|q) ?(?:\d+|\(?\b[a-z]\b\)?) ?[.):–—-]|\(?\d{1,4}[.)]|\(?[a-z]\)) +",
    re.IGNORECASE,
)
_OWN_ID = re.compile(r"\{#([^{}]*)\}$")


@dataclass(frozen=True)
class HeadedText(AtLine):
    """A heading, and the lines up to the next. The file's opening has level 0."""

    level: int
    heading: str = ""
    lines: list[SourceLine] = field(default_factory=list)
    parts: list["HeadedText"] = field(default_factory=list)
    is_question: bool = False


def outline(lines: Iterable[SourceLine]) -> list[HeadedText]:
    """The questions, and the titles between them."""
    sections = list(_sections(lines))
    levels = {section.level for section in sections}
    level = 2 if 2 in levels else 3 if 3 in levels else max(*levels, 1)
    tops: list[HeadedText] = []
    for section in sections:
        if section.level <= level:
            tops.append(replace(section, is_question=section.level == level))
        elif section.level == level + 1 and tops[-1].is_question:
            tops[-1].parts.append(section)
        else:
            raise section.error(
                f"in this file {'#' * level} starts a question, and {'#' * (level + 1)} starts a "
                "part. For a heading inside a question, use **bold**."
            )
    questions = [section for section in tops if section.is_question]
    if extra := questions[limits.MARKDOWN_QUESTIONS :]:
        raise extra[0].error(
            f"a file can have at most {limits.MARKDOWN_QUESTIONS:,} questions. Start another file."
        )
    for question in questions:
        _refuse_too_long(question)
    return tops


def _sections(lines: Iterable[SourceLine]) -> Iterator[HeadedText]:
    section = HeadedText(1, level=0)
    for line in lines:
        found = None if line.is_code else _HEADING.match(line.text)
        if not found:
            section.lines.append(line)
            continue
        words = re.sub(r"(?<= )#+$", "", found[2]).strip()
        words = re.sub(r"^\*\*([^*]+)\*\*$", r"\1", words)
        named = labelled(words)
        # "### Solution" is a label. "## Solution: why salt dissolves" is a title.
        if (
            named
            and named.label in PASSAGES[1:]
            and (not named.value or len(found[1]) > section.level > 1)
        ):
            section.lines.append(line.with_text(words))
            continue
        yield section
        section = HeadedText(line.number, len(found[1]))
        if own := _OWN_ID.search(words):
            section.lines.append(line.with_text(f"Id: {own[1]}"))
            words = words[: own.start()].strip()
        # Without its number, a question keeps its id when it is moved and renumbered.
        numbering = _NUMBERING.match(words)
        section = replace(section, heading=words[numbering.end() if numbering else 0 :])
    yield section


def _refuse_too_long(question: HeadedText) -> None:
    size = sum(len(line.text) + 1 for one in (question, *question.parts) for line in one.lines)
    if size > limits.MARKDOWN_TEXT:
        most = f"{limits.MARKDOWN_TEXT:,}"
        raise question.error(f"a question can have at most {most} characters.")
    if extra := question.parts[limits.MARKDOWN_OPTIONS :]:
        raise extra[0].error(f"a question can have at most {limits.MARKDOWN_OPTIONS} parts.")


# The word lists are in the languages of the papers' labels.
_VERB = any_of(
    "analy[sz]e calculate choose classify compare compute convert correct debug decide define",
    "derive describe determine differentiate discuss draw evaluate expand explain express",
    "factori[sz]e fill find give identify integrate interpret justify predict prove rewrite",
    "simplify solve translate conjugate verify write consider say tell suggest",
    "(?:berechne|bestimme|löse|erkläre|nenne|beschreibe|vereinfache|übersetze|ergänze|schreibe)n?",
    "(?:zeige|finde|wähle|korrigiere|konjugiere)n? gib geben",
    "calcul[aei] calcol[ai] determin[aei] simplifi(?:ca|que) explic[ao] explique indi(?:ca|que)",
    "resuelv[ae] halla escrib[ae] traduce traduzca completa encuentra elige predice corrige",
    "(?:calcul|détermin|simplifi|expliqu|donn|trouv|complét|indiqu|corrig|conjugu)e[rz]",
    "résolvez résoudre traduisez traduire écrivez écrire prédisez choisissez",
    "risolvi risolvere calcolare semplifica spiega scrivi traduci trova scegli prevedi correggi",
    "resolva escreva traduza encontre escolha preveja corrija",
)
# These also start titles, such as "List slicing" and "State machines".
_VERB_OR_NOUN = any_of(
    "add arrange balance change check complete count estimate factor fix label list mark match",
    "name order pick plot print put rank read round run select show sketch sort spot state tick",
    "trace underline work",
)
_OBJECT = any_of("the an? this these that each all one two three out in to from its what how")
_ASKS = (
    r"(?:what|how|why|where|when|who|(?:which|what|how many|how much) \w+) "
    r"(?:is|are|was|were|do|does|did|will|would|can|gets|happens) \S"
    r"|(?:was|welche[rs]?|wie ?viele?|warum|qué|cuál|cuánt\w+|que|quel(?:le)?s?|combien|cosa|quale?"
    r"|quant[oaie]s?|o que) \S+ \S"
)
_INSTRUCTION = rf"(?i:[¿¡]?(?:{_VERB}(?![\w(-])|{_VERB_OR_NOUN} (?:{_OBJECT}\b|[$`\d])|{_ASKS}))"
_IS_INSTRUCTION = re.compile(rf"[*_]*{_INSTRUCTION}")
_HAS_INSTRUCTION = re.compile(rf"(?m)(?:^|[.:,] )(?![A-Z]{{3}}){_INSTRUCTION}")
# Under these headings, even a question is only the material.
_POINTS_BELOW = re.compile(
    r"(?i)^(?:translate|rewrite|übersetz|tradu)|\b(?:following|below|this|these|folgende\w*"
    r"|siguientes?|suivante?s?|seguent[ei]|seguintes?)\b"
)
_NEEDS_A_STATEMENT = re.compile(
    r"(?i)\W*(?:(?:is (?:this|it) )?(?:true|yes|wahr|richtig|verdadero|vrai|vero|verdadeiro)"
    r" ?(?:or|oder|ou?|/) ?\w+|(?:explain|discuss|justify|why)(?: why| your answer)?)\W*"
)
_QUESTION_MARK = re.compile(r"(?m)[?？](?=\W*$|\s+[A-Z(])")
_SHELL_OR_SQL = re.compile(
    r"(?:SELECT|INSERT|UPDATE|DELETE|CREATE) [^?]*|[a-z]+ (?:.* )?(?:--?[a-z]|\| )[^?]*"
)
_BLANK = re.compile(r"(?m)___|…|\.\.\.|[=?][\s$]*$|= ?\?")
_ONLY_A_NUMBER = re.compile(r"(?:question|part|q)? ?\(?(?:\d*|[a-z])[.):]?", re.IGNORECASE)


def is_printed(section: HeadedText, text: Sequence[Parsed | Image]) -> bool:
    """A heading is printed if it is a sentence, or if nothing under it says what to do."""
    heading = section.heading
    if _ONLY_A_NUMBER.fullmatch(heading):
        if not text and not section.parts:
            raise section.error("this heading asks nothing. Write the question under it.")
        return False
    ending = heading.rstrip("\"'”’*_)")[-1:]
    is_sentence = ending in ("?", "？", "。", ".", "!", ":", "…")
    # "## Mitochondria." is a title with a full stop, and may well be the answer.
    if is_sentence and (ending in "?？。" or len(heading.split()) >= 3):
        return True
    if not text and not section.parts:
        return True
    words = _words_of(text)
    below = "\n".join([words, *(one for part in section.parts for one in _asked_in(part))])
    if _IS_INSTRUCTION.match(heading):
        # Above a blank to fill, "What is osmosis" is a title that gives the answer.
        is_title = "__" in below and re.match(_ASKS, heading, re.IGNORECASE)
        return bool(_POINTS_BELOW.search(heading)) or not (is_title or _asks(below))
    if _POINTS_BELOW.search(heading) and not words.strip("0\n"):
        return True
    if section.parts:
        return False
    if _NEEDS_A_STATEMENT.fullmatch(words) and len(heading.split()) >= 3:
        return True
    if re.search(r"[^\W\d_]{2}", words) or any(
        _BLANK.search(plain_line(run)) for run in _runs(text)
    ):
        return False
    if is_sentence:
        return True
    raise section.error(
        "this heading is not printed, so students would see no words. Write the question under "
        "it, or end the heading with . or ? so that it is printed."
    )


def _asks(words: str) -> bool:
    return bool(_QUESTION_MARK.search(words) or _HAS_INSTRUCTION.search(words))


def _asked_in(part: HeadedText) -> list[str]:
    lines = [line.text for line in part.lines if line.text and not line.is_code]
    return [re.sub(CODE, "", text) for text in (part.heading, *lines[:1])]


def _runs(text: Sequence[Parsed | Image]) -> list[tree.Inlines]:
    blocks = (block for piece in text if isinstance(piece, Parsed) for block in piece.blocks)
    return [block.inlines for block in blocks if isinstance(block, tree.Paragraph)]


def _words_of(text: Sequence[Parsed | Image]) -> str:
    """The paragraphs, without their code and formulas."""
    paragraphs = map(_prose, _runs(text))
    return "\n".join(
        one.strip()
        for one in paragraphs
        if not (looks_like_code(one) or _SHELL_OR_SQL.fullmatch(one.strip()))
    )


def _prose(run: tree.Inlines) -> str:
    return "".join(
        _prose(one.inlines)
        if isinstance(one, tree.Styled) and one.style != "code"
        else one
        if isinstance(one, str)
        else "0"
        for one in run
    )
