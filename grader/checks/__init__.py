"""The toolkit of an assignment's author. docs/authoring.md shows it at work."""

from grader.checks.assertions import assert_close, award, relative_error, show
from grader.checks.declaring import Failure, cases, check, generators, mistake, picture
from grader.checks.shapes import Array, Figure, Panel, Parts, Shapes
from grader.errors import UsageError
from grader.language import tr
from grader.sandbox.interface import Threw
from grader.sandbox.values import File

__all__ = [
    "Array",
    "Failure",
    "Figure",
    "File",
    "Panel",
    "Parts",
    "Shapes",
    "Threw",
    "UsageError",
    "assert_close",
    "award",
    "cases",
    "check",
    "generators",
    "mistake",
    "picture",
    "relative_error",
    "show",
    "tr",
]
