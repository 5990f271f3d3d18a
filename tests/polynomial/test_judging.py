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
from linreg.samples import SAMPLES
from tests.oracles import figures_in


def fit_by_numpy(x, y, degree, rows=slice(None)):
    return np.polynomial.Chebyshev.fit(x[rows], y[rows], degree, domain=[x.min(), x.max()])


def errors_by_numpy(x, y, degree):
    """Training error, then validation error with whole values of x held out."""
    values = np.unique(x)
    folds = [np.isin(x, values[held]) for held in fold_rows(len(values))]
    errors = [fit_by_numpy(x, y, degree, ~held)(x[held]) - y[held] for held in folds]
    return np.sqrt(np.mean((fit_by_numpy(x, y, degree)(x) - y) ** 2)), np.sqrt(np.mean(np.concatenate(errors) ** 2))


def overshoot(predict, x, y):
    """How far a curve goes above or below all of the points, as a share of their range."""
    curve = predict(np.linspace(x.min(), x.max(), 3000))
    return max(curve.max() - y.max(), y.min() - curve.min()) / np.ptp(y)


def awkward_points(seed):
    """x that repeats, clusters, has gaps or has a far outlier."""
    rng = np.random.default_rng(seed)
    levels = rng.choice(np.exp(rng.uniform(0, 6, rng.integers(3, 25))), rng.choice([30, 400]))
    x = [levels, levels * rng.normal(1, 0.002, len(levels)), np.append(rng.uniform(1, 9, 300), 60)][seed % 3]
    shape = [np.log(x), np.sqrt(x), np.cos(np.log(x) * 2), np.minimum(x, 8)][seed % 4]
    return x, shape + rng.choice([0.01, 0.2, 1]) * shape.std() * rng.normal(size=len(x))


def sample_columns():
    for name in SAMPLES:
        table = linreg.sample(name).select_dtypes("number").dropna()
        for column in table.columns[:-1]:
            yield pytest.param(table[column].to_numpy(float), table.iloc[:, -1].to_numpy(float), id=f"{name}: {column}")


def judgements(degrees):
    return [degrees.errors.judge(degree) for degree in range(1, degrees.most + 1)]


def random_points(seed):
    rng = np.random.default_rng(seed)
    x = rng.uniform(-1, 1, rng.choice([10, 16, 30, 200]))
    x = x.round(1) if seed % 3 == 0 and len(x) == 200 else x
    shape = [np.cos(6 * x), x**3, 2 * x, np.exp(2 * x), 0 * x][seed % 5]
    noise = rng.choice([0, 0.02, 0.3, 1]) if shape.any() else 1
    return x, shape + noise * rng.normal(size=len(x))


@pytest.mark.parametrize("seed", range(25))
def test_every_judgement_is_true(seed):
    x, y = random_points(seed)
    degrees = Degrees(x, y)
    said = judgements(degrees)
    tame = [word for word in said if word != "strays"]
    order = "".join(
        {"too low": "L", "fine": "F", "doubtful": "F", "no better": "n", "too high": "H"}.get(word, "?")
        for word in tame
    )
    assert re.fullmatch(r"L*n*F([nF]*F)?[nH]*[?Hn]*|\?+", order), said

    checked = [degree for degree in degrees.errors.tested if degree <= 9]
    training, validation = np.array([errors_by_numpy(x, y, degree) for degree in [0, *checked]]).T
    rounding = 1e-7 * y.std()
    least = min(validation[0], *(validation[degree] for degree in checked if not degrees.errors.swings[degree]))
    for degree in checked:
        finding = explain(descend_polynomial(degrees, degree))
        assert "noise" not in str(finding)
        assert finding.own.validation == approx(validation[degree], rel=1e-4, abs=rounding)
        match finding.judgement:
            case "too little to tell":
                assert least > 0.8 * validation[0]
            case "fine":
                assert validation[degree] < validation[0]
                assert validation[degree] <= max(1.25 * least, 1e-3 * y.std())
            case "doubtful":
                rival = finding.better_but_strays.degree
                assert overshoot(fit_by_numpy(x, y, rival), x, y) > 0.24
                assert errors_by_numpy(x, y, rival)[1] < validation[degree]
            case "too low":
                assert training[degree] > max(1.02 * finding.simplest.training, 1e-3 * y.std())
                assert figures_in(finding.detail)[0] == approx(training[degree], rel=5e-3)
            case "too high" | "strays" if finding.swing:
                assert overshoot(fit_by_numpy(x, y, degree), x, y) > 0.24
            case "too high":
                assert training[degree] < training[finding.simplest.degree] + rounding
                assert validation[degree] > 1.02 * finding.best.validation
            case "no better":
                assert validation[degree] > finding.simplest.validation
                if degree < finding.simplest.degree:
                    assert training[degree] <= max(1.25 * finding.simplest.training, 1e-3 * y.std())
        assert all(said[remedy.degree - 1] in ("fine", "doubtful") for remedy in finding.remedies)
    if validation[0] <= np.nanmin(degrees.errors.validation[1:]):
        assert set(tame) == {"too little to tell"}


