"""The search for an optimiser's best settings. Each is rounded before it is tried, so typing it repeats the run."""

import math
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from linreg.arrays import Floats
from linreg.descent import stepping
from linreg.descent.closed_form.momentum import Envelope, enough_steps
from linreg.descent.history import CostHistory
from linreg.descent.objective import ScaledProblem
from linreg.descent.optimisers import MAX_BETA, Momentum, Optimiser
from linreg.descent.ranking import known_steps
from linreg.descent.rates import fastest_rate, rates_between, typable
from linreg.descent.run import Run
from linreg.descent.setup import Setup
from linreg.descent.sweeping import checked_setup, momentum_recurrence, run_alone
from linreg.errors import InputError
from linreg.least_squares import LeastSquares
from linreg.limits import MAX_ITERATIONS, check_room

RATES_TRIED = 32
_STEPPED_BETAS = 8
_POINTS = 15  # along each side of a search's grid
_ZOOMS = 3
_CELLS_AT_ONCE = 20_000  # pairs × directions
_BYTES_FOR_A_CELL = 400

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
        return _best_stepped_run(setup)[1]
    if isinstance(setup.optimiser, Momentum):
        alpha, _ = _fastest_pair(setup, setup.optimiser.beta)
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
        searches = (_best_stepped_run(replace(setup, optimiser=kind(beta))) for beta in betas)
        return min(searches, key=lambda search: search[0])[1]
    alpha, beta = _fastest_pair(setup)
    found = run_alone(replace(setup, alpha=alpha, optimiser=kind(beta)))
    with_none = run_alone(setup.at(fastest_rate(setup.scaled, setup.start)[0]))
    return with_none if known_steps(with_none) <= known_steps(found) and known_steps(with_none) < math.inf else found


def rates_to_try(setup: Setup) -> list[float]:
    scaled = setup.scaled
    curvatures = scaled.spectrum.curvatures
    if limit := setup.full_batch_limit:  # a rate that decays may start above the limit
        return rates_between(limit / max(10 * setup.num_iters, 1000), 2 * limit, RATES_TRIED)
    # The rate is a length here. The shortest that matters is the way to the lowest point straight downhill.
    slopes = scaled.distances(np.array(setup.start)) * curvatures
    longest = setup.longest_distance
    if not slopes.any():
        return rates_between(longest / 1e6, longest, RATES_TRIED)
    downhill = slopes / np.linalg.norm(slopes)
    shortest = min(float(np.linalg.norm(slopes) / (downhill**2 @ curvatures)), longest)
    return rates_between(shortest / (10 * setup.num_iters), min(10 * longest, 1e6 * shortest), RATES_TRIED)


def _best_stepped_run(setup: Setup) -> tuple[Score, Run]:
    """The best score and its run. A rate scores as the worst of itself and its neighbours, so no fluke can win."""
    stepping.check_work(setup, 1)
    setups = [setup.at(alpha) for alpha in rates_to_try(setup)]
    # Short runs are recorded whole. Long ones keep only their costs, and the best of them is run again.
    is_short = len(setups) <= stepping.most_runs_to_record(setup)
    at_once = min(len(setups), stepping.most_runs(setup))
    stepping.check_room_to_step(setup, at_once, kept=len(setups) if is_short else 0)
    thetas = stepping.room_for_thetas(setups) if is_short else []
    histories: list[CostHistory] = []
    for first in range(0, len(setups), at_once):
        histories += stepping.costs_of(setups[first : first + at_once], thetas)
    scores = list(map(_score, histories))
    best = min(range(1, len(setups) - 1), key=lambda at: (max(scores[at - 1 : at + 2]), scores[at]))
    run = Run(setups[best], *stepping.judged([histories[best]], [thetas[best]])) if thetas else run_alone(setups[best])
    return max(scores[best - 1 : best + 2]), run


