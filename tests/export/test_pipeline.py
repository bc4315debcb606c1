import json
import re
from dataclasses import replace

import pytest
from exporting import Export
from support import SAMPLE_BANK, invoke

import quizgen
from quizgen import QuizgenError
from quizgen.core import limits
from quizgen.lms.abilities import FORMATS

FEW = """
    @problem(Tier.EASY, lambda draw: dict(n=draw.integer({low}, {low} + 4)), minutes=1)
    def few(n: int):
        "Five variants."
        return Question(Number("a", "Double <<n>>.", answer={factor} * n))
"""


def pools(export):
    return json.loads(export.data)["pools"]


def test_variants_are_all_different_and_a_short_problem_gives_all_it_has(tmp_path, bank):
    own = [bank(FEW.format(low=1, factor=2))]
    export = Export(tmp_path, "own/few", to="json", variants=9, banks=own)
    [pool] = pools(export)
    assert sorted(variant["parameters"]["n"] for variant in pool["variants"]) == [1, 2, 3, 4, 5]
    assert export.result.notes == ("own/few has only 5 different variants to export, not 9.",)


@pytest.mark.parametrize(
    "whole, own, count",
    [
        ("", "as_choices = true", 5),
        ("multiple_choice = true", "", 5),
        ("", "as_choices = true\nset = { n = 3 }", 1),
    ],
)
def test_other_wrong_options_make_no_other_variant(tmp_path, bank, exam, whole, own, count):
    banks = [bank(FEW.format(low=11, factor=2))]
    file = exam(f'{whole}\n[[question]]\nproblem = "own/few"\n{own}')
    [pool] = pools(Export(tmp_path, file, to="json", variants=20, banks=banks))
    codes = [variant["code"] for variant in pool["variants"]]
    assert len(codes) == len(set(codes)) == count


def test_an_exams_pools_share_no_variant_and_keep_its_points(tmp_path, exam):
    body = """
        [[question]]
        problem = "sample/every-kind"
        count = 2
        points = 7.5
        [[question]]
        topics = ["sample"]
        tier = 2
        count = 2
        points = 3
    """
    found = pools(Export(tmp_path, exam(body), to="json", variants=6))
    assert [(pool["points"], len(pool["variants"])) for pool in found] == [(7.5, 6)] * 2 + [
        (3, 6)
    ] * 2
    variants = [variant for pool in found for variant in pool["variants"]]
    assert len({(variant["id"], str(variant["parameters"])) for variant in variants}) == 24
    assert {pool["variants"][0]["id"] for pool in found[2:]} == {"sample/share", "sample/total"}
    for pool in found:
        assert {sum(p["points"] for p in v["parts"]) for v in pool["variants"]} == {pool["points"]}


def test_json_holds_every_problem_with_its_images(tmp_path):
    export = Export(tmp_path, to="json", banks=())
    data = json.loads(export.data)
    variants = [pool["variants"][0] for pool in data["pools"]]
    assert [variant["id"] for variant in variants] == [one.id for one in quizgen.list_problems()]
    assert data["images"] and all(name in json.dumps(variants) for name in data["images"])


def test_the_result_is_the_same_on_any_number_of_cores(tmp_path, monkeypatch):
    shared = Export(tmp_path / "a", "sample", to="json", variants=70).data
    monkeypatch.setattr(limits, "cores", lambda: 1)
    assert Export(tmp_path / "b", "sample", to="json", variants=70).data == shared


def test_a_corrected_pool_goes_alone_with_its_numbers_and_identifiers(tmp_path, bank):
    def export(low, factor, **options):
        banks = [SAMPLE_BANK, bank(FEW.format(low=low, factor=factor))]
        return Export(tmp_path, "own", "sample/total", to="json", banks=banks, **options)

    first = export(1, 3, variants=3)
    fixed = export(50, 2, variants=None, seed=None, only=["own/few"])
    [old, _], [new] = pools(first), pools(fixed)
    assert new["identifier"] == old["identifier"]
    for was, now in zip(old["variants"], new["variants"], strict=True):
        assert (now["identifier"], now["parameters"]) == (was["identifier"], was["parameters"])
        assert now["parts"][0]["answer"] == 2 * was["parameters"]["n"]
    assert fixed.path.name == "json-corrected" and first.path.read_bytes() == first.data
    assert fixed.keys.keys() == first.keys.keys()
    assert fixed.result.notes[0] == "Answers or options changed in own/few."


