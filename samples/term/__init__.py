"""A made-up class with written answers to mark: `python -m samples.term OUT` writes it.

No real student wrote any of it, and the same number always gives the same bytes.
"""

from samples.term.td7 import td7_files, written

__all__ = ["td7_files", "written"]
