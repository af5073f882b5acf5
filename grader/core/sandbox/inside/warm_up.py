"""A first fit and a first figure import and cache much. A fork server does that only once."""

import matplotlib.pyplot as plt
import numpy as np
from sklearn.svm import SVC

from grader.core.sandbox.inside import figures

points = np.eye(2)
SVC(kernel="linear").fit(points, [1, -1]).predict(points)
with figures.fresh_figures():
    plt.scatter(*points, label="points")
    plt.plot(points)
    plt.legend()
    figures.describe(None)
