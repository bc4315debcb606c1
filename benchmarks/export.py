"""Times `quizgen export` of 50 problems picked at random, in every format. Linux only."""

import argparse
import json
import math
import random
import subprocess
from statistics import median
from tempfile import TemporaryDirectory

from timing import PROGRAM, peak_megabytes, seconds

import quizgen
from quizgen.lms.abilities import FORMATS

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("formats", nargs="*", default=list(FORMATS))
parser.add_argument("--questions", type=int, default=5000)
parser.add_argument("--runs", type=int, default=3)
parser.add_argument("--memory", action="store_true")
parser.add_argument("--seed", type=int, default=1, help="picks the problems")
options = parser.parse_args()


def has_no_figure(problem):
    data = quizgen.show(problem, seed=0).as_json()
    return "[Figure" not in data["text"] + "".join(part["prompt"] for part in data["parts"])


def measure(to, ids):
    with TemporaryDirectory() as scratch:
        # A format that splits questions needs fewer variants to make as many.
        pools = quizgen.export(*ids, to=to, variants=4, seed=1, output=f"{scratch}/trial").pools
        variants = math.ceil(options.questions / pools)
        command = ["export", *ids, "--to", to, "--variants", str(variants), "--json", "-o"]
        said = []
        runs = [
            seconds(
                lambda run=run: said.append(
                    subprocess.check_output([PROGRAM, *command, f"{scratch}/{run}"])
                )
            )
            for run in range(options.runs)
        ]
        peak = options.memory and peak_megabytes(*command, f"{scratch}/memory")
        memory = f", {peak:.0f} MB" if peak else ""
    questions = json.loads(said[0])["questions"]
    print(
        f"{to}: {questions:,} questions, {variants} a pool, in {median(runs):.1f} s{memory}",
        flush=True,
    )


drawn = [problem for problem in quizgen.list_problems() if problem.draw]
random.Random(options.seed).shuffle(drawn)
for to in options.formats:
    carried = [one.id for one in drawn if FORMATS[to].figures != "none" or has_no_figure(one)]
    measure(to, carried[:50])
