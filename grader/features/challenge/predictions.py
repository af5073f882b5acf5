"""A team's file. Whether it is accepted depends on no label."""

from grader.core.errors import UsageError
from grader.features.challenge.data import category
from grader.features.challenge.rules import Rules
from grader.marks.tables.reading import WORKBOOKS, Row, Table, parse_table
from grader.marks.tables.values import number

PREDICTION = ("prediction", "predictions", "y pred", "label", "y")


def read_predictions(name: str, content: bytes, rules: Rules) -> list[float | str]:
    """In the order of the test rows."""
    if content.startswith(WORKBOOKS):  # a small one can unfold into more cells than memory holds
        raise UsageError("{file} is a workbook: save it as CSV.", name)
    table = parse_table(name, content, _is_header, "id, prediction")
    (ids, values), found = _columns(table), dict[int, Row]()
    for row in table.rows:
        id, facts = _id(row[ids]), {"file": name, "line": row.number, "id": row[ids][:40]}
        if id is None or id not in rules.ids:
            raise UsageError("{file}, line {line}: {id!r} is not an id of test.csv.", **facts)
        if (first := found.setdefault(id, row)) is not row:
            facts["first"] = first.number
            raise UsageError("{file}, line {line}: the id {id} is on line {first} too.", **facts)
    if missing := [id for id in rules.ids if id not in found]:
        facts = {"file": name, "id": missing[0], "line": missing[0] - rules.first_id + 2}
        raise UsageError(
            "{file} lacks the id {id}, which is on line {line} of test.csv. Missing ids: {count}.",
            count=len(missing),
            **facts,
        )
    given = {id: _prediction(row, values, rules) for id, row in found.items()}
    return [given[id] for id in rules.ids]


def _is_header(titles: list[str]) -> bool:
    """pandas leaves its index without a title."""
    return ("id" in titles and len(titles) > 1) or (len(titles) == 2 and not titles[0])


def _columns(table: Table) -> tuple[int, int]:
    ids, named = table.column("id") or 0, table.column(*PREDICTION)
    others = [
        c for c, title in enumerate(table.titles) if c != ids and title not in ("", "unnamed 0")
    ]
    if named is None and len(others) != 1:
        raise UsageError("{file} needs a column named prediction.", table.header.file)
    return ids, others[0] if named is None else named


def _id(text: str) -> int | None:
    try:
        typed = number(text)
    except ValueError:
        return None
    return int(typed) if typed.is_integer() else None


def _prediction(row: Row, column: int, rules: Rules) -> float | str:
    facts = {"file": row.file, "line": row.number, "value": row[column][:40]}
    if isinstance(rules.example, str):
        try:
            return category(row[column][:1000].removeprefix("'"))
        except ValueError:
            raise UsageError("{file}, line {line}: {value!r} is not a label.", **facts) from None
    try:
        return number(row[column])
    except ValueError:
        raise UsageError(
            "{file}, line {line}: {value!r} is not a finite number.", **facts
        ) from None
