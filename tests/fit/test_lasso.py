import numpy as np
import pytest
from sklearn.linear_model import Lasso

import linreg
from linreg.course import teaching_curve
from linreg.fit.penalties.solvers import lasso
from tests.fit.penalised import (
    KINDS,
    exact_lasso,
    exact_moments,
    exact_powers,
    hard_table,
    scaler_of,
    with_two_scalings,
)
from tests.oracles import sample_problem


@pytest.mark.parametrize(
    ("lambda_", "expected"),
    [(10_000, [55.305646, -8.508295, -9.064695, -26.366278]), (30_000, [40.23716, 0, 0, -24.644774])],
)
def test_reference_figures(lambda_, expected):
    scaled = sample_problem("houses").scaled("zscore")
    assert scaled.theta_of(lasso(scaled, lambda_)) == pytest.approx([180.79606, *expected], rel=1e-7, abs=0)


@pytest.mark.parametrize(("kind", "scaling"), with_two_scalings(KINDS))
def test_optimality_conditions_hold_on_the_rows(kind, scaling):
    for seed in range(8):
        X, y = hard_table(kind, seed)
        scaled, Z = linreg.Problem(X, y).scaled(scaling), scaler_of(X, scaling)(X)
        for lambda_ in abs((y - y.mean()) @ Z).max() * np.array([1.5, 0.7, 0.3, 0.03, 1e-3, 1e-6]):
            model = lasso(scaled, lambda_)
            residuals = y - model.predict(X)
            pulls, used = residuals @ Z / lambda_, model.w != 0
            assert abs(residuals.mean()) < 1e-11
            assert pulls[used] == pytest.approx(np.sign(model.w[used]), abs=1e-6)
            assert (abs(pulls) <= 1 + 1e-6).all()


@pytest.mark.parametrize("kind", KINDS)
def test_predictions_match_scikit_learn(kind):
    for seed in range(5):
        X, y = hard_table(kind, seed)
        Z = scaler_of(X, "zscore")(X)
        for lambda_ in 0.5, 5:
            theirs = Lasso(alpha=lambda_ / len(y), tol=1e-13, max_iter=10**6).fit(Z, y)
            ours = lasso(linreg.Problem(X, y).scaled("zscore"), lambda_)
            assert ours.predict(X) == pytest.approx(theirs.predict(Z), abs=1e-7)


@pytest.mark.parametrize("centred", [False, True])
@pytest.mark.parametrize("scaling", ["zscore", "none"])
def test_degree_15_keeps_the_powers_that_exact_fractions_keep(scaling, centred):
    x, y = teaching_curve("cos(x/2)", 20, 0.1)
    degrees = linreg.Degrees(x, y)
    scaled = linreg.ScaledProblem(degrees.powers(15, centred), scaling)
    gram, moments = exact_moments(exact_powers(x - degrees.centre if centred else x, 15), y, scaled.divisor)
    within = 2e-6 if scaling == "none" and not centred else 1e-6  # raw powers reach 1.4e-6 on some processors
    for lambda_ in 1, 1e-2, 1e-4, 1e-6, 1e-8:
        w = lasso(scaled, lambda_).w * scaled.divisor
        assert w == pytest.approx(exact_lasso(gram, moments, lambda_, np.sign(w)), rel=within, abs=0)


def test_no_penalty_is_the_normal_equation_and_a_large_one_guesses_the_mean():
    X, y = hard_table("copy", 0)
    scaled = linreg.Problem(X, y).scaled("zscore")
    assert (lasso(scaled, 0).parameters == linreg.normal_equation(scaled).parameters).all()
    assert lasso(scaled, 1e300).parameters == pytest.approx([y.mean(), *np.zeros(7)], rel=1e-15, abs=0)
    assert lasso(linreg.Problem([[1], [1], [1]], [1, 2, 6]), 1).parameters == pytest.approx([3, 0])


@pytest.mark.parametrize("bad", [-1, np.nan, np.inf, "1", None])
def test_a_bad_lambda_is_refused(bad):
    scaled = sample_problem("houses").scaled("zscore")
    for call in lambda: lasso(scaled, bad), lambda: scaled.penalised(bad):
        with pytest.raises(linreg.InputError, match="λ must be 0 or a positive number"):
            call()


def test_two_penalties_at_once_are_refused():
    with pytest.raises(linreg.InputError, match="its own penalty"):
        lasso(sample_problem("houses").scaled("zscore").penalised(1), 1)
