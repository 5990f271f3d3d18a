"""The findings on feature scaling."""

import math
from dataclasses import dataclass

from linreg.words.finding import Finding, sentences
from linreg.words.names import parameters_listed
from linreg.words.numbers import about_count, about_steps, number


@dataclass(frozen=True)
class ScalingFinding(Finding):
    """No scaling against one of the others, each at its own fastest learning rate."""

    unscaled_alpha: float
    unscaled_steps: float
    scaling: str
    scaled_alpha: float
    scaled_steps: float
    large_valued: tuple[str, ...]  # the features whose size sets the unscaled limit, if that is what sets it

    @property
    def lead(self) -> str:
        if self.unscaled_steps == self.scaled_steps:
            return f"With {self.scaling} or with no scaling, gradient descent needs {about_steps(self.scaled_steps)}."
        return (
            f"Without scaling, gradient descent needs {about_steps(self.unscaled_steps)}. "
            f"With {self.scaling} it needs {about_count(self.scaled_steps)}."
        )

    @property
    def detail(self) -> str:
        return sentences("Scaling gives all the features a similar size.", self._reason)

    @property
    def _reason(self) -> str:
        if self.scaled_steps == math.inf == self.unscaled_steps:
            return "That is not enough here, because some features nearly copy others."
        if self.unscaled_steps <= self.scaled_steps:
            return "Gradient descent gains nothing from it on this data."
        times = float(number(self.scaled_alpha / self.unscaled_alpha, 2, grouped=False))
        if self.large_valued and times >= 10:
            return (
                f"Without it, the large values of {parameters_listed(self.large_valued)} force the learning rate to be "
                f"{about_count(times)} times smaller."
            )
        return "Then one learning rate comes closer to suiting all the weights, so fewer steps are needed."


@dataclass(frozen=True)
class BowlFinding(Finding):
    """The shape of the cost under one scaling."""

    scaling: str
    elongation: float  # from its flattest direction to its steepest
    steps: float  # at the fastest rate

    @property
    def lead(self) -> str:
        ratio = number(self.elongation, 3)
        shape = "round" if ratio == "1" else f"{ratio} times as long as it is wide"
        return f"With {self.scaling}, the bowl is {shape}."

    @property
    def detail(self) -> str:
        return f"The fastest learning rate needs {about_steps(self.steps)}."
