"""What can be said of code whose numbers a known variant gives.

To tell a convention from a mistake takes the cost, the gradient and the loop together. Each has a factor: what it
multiplies the course's result by. The factor of the steps must be the cost's, and the gradient must give its results in
the order that the loop expects. Where a function that was not given could put either right, there is no telling.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from linreg.checking.formulas import factor_of, penalties_of
from linreg.checking.own_data import OwnData
from linreg.checking.trials import Examination, Trial, course_order
from linreg.checking.variants import Variant
from linreg.checking.worked_cases import described, worked_case
from linreg.words.checking import FunctionFinding, WorkedCase
from linreg.words.mistakes import CodeRemark, convention, mistake, note

_M, _N = 7, 3  # any sizes at which no two factors are equal by chance
_MEANS, _SUMS = (1, 2), (_M, 2 * _M)
_CONVENTIONS: dict[float, str] = {2: "mean squared error", _M: "sum", 2 * _M: "sum of squares"}
_HARMLESS = {"penalty", "penalty without 1/m", "row by row", "momentum"}
_HARMLESS_IN_A_MODEL = {*_HARMLESS, "one step short", "one step over"}
_HARMLESS_IN_A_HISTORY = {*_HARMLESS, "doubled", "missing 1/m", "doubled sum", "square root", "absolute error"}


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
            is_harmless = self.loop is not None and not expected  # it expects this order, or never calls the gradient
            doubt = "" if disagree else "needs the loop"
            yield convention("other order") if is_harmless else mistake("swapped", unless=doubt)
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


def on_recognised(examination: Examination, together: Together, data: OwnData | None) -> FunctionFinding:
    best, rival = examination.best, examination.rival
    remarks = [*_on_departures(best, together, data), *together.on_order(best), *on_form(examination, data)]
    is_wrong = any(remark.is_certain_mistake for remark in remarks)
    shown = rival if rival and (examination.fixed_m or not is_wrong) else best
    worked = worked_case(shown, together.corrected(best), together.corrected(together.gradient))
    for remark, gave, correct in _on_side_effects(best, together):
        remarks.append(remark)
        if remark.is_certain_mistake and not is_wrong:
            worked = WorkedCase(worked_case(best, None, at=0).inputs, (gave,), (correct,))
    return FunctionFinding(best.code.job, tuple(dict.fromkeys(remarks)), worked, shown.calls.crash)


def on_form(examination: Examination, data: OwnData | None) -> Iterator[CodeRemark]:
    best, rival, form = examination.best, examination.rival, examination.best.form
    signature = best.code.signature
    has_unusual_data = not data and (form.holding.container, form.holding.y_shape) != ("arrays", "flat")
    if examination.fixed_m:
        yield mistake("fixed m", amount=examination.fixed_m)
    elif rival:
        doubt = "needs that form" if rival.calls.crash else "needs the data"
        if rival.variant and rival.variant.has("broadcast"):
            yield mistake("broadcast", unless=doubt)
        yield note("depends on shapes", doubt, words=f"{described(best)}, but not for {described(rival)}")
    elif has_unusual_data or (signature.takes("w") and form.w_shape in ("column", "row")):
        yield note("needs a form", words=described(best))
    if form.features == 1 and not data:
        # A sum with no axis is correct for one feature, and for several is wrong with no error to show it.
        may_be_for_many = signature.follows_the_course and signature.name_of("X") == "X"
        yield note("one feature", "needs the data" if may_be_for_many and not examination.trials[0].calls.crash else "")
    if best.has_own_start and signature.takes("w"):
        yield convention("start ignored")
    if form.intercept == "ones":  # a model hides its weights, so there a b that was forgotten looks the same
        may_lack_them = best.code.is_loop and (data.ones_at is None if data else best.code.job == "model")
        yield convention("column of ones", doubt="needs ones" if may_lack_them else "")


def _on_departures(trial: Trial, together: Together, data: OwnData | None) -> Iterator[CodeRemark]:
    assert trial.variant
    variant, is_model = trial.variant, trial.code.job == "model"
    doubts = {"broadcast": "" if data else "needs the data", "fixed rate": "needs the class" if is_model else ""}
    for departure in variant.keeping(lambda it: not it.is_factor).departures:
        amount = 1 / variant.amount if departure.name == "fixed m" else variant.amount
        is_harmless = departure.name in (_HARMLESS_IN_A_MODEL if is_model else _HARMLESS)
        remark = convention if is_harmless else mistake
        yield remark(departure.name, doubts.get(departure.name, ""), part=departure.part, amount=amount)
    # A mean over an (m, m) array divides by m twice, and a return inside the loop may come before the division.
    if not (variant.has("broadcast") or variant.has("first row only")):
        yield from together.on_factor(trial)


def _on_side_effects(trial: Trial, together: Together) -> Iterator[tuple[CodeRemark, tuple, tuple]]:
    """Each remark, with the named value that the code left and the correct one."""
    signature, recorded = trial.code.signature, together.recorded
    for role, (before, after) in trial.calls.changed.items():
        name = signature.name_of(role)
        is_its_job = trial.code.is_loop and role in ("w", "b") and not signature.names_a_start(role)
        remark = (convention if is_its_job else mistake)("changes its input", words=name)
        yield remark, (f"{name} afterwards", after), (f"{name} afterwards", before)
    if not (trial is together.loop and recorded and trial.variant == together.corrected(trial)):
        return
    names = [each.name for each in recorded.variant.departures] if recorded.variant else ["unknown"]
    # Mistakes that the cost function has too are named there, and a list that matches nothing may not be costs.
    is_covered = together.cost and recorded.variant == together.cost.variant
    if not is_covered and (recorded.variant or signature.takes("cost")):
        worked = worked_case(recorded, None, at=0)
        for name in (name for name in names if name not in _HARMLESS_IN_A_HISTORY):
            yield mistake(name, part="history"), ("last cost", worked.gave[0][1]), ("last cost", worked.correct[0][1])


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
