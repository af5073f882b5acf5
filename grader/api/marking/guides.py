"""What a marker consults: the question, and its model answer."""

from typing import NamedTuple

from grader.api.assembling import handouts
from grader.core.course import Assignment
from grader.core.language import Language
from grader.core.loading.work import Work
from grader.features.answers.documents import cell


class Guide(NamedTuple):
    question: str = ""  # HTML
    model: str = ""  # HTML
    tasks: tuple[str, ...] = ()  # whose verdicts bear on it


def guides(assignment: Assignment, version: str, language: Language) -> dict[str, Guide]:
    """For a pool's process, since it imports the course."""
    from grader.features.authoring.marking import model_answers
    from grader.features.pages.notebooks import cells_as_html

    every = handouts(assignment, version)
    handout = every.get(language) or next(iter(every.values()), None)
    models, reference = model_answers(assignment, language), Work.of_reference(assignment)
    bearing = {item.id: item.tasks for item in assignment.rubric}
    for task in assignment.task_ids:
        models[task] = [cell("code", reference.source(task, with_places=False))]
    found = {}
    for item in (*bearing, *assignment.task_ids):
        question = handout.question(item) if handout else ""
        near = handout.tasks_near(item) if handout else []
        found[item] = Guide(
            cells_as_html([cell("markdown", question)]).strip(),
            cells_as_html(models.get(item, [])).strip(),
            tuple(dict.fromkeys([*bearing.get(item, ()), *near])),
        )
    return found
