"""The normal equation as the textbook writes it, to set beside the exact fit."""

import numpy as np

from linreg.descent import ScaledProblem
from linreg.fit.dependence import ambiguity
from linreg.model import Model
from linreg.problem import Problem, with_rows
from linreg.words.agreement import TextbookFailure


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
