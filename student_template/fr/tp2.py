"""tp2: Prévision financière par réseaux echo-state

L'énoncé est dans tp2.ipynb. Écrivez chaque fonction à la place de son `raise
NotImplementedError`, sans changer son nom. Pour vérifier votre travail : grader check tp2
tp2.py
"""

import matplotlib.pyplot as plt
import numpy as np


# 9.1
def load_returns(path):
    """Renvoie la variable Y d'un fichier .mat telle qu'elle y est stockée, de taille (p, n)."""
    raise NotImplementedError


# Remark 13
def smooth(x, L):
    """Renvoie la série dont la colonne t est la moyenne des colonnes t−L à t+L de x."""
    raise NotImplementedError


# Remark 13
def smooth_causal(x, L):
    """Renvoie la série dont la colonne t est la moyenne des colonnes t−L+1 à t de x."""
    raise NotImplementedError


# 1
def make_reservoir(N, D, radius, seed):
    """Renvoie un couple aléatoire (W_in, W_res), de tailles (N, D) et (N, N), tiré avec la
    graine `seed`. Chaque colonne de W_in est de norme 1, et W_res a pour rayon spectral
    `radius`.
    """
    raise NotImplementedError


# 1
def reservoir_states(x, W_in, W_res):
    """Renvoie Z, de taille (N, n), dont la colonne t est z_t = tanh(W_in x_t + W_res z_{t−1}).
    Avant le jour 0, l'état est nul.
    """
    raise NotImplementedError


# 1
def ridge_readout(Z, Y, gamma):
    """Renvoie la matrice W_out, de taille (D, N), qui minimise ‖W_out Z − Y‖² + γ‖W_out‖²."""
    raise NotImplementedError


# 1 and 3
def forecast_stationary(x, W_in, W_res, shift, t_flush, t_train, gamma):
    """Renvoie la prévision W_out z_t, de taille (D, n). Une seule W_out est apprise, sur les
    couples (z_s, x_{s+shift}) tels que t_flush ≤ s < t_flush + t_train.
    """
    raise NotImplementedError


# 1
def relative_error(y_hat, x, shift):
    """Renvoie ‖ŷ − cible‖ / ‖cible‖ en norme de Frobenius, où cible_t = x_{t+shift}. Seules
    comptent les colonnes t où y_hat n'a pas de NaN et où t + shift < n.
    """
    raise NotImplementedError


# 2 and 3
def forecast_sliding(x, W_in, W_res, shift, t_flush, t_train, gamma):
    """Renvoie la prévision W_out(t) z_t, de taille (D, n). W_out(t) est apprise sur les couples
    (z_s, x_{s+shift}) tels que t − shift − t_train < s ≤ t − shift.
    """
    raise NotImplementedError


# 2 and 3
def forecast(Y, assets, mode, W_in, W_res, shift, t_flush, t_train, gamma):
    """Renvoie la prévision des lignes `assets` de Y, dans cet ordre. `mode` vaut "stationary" ou
    "sliding".
    """
    raise NotImplementedError


# 1 to 3
def best_forecast(x, shift):
    """Renvoie votre meilleure prévision, de taille (D, n). Les colonnes n // 2 à n − 1 sont
    évaluées.
    """
    raise NotImplementedError
