"""The real returns, and what an instructor may put in their place."""

import gzip
import shutil
import subprocess
import sys
import zipfile

import numpy as np
import pytest
from scipy.io import loadmat, savemat
from scipy.sparse import csc_matrix

from exercises.data import extract_returns
from exercises.tp2 import market
from grader.checks import UsageError

Y = np.random.default_rng(0).normal(0, 0.01, (3, 50))
# Matlab's header for version 7.3, before the HDF5 data.
MAT_73 = b"MATLAB 7.3 MAT-file".ljust(124) + b"\x00\x02IM".ljust(388, b"\0") + b"\x89HDF\r\n\x1a\n"


def holding(value):
    changed = Y.copy()
    changed[1, 4] = value
    return changed


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ({"returns": Y, "y": Y}, "has no variable Y, the matrix of returns; it holds returns, y."),
        ({"Y": holding(np.nan)}, "holds NaN, first in row 2 and column 5"),
        ({"Y": holding(-np.inf)}, "holds an infinity"),
        ({"Y": "prices"}, "a full matrix of real numbers"),
        ({"Y": {"returns": Y}}, "a full matrix of real numbers"),
        ({"Y": 1j * Y}, "a full matrix of real numbers"),
        ({"Y": csc_matrix(Y)}, "a full matrix of real numbers"),
        ({"Y": np.ones((2, 40, 2))}, "a full matrix of real numbers"),
        ({"Y": np.empty((0, 0))}, "is 0 × 0"),
        ({"Y": Y.T}, "at least 30 days: transpose it."),
        ({"Y": 0 * Y}, "no asset whose returns vary"),
        (MAT_73, "is a MAT 7.3 file"),
        (b"", "cannot be read as a .mat file"),
        (b"date,AAPL\n2010-01-04,0.01\n" * 20, "cannot be read as a .mat file"),
        (None, "is missing"),
    ],
)
def test_an_unusable_file_gets_one_sentence(tmp_path, content, words):
    path = tmp_path / "returns.mat"
    if isinstance(content, dict):
        savemat(path, content)
    elif content is not None:
        path.write_bytes(content)
    with pytest.raises(UsageError) as raised:
        market.read_returns(path)
    message = str(raised.value)
    assert words in message and str(path) in message
    assert "\n" not in message and ". " not in message


@pytest.mark.parametrize(
    "table",
    [Y[:1, :30], 100 + Y.cumsum(axis=1), np.vstack([0 * Y, Y]), np.tile(Y, (200, 40))],
    ids=["tiny", "prices", "suspended stocks", "large"],
)
def test_any_market_gives_windows_in_the_stated_range(monkeypatch, table):
    monkeypatch.setattr(market, "returns", lambda: table)
    for seed, (D, n) in enumerate([(1, 600), (5, 600), (20, 40)]):
        x = market.window(np.random.default_rng(seed), D, n)
        assert x.shape == (D, n) and abs(x).max() < 1
        assert x[:, : n // 2].std(axis=1).all()


def test_grade_stops_on_an_unusable_file(assignment, tmp_path):
    root, course = assignment.root, tmp_path / "course"
    for folder in ("exercises/tp2", "exercises/common", "reference"):
        shutil.copytree(root / folder, course / folder)
    (course / "exercises/data").mkdir()
    savemat(path := course / "exercises/data/returns.mat", {"Y": holding(np.nan)})
    options = ["--course", course, "--out", tmp_path / "out", "--allow-unconfined"]
    command = [sys.executable, "-m", "grader", "grade", "tp2", root / "samples/tp2", *options]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 2
    assert done.stderr.splitlines()[-1].startswith(f"Y in {path.resolve()} holds NaN")
    assert "Traceback" not in done.stderr


def test_the_script_keeps_the_log_returns_of_four_years(tmp_path):
    prices = "Date,A,B\n2009-12-31,1,8\n2010-01-04,2,4\n2013-12-31,8,4\n2014-01-02,1,1\n"
    with zipfile.ZipFile(wheel := tmp_path / "skfolio.whl", "w") as archive:
        archive.writestr(extract_returns.MEMBER, gzip.compress(prices.encode()))
    extract_returns.extract(wheel, tmp_path / "returns.mat")
    np.testing.assert_allclose(loadmat(tmp_path / "returns.mat")["Y"], np.log([[2, 4], [0.5, 1]]))
