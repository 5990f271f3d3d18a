"""Plain descent without taking its steps: the loop's own iterates, with step 10⁹ as cheap as step 1."""

import math
from functools import cached_property

import numpy as np

from linreg.arrays import Floats
from linreg.descent.closed_form import contraction
from linreg.descent.closed_form.spectrum import Spectrum

_LAST_EXACT_STEP = 2.0**52  # floats count one by one up to here


class PlainClosedForm:
    """Along each direction of the bowl, a step multiplies the distance to go by 1 − α × curvature."""

    def __init__(self, spectrum: Spectrum, tolerance: float, alpha: float, start: Floats) -> None:
        self._directions, self._tolerance, self._start = spectrum.directions, tolerance, start
        self._distances = spectrum.distances(start)
        self._log_shares = contraction.log_shares(self._distances, spectrum.curvatures)
        self._strides = contraction.strides(alpha, spectrum.curvatures)
        self._log_factors = contraction.log_factors(self._strides)

        steepest = float(self._strides[0])
        self.zigzags = steepest > 1
        self.bounces = steepest == 2
        self.diverges = steepest >= 2

    def gaps_at(self, steps: Floats) -> Floats:
        return contraction.gaps(self._log_shares, 2 * self._log_factors[:, None] * steps)

    def remaining_at(self, steps: Floats) -> Floats:
        exponents, overshot = self._powers(steps)
        return np.where(overshot, -1.0, 1.0) * np.exp(exponents) * self._distances

    def theta_at(self, steps: Floats) -> Floats:
        exponents, overshot = self._powers(steps)
        share_travelled = np.where(overshot, 1 + np.exp(exponents), -np.expm1(exponents))
        return self._start + (share_travelled * self._distances) @ self._directions.T

    @cached_property
    def steps_needed(self) -> float | None:
        if self.diverges:
            return None
        (steps,) = contraction.steps_to_converge(self._log_shares, self._strides[None], self._tolerance)
        return int(steps) if steps < math.inf else math.inf

    @cached_property
    def turns_up_at(self) -> int | None:
        growing = self._strides > 2
        if not growing.any():
            return None
        # A step changes each direction's share by the factor stride × (stride − 2); in logs, nothing overflows.
        changes = self._log_shares + contraction.logs(self._strides) + contraction.logs(abs(self._strides - 2))

        def rises(step: Floats) -> np.ndarray:
            terms = changes + 2 * (step - 1) * self._log_factors
            return np.logaddexp.reduce(terms[growing]) > np.logaddexp.reduce(terms[~growing])

        # Most runs turn up early, so a low ceiling is tried first.
        ceiling = next((step for step in (1.0, 32.0, 1024.0) if rises(np.array([step]))), _LAST_EXACT_STEP)
        (step,) = contraction.first_step(rises, np.array([0.0]), np.array([ceiling]))
        return int(step) if step < _LAST_EXACT_STEP else None

    def _powers(self, steps: Floats) -> tuple[Floats, np.ndarray]:
        """For each step k and direction: log |1 − stride|ᵏ, and whether that power is negative."""
        k = steps[:, None]
        exponents = np.where(self._distances == 0, 0.0, k * self._log_factors)  # nothing grows from exactly nothing
        return exponents, (self._strides > 1) & (k % 2 == 1)
