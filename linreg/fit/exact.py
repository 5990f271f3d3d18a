"""The exact least-squares fit, with or without ridge's penalty, and how many of its digits can be trusted."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import scipy.linalg

from linreg._linalg.factor import Factor
from linreg._linalg.refine import solve
from linreg.arrays import EPS, Floats
from linreg.descent.objective import ScaledProblem
from linreg.errors import InputError
from linreg.least_squares import LeastSquares
from linreg.model import Anchor, Model


@dataclass(frozen=True, eq=False, repr=False)
class ExactModel(Model):
    errors: Floats = field(kw_only=True)  # estimated rounding error in each of `parameters`, a zeroed one included
    sizes: Floats = field(kw_only=True)  # what each parameter's digits are counted against

    @cached_property
    def digits(self) -> Floats:
        """How many significant digits of each parameter can be trusted."""
        return np.clip(np.floor(-np.log10(np.maximum(self.errors / self.sizes, EPS))), 0, 15)

    def _digits_shown(self) -> list[int]:
        return [int(count) for count in np.clip(self.digits, 1, 6)]


def normal_equation(problem: LeastSquares | ScaledProblem) -> ExactModel:
    """The minimum of the cost. Where many fits reach it, the one that descent from zero finds under this scaling."""
    data = problem.problem if isinstance(problem, ScaledProblem) else problem
    if not isinstance(data, LeastSquares):
        raise InputError("normal_equation takes a problem: call it as normal_equation(Problem(X, y)).")
    if isinstance(problem, ScaledProblem) and problem.penalty > 0:
        return _penalised(problem)
    solution, kept = data.solution, data.rank.independent
    parameters, errors = np.zeros(data.n + 1), np.zeros(data.n + 1)
    slots = np.concatenate([[0], kept + 1])  # b comes first
    parameters[slots], errors[slots] = data.estimates
    offsets = data.mean[kept] - solution.origin[:-1]
    at_centre = solution.origin[-1] + (solution.high[0] + offsets @ solution.high[1:])
    if not data.unique:
        scaled = problem if isinstance(problem, ScaledProblem) else ScaledProblem(data, "none")
        parameters, errors = _shortest(scaled, parameters, errors)
    return _exact_model(data, parameters, errors, at_centre)


def _exact_model(data: LeastSquares, parameters: Floats, errors: Floats, at_centre: float) -> ExactModel:
    # A zero has no digits, so it is measured against a value that would move a prediction as much as the target varies.
    typical = (data.target_std or 1.0) / np.append(1.0, np.where(data.std > 0, data.std, 1.0))
    sizes = np.where(parameters == 0, typical, abs(parameters))
    w, b = parameters[1:], float(parameters[0])
    anchor = Anchor(data.mean, float(at_centre), w.copy(), b)
    return ExactModel(
        w, b, data.names, target=data.target, recipe=data.recipe, anchor=anchor, errors=errors, sizes=sizes
    )


def _penalised(scaled: ScaledProblem) -> ExactModel:
    """The penalised minimum. Its errors come from a second solve, in which the penalty is one more row a weight."""
    data, model = scaled.problem, scaled.model(scaled.minimum)
    factor, varying = data.factor.select(data.varying), data.varying
    penalty_rows = np.zeros((len(varying), len(factor.R)))
    penalty_rows[:, 1:-1] = np.diag(np.sqrt(scaled.penalty) * scaled.divisor[varying])
    R = np.asarray(np.linalg.qr(np.vstack([factor.R, penalty_rows]), mode="r"))
    second = solve(Factor(factor.m, R, factor.shift, factor.low, factor.high))

    parameters, errors = model.parameters, np.zeros(data.n + 1)
    slots = np.concatenate([[0], varying + 1])
    errors[slots] = second.rounded_errors + abs(second.rounded - parameters[slots])
    return _exact_model(data, parameters, errors, model.at_centre)


def _shortest(scaled: ScaledProblem, parameters: Floats, errors: Floats) -> tuple[Floats, Floats]:
    """Slides along the directions that change no prediction until the scaled parameters are as short as can be."""
    rank = scaled.problem.rank
    level = np.zeros((len(parameters), len(rank.redundant)))
    level[0], level[rank.independent + 1] = -rank.offsets, -rank.mixes
    level[rank.redundant + 1] = np.eye(len(rank.redundant))

    to_scaled = np.append(1.0, scaled.divisor)
    rescaled, theta = level * to_scaled[:, None], parameters * to_scaled
    if scaled.offset.any():  # about the mean, no level direction moves the intercept
        rescaled[0] = 0.0
    sizes = abs(rescaled).max(axis=1)
    largest_first = np.argsort(-sizes)  # this keeps QR accurate when units differ widely
    order = largest_first[sizes[largest_first] > 0]
    Q, R, pivots = scipy.linalg.qr(rescaled[order], mode="economic", pivoting=True)
    slide = scipy.linalg.solve_triangular(R, theta[order] @ Q)
    level = level[:, pivots]
    shortest = parameters - level @ slide
    errors = errors + 256 * EPS * (abs(level) @ abs(slide))
    cleared = np.where(abs(shortest) > errors, shortest, 0.0)
    return cleared, errors + abs(shortest - cleared)
