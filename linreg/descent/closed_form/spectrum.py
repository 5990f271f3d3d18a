"""The shape of the cost bowl: the eigenvectors and eigenvalues of the Hessian, and where the minimum lies."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field

import numpy as np

from linreg._linalg.svd import svd
from linreg.arrays import Floats
from linreg.descent.closed_form.contraction import logs
from linreg.least_squares import LeastSquares
from linreg.scaling import Scaler

_MOST_SEARCHES = 20


@dataclass(frozen=True, eq=False)
class Spectrum:
    """Steepest direction first. Directions in which the cost is level are left out."""

    curvatures: Floats  # the eigenvalues of the Hessian
    directions: Floats  # its eigenvectors, one in each column
    minimum: Floats  # where the minimum lies along each direction
    lift: float  # how far a penalty raises the minimum cost
    _searches: dict[Hashable, tuple[float, float]] = field(default_factory=dict, init=False, repr=False)

    def distances(self, theta: Floats) -> Floats:
        """How far there is to go from θ to the minimum, along each direction."""
        return self.minimum - theta @ self.directions

    def log_shares(self, theta: Floats) -> Floats:
        """The log of each direction's share of the gap at θ: curvature × distance² / 2."""
        return 2 * logs(abs(self.distances(theta))) + np.log(self.curvatures / 2)

    def remembered(self, question: Hashable, search: Callable[[], tuple[float, float]]) -> tuple[float, float]:
        """A search's result. Each stop of a slider, and a race of any length, asks the same of this bowl."""
        if len(self._searches) > _MOST_SEARCHES:
            self._searches.clear()
        return self._searches.get(question) or self._searches.setdefault(question, search())


def find_spectrum(problem: LeastSquares, scaler: Scaler, penalty: float) -> Spectrum:
    rows, targets = stand_in_rows(problem, scaler)
    if penalty:  # ridge is least squares with one more row for each weight, which asks it to be 0
        pulls = np.sqrt(penalty / problem.m) * np.eye(rows.shape[1])[1:]
        rows, targets = np.vstack([rows, pulls]), np.append(targets, np.zeros(len(pulls)))
    U, s, V = svd(rows)
    s = np.maximum(s, 1e-150)  # keeps s² a number; no run gets anywhere along such a direction
    reached = targets @ U
    residuals = targets - U @ reached
    return Spectrum(s**2, V, reached / s, lift=float(residuals @ residuals) / 2)


def stand_in_rows(problem: LeastSquares, scaler: Scaler) -> tuple[Floats, Floats]:
    """A few rows and targets for which |rows @ θ − targets|² / 2 is the whole table's cost above its minimum."""
    about_the_mean, targets = problem.centred_rows
    features = np.vstack([(problem.mean - scaler.offset)[problem.varying], about_the_mean])
    intercept = np.zeros(len(features))
    intercept[0] = 1.0  # b moves only the mean prediction, which is the first row
    rows = np.column_stack([intercept, features / scaler.divisor[problem.varying]])
    return rows, np.append(problem.target_mean, targets)
