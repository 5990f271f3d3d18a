import math

import numpy as np
import pytest
from pytest import approx

import linreg
from linreg import SCALINGS, Problem, sweep
from linreg.descent.diagnosis import keeps_falling
from tests.oracles import LAB_X, LAB_Y, plain_loop, random_problem, sample_problem, scale_by_hand
from tests.shared import SHARED, needs_shared


def run_of(X, y, scaling, alpha, steps=1000):
    return sweep(Problem(X, y).scaled(scaling), [alpha], steps)[0]


@pytest.mark.parametrize("seed", range(12))
def test_sweep_is_the_plain_loop(seed):
    scaling = SCALINGS[seed // 3]
    X, y = random_problem(seed, rows=4 if seed % 4 == 0 else None)
    if seed % 3 == 0:
        X = np.column_stack([X, 2 * X[:, 0] + 3])
    rng = np.random.default_rng(seed)
    start = (rng.normal(size=X.shape[1]), 0.7) if seed % 2 else None
    scaled = Problem(X, y).scaled(scaling)
    for run in sweep(scaled, scaled.alpha_limit * np.array([1e-4, 0.3, 0.5, 0.99, 1, 1.01, 1.6]), 121, start):
        w, b, history = plain_loop(scale_by_hand(X, scaling), y, run.alpha, 121, start)
        assert list(run.iterations) == list(range(1, 122))
        assert (abs(run.costs - history) <= 1e-9 * np.maximum(history, run.initial_cost)).all()
        size = abs(np.append(w, b)).max()
        assert np.append(*run.scaled_weights_at(121)) == approx(np.append(w, b), abs=1e-9 * size)
        predictions = scale_by_hand(X, scaling) @ w + b
        assert run.model.predict(X) == approx(predictions, abs=1e-9 * abs(predictions).max())
        assert X @ run.model.w + run.model.b == approx(predictions, abs=1e-9 * abs(predictions).max())


@pytest.mark.parametrize("seed", range(10))
def test_forecast_is_the_first_step_within_tolerance(seed):
    X, y = random_problem(seed, features=2)
    Z = scale_by_hand(X, "zscore")
    best = np.linalg.lstsq(np.column_stack([np.ones(len(y)), Z]), y)[1][0] / (2 * len(y))
    scaled = Problem(X, y).scaled("zscore")
    for run in sweep(scaled, scaled.alpha_limit * np.array([0.2, 0.6, 0.97]), 3):
        history = np.array(plain_loop(Z, y, run.alpha, run.steps_needed + 3)[2])
        assert np.argmax(history - best <= 1e-4 * best + 1e-9 * y.var() / 2) + 1 == run.steps_needed
        assert sweep(scaled, [run.alpha], run.steps_needed)[0].verdict == "converged"
        assert sweep(scaled, [run.alpha], run.steps_needed - 1)[0].verdict == "unfinished"


@pytest.mark.parametrize("seed", range(10))
def test_turning_step_is_the_loops_first_rise(seed):
    X, y = random_problem(seed)
    scaled = Problem(X, y).scaled("zscore")
    for run in sweep(scaled, scaled.alpha_limit * np.array([1.005, 1.2, 5]), 5):
        history = plain_loop(scale_by_hand(X, "zscore"), y, run.alpha, run.turns_up_at)[2]
        assert np.flatnonzero(np.diff([run.initial_cost, *history]) > 0).tolist() == [run.turns_up_at - 1]
        assert run.verdict == "diverged"
        assert keeps_falling(run) == (run.turns_up_at > 5)


def test_zigzag_starts_at_half_the_limit():
    runs = sweep(Problem([1, 2, 4], [1, 3, 2]).scaled("zscore"), [0.9, 1, 1.1], 5)
    assert [run.zigzags for run in runs] == [False, False, True]
    assert runs[1].steps_needed == 1


def test_a_rate_of_exactly_the_limit_bounces_for_ever():
    (run,) = sweep(sample_problem("houses").scaled("mean"), [2], 10**12)
    assert (run.verdict, run.bounces, run.turns_up_at, run.steps_needed) == ("diverged", True, None, None)
    assert 918 < run.final_cost < run.initial_cost


@pytest.mark.parametrize(
    ("scaling", "limit", "steps"),
    [("none", 7.982e-7, 107_884_097), ("max", 1.107, 1234), ("mean", 2.000, 618), ("zscore", 1.032, 20)],
)
def test_ames_houses(scaling, limit, steps):
    problem = sample_problem("houses")
    scaled = problem.scaled(scaling)
    assert float(f"{scaled.alpha_limit:.4g}") == limit
    (run,) = sweep(scaled, [0.9 * scaled.alpha_limit], 10**12)
    assert run.steps_needed == steps
    assert problem.m == 2930
    assert run.final_cost == approx(918.128, abs=5e-4)
    for model in run.model, linreg.normal_equation(scaled):
        assert [float(f"{p:.6g}") for p in model.parameters] == [113.257, 0.126589, -17.2735, -28.5505, -0.885214]


def test_what_the_course_does_not_say_of_three_houses():
    run = run_of(LAB_X, LAB_Y, "none", 5e-7, 10**12)
    assert run.scaled.alpha_limit == approx(8.377e-7, abs=5e-11)
    assert run.costs_at([1, 901, 1e6, 1e7]) == approx([2529.46, 687.69, 455.07, 53.95], abs=0.005)
    assert f"{run.costs_at(1e8)[0]:.0e}" == "3e-08"
    assert run.final_cost == run.scaled.problem.min_cost == 0
    assert run.model.parameters == approx([1.240, 0.1544, 23.471, -65.691, 1.827], abs=5e-4)


@needs_shared
def test_course_houses():
    rows = np.loadtxt(SHARED / "course" / "houses.txt", delimiter=",", skiprows=1)
    X, y = rows[:, :4], rows[:, 4]
    for alpha, ends in (9.9e-7, [9.55884e4, 1.37435e6]), (9e-7, [6.64616e4, 3.52385e4]), (1e-7, [4.42313e4, 2.08734e3]):
        assert [float(f"{cost:.6g}") for cost in run_of(X, y, "none", alpha, 10).costs[[0, -1]]] == ends
    run = run_of(X, y, "zscore", 0.1)
    assert np.append(*run.scaled_weights_at(1000)) == approx([110.56, -21.27, -32.71, -37.97, 363.16], abs=0.005)
    assert (run.final_cost, run.model.predict([1200, 3, 1, 40])) == approx((219.207, 318.709), abs=5e-4)


@needs_shared
def test_course_ex1data1():
    x, y = np.loadtxt(SHARED / "course" / "ex1data1.txt", delimiter=",").T
    assert run_of(x, y, "none", 0.01, 1500).model.parameters == approx(
        [-3.63029143940436, 1.166362350335582], rel=1e-12
    )


@pytest.mark.parametrize("alpha", [0.01, 1e300])
def test_blow_up_keeps_only_the_finite_part(alpha):
    run = run_of([1000, 2000, 3000], [1, 2, 3], "none", alpha)
    assert run.verdict == "diverged"
    assert run.scaled.alpha_limit == approx(4.29e-7, abs=5e-10)
    assert len(run.costs) == len(run.iterations) < 1000
    assert np.isfinite([*run.costs, *run.model.parameters]).all()
    assert run.final_cost == math.inf
    with pytest.raises(linreg.InputError, match="overflows"):
        run.model_at(1000)


def test_either_side_of_the_limit():
    below, above = sweep(Problem([1, 2, 3], [2, 4, 6]).scaled("none"), [0.35, 0.37], 1000)
    assert (below.verdict, above.verdict) == ("converged", "diverged")
    assert 1e45 <= above.costs[-1] < 1e46
    assert below.scaled.alpha_limit == approx(0.3606, abs=5e-5)


def test_a_flat_curve_is_not_finished():
    run = run_of([100, 101, 102], [1, 2, 3], "none", 9e-5, 10_000)
    assert run.verdict == "unfinished"
    assert run.costs[-1] == approx(run.costs[100], rel=1e-3)
    assert run.model_at(10**12).parameters == approx([-99, 1])


def test_raw_timestamps_are_not_called_converged():
    t = 1.7e9 + 60.0 * np.arange(200)
    problem = Problem(t, np.arange(200) + np.random.default_rng(0).normal(size=200))
    scaled = problem.scaled("none")
    (run,) = sweep(scaled, [0.9 * scaled.alpha_limit], 10**12)
    assert (run.verdict, run.steps_needed) == ("unfinished", math.inf)
    assert run.final_cost > 900 * problem.min_cost
    assert scaled.spectrum.curvatures.prod() == approx(t.var(), rel=1e-9)


def test_scaled_and_original_units():
    run = run_of([10, 20, 30], [25, 45, 65], "zscore", 0.5)
    assert run.model.parameters == approx([5, 2])
    assert np.append(*run.scaled_weights_at(1000)) == approx([16.33, 45], abs=0.005)
    assert run.model.predict([40]) == approx(85)


def test_long_runs_are_thinned():
    run = run_of(LAB_X, LAB_Y, "none", 5e-7, 10**12)
    assert list(run.iterations[:2000]) == list(range(1, 2001))
    assert run.iterations[-1] == 10**12
    assert len(run.iterations) <= 3000
    assert (np.diff(run.iterations) > 0).all()


def test_rows_are_read_once():
    X, y = random_problem(1)
    expected = [run_of(X, y, scaling, 1e-5).costs for scaling in SCALINGS]
    problem = Problem(X, y)
    X[:], y[:] = np.nan, np.nan
    for scaling, costs in zip(SCALINGS, expected, strict=True):
        assert np.array_equal(sweep(problem.scaled(scaling), [1e-5])[0].costs, costs)


@pytest.mark.parametrize(
    ("alphas", "steps", "cause"),
    [
        ([0], 10, "learning rate must be a positive"),
        ([-1], 10, "learning rate must be a positive"),
        ([np.nan], 10, "learning rate"),
        (["fast"], 10, "learning rate"),
        ([], 10, "1 to 20"),
        ([0.1] * 21, 10, "1 to 20"),
        ([0.1], 0, "steps must be a positive"),
        ([0.1], 2.5, "whole"),
        ([0.1], 10**12 + 1, "up to"),
    ],
)
def test_bad_sweeps(alphas, steps, cause):
    with pytest.raises(linreg.InputError, match=cause):
        sweep(Problem([1, 2], [1, 3]).scaled("none"), alphas, steps)


def test_a_rate_within_rounding_of_the_limit_is_the_limit():
    runs = sweep(Problem([1, 2, 4], [1, 3, 2]).scaled("zscore"), [2 - 1e-13, 2 + 1e-13, 2 - 1e-9])
    assert [run.bounces for run in runs] == [True, True, False]


def test_a_minute_rate_keeps_its_digits():
    run = run_of([-1, 1], [1, 3], "none", 1e-15, 10**12)
    assert run.model.b == approx(-2 * math.expm1(-1e-3), rel=1e-12)


@pytest.mark.parametrize("seed", range(5))
def test_flat_directions_survive_wildly_different_units(seed):
    X, y = random_problem(seed, features=4)
    units = np.array([1e-12, 1e15, 1, 1e-25])
    curvatures = Problem(X * units, y).scaled("none").spectrum.curvatures
    assert np.log(curvatures).sum() == approx(np.linalg.slogdet(np.cov(X.T, ddof=0))[1] + 2 * np.log(units).sum())
