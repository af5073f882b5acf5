"""td7: Le dilemme biais-complexité

L'énoncé est dans td7.ipynb. Écrivez chaque fonction à la place de son `raise
NotImplementedError`, sans changer son nom. Pour vérifier votre travail : grader check td7
td7.py
"""

import matplotlib.pyplot as plt
import numpy as np

# Ce que l'énoncé vous fournit, sans ses expériences.


rng = np.random.default_rng(0)


def mixture(n, rng):
    y = rng.choice([-1.0, 1.0], n)
    return np.outer([1.0, 0.4], y) + rng.normal(0.3, 1, (2, n)), y


(X, y), (X_test, y_test) = mixture(50, rng), mixture(2000, rng)


def competition(k):
    H = np.where(rng.random((k, 200)) < 0.3, -1.0, 1.0)
    return winner_errors(H, np.ones(200), 100)


# 1.1
def empirical_risks(H, y):
    """Renvoie le risque empirique de chaque classifieur, pour la perte 0-1."""
    raise NotImplementedError


# 1.1
def risk_minimiser(H, y):
    """Renvoie l'indice d'un classifieur de risque empirique minimal."""
    raise NotImplementedError


# 1.1
def true_risks(H, mass, eta):
    """Renvoie le risque R(h) de chaque classifieur, lorsque X est le point j avec probabilité
    mass[j], et que Y vaut alors +1 avec probabilité eta[j].
    """
    raise NotImplementedError


# 1.2
def risk_bounds(R, R_emp):
    """Renvoie les trois termes de la proposition 1, de gauche à droite, à partir du risque et du
    risque empirique de chaque classifieur.
    """
    raise NotImplementedError


# 2.1
logarithm_base = ...


# 2.1
def hoeffding_bound(n, eps, a, b):
    """Renvoie la borne de Hoeffding sur la probabilité que la moyenne de n variables
    indépendantes dans [a, b] s'écarte d'au moins eps de son espérance.
    """
    raise NotImplementedError


# 2.1
def pac_epsilon(size, n, delta, largest_loss):
    """Renvoie le ε du théorème 1, pour `size` classifieurs et une perte dans [0, largest_loss]."""
    raise NotImplementedError


# 2.1
def pac_sample_size(size, eps, delta):
    """Renvoie le plus petit entier n pour lequel le ε du théorème 1 ne dépasse pas eps, pour la
    perte 0-1.
    """
    raise NotImplementedError


# 2.2
def fluctuations(H, mass, eta, n, runs, seed):
    """Renvoie un vecteur de `runs` tirages indépendants du plus grand |R(h) − R̃(h)| de la
    classe, chacun sur un nouvel échantillon de n couples (X, Y).
    """
    raise NotImplementedError


# 2.2
def coverage(gaps, size, n, delta):
    """Renvoie la proportion de ces fluctuations qui ne dépassent pas le ε du théorème 1."""
    raise NotImplementedError


# 2.3
def linear_class(X, levels):
    """Renvoie H pour les classifieurs signe(⟨w, x⟩ − b) dont les d + 1 paramètres sont tous dans
    `levels` : une ligne par couple (w, b), dans un ordre quelconque, et une colonne par colonne
    de X.
    """
    raise NotImplementedError


# 2.3
def quantised_epsilon(d, N, n, delta):
    """Renvoie le ε du théorème 1 pour les classifieurs linéaires en dimension d, avec N niveaux
    par paramètre et la perte 0-1.
    """
    raise NotImplementedError


# 3.1
def nearest_neighbour(X_train, y_train, X_new):
    """Renvoie, pour chaque colonne de X_new, l'étiquette de la colonne de X_train la plus
    proche.
    """
    raise NotImplementedError


# 3.1
def held_out_error(y_hat, y, delta):
    """Renvoie (erreur de test, ε) pour un seul classifieur : d'après la borne de Hoeffding, son
    risque est à ε près son erreur de test, avec probabilité au moins 1 − δ.
    """
    raise NotImplementedError


# 3.2
def auc(scores, y):
    """Renvoie la proportion des paires (une donnée positive, une négative) où la positive a le
    plus haut score. Un ex æquo compte pour ½.
    """
    raise NotImplementedError


# 3.3
def winner_errors(H, y, n_public):
    """Renvoie (erreur publique, erreur privée) du premier classifieur d'erreur minimale sur les
    n_public premières données. Les autres données sont privées.
    """
    raise NotImplementedError


# 3.3
def expected_best_error(k, n, risk):
    """Renvoie l'espérance exacte du plus petit de k taux d'erreur sur n données, lorsque chaque
    classifieur se trompe sur chaque donnée indépendamment, avec probabilité `risk`.
    """
    raise NotImplementedError