def test_another_seed_keeps_the_earlier_manifest(tmp_path):
    first = Export(tmp_path, "sample/total", to="json").result.manifest.read_bytes()
    Export(tmp_path, "sample/total", to="json", seed=2)
    assert (tmp_path / "json.manifest-1.json").read_bytes() == first


def test_a_code_finds_its_key(tmp_path):
    export = Export(tmp_path, "sample/every-kind", to="json", variants=3)
    for variant in pools(export)[0]["variants"]:
        name = f"sample {variant['code'].lower()} (b)"
        found = quizgen.find_variant(name, export.result.manifest, banks=[SAMPLE_BANK]).as_json()
        assert found["solution"] == variant["solution"]
        assert [p.get("options") for p in found["parts"]] == [
            p.get("options") for p in variant["parts"]
        ]


def test_auto_marked_leaves_out_what_a_person_marks_and_says_so(tmp_path):
    export = Export(tmp_path, "sample/every-kind", "roc/bookwork", to="json", auto_marked=True)
    [pool] = pools(export)
    parts = pool["variants"][0]["parts"]
    assert {part["kind"] for part in parts}.isdisjoint({"written", "drawing", "tuples"})
    assert sum(part["points"] for part in parts) == pool["points"] == 8
    assert sorted(export.result.adapted.values()) == [["roc/bookwork"], ["sample/every-kind"]]


def test_a_refusal_names_every_problem_and_the_way_out(tmp_path):
    with pytest.raises(QuizgenError, match=r"--exclude rectangle/most-specific,sample/every-kind$"):
        Export(tmp_path, "sample", "rectangle/most-specific", to="gift")
    assert not list(tmp_path.iterdir())
    assert Export(tmp_path, "sample", to="gift", exclude=["sample/every-kind"]).result.pools == 3


def test_a_large_export_is_split_and_loses_nothing(tmp_path, monkeypatch):
    monkeypatch.setitem(FORMATS, "json", replace(FORMATS["json"], most_bytes=20_000))
    export = Export(tmp_path, "sample/share", "sample/total", to="json", variants=30)
    files = [path.read_bytes() for path in export.result.files]
    codes = [v["code"] for data in files for p in json.loads(data)["pools"] for v in p["variants"]]
    assert len(files) > 2 and max(map(len, files)) < 20_000
    assert sorted(codes) == sorted(export.keys) and len(codes) == 60


def test_the_command_ends_by_saying_what_it_adapted(tmp_path):
    words = [
        "export",
        "sample/every-kind",
        "--to",
        "canvas",
        "--bank",
        SAMPLE_BANK,
        "-o",
        tmp_path / "a.zip",
    ]
    said = invoke(*words).stdout
    assert "- An ordering is asked as a matching with positions: sample/every-kind" in said


def test_a_file_that_quizgen_did_not_write_is_not_overwritten(exam):
    path = exam()
    with pytest.raises(QuizgenError, match="is in the way"):
        quizgen.export(path, to="json", output=path)
    assert path.read_text().startswith("title")


def test_a_multiple_choice_exam_exports_as_one(tmp_path, exam):
    path = exam(
        '[[question]]\nproblem = "sample/every-kind"', 'title = "T"\nmultiple_choice = true'
    )
    export = Export(tmp_path, path, to="json")
    [variant] = pools(export)[0]["variants"]
    assert {part["kind"] for part in variant["parts"]} == {"choice", "multiple"}
    found = quizgen.find_variant(variant["code"], export.result.manifest, banks=[SAMPLE_BANK])
    assert [p["options"] for p in found.as_json()["parts"]] == [
        p["options"] for p in variant["parts"]
    ]


