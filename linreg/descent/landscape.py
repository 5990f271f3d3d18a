"""The cost bowl in a plane: its contours, and the path that a run takes across them."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from linreg.arrays import Floats
from linreg.descent.diagnosis import slowest_direction
from linreg.descent.objective import ScaledProblem
from linreg.descent.run import Run

_ANGLES = np.linspace(0, 2 * np.pi, 73)


@dataclass(frozen=True, eq=False)
class Plane:
    """Spanned by two directions of the bowl. A point is `minimum + axes @ (its offset along those two)`."""

    scaled: ScaledProblem
    directions: tuple[int, int]
    axes: Floats
    minimum: Floats
    is_whole: bool  # one feature: the plane is (w, b) itself, not a projection

    @classmethod
    def of(cls, run: Run) -> "Plane | None":
        """(w, b) for one feature; else the last direction to converge and the steepest. None if b is all there is."""
        spectrum = run.scaled.spectrum
        count = len(spectrum.curvatures)
        if count < 2:
            return None
        if len(spectrum.directions) == 2:
            return cls.whole(run.scaled)
        return cls(run.scaled, (slowest_direction(run) or count - 1, 0), np.eye(2), np.zeros(2), is_whole=False)

    @classmethod
    def whole(cls, scaled: ScaledProblem) -> "Plane":
        """(w, b), for a problem with one feature that varies."""
        return cls(scaled, (0, 1), scaled.spectrum.directions[::-1], scaled.minimum[::-1], is_whole=True)

    @property
    def curvatures(self) -> Floats:
        return self.scaled.spectrum.curvatures[list(self.directions)]

    @property
    def elongation(self) -> float:
        """How many times longer than wide the contours in this plane are."""
        return float(np.sqrt(self.curvatures.max()) / np.sqrt(self.curvatures.min()))

    def path(self, run: Run, steps: ArrayLike) -> Floats:
        """Two rows, across and up, with a column for each step. A run on another scaling is converted to this one."""
        if run.scaled == self.scaled and not self.is_whole:
            return -run.remaining_at(steps).T[list(self.directions)]
        theta = run.theta_at(steps)
        if run.scaled != self.scaled:
            raw = run.scaled.unscale(theta)
            b, w = raw[:, 0] + raw[:, 1:] @ self.scaled.offset, raw[:, 1:] * self.scaled.divisor
            theta = np.column_stack([b, w[:, self.scaled.problem.varying]])
        return theta.T[::-1] if self.is_whole else -self.scaled.distances(theta).T[list(self.directions)]

    def gap_at(self, points: Floats) -> Floats:
        """The cost above the minimum at each column, with every direction outside the plane at its best."""
        return self.curvatures @ (self.axes.T @ (points - self.minimum[:, None])) ** 2 / 2

    def across_the_valley(self, point: Floats) -> Floats:
        """Where one step at the limit takes this point. That is the widest zig-zag that does not grow."""
        offsets = self.axes.T @ (point - self.minimum)
        return point - self.axes @ (self.scaled.alpha_limit * self.curvatures * offsets)

    def half_axes(self, gap: float) -> Floats:
        """The two half-axes, as columns, of the contour that is this far above the minimum."""
        return self.axes * np.sqrt(2 * gap) / np.sqrt(self.curvatures)

    def ring(self, cost: float) -> Floats:
        """The contour of this cost, which is an ellipse."""
        return self.minimum[:, None] + self.half_axes(cost - self.scaled.min_cost) @ [np.cos(_ANGLES), np.sin(_ANGLES)]

    def round_costs(self, gaps: Floats) -> list[float]:
        """Costs that are short to write, about this far above the minimum."""
        rounded = {round(self.scaled.min_cost + gap, 1 - math.floor(math.log10(gap))) for gap in gaps.tolist()}
        return sorted(cost for cost in rounded if cost > self.scaled.min_cost)


@lru_cache(maxsize=32)
def watched_steps(last: int, count: int = 70) -> np.ndarray:
    """The steps that a player shows: each early one, then longer jumps. Jumps are odd, so a zig-zag still shows."""
    if last <= count:
        return np.arange(last + 1)
    early = count * 3 // 7
    jumps = np.diff(np.rint(np.geomspace(early, last, count - early + 1))).astype(np.int64) | 1
    steps = np.append(np.arange(early + 1), early + np.cumsum(jumps))
    return np.append(steps[steps < last], last)
