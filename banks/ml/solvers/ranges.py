"""Kinds of parameter that several families use."""

from typing import Annotated, TypeAlias

from quizgen import Range, Rational

OpenProportion: TypeAlias = Annotated[Rational, Range(above=0, below=1)]
PositiveCount: TypeAlias = Annotated[int, Range(1)]
