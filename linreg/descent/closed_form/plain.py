"""Plain descent without taking its steps: the loop's own iterates, with step 10⁹ as cheap as step 1."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from linreg.arrays import Floats
from linreg.descent.closed_form import contraction
from linreg.descent.closed_form.spectrum import Spectrum

_LAST_EXACT_STEP = 2.0**52  # floats count one by one up to here


@dataclass(eq=False)
class PlainClosedForm:
    """Along each direction of the bowl, a step multiplies the distance to go by 1 − α × curvature."""

    directions: Floats
    start: Floats
    distances: Floats
    log_shares: Floats
    strides: Floats
    log_factors: Floats
    steps_to_converge: float

    @classmethod
    def at_each_rate(cls, spectrum: Spectrum, tolerance: float, alphas: Floats, start: Floats) -> list[Self]:
        """Worked out as one array, because a slider asks for dozens of rates."""
        distances, log_shares = spectrum.distances(start), spectrum.log_shares(start)
        strides = contraction.strides(alphas, spectrum.curvatures)
        steps = contraction.steps_to_converge(log_shares, strides, tolerance).tolist()
        by_rate = zip(strides, contraction.log_factors(strides), steps, strict=True)
        return [cls(spectrum.directions, start, distances, log_shares, *own) for own in by_rate]

    def __post_init__(self) -> None:
        steepest = float(self.strides[0])
        self.zigzags = steepest > 1
        self.bounces = steepest == 2
        self.diverges = steepest >= 2

    @property
    def steps_needed(self) -> float | None:
        if self.diverges:
            return None
        return int(self.steps_to_converge) if self.steps_to_converge < math.inf else math.inf

    def gaps_at(self, steps: Floats) -> Floats:
        return contraction.gaps(self.log_shares, 2 * self.log_factors[:, None] * steps)

    def remaining_at(self, steps: Floats) -> Floats:
        exponents, overshot = self._powers(steps)
        return np.where(overshot, -1.0, 1.0) * np.exp(exponents) * self.distances

    def theta_at(self, steps: Floats) -> Floats:
        exponents, overshot = self._powers(steps)
        share_travelled = np.where(overshot, 1 + np.exp(exponents), -np.expm1(exponents))
        return self.start + (share_travelled * self.distances) @ self.directions.T

    @cached_property
    def turns_up_at(self) -> int | None:
        growing = self.strides > 2
        if not growing.any():
            return None
        # A step changes each direction's share by the factor stride × (stride − 2); in logs, nothing overflows.
        changes = self.log_shares + contraction.logs(self.strides) + contraction.logs(abs(self.strides - 2))

        def rises(step: Floats) -> np.ndarray:
            terms = changes + 2 * (step - 1) * self.log_factors
            return np.logaddexp.reduce(terms[growing]) > np.logaddexp.reduce(terms[~growing])

        # Most runs turn up early, so a low ceiling is tried first.
        ceiling = next((step for step in (1.0, 32.0, 1024.0) if rises(np.array([step]))), _LAST_EXACT_STEP)
        (step,) = contraction.first_step(rises, np.array([0.0]), np.array([ceiling]))
        return int(step) if step < _LAST_EXACT_STEP else None

    def _powers(self, steps: Floats) -> tuple[Floats, np.ndarray]:
        """For each step k and direction: log |1 − stride|ᵏ, and whether that power is negative."""
        k = steps[:, None]
        exponents = np.where(self.distances == 0, 0.0, k * self.log_factors)  # nothing grows from exactly nothing
        return exponents, (self.strides > 1) & (k % 2 == 1)
