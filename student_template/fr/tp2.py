"""tp2: Prévision financière par réseaux echo-state

L'énoncé est dans tp2.ipynb. Écrivez chaque fonction à la place de son `raise
NotImplementedError`, sans changer son nom. Pour vérifier votre travail : grader check tp2
tp2.py
"""

import matplotlib.pyplot as plt
import numpy as np

# Ce que l'énoncé vous fournit, sans ses expériences.


def look_ahead(f, x, t):
    """Variation des colonnes 0 à t de f(x) quand la suite change : 0 si f est causale."""
    other = x.copy()
    other[:, t + 1 :] = np.random.default_rng(0).normal(0, 5 * x.std(), other[:, t + 1 :].shape)
    return np.nanmax(abs(f(other) - f(x))[:, : t + 1])


def plot_forecast(x, y_hat, shift, start):
    """La première ligne de x, sa cible et sa prévision, évaluée à partir du jour `start`."""
    days = np.arange(x.shape[1])
    x, y_hat = x[:1], np.where(days >= start, y_hat[:1], np.nan)
    today = np.where(days >= start, x, np.nan)
    errors = [relative_error(y, x, shift) for y in (y_hat, today)]
    plt.figure(figsize=(10, 3))
    plt.axvspan(0, start, color="0.92")
    plt.plot(x[0], color="0.6", lw=1, label="entrée")
    plt.plot(x[0, shift:], "k", lw=1, label="cible")
    plt.plot(y_hat[0], "r", lw=1, label="prévision")
    plt.title("Erreur relative : {:.2f} (valeur du jour : {:.2f} ; zéro : 1)".format(*errors))
    plt.xlabel("jour")
    plt.legend()
    plt.show()


def mackey_glass(rng: np.random.Generator, n: int) -> np.ndarray:
    """Une série lisse de taille (1, n), issue d'une équation à retard au passé aléatoire."""
    u = rng.uniform(0.5, 1.3, 18).tolist()
    for _ in range(500 + n):
        u.append(0.9 * u[-1] + 0.2 * u[-18] / (1 + u[-18] ** 10))
    return np.array([[4 * (value - 0.93) for value in u[-n:]]])


def lead_lag(rng: np.random.Generator, n: int, D: int) -> np.ndarray:
    """D copies bruitées d'un facteur blanc. L'une mène, les autres suivent à 2 ou 3 jours."""
    factor = rng.normal(size=n + 3)
    lags = rng.permutation([0, *rng.integers(2, 4, D - 1)])
    copies = np.array([factor[3 - lag : 3 - lag + n] for lag in lags])
    return np.asarray(rng.choice([-1, 1], (D, 1)) * copies + 0.2 * rng.normal(size=(D, n)))


def factor_model(rng: np.random.Generator, n: int, D: int, phi: float, common: bool) -> np.ndarray:
    """Chaque actif : 30 % d'un facteur AR(1) de coefficient phi, commun ou non, 70 % de bruit."""
    factor = rng.normal(size=(1 if common else D, n))
    for t in range(1, n):
        factor[:, t] = phi * factor[:, t - 1] + (1 - phi**2) ** 0.5 * factor[:, t]
    return np.asarray(0.3**0.5 * factor + 0.7**0.5 * rng.normal(size=(D, n)))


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
