"""The charts of runs, held against the plain loop."""

import json

import numpy as np
import plotly.graph_objects as go
import pytest
from pytest import approx

from linreg import SCALINGS, InputError, Problem, charts, compute_cost, sweep
from linreg.charts.figure import MOST_POINTS, WARNING, cloud, cloud_note
from linreg.charts.motion.frames import step_frames
from linreg.descent import Adam, Momentum
from tests.oracles import figures_in, plain_loop, random_problem, sample_problem, scale_by_hand

X, y = random_problem(3, features=1)
ONE = Problem(X, y)
HOUSES = sample_problem("houses")


def texts(figure):
    return [text for trace in figure.data for text in trace.text or ()]


def rings(figure):
    return [
        np.array([pair.split(",") for pair in shape.path[1:-1].split("L")], float) for shape in figure.layout.shapes
    ]


def test_curves_are_the_loops_costs_and_are_named_where_they_are():
    alphas = [0.003, 0.01, 0.03, 0.1, 0.3, 1.1]
    figure = charts.costs(sweep(HOUSES.scaled("zscore"), alphas, 50))
    top = figure.layout.yaxis.range[1]
    for alpha, trace in zip(alphas, figure.data, strict=False):
        costs = plain_loop(scale_by_hand(HOUSES.X, "zscore"), HOUSES.y, alpha, 50)[2]
        shown = len(trace.y) - 1
        assert trace.y[1:-1] == approx(costs[: shown - 1])
        assert trace.y[-1] == approx(min(costs[shown - 1], top))
    assert sorted(texts(figure)) == ["0.003", "0.01", "0.03", "0.1", "0.3 takes 37 steps", "1.1"]
    assert not figure.layout.showlegend
    assert [(trace.line.color == WARNING, trace.line.dash) for trace in figure.data[4:6]] == [
        (False, "solid"),
        (True, "dot"),
    ]


def test_curves_that_lie_together_get_a_legend_and_shapes():
    figure = charts.costs(sweep(ONE.scaled("zscore"), [0.1, 0.1001, 0.1002], 20))
    assert figure.layout.showlegend and len({trace.marker.symbol for trace in figure.data[:3]}) == 3


def test_colours_follow_the_rates_and_not_the_order_given():
    scaled = ONE.scaled("zscore")
    styles = charts.run_styles(sweep(scaled, [0.3, 5, 0.01, 0.1]))
    assert [styles[at] for at in (2, 3, 0, 1)] == charts.run_styles(sweep(scaled, [0.01, 0.1, 0.3, 5]))


@pytest.mark.parametrize("scaling", SCALINGS)
def test_paths_and_contours_are_true_and_the_caption_gives_the_stretch(scaling):
    scaled, Z = ONE.scaled(scaling), scale_by_hand(X, scaling)
    alpha = 0.8 * scaled.alpha_limit
    figure = charts.path(sweep(scaled, [alpha], 20))
    (path,) = (trace for trace in figure.data if trace.meta == "timeline")
    w, b, _ = plain_loop(Z, y, alpha, 20)
    assert (path.x[-1], path.y[-1]) == approx((w[0], b))
    labels = figure.data[0]
    assert len(labels.text) >= 2
    for text, w, b in zip(labels.text, labels.x, labels.y, strict=True):
        assert compute_cost(Z, y, [w], b) == approx(figures_in(text)[0])
    stretch, caption = figure.layout.yaxis.scaleratio, figure.layout.annotations[0].text
    assert figure.layout.yaxis.scaleanchor == "x"
    assert caption == "Equal axes" if stretch == 1 else figures_in(caption) == approx([max(stretch, 1 / stretch)])


def test_a_zscored_bowl_is_drawn_round_and_an_unscaled_one_says_it_is_stretched():
    size = Problem(HOUSES.X[:, :1], HOUSES.y)
    figure = charts.path(sweep(size.scaled("zscore"), [0.1]))
    assert figure.layout.yaxis.scaleratio == 1
    for ring in rings(figure):
        radii = np.hypot(*(ring - size.scaled("zscore").minimum[::-1]).T)
        assert radii == approx(radii[0], rel=1e-3)
    for axis, widest in zip([figure.layout.xaxis, figure.layout.yaxis], 2 * size.scaled().minimum[::-1], strict=True):
        assert axis.range[0] < 0 < widest < axis.range[1]  # the slider's zig-zags stay on the chart
    unscaled = sweep(HOUSES, [1e-7])
    assert "Stretched" in charts.path(unscaled).layout.annotations[0].text
    assert charts.path(unscaled, equal_axes=True).layout.yaxis.scaleratio == 1


