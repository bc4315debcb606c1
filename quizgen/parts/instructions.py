"""The sentences that tell a student how to answer."""

from collections.abc import Mapping

ENGLISH = {
    "round_whole": "Give your answer to the nearest whole number.",
    "round_one": "Give your answer to 1 decimal place.",
    "round": "Give your answer to {} decimal places.",
    "round_each_whole": "Give each entry to the nearest whole number.",
    "round_each_one": "Give each entry to 1 decimal place.",
    "round_each": "Give each entry to {} decimal places.",
    "figures_one": "Give your answer to 1 significant figure.",
    "figures": "Give your answer to {} significant figures.",
    "keep": "Keep at least {} decimal places in your working.",
    "keep_figures": "Keep at least {} significant figures in your working.",
    "expression": "Give an exact expression in {}.",
    "tick_one": "Tick one box.",
    "tick_all": "Tick all that apply.",
    "match": "Write one letter in each box. Use no letter twice.",
    "classify": "Write one letter in each box. A letter may be used more than once.",
    "order": "Write the letters in the boxes, in order.",
    "list": "List them all.",
    "list_tuples": "List them all, each as ({}).",
    "match_case": "Capital and small letters count as different.",
}
REMARKS = {
    "redone": "The rounded figures shown give {}; {} comes from unrounded ones.",
    "redone_accepted": "The rounded figures shown give {} in place of {}. Either is accepted.",
}
"""What a solution adds to a line whose last digit a calculator would not confirm."""


class Instruction(str):
    """An English sentence that knows its name and its value, so that it can be translated."""

    name: str
    value: str
    then: "Instruction | None"
    """A second sentence, with which it ends."""

    def __new__(
        cls, name: str, value: object = "", then: "Instruction | None" = None
    ) -> "Instruction":
        first = ENGLISH[name].format(value)
        sentence = super().__new__(cls, f"{first} {then}" if then else first)
        sentence.name, sentence.value, sentence.then = name, str(value), then
        return sentence


def in_words(text: str, labels: Mapping[str, str]) -> str:
    """An instruction in the words of these labels. An author's own stays as it is."""
    if not isinstance(text, Instruction):
        return text
    first = labels[text.name].replace("{}", text.value)
    return f"{first} {in_words(text.then, labels)}" if text.then else first
