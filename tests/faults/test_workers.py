"""Work on other cores: from a server's thread, with no fork, and whatever an author's code does."""

import os
import re
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import psutil
import pytest
from mishaps import doubling, posix, until
from support import SAMPLE_BANK, snapshot

import quizgen
from quizgen import QuizgenError
from quizgen.core import limits
from quizgen.core.workers.parallel import in_parallel
from quizgen.core.workers.worker import Worker

TWICE = '[[question]]\nproblem = "own/double"\ncount = 2'
# Compiled code that keeps every thread waiting, and compiled code that lets the others run.
HANGS = ["sum(iter(int, 1))", "import hashlib; hashlib.pbkdf2_hmac('sha512', b'', b'', 2**31 - 1)"]

SERVER = """
import os, signal, sys, threading, time
import quizgen
from quizgen.core import limits

print("the script runs")
limits.cores = lambda: 2
for name in ("fork", "forkpty"):
    vars(os).pop(name, None)
signal.signal = signal.setitimer = None

def serve():
    quizgen.export(sys.argv[1], to="json", variants=100, seed=1, output="shared/quiz.json")
    quizgen.practice("own", "sample", banks=sys.argv[2:], seed=1, output="shared/quiz.html")

def keep_busy():
    while True:
        time.sleep(sum(range(999)) * 1e-9)

threading.Thread(target=keep_busy, daemon=True).start()
threading.Thread(target=serve).start()
"""


@pytest.fixture(autouse=True)
def two_cores(monkeypatch):
    monkeypatch.setattr(limits, "cores", lambda: 2)


def in_a_thread(work, *arguments, **options):
    """There, only workers do a large job."""
    with ThreadPoolExecutor(1) as threads:
        return threads.submit(work, *arguments, **options).result()


def export(exam, own, tmp_path):
    path, output = exam(TWICE), tmp_path / "quiz.txt"
    return in_a_thread(quizgen.export, path, to="gift", variants=100, banks=[own], output=output)


def program(*words, seconds):
    """The real command line, with less time for a draw."""
    code = f"from quizgen import cli, core; core.limits.DRAW_SECONDS = {seconds}; cli.main()"
    words = [sys.executable, "-c", f"import quizgen.core.limits; {code}", *map(str, words)]
    return subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def test_a_threaded_script_with_no_guard_and_no_fork(bank, exam, tmp_path, monkeypatch):
    pids = tmp_path / "pids"
    pids.mkdir()
    own = bank(doubling(f"os.makedirs(f'{pids.as_posix()}/{{os.getpid()}}', exist_ok=True)"))
    path = exam(TWICE)
    path.write_text(f"title = 'Quiz'\nbanks = ['{own}']\n{TWICE}", encoding="utf-8")
    (tmp_path / "server.py").write_text(SERVER, encoding="utf-8")
    words = [sys.executable, "server.py", path, own, SAMPLE_BANK]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(words, cwd=tmp_path, **pipes) as server:
        assert server.communicate()[0] == "the script runs\n"
    workers = {int(one.name) for one in pids.iterdir()}
    assert workers and server.pid not in workers
    assert not any(map(psutil.pid_exists, workers))

    monkeypatch.setattr(limits, "cores", lambda: 1)
    monkeypatch.chdir(tmp_path)
    quizgen.export(path, to="json", variants=100, seed=1, output="alone/quiz.json")
    quizgen.practice("own", "sample", banks=[own, SAMPLE_BANK], seed=1, output="alone/quiz.html")
    for name in ("quiz.json", "quiz.html"):
        assert snapshot(tmp_path / "shared")[name] == snapshot(tmp_path / "alone")[name]


def test_workers_draw_private_scenarios_and_markdown(bank, tmp_path):
    [kind, *_] = quizgen.list_scenarios("roc/area")
    fields = {field.name: field.example for field in kind.fields} | {"name": "'secret-one'"}
    given = ", ".join(f"{name}={value}" for name, value in fields.items())
    own = bank(f"{'; '.join(kind.imports)}\nadd_scenarios('roc/area', [{kind.name}({given})])")
    (own / "cells.md").write_text("## Walls\nPlant cells have walls.\n\nAnswer: true\n")
    options = {"to": "json", "variants": 100, "banks": [own], "output": tmp_path / "a.json"}
    done = in_a_thread(quizgen.export, "roc/area", "cells", **options)
    assert done.manifest.read_text("utf-8").count('"secret-one"') == 100
    assert "Plant cells have walls." in done.files[0].read_text("utf-8")


