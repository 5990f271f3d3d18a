"""Each sentence is checked by refitting with scikit-learn or NumPy, on the same rows or on fresh ones."""

import re
from collections import defaultdict

import numpy as np
import pytest
from sklearn.linear_model import Lasso, Ridge

import linreg
from linreg.course import teaching_curve
from linreg.fit.folds import fold_rows
from linreg.fit.penalties.lasso_geometry import two_weights
from linreg.fit.penalties.learning_curves import learning_curve
from linreg.fit.penalties.path import penalty_path
from linreg.fit.penalties.penalised_descent import penalised_descent
from tests.fit.penalised import hard_table, population, refit, refitted_error, rms, scaler_of
from tests.oracles import random_problem, sample_problem

PENALTIES = "ridge", "lasso"


def path_of(X, y, kind, scaling="zscore"):
    return penalty_path(linreg.Problem(X, y).scaled(scaling), kind)


def fresh_error(X, y, kind, lambda_, new_X, new_y):
    """Of the folds' own fits, on rows that played no part in choosing λ."""
    fits = [refit(np.delete(X, held, 0), np.delete(y, held), kind, lambda_ / len(y)) for held in fold_rows(len(y))]
    return rms([predict(new_X) - new_y for predict in fits])


@pytest.mark.parametrize("kind", PENALTIES)
def test_a_claimed_gain_holds_on_fresh_rows_and_a_denied_one_is_small(kind):
    ratios = defaultdict(list)
    for seed in range(70):
        X, y, new_X, new_y = population(seed)
        if len(y) * 0.8 <= X.shape[1] + 1:
            continue
        finding = linreg.explain(path_of(X, y, kind))
        penalised, plain = (fresh_error(X, y, kind, each, new_X[:500], new_y[:500]) for each in (finding.best, 0))
        ratios[finding.gain].append(penalised / plain)
        if finding.gain == "clear":
            before, after = re.search(r"from (\S+) to ([\d.]*\d)", finding.detail).groups()
            assert float(before) == pytest.approx(refitted_error(X, y, kind, 0), rel=5e-4)
            assert float(after) == pytest.approx(refitted_error(X, y, kind, finding.best), rel=5e-4)
        if finding.gain == "nothing":
            assert finding.error >= 0.99 * finding.unpenalised_error
    assert len(ratios["clear"]) >= 5 and np.mean(np.array(ratios["clear"]) < 1) >= 0.9
    assert len(ratios["nothing"]) >= 20 and np.median(ratios["nothing"]) == pytest.approx(1, abs=0.005)


@pytest.mark.parametrize("kind", PENALTIES)
def test_luck_is_not_called_a_gain(kind):
    """Every feature matters and there are rows to spare, so no λ truly gains, though one usually seems to."""
    findings = []
    for seed in range(80):
        rng = np.random.default_rng(seed)
        X = rng.normal(size=(25, 3))
        findings.append(path_of(X, X @ [3, -2, 2] + rng.normal(size=25), kind).finding)
    assert sum(finding.error < finding.unpenalised_error for finding in findings) > 25
    assert not any(finding.gain == "clear" for finding in findings)


@pytest.mark.parametrize("kind", PENALTIES)
def test_pure_noise_is_not_called_a_model(kind):
    rng = np.random.default_rng(0)
    gains = [path_of(rng.normal(size=(40, 10)), rng.normal(size=40), kind).finding.gain for _ in range(36)]
    assert gains.count("only the mean") >= 33 and gains.count("clear") <= 1


@pytest.mark.parametrize("kind", PENALTIES)
def test_high_powers_gain_and_the_houses_do_not(kind):
    degrees = linreg.Degrees(*teaching_curve("cos(x/2)", 20, 0.1))
    finding = penalty_path(degrees.powers(15).scaled(), kind).finding
    assert finding.gain == "clear" and finding.unpenalised_error == degrees.errors.validation[15] > 1000 * finding.error
    assert penalty_path(degrees.powers(19).scaled(), kind).finding.gain == "makes a fit"
    assert penalty_path(sample_problem("houses").scaled(), kind).finding.gain == "nothing"


