import re

import pytest

from linreg import Degrees, descend_polynomial, explain, penalty_path
from linreg.course import teaching_curve
from tests.app import follow, headline, open_page, press, words
from tests.oracles import figures_in, scale_by_hand, steps_by_loop


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("", "Degree 2 is a good choice for these points."),
        ("curve=cosine&degree=1", "Degree 1 is too low"),
        ("curve=cosine&degree=14", "Degree 14 is too high"),
        ("data=concrete&x=age&degree=13", "Degree 13 is too high: its curve swings away"),
        ("data=longley&x=year", "\n1947 | 3,790,809 | 7,380,705,123 |"),
        ("x=floors", "Degree 2 needs 3 distinct values of 'floors'"),
    ],
)
def test_known_figures(query, expected):
    assert expected in words(open_page("polynomial", query))


def test_steps_needed_belong_to_the_rate_and_centring_of_their_row():
    x, y = teaching_curve("1 + x²", 20, 0.1)
    rows = re.findall(
        r"(?m)^2 \| x( − [\d.]+)? \| \w+ \| ([\d,]+) \| (\S+) \|",
        words(open_page("polynomial", "curve=parabola&poly_rate=0.4&poly_view=cost")),
    )
    assert len(rows) == 2
    for shift, steps, rate in rows:
        Z = scale_by_hand((x - float(shift.strip(" −") or 0))[:, None] ** [1, 2], "zscore")
        assert rate == "0.4" and steps_by_loop(Z, y, [0.4], 2000)[0] == figures_in(steps)[0]


def test_the_columns_and_the_steps_with_z_scores_are_those_of_a_plain_loop():
    x, y = teaching_curve("1 + x²", 20, 0.1)
    Z, shown = scale_by_hand(x[:, None] ** [1, 2, 3], "zscore"), words(open_page("polynomial"))
    assert "19 | 361 | 6859 |" in shown and " | ".join(f"{z:.2f}" for z in Z[-1]) in shown
    rate = descend_polynomial(Degrees(x, y), 3).run.alpha
    assert f"{steps_by_loop(Z, y, [rate], 6000)[0]:,.0f} steps with z-scores" in shown


@pytest.mark.parametrize("query", ["curve=cosine&degree=5", "data=longley&x=year&scaling=none", "poly_rate=9"])
def test_an_unfinished_descent_is_finished_by_its_button(query):
    app = open_page("polynomial", query)
    assert "finds this curve" not in headline(app)
    assert "finds this curve" in headline(press(app, "Finish gradient descent"))


@pytest.mark.parametrize("query", ["data=houses", "degree=3", "scaling=max&x=size"])
def test_a_link_with_no_curve_shows_the_table(query):
    assert "from powers of size" in words(open_page("polynomial", query))


def test_too_high_offers_the_penalty_on_the_same_fit():
    app = open_page("polynomial", "curve=cosine&degree=12&centre=1")
    penalised = follow(app, "Or keep degree 12")
    degrees = Degrees(*teaching_curve("cos(x/2)", 20, 0.1))
    assert headline(penalised) == str(explain(penalty_path(degrees.powers(12, centred=True).scaled(), "ridge")))
    assert "add a penalty" not in words(open_page("polynomial", "curve=cosine&degree=5"))
