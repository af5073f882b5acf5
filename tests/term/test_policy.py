import re
from datetime import datetime

import pytest

from grader.classroom.policy import EXAMPLE
from grader.tables.values import moment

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
        ('[[overrides]]\nstudent = 11\npoints = 21\nreason = "x"', "above 20"),
        (LATE + "[extensions]\nNobody = 2026-12-09", "no student or team 'Nobody'"),
    ],
)
def test_a_slip_in_the_policy_stops_an_export(term, run, policy, cause):
    assert re.search(f"policy.toml: .*{cause}", term.policy(policy, code=2))
    assert cause in run("export", "--format", "csv", "--to", "m.csv", code=2)


def test_the_example_works_once_uncommented(term):
    example = re.sub(r"(?m)^# (?=\[|\S+ =|\")", "", EXAMPLE.read_text("utf-8"))
    example = example.replace("a_task", "solve").replace("Sample Student", "11")
    term.policy(example.replace("README", "13"))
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
    assert moment(text) == datetime(2026, 12, 1, 23, 59)


@pytest.mark.parametrize("text", ["1/12/2026 10:00", "décembre 2026", "23:59", "soon", ""])
def test_what_is_not_one_date(text):
    with pytest.raises(ValueError, match="2026-11-30 23:59"):
        moment(text)
