"""Ridge and the lasso, solved once for every λ."""

import math

import numpy as np

from linreg._linalg.homotopy import Knots, follow_path
from linreg._linalg.ridge import RidgeSolver
from linreg.arrays import EPS, Floats, as_penalty
from linreg.descent.objective import ScaledProblem, as_scaled
from linreg.errors import InputError
from linreg.fit.exact import normal_equation
from linreg.least_squares import LeastSquares
from linreg.model import Model

PENALTIES = ("ridge", "lasso")


def as_kind(kind: str) -> str:
    if not isinstance(kind, str) or kind not in PENALTIES:
        raise InputError(f"There is no penalty called {kind!r}. Choose 'ridge' or 'lasso'.")
    return kind


class PenaltySolver:
    """A strength is λ/m, which means the same on any number of rows."""

    def __init__(self, scaled: ScaledProblem, kind: str, down_to: float = 0.0) -> None:
        self.scaled = scaled
        A, t = centred_rows(scaled)
        self.solver: RidgeSolver | Knots = RidgeSolver(A, t) if as_kind(kind) == "ridge" else follow_path(A, t, down_to)

    def weights(self, strengths: Floats) -> Floats:
        """A row for each strength, with a weight for every column, in the data's own units."""
        problem = self.scaled.problem
        weights = np.zeros((len(strengths), problem.n))
        weights[:, problem.varying] = self.solver.at(strengths)
        return weights / self.scaled.divisor


def lasso(problem: LeastSquares | ScaledProblem, lambda_: float) -> Model:
    """The exact minimum of Σ error² / 2m + λ Σ|w| / m. b is free, and λ = 0 gives the normal equation's fit."""
    scaled = without_penalty(problem, "lasso")
    strength = as_penalty(lambda_) / scaled.problem.m
    if not strength:
        return normal_equation(scaled)
    data, (w,) = scaled.problem, PenaltySolver(scaled, "lasso", down_to=strength).weights(np.array([strength]))
    return data.model(np.append(data.target_mean - data.mean @ w, w), data.target_mean)


def without_penalty(problem: LeastSquares | ScaledProblem, caller: str) -> ScaledProblem:
    scaled = as_scaled(problem)
    if scaled.penalty:
        raise InputError(f"{caller} sets its own penalty. Give it the problem as it was before .penalised(λ).")
    return scaled


def centred_rows(scaled: ScaledProblem) -> tuple[Floats, Floats]:
    """The problem's own `centred_rows`, for the scaled weights."""
    problem = scaled.problem
    A, t = problem.centred_rows
    A = A / scaled.divisor[problem.varying]
    if math.sqrt(t @ t) < 256 * EPS * problem.target_std:  # all that the features explain is rounding
        return A, np.zeros(len(t))
    return A, t


def root_mean_square(mean_squares: Floats, problem: LeastSquares) -> Floats:
    """An error that is only rounding reads as 0."""
    return np.where(mean_squares / 2 < problem.cost_floor, 0.0, np.sqrt(mean_squares))
