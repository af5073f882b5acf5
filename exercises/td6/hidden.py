"""The checks that only grading runs: the limits of each range, and other activations."""

from functools import partial

import numpy as np

from exercises.td6 import edges, game, inputs, reservoirs
from exercises.td6.activations import UNUSUAL, relu
from exercises.td6.causality import assert_causal_outputs, assert_causal_scores
from exercises.td6.reservoirs import LARGEST
from exercises.td6.shapes import FLUSH
from grader.checks import assert_close, cases, check

TINY = 1, 2


@check("elm_fit")
@cases(inputs.elms(N=60, n=60, d=5, p=5, of=UNUSUAL), count=3)
def test_largest_elm(student, X, Y, W_in, sigma, gamma, expected):
    """The readout is right for 60 neurons, 60 samples and an unusual activation."""
    assert_close(student.elm_fit(X, Y, W_in, sigma, gamma), expected, "W_out")


@check("elm_fit")
@cases(
    inputs.elms(N=TINY, n=TINY, d=TINY, p=TINY) | inputs.elms((9, 60), (9, 60)),
    first=edges.ELMS,
    count=24,
)
def test_any_elm(student, X, Y, W_in, sigma, gamma, expected):
    """The readout is right at any size, for any γ, and with samples that repeat."""
    assert_close(student.elm_fit(X, Y, W_in, sigma, gamma), expected, "W_out")


@check("kernel_predict")
@cases(
    inputs.kernels(TINY, (1, 4), TINY) | inputs.kernels((40, 60), 60, (2, 5)),
    first=edges.KERNELS,
    count=20,
)
def test_any_kernel(student, K, K_test, Y, gamma, expected):
    """The outputs are right for 1 to 60 points, with a kernel that may be singular."""
    assert_close(student.kernel_predict(K, K_test, Y, gamma), expected)


@check("elm_lssvm")
@cases(inputs.lssvms(N=60, n=(2, 60), of=UNUSUAL), count=6)
def test_wide_lssvm(student, X, y, W_in, sigma, gamma_svm, expected):
    """(w, b) is right for 60 neurons and an unusual activation."""
    assert_close(student.elm_lssvm(X, y, W_in, sigma, gamma_svm), expected, "(w, b)")


@check("elm_lssvm")
@cases(inputs.lssvms(N=TINY, n=60) | inputs.lssvms(N=8, n=8), first=edges.LSSVMS, count=14)
def test_narrow_lssvm(student, X, y, W_in, sigma, gamma_svm, expected):
    """(w, b) is right with few neurons or few samples, and with samples that repeat."""
    assert_close(student.elm_lssvm(X, y, W_in, sigma, gamma_svm), expected, "(w, b)")


@check("fourier_layer")
@cases(
    inputs.layers(100, (20, 30), 5) | inputs.layers(TINY, TINY, TINY), first=edges.LAYERS, count=16
)
def test_any_layer(student, X, W_in, expected):
    """The layer is right for 2 to 200 neurons."""
    assert_close(student.fourier_layer(X, W_in), expected)


@check("esn_states")
@cases(inputs.runs(N=30, n=120, p=5, of=UNUSUAL), count=2)
def test_longest_run(student, x, W_in, W_res, sigma, z_init, expected):
    """The states are right over 120 steps, with an unusual activation."""
    assert_close(student.esn_states(x, W_in, W_res, sigma, z_init), expected, "Z")


@check("esn_states")
@cases(inputs.runs(TINY, TINY, TINY) | inputs.runs(4, 4, 4), first=edges.RUNS, count=20)
def test_shortest_run(student, x, W_in, W_res, sigma, z_init, expected):
    """The states are right on short series, whether they stay small or grow large."""
    assert_close(student.esn_states(x, W_in, W_res, sigma, z_init), expected, "Z")


