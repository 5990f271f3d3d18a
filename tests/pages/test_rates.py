import pytest

from tests.app import charts, checked, open_page, press, words


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("", "0.3 is the fastest of these: it converges in 37 steps.\nThe limit is 1.03: any"),
        ("data=houses", "1 | converged | 918.128 | 68 | the course's pick; zig-zags"),
        ("scaling=none", "the limit is 7.98e-7.\nUnscaled, the large values of 'size (sq ft)'"),
        ("alphas=0.3,1.033&iters=5", "the course's pick; still falling, but diverges later"),
        ("scaling=mean&alphas=2", "bounces for ever"),
        ("data=three_houses", "3 rows cannot fix 5 parameters"),
        ("features=", "There are no features"),
    ],
)
def test_known_figures(query, expected):
    assert expected in words(open_page("rates", query))


def test_a_diverging_run_leaves_through_the_top_without_flattening_the_others():
    chart, _ = charts(open_page("rates", "alphas=0.3,1.05,50"))
    top = chart["layout"]["yaxis"]["range"][1]
    assert top < 1.3 * chart["data"][0]["y"][0]
    assert [trace["y"][-1] for trace in chart["data"][1:3]] == [top, top]


def test_scaling_keeps_the_rates_and_offers_others():
    app = open_page("rates", "alphas=0.1,0.2")
    checked(next(box for box in app.selectbox if box.label == "Scaling").set_value("none").run())
    assert app.text_input("alphas").value == "0.1, 0.2"
    shown = words(press(app, "Use rates that work"))
    assert "3e-7 is the fastest" in shown and "diverged" not in shown


def test_the_first_view_names_each_rate_in_place_and_gives_the_other_limits():
    app = open_page("rates")
    costs, _ = charts(app)
    assert not costs["layout"]["showlegend"] and "converged" in words(app) and "diverged" in words(app)
    assert "(2/m, as in PyTorch and Keras) the limit is 0.516, and for the sum 0.000176" in words(app)


def test_moving_the_slider_redraws_no_chart_and_its_rate_can_be_kept():
    app = open_page("rates", "alphas=0.1,2&try_rate=0.77")
    assert charts(app) == charts(open_page("rates", "alphas=0.1,2"))
    assert press(app, "Keep this rate").text_input("alphas").value == "0.1, 0.77, 2"


@pytest.mark.parametrize("query", ["try_rate=1e300&gap=1", "try_rate=1e-300&iters=1e12&log_steps=1&from_step=99"])
def test_a_rate_far_off_the_track_opens(query):
    assert len(charts(open_page("rates", query))) == 2
