"""Findings on ridge and the lasso: what a penalty gains, and what one λ does to the fit."""

import math
from dataclasses import dataclass
from typing import Literal

from linreg.words.degrees import Swing
from linreg.words.finding import Finding, sentences
from linreg.words.names import joined, listed
from linreg.words.numbers import in_full, in_steps, number, step_count

Gain = Literal["clear", "unclear", "nothing", "makes a fit", "doubtful", "only the mean"]

SLIGHT = 0.01  # a share of the error that is not worth a penalty
_WIDE_GAP = 1.1  # validation over training error. More rows close about half of a gap, so a smaller one gains under 5%.


@dataclass(frozen=True)
class KeptFeatures:
    """The features to which the lasso gives a weight other than 0."""

    kept: tuple[str, ...]
    leaves_at: tuple[float, ...]  # for each of them, the λ from which its weight stays 0
    out_of: int

    def __str__(self) -> str:
        if not self.kept:
            return "The lasso has dropped every feature."
        if len(self.kept) == 1:
            return f"The lasso keeps {listed(self.kept)}{' alone' if self.out_of > 1 else ''}."
        count = (
            f"{len(self.kept):,} of the {self.out_of:,} features" if self.out_of > len(self.kept) else "every feature"
        )
        lambda_, name = min(zip(self.leaves_at, self.kept, strict=True))
        return (
            f"The lasso keeps {count}. "
            f"The next that it drops permanently is {listed([name])}, at λ = {number(lambda_, 3)}."
        )


@dataclass(frozen=True)
class UnevenScales:
    """The features with the least and the greatest standard deviation."""

    narrowest: str
    widest: str

    def __str__(self) -> str:
        return (
            f"Without scaling, the penalty is uneven: it is hardest on {listed([self.narrowest])}, whose values vary "
            f"least, and easiest on {listed([self.widest])}."
        )


@dataclass(frozen=True)
class PenaltyFinding(Finding):
    """The errors are validation errors, as root mean squares."""

    gain: Gain
    kind: str
    best: float
    error: float  # at the best λ
    unpenalised_error: float  # NaN if the folds cannot be fitted without a penalty
    mean_error: float
    swings_without: bool  # whether the curve with no penalty strays from the points
    makes_unique: bool
    survivors: KeptFeatures | None
    uneven: UnevenScales | None

    @property
    def lead(self) -> str:
        penalty = f"A {self.kind} penalty"
        match self.gain:
            case "clear" | "makes a fit" if self.swings_without:
                return "Without a penalty, the curve swings wildly between the points. With one, it does not."
            case "clear":
                return f"{penalty} helps this model to predict new data."
            case "makes a fit":
                return f"{penalty} gives a curve that stays near the points."
            case "doubtful":
                return f"{penalty} keeps the curve nearer to the points, but makes its predictions worse."
            case "unclear":
                return f"{penalty} helps so little here that it could be chance."
            case "nothing" if self.error >= self.unpenalised_error:
                return f"{penalty} does not help here: the model predicts best without one."
            case "nothing":
                return f"{penalty} hardly helps here: it lowers the error by less than {SLIGHT:.0%}."
            case "only the mean":
                return f"Even with a {self.kind} penalty, this model is not clearly better than guessing the mean."

    @property
    def detail(self) -> str:
        unique = "Any λ above 0 makes the weights unique." if self.makes_unique else ""
        return sentences(self._evidence, unique, str(self.survivors or ""), str(self.uneven or ""))

    @property
    def _evidence(self) -> str:
        error, unpenalised, mean = (number(each, 4) for each in (self.error, self.unpenalised_error, self.mean_error))
        at_best = f"At the best strength, λ = {number(self.best)}, the validation error"
        if self.gain in ("clear", "makes a fit") and self.swings_without:
            meaning = "Sharp bends need large weights, and a penalty makes large weights expensive."
            return f"{meaning} Its best strength here is λ = {number(self.best)}."
        if self.gain == "clear":
            return f"{at_best} falls from {unpenalised} to {error}."
        if self.gain in ("makes a fit", "only the mean") or math.isnan(self.unpenalised_error):
            return f"{at_best} is {error}, against {mean} for guessing the mean."
        return (
            f"{at_best} is {error}, {'as it is' if error == unpenalised else f'against {unpenalised}'} with no penalty."
        )


@dataclass(frozen=True)
class LambdaFinding(Finding):
    """One λ beside the best, by their validation errors."""

    lambda_: float
    error: float
    best: float
    best_error: float
    margin: float  # an error is clearly larger than another if it is more than this many times as large
    swing: Swing | None
    survivors: KeptFeatures | None

    @property
    def judgement(self) -> Literal["too weak", "fine", "too strong", "strays"]:
        if self.swing and (self.lambda_ > self.best or self.margin * self.error < self.best_error):
            return "strays"
        if self.error <= self.margin * self.best_error and not self.swing:
            return "fine"
        return "too weak" if self.lambda_ < self.best else "too strong"

    @property
    def lead(self) -> str:
        at = f"At λ = {number(self.lambda_)}, the"
        match self.judgement:
            case "fine":
                return f"{at} model predicts about as well as at the best λ."
            case "strays":
                return f"{at} curve swings away from the points."
            case "too weak" if self.swing:
                return f"{at} penalty is too weak: the curve swings away from the points."
            case "too weak":
                return f"{at} penalty is too weak: the model overfits."
            case "too strong":
                return f"{at} penalty is too strong: the model underfits."

    @property
    def detail(self) -> str:
        errors = (
            f"The validation error is {number(self.error, 4)}. "
            f"At the best strength, λ = {number(self.best)}, it is {number(self.best_error, 4)}."
        )
        return sentences(str(self.swing or errors), str(self.survivors or ""))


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
