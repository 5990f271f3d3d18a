"""[1 X y] reduced to the R factor of its QR factorisation and each column's range, from which the rest follows."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.linalg import blas, lapack

from linreg._linalg.scan import blocks, scan
from linreg.arrays import LARGEST, Floats, Indices, require_finite
from linreg.errors import InputError

# The Gram matrix squares the condition number; past this it would keep fewer than ten digits.
_WORST_GRAM_CONDITION = 1e6


@dataclass(frozen=True, eq=False)
class Factor:
    """R is upper triangular, with RᵀR = AᵀA for A = [1, X − shift, y − shift]. The last column is always y's."""

    m: int
    R: Floats
    shift: Floats
    low: Floats
    high: Floats

    @property
    def mean(self) -> Floats:
        return self.shift + self.R[0, 1:] / self.R[0, 0]

    def shifted(self, shift: Floats) -> Floats:
        """R for the same rows about another shift."""
        R = self.R.copy()
        R[0, 1:] += R[0, 0] * (self.shift - shift)
        return R

    def select(self, features: Indices) -> "Factor":
        """The factor of these features alone. Given all of them, it keeps their order."""
        if len(features) == len(self.shift) - 1:
            return self
        kept = np.append(features, len(self.shift) - 1)
        R = np.asarray(np.linalg.qr(self.R[:, np.append(0, kept + 1)], mode="r"))
        return Factor(self.m, R, self.shift[kept], self.low[kept], self.high[kept])

    def merged(self, other: "Factor") -> "Factor":
        """The factor of both sets of rows together."""
        size = len(self.R)
        R = lapack.dtpqrt(size, min(size, 16), self.R, other.shifted(self.shift))[0]
        low, high = np.minimum(self.low, other.low), np.maximum(self.high, other.high)
        return Factor(self.m + other.m, R, self.shift, low, high)


def factorise(X: Floats, y: Floats, names: Sequence[str]) -> Factor:
    """By Gram matrix and Cholesky where that is accurate, else by blocked QR. `names` ends with y's."""
    shift, gram, low, high = scan(X, y)
    _check_range(X, y, names, low.tolist(), high.tolist())
    R = _cholesky(gram, low == high, X, y, shift)
    return Factor(len(y), _blocked_qr(X, y, shift) if R is None else R, shift, low, high)


def _check_range(X: Floats, y: Floats, names: Sequence[str], lows: list[float], highs: list[float]) -> None:
    for j, (name, low, high) in enumerate(zip(names, lows, highs, strict=True)):
        if not -LARGEST <= low <= high <= LARGEST:
            require_finite(y if j == X.shape[1] else X[:, j], f"Column '{name}'")
            raise InputError(f"Column '{name}' passes {LARGEST:g}, which is too large to square. Use larger units.")
        if 0 < high - low < 1 / LARGEST:
            raise InputError(
                f"Column '{name}' varies by less than {1 / LARGEST:g}, which is too small to square. Use smaller units."
            )


def _cholesky(gram: Floats, is_constant: np.ndarray, X: Floats, y: Floats, shift: Floats) -> Floats | None:
    """R from the Gram matrix, or None if that would lose digits."""
    features, with_target, of_target = gram[:-1, :-1].copy(order="F"), gram[:-1, -1], float(gram[-1, -1])
    # A constant feature is all zeros here, which Cholesky cannot take, so a 1 stands in for it.
    stand_ins = [j + 1 for j, constant in enumerate(is_constant[:-1].tolist()) if constant]  # past the column of ones
    for j in stand_ins:
        features[j, j] = 1.0
    norms = np.sqrt(features.diagonal())
    unit = features / norms / norms[:, None]
    cholesky, failed = lapack.dpotrf(unit)
    if failed or lapack.dtrcon(cholesky)[0] ** 2 * _WORST_GRAM_CONDITION * len(unit) < 1:
        return None
    R = np.zeros(gram.shape)
    R[:-1, :-1] = cholesky * norms
    R[:-1, -1] = target = blas.dtrsv(cholesky, with_target / norms, trans=1)
    for j in stand_ins:
        R[j, j] = 0.0
    weights = blas.dtrsv(cholesky, target)
    unexplained = of_target - target @ target
    if unexplained * _WORST_GRAM_CONDITION < of_target + weights @ weights:
        # A close fit cancels in that subtraction, so measure its residuals instead.
        combination = np.append(weights / norms, -1.0)
        unexplained = sum(np.square(combination @ block).sum() for block in blocks(X, y, shift))
    R[-1, -1] = np.sqrt(unexplained)
    return R


def _blocked_qr(X: Floats, y: Floats, shift: Floats) -> Floats:
    size = X.shape[1] + 2
    R = np.zeros((size, size), order="F")
    columns_at_once = min(size, 4) if size < 64 else 16
    for block in blocks(X, y, shift):
        R = lapack.dtpqrt(0, columns_at_once, R, block.T, overwrite_a=1, overwrite_b=1)[0]
    return R
