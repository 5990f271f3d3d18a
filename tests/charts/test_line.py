"""A line's three charts, and the coefficients and poses by which they move."""

import numpy as np
import pytest
from pytest import approx

from linreg import SCALINGS, Problem, compute_cost
from linreg.charts.line import Scene, contours, cost_slice, misses, surface
from linreg.charts.motion.line import line_descent_frames, puppet
from linreg.course.line import Guess
from tests.oracles import plain_loop, random_problem, scale_by_hand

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
    scene = Scene.around(Guess.best(scaled))
    moving = puppet(scene)
    for pose in np.random.default_rng(0).normal(0, 3, (4, 2)):
        guess, (u, v) = Guess.from_ends(scaled, *pose), pose - moving.centre
        drawing = scene.drawing(guess)
        for change in moving.changes:
            for name, values in drawing[change.chart, change.trace].items():
                assert at(change.values[name], u, v) == approx(values, abs=1e-6 * np.nanmax(abs(values)), nan_ok=True)
        shown = [at(readout.value, u, v)[0] for readout in moving.readouts]
        assert shown == approx([guess.cost, scaled.min_cost, guess.w, guess.b, guess.slopes[0]], rel=1e-6)
        for handle in moving.handles:  # each goes exactly as far as it is dragged
            for change, place in (handle.across, handle.x), (handle.up, handle.y):
                if any(change):
                    assert at(place, u + change[0], v + change[1]) - at(place, u, v) == approx(1, rel=1e-4)


def test_the_poses_are_the_loops_lines_until_one_flies_off():
    guess, Z = Guess(Problem(X, y).scaled("zscore"), 3.0, -2.0), scale_by_hand(X, "zscore")
    for alpha in 0.3, 1.9, 4, 1e300:
        frames = line_descent_frames(guess.descend(alpha))
        assert ("flies off" in frames[-1].text) == (alpha > 2) == (frames[-1].value < 50)
        for frame in frames[1:6]:
            w, b, _ = plain_loop(Z, y, alpha, frame.value, ([3.0], -2.0))
            assert y.mean() + y.std() * np.array(frame.pose) == approx(w[0] * np.array([Z.min(), Z.max()]) + b)


def test_the_scene_stays_as_it_is_until_the_line_leaves_it():
    scaled = Problem(X, y).scaled("zscore")
    near, other, far = (Guess.from_ends(scaled, *ends) for ends in [(-1, -1), (0.5, 0.2), (40, -90)])
    assert Scene.around(near) == Scene.around(other) != Scene.around(far)
    low, high = contours(far).layout.xaxis.range
    assert low <= far.w <= high
