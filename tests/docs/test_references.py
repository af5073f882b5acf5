"""What the manual points to is there, and what is public is in the manual."""

import ast
import inspect
import re
from pathlib import Path
from urllib.parse import unquote

import pytest

import grader
import grader.checks

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
SHEETS = sorted(path.parent.name for path in ROOT.glob("exercises/*/assignment.toml"))


def prose(page):
    return re.sub(r"^```.*?^```$", "", page.read_text("utf-8"), flags=re.MULTILINE | re.DOTALL)


def links(page):
    text = re.sub(r"`[^`\n]*`|\$[^$]*\$", "", prose(page))
    targets = re.findall(r'(?:\]\(|\b(?:src|href)=")([^)"\s]+)', text)
    return [unquote(target) for target in targets if not re.match(r"\w+:", target)]


def anchors(page):
    """As GitHub makes them."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_no_link_or_picture_is_broken(page):
    def is_broken(link):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        return not target.exists() or (anchor and anchor not in anchors(target))

    assert list(filter(is_broken, links(page))) == []


def test_the_api_page_has_every_public_name_and_argument():
    page = prose(ROOT / "docs/api.md")
    names = set(grader.__all__)
    for kind in (grader.Course, grader.Gradebook, grader.Term):
        for name, method in inspect.getmembers(kind, inspect.isfunction):
            if not name.startswith("_"):
                names |= {name, *inspect.signature(method).parameters} - {"self"}
    for record in (grader.Report, grader.FinalMark, grader.Progress):
        names |= set(record.__struct_fields__)
    assert names - words_in_code(page) == set()


def test_the_authoring_page_has_every_name_of_the_toolkit():
    page = (ROOT / "docs/authoring.md").read_text("utf-8")
    assert set(grader.checks.__all__) - set(re.findall(r"\w+", page)) == set()


def words_in_code(page):
    return set(re.findall(r"\w+", " ".join(re.findall(r"`([^`]+)`", page))))


@pytest.mark.parametrize("sheet", SHEETS)
def test_a_sheets_page_quotes_one_of_its_hints(sheet):
    quote = " ".join(re.findall(r"^> (.*)", prose(ROOT / f"docs/course/{sheet}.md"), re.MULTILINE))
    hint = re.sub(r"^Hint: | See \S+ in the errata\.$", "", quote)
    trees = (ast.parse(path.read_bytes()) for path in ROOT.glob(f"exercises/{sheet}/*.py"))
    assert hint in (n.value for t in trees for n in ast.walk(t) if isinstance(n, ast.Constant))
