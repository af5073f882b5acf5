"""The pages, as a browser shows them."""

import base64
import io
import json
import os
import re
import subprocess
from html import unescape
from pathlib import Path

import pytest
from matplotlib.figure import Figure
from nbformat import v4

from grader.features.pages.fingerprints import fingerprints
from grader.features.pages.notebooks import as_html
from grader.features.pages.similarity import marked, similar_pairs

ROOT = Path(__file__).parents[2]
RUNS = "document.documentElement.dataset.ran=1"
HOSTILE = (
    f'<script>{RUNS}</script><img src=x onerror="{RUNS}"><svg onload="{RUNS}"></svg>'
    '</div></pre><style>.total{display:none}</style><p class=total style="position:fixed">20</p>'
    f'<a href="javascript:{RUNS}">a</a><meta http-equiv=refresh content="0;url=about:blank">'
)
PROBE = """<script>onload = () => document.body.textContent = JSON.stringify({
  ran: "ran" in document.documentElement.dataset,
  pictures: [...document.images].filter(image => image.naturalWidth > 0).length,
  fractions: [...document.querySelectorAll("mfrac")].map(f =>
    f.children[0].getBoundingClientRect().bottom <= f.children[1].getBoundingClientRect().top),
  addresses: [...document.querySelectorAll("[src], [href]")].map(e => e.src || e.href)
    .filter(address => !/^(data:image|file:)/.test(address)),
  intruders: document.querySelectorAll("body style, body meta, .notebook [style]").length,
  overflows: document.documentElement.scrollWidth > innerWidth,
  text: document.body.innerText})</script>"""


@pytest.fixture
def look(chromium, tmp_path):
    """What a page comes to, even without the policy that forbids scripts."""

    def look(html):
        (path := tmp_path / "page.html").write_text(
            re.sub('<meta http-equiv="Content.*', "", html) + PROBE, "utf-8"
        )
        flags = "headless disable-gpu disable-quic no-first-run disable-background-networking "
        flags += "disable-component-update disable-sync dump-dom" + " no-sandbox" * (
            os.geteuid() == 0
        )
        command = [
            chromium,
            *(f"--{flag}" for flag in flags.split()),
            f"--user-data-dir={tmp_path}/profile",
        ]
        dom = subprocess.run(
            [*command, path.as_uri()], capture_output=True, encoding="utf-8", timeout=200
        )
        return json.loads(unescape(re.search("<body>(.*)</body>", dom.stdout, re.DOTALL)[1]))

    return look


def picture(kind):
    Figure(figsize=(1, 1)).savefig(file := io.BytesIO(), format=kind)
    return file.getvalue()


def notebook():
    png = base64.b64encode(picture("png")).decode()
    shown = [{"image/png": png}, {"image/svg+xml": picture("svg").decode()}, {"text/html": HOSTILE}]
    shown += [{"application/javascript": RUNS}, {"image/png": f'x" onerror="{RUNS}'}]
    outputs = [v4.new_output("display_data", data) for data in shown]
    outputs += [v4.new_output("stream", text=HOSTILE + "x" * 500)]
    text = r"$\frac{1}{2}$, $$\begin{aligned} a &= \frac{b}{c} \end{aligned}$$ $\frac{$ "
    text += (
        f"![](attachment:a.png) ![](fig.png) ![](missing.png)\n\n$\\text{{{HOSTILE}}}$ {HOSTILE}"
    )
    cells = [
        v4.new_markdown_cell(text, attachments={"a.png": {"image/png": png}}),
        v4.new_code_cell(f"def double(x): return x**2 # {HOSTILE}", outputs=outputs),
        v4.new_code_cell(f"def solve(A, b): raise ValueError({HOSTILE!r})"),
        v4.new_raw_cell(HOSTILE),
    ]
    return v4.writes(v4.new_notebook(cells=cells))


def test_the_pages_show_the_work_and_run_none_of_it(term, run, look):
    assert look(f"<body><script>{RUNS}</script>")["ran"]
    folder = f"<img src=x onerror={RUNS}>_21_assignsubmission_file"
    term.hand_in({f"{folder}/tp.ipynb": notebook(), f"{folder}/fig.png": picture("png")})
    term.regrade()
    run("import", term.write("c.csv", f"student\tcomment\n21\tSee {HOSTILE}"))
    run("roster", "notes.csv")
    student, everyone = look(term.page("21")), look((term.out / "class.html").read_text("utf-8"))
    for page in (student, everyone):
        assert [key for key in ("ran", "addresses", "intruders", "overflows") if page[key]] == []
    assert (student["pictures"], student["fractions"]) == (4, [True, True])
    assert "Hint: This is the square." in student["text"]
    assert f"See {HOSTILE}" in student["text"]
    assert re.search(r"1 ×\s+double\s+The sign is lost", everyone["text"])
    assert re.search(r"quadruple\s+67 %", everyone["text"])
    assert "Not graded (empty): The work is in Matlab" in everyone["text"]
    assert "Handed in nothing: Loïc Fictif" in everyone["text"]


@pytest.mark.parametrize(
    "stored",
    [
        {"cells": [{"cell_type": "code", "source": ["answer", " = 1"]}]},
        {
            "nbformat": 3,
            "nbformat_minor": 0,
            "worksheets": [{"cells": [{"cell_type": "code", "input": ["answer"], "outputs": []}]}],
        },
    ],
)
def test_an_invalid_or_old_notebook_is_shown(stored):
    assert "answer" in as_html("a.ipynb", {"a.ipynb": json.dumps(stored).encode()})


def test_a_disguised_copy_is_found_and_other_solutions_are_not():
    template = (ROOT / "student_template/tp1.py").read_text("utf-8")
    original = (ROOT / "reference/tp1.py").read_text("utf-8")
    disguised = re.sub(r"\bX\b", "data", original).replace("    return", "    # mine\n    return")
    other = (ROOT / "exercises/tp1/alternatives.py").read_text("utf-8")
    sources = [original, other, template, template + "\n", disguised]
    prints = [fingerprints({"a.py": source.encode()}, (template,)) for source in sources]
    (pair,), count = similar_pairs(prints)
    assert (pair.first, pair.second, count) == (0, 4, 1)
    shared = "".join(text for is_shared, text in marked(prints[4], pair.hashes) if is_shared)
    assert "np.vstack([data" in shared


def test_a_copy_is_marked_where_it_stands_whatever_comes_before():
    original = (ROOT / "reference/tp1.py").read_text("utf-8")
    cells = ["class " + "Long" * 99 + ": pass", "unclosed = '''", original]
    notebook = json.dumps(v4.new_notebook(cells=list(map(v4.new_code_cell, cells))))
    files = [{"a.py": original.encode()}, {"b.ipynb": notebook.encode()}]
    prints = [fingerprints(each, ()) for each in files]
    (pair,), _ = similar_pairs(prints)
    shared = "".join(text for is_shared, text in marked(prints[1], pair.hashes) if is_shared)
    assert pair.share > 0.99 and shared in original and len(shared) > 0.95 * len(original)


def test_partners_are_never_compared(term, run):
    source = (ROOT / "reference/tp1.py").read_text("utf-8")
    term.hand_in({"a.py": source, "b.py": source + "# mine"})
    term.regrade()
    assert "100 %: a and b" in (term.out / "class.html").read_text("utf-8")
    run("roster", term.write("teams.csv", "student,team\na,1\nb,1"))
    assert "a and b" not in (term.out / "class.html").read_text("utf-8")
