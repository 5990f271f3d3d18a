"""Everything that makes a run."""

import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from linreg.arrays import Floats
from linreg.descent.objective import ScaledProblem
from linreg.descent.optimisers import Optimiser, Plain, has_closed_form
from linreg.descent.schedules import SCHEDULES
from linreg.words.numbers import in_full


@dataclass(frozen=True)
class Setup:
    """Two runs are the same if their setups are."""

    scaled: ScaledProblem
    optimiser: Optimiser
    alpha: float
    num_iters: int
    start: tuple[float, ...]  # θ
    batch_size: int | None = None  # None for all the rows
    schedule: str = "constant"
    seed: int = 0  # of the batches

    def at(self, alpha: float) -> "Setup":
        """The same at another rate."""
        return replace(self, alpha=alpha)

    @property
    def is_stepped(self) -> bool:
        """Whether there is no closed form, so that every step has to be taken."""
        return not has_closed_form(self.optimiser) or self.batch_size is not None or self.schedule != "constant"

    @property
    def is_plain(self) -> bool:
        """Whether this is the course's descent: the plain rule, on all the rows, at a constant rate."""
        return type(self.optimiser) is Plain and not self.is_stepped

    @property
    def limit(self) -> float | None:
        """The rate from which it diverges. A stepped run has none."""
        return None if self.is_stepped else self.full_batch_limit

    @property
    def full_batch_limit(self) -> float | None:
        """The limit that this optimiser would have on all the rows, at a constant rate."""
        return self.optimiser.rate_limit(float(self.scaled.spectrum.curvatures[0]))

    @property
    def longest_distance(self) -> float:
        """The furthest that any parameter has to go; 1 if the start is the minimum."""
        to_go = self.scaled.spectrum.directions @ self.scaled.distances(np.array(self.start))
        return float(abs(to_go).max()) or 1.0

    @property
    def method(self) -> str:
        """All but the rate, as in "Adam on batches of 32 with cosine decay"."""
        batches = f" on batches of {self.batch_size:,}" if self.batch_size else ""
        seed = f" (seed {self.seed})" if self.seed else ""
        decay = "" if self.schedule == "constant" else f" with {self.schedule} decay"
        return self.optimiser.label + batches + seed + decay

    @property
    def label(self) -> str:
        return f"{self.method} at α = {in_full(self.alpha)}"

    @property
    def rates(self) -> Floats:
        """The rate of each step."""
        return self.alpha * SCHEDULES[self.schedule](np.arange(self.num_iters, dtype=float), self.num_iters)

    @property
    def steps_per_pass(self) -> int:
        return math.ceil(self.scaled.problem.m / self.batch_size) if self.batch_size else 1

    def passes_at(self, steps: ArrayLike) -> Floats:
        """How many times over the rows have been used."""
        m = self.scaled.problem.m
        whole, batches = np.divmod(np.asarray(steps, dtype=float), self.steps_per_pass)
        return whole + batches * (self.batch_size or m) / m
