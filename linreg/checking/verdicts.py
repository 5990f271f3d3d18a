"""From trials to the plain facts that a report words."""

from dataclasses import replace
from typing import Any

import numpy as np

from linreg.arrays import Floats
from linreg.checking.conventions import Together
from linreg.checking.formulas import COMMON_CONVENTIONS, SUM_NAMES
from linreg.checking.loops import path_of
from linreg.checking.matching import agree
from linreg.checking.results import numbers_in, parts_of
from linreg.checking.slips import Slip, Version
from linreg.checking.trials import Outcome, Trial, course_order
from linreg.words.checking import FormUsed, FunctionFinding, Named, PassedOver, WorkedCase
from linreg.words.mistakes import Point

_AS_CONVENTIONS = {"doubled": "mean squared error", "missing 1/m": "sum", "doubled sum": "sum of squares"}
_HARMLESS_IN_A_HISTORY = {*COMMON_CONVENTIONS, *SUM_NAMES, "square root"}


def verdict_on(trial: Trial, together: Together) -> FunctionFinding:
    mistakes, conventions = _points(trial, together)
    worked = _worked_case(trial, together) if mistakes else None
    if trial is together.loop and not mistakes:
        mistakes, noted, worked = _history_points(trial, together)
        conventions += noted
    for name, (before, after) in trial.calls.changed.items():
        mistakes.append(Point("changes its input", argument=name))
        worked = worked or WorkedCase((), ((name, _plain(after)),), ((name, _plain(before)),))
    is_unexplained = trial.outcome != Outcome.EXPLAINED or any(point.name == "fixed m" for point in mistakes)
    return FunctionFinding(
        job=trial.student.job,
        form=_form_used(trial),
        mistakes=tuple(mistakes),
        conventions=tuple(conventions),
        worked=worked,
        crash=trial.calls.crash,
        outside_arrays=trial.student.outside_arrays if is_unexplained else (),
        passed_over=_passed_over(trial),
    )


def _points(trial: Trial, together: Together) -> tuple[list[Point], list[Point]]:
    """Its mistakes, and its conventions."""
    if trial.version is None:
        return [Point(_failure(trial))], []
    mistakes, conventions = [], []
    for slip in _telling_slips(trial.version):
        point = Point(slip.name, slip.part, _amount(slip, trial.version))
        if not together.is_convention(trial, slip):
            mistakes.append(point)
        elif trial is together.cost or not together.loop_makes_up_for_gradient:
            conventions.append(replace(point, name=_AS_CONVENTIONS.get(slip.name, slip.name)))
        elif trial is together.gradient:
            conventions.append(Point("made up for"))
    if together.mismatches_cost(trial):
        mistakes.append(Point("mismatch"))
    if trial.returns_swapped and trial is together.gradient and together.loop_uses_gradient:
        conventions.append(Point("other order"))
    elif trial.returns_swapped:
        mistakes.append(Point("swapped"))
    if trial.unpacks_swapped and not (together.gradient and together.gradient.returns_swapped):
        mistakes.append(Point("unpacked swapped"))
    if trial.form.intercept == "ones":
        conventions.append(Point("column of ones"))
    if trial.needs_floats:
        conventions.append(Point("needs floats"))
    if trial.start == "unrepeatable":
        conventions.append(Point("own start"))
    return list(dict.fromkeys(mistakes)), list(dict.fromkeys(conventions))


def _telling_slips(version: Version) -> list[Slip]:
    """A mean over an (m, m) array divides by m twice, and a return inside the loop may come before the division."""
    if version.has("broadcast"):
        return [slip for slip in version.slips if slip.name != "divided by m twice"]
    if version.has("first row only"):
        return [slip for slip in version.slips if slip.name not in SUM_NAMES]
    return list(version.slips)


def _amount(slip: Slip, version: Version) -> float:
    if slip.name == "fixed m":
        return 1 / version.amount
    return version.amount if slip.stage in ("penalty", "rate") else 0.0


def _failure(trial: Trial) -> str:
    if trial.outcome == Outcome.RAISES:
        return "raises"
    if trial.outcome == Outcome.DIFFERS:
        return "unknown"
    return "returns nothing" if trial.calls.results[0] is None else "wrong shape"


