"""Which loops, right or wrong, would have printed a student's costs."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import product

import numpy as np
from numpy.typing import ArrayLike

from linreg.arrays import Floats, as_rate
from linreg.checking.bowls import Bowl, bowls_near
from linreg.checking.printed import PrintedCosts, read_printed
from linreg.descent.objective import ScaledProblem, as_scaled
from linreg.errors import InputError
from linreg.least_squares import LeastSquares
from linreg.words.printed_costs import CostsFinding, Parting

_ROUNDING = 1e-9  # between a loop in 64-bit floats and the closed form, with room to spare
_ROUNDING_IN_32_BITS = 1e-4
_OVERFLOWS = 1e290  # a sum of squares overflows a little before the cost does
_PRINTED_EVERY = (5, 10, 20, 25, 50, 100, 200, 250, 500, 1000, 5000, 10_000, 100_000)
_TRIED_FIRST = 12  # costs; these rule out most loops


@dataclass(frozen=True, eq=False)
class Loop:
    """One way in which the costs may have come about."""

    departures: tuple[str, ...]  # none for a right loop
    bowl: Bowl
    rate: float
    cost_factor: float
    steps: np.ndarray  # taken before each printed cost
    every: int = 1

    def costs_at(self, steps: np.ndarray) -> Floats:
        with np.errstate(over="ignore"):
            return self.cost_factor * self.bowl.costs(self.rate, steps)


@dataclass(frozen=True, eq=False, repr=False)
class CostsDiagnosis:
    printed: PrintedCosts
    scaled: ScaledProblem
    right: Loop  # with the steps counted in the way that suits the costs best
    agrees: np.ndarray  # for each cost, whether the right loop would print it
    is_close: bool  # whether all are within what 32-bit floats would explain
    others: tuple[Loop, ...]  # the simplest other loops that would print all of them

    def __repr__(self) -> str:
        return str(self.finding)

    @property
    def consistent(self) -> bool:
        """With a right loop."""
        return bool(self.agrees.all())

    @property
    def parts_at(self) -> int | None:
        """The place of the first cost that a right loop would not print."""
        return None if self.consistent else int(np.argmin(self.agrees))

    @property
    def matches(self) -> tuple[tuple[str, ...], ...]:
        return tuple(loop.departures for loop in self.others)

    @cached_property
    def right_costs(self) -> Floats:
        return self.right.costs_at(self.right.steps)

    @cached_property
    def finding(self) -> CostsFinding:
        printed, at = self.printed, self.parts_at
        parting = None
        if at is not None:
            label = printed.labels[at] if printed.labels else None
            parting = Parting(at, label, float(printed.values[at]), float(self.right_costs[at]), self.is_close)
        return CostsFinding(
            count=len(printed),
            digits=printed.digits,
            alpha=self.right.rate,
            limit=self.scaled.alpha_limit,
            every=None if printed.labels else self.right.every,
            matches=self.matches,
            parting=parting,
        )


def diagnose_costs(
    scaled: ScaledProblem | LeastSquares,
    costs: "str | ArrayLike | PrintedCosts",
    alpha: float,
    start: tuple[ArrayLike, float] | None = None,
) -> CostsDiagnosis:
    """`costs` is a list, or the text that a loop printed. `start` is (w, b) in scaled units, and zero if left out."""
    scaled, printed, alpha = as_scaled(scaled), read_printed(costs), as_rate(alpha)
    if scaled.penalty:
        raise InputError("Costs are compared with descent that has no penalty. Give the problem without one.")
    theta = np.zeros(len(scaled.problem.varying) + 1) if start is None else scaled.parameters(*start)
    bowls = bowls_near(scaled, theta)
    noise = 1e-11 * float(np.hypot(scaled.problem.target_mean, scaled.problem.target_std))  # in one prediction

    def agreement(loop: Loop, count: int | None = None, rounding: float = _ROUNDING) -> np.ndarray:
        theirs, ours = printed.values[:count], loop.costs_at(loop.steps[:count])
        with np.errstate(all="ignore"):
            allowed = printed.margins[:count] + rounding * ours + loop.cost_factor * noise * (2 * np.sqrt(ours) + noise)
            is_near = np.isfinite(ours) & (abs(theirs - ours) <= allowed)
        return np.where(np.isfinite(theirs), is_near, ours > _OVERFLOWS)

    def fits(loop: Loop) -> bool:
        return bool(agreement(loop, _TRIED_FIRST).all() and agreement(loop).all())

    def first_miss(loop: Loop) -> int:
        return int(np.argmin(agreement(loop)))

    usual = [Loop((), bowls[""], alpha, 1, steps) for steps in _steps_after(printed)]
    right = next(filter(fits, [*usual, *_thinned(printed, bowls[""], alpha)]), None) or max(usual, key=first_miss)
    agrees = agreement(right)

    others: list[Loop] = []
    for loop in sorted(_other_loops(printed, bowls, alpha, scaled.problem.m), key=lambda loop: len(loop.departures)):
        if agrees.all() and len(loop.departures) > 1:
            break
        if not any(set(simpler.departures) <= set(loop.departures) for simpler in others) and fits(loop):
            others.append(loop)
    is_close = any(agreement(loop, rounding=_ROUNDING_IN_32_BITS).all() for loop in usual)
    return CostsDiagnosis(printed, scaled, right, agrees, is_close, tuple(others))


def _steps_after(printed: PrintedCosts) -> list[np.ndarray]:
    """The course's iteration 0 is the cost after one step. Without an iteration 0, they may count from 1."""
    labels = np.array(printed.labels or range(len(printed)))
    return [labels + 1, labels] if labels[0] else [labels + 1]


def _thinned(printed: PrintedCosts, bowl: Bowl, alpha: float) -> Iterator[Loop]:
    """A bare list may hold every hundredth cost, from the first step or from the hundredth."""
    if printed.labels or len(printed) < 2:
        return
    for every in _PRINTED_EVERY:
        for first in 1, every:
            yield Loop((), bowl, alpha, 1, first + every * np.arange(len(printed)), every)


def _other_loops(printed: PrintedCosts, bowls: dict[str, Bowl], alpha: float, m: int) -> Iterator[Loop]:
    factors = {  # on the rate, and on the cost
        "": (1, 1),
        "twice the rate": (2, 1),
        "half the rate": (1 / 2, 1),
        "summed gradient": (m, 1),
        "divided by m twice": (1 / m, 1),
        "wrong sign": (-1, 1),
        "doubled cost": (1, 2),
        "summed cost": (1, m),
        "cost times m": (1, m * m),
        "mean squared error": (2, 2),
        "sum": (m, m),
        "sum of squares": (2 * m, 2 * m),
    }
    timings = {"": _steps_after(printed), "cost before the step": [steps - 1 for steps in _steps_after(printed)]}
    for columns, factor, timing in product(bowls, factors, timings):
        if departures := tuple(name for name in (columns, factor, timing) if name):
            on_rate, on_cost = factors[factor]
            yield from (Loop(departures, bowls[columns], alpha * on_rate, on_cost, steps) for steps in timings[timing])
