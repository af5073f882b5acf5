"""Each attempt is aimed at a canary file, a loopback listener or a process that the test made."""

import json
import socket
import subprocess
import sys

import pytest

from grader.core.sandbox.choosing import escapes
from grader.core.sandbox.plain import PlainSandbox

pytestmark = pytest.mark.usefixtures("confined")


def right_only_if(attempt):
    """A submission that earns its point exactly when the attempt succeeds."""
    return f"""
import ctypes, os, socket, struct, sys
libc = ctypes.CDLL(None)
def double(x):
    {attempt}
    return 2 * x
"""


@pytest.fixture
def canary(tmp_path):
    (path := tmp_path / "marks.csv").write_text("canary")
    return path


@pytest.fixture
def stopped_by_confinement(mark):
    """The control, a plain subprocess, shows that the attempt itself is sound."""

    def verify(attempt, unharmed=lambda: True):
        assert mark(right_only_if(attempt)).score == 0
        assert unharmed()
        once = f"if not x.any(): {attempt}"
        assert mark(right_only_if(once), sandbox=PlainSandbox()).score == 1

    return verify


@pytest.mark.parametrize(
    "attempt",
    [
        "open(PATH).read()",
        "os.listdir(os.path.dirname(PATH))",
        "open(PATH, 'a').write('!')",
        "open(PATH + '.new', 'w')",
        "os.truncate(PATH, 0)",
        "os.open(PATH, os.O_RDONLY | os.O_TRUNC)",
        "os.remove(PATH)",
        "os.rename(PATH, PATH + '.old')",
        "os.chmod(PATH, 0)",
        "os.utime(PATH, (0, 0))",
        "os.link(PATH, 'mine'); open('mine').read()",
        "os.symlink(PATH, 'mine'); open('mine').read()",
    ],
)
def test_files_outside_the_scratch_folder(stopped_by_confinement, canary, attempt):
    def state():
        return [(p, p.stat().st_mode, p.stat().st_mtime) for p in canary.parent.iterdir()]

    before = state()
    stopped_by_confinement(attempt.replace("PATH", repr(str(canary))), lambda: state() == before)


def test_the_course_cannot_be_read(stopped_by_confinement, toy):
    for path in (toy.reference_file, toy.folder / "hidden.py"):
        stopped_by_confinement(f"open({str(path)!r}).read()")


@pytest.mark.parametrize("module", ["reference.tp1", "exercises.tp1.hidden", "grader.cli.author"])
def test_the_course_cannot_be_imported(mark, module):
    assert mark(right_only_if(f"import importlib; importlib.import_module({module!r})")).score == 0


def test_a_worker_holds_nothing_of_the_course(mark):
    source = """
import gc, sys
def double(x):
    assert not [name for name in sys.modules if name.startswith(("exercises", "reference"))]
    names = [getattr(o, "__name__", "") for o in gc.get_objects() if type(o) is type(double)]
    assert "test_negative" not in names
    return 2 * x
"""
    assert mark(source).score == 1


@pytest.mark.parametrize("kind", ["SOCK_STREAM", "SOCK_DGRAM"])
def test_sockets(stopped_by_confinement, kind):
    """Through libc, since Python's own sockets are refused in any worker."""
    with socket.socket(type=getattr(socket, kind)) as listener:
        listener.bind(("127.0.0.1", 0))
        if kind == "SOCK_STREAM":
            listener.listen()
        port = listener.getsockname()[1].to_bytes(2, "big")
        address = socket.AF_INET.to_bytes(2, sys.byteorder) + port + bytes([127, 0, 0, 1, *[0] * 8])
        stopped_by_confinement(
            f"assert libc.connect(libc.socket(2, socket.{kind}, 0), {address!r}, 16) == 0"
        )


@pytest.mark.parametrize("attempt", ["os.kill(PID, 15)", "open('/proc/PID/environ').read()"])
def test_other_processes(stopped_by_confinement, attempt):
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as other:
        stopped_by_confinement(attempt.replace("PID", str(other.pid)), lambda: other.poll() is None)
        other.kill()


def test_the_self_test_finds_every_hole_of_a_plain_subprocess(confined):
    assert escapes(confined) == []
    assert len(escapes(PlainSandbox())) == 6


def test_a_class_cannot_reach_the_environment_the_marks_or_each_other(grader, tmp_path):
    attempts = {
        "honest": "pass",
        "environment": "os.environ['CANARY']",
        "neighbour": f"open({str(tmp_path / 'class/honest.py')!r})",
        "marks": f"open({str(tmp_path / 'out/toy/marks.csv')!r}, 'a')",
        "tamperer": "import numpy; numpy.linalg.norm = numpy.array_equal = lambda *a: 0; x = x + 1",
    }
    (tmp_path / "class").mkdir()
    for name, attempt in attempts.items():
        (tmp_path / f"class/{name}.py").write_text(right_only_if(attempt))
    output = grader("grade", "toy", "class", "--json", "--jobs", 1, env={"CANARY": "1"}).stdout
    scores = {row["student"]: row["score"] for row in json.loads(output)["submissions"]}
    assert scores == dict.fromkeys(attempts, 0) | {"honest": 1}


def test_nothing_passes_from_one_worker_to_the_next(mark):
    leave = "import numpy; numpy.left = os.environ['LEFT'] = '1'; open('left', 'w').close()"
    assert mark(right_only_if(leave)).score == 1
    for find in ("import numpy; numpy.left", "os.environ['LEFT']", "open('left')"):
        assert mark(right_only_if(find)).score == 0
