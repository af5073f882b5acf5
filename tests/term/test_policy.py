import re
from datetime import datetime, timedelta, timezone
from pathlib import Path

import pytest

from grader.marks.classroom.policy import example
from grader.marks.tables.values import moment

LATE = 'deadline = "30 novembre 2026 23h59"\npenalty_per_day = 0.5\n'


@pytest.mark.parametrize(
    ("policy", "elise", "noe"),
    [
        ("", "20", "4.5"),
        ("scale = 100", "100", "22.5"),
        ('dropped = ["own_solve"]', "20", "5.63"),  # 2.25 of 8
        ("[weights]\nquadruple = 11", "20", "12.25"),
        (LATE, "20", "3.5"),  # a day and 11 minutes make two days
        (LATE + "max_penalty = 0.75", "20", "3.75"),
        (LATE.replace("0.5", "9"), "20", "0"),
        (LATE + '[extensions]\n"noe@example.org" = 2026-12-01', "20", "4"),
        (LATE + 'grace_minutes = 15\n[extensions]\n12 = "2026-12-01 23:59"', "20", "4.5"),
        (LATE + '[[overrides]]\nstudent = 12\npoints = 9\nreason = "Oral."', "20", "9"),
        (
            '[[overrides]]\nstudent = "Noé Spécimen"\ntask = "solve"\npoints = 1\nreason = "x"',
            "20",
            "6.5",
        ),
        (
            '[[overrides]]\nstudent = 11\ntask = "solve"\npoints = 0.999\nreason = "x"',
            "19.99",
            "4.5",
        ),
    ],
)
def test_the_policy_applies_without_grading(term, run, policy, elise, noe):
    run("roster", "notes.csv")
    term.mark_all()
    term.policy(policy)
    assert term.marks() == {"11": elise, "12": noe, "13": "", "14": ""}
    assert f'"total">{noe} / ' in term.page("12")


def test_a_bonus_stops_at_the_scale(term, run):
    term.mark_all()
    run("import", term.write("bonus.csv", "student,extra\n11,1\n12,1"))
    assert term.marks() == {"11": "20", "12": "6.5", "13": ""}


def test_an_extension_granted_in_moodle_counts(term, run, tmp_path):
    granted = '"Prolongation accordée jusqu’au\xa0: mercredi 2 décembre 2026, 12:00 - Noté"'
    text = (tmp_path / "notes.csv").read_text("utf-8")
    run("roster", term.write("new.csv", re.sub("Remis[^,]*retard[^,]*", granted, text)))
    term.policy(LATE)
    assert term.marks("days_late")["12"] == "0"


def test_an_unknown_time_costs_nothing_and_is_flagged(term):
    assert "no time of submission" in term.policy(LATE)
    assert (term.marks("penalty")["12"], term.marks("flags")["12"][:7]) == ("0", "No time")


@pytest.mark.parametrize(
    ("policy", "cause"),
    [
        ("scale = 20,5", "line 1"),
        ("scal = 10", "scal"),
        ('dropped = ["triple"]', "'triple' is no task"),
        ("[weights]\ndouble = -1", "weights"),
        ("penalty_per_day = 1", "needs a `deadline`"),
        ('deadline = "01/12/2026"', "ambiguous"),
        ("[[overrides]]\nstudent = 11\npoints = 1", "reason"),
        ('[[overrides]]\nstudent = 11\npoints = 1\nreason = " "', "needs a reason"),
        ('[[overrides]]\nstudent = 11\npoints = 21\nreason = "x"', "above 20"),
        (LATE + "[extensions]\nNobody = 2026-12-09", "no student or team 'Nobody'"),
    ],
)
def test_a_slip_in_the_policy_stops_an_export(term, run, policy, cause):
    assert re.search(f"policy.toml: .*{cause}", term.policy(policy, code=2))
    assert cause in run("export", "--format", "csv", "--to", "m.csv", code=2)


