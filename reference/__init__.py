"""The solutions: one module an assignment."""
