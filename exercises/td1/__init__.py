"""Neurons, networks and kernels (Couillet, chapter 1)."""
