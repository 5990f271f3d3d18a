"""Train on a table saved one way, and give it back saved another way: the fitted values come out, or a question."""

import csv
import io
from datetime import date, timedelta
from itertools import product

import numpy as np
import pytest
from pytest import approx

from linreg import InputError, Problem, ReadOptions, normal_equation, predict_file, read_table
from linreg.features import read_value
from linreg.fit import open_questions, read_like
from tests.reading.fixtures import xlsx

DISCOUNTS = b"discount,sales\n5%,20\n10%,30\n25%,60\n"
STORED_DISCOUNTS = xlsx(data=[["discount", "sales"], [0.05, 20], [0.1, 30], [0.25, 60]])


def trained(content, target):
    return Problem.from_table(read_table(content), target)


@pytest.mark.parametrize(
    ("training", "new", "fractions"),
    [
        (DISCOUNTS, xlsx(data=[["discount"], [0.125]]), True),
        (DISCOUNTS, b"discount\n0.125\n", True),
        (DISCOUNTS, xlsx(data=[["discount"], [12.5]]), False),
        (STORED_DISCOUNTS, b"discount\n12.5%\n", True),
        (DISCOUNTS.replace(b"%", b""), b"discount\n12.5%\n", False),
    ],
    ids=range(5),
)
def test_percent_signs_in_only_one_table_are_asked_about(training, new, fractions):
    problem = trained(training, "sales")
    with pytest.raises(InputError, match="% signs"):
        predict_file(problem, new)
    assert predict_file(problem, new, ReadOptions(fractions=fractions)).values == approx([35])


@pytest.mark.parametrize("new", [b"discount\n12.5%\n", b"discount\n12.5\n", b"id;discount\na;12,5 %\n"])
def test_percentages_that_agree_need_no_question(new):
    assert predict_file(trained(DISCOUNTS, "sales"), new).values == approx([35])


def test_billions_are_read_as_they_were_in_training():
    content = b"revenue,staff\n$850M,85\n$3.4B,340\n$1.2B,120\n"
    problem = trained(content, "staff")
    assert predict_file(problem, content).values == approx([85, 340, 120])
    assert normal_equation(problem).predict({"revenue": "$2.5B"}) == approx(250)
    assert predict_file(problem, b"revenue\n2.5B\n").values == approx([250])


def test_new_rows_may_prove_the_other_decimal_mark():
    problem = trained(b"weight,price\n0.5,10\n1.25,25\n3,60\n", "price")
    assert predict_file(problem, b"id;weight\na;0,5\nb;1,125\nc;2,75\n").values == approx([10, 22.5, 55])
    with pytest.raises(InputError, match="decimals or thousands"):
        predict_file(problem, b"id;weight\nb;1,125\n")


def test_hours_and_minutes_mean_the_same_in_a_workbook():
    written = b"slept,score\n5:30,55\n7:00,70\n8:15,82.5\n"
    rows = [[timedelta(hours=hours), 10 * hours] for hours in (5.5, 7, 8.25)]
    stored = xlsx(data=[["slept", "score"], *rows])
    for training, new in (written, stored), (stored, written):
        assert predict_file(trained(training, "score"), new).values == approx([55, 70, 82.5])


def money(value):
    return f"${value / 1e9:g}B" if value >= 1e9 else f"${value / 1e6:g}M"


# Each kind of column: how to draw a value as a workbook stores it, and how a CSV shows it with a decimal point.
KINDS = [
    (lambda rng: int(rng.integers(1, 90)), str),
    (lambda rng: int(rng.integers(500, 9000)), "{:,}".format),
    (lambda rng: int(rng.integers(1000, 9000)) / 1000, "{:.3f}".format),
    (lambda rng: int(rng.integers(4, 40)) / 8, "{:g}".format),
    (lambda rng: int(rng.integers(-9e6, 9e6)) / 100, "{:,.2f}".format),
    (lambda rng: int(rng.integers(1, 1500)) / 1000, "{:.1%}".format),
    (lambda rng: int(rng.integers(20, 400)) * 1e7, money),
    (lambda rng: date(2024, 1, 1) + timedelta(int(rng.integers(300))), str),
]


def saved_tables(seed):
    """By decimal mark, or None for a workbook: the file, and its rows as someone would type them."""
    rng = np.random.default_rng(seed)
    kinds = [KINDS[seed % len(KINDS)], KINDS[rng.integers(len(KINDS))]]
    rows = [[*(draw(rng) for draw, _ in kinds), int(rng.integers(100, 500))] for _ in range(rng.integers(4, 9))]
    shown = [[show(value) for (_, show), value in zip(kinds, row, strict=False)] + [str(row[-1])] for row in rows]
    saved = {None: (xlsx(data=[["a", "b", "y"], *rows]), [])}
    for mark, separator in (".", rng.choice([",", "\t"])), (",", rng.choice([";", "\t"])):
        typed = [[cell.translate(str.maketrans(".,", ",.") if mark == "," else {}) for cell in row] for row in shown]
        file = io.StringIO()
        csv.writer(file, delimiter=separator).writerows([["a", "b", "y"], *typed])
        saved[mark] = file.getvalue().encode(), typed
    return saved


@pytest.mark.parametrize("seed", range(16))
def test_any_way_of_saving_gives_the_fitted_values_or_a_question(seed):
    saved, problems = saved_tables(seed), {}
    for mark, (content, _) in saved.items():
        table = read_table(content)
        if table.questions:
            table = read_table(content, ReadOptions(decimal=mark))
        problems[mark] = Problem.from_table(table, "y", ["a", "b"])
    fitted = normal_equation(problems[None]).predict(problems[None].X)

    for problem, (mark, (content, typed_rows)) in product(problems.values(), saved.items()):
        file = read_like(problem, content)
        if open_questions(problem, file):
            file = read_like(problem, content, ReadOptions(decimal=mark, fractions=True))
        assert predict_file(problem, file).values == approx(fitted, rel=1e-9)

        hows = [problem.recipe.convention(feature) for feature in problem.recipe.inputs]
        try:
            row = (
                {how.name: read_value(cell, how) for how, cell in zip(hows, typed_rows[0], strict=False)}
                if mark
                else {}
            )
        except InputError as error:
            assert "two ways" in str(error)
        else:
            assert not row or normal_equation(problem).predict(row) == approx(fitted[0], rel=1e-9)


def test_percentages_above_a_hundred_may_be_fractions_above_one():
    problem = trained(b"growth,y\n-10%,0\n20%,30\n150%,160", "y")
    new = b"growth\n-0.1\n0.2\n1.5"
    assert read_like(problem, new).table.questions
    assert predict_file(problem, new, ReadOptions(fractions=True)).values == approx([0, 30, 160], abs=1e-9)
