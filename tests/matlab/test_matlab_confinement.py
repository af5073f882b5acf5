"""Octave is confined as Python is. Each attempt is on a file or a server of the test's own."""

import socket

import pytest

pytestmark = pytest.mark.usefixtures("octave", "confined")


def tried(solving, attempt):
    """It answers rightly only if the attempt is refused."""
    guarded = f"done = false; try, {attempt}; catch, end\nx = A \\ b + done;"
    return solving(guarded).status


def test_the_probe_can_fail(solving):
    assert tried(solving, "done = fopen('mine.txt', 'w') > 0") == "failed"


def test_it_cannot_read_the_course_or_any_other_file(solving, toy, tmp_path):
    (canary := tmp_path / "canary").write_text("secret")
    for path in (toy.reference_file, toy.folder / "hidden.py", canary):
        assert tried(solving, f"done = ~isempty(fileread('{path}'))") == "passed"
    assert tried(solving, f"done = numel(readdir('{toy.root}')) > 0") == "passed"


def test_it_cannot_write_outside_its_folder(solving, tmp_path):
    assert tried(solving, f"done = fopen('{tmp_path}/made', 'w') > 0") == "passed"
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "attempt",
    ["done = system('true') == 0", "done = fork() >= 0", "exec('/bin/true')"],
)
def test_it_cannot_start_a_program(solving, attempt):
    assert tried(solving, attempt) == "passed"


def test_it_has_no_network(solving):
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        address = f"http://127.0.0.1:{server.getsockname()[1]}"
        assert tried(solving, f"urlread('{address}'); done = true") == "passed"
        with pytest.raises(BlockingIOError):
            server.accept()


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("exit(0)", "ended the process"),
        ("x = ones(3e4);", "MemoryError"),
        ("x = iterate(f, x, n);", "max_recursion_depth"),
        ("while true, end", "time limit of 3 s for one call"),
        ("for id = 3:9, try, fwrite(id, 1:99); fflush(id); end, end", "not an answer"),
        ("tpg_line('send', {'returned', {struct()}, 1});", "not an answer"),
    ],
)
def test_a_runaway_costs_its_own_task(grade, said, answers, body, cause):
    script = f"1;\nfunction x = iterate(f, x, n)\n{body}\nend\n{answers['solve']}"
    iterate, solve = grade({"tp.m": script}, ["iterate", "solve"]).tasks
    assert (iterate.score, solve.score) == (0, 1) and cause in said(iterate)
