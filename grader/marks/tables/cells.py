"""Cells whose text does not tell all."""

import re

# Not #N/A, which is how a look-up says that there is no value.
ERROR = re.compile(
    r"#(REF!|DIV/0!|VALUE!|VALEUR ?!|NAME\?|NOM ?\?|NUM!|NOMBRE!|NULL?!|SPILL!|CALC!)|Err ?:\d{3}"
)
NOT_AVAILABLE = ("#N/A", "#N/D")


class Uncomputed(str):
    """A formula that was saved without its value."""


class Spanning(str):
    """A cell that is merged across several columns."""


class Dated(str):
    """What the spreadsheet itself took for a date."""
