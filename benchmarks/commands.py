"""Times every command, and the library call behind it, and prints a Markdown table. Linux only.

Each round has an exam, or problems, of its own, picked at random from the bank. A call is timed
in a process that has made its imports already.
"""

import argparse
import random
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from students import write_responses
from timing import peak_megabytes, random_exam, random_problems, run, seconds

import quizgen

CALLS = {"list": "list_problems"}
LONG = 1000
"""A build of so many copies gets one round."""
FLAGS = {"count": "-n", "output": "-o"}


@dataclass(frozen=True)
class Case:
    verb: str
    given: str
    sources: list = field(default_factory=list)
    options: dict = field(default_factory=dict)
    ending: str | None = None
    """Of the output that it writes."""

    def words(self, place):
        words = [self.verb, *self.sources]
        for name, value in self._all_options(place).items():
            if name == "set":
                words += [f"--set={key}={data}" for key, data in value.items()]
            elif isinstance(value, bool):
                words.append(f"--{name}" if value else f"--no-{name}")
            else:
                words += [FLAGS.get(name, f"--{name}"), value]
        return [*words, place] if self.verb == "new" else words

    def call(self, place):
        sources = [place] if self.verb == "new" else self.sources
        getattr(quizgen, CALLS.get(self.verb, self.verb))(*sources, **self._all_options(place))

    def _all_options(self, place):
        return self.options | ({} if self.ending is None else {"output": f"{place}{self.ending}"})


def sat(exam, students, scratch):
    """A build's folder, and its class's answers."""
    folder = scratch / f"{exam.stem}-{students}"
    built = quizgen.build(exam, copies=students, seed=1, to="tex", output=folder)
    write_responses(built.manifest, folder / "typed.xlsx")
    return [folder, folder / "typed.xlsx"]


def cases(seed, scratch, verbs):
    exam, problems = random_exam(seed, scratch), random_problems(seed, 10)
    family, chance = problems[0].partition("/")[0], random.Random(seed)
    data = {name: [chance.randrange(1000) for _ in range(100)] for name in ("y", "predicted")}
    yield Case("list", "a family", [family])
    yield Case("list", "the bank")
    yield Case("show", "a draw", problems[:1])
    yield Case("show", "200 values set", ["residuals/metrics"], {"set": data})
    for engine in ("latex", "typst"):
        for copies in (1, 100, 1000):
            options = {"copies": copies, "engine": engine}
            yield Case("build", f"{copies:,} by {engine}", [exam], options, "")
    yield Case("build", "100 tagged", [exam], {"copies": 100, "tagged": True}, "")
    for students in (10, 100, 1000) if "grade" in verbs else ():
        yield Case("grade", f"{students:,} students", sat(exam, students, scratch), {}, "")
    for variants in (2, 20, 200):
        options = {"to": "moodle", "variants": variants}
        yield Case("export", f"{variants} variants, Moodle", [exam], options, ".xml")
    yield Case("practice", "a family's page", [family], {}, ".html")
    yield Case("practice", "the bank's page", [], {}, ".html")
    for size in (10, 100):
        yield Case("practice", f"a sheet of {size}", [], {"count": size}, ".pdf")
    yield Case("practice", "a family's deck", [family], {}, ".apkg")
    yield Case("practice", "the bank's deck", [], {}, ".apkg")
    yield Case("check", "a problem", problems[:1])
    yield Case("check", "ten problems", problems)
    yield Case("preview", "a family", [family], {"open": False}, ".html")
    yield Case("preview", "the bank", [], {"open": False}, ".html")
    yield Case("new", "")
    yield Case("doctor", "")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("verbs", nargs="*", help="by default, all")
    parser.add_argument("--seeds", type=int, nargs="+", default=[11, 12, 13], help="a round each")
    options = parser.parse_args()
    verbs = options.verbs or "list show build grade export practice check preview new doctor"
    print("| Command | Input | Time | Library | Memory |\n|---|---|---|---|---|")
    print(f"| `--help` | | {median(seconds(lambda: run('--help')) for _ in range(9)):.2f} s | | |")
    with TemporaryDirectory() as name:
        places = (Path(name, str(number)) for number in count())
        rounds = [cases(seed, Path(name), verbs) for seed in options.seeds]
        for alike in zip(*rounds, strict=True):
            if (first := alike[0]).verb not in verbs:
                continue
            alike = alike[:1] if first.options.get("copies", 0) >= LONG else alike
            memory = peak_megabytes(*first.words(next(places)))
            command = median(seconds(lambda c=c: run(*c.words(next(places)))) for c in alike)
            library = median(seconds(lambda c=c: c.call(next(places))) for c in alike)
            cells = f"{command:.2f} s | {library:.2f} s | {memory:.0f} MB"
            print(f"| `{first.verb}` | {first.given} | {cells} |", flush=True)


if __name__ == "__main__":
    main()
