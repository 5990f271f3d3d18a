"""What can be said of code that matches no known variant.

It is wrong only if it fails to lead to the least-squares answer, in a call that was surely the one it was written for.
"""

from collections.abc import Sequence
from dataclasses import replace
from enum import IntEnum

import numpy as np
import pandas as pd

from linreg.arrays import Floats
from linreg.checking.cases import Case, easy_case, least_squares, on_an_exact_line, telling_case, with_ones
from linreg.checking.matching import Catalogue, agree
from linreg.checking.own_data import OwnData
from linreg.checking.recognised import on_form
from linreg.checking.results import numbers_in, parts_of
from linreg.checking.signature import role_of
from linreg.checking.trials import CLOSE, Examination, Trial
from linreg.checking.variants import Variant
from linreg.checking.worked_cases import worked_case
from linreg.words.checking import FunctionFinding
from linreg.words.mistakes import CodeRemark, convention, mistake, note
from linreg.words.names import listed

_ERRORS_OF_SHAPE = "ValueError", "IndexError", "KeyError"  # any other may come from the type of w or b that was passed
_BOLD_RATE = 0.5  # it suits features from 0 to 1, but much correct code fails at it, so only a success counts
_RATES = 0.1, 0.01, 0.001, None, _BOLD_RATE  # the small ones suit a sum; None leaves the code's own
_STEPS = 500
_NEAR_ZERO = 1e-3  # for a cost or a gradient; it allows for finite differences


class Arrival(IntEnum):
    ARRIVES = 0
    MAY_ARRIVE = 1  # it stops short, as too few steps or a penalty would make it, or it rescales X
    GOES_ELSEWHERE = 2
    RUNS_AWAY = 3


def on_unrecognised(examination: Examination, given: Sequence[Trial], data: OwnData | None) -> FunctionFinding:
    """`given` holds the best trial of each function that was given before it."""
    best = shown = examination.best
    job, crash = best.code.job, best.calls.crash
    outside = _outside_data(best)
    doubt = _doubt_about_the_call(best, given, data, outside)
    if crash:
        remarks = [mistake("raises", unless=_doubt_about_a_crash(examination, doubt, data))]
    elif not best.gives_numbers:
        remarks = [_on_unreadable(job, best.calls.results[0], doubt)]
    else:
        arrival, shown = _best_arrival(examination.trials)
        has_cost = any(trial.code.job == "cost" and trial.variant for trial in given)
        if arrival >= Arrival.GOES_ELSEWHERE:
            remarks = [mistake("unknown", unless=doubt)]
        elif job == "model" and arrival == Arrival.ARRIVES:
            remarks = [convention("by its predictions"), *on_form(Examination([], shown), data)]
        elif best.code.is_loop:
            arrives = arrival == Arrival.ARRIVES
            advice = ("other method" if arrives else "other cost") if best.code.can_be_followed else "needs settings"
            is_not_its_own = doubt in ("needs the others", "reads from outside")
            remarks = [note("other route" if arrives else "stops short", doubt if is_not_its_own else advice)]
        else:
            is_not_the_derivative = job == "gradient" and has_cost and _points_elsewhere(examination.trials)
            remarks, shown = [mistake("unknown", unless=doubt if is_not_the_derivative else "other cost")], best
    remarks = [remark if remark.words else replace(remark, words=listed(outside)) for remark in remarks]
    return FunctionFinding(job, tuple(remarks), worked_case(shown, None), crash)


def _outside_data(trial: Trial) -> list[str]:
    arrays = np.ndarray | pd.DataFrame | pd.Series
    return [name for name, value in trial.code.outside.items() if isinstance(value, arrays) or role_of(name) == "rows"]


def _doubt_about_the_call(trial: Trial, given: Sequence[Trial], data: OwnData | None, outside: list[str]) -> str:
    """Why this may not be the call that the code was written for. Empty if it surely is."""
    signature, is_model = trial.code.signature, trial.code.job == "model"
    has_stand_in = trial.given.stand_in_order or (signature.takes("cost") and not given)
    doubts = {
        "needs the others": any(not each.variant and trial.code.calls(each.code) for each in given),
        "reads from outside": outside,
        "needs the gradient": has_stand_in and (trial.calls.crash or not signature.follows_the_course),
        "needs a wrapper": signature.guessed,
        "needs the data": not (data or signature.follows_the_course or is_model),
        "needs ones": data and data.ones_at is None and signature.takes("w") and not signature.takes("b"),
    }
    return next((doubt for doubt, applies in doubts.items() if applies), "")


def _doubt_about_a_crash(examination: Examination, doubt: str, data: OwnData | None) -> str:
    """An exception is theirs if it is a typo, or if it also comes on their own table with the likeliest w."""
    crash, first = examination.best.calls.crash, examination.trials[0]
    assert crash
    if crash.is_typo and doubt != "needs the others":
        return ""
    if doubt or not data or crash.kind not in _ERRORS_OF_SHAPE or not crash.line:
        return doubt or ("needs a wrapper" if data else "needs the data")
    again = first.on(data.whole(first.form)).calls.crash
    return "" if again and again.line == crash.line else "needs the data"


