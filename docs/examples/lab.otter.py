# %% [raw]
# # ASSIGNMENT CONFIG
# files: [trees.csv]
# strip_solutions_from_all_cells: true

# %% [raw]
# # BEGIN QUESTION
# name: variance

# %% [markdown]
# 1. Write `variance(x)`, the unbiased variance of a list.

# %%
import numpy as np
import pandas as pd


def variance(x):
    return np.var(x, ddof=1)  # SOLUTION


# %% [raw]
# # BEGIN TESTS

# %%
assert np.isclose(variance([1, 2, 4]), 7 / 3)

# %% [raw]
# # END TESTS

# %% [raw]
# # END QUESTION

# %% [raw]
# # BEGIN QUESTION
# name: mean_kg

# %% [markdown]
# 2. Set `mean_kg` to the mean of the column `kg` of `trees.csv`.

# %%
mean_kg = pd.read_csv("trees.csv")["kg"].mean()  # SOLUTION

# %% [raw]
# # BEGIN TESTS

# %%
# HIDDEN
assert np.isclose(mean_kg, 38.75)

# %% [raw]
# # END TESTS

# %% [raw]
# # END QUESTION

# %% [raw]
# # BEGIN QUESTION
# name: factor

# %% [markdown]
# 3. Doubling the data multiplies the variance by (A) 1, (B) 2 or (C) 4. Set `factor` to the letter.

# %%
factor = "C"  # SOLUTION

# %% [raw]
# # BEGIN TESTS

# %%
# HIDDEN
assert factor == "C"

# %% [raw]
# # END TESTS

# %% [raw]
# # END QUESTION
