"""The files of a kit, as a folder and as its zip."""

import shutil
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from grader.core.checks import frozen
from grader.core.checks.suite import assemble
from grader.core.course import ENGINE, KIT_CODE, KITS, Assignment
from grader.core.errors import UsageError, why
from grader.core.grading.run import Run
from grader.core.language import ENGINE_CATALOGUES, KIT_LANGUAGE, Language, compile_catalogue
from grader.features.authoring import templates
from grader.features.authoring.kit import matlab
from grader.features.authoring.kit.extracting import extract
from grader.features.authoring.kit.freezing import freeze, pickled
from grader.features.authoring.translations import marked_messages, sheet_messages, suite_messages
from grader.features.practice.public_checks import practice_run
from grader.notebook import NEEDED

ENGINE_PARTS = (
    *("__*.py", "checks.py", "notebook.py", "core/**/*.py", "features/__init__.py"),
    *("features/practice/*.py", "cli/__init__.py", "cli/app.py", "cli/student.py"),
    "core/matlab/**/*.m",
)
PROJECT = """\
[build-system]
requires = ["hatchling"]
build-backend = "hatchling.build"

[project]
name = "tp-grader-kit-{id}"
version = "{version}"
requires-python = ">=3.11"
dependencies = {dependencies}
scripts = {{ grader = "grader.cli:main" }}

[tool.hatch.build]
ignore-vcs = true
targets.wheel.packages = ["{code}/grader"]
"""

Files = Iterator[tuple[str, str | bytes]]


def write_kit(
    assignment: Assignment, language: Language, out: Path, *, solved: bool, in_matlab: bool = False
) -> Path:
    """Return the path of the zip."""
    if solved and in_matlab:
        raise UsageError("--solved is for the notebook, so it cannot go with --matlab.")
    folder = out / (templates.kit_name(assignment, solved) + "-matlab" * in_matlab)
    if folder.exists() and any(folder.iterdir()) and not (folder / KIT_CODE).is_dir():
        raise UsageError(
            "{folder} exists and is not a kit: choose another folder with --out.", folder
        )
    run = practice_run(assignment, assignment.task_ids)
    files = dict(_common(assignment, language))
    files |= matlab.handout(run, language) if in_matlab else _handout(assignment, language, solved)
    engine = f"{KIT_CODE}/grader"
    files |= {f"{engine}/{name}": content for name, content in _engine(language)}
    course = f"{engine}/_course/{KITS}/{assignment.id}"
    files |= {f"{course}/{name}": content for name, content in _course(run, language)}
    try:
        _write_folder(folder, files)
        return _write_zip(folder, files)
    except OSError as error:
        raise UsageError("Cannot write the kit in {out}: {cause}.", out, why(error)) from error


def _write_folder(folder: Path, files: Mapping[str, str | bytes]) -> None:
    shutil.rmtree(folder / KIT_CODE, ignore_errors=True)
    (folder / KIT_CODE).mkdir(parents=True, exist_ok=True)  # half written, it is still a kit
    for name, content in files.items():
        (path := folder / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)


def _write_zip(folder: Path, names: Iterable[str]) -> Path:
    """Whole or not at all: an interrupted zip is closed as a valid one, and could be handed out."""
    with TemporaryDirectory(prefix=".", dir=folder.parent) as drafts:
        draft = Path(drafts, f"{folder.name}.zip")
        with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as archive:
            for name in sorted(names):
                archive.write(folder / name, f"{folder.name}/{name}")
        return draft.replace(folder.with_name(draft.name))


def _handout(assignment: Assignment, language: Language, solved: bool) -> Files:
    readme = Path(__file__).with_name(f"README.{language}.md").read_text("utf-8")
    kit, task = templates.kit_name(assignment, solved), assignment.task_ids[0]
    yield "README.md", readme.format(id=assignment.id, kit=kit, task=task)
    yield "statement.md", templates.statement(assignment, language)
    yield f"{assignment.id}.ipynb", templates.notebook(assignment, language, solved=solved)
    yield f"{assignment.id}.py", templates.script(assignment, language)
    yield from _data(assignment)


def _common(assignment: Assignment, language: Language) -> Files:
    if (errata := assignment.errata_file(language)).is_file():
        yield "errata.md", errata.read_bytes()
    if assignment.data and (notice := assignment.data_folder / "NOTICE").is_file():
        yield notice.name, notice.read_bytes()
    packages = [*NEEDED.values(), "typer>=0.29", "rich", *assignment.libraries]
    facts = {"id": assignment.id, "version": version("tp-grader"), "dependencies": packages}
    yield "pyproject.toml", PROJECT.format(code=KIT_CODE, **facts)


def _data(assignment: Assignment) -> Files:
    for name in assignment.data:
        if not (path := assignment.data_folder / name).is_file():
            raise UsageError(
                "{id} hands out {name}, and there is no {path}.", assignment.id, name, path
            )
        yield name, path.read_bytes()


def _engine(language: Language) -> Files:
    for path in (path for pattern in ENGINE_PARTS for path in ENGINE.glob(pattern)):
        yield path.relative_to(ENGINE).as_posix(), path.read_bytes()
    yield "locale/fr.mo", compile_catalogue(ENGINE_CATALOGUES / "fr.po")
    yield f"locale/{KIT_LANGUAGE}", language


def _course(run: Run, language: Language) -> Files:
    assignment, practice = run.assignment, freeze(run)
    here = f"exercises/{assignment.id}"
    data, needed = pickled(practice)
    sources = extract(assignment.root, {*needed, (f"exercises.{assignment.id}.shapes", "SHAPES")})
    yield from sources.items()
    yield f"{here}/{frozen.FILE}", data
    yield f"{here}/assignment.toml", (assignment.folder / "assignment.toml").read_bytes()
    yield f"{here}/{KIT_LANGUAGE}", language
    yield from ((f"exercises/data/{name}", content) for name, content in _data(assignment))
    if (catalogue := assignment.folder / "fr.po").is_file():
        suites = assemble(assignment, practice.checks, practice.mistakes, practice.pictures)
        public = {*sheet_messages(assignment), *marked_messages(sources.values())}
        public = public.union(*map(suite_messages, suites.values()))
        yield f"{here}/fr.mo", compile_catalogue(catalogue, only=public)
