"""The finding on momentum's α and β together."""

import math
from dataclasses import dataclass

from linreg.words.finding import Finding, sentences
from linreg.words.numbers import about_steps, in_full
from linreg.words.rates import RunOutcome


@dataclass(frozen=True)
class MapFinding(Finding):
    alpha: float  # of the best pair
    beta: float
    steps: float
    plain_steps: float
    tried: RunOutcome | None

    @property
    def lead(self) -> str:
        pair = f"the learning rate {in_full(self.alpha)} and β = {in_full(self.beta)}"
        if self.steps == math.inf:
            return f"Every setting that was tried needs {about_steps(self.steps)}. Momentum gets furthest with {pair}."
        if self.beta == 0:
            return f"Momentum does not help here: the best settings found, {pair}, are plain gradient descent."
        return f"With {pair}, the best settings found, momentum needs {about_steps(self.steps)}."

    @property
    def detail(self) -> str:
        tried = self.tried
        return sentences(
            "β is the share of its last step that momentum keeps.",
            f"Plain gradient descent, which has β = 0, needs {about_steps(self.plain_steps)}.",
            f"At the learning rate {in_full(tried.alpha)}, {tried.method} {tried}." if tried else "",
        )
