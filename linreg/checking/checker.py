"""Checking a student's cost, gradient, descent loop or model."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from linreg.arrays import as_rate
from linreg.checking.calling import StudentCode
from linreg.checking.cases import easy_case, least_squares, with_ones
from linreg.checking.formulas import factor_of
from linreg.checking.models import as_loop
from linreg.checking.own_data import OwnData
from linreg.checking.recognised import Together, on_recognised
from linreg.checking.signature import read_signature
from linreg.checking.trials import Trial, examine, recorded_cost
from linreg.checking.unrecognised import on_unrecognised
from linreg.errors import InputError
from linreg.words.checking import FunctionFinding, RateFinding, Report
from linreg.words.mistakes import note
from linreg.words.names import listed

Function = Callable[..., Any]

_PENALTY = 0.7  # the λ for functions that take one
_OVERFLOWS = "FloatingPointError", "OverflowError"


def check(
    cost: Function | None = None,
    gradient: Function | None = None,
    descent: Function | None = None,
    *,
    model: Any = None,
    X: Any = None,
    y: Any = None,
    w: Any = None,
    alpha: float | None = None,
) -> Report:
    """Runs the code on small tables, and says that it is correct, that it is wrong and why, or that it cannot tell.

    `X`, `y` and the starting `w` settle which shapes the code is given. `alpha` is held against the limit for `X`.
    """
    if (X is None) != (y is None) or (X is None and (alpha is not None or w is not None)):
        raise InputError("Give X and y together, and w or alpha only with both: what they mean depends on the data.")
    if descent is not None and model is not None:
        raise InputError("Give either descent= or model=, and check the other in a second call.")
    alpha = None if alpha is None else as_rate(alpha)
    data = None if X is None else OwnData.of(X, y, w)
    codes = _codes({"cost": cost, "gradient": gradient, "descent": descent}, model)

    findings, best = _examine_all(codes, data)
    if not all(finding.ok for finding in findings):
        return Report(tuple(findings), None)

    if model is not None:
        alpha = alpha or best["model"].code.signature.default_of("alpha")
    rate = _rate(best, data, alpha) if data else None
    if model is not None and (needs := _what_a_model_needs(best["model"], data, alpha, rate)):
        findings[-1] = replace(findings[-1], remarks=(*findings[-1].remarks, note(needs)))
    return Report(tuple(findings), rate)


def _codes(functions: Mapping[str, Function | None], model: Any) -> list[StudentCode]:
    codes = []
    for job, function in functions.items():
        if inspect.isclass(function) or hasattr(function, "fit"):
            raise InputError(f"{job}= takes a function. Give a class or an instance with fit and predict as model=.")
        if callable(function):
            codes.append(StudentCode(job, function, read_signature(function, job)))
        elif function is not None:
            kind = type(function).__name__
            raise InputError(f"{job}= takes a function, but got a {kind}. Give its name with no brackets after it.")
    if model is not None:
        codes.append(as_loop(model))
    if not codes:
        raise InputError("There is nothing to check. Give cost=, gradient=, descent= or model=.")
    # A λ for only some of them would set them at odds.
    all_take_one = all(code.signature.takes("penalty") for code in codes)
    return [replace(code, penalty=_PENALTY) for code in codes] if all_take_one else codes


def _examine_all(codes: list[StudentCode], data: OwnData | None) -> tuple[list[FunctionFinding], dict[str, Trial]]:
    """The finding on each, and its best trial by its job."""
    findings, recognised = {}, {}
    best: dict[str, Trial] = {}
    for code in codes:
        if code.signature.unclear:
            remark = note("unclear parameters", "needs a wrapper", words=listed(code.signature.unclear, 8))
            findings[code.job] = FunctionFinding(code.job, (remark,))
            continue
        examination = examine(code, best.get("cost"), best.get("gradient"), data)
        if examination.best.variant:
            recognised[code.job] = examination
        else:
            findings[code.job] = on_unrecognised(examination, list(best.values()), data)
        best[code.job] = examination.best
    known = {job: best[job] for job in recognised}
    recorded = recorded_cost(known["descent"]) if "descent" in known else None
    # The costs that a loop records with an unrecognised function say nothing more about the loop.
    recorded = None if "cost" in findings else recorded
    together = Together(known.get("cost"), known.get("gradient"), known.get("descent") or known.get("model"), recorded)
    findings |= {job: on_recognised(examination, together, data) for job, examination in recognised.items()}
    return [findings[code.job] for code in codes], best


def _rate(best: Mapping[str, Trial], data: OwnData, alpha: float | None) -> RateFinding | None:
    """The limit for the gradient that moves their weights, or that goes with their cost. None if that is not known."""
    loop = best.get("descent") or best.get("model")
    has_own_gradient = loop and loop.given.gradient_variant is None
    source = loop if has_own_gradient else best.get("gradient") or best.get("cost")
    if not (source and source.variant) or (loop and (not loop.variant or loop.variant.is_another_method)):
        return None
    is_our_penalty = source.code.penalty is not None and source.variant.amount > 0
    gradient = replace(source.variant, amount=0.0) if is_our_penalty else source.variant
    factor = factor_of(loop.variant, *data.X.shape) if loop and loop.variant and loop is not source else 1
    return RateFinding(alpha, data.limit(source.form, gradient, factor), without_penalty=is_our_penalty)


def _what_a_model_needs(trial: Trial, data: OwnData | None, alpha: float | None, rate: RateFinding | None) -> str:
    """Whether a correct model gets to the least-squares predictions with its own settings."""
    if rate and rate.diverges:
        return "smaller rate"
    case = replace(data.whole(trial.form) if data else easy_case(trial.cases[0].n), alpha=alpha, steps=None)
    fitted = replace(trial, code=replace(trial.code, penalty=None)).on(case)
    if fitted.calls.crash and fitted.calls.crash.kind in _OVERFLOWS:
        return "smaller rate"
    is_plain = trial.variant is not None and not trial.variant.is_another_method
    has_penalty = (is_plain and trial.variant and trial.variant.amount) or trial.code.signature.default_of("penalty")
    if has_penalty or not fitted.found:
        return ""
    with np.errstate(all="ignore"):
        distance = np.sqrt(np.mean((with_ones(case.X) @ (fitted.found[0].values[0] - least_squares(case))) ** 2))
    if distance <= 0.01 * case.y.std():
        return ""
    if not (rate or distance < 10 * abs(case.y).max()):
        return "smaller rate"
    return "more steps" if is_plain else "other settings"
