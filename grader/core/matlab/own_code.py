"""What an *own code* rule bars in Matlab, from what it bars in Python."""

from collections.abc import Collection

QP = "quadprog qp cvx_begin"
OPTIMISERS = (
    "fminunc fmincon fminsearch fminbnd fsolve fzero sqp linprog glpk lsqlin lsqnonlin lsqnonneg "
    "pqpnonneg lsqcurvefit coneprog optimproblem"
)
COUNTERPARTS = {
    "scipy.optimize": f"{OPTIMISERS} {QP}",
    **dict.fromkeys(["cvxopt", "cvxpy", "osqp", "qpsolvers"], QP),
    "sklearn.svm": "fitcsvm fitrsvm fitcecoc templateSVM svmtrain",
    "sklearn.linear_model": (
        "fitclinear fitrlinear fitlm fitglm glmfit mnrfit fitmnr ridge lasso lassoglm regress "
        "logistic_regression"
    ),
    "sklearn.kernel_ridge": "fitrkernel fitckernel",
    "sklearn.semi_supervised": "fitsemigraph fitsemiself",
    "sklearn.neighbors": (
        "fitcknn knnsearch rangesearch createns KDTreeSearcher ExhaustiveSearcher ClassificationKNN"
    ),
    "sklearn.tree": "fitctree fitrtree classregtree",
    "sklearn.ensemble": "TreeBagger fitcensemble fitrensemble fitensemble",
    "sklearn.discriminant_analysis": "fitcdiscr classify",
    "sklearn.neural_network": (
        "fitcnet fitrnet patternnet feedforwardnet trainNetwork trainnet dlnetwork dlgradient"
    ),
    "numpy.linalg.solve": "\\ / mldivide mrdivide linsolve decomposition rref",
    "numpy.linalg.inv": "^ inv inverse cholinv chol2inv",
    "numpy.linalg.pinv": "pinv",
    "numpy.linalg.lstsq": "lsqminnorm lscov ols gls",
    "scipy.sparse.linalg.cg": "pcg pcr",
    **{
        f"scipy.sparse.linalg.{name}": name
        for name in ("cgs", "bicg", "bicgstab", "gmres", "minres", "qmr", "lsqr")
    },
}


def counterparts(barred: Collection[str]) -> list[str]:
    """A rule on a package covers its parts."""
    covered = (
        names
        for python, names in COUNTERPARTS.items()
        if any(f"{python}.".startswith(f"{rule}.") for rule in barred)
    )
    return list(dict.fromkeys(" ".join(covered).split()))


def barred_functions(barred: Collection[str]) -> list[str]:
    return [name for name in counterparts(barred) if name.isidentifier()]


def barred_operators(barred: Collection[str]) -> list[str]:
    return [name for name in counterparts(barred) if not name.isidentifier()]


def spelled(name: str) -> str:
    return {"\\": "A \\ b", "/": "b / A", "^": "A^-1"}.get(name, name)
