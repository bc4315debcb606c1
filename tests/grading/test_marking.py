import json
import subprocess
import sys
from fractions import Fraction

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import ROOT

from quizgen.exams.manifest.format1 import upgraded_part
from quizgen.parts.keys import ReplyMark
from quizgen.parts.record import PartRecord, mark
from quizgen.parts.replies.numbers import UnreadableError, read_number

CASES = json.loads((ROOT / "tests" / "marking_cases.json").read_bytes())
PARTS = {
    name: msgspec.convert(upgraded_part(fields), PartRecord)
    for name, fields in CASES["parts"].items()
}


@pytest.mark.parametrize("case", CASES["numbers"], ids=lambda case: case["typed"][:20])
def test_typed_numbers(case):
    if case["readings"] is None:
        with pytest.raises(UnreadableError):
            read_number(case["typed"])
    else:
        assert read_number(case["typed"]) == tuple(map(Fraction, case["readings"]))


@pytest.mark.parametrize("case", CASES["replies"], ids=lambda case: "{part} {reply}".format(**case))
def test_replies(case):
    part = PARTS[case["part"]]
    if case["credit"] is None:
        with pytest.raises(UnreadableError):
            mark(part, case["reply"])
    else:
        assert mark(part, case["reply"]) == ReplyMark(Fraction(case["credit"]), case["mistake"])


@settings(max_examples=400, derandomize=True, deadline=None)
@given(st.text("0123456789,.;/%e-−_ ()[]{}ABCz\n'", max_size=14))
def test_any_text_is_marked_or_refused(text):
    for part in PARTS.values():
        try:
            assert 0 <= mark(part, text).credit <= 1
        except UnreadableError as error:
            assert str(error)


def test_marking_does_not_import_sympy():
    code = "import sys, quizgen.commands.grade; sys.exit('sympy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
