"""What each task returns."""

from grader.checks import Array, Shapes

SHAPES: Shapes = {
    "centre": lambda X: Array(*X.shape),
    "covariance": lambda X: Array(len(X), len(X)),
}
