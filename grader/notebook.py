"""What a notebook's first cell calls. It needs no library until it has installed them."""

import importlib
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from grader.features.practice.selfcheck import SelfCheck

# What checking needs, by the name that imports it. No version is asked for, so none is upgraded.
NEEDED = {name: name for name in ("numpy", "scipy", "matplotlib", "pandas", "msgspec", "psutil")}
NEEDED |= {"sklearn": "scikit-learn", "IPython": "ipython", "bs4": "beautifulsoup4"}
NEEDED |= {"cloudpickle": "cloudpickle"}


def start(assignment_id: str) -> "SelfCheck":
    """Install what is missing, put the data beside the notebook, and return its `selfcheck`."""
    _install([package for module, package in NEEDED.items() if not find_spec(module)])

    from grader.core.course import Course
    from grader.core.language import default_language, speaking
    from grader.features.practice.selfcheck import SelfCheck

    course = Course()
    if assignment_id not in course.ids and (code := _find_kit(assignment_id)):
        return _switch_to(code).start(assignment_id)  # type: ignore[no-any-return]
    with speaking(default_language()):
        assignment = course.assignment(assignment_id)
    _install([name for name in assignment.libraries if not find_spec(name)])
    for name in assignment.data:
        if not Path(name).exists():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(assignment.data_folder / name, name)
    return SelfCheck(assignment, vars(sys.modules["__main__"]))


def _find_kit(assignment_id: str) -> Path | None:
    """The first cell imports whichever kit comes first, and that may be another assignment's."""
    from grader.core.course import KIT_CODE

    places = list(map(Path, sys.path))
    for kit in (assignment_id, f"{assignment_id}-solved"):
        if Path(f"{kit}.zip").exists():
            shutil.unpack_archive(f"{kit}.zip", ".kit")
        places += [Path(".kit", kit, KIT_CODE), Path(kit, KIT_CODE)]
    sheet = f"grader/_course/**/exercises/{assignment_id}/assignment.toml"
    return next((place for place in places if any(place.glob(sheet))), None)


def _switch_to(code: Path) -> ModuleType:
    """This module, from another kit: its cases were frozen by its own engine."""
    for name in [name for name in sys.modules if name.partition(".")[0] == "grader"]:
        del sys.modules[name]
    sys.path.insert(0, str(code.resolve()))
    importlib.invalidate_caches()
    return importlib.import_module(__name__)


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
