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
    steps_needed: float

    @property
    def lead(self) -> str:
        return f"After {self.steps:,} steps the cost looks flat at {self.last_cost:,.0f}, but it can fall much further."

    @property
    def detail(self) -> str:
        return (
            "The cost measures how wrong the predicted prices of three houses are. It drops quickly from "
            f"{self.first_cost:,.0f}, but takes {about_steps(self.steps_needed)} to reach {number(self.min_cost)}."
        )
