"""What is said of each degree, held against NumPy's fits of every fold."""

import itertools
import re

import numpy as np
import pytest
from pytest import approx

import linreg
from linreg import Degrees, descend_polynomial, explain
from linreg.course import teaching_curve
from linreg.fit.folds import fold_rows
from tests.oracles import figures_in


def errors_by_numpy(x, y, degree):
    """Training error, then held-out error."""

    def fit(rows):
        return np.polynomial.Chebyshev.fit(x[rows], y[rows], degree, domain=[x.min(), x.max()])

    every = np.arange(len(x))
    misses = [fit(np.delete(every, held))(x[held]) - y[held] for held in fold_rows(len(x))]
    return np.sqrt(np.mean((fit(every)(x) - y) ** 2)), np.sqrt(np.mean(np.concatenate(misses) ** 2))


def judgements(degrees):
    return [degrees.errors.judge(degree) for degree in range(1, degrees.most + 1)]


def random_points(seed):
    rng = np.random.default_rng(seed)
    x = rng.uniform(-1, 1, rng.choice([10, 16, 30, 200]))
    shape = [np.cos(6 * x), x**3, 2 * x, np.exp(2 * x), 0 * x][seed % 5]
    noise = rng.choice([0, 0.02, 0.3, 1]) if shape.any() else 1
    return x, shape + noise * rng.normal(size=len(x))


@pytest.mark.parametrize("seed", range(25))
def test_every_judgement_is_true(seed):
    x, y = random_points(seed)
    degrees = Degrees(x, y)
    said = judgements(degrees)
    order = "".join({"too low": "L", "fine": "F", "no better": "n", "too high": "H"}.get(word, "?") for word in said)
    assert re.fullmatch(r"L*n*F([nF]*F)?[nH]*[?Hn]*|\?+", order), said

    checked = [degree for degree in degrees.errors.tested if degree <= 9]
    training, held_out = np.array([errors_by_numpy(x, y, degree) for degree in [0, *checked]]).T
    dust = 1e-7 * y.std()
    for degree in checked:
        finding = explain(descend_polynomial(degrees, degree))
        assert "noise" not in str(finding)
        assert finding.own.validation == approx(held_out[degree], rel=1e-4, abs=dust)
        match finding.judgement:
            case "too little to tell":
                assert held_out[1:].min() > 0.8 * held_out[0]
            case "fine":
                assert held_out[degree] < held_out[0]
                assert held_out[degree] <= max(1.25 * held_out.min(), 1e-3 * y.std())
            case "too low":
                assert training[degree] > max(1.02 * finding.simplest.training, 1e-3 * y.std())
                assert figures_in(finding.detail)[0] == approx(training[degree], rel=1e-3)
            case "too high":
                assert training[degree] < training[finding.simplest.degree] + dust
                assert held_out[degree] > 1.02 * held_out.min()
            case "no better":
                assert held_out[degree] > finding.simplest.validation
                if "does not underfit" in finding.lead:
                    assert training[degree] <= max(1.25 * finding.simplest.training, 1e-3 * y.std())
        for remedy in finding.remedies:
            assert said[remedy.degree - 1] == "fine"
    if held_out[0] <= np.nanmin(degrees.errors.validation[1:]):
        assert set(said) == {"too little to tell"}


def test_a_degree_between_two_fine_ones_is_merely_no_better():
    assert judgements(Degrees(*teaching_curve("cos(x/2)", 20, 0.1)))[4:7] == ["fine", "no better", "fine"]


def test_a_wiggling_degree_is_not_too_low():
    cars = linreg.sample("cars")
    said = judgements(Degrees(cars.filter(like="displacement"), cars.iloc[:, -1]))
    assert said[8] == "no better" and "too low" not in said[1:]


def test_a_curve_through_every_point_is_not_too_low():
    for curve, size in itertools.product(["cos(x/2)", "x²"], [12, 20, 40]):
        x, y = teaching_curve(curve, size, 0)
        degrees = Degrees(x, y)
        for degree, said in enumerate(judgements(degrees), start=1):
            assert said != "too low" or abs(degrees.fit(degree).predict(x) - y).max() > 1e-3 * y.std()


@pytest.mark.parametrize("noise", [0, 0.1])
def test_eight_points_of_a_cosine_are_too_few_to_tell(noise):
    assert set(judgements(Degrees(*teaching_curve("cos(x/2)", 8, noise)))) == {"too little to tell"}
