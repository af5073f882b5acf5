"""What one worker may use. docs/sandbox.md lists these for instructors."""

MB = 2**20

MEMORY_BYTES = 1024 * MB  # beyond what the libraries take
THREADS = 64
OPEN_FILES = 64
FILE_BYTES = 64 * MB
SCRATCH_BYTES = 256 * MB  # beyond the submission's own files
SCRATCH_ENTRIES = 2_000
OUTPUT_BYTES = 256 * MB
MESSAGE_BYTES = 16 * MB
TABLE_CELLS = 1_000_000  # a larger table stays in the worker, as an object does
OBJECTS = 10_000  # that one worker keeps for its checks
PRINTED_CHARACTERS = 100_000  # of one call, that a check sees
CALLBACK_BYTES = 64 * 1024  # of arguments to a function that a check passed in
CALLBACK_DEPTH = 16
LOAD_SECONDS = 10.0  # for a slice, and for each statement of a full run
FULL_RUN_SECONDS = 20.0
OPTIONAL_SECONDS = 0.5  # for a statement of a full run that nothing links to the task
MOST_STALLS = 3  # top-level statements that may hang or crash, and be left out
MOST_SLOW = 4  # optional statements that may be cut short, before the rest are left out too
WALL_FACTOR = 5  # the wall clock is only there for code that neither computes nor sleeps
