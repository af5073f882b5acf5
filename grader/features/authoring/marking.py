"""What an author gives to markers: where each item is answered, and its model answer."""

import re
from functools import cache

from grader.core.course import Assignment
from grader.core.language import LANGUAGES, Language, speaking
from grader.features.answers.documents import Cell, cell
from grader.features.answers.handout import Handout
from grader.features.authoring.templates import notebook_cells

EARLIER = "earlier.md"  # the lines that have left the statement since it was handed out


@cache
def handouts(assignment: Assignment, version: str = "") -> dict[Language, Handout]:
    """In each language that students may have had. `version` changes when the course is edited."""
    earlier = path.read_text("utf-8-sig") if (path := assignment.folder / EARLIER).is_file() else ""
    only_item = assignment.rubric[0].id if len(assignment.rubric) == 1 else ""
    found = {}
    for language in LANGUAGES:
        if assignment.handout_file().is_file() or assignment.statement_file(language).is_file():
            with speaking(language, assignment.folder):
                cells = notebook_cells(assignment, language, solved=False)
            found[language] = Handout(cells, earlier, only_item)
    return found


def model_answers(assignment: Assignment, language: Language) -> dict[str, list[Cell]]:
    items = [item.id for item in assignment.rubric]
    if assignment.handout_file(solved=True).is_file():
        cells = notebook_cells(assignment, language, solved=True)
        return {i: [c for c in cells if i in c.metadata.get("rubric", ())] for i in items}
    paths = [p for p in map(assignment.answers_file, (language, *LANGUAGES)) if p.is_file()]
    heading = rf"(?m)^## +`?({'|'.join(map(re.escape, items))})`? *$"
    _, *parts = re.split(heading, paths[0].read_text("utf-8-sig") if paths and items else "")
    return {i: [cell("markdown", text)] for i, text in zip(parts[::2], parts[1::2], strict=True)}
