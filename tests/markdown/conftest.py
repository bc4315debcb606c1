import pytest

import quizgen


@pytest.fixture
def read(tmp_path):
    """Each question of a Markdown text, as `show --json` gives it, by the end of its id."""

    def questions(text):
        file = tmp_path / "own.md"
        file.write_bytes(text if isinstance(text, bytes) else text.encode())
        problems = quizgen.list_problems("own", banks=[tmp_path])
        return {p.id.partition("/")[2]: quizgen.show(p, seed=0).as_json() for p in problems}

    return questions


@pytest.fixture
def part(read):
    """The one part of a question with this text."""

    def only(body):
        [question] = read(f"## Title\nAsk.\n\n{body}\n").values()
        [found] = question["parts"]
        return found | {"solution": question["solution"]}

    return only
