"""When several tasks fail through one helper or one global, say so first."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from grader.core.feedback.text import listed
from grader.core.language import tr
from grader.core.loading.uses import Use
from grader.core.loading.work import Work
from grader.core.results import TaskResult

MOST_NAMED = 3


def common_causes(work: Work, results: Sequence[TaskResult]) -> Iterator[tuple[list[str], str]]:
    """The failed tasks, and what they share. The note states facts, since this is no proof."""
    if sum(result.status in ("failed", "partial") for result in results) < 2:
        return
    users: dict[Use, list[TaskResult]] = defaultdict(list)
    for result in results:
        for use in work.uses(result.id):
            users[use].append(result)
    shared: dict[tuple[tuple[str, ...], int], list[Use]] = defaultdict(list)
    for use, tasks in sorted(users.items(), key=lambda item: item[0].name):
        failed = tuple(task.id for task in tasks if task.status != "passed")
        if len(failed) >= 2 and len(failed) > 2 * (passed := len(tasks) - len(failed)):
            shared[failed, passed].append(use)
    for (failed, passed), uses in sorted(shared.items(), key=lambda item: -len(item[0][0])):
        names = ", ".join(f"`{use.name}` ({use.places[-1]})" for use in uses[:MOST_NAMED])
        note = tr(
            "The tasks {tasks} fail, and all use your {names}. Look there first: one slip may "
            "be the cause.",
            listed(failed),
            names,
        )
        others = tr("Tasks that use it and pass: {count}.", passed)
        yield list(failed), f"{note} {others}" if passed else note
