"""Reads Moodle XML by the rules of Moodle's importer, traps and all."""

import html
import re
from base64 import b64decode
from xml.etree import ElementTree

from moodle_model import Answer, Gap, Question, category_names, dropdowns, listed

KINDS = {
    "NUMERICAL": "number",
    "SHORTANSWER": "text",
    "SHORTANSWER_C": "text",
    "MULTICHOICE": "dropdown",
    "MULTICHOICE_V": "single",
    "MCV": "single",
    "MULTICHOICE_VS": "single",
    "MULTIRESPONSE": "several",
    "MULTIRESPONSE_S": "several",
}
OPENING = re.compile(r"\{(\d*):(NUMERICAL|NM|MULTI[A-Z_]+|M[CRW][A-Z]*|SHORTANSWER(?:_C)?|SAC?):")
NUMBER = r"-?\d+(?:\.\d+)?"

# What keeps a `~`, `#` or `}` from ending an answer. Moodle's newer source has only the first.
GUARDS_OF_4_5 = ("\\", "&", "&amp;")
LATER_GUARDS = ("\\",)


def read(data, guards=GUARDS_OF_4_5):
    root, questions, category = ElementTree.fromstring(data), [], ()
    assert root.tag == "quiz"
    for node in root:
        if node.get("type") == "category":
            category = category_names(node.findtext("category/text"))
        else:
            questions.append(_question(node, category, guards))
    return questions


def _rich(node):
    """A field's HTML. It can show only the files that it holds itself."""
    if node is None:
        return ""
    text = node.findtext("text").strip()
    files = {one.get("name"): b64decode(one.text, validate=True) for one in node.findall("file")}
    assert node.get("format") == "html"
    assert {f"@@PLUGINFILE@@/{name}" for name in files} == set(re.findall('src="(.*?)"', text))
    assert all(files.values())
    return text


def _question(node, category, guards):
    question = Question(
        node.get("type"),
        node.findtext("name/text"),
        category,
        _rich(node.find("questiontext")),
        _rich(node.find("generalfeedback")),
        node.findtext("idnumber"),
        [tag.text for tag in node.findall("tags/tag/text")],
        mark=float(node.findtext("defaultgrade")),
        guide=_rich(node.find("graderinfo")),
    )
    answers = [
        Answer(
            _rich(one) if question.type == "multichoice" else one.findtext("text"),
            listed(one.get("fraction")),
            _rich(one.find("feedback")),
            float(one.findtext("tolerance", "0")),
        )
        for one in node.findall("answer")
    ]
    if question.type == "cloze":
        question.text, question.gaps = read_cloze(question.text, guards)
        question.mark = sum(gap.weight for gap in question.gaps)
    elif question.type == "numerical":
        assert all(re.fullmatch(NUMBER, answer.text) for answer in answers)
        question.gaps = [Gap("number", answers)]
    elif question.type == "shortanswer":
        question.gaps = [Gap("text", answers, use_case=node.findtext("usecase") == "1")]
    elif question.type == "multichoice":
        question.gaps = [
            Gap("several" if node.findtext("single") == "false" else "single", answers)
        ]
    elif question.type == "matching":
        pairs = [(_rich(one), one.findtext("answer/text")) for one in node.findall("subquestion")]
        question.gaps = dropdowns(pairs)
    else:
        assert question.type in ("essay", "description")
    return question


def read_cloze(text, guards=GUARDS_OF_4_5):
    """The text with `{#1}` and so on for its gaps, and the gaps."""
    gaps = []
    while opening := OPENING.search(text):
        answers, at = [], opening.end() - 1
        while text[at] != "}":
            answer, at = _alternative(text, at + 1, guards)
            answers.append(answer)
        before = text[: opening.start()]
        item = before.rpartition("<li>")[2].strip()
        gaps.append(_gap(KINDS[opening[2]], answers, int(opening[1] or 1), item))
        gaps[-1].use_case = opening[2].endswith("_C")
        text = f"{before}{{#{len(gaps)}}}{text[at + 1 :]}"
    assert re.findall(r"\{#(\d+)\}", text) == [str(n + 1) for n in range(len(gaps))]
    return text, gaps


def _alternative(text, at, guards):
    worth = re.compile(r"=|%(-?\d+)%|").match(text, at)
    fraction = int(worth[1]) / 100 if worth[1] else float(worth[0] == "=")
    end = stop = _next_of("~#}", text, worth.end() + 1, guards)
    if text[end] == "#":
        stop = _next_of("~}", text, end + 1, LATER_GUARDS)
    return Answer(_decoded(text[worth.end() : end]), fraction, _decoded(text[end + 1 : stop])), stop


def _next_of(marks, text, at, guards):
    while text[at] not in marks or text.endswith(guards, 0, at):
        at += 1
    return at


def _decoded(text):
    once = re.sub(r"&#?\w+;", lambda entity: html.unescape(entity[0]), text)
    return once.replace(r"\}", "}").replace(r"\#", "#")


def _gap(kind, answers, weight, item):
    right = sum(answer.fraction == 1 for answer in answers)
    assert right and weight
    for answer in answers:
        if kind == "number":
            found = re.fullmatch(f"({NUMBER})(?::({NUMBER}))?", answer.text)
            answer.text, answer.tolerance = found[1], float(found[2] or 0)
        elif kind == "several":
            answer.fraction = (1 if answer.fraction else -1) / right
    return Gap(kind, answers, weight, item)
