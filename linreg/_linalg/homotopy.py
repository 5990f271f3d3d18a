"""The minimum of |Aw − t|² / 2 + μ Σ|w| for every μ, by the homotopy of Osborne, Presnell and Turlach.

While the same columns are in use, with the same signs, w is a straight line in μ. So μ is lowered from one knot, where
a column enters or leaves, to the next. Each line comes from a QR of the columns in use, never from AᵀA.
"""

import math
from dataclasses import dataclass

import numpy as np
from scipy.linalg import blas, qr_delete, qr_insert

from linreg.arrays import EPS, Floats
from linreg.errors import InputError

_ROUNDING = 256 * EPS  # what factorising leaves in a column, relative to its length
_SAME_KNOT = 1 - 1e-12
_MOST_CHANGES_A_COLUMN = 100  # powers of x need about 10


@dataclass(frozen=True, eq=False)
class Knots:
    """Where the path bends, in rising order of μ. From the last knot on, every weight is 0."""

    strengths: Floats
    weights: Floats  # a row for each knot

    def at(self, strengths: Floats) -> Floats:
        """A row of weights for each μ. A weight that is 0 at two knots is exactly 0 between them."""
        weights = np.empty((len(strengths), self.weights.shape[1]))
        for column, path in enumerate(self.weights.T):
            weights[:, column] = np.interp(strengths, self.strengths, path)
        return weights

    @property
    def span(self) -> tuple[float, float]:
        """From well below the first bend of a whole path to past its last. It is empty if there are none."""
        if not self.weights.any():
            return math.inf, 0.0
        return float(self.strengths[1] / 10), float(self.strengths[-1] * 1.5)

    @property
    def last_in_use(self) -> Floats:
        """For each column, the μ from which its weight stays 0."""
        next_knots = self.strengths[1:, None]
        return np.where(self.weights[:-1] != 0, next_knots, 0.0).max(axis=0, initial=0.0)


def follow_path(A: Floats, t: Floats, down_to: float = 0.0) -> Knots:
    columns = _ColumnsInUse(A, t)
    strength = max(float(abs(t @ A).max(initial=0.0)), down_to)
    strengths, weights = [strength], [np.zeros(A.shape[1])]
    for _ in range(_MOST_CHANGES_A_COLUMN * (A.shape[1] + 1)):
        segment = columns.segment()
        changes = np.minimum(segment.changes, strength)
        next_knot = float(changes.max(initial=down_to))
        if next_knot < strength * _SAME_KNOT or next_knot == down_to:
            strength = next_knot
            strengths.append(strength)
            weights.append(segment.fit - strength * segment.slope)
        if strength == down_to:
            rising = np.array(weights[::-1])
            return Knots(np.array(strengths[::-1]), np.where(abs(rising) > columns.least_weight, rising, 0.0))
        # Taking the first of several changes at one knot is Murty's rule, which cannot go round in a circle.
        column = int(np.argmax(changes >= next_knot * _SAME_KNOT))
        weights[-1][column] = 0.0
        if columns.signs[column]:
            columns.remove(column)
        else:
            columns.add(column, np.sign(segment.correlation[column]))
    raise InputError("The lasso cannot tell these features apart at so small a λ. Raise λ, or use fewer features.")


@dataclass(frozen=True, eq=False)
class _Segment:
    """w = fit − μ·slope, until some column changes. Each array has an entry for every column."""

    fit: Floats
    slope: Floats
    correlation: Floats  # the column times the residuals of `fit`
    changes: Floats  # the μ at which the column would enter or leave; 0 if it never would


class _ColumnsInUse:
    def __init__(self, A: Floats, t: Floats) -> None:
        self.A, self.t = np.asfortranarray(A), t
        self.order = np.empty(0, dtype=np.intp)
        self.signs = np.zeros(A.shape[1])
        self.Q, self.R = np.eye(len(A), order="F"), np.empty((len(A), 0))
        self.lengths, self.least_residual = np.linalg.norm(A, axis=0), _ROUNDING * np.linalg.norm(t)
        self.least_weight = self.least_residual / self.lengths
        # Where no column is a mix of others, even a faint correlation is real.
        self.least_correlation = self.lengths * (_ROUNDING if len(A) < A.shape[1] else 2 * EPS)

    def add(self, column: int, sign: float) -> None:
        self.Q, self.R = qr_insert(
            self.Q, self.R, self.A[:, column].copy(), len(self.order), "col", overwrite_qru=True, check_finite=False
        )
        self.order, self.signs[column] = np.append(self.order, column), sign

    def remove(self, column: int) -> None:
        position = self.order.tolist().index(column)
        self.Q, self.R = qr_delete(self.Q, self.R, position, which="col", overwrite_qr=True, check_finite=False)
        self.order, self.signs[column] = np.delete(self.order, position), 0.0

    def segment(self) -> _Segment:
        count = len(self.order)
        fit, slope, drift, changes = np.zeros((4, len(self.signs)))
        rotated = self.t @ self.Q
        if count:
            R = np.asfortranarray(self.R[:count])
            signs_by_R = blas.dtrsv(R, self.signs[self.order], trans=1)
            fit[self.order], slope[self.order] = blas.dtrsv(R, rotated[:count]), blas.dtrsv(R, signs_by_R)
            drift = self.Q[:, :count] @ signs_by_R @ self.A
        unexplained = rotated[count:]
        correlation, residual = self.Q[:, count:] @ unexplained @ self.A, math.sqrt(unexplained @ unexplained)

        # A column leaves as its weight reaches 0, and enters as |correlation + μ·drift| reaches μ. A column that is a
        # mix of those in use has no correlation with the residuals, so it stays out.
        leaving = self.signs * fit < -self.least_weight
        entering = (
            (self.signs == 0)
            & (abs(correlation) > self.least_correlation * residual)
            & (residual > self.least_residual)
        )
        with np.errstate(divide="ignore", invalid="ignore"):
            np.divide(fit, slope, out=changes, where=leaving)
            np.divide(abs(correlation), 1 - np.sign(correlation) * drift, out=changes, where=entering)
        changes[changes < 0] = np.inf  # rounding has already carried these past their knot
        return _Segment(fit, slope, correlation, changes)
