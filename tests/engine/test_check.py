import pytest
from msgspec.structs import replace
from support import SAMPLE_BANK

import quizgen
from quizgen import QuizgenError
from quizgen.core import limits
from quizgen.problems.checks.keys import key_faults

NUMBER = 'Number("a", "Double <<n>>.", answer=2 * n)'
WIDE = "draw.integer(2, 900)"
LENGTHS = '{"a": "long " * (2 + n % 40), "b": "x", "c": "yy"}'
MIDDLE = '{"a": "<<n>>", "b": "<<n - 1>>", "c": "<<n + 1>>"}'

# Each plants one fault: the draw, the question, and the kind and cause that must be reported.
PLANTED = {
    "clean": (WIDE, f'"A score of 9.1 exceeds it.", {NUMBER}', None, ""),
    "raises": (WIDE, 'Number("a", "?", answer=n // (n % 9))', "exception", "ZeroDivisionError"),
    "picky": (f"draw.require(draw.chance(0.002), 'luck') or {WIDE}", NUMBER, "rejections", "luck"),
    "hopeless": ("draw.require(False, 'never')", NUMBER, "rejections", "never"),
    "unseeded": ("__import__('random').randint(2, 900)", NUMBER, "randomness", "same seed"),
    "hashed": (f"{WIDE} + hash('x') % 10**6", NUMBER, "randomness", "same seed"),
    "not_json": ("{1: 2}", NUMBER, "exception", "JSON"),
    "alike": (
        WIDE,
        'Choice("a", "?", options={"x": "<<n>>", "y": "<<n>>"}, answer="x")',
        "rejections",
        "print alike",
    ),
    "inside": (
        WIDE,
        'Number("a", "?", answer=n, mistakes={Mistake("m", "M."): n})',
        "rejections",
        "inside the accepted interval",
    ),
    "signs": (WIDE, f'f"$2 + {{-n}}$", {NUMBER}', "text", "two signs"),
    "one_x": (WIDE, f'"$<<n % 3>>x$", {NUMBER}', "text", "coefficient of 1"),
    "minus_zero": (WIDE, f'f"It is {{-1 / 10**4:.2f}}.", {NUMBER}', "text", "negative zero"),
    "noise": (WIDE, f'"<<0.1 + 0.2>>", {NUMBER}', "text", "floating-point"),
    "plural": (WIDE, f'"It earns <<n % 3>> points.", {NUMBER}', "text", "plural"),
    "unfilled": (WIDE, f'"Of {{total}} rows.", {NUMBER}', "text", "placeholder"),
    "misspelt": (WIDE, rf'r"$2 \tims 3$", {NUMBER}', "formula", r"\tims is not known"),
    "few": ("draw.integer(2, 60)", NUMBER, "variety", "59 different"),
    "only_names": (
        "draw.people(1)[0]",
        'Written("a", "Help <<n>>.", answer="No.", rubric=["No."])',
        "variety",
        "1 different",
    ),
    "constant": (WIDE, 'Number("a", "<<n>>?", answer=7)', "guessable", "the reply 7"),
    "on_purpose": (WIDE, 'Number("a", "<<n>>?", answer=7, fixed=True)', None, ""),
    "always_yes": (WIDE, 'YesNo("a", "<<n>>?", answer=n > 50)', "guessable", '"Yes"'),
    "longest": (
        WIDE,
        f'Choice("a", "<<n>>?", options={LENGTHS}, answer="a")',
        "guessable",
        "longest",
    ),
    "middle": (WIDE, f'Choice("a", "?", options={MIDDLE}, answer="a")', "guessable", "middle"),
    "shifting": (WIDE, 'Number("ab"[n % 2], "<<n>>?", answer=n)', "parts", "differ"),
}


def source(name, draw, question):
    return (
        f"@problem(Tier.EASY, lambda draw: dict(n={draw}), minutes=1)\n"
        f"def {name}(n):\n    'Planted.'\n    return Question({question})\n"
    )


def test_each_planted_fault_is_caught_and_nothing_else(bank):
    own = bank("".join(source(name, *plan[:2]) for name, plan in PLANTED.items()))
    report = quizgen.check(banks=[own], draws=600)
    assert len(report.problems) == len(PLANTED)
    for name, (_, _, kind, cause) in PLANTED.items():
        found = [
            fault for fault in report.faults if fault.problem == f"own/{name}".replace("_", "-")
        ]
        assert [(fault.kind, cause in fault.cause) for fault in found] == [(kind, True)] * bool(
            kind
        ), name
    with pytest.raises(QuizgenError, match="own/raises --seed"):
        report.raise_faults()


def test_a_faults_seed_shows_it(bank):
    own = bank(source("raises", *PLANTED["raises"][:2]))
    [fault] = quizgen.check(banks=[own], draws=100).faults
    with pytest.raises(QuizgenError, match="ZeroDivisionError"):
        quizgen.show(fault.problem, seed=fault.seed, banks=[own])


def test_a_hang_is_stopped_and_the_rest_go_on(bank, monkeypatch):
    monkeypatch.setattr(limits, "DRAW_SECONDS", 2)
    monkeypatch.setattr(limits, "cores", lambda: 1)
    own = bank(source("hangs", "sum(iter(int, 1))", NUMBER) + source("raises", "1 // 0", NUMBER))
    hang, other = quizgen.check(banks=[own], draws=5).faults
    assert (hang.kind, hang.seed, other.kind) == ("hang", 0, "exception")
    assert "own.py:2" in hang.cause


def test_pdf_finds_bad_tex_and_the_margin(bank):
    broken = source("broken", WIDE, rf'r"$\nosuch$", {NUMBER}')
    wide = source("wide", WIDE, r'r"$$\sqrt{" + "x+" * 90 + "x}$$", ' + NUMBER)
    faults = quizgen.check(banks=[bank(broken + wide)], draws=3, pdf=True).faults
    assert [(fault.problem, fault.kind) for fault in faults] == [
        ("own/broken", "formula"),
        ("own/broken", "TeX"),
        ("own/wide", "margin"),
    ]


def test_a_key_that_disagrees_with_itself_is_caught():
    """The engine cannot make these keys, so they are forged."""
    values = {"part": 5, "whole": 9}
    part = quizgen.show("sample/share", set=values, banks=[SAMPLE_BANK]).question.parts[0]

    def faults(accept):
        return list(key_faults(replace(part, answer_key=replace(part.answer_key, accept=accept))))

    assert faults([0.5555, 0.5565]) == []
    assert faults([0.5555, 0.5558]) == [
        "the key's own answer to 'share' lies outside the accepted interval"
    ]
    assert faults([0.5, 2]) == [
        "the mistake 'upside-down' of 'share' lies inside the accepted interval"
    ]
