"""The toy's checks, on answers in Matlab."""

import pytest

pytestmark = pytest.mark.usefixtures("octave")

SCRIPT = "%% Élève\nclear all; close all; clc\nx = input('n ?');\nwhile true, plot(x), end\n"


def test_one_function_in_each_file_gets_full_marks(grade, answers):
    row = grade({f"work/{task}.m": text for task, text in answers.items()})
    assert (row.score, row.flags, row.notes) == (8, (), ())
    assert not any(task.notes for task in row.tasks)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252"])
def test_a_script_with_experiments_is_read_in_any_encoding(mark, answers, encoding):
    function = answers["solve"].replace("x = A", "disp('résolu à l''œil') % é\n  x = A")
    script = (SCRIPT + function).replace("\n", "\r\n").encode(encoding)
    assert mark({"tp.m": script}, "solve").status == "passed"


def test_a_live_script_is_graded_and_its_lines_are_those_of_its_code(mark, said, live_script):
    def marked(line):
        code = f"function x = solve(A, b)\n  {line}\nend"
        parts = ("title", "TP"), ("code", "clc\nx = 1;"), ("text", "end"), ("code", code)
        return mark({"tp.mlx": live_script(*parts)}, "solve")

    assert marked("x = A \\ b;").status == "passed"
    assert "at tp.mlx, line 4:  x = A(99, 99);" in said(marked("x = A(99, 99);"))


@pytest.mark.parametrize(
    "body",
    [
        "x = (A \\ b)';",
        "x = b / A';",  # it takes b as a row
        "x = sparse(A) \\ sparse(b);",
        "x = A \\ b\nfprintf(2, 'x'); warning('w'); fclose('all'); clear functions; clc",
        "x = A \\ b; h = plot(x); h.LineWidth = 2; drawnow; pause(60); close all",
        "x = A \\ b * sum(ones(2), 'all') / max(4 * ones(2), [], \"all\");",
        "name = 'direct'; if name == \"iterative\", x = 0; else, x = A \\ b; end",
        "arguments\n A (:,:) double {mustBeReal}\n b (:,1) double\nend\nx = A \\ b;",
        "x = quadprog(A' * A, -A' * b, [], [], [], [], -1e3 * ones(size(b)));",
        "x = A \\ b * pdist2(0, 1, 'cityblock') * mink([3 1 2], 1) * normcdf(inf);",
        "x = A \\ b * sum([1 2; 3 4], [1 2]) / 10 * mean([1 NaN], 'omitnan');",
        "x = A \\ b * eigs(diag([1 2 3]), 1, 'smallestreal');",
        "x = round(A \\ b, 12) * height(b) / width(b');",
        "x = movmean(A \\ b, 1); assert(movmean([2 4 9], [1 0], 2), [2 3 6.5]);",
        "[Q, R] = qr(A, 'econ'); x = R \\ (Q' * b);",
        "x = A \\ b; assert([normalize(1:3), normalize([1 3], 'center')], [-1 0 1 -1 1]);",
        "x = A \\ b; assert(normalize([3 4; 0 2], 2, 'norm'), [.6 .8; 0 1], 1e-9);",
        "x = A \\ b; [~, C, S] = normalize([1; 3], 1, 'norm', 1); assert([C, S], [0, 4]);",
        "x = A \\ b; assert(knnsearch([0; 5; 2], [4; 0], K=2), [2 3; 1 3]);",
        "x = A \\ b * size(randsample(3, 5, true, [1 1 1]), 2);",
        "x = A \\ b * (\"a\" ~= lower('BC')) * optimoptions('quadprog', TolX=1).TolX;",
        "x = feval(['dir' 'ect'], A, b);\nend\nfunction x = direct(A, b)\nx = A \\ b;",
    ],
)
def test_a_right_answer_passes_however_it_is_written(solving, body):
    assert solving(body).status == "passed"


def test_defaults_of_an_arguments_block_are_kept(mark):
    block = "arguments\n A\n b\n k (1,1) double = 1\n options.scale = 1\nend"
    code = f"function x = solve(A, b, k, options)\n{block}\nx = k * options.scale * A \\ b;\nend"
    assert mark({"solve.m": code}, "solve").status == "passed"


def test_an_anonymous_function_in_a_script_is_an_answer(mark):
    assert mark({"tp.m": "one = 1;\nsolve = @(A, b) one * A \\ b;"}, "solve").status == "passed"


def test_each_file_keeps_its_own_local_functions(mark):
    files = {
        "solve.m": "function x = solve(A, b)\nx = other(A \\ b) / k();\nfunction y = k()\ny = 2;",
        "other.m": "function x = misnamed(x)\nx = x * k() / 3;\nend\nfunction y = k()\ny = 6;\nend",
    }
    assert mark(files, "solve").status == "passed"


def test_a_syntax_error_costs_its_own_task_and_shows_its_line(grade, said, answers):
    script = "clc\n" + answers["solve"].replace("A \\ b", "(A \\ b") + answers["iterate"]
    solve, iterate = grade({"tp.m": script}, ["solve", "iterate"]).tasks
    assert (solve.status, iterate.status) == ("failed", "passed")
    assert "SyntaxError" in said(solve) and "at tp.m, line 3:  x = (A \\ b;" in said(solve)


