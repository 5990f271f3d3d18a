"""What each column is taken to be."""

import numpy as np
import pytest
from pandas import Timestamp

from linreg.words.names import match_key
from tests.reading.fixtures import cells, notes, read


def column(written, **options):
    return read("x\tother\n" + "".join(f"{cell}\ta\n" for cell in written), **options)


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (["-.31", "3504.", "+1e-3"], [-0.31, 3504, 0.001]),
        (["0,232", "1,500"], [0.232, 1.5]),
        (["1,234,567", "1,500"], [1234567, 1500]),
        (["1.234,5", "1.500"], [1234.5, 1500]),
        (["1\u00a0234,5", "2 000", "3'000"], [1234.5, 2000, 3000]),
        (["12,34,567.5", "1"], [1234567.5, 1]),
        (["$1,200.50 ", "-$3", "$-4", "($5)", "6-"], [1200.5, -3, -4, -5, -6]),
        (["1,5 €", "−2 EUR"], [1.5, -2]),
        (["900,-", "1.200,– €"], [900, 1200]),
        (["12.5%", "3 %"], [12.5, 3]),
        (["1", "NA", "?", "-", "***", "#n/a", "Null", "nan", "None", " "], [1, *[None] * 9]),
    ],
)
def test_numbers(written, expected):
    table = column(written)
    assert (cells(table)["x"], table.unread) == (expected, {})


@pytest.mark.parametrize("mark", ".,")
def test_numbers_are_rounded_correctly(mark):
    values = (np.random.default_rng(0).normal(size=400) * 10.0 ** np.arange(-200, 200)).tolist()
    assert cells(column(repr(value).replace(".", mark) for value in values))["x"] == values


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("km;x\n10;2,80,000\n20;1,80,000", [280000, 180000]),
        ("Flaeche;x\n40;600\n60;900\n80;1.200\n100;1.500", [600, 900, 1200, 1500]),
        ("a\tx\n40\t600\n60\t900\n80\t1,234", [600, 900, 1234]),
        ("a;x\n600;1.200\n1.100;2.400", [1200, 2400]),
        ("a;x\n0.125;1.250\n0.250;2.500", [1.25, 2.5]),
        ("x;y\n1.234;1,5\n5.678;2", [1234, 5678]),
        ("x,y\n1.234,1\n5.678,2", [1.234, 5.678]),
        ("x y\n1.234 1\n5.678 2", [1.234, 5.678]),
        ('x,y\n"1,234",1\n"5,678",2', [1234, 5678]),
        ("x\ty\n$1,234\t1\n$5,678\t2", [1234, 5678]),
        ("x;y\n1,125;1\n2,5;2", [1.125, 2.5]),
        ("x;y\n1,234;1.OG\n0,5;2.OG", [1.234, 0.5]),
    ],
)
def test_the_file_settles_the_mark_without_a_question(content, expected):
    table = read(content)
    assert (cells(table)["x"], table.questions) == (expected, ())


@pytest.mark.parametrize(
    "content",
    [
        *(f"x{separator}y\n1{mark}200{separator}1\n3{mark}400{separator}2" for separator in ";\t|" for mark in ".,"),
        "x,y\n1.200,1\n900,2\n800,3",
        "x;y;z\n1.200;0.5;0,5\n3.400;1.5;1,5",
    ],
)
def test_numbers_that_read_two_ways_are_asked_about(content):
    table = read(content)
    (question,) = table.questions
    assert question.columns == ("x",) and "200' in 'x' can be read in two ways" in question.text
    answered = [read(content, **{answer.option: answer.value}) for answer in question.answers]
    assert [(each.frame["x"][0], each.questions) for each in answered] == [(1.2, ()), (1200, ())]
    assert [answer.label.split()[-1] for answer in question.answers] == ["decimals", "thousands"]


@pytest.mark.parametrize(("rent", "count"), [("1,500", 200), ("1,499", 200), ("1,500", 4), ("1,500", 30_000)])
def test_one_slip_is_one_unread_cell(rent, count):
    table = read("rent,y\n" + f'"{rent}",1\n' * count + '"1,50",2\n')
    assert cells(table)["rent"] == [int(rent.replace(",", ""))] * count + [None]
    assert (table.unread["rent"].to_dict(), table.questions) == ({count: "1,50"}, ())


def test_one_slip_does_not_decide_another_column():
    assert read("a,x\n" + "7,1.250\n" * 20 + '"1,5",1.250\n').frame["x"][0] == 1.25


def test_one_late_cell_can_prove_the_mark_of_a_long_column():
    table = column(["1,500"] * 30_011 + ["0,250"])
    assert (table.frame["x"][0], table.questions) == (1.5, ())


