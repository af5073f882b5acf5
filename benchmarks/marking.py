"""The marking pages of a large class, timed in Chromium."""

import re
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median, quantiles

import psutil
from playwright.sync_api import Page, sync_playwright

from benchmarks.measuring import measure
from samples.term import people, td7_files

CLASS, ASSIGNMENTS, KEYS = 500, 9, 60
GRADER = [sys.executable, "-m", "grader"]
# From the key to the frame after the one that holds the next answer.
PRESS = """(digit) => new Promise((resolve) => {
    const start = performance.now();
    new MutationObserver((_, observer) => {
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
    }).observe(document.documentElement, { childList: true });
    const key = { key: digit, code: `Digit${digit}`, bubbles: true };
    document.body.dispatchEvent(new KeyboardEvent("keydown", key));
})"""


def in_a_browser(folder: Path) -> Iterator[str]:
    if not (folder / "out").exists():
        _write_term(folder)
    with _serving(folder, "out/td7") as (page, address, _):
        yield f"Preparing {CLASS} uploads takes {_until_prepared(page, address):.0f} s, once."
    for number in range(1, ASSIGNMENTS):
        shutil.copytree(folder / "out/td7", folder / f"out/copy{number}", dirs_exist_ok=True)
    with _serving(folder, "out") as (page, address, server):
        for name in sorted(path.name for path in (folder / "out").glob("*/")):
            _until_prepared(page, address, name)
        times = []
        for item in ("proposition", "theorem", "dilemma", "leaderboard"):
            page.goto(f"{address}a/td7/{item}/next")
            for turn in range(KEYS):
                page.wait_for_timeout(150)
                times.append(page.evaluate(PRESS, str(1 + turn % 3)))
                assert page.locator("#marks").count() and not page.inner_text("#alert")
        yield (
            f"Over {len(times)} keys, the next answer is on screen in {median(times):.0f} ms "
            f"(median), {quantiles(times, n=20)[-1]:.0f} ms (95 %) and {max(times):.0f} ms at most."
        )
        answer = page.url
        paths = [
            "",
            "a/td7/",
            "a/td7/theorem/",
            "a/td7/theorem/rubric",
            "a/td7/auc/next",
            "students/",
        ]
        for path in [*paths, "a/td7/students/4101", f"{answer.removeprefix(address)}whole"]:
            page.goto(answer)
            page.evaluate(PRESS, "1")  # so that the marks must be computed again
            start = time.monotonic()
            response = page.goto(address + path)
            assert response and response.ok
            yield f"The page /{path} loads in {time.monotonic() - start:.2f} s."
        megabytes = psutil.Process(server.pid).memory_info().rss / 1e6
        yield f"With {ASSIGNMENTS} such gradebooks open, the server holds {megabytes:.0f} MB."


def _write_term(folder: Path) -> None:
    for number in range(1, CLASS + 1):
        (place := folder / "class" / people.folder("td7", number)).mkdir(parents=True)
        for name, content in td7_files(number).items():
            (place / name).write_bytes(content)
    measure([*GRADER, "grade", "td7", "class"], folder)


@contextmanager
def _serving(folder: Path, out: str) -> Iterator[tuple[Page, str, "subprocess.Popen[str]"]]:
    command = [*GRADER, "serve", "--out", out, "--port", "0", "--lang", "en"]
    with (
        subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server,
        sync_playwright() as playwright,
    ):
        try:
            assert server.stdout
            address = re.findall(r"http\S+", server.stdout.readline())[0]
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            yield browser.new_page(viewport={"width": 1280, "height": 720}), address, server
        finally:
            server.kill()


def _until_prepared(page: Page, address: str, name: str = "td7") -> float:
    start = time.monotonic()
    while "still being prepared" in page.request.get(f"{address}a/{name}/exploration/").text():
        time.sleep(2)
    return time.monotonic() - start
