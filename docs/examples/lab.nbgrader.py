# %% [markdown]
# 1. Write `variance(x)`, the unbiased variance of a list.

# %% nbgrader={"grade_id": "variance_answer", "solution": true, "grade": false, "locked": false, "schema_version": 3}
import numpy as np
import pandas as pd


def variance(x):
    ### BEGIN SOLUTION
    return np.var(x, ddof=1)
    ### END SOLUTION


# %% nbgrader={"grade_id": "variance", "solution": false, "grade": true, "locked": true, "points": 1, "schema_version": 3}
assert np.isclose(variance([1, 2, 4]), 7 / 3)

# %% [markdown]
# 2. Set `mean_kg` to the mean of the column `kg` of `trees.csv`.

# %% nbgrader={"grade_id": "mean_kg_answer", "solution": true, "grade": false, "locked": false, "schema_version": 3}
mean_kg = pd.read_csv("trees.csv")["kg"].mean()

# %% nbgrader={"grade_id": "mean_kg", "solution": false, "grade": true, "locked": true, "points": 1, "schema_version": 3}
### BEGIN HIDDEN TESTS
assert np.isclose(mean_kg, 38.75)
### END HIDDEN TESTS

# %% [markdown]
# 3. Doubling the data multiplies the variance by (A) 1, (B) 2 or (C) 4. Set `factor` to the letter.

# %% nbgrader={"grade_id": "factor_answer", "solution": true, "grade": false, "locked": false, "schema_version": 3}
factor = "C"

# %% nbgrader={"grade_id": "factor", "solution": false, "grade": true, "locked": true, "points": 1, "schema_version": 3}
### BEGIN HIDDEN TESTS
assert factor == "C"
### END HIDDEN TESTS
