"""The search for an optimiser's best settings. Each is rounded before it is tried, so typing it repeats the run."""

import math
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from linreg.arrays import Floats
from linreg.descent.history import blows_up, late_steps, stays_converged_from
from linreg.descent.objective import ScaledProblem
from linreg.descent.optimisers import Momentum, Optimiser
from linreg.descent.ranking import known_steps
from linreg.descent.rates import fastest_rate, rates_between
from linreg.descent.run import Run
from linreg.descent.search.momentum_pairs import beta_with_nines, fastest_pair, most_nines
from linreg.descent.setup import Setup
from linreg.descent.stepping import check_room_to_step, check_work, gaps_of, most_runs
from linreg.descent.sweeping import checked_setup, run_alone
from linreg.errors import InputError
from linreg.least_squares import LeastSquares

RATES_TRIED = 32
_STEPPED_BETAS = 8

Score = tuple[float, float]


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
        alpha = _best_stepped_rate(setup)[1]
    elif isinstance(setup.optimiser, Momentum):
        alpha, _ = fastest_pair(setup, setup.optimiser.beta)
    else:
        alpha, _ = fastest_rate(setup.scaled, setup.start)
    return run_alone(setup.at(alpha))


def best_pair(
    scaled: ScaledProblem | LeastSquares,
    num_iters: int = 1000,
    start: tuple[ArrayLike, float] | None = None,
    kind: type[Momentum] = Momentum,
) -> Run:
    """The run of this kind of momentum at the best α and β that a search finds."""
    if not (isinstance(kind, type) and issubclass(kind, Momentum)):
        raise InputError(f"The kind must be linreg.Momentum, linreg.Nesterov or a subclass, but got {kind!r}.")
    setup = checked_setup(scaled, num_iters, start, kind(0))
    if setup.is_stepped:  # a subclass has a rule of its own, which the closed form does not know
        betas = [beta_with_nines(nines) for nines in np.linspace(0, most_nines(setup), _STEPPED_BETAS).tolist()]
        (_, alpha), beta = min((_best_stepped_rate(replace(setup, optimiser=kind(beta))), beta) for beta in betas)
        return run_alone(replace(setup, alpha=alpha, optimiser=kind(beta)))
    alpha, beta = fastest_pair(setup)
    found = run_alone(replace(setup, alpha=alpha, optimiser=kind(beta)))
    with_none = run_alone(setup.at(fastest_rate(setup.scaled, setup.start)[0]))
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


def _best_stepped_rate(setup: Setup) -> tuple[Score, float]:
    """The best score and its rate. A rate scores as the worst of itself and its neighbours, so no fluke can win."""
    check_work(setup, 1)
    alphas = rates_to_try(setup)
    scores: list[Score] = []
    at_once = min(len(alphas), most_runs(setup))
    check_room_to_step(setup, at_once, kept=0)
    for first in range(0, len(alphas), at_once):
        setups = [setup.at(alpha) for alpha in alphas[first : first + at_once]]
        scores += map(_score, setups, gaps_of(setups))
    best = min(range(1, len(alphas) - 1), key=lambda at: (max(scores[at - 1 : at + 2]), scores[at]))
    return max(scores[best - 1 : best + 2]), alphas[best]


def _score(setup: Setup, gaps: Floats) -> Score:
    """The late gap; among rates that keep that within the tolerance, the steps needed. Lower is better."""
    late_gap = math.inf if blows_up(setup, gaps) else float(gaps[late_steps(setup, gaps)].max())
    tolerance = setup.scaled.tolerance
    return (tolerance, stays_converged_from(setup, gaps)) if late_gap <= tolerance else (late_gap, math.inf)
