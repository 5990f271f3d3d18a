"""The findings on what a penalty gains, and on whether one λ is too weak or too strong."""

import math
from dataclasses import dataclass
from typing import Literal

from linreg.words.degrees import Swing
from linreg.words.finding import Finding, sentences
from linreg.words.names import listed
from linreg.words.numbers import number

Gain = Literal["clear", "unclear", "nothing", "makes a fit", "only the mean"]

SLIGHT = 0.01  # a share of the error that is not worth a penalty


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
        count = "all" if len(self.kept) == self.out_of else f"{len(self.kept):,} of the"
        lambda_, name = min(zip(self.leaves_at, self.kept, strict=True))
        return (
            f"The lasso keeps {count} {self.out_of:,} features. "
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
            meaning = f"A {self.kind} penalty is an extra cost for large weights."
            return f"{meaning} Its strength is called λ, and the best one here is {number(self.best)}."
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
    def judgement(self) -> Literal["too weak", "fine", "too strong"]:
        if self.error <= self.margin * self.best_error and not self.swing:
            return "fine"
        return "too weak" if self.lambda_ < self.best else "too strong"

    @property
    def lead(self) -> str:
        at = f"At λ = {number(self.lambda_)}, the"
        if self.judgement == "fine":
            return f"{at} model predicts about as well as at the best λ."
        if self.judgement == "too weak":
            effect = "curve swings away from the points" if self.swing else "model overfits"
            return f"{at} penalty is too weak: the {effect}."
        effect = "curve swings away from the points" if self.swing else "penalty is too strong: the model underfits"
        return f"{at} {effect}."

    @property
    def detail(self) -> str:
        errors = (
            f"The validation error is {number(self.error, 4)}. "
            f"At the best strength, λ = {number(self.best)}, it is {number(self.best_error, 4)}."
        )
        return sentences(str(self.swing or errors), str(self.survivors or ""))
