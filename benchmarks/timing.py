"""What the benchmarks share: the command, a clock, a gauge of memory and random exams."""

import compileall
import os
import random
import subprocess
import sys
import time
from importlib.resources import files
from pathlib import Path

import quizgen

PROGRAM = str(Path(sys.executable).with_name("quizgen"))
QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}

# pip compiles what it installs, but not a checkout that it only points to.
for package in ("quizgen", "quizgen.banks"):
    compileall.compile_dir(str(files(package)), quiet=1)


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def run(*words):
    subprocess.run([PROGRAM, *map(str, words)], check=True, **QUIET)


def _family_megabytes(pid):
    """A page that several processes share counts once."""
    try:
        sizes = Path(f"/proc/{pid}/smaps_rollup").read_text().split()
        threads = Path(f"/proc/{pid}/task").glob("*/children")
        children = [child for thread in threads for child in thread.read_text().split()]
        own = int(sizes[sizes.index("Pss:") + 1]) * 1024 / 1e6
    except (OSError, ValueError):
        return 0
    return own + sum(map(_family_megabytes, children))


def peak_megabytes(*words):
    """The most memory that the command's processes hold together. Linux only."""
    peak = 0
    with subprocess.Popen([PROGRAM, *map(str, words)], **QUIET) as process:
        while process.poll() is None:
            peak = max(peak, _family_megabytes(process.pid))
            time.sleep(0.02)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, words)
    return peak


def random_problems(seed, count):
    problems = [problem.id for problem in quizgen.list_problems() if problem.pooled]
    return random.Random(seed).sample(problems, count)


def random_exam(seed, folder):
    """Ten problems picked from the whole bank."""
    questions = (f'[[question]]\nproblem = "{one}"\n' for one in random_problems(seed, 10))
    path = Path(folder, f"random-{seed}.toml")
    path.write_text('title = "Random"\n' + "".join(questions), encoding="utf-8")
    return path


def cores():
    return len(os.sched_getaffinity(0))
