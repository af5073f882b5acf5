"""Risk minimisation (Couillet, chapter 4, and exercises 2 and 9 to 11)."""
