"""What a right loop prints, to stand in until a student has pasted their own."""

import numpy as np

from linreg.descent import ScaledProblem, sweep

_LINES = 10


def example_output(scaled: ScaledProblem, alpha: float, every: int) -> str:
    """In the course's words, with iteration 0 as the cost after one step."""
    iterations = every * np.arange(_LINES)
    costs = sweep(scaled, [alpha])[0].costs_at(iterations + 1)
    style = "8.2f" if costs.min() >= 10 else ".5g"
    return "\n".join(f"Iteration {i:4d}: Cost {cost:{style}}" for i, cost in zip(iterations, costs, strict=True))
