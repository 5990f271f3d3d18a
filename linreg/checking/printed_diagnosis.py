"""Which loops, correct or wrong, would have printed a student's costs."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product

import numpy as np
from numpy.typing import ArrayLike

from linreg.arrays import Floats, as_rate
from linreg.checking.printed import PrintedCosts, read_printed
from linreg.descent.closed_form.contraction import log_factors
from linreg.descent.closed_form.spectrum import stand_in_rows
from linreg.descent.objective import ScaledProblem, as_scaled
from linreg.errors import InputError
from linreg.least_squares import LeastSquares
from linreg.scaling import SCALINGS, Scaler
from linreg.words.printed_costs import CostsFinding

# Between a loop and the closed form, with room to spare: in the cost, and in one prediction.
_ROUNDING_IN_64_BITS, _ROUNDING_IN_32_BITS = (1e-9, 1e-11), (1e-5, 3e-7)
_OVERFLOWS = 1e290  # a sum of squares overflows a little before the cost does
_PRINTED_EVERY = (5, 10, 20, 25, 50, 100, 200, 250, 500, 1000, 5000, 10_000, 100_000)
_TRIED_FIRST = 12  # costs; these rule out most loops


@dataclass(frozen=True, eq=False)
class QuadraticCost:
    """Unlike a `Run`, it takes a negative rate, and columns that a `Problem` would refuse or drop."""

    curvatures: Floats
    shares: Floats  # of the cost at the start, along each direction
    floor: float  # what descent cannot remove

    @classmethod
    def of(cls, rows: Floats, errors: Floats, min_cost: float) -> "QuadraticCost":
        U, s, _ = np.linalg.svd(rows, full_matrices=False)
        along = errors @ U
        across = errors - U @ along
        return cls(s**2, along**2 / 2, min_cost + float(across @ across) / 2)


@dataclass(frozen=True, eq=False)
class PossibleLoop:
    """One way in which the costs may have come about."""

    departures: tuple[str, ...]  # none for the course's loop
    cost: QuadraticCost
    rate: float
    cost_factor: float
    steps: np.ndarray  # taken before each printed cost
    every: int = 1

    def costs_at(self, steps: np.ndarray) -> Floats:
        """Each step multiplies a direction's share by (1 − α × curvature)². Infinite where that overflows."""
        with np.errstate(all="ignore"):
            exponents = np.log(self.cost.shares) + 2 * np.outer(steps, log_factors(self.rate * self.cost.curvatures))
            return self.cost_factor * (self.cost.floor + np.exp(exponents).sum(axis=1))


