"""Whether a degree is too low, fine or too high, from its training error, its validation error and its curve."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from linreg.arrays import Floats
from linreg.fit.folds import chance_margin
from linreg.words.degrees import DegreeErrors, DegreeFinding, Judgement, Swing
from linreg.words.finding import Remedy
from linreg.words.rates import RunOutcome

_SLIGHT = 0.02  # a gain in error that is not worth a change of degree
_INVISIBLE = 1e-3  # of the target's standard deviation: an error that no chart would show
_ROUNDING = 1e-9  # of the target's standard deviation


@dataclass(frozen=True, eq=False)
class ErrorsByDegree:
    """Root mean square errors of the exact fits, indexed by degree. Degree 0 guesses the mean."""

    rows: int
    training: Floats
    validation: Floats  # NaN where some fold has too few distinct x
    swings: list[Swing | None]  # for a curve that strays from the points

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

    @cached_property
    def better_but_strays(self) -> int | None:
        """A straying degree that clearly beats the best, and the mean too. If there is one, no degree is praised."""
        if self.best is None:
            return None
        closest = min(self.tested, key=lambda degree: self.validation[degree])
        return (
            closest if self._clearly_above(self.validation[closest]) < self.validation[[0, self.best]].min() else None
        )

    def finding(self, degree: int, progress: RunOutcome | None = None) -> DegreeFinding:
        judgement, simplest = self.judge(degree), min(self.fine, default=None)
        offers_simplest = simplest and judgement in ("too low", "too high")
        best, lowest_fine, rival = (
            self._errors_of(each) if each else None for each in (self.best, simplest, self.better_but_strays)
        )
        return DegreeFinding(
            judgement=judgement,
            own=self._errors_of(degree),
            best=best,
            simplest=lowest_fine,
            better_but_strays=rival,
            mean_error=float(self.validation[0]),
            swing=self.swings[degree],
            progress=progress,
            remedies=(Remedy(f"Use degree {simplest}", degree=simplest),) if offers_simplest else (),
        )

    def judge(self, degree: int) -> Judgement:
        if self.swings[degree]:
            if not self.fine or degree < max(self.fine):
                return "strays"
            predicts_better = self.better_but_strays and self.validation[degree] < self.validation[self.best]
            return "strays" if predicts_better else "too high"
        if self.best is None:
            return "unchecked"
        if self.better_but_strays and degree in (self.fine or self.tested):
            return "doubtful"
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
        return [degree for degree in self.tested if not self.swings[degree]]

    def _errors_of(self, degree: int) -> DegreeErrors:
        return DegreeErrors(degree, float(self.training[degree]), float(self.validation[degree]))

    def _clearly_above(self, error: float) -> float:
        """An error is clearly larger than this one if it passes the value that is returned."""
        return max(chance_margin(self.rows, _SLIGHT) * error, _INVISIBLE * float(self.training[0]))