def test_a_class_gets_the_same_marks_from_workers(course, tmp_path, monkeypatch):
    built = quizgen.build(course.exam, copies=120, seed=1, to="tex", output=tmp_path / "large")
    rows = "".join(f"{number:03},{number % 2},1\n" for number in range(1, 121))
    course.responses.write_text(f"ID,1a points,1b points\n{rows}", encoding="utf-8")
    shared = in_a_thread(quizgen.grade, built.folder, course.responses, output=tmp_path / "a")
    monkeypatch.setattr(limits, "cores", lambda: 1)
    alone = quizgen.grade(built.folder, course.responses, output=tmp_path / "b")
    assert [one.total for one in shared.students] == [2, 1] * 60
    assert snapshot(shared.folder / "feedback") == snapshot(alone.folder / "feedback")


def test_an_error_in_a_worker_keeps_its_line_and_prints_are_shown(bank, exam, tmp_path, capsys):
    with pytest.raises(QuizgenError, match=r"own/double \(.*own\.py:10\): ZeroDivisionError"):
        export(exam, bank(doubling(pose="print('here é'); 1 // 0")), tmp_path)
    assert "here é" in capsys.readouterr().err


@pytest.mark.parametrize("line", HANGS)
def test_a_worker_is_stopped_inside_compiled_code(bank, exam, tmp_path, monkeypatch, line):
    own = bank(doubling(pose=line))
    quizgen.list_problems("own", banks=[own])
    monkeypatch.setattr(limits, "DRAW_SECONDS", 1)
    with pytest.raises(QuizgenError, match=r"own\.py:10: it was still running after 1 s"):
        export(exam, own, tmp_path)


def test_a_server_can_run_a_whole_command_in_a_worker(bank, monkeypatch):
    own = bank(doubling(pose=HANGS[0]))
    monkeypatch.setattr(limits, "DRAW_SECONDS", 1)
    with Worker() as worker, pytest.raises(QuizgenError, match=r"own\.py:10: it was still"):
        worker.call(partial(quizgen.show, "own/double", banks=[own]))


@pytest.mark.parametrize("line", HANGS)
def test_the_command_line_is_stopped_inside_compiled_code(bank, line):
    with program("show", "own/double", "--bank", bank(doubling(pose=line)), seconds=1) as shown:
        said = shown.communicate(timeout=100)[1]
    assert shown.returncode
    assert re.fullmatch(r"Error: .*own\.py:10: it was still running after 1 s\. [^\n]*\n", said)


@posix
def test_a_pause_is_not_a_hang(bank):
    own = bank(doubling(pose=f"os.kill(os.getpid(), {signal.SIGSTOP:d})"))
    with program("show", "own/double", "--bank", own, seconds=1) as shown:
        until(lambda: psutil.Process(shown.pid).status() == "stopped")
        time.sleep(3)
        shown.send_signal(signal.SIGCONT)
        assert shown.communicate(timeout=100)[1] == "" and shown.returncode == 0


@posix
@pytest.mark.parametrize("verb", [("check",), ("preview", "--no-open")])
def test_a_hung_worker_ends_with_a_command_that_is_killed(bank, command, tmp_path, verb):
    begun = tmp_path / "begun"
    own = bank(doubling(pose=f"os.mkdir({str(begun)!r}); {HANGS[0]}"))
    started = command(*verb, "--bank", own, prepare=lambda: vars(limits).update(DRAW_SECONDS=999))
    until(begun.exists)
    os.kill(started.pid, signal.SIGKILL)
    assert started.finish()[0] == -signal.SIGKILL


def test_results_come_in_order_and_the_first_error_is_raised():
    numbers = [str(number) for number in range(300)]
    assert in_a_thread(list, in_parallel(int, numbers)) == list(range(300))
    numbers[150:152] = "first", "second"
    with pytest.raises(ValueError, match="first"):
        in_a_thread(list, in_parallel(int, numbers))