@pytest.mark.parametrize("problem", [ONE, HOUSES])
def test_runs_on_other_scalings_and_optimisers_share_a_chart(problem):
    zscored = problem.scaled("zscore")
    runs = [
        *sweep(zscored, [0.3], 40, optimiser=Momentum(0.5)),
        *sweep(zscored, [0.5], 25, optimiser=Adam(), batch_size=8),
        *sweep(problem.scaled("mean"), [1], 10**6),
    ]
    curves = charts.costs(runs, gap=True, log_steps=True).data[:3]
    assert [trace.customdata[-1] for trace in curves] == [40, 25, 10**6]
    assert len({trace.name for trace in curves}) == len({trace.line.color for trace in curves}) == 3
    figure = charts.path(runs, ["a", "b", "c"])
    (converted,) = (trace for trace in figure.data if trace.name == "c")
    assert (converted.x[-1], converted.y[-1]) == approx((figure.data[1].x[0], figure.data[1].y[0]), abs=1e-6)


def test_a_penalised_run_heads_for_its_own_minimum():
    scaled = HOUSES.scaled("zscore").penalised(3000)
    figure = charts.costs(sweep(scaled, [0.3]))
    assert figure.layout.shapes[0].y0 == approx(figure.data[0].y[-1]) != approx(HOUSES.min_cost)


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize(("share", "steps"), [(1e-200, 1), (0.5, 3), (1, 10**12), (1.5, 10**12), (1e200, 1000)])
def test_extreme_runs_are_drawn_on_finite_axes(seed, share, steps):
    X, y = random_problem(seed, rows=2 if seed == 5 else None)
    scaled = Problem(X, y).scaled(SCALINGS[seed % 4])
    runs = sweep(scaled, [share * scaled.alpha_limit], steps)
    figures = [charts.costs(runs, gap=seed % 2 == 1, log_steps=seed > 2, first=steps // 2), charts.costs(runs)]
    figures += [charts.path(runs), charts.valley(runs), charts.weights(runs[0]), charts.agreement(runs[0])]
    for figure in figures:
        assert isinstance(figure, go.Figure)
        for low, high in figure.layout.xaxis.range, figure.layout.yaxis.range:
            assert np.isfinite([low, high]).all() and low != high


def test_users_names_stay_text():
    name = "<b>%{x}$a$"
    runs = sweep(Problem(X, y, [name]).scaled("zscore"), [0.1])
    for figure in charts.costs(runs, [name]), charts.path(runs, [name]), charts.weights(runs[0]):
        written = json.dumps(json.loads(figure.to_json()))
        assert "&lt;b&gt;" in written and "<b>" not in written and "$" not in written


def test_the_wrong_thing_is_refused():
    runs = sweep(ONE, [1e-5])
    for draw in (
        lambda: charts.costs([]),
        lambda: charts.costs(ONE),
        lambda: charts.costs(runs, ["a", "b"]),
        lambda: charts.costs(runs, first=1000),
        lambda: charts.path([*runs, *sweep(HOUSES, [1e-7])]),
        lambda: charts.path(sweep(Problem(np.ones((len(y), 1)), y), [0.1])),
        lambda: charts.valley(sweep(ONE, [1e-5], optimiser=Momentum(0.9))),
        lambda: charts.weights(runs),
    ):
        with pytest.raises(InputError):
            draw()


def test_the_valley_weights_and_agreement_hold_the_modules_figures():
    scaled = HOUSES.scaled("zscore")
    runs = sweep(scaled, [0.3, 0.03], 100)
    assert list(charts.valley(runs).data[1].y) == [runs[1].steps_needed, 37]
    w, b, _ = plain_loop(scale_by_hand(HOUSES.X, "zscore"), HOUSES.y, 0.3, 100)
    assert [trace.y[-1] for trace in charts.weights(runs[0]).data[:5]] == approx([b, *w])
    exact = np.linalg.lstsq(np.column_stack([np.ones(HOUSES.m), HOUSES.X]), HOUSES.y)[0]
    assert charts.agreement(runs[0]).data[0].y[-1] == approx(abs(runs[0].model.parameters / exact - 1).max(), rel=1e-4)


@pytest.mark.parametrize("last", [1, 70, 71, 10**12])
def test_a_player_goes_from_the_start_to_the_last_step_in_few_frames(last):
    steps = [frame.value for frame in step_frames(last)]
    assert steps == sorted({0, *steps, last}) and len(steps) <= 72


def test_rows_are_points_until_there_are_too_many():
    few, many = np.arange(MOST_POINTS), np.arange(MOST_POINTS + 1)
    assert (cloud(few, few)["type"], cloud(many, many)["type"]) == ("scatter", "heatmap")
    assert cloud_note(len(few), len(few)) == "" and "binned" in cloud_note(len(many), 10**6)
