"""The files and modules that a notebook needs beside it, and what is missing."""

import ast
import glob
import os
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from importlib.machinery import PathFinder
from pathlib import Path

from grader.core.errors import UsageError, why
from grader.core.language import Messages
from grader.core.loading.names import Names, last_name
from grader.core.sandbox.inside.jupyter import PACKAGES
from grader.features.authoring.adopting.lab import (
    BEGIN_HIDDEN,
    BEGIN_SOLUTION,
    END_SOLUTION,
    Cell,
    Lab,
    Test,
)
from grader.features.authoring.adopting.syntax import statements, walk

WRITES = re.compile(
    r"to_?(csv|json|excel|pickle|parquet|html|file)|(im)?(save|write|dump|export)\w*|mkdir|makedirs"
)
ABOUT_PATHS = re.compile(r"(?i)join|path|dir|folder|root|walk|glob|load|read")
SOLUTION = re.compile(f"{BEGIN_SOLUTION}.*?{END_SOLUTION}", re.DOTALL)
READS = re.compile(r"read_\w+|load|loadtxt|loadmat|genfromtxt|imread|open")
WRITEFILE = re.compile(r"\s*%%(?:write)?file +(?:-\w+ +)?(\S+)")
LINK = re.compile(r"""\]\(([^)\s]+)|\b(?:src|href) *= *["']([^"']+)""")
NEVER_COPIED = re.compile(r"\.ipynb$|(^|/)(\.|__pycache__)")  # other notebooks may hold solutions
PROVIDED = {*sys.stdlib_module_names, *PACKAGES, "nose", "otter", "client", "grader", "google"}
DISTRIBUTIONS = {"cv2": "opencv-python", "PIL": "pillow", "skimage": "scikit-image"}


@dataclass
class Belongings:
    files: dict[str, bytes] = field(default_factory=dict)  # by their path from the notebook
    data: set[str] = field(default_factory=set)  # those that students are handed
    private: set[str] = field(default_factory=set)  # those that only hidden tests use
    missing: Messages = field(default_factory=Messages)


def belongings_of(lab: Lab, source: Path) -> Belongings:
    search = Search(source, lab)
    shown = [p.text if isinstance(p, Cell) else _public_code(p) for p in _code(lab)]
    secret = search.listed(lab.private_files)
    data = search.listed(lab.files) | (search.needed_by(shown) - secret)
    texts = [p.text for p in lab.pieces if isinstance(p, Cell) and p.kind == "markdown"]
    data |= search.linked(SOLUTION.sub("", text) for text in texts) - secret
    private = (secret | search.linked(texts) | search.needed_by(t.code for t in lab.tests)) - data
    try:
        files = {name: (source.parent / name).read_bytes() for name in sorted(data | private)}
    except OSError as error:
        raise UsageError("Cannot read {path}: {cause}.", error.filename, why(error)) from error
    search.tell_what_lacks(files)
    return Belongings(files, data, private, Messages(dict.fromkeys(search.missing)))


def written_by(body: list[ast.stmt], above: Sequence[ast.stmt] = ()) -> set[str]:
    """The names of the files that this code writes."""
    assignments = (node for node in (*above, *body) if isinstance(node, ast.Assign))
    values = {ast.unparse(node.targets[0]): node.value for node in assignments}
    names = set()
    for call in filter(_writes, _calls(body)):
        paths = call.args[:1] if last_name(call.func) == "open" else call.args[:2]
        names |= {*_texts(values.get(ast.unparse(path), path) for path in paths)[-1:]}
    return names


