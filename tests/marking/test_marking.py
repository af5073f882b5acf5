"""A marker's keys, and the marks that they make."""

import pytest

PROOF = "It distributes over a sum, so it is linear."


def test_each_key_marks_a_group_and_moves_on(me, lab):
    me.go("a/lab/proof/next")
    screens = []
    for key in "0122":
        screens.append(me.students)
        me.press(key)
    assert screens == [{"cyd", "dee"}, {"ann", "bob"}, {"eve"}, {"fay"}]
    assert lab.points("proof") == {"cyd": 0, "dee": 0, "ann": 4, "bob": 4, "eve": 2, "fay": 2}
    assert "6 / 6" in me.text
    assert me.press("Enter").students == {"dee"}  # the next question


def test_a_screen_holds_one_answer_with_its_verdict_and_no_name(me):
    shown = me.open("proof", "ann").page.select_one("main").get_text(" ")
    assert PROOF in shown and "✓ double" in shown
    assert not any(word in shown for word in ("Prove that", "Cakes", "return"))
    assert "Prove that doubling is linear." in me.page.find(id="question").get_text()
    assert "By distributivity" in me.page.find(id="model").get_text()
    for student in ("ann", "eve", "fay"):
        for item in ("proof", "double"):
            assert f"-{student}" not in me.open(item, student).response.text
        assert f"-{student}" not in me.open("proof", student).press("w").response.text
    assert "sample-fay" in me.press("n").text and "by-fay.pdf" in me.text


def test_one_who_is_unticked_comes_next(me, lab):
    assert me.open("proof", "ann").press("1", but=["bob"]).students == {"bob"}
    assert lab.points("proof") == {"ann": 4}


def test_undo_takes_back_each_step_in_turn(me, lab):
    me.open("proof", "ann").press("1")
    me.open("proof", "ann").press("2")
    me.open("essay", "eve").press("1")
    assert me.press("u").students == {"eve"} and lab.points("essay") == {}
    assert me.press("u").students == {"ann", "bob"} and lab.points("proof") == {"ann": 4, "bob": 4}
    me.press("u")
    assert lab.points("proof") == {} and "nothing to undo" in me.press("u").text


def test_a_comment_a_deduction_and_a_level_change_everywhere(me, lab):
    me.open("proof", "ann").press("c", text="Say *why* $2x$ is.", deduction="0,5").press("1")
    me.open("proof", "eve").press("a").press("2")
    assert lab.points("proof") == {"ann": 3.5, "bob": 3.5, "eve": 1.5}
    me.go("a/lab/proof/rubric").click("Save", text="Say **how** $2x$ is.", deduction="3")
    assert lab.points("proof") == {"ann": 1, "bob": 1, "eve": 0}
    me.click("Save the points", points=["4", "3,5", "0"])
    assert lab.points("proof") == {"ann": 1, "bob": 1, "eve": 0.5}
    assert lab.mark("eve").comments == ("proof: Say **how** $2x$ is. (−3)",)

    lab.book.report(jobs=1)
    page = (lab.out / "lab/feedback/sample-ann/feedback.html").read_text("utf-8")
    beside = page.partition('id="on-proof"')[2].partition("</section>")[0]
    assert all(text in beside for text in (PROOF, "<strong>how</strong>", "<math", "−3", "1 / 4"))
    assert "Cakes" not in beside

    me.go("a/lab/proof/rubric").click("Remove")
    assert lab.points("proof") == {"ann": 4, "bob": 4, "eve": 3.5}


def test_a_level_follows_an_edit_of_the_assignment_or_waits(me, lab):
    me.open("proof", "eve").press("2")
    source = (lab.folder / "lab.py").read_text()
    for level, points in [
        ("3: Half of it.", {"eve": 3}),
        ("2: Some.", {"eve": 2}),
        ("1: A bit.", {}),
    ]:
        (lab.folder / "lab.py").write_text(source.replace("2: Half of it.", level))
        assert lab.points("proof") == points
    assert "its level has left the rubric" in lab.mark("eve").reason


def test_a_level_is_not_taken_for_another_that_now_has_its_points(me, lab):
    me.open("proof", "eve").press("2")
    me.go("a/lab/proof/rubric").click("Save the points", points=["4", "3", "0"])
    me.open("proof", "ann").press("2")
    source = (lab.folder / "lab.py").read_text().replace("2: Half of it.", "2: A half.")
    (lab.folder / "lab.py").write_text(source)
    assert lab.points("proof")["ann"] == 3  # a mended word keeps the points given here
    (lab.folder / "lab.py").write_text(source.replace("2: A half.", "3.5: Most.\n### 3: A little."))
    assert lab.points("proof") == {}


