"""Finding a faulty formula where nothing else would read it, since its TeX is only passed on."""

from quizgen.content.tree import Formula
from quizgen.core.errors import AuthorError, QuizgenError
from quizgen.problems.authoring.blame import blame
from quizgen.problems.posing.posed import Posed, every_piece
from quizgen.render.html.mathml import mathml
from quizgen.render.html.writer import unbroken


def faulty_formula(posed: Posed) -> QuizgenError | None:
    """The first that cannot be shown on a page."""
    try:
        for piece in every_piece(posed):
            if isinstance(piece, Formula):
                mathml(unbroken(piece.tex), True)
    except AuthorError as error:
        return blame(posed.problem, error)
    return None
