"""The zip: the engine, one assignment, and the two scripts that Gradescope asks for."""

import io
import secrets
import zipfile
from collections.abc import Iterator
from importlib.metadata import packages_distributions, version
from pathlib import Path

from msgspec import json

from grader.core.course import ENGINE, Assignment
from grader.core.errors import GraderError, UsageError
from grader.core.grading.batch import LocalGraders, Upload
from grader.core.grading.provenance import course_files, engine_files
from grader.core.intake import Contents, Submission
from grader.core.language import Language, tr
from grader.features.exports.filling import Export
from grader.features.exports.gradescope.settings import Settings

SCRIPTS = ("setup.sh", "run_autograder")
LOCK = Path(__file__).with_name("requirements.txt")  # `make lock` writes it


def autograder(assignment: Assignment, language: Language) -> Export:
    settings = Settings(assignment.id, language, secrets.randbits(62))
    _try_the_reference(assignment, settings)
    files = {name: Path(__file__).with_name(name) for name in SCRIPTS}
    files |= {f"engine/{p.relative_to(ENGINE.parent).as_posix()}": p for p in engine_files()}
    files |= {
        f"course/{p.relative_to(assignment.root).as_posix()}": p for p in course_files(assignment)
    }
    contents = {name: path.read_bytes() for name, path in sorted(files.items())} | {
        "requirements.txt": "\n".join([*_requirements(assignment), ""]).encode(),
        "settings.json": json.encode(settings),
    }
    return Export(_zipped(contents), advice=list(_advice(assignment, settings)))


def _try_the_reference(assignment: Assignment, settings: Settings) -> None:
    """No audit has seen this seed, and nobody will be watching when it is used."""
    run = settings.run(assignment)
    work = Contents({"reference.py": assignment.reference_file.read_bytes()}, [])
    (row,) = LocalGraders(1)(run, iter([Upload(Submission("reference", None, (), ()), work)]))
    if row.status == "error":
        raise GraderError(row.reason)
    if failed := set(run.tasks) - {task.id for task in row.tasks if task.status == "passed"}:
        raise UsageError(
            "The reference fails {failed:list} on the seed {seed}: see why with `grader audit "
            "{id} --seed {seed} --seeds 1`.",
            sorted(failed),
            run.seed,
            assignment.id,
        )


def _requirements(assignment: Assignment) -> Iterator[str]:
    """The locked versions and, for the assignment's other libraries, those installed here."""
    yield from (locked := LOCK.read_text("utf-8").splitlines())
    names, providers = {line.partition("==")[0] for line in locked}, packages_distributions()
    for library in assignment.libraries:
        if library not in providers:
            raise UsageError(
                "{id} needs {library}: install it, then export again.", assignment.id, library
            )
        for package in sorted(set(providers[library])):
            if package.lower().replace("_", "-") not in names:
                yield f"{package}=={version(package)}"


def _advice(assignment: Assignment, settings: Settings) -> Iterator[str]:
    yield tr(
        "In Gradescope, set the autograder's points to {points:g}, its timeout to 40 minutes "
        "and its memory to 3 GB or more.",
        assignment.automatic_points,
    )
    if assignment.manual_points:
        yield tr(
            "Turn on manual grading for the other {points:g} points.", assignment.manual_points
        )
    unfinished = tr("Grading did not finish")
    yield tr(
        "Before you publish, correct the score of any submission that shows “{unfinished}”.",
        unfinished,
    )
    yield tr(
        "Keep the seed secret. `grader grade --seed {seed}` draws the same cases.", settings.seed
    )


def _zipped(contents: dict[str, bytes]) -> bytes:
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, content in contents.items():
            entry = zipfile.ZipInfo(name)
            entry.create_system = 3  # Unix, so that the modes are read
            entry.external_attr = (0o100755 if name in SCRIPTS else 0o100644) << 16
            unix = content.replace(b"\r\n", b"\n") if name in SCRIPTS else content
            archive.writestr(entry, unix, zipfile.ZIP_DEFLATED)
    return file.getvalue()
