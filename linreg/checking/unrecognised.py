"""The one test for code that matches no known variant: does it lead to the least-squares answer?"""

from collections.abc import Sequence
from dataclasses import replace
from enum import IntEnum

import numpy as np

from linreg.arrays import Floats
from linreg.checking.cases import Case, easy_case, least_squares, on_an_exact_line
from linreg.checking.matching import agree, answer_of
from linreg.checking.trials import Trial
from linreg.checking.variants import Variant

_RATES = 0.1, 0.001, None  # the second suits a sum, or steps of one row each; None leaves the code's own
_STEPS = 500
_CLOSE = 0.01
_NEAR_ZERO = 1e-3  # for a cost or a gradient; it allows for finite differences


class Arrival(IntEnum):
    ARRIVES = 0
    MAY_ARRIVE = 1  # it stops short, as too few steps or a penalty would make it, or it rescales X
    GOES_ELSEWHERE = 2
    RUNS_AWAY = 3


def best_arrival(trials: Sequence[Trial]) -> tuple[Arrival, Trial]:
    """The best that the code does in any form that gave numbers, and the call that shows it."""
    distinct: dict[bytes, Trial] = {}
    for trial in trials:
        if trial.gives_numbers:
            distinct.setdefault(trial.found[0].values[0].round(5).tobytes(), trial)
    attempts = []
    for trial in distinct.values():
        unpenalised = replace(trial, code=replace(trial.code, penalty=0.0))
        attempts.append(_loop_arrival(unpenalised) if trial.code.is_loop else _formula_arrival(unpenalised))
        if attempts[-1][0] == Arrival.ARRIVES:
            break
    return min(attempts, key=lambda attempt: attempt[0])


def points_elsewhere(gradients: Sequence[Trial]) -> bool:
    """Whether, in every form, a gradient is neither along the true one nor against it, by more than rounding."""

    def is_along(theirs: Floats, case: Case) -> bool:
        true = answer_of("gradient", Variant(), case)
        return bool(abs(theirs @ true) > 0.999 * np.linalg.norm(theirs) * np.linalg.norm(true))

    return not any(all(map(is_along, each.values, trial.cases)) for trial in gradients for each in trial.found)


def _formula_arrival(trial: Trial) -> tuple[Arrival, Trial]:
    again = trial.on(on_an_exact_line(trial.cases[0]))
    is_zero = [abs(each.values[0]).max() <= _NEAR_ZERO for each in again.found]
    return Arrival.ARRIVES if any(is_zero) or not is_zero else Arrival.GOES_ELSEWHERE, again


def _loop_arrival(trial: Trial) -> tuple[Arrival, Trial]:
    """To settle elsewhere at one rate outweighs being on the way at another."""
    easy = easy_case(trial.cases[0].n)
    seen: dict[Arrival, Trial] = {}
    for alpha in _RATES if trial.code.signature.takes("alpha") else _RATES[:1]:
        again = trial.on(replace(easy, alpha=alpha, steps=_STEPS if alpha else None))
        if arrivals := [_arrival(each.values[0], again) for each in again.found]:
            seen[min(arrivals)] = replace(again, found=[again.found[int(np.argmin(arrivals))]])
        if Arrival.ARRIVES in seen:
            break
    order = Arrival.ARRIVES, Arrival.GOES_ELSEWHERE, Arrival.MAY_ARRIVE, Arrival.RUNS_AWAY
    return next(((arrival, seen[arrival]) for arrival in order if arrival in seen), (Arrival.MAY_ARRIVE, trial))


def _arrival(theirs: Floats, trial: Trial) -> Arrival:
    (case,) = trial.cases

    def is_the_same_on(other: Case) -> bool:
        return any(agree(each.values[0], theirs, _CLOSE) for each in trial.on(other).found)

    if agree(theirs, least_squares(case), _CLOSE):
        return Arrival.ARRIVES
    progress = theirs / least_squares(case)
    if ((progress > -0.3) & (progress < 1.05) & (abs(progress) > 1e-9)).all():
        return Arrival.MAY_ARRIVE
    if abs(progress).max() < 10 and is_the_same_on(replace(case, steps=2 * _STEPS)):
        rescales_x = trial.code.job == "descent" and is_the_same_on(replace(case, X=2 * case.X))
        return Arrival.MAY_ARRIVE if rescales_x else Arrival.GOES_ELSEWHERE
    could_be_the_rate = (abs(progress - 1) < 1).all() or not trial.code.signature.takes("alpha")
    return Arrival.MAY_ARRIVE if could_be_the_rate else Arrival.RUNS_AWAY
