import json
import math
import os
from contextlib import closing
from datetime import datetime
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics
from sklearn.linear_model import LogisticRegression

from grader.core.errors import UsageError
from grader.features.challenge.data import read_data
from grader.features.challenge.risks import auc, quadratic, zero_one
from grader.features.challenge.rules import rules_of
from grader.marks.gradebook.store import Store

PUBLIC = Path("out/challenge/public")


@pytest.fixture
def run(run_here):
    return run_here


@pytest.fixture
def send(run):
    """Hand in one file, and return its entry if it is new."""

    def send(team, content, *options, name="p.csv"):
        (folder := Path("inbox", team)).mkdir(parents=True, exist_ok=True)
        text = content if isinstance(content, str) else content.to_csv(index=False)
        (folder / name).write_text(text, "utf-8")
        entries = json.loads(run("challenge collect inbox --json", *options))["entries"]
        return entries[0] if entries else None

    return send


@pytest.fixture
def example(run):
    run("challenge new --generate regression --rows 12 --seed 0")
    return pd.read_csv(PUBLIC / "example.csv").assign(prediction=[0.5, -1.25, 2, 0, 1, 3])


@given(st.lists(st.tuples(st.sampled_from([-1, 1]), st.integers(-2, 2)), max_size=30))
def test_the_risks_are_scikit_learns(pairs):
    y, guess = np.transpose([(-1, 0), (1, 0), *pairs])
    assert zero_one.risk(y, guess) == pytest.approx(metrics.zero_one_loss(y, guess))
    assert quadratic.risk(y, guess) == pytest.approx(metrics.mean_squared_error(y, guess))
    assert auc.risk(y, guess) == pytest.approx(1 - metrics.roc_auc_score(y, guess))


def test_a_team_that_probes_climbs_the_public_board_and_falls_on_the_private(run, send):
    run(
        "challenge new --generate classification --rows 1200",
        "--public-share=0.05",
        "--per-day=1000",
        "--seed=1",
    )
    train, test = pd.read_csv(PUBLIC / "train.csv"), pd.read_csv(PUBLIC / "test.csv")
    model = LogisticRegression().fit(train.filter(like="x"), train.y)
    send("learner", test[["id"]].assign(prediction=model.predict(test.filter(like="x"))))

    (folder := Path("inbox/prober")).mkdir()
    for row in range(len(test)):  # a flip that lowers the risk has found a public label
        flipped = np.where(np.arange(len(test)) == row, -1, 1)
        test[["id"]].assign(prediction=flipped).to_csv(folder / f"{row}.csv", index=False)
    risks = [e["public"] for e in json.loads(run("challenge collect inbox --json"))["entries"]]
    found = test[["id"]].assign(prediction=np.where(risks < np.median(risks), -1, 1))
    assert send("prober", found, name="last.csv")["public"] == 0
    board = (PUBLIC / "index.html").read_text("utf-8")
    assert board.index("prober") < board.index("learner")
    assert "Private risk" not in board

    learner, prober = json.loads(run("challenge close --json"))["ranking"]
    assert (learner["team"], prober["team"], prober["submissions"]) == ("learner", "prober", 601)
    assert learner["private"] < 0.35 and prober["private"] > 0.4
    chance = math.sqrt((1 / 30 + 1 / 570) * math.log(2 * 602 / 0.05) / 2)
    board = (PUBLIC / "index.html").read_text("utf-8")
    assert f"up to {chance:.3f}" in board
    assert f">≈ {learner['private'] - learner['public']:+.4f}<" in board
    assert f">{prober['private']:+.4f}<" in board
    assert "closed" in run("challenge collect inbox", code=2)

    run("challenge close --full 0 --zero 0.5")
    run("export challenge --format csv --to marks.csv")
    assert pd.read_csv("marks.csv").mark[0] == pytest.approx(
        20 * (1 - 2 * learner["private"]), abs=0.005
    )


