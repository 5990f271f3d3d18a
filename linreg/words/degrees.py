"""The finding on whether a polynomial's degree suits its points."""

import math
from dataclasses import dataclass
from typing import Literal

from linreg.words.finding import Finding
from linreg.words.names import joined
from linreg.words.numbers import about_steps, number, superscript
from linreg.words.rates import RunOutcome

Judgement = Literal["too low", "fine", "no better", "too high", "strays", "doubtful", "unchecked", "too little to tell"]


def power_name(power: int) -> str:
    return "x" if power == 1 else f"x{superscript(power)}"


def data_value(value: float, digits: int | None = None) -> str:
    """A whole number keeps its digits, unless fewer are asked for. Four take no comma, so that a year reads as 1970."""
    digits = digits or (12 if float(value).is_integer() else 6)
    return number(value, digits, grouped=abs(value) >= 10_000)


def columns_text(degree: int) -> str:
    """The model's columns, such as "x, x² and x³"."""
    names = [power_name(power) for power in range(1, degree + 1)]
    return joined(names) if degree <= 4 else f"x, x², … {names[-1]}"


@dataclass(frozen=True)
class DegreeErrors:
    """Root mean square errors of one degree's exact fit."""

    degree: int
    training: float
    validation: float  # NaN if there are too few distinct values to test it


@dataclass(frozen=True)
class Swing:
    """How far a curve goes above or below all of the points."""

    furthest: float
    lowest_point: float
    highest_point: float

    def __str__(self) -> str:
        # Enough digits to tell the numbers apart when they are all far from zero, as years are.
        spread = self.highest_point - self.lowest_point
        digits = 3 + max(0, round(math.log10(max(abs(self.lowest_point), abs(self.highest_point)) / spread)))
        low, high = data_value(self.lowest_point, digits), data_value(self.highest_point, digits)
        return (
            f"The curve reaches about {data_value(self.furthest, digits - 1)}, but the points lie from {low} to {high}."
        )


@dataclass(frozen=True)
class DegreeFinding(Finding):
    judgement: Judgement
    own: DegreeErrors
    best: DegreeErrors | None  # by validation error; None if no degree can be tested
    simplest: DegreeErrors | None  # the lowest degree that is fine
    better_but_strays: DegreeErrors | None
    mean_error: float  # the validation error of guessing the mean
    swing: Swing | None
    progress: RunOutcome | None  # of gradient descent, if it was run

    @property
    def lead(self) -> str:
        degree = self.own.degree
        match self.judgement:
            case "fine":
                return f"Degree {degree} is a good choice for these points."
            case "too low":
                shape = "a straight line" if degree == 1 else "its curve"
                return f"Degree {degree} is too low: {shape} cannot follow the points."
            case "too high" if self.swing:
                return f"Degree {degree} is too high: its curve swings away from the points."
            case "too high":
                return f"Degree {degree} is too high: it overfits the points."
            case "strays":
                return f"The fit of degree {degree} goes far beyond the points."
            case "doubtful":
                assert self.better_but_strays
                rival = self.better_but_strays.degree
                return f"Degree {rival} predicts better than degree {degree}, but its curve goes far beyond the points."
            case "no better":
                assert self.simplest
                return f"Degree {self.simplest.degree} predicts new points better than degree {degree}."
            case "unchecked":
                return f"There are too few different values of x to test degree {degree}."
            case "too little to tell":
                return "There are too few values of x, or too much scatter, to choose a degree."

    @property
    def detail(self) -> str:
        evidence = str(self.swing or self._evidence)
        if self.progress is None:
            return evidence
        if self.progress.verdict == "converged":
            return f"{evidence} Gradient descent finds this curve in {about_steps(self.progress.steps_needed or 0)}."
        return f"{evidence} Gradient descent {self.progress}."

    @property
    def _evidence(self) -> str:
        own, best, simplest = self.own, self.best, self.simplest
        if best is None or self.judgement == "unchecked":
            return "A test hides some of the points, and the rest are too few to fit this curve."
        error, least = number(own.validation, 3), number(best.validation, 3)
        if self.judgement == "doubtful" and (rival := self.better_but_strays):
            return (
                f"So neither is a safe choice. Their validation errors are {number(rival.validation, 3)} and {error}."
            )
        if simplest is None:
            mean = number(self.mean_error, 3)
            return f"The validation error is {least} at degree {best.degree}, and {mean} for just guessing the mean."
        if self.judgement == "too low":
            closer = f"{number(simplest.training, 3)} at degree {simplest.degree}"
            return f"It underfits: its training error is {number(own.training, 3)}, against {closer}."
        if self.judgement == "fine":
            against = "" if error == least else f", against {least} at degree {best.degree}"
            return f"It predicts new points with a typical error of {error}{against}."
        if math.isnan(own.validation):
            return "It has too many weights to be tested on so few points."
        compared = f"{error}, against {number(simplest.validation, 3)} at degree {simplest.degree}"
        if self.judgement == "too high":
            return f"It is closer to these points, but further from new ones: its validation error is {compared}."
        return f"Its validation error is {compared}."
