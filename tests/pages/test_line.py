import re

import pytest

from linreg import SCALINGS
from tests.app import charts, checked, open_page, press, upload, words
from tests.pages.test_rates import slider_frame


def test_the_line_stays_the_same_under_every_scaling_and_can_be_put_right():
    for scaling in SCALINGS:
        app = open_page("line", f"line=0,0&scaling={scaling}")
        assert "a cost of 3,189.9. The lowest possible cost is 1,596.4." in words(app)  # half the variance
        assert "as good as the best" in words(press(app, "Show the best line"))


def test_moving_the_line_or_the_rate_redraws_no_chart():
    assert charts(open_page("line", "line=0.3,2&line_rate=1.5")) == charts(open_page("line", "line=-1,0"))


@pytest.mark.parametrize(
    "query",
    [
        "line=1e9,-1e9",
        "line_rate=1e300",
        "line_rate=1e-300&line_iters=1e12&squares=1",
        "data=three_houses",
        "data=longley&scaling=none",
    ],
)
def test_extreme_links_open(query):
    assert len(charts(open_page("line", f"{query}&line_view=surface"))) == 3


def test_a_constant_feature_is_refused_and_another_can_be_chosen():
    app = upload(open_page("line"), b"same,x,y\n1,1,2\n1,2,4\n1,3,6\n1,5,10\n")
    assert "The lowest possible cost is 0." in words(app)
    assert "'same' is the same in every row" in words(checked(app.main.selectbox[0].set_value("c1").run()))
    assert "Your line has a cost" in words(checked(app.main.selectbox[0].set_value("c2").run()))


@pytest.mark.parametrize("scaling", SCALINGS)
def test_w_and_b_are_in_the_charts_own_units(scaling):
    app = upload(open_page("line", f"scaling={scaling}&line_view=code"), b"x,y\n1,300\n2,500\n")
    w, b = re.search(r"w=(\S+), b=(\S+)\)", press(app, "Show the best line").code[0].value).groups()
    star = charts(app)[1]["data"][0]
    assert [float(w), float(b)] == pytest.approx([200, 100]) == [*star["x"], *star["y"]]


def test_an_unfinished_descent_offers_the_ways_on():
    for way_on in "Let it finish", "Speed it up":
        app = press(open_page("line", "scaling=none"), way_on)
        assert "converges in" in slider_frame(app)["text"]
        assert not [button for button in app.button if button.label.startswith("Let it finish")]
