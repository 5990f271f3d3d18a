"""Trying a function in one form after another, until its numbers can be explained."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cache

import numpy as np

from linreg.arrays import Floats
from linreg.checking.calling import Calls, Student
from linreg.checking.cases import Case
from linreg.checking.forms import Form
from linreg.checking.formulas import COST_SLIPS, FIXED_M, GRADIENT_SLIPS, cost_of, gradient_of
from linreg.checking.matching import PENALISED, Suspects
from linreg.checking.results import Reading, end_of, read_costs, read_parameters
from linreg.checking.slips import Version


class Outcome(IntEnum):
    """The lower, the better its numbers are understood."""

    EXPLAINED = 0
    DIFFERS = 1
    UNREADABLE = 2
    RAISES = 3


@dataclass(frozen=True, eq=False)
class Trial:
    """One function in one form."""

    student: Student
    form: Form
    cases: Sequence[Case]
    calls: Calls
    suspects: Suspects
    reading: Reading | None = None
    version: Version | None = None  # the one that gives its numbers on every case
    passed_over: "Trial | None" = None  # a form that its callers are likely to use, and in which it fails
    given_gradient: Version | None = None  # that a loop steps by; None if it works out its own
    helpers: dict | None = None  # the functions that a loop was given
    unpacks_swapped: bool = False
    start: str = "given"  # or "own"; or "unrepeatable", and then only the end of a loop can be judged
    needs_floats: bool = False  # a start of integers would silently stay so

    @property
    def outcome(self) -> Outcome:
        if self.calls.crash:
            return Outcome.RAISES
        if self.version:
            return Outcome.EXPLAINED
        return Outcome.DIFFERS if self.reading and not self.reading.spread else Outcome.UNREADABLE

    @property
    def returns_swapped(self) -> bool:
        if not (self.version and self.reading and self.reading.order and self.student.signature.follows_the_course):
            return False
        return self.reading.order != course_order(self.student.job, self.form)


def course_order(job: str, form: Form) -> str:
    return "bw" if job == "gradient" and not form.one_variable else "wb"


def try_formula(student: Student, cases: tuple[Case, ...], forms: Sequence[Form]) -> Trial:
    """For a cost or a gradient."""
    return best_form(forms, lambda form: try_form(student, form, _suspects(student.job, cases)))


@cache
def _suspects(job: str, cases: tuple[Case, ...]) -> Suspects:
    open_ended = [*PENALISED, Version((FIXED_M,))]
    if job == "cost":
        return Suspects(_cost, cases, COST_SLIPS, open_ended)
    return Suspects(_gradient, cases, GRADIENT_SLIPS, open_ended)


def try_form(student: Student, form: Form, suspects: Suspects, helpers: dict | None = None) -> Trial:
    calls = student.run(suspects.cases, form, helpers)
    trial = Trial(student, form, suspects.cases, calls, suspects, helpers=helpers)
    readings = readings_of(trial)
    if found := suspects.match(readings):
        return replace(trial, version=found[0], reading=found[1])
    return replace(trial, reading=readings[0] if readings else None)


def readings_of(trial: Trial) -> list[Reading]:
    """Those in the course's order first."""
    if trial.calls.crash:
        return []
    if trial.student.job == "cost":
        return read_costs(trial.calls.results)
    readings = read_parameters(trial.calls.results, trial.cases, trial.form)
    if trial.student.job == "descent":
        ends = [end_of(result, case.steps) for result, case in zip(trial.calls.results, trial.cases, strict=True)]
        readings += read_parameters(ends, trial.cases, trial.form)
    return sorted(readings, key=lambda reading: reading.order != course_order(trial.student.job, trial.form))


def run_again(trial: Trial, case: Case) -> Trial:
    return replace(trial, cases=[case], calls=trial.student.run([case], trial.form, trial.helpers))


def readings_in_place(trial: Trial) -> list[Reading]:
    """Those that look where the trial's numbers were found before."""
    return [reading for reading in readings_of(trial) if trial.reading and reading.places == trial.reading.places]


def best_form(forms: Sequence[Form], attempt: Callable[[Form], Trial]) -> Trial:
    first = attempt(forms[0])
    # The course says what its functions are given, so a silent wrong answer there is wrong whatever else would work,
    # unless the student's own y is a column.
    has_column_y = Form(first.form.one_variable, y_column=True) in forms
    is_settled = first.student.signature.follows_the_course and not has_column_y
    if _is_clear(first) or (is_settled and first.outcome != Outcome.RAISES):
        return first
    trials = [first]
    for form in forms[1:]:
        trials.append(attempt(form))
        if _is_clear(trials[-1]):
            return replace(trials[-1], passed_over=first if first.student.signature.follows_the_course else None)
    if first.calls.crash and first.calls.crash.kind == "AttributeError":  # it was written for another container
        trials = [trial for trial in trials if trial.form.container == "pandas"] or trials
        return min(trials, key=lambda trial: trial.outcome)
    return next((trial for trial in trials if trial.version), first) if first.outcome > Outcome.DIFFERS else first


def _is_clear(trial: Trial) -> bool:
    """A broadcast may come from the shapes that were tried, and not from the code."""
    return trial.version is not None and not trial.version.has("broadcast")


def _cost(version: Version, case: Case) -> Floats:
    return np.array([cost_of(version, case, case.theta)])


def _gradient(version: Version, case: Case) -> Floats:
    return gradient_of(version, case, case.theta)
