import csv
import io
import math
import re
import subprocess
import sys
import zipfile

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from linreg import SCALINGS, InputError, Problem, export, normal_equation, sweep
from linreg.descent import Adam, Momentum, Nesterov, RMSProp, what_a_script_repeats
from tests.oracles import random_problem, scale_by_hand

AWKWARD = ['=HYPERLINK("x")', '"""\nraise SystemExit(3) #', "@größe {x}\\", "same"]


def rows_of(data):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))


def run_script(archive, folder):
    """What the exported script prints: for each rate that stays finite, its cost, b and w."""
    zipfile.ZipFile(io.BytesIO(archive)).extractall(folder)
    printed = subprocess.run([sys.executable, "-I", folder / "sweep.py"], capture_output=True, text=True, check=True)
    assert not printed.stderr
    blocks = [block for block in printed.stdout.split(" at alpha = ")[1:] if "overflows" not in block]
    return [[float(x) for x in re.findall(r"(?:cost|['\"]:) (\S+)", block)] for block in blocks]


@pytest.fixture
def problem():
    X, y = random_problem(1, features=3)
    return Problem(np.column_stack([X, np.full(len(y), 7)]), y, AWKWARD, "-y")


@pytest.mark.parametrize("scaling", SCALINGS)
def test_script_reproduces_the_sweep(problem, scaling, tmp_path):
    scaled = problem.scaled(scaling)
    runs = sweep(scaled, scaled.alpha_limit * np.array([0.1, 0.9, 1.01, 1e9]), 200, start=([1, 0, -1, 0], 2))
    printed = run_script(export.script_zip(problem, runs), tmp_path)
    for figures, run in zip(printed, runs[:3], strict=True):
        assert figures == approx([run.final_cost, *run.model.parameters[:-1]], rel=1e-9)


def test_tables_keep_every_digit_and_no_formula(problem):
    scaled = problem.scaled("zscore")
    runs = sweep(scaled, [0.1, 1e9], 50)
    costs, weights, table = map(
        rows_of, [export.costs_csv(runs), export.weights_csv(runs), export.scaled_csv(problem, scaled)]
    )
    assert [float(row[1]) for row in costs[1:]] == approx([runs[0].initial_cost, *runs[0].costs], rel=1e-15)
    assert costs[-1][::2] == ["50", ""]
    assert [float(row[1]) for row in weights[1:]] == list(normal_equation(problem).parameters)
    assert np.array(table[1:], dtype=float)[:, :3] == approx(scale_by_hand(problem.X[:, :3], "zscore"))
    for cell in table[0] + [row[0] for row in weights]:
        assert not cell.startswith(("=", "+", "-", "@"))


def test_cells_stay_text():
    rows = rows_of(export.to_csv(["a", "b"], [pd.Series([" =1+1", "+x", "ok;=1", None]), [-1.5, np.inf, 2, 3]]))
    assert rows[1:] == [["' =1+1", "-1.5"], ["'+x", ""], ["ok;=1", "2"], ["", "3"]]


def test_runs_of_other_optimisers_and_lengths_are_exported_as_themselves(problem, tmp_path):
    scaled = problem.scaled("zscore")
    runs = [*sweep(scaled, [0.1], 20), *sweep(scaled, [0.1], 10, optimiser=Adam())]
    header, *rows = rows_of(export.costs_csv(runs))
    assert header == ["step", "cost at alpha 0.1", "cost of Adam at α = 0.1"]
    assert [float(row[2]) for row in rows[1:11]] == approx(runs[1].costs) and [row[2] for row in rows[11:]] == [""] * 10
    zipfile.ZipFile(io.BytesIO(export.script_zip(problem, runs))).extractall(tmp_path)
    printed = subprocess.run([sys.executable, "-I", tmp_path / "sweep.py"], capture_output=True, text=True, check=True)
    assert [float(cost) for cost in re.findall(r"cost ([\d.]+)", printed.stdout)] == approx(
        [run.final_cost for run in runs]
    )


SHARE = 0.5


class Halved(Nesterov):
    def step(self, theta, g, alpha, memory):
        return super().step(theta, self.shrunk(g), alpha, memory)

    @staticmethod
    def shrunk(g):
        return g * math.sqrt(SHARE**2)


def test_the_script_repeats_every_kind_of_run(problem, tmp_path):
    scaled = problem.scaled("mean").penalised(3)
    runs = [
        *sweep(scaled, [0.1, 1.1], 80, optimiser=Momentum(0.7)),
        *sweep(scaled, [0.1], 70, ([1, -2, 0, 0], 0.5), Nesterov(0.5), schedule="inverse"),
        *sweep(scaled, [0.1], 30, optimiser=Halved(0.6)),
        *sweep(scaled, [0.001], 60, optimiser=RMSProp(0.9)),
        *sweep(scaled, [0.05], 90, optimiser=Adam(0.8), batch_size=8, seed=4),
        *sweep(scaled, [0.3, 1e30], 50, batch_size=7, schedule="cosine"),
    ]
    for figures, run in zip(run_script(export.script_zip(problem, runs), tmp_path), runs[:-1], strict=True):
        assert figures == approx([run.final_cost, *run.model.parameters[:-1]], rel=1e-9)
    assert "RMSProp and Adam can magnify" in (tmp_path / "sweep.py").read_text(encoding="utf-8")
    assert "rounding" not in what_a_script_repeats(runs[:4])


def test_a_rule_that_the_script_cannot_carry_is_refused(problem):
    class Leaning(Momentum):
        def step(self, theta, g, alpha, memory):
            return theta - alpha * scale_by_hand(g, "none"), memory

    with pytest.raises(InputError, match="uses 'scale_by_hand'"):
        export.script_zip(problem, sweep(problem.scaled(), [0.1], 3, optimiser=Leaning()))
