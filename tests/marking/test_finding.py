"""Answers are found in notebooks as they come back, and nothing is wrongly called untouched."""

import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.core.course import Course
from grader.core.intake import Contents
from grader.core.language import LANGUAGES, speaking
from grader.core.opening import open_assignment
from grader.features.answers.finding import Answers
from grader.features.answers.grouping import by_likeness
from grader.features.authoring.marking import handouts, model_answers
from grader.features.authoring.templates import notebook_cells
from grader.features.pages.notebooks import cells_as_html
from samples.term import td7_files, written

COURSE = Course()
real = pytest.mark.course


def answers_in(assignment, cells, **files):
    notebook = json.dumps({"cells": [{**cell, "metadata": {}} for cell in cells]}).encode()
    contents = Contents({"mine.ipynb": notebook, **files}, [])
    return Answers(assignment, list(handouts(assignment).values()), contents)


def blank(assignment, language="en"):
    with speaking(language, assignment.folder):
        return notebook_cells(assignment, language, solved=False)


def text(source):
    return {"cell_type": "markdown", "source": source, "metadata": {}}


@real
@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", COURSE.ids)
def test_every_room_is_tied_and_every_item_has_a_model(name, language):
    assignment = COURSE.assignment(name)
    items, cells = [item.id for item in assignment.rubric], blank(assignment, language)
    rooms = {n: cell.metadata.rubric for n, cell in enumerate(cells) if "rubric" in cell.metadata}
    assert all(rooms.values()) and assignment.answers_file(language).is_file()
    assert list(model_answers(assignment, language)) == items
    tied = {item for each in rooms.values() for item in each}
    assert set(items) - tied <= {"article"}  # which is about the whole
    untouched = answers_in(assignment, cells)
    assert {untouched.to(item).status for item in tied} <= {"untouched", "code"}

    for number in rooms:
        cells[number].source = f"answer_{number}_"
    filled = answers_in(assignment, cells)
    for item in tied:
        answer = filled.to(item)
        shown = set(map(int, re.findall(r"answer_(\d+)_", answer.text)))
        own = {number for number in rooms if item in rooms[number]}
        beside = {n for n in rooms for m in own if all(k in rooms for k in range(*sorted((n, m))))}
        assert answer.status == "found" and own <= shown <= beside and not answer.aside


@real
def test_a_notebook_of_an_earlier_edition_is_as_good():
    assignment = COURSE.assignment("td1")
    earlier = (assignment.folder / "earlier.md").read_text("utf-8").splitlines()
    old = next(line for line in earlier if line.startswith("have 60 s"))
    for line, is_written in ((old, False), (f"{old} I say so.", True)):
        cells = blank(assignment)
        room = next(n for n, cell in enumerate(cells) if "rubric" in cell.metadata)
        cells[room - 1].source += f"\n{line}"
        answer = answers_in(assignment, cells).to(cells[room].metadata.rubric[0])
        assert (answer.status == "found") == is_written


@real
@pytest.mark.parametrize("number", range(1, 31))
def test_the_sample_class(number):
    assignment, typed = COURSE.assignment("td7"), written(number)
    files = td7_files(number)
    answers = Answers(assignment, list(handouts(assignment).values()), Contents(files, []))
    is_lost = number in (9, 14, 15)  # no statement, a script, Matlab
    for item in (item.id for item in assignment.rubric):
        answer, own = answers.to(item), typed.get(item, [])
        assert all(phrase in answer.text for phrase in own)
        if is_lost or (number, item) == (6, "theorem"):  # moved
            assert answer.status == "lost"
        elif own:
            others = {phrase for each in typed.values() for phrase in each} - set(own)
            assert answer.status == "found"
            assert number == 6 or not any(phrase in answer.text for phrase in others)
        else:
            assert answer.status in (("elsewhere",) if len(files) > 1 else ("untouched", "code"))


@pytest.fixture(scope="module")
def small(graded_lab):
    return open_assignment(None, str(graded_lab / "lab.py"))


@settings(max_examples=150)
@given(st.data())
def test_a_proof_is_never_hidden_by_what_is_done_to_other_cells(small, data):
    cells = [dict(cell) for cell in blank(small)]
    (room,) = (cell for cell in cells if cell["metadata"].get("rubric") == ["proof"])
    proof = "My proof:\n$$\nx\n$$"
    room["source"] = data.draw(
        st.sampled_from(
            [
                room["source"].replace("*Write your answer here.*", proof),
                f"{room['source']}\n{proof}",
            ]
        )
    )
    for _ in range(data.draw(st.integers(0, 4))):
        at, to = (data.draw(st.integers(0, len(cells) - 1)) for _ in range(2))
        match data.draw(st.sampled_from(["move", "add", "delete", "merge", "copy"])):
            case "move":
                cells.insert(to, cells.pop(at))
            case "add":
                cells.insert(at, text("A remark."))
            case "delete" if proof not in cells[at]["source"]:
                del cells[at]
            case "merge" if at:
                cells[at - 1]["source"] += "\n\n" + cells.pop(at)["source"]
            case "copy":
                cells.insert(to, dict(cells[at]))
    assert proof in answers_in(small, cells).to("proof").text


