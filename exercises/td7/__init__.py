"""The bias-complexity dilemma (Mallat, lecture 2)."""
