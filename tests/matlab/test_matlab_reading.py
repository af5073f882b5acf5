"""From files to definitions. Nothing here needs Octave."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from grader.core.matlab import syntax, wire
from grader.core.matlab.forms import Form, from_matlab, to_matlab
from grader.core.matlab.reading import definitions_of
from grader.core.matlab.rewriting import for_octave
from grader.core.matlab.work import read_work

PIECES = """function end if for arguments x f ( ) [ ] { } ' " . ... % %{ %} = == ; , @ \\ / ^
-1 'all' "a" sum classdef""".split()  # noqa: SIM905


def functions(text):
    found = definitions_of("tp.m", "1;\n" + text)
    return {d.name: syntax.text_of(d.tokens) for d in found if d.kind == "function"}


@pytest.mark.parametrize(
    "body",
    [
        "y = x(end) + x{end}(end-1);",
        "y = x'; z = 'end'; w = [x' 'function' x.'];",
        "disp('it''s the end') % end",
        'y = "end % if";',
        "%{\nfunction z = no()\n  %{\n  %}\nend\n%}",
        "y = 1 + ... end\n 2;",
        "if x, y = 1; else if x, y = 2; end, end",
        "s.end = 1; s.if = 2;",
        "disp end",
        "y = [1 2\n 3 4]'; y = 3.'; y = 2.^x;",
        "arguments\n x (1,:) double\nend\ny = 1;",
        "function nested()\nend",
        "try, y = 1; catch problem, y = 2; end\nswitch x\ncase {1, 2}\notherwise\nend",
        "do x--; until x < 0\nif x\nendif # Octave's own",
    ],
)
def test_a_function_ends_where_matlab_ends_it(body):
    found = functions(f"function y = f(x)\n{body}\nend\nplot(1)\nfunction g\nend\n")
    assert list(found) == ["f", "g"]
    assert found["f"].endswith("\nend") and found["f"].count("\n") == body.count("\n") + 2


@pytest.mark.parametrize(
    "first", ["y = 1;", "if x\ny = 1;\nend", "y = (1;\nend", "if x\nend\nend\nend"]
)
def test_functions_with_no_end_or_a_broken_one_leave_the_next_whole(first):
    found = functions(f"function [y, z] = f(x)\n{first}\nfunction g(x)\nif x, end\n")
    assert found["g"].strip() == "function g(x)\nif x, end"


@given(st.lists(st.sampled_from([*PIECES, " ", "\n", "\n"]), max_size=40).map("".join))
def test_any_text_is_read_and_keeps_its_lines(text):
    for definition in definitions_of("f.m", "function f\n" + text):
        before = syntax.text_of(definition.tokens)
        assert for_octave(definition, "\\/^").count("\n") == before.count("\n")
        assert definition.mentions >= definition.free_names


def test_variables_are_told_from_calls():
    code = "function [a, b] = f(c)\n[d, ~] = g(h); e(i).k = 1; for j = 1:n, l = @(m) m; end\nend"
    assert next(definitions_of("f.m", code)).free_names == {"g", "h", "i", "n"}


@given(
    arrays(float, array_shapes(min_dims=0, max_dims=3), elements=st.floats(-9, 9)), st.booleans()
)
def test_an_array_comes_back_as_it_went(array, turned):
    (form := Form()).learn(array)
    sent = wire.unpack(wire.pack(to_matlab(array, form, turned=turned)))
    back = from_matlab(sent, form, turned=turned)
    assert sent.ndim >= 2 and np.shape(back) == array.shape and np.array_equal(back, array)


@given(st.lists(st.sampled_from([0, 1, 2, 3, 4, 5, 6, 9, -1, 1e9, np.nan, np.inf]), max_size=12))
def test_a_forged_message_is_a_value_or_is_refused(numbers):
    try:
        value = wire.unpack(np.array(numbers, "<f8").tobytes())
    except ValueError:
        return
    assert np.size(value) <= len(numbers) if isinstance(value, np.ndarray) else value is not None


def chosen(toy, files):
    work = read_work(toy, {name: text.encode() for name, text in files.items()})
    return {task: answer.file for task, answer in work.answers.items() if answer.program}, work


def test_a_stub_never_displaces_an_answer(toy, answers):
    stub = "function x = solve(A, b)\n% Solve.\n  error('To be written.');\nend\n"
    files, work = chosen(toy, {"solve.m": stub, "tp.m": "clc\n" + answers["solve"]})
    assert files == {"solve": "tp.m"} and not work.rivals()


def test_of_two_versions_the_later_counts_and_is_flagged(toy, answers):
    other = answers["solve"].replace("A \\ b", "inv(A) * b")
    files, work = chosen(toy, {"v2/solve.m": answers["solve"], "v10/solve.m": other})
    assert files == {"solve": "v10/solve.m"}
    assert work.rivals() == {("v10/solve.m", "v2/solve.m"): ["solve"]}


def test_each_task_is_read_in_the_language_that_answers_it(toy, answers):
    python = "def double(x): return 2 * x\ndef solve(A, b): raise NotImplementedError\n"
    files, _ = chosen(toy, {"tp.py": python, "solve.m": answers["solve"]})
    assert files == {"double": "tp.py", "solve": "solve.m"}


def test_a_function_under_a_near_name_is_pointed_out(toy):
    _, work = chosen(toy, {"OwnSolve.m": "function x = OwnSolve(A, b)\nx = b;\nend"})
    assert str(work.answers["own_solve"].misplaced) == "OwnSolve.m, line 1"


def test_a_damaged_live_script_is_named(toy):
    _, work = chosen(toy, {"tp.mlx": "PK not a zip"})
    assert "tp.mlx cannot be read as a live script" in work.unreadable[0]