def test_a_comment_that_was_typed_goes_with_the_level(me, lab):
    me.open("proof", "eve").press("1", text="Short.", deduction="1")
    assert lab.points("proof") == {"eve": 3}


def test_a_comment_leaves_a_sheet_its_mark(me, lab):
    for points in (3, 4):
        (sheet := lab.folder / "sheet.csv").write_text(f"student,proof\nsample-eve,{points}\n")
        lab.book.import_sheets(sheet)
        me.open("proof", "eve").press("c", text="Short.", deduction="1")
        assert f"{points - 1} / 4 sheet.csv" in me.text


def test_what_a_partner_wrote_is_shown(me, lab):
    (teams := lab.folder / "teams.csv").write_text("student,team\nsample-fay,A\nsample-eve,A\n")
    lab.book.roster(teams)
    assert "handed in different files" in me.open("proof", "eve").text and "is a line" in me.text


@pytest.mark.parametrize("typed", ["5", "-1", "nan", "two", ""])
def test_points_out_of_range_are_refused(me, lab, typed):
    assert me.open("proof", "eve").press("p", points=typed).status == 422
    assert lab.points("proof") == {}
    me.open("proof", "eve").press("p", points="1,25")
    assert lab.points("proof") == {"eve": 1.25}


def test_a_flag_reaches_the_lecturer(me, other, lab):
    other.open("proof", "eve").press("f", note="Is this enough?")
    assert "Left to mark: 5" in me.go("a/lab/").text
    assert "Is this enough?" in me.click("⚑ The proof").text
    assert "A marker flagged proof: Is this enough?" in lab.mark("eve").flags
    me.press("f")
    assert lab.mark("eve").flags == ()


def test_code_that_fails_alike_gets_one_credit(me, lab):
    assert me.go("a/lab/double/next").students == {"cyd", "dee"}
    assert "x * x" in me.page.get_text() and "x**2" in me.page.get_text()
    assert me.press("c", text="That is the square.").press("4").students == {"eve"}
    me.press("0")
    assert lab.points("double") == {"ann": 4, "bob": 4, "cyd": 1, "dee": 1, "eve": 0, "fay": 4}

    lab.hand_in("cyd", "Now a proof.", "Soup.", "x * x")
    lab.hand_in("dee", "", "", "x**3")
    lab.grade()
    assert [lab.points("double")[student] for student in ("cyd", "dee")] == [1, 0]
    assert any("earlier code" in flag for flag in lab.mark("dee").flags)
    lab.hand_in("cyd", "Now a proof.", "Soup.", "2 * x")
    lab.grade()
    assert lab.points("double")["cyd"] == 4 and lab.mark("cyd").comments == ()


def test_a_new_upload_keeps_the_marks_of_unchanged_answers(me, lab):
    me.open("proof", "eve").press("c", text="Good.").press("1")
    me.open("essay", "eve").press("1")
    lab.hand_in("eve", "Because $2x$ is a line.", "Marmalade.")
    lab.grade()
    mark = lab.mark("eve")
    assert mark.points == {"double": 4, "proof": 4, "essay": None} and mark.mark is None
    assert mark.comments == ("proof: Good.",)
    me.open("essay", "eve")
    assert "changed since it was given 2 / 2" in me.text
    assert [me.page.select_one(kind).text for kind in (".removed", ".added")] == [
        "- Jam.",
        "+ Marmalade.",
    ]
    me.press("0")
    assert lab.mark("eve").mark == 16


def test_a_changed_report_brings_its_answers_back(me, lab):
    me.open("proof", "fay").press("1")
    (lab.folder / "class/sample-fay/by-fay.pdf").write_bytes(b"%PDF damaged")
    lab.grade()
    assert lab.points("proof") == {}
    assert "These files cannot be shown here" in me.open("proof", "fay").text


def test_an_upload_that_arrives_under_a_marker_takes_no_mark(me, lab):
    me.open("proof", "eve")
    lab.hand_in("eve", "Something else.", "Jam.")
    lab.grade()
    assert me.press("1").status == 409 and "Something else." in me.text
    assert lab.points("proof") == {}


