import csv
import io
import re

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from pytest import approx

from linreg import InputError, Problem, ReadOptions, read_table, sweep
from linreg.features import Derived
from linreg.fit.predicting.predictions import predict_file, predict_row
from tests.oracles import LAB_X, LAB_Y, plain_loop, scale_by_hand

SHOPS = b"shop,size,age,price\nA,10,1,21\nB,20,5,48\nA,30,2,62\nB,40,7,90\nA,50,4,99\nB,60,3,133\n"


def trained(data, target="price", features=None, **choices):
    return Problem.from_table(read_table(data), target, features, **choices)


def shops(missing="drop"):
    return trained(SHOPS, features=["shop", "size", "age"], missing=missing)


def rows_of(result, separator=","):
    return list(csv.reader(io.StringIO(result.to_csv().decode("utf-8-sig"), newline=""), delimiter=separator))


def figures_in(sentence):
    return [float(text.replace(",", "")) for text in re.findall(r"-?\d[\d,]*(?:\.\d+)?(?:e-?\d+)?(?![%\d])", sentence)]


def seeded(seed):
    """Training rows, new rows, our problem and statsmodels' fit."""
    rng = np.random.default_rng(seed)
    m = int(rng.integers(15, 80))
    frame = pd.DataFrame({"size": rng.uniform(1, 9, m), "town": np.resize(["Ash", "Elm", "Oak"], m)})
    frame["price"] = (frame["size"] + (frame["town"] == "Oak") + rng.normal(size=m)) * 10 ** rng.uniform(-3, 6)
    old, new = frame[5:], frame[:5].assign(size=rng.uniform(0.5, 12, 5))
    problem = Problem.from_table(old, "price", ["size", "town", "log[size]"], derived=[Derived("log", "size")])
    return old, new, problem, smf.ols("price ~ size + town + np.log(size)", old).fit()


@pytest.mark.parametrize("seed", range(8))
def test_the_sentence_is_true(seed):
    old, new, problem, fit = seeded(seed)
    truth = fit.get_prediction(new[:1]).summary_frame().iloc[0][["mean", "obs_ci_lower", "obs_ci_upper"]].tolist()
    found = predict_row(problem, new.iloc[0])
    assert [found.value, *found.interval] == approx(truth, rel=1e-9)
    place = 10 ** (np.floor(np.log10(truth[2] - truth[0]) - 1))  # at or above the margin's second figure
    printed = np.array(figures_in(str(found)))
    assert printed == approx(truth, abs=place / 2) and printed * 10 / place == approx(np.round(printed * 10 / place))
    assert found.at_average == approx(old["price"].mean())
    assert found.at_average + sum(dict(found.contributions).values()) == approx(found.value)
    is_outside = not old["size"].min() <= new["size"].iloc[0] <= old["size"].max()
    assert ("'size' is outside" in " ".join(found.warnings)) == is_outside


@pytest.mark.parametrize("seed", range(2))
def test_a_run_predicts_as_the_loop_does(seed):
    old, _, problem, fit = seeded(seed)
    slow, wild = sweep(problem.scaled("zscore"), [0.01, 5], 20)
    Z = scale_by_hand(problem.X, "zscore")
    w, b, _ = plain_loop(Z, problem.y, 0.01, 20)
    found = predict_row(slow, old.iloc[0])
    assert found.lead.startswith("The unfinished model") and found.value == approx(Z[0] @ w + b)
    assert figures_in(found.detail)[-3] == approx(fit.fittedvalues.iloc[0], abs=found.margin / 20)
    assert predict_row(wild, old.iloc[0]).value is None
    with pytest.raises(InputError, match="diverges"):
        predict_file(wild, b"size,town\n1,Ash\n")


def test_the_reason_for_no_interval():
    assert predict_row(Problem(LAB_X, LAB_Y), [1200, 3, 1, 40]).no_interval == "no spare rows"
    doubled = Problem([[1, 2], [2, 4], [3, 6], [4, 8]], [1, 3, 2, 5])
    assert predict_row(doubled, [1, 2]).interval and predict_row(doubled, [1, 3]).no_interval == "not unique"
    assert (
        predict_row(shops().scaled("zscore").penalised(1), {"shop": "A", "size": 9, "age": 1}).no_interval
        == "penalised"
    )
    assert predict_row(Problem([1, 2, 3], [2.54, 5.08, 7.62]), [2]).interval == (5.08, 5.08)


def test_a_narrow_interval_is_printed_with_its_width():
    found = predict_row(Problem([1, 2, 3, 4], 1e9 + np.array([1, 2.1, 2.9, 4])), [2.5])
    value, low, high = figures_in(str(found))
    assert low < value < high and [low, high] == approx(found.interval, abs=0.06)


