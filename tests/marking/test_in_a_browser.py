"""The real command, and a real browser that has only a keyboard."""

import json
import signal
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from urllib.parse import urlsplit

import pytest
from filelock import FileLock
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=60_000)


@contextmanager
def serving(lab, *options):
    command = [sys.executable, "-m", "grader", "serve", "--port", "0", "--lang", "en", *options]
    with subprocess.Popen(command, cwd=lab.folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server, server.stdout.readline().split()[-1]
        finally:
            server.kill()


@pytest.fixture
def page(chromium):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        page = browser.new_page(viewport={"width": 1200, "height": 650})
        page.set_default_timeout(60_000)
        errors = []
        page.on("pageerror", lambda error: errors.append(error))
        yield page
        assert not errors


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
        page.wait_for_function("() => !isBusy")


def wait_until_prepared(page, address):
    page.goto(f"{address}a/lab/proof/")
    while "still being prepared" in page.content():
        page.wait_for_timeout(200)
        page.reload()


def test_a_question_is_marked_by_keyboard_and_survives_a_kill(page, copied_lab):
    lab = copied_lab
    with serving(lab) as (server, address), FileLock(lab.out / "lab/.lock"):  # as `grade` has it
        wait_until_prepared(page, address)
        press(page, "Enter")
        expect(page.locator("main h1")).to_have_text("Untouched answers: 2")
        page.locator(".member input").last.uncheck()
        press(page, "w", "w")
        expect(page.locator(".member input:checked")).to_have_count(1)
        press(page, "0", "0", "m")
        expect(page.locator("#model")).to_contain_text("By distributivity")
        press(page, "c")
        page.keyboard.type("Use $f(x)$, 1 line.")
        press(page, "Tab")
        page.keyboard.type("9")
        press(page, "Enter")
        expect(page.locator("#alert")).to_contain_text("between 0 and 4")
        press(page, "Backspace", "1", "Enter")
        expect(page.locator(".choice[aria-pressed=true] math")).to_be_visible()
        press(page, "1", "2", "u")
        expect(page.locator("main")).to_contain_text("is a line")
        expect(page.locator("#model")).to_be_visible()
        page.evaluate("() => { for (const code of ['Digit3', 'Digit1']) "  # on AZERTY, and too fast
                      "document.body.dispatchEvent(new KeyboardEvent('keydown', "
                      "{ code, key: '&', bubbles: true })) }")  # fmt: skip
        expect(page.locator("#notice")).to_contain_text("Saved: 0 / 4")
        server.kill()
        server.wait()
        press(page, "1")
        expect(page.locator("#alert")).to_contain_text("Nothing was saved")
    assert lab.points("proof") == {"cyd": 0, "dee": 0, "ann": 3, "bob": 3, "eve": 0}


def test_a_report_opens_at_its_page_and_nothing_of_a_students_runs(page, copied_lab):
    lab, fetched = copied_lab, []
    trap = (
        "<script>document.title = 'ran'</script><img src=trap.png onerror=\"document.title='ran'\">"
    )
    lab.hand_in("eve", f"Mine. {trap}<style>@import 'trap.css'</style>", "Jam.")
    work = json.loads((path := lab.folder / "class/sample-eve/by-eve.ipynb").read_text())
    svg = f'<svg xmlns="http://www.w3.org/2000/svg"><image href="trap.png"/>{trap[:39]}</svg>'
    outputs = [{"output_type": "display_data", "data": {kind: text}, "metadata": {}}
               for kind, text in (("text/html", trap), ("image/svg+xml", svg))]  # fmt: skip
    work["cells"].insert(-4, {"cell_type": "code", "source": "show()", "outputs": outputs})
    path.write_text(json.dumps(work))
    lab.grade()
    with serving(lab, "--out", "out/lab") as (server, address):
        wait_until_prepared(page, address)
        page.on("request", lambda request: fetched.append(request.url))
        page.goto(f"{address}a/lab/proof/{lab.key('eve')}/")
        expect(page.locator("main .output img[src^='data:image/svg']")).to_be_attached()
        press(page, "w", "w")
        assert page.title() == "The proof" and not any("trap" in url for url in fetched)

        page.goto(report := f"{address}a/lab/proof/{lab.key('fay')}/")
        press(page, ";", ";", "1")
        page.goto(report)
        expect(second := page.locator("[data-page='1'] img")).to_be_in_viewport()
        expect(second).to_have_js_property("naturalHeight", 2000)
        assert all(url.startswith(address) for url in fetched)

        server.send_signal(signal.SIGINT)
        assert "Every mark is saved." in server.communicate(timeout=200)[0]
        assert server.returncode == 0
    assert (lab.out / "lab/marks.csv").read_text("utf-8-sig").count(",20,4,4,") == 1
    with closing(sqlite3.connect(lab.out / "lab/gradebook.backup.sqlite")) as copy:
        assert copy.execute("SELECT count(*) FROM actions, seal").fetchone() == (1,)


@pytest.mark.process
def test_it_listens_on_loopback_and_says_why_it_cannot(copied_lab, grader_here):
    with serving(copied_lab) as (_, address):
        parts = urlsplit(address)
        assert parts.hostname == "127.0.0.1"
        socket.create_connection((parts.hostname, parts.port)).close()
        done = grader_here("serve", "--port", parts.port, course=None)
    assert done.returncode == 2 and f"Cannot listen on 127.0.0.1, port {parts.port}" in done.stderr
    assert "There is no gradebook in class" in grader_here("serve", "--out", "class").stderr
