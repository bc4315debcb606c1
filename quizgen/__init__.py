"""Exams with a different paper for every student, each with its own worked key.

Every name loads on first use, so that a command imports only the libraries that it needs.
"""

from importlib import import_module
from typing import TYPE_CHECKING

_FOR_AUTHORS = {
    "sympy": "Rational cos exp ln log pi sin sqrt tan",
    "quizgen.authoring.draw": "Draw require",
    "quizgen.authoring.parts": (
        "Choice Derived Drawing Expression Given Matching Mistake MultipleChoice Number "
        "NumberTable Ordering Part Step TrueFalse TupleSet Written YesNo unless"
    ),
    "quizgen.authoring.private": "add_scenarios",
    "quizgen.authoring.problem": "Card Parameters Problem problem",
    "quizgen.authoring.question": "Question",
    "quizgen.authoring.scenario": "Scenario",
    "quizgen.content.compose": "Content",
    "quizgen.content.helpers": "cap count equals fraction linear percent plus quantity",
    "quizgen.content.plot": "Axis Box Curve Label Line Mark Marker Plot Points Region Stroke",
    "quizgen.content.values": "Image Math Table Text",
    "quizgen.errors": "QuizgenError",
    "quizgen.exact": "Exact log10 rounded significant",
    "quizgen.tier": "Tier",
}
_VERBS = {
    "quizgen.browsing.problems": "list_problems show",
    "quizgen.browsing.scenarios": "list_scenarios",
    "quizgen.building.build": "build",
    "quizgen.checking.check": "check",
    "quizgen.exporting.export": "export",
    "quizgen.exporting.lookup": "find_variant",
    "quizgen.grading.grade": "grade",
    "quizgen.practising.practice": "practice",
    "quizgen.previewing.notebook": "as_html",
    "quizgen.previewing.preview": "preview",
    "quizgen.starting.doctor": "doctor",
    "quizgen.starting.new": "new",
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

    from quizgen.authoring.draw import Draw as Draw
    from quizgen.authoring.draw import require as require
    from quizgen.authoring.parts import Choice as Choice
    from quizgen.authoring.parts import Derived as Derived
    from quizgen.authoring.parts import Drawing as Drawing
    from quizgen.authoring.parts import Expression as Expression
    from quizgen.authoring.parts import Given as Given
    from quizgen.authoring.parts import Matching as Matching
    from quizgen.authoring.parts import Mistake as Mistake
    from quizgen.authoring.parts import MultipleChoice as MultipleChoice
    from quizgen.authoring.parts import Number as Number
    from quizgen.authoring.parts import NumberTable as NumberTable
    from quizgen.authoring.parts import Ordering as Ordering
    from quizgen.authoring.parts import Part as Part
    from quizgen.authoring.parts import Step as Step
    from quizgen.authoring.parts import TrueFalse as TrueFalse
    from quizgen.authoring.parts import TupleSet as TupleSet
    from quizgen.authoring.parts import Written as Written
    from quizgen.authoring.parts import YesNo as YesNo
    from quizgen.authoring.parts import unless as unless
    from quizgen.authoring.private import add_scenarios as add_scenarios
    from quizgen.authoring.problem import Card as Card
    from quizgen.authoring.problem import Parameters as Parameters
    from quizgen.authoring.problem import Problem as Problem
    from quizgen.authoring.problem import problem as problem
    from quizgen.authoring.question import Question as Question
    from quizgen.authoring.scenario import Scenario as Scenario
    from quizgen.browsing.problems import list_problems as list_problems
    from quizgen.browsing.problems import show as show
    from quizgen.browsing.scenarios import list_scenarios as list_scenarios
    from quizgen.building.build import build as build
    from quizgen.checking.check import check as check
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
    from quizgen.errors import QuizgenError as QuizgenError
    from quizgen.exact import Exact as Exact
    from quizgen.exact import log10 as log10
    from quizgen.exact import rounded as rounded
    from quizgen.exact import significant as significant
    from quizgen.exporting.export import export as export
    from quizgen.exporting.lookup import find_variant as find_variant
    from quizgen.grading.grade import grade as grade
    from quizgen.practising.practice import practice as practice
    from quizgen.previewing.notebook import as_html as as_html
    from quizgen.previewing.preview import preview as preview
    from quizgen.starting.doctor import doctor as doctor
    from quizgen.starting.new import new as new
    from quizgen.tier import Tier as Tier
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
