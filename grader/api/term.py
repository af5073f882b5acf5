"""The public face of a whole term: the gradebooks under one folder."""

from collections.abc import Iterator, Mapping
from contextlib import ExitStack
from os import PathLike
from pathlib import Path

from grader.api.locating import gradebooks_in, target_of
from grader.api.records import Report
from grader.api.session import open_session
from grader.core.errors import UsageError
from grader.core.feedback.text import plain
from grader.core.files import write
from grader.core.language import Language, about, default_language, speaking, tr
from grader.features.exports import term as table
from grader.marks.classroom import summary
from grader.marks.classroom.marks import Register
from grader.marks.classroom.roster import read_roster
from grader.marks.gradebook.store import language_of
from grader.marks.term import rules, students, totals

AnyPath = str | PathLike[str]
MOST_NAMED = 20


class Term:
    """`Course.term` makes one."""

    def __init__(
        self, course: Path | None, out: AnyPath | None = None, *, language: Language | None = None
    ) -> None:
        self.folder, self._course = Path(out or "out"), course
        stored = filter(None, map(language_of, gradebooks_in(self.folder).values()))
        self.language = language or next(stored, None) or default_language()

    def roster(self, file: AnyPath) -> Report:
        """Record the class list of the course, in place of the last one."""
        with speaking(self.language):
            students.store_class(self.folder, people := read_roster(Path(file)))
            self._offer_rules()
            known = list(map(students.member, people))
            return _report(
                tr(
                    "Wrote {path}: {count} students, {emails} addresses and {numbers} numbers.",
                    self.folder / students.FILE,
                    len(known),
                    sum(bool(person.email) for person in known),
                    sum(bool(person.number) for person in known),
                )
            )

    def export(self, format: table.Format | None = None, to: AnyPath | None = None) -> Report:
        """Write a row for each student. With no argument, in each format, beside the gradebooks."""
        with speaking(self.language), ExitStack() as sessions:
            files, registers = self._files(format, to), {}
            for name, folder in gradebooks_in(self.folder).items():
                target = target_of(folder, self._course, self.language)
                registers[name] = sessions.enter_context(open_session(target)).register()
            term = joined(self.folder, registers)
            self._offer_rules()
            for form, path in files.items():
                write(path, table.content(term, form))
            wrote = tr("Wrote {paths:list}.", files.values())
            return _report(wrote, *_standing(term, for_moodle="moodle" in files))

    def _files(self, form: table.Format | None, to: AnyPath | None) -> dict[table.Format, Path]:
        if form and form not in table.FILES:
            raise UsageError("The formats are {format:list}, not {form!r}.", table.FILES, form)
        if not to:
            return {f: self.folder / name for f, name in table.FILES.items() if form in (f, None)}
        path = Path(to)
        is_ours = path.resolve().is_relative_to(self.folder.resolve())
        if is_ours and (path.name == students.FILE or path.suffix in (".toml", ".sqlite")):
            raise UsageError("{to} would be overwritten: choose another file with --to.", to)
        return {form or ("xlsx" if path.suffix.lower() == ".xlsx" else "csv"): path}

    def _offer_rules(self) -> None:
        if not (self.folder / rules.FILE).exists():
            write(self.folder / rules.FILE, rules.example(self.language))


def joined(folder: Path, registers: Mapping[str, Register]) -> totals.Term:
    """For an export, which no slip of the instructor's must reach."""
    if not registers:
        raise UsageError("There is no gradebook in {folder}: grade first, or give --out.", folder)
    term = totals.Term(folder, registers)
    for name in filter(term.rules.weight, registers):
        registers[name].refuse_slips()
    if term.slips:
        raise UsageError(term.slips[0])
    return term


def _standing(term: totals.Term, *, for_moodle: bool) -> Iterator[str]:
    waiting = [row for row in term.rows if row.total is None]
    count = len(term.rows)
    yield tr("Students: {count}. With a total: {complete}.", count, count - len(waiting))
    for row in waiting[:MOST_NAMED]:
        yield "  " + about(str(row.person) or row.person.email, " ".join(table.remarks(row)))
    if len(waiting) > MOST_NAMED:
        yield " " + tr(" and {count} more", len(waiting) - MOST_NAMED)
    if any(entry.state == "absent" for row in waiting for entry in row.entries.values()):
        yield tr("An absence is not a zero until {path} says so.", term.folder / rules.FILE)
    if not term.has_a_list:
        yield tr("There is no class list: give one to `grader roster --term`.")
    if for_moodle and (count := sum(not table.is_known_to_moodle(row) for row in term.rows)):
        yield tr("Moodle's file leaves out {count} students, whom it could not identify.", count)
    yield from term.warnings
    for name, register in term.registers.items():
        yield from (about(name, warning) for warning in summary.warnings(register))


def _report(*lines: str) -> Report:
    return Report(tuple(map(plain, lines)))
