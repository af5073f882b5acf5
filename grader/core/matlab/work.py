"""A submission with Matlab in it: which definition answers each task, and what that calls."""

import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from grader.core.course import Assignment, Task
from grader.core.errors import UnreadableError
from grader.core.language import tr
from grader.core.loading.full_run import FullRun
from grader.core.loading.uses import Use
from grader.core.loading.work import MAX_CODE_FILES, Answer, Work
from grader.core.matlab import lacks
from grader.core.matlab.program import program_of
from grader.core.matlab.reading import Definition, code_of, definitions_of, is_matlab
from grader.core.matlab.snippets import snippet

Units = dict[str, list[Definition]]  # by name: a definition, and the local functions of it


def read_work(assignment: Assignment, files: Mapping[str, bytes], obstacle: str = "") -> Work:
    """In whichever languages it is. `obstacle` says why Matlab cannot be run, if it cannot."""
    if not any(map(is_matlab, files)):
        return Work.of(assignment, files)
    work = MatlabWork.of(assignment, files)
    matlab = {name: data for name, data in files.items() if is_matlab(name)}
    work.add_matlab(assignment, matlab, obstacle)
    return work


class MatlabWork(Work):
    """A task that both languages answer is read in the one that answers more."""

    def add_matlab(self, assignment: Assignment, files: Mapping[str, bytes], obstacle: str) -> None:
        if len(files) > MAX_CODE_FILES:
            raise UnreadableError(
                tr("There are more than {limit} notebooks and scripts.", MAX_CODE_FILES)
            )
        self._named = defaultdict[str, list[Definition]](list)
        for name, content in files.items():
            for definition in self._definitions(name, content):
                self._named[definition.name].append(definition)
        found = {task: own for task in assignment.tasks if (own := self._candidates(task))}
        self._counts = Counter(
            place
            for own in found.values()
            for place in {p for d in own for p in (d.path, posixpath.dirname(d.path))}
        )
        self._chosen = {task.id: max(own, key=self._merit) for task, own in found.items()}
        in_python = {t: a.file for t, a in self.answers.items() if a.program or a.syntax_error}
        self._units: dict[str, Units] = {}
        self._set_aside = defaultdict[tuple[str, str], list[str]](list)
        for task, own in found.items():
            chosen = self._chosen[task.id]
            if task.id in in_python and len(in_python) >= len(found):
                self._set_aside[str(in_python[task.id]), chosen.path].append(task.id)
                continue
            self._units[task.id] = self._reached(chosen)
            self.answers[task.id] = self._answer_of(task, chosen, obstacle)
            words = [token.text for token in chosen.tokens]
            others = {d.path for d in own if [token.text for token in d.tokens] != words}
            for path in sorted({*others, in_python.get(task.id) or chosen.path} - {chosen.path}):
                self._set_aside[chosen.path, path].append(task.id)
        for task in assignment.tasks:
            if self.answers[task.id] == Answer():
                self.answers[task.id] = self._misnamed(task)

    @property
    def answers_a_task(self) -> bool:
        return bool(self._units) or super().answers_a_task

    def full_run(self, task: str) -> FullRun | None:
        """A Matlab function sees nothing of the script around it."""
        return None if task in self._units else super().full_run(task)

    def uses(self, task: str) -> set[Use]:
        if task not in self._units:
            return super().uses(task)
        helpers = (d for d in self._needed(task) if d.name not in self.answers)
        return {Use(helper.name, (helper.place,)) for helper in helpers}

    def source(self, task: str, *, with_places: bool = True) -> str:
        if task not in self._units:
            return super().source(task, with_places=with_places)
        return "\n\n".join(
            f"% {d.place}\n" * with_places
            + "\n".join(self._lines[d.path][d.tokens[0].line - 1 : d.tokens[-1].line]).rstrip()
            for d in self._needed(task)
        )

    def rivals(self) -> dict[tuple[str, str], list[str]]:
        return {**super().rivals(), **self._set_aside}

    def _definitions(self, name: str, content: bytes) -> list[Definition]:
        try:
            self._lines[name] = (text := code_of(name, content)).split("\n")
            return list(definitions_of(name, text))
        except UnreadableError as error:
            self.unreadable.append(str(error))
            return []

    def _candidates(self, task: Task) -> list[Definition]:
        """Of a variable, only its last value in each file."""
        is_a_call = task.is_a_function or task.kind == "class"
        usable = [
            d
            for d in self._named[(*task.answer_names, task.id)[0]]
            if not d.is_a_stub and (d.kind != "file" or task.kind == "class")
            if d.kind != "variable" or not is_a_call or (d.tokens[2:3] and d.tokens[2].text == "@")
        ]
        return list({d.path: d for d in usable}.values())

    def _merit(self, definition: Definition) -> tuple[object, ...]:
        """The folder with most tasks; a file of its own; the file with most; the last name."""
        path = definition.path
        name = [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", path)]
        is_function, folder = definition.kind == "function", self._counts[posixpath.dirname(path)]
        return is_function, folder, definition.is_public, self._counts[path], name

    def _meaning(self, name: str, caller: Definition) -> Definition | None:
        """As in Matlab. Where that finds nothing, another file's local function will do."""
        known = [
            d for d in self._named.get(name, ()) if not d.is_a_stub or name not in self.answers
        ]
        beside = [d for d in known if d.path == caller.path and d.kind != "file"]
        if local := [d for d in beside if d.kind == "function" or caller.kind == "variable"]:
            return local[-1]
        if name in self._chosen:
            return self._chosen[name]
        folder = posixpath.dirname(caller.path)
        public = [d for d in known if d.is_public]
        others = public or [d for d in known if d.kind == "function"]
        return max(
            others,
            key=lambda d: (posixpath.dirname(d.path) == folder, self._merit(d)),
            default=None,
        )

    def _reached(self, answer: Definition) -> Units:
        units: Units = {answer.name: [answer]}
        waiting = [units[answer.name]]
        for unit in waiting:
            for caller in unit:  # both lists grow as they are read
                for name in sorted(self._may_call(caller) - {each.name for each in unit}):
                    if not (called := self._meaning(name, caller)):
                        continue
                    is_local = called.path == caller.path and not called.is_public
                    are_functions = called.kind == unit[0].kind == "function"
                    if is_local and are_functions and called is not self._chosen.get(name):
                        unit.append(called)
                    elif name not in units:
                        waiting.append(units.setdefault(name, [called]))
        return units

    def _may_call(self, caller: Definition) -> set[str]:
        """A name that is made as it runs may be that of any function."""
        if not caller.free_names & {"feval", "str2func", "eval"}:
            return caller.mentions
        every = (d for definitions in self._named.values() for d in definitions)
        return caller.mentions | {d.name for d in every if d.kind == "function"}

    def _needed(self, task: str) -> list[Definition]:
        return list(dict.fromkeys(d for unit in self._units[task].values() for d in unit))

    def _answer_of(self, task: Task, definition: Definition, obstacle: str) -> Answer:
        needed, units = self._needed(task.id), self._units[task.id]
        return Answer(
            program_of(task, definition, units, lacks.maybe_matlabs(needed)),
            file=definition.path,
            mentions=frozenset(name for d in needed for name in (d.name, *d.mentions)),
            by_hand=obstacle or lacks.of_the_task(task),
            if_it_fails=next(lacks.in_the_code(task, needed), ""),
            footnote=_counting(task),
            snippet=snippet,
        )

    def _misnamed(self, task: Task) -> Answer:
        for definition in self._lookalikes(task.id):
            note = tr(
                "No Matlab function is named `{name}`: see {place}.", task.id, definition.place
            )
            return Answer(notes=(note,), misplaced=definition.place)
        return Answer()

    def _lookalikes(self, task: str) -> Iterator[Definition]:
        """Such as `ProxHinge`, or a script in prox_hinge.m."""
        for name, definitions in self._named.items():
            if name.lower().replace("_", "") == task.lower().replace("_", ""):
                yield from (d for d in definitions if d.kind != "variable" and not d.is_a_stub)


def _counting(task: Task) -> str:
    if task.positions:
        return tr(
            "`{task}` counts positions from 1. Its feedback counts from 0, as the statement does, "
            "so it shows each of them less 1.",
            task.id,
        )
    return "" if task.is_exact else tr("Positions in this feedback count from 0, and not from 1.")
