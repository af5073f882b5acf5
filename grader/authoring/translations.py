"""Find what students read, and keep the French catalogues in step with it."""

import ast
import io
import string
from collections.abc import Iterable, Iterator
from pathlib import Path

from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po

from grader.authoring.templates import summary
from grader.checks.suite import Suite, load_suites
from grader.course import ENGINE, Assignment
from grader.language import ENGINE_CATALOGUES

HEADER = 'msgid ""\nmsgstr ""\n"Language: fr\\n"\n"Content-Type: text/plain; charset=utf-8\\n"\n'


class Catalogue:
    def __init__(self, path: Path, messages: Iterable[str]) -> None:
        self.path = path
        known = read_po(io.StringIO(path.read_text("utf-8-sig") if path.is_file() else HEADER))
        done = {message.id: str(message.string) for message in known if not message.fuzzy}
        self._french = {message: done.get(message, "") for message in filter(None, messages)}

    def text(self) -> str:
        """In the order of the source, without what is no longer said."""
        catalogue, written = Catalog(), io.BytesIO()
        for english, french in self._french.items():
            catalogue.add(english, french).flags.clear()
        write_po(written, catalogue, width=0, omit_header=True)
        return f"{HEADER}\n{written.getvalue().decode().rstrip()}\n"

    def faults(self) -> Iterator[str]:
        for english, french in self._french.items():
            if not french:
                yield f"no translation of {english!r}"
            elif _fields(french) != _fields(english):
                yield f"other {{fields}} in the translation of {english!r}"


def catalogues(assignments: Iterable[Assignment], *, with_engine: bool) -> list[Catalogue]:
    """Of the assignments that have a French statement and, in a checkout, of the engine."""
    found = [
        Catalogue(assignment.folder / "fr.po", _messages(assignment))
        for assignment in assignments
        if assignment.statement_file("fr").is_file()
    ]
    if with_engine and any(ENGINE.parent in catalogue.path.parents for catalogue in found):
        sources = [path.read_text("utf-8") for path in sorted(ENGINE.rglob("*.py"))]
        found.append(Catalogue(ENGINE_CATALOGUES / "fr.po", marked_messages(sources)))
    return found


def marked_messages(sources: Iterable[str]) -> Iterator[str]:
    """The literal first arguments of `tr`."""
    for source in sources:
        calls = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)]
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
            match call:
                case ast.Call(func=ast.Name(id="tr"), args=[ast.Constant(value=str(message))]):
                    yield message


def sheet_messages(assignment: Assignment) -> Iterator[str]:
    yield assignment.title
    for item in assignment.rubric:
        yield from (item.title, *(level.text for level in item.levels))


def suite_messages(suite: Suite) -> Iterator[str]:
    yield from (check.title for check in (*suite.checks, *suite.pictures))
    yield from (mistake.hint for mistake in suite.mistakes)


def _messages(assignment: Assignment) -> Iterator[str]:
    yield from sheet_messages(assignment)
    for_grading, for_practice = (load_suites(assignment, hidden=h) for h in (True, False))
    for task in assignment.task_ids:
        yield summary(assignment, task)
        yield from (*suite_messages(for_grading[task]), *suite_messages(for_practice[task]))
    # An assignment may use the modules of `exercises/` that are no other assignment's.
    shared = [f for f in assignment.folder.parent.iterdir() if not (f / "assignment.toml").exists()]
    paths = [
        path
        for folder in (assignment.folder, *sorted(shared))
        for path in sorted(folder.glob("*.py"))
    ]
    yield from marked_messages(path.read_text("utf-8-sig") for path in paths)


def _fields(message: str) -> set[str]:
    try:
        names = {name for _, name, _, _ in string.Formatter().parse(message) if name}
    except ValueError:  # braces that are mathematics
        return set()
    return set(filter(str.isidentifier, names))
