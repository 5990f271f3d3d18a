"""A singular value decomposition that keeps the small values of a badly scaled matrix, and ridge from it."""

import math

import numpy as np
from scipy.linalg import lapack

from linreg.arrays import Floats

_FINEST = 1e-12  # of the shortest column; along a direction flatter than this, A is mostly rounding


class RidgeSolver:
    """The minimum of |Aw − t|² / 2 + μ |w|² / 2 for every μ, from one SVD."""

    def __init__(self, A: Floats, t: Floats) -> None:
        U, self._s, self._V = svd(A)
        self._pulls = self._s * (t @ U)
        self._finest = _FINEST * math.sqrt(np.vecdot(A.T, A.T).min(initial=np.inf))

    def at(self, strengths: Floats) -> Floats:
        """A row of weights for each μ."""
        return self._pulls / (self._s**2 + strengths[:, None]) @ self._V.T

    @property
    def span(self) -> tuple[float, float]:
        """From a μ that shrinks no direction by more than 0.1%, to one that shrinks them all by 99%."""
        return float(max(self._s[-1], self._finest) ** 2 / 1000), float(self._s[0] ** 2 * 100)


def svd(matrix: Floats) -> tuple[Floats, Floats, Floats]:
    """U, s and V. The usual method loses small values; Jacobi's is slower but keeps them."""
    U, s, Vt = np.linalg.svd(matrix, full_matrices=False)
    if not len(s) or s[-1] > 1e-5 * s[0]:
        return U, s, Vt.T
    if len(matrix) > matrix.shape[1]:
        return _jacobi_svd(matrix)
    V, s, U = _jacobi_svd(matrix.T)
    return U, s, V


def _jacobi_svd(tall: Floats) -> tuple[Floats, Floats, Floats]:
    # joba=2 allows for badly scaled rows and columns at once; jobr=0 keeps values however small.
    s, U, V, work, _, _ = lapack.dgejsv(tall, joba=2, jobr=0, jobp=0)
    return U, s * (work[0] / work[1]), V
