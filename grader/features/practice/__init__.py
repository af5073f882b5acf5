"""The public checks, for a student: on a file in a terminal, or on a function in a kernel."""
