"""The reference, cut into the cells of a solved notebook."""

import ast

from grader.core.course import Assignment
from grader.core.loading.names import Names

IMPORTS = "import matplotlib.pyplot as plt\nimport numpy as np"


def solutions_of(assignment: Assignment) -> dict[str, str]:
    """The source of each task, and under "" that of the reference's imports and helpers."""
    source = assignment.reference_file.read_text("utf-8-sig")
    lines, solutions = source.split("\n"), dict.fromkeys(["", *assignment.task_ids], "")
    owners = {name: task for task in assignment.tasks for name in task.answer_names}
    computed = set(owners)  # the answers, and what is made from them
    waiting: list[str] = []  # what leads up to the next variable, and needs an earlier answer
    for node in ast.parse(source).body:
        first = min(part.lineno for part in (node, *getattr(node, "decorator_list", ())))
        text, names = "\n".join(lines[first - 1 : node.end_lineno]), Names([node])
        task = next((owners[n] for n in sorted(names.binds | names.changes) if n in owners), None)
        if task and task.is_exact:
            solutions[task.id] = "\n".join(filter(None, [solutions[task.id], *waiting, text]))
            waiting.clear()
        elif task and isinstance(node, ast.FunctionDef):
            solutions[task.id] = text
        elif any(t.is_exact for t in assignment.tasks) and (
            names.reads & computed or (isinstance(node, ast.Expr) and names.calls)
        ):
            waiting.append(text)
            computed |= names.binds
        elif not isinstance(node, ast.Expr) and text not in IMPORTS:
            solutions[""] += f"\n\n{text}\n" if "\n" in text else f"{text}\n"
    return solutions
