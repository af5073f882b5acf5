"""What produced a mark. While none of it changes, the mark stands."""

import ast
import hashlib
import io
import re
import sys
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from grader.core.course import ENGINE, Assignment
from grader.core.grading.run import Run
from grader.core.intake import Contents
from grader.core.language import Language, later, tr
from grader.core.loading.parsing import parsed

COMPUTING = ("numpy", "scipy", "scikit-learn", "matplotlib", "pandas", "hypothesis", "clarabel")
BORROWED = re.compile(r"\b(?:exercises|reference)(?:\.| import )(\w+)")
NO_PART_IN_GRADING = (
    "assignment.toml",
    "alternatives.py",
    "alternatives.m",
    "mistakes.m",
    "pictures.py",
    "handout.ipynb",
    "solved.ipynb",
)
OF_ONE_UPLOAD = ("upload", "label", "interpreter")
CHANGES = {
    "upload": later("the submission"),
    "label": later("the platform's name for it"),
    "course": later("the course"),
    "seed": later("the seed"),
    "grader": later("the grader"),
    "libraries": later("Python or a library"),
    "follow_through": later("follow-through"),
    "language": later("the language"),
    "interpreter": later("Octave"),
    "hints": later("the search for hints"),
}


class Provenance(Struct, frozen=True, kw_only=True):
    upload: str = ""  # the digest of the files; empty if they could not be read
    label: str = ""  # of the name and flags that intake gave
    course: str
    grader: str
    libraries: str
    seed: int
    follow_through: bool
    language: Language
    hints: bool = True
    interpreter: str = ""  # for work in Matlab

    def changes(self, earlier: "Provenance", *, shared: bool = False) -> list[str]:
        """With `shared`, only in what a whole class should have in common."""
        names = [name for name in CHANGES if not (shared and name in OF_ONE_UPLOAD)]
        return [tr(CHANGES[n]) for n in names if getattr(self, n) != getattr(earlier, n)]


class Manifest(Struct, frozen=True):
    files: dict[str, str]  # the SHA-256 of each
    refused: list[str]

    @classmethod
    def of(cls, contents: Contents) -> "Manifest":
        hashes = {name: hashlib.sha256(data).hexdigest() for name, data in contents.files.items()}
        return cls(hashes, contents.refused)

    @property
    def digest(self) -> str:
        return digest(self.files, self.refused)

    def unless_reworded(self, earlier: "Manifest") -> "Manifest":
        """Marks by hand hang on the digest, which refusals in another language must not move."""
        is_same = (self.files, len(self.refused)) == (earlier.files, len(earlier.refused))
        return earlier if is_same else self


def digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:24]


def provenance_of(run: Run) -> Provenance:
    """What all the marks of a run share."""
    return Provenance(
        course=checks_digest(run.assignment),
        grader=core_digest(),
        libraries=versions(run.assignment.libraries),
        seed=run.seed,
        follow_through=run.follow_through,
        language=run.language,
        hints=run.hints,
    )


def versions(libraries: Iterable[str]) -> str:
    installed = (f"{name} {_version(name)}" for name in (*COMPUTING, *libraries))
    return ", ".join([f"Python {sys.version_info.major}.{sys.version_info.minor}", *installed])


@cache
def core_digest() -> str:
    """Of the part of the grader that makes results. The rest only stores and shows them."""
    paths = [*(ENGINE / "core").rglob("*.py"), *(ENGINE / "core").rglob("*.m")]
    return files_digest(ENGINE, (path for path in paths if path.parent.name != "feedback"))


def checks_digest(assignment: Assignment) -> str:
    """Of what a result is made from: not the rubric, a title, the statement or a comment."""
    tasks = [replace(task, question="") for task in assignment.tasks]
    files = graded_files(assignment)
    code = {path: code_of(path) for path in files if path.suffix == ".py"}
    texts = {
        n.value for tree in code.values() for n in ast.walk(tree) if isinstance(n, ast.Constant)
    }
    return digest(
        (tasks, assignment.libraries, assignment.data, assignment.seed, assignment.seed_variable),
        sorted((_name(assignment.root, path), ast.dump(tree)) for path, tree in code.items()),
        files_digest(assignment.root, files - code.keys()),
        _translations(assignment.folder / "fr.po", texts),
    )


def graded_files(assignment: Assignment) -> set[Path]:
    unused = {assignment.folder / name for name in NO_PART_IN_GRADING}
    return {p for p in course_files(assignment) - unused if p.suffix not in (".md", ".po")}


def course_files(assignment: Assignment) -> set[Path]:
    """Its own, the data, and whatever of the course they import."""
    root, files = assignment.root, set[Path]()
    seen, waiting = set[str](), {assignment.id, "data"}
    while waiting:
        seen.add(name := waiting.pop())
        modules = [root / package / f"{name}.py" for package in ("exercises", "reference")]
        modules.append(root / "reference" / f"{name}.ipynb")
        for path in [*_files_under(root / "exercises" / name), *filter(Path.is_file, modules)]:
            files.add(path)
            if path.suffix == ".py":
                waiting |= set(BORROWED.findall(path.read_text("utf-8"))) - seen
    return files


def engine_files() -> list[Path]:
    return [path for path in _files_under(ENGINE) if ENGINE / "_course" not in path.parents]


def code_of(path: Path) -> ast.AST:
    """Without its docstrings, which are the statement's words and the checks' titles."""
    try:
        tree = parsed(path.read_bytes())
    except (SyntaxError, ValueError):
        return ast.Constant(path.read_bytes())  # importing it will say where
    for node in ast.walk(tree):
        if isinstance(node, ast.Module | ast.FunctionDef) and ast.get_docstring(node):
            del node.body[0]
    return tree


def _translations(path: Path, texts: Iterable[object]) -> list[tuple[object, object]]:
    """Of the messages that the checks hold."""
    from babel.messages.pofile import read_po

    said = {" ".join(str(text).split()) for text in texts}
    catalogue = read_po(io.StringIO(path.read_text("utf-8-sig") if path.is_file() else ""))
    return sorted(
        (m.id, m.string) for m in catalogue if m.id and " ".join(str(m.id).split()) in said
    )


def _version(library: str) -> str:
    try:
        return version(library)
    except PackageNotFoundError:
        return "?"


def _files_under(folder: Path) -> Iterator[Path]:
    for path in folder.rglob("*"):
        if path.is_file() and not re.search(r"(^|/)(\.|__pycache__)", _name(folder, path)):
            yield path


def files_digest(root: Path, paths: Iterable[Path]) -> str:
    return digest(sorted((_name(root, p), hashlib.sha256(p.read_bytes()).digest()) for p in paths))


def _name(root: Path, path: Path) -> str:
    return path.relative_to(root).as_posix()