@check("esn_regression", gate=True)
@cases(inputs.regressions(8, pairs=15, test=12, p=3, d=2, flush=5, of=[relu]), count=1)
def test_no_later_input(student, x, y, W_in, W_res, sigma, t_flush, gamma):
    """With several inputs, the output for step t reads no later input."""
    assert_causal_outputs(student, x, y, W_in, W_res, sigma, t_flush, gamma)


@check("esn_regression")
@cases(inputs.regressions(30, (10, 60), test=40, p=5, d=5, flush=20, of=UNUSUAL), count=3)
def test_largest_network(student, x, y, W_in, W_res, sigma, t_flush, gamma, expected):
    """The outputs are right for 30 neurons, 5 inputs, 5 outputs and an unusual activation."""
    assert_close(student.esn_regression(x, y, W_in, W_res, sigma, t_flush, gamma), expected)


@check("esn_regression")
@cases(
    inputs.regressions((1, 3), (1, 3), test=TINY, p=TINY, d=TINY, flush=0),
    first=edges.REGRESSIONS,
    count=16,
)
def test_without_flush(student, x, y, W_in, W_res, sigma, t_flush, gamma, expected):
    """The outputs are right with no flush-out, one training step or one test step."""
    assert_close(student.esn_regression(x, y, W_in, W_res, sigma, t_flush, gamma), expected)


@check("gaussian_reservoir")
@cases(reservoirs.draws((12, LARGEST)), first=[(LARGEST, 2.0, 0), (4, 0.1, 10_000)], count=6)
def test_gaussian_limits(student, N, radius, seed):
    """For any N, radius and seed, the radius is right and the seed decides the matrix."""
    draw = partial(student.gaussian_reservoir, N, radius)
    reservoirs.assert_seeded(draw, min(seed, 9_999))
    reservoirs.assert_radius(draw(seed), radius)


@check("orthogonal_reservoir")
@cases(first=[(LARGEST, 2.0, 0), (LARGEST - 1, 0.1, 9_999), (LARGEST, 1.0, 7)])
def test_orthogonal_limits(student, N, radius, seed):
    """For any radius and seed, the singular values are right and the seed decides the matrix."""
    draw = partial(student.orthogonal_reservoir, N, radius)
    reservoirs.assert_seeded(draw, seed)
    reservoirs.assert_orthogonal(draw(seed), radius)


@check("block_reservoir")
@cases(
    reservoirs.layouts(5, (4, LARGEST)),
    first=[([7], [2.0], 0), ([4, LARGEST, 4], [0.1, 1.5, 0.1], 9_999)],
    count=3,
)
def test_any_layout(student, sizes, radii, seed):
    """One to five blocks are right, whatever the order of their sizes and radii."""
    draw = partial(student.block_reservoir, sizes, radii)
    reservoirs.assert_seeded(draw, seed)
    reservoirs.assert_blocks(draw(seed), sizes, radii)


@check("block_reservoir")
@cases(
    first=[
        *(([LARGEST] * 3, [0.9] * 3, seed) for seed in (5, 0)),
        ([LARGEST] * 5, [0.5] * 5, 1),
        ([6, 9, 5, 4, 7], [0.4, 1.3, 0.8, 0.4, 2.0], 10_000),
    ],
    expected=reservoirs.fair_shares,
)
def test_twin_blocks(student, sizes, radii, seed, expected):
    """The blocks are independent, whether or not they have the same size and radius."""
    reservoirs.assert_blocks(W := student.block_reservoir(sizes, radii, seed), sizes, radii)
    reservoirs.assert_independent(reservoirs.blocks_of(W, sizes), expected)


@check("echo_gaps")
@cases(inputs.runs(N=30, n=120, p=5, of=UNUSUAL, starts=2), count=1)
def test_long_echo(student, x, W_in, W_res, sigma, z_a, z_b, expected):
    """The distances are right over 120 steps, with an unusual activation."""
    assert_close(student.echo_gaps(x, W_in, W_res, sigma, z_a, z_b), expected)


