import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn.linear_model import LinearRegression

from linreg import InputError, Problem, sweep
from linreg.charts.predictions import contributions, predicted_and_actual, residuals
from linreg.fit.predicting.predictions import predict_row
from tests.oracles import random_problem


@pytest.mark.parametrize("features", [1, 4, 12])
def test_the_steps_lead_from_the_average_to_the_prediction(features):
    X, y = random_problem(0, rows=50, features=features)
    names = [f"<b>{j}" for j in range(features)]
    prediction = predict_row(Problem(pd.DataFrame(X, columns=names), y), X[0])
    figure = contributions(prediction)
    (steps,) = figure.select_traces({"type": "bar"})
    ends = steps.base + steps.x
    assert steps.base[0] == approx(y.mean()) and steps.base[1:] == approx(ends[:-1])
    assert ends[-1] == approx(LinearRegression().fit(X, y).predict(X[:1])[0])
    assert figure.data[-1].x == approx(prediction.interval)
    left, right = figure.layout.xaxis.range
    assert left < min(*ends, prediction.interval[0]) and max(*ends, prediction.interval[1]) < right
    assert figure.layout.yaxis.ticktext[1].startswith(("&lt;b&gt;", "5 others"))


def test_a_runs_chart_puts_the_interval_around_the_exact_fit():
    X, y = random_problem(0)
    slow, wild = sweep(Problem(X, y).scaled("zscore"), [0.01, 5], 20)
    figure = contributions(predict_row(slow, X[0]))
    interval = figure.data[-1]
    assert figure.layout.yaxis.ticktext[int(interval.y[0])] == "Exact fit"
    assert np.mean(interval.x) == approx(LinearRegression().fit(X, y).predict(X[:1])[0])
    with pytest.raises(InputError, match="diverges"):
        contributions(predict_row(wild, X[0]))


def test_each_row_is_drawn_where_it_misses():
    X, y = random_problem(0)
    predicted, problem = LinearRegression().fit(X, y).predict(X), Problem(X, y)
    against, misses = predicted_and_actual(problem).data[0], residuals(problem).data[0]
    assert np.array([against.x, against.y, misses.x, misses.y]) == approx(
        np.array([y, predicted, predicted, y - predicted])
    )
