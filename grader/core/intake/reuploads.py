"""Canvas renames a file whose name the student has used before, which their code cannot know."""

import re
from collections.abc import Iterable, Mapping

from grader.core.intake.lms import Label, original_name
from grader.core.intake.names import safe_name

_SOURCES = (".py", ".ipynb")


def with_cited_names(files: Mapping[str, bytes], labels: Iterable[Label]) -> dict[str, bytes]:
    """`data-1.csv` may be a second `data.csv`, or the student's own name: their code tells which.

    A file that other code cites under the name that it was not given is there under both.
    """
    copies = {}
    for label in labels:
        names = safe_name(label.file), safe_name(original_name(label))
        for given, other in (names, names[::-1]):
            if given in files and other not in files:
                sources = (d for n, d in files.items() if n != given and n.endswith(_SOURCES))
                if any(map(_citation(other).search, sources)):
                    copies[other] = files[given]
    return dict(sorted({**files, **copies}.items()))


def _citation(name: str) -> re.Pattern[bytes]:
    forms = [re.escape(name)]
    if name.endswith(".py"):
        forms.append(rf"(from|import) +{re.escape(name.removesuffix('.py'))}")
    return re.compile(rf"(?<![\w-])({'|'.join(forms)})\b".encode())
