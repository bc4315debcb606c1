"""Times `quizgen export` of 50 problems picked at random, in every format. Linux only."""

import argparse
import random
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from build import peak_megabytes, seconds

import quizgen
from quizgen.lms.abilities import FORMATS

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("formats", nargs="*", default=list(FORMATS))
parser.add_argument("--variants", type=int, default=100)
parser.add_argument("--seed", type=int, default=1, help="picks the problems")
options = parser.parse_args()


def has_no_figure(problem):
    data = quizgen.show(problem, seed=0).as_json()
    return "[Figure" not in data["text"] + "".join(part["prompt"] for part in data["parts"])


def measure(to, ids):
    with TemporaryDirectory() as scratch:
        program = str(Path(sys.executable).with_name("quizgen"))
        words = [program, "export", *ids, "--to", to, "--variants", str(options.variants)]
        peaks = []
        took = seconds(lambda: peaks.append(peak_megabytes([*words, "-o", f"{scratch}/out"])))
        records = next(Path(scratch).glob("*.manifest.json")).read_text().count('"layout":')
    print(f"{to}: {records:,} variants in {took:.1f} s, {peaks[0]:.0f} MB", flush=True)


drawn = [problem for problem in quizgen.list_problems() if problem.draw]
random.Random(options.seed).shuffle(drawn)
for to in options.formats:
    carried = [one.id for one in drawn if FORMATS[to].figures != "none" or has_no_figure(one)]
    measure(to, carried[:50])
