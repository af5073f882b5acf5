"""A small assignment that works, for its author to rewrite."""

import keyword
import re
from pathlib import Path

from grader.errors import UsageError

TAKEN = ("data", "common", "challenge")


def write_assignment(root: Path, name: str) -> list[Path]:
    if not re.fullmatch(r"[a-z][a-z0-9_]{0,39}", name) or keyword.iskeyword(name) or name in TAKEN:
        raise UsageError(f"{name!r} cannot be an id: use a lower-case name such as td8.")
    folder, reference = root / "exercises" / name, root / "reference" / f"{name}.py"
    for path in filter(Path.exists, (folder, reference)):
        raise UsageError(f"{path} exists already.")
    files = {folder / "__init__.py": ""}
    for model in sorted(Path(__file__).parent.glob("*.txt")):
        target = reference if model.stem == "reference.py" else folder / model.stem
        files[target] = model.read_text("utf-8").replace("ASSIGNMENT", name)
    files |= {
        p: ""
        for p in (folder.parent / "__init__.py", reference.with_name("__init__.py"))
        if not p.exists()
    }
    try:
        for path, text in files.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, "utf-8")
    except OSError as error:
        raise UsageError(f"Cannot write {error.filename}: {error.strerror}.") from error
    return [path for path, text in files.items() if text]
