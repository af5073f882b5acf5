"""The Octave of this machine, and workers that run on it."""

import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple, Protocol, runtime_checkable

from grader.core.errors import GraderError
from grader.core.language import tr
from grader.core.loading.program import Place
from grader.core.matlab.channel import OctaveChannel
from grader.core.matlab.folder import Folder, runtime
from grader.core.matlab.forms import Signature
from grader.core.matlab.program import MatlabProgram
from grader.core.matlab.reading import is_matlab
from grader.core.sandbox.errors import Stopped
from grader.core.sandbox.interface import Interpreter, Sandbox, Setting
from grader.core.sandbox.limits import MB
from grader.core.sandbox.protocol import Executable, Job, Loaded
from grader.core.sandbox.remote import Process, RemoteInterpreter
from grader.core.sandbox.watchdog import Watchdog

CHOICE = "GRADER_OCTAVE"  # the path of octave-cli, if it is not on the PATH
INSTALL = "sudo apt-get install octave octave-statistics octave-optim libopenblas0"
OPTIONS = ("--norc", "--quiet", "--no-history", "--no-line-editing", "--eval")
OWN_BYTES = 512 * MB
ABOUT = "printf('%s\\n', version, OCTAVE_HOME, cellfun(@(p) p.dir, pkg('list'), 'Un', 0){:})"

SignatureOf = Callable[[str], Signature]
Session = Callable[[Job, Setting, Watchdog, SignatureOf], Interpreter]  # a student's own Matlab


class Installation(NamedTuple):
    version: str  # with those of its packages
    executable: Executable


@runtime_checkable
class Spawner(Protocol):
    def spawn(self, job: Job, watchdog: Watchdog) -> Process: ...


def installation() -> Installation | None:
    found = shutil.which(os.environ.get(CHOICE) or "octave-cli")
    return _installation(Path(found).resolve()) if found and sys.platform != "win32" else None


def absence() -> str:
    return tr("Matlab is run by GNU Octave, which is not installed here: `{command}`.", INSTALL)


@lru_cache(4)
def _installation(path: Path) -> Installation:
    """Only the packages that were installed for every user are seen, as in a worker."""
    prefix = path.parents[1]
    environment = {"LC_ALL": "C.UTF-8", "OPENBLAS_NUM_THREADS": "1"}
    if (prefix / "conda-meta").is_dir():  # which otherwise needs its environment activated
        environment["OCTAVE_HOME"] = str(prefix)
    try:
        about = subprocess.run(
            [path, *OPTIONS, ABOUT], env=environment | {"HOME": os.devnull}, cwd="/", check=True,
            capture_output=True, text=True, timeout=120, stdin=subprocess.DEVNULL,
        )  # fmt: skip
        version, home, *packages = about.stdout.splitlines()
    except (OSError, ValueError, subprocess.SubprocessError) as error:
        raise GraderError("{path} does not start: {error}", path, error) from error
    readable = [f"{home}/{part}" for part in ("lib", "libexec/octave", "share/octave")] + packages
    command = [str(path), *OPTIONS, "addpath([pwd '/tpg']); tpg_worker"]
    names = ", ".join([f"Octave {version}", *sorted(Path(package).name for package in packages)])
    return Installation(names, Executable(command, environment, readable, OWN_BYTES))


@dataclass(frozen=True)
class WithOctave:
    """A sandbox that also runs Matlab, in processes that it confines as it does any other."""

    sandbox: Sandbox
    signature_of: SignatureOf
    session: Session | None = None

    @property
    def confined(self) -> bool:
        return self.sandbox.confined

    def start(self, job: Job, setting: Setting, watchdog: Watchdog) -> Interpreter:
        if not isinstance(job.program, MatlabProgram):
            return self.sandbox.start(job, setting, watchdog)
        if self.session:
            return self.session(job, setting, watchdog, self.signature_of)
        assert isinstance(self.sandbox, Spawner)
        process = self.sandbox.spawn(job, watchdog)
        return OctaveInterpreter(process, job, setting, watchdog, self.signature_of)

    def close(self) -> None:
        self.sandbox.close()


class MatlabInterpreter(RemoteInterpreter):
    def __init__(
        self,
        process: Process,
        job: Job,
        setting: Setting,
        watchdog: Watchdog,
        signature_of: SignatureOf,
    ) -> None:
        assert isinstance(job.program, MatlabProgram)
        stand_ins = list(setting.stand_ins)
        folder = Folder(job, job.program, stand_ins)
        # Their code is there only as the files that are made of it.
        data = {name: content for name, content in setting.files.items() if not is_matlab(name)}
        data = {Path(name).name: content for name, content in data.items()} | data
        super().__init__(process, job, replace(setting, files=data | folder.files), watchdog)
        streams = process.reader, process.writer
        self._channel = OctaveChannel(streams, job, folder, stand_ins, signature_of)


class OctaveInterpreter(MatlabInterpreter):
    name = "Octave"

    def load(self, announce: Callable[[Place], None] = lambda _: None) -> Loaded:
        """No line of the student's runs before the first call."""
        try:
            return super().load(announce)
        except Stopped as stop:
            raise GraderError(
                "Octave did not start in the sandbox: it {cause}", stop.cause
            ) from None

    def _start(self, job: Job, setting: Setting, executable: Executable | None = None) -> None:
        if not (octave := installation()):
            raise GraderError(absence())
        super()._start(job, Setting({**setting.files, **runtime()}), octave.executable)
