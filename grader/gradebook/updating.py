"""Grade what has changed, and commit each result as it arrives."""

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from msgspec.structs import replace

from grader.gradebook.provenance import (
    Manifest,
    Provenance,
    course_digest,
    grader_digest,
    label_digest,
    library_versions,
)
from grader.gradebook.store import Gradebook, Record
from grader.grading.batch import Graders, Run, Script
from grader.intake import Submission, read_submission
from grader.results import SubmissionResult


class Outcome(NamedTuple):
    before: Record | None
    after: Record

    @property
    def is_kept(self) -> bool:
        return self.before is self.after

    @property
    def has_moved(self) -> bool:
        return self.before is not None and _marks(self.before) != _marks(self.after)

    @property
    def cause(self) -> str:
        changes = self.after.provenance.changes(self.before.provenance) if self.before else []
        return f"{' and '.join(changes)} changed" if changes else "it was graded again"


def provenance_of(run: Run) -> Provenance:
    """What all the marks of a run share."""
    return Provenance(
        course=course_digest(run.assignment),
        grader=grader_digest(),
        libraries=library_versions(run.assignment),
        seed=run.seed,
        follow_through=run.follow_through,
        language=run.language,
    )


def update(
    book: Gradebook, run: Run, submissions: Sequence[Submission], graders: Graders, *, force: bool
) -> Iterator[Outcome]:
    shared, records = provenance_of(run), book.records()
    pending: dict[str, Provenance] = {}
    settled: deque[Outcome] = deque()

    def commit(result: SubmissionResult) -> None:
        after = book.add(result, pending.pop(result.student))
        settled.append(Outcome(records.get(result.student), after))

    def changed() -> Iterator[Script]:
        for submission in submissions:
            earlier, now = (
                records.get(submission.student),
                replace(shared, label=label_digest(submission)),
            )
            try:
                contents = read_submission(submission)
            except Exception as error:
                pending[submission.student], row = now, run.failure(submission, error)
                if earlier and _stands(earlier, now, run) and earlier.result == row:
                    settled.append(Outcome(earlier, earlier))
                else:
                    commit(row)
                continue
            manifest = Manifest.of(contents)
            pending[submission.student] = now = replace(now, upload=manifest.digest)
            if earlier and _stands(earlier, now, run) and not force:
                settled.append(Outcome(earlier, earlier))
            else:
                book.keep(manifest, contents)
                yield Script.of(submission, contents)

    scripts = changed()
    if first := next(scripts, None):  # with nothing to grade, no case is drawn
        for result in graders(run, chain([first], scripts)):
            commit(result)
            while settled:
                yield settled.popleft()
    yield from settled


def _stands(record: Record, now: Provenance, run: Run) -> bool:
    is_trusted = record.result.confined is not False or run.allow_unconfined
    return record.provenance == now and record.result.status != "error" and is_trusted


def _marks(record: Record) -> object:
    return record.result.status, {task.id: task.score for task in record.result.tasks}
