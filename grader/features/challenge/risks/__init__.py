"""Students get one of these files as it stands, so each needs NumPy alone."""
