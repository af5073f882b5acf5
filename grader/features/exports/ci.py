"""What a CI service shows: JUnit XML, and a summary in Markdown."""

import re
from collections.abc import Iterable, Sequence
from xml.etree.ElementTree import Element, SubElement, tostring

from grader.core.feedback.report import task_report
from grader.core.feedback.text import plain, points, shown_points
from grader.core.language import tr
from grader.core.results import SubmissionResult
from grader.marks.classroom.summary import remarks

LONGEST_SUMMARY = 900_000  # bytes; GitHub refuses more than 1 MiB


def junit(assignment: str, results: Iterable[SubmissionResult]) -> bytes:
    """A suite for each submission, and a test for each task."""
    root = Element("testsuites", name=assignment)
    for result in results:
        suite = SubElement(root, "testsuite", name=(student := _xml(result.student)))
        if result.score is None:
            case = SubElement(suite, "testcase", classname=student, name=assignment)
            SubElement(case, "error", type=result.status, message=_xml(result.reason or ""))
        for task in result.tasks:
            case = SubElement(suite, "testcase", classname=student, name=task.id)
            if task.status == "manual":
                SubElement(case, "skipped", message=_xml(task.notes[0]))
            elif task.status != "passed":
                message = f"{points(task.score)} / {points(task.max_score)}"
                failure = SubElement(case, "failure", type=task.status, message=message)
                failure.text = _xml(task_report(task, None))
    for node in (root, *root):
        for total, tag in {"tests": "testcase", "failures": "failure", "errors": "error"}.items():
            node.set(total, str(len(node.findall(f".//{tag}"))))
    content: bytes = tostring(root, encoding="utf-8", xml_declaration=True)
    return content


def markdown(assignment: str, results: Sequence[SubmissionResult]) -> str:
    graded = sum(result.score is not None for result in results)
    lines = [tr("## {id}: {graded} of {all} submissions graded", assignment, graded, len(results))]
    lines += ["", tr("| Student | Score | Remarks |"), "|---|--:|---|"]
    room = LONGEST_SUMMARY
    for shown, result in enumerate(results):
        score = tr(result.status) if result.score is None else shown_points(result.score)
        who, said = result.name or result.student, " ".join(remarks(result))
        line = f"| {_code(who)} | {score} | {_code(said)} |"
        if (room := room - len(line.encode()) - 1) < 0:
            lines += ["", tr("The other {count} are in marks.csv.", len(results) - shown)]
            break
        lines.append(line)
    return "\n".join(lines) + "\n\n"


def _xml(text: str) -> str:
    return re.sub("[\ud800-\udfff\ufffe\uffff]", "\ufffd", plain(text))


def _code(text: str) -> str:
    """In a code span nothing is a link, a mention or a tag."""
    inert = " ".join(plain(text).split()).translate(str.maketrans("`|", "'¦"))
    return f"`{inert}`" if inert else ""
