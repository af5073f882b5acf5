"""An autograder for numerical coursework. docs/architecture.md is the map."""