def test_a_row_that_cannot_be_predicted_says_why():
    found = predict_row(shops(), {"shop": "C", "size": 9, "age": 1})
    assert found.value is None and "'shop' has a category" in found.detail
    with pytest.raises(InputError, match="by name"):
        predict_row(shops(), [1, 9, 1])


@pytest.mark.parametrize("seed", range(2))
def test_a_file_gets_statsmodels_intervals(seed):
    _, new, problem, fit = seeded(seed)
    result = predict_file(problem, new.rename(columns=str.upper).to_csv(index=False).encode())
    truth = fit.get_prediction(new).summary_frame()[["mean", "obs_ci_lower", "obs_ci_upper"]]
    assert np.array([row[3:6] for row in rows_of(result)[1:]], dtype=float) == approx(truth.to_numpy(), rel=1e-9)
    (run,) = sweep(problem.scaled("zscore"), [0.1])
    assert list(predict_file(run, new.to_csv(index=False).encode()).added) == ["predicted price", "note"]


def test_a_decimal_comma_file_is_read_and_written_as_one():
    problem = trained(b"weight;price\n0,5;10\n1,25;25\n2,75;55\n")
    assert predict_file(problem, b"weight\n1,250\n").values == approx([25])
    assert predict_file(problem, b"weight\n1,250\n", ReadOptions(decimal=".", separator=";")).values == approx([25_000])
    result = predict_file(problem, b"id;weight\n007;1,250\n008;-0,125\n")
    assert [row[:3] for row in rows_of(result, ";")] == [
        ["id", "weight", "predicted price"],
        ["007", "1,250", "25"],
        ["008", "-0,125", "-2,5"],
    ]
    assert read_table(result.to_csv()).frame["predicted price"].tolist() == [25, -2.5]


def test_dates_and_encoding_follow_the_training_file():
    data = "sold,Größe,price\n13/01/2024,1,13\n20/01/2024,3,20\n02/02/2024,2,33\n05/02/2024,7,36\n"
    problem = trained(data.encode("cp1252"), features=["sold", "Größe"])
    assert predict_file(problem, "Größe,sold\n1,01/02/2024\n".encode("cp1252")).values == approx([32])


@pytest.mark.parametrize("missing", ["drop", "mean"])
def test_every_row_comes_back_in_its_place(missing):
    lines = ["A,unknown,unknown", "A,15,2", "B,25,3,9", ",,", "B,35", "C,45,1", "B,55,4"]
    result = predict_file(shops(missing), "\n".join(["shop,size,age", *lines]).encode())
    header, *rows = rows_of(result)
    assert [",".join(row[:4]).rstrip(",") for row in rows] == [line.rstrip(",") for line in lines]
    predicted = [bool(row[header.index("predicted price")]) for row in rows]
    assert predicted == [missing == "mean", True, False, False, False, False, True]
    assert [bool(row[-1]) for row in rows] == [True, False, True, True, True, True, False]
    assert result.count == f"{sum(predicted)} of 7 rows predicted."


def test_cells_come_back_as_they_were_written():
    cells = ["02134", "1234567890123456789", "1234567890123456788", "12A", "1.50", " a ", 'say "hi", ok', "a\nb", "NA"]
    cells += ["-5", "-1,234.50", "-3 °C", "+44 20", "-"]
    data = pd.DataFrame({"note": cells, "shop": "a", "size": "1e1", "age": "2.0"}).to_csv(index=False)
    header, *rows = rows_of(predict_file(shops(), data.encode()))
    assert header == ["note", "shop", "size", "age", "predicted price", "95% low", "95% high", "note (2)"]
    assert [row[:4] for row in rows] == [[cell, "a", "1e1", "2.0"] for cell in cells]


def test_formulas_stay_text():
    cells = ["=1+1", " =A1", "+A1", "-2+3", "@SUM(1)", "＝1", "＋1", "－1", "＠x", "\u3000=1", "-1|cmd"]
    data = pd.DataFrame({"=name": cells, "shop": "A", "size": 20, "age": 2}).to_csv(index=False)
    result = predict_file(shops(), data.encode())
    assert [row[0] for row in rows_of(result)] == [f"'{cell}" for cell in ["=name", *cells]]
    assert "=name" in repr(result)


def test_an_absent_column_is_named():
    with pytest.raises(InputError, match="no column named 'age'"):
        predict_file(shops(), b"shop,size\nA,1\n")


def test_a_year_first_date_is_not_turned_round_for_a_day_first_table():
    problem = trained(b"sold,price\n13/01/2024,13\n20/01/2024,20\n02/02/2024,33\n", features=["sold"])
    assert [predict_row(problem, {"sold": date}).value for date in ("2024-02-01", "01/02/2024")] == approx([32, 32])
