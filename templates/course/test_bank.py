"""Run these with `pytest`."""

from pathlib import Path

import quizgen

BANKS = [Path(__file__).parent / "bank"]


def test_every_problem_draws_well():
    quizgen.check(banks=BANKS, draws=100).raise_faults()


def test_a_recipe_worked_by_hand():
    # `check` cannot know whether an answer is right, so calculate one by hand.
    numbers = {"makes": 8, "flour": 400, "wanted": 20}
    question = quizgen.show("baking/scale-recipe", set=numbers, banks=BANKS).as_json()
    assert question["parts"][0]["answer"] == 1000
