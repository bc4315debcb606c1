import errno
import json
import subprocess
import sys
from pathlib import Path

import pytest
from manual import Reader
from support import invoke, pages, snapshot

import quizgen

pytestmark = pytest.mark.xdist_group("new")


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return quizgen.new(tmp_path_factory.mktemp("new") / "Année 1" / "my course").folder


def shown(course, problem, **numbers):
    return quizgen.show(problem, set=numbers, seed=0, banks=[course / "bank"]).as_json()


def test_its_own_tests_pass(course):
    done = subprocess.run([sys.executable, "-m", "pytest", "-q"], cwd=course, capture_output=True)
    assert done.returncode == 0 and b"2 passed" in done.stdout, done.stdout


def test_its_readme_works_as_it_stands_and_git_would_take_no_secret(course, monkeypatch):
    with Reader(course) as reader:
        reader.follow(course / "README.md")
    assert not any("Warning" in said for words, said in reader.printed.items() if "build" in words)
    monkeypatch.chdir(course)
    paper, key = (" ".join(pages(f"output/exam/{kind}/1002.pdf")) for kind in ("papers", "keys"))
    assert "Zoë Lindqvist" in paper and "cinnamon buns" in paper
    assert "One bun takes" in key and "One bun takes" not in paper
    exported = quizgen.export("kitchen", banks=["bank"], to="moodle", output="week1.xml")
    subprocess.run(["git", "init", "-q"], check=True)
    taken = subprocess.check_output(["git", "ls-files", "--others", "--exclude-standard"]).decode()
    assert exported.manifest.exists() and "exam.toml" in taken
    assert "output" not in taken and "manifest" not in taken


def test_it_has_every_kind_of_part(course):
    def kinds(base):
        return {one for kind in base.__subclasses__() for one in (kind, *kinds(kind))}

    source = "".join(path.read_text("utf-8") for path in course.glob("bank/*.py"))
    public = {kind.__name__ for kind in kinds(quizgen.Part)} & set(dir(quizgen))
    assert {name for name in public if f"q.{name}(" not in source} == {"TrueFalse"}
    problems = quizgen.list_problems("kitchen", banks=[course / "bank"])
    in_markdown = {shown(course, problem.id)["parts"][0]["kind"] for problem in problems}
    assert in_markdown == {"choice", "multiple", "number", "written"}


@pytest.mark.parametrize(
    ("problem", "numbers", "answer"),
    [
        ("baking/airy-loaf", {"sides": [20, 10, 10], "mass": 500}, "0.250 g/cm³"),
        ("baking/weigh-dough", {"flour": 500, "shares": [100, 70, 20, 2]}, "350, 100, 10"),
        ("baking/market-stall", {"rent": 30, "price": 12, "cost": 5}, "7 n - 30"),
        ("selling/best-buy", {"bags": [[2, 200], [3, 270], [5, 550]]}, "bag-3"),
        ("selling/opening-time", {"trays": 4, "each": 15, "left": 59}, "false"),
        ("selling/full-boxes", {"batch": 63}, ["box-3", "box-7", "box-9"]),
        (
            "selling/heaviest-cake",
            {"grams": {"lemon": 900, "carrot": 600, "plum": 750}},
            ["carrot", "plum", "lemon"],
        ),
        ("selling/exact-order", {"small": 3, "large": 5, "wanted": 23}, [[1, 4], [6, 1]]),
        ("selling/up-and-down", {"price": 10, "change": 20}, "€9.60"),
    ],
)
def test_answers_worked_by_hand(course, problem, numbers, answer):
    part = shown(course, problem, **numbers)["parts"][-1]
    if isinstance(answer, list):
        assert part["answer"] == answer
    else:
        assert answer in f"{part['answer']} {part['printed']}"


def test_it_joins_other_files_and_overwrites_none(tmp_path):
    (tmp_path / "bank").mkdir()
    for name in ("notes.txt", "bank/kitchen.md"):
        (tmp_path / name).write_bytes(b"mine")
    before = snapshot(tmp_path)
    with pytest.raises(quizgen.QuizgenError, match=r"already has bank/kitchen\.md"):
        quizgen.new(tmp_path)
    with pytest.raises(quizgen.QuizgenError, match=r"notes\.txt is a file"):
        quizgen.new(tmp_path / "notes.txt" / "course")
    assert snapshot(tmp_path) == before
    (tmp_path / "bank/kitchen.md").unlink()
    written = quizgen.new(tmp_path).files
    assert {*snapshot(tmp_path)} == {*written, "notes.txt"}


def test_a_full_disk_leaves_nothing(tmp_path, monkeypatch):
    real = Path.open

    def filling(path, mode="r", *rest, **options):
        if mode == "xb" and path.name == "exam.toml":
            raise OSError(errno.ENOSPC, "No space left on device", str(path))
        return real(path, mode, *rest, **options)

    monkeypatch.setattr(Path, "open", filling)
    with pytest.raises(quizgen.QuizgenError, match=r"exam\.toml: No space left"):
        quizgen.new(tmp_path / "year" / "course")
    assert list(tmp_path.iterdir()) == []


def test_the_command_says_what_to_do_next(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert 'cd "my course"' in invoke("new", "my course").stdout
    data = json.loads(invoke("new", "other", "--json").stdout)
    assert data["folder"] == "other" and {*data["files"]} == {*snapshot(tmp_path / "other")}
