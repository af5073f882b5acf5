"""A student's td7 notebook, in each of the forms in which notebooks come back."""

import base64
from collections.abc import Iterator
from itertools import count

from samples.term import functions, paper
from samples.term.answers import ROOMS, Answer, typed
from samples.term.cells import Cell, Notebook, handout, new_cell, rooms, saved
from samples.term.outputs import outputs_of
from samples.term.seats import Form, dice, form_of, language_of

HABITS = (Form.IN_PLACE, Form.UNDER, Form.NEW_CELLS, Form.IN_STATEMENT)


def notebook_of(number: int) -> bytes:
    form, notebook = form_of(number), handout("td7", language_of(number))
    if form is Form.UNTOUCHED:
        return saved(notebook)
    functions.fill("td7", notebook, functions.td7_code(number))
    cells: list[Cell] = notebook["cells"]
    room = dict(zip(ROOMS, rooms("td7", notebook), strict=True))
    statement = [c for c in cells if c["cell_type"] == "markdown" and c not in room.values()]
    chance = dice(number, "ids")
    ids = (f"{chance.getrandbits(32):08x}" for _ in count())
    for turn, (name, answer) in enumerate(typed(number).items(), number):
        habit = HABITS[turn % len(HABITS)] if form is Form.MIXED else form
        _type(answer, habit, cells, room[name], statement, ids)
    _count_runs(cells)

    match form:
        case Form.MERGED:
            _merge_texts(cells)
        case Form.MOVED:  # below the functions of its question
            cells.remove(room["theorem"])
            heading = next(c for c in statement if c["source"].startswith("### Question 2.2"))
            cells.insert(cells.index(heading), room["theorem"])
        case Form.ATTACHMENT:
            png = base64.b64encode(paper.pasted_picture()).decode()
            room["proposition"]["attachments"] = {"image.png": {"image/png": png}}
        case Form.NO_STATEMENT:
            cells[:] = [cell for cell in cells if cell not in statement]
        case Form.COLAB:
            _as_colab(notebook, ids)
        case Form.STRIPPED:
            notebook.update(metadata={}, nbformat_minor=4)
            for cell in cells:
                del cell["id"]
                cell["metadata"] = {}
    return saved(notebook)


def _type(
    answer: Answer,
    habit: Form,
    cells: list[Cell],
    room: Cell,
    statement: list[Cell],
    ids: Iterator[str],
) -> None:
    cell, place = room, cells.index(room)
    if habit is Form.UNDER:
        room["source"] += f"\n\n{answer.text}"
    elif habit is Form.NEW_CELLS:
        parts = [answer.text] if answer.experiment else answer.text.rsplit("\n\n", 1)
        added = [new_cell(room["cell_type"], part, next(ids)) for part in parts]
        cells[place + 1 : place + 1] = added
        cell = added[-1]
    elif habit is Form.IN_STATEMENT and not answer.experiment:
        question = next(cell for cell in reversed(cells[:place]) if cell in statement)
        question["source"] += f"\n\n{answer.text}"
    else:
        room["source"] = answer.text
    if answer.experiment:
        cell["outputs"] = [dict(output) for output in outputs_of(answer.experiment)]


def _count_runs(cells: list[Cell]) -> None:
    for run, cell in enumerate((cell for cell in cells if cell["cell_type"] == "code"), 1):
        for counted in (cell, *cell["outputs"]):
            if "execution_count" in counted:
                counted["execution_count"] = run


def _merge_texts(cells: list[Cell]) -> None:
    for place in range(len(cells) - 1, 0, -1):
        if cells[place - 1]["cell_type"] == cells[place]["cell_type"] == "markdown":
            text = cells.pop(place)["source"]
            cells[place - 1]["source"] += f"\n\n{text}"


def _as_colab(notebook: Notebook, ids: Iterator[str]) -> None:
    """Colab writes the format 4.0, with ids of its own in each cell's metadata."""
    notebook["nbformat_minor"] = 0
    notebook["metadata"] = {
        "colab": {"provenance": []},
        "kernelspec": {"name": "python3", "display_name": "Python 3"},
        "language_info": {"name": "python"},
    }
    for cell in notebook["cells"]:
        del cell["id"]
        cell["metadata"] = {"id": (next(ids) + next(ids))[:12]}
        if cell.get("outputs"):
            cell["metadata"]["outputId"] = next(ids)
