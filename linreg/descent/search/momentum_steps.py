"""Steps to converge under momentum, for many pairs of α and β at once."""

import math
from collections.abc import Hashable
from weakref import WeakKeyDictionary

import numpy as np

from linreg.arrays import Floats
from linreg.descent.closed_form import contraction
from linreg.descent.closed_form.momentum_recurrence import Envelope, MomentumRecurrence, enough_steps
from linreg.descent.optimisers import MAX_BETA, Momentum, Nesterov
from linreg.descent.rates import typable
from linreg.descent.setup import Setup
from linreg.least_squares import LeastSquares
from linreg.limits import MAX_ITERATIONS

_POINTS = 15  # along each side of a search's grid
_ZOOMS = 3

_FASTEST: WeakKeyDictionary[LeastSquares, dict[Hashable, tuple[float, float]]] = WeakKeyDictionary()
_MOST_KEPT = 100  # for each problem


def steps_at_most(setup: Setup, alphas: Floats, betas: Floats) -> Floats:
    """For each pair, with the setup's kind of momentum."""
    return enough_steps(*_swings(setup, alphas, betas), setup.scaled.tolerance)


def limits(setup: Setup, betas: Floats) -> Floats:
    steepest, kind = float(setup.scaled.spectrum.curvatures[0]), type(setup.optimiser)
    assert issubclass(kind, Momentum)
    return np.array([kind(beta).rate_limit(steepest) for beta in betas.tolist()])


def beta_of(nines: float) -> float:
    """0.9 for 1, 0.99 for 2 and so on, with two figures of 1 − β."""
    return round(1 - 10.0**-nines, math.floor(nines) + 2)


def most_nines(setup: Setup) -> float:
    """The best β is near 1 − 4 / elongation, so this leaves room beyond it."""
    return min(math.log10(setup.scaled.elongation) + 0.7, -math.log10(1 - MAX_BETA))


def fastest_pair(setup: Setup, beta: float | None = None) -> tuple[float, float]:
    """The best α and β; or the best α for a given β. Neither depends on how many steps a run takes."""
    known = _FASTEST.setdefault(setup.scaled.problem, {})
    key = setup.scaled.scaling, setup.scaled.penalty, type(setup.optimiser), setup.start, beta
    if pair := known.get(key):
        return pair
    if len(known) >= _MOST_KEPT:
        known.clear()
    pair = known[key] = _search(setup, beta)
    return pair


def _search(setup: Setup, beta: float | None) -> tuple[float, float]:
    """On a grid that closes in on its best point.

    The rate is spaced by its odds, α / (limit − α), which is fine both near 0 and near the cliff.
    """
    nines = np.linspace(0, most_nines(setup), _POINTS)
    log_odds = np.linspace(-1.5, 2.7, _POINTS) if beta is None else np.linspace(-7, 2.7, _POINTS**2 // 2)
    found = []
    for _ in range(_ZOOMS):
        betas = np.array([beta_of(each) for each in nines] if beta is None else [beta])
        alphas = np.outer(limits(setup, betas), 1 / (1 + 10**-log_odds))
        alphas = np.array([typable(alpha) for alpha in alphas.ravel().tolist()])
        betas = np.repeat(betas, len(log_odds))
        steps, ceilings = _ranks(setup, alphas, betas)
        best = int(np.lexsort((ceilings, steps))[0])
        found.append((steps[best], ceilings[best], float(alphas[best]), float(betas[best])))
        row, column = divmod(best, len(log_odds))
        nines, log_odds = _around(nines, row), _around(log_odds, column)
    return min(found)[2:]


def _ranks(setup: Setup, alphas: Floats, betas: Floats) -> tuple[Floats, Floats]:
    """The steps of each pair and, to break ties, the ceiling over its gap by then."""
    swings, log_shares = _swings(setup, alphas, betas)
    steps = enough_steps(swings, log_shares, setup.scaled.tolerance)
    ceilings = Envelope(swings, log_shares).at(np.minimum(steps, MAX_ITERATIONS))
    return steps, np.where(swings.margin[:, 0] > 0, ceilings, np.inf)


def _swings(setup: Setup, alphas: Floats, betas: Floats) -> tuple[MomentumRecurrence, Floats]:
    curvatures = setup.scaled.spectrum.curvatures
    log_shares = contraction.log_shares(setup.scaled.distances(np.array(setup.start)), curvatures)
    return MomentumRecurrence.of(alphas, betas, curvatures, isinstance(setup.optimiser, Nesterov)), log_shares


def _around(grid: Floats, index: int) -> Floats:
    """As many points, within two of this one."""
    return np.linspace(grid[max(index - 2, 0)], grid[min(index + 2, len(grid) - 1)], len(grid))
