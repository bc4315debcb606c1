"""What the checker found."""

from dataclasses import dataclass

from quizgen.core.errors import QuizgenError


@dataclass(frozen=True)
class Fault:
    problem: str
    seed: int
    """A draw that shows it: `quizgen show PROBLEM --seed SEED`."""
    kind: str
    cause: str

    def __str__(self) -> str:
        return f"{self.problem} --seed {self.seed}: {self.kind}: {self.cause}"


@dataclass(frozen=True)
class Report:
    problems: tuple[str, ...]
    draws: int
    faults: tuple[Fault, ...]
    note: str = ""

    def raise_faults(self) -> None:
        """Fail, listing every fault, if there are any. Meant for an author's own tests."""
        if self.faults:
            raise QuizgenError(str(self))

    def __str__(self) -> str:
        found = _counted(len(self.faults), "fault") if self.faults else "No faults"
        scope = f"{_counted(len(self.problems), 'problem')} at {_counted(self.draws, 'draw')} each"
        return "\n".join([*map(str, self.faults), f"{found} in {scope}."])


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
