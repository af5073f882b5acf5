"""Find what people read, and keep the French catalogues in step with it."""

import ast
import io
import re
import string
from collections.abc import Iterable, Iterator
from operator import attrgetter
from pathlib import Path

from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po

from grader.core.checks.suite import Suite, load_suites
from grader.core.course import ENGINE, Assignment
from grader.core.language import ENGINE_CATALOGUES, tr
from grader.core.loading.names import last_name
from grader.features.authoring.templates import summary

HEADER = 'msgid ""\nmsgstr ""\n"Language: fr\\n"\n"Content-Type: text/plain; charset=utf-8\\n"\n'
ERRORS = ("UsageError", "GraderError", "UnreadableError", "BadValue", "BrokenZipError")
MARKERS = ("tr", "tell", "slip", "later", *ERRORS, "ConfinementError", "Unconfined", "ProcessDied")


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
                yield tr("no translation of {english!r}", english)
            elif _fields(french) != _fields(english):
                yield tr("other {{fields}} in the translation of {english!r}", english)


def catalogues(assignments: Iterable[Assignment], *, with_engine: bool) -> list[Catalogue]:
    """Of the assignments that are translated and, in a checkout, of the engine."""
    found = [
        Catalogue(a.source.with_suffix(".fr.po") if a.source else a.folder / "fr.po", _messages(a))
        for a in assignments
        if a.source or a.statement_file("fr").is_file()
        if a.source or a.languages[1:] or (a.folder / "fr.po").is_file()
    ]
    if with_engine and any(ENGINE.parent in catalogue.path.parents for catalogue in found):
        sources = [path.read_text("utf-8") for path in sorted(ENGINE.rglob("*.py"))]
        pages = "".join(path.read_text("utf-8") for path in sorted(ENGINE.rglob("*.html")))
        messages = [*marked_messages(sources), *re.findall(r'\btr\("([^"]+)"', pages)]
        found.append(Catalogue(ENGINE_CATALOGUES / "fr.po", messages))
    return found


def marked_messages(sources: Iterable[str]) -> Iterator[str]:
    """The literal first arguments of `MARKERS`, and the help of commands and of their options."""
    for source in sources:
        nodes = [node for node in ast.walk(ast.parse(source)) if hasattr(node, "lineno")]
        for node in sorted(nodes, key=attrgetter("lineno", "col_offset")):
            match node:
                case ast.Call(called, [ast.Constant(str(text)), *_]) if (
                    last_name(called) in MARKERS
                ):
                    yield text
                case ast.keyword("help", ast.Constant(str(text))) if "import typer" in source:
                    yield text
                case ast.FunctionDef(
                    decorator_list=[ast.Call(ast.Attribute(attr="command" | "callback"))]
                ):
                    yield ast.get_docstring(node) or ""


def sheet_messages(assignment: Assignment) -> Iterator[str]:
    yield assignment.title
    for item in assignment.rubric:
        yield from (item.title, *(level.text for level in item.levels))


def suite_messages(suite: Suite) -> Iterator[str]:
    checks = (*suite.checks, *suite.pictures)
    yield from (check.title for check in checks if not check.test.__module__.startswith("grader."))
    yield from (mistake.hint for mistake in suite.mistakes)


def _messages(assignment: Assignment) -> Iterator[str]:
    yield from sheet_messages(assignment)
    for_grading, for_practice = (load_suites(assignment, hidden=h) for h in (True, False))
    for task in assignment.task_ids:
        yield "" if assignment.source else summary(assignment, task)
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
    return {name for name in names if all(map(str.isidentifier, name.split(".")))}