def test_the_lasso_keeps_and_drops_the_features_that_it_names():
    named = 0
    for seed in range(20):
        X, y = random_problem(seed, rows=14, features=6)
        path, Z = path_of(X, y, "lasso"), scaler_of(X, "zscore")(X)
        survivors = path.finding.survivors

        def kept_at(lambda_, Z=Z, y=y, names=path.problem.names):
            fitted = Lasso(alpha=lambda_ / 14, tol=1e-14, max_iter=10**6).fit(Z, y)
            return tuple(name for name, weight in zip(names, fitted.coef_, strict=True) if weight)

        assert survivors.kept == kept_at(path.best)
        for name, printed in re.findall(r"permanently is '(x\d)', at λ = ([\d.e-]*\d)", path.finding.detail):
            exact = min(survivors.leaves_at)
            assert float(printed) == pytest.approx(exact, rel=5e-3)
            assert name in kept_at(exact * 0.9999) and name not in kept_at(exact * 1.0001)
            named += 1
    assert named > 10


@pytest.mark.parametrize("kind", PENALTIES)
def test_each_lambda_is_called_weak_or_strong_by_its_refitted_error(kind):
    said = set()
    for seed in range(6):
        X, y, *_ = population(seed)
        X = X[:, :8]
        path = path_of(X, y, kind)
        least = refitted_error(X, y, kind, path.best)
        for lambda_ in set(path.lambdas[30::20]) - {path.best}:
            lead, ratio = path.finding_at(lambda_).lead, refitted_error(X, y, kind, lambda_) / least
            is_clearly_worse = ratio > 1 + max(0.01, (2 * len(y)) ** -0.5)
            words = ("too weak" if lambda_ < path.best else "too strong") if is_clearly_worse else "about as well"
            assert words in lead
            said.add(words)
    assert len(said) >= 2


def test_only_ridge_is_said_to_make_dependent_weights_unique():
    for table in "copy", "indicators", "wide":
        X, y = hard_table(table, 0)
        path = path_of(X, y, "ridge")
        assert "unique" in path.finding.detail and "unique" not in path_of(X, y, "lasso").finding.detail
        assert path_of(X[:, ::-1], y, "ridge").model(1).w[::-1] == pytest.approx(path.model(1).w)


def test_unscaled_the_named_features_are_shrunk_most_and_least():
    for seed in range(8):
        rng = np.random.default_rng(seed)
        Z = np.linalg.qr(np.c_[np.ones(40), rng.normal(size=(40, 4))])[0][:, 1:]
        X, y = Z * rng.permutation([1, 5, 30, 200]), Z.sum(axis=1) + 0.01 * rng.normal(size=40)
        finding = path_of(X, y, "ridge", "none").finding
        left = Ridge(alpha=100).fit(X, y).coef_ / Ridge(alpha=1e-9).fit(X, y).coef_
        assert (finding.uneven.narrowest, finding.uneven.widest) == (f"x{left.argmin() + 1}", f"x{left.argmax() + 1}")
        assert finding.remedies[0].scaling == "zscore" and path_of(X, y, "ridge").finding.uneven is None


@pytest.mark.parametrize("scaling", ["zscore", "none"])
def test_the_contour_touches_the_diamond_at_its_corner_and_the_circle_off_the_axes(scaling):
    corners = 0
    for seed in range(12):
        X, y = random_problem(seed, features=4)
        pair = two_weights(linreg.Problem(X, y).scaled(scaling))
        Z = scaler_of(X, scaling)(X)[:, [int(name[1]) - 1 for name in pair.names]]
        lasso = Lasso(alpha=pair.lasso.lambda_ / len(y), tol=1e-14, max_iter=10**6).fit(Z, y)
        assert pair.lasso.w == pytest.approx(lasso.coef_, rel=1e-6, abs=0)
        assert pair.ridge.w == pytest.approx(Ridge(alpha=pair.ridge.lambda_).fit(Z, y).coef_) and pair.ridge.w.all()
        assert ("at a corner" in pair.finding.lead) == (not lasso.coef_.all())
        corners += not lasso.coef_.all()
        for touch, norm in (pair.lasso, 1), (pair.ridge, 2):
            contour = pair.contour(touch.w)
            assert np.linalg.norm(contour, norm, axis=0).min() == pytest.approx(touch.radius)
            assert np.var(Z @ contour - y[:, None], axis=0) == pytest.approx(np.var(Z @ touch.w - y))
    assert corners >= 10


