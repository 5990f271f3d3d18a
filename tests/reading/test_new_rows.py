"""A second file is read as the first was, and none of its rows or cells is lost."""

import io
from datetime import date, datetime
from decimal import Decimal

import pandas as pd
import pytest

from linreg.errors import InputError
from linreg.reading import ReadOptions, read_cells, read_new_rows
from tests.reading.fixtures import cells, read, xlsx

GERMAN = "weight;price\n0,5;10\n1,25;25\n2,75;55"
HOUSES = "town,size,rooms,price\nA,50,2,100\nB,70.5,3,150"


def new_rows(training, content, trained_with=None, **options):
    conventions = read(training, **trained_with or {}).conventions
    return read_new_rows(content.encode() if isinstance(content, str) else content, conventions, ReadOptions(**options))


@pytest.mark.parametrize(
    ("training", "content", "expected"),
    [
        (GERMAN, "weight\n1,250", {"weight": [1.25]}),
        (GERMAN, "Parcels, today\nweight\n1,250\n2,5", {"weight": [1.25, 2.5]}),
        (GERMAN, "WEIGHT\n1,250\nheavy, very", {"weight": [1.25, None]}),
        (GERMAN, "price,weight\n7,0.5", {"price": [7], "weight": [0.5]}),
        (GERMAN, "price\n1.250", {"price": [1250]}),
        (HOUSES, "size;rooms\n1,250;1", {"size": [1250], "rooms": [1]}),
        (HOUSES, "town,size\n007,12A\n7,2K", {"town": ["007", "7"], "size": [None, 2000]}),
        ("day,y\n13/01/2024,1", "day\n01/02/2024", {"day": [datetime(2024, 2, 1)]}),
        ("day,y\n13/01/2024,1", "day\n01/02/2024\n02/13/2024", {"day": [datetime(2024, 1, 2), datetime(2024, 2, 13)]}),
        ("x,y\n181 mm,1\n186 mm,2", "x\n190 mm\n200\n19 cm", {"x": [190, 200, None]}),
        ("t,y\n0:25:00,1\n1:00:00,2", "t\n30:00", {"t (seconds)": [1800]}),
        ("t,y\n0:25:00,1\n1:00:00,2", "t (seconds)\n1800", {"t (seconds)": [1800]}),
        ("a,1,2\nb,3,4", "a,lost\nb,5\nb,6", {"column 1": ["a", "b", "b"], "column 2": [None, 5, 6]}),
        ("0,5;10\n1,25;25", "1,250\n2,5", {"column 1": [1.25, 2.5]}),
    ],
)
def test_new_rows_are_read_as_the_training_file_was(training, content, expected):
    table = new_rows(training, content).table
    assert (cells(table), table.questions) == (expected, ())


def test_what_neither_file_settles_is_asked():
    assert new_rows(GERMAN, "weight\n1,250\n1.5").table.questions[0].columns == ("weight",)
    assert new_rows("x;y\n1;2", "x\n1,250").table.questions[0].columns == ("x",)
    assert new_rows("day,y\n2024-01-13,1", "day\n01/02/2024").table.ambiguous_dates == ("day",)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1250", "utf-16"])
def test_the_training_code_page_serves_unless_the_text_is_unicode(encoding):
    training = "město;y\nŁódź;1".encode("cp1250")
    new = new_rows(training, "město\nŁódź".encode(encoding), {"encoding": "cp1250"})
    assert cells(new.table) == {"město": ["Łódź"]}


def test_explicit_options_win():
    assert cells(new_rows(GERMAN, "weight\n1,250", decimal=".").table) == {"weight": [1250]}
    book = xlsx(first=[["weight"], [1]], second=[["weight"], [2]])
    assert cells(new_rows(GERMAN, book, sheet="second").table) == {"weight": [2]}


def test_every_row_keeps_its_place_and_its_cells():
    lines = ["A,unknown,unknown,02134", "B,1,2,1234567890123456789,extra,more", "", "B,3", "A,4,5,12A", "Total,8,7,"]
    new = new_rows(HOUSES, "\n".join(["For sale", " Town ,size,rooms,id", *lines]) + "\n")
    assert new.header == (" Town ", "size", "rooms", "id", "", "")
    assert [",".join(row).rstrip(",") for row in new.cells.to_numpy()] == [line.rstrip(",") for line in lines]
    assert cells(new.table)["size"] == [None, None, None, 3, 4, 8]
    assert new.malformed == {
        1: "The row has 6 cells for 4 columns.",
        2: "The row is empty.",
        3: "The row has 2 cells for 4 columns.",
    }


def test_rows_that_are_all_too_long_are_kept_unread():
    new = new_rows(HOUSES, "size,rooms\n1,5,2\n3,5,4")
    assert (cells(new.table)["size"], list(new.malformed), new.cells.shape) == ([None, None], [0, 1], (2, 3))


def test_the_file_says_how_to_write_it_back():
    written = [
        new_rows(GERMAN, content) for content in ("weight\n1,5", "weight,id\n1.5,a", xlsx(a=[["weight"], [1.5]]))
    ]
    assert [(new.separator, new.decimal) for new in written] == [(";", ","), (",", "."), (",", ".")]


def test_stored_values_come_back_without_loss():
    frame = pd.DataFrame(
        {"size": [1 / 3], "id": [1234567890123456789], "sum": [Decimal("0.10")], "day": [date(2024, 2, 1)]}
    )
    assert new_rows(HOUSES, frame.to_parquet()).cells.iloc[0].tolist() == [
        repr(1 / 3),
        "1234567890123456789",
        "0.10",
        "2024-02-01",
    ]
    book = xlsx(a=[["size", "zip", "id"], [0.1234567890123, "02134", 123456789012345], [], [2, "x", 1]])
    new = new_rows(HOUSES, io.BytesIO(book))
    assert new.cells.iloc[0].tolist() == ["0.1234567890123", "02134", "123456789012345"]
    assert list(new.malformed) == [1]


def test_a_header_alone_is_refused():
    with pytest.raises(InputError, match="no rows"):
        new_rows(HOUSES, "size,rooms\n")


def test_a_frame_of_text_is_typed_with_every_row_kept():
    frame = pd.DataFrame({"town": ["A", None, "B", "Total"], "cost": ["$1,200", None, "?", "$5"]})
    table = read_cells(frame)
    assert cells(table) == {"town": ["A", None, "B", "Total"], "cost": [1200, None, None, 5]}
    assert cells(read_cells(pd.DataFrame({"town": ["7"]}), table.conventions)) == {"town": ["7"]}
