"""From the evidence on a piece of code to what can be said of it.

Code is correct or wrong if a known variant gives its numbers. Any other code is wrong only if it fails in a call that
was surely the one it was written for. In every other case there is a doubt, which says what would settle it.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from linreg.checking.conventions import Together
from linreg.checking.examining import Examination
from linreg.checking.own_data import OwnData
from linreg.checking.results import numbers_in, parts_of
from linreg.checking.signature import role_of
from linreg.checking.trials import Trial, course_order
from linreg.checking.unrecognised import Arrival, best_arrival, points_elsewhere
from linreg.checking.variants import Departure
from linreg.checking.worked_cases import described, on_history, on_input, worked_case
from linreg.words.checking import FunctionFinding, WorkedCase
from linreg.words.mistakes import CodeRemark, Kind
from linreg.words.names import listed

Remarks = Iterator[CodeRemark]

_HARMLESS = {"penalty", "penalty without 1/m", "row by row"}
_HARMLESS_IN_A_MODEL = {"one step short", "one step over"}
_HARMLESS_IN_A_HISTORY = {*_HARMLESS, "doubled", "missing 1/m", "doubled sum", "square root", "absolute error"}
_NEEDS_THE_OTHERS = CodeRemark(Kind.DOUBT, "needs the others")
_ERRORS_OF_SHAPE = "ValueError", "IndexError", "KeyError"  # any other may come from the type of w or b that was passed


def verdict_on(examination: Examination, together: Together, data: OwnData | None) -> FunctionFinding:
    best, rival = examination.best, examination.rival
    if best.variant is None:
        remarks, shown = _on_unrecognised(examination, together, data)
        worked = worked_case(shown, None)
    else:
        remarks = [*_on_departures(best, together, data), *_on_order(best, together), *_on_form(examination, data)]
        is_at_fault = any(remark.kind == Kind.MISTAKE for remark in remarks)
        shown = rival if rival and (examination.fixed_m or not is_at_fault) else best
        worked = worked_case(shown, together.corrected(best), together.corrected(together.gradient or best))
    for remark, evidence in _on_side_effects(best, together, data):
        if remark.kind == Kind.MISTAKE and not any(each.kind == Kind.MISTAKE for each in remarks):
            worked = evidence
        remarks.append(remark)
    crash = shown.calls.crash
    return FunctionFinding(best.code.job, tuple(dict.fromkeys(remarks)), worked, crash)


def _on_departures(trial: Trial, together: Together, data: OwnData | None) -> Remarks:
    assert trial.variant
    variant, is_model = trial.variant, trial.code.job == "model"
    for departure in variant.keeping(lambda it: not it.is_factor and it.name != "swapped").departures:
        amount = 1 / variant.amount if departure.name == "fixed m" else variant.amount
        remark = CodeRemark(Kind.MISTAKE, departure.name, departure.part, amount)
        if departure.name in _HARMLESS or (is_model and departure.name in _HARMLESS_IN_A_MODEL):
            yield replace(remark, kind=Kind.CONVENTION)
        elif departure.name == "broadcast" and not data:
            yield from (replace(remark, kind=Kind.SUSPECTED), CodeRemark(Kind.DOUBT, "needs the data"))
        elif departure.name == "fixed rate" and is_model:
            yield from (replace(remark, kind=Kind.SUSPECTED), CodeRemark(Kind.DOUBT, "needs the class"))
        else:
            yield remark
    # A mean over an (m, m) array divides by m twice, and a return inside the loop may come before the division.
    if not (variant.has("broadcast") or variant.has("first row only")):
        yield from together.remarks_on_factor(trial)


def _on_order(trial: Trial, together: Together) -> Remarks:
    """The order of w's and b's results is a mistake only where another function expects the other order."""
    gradient, loop = together.gradient, together.loop
    crossed = False
    if loop and loop.variant:
        returned = gradient.found[0].order if gradient and gradient.variant else ""
        crossed = loop.variant.has("swapped") or loop.given.stand_in_order == returned[::-1] != ""
    gradient_is_at_fault = bool(gradient and gradient.variant and _is_reversed(gradient, gradient.found[0].order))
    if trial is gradient and gradient_is_at_fault:
        if crossed and loop and loop.given.gradient_variant is not None:
            yield CodeRemark(Kind.MISTAKE, "swapped")
        elif together.loop_uses_gradient:
            yield CodeRemark(Kind.CONVENTION, "other order")
        else:
            yield from (CodeRemark(Kind.SUSPECTED, "swapped"), CodeRemark(Kind.DOUBT, "needs the loop"))
    if trial is not loop:
        return
    if crossed and not (gradient_is_at_fault and trial.given.gradient_variant is not None):
        yield CodeRemark(Kind.MISTAKE, "swapped" if trial.given.gradient_variant is None else "unpacked swapped")
    elif trial.given.stand_in_order and gradient and gradient.variant and not crossed:
        yield CodeRemark(Kind.DOUBT, "not together")
    elif not gradient and _is_reversed(trial, trial.given.stand_in_order, "gradient"):
        yield from (CodeRemark(Kind.SUSPECTED, "unpacked swapped"), CodeRemark(Kind.DOUBT, "needs the gradient"))
    if _is_reversed(trial, trial.found[0].order):
        yield from (CodeRemark(Kind.SUSPECTED, "swapped"), CodeRemark(Kind.DOUBT, "needs names"))


def _is_reversed(trial: Trial, order: str, job: str = "") -> bool:
    """From the course's. There a small x means one variable, whatever shapes the code would also take."""
    signature = trial.code.signature
    if not (order and signature.follows_the_course) or (order == "wb" and signature.name_of("X") == "x"):
        return False
    return order != course_order(job or trial.code.job, trial.form)


