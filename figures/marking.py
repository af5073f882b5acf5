"""Screenshots of `grader serve`, on the sample term."""

import io
import re
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import Page, sync_playwright

import grader
from figures.pages import as_png
from samples.term.__main__ import write

COMMENTS = {
    r"A clear use of the **union bound** over $\mathcal H$.": "",
    r"The loss lies in $[0, M]$, and not in $[0, 1]$.": "0.25",
    r"The bound on $R(\tilde f)$ is missing.": "0.25",
}
RULES = """\
[weights]
td7 = 2

[[absences]]
student = "Sample Student 14"
assignment = "td2"
reason = "Medical certificate."
"""


@cache
def screenshots() -> dict[str, bytes]:
    with TemporaryDirectory() as temporary, sync_playwright() as playwright:
        write(folder := Path(temporary))
        course, out = grader.open_course(), folder / "out"
        course.gradebook("td2", out / "td2").roster(folder / "td2.csv")
        for name in ("td2", "td7"):
            book = course.gradebook(name, out / name, language="en")
            book.grade(folder / name, allow_unconfined=True, pages=False)
        course.term(out).roster(folder / "class.csv")
        (out / "term.toml").write_text(RULES)
        command = [sys.executable, "-m", "grader", "serve", "--out", out, "--port", "0"]
        with subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE, text=True) as server:
            try:
                assert server.stdout
                browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
                page = browser.new_page(viewport={"width": 1200, "height": 625})
                return _mark(page, re.findall(r"http\S+", server.stdout.readline())[0])
            finally:
                server.kill()


def _mark(page: Page, address: str) -> dict[str, bytes]:
    """Every answer gets some level, so that the term has totals."""
    taken, turn = {}, 0
    for name in ("td7", "td2"):
        page.goto(f"{address}a/{name}/exploration/")
        while "still being prepared" in page.content():
            page.wait_for_timeout(1000)
            page.reload()
        _press(page, "Enter")
        while not page.url.endswith(f"/{name}/"):
            if (
                "marking" not in taken
                and "/theorem/" in page.url
                and "needs no ind" in page.inner_text("main")
            ):
                taken["marking"] = _comment(page)
            turn += 1
            _press(page, "1121"[turn % 4] if page.locator("#marks").count() else "Enter")
    page.goto(f"{address}students/")
    page.set_viewport_size({"width": 1000, "height": 700})
    return taken | {"term": page.screenshot()}


def _comment(page: Page) -> bytes:
    for text, deduction in COMMENTS.items():
        page.fill("[name=text]", text)
        page.fill("[name=deduction]", deduction)
        _press(page, "Enter")
    _press(page, "b")
    _press(page, "d")
    page.reload()
    return page.screenshot()


def _press(page: Page, key: str) -> None:
    page.keyboard.press(key)
    page.wait_for_function("() => !isBusy")


FIGURES = {
    f"{name}-page": lambda name=name: as_png(Image.open(io.BytesIO(screenshots()[name])))
    for name in ("marking", "term")
}