class Search:
    def __init__(self, source: Path, lab: Lab) -> None:
        self.source, self.folder = source, source.parent
        self.missing = Messages()
        self.wanted: list[str] = []  # the names that are certainly those of files
        # What the solution writes may lie there from its last run: a copy would answer for all.
        self.made: set[str] = set()
        read: set[str] = set()
        above: list[ast.stmt] = []
        for code in (p.text if isinstance(p, Cell) else p.code for p in _code(lab)):
            self.made |= {os.path.normpath(name) for name in WRITEFILE.findall(code)[:1]}
            for node in statements(code):
                self.made |= {os.path.normpath(n) for n in written_by([node], above) - read}
                above += [node] if isinstance(node, ast.Assign) and _texts([node.value]) else []
                read |= set(_read_by([node]))

    def listed(self, names: Sequence[str]) -> set[str]:
        self.wanted += names
        return {found for name in names for found in self.at(name)}

    def tell_what_lacks(self, files: Iterable[str]) -> None:
        """Code may put a folder in front of a name."""
        for name in self.wanted:
            if not self.at(name) and not any(file.endswith(f"/{name}") for file in files):
                self._lacks(name)

    def linked(self, texts: Iterable[str]) -> set[str]:
        links = ("".join(link) for text in texts for link in LINK.findall(text))
        return {name for link in links for name in self._matching(glob.escape(link), False)}

    def needed_by(self, codes: Iterable[str]) -> set[str]:
        found: set[str] = set()
        for body in (bodies := list(map(statements, codes))):
            self.wanted += (n for n in _read_by(body) if os.path.normpath(n) not in self.made)
            named = {name for pattern in _patterns(body) for name in self._matching(*pattern)}
            named |= {name for module in Names(body).imports for name in self._module(module)}
            for name in sorted(named - found - self.made):
                found.add(name)
                if name.endswith(".py"):
                    bodies.append(statements((self.folder / name).read_text("utf-8", "replace")))
        return found

    def at(self, name: str) -> list[str]:
        return self._matching(glob.escape(name))

    def _matching(self, pattern: str, folders: bool = True) -> list[str]:
        """Files under the source's folder."""
        pattern = os.path.normpath(pattern)
        if pattern.startswith(("/", "..")) or not re.search(r"\w", pattern):
            return []
        try:
            paths = list(self.folder.glob(pattern))
            paths += [inner for path in paths if folders for inner in path.rglob("*")]
            names = [path.relative_to(self.folder).as_posix() for path in paths if path.is_file()]
        except (OSError, ValueError):  # no file can have such a name
            return []
        return [name for name in names if not NEVER_COPIED.search(name)]

    def _module(self, module: str) -> list[str]:
        top = module.partition(".")[0]
        package = self.at(top) if self._matching(f"{top}/*.py") else []
        if local := self.at(f"{top}.py") or package:
            return local
        is_known = not top or top in PROVIDED or f"{top}.py" in self.made
        if not is_known and not PathFinder.find_spec(top):
            self.missing.tell(
                "{name} is not installed: run `{python} -m pip install {package}` or, if it is a "
                "module of yours, put it beside {source}.",
                top,
                sys.executable,
                DISTRIBUTIONS.get(top, top),
                self.source.name,
            )
        return []

    def _lacks(self, name: str) -> None:
        if re.match(r"\w+://|[/~]|\.\.", name):
            self.missing.tell(
                "Students' code cannot reach {name} when it is graded: put the file beside "
                "{source}, and read it by its name alone.",
                name,
                self.source.name,
            )
        else:
            self.missing.tell("{name} is missing: put it at {path}.", name, self.folder / name)


def _code(lab: Lab) -> list[Cell | Test]:
    return [
        p for p in lab.pieces if isinstance(p, Test) or (isinstance(p, Cell) and p.kind == "code")
    ]


def _public_code(test: Test) -> str:
    return "" if test.hidden else test.shared or test.code.partition(BEGIN_HIDDEN)[0]


def _calls(body: list[ast.stmt]) -> Iterator[ast.Call]:
    return (node for node in walk(body) if isinstance(node, ast.Call))


def _texts(nodes: Iterable[ast.AST]) -> list[str]:
    return [n.value for n in nodes if isinstance(n, ast.Constant) and isinstance(n.value, str)]


def _writes(call: ast.Call) -> bool:
    if (name := last_name(call.func)) == "open":
        modes = _texts([*call.args[1:2], *(k.value for k in call.keywords if k.arg == "mode")])
        return any(set(mode) & set("wxa") for mode in modes)
    return bool(WRITES.fullmatch(name or ""))


def _read_by(body: list[ast.stmt]) -> Iterator[str]:
    for call in _calls(body):
        if READS.fullmatch(last_name(call.func) or "") and not _writes(call):
            yield from (text for text in _texts(call.args[:1]) if re.fullmatch(r".+\.\w+", text))


def _patterns(body: list[ast.stmt]) -> Iterator[tuple[str, bool]]:
    """For each string that may be a path, with whether it may be a folder's.

    A bare word may name one by chance, and that folder may hold the marks.
    """
    in_paths = set(walk(filter(_is_about_paths, walk(body))))
    for node in walk(body):
        if isinstance(node, ast.JoinedStr):
            text = "".join("".join(_texts([part])) or "{}" for part in node.values)
        else:
            text = "".join(_texts([node]))
        if 0 < len(text) < 200 and "\n" not in text:
            yield glob.escape(text), "/" in text or node in in_paths
            # What is filled in as the code runs becomes a `*`, unless this is only a message.
            if re.search(r"\w/|\.\w+$", text):
                yield re.sub(r"(\{[^{}]*\}|%\d*[sd]|\*)+", "*", text), True


def _is_about_paths(node: ast.AST) -> bool:
    match node:
        case ast.Call(func=name) | ast.Assign(targets=[name], value=ast.Constant()):
            return bool(ABOUT_PATHS.search(last_name(name) or ""))
    return isinstance(node, ast.BinOp) and isinstance(node.op, ast.Div)
