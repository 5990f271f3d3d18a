"""A line's three charts, and the coefficients and poses by which they move."""

import numpy as np
import pytest
from pytest import approx

from linreg import SCALINGS, Problem, compute_cost
from linreg.charts.line import LineCharts, contours, cost_slice, misses, surface
from linreg.charts.motion.line import descent_frames, draggable_line
from linreg.course.line import Guess
from tests.oracles import figures_in, plain_loop, random_problem, scale_by_hand

X, y = random_problem(1, rows=15, features=1)


def at(quadratic, u, v):
    return sum(power * term for power, term in zip([1, u, v, u * u, u * v, v * v], quadratic, strict=True))


@pytest.mark.parametrize("scaling", SCALINGS)
def test_the_charts_show_the_line_its_squares_and_its_tangent(scaling):
    guess, Z = Guess.from_ends(Problem(X, y).scaled(scaling), 0.7, -0.2), scale_by_hand(X, scaling)
    cost = compute_cost(Z, y, [guess.w], guess.b)
    figure = misses(guess)
    across, up = (np.reshape(values, (-1, 6))[:, :5] for values in (figure.data[-2].x, figure.data[-2].y))
    assert np.ptp(across, axis=1) == approx(np.ptp(up, axis=1) * figure.layout.yaxis.scaleratio)  # square on screen
    assert np.mean(np.ptp(up, axis=1) ** 2) / 2 == approx(cost)
    assert (contours(guess).data[-1].x[0], contours(guess).data[-1].y[0]) == (guess.w, guess.b)

    curve, tangent, dot = cost_slice(guess).data
    assert curve.y == approx([compute_cost(Z, y, [w], guess.b) for w in curve.x])
    assert (dot.y[0], tangent.y.mean()) == approx((cost, cost))
    either_side = [compute_cost(Z, y, [w], guess.b) for w in tangent.x]  # a parabola's chord is parallel to it
    assert np.diff(tangent.y) == approx(np.diff(either_side))

    bowl, _, path = surface(guess, guess.descend(guess.scaled.alpha_limit / 3)).data
    for w, b, height in [*zip(bowl.x[7], bowl.y[7], bowl.z[7], strict=True), (path.x[3], path.y[3], path.z[3])]:
        assert compute_cost(Z, y, [w], b) == approx(height)


@pytest.mark.parametrize("scaling", SCALINGS)
@pytest.mark.parametrize("offset", [0, 1e6])
def test_the_coefficients_give_the_drawing_at_any_pose(scaling, offset):
    scaled = Problem(X + offset, y).scaled(scaling)
    charts = LineCharts(scaled, 1.5, with_squares=not offset)
    moving = draggable_line(charts)
    for pose in np.random.default_rng(0).normal(0, 3, (4, 2)):
        guess, (u, v) = Guess.from_ends(scaled, *pose), pose - moving.centre
        drawing = charts.drawing(guess)
        for change in moving.changes:
            for name, values in drawing[change.chart, change.trace].items():
                assert at(change.values[name], u, v) == approx(values, abs=1e-6 * np.nanmax(abs(values)), nan_ok=True)
        shown = [at(readout.value, u, v)[0] for readout in moving.readouts]
        assert shown == approx([guess.cost, guess.w, guess.b], rel=1e-6)
        for handle in moving.handles:  # each goes exactly as far as it is dragged
            for change, place in (handle.across, handle.x), (handle.up, handle.y):
                if any(change):
                    assert at(place, u + change[0], v + change[1]) - at(place, u, v) == approx(1, rel=1e-4)


def test_the_poses_are_the_loops_lines_until_one_flies_off():
    guess, Z = Guess(Problem(X, y).scaled("zscore"), 3.0, -2.0), scale_by_hand(X, "zscore")
    for alpha in 0.3, 1.9, 4, 1e300:
        frames = descent_frames(guess.descend(alpha))
        assert (frames[-1].value < 50) == (alpha > 2)
        for frame in frames[1:6]:
            w, b, _ = plain_loop(Z, y, alpha, frame.value, ([3.0], -2.0))
            assert y.mean() + y.std() * np.array(frame.pose) == approx(w[0] * np.array([Z.min(), Z.max()]) + b)


def test_the_charts_stay_as_they_are_until_the_line_leaves_them():
    scaled = Problem(X, y).scaled("zscore")
    near, other, far = (Guess.from_ends(scaled, *ends) for ends in [(-1, -1), (0.5, 0.2), (40, -90)])
    assert LineCharts.reach_for(near) == LineCharts.reach_for(other) < LineCharts.reach_for(far)
    low, high = contours(far).layout.xaxis.range
    assert low <= far.w <= high


@pytest.mark.parametrize("scaling", SCALINGS)
@pytest.mark.parametrize("share_of_limit", [0.001, 0.4, 1.3])
def test_the_words_at_each_step_give_the_loops_line_in_the_datas_own_units(scaling, share_of_limit):
    scaled, Z = Problem(X, y).scaled(scaling), scale_by_hand(X, scaling)
    alpha, lowest = share_of_limit * scaled.alpha_limit, np.polyfit(X[:, 0], y, 1, full=True)[1][0] / (2 * len(y))
    start, *frames = descent_frames(Guess(scaled, 3.0, -2.0).descend(alpha, 20))
    assert start.headline is None
    for frame in frames:
        w, b, costs = plain_loop(Z, y, alpha, frame.value, ([3.0], -2.0))
        lead, detail = frame.headline
        assert figures_in(lead) == approx([frame.value, costs[-1]], rel=1e-4)
        assert figures_in(detail)[:2] == approx(np.polyfit(X[:, 0], Z @ w + b, 1), rel=1e-3)
        assert ("at the best line" in lead) == (costs[-1] <= 1.0001 * lowest)
    assert ("diverges" in lead) == (share_of_limit > 1)
    assert ("not finished" in lead) == (share_of_limit < 1 and costs[-1] > 1.0001 * lowest)
