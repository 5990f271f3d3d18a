"""Checking a student's cost, gradient and descent loop."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from linreg.arrays import as_rate
from linreg.checking.calling import Student
from linreg.checking.cases import small_cases
from linreg.checking.conventions import Together
from linreg.checking.forms import forms_to_try
from linreg.checking.histories import judge_history
from linreg.checking.loop_trials import try_loop
from linreg.checking.own_data import OwnData
from linreg.checking.own_trials import try_on_own_data
from linreg.checking.signature import read_signature
from linreg.checking.trials import Outcome, try_formula
from linreg.checking.verdicts import verdict_on
from linreg.errors import InputError
from linreg.words.checking import RateFinding, Report

Function = Callable[..., Any]

_PENALTY = 0.7  # the λ for functions that take one
_RIGHT = (0, 0, 0)  # as `_distance` measures it


def check(
    cost: Function | None = None,
    gradient: Function | None = None,
    descent: Function | None = None,
    *,
    X: Any = None,
    y: Any = None,
    alpha: float | None = None,
) -> Report:
    """Runs any of the three on small tables, and names each mistake that gives the same numbers on all of them.

    With `X` and `y` it also runs them on some of those rows, and holds `alpha` against the limit for all the rows.
    """
    students = _students({"cost": cost, "gradient": gradient, "descent": descent})
    if (X is None) != (y is None) or (alpha is not None and X is None):
        raise InputError("Give X and y together, and alpha only with both: the limit on a rate depends on the data.")
    alpha = None if alpha is None else as_rate(alpha)
    has_b = any(student.signature.takes("b") for student in students.values())
    data = None if X is None else OwnData.of(X, y, has_b)

    together = _in_their_layout(students, data)
    exchanged = {job: replace(each, signature=each.signature.with_a_as_intercept) for job, each in students.items()}
    if exchanged != students:
        together = min(together, _in_their_layout(exchanged, data), key=_distance)
    if data:
        together = replace(
            together,
            cost=try_on_own_data(together.cost, data),
            gradient=try_on_own_data(together.gradient, data),
            loop=try_on_own_data(together.loop, data),
        )
    findings = tuple(verdict_on(trial, together) for trial in together.trials)
    if data:
        return Report(findings, _rate(data, alpha, together))
    return Report(findings, None, fails_as_matrix=findings[0].form.one_variable and _suggest_a_matrix(students))


def _students(functions: Mapping[str, Function | None]) -> dict[str, Student]:
    given = {
        job: (function, read_signature(function, job)) for job, function in functions.items() if function is not None
    }
    if not given:
        raise InputError("There is nothing to check. Give a function as cost=, gradient= or descent=.")
    # A λ for only some of them would set them at odds.
    penalty = _PENALTY if all(signature.takes("penalty") for _, signature in given.values()) else None
    return {job: Student(job, function, signature, penalty) for job, (function, signature) in given.items()}


def _in_their_layout(students: Mapping[str, Student], data: OwnData | None) -> Together:
    """As functions of many features, or of one variable: whichever explains them better."""
    if data and data.X.shape[1] > 1:
        return _try_all(students, data, one_variable=False)
    expects_one = data is not None and data.form.one_variable
    first = _try_all(students, data, expects_one)
    if _distance(first) == _RIGHT:
        return first
    second = _try_all(students, data, not expects_one)
    if expects_one:
        return min(first, second, key=_distance)
    if not _suggest_a_matrix(students):  # then a tie goes to one variable
        return min(second, first, key=_distance)
    return min(first, second, key=_distance) if _could_be_one_variable(first, second) else first


def _suggest_a_matrix(students: Mapping[str, Student]) -> bool:
    """As the course's capital X does."""
    return any(student.signature.name_of("X") == "X" for student in students.values())


def _could_be_one_variable(many: Together, one: Together) -> bool:
    """A mistake with matrices often vanishes with one feature."""
    if _swaps(one):
        return False
    return any(
        trial.outcome > Outcome.DIFFERS or (trial.outcome == Outcome.DIFFERS and not trial.student.signature.takes("b"))
        for trial in many.trials
    )


def _distance(together: Together) -> tuple[int, int, int]:
    """How far the functions are from right: first in what is unexplained, then in mistakes.

    The two layouts order a gradient differently, so a swap is the likeliest to come from choosing the wrong one.
    """
    mistakes = sum(len(verdict_on(trial, together).mistakes) for trial in together.trials)
    return sum(trial.outcome for trial in together.trials), mistakes, _swaps(together)


def _swaps(together: Together) -> int:
    return len([trial for trial in together.trials if trial.returns_swapped or trial.unpacks_swapped])


def _try_all(students: Mapping[str, Student], data: OwnData | None, one_variable: bool) -> Together:
    cases = small_cases(one_variable, integers=bool(data and data.integers))
    forms = {
        job: forms_to_try(each.signature, one_variable, data.form if data else None) for job, each in students.items()
    }
    trials = {job: try_formula(students[job], cases, forms[job]) for job in students if job != "descent"}
    cost, gradient = trials.get("cost"), trials.get("gradient")
    if "descent" not in students:
        return Together(cost, gradient, None, None)
    loop = try_loop(students["descent"], cases, forms["descent"], cost, gradient)
    return Together(cost, gradient, loop, judge_history(loop))


def _rate(data: OwnData, alpha: float | None, together: Together) -> RateFinding:
    gradient = together.steps_by
    is_our_penalty = together.trials[0].student.penalty is not None and gradient.amount > 0
    if is_our_penalty:
        gradient = replace(gradient, amount=0.0)
    return RateFinding(alpha, data.limit(gradient), without_penalty=is_our_penalty)
