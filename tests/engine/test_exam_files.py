import pytest
from support import SAMPLE_BANK

import quizgen
from quizgen import QuizgenError


def dealt(path, copies=1, seed=1):
    output = path.parent / f"out{len(list(path.parent.iterdir()))}"
    return quizgen.build(path, copies=copies, seed=seed, output=output, to="tex").manifest.papers


def problems(paper):
    return [question.problem for question in paper.questions]


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ('problem = "sample/shar"', r"toml:4 \(question 1\).*Did you mean 'sample/share'"),
        ('problem = "smaple/share"', "Did you mean 'sample/share'"),
        ('problem = "sample"', "is a family"),
        ('problem = "sample/share"\npionts = 2', "toml:5 .*'pionts'. Did you mean 'points'"),
        ('problem = "sample/share"\npoints = "many"', "toml:5 .*'points' should be a number"),
        ('problem = "sample/share"\ncount = 1.5', "'count' should be a whole number"),
        ('problem = "sample/share"\nas_choices = "a"', "should be true or false"),
        ('problem = "sample/share"\nset = 4', "should be written as {name = value}"),
        ("problem = 4", "should be text in quotation marks"),
        ('problem = "sample/share"\npoints = 1.3', "multiple of 0.5"),
        ('problem = "sample/share"\npoints = -1', "greater than 0"),
        ('problem = "sample/share"\nminutes = 5', "belongs at the top"),
        ('problem = "sample/share"\ntier = 2', "'tier' is for a pool"),
        ('problem = "sample/share"\nparts = ["shar"]', "no part 'shar'. Did you mean 'share'"),
        ('problem = "sample/share"\nset = {part = 1}', "toml:5 .*set whole too"),
        ('problem = "sample/share"\ncount = 301', "300"),
        ("problem = sample/share", "toml:4: .*quotation marks"),
        ("problem = “sample/share”", "toml:4: .*straight"),
        ("points = 2", "needs a 'problem'"),
        ('topics = ["sampel"]', "Did you mean 'sample'"),
        ('topics = ["sample"]\ntier = "modrate"', "toml:5 .*Did you mean 'moderate'"),
        ('topics = ["sample"]\ntier = 5', "the pool is empty"),
        ('topics = ["sample"]\nexclude = ["sample"]', "the pool is empty: 'exclude'"),
        ('topics = ["sample"]\nexclude = ["summs"]', "Did you mean 'sums'"),
        ('topics = ["sample"]\ntier = 2\ncount = 3', "count is 3, but the pool contains only"),
        ('topics = ["sample"]\n[[section]]\ntitle = "B"', r"section 1\): it has no questions"),
    ],
)
def test_a_mistake_is_named_with_its_place(exam, body, message):
    with pytest.raises(QuizgenError, match=message):
        dealt(exam(f"[[question]]\n{body}"))


def test_a_question_below_a_section_is_not_moved_silently(exam):
    body = '[[section]]\ntitle = "A"\n[[section.question]]\ntier = 2\n[[question]]\ntier = 2'
    with pytest.raises(QuizgenError, match=r"toml:7 .*write \[\[section.question\]\]"):
        dealt(exam(body))


def test_a_file_saved_on_windows_gives_the_same_papers(exam):
    path = exam(top='title = "Prüfung"')
    clean = dealt(path)
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    assert dealt(path) == clean


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_another_encoding_is_refused_with_the_remedy(exam, encoding):
    path = exam(top='title = "Prüfung"')
    path.write_text(path.read_text(encoding="utf-8"), encoding=encoding)
    with pytest.raises(QuizgenError, match="Save it again as UTF-8"):
        dealt(path)


def test_a_pool_varies_by_student_and_never_repeats(exam):
    papers = dealt(exam('[[question]]\ntopics = ["sample"]\ntier = "easy"\ncount = 2'), 20)
    assert {tuple(problems(paper)) for paper in papers} == {
        ("sample/share", "sample/total"),
        ("sample/total", "sample/share"),
    }


def test_a_pool_avoids_what_is_fixed_elsewhere(exam):
    body = '[[question]]\ntopics = "sample"\ntier = 2\n[[question]]\nproblem = "sample/share"'
    assert {problems(paper)[0] for paper in dealt(exam(body), 12)} == {"sample/total"}


def test_a_pool_excludes_by_tag(exam):
    body = '[[question]]\ntopics = ["sample"]\ntier = 2\nexclude = ["sums"]'
    assert {problems(paper)[0] for paper in dealt(exam(body), 12)} == {"sample/share"}


def test_a_shared_pool_gives_the_class_one_problem(exam):
    papers = dealt(exam('[[question]]\ntopics = ["sample"]\ntier = 2\nshared = true'), 12)
    assert len({problems(paper)[0] for paper in papers}) == 1


@pytest.mark.parametrize("seed", range(4))
def test_every_paper_has_the_same_tiers_and_points(exam, seed):
    tier = {p.id: p.tier for p in quizgen.list_problems("sample", banks=[SAMPLE_BANK])}
    papers = dealt(exam('[[question]]\ntopics = ["sample"]\ncount = 2'), 10, seed)
    assert len({tuple((tier[q.problem], q.points) for q in p.questions) for p in papers}) == 1


def test_kept_parts_share_all_the_points(exam):
    body = '[[question]]\nproblem = "sample/share"\nparts = ["scaled"]\npoints = 3'
    [question] = dealt(exam(body))[0].questions
    assert [(part.name, part.points) for part in question.parts] == [("scaled", 3)]


def test_set_gives_everyone_the_same_exact_numbers(exam):
    body = '[[question]]\nproblem = "sample/share"\nset = {part = 0.1, whole = 0.8}'
    assert [paper.questions[0].parts[0].answer for paper in dealt(exam(body), 2)] == [0.125] * 2


def test_a_questions_numbers_do_not_depend_on_its_place(exam):
    share, total = (f'[[question]]\nproblem = "sample/{name}"\n' for name in ("share", "total"))
    alone, second = dealt(exam(share))[0], dealt(exam(total + share))[0]
    assert alone.questions[0].parameters == second.questions[1].parameters


@pytest.mark.parametrize("seed", range(6))
def test_overlapping_pools_leave_each_other_enough(exam, seed):
    body = '[[question]]\ntopics = "sample"\n[[question]]\ntopics = "sample"\ntier = 2\ncount = 2'
    assert len(set(problems(dealt(exam(body), seed=seed)[0]))) == 3
