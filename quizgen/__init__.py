"""Exams with a different paper for every student, each with its own worked key.

The imports below are the list of public names: to add a name, add its line. Only editors and
type checkers follow them directly. A program loads each name on first use, so that a command
imports only the libraries that it needs.
"""

import ast
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sympy import Rational as Rational
    from sympy import cos as cos
    from sympy import exp as exp
    from sympy import ln as ln
    from sympy import log as log
    from sympy import pi as pi
    from sympy import sin as sin
    from sympy import sqrt as sqrt
    from sympy import tan as tan

    from quizgen.commands.build.build import build as build
    from quizgen.commands.check.check import check as check
    from quizgen.commands.doctor import doctor as doctor
    from quizgen.commands.export.export import export as export
    from quizgen.commands.export.lookup import find_variant as find_variant
    from quizgen.commands.grade import grade as grade
    from quizgen.commands.new import new as new
    from quizgen.commands.practice import practice as practice
    from quizgen.commands.preview.notebook import as_html as as_html
    from quizgen.commands.preview.preview import preview as preview
    from quizgen.commands.scenarios import list_scenarios as list_scenarios
    from quizgen.commands.show import list_problems as list_problems
    from quizgen.commands.show import show as show
    from quizgen.content.compose import Content as Content
    from quizgen.content.helpers import cap as cap
    from quizgen.content.helpers import count as count
    from quizgen.content.helpers import equals as equals
    from quizgen.content.helpers import fraction as fraction
    from quizgen.content.helpers import linear as linear
    from quizgen.content.helpers import percent as percent
    from quizgen.content.helpers import plus as plus
    from quizgen.content.helpers import quantity as quantity
    from quizgen.content.plot import Arrow as Arrow
    from quizgen.content.plot import Axis as Axis
    from quizgen.content.plot import Box as Box
    from quizgen.content.plot import Circle as Circle
    from quizgen.content.plot import Curve as Curve
    from quizgen.content.plot import Diagram as Diagram
    from quizgen.content.plot import Label as Label
    from quizgen.content.plot import Line as Line
    from quizgen.content.plot import Mark as Mark
    from quizgen.content.plot import Marker as Marker
    from quizgen.content.plot import Plot as Plot
    from quizgen.content.plot import Points as Points
    from quizgen.content.plot import Region as Region
    from quizgen.content.plot import Stroke as Stroke
    from quizgen.content.values import Image as Image
    from quizgen.content.values import Math as Math
    from quizgen.content.values import Table as Table
    from quizgen.content.values import Text as Text
    from quizgen.core.errors import QuizgenError as QuizgenError
    from quizgen.core.exact import Exact as Exact
    from quizgen.core.exact import log10 as log10
    from quizgen.core.exact import rounded as rounded
    from quizgen.core.exact import significant as significant
    from quizgen.core.tier import Tier as Tier
    from quizgen.parts.definitions import Derived as Derived
    from quizgen.parts.definitions import Given as Given
    from quizgen.parts.definitions import Mistake as Mistake
    from quizgen.parts.definitions import Part as Part
    from quizgen.parts.definitions import Step as Step
    from quizgen.parts.definitions import unless as unless
    from quizgen.parts.kinds.choice import Choice as Choice
    from quizgen.parts.kinds.choice import TrueFalse as TrueFalse
    from quizgen.parts.kinds.choice import YesNo as YesNo
    from quizgen.parts.kinds.expression import Expression as Expression
    from quizgen.parts.kinds.matching import Matching as Matching
    from quizgen.parts.kinds.multiple import MultipleChoice as MultipleChoice
    from quizgen.parts.kinds.number import Number as Number
    from quizgen.parts.kinds.ordering import Ordering as Ordering
    from quizgen.parts.kinds.table import NumberTable as NumberTable
    from quizgen.parts.kinds.text import ShortText as ShortText
    from quizgen.parts.kinds.tuples import TupleSet as TupleSet
    from quizgen.parts.kinds.written import Drawing as Drawing
    from quizgen.parts.kinds.written import Written as Written
    from quizgen.problems.authoring.draw import Draw as Draw
    from quizgen.problems.authoring.draw import require as require
    from quizgen.problems.authoring.placeholders import renamed as renamed
    from quizgen.problems.authoring.private import add_scenarios as add_scenarios
    from quizgen.problems.authoring.problem import Card as Card
    from quizgen.problems.authoring.problem import Parameters as Parameters
    from quizgen.problems.authoring.problem import Problem as Problem
    from quizgen.problems.authoring.problem import problem as problem
    from quizgen.problems.authoring.question import Question as Question
    from quizgen.problems.authoring.ranges import Count as Count
    from quizgen.problems.authoring.ranges import Length as Length
    from quizgen.problems.authoring.ranges import Positive as Positive
    from quizgen.problems.authoring.ranges import Proportion as Proportion
    from quizgen.problems.authoring.ranges import Range as Range
    from quizgen.problems.authoring.scenario import Scenario as Scenario
else:
    _MODULE_OF = {
        name.name: line.module
        for block in ast.parse(Path(__file__).read_bytes()).body
        if isinstance(block, ast.If)
        for line in block.body
        for name in line.names
    }
    # A family that imports * should not load every command's libraries.
    __all__ = [name for name in _MODULE_OF if not _MODULE_OF[name].startswith("quizgen.commands")]

    def __getattr__(name: str) -> object:
        if name not in _MODULE_OF:
            raise AttributeError(f"module 'quizgen' has no attribute '{name}'")
        value = globals()[name] = getattr(import_module(_MODULE_OF[name]), name)
        return value

    def __dir__() -> list[str]:
        return list(_MODULE_OF)
