"""The slider's run among the others, and its model, held against the plain loop."""

from collections import defaultdict

import numpy as np
import pytest
from pytest import approx

from linreg import SCALINGS, Adam, InputError, Momentum, Problem, charts, explain, sweep
from linreg.charts.motion import COSTS, MODEL, PATHS, CostView, RateCharts, rate_marks, rate_zones, without_answers
from linreg.charts.one_run import MOVING_ROWS
from tests.oracles import figures_in, plain_loop, random_problem, sample_problem, scale_by_hand, steps_by_loop


def changed(frame, chart, trace=-1):
    own = [change.values for change in frame.changes if (change.chart, change.trace) == (chart, trace)]
    return {name: value for values in own for name, value in values.items()}


def test_each_frame_is_that_rates_curve_and_path():
    X, y = random_problem(3, features=1)
    scaled, Z, start = Problem(X, y).scaled("max"), scale_by_hand(X, "max"), ([2.0], -1.0)
    pictures = RateCharts(sweep(scaled, [0.1], 15, start), CostView(), PATHS)
    for frame in pictures.slider_frames(pictures.rates):
        curve, path = changed(frame, COSTS), changed(frame, PATHS)
        assert curve["y"][1:-1] == approx(plain_loop(Z, y, frame.value, 15, start)[2][: len(curve["y"]) - 2])
        w, b, _ = plain_loop(Z, y, frame.value, 1, start)
        assert (path["x"][1], path["y"][1]) == approx((w[0], b))
        assert (curve["line.dash"] == "dot") == (frame.value >= scaled.alpha_limit)
    zigzag, diverges = rate_zones(pictures.setup)
    assert [run.zigzags for run in sweep(scaled, [0.999 * zigzag.low, 1.001 * zigzag.low])] == [False, True]
    assert zigzag.high == diverges.low == rate_marks(pictures.setup, pictures.rates)[-1].value == scaled.alpha_limit


def test_the_headline_the_star_and_the_table_agree_with_the_loop_at_every_stop():
    houses, listed = sample_problem("houses"), [0.01, 0.3, 1.1]
    pictures = RateCharts(sweep(houses.scaled("zscore"), listed, 50), CostView())
    with np.errstate(all="ignore"):
        needed = steps_by_loop(scale_by_hand(houses.X, "zscore"), houses.y, pictures.rates, 50)
    for frame, steps in zip(pictures.slider_frames(pictures.rates), needed, strict=True):
        wins = steps < 37  # no stop ties with 0.3
        *rates, fewest = figures_in(frame.headline[0])
        assert (frame.value if wins else 0.3) in rates and fewest == min(steps, 37)
        assert (changed(frame, COSTS, -3)["x"][0] == steps) == wins
        assert figures_in(*changed(frame, COSTS, -3)["text"]) == ([frame.value, steps] if wins else [])
        assert changed(frame, COSTS, -2)["visible"] != wins
        assert (changed(frame, COSTS, -4)["marker.symbol"] == "star") != wins
        assert figures_in(*changed(frame, COSTS, -2)["text"]) == ([] if frame.value in listed else [frame.value])
        assert (frame.cells[1:3] == ["converged", f"{steps:.0f}"]) == (steps <= 50)
    assert pictures.figures[COSTS]["data"][-4]["text"] == ["0.3 takes 37 steps"]


@pytest.mark.parametrize("optimiser", [None, Momentum(0.9), Adam()])
@pytest.mark.parametrize("scaling", ["zscore", "none"])
def test_frames_that_share_their_work_equal_frames_that_are_worked_out_alone(scaling, optimiser):
    scaled, earlier = sample_problem("houses").scaled(scaling), defaultdict(dict)
    lists = [0.1], [0.001, 0.3], [0.001, 0.3], [0.3, 1.001], [0.002, 0.9, 3], [1.5, 3]
    for index, shares in enumerate(lists):
        runs = sweep(scaled, [share * scaled.alpha_limit for share in shares], 20, optimiser=optimiser)
        pictures = RateCharts(runs, CostView(gap=index == 2), PATHS if index == 4 else MODEL)
        for frame in pictures.slider_frames(pictures.rates, earlier.__getitem__)[::-3]:
            finding = explain(pictures.with_run(pictures.run_at(frame.value)))
            assert frame.headline == (finding.lead, finding.detail)
            assert repr(frame) == repr(pictures.slider_frames([frame.value])[0])
    assert len(earlier) < 3 * len(lists)


@pytest.mark.parametrize("scaling", SCALINGS)
@pytest.mark.parametrize("features", [1, 3])
def test_the_model_is_the_loops_under_the_slider_and_the_player(scaling, features):
    X, y = random_problem(5, rows=30, features=features)
    scaled, Z = Problem(X, y).scaled(scaling), scale_by_hand(X, scaling)
    pictures = RateCharts(sweep(scaled, [scaled.alpha_limit / 5], 9), CostView())
    across, alpha = X[:, 0] if features == 1 else y, scaled.alpha_limit / 2
    rows = [list(across).index(x) for x in pictures.figures[MODEL]["data"][-1]["x"]]
    assert set(rows) == ({across.argmin(), across.argmax()} if features == 1 else set(range(30)))
    frames = [*pictures.player_frames(pictures.run_at(alpha))[1:], *pictures.slider_frames([alpha])]
    for frame, step in zip(frames, [*range(1, 10), 9], strict=True):
        w, b, _ = plain_loop(Z, y, alpha, step)
        assert changed(frame, MODEL)["y"] == approx((Z @ w + b)[rows])
        assert figures_in(changed(frame, MODEL, -2)["text"][0]) == [alpha, step]


def test_the_model_of_a_long_table_and_of_a_run_that_blows_up():
    good, bad = sweep(sample_problem("houses").scaled("zscore"), [0.3, 50], 10_000)
    assert len(charts.fitted(good).data[-1].y) == MOVING_ROWS
    assert ["off the chart" in charts.fitted(run).data[-2].text[1] for run in (good, bad)] == [False, True]
    with pytest.raises(InputError, match="one run"):
        charts.fitted([good])


def test_withheld_frames_give_the_rate_and_no_verdict():
    pictures = RateCharts(sweep(sample_problem("houses").scaled("zscore"), [0.3], 50), CostView())
    for frame in without_answers(pictures.slider_frames([0.83, 1.04])):
        assert figures_in(frame.text) == [frame.value] and "x" not in changed(frame, COSTS, -3)
        assert changed(frame, COSTS)["line.dash"] == "solid" and changed(frame, COSTS, -2)["visible"]
        assert changed(frame, COSTS, -4) == {"visible": True}  # the winner keeps its name, like any other curve
    shown = str(without_answers(pictures.figures[COSTS]))
    assert "37 steps" not in shown and "lowest cost" not in shown
