"""The public face of one assignment's marks. Each call locks the folder, and releases it."""

from collections.abc import Callable, Iterable
from os import PathLike
from pathlib import Path
from typing import IO, TYPE_CHECKING

from grader.api import by_hand, exporting, grading, messages, replaying
from grader.api.records import FinalMark, Progress, Report
from grader.api.session import Target, begin, open_session
from grader.api.titles import follow_titles
from grader.core.errors import UsageError
from grader.core.grading.run import Run
from grader.core.language import Language
from grader.core.opening import id_of
from grader.core.results import SubmissionResult
from grader.core.sandbox.affinity import CORE_COUNT
from grader.features.exports.markers import SheetFormat
from grader.features.exports.table import marks_rows
from grader.marks.classroom import roster

if TYPE_CHECKING:
    from pandas import DataFrame

AnyPath = str | PathLike[str]


class Gradebook:
    """`Course.gradebook` makes one."""

    def __init__(
        self,
        course: Path | None,
        assignment: str,
        out: AnyPath | None = None,
        *,
        language: Language | None = None,
        progress: Callable[[Progress], object] | None = None,
    ) -> None:
        self.assignment = id_of(assignment := str(assignment))
        self.folder = Path(out or Path("out", self.assignment))
        self._target = Target(course, assignment, self.folder, language, progress)
        self.max_score = self._target.assignment().automatic_points

    @property
    def language(self) -> Language:
        """The one that was asked for, or else that of the last grading, or else the locale's."""
        return self._target.spoken()

    def grade(
        self,
        *paths: AnyPath,
        seed: int = 0,
        jobs: int = CORE_COUNT,
        single: bool = False,
        follow_through: bool = True,
        hints: bool = True,
        allow_unconfined: bool = False,
        force: bool = False,
        scheduler: str | None = None,
        pages: bool = True,
        junit: AnyPath | None = None,
        summary: AnyPath | None = None,
        json: IO[bytes] | None = None,
    ) -> Report:
        """Grade what has changed in these files, folders or zips, and write the marks."""
        inputs = list(map(Path, paths))
        private = tuple(path.resolve() for path in [*inputs, self.folder])
        with begin(self._target) as session:
            if not paths or jobs < 1:
                raise UsageError("Grading needs at least one path, and at least one job.")
            assignment = session.assignment
            rules = seed, follow_through, allow_unconfined, private, session.language
            outputs = grading.Outputs(pages, _path(junit), _path(summary), json)
            how = grading.Options(jobs, single, force, scheduler)
            run = Run(assignment, assignment.task_ids, *rules, hints=hints)
            return grading.grade(session, run, inputs, how, outputs)

    def results(self) -> list[SubmissionResult]:
        """The automatic result of each submission, with its feedback."""
        with open_session(self._target) as session:
            return list(map(session.book.result, session.book.records().values()))

    def marks(self, *, auto_only: bool = False) -> list[FinalMark]:
        """Each student's final mark, under the policy."""
        with open_session(self._target) as session:
            (register := session.register(auto_only=auto_only)).refuse_slips()
            return [
                FinalMark(
                    *(mark.person.id, mark.person.name, mark.status, mark.total),
                    scale=register.policy.scale,
                    points={item: line.points for item, line in mark.lines.items()},
                    comments=mark.all_comments,
                    reason=mark.lack,
                    flags=mark.flags,
                )
                for mark in register.marks
            ]

    def table(self, *, auto_only: bool = False) -> "DataFrame":
        """The columns of marks.csv, with a row for each student."""
        from pandas import DataFrame

        with open_session(self._target) as session:
            (register := session.register(auto_only=auto_only)).refuse_slips()
            titles, *rows = marks_rows(register)
        return DataFrame(rows, columns=titles).set_index("student")

    def mark(
        self, student: str, item: str, points: float, *, comment: str = "", replace: bool = False
    ) -> Report:
        """Give a mark on an item of the rubric. `replace` prevails over a marker's sheet."""
        with open_session(self._target) as session:
            by_hand.mark(session, str(student), item, points, comment, replace=replace)
            return session.report()

    def roster(self, file: AnyPath) -> Report:
        """Record the students, their teams and the times at which they handed in."""
        with begin(self._target):
            people = roster.read_roster(Path(file))
        with open_session(self._target, create=True) as session:
            roster.store(session.book, people)
            session.say(messages.listed(people))
            if session.book.records():
                session.publish()
            return session.report()

    def markers(self, *names: str, format: SheetFormat = "xlsx", unmarked: bool = False) -> Report:
        """Share the class out: a folder and its zip for each marker, with a sheet to fill."""
        with open_session(self._target) as session:
            by_hand.deal(session, names, format, unmarked=unmarked)
            return session.report()

    def import_sheets(
        self, *sheets: AnyPath, replace: bool = False, confirm: bool = False
    ) -> Report:
        """Merge markers' sheets: all of them, or none."""
        with open_session(self._target) as session:
            by_hand.import_sheets(
                session, list(map(Path, sheets)), replace=replace, confirm=confirm
            )
            return session.report()

    def report(self, *, pages: bool = True, jobs: int = CORE_COUNT) -> Report:
        """Write the marks and the pages again, after an edit of the policy or the rubric."""
        with open_session(self._target) as session:
            follow_titles(session.book, session.assignment)
            session.publish(jobs, pages=pages).refuse_slips()
            return session.report()

    def replay(
        self,
        student: str,
        *,
        tasks: Iterable[str] = (),
        file: AnyPath | None = None,
        allow_unconfined: bool = False,
    ) -> Report:
        """Grade the stored files again on the stored seed, and record nothing."""
        with open_session(self._target) as session:
            return replaying.replay(session, str(student), tasks, _path(file), allow_unconfined)

    def export(
        self,
        format: exporting.Format,
        to: AnyPath,
        *,
        worksheet: AnyPath | None = None,
        auto_only: bool = False,
        column: str | None = None,
        per_member: bool = False,
    ) -> Report:
        """Write the marks for a spreadsheet or a platform."""
        options = exporting.Options(format, _path(worksheet), auto_only, column, per_member)
        return exporting.export(self._target, Path(to), options)


def _path(path: AnyPath | None) -> Path | None:
    return None if path is None else Path(path)
