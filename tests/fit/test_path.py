from fractions import Fraction

import numpy as np
import pytest

import linreg
from linreg.course import teaching_curve
from linreg.fit.folds import fold_rows
from linreg.fit.penalties.path import penalty_path
from linreg.fit.penalties.solvers import lasso
from linreg.least_squares import LeastSquares
from tests.fit.penalised import (
    KINDS,
    exact_lasso,
    exact_moments,
    exact_powers,
    exact_ridge,
    hard_table,
    population,
    refit,
    refitted_error,
    rms,
    with_two_scalings,
)
from tests.oracles import exact_polynomial, sample_problem

PENALTIES = "ridge", "lasso"


def test_reference_figures():
    scaled = sample_problem("houses").scaled("zscore")
    ridge, sparse = penalty_path(scaled, "ridge").at(1000), penalty_path(scaled, "lasso").at(10_000, 30_000)
    assert ridge.weights[0] == pytest.approx([41.29789, -4.573709, -5.698106, -25.167331], abs=5e-6)
    assert sparse.weights[0] == pytest.approx([55.305646, -8.508295, -9.064695, -26.366278], abs=5e-7)
    assert sparse.weights[1] == pytest.approx([40.23716, 0, 0, -24.644774], rel=1e-7, abs=0)


@pytest.mark.parametrize(("table", "scaling"), with_two_scalings(KINDS))
def test_ridge_agrees_with_refitting_each_fold_from_its_rows(table, scaling):
    X, y = hard_table(table, 3)
    path = penalty_path(linreg.Problem(X, y).scaled(scaling), "ridge")
    for at in 0, 30, 60, 99:
        lambda_ = path.lambdas[at]
        assert path.errors[at] == pytest.approx(refitted_error(X, y, "ridge", lambda_, scaling), rel=1e-7)
        predicted = refit(X, y, "ridge", lambda_ / len(y), scaling)(X)
        assert path.training_errors[at] == pytest.approx(rms(predicted - y), rel=1e-6)
        assert path.predictions(X, path.weights[at]) == pytest.approx(predicted, abs=1e-7)
        assert path.model(lambda_).predict(X) == pytest.approx(predicted, abs=1e-7)


@pytest.mark.parametrize("scaling", ["zscore", "max"])
@pytest.mark.parametrize("table", KINDS)
def test_the_lasso_agrees_with_refitting_each_fold_from_its_rows(table, scaling):
    X, y = hard_table(table, 3)
    path = penalty_path(linreg.Problem(X, y).scaled(scaling), "lasso")
    for at in np.searchsorted(path.lambdas, path.lambdas[-1] * np.array([0.01, 0.1, 0.3, 1])):
        lambda_ = path.lambdas[at]
        assert path.errors[at] == pytest.approx(refitted_error(X, y, "lasso", lambda_, scaling), rel=1e-6)
        assert path.model(lambda_).w * path.scaled.divisor == pytest.approx(path.weights[at], rel=1e-9, abs=0)


@pytest.mark.parametrize(
    ("kind", "scaling", "centred"),
    [("ridge", "none", False), ("ridge", "mean", True), ("lasso", "zscore", False), ("lasso", "max", True)],
)
def test_degree_15_agrees_with_refitting_each_fold_in_exact_fractions(kind, scaling, centred):
    x, y = teaching_curve("cos(x/2)", 20, 0.1)
    powers = linreg.Degrees(x, y).powers(15, centred)
    path, X = penalty_path(powers.scaled(scaling), kind), exact_powers(x - powers.centre, 15)
    lambdas, misses = [path.lambdas[10], path.best], []
    for held in fold_rows(20):
        rows, targets = np.delete(X, held, axis=0), np.delete(y, held)
        rough = rows.astype(float)
        spreads = {"zscore": rough.std(0), "none": np.ones(15), "mean": np.ptp(rough, 0), "max": abs(rough).max(0)}
        moments = exact_moments(rows, targets, spreads[scaling])
        new_rows = ((X[held] - rows.sum(axis=0) / Fraction(16)) / spreads[scaling]).astype(float)
        fold = linreg.Degrees(np.delete(x - powers.centre, held), targets).powers(15).scaled(scaling)
        weights = [
            exact_ridge(*moments, lambda_ * 0.8)
            if kind == "ridge"
            else exact_lasso(*moments, lambda_ * 0.8, np.sign(lasso(fold, lambda_ * 0.8).w))
            for lambda_ in lambdas
        ]
        misses.append(weights @ new_rows.T + targets.mean() - y[held])
    assert path.at(*lambdas).errors == pytest.approx([rms(each) for each in np.hstack(misses)], rel=2e-5)


