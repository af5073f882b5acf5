"""The checks that students can run."""

from functools import partial

import numpy as np

from exercises.td6 import game, inputs, reservoirs
from exercises.td6.activations import linear, relu, tanh
from exercises.td6.causality import assert_causal_hits, assert_causal_outputs, assert_causal_scores
from exercises.td6.reservoirs import LARGEST, POOLED, fair_shares, pooled_seeds
from grader.checks import assert_close, cases, check

X = np.array([[1.0, 2.0, -1.0]])
W_IN = np.array([[1.0], [-2.0]])
W_RES = np.array([[0.0, 0.5], [-0.25, 0.5]])
START = np.array([2.0, 4.0])
NILPOTENT = np.array([[4.0, -2.0], [8.0, -4.0]])
SMALL = 2, 6


@check("elm_fit")
@cases(
    inputs.elms(N=(2, 4), n=(5, 9), d=(1, 3)),
    first=[(X, np.array([[1.0, 3.0, -2.0]]), W_IN, relu, 2.0)],
    count=4,
)
def test_fewer_neurons(student, X, Y, W_in, sigma, gamma, expected):
    """The readout is right with fewer neurons than samples."""
    assert_close(student.elm_fit(X, Y, W_in, sigma, gamma), expected, "W_out")


@check("elm_fit")
@cases(inputs.elms(N=(5, 9), n=(2, 4)), count=4)
def test_more_neurons(student, X, Y, W_in, sigma, gamma, expected):
    """The readout is right with more neurons than samples."""
    assert_close(student.elm_fit(X, Y, W_in, sigma, gamma), expected, "W_out")


@check("kernel_predict")
@cases(inputs.kernels(n=3, m=3, d=(1, 2)), count=4)
def test_as_many_test_points(student, K, K_test, Y, gamma, expected):
    """The outputs are right with as many test points as training points."""
    assert_close(student.kernel_predict(K, K_test, Y, gamma), expected)


@check("kernel_predict")
@cases(inputs.kernels(n=(4, 7), m=(1, 3), d=(1, 3)), count=4)
def test_fewer_test_points(student, K, K_test, Y, gamma, expected):
    """The outputs are right with fewer test points."""
    assert_close(student.kernel_predict(K, K_test, Y, gamma), expected)


@check("elm_lssvm", weight=2)
@cases(inputs.lssvms(N=SMALL, n=(3, 9)), first=[(X, np.array([1.0, 1.0, -1.0]), W_IN, relu, 2.0)])
def test_hyperplane(student, X, y, W_in, sigma, gamma_svm, expected):
    """(w, b) minimises the LSSVM's objective on the features."""
    assert_close(student.elm_lssvm(X, y, W_in, sigma, gamma_svm), expected, "(w, b)")


@check("fourier_layer")
@cases(inputs.layers(pairs=(2, 4), n=SMALL, p=(1, 3)), first=[(X, W_IN)], count=4)
def test_neurons(student, X, W_in, expected):
    """The neurons have the frequency and the size that give the Gaussian kernel."""
    assert_close(student.fourier_layer(X, W_in), expected)


@check("esn_states")
@cases(inputs.runs(SMALL, (3, 9), p=1), first=[(X, W_IN, W_RES, linear, START)], count=5)
def test_one_input(student, x, W_in, W_res, sigma, z_init, expected):
    """The states are right for one input."""
    assert_close(student.esn_states(x, W_in, W_res, sigma, z_init), expected, "Z")


@check("esn_states")
@cases(inputs.runs(SMALL, (3, 9), p=(2, 4)), count=4)
def test_several_inputs(student, x, W_in, W_res, sigma, z_init, expected):
    """The states are right for several inputs."""
    assert_close(student.esn_states(x, W_in, W_res, sigma, z_init), expected, "Z")


