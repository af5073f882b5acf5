"""The plain records that the API gives."""

from msgspec import Struct


class Progress(Struct, frozen=True):
    """A sentence for the user or, with a `total`, how far a long step has gone."""

    text: str
    done: int = 0
    total: int | None = None


class Report(Struct, frozen=True):
    """What a call did. The command line prints these messages."""

    messages: tuple[str, ...]
    scores: dict[str, float | None] = {}  # of the submissions that it graded
    errors: tuple[str, ...] = ()  # those on which the grader itself failed


class FinalMark(Struct, frozen=True):
    student: str
    name: str | None
    status: str  # that of the submission, or "absent"
    mark: float | None  # None until it is complete
    scale: float
    points: dict[str, float | None]  # by task and rubric item
    comments: tuple[str, ...]
    reason: str  # why there is no mark
    flags: tuple[str, ...]
