"""What systems and tools leave in a folder, and nobody meant to hand in."""

from grader.core.course import KIT_CODE
from grader.core.intake.entries import Entry, is_folder

_NAMES = {
    *(".git", ".ipynb_checkpoints", "__pycache__", "node_modules", "site-packages", ".venv"),
    *(".mypy_cache", ".pytest_cache", ".ruff_cache", ".hypothesis", ".tox", ".nox", ".direnv"),
    *(".idea", ".vscode", ".spyproject", ".virtual_documents", ".kit", KIT_CODE),
    *("__macosx", ".ds_store", "icon\r", "thumbs.db", "desktop.ini", "$recycle.bin"),
}
_PREFIXES = ("._", "~$", ".~lock.", ".#")  # macOS metadata; Office, LibreOffice and Emacs locks
_VENV_PARTS = {
    *("bin", "scripts", "lib", "lib64", "include", "share", "etc", "man"),
    *("pyvenv.cfg", "cachedir.tag", ".gitignore", ".lock", ".python"),
}
_CONDA_PROGRAMS = (".dll", ".exe", ".pdb")


def is_junk(name: str) -> bool:
    return name.lower().removesuffix(".zip") in _NAMES or name.startswith(_PREFIXES)


def is_bare_environment(entry: Entry) -> bool:
    return (entry.holds("pyvenv.cfg") or entry.holds("conda-meta")) and not contents(entry)


def contents(folder: Entry) -> list[Entry]:
    """What a folder holds besides junk, in an order that does not depend on the disk."""
    entries = sorted(folder.children(), key=lambda entry: entry.name)
    # Only an environment's own parts go, because `python -m venv .` puts them beside the work.
    if folder.holds("conda-meta"):  # its packages add folders of any name
        entries = [e for e in entries if not (is_folder(e) or e.name.endswith(_CONDA_PROGRAMS))]
    elif any(map(_marks_a_venv, entries)):
        entries = [entry for entry in entries if entry.name.lower() not in _VENV_PARTS]
    return [entry for entry in entries if not is_junk(entry.name)]


def _marks_a_venv(entry: Entry) -> bool:
    if entry.name in ("bin", "Scripts"):  # virtualenv wrote no pyvenv.cfg before version 20
        return entry.holds("activate_this.py")
    return entry.name == "pyvenv.cfg"
