"""An author's code that never ends is stopped, and named, in every command."""

import gc
import re
import signal
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from mishaps import doubling, posix
from support import snapshot

import quizgen
from quizgen import QuizgenError
from quizgen.core import limits

LOOP = "while True: abs(1)"
STOPPED = r"own/double \(.*own\.py:{}\): it was still running after 0.2 s"
IN_DRAW, IN_POSE = STOPPED.format(4), STOPPED.format(10)


@pytest.fixture
def own(bank):
    """A bank whose problem runs these lines as it draws and as it poses."""
    return lambda draw="pass", pose="pass": [bank(doubling(draw, pose))]


@pytest.fixture(autouse=True)
def short_patience(monkeypatch, own):
    quizgen.show("own/double", banks=own())  # The first draw pays for imports.
    monkeypatch.setattr(limits, "DRAW_SECONDS", 0.2)
    gc.disable()  # A full collection in a long test run could take as long.
    yield
    gc.enable()


def in_a_thread(work):
    with ThreadPoolExecutor(1) as threads:
        return threads.submit(work).result()


@pytest.mark.parametrize("run", [lambda work: work(), in_a_thread], ids=["main", "thread"])
@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ({"draw": LOOP}, IN_DRAW),
        ({"pose": LOOP}, IN_POSE),
        (
            {"draw": "while 1:\n            try: time.sleep(0.05)\n            except: pass"},
            STOPPED.format("[456]"),
        ),
    ],
    ids=["draw", "pose", "bare except"],
)
def test_a_loop_is_stopped_at_its_line(own, run, lines, message):
    with pytest.raises(QuizgenError, match=message):
        run(lambda: quizgen.show("own/double", banks=own(**lines)))
    assert run(lambda: quizgen.show("own/double", banks=own())).as_json()["parts"]


@posix
@pytest.mark.parametrize("line", ["n ** 9 ** 9", "time.sleep(9999)"])
def test_one_step_that_never_ends_is_stopped(own, line):
    with pytest.raises(QuizgenError, match=IN_POSE):
        quizgen.show("own/double", set={"n": 9}, banks=own(pose=line))


def test_slow_draws_that_are_all_rejected_say_why(own):
    slow = "sum(range(20_000)); draw.require(False)"
    with pytest.raises(QuizgenError, match="every draw was rejected"):
        quizgen.show("own/double", banks=own(draw=slow))


def test_time_spent_waiting_for_a_busy_machine_counts_for_little(own):
    assert quizgen.show("own/double", banks=own(draw="time.sleep(0.5)")).as_json()["parts"]


def test_a_night_with_the_lid_shut_counts_for_nothing(own, monkeypatch):
    real = time.monotonic
    monkeypatch.setattr(time, "monotonic", lambda: real() * 1e6)
    assert quizgen.show("own/double", banks=own(draw="time.sleep(0.35)")).as_json()["parts"]


@posix
def test_a_caller_keeps_its_own_alarm(own):
    handler = signal.signal(signal.SIGALRM, signal.SIG_IGN)
    signal.alarm(1000)
    try:
        with pytest.raises(QuizgenError, match=IN_DRAW):
            quizgen.show("own/double", banks=own(draw=LOOP))
        assert signal.getsignal(signal.SIGALRM) is signal.SIG_IGN
    finally:
        left = signal.alarm(0)
        signal.signal(signal.SIGALRM, handler)
    assert left > 0


@pytest.mark.parametrize("verb", ["build", "export", "practice"])
def test_the_last_output_outlives_a_loop(own, exam, tmp_path, monkeypatch, verb):
    path, out = exam('[[question]]\nproblem = "own/double"\ncount = 2'), tmp_path / "out"
    run = {
        "build": lambda **more: quizgen.build(path, to="tex", copies=2, output=out, **more),
        # Enough variants for worker processes to draw them.
        "export": lambda **more: quizgen.export(
            path, to="gift", variants=100, output=out / "quiz.txt", **more
        ),
        "practice": lambda **more: quizgen.practice(
            "own", to="html", count=2, output=out / "quiz.html", **more
        ),
    }[verb]
    monkeypatch.undo()
    run(banks=own())
    before = snapshot(out)
    with monkeypatch.context() as patch, pytest.raises(QuizgenError, match=IN_POSE):
        patch.setattr(limits, "DRAW_SECONDS", 0.2)
        run(banks=own(pose=LOOP))
    assert snapshot(out) == before
    run(banks=own())


def test_a_loop_as_a_family_loads_is_stopped(bank):
    with pytest.raises(QuizgenError, match=r"own\.py:2: it was still running"):
        quizgen.list_problems("own", banks=[bank(LOOP)])


def test_a_loop_in_follow_through_costs_only_the_cells_that_need_it(
    bank, exam, tmp_path, monkeypatch
):
    own = bank(f"""
        from pathlib import Path
        def count_down(first):
            if first != 4: Path({str(tmp_path)!r}, f"tried {{first}}").touch()
            while first != 4: abs(1)
            return 1

        @problem(Tier.EASY, minutes=1)
        def double():
            "Double."
            return Question(Number("first", "?", answer=4), Number("next", "?", answer=count_down))
    """)
    path, typed = exam('[[question]]\nproblem = "own/double"'), tmp_path / "typed.csv"
    monkeypatch.undo()
    built = quizgen.build(path, copies=5, to="tex", banks=[own], output=tmp_path / "out")
    typed.write_bytes(b"ID,Q1a,Q1b\n001,4,1\n002,5,9\n003,6,9\n004,7,9\n005,4,1\n")
    monkeypatch.setattr(limits, "DRAW_SECONDS", 0.2)
    graded = quizgen.grade(built.folder, typed)
    assert [one.status == "final" for one in graded.students] == [True, False, False, False, True]
    assert len(graded.faults) == 3
    assert all(re.search(STOPPED.format(5), str(fault)) for fault in graded.faults)
    assert len(list(tmp_path.glob("tried *"))) == 2