def _on_unreadable(job: str, result: object, doubt: str) -> CodeRemark:
    is_numbers = all(numbers_in(part) is not None for part in list(parts_of(result).values()) or [result])
    if job == "descent" or not (is_numbers or result is None):
        return note("no results", doubt="needs a wrapper")
    return mistake("returns nothing") if result is None else mistake("wrong shape", unless=doubt)


def _best_arrival(trials: Sequence[Trial]) -> tuple[Arrival, Trial]:
    """The best that the code does in any form that gave numbers, and the call that shows it."""
    distinct: dict[bytes, Trial] = {}
    for trial in trials:
        if trial.is_settled and trial.code.job == "descent":
            return Arrival.ARRIVES, trial
        if trial.gives_numbers:
            distinct.setdefault(trial.found[0].values[0].round(5).tobytes(), trial)
    attempts = []
    for trial in distinct.values():
        trial = replace(trial, code=replace(trial.code, penalty=0.0))
        arrival, shown = _loop_arrival(trial) if trial.code.is_loop else _formula_arrival(trial)
        if arrival == Arrival.ARRIVES and (trial.code.job != "model" or _arrives_again(trial)):
            return arrival, shown
        attempts.append((max(arrival, Arrival.MAY_ARRIVE), shown))
    return min(attempts, key=lambda attempt: attempt[0])


def _points_elsewhere(gradients: Sequence[Trial]) -> bool:
    """Whether, in every form, a gradient is neither along the true one nor against it, by more than rounding."""

    def is_along(theirs: Floats, case: Case) -> bool:
        true = Catalogue("gradient").answer(Variant(), case)
        return bool(abs(theirs @ true) > 0.999 * np.linalg.norm(theirs) * np.linalg.norm(true))

    return not any(all(map(is_along, each.values, trial.cases)) for trial in gradients for each in trial.found)


def _formula_arrival(trial: Trial) -> tuple[Arrival, Trial]:
    again = trial.on(on_an_exact_line(trial.cases[0]))
    is_zero = [abs(each.values[0]).max() <= _NEAR_ZERO for each in again.found]
    return Arrival.ARRIVES if any(is_zero) or not is_zero else Arrival.GOES_ELSEWHERE, again


def _arrives_again(model: Trial) -> bool:
    return _loop_arrival(model, telling_case(model.cases[0].n))[0] == Arrival.ARRIVES


def _loop_arrival(trial: Trial, easy: Case | None = None) -> tuple[Arrival, Trial]:
    """To settle elsewhere at one rate outweighs being on the way at another."""
    easy = easy or easy_case(trial.cases[0].n)
    seen: dict[Arrival, Trial] = {}
    for alpha in _RATES if trial.code.signature.takes("alpha") else _RATES[:1]:
        again = trial.on(replace(easy, alpha=alpha, steps=_STEPS if alpha else None))
        arrivals = [_arrival(each.values[0], again) for each in again.found]
        if arrivals and (alpha != _BOLD_RATE or Arrival.ARRIVES in arrivals):
            seen[min(arrivals)] = replace(again, found=[again.found[int(np.argmin(arrivals))]])
        if Arrival.ARRIVES in seen:
            break
    order = Arrival.ARRIVES, Arrival.GOES_ELSEWHERE, Arrival.MAY_ARRIVE, Arrival.RUNS_AWAY
    return next(((arrival, seen[arrival]) for arrival in order if arrival in seen), (Arrival.MAY_ARRIVE, trial))


def _arrival(theirs: Floats, trial: Trial) -> Arrival:
    (case,), signature = trial.cases, trial.code.signature

    def is_the_same_on(other: Case) -> bool:
        return any(agree(each.values[0], theirs, CLOSE) for each in trial.on(other).found)

    if agree(theirs, least_squares(case), CLOSE):
        return Arrival.ARRIVES
    progress = theirs / least_squares(case)
    if ((progress > -0.3) & (progress < 1.15) & (abs(progress) > 1e-9)).all():
        return Arrival.MAY_ARRIVE
    if not signature.takes("steps") and _falls_short(theirs, case):
        return Arrival.MAY_ARRIVE
    more_steps = 2 * int(case.steps or signature.default_of("steps") or _STEPS)
    if abs(progress).max() < 10 and is_the_same_on(replace(case, steps=more_steps)):
        rescaled = replace(case, X=2 * case.X), replace(case, X=case.X + 1)
        scales_x_itself = trial.code.job == "descent" and any(map(is_the_same_on, rescaled))
        return Arrival.MAY_ARRIVE if scales_x_itself else Arrival.GOES_ELSEWHERE
    could_be_the_rate = (abs(progress - 1) < 1).all() or not signature.takes("alpha")
    return Arrival.MAY_ARRIVE if could_be_the_rate else Arrival.RUNS_AWAY


def _falls_short(theirs: Floats, case: Case) -> bool:
    """Whether larger predictions would be better. That holds for any unfinished descent from zero, with any scaling."""
    predictions = with_ones(case.X) @ theirs
    return bool(predictions @ (case.y - predictions) > _NEAR_ZERO * (predictions @ predictions))
