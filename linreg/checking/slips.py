"""A slip is one departure from the course's formulas. A version is those formulas with some slips in them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any


@dataclass(frozen=True)
class Slip:
    name: str  # several slips share a name where one mistake can be written in several ways
    stage: str  # the stage of the calculation that it replaces
    rule: Callable[..., Any]
    part: str = ""  # "w" or "b", where it touches only that one
    is_rare: bool = False  # then it is not looked for beside another, which keeps a check quick

    def excludes(self, other: "Slip") -> bool:
        return self.stage == other.stage and {self.part, other.part} != {"w", "b"}


@dataclass(frozen=True)
class Version:
    slips: tuple[Slip, ...] = ()
    amount: float = 0.0  # the number that one of them leaves open: a λ, a rate, or a count of rows

    def rule(self, stage: str, right: Callable[..., Any], part: str = "") -> Callable[..., Any]:
        """What this version does at a stage."""
        for slip in self.slips:
            if slip.stage == stage and slip.part in ("", part):
                return slip.rule
        return right

    def has(self, name: str) -> bool:
        return any(slip.name == name for slip in self.slips)


def for_each_part(slips: Sequence[Slip]) -> list[Slip]:
    """On w and b together, and on either alone."""
    return [replace(slip, part=part) for part in ("", "w", "b") for slip in slips]


def singly(slips: Iterable[Slip]) -> list[Version]:
    return [Version((slip,)) for slip in slips]


def in_pairs(slips: Sequence[Slip]) -> list[Version]:
    common = [slip for slip in slips if not slip.is_rare]
    return [Version((first, second)) for first, second in combinations(common, 2) if not first.excludes(second)]
