"""A prediction challenge, after §3.4 of Stéphane Mallat's lecture."""

from pathlib import Path

from grader.core.course import Assignment, Task
from grader.core.errors import UsageError

ID = "challenge"
TASK = Task(id="prediction", question="1", points=20)


def as_assignment(folder: Path) -> Assignment:
    """So that rosters, the policy, pages and exports need know nothing of challenges."""
    return Assignment(id=ID, root=folder, title="Challenge", tasks=(TASK,))


def none_in(folder: Path) -> UsageError:
    return UsageError("{folder} holds no challenge: make one with `grader challenge new`.", folder)
