"""Verdicts that are kept from one grading to the next, so that only what is new is judged."""
