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
CALLBACK_BYTES = 64 * 1024  # of arguments to a function that a check passed in
CALLBACK_DEPTH = 16
LOAD_SECONDS = 10.0
MOST_STALLS = 3  # top-level statements that may hang or crash, and be left out
WALL_FACTOR = 5  # the wall clock is only there for code that neither computes nor sleeps
