"""What produced a mark. While none of it changes, the mark stands."""

import hashlib
import re
import sys
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

from msgspec import Struct

from grader.course import ENGINE, Assignment
from grader.intake import Contents, Submission
from grader.language import Language

COMPUTING = ("numpy", "scipy", "scikit-learn", "matplotlib", "pandas", "hypothesis", "clarabel")
BORROWED = re.compile(r"\b(?:exercises|reference)(?:\.| import )(\w+)")
CHANGES = {
    "upload": "the submission",
    "label": "the platform's name for it",
    "course": "the course",
    "seed": "the seed",
    "grader": "the grader",
    "libraries": "Python or a library",
    "follow_through": "follow-through",
    "language": "the language",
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

    def changes(self, earlier: "Provenance", *, shared: bool = False) -> list[str]:
        """With `shared`, only in what a whole class should have in common."""
        names = [name for name in CHANGES if not (shared and name in ("upload", "label"))]
        return [CHANGES[name] for name in names if getattr(self, name) != getattr(earlier, name)]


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


def digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:24]


def label_digest(submission: Submission) -> str:
    return digest(submission.name, submission.flags)


@cache
def course_digest(assignment: Assignment) -> str:
    """Statements are left out: mending a sentence regrades nobody."""
    return _of_files(assignment.root, (p for p in course_files(assignment) if p.suffix != ".md"))


def course_files(assignment: Assignment) -> set[Path]:
    """Its own, the data, and whatever of the course they import."""
    root, files = assignment.root, set[Path]()
    seen, waiting = set[str](), {assignment.id, "data"}
    while waiting:
        seen.add(name := waiting.pop())
        modules = [root / package / f"{name}.py" for package in ("exercises", "reference")]
        for path in [*_files_under(root / "exercises" / name), *filter(Path.is_file, modules)]:
            files.add(path)
            if path.suffix == ".py":
                waiting |= set(BORROWED.findall(path.read_text("utf-8"))) - seen
    return files


@cache
def grader_digest() -> str:
    return _of_files(ENGINE, engine_files())


def engine_files() -> list[Path]:
    return [path for path in _files_under(ENGINE) if ENGINE / "_course" not in path.parents]


@cache
def library_versions(assignment: Assignment) -> str:
    versions = [f"{name} {_version(name)}" for name in (*COMPUTING, *assignment.libraries)]
    return ", ".join([f"Python {sys.version_info.major}.{sys.version_info.minor}", *versions])


def _version(library: str) -> str:
    try:
        return version(library)
    except PackageNotFoundError:
        return "?"


def _files_under(folder: Path) -> Iterator[Path]:
    for path in folder.rglob("*"):
        if path.is_file() and not re.search(r"(^|/)(\.|__pycache__)", _name(folder, path)):
            yield path


def _of_files(root: Path, paths: Iterable[Path]) -> str:
    return digest(sorted((_name(root, p), hashlib.sha256(p.read_bytes()).digest()) for p in paths))


def _name(root: Path, path: Path) -> str:
    return path.relative_to(root).as_posix()
