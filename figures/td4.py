"""Figures 4.1.1, 4.3.1 and 4.5.1 of Couillet's course, as means over many draws."""

from collections.abc import Callable, Iterator

import numpy as np
from matplotlib.figure import Figure
from numpy.random import Generator
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC

from exercises.common.drawing import Array, Cloud
from reference.td4 import Hyperplane, logistic_descent, lssvm_errors, lssvm_fit, margin_loss


def svm(X: Array, y: Array, gamma: float) -> Hyperplane:
    """A small γ may leave no α strictly between its bounds, which `svm_from_dual` needs."""
    model = SVC(kernel="linear", C=gamma).fit(X.T, y)
    return model.coef_[0], model.intercept_[0]


LINEAR: dict[str, Callable[[Array, Array, float], Hyperplane]] = {
    "SVM": svm,
    "LSSVM": lssvm_fit,
    "logistic": lambda X, y, gamma: (logistic_descent(X, y, gamma, tol=1e-6), 0),
}


def mixture(rng: Generator, n: int, p: int, signal: float) -> Cloud:
    """xᵢ ~ N(yᵢμ, I), with μ = signal × e₁."""
    y = rng.choice([-1.0, 1.0], n)
    return rng.normal(size=(p, n)) + signal * np.eye(p, 1) * y, y


def splits(draws: int, n: int, p: int, signal: float) -> Iterator[tuple[Cloud, Cloud]]:
    for rng in map(np.random.default_rng, range(draws)):
        yield mixture(rng, n, p, signal), mixture(rng, n, p, signal)


def squared_errors(signal: float, p: int, gammas: Array, draws: int) -> Array:
    """By draw, γ and set: training, then test."""
    sets = splits(draws, 50, p, signal)
    return np.array([[lssvm_errors(*train, *test, g) for g in gammas] for train, test in sets])


def accuracy(method: str, setting: float, train: Cloud, test: Cloud) -> list[float]:
    """On both sets. `setting` is γ, or k."""
    if method == "kNN":
        model = KNeighborsClassifier(int(setting)).fit(train[0].T, train[1])
        return [model.score(X.T, y) for X, y in (train, test)]
    w, b = (np.eye(len(train[0]))[0], 0) if method == "Bayes" else LINEAR[method](*train, setting)
    return [float(np.mean(y * (w @ X + b) > 0)) for X, y in (train, test)]


def accuracies(method: str, settings: Array, draws: int) -> Array:
    """By draw, setting and set. Every method meets the same draws."""
    sets = splits(draws, 500, 250, 1)
    return np.array([[accuracy(method, s, *pair) for s in settings] for pair in sets])


def losses() -> Figure:
    figure, t = Figure((6.4, 4), layout="constrained"), np.linspace(-2, 3, 1001)
    axes = figure.add_subplot(xlabel="margin t", ylabel="ρ(t)", ylim=(-0.1, 4))
    for name in ("logistic", "square", "hinge", "exponential"):
        axes.plot(t, margin_loss(t, name), label=name)
    axes.plot(t, np.minimum(margin_loss(t, "hard"), 10), "k--", label="hard (∞ below 1)")
    axes.legend()
    return figure


def lssvm_curves() -> Figure:
    figure, gammas = Figure((9, 4), layout="constrained"), np.logspace(-5, 5, 41)
    titles = {4: "μ = 4e₁, as in the text", 1: "μ = e₁, as in the caption"}
    for axes, (signal, title) in zip(figure.subplots(1, 2), titles.items(), strict=True):
        for colour, p in enumerate((25, 100, 500)):
            train, test = squared_errors(signal, p, gammas, 200).mean(axis=0).T
            axes.semilogx(gammas, test, f"C{colour}", label=f"p = {p}")
            axes.semilogx(gammas, train, f"C{colour}--")
        axes.set(title=title, xlabel="γ", ylabel="E_test (solid), E_train (dashed)", ylim=(0, 1.3))
    figure.axes[0].legend()
    return figure


def comparison() -> Figure:
    figure, draws = Figure((9, 4), layout="constrained"), 20
    by_gamma, by_k = figure.subplots(1, 2, sharey=True, width_ratios=[2, 1])
    panels = dict.fromkeys(LINEAR, (by_gamma, np.logspace(-5, 1, 13)))
    panels["kNN"] = by_k, np.array([1, 3, 11, 31, 101, 201, 399])
    for colour, (method, (axes, settings)) in enumerate(panels.items()):
        train, test = accuracies(method, settings, draws).T
        mean, spread = test.mean(axis=1), test.std(axis=1)
        axes.semilogx(settings, mean, f"C{colour}", label=method)
        axes.fill_between(settings, mean - spread, mean + spread, color=f"C{colour}", alpha=0.15)
        axes.semilogx(settings, train.mean(axis=1), f"C{colour}--")
    bayes = accuracies("Bayes", np.zeros(1), draws)[:, 0, 1].mean()
    for axes, name in ((by_gamma, "γ"), (by_k, "k")):
        axes.axhline(bayes, color="k", linestyle=":", label="Bayes rule")
        axes.set_xlabel(name)
        axes.legend()
    by_gamma.set_ylabel("accuracy: test (solid, ± 1 sd), training (dashed)")
    return figure


FIGURES: dict[str, Callable[[], Figure]] = {
    "figure-4.1.1": losses,
    "figure-4.3.1": lssvm_curves,
    "figure-4.5.1": comparison,
}
