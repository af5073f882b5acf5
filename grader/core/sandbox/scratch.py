"""A worker's own folder, which it may leave in any state."""

import itertools
import os
import posixpath
import tempfile
from collections.abc import Mapping
from pathlib import Path

from grader.core.language import tr
from grader.core.sandbox.limits import MB, SCRATCH_BYTES, SCRATCH_ENTRIES


class Scratch:
    def __init__(self, files: Mapping[str, bytes], main: str) -> None:
        self._holder = Path(tempfile.mkdtemp(prefix="grader-")).resolve()
        self.path = self._holder / "work"
        root = self.path / "submission"  # so that "../results" can be written too
        self.folder = root / posixpath.dirname(main)  # relative paths start beside the code
        self.folder.mkdir(parents=True)
        for name, content in files.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_bytes(content)
        self._bytes = SCRATCH_BYTES + sum(map(len, files.values()))
        self._entries = SCRATCH_ENTRIES + 1 + sum(name.count("/") + 1 for name in files)

    def excess(self) -> str | None:
        """The limit that the folder has passed, if any."""
        size = entries = 0
        waiting = [str(self.path)]
        while waiting and size <= self._bytes and entries <= self._entries:
            try:
                with os.scandir(waiting.pop()) as listing:
                    for entry in itertools.islice(listing, self._entries + 1):
                        entries += 1
                        size += entry.stat(follow_symlinks=False).st_size
                        if entry.is_dir(follow_symlinks=False):
                            waiting.append(entry.path)
            except (FileNotFoundError, NotADirectoryError):
                continue  # the worker has just removed it
            except OSError:
                return tr("made a folder that is too deep or too private to be measured")
        if size > self._bytes:
            return tr("wrote more than {limit} MB to disk", SCRATCH_BYTES // MB)
        return (
            tr("made more than {limit:,} files", SCRATCH_ENTRIES)
            if entries > self._entries
            else None
        )

    def remove(self) -> None:
        """Not `shutil.rmtree`, which recurses: the depth is the student's choice."""
        waiting = [self.path] if self.path.is_dir() else []
        names = itertools.count()
        while waiting:
            folder = waiting.pop()
            folder.chmod(0o700)
            for path in list(folder.iterdir()):
                if path.is_dir() and not path.is_symlink():
                    path.chmod(0o700)
                    waiting.append(path.rename(self._holder / str(next(names))))
                else:
                    path.unlink()
            folder.rmdir()
        self._holder.rmdir()
