"""Notebooks as the two tools have them."""

import json

from grader.features.authoring.adopting.belongings import belongings_of
from grader.features.authoring.adopting.obstacles import with_obstacles
from grader.features.authoring.adopting.source import read_lab


def code(text, shows=None, prints=None, **metadata):
    outputs = [{"output_type": "stream", "name": "stdout", "text": prints}] if prints else []
    if shows:
        outputs.append({"output_type": "execute_result", "data": {"text/plain": [shows]}})
    return {"cell_type": "code", "source": text, "metadata": metadata, "outputs": outputs}


def markdown(text, **metadata):
    return {"cell_type": "markdown", "source": text, "metadata": metadata}


def raw(text):
    return {"cell_type": "raw", "source": text, "metadata": {}}


def answer(text):
    return code(text, nbgrader={"solution": True, "grade": False, "grade_id": "answer"})


def graded(text, name="t", points=1, **saved):
    return code(text, **saved, nbgrader={"grade": True, "grade_id": name, "points": points})


def question(name, solution, *tests, settings=""):
    solution, *tests = (code(c) if isinstance(c, str) else c for c in (solution, *tests))
    return [
        raw(f"# BEGIN QUESTION\nname: {name}\n{settings}"),
        *(raw("# BEGIN SOLUTION"), solution, raw("# END SOLUTION")),
        *(raw("# BEGIN TESTS"), *tests, raw("# END TESTS")),
        raw("# END QUESTION"),
    ]


def configured(settings, text):
    return f'""" # BEGIN TEST CONFIG\n{settings}\n""" # END TEST CONFIG\n{text}'


def save(path, cells):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(
        json.dumps({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4})
    )
    return path


def converted(folder, cells):
    """The lab, before any of it is run."""
    lab = read_lab(source := save(folder / "source.ipynb", cells))
    return with_obstacles(lab, belongings_of(lab, source).files)
