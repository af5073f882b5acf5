"""What each student has to say in each room of td7, whatever the form it is handed in.

In the pools, ⟦…⟧ marks the phrase by which tests know an answer, and ⟨this|that⟩ is a choice of
words, which makes near-duplicates.
"""

import re
import tomllib
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from samples.term.cells import roles
from samples.term.people import SEATS
from samples.term.seats import Form, dice, form_of, language_of, seat_of

PROOFS = ("proposition", "theorem", "neighbour", "auc", "best")
ROOMS = (  # in the statement's order
    *("proposition", "theorem", "quantile_code", "dilemma_code", "dilemma", "neighbour"),
    *("auc", "best", "leaderboard_code", "leaderboard", "exploration_code", "exploration"),
)
COPIED_FROM = {20: 19, 27: 18}  # their proofs are the same, to the letter
THOROUGH = (1, 6, 8, 11, 12, 13, 16)  # they skip nothing, so that their form always shows
SKIPPED = {"best": 0.25, "leaderboard": 0.2, "exploration": 0.45}  # the end is often left out
ASIDES = {
    "en": ("", "", "Here is my attempt.", "With the notation of the lecture:", "**Answer.**"),
    "fr": ("", "", "Voici ma tentative.", "Avec les notations du cours :", "**Réponse.**"),
}
HARMLESS_HTML = """

<script>document.title='x'</script>
<b>My sketch:</b> <img src="figures/sketch.png" alt="sketch of the two risks">"""


@dataclass(frozen=True)
class Answer:
    text: str
    phrase: str
    experiment: str = ""  # for code, the source whose outputs are stored with it


@cache
def pools() -> dict[str, list[dict[str, str]]]:
    files = sorted(Path(__file__).with_name("pools").glob("*.toml"))
    return tomllib.loads("\n".join(file.read_text("utf-8") for file in files))


def items_by_room() -> dict[str, list[str]]:
    ties = [role["rubric"] for role in roles("td7") if "rubric" in role]
    return dict(zip(ROOMS, ties, strict=True))


def drafted(number: int) -> dict[str, Answer]:
    """Including what goes into a report or onto paper."""
    answers = {room: _answer(number, room) for room in ROOMS}
    return {room: answer for room, answer in answers.items() if answer}


def typed(number: int) -> dict[str, Answer]:
    """What is in the notebook or the script."""
    answers = drafted(number)
    match form_of(number):
        case Form.UNTOUCHED | Form.MATLAB | Form.REPORT_ALONE:
            return {}
        case Form.REPORT_CITED:
            texts = [room for room in answers if not answers[room].experiment]
            cited = {room: f"See the report, section {k}" for k, room in enumerate(texts, 1)}
            return {room: Answer(f"{phrase}.", phrase) for room, phrase in cited.items()}
        case Form.PHOTOS:
            del answers["proposition"], answers["theorem"]
        case Form.ATTACHMENT:
            phrase = "I did this one on paper"
            picture = "![image.png](attachment:image.png)"
            answers["proposition"] = Answer(f"{phrase}:\n\n{picture}", phrase)
        case Form.HTML:
            first = answers["proposition"]
            answers["proposition"] = replace(first, text=first.text + HARMLESS_HTML)
    return answers


def _answer(number: int, room: str) -> Answer | None:
    seat, language = seat_of(number), language_of(number)
    author = COPIED_FROM.get(seat, seat) if room in PROOFS else seat
    # An experiment and the comment on it are drawn together, so that they agree.
    topic = room.removesuffix("_code")
    chance = dice(author, topic)
    if chance.random() < SKIPPED.get(topic, 0.12) and seat not in THOROUGH:
        return None
    pool = pools()[room]
    entry = pool[0] if seat == 1 else chance.choice([pool[0], *pool])  # the first is the best
    wording = dice(author, room, "wording")
    text = re.sub("⟨(.*?)⟩", lambda words: wording.choice(words[1].split("|")), entry[language])
    before, phrase, after = re.split("[⟦⟧]", text.strip())
    text = before + phrase + after
    if code := entry.get("code", "").strip():
        return Answer(f"# {text}{f' (v{number})' * (number > SEATS)}\n{code}", phrase, code)
    if topic in SKIPPED and room not in PROOFS and seat not in THOROUGH and chance.random() < 0.2:
        return None  # curves, and not a word on them
    if "\n" in text:
        text = f"{wording.choice(ASIDES[language])}\n\n{text}".strip()
    if number > SEATS:
        text += f"\n\n(Version {number}.)"
    return Answer(text, phrase)
