"""A small assignment that works, for its author to rewrite."""

import keyword
import re
from pathlib import Path

from grader.core.errors import UsageError
from grader.core.files import write
from grader.features.authoring.templates import KERNEL

TAKEN = ("data", "common", "challenge")


def check_id(name: str) -> None:
    if not re.fullmatch(r"[a-z][a-z0-9_]{0,39}", name) or keyword.iskeyword(name) or name in TAKEN:
        raise UsageError("{name!r} cannot be an id: use a lower-case name such as td8.", name)


def write_notebook(root: Path, name: str) -> Path:
    import jupytext
    import nbformat

    check_id(name := name.removesuffix(".ipynb"))
    if (path := root / f"{name}.ipynb").exists():
        raise UsageError("{path} exists already.", path)
    model = Path(__file__).with_name("notebook.percent").read_text("utf-8")
    notebook = jupytext.reads(model.replace("ASSIGNMENT_ID", name), fmt="py:percent")
    notebook.metadata = {"kernelspec": KERNEL}
    write(path, nbformat.writes(notebook).encode())
    return path


def write_assignment(root: Path, name: str) -> list[Path]:
    check_id(name)
    folder, reference = root / "exercises" / name, root / "reference" / f"{name}.py"
    for path in filter(Path.exists, (folder, reference)):
        raise UsageError("{path} exists already.", path)
    files = {folder / "__init__.py": ""}
    for model in sorted(Path(__file__).parent.glob("*.txt")):
        target = reference if model.stem == "reference.py" else folder / model.stem
        files[target] = model.read_text("utf-8").replace("ASSIGNMENT", name)
    files |= {
        p: ""
        for p in (folder.parent / "__init__.py", reference.with_name("__init__.py"))
        if not p.exists()
    }
    for path, text in files.items():
        write(path, text.encode())
    return [path for path, text in files.items() if text]
