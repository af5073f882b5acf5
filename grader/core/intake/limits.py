"""How much one submission may hold. Every limit is far above real use."""

from dataclasses import dataclass

from grader.core.errors import UnreadableError
from grader.core.language import tr

MB = 1_000_000
MAX_FILE_BYTES = 200 * MB
MAX_TOTAL_BYTES = 500 * MB
MAX_ENTRIES = 10_000
MAX_NAME_BYTES = 255
MAX_ID_BYTES = 200  # leaves room to name a report after it
MAX_PATH_BYTES = 1024
MAX_LINK_BYTES = 4096
MAX_LINK_HOPS = 8
MAX_FOLDER_DEPTH = 32
MAX_ZIP_DEPTH = 4
# A zip is loaded and listed before its junk is known, so these two leave room for a venv.
MAX_ZIP_BYTES = 1_000 * MB
MAX_ZIP_MEMBERS = 300_000
MAX_SUBMISSIONS = 10_000  # in one folder or zip


@dataclass
class Allowance:
    """A running total that refuses the submission once it passes its limit."""

    left: int
    refusal: str

    def spend(self, amount: int) -> None:
        self.left -= amount
        if self.left < 0:
            raise UnreadableError(self.refusal)


class Budget:
    """The totals of one submission, shared by all the zips in it."""

    def __init__(self) -> None:
        self.entries = _allowance(MAX_ENTRIES, tr("{n:,} files and folders", MAX_ENTRIES))
        self.bytes = _allowance(MAX_TOTAL_BYTES, tr("{n} MB in total", MAX_TOTAL_BYTES // MB))
        self.zip_bytes = _allowance(MAX_ZIP_BYTES, tr("{n:,} MB of zips", MAX_ZIP_BYTES // MB))
        self.zip_members = _allowance(MAX_ZIP_MEMBERS, tr("{n:,} zip entries", MAX_ZIP_MEMBERS))


def _allowance(limit: int, in_words: str) -> Allowance:
    return Allowance(limit, tr("The submission is over the limit of {limit}.", in_words))
