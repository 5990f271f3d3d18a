"""`charts.live`: each step of Plotly's slider sets the whole picture, and the verdict, for its value."""

import json

import numpy as np
import pytest
from pytest import approx

import linreg
from linreg import InputError, Problem, charts
from tests.oracles import ROOT, plain_loop, random_problem, scale_by_hand

X, y = random_problem(3, features=1)
PROBLEM = Problem(X, y)


def steps_of(figure):
    """For each step: its value, the verdict as plain words, and the new values of the other traces."""
    for step in figure.layout.sliders[0].steps:
        verdict, *moved = step.args[0]["data"]
        yield float(step.label), verdict["text"][0].replace("<br>", " "), moved


def holds(moved, expected_at):
    """Whether one of the moved traces is a curve with these heights."""
    curves = [trace for trace in moved if len(trace.get("y", ())) > 1 and trace["y"][0] is not None]
    return any(expected_at(curve) == approx(curve["y"], rel=1e-6, abs=1e-6) for curve in curves)


def test_each_rate_has_a_plain_loops_costs_and_its_own_verdict():
    scaled, Z = PROBLEM.scaled("zscore"), scale_by_hand(X, "zscore")
    for alpha, verdict, moved in steps_of(charts.live(linreg.sweep(scaled, [0.1, 0.3], 20))):
        assert ("diverges" in verdict) == (alpha > 2) or alpha == 2  # the limit, for z-scores of one feature
        if alpha < 2:
            costs = [np.mean(y**2) / 2, *plain_loop(Z, y, alpha, 20)[2]]
            assert holds(moved, lambda _, costs=costs: costs)


def test_each_degree_has_numpys_curve_and_its_own_verdict():
    x = np.linspace(0, 3, 40)
    heights = x**2 + np.random.default_rng(0).normal(0, 0.3, 40)
    degrees = linreg.Degrees(x, heights)
    figure = charts.live(linreg.descend_polynomial(degrees, 2))
    assert figure.layout.sliders[0].active == 1
    drawn_at = np.array(next(trace.x for trace in figure.data if trace.name == "exact fit"))
    for degree, verdict, moved in list(steps_of(figure))[:5]:
        exact = np.polynomial.Polynomial.fit(x, heights, int(degree))(drawn_at)
        assert holds(moved, lambda _, exact=exact: exact)
        assert linreg.explain(linreg.descend_polynomial(degrees, int(degree))).lead in verdict


def test_each_penalty_has_the_predictions_of_ridge():
    Z = scale_by_hand(X, "zscore")[:, 0]
    for lambda_, _, moved in steps_of(charts.live(linreg.penalty_path(PROBLEM.scaled("zscore"), "ridge"))):
        predicted = y.mean() + Z * (Z @ y) / (Z @ Z + lambda_)
        assert holds(moved, lambda _, predicted=predicted: predicted)


def test_every_step_sets_the_same_values_so_that_the_slider_can_jump():
    figure = charts.live(linreg.descend_polynomial(linreg.Degrees(X[:, 0], y), 2))
    shapes = [
        {index: set(values) for index, values in zip(step.args[0]["traces"], step.args[0]["data"], strict=True)}
        for step in figure.layout.sliders[0].steps
    ]
    assert all(shape == shapes[0] for shape in shapes)
    assert not figure.frames  # which `write_html` would play


def test_anything_else_is_refused():
    with pytest.raises(InputError, match=r"linreg\.sweep"):
        charts.live(PROBLEM)


def test_the_notebook_runs_and_its_two_predictions_agree(capsys):
    cells = json.loads((ROOT / "docs" / "week.ipynb").read_text(encoding="utf-8"))["cells"]
    exec("\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"), {})
    by_descent, exact = (line.split("predicts")[1] for line in capsys.readouterr().out.splitlines()[-2:])
    assert by_descent == exact
