"""The class on one page."""

from statistics import mean, median
from typing import NamedTuple
from urllib.parse import quote

from grader.core.language import Language, about, tr
from grader.features.pages import similarity
from grader.features.pages.cache import PageCache
from grader.features.pages.html import page
from grader.features.pages.unforeseen import unforeseen
from grader.marks.classroom import summary
from grader.marks.classroom.marks import Register

BINS = 20
MOST_MISTAKES = 15


class Histogram(NamedTuple):
    title: str
    most: float
    counts: list[int]
    mean: float
    median: float


def overview(register: Register, cache: PageCache, language: Language) -> bytes:
    marks, assignment = register.marks, register.assignment
    scores = [result.score or 0 for result in summary.graded(register)]
    totals = [mark.total for mark in marks if mark.total is not None]
    most = assignment.automatic_points
    distributions = [
        (tr("Final marks of {count} students", len(totals)), totals, register.policy.scale),
        (tr("Automatic scores of {count} submissions", len(scores)), scores, most),
    ]
    teams = [team for team in register.students.teams if team.upload]
    groups, group_count = unforeseen(register)
    return page(
        "class",
        language=language,
        title=about(assignment.id, tr(assignment.title)),
        marks=marks,
        warnings=list(summary.warnings(register)),
        attention=[(mark, found) for mark in marks if (found := list(summary.concerns(mark)))],
        absent=[mark for mark in marks if mark.status == "absent"],
        histograms=[
            _histogram(*distribution) for distribution in distributions if all(distribution)
        ],
        outcomes=summary.outcomes(register),
        mistakes=summary.mistakes(register)[:MOST_MISTAKES],
        groups=groups,
        group_count=group_count,
        teams=teams,
        similar=cache.similar([team.version for team in teams]),
        threshold=similarity.THRESHOLD,
        link=lambda person: f"feedback/{quote(person.id)}/feedback.html",
    )


def _histogram(title: str, values: list[float], most: float) -> Histogram:
    """Full marks have the last bar to themselves."""
    bins = int(most) if most == int(most) and 5 <= most <= BINS else BINS
    counts = [0] * (bins + 1)
    for value in values:
        counts[min(int(value / most * bins + 1e-9), bins)] += 1
    return Histogram(title, most, counts, round(mean(values), 2), round(median(values), 2))
