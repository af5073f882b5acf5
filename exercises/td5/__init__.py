"""Kernel methods: chapter 5 of Couillet, with exercises 12 and 13."""
