"""The small example that shows a fault: what the code was given, what it gave, and what is correct."""

from typing import Any

import numpy as np

from linreg.arrays import Floats
from linreg.checking.cases import least_squares, with_ones
from linreg.checking.histories import RecordedCosts
from linreg.checking.matching import agree, answer_of
from linreg.checking.results import as_plain, parts_of
from linreg.checking.trials import Trial, course_order
from linreg.checking.variants import Variant
from linreg.words.checking import Named, WorkedCase, form_in_words


def worked_case(trial: Trial, correct: Variant | None, gradient: Variant | None = None) -> WorkedCase:
    """On the first table where it goes wrong. With no `correct` variant, a loop is shown the least-squares answer."""
    code, found = trial.code, trial.found[0] if trial.gives_numbers else None
    if not trial.steps_by_theirs:
        gradient = trial.given.gradient_variant
    with np.errstate(all="ignore"):
        answers = [
            answer_of(code.job, correct or Variant(), case, gradient)
            if correct or not code.is_loop
            else least_squares(case)
            for case in trial.cases
        ]
    at = len(trial.calls.results) if trial.calls.crash else 0
    if found:
        at = next((at for at, theirs in enumerate(found.values) if not agree(theirs, answers[at])), 0)
    order = course_order(code.job, trial.form)
    if code.job == "model":
        gave = tuple(("predictions", as_plain(result)) for result in trial.calls.results[at : at + 1])
        expected: Named = (("predictions", as_plain(with_ones(trial.cases[at].new_rows) @ answers[at])),)
        return WorkedCase(_inputs(trial, at), gave, expected)
    gave = _labelled(trial, found.values[at], found.order or order) if found else _as_returned(trial)
    return WorkedCase(_inputs(trial, at), gave, _labelled(trial, answers[at], order))


def on_input(trial: Trial, role: str) -> WorkedCase:
    name, (before, after) = f"{trial.code.signature.name_of(role)} afterwards", trial.calls.changed[role]
    return WorkedCase(_inputs(trial, 0), ((name, after),), ((name, before),))


def on_history(loop: Trial, history: RecordedCosts) -> WorkedCase:
    return WorkedCase(_inputs(loop, 0), (("costs", history.theirs.tolist()),), (("costs", history.correct.tolist()),))


def described(trial: Trial) -> str:
    form, signature = trial.form, trial.code.signature
    w = (signature.name_of("w"), form.w_shape) if signature.takes("w") else None
    return form_in_words(form.holding.container, form.holding.flat_x, form.holding.y_shape, w)


def _inputs(trial: Trial, at: int) -> Named:
    case, signature = trial.cases[at], trial.code.signature
    values: dict[str, Any] = trial.form.arguments(case) | trial.code.settings(case)
    given = [(signature.name_of(role), as_plain(values[role])) for role in signature.parameters if role in values]
    start = _labelled(trial, case.theta, "wb") if trial.has_own_start and case.theta.any() else ()
    return (*given, *((f"its own starting {name}", value) for name, value in start))


def _labelled(trial: Trial, values: Floats, order: str) -> Named:
    if trial.code.job == "cost":
        return (("cost", values.item()),)
    prefix = "dj_d" if trial.code.job == "gradient" else ""
    if trial.form.has_theta:
        return ((f"{prefix}theta", trial.form.weights(values).tolist()),)
    parts = {"w": trial.form.weights(values).tolist(), "b": values[0].item()}
    return tuple((prefix + part, parts[part]) for part in order)


def _as_returned(trial: Trial) -> Named:
    if trial.calls.crash:
        return ()
    result = trial.calls.results[0]
    return tuple(("", as_plain(part)) for part in list(parts_of(result).values()) or [result])