@pytest.mark.filterwarnings("ignore::numpy.exceptions.RankWarning")
@pytest.mark.parametrize(("x", "y"), [*sample_columns(), *map(awkward_points, range(36))])
def test_a_curve_that_leaves_the_points_is_never_praised_or_called_an_underfit(x, y):
    degrees = Degrees(x, y)
    for degree, said in enumerate(judgements(degrees), start=1):
        leaves_by = overshoot(degrees.fit(degree).predict, x, y)
        assert leaves_by < 0.26 or said in ("too high", "strays")
        if said == "fine":  # no curve on the chart of errors lies clearly lower
            errors = degrees.errors.validation
            assert errors[degree] <= max(1.3 * np.nanmin(errors), 2e-3 * y.std())
        if swing := degrees.swing(degrees.curves[degree]):
            assert leaves_by > 0.24
            assert max(swing.furthest - y.max(), y.min() - swing.furthest) == approx(leaves_by * np.ptp(y), rel=0.02)


@pytest.mark.parametrize(("x", "y"), [*sample_columns(), *map(awkward_points, range(18))])
def test_a_penalised_curve_that_leaves_the_points_is_never_the_best(x, y):
    degrees = Degrees(x, y)
    for kind, degree in ("ridge", degrees.most), ("lasso", min(degrees.most, 9)):
        powers = degrees.powers(degree, centred=True)
        path = linreg.penalty_path(powers.scaled(), kind)

        def leaves_by(weights, path=path, powers=powers):
            return overshoot(lambda along: path.predictions(powers.rows_at(along), weights), x, y)

        assert leaves_by(path.weights[path.best_index]) < 0.26
        if overshoot(degrees.fit(degree).predict, x, y) > 0.26:
            assert path.finding.gain not in ("nothing", "unclear")
        for weights, finding in list(zip(path.weights, path.findings(path.fits), strict=True))[::11]:
            assert leaves_by(weights) < 0.26 or "swings away" in finding.lead


@pytest.mark.parametrize("levels", [[0, 5, 10], [1, 2, 3, 4], [1, 2, 3, 4, 5, 6]])
def test_a_line_is_too_low_for_a_parabola_measured_at_a_few_values(levels):
    x = np.repeat(levels, 30).astype(float)
    assert judgements(Degrees(x, x**2 + np.random.default_rng(0).normal(0, 0.5, len(x))))[:2] == ["too low", "fine"]


def test_a_line_is_not_praised_because_the_true_parabola_peaks_in_a_gap():
    x = np.append(np.linspace(-4.7, -3.7, 15), np.linspace(4.3, 5.3, 15))
    degrees = Degrees(x, x**2 + np.random.default_rng(0).normal(0, 0.1, 30))
    line, parabola = (explain(descend_polynomial(degrees, degree)) for degree in (1, 2))
    assert (line.judgement, parabola.judgement) == ("doubtful", "strays") and not parabola.remedies
    rival = line.better_but_strays.degree
    assert figures_in(line.detail)[:2] == approx([errors_by_numpy(x, degrees.y, each)[1] for each in (rival, 1)], 5e-3)


@pytest.mark.parametrize("kind", ["ridge", "lasso"])
def test_a_penalty_is_not_praised_for_flattening_the_true_parabola(kind):
    x = np.append(np.linspace(0, 3, 20), np.linspace(12, 13, 5))
    y = x * (14 - x) + np.random.default_rng(0).normal(0, 0.3, 25)
    path = linreg.penalty_path(Degrees(x, y).powers(2).scaled(), kind)
    assert path.finding.gain == "doubtful" and path.finding.error > 2 * errors_by_numpy(x, y, 2)[1]
    assert figures_in(path.finding.detail)[2] == approx(errors_by_numpy(x, y, 2)[1], rel=1e-3)
    assert "too weak" not in path.finding_at(path.lambdas[0]).lead


def test_the_age_of_concrete_needs_a_cubic():
    concrete = linreg.sample("concrete")
    degrees = Degrees(concrete["age (days)"], concrete.iloc[:, -1])
    for degree in 12, 13:
        finding = explain(descend_polynomial(degrees, degree))
        assert (finding.judgement, finding.remedies[0].degree) == ("too high", 3)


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