@pytest.mark.parametrize(
    "save",
    [
        lambda table: table.iloc[::-1].to_csv(),
        lambda table: table.set_index("id").rename_axis(None).to_csv(),
        lambda table: (
            table.rename(columns={"id": "ID", "prediction": 0}).astype(float).to_csv(index=False)
        ),
        lambda table: (
            "\ufeffÉquipe 1\r\n\r\n" + table.iloc[:, ::-1].to_csv(sep=";", decimal=",", index=False)
        ),
    ],
)
def test_a_file_scores_the_same_however_it_is_saved(example, send, save):
    assert send("a", example)["public"] == send("b", save(example))["public"] > 0


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("8,2.0\n", "", "lacks the id 8, which is on line 4 of test.csv"),
        ("8,", "7,", "line 4: the id 7 is on line 3 too"),
        ("8,", "80,", "line 4: '80' is not an id"),
        ("2.0", "inf", "line 4: 'inf' is not a finite number"),
        ("2.0", "", "line 4: '' is not a finite"),
        ("2.0", "2,5", "line 4 has more cells"),
        ("2.0", '"2.0', "line 4 opens a quote"),
        ("id,prediction\n", "", "no header row"),
        ("id,", "PK\3\4", "save it as CSV"),
    ],
)
def test_a_refusal_names_its_line_and_spares_the_quota(example, send, old, new, cause):
    assert cause in send("a", example.to_csv(index=False).replace(old, new))["refusal"]
    assert all(send("a", example.assign(prediction=k))["public"] for k in (1, 2))


def test_the_quota_is_a_teams_and_follows_the_zone(example, send, run):
    Path("teams.csv").write_text("student,team\na,One\nb,One")
    run("roster challenge teams.csv")

    def at(team, k, time):
        return send(team, example.assign(prediction=k), "--at", time, name=f"{k}.csv")

    assert at("a", 1, "2026-06-01 00:00")["public"]
    assert at("b", 1, "2026-06-01 09:00") is None
    assert "same file" in send("a", example.assign(prediction=1), name="copy.csv")["refusal"]
    assert at("b", 2, "2026-06-01 10:00")["public"]
    assert "quota of 2" in at("a", 3, "2026-06-01T21:59:00Z")["refusal"]
    last = at("a", 4, "2026-06-01T22:00:00Z")  # midnight in Paris
    (team,) = json.loads(run("challenge close --json --zero 100"))["ranking"]
    assert (team["team"], team["submissions"], team["public"]) == ("One", 3, last["public"])
    assert list(pd.read_csv("out/challenge/marks.csv").mark) == [20, 20]


def test_closing_again_forgets_a_file_that_is_no_longer_its_teams_last(example, send, run):
    send("a", example.assign(prediction=0), "--at", "2026-06-01")
    send("b", example.assign(prediction=99), "--at", "2026-06-02")
    run("challenge close --zero 100")
    assert list(pd.read_csv("out/challenge/marks.csv").mark) == [20, 0]
    Path("teams.csv").write_text("student,team\na,One\nb,One")
    run("roster challenge teams.csv")
    run("challenge close --full 0 --zero 100")
    marks = pd.read_csv("out/challenge/marks.csv")
    assert (list(marks.mark), list(marks.upload)) == ([0, 0], ["b", "b"])


@pytest.mark.parametrize("options", ["--full 100", "--full 2 --zero 1"])
def test_a_scale_that_would_give_everyone_zero_closes_nothing(example, send, run, options):
    send("a", example)
    assert "must be a lower risk" in run(f"challenge close {options}", code=2)
    assert send("b", example)["public"]


def test_file_times(example, run):
    Path("inbox/a").mkdir(parents=True)
    for name, day in {"w": 2, "x": 1, "y": 1, "z": 1}.items():
        example.assign(prediction=ord(name)).to_csv(path := f"inbox/a/{name}.csv")
        os.utime(path, (0, datetime(2020, 1, day, 12).timestamp()))
    entries = json.loads(run("challenge collect inbox --file-times --json"))["entries"]
    assert [e["file"][0] for e in entries if not e["refusal"]] == ["x", "y", "w"]
    assert "New files: 0" in run("challenge collect inbox --file-times")


@pytest.mark.parametrize("risk", ["0-1", "auc"])
def test_nothing_that_students_see_depends_on_a_private_label(run, send, risk):
    def seen(labels, out):
        pd.DataFrame({"id": range(60), "row": range(60), "kind": labels}).to_csv("d.csv", sep=";")
        run(f"challenge new --data d.csv --label Kind --risk {risk} --seed 3 --out {out}")
        said = send(
            "<b>", pd.read_csv(f"{out}/public/example.csv"), "--out", out, "--at", "2026-01-01"
        )
        return said, {path.name: path.read_bytes() for path in Path(out, "public").iterdir()}

    labels = np.array(["cat", "dog"] * 30)
    first = seen(labels, "one")
    with closing(Store(Path("one"))) as book:
        private = pd.read_csv("one/public/test.csv").row[~np.array(rules_of(book).is_public)]
    labels[private] = np.where(labels[private] == "cat", "dog", "cat")
    assert seen(labels, "two") == first
    assert first[0]["public"] and first[1]["test.csv"].startswith(b"id,row\n")


