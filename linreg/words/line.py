"""The findings on a line that was fitted by hand, and on gradient descent as it takes over from that line."""

from dataclasses import dataclass

from linreg.words.finding import Finding, sentences
from linreg.words.numbers import about_steps, in_full, in_steps, number
from linreg.words.rates import RunOutcome

COST_DIGITS = 5  # enough to tell a line that has not converged from the best one
LINE_DIGITS = 4  # of w and b
WHAT_A_COST_IS = (
    "A point's error is how far the line is above or below it. "
    "To get the cost, square each error, take the average, and halve it."
)


def cost_against_lowest(cost: str, lowest: float) -> str:
    """The cost is a text, so that a page can fill it in while the line is dragged."""
    return f"Your line has a cost of {cost}. The lowest possible cost is {number(lowest, COST_DIGITS)}."


@dataclass(frozen=True)
class LineFinding(Finding):
    cost: float
    lowest: float
    is_best: bool  # within the tolerance at which gradient descent counts as converged

    @property
    def lead(self) -> str:
        if self.is_best:
            return f"Your line is as good as the best line, which has a cost of {number(self.lowest, COST_DIGITS)}."
        return cost_against_lowest(number(self.cost, COST_DIGITS), self.lowest)

    @property
    def detail(self) -> str:
        return WHAT_A_COST_IS


@dataclass(frozen=True)
class LineStepFinding(Finding):
    """Where gradient descent has taken the line after some steps. w and b are in the data's own units."""

    step: int
    w: float
    b: float
    line: LineFinding
    run: RunOutcome
    is_last: bool

    @property
    def lead(self) -> str:
        steps, cost = in_steps(self.step), number(self.line.cost, COST_DIGITS)
        if self.is_last and self.run.verdict == "diverged":
            return f"Gradient descent diverges. After {steps}, the cost is {cost}."
        if self.line.is_best:
            return f"After {steps}, gradient descent is at the best line, with a cost of {cost}."
        if self.is_last:
            return f"Gradient descent has not finished. After {steps}, the cost is {cost}."
        return f"After {steps} of gradient descent, the cost is {cost}."

    @property
    def detail(self) -> str:
        line = f"The line now has the slope w = {number(self.w, LINE_DIGITS)} and b = {number(self.b, LINE_DIGITS)}."
        lowest = number(self.line.lowest, COST_DIGITS)
        if self.is_last and self.run.verdict == "diverged":
            advice = f"The learning rate {in_full(self.run.alpha)} makes the steps too large, so try a smaller one."
        elif self.line.is_best:
            advice = "No other line has a lower cost. Drag the line away to start again from somewhere else."
        elif self.is_last:
            advice = f"It needs {about_steps(self.run.steps_needed or 0)} in all to reach the lowest cost, {lowest}."
        else:
            advice = f"Each step moves w and b in the direction that is downhill. The lowest possible cost is {lowest}."
        return sentences(line, advice)
