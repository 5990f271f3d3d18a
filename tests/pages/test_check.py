from urllib.parse import urlencode

import numpy as np
import pytest

from linreg.samples import SAMPLES
from tests.app import charts, checked, headline, open_page, press, upload, words
from tests.checking import course_styles
from tests.checking.test_printed_diagnosis import COURSE, SCALINGS, loop, problem_of


def paste(app, text):
    return checked(app.main.text_area[0].set_value(text).run())


def link_of(app):
    return urlencode(app.query_params, doseq=True)


def test_there_is_a_verdict_only_on_costs_that_were_read():
    app = open_page("check")
    invitation = headline(app)
    assert invitation.startswith("Paste") and charts(app) and not app.sidebar.selectbox
    assert "match correct code." in headline(paste(app, str(COURSE)))
    assert headline(paste(app, "import os")) == invitation and "check_costs" not in link_of(app)
    assert app.main.text_area[0].value == "import os" and "There are no costs here" in words(app)
    assert "no costs" not in words(paste(app, ""))


def test_a_withheld_chart_does_not_name_the_mistake():
    query = "check_rate=2.5e-7&check_costs=0:2529.46,100:695.99,200:694.92"
    assert "twice" in str(charts(open_page("check", query)))
    assert "twice" not in str(charts(open_page("check", f"{query}&hide=1")))


def test_the_lines_that_call_check_run(capsys):
    houses = problem_of("three_houses")
    names = {"compute_cost": course_styles.cost, "compute_gradient": course_styles.without_x}
    names |= {"gradient_descent": course_styles.descent, "X_train": houses.X, "y_train": houses.y, "alpha": 5e-7}
    exec(open_page("check").main.code[0].value, names)
    assert names["report"].mistakes == ("missing x",) and str(names["report"]) in capsys.readouterr().out


@pytest.mark.parametrize("data", SAMPLES)
def test_the_example_suits_every_sample(data):
    app = press(open_page("check", f"data={data}&check_against=sidebar&check_view=numbers"), "Try an example")
    assert "a gradient divided by m twice" in headline(app) and "| no |" in words(app)
    assert app.sidebar.selectbox and charts(app)


def test_a_long_paste_is_compared_whole_and_linked_in_part():
    cars = problem_of("cars")
    costs = loop(SCALINGS["zscore"](cars.X), cars.y, 0.01, steps=1000, gradient=2, start=(0.5, 1.0))
    app = open_page("check", "data=cars&check_against=sidebar&check_rate=0.01&check_start=0.5,1")
    paste(app, str([np.float64(cost) for cost in costs]))
    assert "twice the learning rate" in headline(app) and "All 1,000 costs" in words(app)
    assert len(link_of(app)) < 1500
    assert headline(open_page("check", link_of(app))).split(" We read 50 ")[0] in headline(app)

    costs = loop(SCALINGS["zscore"](cars.X), cars.y, 0.01, steps=1000, start=(0.5, 1.0))
    assert "step 1,000" in headline(paste(app, str([*costs[:-1], 1.0])))


def test_only_numbers_reach_the_link():
    app = paste(open_page("check"), "my secret\nIteration 0: Cost 2529.46 <b>w</b>\nIteration 100: Cost nan")
    assert "secret" not in link_of(app) and "secret" in app.main.text_area[0].value
    assert "iteration 100" in headline(app) == headline(open_page("check", link_of(app)))


def test_a_link_that_cannot_be_used_says_why():
    app = open_page("check", "check_start=1,2,3&check_costs=oops")
    assert "4 weights and then b" in words(app) and "'check_costs' was not used" in words(app) and app.main.text_input


def test_an_upload_is_what_costs_are_compared_on():
    app = upload(open_page("check"), b"x,y\n1,2\n2,4.5\n3,6\n5,9\n")
    assert "mine.csv" in words(app) and app.sidebar.selectbox


@pytest.mark.parametrize(
    "query", ["check_costs=2529.46", "data=penguins&check_against=sidebar&check_start=2&check_costs=9,8.5,inf"]
)
def test_the_lines_to_take_home_give_the_page(query, capsys):
    app = open_page("check", f"check_view=code&{query}")
    *lines, last = app.main.code[0].value.splitlines()
    names = {}
    exec("\n".join(lines), names)
    assert capsys.readouterr().out.strip() == headline(app)
    for ours, shown in zip(eval(last, names).data, charts(app)[0]["data"], strict=True):
        assert ours.name == shown["name"]
        np.testing.assert_array_equal(np.array([ours.x, ours.y], float), np.array([shown["x"], shown["y"]], float))
