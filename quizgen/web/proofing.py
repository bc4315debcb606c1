"""Finding a faulty formula where nothing else would read it, since its TeX is only passed on."""

from quizgen.authoring.blame import blame
from quizgen.content.tree import Formula
from quizgen.errors import AuthorError, QuizgenError
from quizgen.posing.posed import Posed
from quizgen.posing.texts import every_piece
from quizgen.web.html import unbroken
from quizgen.web.mathml import mathml


def faulty_formula(posed: Posed) -> QuizgenError | None:
    """The first that cannot be shown on a page."""
    try:
        for piece in every_piece(posed):
            if isinstance(piece, Formula):
                mathml(unbroken(piece.tex), True)
    except AuthorError as error:
        return blame(posed.problem, error)
    return None
