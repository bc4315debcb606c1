"""All the different questions that a problem can give."""

from collections.abc import Callable, Iterator
from itertools import count

from quizgen.problems.posing.parameters import fingerprint
from quizgen.problems.posing.posed import Posed
from quizgen.problems.posing.visible import face_of

# After so many repeats in a row, the chance that a variant is still unseen is tiny.
_FEWEST_REPEATS, _REPEATS_A_VARIANT = 100, 10


def distinct(
    draw: Callable[[int], Posed], is_wanted: Callable[[Posed], bool] = lambda posed: True
) -> Iterator[tuple[int, Posed]]:
    """Each new question from `draw(0)`, `draw(1)` and so on, with its index, until they run out.

    The same parameters are the same question, whatever wrong options are made up for it.
    """
    faces: set[int] = set()
    used: set[str] = set()
    repeats = 0
    for index in count():
        posed = draw(index)
        key = fingerprint(posed.parameters)
        if key not in used and (face := hash(face_of(posed))) not in faces and is_wanted(posed):
            faces.add(face)
            used.add(key)
            repeats = 0
            yield index, posed
        repeats += 1
        if not posed.problem.draw or repeats > max(
            _FEWEST_REPEATS, _REPEATS_A_VARIANT * len(faces)
        ):
            return
