"""The engine's sources, read for messages that would escape the catalogue."""

import ast
import re
import string

import pytest

from grader.core.course import ENGINE
from grader.core.loading.names import last_name
from grader.features.authoring.translations import MARKERS, marked_messages

SOURCES = {path.relative_to(ENGINE): path.read_text("utf-8") for path in ENGINE.rglob("*.py")}
OUTLETS = (*MARKERS, "print", "echo", "say", "about")
WORDS = re.compile(r"[A-Za-z]{2}\W* \W*[A-Za-z]")
SENTENCE = re.compile(r"(?!SELECT)\W*[A-Z]\w*\W* .*[a-z]{2}.*[.?]\s*", re.DOTALL)


def text_of(node):
    match node:
        case ast.Constant(str(text)):
            return text
        case ast.JoinedStr(parts):
            return "".join(text_of(part) or "X" for part in parts)
    return ""


def faults(source):
    nodes, marked = list(ast.walk(ast.parse(source))), set(marked_messages([source]))
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    pieces = {part for node in nodes if isinstance(node, ast.JoinedStr) for part in node.values}
    calls = [node for node in nodes if isinstance(node, ast.Call)]
    calls = [call for call in calls if last_name(call.func) in OUTLETS and call.args]
    shown = {argument for call in calls for argument in call.args}
    for node in nodes:
        text = "" if node in docstrings or node in pieces else text_of(node)
        is_prose = SENTENCE.fullmatch(text) or (node in shown and WORDS.search(text))
        if is_prose and text not in marked:
            yield f"not in the catalogue: {text}"
    for call in calls:
        message, *values = call.args
        is_counted = not any(isinstance(v, ast.Starred) for v in values) and not any(
            keyword.arg != "err" for keyword in call.keywords
        )
        if last_name(call.func) != "later" and is_counted and text_of(message) in marked:
            names = [name for _, name, _, _ in string.Formatter().parse(text_of(message)) if name]
            if len({name.partition(".")[0] for name in names}) != len(values):
                yield f"not one value for each field: {text_of(message)}"


def test_every_message_of_the_engine_is_in_the_catalogue():
    found = [f"{path}: {fault}" for path, text in SOURCES.items() for fault in faults(text)]
    assert not found, "\n".join(found)


@pytest.mark.parametrize(
    "slip",
    [
        'raise GraderError(f"the worker {pid} died")',
        'raise UsageError(f"{path} is missing.")',
        'typer.echo("all done")',
        'print(f"Wrote {path}")',
        'flags.append("This is late.")',
        'lines = [f"Without a mark: {count}."]',
        'raise UsageError("Cannot read {path}: {cause}.", path)',
        'session.tell("Wrote {path}.")',
    ],
)
def test_such_a_slip_is_seen(slip):
    assert len(list(faults(slip))) == 1


def test_the_catalogue_knows_every_error_that_translates_itself():
    classes = [n for text in SOURCES.values() for n in ast.walk(ast.parse(text))]
    worded = {
        node.name
        for node in classes
        if isinstance(node, ast.ClassDef) and {*map(last_name, node.bases)} & {"Worded", *MARKERS}
    }
    assert {"UsageError", "Unconfined"} <= worded <= set(MARKERS)


def test_the_pages_have_no_words_of_their_own():
    pages = list(ENGINE.rglob("templates/*.html"))
    assert pages
    for page in pages:
        bare = re.sub(r"\{\{.*?\}\}|\{%.*?%\}|\{#.*?#\}", "", page.read_text("utf-8"))
        assert re.findall(r"[A-Za-z]+", re.sub(r"<[^>]*>", "", bare)) == [], page.name
