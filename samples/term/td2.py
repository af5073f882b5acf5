"""An earlier, smaller lab of the same people, with teams and a grading worksheet."""

from datetime import datetime, timedelta

from samples.term import functions, people
from samples.term.cells import handout, rooms, saved
from samples.term.seats import dice, language_of

TEAMS = {3: "Team A", 4: "Team A", 7: "Team B", 8: "Team B"}
UPLOADERS = (1, 2, 3, 4, 5, 6, 7, 9, 10, 11, 12, 13)  # both of team A, and one of team B
SAME_WORK_AS = {4: 3, 8: 7}
DUE = datetime(2026, 10, 12, 23, 59)
LATE = {5: timedelta(minutes=20), 11: timedelta(days=1, hours=9)}
SAMPLES = ("sample-right.ipynb", "sample-partly-right.py") * 2 + ("sample-wrong.ipynb",)
ANSWERS = {  # for the first four rooms that take text
    "en": (
        (r"With $m$ the largest error, $m n^{-1/q} \le E_q \le m$.", "The largest term wins."),
        ("Two such polynomials differ by one with $n$ roots, so by 0.", "Plug in $t = x_i$."),
        (r"$(V^T V + \gamma B) a = V^T y$, and this matrix is definite.", "$a = V^{-1} y$."),
        (r"Add and subtract $\bar g$: the cross term sums to 0.", "By Pythagoras."),
    ),
    "fr": (
        (r"Si $m$ est le maximum, $m n^{-1/q} \le E_q \le m$.", "Le plus grand terme domine."),
        ("La différence a $n$ racines, donc elle est nulle.", "On prend $t = x_i$."),
        (r"$(V^T V + \gamma B) a = V^T y$, et la matrice est définie.", "$a = V^{-1} y$."),
        (r"On intercale $\bar g$ : le double produit s'annule.", "Par Pythagore."),
    ),
}
TITLES = (
    *("Identifier", "Full name", "Email address", "Status", "Group", "Grade", "Maximum grade"),
    *("Grade can be changed", "Last modified (submission)", "Last modified (grade)"),
    "Feedback comments",
)


def td2_files(number: int) -> dict[str, bytes]:
    author = SAME_WORK_AS.get(number, number)
    language, chance = language_of(author), dice(author, "td2")
    notebook = handout("td2", language)
    functions.fill("td2", notebook, functions.definitions(f"td2/{SAMPLES[(author - 1) % 5]}"))
    texts = (room for room in rooms("td2", notebook) if room["cell_type"] == "markdown")
    for room, pool in zip(texts, ANSWERS[language], strict=False):
        room["source"] = chance.choice([pool[0], *pool, room["source"]])
    return {"td2.ipynb": saved(notebook)}


def worksheet() -> bytes:
    return people.as_csv([TITLES, *map(_row, people.ENROLLED)])


def _row(number: int) -> tuple[str, ...]:
    author = SAME_WORK_AS.get(number, number)
    status, time = "No submission", "-"
    if author in UPLOADERS:
        at = DUE + LATE.get(author, -timedelta(minutes=dice(author, "time").randrange(3000)))
        status = "Submitted for grading"
        time = f"{at:%A}, {at.day} {at:%B %Y}, {at.hour % 12 or 12}:{at:%M %p}"
    who = f"Participant {people.participant('td2', number)}", people.name(number)
    team = TEAMS.get(number, "")
    return *who, people.email(number), status, team, "", "20.00", "Yes", time, "-", ""
