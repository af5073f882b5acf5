"""Grade what has changed, and commit each result as it arrives."""

import dataclasses
from collections.abc import Generator, Iterator, Sequence
from contextlib import ExitStack, closing
from itertools import chain
from pathlib import Path
from typing import IO, NamedTuple

from msgspec.structs import replace

from grader.api import messages
from grader.api.locating import remember_source
from grader.api.records import Report
from grader.api.session import Session
from grader.api.titles import follow_titles
from grader.core.errors import UsageError
from grader.core.files import append, write
from grader.core.grading.batch import Graders, LocalGraders, Upload
from grader.core.grading.languages import interpreter_of
from grader.core.grading.provenance import Manifest, Provenance, digest, provenance_of
from grader.core.grading.run import Run
from grader.core.grading.submission import ungraded
from grader.core.grading.verdicts.shelf import forget
from grader.core.intake import Contents, Submission, find_submissions, read_submission
from grader.core.language import tr
from grader.features import challenge
from grader.features.cluster import ClusterGraders
from grader.features.exports import ci, folder
from grader.features.pages.cache import CACHE
from grader.marks.classroom.policy import read_policy
from grader.marks.gradebook.store import Record, Store


class Options(NamedTuple):
    jobs: int
    single: bool
    force: bool
    scheduler: str | None


class Outputs(NamedTuple):
    pages: bool
    junit: Path | None
    summary: Path | None
    json: IO[bytes] | None


def grade(session: Session, run: Run, paths: list[Path], how: Options, outputs: Outputs) -> Report:
    name, out = run.assignment.id, session.target.out
    if name == challenge.ID:
        raise UsageError("A challenge has no code to run: its marks come from predictions.")
    submissions = find_submissions(paths, single=how.single, assignment=run.assignment)
    folder.refuse_overlap(out, paths)
    read_policy(out, run.assignment)  # better now than after the whole class
    graders: Graders = LocalGraders(how.jobs)
    if how.scheduler:
        graders = ClusterGraders(how.scheduler, session.say)
    with session.opened(create=True) as book, ExitStack() as stack:
        book.set_fact("language", session.language)
        remember_source(book, run.assignment)
        follow_titles(book, run.assignment)
        before = book.records()
        coming = stack.enter_context(closing(_update(book, run, submissions, before, graders, how)))
        if outputs.pages and how.jobs > 1:
            coming = stack.enter_context(closing(session.page_cache().alongside(coming, how.jobs)))
        arrived = session.track(coming, tr("Grading {name}", name), len(submissions))
        records = sorted(arrived, key=lambda record: record.result.student)
        _write(session, run, before, records, how.jobs, outputs)
    rows = [record.result for record in records]
    errors = tuple(row.student for row in rows if row.status == "error")
    return Report(tuple(session.said), {row.student: row.score for row in rows}, errors)


def _update(
    book: Store,
    run: Run,
    submissions: Sequence[Submission],
    before: dict[str, Record],
    graders: Graders,
    how: Options,
) -> Generator[Record, None, None]:
    """The record of each submission: its old one if that still stands."""
    shared = provenance_of(run)
    shelves = book.folder.resolve() / CACHE / "verdicts"
    pending: dict[str, tuple[Provenance, Manifest, Contents]] = {}
    settled: list[Record] = []

    def changed() -> Iterator[Upload]:
        for submission in submissions:
            earlier = before.get(submission.student)
            now = replace(shared, label=digest(submission.name, submission.flags))
            try:
                contents = read_submission(submission)
            except Exception as error:
                row = ungraded(run, submission, error)
                stands = earlier and _stands(earlier, now, run) and earlier.result == row
                settled.append(earlier if earlier and stands else book.add(row, now))
                continue
            manifest = Manifest.of(contents)
            if manifest.refused and earlier and earlier.provenance.upload:
                manifest = manifest.unless_reworded(book.manifest(earlier.provenance.upload))
            now = replace(now, upload=manifest.digest, interpreter=interpreter_of(contents.files))
            if earlier and _stands(earlier, now, run) and not how.force:
                settled.append(earlier)
            else:
                pending[submission.student] = now, manifest, contents
                if how.force:
                    forget(shelves, submission.student)
                yield Upload.of(submission, contents)

    if first := next(uploads := changed(), None):  # with nothing to grade, no case is drawn
        checks = digest(shared.course, shared.grader, shared.libraries, shared.seed)
        run = dataclasses.replace(run, is_validated=book.fact("validated", str) == checks)
        if not how.scheduler:  # a cluster shares no disk with us
            run = dataclasses.replace(run, shelves=shelves, course_digest=shared.course)
        with closing(graders(run, chain([first], uploads))) as results:
            for result in results:
                provenance, manifest, contents = pending.pop(result.student)
                with book.transaction():
                    book.set_fact("validated", checks)
                    book.keep(manifest, contents)
                    settled.append(book.add(result, provenance))
                yield from settled
                settled.clear()
    yield from settled


def _stands(record: Record, now: Provenance, run: Run) -> bool:
    is_trusted = record.result.confined is not False or run.allow_unconfined
    return record.provenance == now and record.result.status != "error" and is_trusted


def _write(
    session: Session,
    run: Run,
    before: dict[str, Record],
    records: list[Record],
    jobs: int,
    outputs: Outputs,
) -> None:
    book, name, rows = session.book, run.assignment.id, [record.result for record in records]
    if outputs.json:
        outputs.json.writelines(folder.results_json(book, name, run.seed, records))
    else:
        session.say([*messages.marks_table(rows), ""])
    session.say(messages.movements(before, records))
    with ExitStack() as files:  # from the last up, and each even if another fails
        if outputs.summary:
            files.callback(append, outputs.summary, ci.markdown(name, rows).encode())
        if outputs.junit:
            files.callback(write, outputs.junit, ci.junit(name, map(book.result, records)))
        json = folder.results_json(book, name, run.seed, records)
        files.callback(write, book.folder / "results.json", json)
        session.publish(jobs, pages=outputs.pages)
