"""Frames as students have them give the fit that the app makes of the same file."""

import io
import pickle
from datetime import date
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import sparse

from linreg import InputError, Problem, ReadOptions, normal_equation, read_table, sweep
from linreg.features import CostlyColumn, Derived

ROWS = 40
FEATURES = ["size", "town", "pool", "sold"]


def tidy_frame():
    rng = np.random.default_rng(0)
    return pd.DataFrame(
        {
            "size": rng.integers(900, 3000, ROWS),
            "town": rng.choice(["Ash", "Elm", "Oak"], ROWS),
            "pool": rng.random(ROWS) < 0.3,
            "sold": pd.Timestamp("2024-01-01") + pd.to_timedelta(rng.integers(0, 300, ROWS), "D"),
            "price": rng.normal(200, 30, ROWS).round(1),
        }
    )


FORMS = {
    "as it is": lambda frame: frame,
    "objects": lambda frame: frame.astype(object),
    "strings": lambda frame: frame.astype("str"),
    "nullable": lambda frame: frame.convert_dtypes(),
    "arrow": lambda frame: frame.convert_dtypes(dtype_backend="pyarrow"),
    "read_csv": lambda frame: pd.read_csv(io.StringIO(frame.to_csv(index=False))),
    "time zone": lambda frame: frame.assign(sold=frame["sold"].dt.tz_localize("UTC").dt.tz_convert("Asia/Tokyo")),
    "python values": lambda frame: frame.assign(sold=frame["sold"].dt.date, size=frame["size"].map(Decimal)),
    "periods": lambda frame: frame.assign(sold=frame["sold"].dt.to_period("D")),
    "day first": lambda frame: frame.assign(sold=frame["sold"].dt.strftime("%d/%m/%Y")),
    "written out": lambda frame: frame.assign(
        size=frame["size"].map("{:,.1f}".format), price="$" + frame["price"].astype("str")
    ),
    "spellings": lambda frame: frame.assign(
        town=pd.Categorical([*frame["town"][:-3], *frame["town"][-3:].str.lower()])
    ),
    "repeated index": lambda frame: frame.set_axis(["a", "b"] * (ROWS // 2)),
    "two-level index": lambda frame: frame.set_index([frame["town"].rename("t"), frame.index]),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_fit_of_the_file(form):
    tidy = tidy_frame()
    in_app = Problem.from_table(read_table(tidy.to_csv(index=False).encode()), "price")
    expected = normal_equation(in_app).predict(in_app.X)
    frame = FORMS[form](tidy)
    before = frame.copy()
    problem = Problem.from_table(frame, "price")
    assert problem.names == in_app.names and np.array_equal(problem.X, in_app.X)
    for model in normal_equation(problem), sweep(problem.scaled("zscore"), [0.5])[0].model:
        assert model.predict(frame.iloc[:, ::-1]) == approx(expected)
        assert model.predict(tidy) == approx(expected)
    early = np.flatnonzero((tidy["sold"].dt.day < 12) & (tidy["sold"].dt.day != tidy["sold"].dt.month))[0]
    assert model.predict(frame.iloc[early]) == approx(expected[early])
    assert frame.equals(before)


@pytest.mark.parametrize("form", ["as it is", "objects", "strings", "nullable", "arrow", "read_csv"])
def test_gaps_in_every_kind_of_column(form):
    frame = tidy_frame().astype({"pool": object})
    for row, name in enumerate(frame):
        frame[name] = frame[name].mask(frame.index == row)
    frame = FORMS[form](frame)
    dropping, filling = (Problem.from_table(frame, "price", FEATURES, missing) for missing in ("drop", "mean"))
    assert (dropping.rows.dropped.tolist(), dropping.rows.filled.tolist()) == ([0, 1, 2, 3, 4], [])
    assert (filling.rows.dropped.tolist(), filling.rows.filled.tolist()) == ([4], [0, 1, 2, 3])
    assert np.flatnonzero(np.isnan(normal_equation(dropping).predict(frame))).tolist() == [0, 1, 2, 3]
    filled = normal_equation(filling)
    assert filled.predict(frame)[filling.rows.kept] == approx(filled.predict(filling.X))
    with pytest.raises(InputError, match="missing value for 'town'"):
        normal_equation(dropping).predict(frame.iloc[1])


def test_markers_blank_columns_and_a_last_row_called_total():
    frame = pd.DataFrame(
        {
            "who": ["a", "b", "c", "Total"],
            "x": ["1", "?", "3", "4"],
            "none": None,
            "z": [1, 2, np.inf, 3],
            "y": [1, 2, 3, 6],
        }
    )
    problem = Problem.from_table(frame, "y", ["x"])
    assert problem.X.ravel().tolist() == [1, 3, 4]
    assert Problem.from_table(frame, "y", ["z"]).rows.dropped.tolist() == [2]


def test_columns_named_by_numbers_and_levels_that_are_numbers():
    frame = pd.DataFrame({0: pd.Categorical([4, 6, 4, 6, 4]), 1: [1, 2, 3, 4, 6], 2: [1, 12, 3, 14, 6]})
    model = normal_equation(Problem.from_table(frame, 2, [1, 0]))
    assert model.predict(frame) == approx(frame[2]) and model.predict({0: 6.0, 1: 5}) == approx(15)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"town": "Yew"}, "'town' is 'Yew' in row 1, which no training row has"),
        ({"size": "large"}, "'size' is 'large' in row 1"),
        ({"size": np.inf}, "'size' is inf in row 1"),
        ({"size": 10**400}, "'size' is '?1000"),
        ({"size": -1}, "logarithm"),
        ({"sold": 45}, "'sold' should hold a date"),
        ({"sold": "01/02/2024"}, "sold"),
    ],
)
def test_a_row_that_cannot_be_predicted_is_named(change, cause):
    frame = tidy_frame()
    model = normal_equation(Problem.from_table(frame, "price", derived=[Derived("log", "size")]))
    assert "log[size]" in model.names
    with pytest.raises(InputError, match=cause):
        model.predict(frame.iloc[0].to_dict() | change)


