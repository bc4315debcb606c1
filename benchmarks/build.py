"""Times `quizgen build` beside two baselines, as medians of interleaved runs. Linux only.

One run a PDF: pdflatex on each paper's and key's own source, one after another.
The floor: pdflatex alone on the very batches that the build ran, one at a time on each core.
With --engine typst, the baseline is instead the same build with LaTeX.
"""

import argparse
import os
import shlex
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory, mkdtemp

from timing import PROGRAM, QUIET, cores, peak_megabytes, random_exam, run, seconds

import quizgen

MIDTERM = Path(__file__).parents[1] / "examples" / "midterm.toml"
PDFLATEX = ["pdflatex", "-no-shell-escape", "-interaction=nonstopmode", "-halt-on-error"]


def command(exam, copies, scratch, *more):
    options = ["--copies", str(copies), "--seed", "1", "-o", mkdtemp(dir=scratch), *more]
    return ["build", str(exam), *options]


def recorded_batches(exam, copies, scratch):
    """Build through a stand-in for pdflatex that keeps each run's files and input."""
    kept, shim = Path(mkdtemp(dir=scratch)), Path(mkdtemp(dir=scratch)) / "pdflatex"
    real, target = shlex.quote(shutil.which("pdflatex")), shlex.quote(str(kept))
    shim.write_text(f'#!/bin/sh\ntee input.txt | {real} "$@" && cp -r "$PWD" {target}\n')
    shim.chmod(0o755)
    path = {"PATH": f"{shim.parent}{os.pathsep}{os.environ['PATH']}"}
    words = [PROGRAM, *command(exam, copies, scratch)]
    subprocess.run(words, env=os.environ | path, check=True, **QUIET)
    # The longest go first, which is the quickest order.
    return sorted(kept.iterdir(), key=lambda one: -(one / "batch.pdf").stat().st_size)


def floor(batches):
    def typeset(batch):
        with (batch / "input.txt").open() as names:
            subprocess.run([*PDFLATEX, "batch.tex"], cwd=batch, stdin=names, check=True, **QUIET)

    with ThreadPoolExecutor(cores()) as pool:
        list(pool.map(typeset, batches))


def one_run_each(sources):
    for source in sources:
        subprocess.run([*PDFLATEX, source.name], cwd=source.parent, check=True, **QUIET)


def measure(exam, copies, runs, scratch, with_slow_baseline):
    batches = recorded_batches(exam, copies, scratch)
    sources = quizgen.build(exam, copies=copies, seed=1, output=mkdtemp(dir=scratch), to="tex")
    work = {
        "command": lambda: run(*command(exam, copies, scratch)),
        "library": lambda: quizgen.build(exam, copies=copies, seed=1, output=mkdtemp(dir=scratch)),
        "floor": lambda: floor(batches),
        "one paper": lambda: run(*command(exam, 1, scratch)),
    }
    if with_slow_baseline:
        work["one run a PDF"] = lambda: one_run_each(sorted(sources.folder.glob("*/*.tex")))
    rounds = [{name: seconds(job) for name, job in work.items()} for _ in range(runs)]
    times = {name: median(one[name] for one in rounds) for name in work}
    cells = [f"{name} {value:.2f} s" for name, value in times.items()]
    cells.append(f"{times['command'] / times['floor']:.2f} x the floor")
    if with_slow_baseline:
        cells.append(f"{times['one run a PDF'] / times['command']:.1f} x as fast as one run a PDF")
    cells.append(f"{peak_megabytes(*command(exam, copies, scratch)):.0f} MB")
    print(f"{exam.stem}, {copies} copies: {', '.join(cells)}", flush=True)


def against_latex(exam, copies, runs, scratch):
    def timed(engine):
        return seconds(lambda: run(*command(exam, copies, scratch, "--engine", engine)))

    rounds = [(timed("latex"), timed("typst")) for _ in range(runs)]
    latex, typst = map(median, zip(*rounds, strict=True))
    megabytes = peak_megabytes(*command(exam, copies, scratch, "--engine", "typst"))
    ratio = f"{typst / latex:.2f} x LaTeX's {latex:.2f} s"
    print(f"{exam.stem}, {copies} copies: Typst {typst:.2f} s, {ratio}, {megabytes:.0f} MB")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--copies", type=int, default=100)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--random", type=int, nargs="*", default=[1, 2, 3], metavar="SEED")
    parser.add_argument("--quick", action="store_true", help="skip one run a PDF")
    parser.add_argument("--engine", choices=["latex", "typst"], default="latex")
    options = parser.parse_args()
    with TemporaryDirectory() as name:
        scratch = Path(name)
        if options.engine == "typst":
            for exam in [MIDTERM, *(random_exam(seed, scratch) for seed in options.random)]:
                against_latex(exam, options.copies, options.runs, scratch)
            return
        measure(MIDTERM, options.copies, options.runs, scratch, not options.quick)
        for seed in options.random:
            measure(random_exam(seed, scratch), options.copies, options.runs, scratch, False)


if __name__ == "__main__":
    main()
