"""The failures that no known mistake explains, grouped by behaviour, for the class page."""

import ast
from collections import defaultdict
from contextlib import suppress
from typing import NamedTuple

from grader.core.course import Assignment
from grader.core.errors import UnreadableError
from grader.core.grading.provenance import digest
from grader.core.language import tr
from grader.core.loading.work import Work
from grader.core.results import TaskResult
from grader.features.answers.grouping import behaviour
from grader.marks.classroom.marks import Register
from grader.marks.classroom.teams import Team

MOST_GROUPS = 12


class Group(NamedTuple):
    count: int  # type: ignore[assignment]
    example: Team
    task: TaskResult
    mistake: str  # ready to paste


def unforeseen(register: Register) -> tuple[list[Group], int]:
    """The largest groups, and how many there are."""
    groups = defaultdict(list)
    for team in register.students.teams:
        for task in team.upload.result.tasks if team.upload else ():
            is_asked = task.id in register.assignment.task_ids
            if is_asked and task.status in ("partial", "failed") and not task.is_foreseen:
                groups[task.id, behaviour(task)].append((team, task))
    found = []
    for key, members in sorted(groups.items(), key=lambda each: -len(each[1]))[:MOST_GROUPS]:
        team, task = max(members, key=lambda member: bool(member[1].hint_edit))
        files, mistake = register.book.contents(team.version).files, ""
        with suppress(UnreadableError):
            work = Work.of(register.assignment, files)
            mistake = as_a_mistake(register.assignment, work, task, f"{task.id}_{digest(key)[:4]}")
        found.append(Group(len(members), team, task, mistake))
    return found, len(groups)


def as_a_mistake(assignment: Assignment, work: Work, result: TaskResult, name: str) -> str:
    """Rewritten from its syntax tree, so without the comments, which may name its author."""
    task, written = assignment.task(result.id), work.written(result.id)
    others = {*assignment.prerequisites(task.id)} & work.answers[task.id].mentions
    own = [w.node for w in written if getattr(w.node, "name", "") not in others]
    if not own or len({each.path for each in written}) > 1:
        return ""
    lines = "\n".join(map(ast.unparse, own)).split("\n")
    stars = [line for line in lines if line.endswith(" import *")]  # not allowed in a function
    if others and not assignment.source:
        lines.insert(0, f"from reference.{assignment.id} import {', '.join(sorted(others))}")
    is_called = task.kind in (None, "function") and not task.has_a_key
    arguments, hint = "*args, **kwargs" * is_called, tr("Say here what is wrong.")
    lines.append(f"return {(*task.answer_names, task.id)[0]}{f'({arguments})' * is_called}")
    function = [f"def {name}({arguments}):", *(f"    {x}" for x in lines if x not in stars)]
    if not assignment.source:
        return "\n".join([*stars, f'@mistake("{task.id}", "{hint}")', *function])
    value = [] if is_called else [f"{name}_value = {name}()"]
    return "\n".join([f"### MISTAKE {task.id}: {hint}", *stars, *function, *value])
