"""Times `quizgen build` beside two baselines, as medians of interleaved runs. Linux only.

One run a PDF: pdflatex on each paper's and key's own source, one after another.
The floor: pdflatex alone on the very batches that the build ran, one at a time on each core.
With --engine typst, the baseline is instead the same build with LaTeX.
"""

import argparse
import os
import random
import resource
import shlex
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory, mkdtemp

import quizgen

MIDTERM = Path(__file__).parents[1] / "examples" / "midterm.toml"
PDFLATEX = ["pdflatex", "-no-shell-escape", "-interaction=nonstopmode", "-halt-on-error"]
QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def command(exam, copies, scratch, *more):
    program = str(Path(sys.executable).with_name("quizgen"))
    options = ["--copies", str(copies), "--seed", "1", "-o", mkdtemp(dir=scratch), *more]
    return [program, "build", str(exam), *options]


def random_exam(seed, scratch):
    problems = [problem.id for problem in quizgen.list_problems() if problem.pooled]
    picks = random.Random(seed).sample(problems, 10)
    path = scratch / f"random-{seed}.toml"
    path.write_text(
        'title = "Random"\n' + "".join(f'[[question]]\nproblem = "{p}"\n' for p in picks)
    )
    return path


def recorded_batches(exam, copies, scratch):
    """Build through a stand-in for pdflatex that keeps each run's files and input."""
    kept, shim = Path(mkdtemp(dir=scratch)), Path(mkdtemp(dir=scratch)) / "pdflatex"
    real, target = shlex.quote(shutil.which("pdflatex")), shlex.quote(str(kept))
    shim.write_text(f'#!/bin/sh\ntee input.txt | {real} "$@" && cp -r "$PWD" {target}\n')
    shim.chmod(0o755)
    path = {"PATH": f"{shim.parent}{os.pathsep}{os.environ['PATH']}"}
    subprocess.run(command(exam, copies, scratch), env=os.environ | path, check=True, **QUIET)
    # The longest go first, which is the quickest order.
    return sorted(kept.iterdir(), key=lambda run: -(run / "batch.pdf").stat().st_size)


def floor(batches):
    def typeset(run):
        with (run / "input.txt").open() as names:
            subprocess.run([*PDFLATEX, "batch.tex"], cwd=run, stdin=names, check=True, **QUIET)

    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        list(pool.map(typeset, batches))


def one_run_each(sources):
    for source in sources:
        subprocess.run([*PDFLATEX, source.name], cwd=source.parent, check=True, **QUIET)


def family_megabytes(pid):
    try:
        pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
        children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    except OSError:
        return 0
    return pages * os.sysconf("SC_PAGE_SIZE") / 1e6 + sum(map(family_megabytes, children))


def peak_megabytes(words):
    peak = 0
    with subprocess.Popen(words, **QUIET) as process:
        while process.poll() is None:
            peak = max(peak, family_megabytes(process.pid))
            time.sleep(0.02)
    return peak


def measure(exam, copies, runs, scratch, with_slow_baseline):
    batches = recorded_batches(exam, copies, scratch)
    sources = quizgen.build(exam, copies=copies, seed=1, output=mkdtemp(dir=scratch), to="tex")
    work = {
        "command": lambda: subprocess.run(command(exam, copies, scratch), check=True, **QUIET),
        "library": lambda: quizgen.build(exam, copies=copies, seed=1, output=mkdtemp(dir=scratch)),
        "floor": lambda: floor(batches),
        "one paper": lambda: subprocess.run(command(exam, 1, scratch), check=True, **QUIET),
    }
    if with_slow_baseline:
        work["one run a PDF"] = lambda: one_run_each(sorted(sources.folder.glob("*/*.tex")))
    rounds = [{name: seconds(job) for name, job in work.items()} for _ in range(runs)]
    times = {name: median(one[name] for one in rounds) for name in work}
    cells = [f"{name} {value:.2f} s" for name, value in times.items()]
    cells.append(f"{times['command'] / times['floor']:.2f} x the floor")
    if with_slow_baseline:
        cells.append(f"{times['one run a PDF'] / times['command']:.1f} x as fast as one run a PDF")
    cells.append(f"{peak_megabytes(command(exam, copies, scratch)):.0f} MB")
    print(f"{exam.stem}, {copies} copies: {', '.join(cells)}", flush=True)


def processor_seconds(words):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(words, check=True, **QUIET)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def against_latex(exam, copies, runs, scratch):
    def timed(engine):
        start = time.perf_counter()
        busy = processor_seconds(command(exam, copies, scratch, "--engine", engine))
        return time.perf_counter() - start, busy

    rounds = [(*timed("latex"), *timed("typst")) for _ in range(runs)]
    latex, latex_busy, typst, typst_busy = map(median, zip(*rounds, strict=True))
    megabytes = peak_megabytes(command(exam, copies, scratch, "--engine", "typst"))
    print(
        f"{exam.stem}, {copies} copies: Typst {typst:.2f} s, {typst / latex:.2f} x LaTeX's time, "
        f"{typst_busy:.2f} s of CPU, {typst_busy / latex_busy:.2f} x LaTeX's, {megabytes:.0f} MB",
        flush=True,
    )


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
