"""A singular value decomposition that keeps the small values of a badly scaled matrix."""

import numpy as np
from scipy.linalg import lapack

from linreg.arrays import Floats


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
