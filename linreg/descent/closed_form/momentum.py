"""Momentum and Nesterov without taking their steps."""

from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from linreg.arrays import Floats
from linreg.descent.closed_form import contraction
from linreg.descent.closed_form.momentum_recurrence import MomentumRecurrence, steps_to_stay
from linreg.descent.closed_form.spectrum import Spectrum

_RISE_SOUGHT_WITHIN = 100_000  # steps
_STEPS_AT_ONCE = 500


class MomentumClosedForm:
    """One run, read from the recurrence of its α and β."""

    hovers = False

    def __init__(
        self, spectrum: Spectrum, min_cost: float, tolerance: float, recurrence: MomentumRecurrence, start: Floats
    ) -> None:
        self._directions, self._min_cost, self._tolerance = spectrum.directions, min_cost, tolerance
        self._recurrence, self._start = recurrence, start
        self._distances = spectrum.distances(start)
        self._log_shares = contraction.log_shares(self._distances, spectrum.curvatures)

        margin = float(self._recurrence.margin[0, 0])
        self.zigzags = bool(self._recurrence.flips[0, 0] and self._recurrence.log_r[0, 0].imag == 0)
        self.bounces = margin == 0
        self.diverges = margin <= 0

    def gaps_at(self, steps: ArrayLike) -> Floats:
        k = _column(steps)
        blocks = np.split(k, range(_STEPS_AT_ONCE, len(k), _STEPS_AT_ONCE))  # each step takes many complex numbers
        return np.concatenate([self._recurrence.gaps(self._log_shares, block) for block in blocks])

    def remaining_at(self, steps: ArrayLike) -> Floats:
        k = _column(steps)
        signs = np.where(self._recurrence.flips & (k % 2 == 1), -1.0, 1.0)
        exponents = np.where(self._distances == 0, 0.0, k * self._recurrence.log_r.real)  # nothing grows from nothing
        with np.errstate(over="ignore", invalid="ignore"):
            return signs * self._recurrence.wave(k) * np.exp(exponents) * self._distances

    def theta_at(self, steps: ArrayLike) -> Floats:
        k, recurrence = _column(steps), self._recurrence
        with np.errstate(over="ignore", invalid="ignore"):
            # Without flips, 1 − dₖ / d₀ is worked out directly, as a crawl may be too slight to show in dₖ.
            share_travelled = -(np.expm1(k * recurrence.log_r) + np.exp(k * recurrence.log_r) * recurrence.lag(k)).real
            travelled = np.where(
                recurrence.flips, self._distances - self.remaining_at(steps), share_travelled * self._distances
            )
            return self._start + travelled @ self._directions.T

    def has_converged_by(self, step: int) -> bool:
        return self.steps_needed is not None and self.steps_needed <= step

    @cached_property
    def steps_needed(self) -> float | None:
        if self.diverges:
            return None
        return steps_to_stay(self._recurrence, self._log_shares, self._tolerance)

    @cached_property
    def turns_up_at(self) -> int | None:
        overshoots = self._recurrence.flips | (self._recurrence.log_r.imag != 0) | (self._recurrence.log_rho.imag != 0)
        if not overshoots.any():
            return None
        for first in range(0, _RISE_SOUGHT_WITHIN, _STEPS_AT_ONCE):
            gaps = self.gaps_at(np.arange(first, first + _STEPS_AT_ONCE + 1))
            if rise := contraction.first_rise(gaps, self._min_cost + self._tolerance):
                return first + rise
            if gaps.max() < 1e-12 * self._tolerance and not self.diverges:
                break
        return None


def _column(steps: ArrayLike) -> Floats:
    return np.atleast_1d(np.asarray(steps, dtype=float))[:, None]
