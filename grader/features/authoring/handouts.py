"""The students' files, for an assignment whose author wrote their notebook itself."""

from typing import Any

import nbformat

from grader.core.course import Assignment


def cells(assignment: Assignment, solved: bool = False) -> tuple[list[Any], list[Any]]:
    """Those above the cell that sets up the checks, and those below it."""
    found = nbformat.reads(assignment.handout_file(solved=solved).read_text("utf-8"), 4).cells
    is_solving = False
    for cell in (cell for cell in found if cell.cell_type == "code"):
        is_solving |= "selfcheck(" in cell.source or "NotImplementedError" in cell.source
        if is_solving and not solved:  # a missing answer must not stop "Run all"
            cell.metadata["tags"] = ["raises-exception"]
    opening = int(bool(found) and found[0].cell_type == "markdown")
    return found[:opening], found[opening:]


def script(assignment: Assignment) -> str:
    """Its check cells do nothing there, but still say which value of a name counts."""
    import jupytext

    title, body = cells(assignment)
    for cell in body:
        cell.metadata.clear()
    inert = nbformat.v4.new_code_cell("selfcheck = str")
    notebook = nbformat.v4.new_notebook(metadata={"jupytext": {"notebook_metadata_filter": "-all"}})
    notebook.cells = [*title, inert, *body]
    return str(jupytext.writes(notebook, fmt="py:percent"))


def statement(assignment: Assignment) -> str:
    shown = (c for part in cells(assignment) for c in part if not c.source.startswith("selfcheck("))
    texts = (f"```python\n{c.source}\n```" if c.cell_type == "code" else c.source for c in shown)
    return "\n\n".join(texts) + "\n"
