import pytest
from support import snapshot

import quizgen
from quizgen import QuizgenError
from quizgen.core import limits

OWN = """
    def numbers(draw):
        return {{"{name}": draw.integer({low}, {low} + 5)}}

    @problem(Tier.EASY, numbers, minutes=9{extra})
    def double({name}: int):
        "Double."
        return Question(
            Number("twice", "Double <<{name}>>.", answer={factor} * {name}),
            Choice("pick", "Pick.", options={options}, answer="one"),
        )
"""


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def build(exam, out):
    default = exam()
    return lambda path=default, **options: quizgen.build(path, output=out, to="tex", **options)


@pytest.fixture
def build_own(exam, bank, build):
    def run(copies=3, name="n", low=1, factor=2, options=("one", "two", "three"), extra=""):
        own = bank(OWN.format(name=name, low=low, factor=factor, options=options, extra=extra))
        path = exam('[[question]]\nproblem = "own/double"', top='title = "T"\nminutes = 5')
        return build(path, banks=[own], copies=copies)

    return run


def test_building_again_gives_the_same_files(build, out):
    build(copies=4)
    first = snapshot(out)
    build()
    assert snapshot(out) == first
    assert sorted(name for name in first if "papers" in name)[-1] == "papers/004.tex"


def test_with_no_seed_each_folder_has_a_secret_that_no_document_shows(exam, tmp_path):
    one, two = (quizgen.build(exam(), output=tmp_path / name, to="tex") for name in "ab")
    assert one.manifest.seed != two.manifest.seed and one.manifest.seed > 2**64
    seed = str(one.manifest.seed).encode()
    assert [name for name, data in snapshot(one.folder).items() if seed in data] == [
        "manifest.json"
    ]


def test_more_copies_leave_the_first_alone_and_fewer_lose_nothing(build, out):
    three = build(copies=3).manifest.papers
    five = build(copies=5).manifest.papers
    assert five[:3] == three
    assert build(copies=2).manifest.retired == five[2:]
    assert not (out / "papers" / "003.tex").exists()
    assert build(copies=5).manifest.papers == five


def test_no_two_papers_are_alike_while_variants_last(build_own):
    built = build_own(copies=4)
    assert len({paper.questions[0].parameters["n"] for paper in built.manifest.papers}) == 4
    assert any("the same as another" in note for note in build_own(copies=8).notes)


def test_a_build_warns_of_too_many_minutes(build_own):
    assert "The questions take up to 9 minutes; the exam allows 5." in build_own().notes


def test_a_fix_keeps_numbers_and_option_order_and_says_whose_answers_changed(build_own, out):
    before = build_own(factor=3).manifest.papers
    built = build_own(low=100, options=("three", "two", "one"))
    for old, new in zip(before, built.manifest.papers, strict=True):
        [was], [now] = old.questions, new.questions
        assert (new.code, now.parameters, now.parts[1]) == (old.code, was.parameters, was.parts[1])
        assert now.parts[0].answer == 2 * was.parameters["n"]
    assert "The answer to question 1 changed on 3 papers: 001, 002, 003." in built.notes
    assert (out / "manifest-1.json").exists()


def test_changed_options_stop_a_rebuild(build_own):
    build_own()
    with pytest.raises(QuizgenError, match="would have other options"):
        build_own(options=("one", "two", "four"))


def test_renamed_parameters_need_an_upgrade(build_own):
    before = build_own().manifest.papers[0].questions[0]
    with pytest.raises(QuizgenError, match="own/double no longer takes"):
        build_own(name="m")
    upgrade = ", upgrade=lambda old: {'m': old.get('m', old.get('n'))}"
    after = build_own(name="m", extra=upgrade).manifest.papers[0].questions[0]
    assert after.parameters == {"m": before.parameters["n"]}


@pytest.mark.parametrize(
    ("body", "seed", "message"),
    [
        ('problem = "sample/share"', 2, "another seed"),
        ('problem = "sample/total"', None, "sample/total in place of sample/share"),
        ('problem = "sample/share"\ncount = 2', None, "would be added"),
        ('problem = "sample/share"\nparts = ["share"]', None, "other parts"),
        ('problem = "sample/share"\nset = {part = 1, whole = 3}', None, "other numbers"),
    ],
)
def test_other_questions_stop_until_replace(exam, build, out, body, seed, message):
    build(seed=1)
    first = snapshot(out)
    edited = exam(f"[[question]]\n{body}")
    with pytest.raises(QuizgenError, match=f"{message}.*--replace"):
        build(edited, seed=seed)
    assert snapshot(out) == first
    build(edited, seed=seed, replace=True)
    assert (out / "manifest-1.json").read_bytes() == first["manifest.json"]


def test_a_new_title_and_points_keep_the_questions(exam, build):
    [before] = build().manifest.papers
    edited = exam('[[question]]\nproblem = "sample/share"\npoints = 9', top='title = "New"')
    [after] = build(edited).manifest.papers
    assert after.questions[0].parameters == before.questions[0].parameters
    assert after.questions[0].points == 9


def test_other_peoples_files_are_never_removed_or_overwritten(build, out):
    build(copies=2)
    for name in ("notes.txt", "papers/extra.pdf", "papers/003.tex"):
        (out / name).write_text("mine")
    build(copies=1)
    with pytest.raises(QuizgenError, match=r"003\.tex is in the way"):
        build(copies=3)
    assert list(snapshot(out).values()).count(b"mine") == 3


def test_too_many_copies_are_refused_at_once(build, out):
    with pytest.raises(QuizgenError, match="from 1 to 10,000"):
        build(copies=limits.COPIES + 1)
    assert not out.exists()


def test_a_fix_keeps_printed_choices_and_moves_the_key(exam, bank, build):
    def options_and_key(answer, mistake):
        own = bank(f"""
            @problem(Tier.EASY, minutes=1)
            def pick():
                "Pick."
                slips = {{Mistake("m", "M."): {mistake}}}
                return Question(Number("a", "?", answer={answer}, mistakes=slips))
        """)
        path = exam('[[question]]\nproblem = "own/pick"\nas_choices = true')
        [part] = build(path, banks=[own]).manifest.papers[0].questions[0].parts
        return [option.text for option in part.options], part.answer

    options, key = options_and_key(50, 70)
    other = next(text for text in options if text != key)
    assert options_and_key(other, 500) == (options, other)
    with pytest.raises(QuizgenError, match="other options"):
        options_and_key(9000, 70)


def test_rewording_a_fixed_question_is_never_silent(exam, build, tmp_path):
    def built(heading, option):
        text = f"## {heading}\nWhat does heat do to a gas?\n\n- [x] {option}\n- [ ] Nothing\n"
        (tmp_path / "gas.md").write_bytes(text.encode())
        return build(exam('[[question]]\ntopics = "gas"'), banks=[tmp_path / "gas.md"])

    built("Heat", "It raises the pressure")
    [note] = built("Heat", "It raises its pressure").notes
    assert "“It raises the pressure” now reads “It raises its pressure”" in note
    with pytest.raises(QuizgenError, match="put `Id: heat` under it"):
        built("Heating", "It raises its pressure")
