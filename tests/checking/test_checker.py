import inspect

import numpy as np
import pandas as pd
import pytest

import linreg
from linreg import InputError
from linreg.checking import check
from linreg.checking.formulas import COST_DEPARTURES, FIXED_M, PENALTIES
from linreg.checking.loops import FIXED_RATE, loop_departures
from linreg.words.mistakes import CodeRemark
from tests.checking import course_styles as course
from tests.checking import other_styles as other

pytestmark = pytest.mark.filterwarnings("ignore:the matrix subclass")

ENTRIES = course.table.entries + other.table.entries
HOUSES = np.array([[2104, 5, 1, 45], [1416, 3, 2, 40], [852, 2, 1, 35]])
PRICES = np.array([460, 232, 178])
CORRECT = {"cost": course.cost, "gradient": course.gradient, "descent": course.descent}


@pytest.mark.parametrize("entry", ENTRIES, ids=lambda entry: entry.name)
def test_each_implementation_gets_its_own_mistakes_and_no_others(entry):
    report = entry.report
    assert set(report.mistakes) == entry.mistakes, report
    assert report.ok is entry.ok, report
    assert ("Correct: " in str(report)) == (report.ok is False)
    if entry.conventions is not None:
        assert set(report.conventions) == entry.conventions


@pytest.mark.parametrize("seed", range(4))
def test_a_mistake_that_is_not_known_gets_no_name(seed):
    rng = np.random.default_rng(seed)
    power, factor = rng.uniform(0.5, 1.5), rng.uniform(0.1, 4)

    def bent(X, y, w, b):
        error = X @ w + b - y
        error = np.sign(error) * abs(error) ** power
        return error.mean(), error @ X / len(y)

    assert check(gradient=bent).mistakes == ("unknown",)
    assert check(cost=lambda X, y, w, b: factor * course.cost(X, y, w, b)).mistakes == ("unknown",)


def test_a_mistake_that_fits_one_table_alone_gets_no_name():
    def triple(X, y, w, b):  # the first table has three rows, so there it looks like a missing 1/m
        return 3 * course.cost(X, y, w, b)

    assert check(cost=triple).mistakes == ("unknown",)


@pytest.mark.parametrize("function", [course.without_x, course.clipped, course.summed_gradient])
def test_the_worked_case_can_be_repeated(function):
    worked = check(gradient=function).functions[0].worked
    given = {name: np.array(value) for name, value in worked.inputs}
    for shown, answer in (worked.gave, function(**given)), (worked.correct, linreg.compute_gradient(**given)):
        assert np.allclose(np.hstack([value for _, value in shown]), np.hstack(answer))
    assert worked.gave != worked.correct


def test_an_exception_comes_with_its_own_line():
    crash = check(cost=other.pandas_with_a_typo).functions[0].crash
    lines, first = inspect.getsourcelines(other.pandas_with_a_typo)
    assert crash.kind == "AttributeError" and "meen" in crash.source
    assert lines[crash.line - first].strip() == crash.source


def test_their_arrays_are_never_touched():
    def vandal(X, y, w, b):
        cost = course.cost(X, y, w, b)
        X[:], y[:] = 0, 0
        return cost

    X, y = HOUSES.astype(float), PRICES.astype(float)
    assert check(cost=vandal, X=X, y=y).mistakes == ("changes its input",)
    assert (X == HOUSES).all() and (y == PRICES).all()
    assert check(**CORRECT).ok


@pytest.mark.parametrize(
    "functions",
    [
        CORRECT,
        {"gradient": course.gradient_of_the_mean},
        {"cost": course.half_the_sum, "gradient": course.summed_gradient},
        {"gradient": lambda X, y, w, b: course.ridge_gradient(X, y, w, b, 40)},
    ],
)
def test_their_own_gradient_diverges_just_above_the_limit_and_not_below(functions):
    rng = np.random.default_rng(0)
    X, y = np.column_stack([rng.normal(1, 2, (9, 2)), np.full(9, 3.0)]), rng.normal(size=9)
    limit = check(**functions, X=X, y=y).rate.limit
    for share in 0.98, 1.02:
        w, _, _ = linreg.gradient_descent(X, y, np.zeros(3), 0, course.cost, functions["gradient"], share * limit, 500)
        report = check(**functions, X=X, y=y, alpha=share * limit)
        assert report.ok and report.rate.diverges == (abs(w).max() > 100) == ("too large" in report.lead) == (share > 1)


def test_the_three_houses_have_their_known_limit_in_any_container():
    with_ones = np.column_stack([np.ones(3), HOUSES])
    for functions, X, y in [
        (CORRECT, HOUSES, PRICES),
        ({"gradient": other.gradient_in_pandas}, pd.DataFrame(HOUSES), pd.Series(PRICES)),
        ({"cost": other.cost_in_lists}, HOUSES.tolist(), PRICES.tolist()),
        ({"descent": course.theta_descent}, with_ones, PRICES),
        ({"descent": other.descent_in_matrices}, with_ones.view(np.matrix), PRICES[:, None].view(np.matrix)),
    ]:
        report = check(**functions, X=X, y=y, alpha=1e-6)
        assert report.ok and report.rate.limit == pytest.approx(8.377e-7, rel=1e-3), report


