"""What to tell the instructor where a format cannot order options as the question asks."""

from collections.abc import Iterator

from quizgen.lms.abilities import Abilities
from quizgen.lms.questions import LmsQuestion, Several, Single

_ONE_ORDER = "The whole class sees a fixed question's options in one order"


def shuffling_notes(item: LmsQuestion, able: Abilities) -> Iterator[str]:
    # Each variant of a problem that is drawn has an order of its own.
    is_fixed = not item.source.posed.problem.draw
    for response in (task.response for task in item.tasks):
        if not isinstance(response, Single | Several):
            continue
        if not response.shuffle:
            # True and False mean the same either way round.
            if able.shuffles == "always" and response.options[2:]:
                yield "Options that must keep their order may be shuffled: turn that off in Moodle"
        elif is_fixed and able.shuffles == "never":
            yield f"{_ONE_ORDER}, unless you turn on shuffling after importing"
        elif is_fixed and able.shuffles == "single choices" and isinstance(response, Several):
            yield f"{_ONE_ORDER}, because only single choices can be shuffled"
        elif is_fixed and able.shuffles == "whole quizzes":
            yield f"{_ONE_ORDER} if any question of the quiz must keep its order"
