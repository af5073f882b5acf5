"""Screenshots of the grader's pages, for sample students. The lab is that of `grader new`."""

import io
import os
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
from PIL import Image
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC

import grader

CENTRE = {
    "right": "X - X.mean(axis=1, keepdims=True)",
    "by column": "X - X.mean(axis=0)",
    "one mean": "X - X.mean()",
}
COVARIANCE = {
    "right": "centre(X) @ centre(X).T / (X.shape[1] - 1)",
    "biased": "centre(X) @ centre(X).T / X.shape[1]",
    "uncentred": "X @ X.T / (X.shape[1] - 1)",
}
CLASS = [
    *[("right", "biased")] * 5,
    *[("right", "right")] * 11,
    *[("by column", "right")] * 3,
    ("one mean", "right"),
    ("right", "uncentred"),
    ("by column", "uncentred"),
]
UNFORESEEN = """\
import numpy as np


def esn_states(x, W_in, W_res, sigma, z_init):
    z, states = z_init, []
    for column in x.T:
        z = sigma(W_in @ column - W_res @ z)
        states.append(z)
    return np.array(states).T
"""


def screenshot(page: Path, height: int, width: int = 800) -> bytes:
    """The top of a page, as a small PNG."""
    if not (browser := shutil.which("chromium") or shutil.which("chromium-browser")):
        sys.exit("The pictures of pages need Chromium: sudo apt install chromium.")
    flags = "headless disable-gpu disable-quic no-first-run disable-background-networking "
    flags += "disable-component-update disable-sync hide-scrollbars"
    flags += " no-sandbox" * (os.geteuid() == 0)  # Chromium has none for root
    with TemporaryDirectory() as folder:
        taken = Path(folder, "page.png")
        options = [f"user-data-dir={folder}/profile", f"screenshot={taken}", *flags.split()]
        options.append(f"window-size={width},{height + 200}")  # a window is taller than its page
        command = [browser, *(f"--{option}" for option in options), page.as_uri()]
        subprocess.run(command, check=True, capture_output=True, timeout=200)
        return as_png(Image.open(taken).crop((0, 0, width, height)))


def as_png(picture: Image.Image) -> bytes:
    small = picture.convert("RGB").quantize(
        256, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE
    )
    small.save(png := io.BytesIO(), "png", optimize=True)
    return png.getvalue()


def page_of_the_class(name: str, height: int) -> bytes:
    with TemporaryDirectory() as temporary:
        folder = Path(temporary)
        _run("new lab1", folder)
        (work := folder / "class").mkdir()
        for number, (centre, covariance) in enumerate(CLASS, start=1):
            (work / f"sample-{number:02}.py").write_text(
                f"def centre(X):\n    return {CENTRE[centre]}\n\n\n"
                f"def covariance(X):\n    return {COVARIANCE[covariance]}\n"
            )
        (work / "sample-23.m").write_text("C = cov(X');\n")
        book = grader.open_course(folder).gradebook("lab1", folder / "out", language="en")
        book.grade(work, allow_unconfined=True)
        if name != "class.html":
            comment = r"Good start. Now write $v^\top C v$ as a sum of squares."
            book.mark("sample-01", "proof", 4, comment=comment)
        return screenshot(book.folder / name, height)


def hint() -> bytes:
    with TemporaryDirectory() as temporary:
        (work := Path(temporary, "sample.py")).write_text(UNFORESEEN)
        book = grader.open_course().gradebook("td6", Path(temporary, "out"), language="en")
        book.grade(work, allow_unconfined=True)
        return screenshot(book.folder / "feedback/sample/feedback.html", 700)


def leaderboard() -> bytes:
    models = {
        "sample-svm": SVC(),
        "sample-logistic": LogisticRegression(),
        "sample-25-neighbours": KNeighborsClassifier(25),
        "sample-1-neighbour": KNeighborsClassifier(1),
    }
    with TemporaryDirectory() as temporary:
        folder, public = Path(temporary), Path(temporary, "out/challenge/public")
        _run("challenge new --generate classification --seed 0", folder)
        train, test = (pd.read_csv(public / f"{n}.csv", index_col="id") for n in ("train", "test"))
        for team, model in models.items():
            predicted = model.fit(train[test.columns], train["y"]).predict(test)
            (inbox := folder / "inbox" / team).mkdir(parents=True)
            pd.Series(predicted, test.index, name="prediction").to_csv(inbox / "first.csv")
        _run("challenge collect inbox", folder)
        _run("challenge close", folder)
        return screenshot(public / "index.html", 1025, width=1040)


def _run(arguments: str, folder: Path) -> None:
    command = [sys.executable, "-m", "grader", "--lang", "en", *arguments.split()]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)


FIGURES = {
    "hint-page": hint,
    "leaderboard-page": leaderboard,
    "student-page": partial(page_of_the_class, "feedback/sample-01/feedback.html", 1060),
    "class-page": partial(page_of_the_class, "class.html", 965),
}
