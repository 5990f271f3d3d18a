"""The course's three-house lab, worked with the plain loop."""

from dataclasses import dataclass

import numpy as np

from linreg.arrays import Floats
from linreg.course import functions as course
from linreg.descent import Run, sweep
from linreg.problem import Problem
from linreg.words.lab import LabFinding

ALPHA = 5e-7
STEPS = 1000
CONTINUED_STEPS = 10**9  # enough to see where that run really ends
GIVEN_W = (0.39133535, 18.75376741, -53.36032453, -26.42131618)
GIVEN_B = 785.1811367994083


@dataclass(frozen=True, eq=False)
class FormulaValues:
    """Everything that the formulas give at one choice of w and b."""

    w: Floats
    b: float
    terms: Floats  # wⱼ·xⱼ for each row and feature
    predictions: Floats
    errors: Floats
    cost: float
    dj_db: float
    dj_dw: Floats

    @classmethod
    def at(cls, X: Floats, y: Floats, w: Floats, b: float) -> "FormulaValues":
        predictions = course.predict(X, w, b)
        cost, gradient = course.compute_cost(X, y, w, b), course.compute_gradient(X, y, w, b)
        return cls(w, b, X * w, predictions, predictions - y, cost, *gradient)


def descend(X: Floats, y: Floats, steps: int) -> tuple[FormulaValues, Floats]:
    """The plain loop from zero: where it ends, and the cost at step 0, 1, 2, …"""
    start = FormulaValues.at(X, y, np.zeros(X.shape[1]), 0.0)
    if not steps:
        return start, np.array([start.cost])
    w, b, history = course.gradient_descent(
        X, y, start.w, start.b, course.compute_cost, course.compute_gradient, ALPHA, steps
    )
    return FormulaValues.at(X, y, w, b), np.append(start.cost, history)


def explain_lab(houses: Problem) -> LabFinding:
    (run,) = sweep(houses, [ALPHA], STEPS)
    return LabFinding(STEPS, run.initial_cost, run.final_cost, houses.min_cost, run.steps_needed or np.inf)


def largest_disagreement(loop_costs: Floats, run: Run) -> float:
    """Between the loop's costs from step 0 and the closed form's, relative to the cost."""
    return float(abs(run.costs_at(np.arange(len(loop_costs))) / loop_costs - 1).max())