def test_the_pair_that_is_shown_first_has_ridge_well_off_the_axes():
    powers = linreg.Degrees(*teaching_curve("cos(x/2)", 20, 0.25)).powers(15)
    for problem in powers, sample_problem("houses"), sample_problem("concrete"):
        pair = two_weights(problem.scaled())
        assert not pair.lasso.w.all() and abs(pair.ridge.w).min() > 0.3 * pair.ridge.radius


def test_a_pair_with_no_contours_is_refused():
    problem = linreg.Problem(*hard_table("copy", 0))
    for names, words in (["x1", "x6"], "do not vary independently"), (["x1", "x1"], "two different"), ("no", "two"):
        with pytest.raises(linreg.InputError, match=words):
            two_weights(problem, names)


@pytest.mark.parametrize("lambda_", [0.5, 30, 3000])
def test_descent_takes_the_steps_and_has_the_bowl_that_is_stated(lambda_):
    for seed in range(6):
        rng = np.random.default_rng(seed)
        X = rng.normal(size=(30, 3)) + 2 * rng.normal(size=(30, 1))
        y = X @ rng.normal(size=3) + rng.normal(5, 1, 30)
        finding = linreg.explain(penalised_descent(linreg.Problem(X, y).scaled("zscore"), lambda_))
        Z, shapes = scaler_of(X, "zscore")(X), []
        for bowl, penalty in (finding.plain, 0), (finding.penalised, lambda_):
            curvatures = np.append(np.linalg.eigvalsh((Z.T @ Z + penalty * np.eye(3)) / len(y)), 1)
            shapes.append(curvatures.max() / curvatures.min())
            assert (bowl.elongation**2, bowl.limit) == pytest.approx((shapes[-1], 2 / curvatures.max()))
            best = Ridge(alpha=penalty).fit(Z, y)
            least = linreg.compute_cost(Z, y, best.coef_, best.intercept_, penalty)
            w, b, steps = np.zeros(3), 0.0, 0
            while linreg.compute_cost(Z, y, w, b, penalty) > least * (1 + 1e-4) + 1e-9 * y.var() / 2:
                dj_db, dj_dw = linreg.compute_gradient(Z, y, w, b, penalty)
                w, b, steps = w - bowl.alpha * dj_dw, b - bowl.alpha * dj_db, steps + 1
            assert bowl.steps == steps
        assert ("longer" if shapes[1] < shapes[0] else "rounder") not in finding.lead


@pytest.mark.parametrize("kind", PENALTIES)
def test_the_learning_curve_is_refitting_on_fewer_rows(kind):
    X, y = random_problem(0, rows=100, features=4)
    path = path_of(X, y, kind)
    curve, rng = learning_curve(path, 3), np.random.default_rng(1)
    shuffled = [rng.permutation(rows) for rows in fold_rows(100)]
    for size, training, held_out in zip(curve.rows, curve.training_errors, curve.errors, strict=True):
        own, others = [], []
        for held in shuffled:
            rows = np.concatenate([fold[: int(size) // 4] for fold in shuffled if fold is not held])
            predict = refit(X[rows], y[rows], kind, 3 / 100)
            own.append(predict(X[rows]) - y[rows])
            others.append(predict(X[held]) - y[held])
        assert (training, held_out) == pytest.approx((rms(own), rms(others)), rel=1e-6)
    assert curve.rows[-1] == 80 and curve.errors[-1] == pytest.approx(path.at(3).errors[0])


def test_more_rows_help_when_the_learning_curve_says_so():
    ratios = {True: [], False: []}
    for seed in range(45):
        X, y, new_X, new_y = population(seed)
        path = path_of(X, y, "ridge")
        few, many = (refit(*rows, "ridge", path.best / len(y)) for rows in ((X, y), (new_X[:2000], new_y[:2000])))
        ratio = rms(many(new_X[2000:]) - new_y[2000:]) / rms(few(new_X[2000:]) - new_y[2000:])
        ratios[linreg.explain(learning_curve(path)).more_rows_help].append(ratio)
    assert np.mean(np.array(ratios[True]) < 1) > 0.9 and np.median(ratios[True]) < 0.95
    assert np.mean(np.array(ratios[False]) > 0.9) > 0.9 and np.median(ratios[False]) > 0.97
