"""Whether a degree is too low, fine or too high, from its training error, its validation error and its curve."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from linreg.arrays import Floats
from linreg.words.degrees import DegreeErrors, Judgement

_SLIGHT = 0.02  # a gain in error that is not worth a change of degree
_INVISIBLE = 1e-3  # of the target's standard deviation: an error that no chart would show
_ROUNDING = 1e-9  # of the target's standard deviation


@dataclass(frozen=True, eq=False)
class ErrorsByDegree:
    """Root mean square errors of the exact fits, indexed by degree. Degree 0 guesses the mean."""

    rows: int
    training: Floats
    validation: Floats  # NaN where some fold has too few distinct x
    strays: np.ndarray  # whether the curve swings away from the points

    def of(self, degree: int) -> DegreeErrors:
        return DegreeErrors(degree, float(self.training[degree]), float(self.validation[degree]))

    @cached_property
    def tested(self) -> list[int]:
        return [degree for degree in range(1, len(self.validation)) if not np.isnan(self.validation[degree])]

    @cached_property
    def best(self) -> int | None:
        """The candidate with the least validation error; the lowest of them where several fit to rounding."""
        if not self._candidates:
            return None
        least = self.validation[self._candidates].min() + _ROUNDING * self.training[0]
        return next(degree for degree in self._candidates if self.validation[degree] <= least)

    @cached_property
    def fine(self) -> list[int]:
        """The degrees that predict about as well as the best. None does, unless the best clearly beats the mean."""
        if self.best is None:
            return []
        good_enough = self._clearly_above(self.validation[self.best])
        if good_enough >= self.validation[0]:
            return []
        return [degree for degree in self._candidates if self.validation[degree] <= good_enough]

    def judge(self, degree: int) -> Judgement:
        if self.strays[degree]:
            return "too high" if self.fine and degree > max(self.fine) else "strays"
        if self.best is None:
            return "unchecked"
        if not self.fine:
            return "too little to tell"
        if degree in self.fine:
            return "fine"
        simplest = min(self.fine)
        if degree < simplest:
            return "too low" if self.training[degree] > self._clearly_above(self.training[simplest]) else "no better"
        if degree < max(self.fine):
            return "no better"
        if degree not in self.tested and self.validation[max(self.tested)] < self.validation[0]:
            # An untested degree is too high only if the last tested one is already worse than the mean.
            return "unchecked"
        return "too high" if self.training[degree] < self.training[simplest] else "no better"

    @cached_property
    def _candidates(self) -> list[int]:
        """A curve can swing away where there are no points, and then no error shows it."""
        return [degree for degree in self.tested if not self.strays[degree]]

    def _clearly_above(self, error: float) -> float:
        """An error is clearly larger than this one if it passes the value that is returned."""
        chance = (2 * self.rows) ** -0.5  # the relative standard error of a root mean square
        return max((1 + max(_SLIGHT, chance)) * error, _INVISIBLE * float(self.training[0]))
