"""Voids, full marks and overrides stand until they are withdrawn."""

import pytest
from support import invoke

import quizgen
from quizgen import QuizgenError


def marks(graded):
    """Ada's, who earns 3 of 4 with no rulings: her 1b is wrong."""
    return graded.students[0].total, graded.students[0].out_of


@pytest.mark.parametrize(
    ("ruling", "ruled"), [({"void": ["1b"]}, (3, 3)), ({"full_marks": ["1b"]}, (4, 4))]
)
def test_a_plain_run_keeps_a_ruling_and_says_so(course, ruling, ruled):
    course.grade(**ruling)
    again = course.grade(output=course.folder / "elsewhere")
    assert marks(again) == ruled
    assert again.notes[0].startswith("Question 1b")
    assert marks(course.grade(withdraw=["sample/share:b"])) == (3, 4)
    assert marks(course.grade()) == (3, 4)


def test_rulings_add_up_and_a_new_one_replaces_the_old(course):
    course.grade(void=["1b"])
    assert marks(course.grade(void=["2"])) == (1, 1)
    assert marks(course.grade(full_marks=["Q1b"])) == (2, 2)
    with pytest.raises(QuizgenError, match=r"both be void and earn.*--withdraw"):
        course.grade(void=["1"])
    with pytest.raises(QuizgenError, match=r"no ruling '1a'.*: 2, Q1b\."):
        course.grade(withdraw=["1a"])
    assert marks(course.grade()) == (2, 2)
    assert marks(course.grade(withdraw=["all"])) == (3, 4)


def test_overrides_are_read_again_and_move_with_the_course(course, tmp_path):
    course.grade(overrides=[course.write("appeals.csv", "ID,Q1b points\n007,0.5\n")])
    assert marks(course.grade()) == (3.5, 4)
    course.write("appeals.csv", "ID,Q1b points\n007,1\n")
    moved = course.folder.rename(tmp_path / "moved")
    assert marks(quizgen.grade(moved / "build", moved / "typed.csv")) == (4, 4)


def test_overrides_that_have_gone_stop_the_marking(course):
    appeals = course.write("appeals.csv", "ID,Q1b points\n007,0.5\n")
    course.grade(overrides=[appeals])
    moved = appeals.rename(course.built / "appeals.csv")
    with pytest.raises(QuizgenError, match=r"are gone.*--withdraw 'appeals\.csv'"):
        course.grade()
    course.grade(overrides=[moved])
    assert marks(course.grade()) == (3.5, 4)
    assert marks(course.grade(withdraw=["appeals.csv"])) == (3, 4)


def test_rulings_outlast_a_rebuild_but_stay_with_their_papers(course):
    course.grade(void=["1b"])
    course.write("class.csv", "id,name\n007,Ada\n009,Cy\n")
    course.build()
    assert marks(course.grade()) == (3, 3)
    course.build(seed=2, replace=True)
    replaced = course.grade()
    assert marks(replaced) == (3, 4) and "since been replaced" in replaced.notes[0]
    course.grade(void=["2"])
    kept = quizgen.grade(course.built / "manifest-1.json", course.folder / "typed.csv")
    assert marks(kept) == (3, 3)


def test_damaged_rulings_are_not_passed_over(course):
    course.write("build/rulings.json", '[{"void": 3}]')
    with pytest.raises(QuizgenError, match=r"rulings\.json is damaged"):
        course.grade()


def test_the_command_withdraws(course):
    course.grade(void=["1b"])
    typed = ["grade", str(course.built), str(course.folder / "typed.csv"), "--withdraw", "1b"]
    assert invoke(*typed).exit_code == 0
    assert marks(course.grade()) == (3, 4)
