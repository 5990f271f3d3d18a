"""What is said of descent against the exact answer, held against the plain loop and exact fractions."""

import numpy as np
import pytest
from pytest import approx
from statsmodels.stats.outliers_influence import variance_inflation_factor

import linreg
from linreg import SCALINGS, Finding, Problem, explain, normal_equation, sweep
from linreg.fit import agreeing_digits, explain_dependence, largest_difference, textbook_solution
from linreg.fit.agreement import steps_for_digits, weight_errors
from tests.oracles import (
    LAB_X,
    LAB_Y,
    exact_least_squares,
    plain_loop,
    random_problem,
    sample_problem,
    scale_by_hand,
    steps_by_loop,
    with_ones,
)


@pytest.mark.parametrize("seed", range(6))
def test_agreement_is_measured_on_the_real_weights(seed):
    X, y = random_problem(seed)
    problem = Problem(X, y)
    scaled, exact = problem.scaled("mean"), normal_equation(problem)
    (run,) = sweep(scaled, [0.9], 20)
    assert weight_errors(run, exact, [20])[0] == approx(abs(run.model.parameters / exact.parameters - 1).max())
    assert largest_difference(run.model, exact, X) == approx(abs(run.model.predict(X) - exact.predict(X)).max())
    needed = steps_for_digits(run, exact)
    assert [agreeing_digits(run.model_at(step), exact) for step in (needed - 1, needed)] == [3, 4]


@pytest.mark.parametrize("seed", range(24))
def test_the_finding_is_true_of_the_loop_and_its_remedies_work(seed):
    X, y = random_problem(seed, features=seed % 3 + 1)
    rng, scaling = np.random.default_rng(seed), SCALINGS[seed % 4]
    problem, Z = Problem(X, y), scale_by_hand(X, scaling)
    alpha = problem.scaled(scaling).alpha_limit * rng.choice([1e-3, 0.4, 0.8, 0.8, 1.2])
    (run,) = sweep(problem.scaled(scaling), [alpha], int(rng.choice([20, 60, 300])))
    finding = explain(run)

    w, b, history = plain_loop(Z, y, alpha, run.num_iters)
    assert (finding.outcome == "diverged") == (history[-1] > history[-2] * (1 + 1e-9))
    if finding.outcome != "diverged":
        in_own_units = np.linalg.lstsq(with_ones(X), Z @ w + b)[0]
        digits = -np.log10(max(abs(in_own_units / exact_least_squares(X, y) - 1).max(), 1e-16))
        finished = steps_by_loop(Z, y, [alpha], run.num_iters)[0] <= run.num_iters
        assert min(finding.digits, 9) == np.clip(int(digits), 0, 9)
        assert finding.outcome == {(True, True): "agreed", (True, False): "drifting"}.get(
            (finished, digits >= 4), "unfinished"
        )
        assert ("more than 10% away" in str(finding)) == (digits < 1)

    for remedy in finding.remedies:
        runs = sweep(problem.scaled(remedy.scaling or scaling), remedy.alphas or [alpha], remedy.num_iters or 1)
        assert not any(each.diverged for each in runs)
        if remedy.num_iters:
            assert explain(runs[0]).outcome == "agreed"
        elif not run.diverged:
            assert min(each.steps_needed for each in runs) < run.steps_needed


def test_perfect_fits_agree():
    rng = np.random.default_rng(0)
    for _ in range(60):
        x = rng.choice(np.arange(1, 60), int(rng.integers(3, 12)), replace=False)
        y = np.round(x * round(rng.uniform(0.1, 9), 2), 2)
        finding = explain(sweep(Problem(x, y).scaled("zscore"), [0.3])[0])
        assert finding.outcome == "agreed" and finding.digits >= 10


@pytest.mark.parametrize("alpha", [0.1, 5e-7])
def test_on_unscaled_houses_scaling_is_the_reason_and_the_remedy(alpha):
    finding = explain(sweep(sample_problem("houses"), [alpha])[0])
    assert (finding.descent.steepest, finding.descent.steps_if_scaled) == (("size (sq ft)",), 12)
    assert "'size (sq ft)' has large values" in finding.detail
    assert "zscore" in [remedy.scaling for remedy in finding.remedies]


def test_too_few_rows_are_told_from_dependent_columns():
    few = explain(sweep(Problem(LAB_X, LAB_Y).scaled("zscore"), [0.3])[0])
    assert "3 rows cannot fix 5 parameters" in few.lead and "dependent" not in str(few)
    X, y = random_problem(0, features=2)
    tied = explain(sweep(Problem(np.column_stack([X, 3 * X[:, 0] - 1]), y).scaled("zscore"), [0.3])[0])
    assert tied.ambiguity.dependent == ("x1", "x3") and "rows cannot" not in str(tied)


@pytest.mark.parametrize("seed", range(24))
def test_the_textbook_formula_gives_the_minimum_or_is_marked_as_failed(seed):
    X, y = random_problem(seed, features=2)
    noise = np.random.default_rng(seed).normal(size=len(y))
    third = [noise, X[:, 0] * 2 + 1, np.full(len(y), 0.1), X[:, 0] + 1e-9 * noise][seed % 4]
    X = np.column_stack([X, third])
    problem, is_singular = Problem(X, y), seed % 4 in (1, 2)
    result, dependence = textbook_solution(problem), explain_dependence(problem)
    if isinstance(result, Finding):
        assert seed % 4 and ("no inverse" in str(result)) == is_singular
        assert ("'x3'" in str(result)) == is_singular
    else:
        assert not is_singular
        assert linreg.compute_cost(X, y, result.w, result.b) == approx(problem.min_cost, rel=2e-4)
    if seed % 4 == 0:
        inflated = {f"x{j}" for j in (1, 2, 3) if variance_inflation_factor(with_ones(X), j) >= 10}
        assert set(dependence.nearly) == inflated and dependence.is_clear == (not inflated)
    elif seed % 4 != 2:
        assert not dependence.is_clear and "'x1'" in str(dependence) and "'x3'" in str(dependence)


@pytest.mark.parametrize("seed", range(10))
def test_the_feature_named_is_the_most_correlated(seed):
    X, y = random_problem(seed)
    correlations = np.corrcoef(X.T, y)[-1, :-1]
    best, finding = abs(correlations).argmax(), explain(Problem(X, y))
    assert f"'x{best + 1}'" in finding.lead and f"{correlations[best]:.2f}" in finding.detail
