"""The small example that shows a fault: what the code was given, what it gave, and what is correct."""

from typing import Any

from linreg.arrays import Floats
from linreg.checking.cases import least_squares, with_ones
from linreg.checking.matching import Catalogue, agree
from linreg.checking.results import as_plain, parts_of
from linreg.checking.trials import Trial, course_order
from linreg.checking.variants import Variant
from linreg.words.checking import Named, WorkedCase, form_in_words


def worked_case(
    trial: Trial, correct: Variant | None, gradient: Variant | None = None, at: int | None = None
) -> WorkedCase:
    """On the first table where it goes wrong. With no `correct` variant, a loop is shown the least-squares answer."""
    code, found = trial.code, trial.found[0] if trial.gives_numbers else None
    catalogue = Catalogue(code.job, gradient if trial.steps_by_theirs else trial.given.gradient_variant)
    is_exact = correct is not None or not code.is_loop
    answers = [
        catalogue.answer(correct or Variant(), case) if is_exact else least_squares(case) for case in trial.cases
    ]
    if at is None:
        differing = (at for at, theirs in enumerate(found.values if found else ()) if not agree(theirs, answers[at]))
        at = len(trial.calls.results) if trial.calls.crash else next(differing, 0)
    order = course_order(code.job, trial.form)
    if code.job == "model":
        gave = tuple(("predictions", as_plain(result)) for result in trial.calls.results[at : at + 1])
        expected: Named = (("predictions", as_plain(with_ones(trial.cases[at].new_rows) @ answers[at])),)
        return WorkedCase(_inputs(trial, at), gave, expected)
    gave = _labelled(trial, found.values[at], found.order or order) if found else _as_returned(trial)
    return WorkedCase(_inputs(trial, at), gave, _labelled(trial, answers[at], order))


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
