"""Trying a descent loop, apart from any mistakes in the cost and the gradient that it is given."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from linreg.arrays import Floats
from linreg.checking.calling import Student
from linreg.checking.cases import Case, from_zero, lengthened, settling
from linreg.checking.forms import Form
from linreg.checking.formulas import FIXED_M, cost_of, gradient_of
from linreg.checking.loops import FIXED_RATE, loop_slips, path_of
from linreg.checking.matching import PENALISED, Suspects
from linreg.checking.signature import role_of
from linreg.checking.slips import Version
from linreg.checking.trials import (
    Outcome,
    Trial,
    best_form,
    course_order,
    readings_in_place,
    run_again,
    try_form,
)

_MOST_STEPS_FOR_PAIRS = 10  # there are thousands of pairs of slips to step through


class _Gradient(NamedTuple):
    function: Callable[..., Any] | None  # None if the loop takes none
    version: Version | None  # None if the loop works out its own
    is_swapped: bool = False  # then a loop that works with it unpacks in the wrong order


def try_loop(
    loop: Student, cases: tuple[Case, ...], forms: Sequence[Form], cost: Trial | None, gradient: Trial | None
) -> Trial:
    takes_start = loop.signature.takes("w")
    cases = cases if takes_start else from_zero(cases)
    trial = _try_on(loop, cases, forms, cost, gradient)
    if trial.calls.crash and trial.calls.crash.kind == "ZeroDivisionError":
        trial = _try_on(loop, lengthened(cases), forms, cost, gradient)
    if trial.outcome == Outcome.DIFFERS and not takes_start:
        starts = _starts_of(trial)
        if not np.array_equal(starts[0], _starts_of(trial)[0], equal_nan=True):  # from a generator with no seed
            suspects = Suspects(_minimum, settling(cases), [], [])
            return replace(try_form(loop, trial.form, suspects, trial.helpers), start="unrepeatable")
        obeys_the_rate = all(map(np.array_equal, starts, _starts_of(trial, more_steps=1)))
        if obeys_the_rate and starts[0].any():
            cases = tuple(replace(case, theta=start) for case, start in zip(trial.cases, starts, strict=True))
            return replace(_try_on(loop, cases, [trial.form], cost, gradient), start="own")
    if takes_start and trial.version == Version():
        return replace(trial, needs_floats=_keeps_integers(trial))
    return trial


@lru_cache(maxsize=16)  # a student checks again after each change
def _suspects(cases: tuple[Case, ...], steps_by: Version | None, one_variable: bool) -> Suspects:
    open_ended = [Version((FIXED_RATE,))]
    if steps_by is None:
        open_ended += [*PENALISED, Version((FIXED_M,))]
    slips = loop_slips(steps_by is None, one_variable)

    def end_of(version: Version, case: Case) -> Floats:
        return path_of(version, case, steps_by)[-1]

    return Suspects(end_of, cases, slips, open_ended, tries_pairs=cases[0].steps <= _MOST_STEPS_FOR_PAIRS)


def _try_on(
    loop: Student, cases: tuple[Case, ...], forms: Sequence[Form], cost: Trial | None, gradient: Trial | None
) -> Trial:
    def attempt(form: Form) -> Trial:
        cost_function = cost.student.function if cost and cost.version else _right_cost(loop, form)
        trials = []
        for function, steps_by, is_swapped in _gradients_to_give(loop, form, gradient):
            suspects = _suspects(cases, steps_by, form.one_variable)
            trial = try_form(loop, form, suspects, {"cost": cost_function, "gradient": function})
            trials.append(replace(trial, given_gradient=steps_by, unpacks_swapped=is_swapped and bool(trial.version)))
            if trial.version:
                return trials[-1]
        return trials[0]

    return best_form(forms, attempt)


def _gradients_to_give(loop: Student, form: Form, theirs: Trial | None) -> Iterator[_Gradient]:
    if not loop.signature.takes("gradient"):
        if theirs and theirs.version and loop.calls_by_name(theirs.student):
            yield _Gradient(None, theirs.version)
        else:
            yield _Gradient(None, None)
        return
    if theirs and theirs.version:
        yield _Gradient(theirs.student.function, theirs.version)
    order = course_order("gradient", form)
    yield _Gradient(_right_gradient(loop, form, order), Version())
    if form.intercept == "b":
        yield _Gradient(_right_gradient(loop, form, order[::-1]), Version(), loop.signature.follows_the_course)


def _right_cost(loop: Student, form: Form) -> Callable[..., float]:
    def cost_function(*arguments: Any, **named: Any) -> float:
        case, _ = _as_case(loop, form, arguments, named)
        return cost_of(Version(), case, case.theta)

    return cost_function


def _right_gradient(loop: Student, form: Form, order: str) -> Callable[..., Any]:
    def gradient_function(*arguments: Any, **named: Any) -> Any:
        case, w_shape = _as_case(loop, form, arguments, named)
        gradient = gradient_of(Version(), case, case.theta)
        if form.intercept != "b":
            return form.weights(gradient)
        dj_db = gradient[0]
        dj_dw = gradient[1:].reshape(w_shape) if w_shape else gradient[1]
        return (dj_db, dj_dw) if order == "bw" else (dj_dw, dj_db)

    return gradient_function


def _as_case(
    loop: Student, form: Form, arguments: Sequence[Any], named: Mapping[str, Any]
) -> tuple[Case, tuple[int, ...]]:
    """What a loop passed to one of our functions, and the shape of its w."""
    roles = [role for role in loop.signature.parameters if role in ("X", "y", "w", "b")]
    roles += [role for role in ("w", "b") if role not in roles]
    passed = {role_of(name): value for name, value in named.items()} | dict(zip(roles, arguments, strict=False))
    given = {role: np.asarray(passed[role], dtype=float) for role in roles if role in passed}
    y, w = given["y"].ravel(), given["w"].ravel()
    X = given["X"].reshape(len(y), -1)
    if form.intercept == "b":
        return Case(X, y, np.append(given["b"].item(), w), 0.0, 0), given["w"].shape
    theta = np.roll(w, 1) if form.intercept == "last" else w
    features = X[:, 1:] if form.intercept == "ones" else X
    return Case(features, y, theta, 0.0, 0), given["w"].shape


def _starts_of(trial: Trial, more_steps: int = 0) -> list[Floats]:
    """At a rate of 0, a loop ends where it starts. One that fails at that rate is taken to start from zero."""
    standing = [replace(case, alpha=0.0, steps=case.steps + more_steps) for case in trial.cases]
    return [next(iter(_ends_of(trial, case)), case.theta) for case in standing]


def _keeps_integers(trial: Trial) -> bool:
    case = trial.cases[1]
    ends = _ends_of(trial, replace(case, theta=case.theta.astype(np.int64)))
    return any((theta[1:] % 1 == 0).all() for theta in ends)


def _ends_of(trial: Trial, case: Case) -> list[Floats]:
    """Where the loop ends on one more case: nothing, if it fails there."""
    return [reading.values[0] for reading in readings_in_place(run_again(trial, case))]


def _minimum(version: Version, case: Case) -> Floats:
    return np.linalg.lstsq(np.column_stack([np.ones(case.m), case.X]), case.y)[0]