def test_the_example_works_once_uncommented(term):
    policy = re.sub(r"(?m)^# (?=\[|\S+ =|\")", "", example("en").decode())
    policy = policy.replace("a_task", "solve").replace("Sample Student", "11")
    term.policy(policy.replace("README", "13"))
    assert term.marks("solve") == {"11": "0.5", "12": "0"}


@pytest.mark.parametrize(
    "text",
    [
        "mardi 1 décembre 2026, 23:59",
        "Tuesday, 1 December 2026, 11:59 PM",
        "le 1er déc. 2026 à 23h59",
        "2026-12-01T23:59:00+01:00",
        "2026/12/01",
    ],
)
def test_dates(text):
    offset = timezone(timedelta(hours=1)) if "+" in text else None
    assert moment(text) == datetime(2026, 12, 1, 23, 59, tzinfo=offset)


@pytest.mark.parametrize("text", ["1/12/2026 10:00", "décembre 2026", "23:59", "soon", ""])
def test_what_is_not_one_date(text):
    with pytest.raises(ValueError, match="2026-11-30 23:59"):
        moment(text)


@pytest.mark.parametrize(
    "clock",
    [
        "deadline = 2026-11-30T23:59:00+01:00",
        'deadline = "2026-11-30 22:59 UTC"',
        'deadline = "30 novembre 2026 23:59 UTC+1"',
        'deadline = "2026-11-30 23:59 CET"',
        'deadline = "2026-11-30"\ntimezone = "Europe/Paris"',
    ],
)
def test_offsets_count(term, run, clock):
    times = "student,submitted\n11,2026-12-01T00:30:00+02:00\n12,2026-11-30T23:30:00Z"
    run("roster", term.write("times.csv", times))
    term.policy(f"{clock}\npenalty_per_day = 1")
    assert term.marks("days_late") == {"11": "0", "12": "1", "13": "0"}


def test_a_policy_that_was_emptied_is_noticed(term):
    assert "policy.toml is empty, so no deadline or override applies" in term.policy("")


def test_the_clock_is_never_guessed_in_silence(term, run):
    run("roster", term.write("times.csv", "student,submitted\n12,2026-12-01T00:30:00Z"))
    assert "add a line such as timezone" in term.policy(LATE, code=2)
    assert term.marks("penalty")["12"] == "0"
    assert "not a time zone" in term.policy(LATE + 'timezone = "Paris"', code=2)

    (term.out / "policy.toml").unlink()
    run("roster", term.write("times.csv", "student,submitted\n12,2026-11-30 23:30"))
    in_utc = "deadline = 2026-11-30T22:59:00Z\n"
    assert "read in the deadline's, UTC" in term.policy(in_utc)
    term.policy(in_utc + 'timezone = "Europe/Paris"')
    assert term.marks("days_late")["12"] == "0"


def test_the_deadline_shows_the_order_of_an_extensions_date(term, run):
    run("roster", "notes.csv")
    term.policy('deadline = "30/11/2026"\n[extensions]\n12 = "01/12/2026"')
    assert term.marks("days_late")["12"] == "1"


def test_a_student_sees_one_score_for_an_overridden_task(term, run):
    term.mark_all()
    term.policy('[[overrides]]\nstudent = 12\ntask = "double"\npoints = 0.5\nreason = "Nearly."')
    page, text = term.page("12"), (term.out / "feedback/12/feedback.txt").read_text("utf-8")
    for shown in (page, text):
        assert "0.5 / 1" in shown and "0.25 / 1" not in shown
        assert "Automatic score: 1.5 / 8" in shown and "set this mark: Nearly." in shown
    assert "add up to 2.5 / 10, which makes 5 / 20." in page
    run("export", "--format", "moodle", "--worksheet", "notes.csv", "--to", "up.csv")
    assert "Automatic score: 1.5 / 8" in Path("up.csv").read_text("utf-8")
