"""Findings on the exact answer: whether gradient descent agrees with it, and whether the columns allow just one."""

from dataclasses import dataclass
from typing import Literal

from linreg.words.finding import Finding, sentences
from linreg.words.names import counted, listed, parameters_listed
from linreg.words.numbers import about_steps, in_steps, step_count
from linreg.words.rates import RunOutcome, RunsFinding

# "rounding": descent has arrived, but the data's own rounding leaves the weights with only a few digits.
Agreement = Literal["diverged", "unfinished", "drifting", "rounding", "agreed"]

_DIVERGES = "Gradient descent diverges, but the normal equation still works."
_WHAT_IT_IS = "The normal equation is a formula that gives the best weights at once."


def match_headline(num_iters: int, digits: int | None) -> tuple[str, str]:
    """What a slider says at each stop, where a whole finding would take too long. A run that diverges has no digits."""
    if digits is None:
        return _DIVERGES, _WHAT_IT_IS
    match = (
        f"matches the exact weights to {counted(digits, 'digit')}" if digits else "has not reached the exact weights"
    )
    return f"After {in_steps(num_iters)}, gradient descent {match}.", _WHAT_IT_IS


@dataclass(frozen=True)
class Ambiguity:
    """Why many sets of weights are exact."""

    rows: int
    parameters: int
    dependent: tuple[str, ...]

    @property
    def too_few_rows(self) -> bool:
        return self.rows < self.parameters

    def __str__(self) -> str:
        if self.too_few_rows:
            return f"{counted(self.rows, 'row')} cannot fix {self.parameters} parameters"
        return f"{listed(self.dependent, 6)} repeat the same information"


@dataclass(frozen=True)
class AgreementFinding(Finding):
    outcome: Agreement
    descent: RunsFinding  # on this run alone
    digits: int  # in which b and every weight agree with the exact ones
    goal: int  # the digits that count as agreement
    steps_for_goal: float | None
    slowest: tuple[str, ...]  # the parameters that make up the last direction to converge
    ambiguity: Ambiguity | None

    @property
    def progress(self) -> RunOutcome:
        return self.descent.subject

    @property
    def lead(self) -> str:
        if self.ambiguity and self.outcome != "diverged":
            return f"There is no single best set of weights: {self.ambiguity}."
        match self.outcome:
            case "diverged":
                return _DIVERGES
            case "unfinished":
                return f"Gradient descent {self.progress}."
            case "drifting":
                return "The cost has converged, but the weights are still moving."
            case "rounding" | "agreed":
                return "Gradient descent finds the same weights as the normal equation."

    @property
    def detail(self) -> str:
        if self.outcome == "diverged":
            needs_none = "The normal equation is a formula, so it needs no learning rate."
            return sentences(f"Gradient descent {self.progress}.", self.descent.cause or needs_none)
        if self.ambiguity:
            return sentences(
                "Many sets fit equally well. We show the one that gradient descent heads for with this scaling.",
                f"It {self.progress}.",
                self.descent.cause if self.outcome == "unfinished" else "",
            )
        match self.outcome:
            case "unfinished":
                # The weights settle later than the cost, so a remedy may take more steps than the lead has named.
                is_offered = any(remedy.num_iters == self.steps_for_goal for remedy in self.remedies)
                return sentences(self._how_close, self._steps_for_goal if is_offered else "", self.descent.cause)
            case "drifting":
                slowest = f"Progress is slowest for {parameters_listed(self.slowest)}."
                return sentences(self._how_close, self._steps_for_goal, slowest)
            case _:
                extent = "as far as rounding allows" if self.outcome == "rounding" else f"to {self.digits} digits"
                return (
                    f"{_WHAT_IT_IS} Gradient descent gets close in {about_steps(self.progress.steps_needed or 0)}, "
                    f"and after {step_count(self.progress.num_iters)} it matches them {extent}."
                )

    @property
    def _how_close(self) -> str:
        if self.digits:
            return f"The weights match the normal equation's to {counted(self.digits, 'digit')} so far."
        return "At least one weight is still more than 10% away from the normal equation's."

    @property
    def _steps_for_goal(self) -> str:
        return f"Matching {self.goal} digits takes {about_steps(self.steps_for_goal or 0)}."


@dataclass(frozen=True)
class DependenceFinding(Finding):
    """Features that other features explain."""

    ambiguity: Ambiguity | None
    nearly: tuple[str, ...]  # worst first
    threshold: float  # of the variance inflation factor

    @property
    def is_clear(self) -> bool:
        return self.ambiguity is None and not self.nearly

    @property
    def lead(self) -> str:
        if self.ambiguity:
            return f"{self.ambiguity}, so the data cannot say what each weight is."
        return self.near_dependence or (
            f"No feature is nearly a copy of the others: each variance inflation factor is below {self.threshold:g}."
        )

    @property
    def detail(self) -> str:
        return self.near_dependence if self.ambiguity else ""

    @property
    def near_dependence(self) -> str:
        if not self.nearly:
            return ""
        return (
            f"Other features explain {1 - 1 / self.threshold:.0%} or more of {listed(self.nearly, 8)}. "
            "Such overlap slows gradient descent down, and makes the weights uncertain."
        )


@dataclass(frozen=True)
class TextbookFailure(Finding):
    """Why (XᵀX)⁻¹Xᵀy gives no fit."""

    ambiguity: Ambiguity | None
    constant: tuple[str, ...]

    @property
    def lead(self) -> str:
        if self.ambiguity:
            return f"The textbook formula fails: {self.ambiguity}, so XᵀX has no inverse."
        if self.constant:
            return (
                f"The textbook formula fails: a constant column ({listed(self.constant)}) repeats the intercept's, "
                "so XᵀX has no inverse."
            )
        return "The textbook formula fails: inverting XᵀX loses so many digits that it does not reach the lowest cost."

    @property
    def detail(self) -> str:
        return "The exact fit is found without that inverse."
