"""What `selfcheck` starts, from the Matlab prompt. It needs no library until it has them."""

import shutil
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

from grader.core.language import default_language, speaking, tr
from grader.notebook import NEEDED

LIBRARIES = Path.home() / ".cache" / "tp-grader" / f"python-{sys.implementation.cache_tag}"
WANTED = {module: NEEDED[module] for module in NEEDED.keys() - {"IPython", "pandas"}}
BUILT_ON_NUMPY = {"numpy", "scipy", "matplotlib", "sklearn"}


def main() -> None:
    """With no argument, it only installs."""
    sys.path.insert(0, str(LIBRARIES))
    with speaking(default_language()):
        if not sys.argv[1:]:
            sys.exit(_install())
        name, folder, mailbox, pid, *tasks = sys.argv[1:]
        with suppress(KeyboardInterrupt):
            _check(name, Path(folder), Path(mailbox), int(pid), tasks)
        time.sleep(1)  # for the prompt to close its files
        shutil.rmtree(mailbox, ignore_errors=True)


def _install() -> int:
    """In a folder of its own, so that nothing of the student's changes."""
    if not (missing := {module for module in WANTED if not find_spec(module)}):
        return 0
    missing |= BUILT_ON_NUMPY if missing & BUILT_ON_NUMPY else set()  # versions that agree
    print(tr("Installing Python's libraries, once, in {folder}...", LIBRARIES), flush=True)
    packages = sorted(WANTED[module] for module in missing)
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--target", str(LIBRARIES)]
    return subprocess.run([*pip, *packages]).returncode


def _check(name: str, folder: Path, mailbox: Path, pid: int, chosen: list[str]) -> None:
    from grader.core.course import Course
    from grader.core.matlab.session import Prompt
    from grader.features.practice.files import check_file
    from grader.features.practice.public_checks import practice_run

    prompt = Prompt(mailbox, pid)
    try:
        assignment = Course().assignment(name)
        with speaking(assignment.language, assignment.folder):
            tasks = assignment.chosen(chosen)
            run = replace(practice_run(assignment, tasks), session=prompt)
            row = check_file(run, folder, tasks, lambda text: prompt.send("say", text))
        if row.reason:
            prompt.send("say", row.reason)
    except Exception as error:  # nobody reads this process's own output
        prompt.send("say", str(error) or repr(error))
    finally:
        prompt.send("done")
