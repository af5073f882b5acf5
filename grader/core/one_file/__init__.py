"""An assignment that is one notebook, made into the folder that the rest of the grader reads."""