@dataclass(frozen=True, eq=False, repr=False)
class CostsDiagnosis:
    printed: PrintedCosts
    scaled: ScaledProblem
    correct: PossibleLoop  # the course's, with the steps counted in the way that suits the costs best
    agrees: np.ndarray  # for each cost, whether that loop would print it
    others: tuple[PossibleLoop, ...]  # the simplest other loops that would print all of them
    in_32_bits: bool

    def __repr__(self) -> str:
        return str(self.finding)

    @property
    def consistent(self) -> bool:
        """With the course's loop."""
        return bool(self.agrees.all())

    @property
    def parts_at(self) -> int | None:
        """The place of the first cost that the course's loop would not print."""
        return None if self.consistent else int(np.argmin(self.agrees))

    @property
    def matches(self) -> tuple[tuple[str, ...], ...]:
        return tuple(loop.departures for loop in self.others)

    @property
    def likeliest(self) -> PossibleLoop:
        return self.others[0] if self.others and not self.consistent else self.correct

    @cached_property
    def correct_costs(self) -> Floats:
        return self.correct.costs_at(self.correct.steps)

    @cached_property
    def finding(self) -> CostsFinding:
        return CostsFinding(
            texts=self.printed.texts,
            labels=self.printed.labels,
            digits=self.printed.digits,
            alpha=self.correct.rate,
            limit=self.scaled.alpha_limit,
            first_step=int(self.likeliest.steps[0]),
            every=self.likeliest.every,
            matches=self.matches,
            parts_at=self.parts_at,
            expected=float(self.correct_costs[self.parts_at or 0]),
            in_32_bits=self.in_32_bits,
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
    loops = sorted(_possible_loops(printed, scaled, theta, alpha), key=lambda loop: len(loop.departures))
    diagnosis = _compare(printed, scaled, loops, in_32_bits=False)
    with np.errstate(all="ignore"):  # 17 digits show whether a number is a 32-bit float
        rules_out_32_bits = (abs(printed.values.astype(np.float32) - printed.values) > 2 * printed.margins).any()
    if diagnosis.consistent or diagnosis.others or rules_out_32_bits:
        return diagnosis
    rougher = _compare(printed, scaled, loops, in_32_bits=True)
    return rougher if rougher.consistent or rougher.others else diagnosis


def _compare(
    printed: PrintedCosts, scaled: ScaledProblem, loops: list[PossibleLoop], in_32_bits: bool
) -> CostsDiagnosis:
    in_the_cost, in_a_prediction = _ROUNDING_IN_32_BITS if in_32_bits else _ROUNDING_IN_64_BITS
    noise = in_a_prediction * float(np.hypot(scaled.problem.target_mean, scaled.problem.target_std))

    def agreement(loop: PossibleLoop, count: int | None = None) -> np.ndarray:
        theirs, ours = printed.values[:count], loop.costs_at(loop.steps[:count])
        with np.errstate(all="ignore"):
            rounding = in_the_cost * ours + loop.cost_factor * noise * (2 * np.sqrt(ours) + noise)
            is_near = np.isfinite(ours) & (abs(theirs - ours) <= printed.margins[:count] + rounding)
        return np.where(np.isfinite(theirs), is_near, ours > (1e33 if in_32_bits else _OVERFLOWS))

    def fits(loop: PossibleLoop) -> bool:
        return bool(agreement(loop, _TRIED_FIRST).all() and agreement(loop).all())

    of_the_course = [loop for loop in loops if not loop.departures]
    every_step = [loop for loop in of_the_course if loop.every == 1]
    correct = next(filter(fits, of_the_course), None) or max(every_step, key=lambda loop: np.argmin(agreement(loop)))
    agrees = agreement(correct)
    others: list[PossibleLoop] = []
    for loop in loops[len(of_the_course) :]:
        if agrees.all() and len(loop.departures) > 1:
            break
        if not any(set(simpler.departures) <= set(loop.departures) for simpler in others) and fits(loop):
            others.append(loop)
    if others and not agrees.all():  # the loop that matches shows how they count their steps
        correct = next((loop for loop in of_the_course if np.array_equal(loop.steps, others[0].steps)), correct)
    return CostsDiagnosis(printed, scaled, correct, agreement(correct), tuple(others), in_32_bits)


def _possible_loops(
    printed: PrintedCosts, scaled: ScaledProblem, start: Floats, alpha: float
) -> Iterator[PossibleLoop]:
    m, costs = scaled.problem.m, _costs_on_other_columns(scaled, start)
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
    # The course's iteration 0 is the cost after one step. Without an iteration 0, they may count from 1.
    labels = np.array(printed.labels or range(len(printed)))
    counts = [(labels + 1, 1)]
    if labels[0]:
        counts.insert(0 if labels[0] == 1 else 1, (labels, 1))
    # A bare list may hold every hundredth cost, from the first step or from the hundredth.
    thinned = [(first + every * labels, every) for every in _PRINTED_EVERY for first in (1, every)]
    for columns, factor, is_early in product(costs, factors, (False, True)):
        departures = tuple(name for name in (columns, factor, "cost before the step" * is_early) if name)
        may_be_thinned = not (printed.labels or columns) and len(printed) > 1 and factor in ("", "mean squared error")
        for steps, every in counts + thinned if may_be_thinned else counts:
            on_rate, on_cost = factors[factor]
            yield PossibleLoop(departures, costs[columns], alpha * on_rate, on_cost, steps - is_early, every)


def _costs_on_other_columns(scaled: ScaledProblem, start: Floats) -> dict[str, QuadraticCost]:
    """By the name of what was done otherwise. The first, with no name, is the expected one."""
    problem = scaled.problem

    def under(scaler: Scaler) -> tuple[Floats, Floats]:
        rows, targets = stand_in_rows(problem, scaler)
        return rows, rows @ start - targets

    rows, errors = under(scaled.scaler)
    start_of_ones = start[1] if (start[1:] == start[1]).all() else 0.0  # it starts as every other weight does
    root_m = np.sqrt(problem.m)  # a column this many times longer moves as if its gradient were m times larger
    columns = {
        "": (rows, errors),
        "no intercept": (rows[:, 1:], errors),
        "ones beside b": (np.column_stack([rows[:, 0], rows]), errors + start_of_ones * rows[:, 0]),
        "summed dj_dw": (np.column_stack([rows[:, 0], root_m * rows[:, 1:]]), errors),
        "summed dj_db": (np.column_stack([root_m * rows[:, 0], rows[:, 1:]]), errors),
    }
    scalers = {scaling: Scaler.of(problem, scaling) for scaling in SCALINGS}
    zscore, mean = scalers["zscore"], scalers["mean"]
    scalers["sample deviation"] = replace(zscore, divisor=zscore.divisor * np.sqrt(problem.m / (problem.m - 1)))
    scalers["min-max"] = replace(mean, offset=problem.low)
    columns |= {name: under(scaler) for name, scaler in scalers.items() if name != scaled.scaling}
    return {name: QuadraticCost.of(*each, problem.min_cost) for name, each in columns.items()}
