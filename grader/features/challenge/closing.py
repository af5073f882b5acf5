"""The private ranking, and the marks that it gives."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from grader.core.errors import UsageError
from grader.core.language import tr
from grader.core.results import TaskResult
from grader.features.challenge import TASK
from grader.features.challenge.entries import Entry, by_team, entries_of, record_of
from grader.features.challenge.predictions import read_predictions
from grader.features.challenge.rules import Rules
from grader.marks.classroom.marks import rounded
from grader.marks.gradebook.store import Store


class Standing(NamedTuple):
    team: str
    last: Entry
    submissions: int
    public: float
    private: float | None  # until the challenge is closed

    @property
    def ranked_by(self) -> float:
        return self.public if self.private is None else self.private


def standings(book: Store, rules: Rules) -> list[Standing]:
    """Of each team's last scored file, the best first."""
    found = []
    for team, entries in by_team(book, entries_of(book)).items():
        if scored := [entry for entry in entries if not entry.refusal]:
            last, private = scored[-1], None
            if rules.is_closed:
                content = book.contents(last.upload).files[last.file]
                private = rules.risk(read_predictions(last.file, content, rules), public=False)
            found.append(Standing(team.label, last, len(scored), last.public or 0, private))
    return sorted(found, key=lambda standing: (standing.ranked_by, standing.last.received))


def record_marks(
    book: Store, rules: Rules, ranking: Sequence[Standing], full: float | None, zero: float | None
) -> tuple[float, float]:
    """In proportion between two private risks: by default the example's, and the best team's."""
    if zero is None:
        zero = rules.risk([rules.example] * len(rules.labels), public=False)
    if full is None:
        full = min((standing.ranked_by for standing in ranking), default=zero)
    elif not full < zero:
        raise UsageError("--full must be a lower risk than --zero, which is {zero:.4g}.", zero)
    _withdraw_marks(book, but={standing.last.student for standing in ranking})
    for standing in ranking:
        share = (zero - standing.ranked_by) / (zero - full) if full < zero else 0
        score = (
            rounded(TASK.points * min(max(share, 0), 1), TASK.points) if math.isfinite(share) else 0
        )
        facts = {"file": standing.last.file, "risk": standing.ranked_by, "full": full, "zero": zero}
        note = tr(
            "The private risk of {file} is {risk:.4g}. {full:.4g} earns full marks, and "
            "{zero:.4g} none.",
            **facts,
        )
        task = TaskResult(
            id=TASK.id,
            status="passed" if score == TASK.points else "partial" if score else "failed",
            score=score,
            max_score=TASK.points,
            file=standing.last.file,
            notes=(note,),
        )
        _, _, made, row = record_of(0, standing.last)
        book.add(
            replace(row, status="graded", score=score, files=(standing.last.file,), tasks=(task,)),
            made,
        )
    return full, zero


def _withdraw_marks(book: Store, but: set[str]) -> None:
    """Teams may have changed since an earlier closing, and a team gets its members' best score."""
    for student, record in book.records().items():
        if student not in but and record.result.score is not None:
            row = replace(record.result, status="empty", score=None, files=(), tasks=())
            book.add(row, record.provenance)