def _on_form(examination: Examination, data: OwnData | None) -> Remarks:
    best, rival, form = examination.best, examination.rival, examination.best.form
    if examination.fixed_m:
        yield CodeRemark(Kind.MISTAKE, "fixed m", amount=examination.fixed_m)
    elif rival:
        if rival.variant and rival.variant.has("broadcast"):
            yield CodeRemark(Kind.SUSPECTED, "broadcast")
        settles = "those" if rival.calls.crash else "your starting w as w=" if data else "your X, y and w"
        words = f"It is correct for {described(best)}, but not for {described(rival)}. To find out, pass {settles}."
        yield CodeRemark(Kind.DOUBT, "depends on shapes", words=words)
    elif (not data and (form.holding.container, form.holding.y_shape) != ("arrays", "flat")) or (
        best.code.signature.takes("w") and form.w_shape in ("column", "row")
    ):
        yield CodeRemark(Kind.NOTE, "needs a form", words=described(best))
    if form.features == 1 and not data:
        yield CodeRemark(Kind.NOTE, "one feature")
        if best.code.signature.follows_the_course and best.code.signature.name_of("X") == "X":  # a matrix, there
            yield CodeRemark(Kind.DOUBT, "needs the data")
    if best.has_own_start and best.code.signature.takes("w"):
        yield CodeRemark(Kind.CONVENTION, "start ignored")
    if form.intercept == "ones":
        yield CodeRemark(Kind.CONVENTION, "column of ones")
        # A model hides its weights, so there a b that was forgotten looks the same.
        if best.code.is_loop and (data.ones_at is None if data else best.code.job == "model"):
            yield CodeRemark(Kind.DOUBT, "needs ones")


def _on_side_effects(trial: Trial, together: Together, data: OwnData | None) -> Iterator[tuple[CodeRemark, WorkedCase]]:
    signature = trial.code.signature
    for role in trial.calls.changed if trial.gives_numbers else ():
        is_its_job = trial.code.is_loop and role in ("w", "b") and not signature.names_a_start(role)
        kind = Kind.CONVENTION if is_its_job else Kind.MISTAKE
        yield CodeRemark(kind, "changes its input", words=signature.name_of(role)), on_input(trial, role)
    if trial is not together.loop or trial.variant is None:
        return
    if signature.takes("w") and not trial.variant.has("integer weights"):
        whole = trial.on(replace(trial.cases[1], theta=trial.cases[1].theta.astype(np.int64)))
        if whole.found and all((each.values[0][1:] % 1 == 0).all() for each in whole.found[:1]):
            is_theirs = data is not None and data.w is not None and data.w.dtype.kind in "iu"
            remark = (
                CodeRemark(Kind.MISTAKE, "integer weights")
                if is_theirs
                else CodeRemark(Kind.CONVENTION, "needs floats")
            )
            yield remark, worked_case(whole, together.corrected(trial))
    if (history := together.history) and trial.variant == together.corrected(trial):
        yield from ((remark, on_history(trial, history)) for remark in _on_history(trial, together))


