"""Workbooks, Parquet and archives."""

import gzip
import io
from datetime import date, datetime, time, timedelta
from decimal import Decimal

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from linreg.errors import InputError
from tests.reading.fixtures import CLEAN, HEADER, ROWS, cells, edited, notes, ods, read, text, xls, xlsx, zipped


@pytest.mark.parametrize("save", [xlsx, xls])
def test_the_table_is_found_behind_a_cover_sheet_and_below_a_title(save):
    book = save(
        cover=[["About"], ["Sales"]],
        blank=[],
        sales=[[], [None, "Sales"], [], *([None, *row] for row in (HEADER, *ROWS))],
    )
    table = read(book)
    assert (cells(table), table.sheets, table.sheet) == (CLEAN, ("cover", "sales"), "sales")
    assert "also has 'cover'" in notes(table)
    assert "line 4 as the header" in notes(table)
    assert cells(read(book, header_row=4)) == CLEAN
    assert cells(read(book, sheet="cover")) == {"About": ["Sales"]}
    with pytest.raises(InputError, match="Choose among 'cover' and 'sales'"):
        read(book, sheet="blank")


def test_cells_keep_their_values():
    rows = [
        ["stored", "typed", "day", "flag"],
        [1.234, "1,5", date(2024, 2, 1), True],
        [5.678, "2,5", datetime(2024, 2, 2, 6), False],
        ["#DIV/0!", "#N/A", None, None],
    ]
    table = read(xlsx(data=rows))
    assert cells(table) == {
        "stored": [1.234, 5.678, None],
        "typed": [1.5, 2.5, None],
        "day": [datetime(2024, 2, 1), datetime(2024, 2, 2, 6), None],
        "flag": ["True", "False", None],
    }
    assert table.unread == {}


@pytest.mark.parametrize("decimal", [None, ".", ","])
def test_stored_numbers_do_not_depend_on_the_decimal_mark(decimal):
    values = [1.234, 1e-7, 1 / 3, 1e22]
    assert cells(read(xlsx(data=[["x"], *([value] for value in values)]), decimal=decimal)) == {"x": values}


def test_parquet():
    frame = pd.DataFrame(
        {
            "count": pd.array([1, None], "Int64"),
            "ratio": [0.5, float("inf")],
            "money": [Decimal("0.10"), Decimal("2.30")],
            "town": pd.Categorical(["Oslo", " oslo"]),
            "typed": ["1,5", "2"],
            "flag": [True, False],
            "day": [date(2024, 2, 1), None],
            "local": pd.to_datetime(["2024-02-01 10:00", None]).tz_localize("Asia/Tokyo"),
            "wait": pd.to_timedelta(["90s", None]),
            "list": [[1], [2]],
        }
    )
    table = read(frame.to_parquet())
    assert cells(table) == {
        "count": [1, None],
        "ratio": [0.5, None],
        "money": [0.1, 2.3],
        "town": ["Oslo", "Oslo"],
        "typed": [1.5, 2],
        "flag": ["true", "false"],
        "day": [datetime(2024, 2, 1), None],
        "local": [datetime(2024, 2, 1, 10), None],
        "wait": [90, None],
    }
    assert table.unread["ratio"].to_dict() == {1: "inf"}
    assert "We left out 'list'" in notes(table)
    assert cells(read(frame.to_parquet(), types=(("count", "text"),)))["count"] == ["1", None]


def test_an_unnamed_index_is_no_column():
    frame = pd.DataFrame({"x": [1.0, 2, 3], "y": [2.0, 4, 7]}, index=[5, 3, 9])
    assert list(read(frame.to_parquet()).frame) == ["x", "y"]
    assert list(read(frame.rename_axis("id").to_parquet()).frame) == ["x", "y", "id"]


def test_a_time_zone_that_the_system_lacks_gives_utc():
    file = io.BytesIO()
    pq.write_table(pa.table({"at": pa.array([3_600_000], pa.timestamp("ms", "Mars/Olympus"))}), file)
    table = read(file.getvalue())
    assert cells(table) == {"at": [datetime(1970, 1, 1, 1)]}
    assert "'Mars/Olympus'" in notes(table)


PACKED = {
    "ods": ods([HEADER, *ROWS]),
    "gzip": gzip.compress(text().encode()),
    "ZIP": zipped({"d/": "", "d/a.csv": text(), "__MACOSX/d/._a.csv": "x", "README.txt": "About"}),
    "workbook in a ZIP": zipped({"a.xlsx": xlsx(data=[HEADER, *ROWS])}),
}


@pytest.mark.parametrize("content", PACKED.values(), ids=PACKED)
def test_reads_as_the_clean_file(content):
    assert cells(read(content)) == CLEAN


def test_times_and_durations_in_a_sheet_are_seconds():
    rows = [["start", "took"], [time(0, 25), timedelta(hours=26)], [time(13, 0, 30), timedelta(minutes=1)]]
    assert cells(read(xlsx(data=rows))) == {"start (seconds)": [1500, 46830], "took (seconds)": [93600, 60]}


def test_stored_cells_keep_their_meaning_beside_text():
    rows = [["x", "day"], [1.234, date(2024, 2, 1)], ["2,5", "13/02/2024"], ["3,5", date(2024, 3, 4)]]
    days = [datetime(2024, 2, 1), datetime(2024, 2, 13), datetime(2024, 3, 4)]
    assert cells(read(xlsx(data=rows))) == {"x": [1.234, 2.5, 3.5], "day": days}


def test_cells_merged_down_fill_their_rows():
    rows = [[], [None, "town", "x", "y"], *([None, *row] for row in [["Oslo", 1, 2], [None, 3, None], [None, 5, 6]])]

    def merge(book):
        book.active.merge_cells("B3:B4")
        book.active.merge_cells("C4:D4")

    assert cells(read(edited(xlsx(data=rows), merge))) == {
        "town": ["Oslo", "Oslo", None],
        "x": [1, 3, 5],
        "y": [2, None, 6],
    }


@pytest.mark.parametrize("far", ["XFD1048576", "CV1000000", "XFD2"])
def test_a_sheet_past_the_limit_is_named_and_the_rest_are_read(far):
    book = edited(xlsx(huge=[[1]], data=[HEADER, *ROWS]), lambda book: book["huge"].__setitem__(far, 1))
    table = read(book)
    assert (cells(table), table.sheets) == (CLEAN, ("huge", "data"))
    assert "'huge' is too large" in notes(table)
    with pytest.raises(InputError, match=r"'huge' is too large.*another sheet: 'data'"):
        read(book, sheet="huge")


def test_a_sheet_with_no_rows_names_the_others():
    with pytest.raises(InputError, match="'summary' and 'data'"):
        read(xlsx(summary=[["Sales"]], data=[["x"], [1]]))


def test_formulas_with_no_saved_values_are_named():
    with pytest.raises(InputError, match=r"(?i)no saved values.*open.*save it"):
        read(xlsx(cover=[["About"]], data=[["x", "y"], *([row, f"=2*A{row}"] for row in (2, 3, 4))]))
    table = read(xlsx(data=[["x", "y"], [1, 2], [2, 4], [3, "=2*A4"]]))
    assert cells(table)["y"] == [2, 4, None]
    assert "no saved values" in notes(table)
