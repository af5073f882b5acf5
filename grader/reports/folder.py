"""The output folder of `grader grade`."""

import csv
import shutil
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import msgspec

from grader.course import Assignment
from grader.errors import UsageError
from grader.reports.feedback import feedback
from grader.reports.text import cell, points
from grader.results import Results, SubmissionResult


@dataclass(frozen=True)
class OutputFolder:
    path: Path

    @property
    def marks(self) -> Path:
        return self.path / "marks.csv"

    @property
    def feedback(self) -> Path:
        return self.path / "feedback"

    @property
    def files(self) -> Path:
        return self.path / "files"

    def prepare(self, inputs: Sequence[Path]) -> None:
        for given in inputs:
            if self.path.resolve().is_relative_to(given.resolve()):
                raise UsageError(f"{self.path} is inside {given}: choose another with --out.")
            if any(
                given.resolve().is_relative_to(f.resolve()) for f in (self.files, self.feedback)
            ):
                raise UsageError(f"{given} would be overwritten: choose another folder with --out.")
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            self.marks.open("a").close()  # better now than after the whole class
        except OSError as error:
            raise UsageError(f"Cannot write to {error.filename}: {error.strerror}.") from error

    def keep_files(self, student: str, files: Mapping[str, bytes]) -> None:
        """Everything that was handed in, unpacked, for marking by hand."""
        _replace(self.files / student, files)

    def write_feedback(self, assignment: Assignment, row: SubmissionResult) -> None:
        texts: dict[str, str] = {}

        def beside(name: str, code: str) -> str:
            texts[name] = code
            return name

        texts["feedback.txt"] = feedback(assignment, row, beside)
        _replace(self.feedback / row.student, {name: text.encode() for name, text in texts.items()})

    def write_marks(self, assignment: Assignment, results: Results) -> None:
        (self.path / "results.json").write_bytes(msgspec.json.encode(results))
        header = ["student", "name", "status", "score", "max_score", *assignment.task_ids]
        # The byte-order mark is how Excel knows that accents are in UTF-8.
        with self.marks.open("w", encoding="utf-8-sig", newline="") as file:
            table = csv.DictWriter(file, [*header, "confined", "reason", "flags"])
            table.writeheader()
            table.writerows(map(_cells, results.submissions))


def _cells(row: SubmissionResult) -> dict[str, str]:
    return {
        "student": cell(row.student),
        "name": cell(row.name or ""),
        "status": row.status,
        "score": "" if row.score is None else points(row.score),
        "max_score": points(row.max_score),
        **{task.id: points(task.score) for task in row.tasks},
        "confined": {True: "yes", False: "no", None: ""}[row.confined],
        "reason": cell(row.reason or ""),
        "flags": cell(" ".join(row.flags)),
    }


def _replace(folder: Path, files: Mapping[str, bytes]) -> None:
    if folder.exists():
        shutil.rmtree(folder)
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
