"""Momentum and Nesterov without taking their steps."""

from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from linreg.arrays import Floats
from linreg.descent.closed_form import contraction
from linreg.descent.closed_form.momentum_recurrence import MomentumRecurrence, steps_to_stay
from linreg.descent.history import first_rise
from linreg.descent.objective import ScaledProblem
from linreg.descent.optimisers import Momentum, Nesterov

_RISE_SOUGHT_WITHIN = 100_000  # steps
_STEPS_AT_ONCE = 500


class MomentumForm:
    hovers = False

    def __init__(self, scaled: ScaledProblem, optimiser: Momentum, alpha: float, start: Floats) -> None:
        self._scaled, self._start = scaled, start
        curvatures, nesterov = scaled.spectrum.curvatures, isinstance(optimiser, Nesterov)
        self._distances = scaled.distances(start)
        self._log_shares = contraction.log_shares(self._distances, curvatures)
        self._swings = MomentumRecurrence.of(np.array([alpha]), np.array([optimiser.beta]), curvatures, nesterov)

        margin = float(self._swings.margin[0, 0])
        self.zigzags = bool(self._swings.flips[0, 0] and self._swings.log_r[0, 0].imag == 0)
        self.bounces = margin == 0
        self.diverges = margin <= 0

    def gaps_at(self, steps: ArrayLike) -> Floats:
        return self._swings.gaps(self._log_shares, _column(steps))

    def remaining_at(self, steps: ArrayLike) -> Floats:
        k = _column(steps)
        signs = np.where(self._swings.flips & (k % 2 == 1), -1.0, 1.0)
        exponents = np.where(self._distances == 0, 0.0, k * self._swings.log_r.real)  # nothing grows from nothing
        with np.errstate(over="ignore", invalid="ignore"):
            return signs * self._swings.wave(k) * np.exp(exponents) * self._distances

    def theta_at(self, steps: ArrayLike) -> Floats:
        k, swings = _column(steps), self._swings
        with np.errstate(over="ignore", invalid="ignore"):
            # Without flips, 1 − dₖ / d₀ is worked out directly, as a crawl may be too slight to show in dₖ.
            share_travelled = -(np.expm1(k * swings.log_r) + np.exp(k * swings.log_r) * swings.lag(k)).real
            travelled = np.where(
                swings.flips, self._distances - self.remaining_at(steps), share_travelled * self._distances
            )
            return self._start + travelled @ self._scaled.spectrum.directions.T

    def has_converged_by(self, step: int) -> bool:
        return self.steps_needed is not None and self.steps_needed <= step

    @cached_property
    def steps_needed(self) -> float | None:
        if self.diverges:
            return None
        return steps_to_stay(self._swings, self._log_shares, self._scaled.tolerance)

    @cached_property
    def turns_up_at(self) -> int | None:
        overshoots = self._swings.flips | (self._swings.log_r.imag != 0) | (self._swings.log_rho.imag != 0)
        if not overshoots.any():
            return None
        for first in range(0, _RISE_SOUGHT_WITHIN, _STEPS_AT_ONCE):
            gaps = self.gaps_at(np.arange(first, first + _STEPS_AT_ONCE + 1))
            if rise := first_rise(gaps, self._scaled):
                return first + rise
            if gaps.max() < 1e-12 * self._scaled.tolerance and not self.diverges:
                break
        return None


def _column(steps: ArrayLike) -> Floats:
    return np.atleast_1d(np.asarray(steps, dtype=float))[:, None]
