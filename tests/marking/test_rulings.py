"""The lecturer's pages: a student's term, overrides, extensions and downloads."""

import io

import pytest

LIST = "name,email,student number,submitted\n" + "".join(
    f"sample-{name},{name}@example.org,00{number},2026-12-02 10:00\n"
    for number, name in enumerate(["ann", "bob", "cyd", "dee", "eve", "fay", "gus"])
)


@pytest.fixture
def marked(me):
    for item in ("proof", "essay"):
        me.go(f"a/lab/{item}/next")
        while me.students:
            me.press("1")
    me.go("students/").click("Load a class list", list=(io.BytesIO(LIST.encode()), "list.csv"))
    return lambda: {row["email"][:3]: row["total"] for row in me.go("exports/term.csv").rows()}


def test_an_absence_waits_for_a_ruling(me, marked):
    assert marked() == {**dict.fromkeys(["ann", "bob", "fay"], "20"), "gus": ""} | dict.fromkeys(
        ["cyd", "dee", "eve"], "12"
    )
    assert me.go("students/").click("sample-gus").click("Count as 0", reason=" ").status == 422
    me.go("students/").click("sample-gus").click("Count as 0", reason="No word.")
    assert "Absent: No word." in me.text and marked()["gus"] == "0"
    me.go("students/").click("sample-gus").click("Remove")
    assert marked()["gus"] == ""


def test_overrides_and_extensions_go_into_the_policy(me, marked, lab):
    (path := lab.out / "lab/policy.toml").write_text(
        '# Mine.\ndeadline = "2026-12-01"\npenalty_per_day = 2\n'
    )
    (times := lab.folder / "times.csv").write_text(LIST.replace("name,", "student,", 1))
    lab.book.roster(times)
    assert marked()["eve"] == "10"

    def eve():
        return me.go("students/").click("sample-eve")

    eve().click("Extend", until="2026-12-03", reason='Ill, "badly".')
    assert marked()["eve"] == "12"
    for points in ("3", "2,5"):
        eve().click("Override", task="double", points=points, reason="Appeal.")
    assert marked()["eve"] == "17" and path.read_text().count("Appeal.") == 1
    assert all(text in me.go("a/lab/").text for text in ("Appeal.", 'Ill, "badly".'))
    assert "above 4 points" in eve().click("Override", task="double", points="5", reason="No.").text
    eve().click("Remove").click("Remove")
    assert marked()["eve"] == "10" and path.read_text().startswith("# Mine.")


def test_an_upload_is_given_to_its_owner(me, marked, lab):
    (lab.out / "students.csv").write_text(LIST.replace("sample-eve,", "Another Name,"))
    assert marked()["eve"] == ""
    options = me.go("students/").click("sample-eve").page.select("[name=owner] option")
    me.click("Save", owner=next(each["value"] for each in options if "eve@" in each.text))
    assert marked()["eve"] == "12"


def test_an_export_is_a_download_with_its_messages(me, marked):
    assert "with 6 marks" in me.go("a/lab/").click("Make the file", format="csv").text
    assert [row["mark"] for row in me.click("lab-marks.csv").rows()][:3] == ["20", "20", "12"]
    assert "Give --worksheet" in me.go("a/lab/").click("Make the file", format="moodle").text
    assert "20 / 20" in me.go("students/").click("sample-ann").click("student gets").text
