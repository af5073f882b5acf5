"""A Gradescope autograder: `packing` makes its zip, and `__main__` is what runs there."""
