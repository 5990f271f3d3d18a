"""Ridge and the lasso behind one face: a problem, solved once for every λ."""

import numpy as np

from linreg._linalg.homotopy import Knots, follow_path
from linreg._linalg.ridge import RidgeSolver
from linreg.arrays import Floats
from linreg.descent.objective import ScaledProblem
from linreg.errors import InputError
from linreg.fit.penalties.lasso import centred_rows
from linreg.least_squares import LeastSquares

PENALTIES = ("ridge", "lasso")


def as_kind(kind: str) -> str:
    if not isinstance(kind, str) or kind not in PENALTIES:
        raise InputError(f"There is no penalty called {kind!r}. Choose 'ridge' or 'lasso'.")
    return kind


class Solved:
    """A strength is λ/m, which means the same on any number of rows."""

    def __init__(self, scaled: ScaledProblem, kind: str, down_to: float = 0.0) -> None:
        self.scaled = scaled
        A, t = centred_rows(scaled)
        self.solver: RidgeSolver | Knots = RidgeSolver(A, t) if as_kind(kind) == "ridge" else follow_path(A, t, down_to)

    def scaled_weights(self, strengths: Floats) -> Floats:
        """A row for each strength, with a weight for every column."""
        problem, of_varying = self.scaled.problem, self.solver.at(strengths)
        if len(problem.varying) == problem.n:
            return of_varying
        weights = np.zeros((len(strengths), problem.n))
        weights[:, problem.varying] = of_varying
        return weights

    def weights(self, strengths: Floats) -> Floats:
        """The same in the data's own units."""
        return self.scaled_weights(strengths) / self.scaled.divisor


def root_mean_square(mean_squares: Floats, problem: LeastSquares) -> Floats:
    """An error that is only rounding reads as 0."""
    return np.where(mean_squares / 2 < problem.cost_floor, 0.0, np.sqrt(mean_squares))
