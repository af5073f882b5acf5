"""td6: Des extreme learning machines aux réseaux echo-state

L'énoncé est dans td6.ipynb. Écrivez chaque fonction à la place de son `raise
NotImplementedError`, sans changer son nom. Pour vérifier votre travail : grader check td6
td6.py
"""

from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np

# Ce que l'énoncé vous fournit, sans ses expériences.


ACTIVATIONS = {
    "linéaire": lambda t: t,
    "ReLU": lambda t: np.maximum(t, 0),
    "tanh": np.tanh,
    "sigmoïde": lambda t: np.tanh(t / 2),  # −1 + 2 / (1 + exp(−t))
}
rng = np.random.default_rng(0)


from scipy.io import loadmat


if Path("returns.mat").exists():
    returns = loadmat("returns.mat")["Y"]


t = np.linspace(0, 1, 1000)


def player(rng, lag, flip):
    """100 bits au hasard, puis 200 qui copient (ou inversent) le bit t − lag, 9 fois sur 10."""
    bits = rng.integers(2, size=300)
    for t in range(100, 300):
        bits[t] = (bits[t - lag] + flip + (rng.random() < 0.1)) % 2
    return bits.astype(float)


def play(predictor):
    """Le prédicteur devine chaque bit que vous tapez, avant de le voir."""
    from math import comb

    bits = np.random.default_rng().integers(2, size=100).tolist()  # la vidange
    hits = rounds = 0
    print("Tapez des 0 et des 1 au hasard, un ou plusieurs par ligne. q termine la partie.")
    while rounds < 200:
        try:
            line = "".join(input("> ").split())
        except (EOFError, KeyboardInterrupt):
            break
        if line.lower() == "q":
            break
        if set(line) - {"0", "1"}:
            print("Seulement 0, 1 ou q.")
            continue
        for bit in map(int, line[: 200 - rounds]):
            guess = int(np.ravel(predictor(np.array([*bits, 0.0])))[-1] > 0)
            bits.append(bit)
            hits, rounds = hits + (guess == bit), rounds + 1
            print(f"Vous : {bit}. Réseau : {guess}. Devinés : {hits}/{rounds}.")
    luck = sum(comb(rounds, k) for k in range(hits, rounds + 1)) / 2**rounds
    print(
        f"\nDevinés : {hits}/{rounds}. Probabilité d'au moins autant à pile ou face : {luck:.2g}."
    )


# 1
def elm_fit(X, Y, W_in, sigma, gamma):
    """Renvoie la matrice W_out, de taille (d, N), qui minimise ‖W_out σ(W_in X) − Y‖² +
    γ‖W_out‖².
    """
    raise NotImplementedError


# 1
def kernel_predict(K, K_test, Y, gamma):
    """Renvoie les sorties de l'ELM en m points de test, de taille (d, m), à partir de son seul
    noyau.
    """
    raise NotImplementedError


# 1
def elm_lssvm(X, y, W_in, sigma, gamma_svm):
    """Renvoie (w, b), le LSSVM sur les représentations σ(W_in x)."""
    raise NotImplementedError


# 2
def fourier_layer(X, W_in):
    """Renvoie les sorties, de taille (N, n), de N neurones tour à tour cosinus et sinus, dont le
    noyau tend vers le noyau gaussien.
    """
    raise NotImplementedError


# 3
def esn_states(x, W_in, W_res, sigma, z_init):
    """Renvoie Z, de taille (N, n), dont la colonne t est z_t = σ(W_in x_t + W_res z_{t−1}).
    L'état qui précède l'instant 0 est z_init.
    """
    raise NotImplementedError


# 3
def esn_regression(x, y, W_in, W_res, sigma, t_flush, gamma):
    """Renvoie les sorties des instants m à n − 1, de taille (d, n − m), du réseau entraîné sur
    les instants t_flush à m − 1. x est de taille (p, n) et y de taille (d, m).
    """
    raise NotImplementedError


# 4
def gaussian_reservoir(N, radius, seed):
    """Renvoie une matrice (N, N) de gaussiennes centrées indépendantes, ramenée à ce rayon
    spectral.
    """
    raise NotImplementedError


# 4
def orthogonal_reservoir(N, radius, seed):
    """Renvoie le produit de `radius` par une matrice orthogonale aléatoire de taille (N, N)."""
    raise NotImplementedError


# 4
def block_reservoir(sizes, radii, seed):
    """Renvoie la matrice diagonale par blocs formée de réservoirs gaussiens indépendants, de ces
    tailles et de ces rayons spectraux.
    """
    raise NotImplementedError


# 5
def echo_gaps(x, W_in, W_res, sigma, z_a, z_b):
    """Renvoie, à chacun des n instants, la distance entre les états de deux copies du réseau qui
    lisent le même x, l'une partant de z_a et l'autre de z_b.
    """
    raise NotImplementedError


# 5
def flush_length(W_res, gap, eps):
    """Renvoie le plus petit nombre de pas au bout duquel votre borne ramène une distance `gap` à
    `eps` ou moins, et np.inf si cela n'arrive jamais.
    """
    raise NotImplementedError


# 5
def critical_radius(a, b):
    """Renvoie le rayon qui conserve l'énergie moyenne de l'état, pour une activation de pente a
    du côté positif et de pente b du côté négatif.
    """
    raise NotImplementedError


# 6
def shift_errors(Z, x, shifts, t_flush, t_train, gamma):
    """Renvoie, pour chaque s de shifts, l'erreur quadratique moyenne de test d'une couche de
    sortie entraînée à restituer x_{t+s} à partir de z_t.
    """
    raise NotImplementedError


# 7
def next_bit_score(bits, W_in, W_res, window, gamma):
    """Renvoie la sortie réelle du réseau pour le bit qui suivra `bits`, la couche de sortie
    étant apprise sur les `window` derniers couples connus.
    """
    raise NotImplementedError


# 7
def predict_bits(bits):
    """Renvoie n scores. Le score t est calculé à partir du seul bits[:t], et il est strictement
    positif pour annoncer que bits[t] vaut 1. Les 100 premiers ne sont pas jugés.
    """
    raise NotImplementedError
