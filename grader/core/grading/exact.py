"""Run one case of a task that has no shape.

No shape stands between the check and the answer, and the reference has passed the same code. So
whatever the check raises is the answer's doing.
"""

import io
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout

import numpy as np

from grader.core.checks.assertions import PartialCredit, mismatch
from grader.core.checks.bank import Case
from grader.core.checks.declaring import Check
from grader.core.checks.link import Answers, Link, current
from grader.core.errors import GraderError
from grader.core.language import tr
from grader.core.sandbox.errors import Stopped, StudentError
from grader.core.sandbox.wire import printable

LONGEST_MESSAGE = 1200
OWN_TIME = 3  # times the task's, for the check's own code on the student's values


def run_check(link: Link, check: Check, case: Case) -> AssertionError | StudentError | None:
    problem: BaseException | None = None
    before = current.set(link)
    try:
        with _timed(link), np.errstate(all="ignore"), redirect_stdout(io.StringIO()):
            check.test(Answers(link), *case.values(check))
    except (GraderError, KeyboardInterrupt):
        raise
    except BaseException as error:  # pytest's failures are no `Exception`
        problem = error
    finally:
        current.reset(before)
    if isinstance(link.stop, GraderError):
        raise link.stop
    if link.mismatch and not link.stop:
        problem, count = link.mismatch
        del link.exchanges[count:]
        return problem
    if isinstance(problem := link.stop or problem, StudentError | PartialCredit):
        return problem
    if problem is not None:
        return mismatch(_said(problem), *vars(problem).get("values", (None, None)))
    if link.compared != (due := len(link.baseline.compared)):
        return AssertionError(
            tr("It gives {got} values to compare; expected {due}.", link.compared, due)
        )
    return None


def _said(error: BaseException) -> str:
    text = printable(error).strip()[:LONGEST_MESSAGE]
    if not isinstance(error, AssertionError) and isinstance(error, Exception):
        text = tr("The check could not use this answer: {kind}: {text}", type(error).__name__, text)
    return "\n".join(filter(None, [text, *getattr(error, "__notes__", ())]))


@contextmanager
def _timed(link: Link) -> Iterator[None]:
    """A check may loop up to a number that the student gave."""
    if not hasattr(signal, "setitimer") or threading.current_thread() != threading.main_thread():
        yield
        return

    def stop(*_: object) -> None:
        link.stop = Stopped("timeout", tr("gave a value that takes too long to check"))
        raise link.stop

    before = signal.signal(signal.SIGVTALRM, stop)
    signal.setitimer(signal.ITIMER_VIRTUAL, OWN_TIME * link.suite.task.seconds, 1)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)
