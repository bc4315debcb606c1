"""The `list` and `show` verbs."""

import linecache
import sys
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from quizgen.core.errors import QuizgenError
from quizgen.core.seeds import short_seed
from quizgen.core.tier import Tier, Tiers, as_tiers
from quizgen.problems.authoring.displayed import Displayed
from quizgen.problems.authoring.problem import Problem
from quizgen.problems.authoring.problem import problem as as_problem
from quizgen.problems.authoring.question import Question
from quizgen.problems.loading.course import banks_for
from quizgen.problems.loading.library import Library, Paths
from quizgen.problems.posing.data import Shown
from quizgen.problems.posing.drawing import preview


def list_problems(*topics: str, tiers: Tiers = (), banks: Paths = ()) -> list[Problem]:
    """The problems of these families or ids, at these tiers. None of either means all."""
    return Library(banks_for(topics, banks)).select(topics, as_tiers(tiers))


def show(
    problem: str | Problem | Question,
    *,
    seed: int | None = None,
    set: Mapping[str, Any] | None = None,
    banks: Paths = (),
) -> Shown:
    """One draw of a problem, or the problem posed with the values in `set`."""
    try:
        if isinstance(problem, str):
            problem = Library(banks_for([problem], banks)).problem(problem)
        return one_draw(problem, seed, set)
    except QuizgenError as error:
        error.args = (with_cells_named(str(error)),)
        raise


def one_draw(
    source: Displayed, seed: int | None = None, settings: Mapping[str, Any] | None = None
) -> Shown:
    if isinstance(source, Question):
        # It has nothing to draw, so it should look the same each time.
        return Shown(preview(_as_problem(source), seed or 0, settings), seed)
    if not isinstance(source, Problem):
        raise QuizgenError(
            f"{source!r:.60} cannot be shown: give an id, a Question, or a function under @problem."
        )
    seed = short_seed() if seed is None else seed
    return Shown(preview(source, seed, settings), seed)


def _as_problem(question: Question) -> Problem:
    def pose() -> Question:
        """A bare question."""
        return question

    file, line = question.made_at
    made = as_problem(Tier.EASY, minutes=3)(pose)
    return replace(made, id="question", title="", file=Path(file), line=line)


def with_cells_named(message: str) -> str:
    """In a notebook, each `file:line` that is a cell's becomes `Cell In[3], line 2`."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if shell is None:
        return message
    for file in list(linecache.cache):
        if f"{file}:" in message and (name := shell.compile.format_code_name(file)):
            message = message.replace(f"{file}:", f"{' '.join(name)}, line ")
    return message
