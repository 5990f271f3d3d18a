"""The finding on a polynomial's degree."""

import math
from dataclasses import dataclass
from typing import Literal

from linreg.words.finding import Finding
from linreg.words.numbers import number
from linreg.words.rates import Progress

Judgement = Literal["too low", "fine", "no better", "too high", "unchecked", "too little to tell"]


@dataclass(frozen=True)
class DegreeErrors:
    """Root mean square errors of one degree's exact fit."""

    degree: int
    training: float
    held_out: float  # NaN if there are too few distinct values to test it


def verdict_line(judgement: Judgement, errors: DegreeErrors) -> str:
    """Short enough to follow a slider that is labelled "Degree"."""
    held_out = "" if math.isnan(errors.held_out) else f", held-out {number(errors.held_out, 4)}"
    return f"{errors.degree}: {judgement}. Training error {number(errors.training, 4)}{held_out}."


@dataclass(frozen=True)
class DegreeFinding(Finding):
    judgement: Judgement
    own: DegreeErrors
    best: DegreeErrors | None  # on held-out rows; None if no degree can be tested
    simplest: DegreeErrors | None  # the lowest degree that is fine
    mean_error: float  # of guessing the mean, on held-out rows
    progress: Progress

    @property
    def lead(self) -> str:
        degree = self.own.degree
        match self.judgement:
            case "too little to tell":
                return "There is too little to tell: no degree clearly beats guessing the mean on held-out rows."
            case "unchecked":
                return f"There are too few distinct values to check degree {degree} on held-out rows."
            case "fine":
                link = "and" if self.progress.verdict == "converged" else "but"
                return f"Degree {degree} is fine, {link} descent {self.progress}."
            case "too low":
                return f"Degree {degree} is too low: it underfits, missing even the rows that it was fitted to."
            case "too high":
                return f"Degree {degree} is too high: it overfits, gaining on its own rows and losing on others."
            case "no better":
                assert self.simplest
                if degree < self.simplest.degree:
                    return f"Degree {degree} does not underfit, but degree {self.simplest.degree} predicts better."
                return f"Degree {degree} predicts no better than degree {self.simplest.degree}."

    @property
    def detail(self) -> str:
        descent = f"Descent {self.progress}."
        own, best = self.own, self.best
        if best is None or self.judgement == "unchecked":
            return descent
        error, least = number(own.held_out, 4), number(best.held_out, 4)
        if self.simplest is None:
            return f"The mean's error is {number(self.mean_error, 4)}, and degree {best.degree}'s is {least}. {descent}"
        if self.judgement == "fine" and own == best:
            return f"Its error on held-out rows is {error}, and no degree does better."
        if self.judgement == "fine" and error == least:
            return f"Its error on held-out rows is {error}, as at degree {best.degree}."
        if self.judgement == "fine":
            return f"Its error on held-out rows is {error}, against {least} at the best degree, {best.degree}."
        if self.judgement == "too low":
            closer = f"{number(self.simplest.training, 4)} at degree {self.simplest.degree}"
            return f"Its training error is {number(own.training, 4)}, against {closer}. {descent}"
        if math.isnan(own.held_out):
            return f"It is too high even to test on held-out rows, where degree {best.degree} does best. {descent}"
        rival = self.simplest if self.judgement == "no better" else best
        return (
            f"On held-out rows its error is {error}, against {number(rival.held_out, 4)} at degree {rival.degree}. "
            f"{descent}"
        )
