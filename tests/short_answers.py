"""Short text answers that trouble some format, and what a student would type for each."""

from typing import NamedTuple

SPELLINGS = [
    "Golgi body",
    "A*",
    r"a\*b \n",
    "ends in \\",
    "R&",
    "&amp; &#126;",
    "=1+1",
    "%50%",
    "[plain]x",
    r"{a} \} #b:c / d",
    "<b>\"q\" 'r' ]]>",
    "a.(b|c)+$^?",
    "Zoë Привет",
    "y ~ x",
    "p->next",
    "&&061;",
    "get_OR_make",
    "$seed",
    "@X@a@X@",
    "NaCl",
]
CASE_COUNTS = "NaCl"


class Entry(NamedTuple):
    spelling: str

    @property
    def case_counts(self):
        return self.spelling == CASE_COUNTS

    @property
    def wrong(self):
        return f"{self.spelling} not {self.spelling}"

    def source(self, number):
        return (
            f"ShortText('p{number}', 'Entry {number}. _______', "
            f"answer=[{self.spelling!r}, 'other way'], match_case={self.case_counts}, "
            f"mistakes={{Mistake('m{number}', 'Why ~ #{number} = }}'): {self.wrong!r}}})"
        )

    def check(self, mark, has_feedback=True):
        """`mark` gives the proportion of the points for what was typed, and the feedback."""
        text = self.spelling
        assert (mark(text)[0], mark("other way")[0]) == (1, 1), text
        assert mark(text.swapcase())[0] == (not self.case_counts), text
        misses = {f"{text}z", f"z{text}", text[:-1], text.replace("*", "z"), text.replace(".", "z")}
        assert not any(mark(miss)[0] for miss in misses - {text}), text
        score, feedback = mark(self.wrong)
        assert score == 0, text
        if has_feedback:
            assert f"Why ~ #{SPELLINGS.index(text)} = }}" in feedback, text


def short_answers(together=False):
    """The source of a family that asks every spelling: each in a problem, or all in one."""
    parts = [Entry(one).source(n) for n, one in enumerate(SPELLINGS)]
    return "\n".join(
        f"@problem(Tier.EASY, minutes=1)\ndef one{n}():\n    'One.'\n"
        f"    return Question('Stem.', {group})\n"
        for n, group in enumerate([", ".join(parts)] if together else parts)
    )


def entry_in(text):
    """The first entry that this text asks."""
    return Entry(SPELLINGS[int(text.partition("Entry ")[2].partition(".")[0])])


def equals_any(accepted):
    """Marks as a system does that compares plain text, ignoring case."""
    return lambda typed: (typed.lower() in map(str.lower, accepted), "")
