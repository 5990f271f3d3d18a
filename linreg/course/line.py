"""The first lecture: a line through one feature, chosen by hand."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from linreg.arrays import Floats
from linreg.descent import Run, ScaledProblem, sweep
from linreg.errors import InputError
from linreg.problem import Problem
from linreg.words.line import COST_DIGITS, LineFinding
from linreg.words.names import counted, listed
from linreg.words.numbers import number


@dataclass(frozen=True, repr=False)
class Guess:
    """The line w·x + b, where x is the problem's one feature after scaling."""

    scaled: ScaledProblem
    w: float
    b: float

    def __post_init__(self) -> None:
        _one_feature(self.scaled).parameters([self.w], self.b)  # refuses what is not a finite number

    def __repr__(self) -> str:
        return f"Guess(w={number(self.w)}, b={number(self.b)}, cost={number(self.cost, COST_DIGITS)})"

    @classmethod
    def best(cls, scaled: ScaledProblem) -> "Guess":
        b, w = _one_feature(scaled).minimum.tolist()
        return cls(scaled, w, b)

    @classmethod
    def from_ends(cls, scaled: ScaledProblem, left: float, right: float) -> "Guess":
        """The line with these `ends`."""
        problem = _one_feature(scaled).problem
        low, high = scaled.transform([problem.low, problem.high])[:, 0]
        w = (right - left) * problem.target_std / (high - low)
        return cls(scaled, float(w), float(problem.target_mean + left * problem.target_std - w * low))

    @property
    def ends(self) -> tuple[float, float]:
        """Its heights at the smallest and the largest x, in standard deviations above the target's mean.

        Unlike w and b, these mean the same line under every scaling.
        """
        problem = self.problem
        left, right = (self.predict([problem.low[0], problem.high[0]]) - problem.target_mean) / problem.target_std
        return float(left), float(right)

    @property
    def problem(self) -> Problem:
        assert isinstance(self.scaled.problem, Problem)
        return self.scaled.problem

    @property
    def cost(self) -> float:
        cost = float(self.scaled.cost(np.array([self.b, self.w])))
        return cost if cost >= self.problem.cost_floor else 0.0

    @property
    def slopes(self) -> tuple[float, float]:
        """∂J/∂w and ∂J/∂b."""
        along_b, along_w = self.scaled.gradient(np.array([self.b, self.w])).tolist()
        return along_w, along_b

    @property
    def finding(self) -> LineFinding:
        lowest = self.scaled.min_cost
        return LineFinding(self.cost, lowest, is_best=self.cost - lowest <= self.scaled.tolerance)

    def predict(self, x: ArrayLike) -> Floats:
        """For values of the feature in its own units."""
        return self.w * (np.asarray(x, dtype=float) - self.scaled.offset[0]) / self.scaled.divisor[0] + self.b

    def descend(self, alpha: float, num_iters: int = 50) -> Run:
        """The run of gradient descent that starts from this line."""
        return sweep(self.scaled, [alpha], num_iters, ([self.w], self.b))[0]


def _one_feature(scaled: ScaledProblem) -> ScaledProblem:
    if not isinstance(scaled, ScaledProblem) or not isinstance(scaled.problem, Problem) or scaled.penalty:
        raise InputError('A line needs a scaled problem with no penalty, such as Problem(x, y).scaled("none").')
    problem = scaled.problem
    if problem.n != 1:
        raise InputError(f"A line has one feature, but this problem has {counted(problem.n, 'feature')}. Choose one.")
    if not len(problem.varying):
        raise InputError(f"{listed(problem.names)} is the same in every row, so it gives no slope. Choose another.")
    return scaled
