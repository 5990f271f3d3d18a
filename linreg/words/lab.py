"""The finding on the course's three-house run."""

from dataclasses import dataclass

from linreg.words.finding import Finding
from linreg.words.numbers import about_steps, number


@dataclass(frozen=True)
class LabFinding(Finding):
    steps: int
    first_cost: float
    last_cost: float
    min_cost: float
    steps_needed: float | None

    @property
    def lead(self) -> str:
        fall = f"from {self.first_cost:,.0f} to {self.last_cost:,.0f}"
        return f"In {self.steps:,} steps, the cost falls {fall}, but gradient descent has not finished."

    @property
    def detail(self) -> str:
        return (
            "The cost measures how wrong the predicted prices of three houses are. "
            f"It can fall to {number(self.min_cost)}, but that takes {about_steps(self.steps_needed)}."
        )
