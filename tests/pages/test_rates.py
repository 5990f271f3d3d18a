import json
import re

import pytest

from tests.app import charts, checked, headline, open_page, press, words
from tests.oracles import sample_problem


def slider_frame(app):
    """The frame that the page's slider shows."""
    sent = (element.proto for element in app.get("bidi_component"))
    (slider,) = (json.loads(each.bytes) for each in sent if each.component_name == "linreg_slider")
    return next(frame for frame in slider["frames"] if frame["value"] == slider["value"])


def choose(app, label, value):
    return checked(next(box for box in app.selectbox if box.label.startswith(label)).set_value(value).run())


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("", "0.3 reaches the lowest cost first, after 37 steps."),
        ("", "the limit is 0.516. For the sum of the squared errors, the limit is 0.000176"),
        ("data=houses", "1 | converged | 68 | 918.128 | zig-zags"),
        ("data=houses", "Of those in your list, that is 1."),
        ("scaling=none", "Only the learning rate 7.9e-8 does not diverge"),
        ("alphas=1.1,2", "All of these learning rates are too large"),
        ("alphas=1.04", "The learning rate 1.04 is too large"),
        ("alphas=0.3,1.033&iters=5", "still falling, but diverges later"),
        ("scaling=mean&alphas=2", "bounces for ever"),
        ("data=three_houses", "3 rows cannot fix 5 parameters"),
        ("features=", "There are no features"),
    ],
)
def test_known_figures(query, expected):
    assert expected in words(open_page("rates", query))


@pytest.mark.parametrize("listed", ["0.01,0.3", "1.1,2"])
def test_the_sliders_rate_counts_in_the_headline_and_has_a_row(listed):
    app = open_page("rates", f"alphas={listed}&iters=50&try_rate=0.83")
    assert "0.83 reaches the lowest cost first, after 12 steps" in words(app)
    assert "0.83 (slider) | converged | 12 |" in words(app)
    assert all(part in words(app) for part in slider_frame(app)["headline"])


def test_a_diverging_run_leaves_through_the_top_without_flattening_the_others():
    chart, _ = charts(open_page("rates", "alphas=0.3,1.05,50"))
    top = chart["layout"]["yaxis"]["range"][1]
    assert top < 1.3 * chart["data"][0]["y"][0]
    assert [trace["y"][-1] for trace in chart["data"][1:3]] == [top, top]


def test_scaling_keeps_the_listed_rates_and_offers_others():
    app = choose(open_page("rates", "alphas=0.1,0.2"), "Scaling", "none")
    assert app.text_input("alphas").value == "0.1, 0.2"
    assert "diverged" not in words(press(app, "Use rates that work"))


@pytest.mark.parametrize(("page", "setting"), [("rates", "try_rate"), ("line", "line_rate")])
def test_the_sliders_rate_moves_into_range_only_when_the_reader_changes_the_settings(page, setting):
    app = choose(open_page(page, f"{setting}=0.83"), "Scaling", "max")
    assert slider_frame(app)["value"] == 0.83 and "has moved" not in words(app)
    choose(app, "Scaling", "none")
    assert slider_frame(app)["value"] < 7e-7 and "because 0.83 is far too large" in words(app)
    assert setting not in app.query_params
    assert "far too small" in words(choose(app, "Scaling", "zscore"))

    app = open_page(page, f"{setting}=0.83")
    app.query_params["scaling"] = "none"  # as a link within the visit does, or Back
    for opened in checked(app.run()), open_page(page, f"{setting}=0.83&scaling=none"):
        assert slider_frame(checked(opened.run()))["value"] == 0.83 and "has moved" not in words(opened)


@pytest.mark.parametrize("query", ["", "exact_rate=0.83"])
def test_the_normal_equations_rate_moves_into_range_when_every_listed_rate_diverges(query):
    app = choose(open_page("normal_equation", query), "Scaling", "none")
    limit = sample_problem("houses").scaled("none").alpha_limit
    assert limit / 100 < slider_frame(app)["value"] < limit and "is far too large" in words(app)
    assert "far too small" in words(choose(app, "Scaling", "zscore"))


def test_rates_that_work_take_a_links_slider_with_them():
    app = press(open_page("rates", "scaling=none&try_rate=0.5"), "Use rates that work")
    assert slider_frame(app)["value"] < 7.9e-7 and "diverged" not in words(app)


def test_the_first_view_names_each_rate_in_place_beside_the_model():
    costs, model = charts(open_page("rates"))
    assert not costs["layout"]["showlegend"]
    assert model["layout"]["yaxis"]["title"]["text"].startswith("Predicted price")


def test_moving_the_slider_redraws_no_chart_and_its_rate_can_be_kept():
    app = open_page("rates", "alphas=0.1,2&try_rate=0.77")
    assert charts(app) == charts(open_page("rates", "alphas=0.1,2"))
    before = headline(app)
    assert press(app, "Keep this rate").text_input("alphas").value == "0.1, 0.77, 2" and headline(app) == before


@pytest.mark.parametrize(
    "query",
    [
        "try_rate=1e300&gap=1",
        "features=size&gap=1&start=1e100,-1e100",
        "try_rate=1e-300&iters=1e12&log_steps=1&from_step=99",
        "features=size&contours=1&start=1e9,-1e9&alphas=1e300",
    ],
)
def test_extreme_links_open(query):
    assert len(charts(open_page("rates", query))) == 2


@pytest.mark.parametrize(
    ("page", "answers"),
    [
        ("rates", ["takes 37 steps", "in 37 steps", "limit", "too slow", "too large", "diverges", "lowest cost 918"]),
        ("scaling", ["97 million", "12 steps", "\N{EM SPACE}lowest"]),
        ("line", ["1,596", "converges", "limit"]),
    ],
)
def test_a_withheld_finding_is_not_sent(page, answers):
    def sent(query):
        app = open_page(page, f"alphas=0.003,0.3,1.1&iters=50&{query}")
        parts = [element.proto.bytes.decode() for element in app.get("bidi_component")]
        return words(app) + re.sub(r'"bytes":"[^"]*"', "", "".join(parts))

    shown, withheld = sent("hide=0"), sent("hide=1")
    assert [answer for answer in answers if answer in shown] == answers
    assert [answer for answer in answers if answer in withheld] == []
