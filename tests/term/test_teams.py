import pytest

from grader.core.grading.provenance import Provenance
from grader.core.results import SubmissionResult
from grader.marks.classroom.people import Person
from grader.marks.classroom.teams import Class
from grader.marks.gradebook.store import Record


def upload(student, name, files="same", score=1):
    fixed = {"course": "", "grader": "", "libraries": "", "seed": 0, "follow_through": True}
    result = SubmissionResult(
        student=student, name=name, status="graded", score=score, max_score=8, files=("a",)
    )
    return Record(hash(student), "", Provenance(upload=files, language="en", **fixed), result)


def moodle(id, name, team=""):
    return Person(id=id, name=name, team=team, platform="moodle")


def teams(*arguments):
    return {
        " ".join(person.id for person in team.members): team.upload and team.upload.result.student
        for team in Class(*arguments).teams
    }


def test_a_groups_number_is_not_a_students():
    people = [
        moodle("1", "A Sample", "G 1"),
        moodle("2", "B Sample", "G 1"),
        moodle("3", "C Sample", "G 2"),
    ]
    assert teams([upload("3", "G 1")], people, []) == {"1 2": "3", "3": None}
    assert teams([upload("3", "G 9")], people, []) == {"1 2": None, "3": None, "3+": "3"}


def test_older_moodle_gives_each_member_a_copy():
    copies = [upload("1", "Groupe A-Jean-Luc Exemple"), upload("2", "Groupe A-Jean-Paul Exemple")]
    people = [
        moodle("1", "Jean-Luc Exemple", "Groupe A"),
        moodle("2", "Jean-Paul Exemple", "Groupe A"),
    ]
    assert teams(copies, people, []) == teams(copies, [], []) == {"1 2": "1"}
    alone = [upload("1", "Jean-Luc Exemple"), upload("2", "Jean-Paul Exemple")]
    assert teams(alone, [], []) == {"1": "1", "2": "2"}


def test_namesakes_are_told_apart_by_id_and_never_guessed():
    people = [moodle("1", "A Sample"), moodle("2", "A Sample")]
    assert teams([upload("2", "A Sample")], people, []) == {"1": None, "2": "2"}
    assert teams([upload("a_sample", None)], people, []) == {
        "1": None,
        "2": None,
        "a_sample": "a_sample",
    }


def test_a_list_with_numbers_of_its_own_matches_by_name():
    own = [Person(id="1", name="Sample, B"), Person(id="2", name="Sample, C")]
    assert teams([upload("2", "B Sample"), upload("1", "Z Other")], [], own) == {
        "2": "2",
        "2+": None,
        "1": "1",
    }


@pytest.mark.parametrize(
    "listing",
    [
        "student,team\n11,A\n14,a\n",
        "Binômes 2026\n\nNOM;Prénom;Binôme\nEXEMPLE;Elise;1\nFictif;Loïc;1\n",
        "Étudiant 1;Étudiant 2\nelise@example.org;Loïc Fictif\n",
    ],
)
def test_whoever_uploads_each_member_gets_the_mark_and_the_feedback(term, run, listing):
    assert "Handed in nothing: Loïc Fictif (14)." in run("roster", "notes.csv")
    term.mark_all()
    assert "Handed in nothing" not in run("roster", term.write("teams.csv", listing))
    assert term.marks() == {"11": "20", "12": "4.5", "13": "", "14": "20"}
    assert "own_solve" in term.page("14")
    assert "Loïc Fictif" in (term.out / "feedback/14/feedback.txt").read_text("utf-8")


def test_two_uploads_are_flagged_and_the_policy_chooses(term, run):
    said = run("roster", term.write("teams.csv", "student,team\n11,A\n12,A\n13,\n"))
    assert "different uploads: 11 has the best score and counts, and 12 did not" in said
    assert term.marks("score") == {"11": "8", "12": "8", "13": ""}
    term.policy("ignored = [11]")
    assert term.marks("score") == {"11": "1.25", "12": "1.25", "13": ""}


def test_a_student_in_two_teams_is_refused(term, run):
    listing = term.write("teams.csv", "student,team\n11,A\n12,A\n11,B\n")
    assert "lines 2 and 4" in run("roster", listing, code=2)
