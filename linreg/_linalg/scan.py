"""The one pass over the rows, in blocks that stay in cache, without a copy of X."""

import os
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from scipy.linalg import blas

from linreg.arrays import Floats

BLOCK_CELLS = 120_000

_PARTS = 4  # fixed, so that the rounding is the same on any number of cores
_THREADED_CELLS = 4_000_000
_NARROW = 64  # on wider tables BLAS keeps the cores busy by itself
_SMALL_PRODUCT = 300_000  # OpenBLAS runs a product this small on the calling thread, so ours do not queue for its pool


def scan(X: Floats, y: Floats) -> tuple[Floats, Floats, Floats, Floats]:
    """A shift near the means, the upper triangle of [1 X y]'s Gram matrix about it, and each column's range."""
    stride = max(1, len(y) // 32)
    sample = np.concatenate([X[::stride], y[::stride, None]], axis=1)
    with np.errstate(over="ignore", invalid="ignore"):  # bad values are named once the pass has found them
        shift = sample[0] + (sample - sample[0]).sum(axis=0) / len(sample)  # a constant column shifts to exact zeros
    if X.size < _THREADED_CELLS or X.shape[1] + 2 > _NARROW:
        return shift, *_scan_part(X, y, shift, threaded=False)
    with ThreadPoolExecutor(min(_PARTS, os.cpu_count() or 1)) as pool:
        parts = np.array_split(X, _PARTS), np.array_split(y, _PARTS), [shift] * _PARTS, [True] * _PARTS
        grams, lows, highs = zip(*pool.map(_scan_part, *parts), strict=True)
    return shift, np.sum(grams, axis=0), np.min(lows, axis=0), np.max(highs, axis=0)


def blocks(X: Floats, y: Floats, shift: Floats | None = None) -> Iterator[Floats]:
    """[1 X y] transposed, a block of rows at a time, in one reused buffer that is small beside a large X."""
    size = X.shape[1] + 2
    is_large = len(y) >= 100_000 or X.size >= 1_000_000
    cells = min(BLOCK_CELLS, X.size // 14) if is_large else BLOCK_CELLS * 2 // 3
    step = min(max(cells // size, 1000), len(y))
    buffer = np.empty(size * step)
    for start in range(0, len(y), step):
        rows = X[start : start + step]
        block = buffer[: size * len(rows)].reshape(size, -1)
        block[0], block[1:-1], block[-1] = 1.0, rows.T, y[start : start + step]
        if shift is not None:
            block[1:] -= shift[:, None]
        yield block


def _scan_part(X: Floats, y: Floats, shift: Floats, threaded: bool) -> tuple[Floats, Floats, Floats]:
    size = len(shift) + 1
    gram, low, high = np.zeros((size, size), order="F"), np.full(size - 1, np.inf), np.full(size - 1, -np.inf)
    with np.errstate(over="ignore", invalid="ignore"):
        np.setbufsize(256)  # else NumPy copies short rows into a buffer first; errstate restores the setting
        for block in blocks(X, y):
            columns = block[1:]
            np.minimum(low, columns.min(axis=1), out=low)
            np.maximum(high, columns.max(axis=1), out=high)
            columns -= shift[:, None]
            if size > _NARROW:  # SciPy has its own BLAS threads, which factorise next; NumPy's would fight them
                gram = blas.dsyrk(1.0, block.T, 1.0, gram, trans=1, overwrite_c=1)
            elif threaded:
                gram += _in_small_products(block)
            else:
                gram += block @ block.T
    return gram, low, high


def _in_small_products(block: Floats) -> Floats:
    size, rows = block.shape
    length = _SMALL_PRODUCT // size**2
    whole = rows - rows % length
    pieces, rest = block[:, :whole].reshape(size, -1, length).transpose(1, 0, 2), block[:, whole:]
    return (pieces @ pieces.transpose(0, 2, 1)).sum(axis=0) + rest @ rest.T
