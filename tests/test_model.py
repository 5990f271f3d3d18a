from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from pytest import approx

import linreg
from linreg import InputError, Model, Problem, fit_polynomial, normal_equation, sweep
from linreg.samples import SAMPLES, sample

HOUSES = sample("houses")
X, Y = HOUSES.iloc[:, :-1], HOUSES.iloc[:, -1]
NAMED = Problem(X, Y)


@pytest.fixture(params=["arrays", "table"], scope="module")
def problem(request):
    return NAMED if request.param == "arrays" else Problem.from_table(HOUSES, "price")


@pytest.fixture(params=["exact", "descent", "transform"])
def ask(request, problem):
    """Everything that takes raw rows."""
    scaled = problem.scaled("zscore")
    return {
        "exact": normal_equation(problem).predict,
        "descent": sweep(scaled, [0.3])[0].model.predict,
        "transform": scaled.transform,
    }[request.param]


def test_labelled_rows_match_by_name(ask):
    row, rows = HOUSES.iloc[0].sort_index(), HOUSES.iloc[:3, ::-1]
    for one in row, row.to_dict(), row.rename(str.upper), {"age": 50, "floors": 1, "bedrooms": 3, "size": 1656}:
        assert ask(one) == approx(ask([1656, 3, 1, 50]))
    records, series = rows.to_dict("records"), [rows.iloc[0], rows.iloc[1].sort_index(), rows.iloc[2]]
    unlabelled = pd.DataFrame(X[:3].to_numpy())
    for many in rows, rows.to_dict("list"), records, series, rows.to_records(), pa.table(rows), unlabelled:
        assert ask(many) == approx(ask(X[:3].to_numpy()))


@pytest.mark.parametrize("wrong", ["bedroms", "bedrooms (with study)"])
def test_a_wrong_name_is_refused(ask, wrong):
    rows = X.rename(columns={"bedrooms": wrong})
    for given in rows, rows.iloc[0], rows.iloc[0].to_dict():
        with pytest.raises(InputError, match="no column named 'bedrooms'"):
            ask(given)


@pytest.mark.parametrize("given", [np.ones((5, 1)), [1], 3, X["floors"][:4], X[["floors"]], pd.concat([X, X], axis=1)])
def test_nothing_is_broadcast_or_guessed(ask, given):
    with pytest.raises(InputError):
        ask(given)


def test_one_feature_takes_its_column_or_a_row():
    column = X["size (sq ft)"]
    for model in normal_equation(Problem(column, Y)), fit_polynomial(column, Y, 2):
        expected = model.predict(column.to_numpy())
        for many in column, HOUSES, column.rename(None), column.set_axis(column.index.astype(str)):
            assert model.predict(many) == approx(expected)
        assert model.predict(HOUSES.iloc[0]) == approx(expected[0])
        for wrong in X["floors"][:4], X[["floors"]], {"floors": 1}:
            with pytest.raises(InputError, match="no column named 'size"):
                model.predict(wrong)


def test_only_made_up_names_go_by_position():
    rows = pd.DataFrame({"a": [1, 2, 4], "b": [0, 1, 0]})
    for unnamed in rows.to_numpy(), pd.DataFrame(rows.to_numpy()):
        assert normal_equation(Problem(unnamed, [1, 12, 4])).predict(rows) == approx([1, 12, 4])
    with pytest.raises(InputError, match="'x1' and 'x2'"):
        normal_equation(Problem(rows.set_axis(["x1", "x2"], axis=1), [1, 12, 4])).predict(rows)


def test_rows_are_paired_by_index():
    shuffled, size = Y.sample(frac=1, random_state=0), X.iloc[:, 0]
    assert Problem(X, shuffled).min_cost == Problem(X, shuffled.to_frame()).min_cost == NAMED.min_cost
    assert fit_polynomial(size, shuffled, 2).coefficients == approx(fit_polynomial(size, Y, 2).coefficients)
    with pytest.raises(InputError, match="no row labelled 0"):
        Problem(X[:-1], Y[1:])
    with pytest.raises(InputError, match="repeat"):
        Problem(X[:3].set_axis([0, 0, 1]), Y[:3].set_axis([0, 1, 0]))