def _on_history(loop: Trial, together: Together) -> Remarks:
    history, cost = together.history, together.cost
    assert history
    if history.timing == "before":
        yield CodeRemark(Kind.CONVENTION, "cost before the step")
    if cost and (not cost.variant or (history.variant and history.variant.departures == cost.variant.departures)):
        return  # the verdict on the cost covers it
    if history.variant:
        wrong: list[Departure] = [
            each for each in history.variant.departures if each.name not in _HARMLESS_IN_A_HISTORY
        ]
        yield from (CodeRemark(Kind.MISTAKE, each.name, "history") for each in wrong)
    elif loop.code.signature.takes("cost"):
        yield CodeRemark(Kind.MISTAKE, "unknown", "history")
    else:  # nothing says that it was meant as the cost
        yield CodeRemark(Kind.CONVENTION, "other list")


def _on_unrecognised(
    examination: Examination, together: Together, data: OwnData | None
) -> tuple[list[CodeRemark], Trial]:
    """The remarks, and the call that shows the reason for them."""
    best = examination.best
    code, crash = best.code, best.calls.crash
    doubt = _doubt_about_the_call(best, together, data)
    if crash and crash.is_typo and doubt != _NEEDS_THE_OTHERS:
        return [CodeRemark(Kind.MISTAKE, "raises")], best
    if crash:
        if not (data and crash.kind in _ERRORS_OF_SHAPE and crash.line):
            doubt = doubt or CodeRemark(Kind.DOUBT, "needs a wrapper" if data else "needs the data")
        elif not doubt:  # it must fail alike with the likeliest w, on their own table
            best = examination.trials[0].on(data.whole(examination.trials[0].form))
            if not (best.calls.crash and best.calls.crash.line == crash.line):
                best, doubt = examination.best, CodeRemark(Kind.DOUBT, "needs the data")
        return [doubt or CodeRemark(Kind.MISTAKE, "raises")], best
    if not best.gives_numbers:
        result = best.calls.results[0]
        name = "returns nothing" if result is None else "wrong shape"
        is_numbers = all(numbers_in(part) is not None for part in list(parts_of(result).values()) or [result])
        if code.job == "descent" or not (is_numbers or result is None):
            return [CodeRemark(Kind.DOUBT, "needs results")], best
        return _unless(None if result is None else doubt, name), best

    arrival, shown = best_arrival(examination.trials)
    if arrival >= Arrival.GOES_ELSEWHERE:
        return _unless(doubt, "unknown"), shown
    if arrival == Arrival.ARRIVES and code.job == "model":
        return [CodeRemark(Kind.CONVENTION, "by its predictions"), *_on_form(Examination([], shown), data)], shown
    if code.is_loop:
        if not (doubt and doubt.name in ("needs the others", "reads from outside")):
            other = "other method" if arrival == Arrival.ARRIVES else "other formula"
            doubt = CodeRemark(Kind.DOUBT, other if code.can_be_followed else "needs settings")
        return [CodeRemark(Kind.NOTE, "other route" if arrival == Arrival.ARRIVES else "stops short"), doubt], shown
    if code.job == "gradient" and together.cost and together.cost.variant and points_elsewhere(examination.trials):
        return _unless(doubt, "unknown"), best
    return _unless(CodeRemark(Kind.DOUBT, "other formula"), "unknown"), best


def _unless(doubt: CodeRemark | None, mistake: str) -> list[CodeRemark]:
    return [CodeRemark(Kind.SUSPECTED, mistake), doubt] if doubt else [CodeRemark(Kind.MISTAKE, mistake)]


def _doubt_about_the_call(trial: Trial, together: Together, data: OwnData | None) -> CodeRemark | None:
    """Why this may not be the call that the code was written for. None if it surely is."""
    code, signature = trial.code, trial.code.signature
    arrays = np.ndarray | pd.DataFrame | pd.Series
    outside = [name for name, value in code.outside.items() if isinstance(value, arrays) or role_of(name) == "rows"]
    if any(
        each and each is not trial and not each.variant and code.calls(each.code)
        for each in (together.cost, together.gradient)
    ):
        return _NEEDS_THE_OTHERS
    if outside:
        return CodeRemark(Kind.DOUBT, "reads from outside", words=listed(outside))
    has_stand_in = trial.given.stand_in_order or (signature.takes("cost") and not together.cost)
    if has_stand_in and (trial.calls.crash or not signature.follows_the_course):
        return CodeRemark(Kind.DOUBT, "needs the gradient")
    if signature.guessed and code.job != "model":
        return CodeRemark(Kind.DOUBT, "needs a wrapper")
    if not (data or signature.follows_the_course or code.job == "model"):
        return CodeRemark(Kind.DOUBT, "needs the data")
    if data and signature.takes("w") and not signature.takes("b") and data.ones_at is None:
        return CodeRemark(Kind.DOUBT, "needs ones")
    return None
