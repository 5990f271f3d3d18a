"""Telling a convention from a mistake, which takes the cost, the gradient and the loop together.

Each function has a factor: what it multiplies the course's result by. The factor of the steps must be the cost's.
Where a function that was not given could put that right, there is no telling.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from linreg.checking.formulas import factor_of, penalties_of
from linreg.checking.histories import RecordedCosts, recorded_costs
from linreg.checking.trials import Trial
from linreg.checking.variants import Variant
from linreg.words.mistakes import CodeRemark, Kind

_M, _N = 7, 3  # any sizes at which no two factors are equal by chance
_MEANS, _SUMS = (1, 2), (_M, 2 * _M)
_CONVENTIONS = {2: "mean squared error", _M: "sum", 2 * _M: "sum of squares"}


def factor(*variants: Variant | None) -> float:
    """Of these together. It is 0 if one is not known."""
    factors = [factor_of(each.keeping(lambda it: it.is_factor), _M, _N) if each else 0 for each in variants]
    return round(float(np.prod(factors)), 9)


@dataclass(frozen=True)
class Together:
    """The best trial of each function that was given."""

    cost: Trial | None
    gradient: Trial | None
    loop: Trial | None

    @cached_property
    def history(self) -> RecordedCosts | None:
        return recorded_costs(self.loop) if self.loop else None

    @property
    def loop_uses_gradient(self) -> bool:
        return bool(self.loop and self.loop.variant and self.loop.steps_by_theirs)

    def remarks_on_factor(self, trial: Trial) -> Iterator[CodeRemark]:
        assert trial.variant
        own, total = factor(trial.variant), self._in_effect(trial)
        if self._is_accepted(trial):
            is_made_up_for = self.loop_uses_gradient and trial is self.gradient and own != total
            if is_made_up_for:
                yield CodeRemark(Kind.CONVENTION, "made up for")
            elif own != 1 and not trial.steps_by_theirs:
                yield CodeRemark(Kind.CONVENTION, _CONVENTIONS.get(int(own) if own % 1 == 0 else 0, "other factor"))
            if self._has_another_penalty(trial):
                yield from self._mismatch(trial, self._doubt(trial) if trial is self.loop else "")
            return
        doubt = self._doubt(trial)
        if trial.given.gradient_variant is None and total in _MEANS + _SUMS and self._of_cost in (2 * total, total / 2):
            yield from self._mismatch(trial, doubt)
            return
        for departure in trial.variant.keeping(lambda it: it.is_factor).departures:
            yield CodeRemark(Kind.SUSPECTED if doubt else Kind.MISTAKE, departure.name)
        if doubt:
            yield CodeRemark(Kind.DOUBT, doubt)

    def corrected(self, trial: Trial) -> Variant:
        """With its conventions, and none of its mistakes."""
        if trial.variant and self._is_accepted(trial) and not self._has_another_penalty(trial):
            return trial.variant.keeping(lambda it: it.is_factor or it.name.startswith("penalty"))
        if self.cost and trial is not self.cost and trial.given.gradient_variant is None:
            return self.corrected(self.cost)
        return Variant()

    @property
    def _of_cost(self) -> float:
        """0 if there is no cost that follows a convention."""
        found = factor(self.cost.variant) if self.cost else 0
        return found if found in _MEANS + _SUMS else 0

    def _in_effect(self, trial: Trial) -> float:
        if self.loop_uses_gradient and self.loop and self.gradient and trial is not self.cost:
            return factor(self.gradient.variant, self.loop.variant)
        return factor(trial.variant)

    def _is_accepted(self, trial: Trial) -> bool:
        own, total = factor(trial.variant), self._in_effect(trial)
        if trial is self.cost:
            return own in _MEANS or (own in _SUMS and any(each in _SUMS for each in self._of_steps))
        if trial.code.job == "model":  # any factor is only another rate, and leads to the same predictions
            return total > 0
        if trial is self.loop and trial.given.gradient_variant is not None and own == 1:
            return True
        if trial.given.stand_in_order:
            return False
        if not self._of_cost:
            recorded = factor(self.history.variant) if self.history else 0
            return (
                any(each in _MEANS for each in (total, own if trial is self.gradient else 0)) or total == recorded > 0
            )
        # A mean beside a cost that is a sum is no fault of the steps.
        is_the_derivative = trial is self.gradient and own == self._of_cost
        return total == self._of_cost or is_the_derivative or (total in _MEANS and self._of_cost in _SUMS)

    @property
    def _of_steps(self) -> list[float]:
        trials = [each for each in (self.gradient, self.loop) if each and each.variant]
        return [abs(factor(each.variant)) for each in trials if each.given.gradient_variant is None]

    def _doubt(self, trial: Trial) -> str:
        """What would have to be known to call its factor a mistake. The course's exact form is held to the course."""
        total, signature = self._in_effect(trial), trial.code.signature
        if trial is self.cost:
            return "needs the gradient" if total in _SUMS and not any(each in _MEANS for each in self._of_steps) else ""
        if trial is self.gradient and not self.loop_uses_gradient:
            is_the_course_s = signature.follows_the_course and trial.found[0].order == "bw"
            return "needs the loop" if abs(total) in _MEANS + _SUMS and not is_the_course_s else ""
        if trial.given.stand_in_order:
            is_the_course_s = signature.follows_the_course and signature.takes("cost") and not self.gradient
            return "" if is_the_course_s else "needs the gradient"
        if total in _SUMS and not self._of_cost:
            return "needs the cost"
        is_harmless = total > 0 and self._of_cost in (total, 2 * total, total / 2) and total in _MEANS + _SUMS
        return "may be meant" if is_harmless and not self.loop_uses_gradient else ""

    def _has_another_penalty(self, trial: Trial) -> bool:
        if not (self.cost and self._of_cost) or trial is self.cost or trial.given.gradient_variant is not None:
            return False
        ours, theirs = (penalties_of(each, _M, _N)[1] for each in (self.cost.variant, trial.variant) if each)
        return not np.isclose(ours / self._of_cost, theirs / factor(trial.variant), rtol=1e-2, atol=0)

    def _mismatch(self, trial: Trial, doubt: str) -> Iterator[CodeRemark]:
        yield CodeRemark(Kind.SUSPECTED if doubt else Kind.MISTAKE, "mismatch")
        if doubt:
            yield CodeRemark(Kind.DOUBT, doubt)
