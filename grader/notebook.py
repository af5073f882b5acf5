"""What a notebook's first cell calls. It needs no library until it has installed them."""

import importlib
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from grader.practice.selfcheck import SelfCheck

# What checking needs, by the name that imports it. No version is asked for, so none is upgraded.
NEEDED = {name: name for name in ("numpy", "scipy", "matplotlib", "pandas", "msgspec", "psutil")}
NEEDED |= {"sklearn": "scikit-learn", "IPython": "ipython", "bs4": "beautifulsoup4"}


def start(assignment_id: str) -> "SelfCheck":
    """Install what is missing, put the data beside the notebook, and return its `selfcheck`."""
    _install([package for module, package in NEEDED.items() if not find_spec(module)])

    from grader.course import Course
    from grader.language import speak
    from grader.practice.selfcheck import SelfCheck

    assignment = Course().assignment(assignment_id)
    speak(assignment.language, assignment.folder)
    _install([name for name in assignment.libraries if not find_spec(name)])
    for name in assignment.data:
        if not Path(name).exists():
            shutil.copyfile(assignment.data_folder / name, name)
    return SelfCheck(assignment, vars(sys.modules["__main__"]))


def _install(packages: list[str]) -> None:
    if not packages:
        return
    if find_spec("numpy"):  # a new NumPy would need a new kernel, and may break other libraries
        packages.append(f"numpy=={importlib.import_module('numpy').__version__}")
    command = [sys.executable, "-m", "pip", "install", "--quiet", *packages]
    done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise RuntimeError(f"pip install {' '.join(packages)}\n{done.stderr}")
    importlib.invalidate_caches()
