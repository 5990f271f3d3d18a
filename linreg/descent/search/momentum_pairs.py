"""Momentum's steps to converge for many pairs of α and β at once, and the search for the best pair."""

import math

import numpy as np

from linreg.arrays import Floats
from linreg.descent.closed_form.momentum import Envelope, enough_steps
from linreg.descent.optimisers import MAX_BETA, Momentum
from linreg.descent.rates import typable
from linreg.descent.setup import Setup
from linreg.descent.sweeping import momentum_recurrence
from linreg.limits import MAX_ITERATIONS, check_room

_POINTS = 15  # along each side of a search's grid
_ZOOMS = 3
_CELLS_AT_ONCE = 20_000  # pairs × directions
_BYTES_FOR_A_CELL = 400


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


def fastest_pair(setup: Setup, beta: float | None = None) -> tuple[float, float]:
    """The best α and β, or the best α for a given β. Neither depends on how many steps a run takes."""
    return setup.scaled.spectrum.remembered((type(setup.optimiser), setup.start, beta), lambda: _search(setup, beta))


def _search(setup: Setup, beta: float | None) -> tuple[float, float]:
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
