"""What a model predicts for one new row, in words."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from linreg.words.finding import Finding, sentences
from linreg.words.numbers import number
from linreg.words.rates import RunOutcome

NoInterval = Literal["no spare rows", "not unique", "penalised", "too far"]

_MOST_REASONS = 3
_NO_INTERVAL = {
    "no spare rows": "There are too few rows to measure how far off this may be.",
    "not unique": "The training rows cannot tell how far off this may be.",
    "penalised": "A model with a penalty has no prediction interval.",
    "too far": "This row is too far from the training rows to tell how far off this may be.",
}


@dataclass(frozen=True)
class Penalty:
    kind: str  # "ridge" or "lasso"
    lambda_: float

    def __str__(self) -> str:
        return f"{self.kind.capitalize()} at λ = {number(self.lambda_)}"


@dataclass(frozen=True)
class Prediction(Finding):
    target: str
    value: float | None  # None if the run diverges, or the row cannot be predicted
    exact_value: float | None  # what the exact fit predicts, with no penalty
    margin: float | None  # half the width of the exact fit's 95% prediction interval
    no_interval: NoInterval | None
    run: RunOutcome | None  # if the model comes from gradient descent
    penalty: Penalty | None
    at_average: float | None  # the prediction for the average training row
    contributions: tuple[tuple[str, float], ...]  # what each feature adds to that
    remarks: tuple[str, ...]

    @property
    def interval(self) -> tuple[float, float] | None:
        """The target of such a row falls in it 95% of the time."""
        if self.exact_value is None or self.margin is None or self.penalty:
            return None
        return self.exact_value - self.margin, self.exact_value + self.margin

    @property
    def lead(self) -> str:
        if self.run and self.run.verdict == "diverged":
            return "Gradient descent diverges at this learning rate, so there is no model to predict with."
        if self.value is None:
            return "This row cannot be predicted."
        model = "The unfinished model" if self.run and self.run.verdict != "converged" else "The model"
        return f"{self.penalty or model} predicts {self.written(self.value)} for '{self.target}'."

    @property
    def detail(self) -> str:
        if self.run and self.run.verdict == "diverged":
            return "Choose a smaller learning rate, or the exact fit."
        if self.value is None:
            return sentences(*self.remarks[:_MOST_REASONS])
        descent = f"Gradient descent {self.run}." if self.run else ""
        exact = "With no penalty, the exact fit" if self.penalty else "The exact fit"
        compared = f"{exact} predicts {self.written(self.exact_value)}." if self.run or self.penalty else ""
        return sentences(descent, compared, self._uncertainty)

    @property
    def warnings(self) -> tuple[str, ...]:
        """The remarks on a row that has a prediction. For one that has none, `detail` gives them."""
        return () if self.value is None else self.remarks

    @property
    def finding(self) -> "Prediction":
        return self

    def written(self, value: float | None) -> str:
        """With no more figures than the prediction interval supports."""
        return number(value) if value is None or not self.margin else number(rounded(value, self.margin), 15)

    @property
    def _uncertainty(self) -> str:
        if self.interval is None:
            return _NO_INTERVAL[self.no_interval or "too far"]
        if not self.margin:
            return "The exact fit matches every training row, so its prediction interval has no width."
        low, high = map(self.written, self.interval)
        return f"The real value is likely to be between {low} and {high}. That range is the 95% prediction interval."


def rounded(value: float, margin: float) -> float:
    """To the decimal place of the margin's second figure: 149.384 ± 84 is 149. A margin of 0 or NaN rounds nothing."""
    return round(float(value), 1 - int(np.floor(np.log10(margin)))) if 0 < margin < np.inf else value
