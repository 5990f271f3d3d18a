"""The search for an optimiser's best settings. Each is rounded before it is tried, so typing it repeats the run."""

import math
from dataclasses import replace
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from linreg.descent.objective import ScaledProblem
from linreg.descent.optimisers import Momentum, Optimiser
from linreg.descent.ranking import known_steps
from linreg.descent.rates import fastest_rate, rates_between
from linreg.descent.run import Run
from linreg.descent.search.momentum_steps import fastest_pair
from linreg.descent.setup import Setup
from linreg.descent.sweeping import at_each_rate, checked_setup, run_together
from linreg.least_squares import LeastSquares

RATES_TRIED = 32


def best_rate(
    scaled: ScaledProblem | LeastSquares,
    num_iters: int = 1000,
    start: tuple[ArrayLike, float] | None = None,
    optimiser: Optimiser | None = None,
    batch_size: int | None = None,
    schedule: str = "constant",
    seed: int = 0,
) -> Run:
    """`sweep`'s run at the best rate that a search finds for these settings."""
    setup = checked_setup(scaled, num_iters, start, optimiser, batch_size, schedule, seed)
    if setup.is_stepped:
        return _steadily_best(setup)
    if isinstance(setup.optimiser, Momentum):
        alpha, _ = fastest_pair(setup, setup.optimiser.beta)
    else:
        alpha, _ = fastest_rate(setup.scaled, setup.start)
    return run_together([replace(setup, alpha=alpha)])[0]


def best_pair(
    scaled: ScaledProblem | LeastSquares,
    num_iters: int = 1000,
    start: tuple[ArrayLike, float] | None = None,
    kind: type[Momentum] = Momentum,
) -> Run:
    """The run of Momentum or Nesterov at the α and β that need the fewest steps of those that a search tries."""
    setup = checked_setup(scaled, num_iters, start, kind(0))
    alpha, beta = fastest_pair(setup)
    plain_alpha, _ = fastest_rate(setup.scaled, setup.start)
    (with_none,) = run_together([replace(setup, alpha=plain_alpha)])
    (found,) = run_together([replace(setup, alpha=alpha, optimiser=kind(beta))])
    return with_none if known_steps(with_none) <= known_steps(found) and known_steps(with_none) < math.inf else found


def rates_to_try(setup: Setup) -> list[float]:
    return rates_between(*_rate_range(setup), RATES_TRIED)


def _rate_range(setup: Setup) -> tuple[float, float]:
    scaled = setup.scaled
    curvatures = scaled.spectrum.curvatures
    if limit := setup.full_batch_limit:
        return limit / max(10 * setup.num_iters, 1000), 2 * limit  # a rate that decays may start above the limit
    # The rate is a length here. The shortest that matters is the way to the lowest point straight downhill.
    slopes = scaled.distances(np.array(setup.start)) * curvatures
    longest = setup.longest_distance
    if not slopes.any():
        return longest / 1e6, longest
    downhill = slopes / np.linalg.norm(slopes)
    shortest = min(float(np.linalg.norm(slopes) / (downhill**2 @ curvatures)), longest)
    return shortest / (10 * setup.num_iters), min(10 * longest, 1e6 * shortest)


def _steadily_best(setup: Setup) -> Run:
    """Each rate is marked as the worst of itself and its two neighbours, since one alone can be a fluke.

    The mark is the worst gap over the last tenth; among rates that keep that within the tolerance, the steps needed.
    """
    runs = at_each_rate(setup, rates_to_try(setup))
    trios = ((below, run, above) for (below, run), (_, above) in pairwise(pairwise(runs)))
    _, best, _ = min(trios, key=lambda trio: (max(map(_mark, trio)), _mark(trio[1])))
    return best


def _mark(run: Run) -> tuple[float, float]:
    """Lower is better."""
    tolerance = run.scaled.tolerance
    return (tolerance, known_steps(run)) if run.late_gap <= tolerance else (run.late_gap, math.inf)
