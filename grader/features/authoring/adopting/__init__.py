"""From an nbgrader source or an otter master notebook to an assignment in one file."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from grader.core.errors import UsageError
from grader.core.files import unpack
from grader.core.language import tr
from grader.features.authoring.adopting.belongings import Belongings, belongings_of
from grader.features.authoring.adopting.lab import Lab, Manual, Test
from grader.features.authoring.adopting.obstacles import with_obstacles
from grader.features.authoring.adopting.setting_up import with_replays
from grader.features.authoring.adopting.source import read_lab
from grader.features.authoring.adopting.verifying import verified
from grader.features.authoring.adopting.writing import notebook_of
from grader.features.authoring.scaffold import check_id


@dataclass(frozen=True)
class Adoption:
    source: Path
    path: Path  # of the new notebook
    lab: Lab
    belongings: Belongings

    @property
    def left(self) -> list[Test]:
        """The tests that were not carried over."""
        return [test for test in self.lab.tests if test.obstacle]

    def summary(self) -> Iterator[str]:
        total, moved = (sum(t.points for t in tests) for tests in (self.lab.tests, self.left))
        carried = round(total - moved, 6)
        manual = sum(max(p.points, 0) for p in self.lab.pieces if isinstance(p, Manual))
        yield tr("Automatic points carried over: {carried:g} of {total:g}.", carried, total)
        yield tr("Points to mark by hand: {points:g}.", manual + moved)
        if handed := sorted({re.sub("/.*", "/", name) for name in self.belongings.data}):
            yield tr("Students get these files: {names:list}.", handed)
        if self.left:
            yield tr("These tests were not carried over, and their points are in the rubric:")
        for test in self.left:
            yield "  " + tr(
                "{source}, cell {number} ({name}, points: {points:g}): {cause}.",
                self.source.name,
                test.number,
                test.name,
                test.points,
                test.obstacle,
            )
        yield from self.belongings.missing
        if self.belongings.missing and self.left:
            yield tr("Then delete {folder}, and adopt the notebook again.", self.path.parent)


def adopt(source: Path, name: str, root: Path) -> Adoption:
    """Nothing is written until the solution has been through every check."""
    check_id(name)
    if os.path.lexists(folder := root / "exercises" / name):
        raise UsageError("{path} exists already.", folder)
    lab = read_lab(source)
    belongings = belongings_of(lab, source)
    lab = verified(with_replays(with_obstacles(lab, belongings.files)), belongings, source)
    adoption = Adoption(source, folder / f"{name}.ipynb", lab, belongings)
    if not lab.tests:
        raise UsageError(
            "{path} has no automatic test: mark it by hand, or add its questions to another "
            "assignment as `### RUBRIC` cells.",
            source,
        )
    if adoption.left == lab.tests:
        first = max(lab.tests, key=lambda test: test.points > 0)
        example = tr("See cell {number}: {cause}.", first.number, first.obstacle)
        causes = " ".join(belongings.missing) or example
        raise UsageError("No test of {path} can be carried over. {causes}", source, causes)
    notebook, _ = notebook_of(lab, belongings)
    unpack(folder, belongings.files | {adoption.path.name: notebook})
    return adoption
