"""Gathering the evidence on one piece of code: every way in which it was called, and what came of each."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from linreg.checking.calling import StudentCode
from linreg.checking.cases import small_cases
from linreg.checking.forms import usual_holdings
from linreg.checking.loops import path_of
from linreg.checking.own_data import OwnData
from linreg.checking.results import Interpretation, lists_in
from linreg.checking.signature import role_of
from linreg.checking.trials import GivenFunctions, Trial, best_of, try_forms
from linreg.checking.variants import Variant
from linreg.course import compute_cost, compute_gradient

_MOST_FIXED_ROWS = 5000


@dataclass(frozen=True)
class Examination:
    trials: Sequence[Trial]
    best: Trial
    rival: Trial | None = None  # a likelier way to call it, in which it does worse
    fixed_m: int | None = None  # the one number of rows on which it works; `rival` then shows it on another


def examine(code: StudentCode, cost: Trial | None, gradient: Trial | None, data: OwnData | None) -> Examination:
    trials: list[Trial] = []
    for given in _functions_to_give(code, cost, gradient):
        trials += try_forms(code, given, data)
        if (best := best_of(trials)).variant:
            return Examination(trials, best, _rival_of(best, trials))
    for m in _row_counts(code, best, data):
        fixed = best_of(try_forms(code, best.given, data, m))
        if fixed.variant and not any(_on_rows(fixed, other).variant == fixed.variant for other in (m - 1, m + 1)):
            return Examination(trials, fixed, _on_rows(fixed, 5 if m == 3 else None), m)
    if data and best.calls.crash:
        for holding in usual_holdings(code.signature, data.X.shape[1]):
            if (other := best_of(try_forms(code, best.given, replace(data, holding=holding, w=None)))).is_recognised:
                return Examination(trials, other, trials[0])
    return Examination(trials, best)


def recorded_cost(loop: Trial) -> Trial | None:
    """The last of the costs that a loop returns beside its weights, as a trial of a cost. None if it returns none."""
    assert loop.variant
    with np.errstate(all="ignore"):
        paths = [path_of(loop.variant, case, loop.given.gradient_variant) for case in loop.cases]
    as_cost = replace(loop, code=replace(loop.code, job="cost"), given=GivenFunctions(compute_cost), variant=None)
    trials = []
    for lists in lists_in(loop.calls.results, loop.cases):
        for at in -1, -2:  # after the last step, or before it
            cases = [replace(case, theta=path[at]) for case, path in zip(loop.cases, paths, strict=True)]
            trials.append(
                replace(as_cost, cases=cases, found=[Interpretation([each[-1:] for each in lists])]).matched()
            )
    return best_of(trials) if trials else None


def _functions_to_give(code: StudentCode, cost: Trial | None, gradient: Trial | None) -> Iterator[GivenFunctions]:
    """Their own gradient first. Stand-ins show whether a loop is correct apart from it."""
    given = GivenFunctions(cost.code.function if cost and cost.variant else compute_cost)
    if gradient and gradient.variant and (code.signature.takes("gradient") or code.calls(gradient.code)):
        yield replace(given, gradient=gradient.code.function, gradient_variant=gradient.variant)
    if code.signature.takes("gradient"):
        yield from (GivenFunctions(given.cost, partial(_stand_in, order), Variant(), order) for order in ("bw", "wb"))
    else:
        yield given


def _stand_in(order: str, X: Any, y: Any, w: Any, b: float) -> tuple:
    dj_db, dj_dw = compute_gradient(X, y, w, b)
    return tuple(dj_db if part == "b" else dj_dw.reshape(np.shape(w))[()] for part in order)


def _rival_of(best: Trial, trials: Sequence[Trial]) -> Trial | None:
    """The first form that runs is the likeliest to be the student's, so a worse answer there cannot be passed over."""

    def layout(trial: Trial) -> tuple:
        return trial.form.features, trial.form.intercept, trial.given

    first = next(trial for trial in trials if not trial.calls.crash and layout(trial) == layout(best))
    return None if first is best else first


def _row_counts(code: StudentCode, best: Trial, data: OwnData | None) -> list[int]:
    """An m that the code reads from outside itself, or the length of the table that it was written for."""
    counts = [value for name, value in code.outside.items() if role_of(name) == "rows" and isinstance(value, int)]
    if data and best.calls.crash:
        counts.append(len(data.y))
    return [m for m in dict.fromkeys(counts) if 2 <= m <= _MOST_FIXED_ROWS]


def _on_rows(trial: Trial, m: int | None) -> Trial:
    cases = small_cases(trial.form.features, m=m)
    return trial.on(*(replace(case, theta=old.theta) for case, old in zip(cases, trial.cases, strict=False))).matched()
