"""Whether a heading is the author's own title, or words that students need."""

import re
from collections.abc import Sequence

from quizgen.content import tree
from quizgen.content.parsed import Parsed
from quizgen.content.plain import plain_line
from quizgen.content.references import any_of
from quizgen.content.values import Image
from quizgen.problems.markdown.line_breaks import looks_like_code
from quizgen.problems.markdown.lines import CODE, SlipError
from quizgen.problems.markdown.outline import Section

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
_COMMAND = re.compile(
    r"(?:SELECT|INSERT|UPDATE|DELETE|CREATE) [^?]*|[a-z]+ (?:.* )?(?:--?[a-z]|\| )[^?]*"
)
_BLANK = re.compile(r"(?m)___|…|\.\.\.|[=?][\s$]*$|= ?\?")
_ONLY_A_NUMBER = re.compile(r"(?:question|part|q)? ?\(?(?:\d*|[a-z])[.):]?", re.IGNORECASE)


def is_printed(section: Section, text: Sequence[Parsed | Image]) -> bool:
    """A heading is printed if it is a sentence, or if nothing under it says what to do."""
    heading = section.heading
    if _ONLY_A_NUMBER.fullmatch(heading):
        if not text and not section.parts:
            raise SlipError(section.number, "this asks nothing. Write the question under it.")
        return False
    ending = heading.rstrip("\"'”’*_)")[-1:]
    is_sentence = ending in ("?", "？", "。", ".", "!", ":", "…")
    # "## Mitochondria." is a title with a stop, and may well be the answer.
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
    if re.search(r"[^\W\d_]{2}", words) or any(map(_BLANK.search, _paragraphs(text))):
        return False
    if is_sentence:
        return True
    raise SlipError(
        section.number,
        "students would see no words. Write the question under the heading, or end the "
        "heading with . or ? to have it printed.",
    )


def _asks(words: str) -> bool:
    return bool(_QUESTION_MARK.search(words) or _HAS_INSTRUCTION.search(words))


def _asked_in(part: Section) -> list[str]:
    lines = [line.text for line in part.lines if line.text and not line.is_code]
    return [re.sub(CODE, "", text) for text in (part.heading, *lines[:1])]


def _paragraphs(text: Sequence[Parsed | Image]) -> list[str]:
    return [plain_line(run) for run in _runs(text)]


def _runs(text: Sequence[Parsed | Image]) -> list[tree.Inlines]:
    blocks = (block for piece in text if isinstance(piece, Parsed) for block in piece.blocks)
    return [block.inlines for block in blocks if isinstance(block, tree.Paragraph)]


def _words_of(text: Sequence[Parsed | Image]) -> str:
    """The paragraphs, without their code and formulas."""
    paragraphs = map(_prose, _runs(text))
    return "\n".join(one.strip() for one in paragraphs if not _is_code(one))


def _is_code(text: str) -> bool:
    return looks_like_code(text) or bool(_COMMAND.fullmatch(text.strip()))


def _prose(run: tree.Inlines) -> str:
    return "".join(
        _prose(one.inlines)
        if isinstance(one, tree.Styled) and one.style != "code"
        else one
        if isinstance(one, str)
        else "0"
        for one in run
    )