def test_a_wrong_answer_gets_the_hint_of_its_python_twin_and_a_call_to_paste(mark):
    for matlab, python in [("2 * abs(x)", "2 * abs(x)"), ("x .^ 2", "x**2"), ("x + 2", "x + 2")]:
        ours = mark({"double.m": f"function y = double(x)\ny = {matlab};\nend"})
        twin = mark(f"def double(x): return {python}")
        assert (ours.score, ours.hint) == (twin.score, twin.hint) and ours.score < 1
        assert [c.message for c in ours.checks] == [c.message for c in twin.checks]
    assert next(c.snippet for c in ours.checks if c.snippet).startswith("double([")


def test_a_mistake_costs_points_once(grade, said, answers):
    wrong = answers["quadruple"].replace("double(double(x))", "3 * x")
    octuple = "function y = octuple(x)\ny = 2 * quadruple(x')';\nend\n"
    first, second = grade({"tp.m": "1;\n" + wrong + octuple}, ["quadruple", "octuple"]).tasks
    assert (first.score, second.score, second.followed_through) == (0, 1, ("quadruple",))


@pytest.mark.parametrize(
    ("body", "name"),
    [
        ("x = A \\ b;", "A \\ b"),
        ("x = (b' / A')';", "b / A"),
        ("x = A^(-1) * b;", "A^-1"),
        ("x = [inv(A) * b];", "inv"),
        ("try, x = feval('linsolve', A, b); catch, x = b; end", "linsolve"),
        ("f = @mldivide; x = f(A, b);", "mldivide"),
        ("x = fitcsvm(A, b);", "fitcsvm"),
    ],
)
def test_own_code_is_enforced(solving, said, body, name):
    result = solving(body, "own_solve")
    assert (result.status, result.score) == ("failed", 0)
    assert f"it calls `{name}`.\nat own_solve.m, line 2:" in said(result)


def test_own_code_may_divide_by_a_number(solving):
    step = "x = x - norm(1)^-1 * (one \\ [(A * x - b) / one(end)' / -one]) / -1;"
    body = f"one = 1; x = 0 * b' / diag(b .^ 2 + 1); x = x'; inv = 60;\nfor k = 1:inv, {step} end"
    assert solving(body, "own_solve").status == "passed"


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("model = fitcsvm(A, b);", "Octave has no `fitcsvm`.\nat solve.m, line 2"),
        ("x = pagemldivide(A, b);", "Octave has no `pagemldivide`"),
        ("x = histcounts(b);", "Octave has no `histcounts`"),
        ("x = sumsqr(b);", "Octave has no `sumsqr`"),
        ("[Q, R, P] = qr(A, 'econ'); x = P * (R \\ (Q' * b));", "Octave refuses this call"),
        ("x = normalize(b, 'zscore', 'robust');", "Octave refuses this call"),
        ("x = knnsearch(A, A, IncludeTies=true);", "Octave refuses this call"),
        ("x = pdist2(A, A, 'jaccard');", "Octave refuses this call"),
        ("x = b + numel(tabulate([1 1 2]));", "Octave's `tabulate` may not do"),
        ('x = A \\ b * numel(["ab", "c"]) / 2;', "a string array as Matlab does (solve.m, line 2)"),
        ("arguments\n A\n b (1,1)\nend\nx = 2 * b;", "an `arguments` block"),
    ],
)
def test_what_octave_lacks_is_named_and_goes_to_a_marker(solving, said, body, cause):
    result = solving(body)
    assert (result.status, result.score) == ("manual", 0) and cause in said(result)


@pytest.mark.parametrize(
    "body",
    [
        "x = A * ones(99, 1);",
        "x = dot(b, ones(99, 1));",
        "values = b; x = valuse(1);",
        "x = undefined;",
        "x = b; error('mine');",
        "x = ones(2000);",
        "x = b * normcdf(0);",
    ],
)
def test_a_students_own_fault_is_not_put_down_to_octave(solving, body):
    assert solving(body).status == "failed"


def test_a_missing_helper_fails_and_is_flagged(grade, said):
    row = grade({"solve.m": "function x = solve(A, b)\nx = my_inverse(A) * b;\nend"}, ["solve"])
    assert row.tasks[0].status == "failed" and "'my_inverse' undefined" in said(row.tasks[0])
    assert "It uses `my_inverse`, which is not known here." in row.flags[0]


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ("plot(0:numel(x) - 1, x, 'r-', 'LineWidth', 2); hold on; yline(0); legend x", "passed"),
        ("ax = subplot(1, 1, 1); line(ax, (1:numel(x)) - 1, x');", "passed"),
        ("plot(0:numel(x) - 1, x); plot(0:numel(x) - 1, 1 - x);", "failed"),
        ("ax = gca; ax.NextPlot = 'add'; plot(0:numel(x) - 1, x); plot(0, x(1));", "passed"),
        ("title('nothing')", "failed"),
        ("stem(0:numel(x) - 1, x)", "manual"),
    ],
)
def test_a_figure_is_read_from_its_axes_or_goes_to_a_marker(mark, body, status):
    assert mark({"draw.m": f"function draw(x)\n{body}\nend"}, "draw").status == status


def test_draws_are_the_same_in_every_run_and_rand_is_apart_from_randn(solving, said):
    first, again = (said(solving("rng('shuffle'); x = b + rand;")) for _ in range(2))
    assert first == again and "expected" in first
    apart = "rng(3); assert(~isequal(rand('state'), randn('state'))); x = A \\ b;"
    assert solving(apart).status == "passed"
