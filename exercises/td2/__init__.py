"""Risks, validation and overfitting (Couillet, chapter 2)."""