def _score(history: CostHistory) -> Score:
    """The late gap; among rates that keep that within the tolerance, the steps needed. Lower is better."""
    late_gap, tolerance = math.inf if history.blows_up else history.late_gap, history.setup.scaled.tolerance
    return (tolerance, history.stays_converged_from) if late_gap <= tolerance else (late_gap, math.inf)


# Momentum and Nesterov have a closed form, so thousands of pairs of α and β can be tried at once.


def steps_and_ceilings(setup: Setup, alphas: Floats, betas: Floats) -> tuple[Floats, Floats]:
    """For each pair: enough steps to converge and, to break ties, the ceiling over its gap by then."""
    scaled, curvatures = setup.scaled, setup.scaled.spectrum.curvatures
    at_once = min(_CELLS_AT_ONCE // len(curvatures), len(alphas))
    check_room(at_once * len(curvatures) * _BYTES_FOR_A_CELL, "trying momentum's settings", "Use fewer features")
    log_shares = scaled.spectrum.log_shares(np.array(setup.start))
    steps, ceilings = np.empty(len(alphas)), np.empty(len(alphas))
    for first in range(0, len(alphas), at_once):
        some = slice(first, first + at_once)
        recurrence = momentum_recurrence(setup, alphas[some], betas[some])
        steps[some] = enough_steps(recurrence, log_shares, scaled.tolerance)
        ceiling = Envelope(recurrence, log_shares).at(np.minimum(steps[some], MAX_ITERATIONS))
        ceilings[some] = np.where(recurrence.margin[:, 0] > 0, ceiling, np.inf)
    return steps, ceilings


def rate_limits(setup: Setup, betas: Floats) -> Floats:
    steepest, kind = float(setup.scaled.spectrum.curvatures[0]), type(setup.optimiser)
    assert issubclass(kind, Momentum)
    return np.array([kind(beta).rate_limit(steepest) for beta in betas.tolist()])


def beta_with_nines(nines: float) -> float:
    """0.9 for 1, 0.99 for 2 and so on, with two figures of 1 − β."""
    return round(1 - 10.0**-nines, math.floor(nines) + 2)


def most_nines(setup: Setup) -> float:
    """The best β is near 1 − 4 / elongation, so this leaves room beyond it."""
    return min(math.log10(setup.scaled.elongation) + 0.7, -math.log10(1 - MAX_BETA))


def _fastest_pair(setup: Setup, beta: float | None = None) -> tuple[float, float]:
    """The best α and β, or the best α for a given β. Neither depends on how many steps a run takes."""
    question = type(setup.optimiser), setup.start, beta
    return setup.scaled.spectrum.remembered(question, lambda: _search_pairs(setup, beta))


def _search_pairs(setup: Setup, beta: float | None) -> tuple[float, float]:
    """On a grid that closes in on its best point.

    The rate is spaced by its odds, α / (limit − α), which gives close points both near 0 and near the limit.
    """
    nines = np.linspace(0, most_nines(setup), _POINTS)
    log_odds = np.linspace(-1.5, 2.7, _POINTS) if beta is None else np.linspace(-7, 2.7, _POINTS**2 // 2)
    found = []
    for _ in range(_ZOOMS):
        betas = np.array([beta_with_nines(each) for each in nines] if beta is None else [beta])
        alphas = np.outer(rate_limits(setup, betas), 1 / (1 + 10**-log_odds))
        alphas = np.array([typable(alpha) for alpha in alphas.ravel().tolist()])
        betas = np.repeat(betas, len(log_odds))
        steps, ceilings = steps_and_ceilings(setup, alphas, betas)
        best = int(np.lexsort((ceilings, steps))[0])
        found.append((steps[best], ceilings[best], float(alphas[best]), float(betas[best])))
        row, column = divmod(best, len(log_odds))
        nines, log_odds = _around(nines, row), _around(log_odds, column)
    return min(found)[2:]


def _around(grid: Floats, index: int) -> Floats:
    """As many points, within two of this one."""
    return np.linspace(grid[max(index - 2, 0)], grid[min(index + 2, len(grid) - 1)], len(grid))