def test_one_variable_takes_a_flat_x():
    functions = {"cost": course.cost_of_one, "gradient": course.gradient_of_one, "descent": course.descent_of_one}
    report = check(**functions, X=np.array([1.0, 2, 3]), y=np.array([2.0, 4, 6]), alpha=0.37)
    assert report.ok and report.rate.diverges and report.rate.limit == pytest.approx(0.3606, abs=1e-4)
    assert not check(**functions, X=HOUSES, y=PRICES).ok


def test_faults_that_only_their_data_brings_out():
    def like_a_row(X, y, w, b):
        dj_dw = np.zeros_like(X[0])
        dj_dw[:] = (X @ w + b - y) @ X / len(y)
        return np.mean(X @ w + b - y), dj_dw

    def capped(X, y, w, b):
        return course.cost(np.minimum(X, 100), y, w, b)

    assert check(gradient=like_a_row).ok and check(cost=capped).ok
    assert check(gradient=like_a_row, X=HOUSES, y=PRICES).mistakes == ("integer gradient",)
    assert not check(cost=capped, X=HOUSES, y=PRICES).ok


def test_a_loop_that_would_keep_integers_is_wrong_with_their_w_of_integers():
    def by_element(X, y, w_in, b, alpha, num_iters):
        w = w_in.copy()
        for _ in range(num_iters):
            dj_db, dj_dw = course.gradient(X, y, w, b)
            w[:], b = w - alpha * dj_dw, b - alpha * dj_db
        return w, b

    assert check(descent=by_element).ok
    assert check(descent=by_element, X=HOUSES, y=PRICES, w=np.array([0, 0, 0, 0])).mistakes == ("integer weights",)


def test_code_sees_only_a_little_of_a_large_table():
    cells = []

    def counting(X, y, w, b):
        cells.append(X.size)
        return course.cost(X, y, w, b)

    rng = np.random.default_rng(0)
    assert check(cost=counting, X=rng.normal(size=(20_000, 40)), y=rng.normal(size=20_000)).ok
    assert sum(cells) < 3000


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({}, "nothing to check"),
        ({"cost": 3.5}, "takes a function"),
        ({"descent": other.Regression}, "as model="),
        ({"model": course.descent}, "fit and predict"),
        ({"cost": course.cost, "X": HOUSES}, "together"),
        ({"cost": course.cost, "X": HOUSES, "y": PRICES, "w": {"w": 0}}, "starts from"),
        ({"cost": course.cost, "alpha": 0.1}, "depends on the data"),
        ({"cost": course.cost, "X": HOUSES, "y": PRICES, "alpha": -1}, "positive"),
        ({"cost": course.cost, "X": HOUSES, "y": PRICES[:2]}, "3 rows"),
        ({"cost": course.cost, "X": [[1.0], [np.nan]], "y": [1, 2]}, "row 2"),
        ({"cost": course.cost, "X": [[1e200], [1.0]], "y": [1, 2]}, "overflow"),
    ],
)
def test_bad_input_is_refused_with_its_cause(arguments, cause):
    with pytest.raises(InputError, match=cause):
        check(**arguments)


def test_their_text_stays_text_in_a_notebook():
    def rude(X, y, w, b):
        raise ValueError("<script>")

    report = check(cost=rude)
    assert "<script>" in str(linreg.explain(report)) and "<script>" not in report._repr_html_()


def test_their_random_numbers_go_on_where_they_left_off():
    before = np.random.get_state()
    check(descent=other.in_turn_from_a_random_start)
    drawn = np.random.rand()
    np.random.set_state(before)
    assert drawn == np.random.rand()


def test_every_departure_has_a_sentence():
    for departure in [*COST_DEPARTURES, FIXED_M, *PENALTIES]:
        assert CodeRemark("mistake", departure.name).sentence("cost").endswith(".")
    for departure in [*loop_departures(has_own_gradient=True, one_variable=True), FIXED_RATE]:
        assert CodeRemark("mistake", departure.name, departure.part).sentence("descent").endswith(".")


def test_what_their_code_prints_is_not_shown(capsys):
    assert check(**CORRECT).ok and capsys.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("arguments", "mistake"),
    [
        ({"cost": course.cost_broadcasts, "w": np.zeros(4)}, "broadcast"),
        ({"descent": other.loop_broadcasts, "w": np.zeros(4)}, "broadcast"),
        ({"gradient": course.not_transposed}, "raises"),
        ({"gradient": other.sums_without_an_axis}, "wrong shape"),
        ({"cost": course.cost, "gradient": course.clipped}, "unknown"),
        ({"cost": course.half_the_sum, "gradient": course.gradient}, "missing 1/m"),
        ({"gradient": course.gradient, "descent": course.unpacks_w_first}, "unpacked swapped"),
        ({"cost": lambda X, y, w, b: np.mean((X * w + b - y) ** 2) / 2}, "raises"),
    ],
)
def test_what_was_in_doubt_alone_is_wrong_beside_their_data_or_their_other_functions(arguments, mistake):
    report = check(**arguments, X=HOUSES, y=PRICES)
    assert report.ok is False and report.mistakes == (mistake,), report
