"""The three steps of a prediction challenge."""

from datetime import UTC, datetime
from pathlib import Path
from typing import Literal, NamedTuple
from zoneinfo import ZoneInfo

from msgspec.structs import replace
from numpy.random import default_rng

from grader.api.session import Target, begin, open_session
from grader.core.errors import UsageError
from grader.core.files import write
from grader.core.intake import find_submissions
from grader.core.language import about, speaking, tr
from grader.features.challenge import ID, board, closing, creating, data, entries
from grader.features.challenge.rules import Rules, risk_source, rules_of
from grader.features.exports.folder import refuse_overlap
from grader.marks.gradebook.store import language_of
from grader.marks.tables.values import moment


class Plan(NamedTuple):
    data: Path | None
    label: str
    generate: Literal["classification", "regression"] | None
    rows: int
    risk: str | None
    shares: tuple[float, float]  # of test rows among all, and of public ones among those
    per_day: int
    timezone: str
    title: str
    seed: int | None


def create(target: Target, plan: Plan) -> None:
    with begin(target):
        if bool(plan.data) == bool(plan.generate) or (plan.data and not plan.risk):
            raise UsageError("Give either --data with --risk, or --generate.")
        source = risk_source(plan.risk or ("quadratic" if plan.generate == "regression" else "0-1"))
        rng = default_rng(plan.seed)
        if plan.data:
            table = data.read_data(plan.data, plan.label)
        else:
            table = data.generate(plan.generate or "regression", plan.rows, rng)
        rules, files = creating.create(
            table, rng, plan.shares, plan.title, source, plan.per_day, plan.timezone
        )
    out = target.out
    with open_session(target, create=True) as session, session.book.transaction():
        if session.book.fact(ID, Rules):
            raise UsageError(
                "{out} already holds a challenge: choose another folder with --out.", out
            )
        session.book.set_fact(ID, rules)
        session.book.set_fact("language", session.language)
        for name, content in files.items():
            write(out / board.PUBLIC / name, content)
        board.write_board(session.book, rules, [], session.language)
        session.tell("Give students {public}, and nothing else of {out}.", out / board.PUBLIC, out)


def collect(
    target: Target, paths: list[Path], at: str | None, *, file_times: bool, single: bool
) -> list[dict[str, object]]:
    """Score the new files on the public rows, and return them."""
    with open_session(target) as session:
        book, out = session.book, target.out
        if at and file_times:
            raise UsageError("Give --at or --file-times, not both.")
        refuse_overlap(out, paths)
        if (rules := rules_of(book)).is_closed:
            raise UsageError("The challenge in {out} is closed.", out)
        time = None if file_times else _time(at, rules.zone) if at else datetime.now(UTC)
        arrived = entries.arrivals(find_submissions(paths, single=single), time)
        # A refusal is stored, and known again by its words: they stay in the challenge's language.
        with book.transaction(), speaking(language_of(out) or session.language):
            new = list(entries.receive(book, rules, arrived, by_file_time=file_times))
        board.write_board(book, rules, closing.standings(book, rules), session.language)
        for e in new:
            outcome = e.refusal or tr("{file} scores {risk:.4f}", e.file, e.public)
            session.say([about(e.name or e.student, outcome)])
        session.tell("New files: {count}. Leaderboard: {page}", len(new), out / board.BOARD)
    fields = "student", "name", "file", "received", "public", "refusal"
    return [{field: getattr(entry, field) for field in fields} for entry in new]


def close(target: Target, full: float | None, zero: float | None) -> list[dict[str, object]]:
    """Record the marks, and return the ranking."""
    with open_session(target) as session:
        book, page = session.book, target.out / board.BOARD
        rules = replace(rules_of(book), is_closed=True)
        with book.transaction():
            book.set_fact(ID, rules)
            ranking = closing.standings(book, rules)
            full, zero = closing.record_marks(book, rules, ranking, full, zero)
        board.write_board(book, rules, ranking, session.language)
        ranked = list(zip(board.ranks(ranking), ranking, strict=True))
        for rank, s in ranked:
            session.tell(
                "{rank:3}. {s.team}: private {s.private:.4f}, public {s.public:.4f}", rank, s
            )
        session.tell(
            "Full marks at {full:.4g}, none at {zero:.4g}. Leaderboard: {page}", full, zero, page
        )
        session.publish()
    fields = "team", "submissions", "public", "private"
    return [{"rank": rank} | {f: getattr(s, f) for f in fields} for rank, s in ranked]


def _time(text: str, zone: str) -> datetime:
    try:
        time = moment(text)
    except ValueError as error:
        raise UsageError(about("--at", f"{error}.")) from error
    return time if time.tzinfo else time.replace(tzinfo=ZoneInfo(zone))
