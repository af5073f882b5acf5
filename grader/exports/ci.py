"""What a CI service shows: JUnit XML, and a summary in Markdown."""

import re
from collections.abc import Iterable, Sequence
from xml.etree.ElementTree import Element, SubElement, tostring

from grader.exports.terminal import remarks
from grader.reports.feedback import task_report
from grader.reports.text import plain, points
from grader.results import SubmissionResult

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
            if task.status != "passed":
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
    lines = [f"## {assignment}: {graded} of {len(results)} submissions graded", ""]
    lines += ["| Student | Score | Remarks |", "|---|--:|---|"]
    room = LONGEST_SUMMARY
    for shown, result in enumerate(results):
        score = result.status if result.score is None else points(result.score)
        who, said = result.name or result.student, " ".join(remarks(result))
        line = f"| {_code(who)} | {score} | {_code(said)} |"
        if (room := room - len(line.encode()) - 1) < 0:
            lines += ["", f"The other {len(results) - shown} are in marks.csv."]
            break
        lines.append(line)
    return "\n".join(lines) + "\n\n"


def _xml(text: str) -> str:
    return re.sub("[\ud800-\udfff\ufffe\uffff]", "\ufffd", plain(text))


def _code(text: str) -> str:
    """In a code span nothing is a link, a mention or a tag."""
    inert = " ".join(plain(text).split()).translate(str.maketrans("`|", "'¦"))
    return f"`{inert}`" if inert else ""