@check("esn_regression", gate=True)
@cases(inputs.regressions(4, pairs=8, test=6, p=1, d=1, flush=2, of=[tanh]), count=1)
def test_outputs_are_causal(student, x, y, W_in, W_res, sigma, t_flush, gamma):
    """The output for step t reads no later input."""
    assert_causal_outputs(student, x, y, W_in, W_res, sigma, t_flush, gamma)


@check("esn_regression")
@cases(inputs.regressions(4, pairs=4, test=(2, 5), p=1, d=1, flush=(1, 3)), count=4)
def test_as_many_pairs_as_neurons(student, x, y, W_in, W_res, sigma, t_flush, gamma, expected):
    """The outputs are right for one series, with as many training steps as neurons."""
    assert_close(student.esn_regression(x, y, W_in, W_res, sigma, t_flush, gamma), expected)


@check("esn_regression")
@cases(inputs.regressions(SMALL, (7, 12), test=SMALL, p=(2, 3), d=(2, 4), flush=(1, 4)), count=4)
def test_multivariate(student, x, y, W_in, W_res, sigma, t_flush, gamma, expected):
    """The outputs are right for several inputs and outputs."""
    assert_close(student.esn_regression(x, y, W_in, W_res, sigma, t_flush, gamma), expected)


@check("gaussian_reservoir", weight=2)
@cases(reservoirs.draws((4, 12)), first=[(4, 0.5, 1)], count=16)
def test_radius(student, N, radius, seed):
    """The spectral radius is the one asked for."""
    reservoirs.assert_radius(student.gaussian_reservoir(N, radius, seed), radius)


@check("gaussian_reservoir")
@cases(reservoirs.draws(LARGEST), count=1, expected=fair_shares)
def test_gaussian_law(student, N, radius, seed, expected):
    """The entries are independent centred Gaussians, drawn from the seed."""
    draw = partial(student.gaussian_reservoir, N, radius)
    reservoirs.assert_seeded(draw, seed)
    reservoirs.assert_gaussian([draw(s) for s in pooled_seeds(seed, POOLED)], expected)
    reservoirs.assert_not_cached(student, draw, seed + 1)


@check("orthogonal_reservoir", weight=2)
@cases(reservoirs.draws((4, 12)), first=[(4, 0.5, 1)], count=4)
def test_singular_values(student, N, radius, seed):
    """The matrix is `radius` times an orthogonal one."""
    reservoirs.assert_orthogonal(student.orthogonal_reservoir(N, radius, seed), radius)


@check("orthogonal_reservoir")
@cases(reservoirs.draws(LARGEST), count=1)
def test_orthogonal_seed(student, N, radius, seed):
    """The same seed gives the same matrix, and another seed another one."""
    draw = partial(student.orthogonal_reservoir, N, radius)
    reservoirs.assert_seeded(draw, seed)
    reservoirs.assert_not_cached(student, draw, seed + 1)


@check("block_reservoir", weight=2)
@cases(reservoirs.layouts((2, 4), (4, 8)), first=[([5, 4], [0.9, 0.5], 1)], count=6)
def test_blocks(student, sizes, radii, seed):
    """The matrix is block-diagonal, and each block has the spectral radius asked for."""
    reservoirs.assert_blocks(student.block_reservoir(sizes, radii, seed), sizes, radii)


