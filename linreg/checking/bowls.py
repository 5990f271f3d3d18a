"""The true costs of descent on the columns that a student may have used in place of the expected ones."""

from dataclasses import dataclass, replace

import numpy as np

from linreg.arrays import Floats
from linreg.descent import ScaledProblem
from linreg.descent.closed_form.contraction import log_factors
from linreg.descent.closed_form.spectrum import stand_in_rows
from linreg.scaling import SCALINGS, Scaler


@dataclass(frozen=True, eq=False)
class Bowl:
    """Unlike a `Run`, it takes a negative rate, and columns that a `Problem` would refuse or drop."""

    curvatures: Floats
    shares: Floats  # of the cost at the start, along each direction
    floor: float  # what descent cannot remove

    @classmethod
    def of(cls, rows: Floats, errors: Floats, min_cost: float) -> "Bowl":
        U, s, _ = np.linalg.svd(rows, full_matrices=False)
        along = errors @ U
        across = errors - U @ along
        return cls(s**2, along**2 / 2, min_cost + float(across @ across) / 2)

    def costs(self, alpha: float, steps: np.ndarray) -> Floats:
        """Each step multiplies a direction's share by (1 − α × curvature)². Infinite where that overflows."""
        with np.errstate(all="ignore"):
            exponents = np.log(self.shares) + 2 * np.outer(steps, log_factors(alpha * self.curvatures))
            return self.floor + np.exp(exponents).sum(axis=1)


def bowls_near(scaled: ScaledProblem, start: Floats) -> dict[str, Bowl]:
    """By the name of what was done otherwise. The first, with no name, is the expected one."""
    problem = scaled.problem

    def under(scaler: Scaler) -> tuple[Floats, Floats]:
        rows, targets = stand_in_rows(problem, scaler)
        return rows, rows @ start - targets

    rows, errors = under(scaled.scaler)
    columns = {
        "": (rows, errors),
        "no intercept": (rows[:, 1:], errors),
        "ones beside b": (np.column_stack([rows[:, 0], rows]), errors + _start_of_ones(start) * rows[:, 0]),
    }
    scalers = {scaling: Scaler.of(problem, scaling) for scaling in SCALINGS}
    zscore, mean = scalers["zscore"], scalers["mean"]
    scalers["sample deviation"] = replace(zscore, divisor=zscore.divisor * np.sqrt(problem.m / (problem.m - 1)))
    scalers["min-max"] = replace(mean, offset=problem.low)
    columns |= {name: under(scaler) for name, scaler in scalers.items() if name != scaled.scaling}
    return {name: Bowl.of(*each, problem.min_cost) for name, each in columns.items()}


def _start_of_ones(start: Floats) -> float:
    """Where every weight starts alike, so does the one for a column of ones."""
    return float(start[1]) if (start[1:] == start[1]).all() else 0.0
