import subprocess
import sys

import pytest
from filelock import FileLock


@pytest.fixture(scope="session")
def kit(tmp_path_factory, worker_id):
    """The folder of a kit. Each is built once, whichever pytest worker asks first."""
    shared = tmp_path_factory.getbasetemp()
    shared = shared if worker_id == "master" else shared.parent

    def build(name, language="en", solved=False):
        out = shared / f"kit-{name}-{language}-{solved}"
        with FileLock(f"{out}.lock"):
            if not out.exists():
                options = ["--out", out, "--lang", language, *["--solved"] * solved]
                subprocess.run([sys.executable, "-m", "grader", "kit", name, *options], check=True)
        return out / (name + "-solved" * solved)

    return build
