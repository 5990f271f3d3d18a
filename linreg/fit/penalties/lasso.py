"""The lasso: least squares with the penalty λ Σ|w| / m on the scaled weights, which sets some of them to exactly 0."""

import math

import numpy as np

from linreg._linalg.homotopy import follow_path
from linreg.arrays import EPS, Floats, as_penalty
from linreg.descent.objective import ScaledProblem, as_scaled
from linreg.errors import InputError
from linreg.fit.exact import normal_equation
from linreg.least_squares import LeastSquares
from linreg.model import Model


def lasso(problem: LeastSquares | ScaledProblem, lambda_: float) -> Model:
    """The exact minimum of Σ error² / 2m + λ Σ|w| / m. b is free, and λ = 0 gives the normal equation's fit."""
    scaled = without_penalty(problem, "lasso")
    strength = as_penalty(lambda_) / scaled.problem.m
    if not strength:
        return normal_equation(scaled)
    knots = follow_path(*centred_rows(scaled), down_to=strength)
    data, w = scaled.problem, np.zeros(scaled.problem.n)
    w[data.varying] = knots.weights[0] / scaled.divisor[data.varying]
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
