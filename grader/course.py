"""A course on disk: `exercises/<id>/assignment.toml` beside `reference/<id>.py`."""

import importlib
import sys
import traceback
from collections.abc import Iterable
from graphlib import CycleError, TopologicalSorter
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec
from pathlib import Path
from types import ModuleType
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from grader.errors import UsageError
from grader.language import Language, default_language, tr

ENGINE = Path(__file__).resolve().parent
PACKAGES = ("exercises", "reference")
KIT_CODE = "tp_grader_kit"  # the folder of a kit that holds its checker
LIBRARIES = ("numpy", "scipy", "sklearn", "matplotlib", "pandas")
RESERVED = ("", "student", "name", "comment", "mark", "score", "status")  # columns of the sheets

Positive = Annotated[float, Meta(gt=0)]


class Task(Struct, frozen=True, forbid_unknown_fields=True):
    """One function that students write. Its id is the function's name."""

    id: str
    question: str
    points: Positive
    prerequisites: tuple[str, ...] = ()
    barred: tuple[str, ...] = ()  # dotted names of packages or functions: the *own code* rule
    draws: bool = False  # its answer is a figure
    seconds: Positive = 10  # of CPU, for all its calls
    call_seconds: Positive | None = None  # for one call, so that an endless loop ends sooner


class Level(Struct, frozen=True, forbid_unknown_fields=True):
    points: float
    text: str


class RubricItem(Struct, frozen=True, forbid_unknown_fields=True):
    """Something marked by hand, with a line for each level."""

    id: str
    title: str
    levels: Annotated[tuple[Level, ...], Meta(min_length=2)]
    bonus: bool = False

    @property
    def points(self) -> float:
        return max(level.points for level in self.levels)


class Sheet(Struct, frozen=True, forbid_unknown_fields=True):
    """The content of `assignment.toml`."""

    title: str
    tasks: Annotated[tuple[Task, ...], Meta(min_length=1)]
    rubric: tuple[RubricItem, ...] = ()
    libraries: tuple[str, ...] = ()  # allowed beyond LIBRARIES
    data: tuple[str, ...] = ()  # the files of exercises/data that students get


class Assignment(Sheet, frozen=True, kw_only=True):
    id: str
    root: Path  # of the course

    @property
    def folder(self) -> Path:
        return self.root / "exercises" / self.id

    @property
    def data_folder(self) -> Path:
        return self.root / "exercises" / "data"

    @property
    def reference_file(self) -> Path:
        return self.root / "reference" / f"{self.id}.py"

    @property
    def language(self) -> Language:
        """Unless `--lang` chooses."""
        return default_language(self.folder)

    def statement_file(self, language: Language) -> Path:
        return self.folder / f"statement.{language}.md"

    def errata_file(self, language: Language) -> Path:
        return self.root / "docs" / "errata" / f"{self.id}.{language}.md"

    @property
    def allowed_libraries(self) -> tuple[str, ...]:
        return LIBRARIES + self.libraries

    @property
    def task_ids(self) -> tuple[str, ...]:
        return tuple(task.id for task in self.tasks)

    @property
    def automatic_points(self) -> float:
        return self.points(self.task_ids)

    @property
    def manual_points(self) -> float:
        return round(sum(item.points for item in self.rubric if not item.bonus), 6)

    def points(self, tasks: Iterable[str]) -> float:
        return round(sum(self.task(name).points for name in tasks), 6)

    def task(self, name: str) -> Task:
        for task in self.tasks:
            if task.id == name:
                return task
        known = ", ".join(self.task_ids)
        raise UsageError(
            tr(
                "{id} has no task {name!r}; its tasks are {known}.",
                id=self.id,
                name=name,
                known=known,
            )
        )

    def prerequisites(self, name: str) -> list[str]:
        """Direct or not, each before those that need it."""
        direct = self.task(name).prerequisites
        return list(dict.fromkeys(n for d in direct for n in [*self.prerequisites(d), d]))

    def module(self, name: str) -> ModuleType | None:
        """Import `exercises/<id>/<name>.py`, if there is one."""
        if not (self.folder / f"{name}.py").is_file():
            return None
        return _import(self.root, f"exercises.{self.id}.{name}")

    def reference(self) -> ModuleType:
        return _import(self.root, f"reference.{self.id}")


