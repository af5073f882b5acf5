"""The next-bit game, played through a pipe: the instructor's, and each statement's."""

import ast
import inspect
import io
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from exercises.td6.game import player
from reference.td6_game import play

ROOT = Path(__file__).parents[2]
TALLY = re.compile(r"(\d+)/(\d+)")


def given(name, language):
    statement = (ROOT / f"exercises/td6/statement.{language}.md").read_text("utf-8")
    cells = re.findall(r"```python\n(.*?)```", statement, re.DOTALL)
    (cell,) = (cell for cell in cells if cell.startswith(f"def {name}("))
    return cell


def defined(name, language):
    exec(given(name, language), namespace := {"np": np})
    return namespace[name]


def tally(output):
    return tuple(map(int, TALLY.findall(output)[-1]))


def in_a_terminal(arguments, typed, folder):
    command = [sys.executable, *arguments]
    return subprocess.check_output(command, input=typed, cwd=folder, encoding="utf-8")


@pytest.fixture(params=["reference", "en", "fr"])
def game(request, monkeypatch, capsys):
    function = play if request.param == "reference" else defined("play", request.param)

    def run(predictor, typed):
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        function(predictor)
        return capsys.readouterr().out

    return run


def test_the_reference_finds_out_a_player_who_alternates():
    hits, rounds = tally(in_a_terminal(["-m", "reference.td6_game"], "01" * 50 + "\nq\n", ROOT))
    assert rounds == 100
    assert hits >= 75  # the flush-out is random: over 200 of them, 97 ± 2


def test_a_student_plays_their_own_predictor(tmp_path):
    own = "import numpy as np\ndef predict_bits(bits):\n    return [1] * len(bits)\n"
    (tmp_path / "td6.py").write_text(own + given("play", "en"), "utf-8")
    command = ["-c", "import td6; td6.play(td6.predict_bits)"]
    assert tally(in_a_terminal(command, "1\n0\n1\n", tmp_path)) == (2, 3)


def test_typing_slips_are_not_played(game):
    output = game(np.ones_like, "1 1\n\n1x\n0\nQ\n1\n")
    assert tally(output) == (2, 3)
    assert output.rstrip().endswith("0.5.")  # two heads or more in three flips


def test_a_game_may_be_empty_and_stops_after_200_rounds(game):
    assert tally(game(np.ones_like, "")) == (0, 0)
    assert tally(game(np.ones_like, "1" * 250 + "\n1\n")) == (200, 200)


def test_the_predictor_never_sees_the_bit_to_guess(game):
    assert tally(game(lambda bits: bits, "1111\n")) == (0, 4)


def test_the_statement_prints_the_game_that_the_instructor_plays():
    def steps(source):
        body = ast.parse(source).body[0].body
        return [ast.dump(step) for step in body if not isinstance(step, ast.ImportFrom)]

    assert steps(given("play", "en")) == steps(inspect.getsource(play))


@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_statement_prints_the_graded_player(language):
    theirs, ours = (
        f(np.random.default_rng(0), 2, 1) for f in (defined("player", language), player)
    )
    assert np.array_equal(theirs, ours)
