"""The commands of a prediction challenge."""

from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Literal

import typer
from typer import Argument, Option

from grader.challenge import ID
from grader.cli.app import CORES, Json, Lang, app, print_json
from grader.cli.desk import open_desk, say
from grader.errors import UsageError

challenge = typer.Typer(help="Run a prediction challenge.", rich_markup_mode=None)
app.add_typer(challenge, name="challenge")

Out = Annotated[Path, Option(help="The challenge's folder. Only public/ in it is for students.")]
OUT = Path("out/challenge")


@challenge.command()
def new(
    context: typer.Context,
    data: Annotated[Path | None, Option(help="Your labelled CSV.")] = None,
    label: Annotated[str, Option(help="Its column to predict.")] = "y",
    generate: Annotated[
        Literal["classification", "regression"] | None, Option(help="Or draw the data.")
    ] = None,
    rows: Annotated[int, Option(min=10, max=200_000, help="How many to draw.")] = 6000,
    risk: Annotated[str | None, Option(help="0-1, quadratic, auc, or a Python file.")] = None,
    test_share: Annotated[float, Option(min=0, max=1, help="Of all the rows.")] = 0.5,
    public_share: Annotated[float, Option(min=0, max=1, help="Of the test rows.")] = 0.5,
    per_day: Annotated[int, Option(min=1, help="Scored files for each team.")] = 2,
    timezone: Annotated[str, Option(help="Where the days are counted.")] = "Europe/Paris",
    title: Annotated[str, Option(help="Of the leaderboard.")] = "Challenge",
    seed: Annotated[
        int | None, Option(min=0, help="By default, one that nobody can guess.")
    ] = None,
    out: Out = OUT,
    lang: Lang = None,
) -> None:
    """Split the data, and write what students get."""
    from numpy.random import default_rng

    from grader.challenge import board, creating, rules
    from grader.challenge import data as sources
    from grader.pages.files import write

    if bool(data) == bool(generate) or (data and not risk):
        raise UsageError("Give either --data with --risk, or --generate.")
    source = rules.risk_source(risk or ("quadratic" if generate == "regression" else "0-1"))
    rng = default_rng(seed)
    table = (
        sources.read_data(data, label)
        if data
        else sources.generate(generate or "regression", rows, rng)
    )
    made, files = creating.create(
        table, rng, (test_share, public_share), title, source, per_day, timezone
    )
    with open_desk(context, ID, out, create=True, lang=lang) as desk, desk.book.transaction():
        if desk.book.fact(ID, rules.Rules):
            raise UsageError(f"{out} already holds a challenge: choose another folder with --out.")
        desk.book.set_fact(ID, made)
        desk.book.set_fact("language", desk.language)
        for name, content in files.items():
            write(out / board.PUBLIC / name, content)
        board.write_board(desk.book, made, [], desk.language)
    say([f"Give students {out / board.PUBLIC}, and nothing else of {out}."])


@challenge.command()
def collect(
    context: typer.Context,
    paths: Annotated[list[Path], Argument(metavar="PATH...", help="Files, folders or zips.")],
    at: Annotated[str | None, Option(metavar="TIME", help="Of receipt; now by default.")] = None,
    file_times: Annotated[bool, Option("--file-times", help="Trust each file's own time.")] = False,
    single: Annotated[bool, Option("--single", help="Each PATH is one team's.")] = False,
    json: Json = False,
    out: Out = OUT,
) -> None:
    """Score the new files on the public rows, and update the leaderboard."""
    from grader.challenge import board, closing, entries
    from grader.challenge.rules import rules_of
    from grader.exports.folder import refuse_overlap
    from grader.intake import find_submissions

    if at and file_times:
        raise UsageError("Give --at or --file-times, not both.")
    refuse_overlap(out, paths)
    with open_desk(context, ID, out) as desk:
        if (rules := rules_of(desk.book)).is_closed:
            raise UsageError(f"The challenge in {out} is closed.")
        time = None if file_times else _time(at, rules.zone) if at else datetime.now(UTC)
        arrived = entries.arrivals(find_submissions(paths, single=single), time)
        with desk.book.transaction():
            new = list(entries.receive(desk.book, rules, arrived, by_file_time=file_times))
        board.write_board(desk.book, rules, closing.standings(desk.book, rules), desk.language)
    if json:
        fields = "student", "name", "file", "received", "public", "refusal"
        print_json({"format": 1, "entries": [{f: getattr(e, f) for f in fields} for e in new]})
    else:
        say(f"{e.name or e.student}: {e.refusal or f'{e.file} scores {e.public:.4f}'}" for e in new)
        say([f"New files: {len(new)}. Leaderboard: {out / board.BOARD}"])


@challenge.command()
def close(
    context: typer.Context,
    full: Annotated[float | None, Option(help="The risk for full marks; the best one.")] = None,
    zero: Annotated[float | None, Option(help="The risk for no marks; the example's.")] = None,
    json: Json = False,
    out: Out = OUT,
) -> None:
    """Rank each team's last file on the private rows, and record the marks."""
    from msgspec.structs import replace

    from grader.challenge import board, closing
    from grader.challenge.rules import rules_of

    with open_desk(context, ID, out) as desk:
        rules = replace(rules_of(desk.book), is_closed=True)
        with desk.book.transaction():
            desk.book.set_fact(ID, rules)
            ranking = closing.standings(desk.book, rules)
            full, zero = closing.record_marks(desk.book, rules, ranking, full, zero)
        board.write_board(desk.book, rules, ranking, desk.language)
        ranked = list(zip(board.ranks(ranking), ranking, strict=True))
        if json:
            fields = "team", "submissions", "public", "private"
            rows = [{"rank": rank} | {f: getattr(s, f) for f in fields} for rank, s in ranked]
            print_json({"format": 1, "ranking": rows})
        else:
            say(
                f"{r:3}. {s.team}: private {s.private:.4f}, public {s.public:.4f}"
                for r, s in ranked
            )
        say(
            [f"Full marks at {full:.4g}, none at {zero:.4g}. Leaderboard: {out / board.BOARD}"],
            err=json,
        )
        desk.publish(CORES, err=json)


def _time(text: str, zone: str) -> datetime:
    from zoneinfo import ZoneInfo

    from grader.tables.values import moment

    with suppress(ValueError):
        if (exact := datetime.fromisoformat(text)).tzinfo:
            return exact
    try:
        return moment(text).replace(tzinfo=ZoneInfo(zone))
    except ValueError as error:
        raise UsageError(f"--at: {error}.") from error
