"""Telling a convention from a mistake, which takes the cost, the gradient and the loop together."""

import math
from dataclasses import dataclass

from linreg.checking.formulas import COMMON_CONVENTIONS, SUM_NAMES, factor_of
from linreg.checking.histories import History
from linreg.checking.slips import Slip, Version
from linreg.checking.trials import Trial


@dataclass(frozen=True)
class Together:
    """The functions that were given."""

    cost: Trial | None
    gradient: Trial | None
    loop: Trial | None
    history: History | None

    @property
    def trials(self) -> list[Trial]:
        return [trial for trial in (self.cost, self.gradient, self.loop) if trial]

    @property
    def loop_uses_gradient(self) -> bool:
        """Whether the loop was seen to work with the student's own gradient."""
        if not (self.loop and self.loop.version and self.gradient and self.gradient.version):
            return False
        return self.loop.given_gradient is self.gradient.version

    @property
    def loop_makes_up_for_gradient(self) -> bool:
        """As when the gradient is a sum and the loop divides by m, or it points downhill and the loop adds it."""
        if not self.loop_uses_gradient:
            return False
        assert self.loop and self.loop.version and self.gradient and self.gradient.version
        both = self.loop.version, self.gradient.version
        if not all(each.slips and all(slip.stage in ("scale", "sign") for slip in each.slips) for each in both):
            return False
        m, n = 7, 3  # any sizes at which no two wrong factors cancel by chance
        return all(math.isclose(math.prod(factor_of(each, m, n, part) for each in both), 1) for part in "wb")

    def is_convention(self, trial: Trial, slip: Slip) -> bool:
        if trial is not self.cost and self.loop_makes_up_for_gradient:
            return True
        if slip.part or (trial is self.loop and trial.given_gradient is not None):
            return False
        return slip.name in COMMON_CONVENTIONS or (slip.name in SUM_NAMES and self._shares_its_sum(trial))

    def mismatches_cost(self, trial: Trial) -> bool:
        """Whether it is the gradient of a sensible cost, but not of the student's."""
        if not self.cost or trial not in self._with_gradients:
            return False
        if not (self._is_sound(self.cost) and self._is_sound(trial)):
            return False
        assert self.cost.version
        return not _same_convention(self.cost.version, self._in_effect(trial))

    @property
    def steps_by(self) -> Version:
        """The gradient that moves their weights, or the one that goes with their cost."""
        with_gradients = self._with_gradients
        trial = with_gradients[-1] if with_gradients else self.trials[0]
        return self._in_effect(trial) if self._is_sound(trial) else Version()

    @property
    def _with_gradients(self) -> list[Trial]:
        """Those that work out a gradient themselves."""
        return [trial for trial in (self.gradient, self.loop) if trial and trial.given_gradient is None]

    def _in_effect(self, trial: Trial) -> Version:
        assert trial.version
        return Version() if trial is self.gradient and self.loop_makes_up_for_gradient else trial.version

    def _is_sound(self, trial: Trial) -> bool:
        return trial.version is not None and all(self.is_convention(trial, slip) for slip in trial.version.slips)

    def _shares_its_sum(self, trial: Trial) -> bool:
        if trial is self.cost:
            others = [each.version for each in self._with_gradients]
        elif self.cost:
            others = [self.cost.version]
        else:
            others = [self.history.version] if self.history else []
        return any(other and trial.version and _same_convention(other, trial.version) for other in others)


def _same_convention(first: Version, second: Version) -> bool:
    return first.slips == second.slips and math.isclose(first.amount, second.amount, rel_tol=1e-2)
