"""The failures that are nobody's mark."""


class UsageError(Exception):
    """A wrong call or unusable input, said in one sentence. The command exits 2."""


class GraderError(Exception):
    """A failure of the grader or of its machine. The command exits 3."""


class UnreadableError(Exception):
    """One submission cannot be read. It gets a row with the reason, and no score."""