def test_only_keeps_the_first_exports_options(tmp_path):
    first = Export(tmp_path, "sample", to="json", auto_marked=True)
    again = Export(tmp_path, "sample", to="json", only=["sample/every-kind"])
    assert pools(again) == pools(first)[-1:]
    with pytest.raises(QuizgenError, match="keeps its seed"):
        Export(tmp_path, "sample", to="json", only=["sample/every-kind"], seed=2)


def test_a_pool_may_have_more_problems_than_variants(exam, tmp_path):
    path = exam('[[question]]\ntopics = "sample"\ntier = "easy"')
    assert quizgen.export(path, to="moodle", variants=1, output=tmp_path / "one.xml").questions == 1


def test_a_folder_gets_a_file_of_the_usual_name(exam, tmp_path):
    for typed in (f"{tmp_path}/week5/", tmp_path / "week5"):
        done = quizgen.export(exam(), to="moodle", variants=1, output=typed)
        assert done.files == (tmp_path / "week5" / "quiz-moodle.xml",)


@pytest.mark.parametrize("slip", ["{{ bundel }}", "{% if %}", "{{ 1 // 0 }}"])
def test_a_slip_in_ones_own_layout_is_named_by_its_line(exam, tmp_path, slip):
    (tmp_path / "layouts").mkdir()
    (tmp_path / "layouts" / "moodle-quiz.xml").write_text(f"<quiz>\n{slip}", encoding="utf-8")
    path = exam(top='title = "Quiz"\ntemplates = "layouts"')
    with pytest.raises(QuizgenError, match=r"moodle-quiz\.xml:2: "):
        quizgen.export(path, to="moodle", variants=1, output=tmp_path / "quiz.xml")


def test_a_formula_that_is_only_passed_on_is_still_proofread(bank, tmp_path):
    own = bank(FEW.format(low=1, factor=2).replace('"Double', r'r"$2 \tims 3$'))
    made = quizgen.export("own", banks=[own], to="gift", variants=2, output=tmp_path / "a.gift")
    [note] = made.notes
    assert "own.py:5" in note and r"\tims is not known" in note


def test_a_split_part_with_fixed_numbers_shows_only_the_working_that_it_rests_on(bank, tmp_path):
    own = bank("""
        @problem(Tier.EASY, minutes=1)
        def fixed():
            "Fixed."
            return Question(
                Number("a", "A?", answer=2, solution="Alpha."),
                Number("b", "B?", answer=3, solution="Beta."),
                Number("c", "C?", answer=lambda a: 2 * a, solution="Gamma."),
            )
    """)
    quizgen.export("own", banks=[own], to="gift", output=tmp_path / "a.gift")
    worked = re.findall("Alpha|Beta|Gamma", (tmp_path / "a.gift").read_text("utf-8"))
    assert worked == ["Alpha", "Beta", "Alpha", "Gamma"]


@pytest.mark.parametrize("to", ["moodle", "qti21", "blackboard", "brightspace", "openedx"])
def test_an_export_too_large_to_wait_as_text_gives_the_same_files(to, tmp_path, monkeypatch):
    def files(folder):
        export = Export(tmp_path / folder, "sample", to=to, variants=3)
        return [path.read_bytes() for path in export.result.files]

    small = files("small")
    monkeypatch.setattr("quizgen.lms.pools._FEWEST_TO_COMPRESS", 1)
    assert files("large") == small


def test_a_layout_that_is_edited_between_two_exports_is_read_again(exam, tmp_path):
    (tmp_path / "layouts").mkdir()
    file = exam(top='title = "Quiz"\ntemplates = "layouts"')
    for word in ("first", "second"):
        (tmp_path / "layouts" / "moodle-quiz.xml").write_text(word + " {{ bundle.title }}")
        assert Export(tmp_path, file, to="moodle", banks=()).data.decode() == f"{word} Quiz"
