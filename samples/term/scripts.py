"""The two students who hand in no notebook."""

import re
import textwrap

from samples.term import functions
from samples.term.answers import typed
from samples.term.cells import ROOT

AFTER = {  # a script has no rooms: each answer follows the last function of its question
    "risk_bounds": ("1.2", "proposition"),
    "pac_sample_size": ("2.1", "theorem"),
    "coverage": ("2.2", "quantile_code"),
    "quantised_epsilon": ("2.3", "dilemma_code", "dilemma"),
    "held_out_error": ("3.1", "neighbour"),
    "auc": ("3.2", "auc"),
    "expected_best_error": ("3.3", "best", "leaderboard_code", "leaderboard"),
}
MATLAB = """\
% TD7, version {number}. Je n'ai pas réussi à installer Python.
H = sign(randn(20, 100));
y = sign(randn(1, 100));
disp(min(empirical_risks(H, y)))
disp(pac_epsilon(20, 100, 0.05, 1))

function R = empirical_risks(H, y)
    R = mean(H ~= y, 2);
end

function h = risk_minimiser(H, y)
    [~, h] = min(empirical_risks(H, y));
end

function e = pac_epsilon(taille, n, delta, M)
    e = M * sqrt((log(taille) + log(2 / delta)) / (2 * n));
end
"""


def python_script(number: int) -> bytes:
    code, answers = functions.td7_code(number), typed(number)

    def said(title: str, *rooms: str) -> list[str]:
        # The experiments are commented out too, so that importing the file stays quick.
        texts = [f"{title}\n{answers[room].text}" for room in rooms if room in answers]
        return [re.sub("(?m) +$", "", textwrap.indent(t, "# ", lambda _: True)) for t in texts]

    blocks = []
    for block in (ROOT / "student_template/td7.py").read_text("utf-8").strip().split("\n\n\n"):
        stub = re.match(r"(# [\d.]+\n)(?:def )?(\w+)", block)
        blocks.append(stub[1] + code[stub[2]] if stub and stub[2] in code else block)
        if stub and stub[2] in AFTER:
            question, *rooms = AFTER[stub[2]]
            blocks += said(f"Question {question}", *rooms)
    blocks += said("Going further", "exploration_code", "exploration")
    imports = f"import numpy as np\n{functions.IMPORTS['td7']}"
    return ("\n\n\n".join(blocks).replace("import numpy as np", imports, 1) + "\n").encode()


def matlab_script(number: int) -> bytes:
    return MATLAB.format(number=number).encode()
