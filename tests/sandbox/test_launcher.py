"""In a Windows virtual environment, python.exe only starts the real Python and waits for it."""

import sys
import venv
from contextlib import closing

import pytest

from grader.core.loading.work import Work
from grader.core.sandbox import launching, plain
from grader.core.sandbox.interface import Setting
from grader.core.sandbox.protocol import Job
from grader.core.sandbox.watchdog import Budget, Watchdog

WHO = b"import os, sys\ndef who(): return os.getpid(), sys.prefix"


@pytest.mark.skipif(sys.platform == "win32", reason="its launcher is a shell script")
def test_the_watchdog_gets_the_worker_and_not_its_launcher(tmp_path, monkeypatch):
    venv.create(tmp_path, symlinks=True)
    (packages,) = tmp_path.glob("lib/*/site-packages")
    (packages / "libraries.pth").write_text("\n".join(sys.path))
    (launcher := tmp_path / "bin/launcher").write_text(
        f'#!/bin/sh\n"{tmp_path}/bin/python" "$@"\n:'
    )
    launcher.chmod(0o755)
    monkeypatch.setattr(sys, "executable", str(launcher))
    monkeypatch.setattr(launching, "HAS_LAUNCHER", True)

    watched, watch = [], Watchdog.watch
    monkeypatch.setattr(Watchdog, "watch", lambda *a: watched.append(a[1]) or watch(*a))
    job = Job(Work({"a.py": WHO}, ["who"]).answers["who"].program, ())
    with (
        closing(Watchdog()) as watchdog,
        closing(plain.PlainSandbox().start(job, Setting(), watchdog)) as worker,
        watchdog.timing(Budget(30)),
    ):
        worker.load()
        assert list(worker.call([], {}).value) == [*watched, str(tmp_path)]
