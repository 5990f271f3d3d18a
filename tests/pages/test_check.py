from urllib.parse import urlencode

import numpy as np
import pytest

from linreg.samples import SAMPLES
from tests.app import charts, checked, headline, open_page, upload, words
from tests.checking import course_styles
from tests.checking.test_printed_diagnosis import COURSE, SCALINGS, loop, problem_of


def paste(app, text):
    return checked(app.main.text_area[0].set_value(text).run())


def link_of(app):
    return urlencode(app.query_params, doseq=True)


def test_it_opens_on_the_course_s_own_output_and_hides_the_sidebar_s_data():
    app = open_page("check")
    assert [float(line.split()[-1]) for line in app.main.text_area[0].value.splitlines()] == COURSE
    assert "consistent with a right loop" in headline(app) and not app.sidebar.selectbox


def test_the_lines_that_call_check_run(capsys):
    houses = problem_of("three_houses")
    names = {"compute_cost": course_styles.cost, "compute_gradient": course_styles.without_x}
    names |= {"gradient_descent": course_styles.descent, "X_train": houses.X, "y_train": houses.y, "alpha": 5e-7}
    exec(open_page("check").main.code[0].value, names)
    assert names["report"].mistakes == ("missing x",) and str(names["report"]) in capsys.readouterr().out


@pytest.mark.parametrize("data", SAMPLES)
def test_the_example_suits_every_sample(data):
    app = open_page("check", f"data={data}&check_against=sidebar&check_view=numbers")
    assert "consistent with a right loop" in headline(app) and "| no |" not in words(app)
    assert app.sidebar.selectbox and charts(app)


def test_a_long_paste_is_compared_whole_and_linked_in_part():
    cars = problem_of("cars")
    costs = loop(SCALINGS["zscore"](cars.X), cars.y, 0.01, steps=1000, gradient=2, start=(0.5, 1.0))
    app = open_page("check", "data=cars&check_against=sidebar&check_rate=0.01&check_start=0.5,1")
    paste(app, str([np.float64(cost) for cost in costs]))
    assert "twice the rate" in headline(app) and "All 1,000 costs" in words(app)
    assert len(link_of(app)) < 1500
    assert headline(open_page("check", link_of(app))) == headline(app)

    costs = loop(SCALINGS["zscore"](cars.X), cars.y, 0.01, steps=1000, start=(0.5, 1.0))
    assert "step 1,000" in headline(paste(app, str([*costs[:-1], 1.0])))


def test_only_numbers_reach_the_link():
    app = paste(open_page("check"), "my secret\nIteration 0: Cost 2529.46 <b>w</b>\nIteration 100: Cost nan")
    assert "secret" not in link_of(app) and "secret" in app.main.text_area[0].value
    assert "iteration 100" in headline(app) == headline(open_page("check", link_of(app)))


def test_what_cannot_be_used_stays_with_its_reason():
    app = paste(open_page("check"), "import os")
    assert app.main.text_area[0].value == "import os" and "'import' is not a number" in words(app)
    assert "not a number" not in words(paste(app, "")) and "Iteration" in app.main.text_area[0].value
    app = open_page("check", "check_start=1,2,3&check_costs=oops")
    assert "4 weights and then b" in words(app) and "'check_costs' was not used" in words(app) and app.main.text_input


def test_an_upload_is_what_costs_are_compared_on():
    app = upload(open_page("check"), b"x,y\n1,2\n2,4.5\n3,6\n5,9\n")
    assert "Example · mine.csv" in words(app) and app.sidebar.selectbox


@pytest.mark.parametrize("query", ["", "data=penguins&check_against=sidebar&check_start=2&check_costs=9,8.5,inf"])
def test_the_lines_to_take_home_give_the_page(query, capsys):
    app = open_page("check", f"check_view=code&{query}")
    *lines, last = app.main.code[0].value.splitlines()
    names = {}
    exec("\n".join(lines), names)
    assert capsys.readouterr().out.strip() == headline(app)
    for ours, shown in zip(eval(last, names).data, charts(app)[0]["data"], strict=True):
        assert ours.name == shown["name"]
        np.testing.assert_array_equal(np.array([ours.x, ours.y], float), np.array([shown["x"], shown["y"]], float))
