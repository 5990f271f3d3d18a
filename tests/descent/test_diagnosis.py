import numpy as np
import pytest
from pytest import approx

from linreg import SCALINGS, InputError, Momentum, Problem, compute_cost, normal_equation, sweep
from linreg.arrays import largest
from linreg.course.timing import LoopTime
from linreg.descent import (
    best_run,
    checked_setup,
    course_pick,
    fastest_rate,
    remarks,
    safe_rate,
    suggested_rates,
    valley,
)
from linreg.descent.diagnosis import main_components, slowest_direction
from linreg.descent.landscape import Plane, watched_steps
from linreg.words.rates import limit_text
from tests.oracles import plain_loop, random_problem, sample_problem, scale_by_hand


@pytest.fixture(scope="module")
def houses():
    return sample_problem("houses")


def test_fastest_and_course_pick_can_differ(houses):
    runs = sweep(houses.scaled("zscore"), [0.03, 0.3, 1, 3])
    assert (best_run(runs).alpha, course_pick(runs).alpha) == (0.3, 1)
    assert best_run(runs[-1:]) is course_pick(runs[-1:]) is None


def test_course_pick_may_diverge_later(houses):
    pick = course_pick(sweep(houses.scaled("zscore"), [0.3, 1.033], 5))
    assert (pick.alpha, pick.verdict) == (1.033, "diverged")


@pytest.mark.parametrize("scaling", SCALINGS)
def test_suggested_rates_straddle_the_limit(houses, scaling):
    rates = suggested_rates(checked_setup(houses.scaled(scaling)))
    assert [run.diverged for run in sweep(houses.scaled(scaling), rates)] == [False] * 7 + [True]
    assert {f"{rate:.3e}"[:5] for rate in rates} == {"1.000", "3.000"}


def test_limit_gains_digits_when_a_rate_is_near_it(houses):
    scaled = houses.scaled("zscore")
    assert (limit_text(scaled.alpha_limit, [1]), limit_text(scaled.alpha_limit, [1.031])) == ("1.03", "1.032")


def test_what_sets_the_limit_and_what_is_slow(houses):
    (run,) = sweep(houses.scaled("none"), [1e-7])
    assert [name for name, _ in main_components(run.scaled, 0)] == ["size (sq ft)"]
    assert main_components(run.scaled, slowest_direction(run))[0][0] == "the intercept"


@pytest.mark.parametrize("seed", range(6))
def test_no_rate_beats_the_valleys_best(seed):
    scaled = Problem(*random_problem(seed)).scaled("zscore")
    found, (best_alpha, best_steps) = valley(scaled), fastest_rate(scaled)
    assert sweep(scaled, [best_alpha])[0].steps_needed == best_steps == found.steps[found.alphas == best_alpha][0]
    others = [sweep(scaled, [alpha])[0].steps_needed for alpha in scaled.alpha_limit * np.linspace(0.05, 0.995, 60)]
    assert best_steps <= 1.01 * min(others) + 1


def test_one_feature_plane_is_w_and_b():
    X, y = random_problem(0, features=1)
    (run,) = sweep(Problem(X, y).scaled("max"), [0.5], 9, start=([2.0], -1.0))
    plane, Z = Plane.of(run), scale_by_hand(X, "max")
    assert plane.path(run, [0, 9]).T.ravel() == approx(
        [2, -1, *np.append(*plain_loop(Z, y, 0.5, 9, ([2.0], -1.0))[:2])]
    )
    for cost in plane.round_costs(np.array([0.123, 45.6])):
        ring = plane.ring(cost)
        assert [compute_cost(Z, y, [w], b) for w, b in ring.T] == approx([cost] * ring.shape[1])


def test_shadow_is_the_loops_path_projected(houses):
    (run,) = sweep(houses.scaled("zscore"), [0.9], 3)
    plane = Plane.of(run)
    w, b, _ = plain_loop(scale_by_hand(houses.X, "zscore"), houses.y, 0.9, 3)
    offset = np.append(b, w) - run.scaled.theta_of(normal_equation(houses))
    assert plane.path(run, [3]).ravel() == approx(offset @ run.scaled.spectrum.directions[:, plane.directions])


@pytest.mark.parametrize("last", [1, 70, 71, 100, 1000, 10**12])
def test_watched_steps_keep_the_zigzag(last):
    steps = watched_steps(last)
    assert (steps[0], steps[-1]) == (0, last)
    assert (np.diff(steps) > 0).all() and (np.diff(steps)[:-1] % 2 == 1).all()


def test_a_flat_direction_with_nowhere_to_go_is_not_the_slow_one():
    X = np.array([[3, 0.01], [3, -0.01], [-3, 0.01], [-3, -0.01]])
    (run,) = sweep(Problem(X, 5 + X[:, 0]).scaled("none"), [0.1])
    assert main_components(run.scaled, slowest_direction(run))[0][0] == "the intercept"
    assert run.scaled.elongation == approx(300)
    assert safe_rate(run.scaled) == 0.2


def test_loop_time_extrapolates_by_the_step():
    assert LoopTime(steps=50, seconds=2.0).for_steps(1000) == 40


def test_largest_values_come_first():
    assert largest(np.array([3.0, 9, 1, 7]), 3).tolist() == [1, 3, 0]


def test_what_speaks_of_plain_descent_refuses_other_runs(houses):
    runs = sweep(houses.scaled("zscore"), [0.1], optimiser=Momentum(0.9))
    for question in course_pick, remarks:
        with pytest.raises(InputError, match="plain descent"):
            question(runs)
