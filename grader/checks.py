"""The toolkit of an assignment's author. docs/authoring.md shows it at work."""

from grader.core.checks.assertions import assert_close, award, relative_error, show
from grader.core.checks.comparing import assert_equal, compare, printed
from grader.core.checks.declaring import Failure, cases, check, generators, mistake, picture
from grader.core.checks.shapes import Array, Figure, Panel, Parts, Shapes
from grader.core.errors import UsageError
from grader.core.language import tr
from grader.core.sandbox.errors import Threw
from grader.core.sandbox.wire import File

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
    "assert_equal",
    "award",
    "cases",
    "check",
    "compare",
    "generators",
    "mistake",
    "picture",
    "printed",
    "relative_error",
    "show",
    "tr",
]
