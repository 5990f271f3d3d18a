"""The exact solve on a factor, with an error estimate, and its refinement against the rows in extra precision."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

import numpy as np
from scipy.linalg import blas, lapack

from linreg._linalg.double_double import Pair, SlicedMatrix, add, power_of_two_above
from linreg._linalg.factor import Factor
from linreg.arrays import EPS, Floats

ALWAYS_REFINED_ROWS = 10_000
TOLERATED_ERROR = 1e-9

_BLOCK_ROWS = 2048  # the longest sum that `SlicedMatrix` keeps exact
_MOST_PASSES = 12

# Gives the features of a slice of rows, one feature to a row, as a double and any remainder.
ReadFeatures = Callable[[slice], tuple[Floats, Floats | None]]


@dataclass(frozen=True, eq=False)
class Solution:
    """Least squares on independent features: y − origin[-1] ≈ θ₀ + θ₁·(x − origin[:-1]), with θ = high + low."""

    origin: Floats
    high: Floats
    low: Floats
    error: Floats  # estimated, in θ
    residual_norm: float
    refined: bool = False

    @cached_property
    def exact(self) -> list[Fraction]:
        """The intercept at x = 0, then the weights, with nothing more lost to rounding."""
        level, *w = (Fraction(high) + Fraction(low) for high, low in zip(self.high, self.low, strict=True))
        moved = sum(weight * Fraction(at) for weight, at in zip(w, self.origin[:-1], strict=True) if at)
        return [level + Fraction(self.origin[-1]) - moved, *w]

    @cached_property
    def errors(self) -> Floats:
        """Estimated errors in the entries of `exact`."""
        errors = self.error.copy()
        errors[0] += abs(self.origin[:-1]) @ self.error[1:]
        return errors

    @cached_property
    def rounded(self) -> Floats:
        """`exact` as doubles. An entry that its own error could explain is 0."""
        return np.where(abs(self.doubles) > self.errors, self.doubles, 0.0)

    @property
    def rounded_errors(self) -> Floats:
        """Estimated errors in the entries of `rounded`: making one 0 adds to its error."""
        return self.errors + abs(self.rounded - self.doubles)

    @cached_property
    def doubles(self) -> Floats:
        if self.refined:
            return np.array([float(value) for value in self.exact])
        values = self.high.copy()
        values[0] += self.origin[-1] - self.origin[:-1] @ self.high[1:]
        return values


def solve(factor: Factor) -> Solution:
    """Back-substitution. The error allows for a factor that came from the Gram matrix."""
    theta = blas.dtrsv(factor.R[:-1, :-1], factor.R[:-1, -1])
    error = 4 * EPS * _sensitivity(factor.R, theta)
    return Solution(factor.shift, theta, np.zeros(len(theta)), error, abs(float(factor.R[-1, -1])))


def refine(factor: Factor, read_features: ReadFeatures, y: Floats) -> Solution:
    """Corrects the solution with residuals in double-double arithmetic until the corrections stop mattering."""
    # Subtracting a value within a factor of two is exact; any other column is near enough to zero already.
    near, far = np.sort(abs(np.array([factor.low, factor.high])), axis=0)
    origin = np.where((far <= 2 * near) & (np.sign(factor.low) == np.sign(factor.high)), factor.low, 0.0)
    reach = np.maximum(abs(factor.low - origin), abs(factor.high - origin))
    unit = power_of_two_above(np.append(1.0, reach))
    R = factor.shifted(origin)
    R_features = np.asfortranarray(R[:-1, :-1])

    def blocks() -> Iterator[SlicedMatrix]:
        for start in range(0, len(y), _BLOCK_ROWS):
            rows = slice(start, start + _BLOCK_ROWS)
            features, remainder = read_features(rows)
            block = np.empty((len(unit), features.shape[1]))
            block[0], block[1:-1], block[-1] = 1.0, features, y[rows]
            block[1:] -= origin[:, None]
            block /= unit[:, None]
            sliced = SlicedMatrix(block)
            if remainder is not None:
                sliced.parts[-1, 1:-1] += remainder / unit[1:-1, None]
            yield sliced

    theta: Pair = (blas.dtrsv(R_features, R[:-1, -1]), np.zeros(len(R_features)))
    floor = EPS**2 * _sensitivity(R, theta[0])
    for _ in range(_MOST_PASSES):
        gradient, squares = _gradient(blocks(), theta, unit)
        half_step = blas.dtrsv(R_features, gradient, trans=1)
        step = blas.dtrsv(R_features, half_step)
        theta = add(theta, (step, np.zeros(len(step))))
        residual_norm = float(np.sqrt(max(squares - half_step @ half_step, 0.0)))
        solution = Solution(origin, *theta, abs(step) + floor, residual_norm, refined=True)
        # The last step bounds the error; below a few digits of a double there is nothing left to gain.
        if (solution.errors <= 64 * EPS * abs(solution.rounded)).all() or (abs(step) <= floor).all():
            break
    return replace(solution, error=2 * solution.error)


def _gradient(blocks: Iterator[SlicedMatrix], theta: Pair, unit: Floats) -> tuple[Floats, float]:
    """[1 X]ᵀr and rᵀr, for the residuals r."""
    combination = np.append(-theta[0], 1.0) * unit, np.append(-theta[1], 0.0) * unit
    total: Pair = np.zeros(len(unit)), np.zeros(len(unit))
    squares = 0.0
    for block in blocks:
        residuals = block.combine_rows(combination)
        total = add(total, block.combine_columns(residuals))
        squares += float(residuals[0] @ residuals[0])
    return (total[0] * unit)[:-1], squares


def _sensitivity(R: Floats, theta: Floats) -> Floats:
    """How far each of θ moves for a unit relative error in the normal equations."""
    norms = np.sqrt(np.einsum("ij,ij->j", R, R))
    inverse = lapack.dtrtri(R[:-1, :-1] / norms[:-1])[0]
    inverse_gram = blas.dgemm(1.0, inverse, inverse, trans_b=1)
    sized = theta * norms[:-1]
    amplification = np.sqrt(np.einsum("ij,ij->j", inverse_gram, inverse_gram))
    return amplification * (np.sqrt(sized @ sized) + norms[-1]) / norms[:-1]