@pytest.mark.parametrize(
    ("text", "inputs", "labels"),
    [
        ("x;y\n1 250,5;2\u202f000\n980;-1\xa0234\xa0567", [1250.5, 980], [2000, -1234567]),
        ("x;y\n1,250;0,125\n2,5;3,125", [1.25, 2.5], [0.125, 3.125]),
        ("x;y\n7,5 %;1\n110%;2", [0.075, 1.1], [1, 2]),
        ('x,y\n"Two\nlines, or so",1\nOne,2', ["Two\nlines, or so", "One"], [1, 2]),
        ("Y,y\n1,2\n3,4", [1, 3], [2, 4]),
        ("firm,y\nTotal,1\nTotal,2", ["Total", "Total"], [1, 2]),
    ],
)
def test_labelled_rows(tmp_path, text, inputs, labels):
    (path := tmp_path / "d.csv").write_text(text, "utf-8")
    data = read_data(path, "y")
    assert (data.inputs, data.labels) == ([[x] for x in inputs], labels)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('x,y\n1,980\n2,"1,250"', "cell B3: '1,250' may have a thousands separator"),
        ('x,y\n"1,234,567.5",1\n0.5,2', "cell A2: '1,234,567.5' may have"),
        ("id,x,y\n1,5,1\n2,6,2\nTotal,11,3", "cell A4: 'Total' looks like a summary"),
        ('x,y\n"a,1\nb,2\nc",3', "cell A2 holds 'b,2'"),
        ("x,y\n#REF!,1\n2,2", "cell A2 holds the error"),
        ("x,y,y\n1,2,2\n3,4,4", "2 columns named 'y'"),
    ],
)
def test_labelled_rows_that_could_be_misread(tmp_path, text, cause):
    (path := tmp_path / "d.csv").write_text(text, "utf-8")
    with pytest.raises(UsageError, match=cause):
        read_data(path, "y")


def test_labelled_rows_on_two_tabs(tmp_path):
    with pd.ExcelWriter(path := tmp_path / "d.xlsx") as book:
        for tab in ("train", "test"):
            pd.DataFrame({"x": [1], "y": [2]}).to_excel(book, sheet_name=tab)
    with pytest.raises(UsageError, match=r"tab 'train' and .*tab 'test' both have"):
        read_data(path, "y")


def test_the_instructors_own_risk(run, send):
    Path("mine.py").write_text("def risk(y, prediction): return abs(prediction).max()")
    run("challenge new --generate regression --rows 12 --risk mine.py")
    assert (PUBLIC / "risk.py").read_text() == Path("mine.py").read_text()
    assert send("a", pd.read_csv(PUBLIC / "example.csv").assign(prediction=-7))["public"] == 7
    run("challenge close")
    assert "Hoeffding" not in (PUBLIC / "index.html").read_text("utf-8")


@pytest.mark.parametrize("command", ["challenge close", "report challenge"])
def test_there_is_no_challenge_yet(run, command):
    assert "make one with `grader challenge new`" in run(command, code=2)
    assert not Path("out").exists()


def test_the_seed_is_secret_by_default(run):
    for out in "ab":
        run("challenge new --generate classification --rows 12 --out", out)
    assert Path("a/public/test.csv").read_text() != Path("b/public/test.csv").read_text()
    assert "already holds" in run("challenge new --generate regression --out a", code=2)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--data d.csv", "--risk"),
        ("--data d.csv --risk 0-1 --label z", "'z' of --label"),
        ("--data d.csv --risk 0-1 --label gap", "cell C3: '' is not a finite"),
        ("--data d.csv --risk quadratic", "needs numbers"),
        ("--data d.csv --risk hinge", "or a Python file"),
        ("--generate regression --risk auc", "two classes"),
        ("--generate regression --timezone Paris", "time zone"),
        ("--generate regression --public-share 1", "at least 2"),
    ],
)
def test_unusable_settings(run, options, cause):
    Path("d.csv").write_text("x,y,gap\n1,a,1\n2,b,\n" + "3,a,1\n" * 10)
    assert cause in run(f"challenge new {options}", code=2)
    assert not Path("out").exists()


def test_a_challenge_is_not_replayed(example, run_here):
    assert "no code to run" in run_here("replay challenge a", code=2)
