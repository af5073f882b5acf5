"""td1: Neurones, réseaux et noyaux

L'énoncé est dans td1.ipynb. Écrivez chaque fonction à la place de son `raise
NotImplementedError`, sans changer son nom. Pour vérifier votre travail : grader check td1
td1.py
"""

import matplotlib.pyplot as plt
import numpy as np

# Ce que l'énoncé vous fournit, sans ses expériences.


rng = np.random.default_rng(0)
X, labels = rng.normal(size=(4, 6)), rng.integers(3, size=6)
weights = [rng.normal(size=(5, 4)), rng.normal(size=(3, 5))]
biases = [rng.normal(size=5), rng.normal(size=3)]
direction = rng.normal(size=(5, 4))


def loss_along(h):
    moved = [weights[0] + h * direction, weights[1]]
    return cross_entropy(feed_forward(X, moved, biases, "sigmoid"), labels)


# 1
def neuron(X, w, z0):
    """Renvoie (b, outputs) : le biais qui place z0 sur la frontière du neurone, et la sortie du
    neurone, 0 ou 1, pour chaque colonne de X.
    """
    raise NotImplementedError


# 1
def activate(T, name):
    """Renvoie σ(T), coefficient par coefficient, pour l'activation "relu", "sign" ou "sigmoid"."""
    raise NotImplementedError


# 1
def feed_forward(X, weights, biases, name):
    """Renvoie les scores du réseau, de taille (k, n). La dernière couche n'a pas d'activation."""
    raise NotImplementedError


# 2
def product_to_sum(W, b):
    """Renvoie (a, V, c) tels que Π cos(Wx + b) = aᵀcos(Vx + c) pour tout x."""
    raise NotImplementedError


# 2
def cosine_squasher(t):
    """Renvoie le cosine squasher de chaque composante du vecteur t."""
    raise NotImplementedError


# 2
def cosine_network(M):
    """Renvoie trois vecteurs (a, w, b) tels que Σ aᵢσ(wᵢt + bᵢ) = cos t sur [−M, M], où σ est le
    cosine squasher.
    """
    raise NotImplementedError


# 2
def approximate(knots, values, eps):
    """Renvoie trois vecteurs (a, w, b) tels que Σ aᵢσ(wᵢt + bᵢ) approche f à eps près sur tout
    le segment, où σ est la sigmoïde et f la ligne brisée passant par (knots, values).
    """
    raise NotImplementedError


# 3
def svm_bias(X, y, w):
    """Renvoie le b du SVM dur, connaissant son w."""
    raise NotImplementedError


# 3
def lssvm_solution(X, y, gamma):
    """Renvoie (w, b, alpha) : le minimiseur de ½‖w‖² + (γ/2n) Σ eᵢ², et ses multiplicateurs."""
    raise NotImplementedError


# 3
def lssvm_scores(X, y, gamma, X_new):
    """Renvoie le score g(x) de chaque colonne de X_new, pour le LSSVM ajusté sur (X, y)."""
    raise NotImplementedError


# 4
def fourier_kernel(X, Z, Omega):
    """Renvoie la matrice réelle (n, m) des k_N(xᵢ, zⱼ), pour les fréquences rangées dans les
    colonnes d'Omega.
    """
    raise NotImplementedError


# 4
def gaussian_kernel(X, Z, sigma):
    """Renvoie la matrice (n, m) des k(xᵢ, zⱼ), pour le noyau gaussien de largeur de bande sigma."""
    raise NotImplementedError


# 4
def draw_frequencies(p, N, sigma, seed):
    """Renvoie une matrice aléatoire Omega, de taille (p, N), pour laquelle k_N tend vers le
    noyau gaussien de largeur de bande sigma.
    """
    raise NotImplementedError


# 5
def softmax(S):
    """Renvoie les probabilités, de taille (k, n), que les scores S donnent aux classes de chaque
    donnée.
    """
    raise NotImplementedError


# 5
def cross_entropy(S, labels):
    """Renvoie l'entropie croisée moyenne des scores S, de taille (k, n), pour des étiquettes
    comprises entre 0 et k − 1.
    """
    raise NotImplementedError


# 5
def backpropagate(X, labels, weights, biases, name):
    """Renvoie (grad_weights, grad_biases), le gradient de l'entropie croisée moyenne du réseau :
    deux listes, dans l'ordre et aux tailles de weights et de biases.
    """
    raise NotImplementedError


# 5
def train_epoch(X, labels, weights, biases, name, rate, batch):
    """Renvoie (weights, biases) après un pas de gradient sur chaque mini-lot, pris dans l'ordre."""
    raise NotImplementedError


# 5
def train_perceptron(X, labels, hidden, name):
    """Renvoie (weights, biases) pour un réseau entraîné à distinguer les dix chiffres. La liste
    hidden donne les largeurs de ses couches cachées.
    """
    raise NotImplementedError
