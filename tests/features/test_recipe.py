import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from pytest import approx

from linreg import InputError, Problem, normal_equation, read_table
from linreg.features.derived import Derived
from linreg.features.summary import density, histogram, summarise

FEATURES = ["size", "town", "sold", "log[size]", "size × rooms"]
DERIVED = Derived("log", ("size",)), Derived("product", ("size", "rooms"))


@pytest.fixture
def frame():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(
        {
            "size": rng.uniform(1, 9, 60),
            "rooms": rng.integers(1, 5, 60).astype(float),
            "town": pd.Categorical(rng.choice(["Ash", "Elm", "Oak"], 60, p=[0.2, 0.6, 0.2])),
            "sold": pd.Timestamp("2024-01-01") + pd.to_timedelta(np.arange(60), "D"),
            "price": rng.normal(size=60),
        }
    )
    frame.loc[3, "size"] = frame.loc[5, "town"] = frame.loc[7, "price"] = np.nan
    return frame


def test_encoding_agrees_with_a_statsmodels_formula(frame):
    problem = Problem.from_table(frame, "price", FEATURES, derived=DERIVED)
    formula = "price ~ size + C(town, Treatment('Elm')) + days + np.log(size) + size:rooms"
    fit = smf.ols(formula, frame.assign(days=np.arange(60))).fit()
    assert (len(problem.rows.dropped), len(problem.rows.filled)) == (3, 0)
    assert problem.names[1:4] == ("town = Ash", "town = Oak", "sold (days since 2024-01-01)")
    assert normal_equation(problem).parameters == approx(fit.params.to_numpy()[[0, 3, 1, 2, 4, 5, 6]])


def test_filling_with_the_mean(frame):
    problem = Problem.from_table(frame, "price", ["size", "town"], missing="mean")
    kept = frame.drop(7)
    assert (len(problem.rows.dropped), len(problem.rows.filled)) == (1, 2)
    assert problem.X[3, 0] == approx(kept["size"].mean())
    assert problem.X[5, 1] == approx((kept["town"].dropna() == "Ash").mean())


def test_true_and_false_become_one_indicator():
    table = read_table(b"pool,y\nTRUE,3\nfalse,1\nFalse,1.5\n")
    assert Problem.from_table(table.frame, "y", ["pool"]).X.ravel().tolist() == [1, 0, 0]


@pytest.mark.parametrize("missing", ["drop", "mean"])
def test_one_row_many_rows_and_training_agree(frame, missing):
    problem = Problem.from_table(frame, "price", FEATURES, missing, DERIVED)
    model = normal_equation(problem)
    many = model.predict(frame.iloc[:, ::-1].rename(columns=str.upper).assign(TOWN=frame["town"].str.lower()))
    assert many[problem.rows.kept] == approx(model.predict(problem.X))
    assert many[problem.rows.kept] == approx(model.predict(pd.DataFrame(problem.X, columns=problem.names)))
    assert [model.predict(frame.iloc[row]) for row in range(10, 20)] == approx(many[10:20])


@pytest.mark.parametrize(
    ("column", "cause"),
    [
        (Derived("log", ("x",)), r"'x' is 0 in row 2 \(and 1 more\).*logarithm"),
        (Derived("sqrt", ("x",)), "'x' is -4 in row 3.*square root"),
        (Derived("power", ("x",), -1), "'x' is 0 in row 2.*negative power"),
        (Derived("power", ("x",), 20), "'x' is 1e20 in row 1.*under"),
    ],
)
def test_domains(column, cause):
    with pytest.raises(InputError, match=cause):
        Problem.from_table(pd.DataFrame({"x": [1e20, 0, -4], "y": [1.0, 2, 3]}), "y", [column.name], derived=[column])


def test_too_many_levels_or_too_few_rows():
    frame = pd.DataFrame({"id": pd.Categorical(map(str, range(600))), "gone": np.nan, "y": np.arange(600.0)})
    with pytest.raises(InputError, match="599 features"):
        Problem.from_table(frame, "y", ["id"])
    with pytest.raises(InputError, match="'gone' is missing in 600"):
        Problem.from_table(frame, "y", ["gone"], missing="mean")


def test_summaries():
    assert summarise(pd.Series([1, np.nan, 3])) == (2, 1, 1, 3)
    edges, counts = histogram(np.array([1, 1, 3, np.nan]))
    assert (edges.tolist(), counts.tolist()) == ([0.5, 1.5, 2.5, 3.5], [2, 0, 1])


def test_density_puts_each_point_in_its_cell():
    x, y = np.random.default_rng(0).normal(size=(2, 1000))
    across, up, counts = density(np.append(x, np.nan), np.append(y, 0))
    assert np.array_equal(counts, np.histogram2d(y, x, [up, across])[0]) and counts.sum() == 1000
