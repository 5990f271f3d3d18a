"""Real files, read with no options."""

import json

import numpy as np
import pandas as pd
import pytest

from linreg.features.choice import first_choice
from linreg.reading import ReadOptions, read_table
from tests.shared import SHARED, needs_shared

pytestmark = needs_shared

TRUTH = json.loads((SHARED / "wild" / "truth.json").read_bytes())["files"] if SHARED.is_dir() else {}


@pytest.mark.parametrize("name", TRUTH)
def test_wild_files(name):
    truth, table = TRUTH[name], read_table(SHARED / "wild" / name)
    frame = table.frame
    assert [question.answers[0].value for question in table.questions] == ([(-200,)] if "AirQ" in name else [])
    assert frame.shape == (truth["rows"], truth["columns"])
    assert (frame.dtypes == "float64").sum() == truth["numeric_columns"]
    check = truth["check"]
    column = frame.iloc[:, check["index"]]
    assert check["column"] in (None, column.name)
    assert (column.count(), column.mean()) == (check["non_missing"], pytest.approx(check["mean"], rel=1e-12))

    chosen = first_choice(frame)
    used = frame[[chosen.target, *chosen.features]].dropna()
    assert len(used) > max(0.7 * len(frame), len(chosen.features) + 1)


def test_the_air_quality_code_is_a_gap_once_that_is_answered():
    path = SHARED / "wild" / "AirQualityUCI.csv"
    ours = read_table(path, ReadOptions(missing_codes=(-200,))).frame.select_dtypes("number")
    theirs = pd.read_csv(path, sep=";", decimal=",").dropna(how="all")[list(ours)].replace(-200, np.nan)
    np.testing.assert_allclose(ours, theirs)
    assert ours["T"].corr(ours["RH"]) == pytest.approx(-0.58, abs=0.005)


@pytest.mark.parametrize("name", ["houses.txt", "ex1data1.txt", "ex1data2.txt"])
def test_course_files(name):
    frame = read_table(SHARED / "course" / name).frame
    np.testing.assert_array_equal(frame, np.loadtxt(SHARED / "course" / name, delimiter=","))
    chosen = first_choice(frame)
    assert [*chosen.features, chosen.target] == list(frame)


def test_exercise_files():
    folder = SHARED / "exercises"
    ames = read_table(folder / "ames_train.csv")
    levels = ames.frame[["BldgType", "HouseStyle", "GarageType"]].nunique().tolist()
    assert (len(ames.frame), levels, ames.frame["BldgType"].dtype) == (1460, [5, 8, 7], "category")
    assert "total" not in " ".join(ames.notes)
    cars = read_table(folder / "quikr_car.csv").frame
    prices = cars["Price"]
    assert cars["year"].max() == 2019
    assert (len(prices), prices.count(), round(prices.mean(), 2)) == (892, 857, 404_688.53)
    fuel = read_table(folder / "FuelConsumption.csv").frame
    assert (len(fuel), first_choice(fuel).target) == (1067, "CO2EMISSIONS")
    flats = read_table(folder / "ershoufang_gbk.csv", ReadOptions(encoding="gbk")).frame
    assert (len(flats), flats.iloc[0, 2], flats.iloc[0, 3]) == (210, 76.76, 335)


@pytest.mark.parametrize("name", ["Filip", "Longley", "NoInt1", "Norris", "Pontius", "Wampler1"])
def test_a_table_below_sixty_lines_of_prose(name):
    path = SHARED / "nist" / f"{name}.dat"
    np.testing.assert_array_equal(read_table(path).frame, np.loadtxt(path, skiprows=60))
