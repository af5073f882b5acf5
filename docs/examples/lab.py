# %% [markdown]
# 1. Write `variance(x)`, the unbiased variance of a list.

# %%
import numpy as np
import pandas as pd

from grader.checks import compare


def variance(x):
    return np.var(x, ddof=1)  # SOLUTION


# %%
compare(variance([1, 2, 4]))

# %% [markdown]
# 2. Set `mean_kg` to the mean of the column `kg` of `trees.csv`.

# %%
mean_kg = pd.read_csv("trees.csv")["kg"].mean()  # SOLUTION

# %%
compare(mean_kg)

# %% [markdown]
# 3. Doubling the data multiplies the variance by (A) 1, (B) 2 or (C) 4. Set `factor` to the letter.

# %%
factor = "C"  # SOLUTION

# %%
### CHECK factor choices=A,B,C
