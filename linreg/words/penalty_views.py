"""Findings on one λ: why the lasso gives zeros, how ridge changes the bowl, and whether more rows would help."""

import math
from dataclasses import dataclass

from linreg.words.finding import Finding, sentences
from linreg.words.names import joined, listed
from linreg.words.numbers import in_full, in_steps, number, step_count

_WIDE_GAP = 1.1  # validation over training error. More rows close about half of a gap, so a smaller one gains under 5%.


@dataclass(frozen=True)
class CornerFinding(Finding):
    """Scaled weights of the fit on two features alone."""

    names: tuple[str, ...]
    lasso_lambda: float
    lasso_weights: tuple[float, ...]
    ridge_lambda: float
    ridge_weights: tuple[float, ...]

    @property
    def lead(self) -> str:
        lasso = f"At λ = {number(self.lasso_lambda)}, the lasso's fit"
        if 0 not in self.lasso_weights:
            return f"{lasso} is on a side of its diamond, so it keeps both features."
        dropped = self.names[self.lasso_weights.index(0)]
        return f"{lasso} is at a corner of its diamond, where the weight of {listed([dropped])} is exactly 0."

    @property
    def detail(self) -> str:
        first, second = (number(weight, 3) for weight in self.ridge_weights)
        return f"A circle has no corners, so ridge at λ = {number(self.ridge_lambda)} gives {first} and {second}."


@dataclass(frozen=True)
class BowlFigures:
    elongation: float  # infinite if its floor is level in some direction
    limit: float
    alpha: float  # the fastest rate
    steps: float


@dataclass(frozen=True)
class PenalisedDescentFinding(Finding):
    lambda_: float
    plain: BowlFigures
    penalised: BowlFigures
    b_is_flattest: bool  # of the penalised bowl's directions

    @property
    def lead(self) -> str:
        before, after = self.plain.steps, self.penalised.steps
        if before == after:
            return f"Gradient descent needs {in_steps(after)}, with or without ridge at λ = {number(self.lambda_)}."
        return (
            f"With ridge at λ = {number(self.lambda_)}, gradient descent needs {in_steps(after)}. "
            f"With no penalty, it needs {step_count(before)}."
        )

    @property
    def detail(self) -> str:
        before, after = number(self.plain.limit, 4), number(self.penalised.limit, 4)
        rates = joined([in_full(alpha) for alpha in dict.fromkeys([self.penalised.alpha, self.plain.alpha])])
        is_longer = self.penalised.elongation > self.plain.elongation
        return sentences(
            f"The penalty {self._shape}.",
            "It makes the bowl steeper for every weight but not for b, which is now the flattest direction."
            if is_longer and self.b_is_flattest
            else "",
            f"Learning rates must still be below {after}."
            if before == after
            else f"The limit on the learning rate falls from {before} to {after}.",
            f"Each run uses its own fastest rate ({rates}).",
        )

    @property
    def _shape(self) -> str:
        before, after = self.plain.elongation, self.penalised.elongation
        if before == after or number(before, 3) == number(after, 3):
            return "hardly changes the bowl's shape"
        if math.isinf(before):
            return "gives the bowl one lowest point, where it had a flat floor"
        change = "rounder" if after < before else "longer"
        old, new = (number(each, 3, grouped=each < 1e6) for each in (before, after))
        return f"makes the bowl {change}, from {old} to {new} times as long as it is wide"


@dataclass(frozen=True)
class LearningFinding(Finding):
    """Root mean square errors with the most rows."""

    lambda_: float
    training_error: float
    error: float  # the validation error

    @property
    def more_rows_help(self) -> bool:
        return self.error > _WIDE_GAP * self.training_error

    @property
    def lead(self) -> str:
        verdict = "More rows should help" if self.more_rows_help else "More rows would gain little"
        return (
            f"{verdict}. At λ = {number(self.lambda_)}, the validation error is {number(self.error, 4)} "
            f"and the training error is {number(self.training_error, 4)}."
        )

    @property
    def detail(self) -> str:
        if self.more_rows_help:
            return "As rows are added, the two errors close in on a value between them."
        if not self.error:
            return "The fit is already exact."
        return "More rows only close the gap between the two. To do much better, change λ or the features."