@pytest.mark.parametrize("kind", PENALTIES)
def test_the_grid_reaches_past_the_best_on_both_sides(kind):
    for seed in range(30):
        X, y, _, _ = population(seed)
        path = penalty_path(linreg.Problem(X, y).scaled("zscore"), kind)
        assert len(path.lambdas) == 100 and (np.diff(path.lambdas) > 0).all()
        # An end is the best only if what lies beyond it, no penalty or no features, is at least as good.
        assert path.best > path.lambdas[0] or path.unpenalised_error <= path.errors[0] * (1 + 1e-9)
        assert path.best < path.lambdas[-1] or path.mean_error <= path.errors[-1]


@pytest.mark.parametrize("table", KINDS)
def test_each_feature_last_leaves_where_the_path_says(table):
    X, y = hard_table(table, 5)
    path = penalty_path(linreg.Problem(X, y).scaled("zscore"), "lasso")
    for j, lambda_ in enumerate(path.leaves_at):
        assert not path.weights[path.lambdas > lambda_ * (1 + 1e-9), j].any()
        if lambda_:
            assert path.model(lambda_ * (1 - 1e-6)).w[j] != 0 == path.model(lambda_ * (1 + 1e-6)).w[j]


@pytest.mark.parametrize("kind", PENALTIES)
def test_no_penalty_is_the_exact_fit(kind):
    X, y = hard_table("plain", 0)
    path = penalty_path(linreg.Problem(X, y), kind)
    assert path.at(0).weights[0] == pytest.approx(linreg.normal_equation(path.problem).w)
    assert path.at(0).errors[0] == path.unpenalised_error == pytest.approx(refitted_error(X, y, kind, 0))


@pytest.mark.parametrize("kind", PENALTIES)
@pytest.mark.parametrize("scaling", linreg.SCALINGS)
def test_tiny_and_extreme_tables_give_finite_figures(kind, scaling):
    rng = np.random.default_rng(0)
    Z, noise = rng.normal(size=(30, 3)), rng.normal(size=30)
    tables = [
        ([[1], [2]], [1, 3]),
        ([[1], [2], [3]], [1, 3, 1]),
        (np.eye(6)[:, :1], np.arange(6)),
        (Z * [1e-60, 1, 1e60], Z[:, 0] + noise),
        (Z + 1e12, 1e100 * (Z[:, 0] + noise)),
        (Z, Z @ [1, 2, 0]),
    ]
    for X, y in tables:
        path = penalty_path(linreg.Problem(X, y).scaled(scaling), kind)
        assert np.isfinite(path.weights).all() and np.isfinite(path.at(1e-300, path.best, 1e300).errors).all()
        assert "–" not in f"{path.finding} {path}"


def test_no_penalty_on_high_powers_is_the_exact_polynomial():
    x, y = teaching_curve("cos(x/2)", 20, 0.1)
    degrees = linreg.Degrees(x, y)
    for centred in False, True:
        powers = degrees.powers(15, centred)
        exact = exact_polynomial(x - powers.centre, y, 15)
        assert penalty_path(powers.scaled()).model(0).parameters == pytest.approx(exact, rel=1e-10, abs=0)
    as_a_table = linreg.Problem(degrees.powers(12).rows_at(x), y)
    assert penalty_path(as_a_table.scaled()).unpenalised_error == pytest.approx(degrees.errors.validation[12], rel=1e-5)


def test_a_feature_that_explains_only_rounding_is_never_used():
    path = penalty_path(
        linreg.Problem([[0.1], [0.4], [0.7], [0.1], [0.4], [0.7]], [1, 3, 1, 2, 7, 2]).scaled(), "lasso"
    )
    assert not path.weights.any() and not path.leaves_at.any() and path.lambdas[0] > 1e-6


def test_bad_calls_say_what_is_wrong():
    problem = sample_problem("houses")
    for call, words in [
        (lambda: penalty_path(problem, "elastic"), "Choose 'ridge' or 'lasso'"),
        (lambda: penalty_path(problem.scaled().penalised(1)), "its own penalty"),
        (lambda: penalty_path(problem.X), "Expected a problem"),
        (lambda: penalty_path(LeastSquares(problem.factor, problem.names)), "needs the rows"),
        (lambda: penalty_path(linreg.Problem([[1], [1]], [1, 2])), "constant"),
        (lambda: linreg.fit.learning_curve(problem), "takes a path"),
        (lambda: linreg.fit.CrossValidation(problem.scaled().penalised(1)), "no penalty"),
        (lambda: linreg.fit.CrossValidation(problem).of(sample_problem("longley")), "another table"),
        (lambda: penalty_path(problem).at(-1), "λ must be 0 or a positive number"),
    ]:
        with pytest.raises(linreg.InputError, match=words):
            call()
