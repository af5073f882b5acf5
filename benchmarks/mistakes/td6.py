"""Wrong answers to td6, model-written from the statement alone."""

import numpy as np
from scipy.linalg import block_diag


def elm_fit_1(X, Y, W_in, sigma, gamma):
    """Divides by n, as for a mean of squared errors."""
    Z = sigma(W_in @ X)
    N, n = Z.shape
    return (Y @ Z.T / n) @ np.linalg.inv(Z @ Z.T / n + gamma * np.eye(N))


def elm_fit_2(X, Y, W_in, sigma, gamma):
    """Returns the transpose of W_out."""
    H = sigma(W_in.dot(X))
    A = H @ H.T + gamma * np.identity(len(H))
    return np.linalg.solve(A, H @ Y.T)


def kernel_predict_1(K, K_test, Y, gamma):
    """Adds gamma to every entry instead of the diagonal."""
    coefficients = Y @ np.linalg.inv(K + gamma)
    return coefficients @ K_test


def kernel_predict_2(K, K_test, Y, gamma):
    """Uses 1/gamma, as in the LSSVM."""
    n = K.shape[0]
    alpha = np.linalg.solve(K + np.eye(n) / gamma, Y.T)
    return alpha.T @ K_test


def elm_lssvm_1(X, y, W_in, sigma, gamma_svm):
    """Centres the inputs instead of the features."""
    Xc = X - X.mean(axis=1, keepdims=True)
    w = elm_fit(Xc, (y - y.mean())[None], W_in, sigma, 1 / gamma_svm)[0]
    b = np.mean(y - w @ sigma(W_in @ X))
    return w, b


def elm_lssvm_2(X, y, W_in, sigma, gamma_svm):
    """Assumes balanced classes, and drops the mean label from b."""
    Z = sigma(W_in @ X)
    z_bar = Z.mean(axis=1)
    Zc = Z - z_bar[:, None]
    w = np.linalg.solve(Zc @ Zc.T + np.eye(len(Z)) / gamma_svm, Zc @ y)
    return w, -w @ z_bar


def fourier_layer_1(X, W_in):
    """Takes c = 1/sqrt(N) instead of sqrt(2/N)."""
    A = W_in @ X
    Z = np.empty_like(A)
    Z[0::2] = np.cos(A[0::2])
    Z[1::2] = np.sin(A[1::2])
    return Z / np.sqrt(len(W_in))


def fourier_layer_2(X, W_in):
    """Gives each sine the row of the cosine before it."""
    N = W_in.shape[0]
    c = np.sqrt(2 / N)
    Z = np.zeros((N, X.shape[1]))
    for i in range(0, N, 2):
        phase = W_in[i] @ X
        Z[i] = c * np.cos(phase)
        Z[i + 1] = c * np.sin(phase)
    return Z


def esn_states_1(x, W_in, W_res, sigma, z_init):
    """Stores z_init as column 0, and never reads x_0."""
    Z = np.zeros((len(z_init), x.shape[1]))
    Z[:, 0] = z_init
    for t in range(1, x.shape[1]):
        Z[:, t] = sigma(W_in @ x[:, t] + W_res @ Z[:, t - 1])
    return Z


def esn_states_2(x, W_in, W_res, sigma, z_init):
    """Never updates the previous state."""
    states = []
    z_prev = z_init
    for x_t in x.T:
        z = sigma(W_in @ x_t + W_res @ z_prev)
        states.append(z)
    return np.array(states).T


def esn_regression_1(x, y, W_in, W_res, sigma, t_flush, gamma):
    """Restarts the reservoir from zero for the test steps."""
    N, m = len(W_res), y.shape[1]
    Z = esn_states(x[:, :m], W_in, W_res, sigma, np.zeros(N))[:, t_flush:]
    W_out = y[:, t_flush:] @ Z.T @ np.linalg.inv(Z @ Z.T + gamma * np.eye(N))
    Z_test = esn_states(x[:, m:], W_in, W_res, sigma, np.zeros(N))
    return W_out @ Z_test


def esn_regression_2(x, y, W_in, W_res, sigma, t_flush, gamma):
    """Drops the flush-out from the states but not from the targets."""
    m = y.shape[1]
    states = esn_states(x, W_in, W_res, sigma, np.zeros(W_res.shape[0]))
    train = states[:, t_flush:m]
    gram = train @ train.T + gamma * np.eye(len(train))
    W_out = np.linalg.solve(gram, train @ y.T).T
    return W_out @ states[:, m:]


def gaussian_reservoir_1(N, radius, seed):
    """Takes the modulus after the maximum of the eigenvalues."""
    W = np.random.default_rng(seed).normal(size=(N, N))
    rho = np.abs(np.max(np.linalg.eigvals(W)))
    return W * radius / rho


def gaussian_reservoir_2(N, radius, seed):
    """Draws uniform entries with rand instead of randn."""
    np.random.seed(seed)
    W = np.random.rand(N, N)
    eigenvalues = np.linalg.eigvals(W)
    return radius * W / max(abs(eigenvalues))


def orthogonal_reservoir_1(N, radius, seed):
    """Normalises the columns without making them orthogonal."""
    A = np.random.default_rng(seed).standard_normal((N, N))
    Q = A / np.linalg.norm(A, axis=0)
    return radius * Q


def orthogonal_reservoir_2(N, radius, seed):
    """Divides the orthogonal matrix by its Frobenius norm."""
    rng = np.random.default_rng(seed)
    Q, R = np.linalg.qr(rng.normal(size=(N, N)))
    return radius * Q / np.linalg.norm(Q)


def block_reservoir_1(sizes, radii, seed):
    """Gives every block the same seed."""
    blocks = [gaussian_reservoir(n, r, seed) for n, r in zip(sizes, radii)]
    return block_diag(*blocks)


