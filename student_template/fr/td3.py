"""td3: Plus proches voisins, arbres et analyse discriminante

L'énoncé est dans td3.ipynb. Écrivez chaque fonction à la place de son `raise
NotImplementedError`, sans changer son nom. Pour vérifier votre travail : grader check td3
td3.py
"""

import matplotlib.pyplot as plt
import numpy as np

# Ce que l'énoncé vous fournit, sans ses expériences.


rng = np.random.default_rng(0)


def two_discs(n):
    """Un petit disque (classe 0) tangent à un grand (classe 1), avec n points dans chacun."""
    y = np.repeat([0, 1], n)
    z = 4 * y + (1 + 2 * y) * np.sqrt(rng.random(2 * n)) * np.exp(2j * np.pi * rng.random(2 * n))
    return np.array([z.real, z.imag]), y


def show_regions(axes, predict, X, y, title):
    """`predict` reçoit un tableau (2, n_test) et renvoie une étiquette par colonne."""
    u, v = np.meshgrid(*[np.linspace(row.min() - 2, row.max() + 2, 60) for row in X])
    labels = np.reshape(predict(np.array([u.ravel(), v.ravel()])), u.shape)
    axes.pcolormesh(u, v, labels, cmap="coolwarm", alpha=0.3)
    axes.scatter(*X, c=y, cmap="coolwarm", s=12)
    axes.set(title=title, aspect="equal")


X_discs, y_discs = two_discs(20)


def error_rates(n, means, covariances):
    """Les erreurs de test de Bayes, QDA et LDA, pour n données d'apprentissage en deux classes."""
    mixture = np.array([0.5, 0.5]), means, np.array(covariances)
    (X, y), (Z, truth) = sample_mixture(n, *mixture), sample_mixture(2000, *mixture)
    posteriors = bayes_posterior(Z, *mixture), qda_posterior(X, y, Z), lda_posterior(X, y, Z)
    return [float(np.mean(np.argmax(P, axis=0) != truth)) for P in posteriors]


def draw_series(n, p, m, alphas):
    y = rng.integers(len(alphas), size=n)
    roots = np.array([np.linalg.cholesky(toeplitz_covariance(p, alpha)) for alpha in alphas])
    return roots[y] @ rng.normal(size=(n, p, m)), y


# 1
def knn_classify(X, y, X_test, k):
    """Renvoie, pour chaque colonne de X_test, l'étiquette la plus fréquente parmi ses k plus
    proches voisins.
    """
    raise NotImplementedError


# 1
def knn_regress(X, y, X_test, k):
    """Renvoie, pour chaque colonne de X_test, la moyenne de y sur ses k plus proches voisins."""
    raise NotImplementedError


# 2
def sphere_points(p, n, radius):
    """Renvoie n points indépendants, uniformes sur la sphère de ce rayon, dans un tableau (p,
    n).
    """
    raise NotImplementedError


# 2
def spheres_accuracy(p, n, r1, r2, trials):
    """Renvoie la proportion des essais où 1-NN classe correctement un point de la sphère
    extérieure. Chaque essai tire son propre point, et ses propres n/2 données sur chaque sphère.
    """
    raise NotImplementedError


# 3
def best_split(X, y):
    """Renvoie (j, t), l'attribut et le seuil d'une coupure d'impureté de Gini pondérée minimale."""
    raise NotImplementedError


# 3
def tree_predict(X, y, X_test, depth):
    """Renvoie les étiquettes que l'arbre glouton, limité à cette profondeur, donne aux colonnes
    de X_test.
    """
    raise NotImplementedError


# 4
def bootstrap(X, y):
    """Renvoie (X_star, y_star) : n données tirées uniformément avec remise, et leurs étiquettes."""
    raise NotImplementedError


# 4
resampled_share = ...


# 4
def bagging(learner, X, y, X_test, m):
    """Renvoie le vote majoritaire de m appels learner(X_star, y_star, X_test), un par
    rééchantillon.
    """
    raise NotImplementedError


# 4
def forest_predict(X, y, X_test, depth, m):
    """Renvoie le vote majoritaire de m arbres limités à cette profondeur, chacun construit sur
    son propre rééchantillon.
    """
    raise NotImplementedError


# 5
def mixture_density(X, priors, means, covariances):
    """Renvoie la densité du mélange gaussien en chaque colonne de X, de taille (n,)."""
    raise NotImplementedError


# 5
def bayes_posterior(X, priors, means, covariances):
    """Renvoie P(y = i | x), de taille (K, n) : une ligne par classe, une colonne par point."""
    raise NotImplementedError


# 5
def quadratic_boundary(priors, means, covariances):
    """Renvoie (A, b, c), avec A symétrique, tels que log(π₀f₀(x) / π₁f₁(x)) = xᵀAx + bᵀx + c."""
    raise NotImplementedError


# 5
def linear_boundary(priors, means, C):
    """Renvoie (b, c) tels que log(π₀f₀(x) / π₁f₁(x)) = bᵀx + c, lorsque les deux covariances
    valent C.
    """
    raise NotImplementedError


# 6
def class_moments(X, y):
    """Renvoie les estimations (priors, means, covariances), de tailles (K,), (p, K) et (K, p,
    p).
    """
    raise NotImplementedError


# 6
def qda_posterior(X, y, X_test):
    """Renvoie la probabilité de chaque classe selon QDA, pour chaque colonne de X_test, de
    taille (K, n_test).
    """
    raise NotImplementedError


# 6
def lda_posterior(X, y, X_test):
    """Renvoie la probabilité de chaque classe selon LDA, pour chaque colonne de X_test, de
    taille (K, n_test).
    """
    raise NotImplementedError


# 7
def empirical_covariance(X):
    """Renvoie la covariance empirique (p, p) des m colonnes de X, dont la loi est de moyenne
    nulle.
    """
    raise NotImplementedError


# 7
def marchenko_pastur_edges(p, n):
    """Renvoie les limites de la plus petite et de la plus grande valeur propre de la covariance
    empirique de n données de loi N(0, I), quand n et p croissent dans ce rapport.
    """
    raise NotImplementedError


# 8
def toeplitz_covariance(p, alpha):
    """Renvoie la matrice (p, p) dont le coefficient (a, b) est α à la puissance |a − b|."""
    raise NotImplementedError


# 8
def wishart_covariance(p, q):
    """Renvoie ZZᵀ/q, pour une nouvelle matrice Z de taille (p, q), à coefficients indépendants
    de loi N(0, 1).
    """
    raise NotImplementedError


# 8
def sample_mixture(n, priors, means, covariances):
    """Renvoie (X, y) : n données indépendantes du mélange gaussien, et leurs étiquettes."""
    raise NotImplementedError


# 9
def covariance_distance(A, B, name):
    """Renvoie d(A, B), où name vaut "frobenius", "fisher" ou "kl"."""
    raise NotImplementedError


# 9
symmetric_distances = ...


# 9
invariant_distances = ...


# 9
def knn_covariances(series, y, series_test, k, name):
    """Renvoie, pour chaque série de test, l'étiquette la plus fréquente parmi les k séries
    d'apprentissage de plus petit d(covariance de test, covariance d'apprentissage).
    """
    raise NotImplementedError
