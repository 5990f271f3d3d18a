"""A stepped run's verdict rests neither on where it starts nor on how it is rounded."""

import numpy as np
import pytest

from linreg import Adam, Momentum, Plain, Problem, RMSProp, best_rate, sample, sweep
from linreg.descent import at_each_rate, checked_setup
from linreg.descent.search.best_settings import rates_to_try
from tests.descent.loops import Loop
from tests.oracles import random_problem


def test_batches_that_start_near_the_minimum_hover():
    houses = sample("houses")
    scaled = Problem(houses["size (sq ft)"], houses["price ($1000s)"]).scaled()
    for seed in range(5):
        (run,) = sweep(scaled, [0.01], 1000, ([56], 180), batch_size=8, seed=seed)
        assert run.verdict == "hovering"


@pytest.mark.parametrize("seed", range(6))
def test_divergence_is_that_of_a_long_loop_from_any_start(seed):
    """The target is centred and hardly predicted, so zero is next to the minimum until 10 is added."""
    rng = np.random.default_rng(seed)
    X, y = rng.normal(size=(120, 1 + seed % 3)), rng.normal(size=120)
    y -= y.mean()
    optimiser, size = [(Plain(), 1), (Plain(), 8), (Momentum(0.5), 4)][seed // 2]
    alphas, met = [0.01, 0.05, 0.2, 3], set()
    for shift in 0, 10:
        scaled, loop = Problem(X, y + shift).scaled(), Loop(X, y + shift)
        for start in None, (loop.minimum[1:], loop.minimum[0]):
            for run in sweep(scaled, alphas, 1000, start, optimiser, size, seed=seed):
                is_bounded = loop.gaps(run, 2000).max() < 1e4
                assert run.diverged != is_bounded
                assert run.diverged or run.alpha == 0.01 or run.verdict == "hovering"
                met.add(run.diverged)
    assert met == {True, False}


def test_a_slow_blow_up_is_not_taken_for_noise():
    X, y = random_problem(0, rows=400)
    scaled, loop = Problem(X, y).scaled(), Loop(X, y)
    for start in None, (loop.minimum[1:], loop.minimum[0]):
        steady, growing = sweep(scaled, scaled.alpha_limit * np.array([0.9, 1.02]), 200, start, batch_size=200)
        assert growing.diverged and growing.final_cost < 1e12 * loop.least < loop.gaps(growing, 3000)[-1]
        assert not steady.diverged and loop.gaps(steady, 3000)[-1] < loop.least


def test_rmsprop_does_not_rest_on_the_minimum_by_luck():
    cars = sample("cars").dropna()
    X, y = cars.filter(like="power").to_numpy(), cars.iloc[:, -1].to_numpy()
    scaled, loop = Problem(X, y).scaled(), Loop(X, y)
    assert sweep(scaled, [120], 500, optimiser=RMSProp())[0].verdict == "hovering"
    found = best_rate(scaled, 500, optimiser=RMSProp())
    assert loop.gaps(found)[250:].min() < 0.001 * loop.least and loop.gaps(found)[-50:].max() < 0.01 * loop.least


@pytest.mark.parametrize(
    ("optimiser", "steps", "schedule"),
    [(RMSProp(), 500, "constant"), (RMSProp(), 600, "inverse"), (RMSProp(), 400, "cosine"), (Adam(), 3000, "constant")],
)
def test_what_is_called_converged_converges_in_the_plain_loop(optimiser, steps, schedule):
    verdicts = set()
    for seed in range(1 if steps > 1000 else 3):
        X, y = random_problem(seed, features=1 + seed)
        setup, loop = checked_setup(Problem(X, y).scaled(), steps, None, optimiser, None, schedule), Loop(X, y)
        for run in at_each_rate(setup, rates_to_try(setup)[::2]):
            verdicts.add(run.verdict)
            if run.verdict == "converged":
                assert loop.stays_from(loop.gaps(run)) == pytest.approx(run.steps_needed, abs=0.1 * steps)
                assert loop.gaps(run)[-1] <= loop.tolerance
    assert "converged" in verdicts and "diverged" not in verdicts


def test_a_run_that_blows_up_before_its_rate_decays_has_diverged():
    scaled = Problem(*random_problem(1)).scaled()
    (run,) = sweep(scaled, [1.5 * scaled.alpha_limit], 400, schedule="cosine")
    assert run.costs.max() > 1e30 and run.final_cost < run.initial_cost and run.verdict == "diverged"
