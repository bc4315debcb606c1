"""Exams with a different paper for every student, each with its own worked key.

Every name loads on first use, so that a command imports only the libraries that it needs.
"""

from importlib import import_module
from typing import TYPE_CHECKING

_FOR_AUTHORS = {
    "sympy": "Rational cos exp ln log pi sin sqrt tan",
    "quizgen.problems.authoring.draw": "Draw require",
    "quizgen.parts.definitions": (
        "Choice Derived Drawing Expression Given Matching Mistake MultipleChoice Number "
        "NumberTable Ordering Part Step TrueFalse TupleSet Written YesNo unless"
    ),
    "quizgen.problems.authoring.private": "add_scenarios",
    "quizgen.problems.authoring.problem": "Card Parameters Problem problem",
    "quizgen.problems.authoring.question": "Question",
    "quizgen.problems.authoring.scenario": "Scenario",
    "quizgen.content.compose": "Content",
    "quizgen.content.helpers": "cap count equals fraction linear percent plus quantity",
    "quizgen.content.plot": "Axis Box Curve Label Line Mark Marker Plot Points Region Stroke",
    "quizgen.content.values": "Image Math Table Text",
    "quizgen.core.errors": "QuizgenError",
    "quizgen.core.exact": "Exact log10 rounded significant",
    "quizgen.core.tier": "Tier",
}
_VERBS = {
    "quizgen.commands.show": "list_problems show",
    "quizgen.commands.scenarios": "list_scenarios",
    "quizgen.commands.build.build": "build",
    "quizgen.commands.check.check": "check",
    "quizgen.commands.export.export": "export",
    "quizgen.commands.export.lookup": "find_variant",
    "quizgen.commands.grade": "grade",
    "quizgen.commands.practice": "practice",
    "quizgen.commands.preview.notebook": "as_html",
    "quizgen.commands.preview.preview": "preview",
    "quizgen.commands.doctor": "doctor",
    "quizgen.commands.new": "new",
}
_HOME_OF = {name: home for home, names in (_FOR_AUTHORS | _VERBS).items() for name in names.split()}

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
    from quizgen.content.plot import Axis as Axis
    from quizgen.content.plot import Box as Box
    from quizgen.content.plot import Curve as Curve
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
    from quizgen.parts.definitions import Choice as Choice
    from quizgen.parts.definitions import Derived as Derived
    from quizgen.parts.definitions import Drawing as Drawing
    from quizgen.parts.definitions import Expression as Expression
    from quizgen.parts.definitions import Given as Given
    from quizgen.parts.definitions import Matching as Matching
    from quizgen.parts.definitions import Mistake as Mistake
    from quizgen.parts.definitions import MultipleChoice as MultipleChoice
    from quizgen.parts.definitions import Number as Number
    from quizgen.parts.definitions import NumberTable as NumberTable
    from quizgen.parts.definitions import Ordering as Ordering
    from quizgen.parts.definitions import Part as Part
    from quizgen.parts.definitions import Step as Step
    from quizgen.parts.definitions import TrueFalse as TrueFalse
    from quizgen.parts.definitions import TupleSet as TupleSet
    from quizgen.parts.definitions import Written as Written
    from quizgen.parts.definitions import YesNo as YesNo
    from quizgen.parts.definitions import unless as unless
    from quizgen.problems.authoring.draw import Draw as Draw
    from quizgen.problems.authoring.draw import require as require
    from quizgen.problems.authoring.private import add_scenarios as add_scenarios
    from quizgen.problems.authoring.problem import Card as Card
    from quizgen.problems.authoring.problem import Parameters as Parameters
    from quizgen.problems.authoring.problem import Problem as Problem
    from quizgen.problems.authoring.problem import problem as problem
    from quizgen.problems.authoring.question import Question as Question
    from quizgen.problems.authoring.scenario import Scenario as Scenario
else:
    # A family that imports * should not load every verb's libraries.
    __all__ = [name for name, home in _HOME_OF.items() if home in _FOR_AUTHORS]

    def __getattr__(name: str) -> object:
        if name not in _HOME_OF:
            raise AttributeError(f"module 'quizgen' has no attribute '{name}'")
        value = globals()[name] = getattr(import_module(_HOME_OF[name]), name)
        return value

    def __dir__() -> list[str]:
        return list(_HOME_OF)
