"""Rows and cells that are not data: codes for gaps, error values, totals and second header rows."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from linreg import InputError, Problem, ReadOptions, normal_equation, predict_file, read_table
from linreg.features import Derived
from tests.reading.fixtures import cells, edited, notes, read, text, xlsx

AGES = "age,score\n20,50\n30,60\n9999,65\n40,70\n50,80"


def lines(content):
    return content.replace(" / ", "\n")


def answers(content):
    """The table as it reads after each answer to its one question."""
    (question,) = read(content).questions
    return [read(content, **{answer.option: answer.value}) for answer in question.answers]


def slope(table, target):
    return normal_equation(Problem.from_table(table, target)).w[0]


def test_a_code_is_asked_about_and_nothing_is_fitted_until_then():
    table = read(AGES)
    assert cells(table)["age"] == [20, 30, 9999, 40, 50]
    with pytest.raises(InputError, match="9999 in 'age'") as refusal:
        Problem.from_table(table, "score")
    assert "ReadOptions(missing_codes=(9999.0,))" in refusal.value.__notes__[0]
    missing, real = answers(AGES)
    assert (missing.questions, real.questions) == ((), ())
    assert slope(missing, "score") == approx(1)
    assert slope(real, "score") == approx(np.polyfit([20, 30, 9999, 40, 50], [50, 60, 65, 70, 80], 1)[0])


def test_one_answer_covers_every_column_that_holds_a_code():
    content = lines("a,b,c,y / 1,-300,4,1 / -200,-200,-999,2 / 2,500,5,3 / 3,40,999,4 / 4,7,6,5")
    assert read(content).questions[0].columns == ("a", "b", "c")
    assert cells(answers(content)[0]) == {
        "a": [1, None, 2, 3, 4],
        "b": [-300, None, 500, 40, 7],
        "c": [4, None, 5, None, 6],
        "y": [1, 2, 3, 4, 5],
    }


@pytest.mark.parametrize(
    "values", [[1, 4, 9], [20, 70, 99], [-200, -100, 0, 100], [1, 2, 9.99], [20, 30, 5000], [10, 20, -250], [1, 99]]
)
def test_ordinary_extremes_raise_no_question(values):
    assert read(text(rows=[["x", "y"], *([value, 1] for value in values)])).questions == ()


def test_a_code_is_a_gap_in_new_rows_too():
    problem = Problem.from_table(answers(AGES)[0], "score")
    assert predict_file(problem, b"age\n35\n9999\n").values == approx([65, np.nan], nan_ok=True)
    assert normal_equation(problem).predict(pd.DataFrame({"age": [35, 9999]})) == approx([65, np.nan], nan_ok=True)


def test_codes_must_be_numbers():
    with pytest.raises(InputError, match="tuple of numbers"):
        read(AGES, missing_codes="9999")


@pytest.mark.parametrize("error", ["#NULL!", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#WERT!", "#ЗНАЧ!"])
def test_error_values_are_gaps_however_many(error):
    rows = [["x", "town", "y"], [1.5, "a", 1], *[[error, error, 2]] * 5, [2.5, "#b!", 3]]
    for table in read(text(rows=rows)), *([read(xlsx(data=rows))] if error == "#NULL!" else []):
        assert cells(table)["x"] == [1.5, *[None] * 5, 2.5]
        assert cells(table)["town"] == ["a", *[None] * 5, "#b!"]


def test_full_width_digits_are_digits():
    table = read(
        lines("x,day,name / １２．５,２０２４/０１/３１,１番 / －３,２０２４/０２/０１,２号 / ７,2024/02/02,丙")
    )
    assert cells(table)["x"] == [12.5, -3, 7]
    assert cells(table)["day"] == list(pd.date_range("2024-01-31", periods=3))
    assert cells(table)["name"] == ["１番", "２号", "丙"]


@pytest.mark.parametrize(
    "content",
    [
        "area,x,y / Total,10,100 / a,1,10 / b,2,20 / c,3,30 / d,4,40",
        "area,x,y / All regions,10,100 / a,1,10 / b,2,20 / c,3,30 / d,4,40",
        "year,x,y / Total,10,100 / 2001,1,10 / 2002,2,20 / 2003,3,30 / 2004,4,40",
        "area,x,y / a,1,10 / b,2,20 / c,3,30 / d,4,40 / Total,10,100 / Source: ONS,,",
        "area,x,y / a,1,10 / b,2,20 / c,3,30 / d,4,40 / Total,10,100 / Source: ONS,, / Made in May,,",
        "area,x,y / a,1,10 / b,2,20 / North Total,3,30 / c,3,30 / d,4,40 / South Total,7,70",
        "area,x,y / a,1,10 / b,2,20 / North Total,3,30 / c,3,30 / d,4,40 / South Total,7,70 / Grand Total,10,100",
        "area,x,y / Total,10,100 / North total,3,30 / a,1,10 / b,2,20 / South total,7,70 / c,3,30 / d,4,40",
        "area,x,y / a,1,10 / Subtotal,1,10 / b,2,20 / c,3,30 / d,4,40 / Subtotal,9,90 / Total sales,10,100",
        "area,year,x,y / a,2024,1,10 / b,2024,2,20 / North Total,2024,3,30 / c,2024,3,30 / d,2024,4,40",
        "area,x,y / N,1,10 / S,2,20 / N,3,30 / S,4,40 / N Total,4,40 / S Total,6,60",
        "area,x,y,p,q / a,1,10,2,7 / b,2,20,9,1 / North Total,3,30,7,3 / c,3,30,1,1 / d,4,40,1,2",
        "area;x;y / Summe;10,0;$100 / a;1,0;$10 / b;2,0;$20 / c;3,0;$30 / d;4,0;$40",
    ],
)
def test_a_labelled_row_of_sums_goes_wherever_it_stands(content):
    table = read(lines(content))
    assert (cells(table)["x"], cells(table)["y"], table.unread) == ([1, 2, 3, 4], [10, 20, 30, 40], {})
    assert "of totals" in notes(table)


@pytest.mark.parametrize(
    "content",
    [
        "firm,x,y / Total,9,70 / BP,1,10 / Shell,2,20 / Eni,3,30",
        "firm,x,y / BP,1,10 / Shell,2,20 / Total,3,77 / Eni,4,40",
        "firm,x,y / BP,1,10 / Shell,3,30 / Total,2,20 / Eni,4,45",
        "firm,x,y / BP,1,10 / Shell,2,20 / Eni,3,30 / Esso,4,45",
    ],
)
def test_a_firm_called_total_stays(content):
    table = read(lines(content))
    assert (len(table.frame), table.notes) == (4, ())


@pytest.mark.parametrize("seed", range(20))
def test_subtotals_go_and_a_firm_called_total_stays(seed):
    rng = np.random.default_rng(seed)
    groups = [rng.integers(10, 900, (rng.integers(2, 6), 2)) for _ in range(rng.integers(2, 5))]
    rows = []
    for number, group in enumerate(groups):
        firms = [[f"firm {number}{at}", *values] for at, values in enumerate(group)]
        subtotal = [[f"Region {number} total", *group.sum(axis=0)]]
        rows += subtotal + firms if seed % 2 else firms + subtotal
    rows.insert(0, ["Total", 7, 1234])
    table = read(text(rows=[["firm", "x", "y"], *rows]))
    kept = table.frame[["x", "y"]].to_numpy().tolist()
    assert kept == [[7, 1234], *np.concatenate(groups).tolist()]


def test_eight_digit_dates_are_asked_about():
    content = lines("day,y / 20010629,1 / 20010630,2 / 20010701,3 / 20010702,4")
    with pytest.raises(InputError, match="dates or numbers"):
        Problem.from_table(read(content), "y")
    dates, numbers = answers(content)
    assert slope(dates, "y") == approx(1)
    assert (cells(numbers)["day"][0], numbers.questions) == (20010629, ())
    assert predict_file(Problem.from_table(dates, "y"), b"day\n20010703\n").values == approx([5])
    assert read(content.replace("0630", "0631")).questions == ()


@pytest.mark.parametrize(
    "header",
    [
        "region,sales,,cost, / ,2020,2021,2020,2021",
        "region,sales,sales,cost,cost / region,2020,2021,2020,2021",
        "Made in May,,,, / ,sales,,cost, / region,2020,2021,2020,2021",
    ],
)
def test_years_in_a_second_header_row_are_names(header):
    content = lines(f"{header} / North,1,2,3,4 / South,5,6,7,9 / West,2,4,1,1")
    table = read(content)
    assert list(table.frame) == ["region", "sales 2020", "sales 2021", "cost 2020", "cost 2021"]
    assert cells(table)["sales 2020"] == [1, 5, 2]
    problem = Problem.from_table(table, "cost 2021", ["sales 2020"])
    assert predict_file(problem, content.encode()).values == approx(normal_equation(problem).predict(problem.X))


@pytest.mark.parametrize(
    ("header", "names"),
    [
        ("region,staff,sales / ,,2020", ["region", "staff", "sales 2020"]),
        ("region,staff,sales / region,staff,2020", ["region", "staff", "sales 2020"]),
        ("region,sales, / ,2020,share", ["region", "sales 2020", "sales share"]),
    ],
)
def test_one_year_in_a_second_header_row_is_a_name(header, names):
    table = read(lines(f"{header} / North,1,2 / South,5,6 / West,2,4"))
    assert (list(table.frame), cells(table)[names[1]]) == (names, [1, 5, 2])


def test_a_workbooks_merged_header():
    def merge(book):
        for area in "A1:A2", "B1:C1", "D1:E1":
            book["data"].merge_cells(area)

    rows = [["region", "sales", None, "cost"], [None, 2020, 2021, 2020, 2021], ["N", 1, 2, 3, 4], ["S", 5, 6, 7, 9]]
    table = read(edited(xlsx(data=rows), merge))
    assert list(table.frame) == ["region", "sales 2020", "sales 2021", "cost 2020", "cost 2021"]
    assert len(table.frame) == 2


def test_a_first_row_of_data_may_hold_years():
    assert len(read(lines("name,born,died / ,1901,1980 / b,1920,1999 / c,1930,2001")).frame) == 3
    assert len(read(lines("size,rent / ,2000 / 800,900 / 1200,1400")).frame) == 3
    assert len(read(lines("size,rent / 40,2000 / 20,900 / 15,700")).frame) == 3
    assert len(read(lines("size,rent / 2000,1950 / 800,900 / 1200,1400")).frame) == 3


def test_a_column_stays_text_while_its_decimal_mark_is_open():
    content = b"x;y\n1,200;1\n3,400;2\n5,100;4\n"
    table = read_table(content)
    assert cells(table)["x"] == ["1,200", "3,400", "5,100"]
    for more in {}, {"features": ["x"]}, {"features": ["x²"], "derived": [Derived("power", "x")]}:
        with pytest.raises(InputError, match="decimals or thousands"):
            Problem.from_table(table, "y", **more)
    with pytest.raises(InputError, match="only numbers"):
        Problem(table.frame[["x"]], table.frame["y"])
    assert cells(read_table(content, ReadOptions(decimal=",")))["x"] == [1.2, 3.4, 5.1]


def test_a_total_may_hold_a_median_or_a_weighted_mean_beside_its_sum():
    regions = "A,100,20 / B,200,30 / C,300,40 / D,400,45"
    table = read(lines(f"region,population,income / Total,1000,37.5 / {regions}"))
    assert table.frame["population"].tolist() == [100, 200, 300, 400]
    north, south = "a,1,3,5 / b,2,4,10 / North Total,3,3.67,8.33", "c,3,8,2 / d,4,9,4 / South Total,7,8.57,3.14"
    assert read(lines(f"r,units,price,off / {north} / {south}")).frame["r"].tolist() == list("abcd")
    assert len(read(lines("rank,firm,staff / 1,Shell,90 / 2,BP,60 / 3,Total,80 / 4,Eni,30")).frame) == 4


@pytest.mark.parametrize(("ending", "gap", "codes"), [(".0", "", None), ("", "99999999", (99999999,))])
def test_compact_dates_with_a_gap_are_still_asked_about(ending, gap, codes):
    days = [f"{day}{ending},{y}" for y, day in enumerate([20010629, 20010630, 20010701, 20010702])]
    content = "\n".join(["day,y", *days[:2], f"{gap},9", *days[2:]])
    (question,) = read(content, missing_codes=codes).questions
    assert question.answers[0].option == "compact_dates"
    table = read(content, missing_codes=codes, compact_dates=True)
    assert normal_equation(Problem.from_table(table, "y", ["day"])).w == approx([1])
