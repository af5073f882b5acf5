"""A course on disk: `exercises/<id>/assignment.toml` beside `reference/<id>.py`."""

import inspect
import keyword
import re
from collections.abc import Callable, Iterable
from contextlib import chdir, nullcontext
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from types import ModuleType
from typing import Annotated, Any, Literal, cast

import msgspec
from msgspec import Meta, Struct

from grader.core.errors import BadValue, UsageError
from grader.core.importing import import_module
from grader.core.language import LANGUAGES, Language, about, default_language, tr

ENGINE = Path(__file__).resolve().parents[1]
INSTALLED = ENGINE / "_course"
BUNDLED = INSTALLED if INSTALLED.is_dir() else ENGINE.parent  # the course that comes with it
KIT_CODE = "tp_grader_kit"  # the folder of a kit that holds its checker
LIBRARIES = ("numpy", "scipy", "sklearn", "matplotlib", "pandas")
KITS = "kits"  # each kit has a course of its own in there, so that two can be installed together
RESERVED = ("", "student", "name", "comment", "mark", "score", "status")  # columns of the sheets

Positive = Annotated[float, Meta(gt=0)]


class Task(Struct, frozen=True, forbid_unknown_fields=True):
    """One thing that students write. Unless it has `names`, its id is that thing's name."""

    id: str
    question: str
    points: Annotated[float, Meta(ge=0)]  # 0 for practice
    prerequisites: tuple[str, ...] = ()
    barred: tuple[str, ...] = ()  # dotted names of packages or functions: the *own code* rule
    draws: bool = False  # its answer is a figure
    seconds: Positive = 10  # of CPU, for all its calls
    call_seconds: Positive | None = None  # for one call, so that an endless loop ends sooner
    kind: Literal["function", "class", "variable"] | None = None  # None: it has a shape
    names: tuple[str, ...] | None = None  # those that the student must define
    reads: tuple[str, ...] = ()  # other globals of the student's that its checks read
    choices: tuple[str, ...] = ()
    tolerance: Annotated[float, Meta(ge=0)] | None = None  # of a number that is the answer
    positions: tuple[str, ...] = ()  # the arguments and results that Matlab counts from 1

    @property
    def is_exact(self) -> bool:
        """Whether its values keep their kind, and are not made into arrays of a given shape."""
        return self.kind is not None or self.has_a_key

    @property
    def has_a_key(self) -> bool:
        return bool(self.choices) or self.tolerance is not None

    @property
    def answer_names(self) -> tuple[str, ...]:
        return (self.id,) if self.names is None else self.names

    @property
    def is_a_function(self) -> bool:
        is_callable = self.kind in (None, "function") and not self.has_a_key
        return is_callable and self.answer_names == (self.id,)


class Level(Struct, frozen=True, forbid_unknown_fields=True):
    points: float
    text: str


class RubricItem(Struct, frozen=True, forbid_unknown_fields=True):
    """Something marked by hand, with a line for each level."""

    id: str
    title: str
    levels: Annotated[tuple[Level, ...], Meta(min_length=2)]
    bonus: bool = False
    tasks: tuple[str, ...] = ()  # whose code the marker reads for it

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
    seed: int | None = None  # given to the global generators before each of a student's cells
    seed_variable: str = ""  # or else to this variable


class Assignment(Sheet, frozen=True, kw_only=True):
    id: str
    root: Path  # of the course
    source: Path | None = None  # the one file from which that course was made

    @property
    def folder(self) -> Path:
        return self.root / "exercises" / self.id

    @property
    def data_folder(self) -> Path:
        return self.root / "exercises" / "data"

    @property
    def reference_file(self) -> Path:
        notebook = self.root / "reference" / f"{self.id}.ipynb"
        return notebook if notebook.is_file() else notebook.with_suffix(".py")

    def handout_file(self, *, solved: bool = False) -> Path:
        """The students' notebook, where there is one in place of a statement."""
        return self.folder / ("solved.ipynb" if solved else "handout.ipynb")

    @property
    def language(self) -> Language:
        """Unless `--lang` chooses."""
        return default_language(self.folder)

    @property
    def languages(self) -> list[Language]:
        """Those in which there is a statement, the user's first. With none, the user's."""
        wanted = sorted(LANGUAGES, key=lambda language: language != self.language)
        return [each for each in wanted if self.statement_file(each).is_file()] or wanted[:1]

    def statement_file(self, language: Language) -> Path:
        return self.folder / f"statement.{language}.md"

    def answers_file(self, language: Language) -> Path:
        """The model answers, under a heading for each item of the rubric."""
        return self.folder / f"answers.{language}.md"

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
        raise UsageError("{id} has no task {name!r}; its tasks are {known}.", self.id, name, known)

    def chosen(self, names: Iterable[str] | None) -> tuple[str, ...]:
        """These tasks or, if none is named, all of them."""
        return tuple(dict.fromkeys(self.task(name).id for name in names or ())) or self.task_ids

    def prerequisites(self, name: str) -> list[str]:
        """Direct or not, each before those that need it."""
        direct = self.task(name).prerequisites
        return list(dict.fromkeys(n for d in direct for n in [*self.prerequisites(d), d]))

    def module(self, name: str) -> ModuleType | None:
        """Import `exercises/<id>/<name>.py`, if there is one."""
        if not (self.folder / f"{name}.py").is_file():
            return None
        return import_module(self.root, f"exercises.{self.id}.{name}")

    def reference(self) -> ModuleType:
        source = self.reference_file.read_text("utf-8-sig") if self.reference_file.is_file() else ""
        reads_data = any(t.is_exact for t in self.tasks) and any(n in source for n in self.data)
        with chdir(self.data_folder) if reads_data else nullcontext():  # to compute its variables
            return import_module(self.root, f"reference.{self.id}")

    def solution(self, task: str) -> Callable[..., Any]:
        if not callable(function := getattr(self.reference(), task, None)):
            raise UsageError("{path} does not define {task}.", self.reference_file, task)
        return cast(Callable[..., Any], function)

    def stub_parameters(self, task: str) -> tuple[str, ...]:
        """Those of the reference that have no default."""
        parameters = inspect.signature(self.solution(task)).parameters.values()
        return tuple(p.name for p in parameters if p.default is p.empty)