class Course:
    def __init__(self, root: Path | None = None) -> None:
        installed = ENGINE / "_course"
        self.root = (root or (installed if installed.is_dir() else ENGINE.parent)).resolve()
        sheets = self.root.glob("exercises/*/assignment.toml")
        self.ids = sorted(sheet.parent.name for sheet in sheets)
        if not self.ids:
            raise UsageError(f"{self.root} is not a course: it has no exercises/*/assignment.toml.")

    def assignment(self, name: str) -> Assignment:
        if name not in self.ids:
            known = ", ".join(self.ids)
            raise UsageError(
                tr("There is no assignment {name!r}; there are {known}.", name=name, known=known)
            )
        path = self.root / "exercises" / name / "assignment.toml"
        try:
            sheet = msgspec.toml.decode(path.read_text("utf-8-sig"), type=Sheet)
            _validate(sheet)
        except (ValueError, msgspec.DecodeError) as error:
            raise UsageError(f"{path}: {error}.") from error
        return Assignment(**msgspec.structs.asdict(sheet), id=name, root=self.root)

    def assignments(self) -> list[Assignment]:
        return [self.assignment(name) for name in self.ids]


def _validate(sheet: Sheet) -> None:
    """A fault's place is given as msgspec gives it."""
    ids = [task.id for task in sheet.tasks]
    for index, task in enumerate(sheet.tasks):
        at = f"- at `$.tasks[{index}]`"
        if not task.id.isidentifier():
            raise ValueError(f"the task {task.id!r} cannot be the name of a function {at}")
        if task.id in ids[:index]:
            raise ValueError(f"the task {task.id!r} is declared twice {at}")
        if unknown := [name for name in task.prerequisites if name not in ids]:
            raise ValueError(f"the prerequisite {unknown[0]!r} of {task.id!r} is not a task {at}")
    for index, item in enumerate(sheet.rubric):
        at = f"- at `$.rubric[{index}]`"
        if item.id in (*ids, *RESERVED, *(earlier.id for earlier in sheet.rubric[:index])):
            raise ValueError(f"the id {item.id!r} is taken {at}")
        if not item.points > 0:
            raise ValueError(f"no level of {item.id!r} earns a point {at}")
    try:
        TopologicalSorter({task.id: task.prerequisites for task in sheet.tasks}).prepare()
    except CycleError as error:
        raise ValueError(f"prerequisites form a cycle, {' → '.join(error.args[1])}") from error


def _import(root: Path, name: str) -> ModuleType:
    """Import from the course at `root`, wherever it is, in place of any other course."""
    for package in PACKAGES:
        location = [str(root / package)]
        if list(getattr(sys.modules.get(package), "__path__", ())) != location:
            for loaded in [m for m in sys.modules if m.partition(".")[0] == package]:
                del sys.modules[loaded]
            spec = ModuleSpec(package, loader=None, is_package=True)
            spec.submodule_search_locations = location
            sys.modules[package] = module_from_spec(spec)
    try:
        return importlib.import_module(name)
    except UsageError:
        raise
    except Exception as error:
        frames = [(f.filename, f.lineno) for f in traceback.extract_tb(error.__traceback__)]
        frames += [(error.filename or "", error.lineno)] if isinstance(error, SyntaxError) else []
        own = [f for f in frames if any(root / p in Path(f[0]).parents for p in PACKAGES)]
        place = "{}, line {}".format(*own[-1]) if own else root / f"{name.replace('.', '/')}.py"
        raise UsageError(f"{place}: {type(error).__name__}: {error}.") from error
