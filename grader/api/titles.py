"""A check's title moves no score, so an edit of it is copied into the results that stand."""

from msgspec.structs import replace

from grader.core.checks.suite import load_suites
from grader.core.course import Assignment
from grader.core.grading.pool import Pool
from grader.core.grading.provenance import checks_digest, course_files, files_digest
from grader.core.language import speaking, tr
from grader.core.results import TaskResult
from grader.marks.gradebook.store import Store

Titles = dict[str, dict[str, str]]  # by task, then by check


def follow_titles(book: Store, assignment: Assignment) -> None:
    wording = files_digest(assignment.root, course_files(assignment))
    if book.is_read_only or book.fact("wording", str) == wording:
        return  # importing the checks takes seconds
    checks = checks_digest(assignment)
    standing = [r for r in book.records().values() if r.provenance.course == checks]
    titles: Titles = {}
    if standing:
        with Pool(1) as pool:  # this process would keep the checks as it first imported them
            titles = pool.submit(_titles, assignment).result()
    with book.transaction():
        for record in standing:
            result = book.result(record)
            with speaking(record.provenance.language, assignment.folder):
                tasks = tuple(_retitled(task, titles[task.id]) for task in result.tasks)
            if tasks != result.tasks:
                book.add(replace(result, tasks=tasks), record.provenance, record.graded_at)
        book.set_fact("wording", wording)


def _titles(assignment: Assignment) -> Titles:
    suites = load_suites(assignment, hidden=True)
    return {task: {c.id: c.title for c in suite.checks} for task, suite in suites.items()}


def _retitled(task: TaskResult, titles: dict[str, str]) -> TaskResult:
    return replace(task, checks=tuple(replace(c, title=tr(titles[c.id])) for c in task.checks))