class Course:
    def __init__(self, root: Path | None = None) -> None:
        self.root = (root or BUNDLED).resolve()
        self._kits = list(self.root.glob(f"{KITS}/*")) if self.root == INSTALLED else []
        sheets = (
            s for r in [self.root, *self._kits] for s in r.glob("exercises/*/assignment.toml")
        )
        self._roots = {sheet.parent.name: sheet.parents[2] for sheet in sheets}
        notebooks = (p for p in self.root.glob("exercises/*/*.ipynb") if p.stem == p.parent.name)
        self.notebooks = {path.stem: path for path in notebooks if path.stem not in self._roots}
        self.ids = sorted([*self._roots, *self.notebooks])
        if not self.ids:
            raise UsageError(
                "{root} is not a course: it has no exercises/*/assignment.toml.", self.root
            )

    def assignment(self, name: str) -> Assignment:
        if name not in self._roots:
            raise UsageError(self._absence(name))
        path = self._roots[name] / "exercises" / name / "assignment.toml"
        try:
            sheet = msgspec.toml.decode(path.read_text("utf-8-sig"), type=Sheet)
            validate_sheet(sheet)
        except (ValueError, msgspec.DecodeError) as error:
            raise UsageError(about(path, f"{error}.")) from error
        return Assignment(**msgspec.structs.asdict(sheet), id=name, root=self._roots[name])

    def assignments(self) -> list[Assignment]:
        return [self.assignment(name) for name in self.ids]

    def _absence(self, name: str) -> str:
        known = ", ".join(self.ids)
        if any(Path("exercises", name, f).is_file() for f in ("assignment.toml", f"{name}.ipynb")):
            return tr("{name} is in the course of this folder: add `--course .`.", name)
        if not self._kits:
            return tr("There is no assignment {name!r}; there are {known}.", name, known)
        return tr(
            "The kit of {name} is not installed, only that of {known}: run `python -m pip install "
            ".` in its folder or, for a notebook, put {name}.zip beside it.",
            name,
            known,
        )


def as_id(text: str) -> str:
    """A name of any spelling, such as nbgrader's `cell-1f3`, as the id of a task or an item."""
    name = re.sub(r"\W", "_", text, flags=0 if text.isidentifier() else re.ASCII)
    is_free = name.isidentifier() and not keyword.iskeyword(name) and name not in RESERVED
    return name if is_free else f"q_{name}"


def assignment_of(path: Path) -> Assignment:
    """The one in whose folder this file is."""
    return Course(path.parents[2]).assignment(path.parent.name)


def validate_sheet(sheet: Sheet) -> None:
    """A fault's place is given as msgspec gives it."""
    ids = [task.id for task in sheet.tasks]
    for index, task in enumerate(sheet.tasks):
        at = f"- at `$.tasks[{index}]`"
        if not task.id.isidentifier():
            raise BadValue("the task {id!r} cannot be the name of a function {at}", task.id, at)
        if task.id in ids[:index]:
            raise BadValue("the task {id!r} is declared twice {at}", task.id, at)
        if unknown := [name for name in task.prerequisites if name not in ids]:
            raise BadValue(
                "the prerequisite {name!r} of {id!r} is not a task {at}", unknown[0], task.id, at
            )
        if others := [n for n in task.prerequisites if not sheet.tasks[ids.index(n)].is_a_function]:
            raise BadValue(
                "the prerequisite {name!r} of {id!r} is not a function {at}", others[0], task.id, at
            )
        if (task.names or task.reads) and not task.is_exact:
            raise BadValue("{id!r} needs a `kind` to have `names` or `reads` {at}", task.id, at)
        if task.barred and (
            task.has_a_key or (task.kind == "variable" and len(task.answer_names) == 1)
        ):
            raise BadValue(
                "{id!r} is a variable, and `barred` watches only calls {at}", task.id, at
            )
        is_one_variable = len(task.answer_names) == 1 and task.kind in (None, "variable")
        if task.has_a_key and (
            not is_one_variable or (task.choices and task.tolerance is not None)
        ):
            raise BadValue(
                "{id!r} must be one variable, with `choices` or a `tolerance` {at}", task.id, at
            )
    for index, item in enumerate(sheet.rubric):
        at = f"- at `$.rubric[{index}]`"
        if item.id in (*ids, *RESERVED, *(earlier.id for earlier in sheet.rubric[:index])):
            raise BadValue("the id {id!r} is taken {at}", item.id, at)
        if unknown := [name for name in item.tasks if name not in ids]:
            raise BadValue(
                "{id!r} names {name!r}, which is not a task {at}", item.id, unknown[0], at
            )
        if not item.points > 0:
            raise BadValue("no level of {id!r} earns a point {at}", item.id, at)
    try:
        TopologicalSorter({task.id: task.prerequisites for task in sheet.tasks}).prepare()
    except CycleError as error:
        raise BadValue("prerequisites form a cycle, {cycle}", " → ".join(error.args[1])) from error
