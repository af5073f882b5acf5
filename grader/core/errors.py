"""The failures that are nobody's mark."""

from grader.core.language import later, tr

# What the system says most often of a file. It says it in English, whatever the locale.
later("No such file or directory"), later("Permission denied"), later("Is a directory")
later("Not a directory"), later("No space left on device"), later("Read-only file system")


class Worded(Exception):
    """It takes what `tr` takes, and so is said in the language in which it is raised."""

    def __init__(self, message: object = "", /, *in_order: object, **named: object) -> None:
        super().__init__(tr(str(message), *in_order, **named))


class UsageError(Worded):
    """A wrong call or unusable input, said in one sentence. The command exits 2."""


class GraderError(Worded):
    """A failure of the grader or of its machine. The command exits 3."""


class UnreadableError(Worded):
    """One submission cannot be read. It gets a row with the reason, and no score."""


class BadValue(Worded, ValueError):
    """What is wrong with something typed. Whoever catches it says where that is."""


def why(error: OSError) -> str:
    return tr(error.strerror or str(error))
