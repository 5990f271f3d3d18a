import numpy as np
import pytest
from pytest import approx

from linreg import SCALINGS, Problem, ScaledProblem, descend_polynomial, fit_polynomial, sweep
from linreg.course.curves import teaching_curve
from linreg.fit.folds import fold_rows
from linreg.polynomial.degrees import Degrees, PowerOverflow
from linreg.polynomial.equation import equation
from linreg.polynomial.exact import factor_in, refined_fit
from tests.oracles import plain_loop, scale_by_hand

X20 = np.arange(20.0)


def evaluate(text, x):
    names = {"x": x}
    exec(text, names)
    return names["y"]


def test_course_runs():
    def run(y, degree, scaling, alpha, steps):
        return sweep(ScaledProblem(Degrees(X20, y).powers(degree), scaling), [alpha], steps)[0]

    assert run(1 + X20**2, 1, "none", 0.01, 1000).model.parameters == approx([-52.0834, 18.7], abs=0.005)
    assert f"{run(1 + X20**2, 1, 'none', 0.01, 1000).model.b:.4f}" == "-52.0834"
    assert f"{run(X20**2, 3, 'zscore', 0.1, 90_001).final_cost:.5e}" == "2.58497e-10"
    cosine = run(np.cos(X20 / 2), 13, "zscore", 0.1, 900_001)
    assert (f"{cosine.final_cost:.5e}", cosine.verdict) == ("3.10989e-03", "unfinished")


@pytest.mark.parametrize(("scaling", "centred"), list(zip(SCALINGS, [False, True, False, True], strict=True)))
@pytest.mark.parametrize(("low", "degree"), [(-3, 4), (-12, 5), (1, 9), (1990, 6), (1990, 20)])
def test_descent_on_powers_is_the_plain_loop(low, degree, centred, scaling):
    rng = np.random.default_rng(degree)
    x, y = rng.uniform(low, low + 10, 40), rng.normal(1, 1, 40)
    degrees = Degrees(x, y)
    scaled = ScaledProblem(degrees.powers(degree, centred), scaling)
    (run,) = sweep(scaled, [0.9 * scaled.alpha_limit], 200)
    Z = scale_by_hand((x - degrees.centre * centred)[:, None] ** np.arange(1, degree + 1), scaling)
    w, b, history = plain_loop(Z, y, run.alpha, 200)
    assert run.costs == approx(history, rel=1e-9)
    assert descend_polynomial(degrees, degree, run.alpha, 200, scaling, centred).curve(x) == approx(Z @ w + b, abs=1e-8)
    assert scaled.problem.min_cost == approx(np.mean((fit_polynomial(x, y, degree).predict(x) - y) ** 2) / 2, rel=1e-9)


@pytest.mark.parametrize("rows", [23, 400, 60_000])
def test_errors_agree_with_refitting_each_fold(rows):
    rng = np.random.default_rng(rows)
    x = np.sort(rng.uniform(1990, 2020, rows))
    y = np.sin(x / 4) + 0.2 * rng.normal(size=rows)
    degrees = Degrees(x, y)
    for degree in (1, 3, 9) if rows < 1000 else (4,):
        errors = [
            np.polynomial.Chebyshev.fit(np.delete(x, held), np.delete(y, held), degree)(x[held]) - y[held]
            for held in fold_rows(rows)
        ]
        whole = np.polynomial.Chebyshev.fit(x, y, degree)(x)
        assert degrees.errors.validation[degree] == approx(np.sqrt(np.mean(np.concatenate(errors) ** 2)), rel=1e-8)
        assert degrees.errors.training[degree] == approx(np.sqrt(np.mean((whole - y) ** 2)), rel=1e-8)
        assert degrees.fit(degree).predict(x) == approx(whole, abs=1e-8)


def test_the_order_of_the_rows_changes_no_error():
    rng = np.random.default_rng(0)
    x = rng.integers(0, 12, 200).astype(float)
    y, order = np.sqrt(x) + rng.normal(size=200), rng.permutation(200)
    assert Degrees(x[order], y[order]).errors.validation[:6] == approx(Degrees(x, y).errors.validation[:6])


@pytest.mark.parametrize("degree", [9, 15, 20])
def test_many_rows_keep_nine_digits_without_refinement(degree):
    rng = np.random.default_rng(degree)
    x = rng.uniform(-2, 9, 30_000)
    y = np.sin(x) + rng.normal(0, 0.3, len(x))
    fit = fit_polynomial(x, y, degree)
    refined = refined_fit(fit.basis, factor_in(fit.basis, x, y), x, y)
    assert not fit.solution.refined and fit.coefficients == approx(refined.coefficients, rel=1e-9, abs=0)


