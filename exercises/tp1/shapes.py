"""What each task returns, from its arguments."""

from grader.checks import Array, Figure, Parts, Shapes

SHAPES: Shapes = {
    "extend": lambda X: Array(len(X) + 1, X.shape[1]),
    "svm_objective": lambda X, y, w, b, lam: Array(inf=True),
    "to_zeta": lambda X, y, w, b: Array(len(y)),
    "from_zeta": lambda X, y, zeta: Parts(w=Array(len(X)), b=Array()),
    "grad_f2": lambda X, y, zeta: Array(len(y)),
    "prox_f1": lambda zeta, step, lam: Array(len(zeta)),
    "project_zeta": lambda X, y, zeta: Array(len(y)),
    "prox_hinge": lambda x, alpha: Array(len(x)),
    "prox_affine": lambda x, A, c: Array(len(x)),
    "forward_backward": lambda grad, prox, x0, step, tol, max_iter: Array(len(x0)),
    "select_pair": lambda Z, labels, a, b, m: Parts(Z_ab=Array(len(Z), 2 * m), y=Array(2 * m)),
    "pca": lambda Z, p: Parts(U=Array(len(Z), p), X=Array(p, Z.shape[1])),
    "split": lambda X, y, m: Parts(
        X_train=Array(len(X), 2 * m),
        y_train=Array(2 * m),
        X_test=Array(len(X), len(y) - 2 * m),
        y_test=Array(len(y) - 2 * m),
    ),
    "svm_library": lambda X, y, lam: Parts(w=Array(len(X)), b=Array()),
    "svm_proximal": lambda X, y, lam: Parts(w=Array(len(X)), b=Array()),
    "accuracy": lambda X, y, w, b: Array(),
    "plot_separator": lambda X, y, w, b: Figure(),
    "accuracy_by_dimension": lambda Z_train, y_train, Z_test, y_test, dims, lam: Array(len(dims)),
}
