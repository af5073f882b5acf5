"""The commands of a prediction challenge."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer
from typer import Argument, Option

from grader.cli.app import Json, app, print_json
from grader.cli.gradebook import Terminal
from grader.features.challenge import ID

if TYPE_CHECKING:
    from grader.api.session import Target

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
) -> None:
    """Split the data, and write what students get."""
    from grader.api.challenge import Plan, create

    shares = test_share, public_share
    plan = Plan(data, label, generate, rows, risk, shares, per_day, timezone, title, seed)
    create(_target(context, out), plan)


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
    from grader.api.challenge import collect

    new = collect(_target(context, out, json), paths, at, file_times=file_times, single=single)
    if json:
        print_json({"format": 1, "entries": new})


@challenge.command()
def close(
    context: typer.Context,
    full: Annotated[float | None, Option(help="The risk for full marks; the best one.")] = None,
    zero: Annotated[float | None, Option(help="The risk for no marks; the example's.")] = None,
    json: Json = False,
    out: Out = OUT,
) -> None:
    """Rank each team's last file on the private rows, and record the marks."""
    from grader.api.challenge import close

    ranking = close(_target(context, out, json), full, zero)
    if json:
        print_json({"format": 1, "ranking": ranking})


def _target(context: typer.Context, out: Path, json: bool = False) -> "Target":
    from grader.api.session import Target

    target = Target(None, ID, out, context.obj.lang, Terminal(context, json=json))
    context.obj.speak(target.spoken())
    return target
