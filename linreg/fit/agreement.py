"""How closely gradient descent, and the formula as a textbook writes it, agree with the exact answer."""

import math

import numpy as np
from numpy.typing import ArrayLike

from linreg.arrays import Floats
from linreg.descent import Run, ScaledProblem, Verdict, diagnosis, explain_runs
from linreg.fit.dependence import ambiguity
from linreg.fit.exact import ExactModel, normal_equation
from linreg.limits import MAX_ITERATIONS
from linreg.model import Model
from linreg.problem import Problem, with_rows
from linreg.words.agreement import Agreement, AgreementFinding, TextbookFailure
from linreg.words.finding import Remedy
from linreg.words.numbers import in_steps, number

AGREED_DIGITS = 4
MOST_DIGITS = 12  # what the closed form is good for

_FIRST_LOOK = np.append(0, np.rint(np.geomspace(1, MAX_ITERATIONS, 120)))


def weight_errors(run: Run, exact: ExactModel, steps: ArrayLike) -> Floats:
    """At each step, the largest relative difference from the exact b and w."""
    with np.errstate(over="ignore", invalid="ignore"):
        remaining = run.remaining_at(steps) @ run.scaled.spectrum.directions.T
        return (abs(run.scaled.unscale(remaining)) / exact.sizes).max(axis=1)


def digits_by_weight(model: Model, exact: ExactModel) -> list[int]:
    """For b and each weight, the significant digits in which it agrees with the exact one, as far as that is known."""
    return [int(digits + 1e-9) for digits in -np.log10(np.clip(_differences(model, exact), 10.0**-MOST_DIGITS, 1))]


def parameter_texts(model: Model, exact: ExactModel, most_digits: int = 8, first: int | None = None) -> list[str]:
    """b and w, or the first so many of them, with no more digits than the exact ones can be trusted to."""
    equals_zero = (exact.parameters == 0) & (_differences(model, exact) <= 10.0**-MOST_DIGITS)
    values = np.where(equals_zero, 0.0, model.parameters)
    return list(map(number, values[:first], exact.digits.clip(1, most_digits)))


def agreeing_digits(model: Model, exact: ExactModel) -> int:
    return min(digits_by_weight(model, exact))


def steps_for_digits(run: Run, exact: ExactModel) -> float:
    """The step from which a run that does not diverge keeps the agreed digits; `math.inf` past 10¹²."""
    # Errors in different directions can cancel for a while, so each round looks closer after the last step that is off.
    steps = _FIRST_LOOK
    while len(off := np.flatnonzero(weight_errors(run, exact, steps) > 10.0**-AGREED_DIGITS)):
        last_off = steps[off[-1]]
        if last_off == MAX_ITERATIONS:
            return math.inf
        next_on = steps[steps > last_off].min(initial=steps[-1] + 1)
        if next_on == last_off + 1:
            return int(next_on)
        steps = np.rint(np.linspace(last_off, next_on, 200))
    return int(steps[0])


def largest_difference(model: Model, exact: Model, X: Floats) -> float:
    """Between the two models' predictions, over these rows."""
    with np.errstate(over="ignore", invalid="ignore"):
        return float(abs(model.evaluate(X) - exact.evaluate(X)).max())


def explain_agreement(run: Run) -> AgreementFinding:
    """Whether this run ends at the exact answer, and if not, why."""
    diagnosis.require_plain([run])
    exact, alone = normal_equation(run.scaled), explain_runs([run])
    digits = 0 if run.diverged else agreeing_digits(run.model, exact)
    steps_for_goal = None if run.diverged else steps_for_digits(run, exact)
    outcome = _outcome(run, digits, steps_for_goal)

    remedies = alone.remedies
    if outcome in ("unfinished", "drifting") and steps_for_goal is not None and not remedies:
        enough = max(steps_for_goal, run.steps_needed or 0)
        if enough <= MAX_ITERATIONS:
            remedies = (Remedy(f"Take {in_steps(enough)}", num_iters=int(enough)),)

    return AgreementFinding(
        outcome=outcome,
        descent=alone,
        digits=digits,
        goal=AGREED_DIGITS,
        steps_for_goal=steps_for_goal,
        slowest=diagnosis.names_along(run.scaled, diagnosis.last_to_converge(run)),
        ambiguity=None if run.scaled.penalty else ambiguity(run.scaled.problem),
        remedies=remedies,
    )


def textbook_solution(problem: Problem | ScaledProblem) -> Model | TextbookFailure:
    """(XᵀX)⁻¹Xᵀy on the raw columns and a column of ones, or why that gives no fit."""
    problem = with_rows(problem)
    failure = TextbookFailure(ambiguity(problem), problem.constant_columns)
    if failure.ambiguity or failure.constant:  # rounding often lets `inv` return something, which means nothing
        return failure
    X, y = problem.X, problem.y
    sums = X.sum(axis=0)
    gram = np.block([[problem.m, sums], [sums[:, None], X.T @ X]])
    unscaled = ScaledProblem(problem, "none")
    with np.errstate(all="ignore"):
        try:
            theta = np.linalg.inv(gram) @ np.append(y.sum(), y @ X)
        except np.linalg.LinAlgError:
            return failure
        errors = X @ theta[1:] + theta[0] - y
        reaches_minimum = errors @ errors / (2 * problem.m) <= unscaled.min_cost + unscaled.tolerance
    return unscaled.model(theta) if reaches_minimum else failure


def _differences(model: Model, exact: ExactModel) -> Floats:
    with np.errstate(over="ignore"):
        return np.maximum(abs(model.parameters - exact.parameters), exact.errors) / exact.sizes


def _outcome(run: Run, digits: int, steps_for_goal: float | None) -> Agreement:
    if steps_for_goal is None:
        return "diverged"
    if run.verdict is Verdict.UNFINISHED:
        return "unfinished"
    if digits >= AGREED_DIGITS:
        return "agreed"
    return "rounding" if steps_for_goal <= run.num_iters else "drifting"
