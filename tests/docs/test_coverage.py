"""The manual's links lead somewhere, and its reference leaves nothing out."""

import inspect
import re

import click
import pytest
from manual import DOCS, PAGES
from markdown_it import MarkdownIt
from support import ROOT

import quizgen
from quizgen.cli import main
from quizgen.exams.file.model import Entry, Exam

REFERENCE = (DOCS / "reference.md").read_text(encoding="utf-8")
SHARED = dict(re.findall(r"^\| `(--\w+).*?` \| `(\w+)`", REFERENCE.split("### ")[0], re.M))


def tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def links(page):
    """The file and the anchor of each relative link or image."""
    for block in tokens(page):
        for token in block.children or ():
            target = token.attrs.get("href") or token.attrs.get("src")
            if target and "://" not in target:
                path, _, anchor = target.partition("#")
                yield (page.parent / path).resolve() if path else page, anchor


def anchors(page):
    """As GitHub makes them from the headings."""
    found = tokens(page)
    titles = (found[at + 1].content for at, one in enumerate(found) if one.type == "heading_open")
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def words_in_code(page):
    spans = (one for block in tokens(page) for one in block.children or ())
    return set(re.findall(r"\w+", " ".join(s.content for s in spans if s.type == "code_inline")))


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_links_resolve(page):
    for target, anchor in links(page):
        assert target.exists(), target
        assert not anchor or anchor in anchors(target), f"{target}#{anchor}"


def test_the_readme_or_the_reference_leads_to_every_page():
    indexes = (ROOT / "README.md", DOCS / "reference.md")
    assert set(PAGES) <= {*indexes, *(target for page in indexes for target, _ in links(page))}


def test_the_source_names_no_missing_page():
    for file in (ROOT / "quizgen").rglob("*.py"):
        for page in re.findall(r"docs/[\w/]+\.md", file.read_text(encoding="utf-8")):
            assert (ROOT / page).exists(), f"{file}: {page}"


def test_the_readme_counts_the_bank():
    assert f" {len(quizgen.list_problems())} machine" in PAGES[0].read_text(encoding="utf-8")


@pytest.mark.parametrize("name", main.commands)
def test_a_commands_section_has_its_options_and_keywords_and_no_others(name):
    section = REFERENCE.split(f"\n### {name}\n")[1].split("\n#")[0]
    opening = section.split("\n\n")[0]
    shared = {flag: word for flag, word in SHARED.items() if f"`{flag}`" in opening}
    rows = re.findall(r"^\| (`-.*?`) \| (?:`(\w+)` )?\|", section, re.M)

    options = (one for one in main.commands[name].params if isinstance(one, click.Option))
    stated = {flag for cell, _ in rows for flag in re.findall(r"`(-[\w-]+)", cell)}
    assert {*stated, *shared, "--json"} == {flag for option in options for flag in option.opts}

    call = getattr(quizgen, re.search(r"` is `(\w+)\(", opening)[1])
    taken = inspect.signature(call).parameters.values()
    keywords = {one.name for one in taken if one.kind is one.KEYWORD_ONLY} - {"progress"}
    assert {*(word for _, word in rows if word), *shared.values()} == keywords


def test_every_public_name_is_in_the_reference():
    for_authors = set(quizgen.__all__) - {"QuizgenError"}
    drawing = {name for name in vars(quizgen.Draw) if name[0] != "_"} - {"with_private"}
    assert (for_authors | drawing) - words_in_code(DOCS / "reference" / "api.md") == set()
    assert set(dir(quizgen)) - for_authors - words_in_code(DOCS / "reference.md") == set()


def test_every_key_of_an_exam_is_in_the_reference():
    keys = {*Exam.model_fields, *Entry.model_fields}
    assert keys - words_in_code(DOCS / "reference" / "exams.md") == set()
