"""The minimum of |Aw − t|² / 2 + μ |w|² / 2 for every μ, from one SVD."""

import math

import numpy as np

from linreg._linalg.svd import svd
from linreg.arrays import Floats

_FINEST = 1e-12  # of the shortest column; along a direction flatter than this, A is mostly rounding


class RidgeSolver:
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
