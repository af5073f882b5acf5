"""Run the benchmarks, or those that are named, and print a table."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from benchmarks import (
    adopting,
    classes,
    floors,
    four,
    hints,
    marking,
    peers,
    regrading,
    released,
    waiting,
    wrong_answers,
)
from benchmarks.measuring import Cost, measure
from grader.core.course import Course

CLASS, LAB_CLASS, PEER_CLASS, MOOC = 200, 40, 20, 2000


def grade(
    folder: Path, name: str, work: str, out: str, *options: object, root: Path = released.ROOT
) -> tuple[Cost, list[float]]:
    command = [sys.executable, "-m", "grader", "grade", name, work, "--out", out, *options]
    cost = measure(command, folder, PYTHONPATH=str(root))
    rows = json.loads((folder / out / "results.json").read_bytes())["submissions"]
    assert all(row["confined"] for row in rows)
    return cost, [row["score"] for row in rows]


def report(label: str, size: int, cost: Cost) -> None:
    figures = f"{cost.cpu / size:.3f} s | {cost.wall:.1f} s | {cost.megabytes:.0f} MB"
    print(f"| {label} | {size} | {figures} |", flush=True)


def four_functions(
    folder: Path, label: str, size: int, out: str, jobs: int = 2, options: Sequence[str] = ()
) -> Cost:
    """Without hints it does what the peers do."""
    four.write_course(folder / "course")
    work = classes.write_four(folder / f"class-{size}", size).name
    usual = ["--course", "course", "--jobs", jobs, "--no-hints"]
    cost, scores = grade(folder, "four", work, out, *usual, *options)
    assert scores == list(map(four.score, range(size)))
    report(label, size, cost)
    return cost


def against_peers(folder: Path) -> Iterator[str]:
    theirs = []
    for label, peer in {"otter-grader": peers.otter, "nbgrader": peers.nbgrader}.items():
        cost, scores = peer(folder / label, PEER_CLASS)
        assert scores == list(map(four.score, range(PEER_CLASS))), (label, scores)
        report(label, PEER_CLASS, cost)
        theirs.append(cost.cpu / PEER_CLASS)
    one, two = (four_functions(folder, f"--jobs {n}", CLASS, f"jobs-{n}", n) for n in (1, 2))
    again = four_functions(folder, "Again, unchanged", CLASS, "jobs-2")
    four_functions(folder, "With hints", CLASS, "hints", options=["--hints"])
    bare = four_functions(folder, "Without the pages", CLASS, "bare", options=["--no-pages"])
    pair = four_functions(folder, "Start-up", 2, "pair")
    right = folder / f"class-{CLASS}" / "s0001.ipynb"
    floor = floors.a_bare_grader(Course(folder / "course").assignment("four"), right)
    yield "The three tools give the same scores."
    yield f"Of {two.cpu:.1f} s, start-up takes {pair.cpu:.1f}, and pages {two.cpu - bare.cpu:.1f}."
    yield f"The faster peer takes {min(theirs) / (two.cpu / CLASS):.1f} times our CPU."
    yield f"A sixtieth of it is {min(theirs) / 60:.3f} s, and a bare grader takes {floor:.3f} s."
    yield f"Two jobs are {one.wall / two.wall:.2f} times as fast as one."
    yield f"Running again takes {again.wall:.1f} s."


def scale(folder: Path) -> Iterator[str]:
    small, large = (four_functions(folder, "Four functions", n, f"out-{n}") for n in (CLASS, MOOC))
    yield f"{MOOC} take {large.wall / small.wall:.1f} times as long as {CLASS}."
    hinted = four_functions(folder, "With hints", MOOC, "hints", options=["--hints"])
    root, options = released.both(folder)[released.COMMIT], ["--course", "course", "--jobs", 2]
    before, _ = grade(folder, "four", f"class-{MOOC}", "before", *options, root=root)
    report(f"Four functions, {released.COMMIT}", MOOC, before)
    yield (
        f"Their peak memory, workers included, is {large.megabytes / before.megabytes:.2f} of that "
        f"of {released.COMMIT}, or {hinted.megabytes / before.megabytes:.2f} with hints."
    )


def labs(folder: Path) -> Iterator[str]:
    for name, kind in (("tp1", "right"), ("tp1", "slips"), ("tp1", "matlab"), ("tp2", "right")):
        assignment, own = Course().assignment(name), folder / name / kind
        wrong_answers.write_class(own / "class", assignment, LAB_CLASS, kind)
        cost, scores = grade(own, name, "class", "out", "--jobs", 2)
        assert all((score == assignment.automatic_points) != (kind == "slips") for score in scores)
        report(label := f"{name}, {wrong_answers.KINDS[kind]}", LAB_CLASS, cost)
        again, _ = grade(own, name, "class", "out", "--jobs", 2)
        yield f"{label}: running again takes {again.wall:.1f} s."


def own_share(folder: Path) -> Iterator[str]:
    command, shares = [sys.executable, "-m", "benchmarks.answering"], []
    tp1 = Course().assignment("tp1")
    for label, root in released.both(folder).items():  # each on its own cases
        environment = os.environ | peers.ONE_THREAD | {"PYTHONPATH": str(root)}
        theirs = json.loads(subprocess.check_output(command, cwd=root, env=environment))
        classes.write_lab(folder / label / "class", tp1, CLASS, 0, theirs["cell"])
        cost, scores = grade(folder / label, "tp1", "class", "out", "--jobs", 2, root=root)
        assert set(scores) == {tp1.automatic_points}
        report(f"tp1, right, solver looked up, {label}", CLASS, cost)
        shares.append(own := cost.cpu / CLASS - theirs["seconds"])
        yield f"tp1, {label}: {theirs['seconds']:.2f} s is the student's, {own:.2f} s the grader's."
    yield f"The grader's own share is {shares[1] / shares[0]:.2f} of that of {released.COMMIT}."
    floor = floors.a_bare_grader(tp1, folder / "now" / "class" / "s0000.ipynb") - theirs["seconds"]
    classes.write_lab(folder / "now" / "pair", tp1, 2, 0, theirs["cell"])
    pair, _ = grade(folder / "now", "tp1", "pair", "two", "--jobs", 2)
    start_up = (pair.cpu - 2 * (cost.cpu - pair.cpu) / (CLASS - 2)) / CLASS
    yield f"A bare grader's share is {floor:.2f} s, and start-up adds {start_up:.2f} s to each."
    one, _ = grade(folder / "now", "tp1", "class", "one", "--jobs", 1)
    report("The same, --jobs 1", CLASS, one)
    yield f"There, two jobs are {one.wall / cost.wall:.2f} times as fast as one."


BENCHMARKS: dict[str, Callable[[Path], Iterator[str]]] = {
    "peers": against_peers,
    "adopt": adopting.against_peers,
    "marking": marking.in_a_browser,
    "hints": hints.both,
    "scale": scale,
    "share": own_share,
    "student": waiting.a_student,
    "help": waiting.the_help,
    "clone": waiting.a_fresh_clone,
    "labs": labs,
    "ratios": wrong_answers.ratios,
    "regrade": regrading.ratios,
    "floors": floors.both,
}

if unknown := set(sys.argv[1:]) - set(BENCHMARKS):
    sys.exit(f"There is no benchmark {unknown.pop()}; there are {', '.join(BENCHMARKS)}.")
print("| Run | Submissions | CPU for each | Wall time | Peak memory |\n|---|--:|--:|--:|--:|")
findings: list[str] = []
for chosen in sys.argv[1:] or BENCHMARKS:
    with tempfile.TemporaryDirectory() as scratch:
        findings += BENCHMARKS[chosen](Path(scratch))
print("", *findings, sep="\n")
