"""The first choice of target and features."""

import numpy as np
import pandas as pd
import pytest

from linreg.errors import InputError
from linreg.features import choice
from linreg.features.choice import first_choice
from linreg.limits import MAX_FEATURES
from tests.reading.fixtures import read


def noise(rows, names):
    return pd.DataFrame(np.random.default_rng(0).normal(size=(rows, len(names))), columns=list(names))


def test_poor_features_are_left_out_with_the_reason():
    count = np.arange(100)
    frame = noise(100, ["size", "SalePrice", "rare", "latitude"]).assign(
        No=count + 1,
        customer_id=count * 7 % 100,
        name=pd.Categorical(count.astype(str)),
        street=pd.Categorical((count % 40).astype(str)),
        town=pd.Categorical((count % 3).astype(str)),
        day=pd.date_range("2024", periods=100),
        year=count + 1900,
        one=1.0,
        again=lambda frame: frame["size"],
    )
    frame.loc[30:, "rare"] = np.nan
    chosen = first_choice(frame)
    assert (chosen.target, chosen.features) == ("SalePrice", ("size", "latitude", "town", "day", "year"))
    assert chosen.left_out == {
        "rare": "it is missing in 70 of 100 rows",
        "No": "it only numbers the rows",
        "customer_id": "it looks like an ID",
        "name": "it is different in every row",
        "street": "it has 40 categories",
        "one": "it is the same in every row",
        "again": "it is the same as 'size'",
    }
    assert "SalePrice" in first_choice(frame, "size").features


def test_the_target_is_the_last_quantity_that_most_rows_have():
    frame = noise(50, "abc").assign(longitude=np.linspace(0, 1, 50), flag=[0.0, 1.0] * 25)
    frame.loc[10:, "c"] = np.nan
    assert first_choice(frame).target == "b"


@pytest.mark.parametrize(("names", "target"), [("engine,comb_mpg,co2", "co2"), ("mpg,engine,weight", "mpg")])
def test_a_unit_in_a_name_does_not_make_a_target(names, target):
    assert first_choice(noise(20, names.split(","))).target == target


def test_scattered_gaps_do_not_add_up_to_most_rows():
    frame = noise(1000, [f"x{number}" for number in range(30)])
    frame = frame.mask(frame > 1.5).assign(y=np.linspace(0, 1, 1000))
    assert len(frame[list(first_choice(frame).features)].dropna()) > 700


def test_a_total_is_not_predicted_from_its_parts_unless_there_is_nothing_else():
    frame = noise(50, "abcd").assign(total=lambda frame: frame["a"] + frame["b"])
    assert first_choice(frame).features == ("c", "d")
    assert first_choice(frame[["a", "b", "total"]]).features == ("a", "b")


def test_a_count_serves_when_it_is_the_only_feature():
    assert first_choice(noise(20, "y").assign(x=np.arange(20.0))).features == ("x",)


def test_the_limits_count_indicators(monkeypatch):
    assert len(first_choice(noise(600, [*map(str, range(520))])).features) == MAX_FEATURES
    frame = noise(100, "aby").assign(few=pd.Categorical(list("pq") * 50), many=pd.Categorical(list("pqrst") * 20))
    monkeypatch.setattr(choice, "MAX_CELLS", 600)
    assert first_choice(frame).left_out == {"many": "it would pass the limit of 5 features"}


@pytest.mark.parametrize(
    ("content", "target", "message"),
    [
        ("a,b\nx,y\nz,w", None, "no column of numbers"),
        ("x,y\n1,2", None, "only one row"),
        ("y\n1\n5\n3", None, "nothing to predict 'y' from"),
        ("x,y\n1,2\n1,2", None, "is 2 in every row"),
        ("x,y\n1,2\n3,2", "y", "'y' is constant: it is 2 in every row"),
        ("x,y\n1,a\n3,b", "y", "no column of numbers named 'y'"),
    ],
)
def test_tables_that_cannot_be_fitted(content, target, message):
    with pytest.raises(InputError, match=message):
        first_choice(read(content).frame, target)