@check("block_reservoir")
@cases(reservoirs.layouts(4, LARGEST), count=1, expected=fair_shares)
def test_block_law(student, sizes, radii, seed, expected):
    """The blocks are Gaussian, independent, and drawn from the seed."""
    draw = partial(student.block_reservoir, sizes, radii)
    reservoirs.assert_seeded(draw, seed)
    pool = []
    for other in pooled_seeds(seed, POOLED // len(sizes)):
        reservoirs.assert_blocks(W := draw(other), sizes, radii)
        reservoirs.assert_independent(blocks := reservoirs.blocks_of(W, sizes), expected)
        pool += blocks
    reservoirs.assert_gaussian(pool, expected)
    reservoirs.assert_not_cached(student, draw, seed + 1)


@check("echo_gaps")
@cases(
    inputs.runs(SMALL, (3, 9), p=(1, 3), starts=2),
    first=[(X, W_IN, W_RES, tanh, START, np.array([-1.0, 0.0]))],
    count=5,
)
def test_gaps(student, x, W_in, W_res, sigma, z_a, z_b, expected):
    """The distance between the two states is right at each step."""
    assert_close(student.echo_gaps(x, W_in, W_res, sigma, z_a, z_b), expected)


@check("flush_length", weight=2)
@cases(
    inputs.contractions(SMALL, (0.3, 0.95)),
    first=[(np.array([[0.0, 0.5], [0.25, 0.0]]), 2.0, 0.1)],
)
def test_contraction(student, W_res, gap, eps, expected):
    """For ‖W_res‖₂ < 1, the result is the least k with ‖W_res‖₂ᵏ · gap ≤ eps."""
    assert_close(student.flush_length(W_res, gap, eps), expected)


@check("flush_length")
@cases(
    inputs.contractions(SMALL, (1.01, 1.3)),
    first=[(NILPOTENT, 1.0, 0.1), (NILPOTENT / 20, 1.0, 0.1)],
    count=3,
)
def test_no_contraction(student, W_res, gap, eps, expected):
    """The result is inf when ‖W_res‖₂ is above 1, and only then."""
    assert_close(student.flush_length(W_res, gap, eps), expected)


@check("critical_radius")
@cases(inputs.slopes(0, 2), first=[(1.0, 0.0), (1.0, 1.0), (2.0, 2.0), (1.0, 0.2)], count=3)
def test_ramps(student, a, b, expected):
    """The radius is right for ReLU, and for other slopes a ≥ 0 and b ≥ 0."""
    assert_close(student.critical_radius(a, b), expected)


@check("shift_errors")
@cases(inputs.shifted(SMALL, (5, 15), p=1, reach=(1, 4)), count=4)
def test_prediction(student, Z, x, shifts, t_flush, t_train, gamma, expected):
    """The errors of prediction (s > 0) are right."""
    assert_close(student.shift_errors(Z, x, shifts, t_flush, t_train, gamma), expected)


@check("shift_errors")
@cases(inputs.shifted(SMALL, (5, 15), p=(1, 3), reach=(-4, 0)), count=5)
def test_memory(student, Z, x, shifts, t_flush, t_train, gamma, expected):
    """The errors of memory (s ≤ 0) are right."""
    assert_close(student.shift_errors(Z, x, shifts, t_flush, t_train, gamma), expected)


@check("next_bit_score", weight=2)
@cases(
    inputs.histories(SMALL, window=(3, 9), earlier=(2, 8)),
    first=[(np.array([1.0, 1.0, 0.0, 1.0, 0.0]), W_IN, W_RES, 2, 0.5)],
    count=6,
)
def test_score(student, bits, W_in, W_res, window, gamma, expected):
    """The score comes from the last `window` pairs, and from the last state."""
    assert_close(student.next_bit_score(bits, W_in, W_res, window, gamma), expected)


@check("predict_bits", gate=True)
@cases(game.cut_games(150, 137, 120, 100, drawn=2), count=1)
def test_scores_are_causal(student, bits, cuts):
    """Score t reads neither bit t nor any later one."""
    assert_causal_scores(student, bits, cuts)


@check("predict_bits", gate=True)
@cases(game.close_calls(), count=1, expected=lambda games, coins: game.luck(coins))
def test_hits_are_causal(student, games, coins, expected):
    """A right guess of bit t does not come from reading bit t."""
    if not all(assert_causal_hits(student, bits) for bits in games):
        game.assert_no_better_than_luck(student.predict_bits, coins, expected)


@check("predict_bits")
@cases(game.matches(), count=1)
def test_skill(student, games):
    """At least 75 % of the bits of the six players are guessed."""
    game.award_skill(student.predict_bits, games)
