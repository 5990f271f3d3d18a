"""Telling a convention from a mistake, which takes the cost, the gradient and the loop together.

Each function has a factor: what it multiplies the course's result by. The factor of the steps must be the cost's, and
the gradient must give its results in the order that the loop expects. Where a function that was not given could put
either right, there is no telling.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from linreg.checking.formulas import factor_of, penalties_of
from linreg.checking.trials import Trial, course_order
from linreg.checking.variants import Variant
from linreg.words.mistakes import CodeRemark, convention, mistake, note

_M, _N = 7, 3  # any sizes at which no two factors are equal by chance
_MEANS, _SUMS = (1, 2), (_M, 2 * _M)
_CONVENTIONS: dict[float, str] = {2: "mean squared error", _M: "sum", 2 * _M: "sum of squares"}


@dataclass(frozen=True)
class Together:
    """The best trial of each function that was given and recognised."""

    cost: Trial | None
    gradient: Trial | None
    loop: Trial | None
    recorded: Trial | None  # the costs that the loop returns

    def on_factor(self, trial: Trial) -> Iterator[CodeRemark]:
        assert trial.variant
        own, total, doubt = _factor(trial), self._in_effect(trial), self._doubt(trial)
        if self._is_accepted(trial):
            if own != 1 and not trial.steps_by_theirs:
                yield convention(_CONVENTIONS.get(own, "other factor") if own == total else "made up for")
            if self._has_another_penalty(trial):
                yield mistake("mismatch", unless=doubt if trial is self.loop else "")
        elif trial.given.gradient_variant is None and self._is_off_by_two(total):
            yield mistake("mismatch", unless=doubt)
        else:
            yield from (mistake(each.name, unless=doubt) for each in trial.variant.departures if each.is_factor)

    def on_order(self, trial: Trial) -> Iterator[CodeRemark]:
        returned = self.gradient.found[0].order if self.gradient else ""
        gradient_is_reversed = self.gradient is not None and _is_reversed(self.gradient, "gradient", returned)
        expected = self.loop.given.stand_in_order if self.loop else ""
        disagree = bool(returned) and expected == returned[::-1]
        if trial is self.gradient and gradient_is_reversed:
            doubt = "" if disagree else "needs the loop"
            yield convention("other order") if self._loop_uses_gradient else mistake("swapped", unless=doubt)
        if trial is not self.loop:
            return
        if disagree and not gradient_is_reversed:
            yield mistake("unpacked swapped")
        elif expected and self.gradient and not disagree:
            yield note("works alone", doubt="not together")
        elif not self.gradient and _is_reversed(trial, "gradient", expected):
            yield mistake("unpacked swapped", unless="needs the gradient")
        if _is_reversed(trial, "descent", trial.found[0].order):
            yield mistake("swapped", unless="needs names")

    def corrected(self, trial: Trial | None) -> Variant:
        """With its conventions, and none of its mistakes."""
        if trial and trial.variant and self._is_accepted(trial) and not self._has_another_penalty(trial):
            return trial.variant.keeping(lambda it: it.is_factor or it.name.startswith("penalty"))
        if trial and trial is not self.cost and trial.given.gradient_variant is None:
            return self.corrected(self.cost)
        return Variant()

    @property
    def _loop_uses_gradient(self) -> bool:
        return self.loop is not None and self.loop.steps_by_theirs

    @property
    def _of_cost(self) -> float:
        """0 if there is no cost that follows a convention."""
        return _factor(self.cost) if _factor(self.cost) in _MEANS + _SUMS else 0

    @property
    def _of_gradients(self) -> set[float]:
        return {abs(_factor(it)) for it in (self.gradient, self.loop) if it and it.given.gradient_variant is None}

    def _in_effect(self, trial: Trial) -> float:
        is_shared = self._loop_uses_gradient and trial is not self.cost
        return _factor(self.gradient, self.loop) if is_shared else _factor(trial)

    def _is_accepted(self, trial: Trial) -> bool:
        own, total = _factor(trial), self._in_effect(trial)
        if trial is self.cost:
            return own in _MEANS or (own in _SUMS and not self._of_gradients.isdisjoint(_SUMS))
        if trial.code.job == "model":  # any factor is only another learning rate, and leads to the same predictions
            return total > 0
        if trial.given.gradient_variant is not None and (own == 1 or trial.given.stand_in_order):
            return own == 1
        factors = {total, own} if trial is self.gradient else {total}
        if not self._of_cost:
            return not factors.isdisjoint(_MEANS) or (total in _SUMS and total == _factor(self.recorded))
        # A mean beside a cost that is a sum is no fault of the steps.
        return self._of_cost in factors or (total in _MEANS and self._of_cost in _SUMS)

    def _doubt(self, trial: Trial) -> str:
        """What would have to be known to call its factor a mistake. The course's exact form is held to the course."""
        total, signature = self._in_effect(trial), trial.code.signature
        if trial is self.cost:
            return "needs the gradient" if total in _SUMS and self._of_gradients.isdisjoint(_MEANS) else ""
        if trial is self.gradient and not self._loop_uses_gradient:
            is_the_course_s = signature.follows_the_course and trial.found[0].order == "bw"
            return "needs the loop" if abs(total) in _MEANS + _SUMS and not is_the_course_s else ""
        if trial.given.stand_in_order:
            is_the_course_s = signature.follows_the_course and signature.takes("cost") and not self.gradient
            return "" if is_the_course_s else "needs the gradient"
        if total in _SUMS and not self._of_cost:
            return "needs the cost"
        is_harmless = total == self._of_cost or self._is_off_by_two(total)
        return "may be meant" if is_harmless and not self._loop_uses_gradient else ""

    def _is_off_by_two(self, total: float) -> bool:
        return total in _MEANS + _SUMS and self._of_cost in (2 * total, total / 2)

    def _has_another_penalty(self, trial: Trial) -> bool:
        if not (self.cost and self._of_cost) or trial.given.gradient_variant is not None:
            return False
        of_cost, own = (penalties_of(it.variant or Variant(), _M, _N)[1] / _factor(it) for it in (self.cost, trial))
        return not np.isclose(of_cost, own, rtol=1e-2, atol=0)


def _factor(*trials: Trial | None) -> float:
    """Of these together. It is 0 if one is not known."""
    variants = [trial.variant.keeping(lambda it: it.is_factor) if trial and trial.variant else None for trial in trials]
    return round(float(np.prod([factor_of(each, _M, _N) if each else 0 for each in variants])), 9)


def _is_reversed(trial: Trial, job: str, order: str) -> bool:
    """From the course's order. There a small x means one variable, whatever shapes the code would also take."""
    signature = trial.code.signature
    if not (order and signature.follows_the_course) or (order == "wb" and signature.name_of("X") == "x"):
        return False
    return order != course_order(job, trial.form)
