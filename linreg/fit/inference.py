"""How sure the exact fit is: standard errors, intervals, and which features nearly depend on others."""

import numpy as np
from scipy.special import stdtrit

from linreg._linalg.scan import BLOCK_CELLS
from linreg.arrays import Floats
from linreg.descent import ScaledProblem
from linreg.least_squares import LeastSquares
from linreg.model import Model
from linreg.problem import data_of

NEARLY_DEPENDENT = 10.0  # the usual line for variance inflation: the other features explain 90% of this one


def degrees_of_freedom(problem: LeastSquares | ScaledProblem) -> int:
    problem = data_of(problem)
    return problem.m - len(problem.rank.independent) - 1


def standard_errors(problem: LeastSquares | ScaledProblem) -> Floats:
    """For b, then w. NaN where there is none: no spare rows, a constant column, or a weight that is not unique."""
    problem = data_of(problem)
    rank = problem.rank
    errors = np.full(problem.n + 1, np.nan)
    errors[np.append(0, rank.independent + 1)] = _noise(problem) * np.linalg.norm(problem.influence, axis=1)
    errors[rank.independent[rank.mixes.any(axis=1)] + 1] = np.nan
    if rank.offsets.any():
        errors[0] = np.nan
    return errors


def intervals(problem: LeastSquares | ScaledProblem, exact: Model) -> tuple[Floats, Floats]:
    """The low and the high ends of the 95% intervals of b, then w."""
    problem = data_of(problem)
    margins = _critical_t(problem) * standard_errors(problem)
    return exact.parameters - margins, exact.parameters + margins


def prediction_margins(problem: LeastSquares, rows: Floats) -> Floats:
    """Half the width of each row's 95% prediction interval. NaN where the data cannot tell."""
    kept, inverse = problem.rank.independent, problem.inverse
    widening = np.empty(len(rows))  # √(1 + leverage): a row far from the data has a less certain fit
    step = BLOCK_CELLS // len(inverse)
    with np.errstate(over="ignore", invalid="ignore"):
        for start in range(0, len(rows), step):
            whitened = inverse[0] + (rows[start : start + step, kept] - problem.basis.shift[:-1]) @ inverse[1:]
            widening[start : start + step] = np.sqrt(1 + np.einsum("ij,ij->i", whitened, whitened))
        margins = _critical_t(problem) * _noise(problem) * widening
    margins[undetermined(problem, rows) | np.isinf(margins)] = np.nan
    return margins


def undetermined(problem: LeastSquares, rows: Floats) -> np.ndarray:
    """Which rows break a relation that holds in the training data, so that equally good fits predict differently."""
    rank = problem.rank
    if problem.unique:
        return np.zeros(len(rows), dtype=bool)
    free, tied = (rows[:, side] - problem.mean[side] for side in (rank.independent, rank.redundant))
    rounding = 1e-9 * problem.std + 1e-14 * abs(problem.mean)
    allowed = rounding[rank.redundant] + (1e-9 * abs(free) + rounding[rank.independent]) @ abs(rank.mixes)
    return (abs(tied - free @ rank.mixes) > allowed).any(axis=1)


def outside(problem: LeastSquares, rows: Floats) -> np.ndarray:
    """Which values lie beyond the range that their column has in the training data."""
    return (rows < problem.low) | (rows > problem.high)


def variance_inflation(problem: LeastSquares | ScaledProblem) -> Floats:
    """1 / (1 − R²) of each feature on the others. NaN for a constant column or one that is exactly dependent."""
    problem = data_of(problem)
    kept = problem.rank.independent
    inflation = np.full(problem.n, np.nan)
    inflation[kept] = problem.m * np.square(problem.inverse[1:] * problem.std[kept, None]).sum(axis=1)
    inflation[kept[problem.rank.mixes.any(axis=1)]] = np.nan
    return inflation


def nearly_dependent(problem: LeastSquares) -> list[str]:
    """Worst first."""
    inflation = variance_inflation(problem)
    return [problem.names[j] for j in np.argsort(-inflation) if inflation[j] >= NEARLY_DEPENDENT]


def _noise(problem: LeastSquares) -> float:
    freedom = degrees_of_freedom(problem)
    if freedom < 1:
        return np.nan
    return problem.solution.residual_norm / np.sqrt(freedom) if problem.min_cost else 0.0


def _critical_t(problem: LeastSquares) -> float:
    return float(stdtrit(max(degrees_of_freedom(problem), 1), 0.975))