@pytest.mark.parametrize(
    ("written", "name", "expected"),
    [
        (
            ["0:25:00", "1:02:03.5", "58:30", "-0:00:10", "1 day, 2:00:00"],
            "x (seconds)",
            [1500, 3723.5, 3510, -10, 93600],
        ),
        (["12:05 AM", "1:30 pm", "NA"], "x (seconds)", [300, 48600, None]),
        (["5:30", "37:15"], "x (hours or minutes)", [5.5, 37.25]),
    ],
)
def test_durations_are_numbers_with_their_unit_in_the_name(written, name, expected):
    assert cells(column(written))[name] == expected
    assert cells(column(written, types=((name, "text"),)))["x"] == written


@pytest.mark.parametrize("written", [["2008-09", "2009-10", "2010-11", "2011-12"], ["1999/00", "2000/01"]])
def test_fiscal_years_are_not_dates(written):
    assert cells(column([*written, *["n/a"] * 5]))["x"] == [*written, *[None] * 5]


def test_na_is_a_level_among_text():
    assert cells(column(["EU", "NA", "None", "n/a", ""]))["x"] == ["EU", "NA", "None", None, None]


def test_stray_cells_are_shown_by_row():
    table = read("x;y\n1.5;a\n\nabout 2;a\n2.5;a\ninf;a\n3,5;a\n1e999;a\n4.5;a\n5;a\n6;a\n")
    assert cells(table)["x"] == [1.5, None, 2.5, None, None, None, 4.5, 5, 6]
    assert table.unread["x"].to_dict() == {1: "about 2", 3: "inf", 4: "3,5", 5: "1e999"}
    assert "4 cells in 'x'" in notes(table)


def test_categories_ignore_case_and_padding():
    table = column(["true", " TRUE ", "False", "n/a", "None", "7"])
    assert cells(table)["x"] == ["true", "true", "False", None, "None", "7"]
    assert list(table.frame["x"].cat.categories) == ["7", "False", "None", "true"]
    assert "We merged categories" in notes(table)


def test_fold():
    assert match_key(" Große\u00a0 STRASSE ") == match_key("grosse straße")
    assert match_key("e\u0301") == match_key("É") != match_key("e")


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (["2024-02-29", "2024-03-01 10:30"], ["2024-02-29", "2024-03-01 10:30"]),
        (["01/02/2024", "13/02/2024"], ["2024-02-01", "2024-02-13"]),
        (["1/2/24 12:05 AM", "1/13/99 1:30 pm"], ["2024-01-02 00:05", "1999-01-13 13:30"]),
        (["5 Jan 2024", "March 3rd, 2024", "07-Sep-24"], ["2024-01-05", "2024-03-03", "2024-09-07"]),
        (["20141013T000000", "20150225T103000"], ["2014-10-13", "2015-02-25 10:30"]),
        (["Mon, 5 August 2024 1:02:03.5", "1st May 2024"], ["2024-08-05 01:02:03.5", "2024-05-01"]),
        (["13/02/1492", "5 Jan 1600", "31/12/9999"], ["1492-02-13", "1600-01-05", "9999-12-31"]),
        (["2008-08", "2008-09", "2008-10"], ["2008-08-01", "2008-09-01", "2008-10-01"]),
        (["2024-05", "Jun 2024", "2024 Jul"], ["2024-05-01", "2024-06-01", "2024-07-01"]),
        (["31.1.2024 9.05", "1.2.2024 23.05.07"], ["2024-01-31 09:05", "2024-02-01 23:05:07"]),
        (["2024-01-01 10:00+0530", "2024-01-01 23:00-05"], ["2024-01-01 04:30", "2024-01-02 04:00"]),
        (["2024-01-01T10:00:00-03:30", "2024/1/2"], ["2024-01-01 13:30", "2024-01-02"]),
    ],
)
def test_dates(written, expected):
    assert cells(column(written))["x"] == list(map(Timestamp, expected))


def test_the_order_of_day_and_month_is_asked():
    written = ["01/02/2024", "03/04/2024"]
    asked = column(written)
    assert (asked.ambiguous_dates, cells(asked)["x"]) == (("x",), written)
    assert "'01/02/2024' in 'x'" in asked.questions[0].text
    assert column(written, day_first=True).frame["x"][0] == Timestamp("2024-02-01")
    assert column(written, day_first=False).frame["x"][0] == Timestamp("2024-01-02")


def test_a_column_set_to_dates_takes_bare_digits_and_shows_impossible_days():
    table = column(["20240131", "2023-02-29", "2013.5"], types=(("x", "date"),))
    assert cells(table)["x"] == [Timestamp("2024-01-31"), None, None]
    assert list(table.unread["x"]) == ["2023-02-29", "2013.5"]


def test_times_of_day_are_not_dates():
    assert column(["18.00.00", "19.00.00", "10.11.12"]).frame["x"].dtype == "category"
