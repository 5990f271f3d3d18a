"""A variant is the course's formulas with some departures in them. A departure is a mistake or a convention."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any

import numpy as np

# The course's own rule at each stage. A departure's rule takes the same arguments.
_CORRECT: dict[str, Callable[..., Any]] = {
    "error": lambda X, y, w, b: X @ w + b - y,
    "rows": np.ones,  # how much each of the m rows counts
    "total": lambda error, y, counts: counts @ error**2,
    "terms for w": lambda error, X, y, w: error * X,
    "terms for b": lambda error, X, y, w: error,
    "sum": lambda terms: terms.sum(axis=0),
    "scale": lambda m, n, amount: 1,  # what the result is multiplied by
    "sign": lambda: 1,
    "penalty": lambda m, n, amount: np.zeros(n + 1),  # the λ of each parameter, b first, in Σ λ θ² / 2
    "finish": float,
    "rate": lambda alpha, amount: alpha,
    "count": lambda steps: steps,
    "batches": lambda case: [case],
    "step": lambda path, move: path[-1] - move(path[-1]),  # `move` gives α times the gradient
    "momentum": lambda m, amount: 0,  # the share of the last step that is added to the next
    "keep": np.asarray,
}


@dataclass(frozen=True)
class Departure:
    name: str  # several share a name where one mistake can be written in several ways
    stage: str  # the stage of the calculation that it replaces
    rule: Callable[..., Any]
    part: str = ""  # "w" or "b", where it touches only that one
    is_rare: bool = False  # then it is not looked for beside another, which keeps a check quick

    @property
    def is_factor(self) -> bool:
        """Whether it only multiplies the whole result, which another function may share or undo."""
        return self.stage in ("scale", "sign") and not self.part and self.name != "fixed m"

    def excludes(self, other: "Departure") -> bool:
        return self.stage == other.stage and {self.part, other.part} != {"w", "b"}


@dataclass(frozen=True)
class Variant:
    departures: tuple[Departure, ...] = ()
    amount: float = 0.0  # the number that one of them leaves open: a λ, a rate, a momentum or a count of rows

    def rule(self, stage: str, part: str = "") -> Callable[..., Any]:
        """What this variant does at a stage."""
        for departure in self.departures:
            if departure.stage == stage and departure.part in ("", part):
                return departure.rule
        return _CORRECT[stage]

    def has(self, name: str) -> bool:
        return any(departure.name == name for departure in self.departures)

    @property
    def is_another_method(self) -> bool:
        """Then the limit of plain gradient descent does not hold for it."""
        return self.has("row by row") or self.has("momentum")

    def keeping(self, wanted: Callable[[Departure], bool]) -> "Variant":
        return replace(self, departures=tuple(filter(wanted, self.departures)))


def for_each_part(departures: Sequence[Departure]) -> list[Departure]:
    """On w and b together, and on either alone."""
    return [replace(departure, part=part) for part in ("", "w", "b") for departure in departures]


def singly(departures: Iterable[Departure]) -> list[Variant]:
    return [Variant((departure,)) for departure in departures]


def in_pairs(departures: Sequence[Departure]) -> list[Variant]:
    common = [departure for departure in departures if not departure.is_rare]
    return [Variant((first, second)) for first, second in combinations(common, 2) if not first.excludes(second)]
