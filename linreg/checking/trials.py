"""Calling the code in one form after another, and keeping the call that shows it at its best."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from linreg.arrays import Floats
from linreg.checking.calling import Calls, StudentCode
from linreg.checking.cases import MOST_COLUMNS, Case, easy_case, small_cases
from linreg.checking.forms import Form, Holding, forms_for, shape_of, usual_holdings
from linreg.checking.matching import Catalogue
from linreg.checking.own_data import OwnData
from linreg.checking.results import Interpretation, interpretations
from linreg.checking.variants import Variant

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
    def rank(self) -> tuple:
        """The lower, the better. Among errors, the one that comes latest is the least likely to be due to the form."""
        if crash := self.calls.crash:
            return 4, not crash.is_typo, -len(self.calls.results), -crash.line
        if self.variant is None:
            return (2,) if self.gives_numbers else (3,)
        factors = sum(each.is_factor for each in self.variant.departures)
        return 0 if self.is_recognised else 1, len(self.variant.departures) - factors, factors


def course_order(job: str, form: Form) -> str:
    return "bw" if job == "gradient" and not form.holding.flat_x else "wb"


def best_of(trials: Sequence[Trial]) -> Trial:
    return min(trials, key=lambda trial: trial.rank)


def try_forms(code: StudentCode, given: GivenFunctions, data: OwnData | None, m: int | None = None) -> list[Trial]:
    """In every form that their data allows, until one explains it. `m` fixes the number of rows."""
    if data:
        return list(_trials(code, given, _forms_of(data, code), data, m))
    trials: list[Trial] = []
    for features in None, 1:
        if not any(trial.is_recognised for trial in trials):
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
        is_clear = trial.variant and all(it.is_factor or it.stage == "penalty" for it in trial.variant.departures)
        is_our_broadcast = has_run and trial.variant and not trial.is_recognised
        if is_clear or not (is_unlikely or is_our_broadcast):
            yield trial
        if is_clear or (trial.calls.results and trial.calls.results[0] is None):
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