def _history_points(trial: Trial, together: Together) -> tuple[list[Point], list[Point], WorkedCase | None]:
    history, cost = together.history, together.cost
    if history is None:
        return [], [], None
    noted = [Point("cost before the step")] if history.timing == "before" else []
    if cost and (cost.version is None or _same_slips(cost.version, history.version)):
        return [], noted, None  # the verdict on the cost covers it
    worked = WorkedCase(_inputs(trial, 0), (("costs", _plain(history.theirs)),), (("costs", _plain(history.right)),))
    if history.version is None:
        if not (trial.student.signature.takes("cost") or (cost and trial.student.calls_by_name(cost.student))):
            return [], [Point("other list")], None  # nothing says that it was meant as the cost
        return [Point("unknown", "history")], [], worked
    wrong = [Point(slip.name, "history") for slip in history.version.slips if slip.name not in _HARMLESS_IN_A_HISTORY]
    if wrong:
        return wrong, noted, worked
    if not _same_slips(together.steps_by, history.version):
        noted.append(Point("other cost recorded"))
    return [], noted, None


def _same_slips(first: Version, second: Version | None) -> bool:
    return second is not None and first.slips == second.slips


def _worked_case(trial: Trial, together: Together) -> WorkedCase:
    """The first table on which it goes wrong."""
    if trial.given_gradient is None:
        answers = [trial.suspects.answer(_put_right(trial, together), case) for case in trial.cases]
    else:
        answers = [path_of(Version(), case, together.steps_by)[-1] for case in trial.cases]
    order = course_order(trial.student.job, trial.form)
    if trial.calls.crash:
        at = len(trial.calls.results)
        return WorkedCase(_inputs(trial, at), (), _labelled(trial, answers[at], order))
    if trial.reading is None or trial.reading.spread:
        return WorkedCase(_inputs(trial, 0), _as_returned(trial), _labelled(trial, answers[0], order))
    values = trial.reading.values
    at = next((at for at, theirs in enumerate(values) if not agree(theirs, answers[at])), 0)
    gave = _labelled(trial, values[at], trial.reading.order or order)
    if trial.unpacks_swapped:  # these numbers came from a gradient made to suit it
        gave = ()
    return WorkedCase(_inputs(trial, at), gave, _labelled(trial, answers[at], order))


def _put_right(trial: Trial, together: Together) -> Version:
    """With its conventions, and none of its mistakes."""
    if trial.version is None:
        return Version()
    if together.mismatches_cost(trial):
        assert together.cost and together.cost.version
        return together.cost.version
    return replace(trial.version, slips=tuple(s for s in trial.version.slips if together.is_convention(trial, s)))


def _inputs(trial: Trial, at: int) -> Named:
    case = trial.cases[at]
    values = trial.form.arguments(case) | {"alpha": case.alpha, "steps": case.steps}
    if trial.student.penalty is not None:
        values["penalty"] = trial.student.penalty
    signature = trial.student.signature
    given = tuple((signature.name_of(role), _plain(values[role])) for role in signature.parameters if role in values)
    start = _labelled(trial, case.theta, "wb") if trial.start == "own" else ()
    return (*given, *((f"its starting {name}", value) for name, value in start))


def _labelled(trial: Trial, values: Floats, order: str) -> Named:
    if trial.student.job == "cost":
        return (("cost", values.item()),)
    prefix = "dj_d" if trial.student.job == "gradient" else ""
    if trial.form.intercept != "b":
        return ((f"{prefix}theta", _plain(trial.form.weights(values))),)
    parts = {"w": _plain(trial.form.weights(values)), "b": values[0].item()}
    return tuple((prefix + part, parts[part]) for part in order)


def _as_returned(trial: Trial) -> Named:
    result = trial.calls.results[0]
    parts = list(parts_of(result).values()) or [result]
    return tuple(("", _plain(part)) for part in parts)


def _plain(value: Any) -> Any:
    """Lists of floats, or the name of what it is instead."""
    numbers = numbers_in(value)
    if numbers is None:
        return "None" if value is None else f"a {type(value).__name__}"
    return np.asarray(numbers).tolist()


def _form_used(trial: Trial) -> FormUsed:
    form = trial.form
    return FormUsed(form.one_variable, form.container, form.y_column, form.w_shape)


def _passed_over(trial: Trial) -> PassedOver | None:
    first = trial.passed_over
    if first is None:
        return None
    return PassedOver(_form_used(first), first.calls.crash, bool(first.version and first.version.has("broadcast")))
