"""What a confined worker may read: the interpreter, the libraries, and little else."""

import importlib.util
import os
import site
import sys
import sysconfig
from collections.abc import Iterable
from pathlib import Path

SYSTEM = (
    *("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/etc/ld.so.cache"),
    *("/usr/share/fonts", "/usr/local/share/fonts", "/usr/share/zoneinfo"),
    *("/dev/urandom", "/sys/devices/system/cpu"),
)


def loaders() -> list[Path]:
    """The dynamic linker, without which no other program starts."""
    return [path for folder in ("/lib", "/lib64") for path in Path(folder).glob("ld-*.so*")]


def readable_paths(
    libraries: Iterable[str], protected: list[Path], more: Iterable[Path] = ()
) -> tuple[list[Path], list[Path]]:
    """The paths to read in full, and the folders that may only be listed."""
    standard = {Path(os.__file__).parent, Path(sys.base_prefix, "lib")}
    sites = {Path(sysconfig.get_path("purelib")), *map(Path, site.getsitepackages())}
    if not sys.prefix.startswith("/usr"):  # an environment, where some libraries keep their data
        sites.add(Path(sys.prefix, "share"))
    for name in libraries:
        if (spec := importlib.util.find_spec(name)) and spec.origin:
            # Beside a package lie its dependencies, unless it is somebody's checkout.
            location = Path(spec.origin).parent if spec.submodule_search_locations else spec.origin
            parent = Path(location).parent
            sites.add(parent if parent.name.endswith("-packages") else Path(location))
    wanted = (*standard, *sites, *map(Path, SYSTEM), *more)
    roots = {path.resolve() for path in wanted if path.exists()}
    # Any other installed copy of the grader holds the course too.
    patterns = ("grader", "*-packages/grader", "python*/*-packages/grader")
    copies = [copy for root in roots for pattern in patterns for copy in root.glob(pattern)]
    hidden = {path.resolve() for path in (*protected, *copies)}
    holders = {parent for path in hidden for parent in path.parents}

    whole, listed, waiting = [], [], sorted(roots)
    while waiting:
        path = waiting.pop()
        if path in holders:  # Landlock cannot leave out a subfolder, so allow its siblings
            listed.append(path)
            waiting += [entry for entry in path.iterdir() if not entry.is_symlink()]
        elif path not in hidden:
            whole.append(path)
    return whole, listed
