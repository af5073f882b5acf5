import os
import shutil
import site
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest


@pytest.fixture
def open_folder():
    """Any user can enter it, which is not so of `tmp_path`."""
    with tempfile.TemporaryDirectory() as name:
        Path(name).chmod(0o755)
        yield Path(name)


@pytest.fixture(scope="session")
def anyones_python():
    """With our libraries, for root to run as another user: its own may lie in its home."""
    if os.name != "posix" or os.getuid() != 0:
        pytest.skip("only root can become another user")
    system = Path(f"/usr/bin/python{sys.version_info.major}.{sys.version_info.minor}")
    if not system.exists():
        pytest.skip(f"needs {system}")
    with tempfile.TemporaryDirectory() as name:
        subprocess.run([system, "-m", "venv", "--without-pip", name], check=True)
        (packages,) = Path(name).glob("lib/*/site-packages")
        ours = shutil.ignore_patterns("*tp_grader*.pth")  # it leads back to the checkout
        shutil.copytree(site.getsitepackages()[0], packages, ignore=ours, dirs_exist_ok=True)
        subprocess.run(["chmod", "-R", "a+rX", name], check=True)
        yield Path(name, "bin/python")