def block_reservoir_2(sizes, radii, seed):
    """Sets the offset to the last size instead of adding to it."""
    rng = np.random.default_rng(seed)
    W = np.zeros((sum(sizes), sum(sizes)))
    start = 0
    for size, radius in zip(sizes, radii):
        block = gaussian_reservoir(size, radius, int(rng.integers(10000)))
        W[start:start + size, start:start + size] = block
        start = size
    return W


def echo_gaps_1(x, W_in, W_res, sigma, z_a, z_b):
    """Takes the norm over time instead of over neurons."""
    Za = esn_states(x, W_in, W_res, sigma, z_a)
    Zb = esn_states(x, W_in, W_res, sigma, z_b)
    return np.linalg.norm(Za - Zb, axis=1)


def echo_gaps_2(x, W_in, W_res, sigma, z_a, z_b):
    """Records the distance before each update."""
    gaps = []
    for t in range(x.shape[1]):
        gaps.append(np.linalg.norm(z_a - z_b))
        drive = W_in @ x[:, t]
        z_a = sigma(drive + W_res @ z_a)
        z_b = sigma(drive + W_res @ z_b)
    return np.array(gaps)


def flush_length_1(W_res, gap, eps):
    """Rounds down instead of up."""
    s = np.linalg.norm(W_res, 2)
    if s >= 1:
        return np.inf
    return int(np.log(eps / gap) / np.log(s))


def flush_length_2(W_res, gap, eps):
    """Uses the spectral radius instead of the largest singular value."""
    rho = np.abs(np.linalg.eigvals(W_res)).max()
    if rho >= 1:
        return np.inf
    k = 0
    while gap > eps:
        gap *= rho
        k += 1
    return k


def critical_radius_1(a, b):
    """Returns r squared."""
    gain = (a**2 + b**2) / 2
    return 1 / gain


def critical_radius_2(a, b):
    """Forgets that each side has probability 1/2."""
    energy = a * a + b * b
    return 1 / np.sqrt(energy)


def shift_errors_1(Z, x, shifts, t_flush, t_train, gamma):
    """Starts the test right after training, without the gap of s steps."""
    N, n = Z.shape
    train = np.arange(t_flush, t_flush + t_train)
    inverse = np.linalg.inv(Z[:, train] @ Z[:, train].T + gamma * np.eye(N))
    errors = []
    for s in shifts:
        W_out = x[:, train + s] @ Z[:, train].T @ inverse
        test = np.arange(t_flush + t_train, n - max(s, 0))
        errors.append(np.mean((W_out @ Z[:, test] - x[:, test + s]) ** 2))
    return np.array(errors)


def shift_errors_2(Z, x, shifts, t_flush, t_train, gamma):
    """Averages over the steps but sums over the p rows."""
    end = t_flush + t_train
    A = Z[:, t_flush:end]
    mse = np.zeros(len(shifts))
    for k, s in enumerate(shifts):
        targets = x[:, t_flush + s:end + s]
        W = np.linalg.solve(A @ A.T + gamma * np.eye(len(A)), A @ targets.T).T
        lo, hi = end + max(s, 0), x.shape[1] - max(s, 0)
        residual = W @ Z[:, lo:hi] - x[:, lo + s:hi + s]
        mse[k] = np.linalg.norm(residual) ** 2 / (hi - lo)
    return mse


def next_bit_score_1(bits, W_in, W_res, window, gamma):
    """Fits the 0/1 bits instead of the signs."""
    n, N = len(bits), len(W_res)
    u = 2 * bits - 1
    Z = esn_states(u[None], W_in, W_res, np.tanh, np.zeros(N))
    A = Z[:, n - 1 - window:n - 1]
    w_out = np.linalg.solve(A @ A.T + gamma * np.eye(N), A @ bits[n - window:])
    return w_out @ Z[:, -1]


def next_bit_score_2(bits, W_in, W_res, window, gamma):
    """Pairs each state with the current bit instead of the next."""
    u = (2 * bits - 1).reshape(1, -1)
    Z = esn_states(u, W_in, W_res, np.tanh, np.zeros(len(W_in)))
    steps = np.arange(len(bits) - 1 - window, len(bits) - 1)
    S, target = Z[:, steps], u[0, steps]
    w = np.linalg.inv(S @ S.T + gamma * np.eye(len(S))) @ S @ target
    return float(w @ Z[:, -1])


def predict_bits_1(bits):
    """Scores bit t from state t, which has already read it."""
    N, window = 30, 80
    W_in = np.random.default_rng(1).normal(size=(N, 1)) * 0.3
    u = 2 * bits - 1
    Z = esn_states(u[None], W_in, gaussian_reservoir(N, 0.8, 0), np.tanh, np.zeros(N))
    scores = np.zeros(len(bits))
    for t in range(100, len(bits)):
        A = Z[:, t - window:t]
        w = np.linalg.solve(A @ A.T + np.eye(N), A @ u[t - window + 1:t + 1])
        scores[t] = w @ Z[:, t]
    return scores


def predict_bits_2(bits):
    """Fits the readout once, on the coin flips, and never slides the window."""
    rng = np.random.default_rng(42)
    W_in = rng.uniform(-0.5, 0.5, (30, 1))
    W_res = orthogonal_reservoir(30, 0.7, 42)
    u = 2 * np.asarray(bits) - 1
    Z = esn_states(u[None, :], W_in, W_res, np.tanh, np.zeros(30))
    train = Z[:, 19:99]
    w_out = np.linalg.solve(train @ train.T + np.eye(30), train @ u[20:100])
    return np.r_[0, w_out @ Z[:, :-1]]
