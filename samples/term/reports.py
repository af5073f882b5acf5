"""A PDF report with the answers that the notebook lacks."""

import base64
import io
import re
import textwrap

import numpy as np
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from PIL import Image

from samples.term import people
from samples.term.answers import drafted
from samples.term.outputs import outputs_of
from samples.term.seats import Form, form_of

QUESTIONS = {
    "proposition": "1.2",
    "theorem": "2.1",
    "dilemma": "2.2, 2.3",
    "neighbour": "3.1",
    "auc": "3.2",
    "best": "3.3",
    "leaderboard": "3.3",
    "exploration": "+",
}
FIRST_PAGES = (("proposition", "theorem"), ("quantile_code", "dilemma_code", "dilemma"))
LAST_PAGE = ("leaderboard_code", "leaderboard", "exploration_code", "exploration")
PROOFS = ("neighbour", "auc", "best")
# Typesetting the formulas would take seconds, so they are spelt with plain symbols.
SYMBOLS = {
    "le": "≤",
    "ge": "≥",
    "ne": "≠",
    "in": "∈",
    "to": "→",
    "sum": "Σ",
    "sqrt": "√",
    "Delta": "Δ",
    "delta": "δ",
    "epsilon": "ε",
    "mathbb ": "",
    "mathcal ": "",
}


def report(number: int) -> bytes:
    answers, file = drafted(number), io.BytesIO()
    last = (PROOFS, LAST_PAGE) if form_of(number) is Form.REPORT_CITED else (PROOFS + LAST_PAGE,)
    with PdfPages(file, metadata={"CreationDate": None}) as pdf:
        for page, rooms in enumerate((*FIRST_PAGES, *last), 1):
            figure, lines = Figure(figsize=(8.27, 11.69)), []
            figure.text(0.1, 0.95, f"TD7, {people.name(number)}, page {page}", size=13)
            pictures = []
            for room in rooms:
                if code := answers[room].experiment:
                    shown = (output.get("data", {}) for output in outputs_of(code))
                    pictures += [data["image/png"] for data in shown if "image/png" in data]
                else:
                    section = list(QUESTIONS).index(room) + 1
                    lines += [f"Section {section} (question {QUESTIONS[room]})"]
                    lines += [*_plain(answers[room].text), ""]
            figure.text(0.1, 0.92, "\n".join(lines), size=10, va="top", linespacing=1.5)
            bottom = max(0.03, 0.68 - 0.018 * len(lines))
            for place, png in enumerate(pictures):
                axes = figure.add_axes((0.1 + 0.42 * place, bottom, 0.4, 0.2))
                picture = Image.open(io.BytesIO(base64.b64decode(png)))
                axes.imshow(np.asarray(picture), interpolation="none")
                axes.set_axis_off()
            pdf.savefig(figure)
    return file.getvalue()


def _plain(text: str) -> list[str]:
    text = re.sub(r"\\tilde (\w)", "\\1\N{COMBINING TILDE}", text)
    text = re.sub(r"\\([a-zA-Z]+)( ?)", lambda m: _symbol(m[1], m[2]), re.sub(r"\$|\*\*", "", text))
    text = text.replace("{", "(").replace("}", ")")
    paragraphs = (" ".join(paragraph.split()) for paragraph in text.split("\n\n"))
    return [line for paragraph in paragraphs for line in textwrap.wrap(paragraph, 88)]


def _symbol(command: str, space: str) -> str:
    return SYMBOLS.get(command + space, SYMBOLS.get(command, command) + space)
