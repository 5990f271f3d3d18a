"""Calling the code in one form after another, and keeping the call that shows it at its best."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from linreg.arrays import Floats
from linreg.checking.calling import Calls, StudentCode
from linreg.checking.cases import MOST_COLUMNS, Case, easy_case, least_squares, small_cases
from linreg.checking.forms import Form, Holding, forms_for, shape_of, usual_holdings
from linreg.checking.loops import path_of
from linreg.checking.matching import Catalogue, agree
from linreg.checking.own_data import OwnData
from linreg.checking.results import Interpretation, interpretations, lists_in
from linreg.checking.signature import role_of
from linreg.checking.variants import Variant
from linreg.course import compute_cost, compute_gradient

CLOSE = 0.01  # to the least-squares answer, for a loop that has arrived there
_MOST_FIXED_ROWS = 5000
_STANDING_STILL = 1e-30  # a rate that code will accept, and at which a loop ends where it starts


@dataclass(frozen=True)
class GivenFunctions:
    """The cost and the gradient that a loop is passed, or calls by name."""

    cost: Callable[..., Any]
    gradient: Callable[..., Any] | None = None
    gradient_variant: Variant | None = None  # None if the loop works out its own
    stand_in_order: str = ""  # "bw" or "wb", if the gradient is the course's and not the student's


@dataclass(frozen=True, eq=False)
class Trial:
    """One piece of code, called in one form on some cases."""

    code: StudentCode
    form: Form
    given: GivenFunctions
    cases: Sequence[Case]
    calls: Calls
    found: Sequence[Interpretation]  # the likeliest first
    variant: Variant | None = None  # the one that gives its numbers on every case
    has_own_start: bool = False

    @classmethod
    def of(cls, code: StudentCode, form: Form, given: GivenFunctions, cases: Sequence[Case]) -> "Trial":
        calls = code.run(cases, form, {"cost": given.cost, "gradient": given.gradient})
        found = [] if calls.crash else interpretations(code.job, calls.results, cases, form)
        found.sort(key=lambda each: each.order != course_order(code.job, form))
        return cls(code, form, given, cases, calls, found)

    def on(self, *cases: Case) -> "Trial":
        return Trial.of(self.code, self.form, self.given, cases)

    def matched(self) -> "Trial":
        catalogue = Catalogue(self.code.job, self.given.gradient_variant)
        if self.code.can_be_followed and (match := catalogue.match(self.found, self.cases)):
            return replace(self, variant=match[0], found=[match[1]])
        return self

    @property
    def steps_by_theirs(self) -> bool:
        """Whether it is a loop that uses the student's own gradient function."""
        return self.given.gradient is not None and not self.given.stand_in_order

    @property
    def gives_numbers(self) -> bool:
        return self.variant is not None or any(not each.spread for each in self.found)

    @property
    def is_recognised(self) -> bool:
        """A broadcast may come from the shapes that were tried, and not from the code."""
        return self.variant is not None and not self.variant.has("broadcast")

    @property
    def is_settled(self) -> bool:
        """Whether no other form could show the code in a better light."""
        if not self.code.can_be_followed:
            return any(agree(each.values[0], least_squares(self.cases[0]), CLOSE) for each in self.found)
        return bool(self.variant and all(it.is_factor or it.stage == "penalty" for it in self.variant.departures))

    @property
    def rank(self) -> tuple:
        """The lower, the better. Among errors, the one that comes latest is the least likely to be due to the form."""
        if crash := self.calls.crash:
            return 4, not crash.is_typo, -len(self.calls.results), -crash.line
        if self.variant is None:
            return (2,) if self.gives_numbers else (3,)
        factors = sum(each.is_factor for each in self.variant.departures)
        return 0 if self.is_recognised else 1, len(self.variant.departures) - factors, factors


@dataclass(frozen=True)
class Examination:
    trials: Sequence[Trial]
    best: Trial
    rival: Trial | None = None  # a likelier way to call it, in which it does worse
    fixed_m: int | None = None  # the one number of rows on which it works; `rival` then shows it on another


def examine(code: StudentCode, cost: Trial | None, gradient: Trial | None, data: OwnData | None) -> Examination:
    trials: list[Trial] = []
    for given in _functions_to_give(code, cost, gradient):
        trials += _try_forms(code, given, data)
        if (best := _best_of(trials)).variant:
            return Examination(trials, best, _rival_of(best, trials))
    for m in _row_counts(code, best, data):
        fixed = _best_of(_try_forms(code, best.given, data, m))
        if fixed.variant and not any(_on_rows(fixed, other).variant == fixed.variant for other in (m - 1, m + 1)):
            return Examination(trials, fixed, _on_rows(fixed, 5 if m == 3 else None), m)
    if data and best.calls.crash:
        for holding in usual_holdings(code.signature, data.X.shape[1]):
            if (other := _best_of(_try_forms(code, best.given, replace(data, holding=holding, w=None)))).is_recognised:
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
    return _best_of(trials) if trials else None


def course_order(job: str, form: Form) -> str:
    return "bw" if job == "gradient" and not form.holding.flat_x else "wb"


def _best_of(trials: Sequence[Trial]) -> Trial:
    return min(trials, key=lambda trial: trial.rank)


