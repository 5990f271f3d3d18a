"""Which learning rates to suggest, and which is plain descent's fastest."""

import math
from dataclasses import dataclass

import numpy as np

from linreg.arrays import Floats
from linreg.descent.closed_form import contraction
from linreg.descent.objective import ScaledProblem, as_scaled
from linreg.descent.optimisers import Optimiser
from linreg.descent.setup import Setup
from linreg.descent.sweeping import checked_setup
from linreg.limits import MAX_ITERATIONS

SAFE_SHARE = 0.9  # of the limit
USUAL_ADAM_RATE = 0.001  # the default in PyTorch and Keras
_SUGGESTED = 7

Start = tuple[float, ...] | None  # θ, or None for zero


@dataclass(frozen=True, eq=False)
class Valley:
    """Steps to converge against the rate, up to the limit. Steps past 10¹² are infinite."""

    alphas: Floats
    steps: Floats


def typable(alpha: float, figures: int = 3) -> float:
    """A rate that the app chooses is rounded before it is run, so that typing it repeats the run."""
    return float(f"{alpha:.{figures}g}")


def safe_rate(scaled: ScaledProblem) -> float:
    return typable(SAFE_SHARE * scaled.alpha_limit)


def suggested_rates(setup: Setup) -> tuple[float, ...]:
    """Round rates that show how this optimiser behaves.

    Where it has a limit, they are the seven of the form 1, 3, 10, … below it, and the next one. Otherwise they are
    powers of ten, up to one whose first step goes all the way.
    """
    limit = setup.full_batch_limit
    if limit is None:
        top = round(math.log10(setup.longest_distance / _first_step_length(setup.optimiser)))
        return tuple(sorted({USUAL_ADAM_RATE, *(float(f"1e{top - power}") for power in range(_SUGGESTED - 1))}))
    top = math.floor(math.log10(limit))
    round_rates = [float(f"{digit}e{power}") for power in range(top - 4, top + 2) for digit in (1, 3)]
    below = [alpha for alpha in round_rates if alpha < limit * (1 - 1e-12)]
    return (*below[-_SUGGESTED:], round_rates[len(below)])


def working_rates(scaled: ScaledProblem) -> tuple[float, ...]:
    """The suggested rates at which plain descent converges."""
    return suggested_rates(checked_setup(scaled))[:-1]


def slider_rates(setup: Setup) -> tuple[float, ...]:
    """Typable rates from a crawl to a blow-up, closer together near the limit, where a little changes much."""
    limit = setup.limit
    if limit is None:  # every step of every run has to be taken, so there are fewer
        suggested = suggested_rates(setup)
        return tuple(sorted({*suggested, *rates_between(suggested[0], suggested[-1], 31)}))
    rates = {*rates_between(limit / 400, 2.4 * limit, 34), *map(typable, limit * np.linspace(0.6, 1.1, 11))}
    # A rate between the limit and the limit as it is printed would seem to be on the wrong side.
    low, high = sorted([limit, typable(limit)])
    return tuple(sorted(alpha for alpha in rates if not low <= alpha <= high or math.isclose(alpha, limit)))


def rates_between(low: float, high: float, count: int) -> list[float]:
    """Evenly spaced on a log scale, to two figures."""
    return sorted({typable(alpha, 2) for alpha in np.geomspace(low, high, count)})


def fastest_rate(scaled: ScaledProblem, start: Start = None) -> tuple[float, float]:
    """The typable rate that needs the fewest steps, and how many. If none finishes, the one that gets furthest."""
    scaled = as_scaled(scaled)
    return scaled.spectrum.remembered(start, lambda: _search_fastest_rate(scaled, start))


def _search_fastest_rate(scaled: ScaledProblem, start: Start) -> tuple[float, float]:
    alphas = _typable_up_to(scaled.alpha_limit)
    log_shares = _log_shares(scaled, start)
    strides = contraction.strides(alphas, scaled.spectrum.curvatures)
    log_factors = 2 * contraction.log_factors(strides).T

    def closest_after(steps: float) -> tuple[float, float]:
        best = int(contraction.gaps(log_shares, log_factors * steps).argmin())
        (needed,) = contraction.steps_to_converge(log_shares, strides[[best]], scaled.tolerance)
        return float(alphas[best]), float(needed)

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
    best_alpha, _ = fastest_rate(scaled, start)
    up_to_half = np.geomspace(min(smallest / limit, 0.1), 0.5, 40)
    towards_the_cliff = 1 - np.geomspace(0.48, 1e-5, 50)
    alphas = np.unique([best_alpha, *limit * up_to_half, *limit * towards_the_cliff])
    strides = contraction.strides(alphas, scaled.spectrum.curvatures)
    steps = contraction.steps_to_converge(_log_shares(scaled, start), strides, scaled.tolerance)
    return Valley(alphas, steps)


def _first_step_length(optimiser: Optimiser) -> float:
    """At a rate and a gradient of 1. Adam's is 1, and RMSProp's 10."""
    theta, _ = optimiser.step(np.zeros((1, 1)), np.ones((1, 1)), np.ones((1, 1)), optimiser.first_memory)
    return abs(theta.item()) or 1.0


def _log_shares(scaled: ScaledProblem, start: Start) -> Floats:
    theta = np.zeros(len(scaled.parameter_names)) if start is None else np.array(start)
    return scaled.spectrum.log_shares(theta)


def _typable_up_to(limit: float) -> Floats:
    """From just under half the limit. Below half, nothing overshoots, so a larger rate is always faster."""
    power = math.floor(math.log10(limit))
    alphas = np.array([float(f"{figures}e{last}") for last in (power - 3, power - 2) for figures in range(100, 1000)])
    return alphas[(alphas > 0.49 * limit) & (alphas < limit * (1 - 1e-9))]
