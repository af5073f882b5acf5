"""A Gradescope autograder: the engine, one assignment, and the two scripts that it asks for."""

import io
import zipfile
from importlib.metadata import requires
from pathlib import Path

from msgspec import Struct, json

from grader.course import ENGINE, Assignment
from grader.gradebook.provenance import course_files, engine_files
from grader.language import Language

SCRIPTS = ("setup.sh", "run_autograder")


class Settings(Struct):
    assignment: str
    language: Language


def autograder_zip(assignment: Assignment, language: Language) -> bytes:
    files = {name: Path(__file__).with_name(name) for name in SCRIPTS}
    files |= {f"engine/{p.relative_to(ENGINE.parent).as_posix()}": p for p in engine_files()}
    files |= {
        f"course/{p.relative_to(assignment.root).as_posix()}": p for p in course_files(assignment)
    }
    needed = [line for line in requires("tp-grader") or () if "extra" not in line]
    contents = {name: path.read_bytes() for name, path in sorted(files.items())} | {
        "requirements.txt": "\n".join([*needed, *assignment.libraries, ""]).encode(),
        "settings.json": json.encode(Settings(assignment.id, language)),
    }
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, content in contents.items():
            entry = zipfile.ZipInfo(name)
            entry.create_system = 3  # Unix, so that the modes are read
            entry.external_attr = (0o100755 if name in SCRIPTS else 0o100644) << 16
            unix = content.replace(b"\r\n", b"\n") if name in SCRIPTS else content
            archive.writestr(entry, unix, zipfile.ZIP_DEFLATED)
    return file.getvalue()