@check("echo_gaps")
@cases(
    inputs.runs(TINY, TINY, TINY, starts=2) | inputs.runs(5, 5, 5, starts=2),
    first=edges.ECHOES,
    count=12,
)
def test_short_echo(student, x, W_in, W_res, sigma, z_a, z_b, expected):
    """The distances are right on short series, whether they are 0, tiny or growing."""
    assert_close(student.echo_gaps(x, W_in, W_res, sigma, z_a, z_b), expected)


@check("flush_length")
@cases(
    inputs.contractions(30, (0.98, 0.99)) | inputs.contractions((1, 30), (0.05, 0.3)),
    first=[
        (np.array([[-0.99]]), 100.0, 1e-9),
        (np.array([[0.05]]), 0.5, 0.1),
        (np.array([[0.0, 1.01], [0.1, 0.0]]), 0.5, 0.1),
        *edges.FLUSHES,
    ],
)
def test_extreme_norms(student, W_res, gap, eps, expected):
    """The number of steps is right for any norm, gap and eps, from one step to thousands."""
    assert_close(student.flush_length(W_res, gap, eps), expected)


@check("critical_radius")
@cases(
    inputs.slopes(-2, 2),
    first=[(1.0, -1.0), (0.0, 1.0), (-2.0, 0.1), (-1.0, -0.5), (0.0, -0.001)],
    count=4,
)
def test_any_slopes(student, a, b, expected):
    """The radius is right for the absolute value, and for slopes of any sign."""
    assert_close(student.critical_radius(a, b), expected)


@check("shift_errors")
@cases(inputs.shifted(30, (10, 100), p=5, reach=(-30, 30), count=8), count=4)
def test_mixed_shifts(student, Z, x, shifts, t_flush, t_train, gamma, expected):
    """The errors are right for five series, and for long shifts in any order."""
    assert_close(student.shift_errors(Z, x, shifts, t_flush, t_train, gamma), expected)


@check("shift_errors")
@cases(
    inputs.shifted(TINY, TINY, p=TINY, reach=(-1, 1), count=(1, 5)), first=edges.SHIFTED, count=16
)
def test_short_shifts(student, Z, x, shifts, t_flush, t_train, gamma, expected):
    """The errors are right for small shifts, repeated or alone, down to one test step."""
    assert_close(student.shift_errors(Z, x, shifts, t_flush, t_train, gamma), expected)


@check("next_bit_score")
@cases(inputs.histories(N=30, window=(10, 100), earlier=99), count=4)
def test_long_history(student, bits, W_in, W_res, window, gamma, expected):
    """The score is right for 30 neurons and up to 200 bits."""
    assert_close(student.next_bit_score(bits, W_in, W_res, window, gamma), expected)


@check("next_bit_score")
@cases(inputs.histories(N=(1, 4), window=(1, 4), earlier=0), first=edges.HISTORIES, count=16)
def test_whole_history(student, bits, W_in, W_res, window, gamma, expected):
    """The score is right on short games, with constant bits or a window of every pair."""
    assert_close(student.next_bit_score(bits, W_in, W_res, window, gamma), expected)


@check("predict_bits", gate=True)
@cases(game.cut_games(game.LONGEST, 200, 299, drawn=3), count=1)
def test_late_scores(student, bits, cuts):
    """In a game of 300 bits, score t reads neither bit t nor any later one."""
    assert_causal_scores(student, bits, cuts)


@check("predict_bits", gate=True)
@cases(game.coins(games=3, n=game.LONGEST), count=1, expected=game.luck)
def test_fair_coins(student, games, expected):
    """Against a fair coin, about half of the guesses are right."""
    game.assert_no_better_than_luck(student.predict_bits, games, expected)


@check("predict_bits")
@cases(game.matches(), count=1)
def test_other_players(student, games):
    """A game of 101 bits gets its scores, and 75 % of six more players' bits are guessed."""
    student.predict_bits(games[0, : FLUSH + 1])
    game.award_skill(student.predict_bits, games)