@pytest.mark.parametrize("seed", range(20))
def test_the_remedy_finishes_gradient_descent(seed):
    rng = np.random.default_rng(seed)
    x = rng.choice([0, 30, 1990]) + rng.uniform(0, 20, 30)
    degrees, degree = Degrees(x, np.sin(x / 4) + 0.1 * rng.normal(size=30)), int(rng.integers(2, 6))
    fit = descend_polynomial(
        degrees, degree, [None, 1e-9, 50.0][seed % 3], int(rng.choice([5, 5000])), SCALINGS[seed % 4]
    )
    remedies = [fit.way_to_finish] if fit.way_to_finish else []
    assert len(remedies) == (fit.run.verdict != "converged")
    for remedy in remedies:
        again = descend_polynomial(degrees, degree, *remedy.alphas, remedy.num_iters, remedy.scaling, remedy.centred)
        assert again.run.verdict == "converged"
        said = [words in remedy.label for words in ("centre x", "z-scores", "take")]
        assert said == [remedy.centred, remedy.scaling != SCALINGS[seed % 4], remedy.num_iters != fit.run.num_iters]


def test_a_fold_with_too_few_distinct_x_gives_no_error_figure():
    assert np.isnan(Degrees(*teaching_curve("x²", 20, 0.1)).errors.validation[1:]).tolist() == [False] * 15 + [True] * 4
    assert np.isnan(Degrees([1, 1, 1, 1, 2, 2, 2, 2, 3], np.arange(9)).errors.validation[1:]).tolist() == [False, True]


def test_degrees_are_judged():
    noisy, clean = Degrees(*teaching_curve("1 + x²", 20, 0.1)).errors, Degrees(*teaching_curve("x²")).errors
    assert [noisy.judge(degree) for degree in (1, noisy.best, 12, 19)] == ["too low", "fine", "too high", "too high"]
    assert (clean.best, clean.judge(5)) == (2, "fine")
    assert Degrees([1, 2], [1, 3]).errors.judge(1) == "unchecked"


def test_centring_rescues_years():
    years = np.arange(1990.0, 2025)
    degrees = Degrees(years, (years - 2000) ** 3)

    def steps(centred):
        scaled = ScaledProblem(degrees.powers(3, centred), "zscore")
        return sweep(scaled, [0.9 * scaled.alpha_limit])[0].steps_needed

    assert steps(True) < 200 and steps(False) > 1e10


def test_overflow_offers_centring():
    degrees = Degrees(1.7e9 + np.arange(30.0), np.arange(30.0) % 7)
    with pytest.raises(PowerOverflow, match="Centre x"):
        degrees.powers(20)
    assert degrees.powers(20, centred=True).n == 20


@pytest.mark.parametrize("degree", [1, 3, 8, 20])
@pytest.mark.parametrize("kind", ["small", "years", "timestamps", "skewed", "tiny"])
def test_equation_reproduces_the_curve(kind, degree):
    rng = np.random.default_rng(degree)
    u = rng.uniform(size=60)
    x = {
        "small": 10 * u - 4,
        "years": 1990 + 30 * u,
        "timestamps": 1.7e9 + 1e4 * u,
        "skewed": np.exp(9 * u),
        "tiny": 1e-30 * u,
    }[kind]
    fit = fit_polynomial(x, np.sin(5 * u) + 0.1 * rng.normal(size=60), degree)
    assert evaluate(equation(fit, x.min(), x.max()), x) == approx(fit.predict(x), abs=1e-4)


def test_equations_are_short_where_they_can_be():
    assert equation(fit_polynomial(X20, 1 + X20**2, 3), 0, 19) == "y = 1 + 1 * x**2"
    text = equation(fit_polynomial(np.arange(2020, 2024), [-27, -1, 1, 27], 3), 2020, 2023)
    assert [evaluate(text, year) for year in range(2020, 2024)] == [-27, -1, 1, 27]


def test_rounded_powers_of_a_year_would_lose_the_minimum():
    x = np.arange(1990.0, 2020)
    y = np.cos(x / 2)
    assert Degrees(x, y).powers(12).min_cost < 1e-3 * Problem(x[:, None] ** np.arange(1, 13), y).min_cost


def test_a_degree_within_chance_of_the_best_is_fine():
    errors = Degrees(*teaching_curve("1 + x²", 500, 0.3)).errors
    assert errors.validation[6] > errors.validation[errors.best]
    assert errors.judge(6) == "fine"
