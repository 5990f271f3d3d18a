"""The finding on momentum's α and β together."""

import math
from dataclasses import dataclass

from linreg.words.finding import Finding, sentences
from linreg.words.numbers import in_full, in_steps, number, step_count
from linreg.words.rates import RunOutcome


@dataclass(frozen=True)
class MapFinding(Finding):
    alpha: float  # of the best pair
    beta: float
    steps: float
    plain_steps: float
    plain_limit: float
    tried: RunOutcome | None

    @property
    def lead(self) -> str:
        pair = f"α = {in_full(self.alpha)} with β = {in_full(self.beta)}"
        if self.steps == math.inf:
            return f"Every pair that was tried needs more than 10¹² steps; {pair} gets furthest."
        if self.beta == 0:
            return f"No momentum that was tried saves a step: {pair}, plain descent, needs {in_steps(self.steps)}."
        margin = f"{in_steps(self.steps)} to plain descent's {step_count(self.plain_steps)}"
        return f"The best pair found, {pair}, needs {margin}."

    @property
    def detail(self) -> str:
        cliff = f"Momentum moves the cliff from {number(self.plain_limit, 4, grouped=False)} to (1 + β) times that."
        if self.tried is None:
            return cliff
        return sentences(cliff, f"At α = {in_full(self.tried.alpha)}, {self.tried.method} {self.tried}.")