def _try_forms(code: StudentCode, given: GivenFunctions, data: OwnData | None, m: int | None = None) -> list[Trial]:
    """In every form that their data allows, until one explains it. `m` fixes the number of rows."""
    if data:
        return list(_trials(code, given, _forms_of(data, code), data, m))
    trials: list[Trial] = []
    # A long loop for one variable is very slow on a matrix, and with fixed settings it cannot be called correct anyway.
    for features in (None, 1) if code.can_be_followed or code.job == "model" else (1, None):
        if not any(trial.is_recognised or trial.is_settled for trial in trials):
            forms = forms_for(code.signature, features, usual_holdings(code.signature, features))
            trials += _trials(code, given, forms, None, m)
    if not any(trial.gives_numbers for trial in trials):
        trials += _trials(code, given, forms_for(code.signature, None, [Holding(y_shape="row")]), None, m)
    return trials


def _forms_of(data: OwnData, code: StudentCode) -> list[Form]:
    forms = []
    for form in forms_for(code.signature, data.X.shape[1], [data.holding]):
        if not (code.job == "model" and form.intercept == "ones" and data.ones_at is None):
            forms.append(replace(form, features=min(data.features(form.intercept).shape[1], MOST_COLUMNS)))
    if data.w is not None and data.w.ndim:  # a single number could stand for weights of any shape
        forms = [replace(form, w_shape=shape_of(data.w), integer_w=data.w.dtype.kind in "iu") for form in forms]
    return list(dict.fromkeys(forms))


def _trials(
    code: StudentCode, given: GivenFunctions, forms: Sequence[Form], data: OwnData | None, m: int | None
) -> Iterator[Trial]:
    has_run = False
    for form in forms:
        # Once arrays give numbers, another container may still clear the code, but what it does wrong there is ours.
        is_unlikely = has_run and not data and form.holding.container != "arrays"
        if is_unlikely and not (code.can_be_followed and form.holding.container in ("lists", "matrices")):
            continue
        cases = small_cases(form.features, bool(data and data.integers), m)
        if not code.can_be_followed:
            cases = (easy_case(form.features or 2),)
        elif data and not m:
            cases += (data.sample(form),)
        trial = _try_loop(code, form, given, cases) if code.is_loop else Trial.of(code, form, given, cases).matched()
        is_our_broadcast = has_run and trial.variant and not trial.is_recognised
        if trial.is_settled or not (is_unlikely or is_our_broadcast):
            yield trial
        if trial.is_settled or (trial.calls.results and trial.calls.results[0] is None):
            return
        has_run = has_run or (trial.gives_numbers and form.holding.container == "arrays")


def _try_loop(code: StudentCode, form: Form, given: GivenFunctions, cases: Sequence[Case]) -> Trial:
    if not code.signature.takes("w"):
        cases = [replace(case, theta=np.zeros_like(case.theta)) for case in cases]
    elif form.integer_w:
        cases = [replace(case, theta=case.theta.astype(np.int64)) for case in cases]
    trial = Trial.of(code, form, given, cases)
    if trial.calls.crash and trial.calls.crash.kind == "ZeroDivisionError":  # it reports every num_iters // 100 steps
        trial = trial.on(*(replace(case, steps=100) for case in cases))
    trial = trial.matched()
    if trial.variant or not (trial.gives_numbers and code.can_be_followed):
        return trial
    for starts in _own_starts(trial):
        cases = [replace(case, theta=start) for case, start in zip(trial.cases, starts, strict=True)]
        if (from_there := replace(trial, cases=cases, has_own_start=True).matched()).variant:
            return from_there
    return trial


def _own_starts(trial: Trial) -> list[Sequence[Floats]]:
    """Where a loop that chooses its own start begins, for each way to read its results."""

    def ends(more_steps: int) -> list[Sequence[Floats]]:
        still = [replace(case, alpha=_STANDING_STILL, steps=(case.steps or 0) + more_steps) for case in trial.cases]
        return [[values.round(15) for values in each.values] for each in trial.on(*still).found]

    # A loop that ignores the rate, or starts somewhere new each time, ends elsewhere after one more step.
    return [first for first, second in zip(ends(0), ends(1), strict=False) if all(map(np.array_equal, first, second))]


def _functions_to_give(code: StudentCode, cost: Trial | None, gradient: Trial | None) -> Iterator[GivenFunctions]:
    """Their own gradient first. Stand-ins show whether a loop is correct apart from it."""
    course, signature = ("X", "y", "w", "b"), code.signature
    own = tuple(role for role in signature.parameters if role in course)
    takes_functions = signature.takes("w") and (signature.takes("cost") or signature.takes("gradient"))
    for roles in dict.fromkeys([course, own] if takes_functions and own != course[:3] else [course]):
        given = GivenFunctions(cost.code.function if cost and cost.variant else partial(_stand_in, roles, "cost"))
        if gradient and gradient.variant and (signature.takes("gradient") or code.calls(gradient.code)):
            yield replace(given, gradient=gradient.code.function, gradient_variant=gradient.variant)
        if not signature.takes("gradient"):
            yield given
        for order in ("bw", "wb") if signature.takes("gradient") else ():
            yield GivenFunctions(given.cost, partial(_stand_in, roles, order), Variant(), order)


def _stand_in(roles: Sequence[str], wanted: str, /, *by_place: Any, **by_name: Any) -> Any:
    """The course's cost, or its gradient in the order wanted. With no b, X has a column of ones."""
    given = dict(zip(roles, by_place, strict=False)) | {role_of(name): value for name, value in by_name.items()}
    y, w, b = np.ravel(given["y"]), np.ravel(given["w"]), np.sum(given.get("b", 0.0))
    X = np.reshape(np.asarray(given["X"]), (len(y), -1))
    if wanted == "cost":
        return compute_cost(X, y, w, b)
    dj_db, dj_dw = compute_gradient(X, y, w, b)
    slopes = {"b": dj_db, "w": dj_dw.reshape(np.shape(given["w"]))[()]}
    return tuple(slopes[part] for part in wanted) if "b" in given else slopes["w"]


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
