"""td6: Des extreme learning machines aux réseaux echo-state

L'énoncé est dans td6.ipynb. Écrivez chaque fonction à la place de son `raise
NotImplementedError`, sans changer son nom. Pour vérifier votre travail : grader check td6
td6.py
"""

import matplotlib.pyplot as plt
import numpy as np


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