def test_two_markers_never_overwrite_each_other_in_silence(me, other, lab):
    assert me.go("a/lab/proof/next").students != other.go("a/lab/proof/next").students
    me.open("proof", "eve")
    assert "Also open on the screen of lecturer" in other.open("proof", "eve").text
    other.press("2")
    assert me.press("1").status == 409 and lab.points("proof") == {"eve": 2}
    me.press("1")  # now in full knowledge
    assert "someone has changed it" in other.press("u").text and lab.points("proof") == {"eve": 4}
    assert all(
        name in me.open("proof", "eve").page.details.text for name in ("Sample M", "lecturer")
    )


def test_two_edits_of_a_comment_do_not_cross(me, other, lab):
    me.open("proof", "eve").press("c", text="First.").press("e")
    other.go("a/lab/proof/rubric").click("Save", text="Second.")
    assert "Nothing was saved" in me.click("Save", text="Third.").text
    assert lab.mark("eve").comments == ("proof: Second.",)


def test_each_markers_mean_counts_the_marks_that_they_gave(me, other):
    other.open("proof", "ann").press("1")
    other.open("proof", "eve").press("0")
    me.open("proof", "fay").press("2")
    me.open("proof", "eve").press("c", text="A comment does not make it mine.")
    me.open("proof", "ann").press("2").press("u")
    assert "4 / 6 2 (1) 2.67 (3)" in me.go("a/lab/").text


def test_sheets_and_pages_meet(me, lab):
    (sheet := lab.folder / "sheet.csv").write_text("student,proof,essay\nsample-eve,3,1\n")
    lab.book.import_sheets(sheet)
    assert "3 / 4 sheet.csv" in me.open("proof", "eve").text
    me.press("2")
    assert "that mark is kept" in " ".join(lab.book.import_sheets(sheet).messages)
    assert lab.points("proof") == {"eve": 2}
    me.press("u")
    assert lab.points("proof") == {"eve": 3}

    me.open("proof", "ann").press("1")
    sheet.write_text("student,proof\nsample-ann,1\nsample-bob,4\n")
    with pytest.raises(Exception, match=r"4 for proof in grader serve \(lecturer\), and 1 in"):
        lab.book.import_sheets(sheet)
    lab.book.import_sheets(sheet, replace=True)
    assert lab.points("proof") == {"ann": 1, "bob": 4, "eve": 3}

    lab.hand_in("eve", "Because $2x$ is a line.", "Marmalade.")
    lab.grade()
    assert (lab.points("proof")["eve"], lab.points("essay")) == (3, {})


def test_students_who_become_a_team_are_settled_by_one_key(me, lab):
    me.open("essay", "ann").press("1")
    me.open("essay", "bob").press("0")
    (teams := lab.folder / "teams.csv").write_text("student,team\nsample-ann,A\nsample-bob,A\n")
    lab.book.roster(teams)
    assert lab.points("essay") == {} and "essay has " in me.open("essay", "ann").text
    me.press("1")
    assert lab.points("essay") == {"ann": 2, "bob": 2}


def test_a_report_is_shown_and_its_page_remembered(me):
    pictures = me.open("proof", "fay").page.select(".sheet img")
    assert len(pictures) == 3 and me.page.main["data-first"] == ""
    me.post(me.page.main["data-bookmark"], {"page": 1})
    assert me.open("essay", "fay").page.main["data-first"] == "1"  # where the last answer was
    me.post(me.page.main["data-bookmark"], {"page": 2})
    assert me.open("proof", "fay").page.main["data-first"] == "1"
    assert me.go(pictures[2]["src"]).response.data.startswith(b"\xff\xd8")


def test_stopping_brings_the_files_up_to_date(me, site, lab):
    me.open("proof", "eve").press("1")
    me.open("essay", "eve").press("1")
    assert "With a final mark: 1." in " ".join(site.books.close())
    assert "sample-eve,,graded,0,4,12,20" in (lab.out / "lab/marks.csv").read_text("utf-8-sig")


def test_every_page_is_in_french_too(me):
    me.open("proof", "eve").press("c", text="…").press("2")
    me.go().click("Français")
    for path, word in {
        "": "Devoirs",
        "a/lab/": "Exporter",
        "a/lab/proof/": "Historique",
        "a/lab/proof/rubric": "Niveaux",
        "a/lab/proof/next": "Annuler",
        "students/": "non noté",
        "markers": "correcteur",
        "nowhere": "Cette page n",
    }.items():
        assert word in me.go(path).text and me.page.html["lang"] == "fr"
