"""Which learning rates would work, and which is fastest: all read off the spectrum."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from linreg.arrays import Floats
from linreg.descent.closed_form import contraction
from linreg.descent.objective import ScaledProblem
from linreg.descent.optimisers import Plain
from linreg.descent.run import Run
from linreg.descent.setup import Setup
from linreg.descent.sweeping import run_together, sweep
from linreg.limits import MAX_ITERATIONS

SAFE_SHARE = 0.9  # of the limit
_WORKING_RUNGS = 7

Start = tuple[float, ...] | None  # θ, or None for zero


@dataclass(frozen=True, eq=False)
class Valley:
    """Steps to converge against the rate, up to the limit. Steps past 10¹² are infinite."""

    alphas: Floats
    steps: Floats
    best_alpha: float  # to three figures, so that it can be typed
    best_steps: float


def typable(alpha: float) -> float:
    """To three figures. A rate that the app chooses is rounded before it is run, so that typing it repeats the run."""
    return float(f"{alpha:.3g}")


def safe_rate(scaled: ScaledProblem) -> float:
    return typable(SAFE_SHARE * scaled.alpha_limit)


def working_rates(scaled: ScaledProblem) -> tuple[float, ...]:
    """The seven largest rates of the form 1, 3, 10, … that converge on this problem."""
    return ladder(scaled)[:_WORKING_RUNGS]


def ladder(scaled: ScaledProblem) -> tuple[float, ...]:
    """Seven rates of the form 1, 3, 10, … that converge, and the next one, which does not."""
    top = math.floor(math.log10(scaled.alpha_limit))
    rungs = [float(f"{digit}e{power}") for power in range(top - 4, top + 2) for digit in (1, 3)]
    runs = sweep(scaled, rungs, 1)
    working = [run.alpha for run in runs if not run.diverged]
    failing = [run.alpha for run in runs if run.diverged]
    return (*working[-_WORKING_RUNGS:], failing[0])


def slider_rates(scaled: ScaledProblem) -> tuple[float, ...]:
    """Typable rates from a crawl to well past the limit, and closer together where a little changes much."""
    limit = scaled.alpha_limit
    rates = {float(f"{alpha:.2g}") for alpha in limit * np.geomspace(1 / 400, 2.4, 64)}
    rates |= {typable(alpha) for alpha in limit * np.linspace(0.6, 1.1, 21)}
    # A rate between the limit and the limit as it is printed would seem to be on the wrong side.
    low, high = sorted([limit, typable(limit)])
    return tuple(sorted(alpha for alpha in rates if not low <= alpha <= high or math.isclose(alpha, limit)))


def same_but_for_rate(run: Run, alphas: Sequence[float]) -> list[Run]:
    """Plain descent on this run's problem, from its start and for as many steps, at any number of rates."""
    plain = Setup(run.scaled, Plain(), run.alpha, run.num_iters, run.setup.start)
    return run_together([plain.at(float(alpha)) for alpha in alphas])


def fastest_rate(scaled: ScaledProblem, start: Start = None) -> tuple[float, float]:
    """The typable rate that needs the fewest steps, and how many. If none finishes, the one that gets furthest."""
    alphas = _typable_up_to(scaled.alpha_limit)
    log_shares = _log_shares(scaled, start)
    strides = contraction.strides(alphas, scaled.spectrum.curvatures)
    log_factors = 2 * contraction.log_factors(strides).T

    def closest_after(steps: float) -> tuple[float, float]:
        best = int(contraction.gaps(log_shares, log_factors * steps).argmin())
        return float(alphas[best]), float(
            contraction.steps_to_converge(log_shares, strides[[best]], scaled.tolerance)[0]
        )

    # If any rate finishes a step sooner than the best so far, so does the one that is closest by then.
    alpha, steps = closest_after(1)
    while steps > 1:
        rival, rival_steps = closest_after(min(steps - 1, MAX_ITERATIONS))
        if rival_steps == math.inf == steps:
            return rival, math.inf
        if rival_steps >= steps:
            break
        alpha, steps = rival, rival_steps
    return alpha, steps


def valley(scaled: ScaledProblem, start: Start = None, smallest: float = math.inf) -> Valley:
    """For every rate from `smallest` up."""
    limit = scaled.alpha_limit
    best_alpha, best_steps = fastest_rate(scaled, start)
    up_to_half = np.geomspace(min(smallest / limit, 0.1), 0.5, 40)
    towards_the_cliff = 1 - np.geomspace(0.48, 1e-5, 50)
    alphas = np.unique([best_alpha, *limit * up_to_half, *limit * towards_the_cliff])
    strides = contraction.strides(alphas, scaled.spectrum.curvatures)
    steps = contraction.steps_to_converge(_log_shares(scaled, start), strides, scaled.tolerance)
    return Valley(alphas, steps, best_alpha, best_steps)


def _log_shares(scaled: ScaledProblem, start: Start) -> Floats:
    theta = np.zeros(len(scaled.parameter_names)) if start is None else np.array(start)
    return contraction.log_shares(scaled.distances(theta), scaled.spectrum.curvatures)


def _typable_up_to(limit: float) -> Floats:
    """From just under half the limit. Below half, nothing overshoots, so a larger rate is always faster."""
    alphas = _typable_around(math.floor(math.log10(limit)))
    return alphas[(alphas > 0.49 * limit) & (alphas < limit * (1 - 1e-9))]


@cache
def _typable_around(power: int) -> Floats:
    """Every rate of three figures within a factor of ten of this power of ten."""
    return np.array([float(f"{figures}e{last}") for last in (power - 3, power - 2) for figures in range(100, 1000)])
