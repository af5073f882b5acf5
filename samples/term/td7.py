"""Each student's upload for td7, and the truth about what they typed in it."""

from samples.term import paper
from samples.term.answers import items_by_room, typed
from samples.term.notebooks import notebook_of
from samples.term.reports import report
from samples.term.scripts import matlab_script, python_script
from samples.term.seats import Form, form_of


def td7_files(number: int) -> dict[str, bytes]:
    """By file name, for any number from 1. `people.folder` names the folder that holds them."""
    form = form_of(number)
    if form is Form.SCRIPT:
        return {"td7.py": python_script(number)}
    if form is Form.MATLAB:
        return {"td7.m": matlab_script(number)}
    files = {"td7.ipynb": notebook_of(number)}
    if form is Form.REPORT_CITED:
        files["report.pdf"] = report(number)
    elif form is Form.REPORT_ALONE:
        files["compte rendu.pdf"] = report(number)
    elif form is Form.PHOTOS:
        files["IMG_0001.jpg"] = paper.photo(paper.PROPOSITION)
        files["IMG_0002.jpg"] = paper.photo(paper.THEOREM)
    return files


def written(number: int) -> dict[str, list[str]]:
    """For each rubric item, a phrase of each answer typed in the notebook or the script.

    An experiment's phrase is in a comment of its code. "See the report" is an answer, but what
    only a report or a photo says is not listed.
    """
    answers, phrases = typed(number), dict[str, list[str]]()
    for room, items in items_by_room().items():
        for item in items:
            phrases.setdefault(item, []).extend([answers[room].phrase] if room in answers else [])
    return phrases
