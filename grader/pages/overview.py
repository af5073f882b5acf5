"""The class on one page."""

from statistics import mean, median
from typing import NamedTuple
from urllib.parse import quote

from msgspec import Struct, json

from grader.classroom import summary
from grader.classroom.marks import Register
from grader.gradebook.provenance import digest
from grader.pages import similarity
from grader.pages.files import write
from grader.pages.html import page
from grader.pages.studies import Studies

BINS = 20
MOST_MISTAKES = 15


class Histogram(NamedTuple):
    title: str
    most: float
    counts: list[int]
    mean: float
    median: float


class Comparison(Struct):
    share: float
    teams: tuple[int, int]
    sides: list[list[tuple[bool, str]]]


class Similar(Struct):
    key: str
    pairs: list[Comparison]
    count: int


def overview(register: Register, studies: Studies) -> bytes:
    marks, assignment = register.marks, register.assignment
    scores = [result.score or 0 for result in summary.graded(register)]
    totals = [mark.total for mark in marks if mark.total is not None]
    distributions = [
        (f"Final marks of {len(totals)} students", totals, register.policy.scale),
        (f"Automatic scores of {len(scores)} submissions", scores, assignment.automatic_points),
    ]
    teams = [team for team in register.students.teams if team.upload]
    return page(
        "class",
        language="en",
        title=f"{assignment.id}: {assignment.title}",
        marks=marks,
        warnings=list(summary.warnings(register)),
        attention=[(mark, found) for mark in marks if (found := list(summary.concerns(mark)))],
        absent=[mark for mark in marks if mark.status == "absent"],
        histograms=[_histogram(*distribution) for distribution in distributions if distribution[1]],
        outcomes=summary.outcomes(register),
        mistakes=summary.mistakes(register)[:MOST_MISTAKES],
        teams=teams,
        similar=_similar(studies, [team.uploads[0].provenance.upload for team in teams]),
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


def _similar(studies: Studies, uploads: list[str]) -> Similar:
    """One upload for each team, so partners are never compared."""
    path = studies.cache / "similar.json"
    key = digest(studies.version, [upload * studies.has(upload) for upload in uploads])
    if path.exists() and key.encode() in (kept := path.read_bytes())[:100]:
        return json.decode(kept, type=Similar)
    pairs, count = similarity.similar_pairs(map(studies.fingerprints, uploads))
    compared = []
    for share, first, second, hashes in pairs:
        prints = (studies.fingerprints(uploads[index]) for index in (first, second))
        sides = [list(similarity.marked(one, hashes)) for one in prints]
        compared.append(Comparison(share, (first, second), sides))
    write(path, json.encode(similar := Similar(key, compared, count)))
    return similar
