"""The leaderboard, a static page beside the files that students get."""

import base64
import io
import math
from collections.abc import Iterator, Sequence
from zoneinfo import ZoneInfo

from grader.core.files import write
from grader.core.language import Language, tr
from grader.features.challenge.closing import Standing
from grader.features.challenge.entries import by_team, entries_of
from grader.features.challenge.rules import DELTA, Rules
from grader.features.pages.html import page
from grader.marks.gradebook.store import Store

PUBLIC = "public"
BOARD = f"{PUBLIC}/index.html"


def write_board(book: Store, rules: Rules, ranking: Sequence[Standing], language: Language) -> None:
    count = sum(standing.submissions for standing in ranking)
    chance = rules.chance(count) if rules.is_closed else None
    zone, entries = ZoneInfo(rules.zone), entries_of(book)
    log = [
        (
            f"{e.received.astimezone(zone):%Y-%m-%d %H:%M}",
            team.label,
            e.refusal or f"{e.file}: {e.public:.4f}",
        )
        for team, own in by_team(book, entries).items()
        for e in own
    ]
    columns = ["", tr("Team"), tr("Submissions"), tr("Public risk")]
    if rules.is_closed:
        columns += [tr("Private risk"), tr("Private − public"), tr("Behind the first")]
    content = page(
        "challenge",
        language=language,
        title=rules.title,
        rules=list(_rules(rules, count, chance)),
        columns=columns,
        rows=list(_rows(ranking, chance)),
        plot=_plot(ranking, chance) if rules.is_closed and ranking else "",
        log=sorted(log, key=lambda line: line[0])[::-1],
    )
    write(book.folder / BOARD, content)


def _rules(rules: Rules, count: int, chance: tuple[float, float] | None) -> Iterator[str]:
    public = rules.is_public.count(True)
    facts = {"risk": rules.risk_name, "public": public, "private": len(rules.labels) - public}
    yield tr(
        "The risk is {risk}: the lower the better. {public} test rows are public, and {private} "
        "are private.",
        **facts,
    )
    if rules.is_closed:
        yield tr(
            "The challenge is closed. Each team's last scored file is ranked on the private rows."
        )
    else:
        yield tr(
            "Learn from train.csv, predict each row of test.csv, and hand in a file like "
            "example.csv."
        )
        yield tr(
            "A team may have {quota} files scored a day ({zone} time). Its last one will be "
            "ranked on the private rows.",
            rules.per_day,
            rules.zone,
        )
    if chance:
        yield tr(
            "≈ marks a gap that Hoeffding's bound for {count} submissions (δ = {delta}) cannot "
            "tell from chance: "
            "up to {own:.3f} between public and private, and {between:.3f} between two teams. "
            "A private risk further above the public one suggests that the public score was "
            "overfitted.",
            count,
            DELTA,
            chance[0],
            chance[1],
        )


def _rows(ranking: Sequence[Standing], chance: tuple[float, float] | None) -> Iterator[list[str]]:
    for standing, rank in zip(ranking, ranks(ranking), strict=True):
        row = [str(rank), standing.team, str(standing.submissions), f"{standing.public:.4f}"]
        if standing.private is not None:
            gaps = standing.private - standing.public, standing.private - ranking[0].ranked_by
            signs = ["≈ " if chance and abs(gap) <= chance[k] else "" for k, gap in enumerate(gaps)]
            row += [f"{standing.private:.4f}", f"{signs[0]}{gaps[0]:+.4f}"]
            row += [f"{signs[1]}{gaps[1]:.4f}" if rank > 1 else ""]
        yield row


def ranks(ranking: Sequence[Standing]) -> list[int]:
    """Equal risks share one."""
    risks = [standing.ranked_by for standing in ranking]
    return [risks.index(risk) + 1 for risk in risks]


def _plot(ranking: Sequence[Standing], chance: tuple[float, float] | None) -> str:
    """Each point bears its rank."""
    from matplotlib.figure import Figure

    points = [
        (s.public, s.ranked_by, r)
        for s, r in zip(ranking, ranks(ranking), strict=True)
        if math.isfinite(s.ranked_by)
    ]
    risks = [risk for point in points for risk in point[:2]] or [0]
    margin = max(0.1 * (max(risks) - min(risks)), 0.01)
    low, high = ends = min(risks) - margin, max(risks) + margin
    figure = Figure(figsize=(5.5, 5), layout="constrained")
    axes = figure.subplots()
    axes.plot(ends, ends, color="grey", linewidth=1)
    if chance:
        below, above = ([low + gap, high + gap] for gap in (-chance[0], chance[0]))
        axes.fill_between(ends, below, above, alpha=0.15, label=tr("within chance"))
        axes.legend(loc="lower right")
    for public, private, rank in points:
        axes.plot(public, private, "o", color="C0")
        axes.annotate(str(rank), (public, private), xytext=(5, 4), textcoords="offset points")
    axes.set(xlim=ends, ylim=ends, xlabel=tr("Public risk"), ylabel=tr("Private risk"))
    figure.savefig(image := io.BytesIO(), format="png", dpi=110, metadata={"Software": None})
    return base64.b64encode(image.getvalue()).decode()
