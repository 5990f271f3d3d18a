"""The result of descent: costs and weights at any step, a verdict and a model."""

import math
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from linreg.arrays import Floats, as_count, as_floats
from linreg.descent.closed_form import contraction
from linreg.descent.closed_form.momentum import MomentumClosedForm
from linreg.descent.closed_form.plain import PlainClosedForm
from linreg.descent.history import SteppedHistory
from linreg.descent.objective import ScaledProblem
from linreg.descent.setup import Setup
from linreg.errors import InputError
from linreg.limits import MAX_ITERATIONS
from linreg.model import Model

_EVERY_STEP_UP_TO = 2000


class Verdict(StrEnum):
    CONVERGED = "converged"
    UNFINISHED = "unfinished"
    HOVERING = "hovering"  # only a stepped run: no longer improving, yet outside the tolerance
    DIVERGED = "diverged"


@dataclass(frozen=True, repr=False)
class Run:
    """Steps count from 0, the start. Unless the run was stepped, they may lie beyond its end."""

    setup: Setup
    trajectory: PlainClosedForm | MomentumClosedForm | SteppedHistory = field(compare=False)  # where it is at each step

    def __repr__(self) -> str:
        method = "" if self.setup.is_plain else f"{self.setup.method}, "
        return f"Run({method}alpha={self.alpha:g}, verdict='{self.verdict}', final_cost={self.final_cost:g})"

    @property
    def scaled(self) -> ScaledProblem:
        return self.setup.scaled

    @property
    def alpha(self) -> float:
        return self.setup.alpha

    @property
    def num_iters(self) -> int:
        return self.setup.num_iters

    @property
    def start(self) -> Floats:
        return np.array(self.setup.start)

    @cached_property
    def verdict(self) -> Verdict:
        if self.diverged:
            return Verdict.DIVERGED
        if self.steps_needed is not None and self.steps_needed <= self.num_iters:
            return Verdict.CONVERGED
        hovers = isinstance(self.trajectory, SteppedHistory) and self.trajectory.hovers
        return Verdict.HOVERING if hovers else Verdict.UNFINISHED

    @property
    def diverged(self) -> bool:
        """Whether the rate is at or above the limit; for a stepped run, whether its cost grows without bound."""
        return self.trajectory.diverges

    @property
    def zigzags(self) -> bool:
        """Whether each step overshoots across the valley, though the cost may still fall."""
        return self.trajectory.zigzags

    @property
    def bounces(self) -> bool:
        """Whether the rate is the limit itself, where a run neither settles nor blows up."""
        return self.trajectory.bounces

    @property
    def steps_needed(self) -> float | None:
        """The step from which the cost stays converged: `math.inf` if that is past 10¹², None if the run diverges.

        A stepped run gets no forecast: it is None unless the run converged, and "stays" means to the run's end.
        """
        return self.trajectory.steps_needed

    @property
    def turns_up_at(self) -> int | None:
        """The first step that raises the cost, if any does. Under momentum, the first 100,000 are looked through."""
        return self.trajectory.turns_up_at

    @cached_property
    def initial_cost(self) -> float:
        return float(self.costs_at(0)[0])

    @cached_property
    def final_cost(self) -> float:
        """Infinite if the cost overflowed before the last step."""
        return float(self.costs_at(self.num_iters)[0])

    @cached_property
    def late_gap(self) -> float:
        """The most that the cost lies above the minimum late in the run, as a rule in its last tenth."""
        if isinstance(self.trajectory, SteppedHistory):
            return float(self._without_rounding(np.array(self.trajectory.late_gap)))
        count = math.ceil(self.num_iters / 10)  # a closed form may have billions, of which a sample will do
        steps = np.linspace(self.num_iters - count + 1, self.num_iters, min(count, 1000))
        return float(self.gaps_at(np.rint(steps)).max())

    @cached_property
    def last_step(self) -> int:
        """`num_iters`, or the last step before the cost overflows."""
        if not self.diverged or self.final_cost < math.inf:
            return self.num_iters
        start, end = np.array([0.0]), np.array([float(self.num_iters)])
        (overflows_at,) = contraction.first_step(lambda step: np.isinf(self.costs_at(step)), start, end)
        return int(overflows_at) - 1

    @cached_property
    def iterations(self) -> np.ndarray:
        """The steps at which `costs` is recorded: every one up to 2,000, and a thinned set after that."""
        if self.last_step <= _EVERY_STEP_UP_TO:
            return np.arange(1, self.last_step + 1)
        return np.append(
            np.arange(1, _EVERY_STEP_UP_TO), contraction.spread_steps(_EVERY_STEP_UP_TO, self.last_step, 1000)
        )

    @cached_property
    def costs(self) -> Floats:
        return self.costs_at(self.iterations)

    @cached_property
    def model(self) -> Model:
        return self.model_at(self.last_step)

    def costs_at(self, steps: ArrayLike) -> Floats:
        return self._without_rounding(self.trajectory.gaps_at(_as_steps(steps)) + self.scaled.min_cost)

    def gaps_at(self, steps: ArrayLike) -> Floats:
        """The cost above the minimum."""
        return self._without_rounding(self.trajectory.gaps_at(_as_steps(steps)))

    def remaining_at(self, steps: ArrayLike) -> Floats:
        """A row for each step: the distance still to go along each direction of the bowl."""
        return self.trajectory.remaining_at(_as_steps(steps))

    def theta_at(self, steps: ArrayLike) -> Floats:
        """A row for each step: scaled b, then the scaled weights of the varying columns."""
        return self.trajectory.theta_at(_as_steps(steps))

    def scaled_weights_at(self, step: int) -> tuple[Floats, float]:
        """(w, b) as the loop holds them after this many steps."""
        theta = self._theta_after(step)
        return self.scaled.weights(theta), float(theta[0])

    def model_at(self, step: int) -> Model:
        """The weights after this many steps, in the data's own units."""
        return self.scaled.model(self._theta_after(step))

    def _theta_after(self, step: int) -> Floats:
        step = as_count(step, "The step", MAX_ITERATIONS, least=0)
        if self.diverged and np.isinf(self.costs_at(step)[0]):
            raise InputError(f"At α = {self.alpha:g} the cost overflows before step {step:,}. Ask for an earlier step.")
        return self.theta_at(step)[0]

    def _without_rounding(self, costs: Floats) -> Floats:
        return np.where(costs < max(self.scaled.problem.cost_floor, 1e-300), 0.0, costs)


def _as_steps(steps: ArrayLike) -> Floats:
    if isinstance(steps, int) and 0 <= steps <= MAX_ITERATIONS:  # a slider asks for one step hundreds of times
        return np.array([float(steps)])
    numbers = np.atleast_1d(as_floats(steps, "The steps"))
    if numbers.ndim > 1 or not (np.isfinite(numbers) & (numbers >= 0) & (numbers == np.floor(numbers))).all():
        raise InputError(f"Steps are whole numbers from 0, such as [0, 10, 100], but got {steps!r}.")
    return numbers
