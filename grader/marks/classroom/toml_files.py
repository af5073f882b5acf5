"""Read one of the instructor's TOML files, and name it in whatever is wrong with it."""

import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from msgspec import ValidationError

from grader.core.errors import UsageError
from grader.core.language import about
from grader.core.loading.cells import decoded


@contextmanager
def reading_toml(path: Path, advice: str) -> Iterator[dict[str, Any]]:
    """`advice` is the message for bad syntax, with its `{path}` and its `{error}`."""
    try:
        yield tomllib.loads(decoded(path.read_bytes()))
    except tomllib.TOMLDecodeError as error:
        raise UsageError(advice, path, error) from error
    except (OSError, ValueError, ValidationError) as error:
        raise UsageError(about(path, f"{error}.")) from error