def test_masked_values_are_missing():
    masked = np.ma.masked_equal([[1.0, 2], [-99, 3], [4, 1]], -99)
    for use in (
        lambda rows: Problem(rows, [1, 2, 4]),
        lambda rows: linreg.compute_cost(rows, [1, 2, 4], [1, 1], 0),
        Model([1, 1], 0).predict,
    ):
        for rows in masked, list(masked):
            with pytest.raises(InputError, match=r"missing value .* row 2"):
                use(rows)
    with pytest.raises(InputError, match=r"missing value .* row 2"):
        fit_polynomial([1, 2, 3], masked[:, 0], 1)


def test_a_model_built_by_hand():
    assert Model([0.5, -2.1, 1.8], 4.3).predict([3.2, 1.5, 2.8]) == approx(7.79)
    assert Model(2, 1).predict([1, 2, 3]).tolist() == [3, 5, 7]
    assert Model({"a": 1, "b": 10}, 5).predict({"b": 1, "a": 2}) == 17
    for w, b in ([[1, 2]], 0), ([1], [1, 2]), ([np.nan], 0), ([], 0), ([1], "x"):
        with pytest.raises(InputError):
            Model(w, b)


def test_a_changed_model_uses_what_it_shows():
    exact, rows = normal_equation(NAMED), X.to_numpy()
    for model in replace(exact, b=0), replace(exact, w=2 * exact.w):
        assert model.predict(X) == approx(rows @ model.w + model.b)
        assert model.at_centre + model.contributions(rows[0]).sum() == approx(model.predict(rows[0]))


def test_timestamps_keep_their_digits():
    ticks = np.arange(50.0)
    problem = Problem(1.7e15 + ticks, ticks / 3)
    for model in normal_equation(problem), sweep(problem.scaled("zscore"), [1.0])[0].model:
        assert replace(model).predict(1.7e15 + ticks) == approx(ticks / 3, abs=1e-12)


def test_displays_hold_the_figures_and_keep_names_as_text():
    name = "<b>$x$ & y</b>"
    column, target = pd.Series([1, 2, 3], name=name), pd.Series([12.5, 15, 17.5], name="<i>")
    problem = Problem(column, target)
    for shown, figure in (
        (problem, "0.816497"),
        (normal_equation(problem), "2.5"),
        (fit_polynomial(column, target, 1), "2.5"),
    ):
        assert name in repr(shown) and figure in repr(shown).split()
        html = shown._repr_html_()
        assert "&lt;b&gt;$x$ &amp; y&lt;/b&gt;" in html and f">{figure}<" in html
        assert "<b>" not in html and "<i>" not in html
    assert repr(Model(np.ones(100), 0)).endswith("and 61 more.")


@pytest.mark.parametrize("name", SAMPLES)
def test_a_sample_is_ones_own_and_uses_every_column(name):
    frame = sample(name)
    recipe = Problem.from_table(frame[::-1], frame.columns[-1]).recipe
    assert [feature.column for feature in recipe.features] == list(frame.columns[:-1])
    frame.iloc[0, 0] = -1
    assert sample(name).iloc[0, 0] != -1


def test_an_unknown_sample():
    with pytest.raises(InputError, match="'penguins'"):
        sample("../data/houses")


def test_named_tuples_match_by_name():
    model = Model({"size": 0.1, "age": -1}, b=100)
    rows = list(pd.DataFrame({"age": [40, 10], "size": [1200, 500]}).itertuples())
    assert model.predict(rows[0]) == approx(180) and model.predict(rows) == approx([180, 140])
    with pytest.raises(InputError, match="no column named 'age'"):
        model.predict(next(pd.DataFrame({"size": [1200], "aeg": [40]}).itertuples(index=False)))