@pytest.mark.parametrize(
    ("at", "source", "files", "status"),
    [
        (1, "Name: Sample Student", {}, "untouched"),
        (1, "All my proofs: $x = y$.", {}, "found"),  # under the same heading
        (1, "My proofs are at https://example.org/mine", {}, "found"),
        (2, "It is linear.", {}, "found"),
        (99, "I forgot: it is linear.", {}, "elsewhere"),
        (1, "", {"report.docx": b"PK"}, "elsewhere"),
        (1, "", {"proofs.md": b"Linear."}, "elsewhere"),
    ],
)
def test_untouched_means_that_there_is_nothing_to_read(small, at, source, files, status):
    (cells := blank(small)).insert(at, text(source))
    assert answers_in(small, cells, **files).to("proof").status == status


def test_an_answer_that_points_elsewhere_is_like_no_other(small):
    (cells := blank(small))[-3].source += "\nSee my notes."
    first, second = (answers_in(small, cells, **{"notes.md": n}).to("essay") for n in (b"A", b"B"))
    assert first.status == "found" and first.text != second.text
    first, second = (answers_in(small, [*cells, text(note)]).to("essay") for note in "AB")
    assert first.text != second.text
    cells[-3].source = cells[-3].source.replace("See my notes.", "For cakes.")
    first, second = (answers_in(small, [*cells, text(note)]).to("essay") for note in "AB")
    assert first.text == second.text and first.digest != second.digest


def test_a_proof_in_comments_is_read(small):
    proof = "# It is linear, since it distributes over a sum."
    (added := blank(small)).insert(3, {"cell_type": "code", "source": proof})
    (in_the_stub := blank(small))[2].source += f"\n{proof}"
    for cells in (added, in_the_stub):
        assert proof in answers_in(small, cells).to("proof").text


def test_of_two_notebooks_the_one_that_was_graded_comes_first(small):
    draft, final = blank(small), blank(small)
    draft[-3].source += "\nOld."
    final[-3].source += "\nNew."
    final[2].source = final[2].source.replace("raise NotImplementedError", "return 2 * x")
    answers = answers_in(small, draft, **{"z.ipynb": json.dumps({"cells": final}).encode()})
    assert (answers.to("essay").status, answers.to("essay").text) == ("several", "New.\nOld.")
    assert answers.to("proof").status == "untouched"


@pytest.mark.parametrize("path", ["my.png", "C:/Desktop/my.png", "a b/my.png"])
def test_a_picture_is_in_the_text_or_else_under_it(small, path):
    (cells := blank(small))[-3].source += f"\n![]({path})"
    assert answers_in(small, cells, **{"my.png": b"1"}).reports == ["my.png"] * (path != "my.png")


def test_an_inequality_is_no_tag_and_a_live_plot_leaves_a_trace(small):
    plot = {"application/vnd.plotly.v1+json": {}, "text/html": "<script>1</script>"}
    outputs = [{"output_type": "display_data", "data": plot}]
    added = [
        text("If x<a and z>0, <b>then</b>."),
        {"cell_type": "code", "source": "f()", "outputs": outputs},
    ]
    (cells := blank(small))[-2:-2] = added
    html = cells_as_html([part.cell for part in answers_in(small, cells).to("essay").parts])
    assert "x&lt;a and z&gt;0, <b>then</b>" in html and "[plotly" in html


def test_a_room_for_code_as_nbgrader_left_it(tmp_path, graded_lab):
    plot = (
        "# %%\n### BEGIN SOLUTION\nprint(1)\n### END SOLUTION\n\n# %%\n### RUBRIC plot points=1\n"
    )
    source = (graded_lab / "lab.py").read_text() + "\n# %% [markdown]\n# Draw it, please.\n\n"
    (path := tmp_path / "lab.py").write_text(source + plot)
    cells = blank(lab := open_assignment(None, str(path)))
    for typed, status in [("raise NotImplementedError()", "untouched"), ("plot()", "found")]:
        cells[-3].source = f"# YOUR CODE HERE\n{typed}"
        assert answers_in(lab, cells).to("plot").status == status


def test_an_odd_cell_spoils_no_other(small):
    odd = {"cell_type": "code", "source": "f()", "outputs": [{"output_type": "stream", "text": 3}]}
    odder = odd | {"outputs": [{"output_type": "display_data", "data": {"image/png": 1}}]}
    (cells := blank(small))[-2:-2] = [odd, odder, text("**Cakes.**")]
    parts = answers_in(small, cells).to("essay").parts
    assert "<strong>Cakes." in cells_as_html([part.cell for part in parts])


def test_a_blank_handout_beside_the_work_is_not_taken_for_it(small):
    spare, cells = json.dumps({"cells": blank(small)}).encode(), blank(small)[:-2]
    cells[-1].source += "\nFor cakes."
    assert answers_in(small, cells, **{"a.ipynb": spare}).to("essay").text == "For cakes."


def test_similar_answers_are_neighbours():
    texts = ["a union bound", "by symmetry of x", "a union bound holds", "by symmetry of y", ""]
    assert by_likeness(texts) in ([0, 2, 1, 3, 4], [0, 2, 3, 1, 4], [0, 2, 4, 1, 3])
