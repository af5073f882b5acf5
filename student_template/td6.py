"""td6: From extreme learning machines to echo-state networks

The statement is in td6.ipynb. Write each function in place of its `raise NotImplementedError`,
and keep its name. To check your work: grader check td6 td6.py
"""

from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np

# What the statement gives you. Its experiments are left out.


ACTIVATIONS = {
    "linear": lambda t: t,
    "ReLU": lambda t: np.maximum(t, 0),
    "tanh": np.tanh,
    "sigmoid": lambda t: np.tanh(t / 2),  # −1 + 2 / (1 + exp(−t))
}
rng = np.random.default_rng(0)


from scipy.io import loadmat


if Path("returns.mat").exists():
    returns = loadmat("returns.mat")["Y"]


t = np.linspace(0, 1, 1000)


def player(rng, lag, flip):
    """100 coin flips, then 200 bits that copy (or flip) the bit `lag` steps back, 9 times in 10."""
    bits = rng.integers(2, size=300)
    for t in range(100, 300):
        bits[t] = (bits[t - lag] + flip + (rng.random() < 0.1)) % 2
    return bits.astype(float)


def play(predictor):
    """The predictor guesses each bit that you type, before it sees that bit."""
    from math import comb

    bits = np.random.default_rng().integers(2, size=100).tolist()  # the flush-out
    hits = rounds = 0
    print("Type 0s and 1s at random, one or several a line. q ends the game.")
    while rounds < 200:
        try:
            line = "".join(input("> ").split())
        except (EOFError, KeyboardInterrupt):
            break
        if line.lower() == "q":
            break
        if set(line) - {"0", "1"}:
            print("Only 0, 1 or q.")
            continue
        for bit in map(int, line[: 200 - rounds]):
            guess = int(np.ravel(predictor(np.array([*bits, 0.0])))[-1] > 0)
            bits.append(bit)
            hits, rounds = hits + (guess == bit), rounds + 1
            print(f"You: {bit}. Network: {guess}. Guessed: {hits}/{rounds}.")
    luck = sum(comb(rounds, k) for k in range(hits, rounds + 1)) / 2**rounds
    print(f"\nGuessed: {hits}/{rounds}. Chance of at least as many against a coin: {luck:.2g}.")


# 1
def elm_fit(X, Y, W_in, sigma, gamma):
    """Return the W_out, of shape (d, N), that minimises ‖W_out σ(W_in X) − Y‖² + γ‖W_out‖²."""
    raise NotImplementedError


# 1
def kernel_predict(K, K_test, Y, gamma):
    """Return the ELM's outputs on m test points, of shape (d, m), from its kernel alone."""
    raise NotImplementedError


# 1
def elm_lssvm(X, y, W_in, sigma, gamma_svm):
    """Return (w, b), the LSSVM on the features σ(W_in x)."""
    raise NotImplementedError


# 2
def fourier_layer(X, W_in):
    """Return the outputs, of shape (N, n), of N neurons that are cosines and sines in turn, and
    whose kernel tends to the Gaussian one.
    """
    raise NotImplementedError


# 3
def esn_states(x, W_in, W_res, sigma, z_init):
    """Return Z, of shape (N, n), whose column t is z_t = σ(W_in x_t + W_res z_{t−1}). The state
    before step 0 is z_init.
    """
    raise NotImplementedError


# 3
def esn_regression(x, y, W_in, W_res, sigma, t_flush, gamma):
    """Return the outputs for steps m to n − 1, of shape (d, n − m), of the network that is
    trained on steps t_flush to m − 1. x is (p, n) and y is (d, m).
    """
    raise NotImplementedError


# 4
def gaussian_reservoir(N, radius, seed):
    """Return an (N, N) matrix of independent centred Gaussians, scaled to this spectral radius."""
    raise NotImplementedError


# 4
def orthogonal_reservoir(N, radius, seed):
    """Return `radius` times a random orthogonal matrix of shape (N, N)."""
    raise NotImplementedError


# 4
def block_reservoir(sizes, radii, seed):
    """Return the block-diagonal matrix of independent Gaussian reservoirs of these sizes and
    spectral radii.
    """
    raise NotImplementedError


# 5
def echo_gaps(x, W_in, W_res, sigma, z_a, z_b):
    """Return, for each of the n steps, the distance between the states of two copies of the
    network that read the same x, one from z_a and the other from z_b.
    """
    raise NotImplementedError


# 5
def flush_length(W_res, gap, eps):
    """Return the least number of steps after which your bound takes a distance `gap` down to
    `eps` or less, and np.inf if it never does.
    """
    raise NotImplementedError


# 5
def critical_radius(a, b):
    """Return the radius that keeps the mean energy of the state, when the activation has slope a
    on the positive side and slope b on the negative side.
    """
    raise NotImplementedError


# 6
def shift_errors(Z, x, shifts, t_flush, t_train, gamma):
    """Return, for each s in shifts, the mean squared test error of a readout that is trained to
    give x_{t+s} from z_t.
    """
    raise NotImplementedError


# 7
def next_bit_score(bits, W_in, W_res, window, gamma):
    """Return the network's real output for the bit that will follow `bits`, with a readout that
    is fitted on the last `window` known pairs.
    """
    raise NotImplementedError


# 7
def predict_bits(bits):
    """Return n scores. Score t is computed from bits[:t] alone, and is above 0 to guess that
    bits[t] is 1. The first 100 are not judged.
    """
    raise NotImplementedError
