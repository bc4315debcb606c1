"""Times `quizgen export` in every format, for a few random picks of 50 problems. Linux only."""

import argparse
import json
import math
import random
import subprocess
import time
from itertools import count
from statistics import median
from tempfile import TemporaryDirectory

from timing import PROGRAM, peak_megabytes

import quizgen
from quizgen.lms.abilities import FORMATS


def has_no_figure(problem):
    draws = (quizgen.show(problem, seed=seed).as_json() for seed in range(20))
    return not any(
        "[Figure" in text
        for data in draws
        for text in (data["text"], *(part["prompt"] for part in data["parts"]))
    )


def picked(to, seed):
    drawn = [problem for problem in quizgen.list_problems() if problem.draw]
    random.Random(seed).shuffle(drawn)
    return [one.id for one in drawn if FORMATS[to].figures != "none" or has_no_figure(one)][:50]


def measure(to, ids, wanted, with_memory):
    """The questions, seconds and megabytes of the first export that has enough questions."""
    with TemporaryDirectory() as scratch:
        # A format that splits questions needs fewer variants to make as many.
        pools = quizgen.export(*ids, to=to, variants=4, output=f"{scratch}/trial").pools
        variants = math.ceil(wanted / pools)
        for run in count():
            words = ["export", *ids, "--to", to, "--variants", str(variants), "--json", "-o"]
            start = time.perf_counter()
            said = subprocess.check_output([PROGRAM, *words, f"{scratch}/{run}"])
            seconds, questions = time.perf_counter() - start, json.loads(said)["questions"]
            if questions >= wanted:
                return questions, seconds, with_memory and peak_megabytes(*words, f"{scratch}/m")
            variants = math.ceil(variants * wanted / questions)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("formats", nargs="*", default=list(FORMATS))
    parser.add_argument("--questions", type=int, default=5000)
    parser.add_argument("--seeds", type=int, nargs="+", default=[1, 2, 3], help="a pick each")
    parser.add_argument("--memory", action="store_true")
    options = parser.parse_args()
    for to in options.formats:
        picks = (picked(to, seed) for seed in options.seeds)
        found = [measure(to, ids, options.questions, options.memory) for ids in picks]
        questions, seconds, megabytes = zip(*found, strict=True)
        each = ", ".join(f"{n:,} in {s:.1f} s" for n, s in zip(questions, seconds, strict=True))
        memory = f", {max(megabytes):.0f} MB" * options.memory
        print(f"{to}: {median(seconds):.1f} s ({each}){memory}", flush=True)


if __name__ == "__main__":
    main()