def test_a_model_holds_no_training_rows():
    sizes = []
    for copies in 1, 100:
        problem = Problem.from_table(pd.concat([tidy_frame()] * copies), "price")
        sizes.append(len(pickle.dumps([normal_equation(problem), sweep(problem.scaled("zscore"), [0.5])[0].model])))
    assert sizes[0] == sizes[1]


def test_a_column_that_reads_two_ways_is_asked_about_only_if_used():
    data = b"sold,x,y\n01/02/2024,1,1\n03/04/2024,5,2\n05/07/2024,2,4\n06/08/2024,7,3\n"
    table = read_table(data)
    for source in table, pd.read_csv(io.BytesIO(data)):
        for features in None, ["sold"]:
            with pytest.raises(InputError) as refusal:
                Problem.from_table(source, "y", features)
            assert str(refusal.value) == table.questions[0].text
        assert Problem.from_table(source, "y", ["x"]).m == 4
    assert Problem.from_table(read_table(data, ReadOptions(day_first=True)), "y", ["sold"]).X[1, 0] == 62


@pytest.mark.parametrize("seed", range(20))
def test_the_costliest_column_is_the_one_whose_removal_brings_back_most(seed):
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame(rng.uniform(1, 2, (60, 4)), columns=list("abcy"))
    frame = frame.mask(rng.random(frame.shape) < rng.uniform(0.05, 0.3, 4))
    rows = Problem.from_table(frame, "y", ["a", "b", "c", "log[a]"], derived=[Derived("log", "a")]).rows
    regained = {name: len(frame.drop(columns=name).dropna()) - len(frame.dropna()) for name in "abc"}
    name = rows.costliest.column
    assert rows.costliest == CostlyColumn(name, ("a", "log[a]") if name == "a" else (name,), regained[name])
    assert regained[name] == max(regained.values())
    assert rows.kept.tolist() == frame.dropna().index.tolist()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"target": "cost"}, "no column named 'cost'"),
        ({"target": "town"}, "does not hold numbers"),
        ({"features": ["price"]}, "is the target"),
        ({"features": []}, "no features"),
        ({"missing": "median"}, "drop"),
        ({"derived": ["log"]}, "written like"),
        ({"derived": [Derived("log", "town")]}, "does not hold numbers"),
        ({"table": "houses.csv"}, "read_table"),
        ({"table": pd.DataFrame([[1, 2]], columns=["price", "price"])}, "More than one column"),
    ],
)
def test_bad_arguments_are_named(arguments, cause):
    with pytest.raises(InputError, match=cause):
        Problem.from_table(**{"table": tidy_frame(), "target": "price"} | arguments)


def test_durations_and_untidy_names():
    frame = pd.DataFrame({"lap": ["0:25:00", "0:30:00", "1:00:00"], " a  b ": ["1", "0", "1"], "y": [26, 30, 61]})
    model = normal_equation(Problem.from_table(frame, "y", ["lap", " a  b "]))
    assert model.predict(frame) == approx(frame["y"]) and model.predict({"lap": "0:45:00", "a b": 0}) == approx(45)


def test_dates_may_lie_centuries_apart():
    days = [date(1492, 2, 13), date(1700, 2, 13), date(2024, 2, 13), date(2500, 2, 13)]
    for column in days, [day.isoformat() for day in days]:
        problem = Problem.from_table(pd.DataFrame({"day": column, "y": [1, 2, 4, 7]}), "y")
        assert problem.X[:, 0].tolist() == [(day - days[0]).days for day in days]


@pytest.mark.parametrize("form", ["csr", "coo", "dok"])
def test_a_sparse_matrix_is_told_how_to_become_an_array(form):
    X, y = sparse.eye(3, 2, format=form), [1, 2, 4]
    model = normal_equation(Problem(X.toarray(), y))
    for call in lambda: Problem(X, y), lambda: model.predict(X):
        with pytest.raises(InputError, match=r"sparse matrix.*X\.toarray\(\)"):
            call()
