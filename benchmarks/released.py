"""The release that speed is compared with, taken from this repository's history."""

import compileall
import subprocess
from pathlib import Path

COMMIT = "db2dc1f"
ROOT = Path(__file__).parents[1]


def extract(commit: str, folder: Path) -> Path:
    folder.mkdir(parents=True)
    archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
    subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
    return folder


def both(folder: Path) -> dict[str, Path]:
    """The release, then this checkout. Each runs on our libraries, once it is on PYTHONPATH."""
    compileall.compile_dir(extract(COMMIT, folder / "release"), quiet=2)
    return {COMMIT: folder / "release", "now": ROOT}
