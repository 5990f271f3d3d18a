"""How the distance from the minimum changes: by a factor of 1 − αλ a step, along each direction of the bowl."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from linreg.arrays import Floats
from linreg.limits import MAX_ITERATIONS

_LOG_OF_NOTHING = -700.0  # stands for log 0, since 0 × log 0 is not a number, and exp is slow near underflow


def strides(alpha: ArrayLike, curvatures: Floats) -> Floats:
    """α × curvature, or αλ. The limit is often exactly 2, so a value within rounding of 1 or 2 becomes that."""
    with np.errstate(over="ignore"):
        stride = np.minimum(np.multiply.outer(alpha, curvatures), 1e300)
    for edge in 1.0, 2.0:
        stride[abs(stride - edge) <= 1e-12 * edge] = edge
    return stride


def log_factors(stride: Floats) -> Floats:
    """log |1 − αλ|, accurate where αλ is tiny."""
    with np.errstate(divide="ignore"):
        return np.maximum(np.log1p(np.where(stride < 1, -stride, stride - 2)), _LOG_OF_NOTHING)


def logs(values: Floats) -> Floats:
    with np.errstate(divide="ignore"):
        return np.log(values)


def gaps(log_shares: Floats, exponents: Floats) -> Floats:
    """Σ share · exp(exponent) over the first axis, where the directions lie. Infinite once it overflows."""
    terms = np.maximum(exponents + log_shares[:, None], _LOG_OF_NOTHING)
    with np.errstate(over="ignore"):
        return np.exp(terms, out=terms).sum(axis=0)


def steps_to_converge(log_shares: Floats, stride: Floats, tolerance: float) -> Floats:
    """For each row of αλ, the first step with a gap within tolerance; infinite if that is past the limit or never."""
    log_factor = 2 * log_factors(stride).T
    excess = (log_shares - np.log(tolerance))[:, None]
    # Every direction must come within the tolerance, and it is enough that each comes within its part of it.
    decay = np.maximum(-log_factor, 1e-30)
    low = np.clip(np.floor((excess / decay).max(axis=0)) - 1, -1, MAX_ITERATIONS)
    high = np.clip(np.ceil(((excess + np.log(len(excess))) / decay).max(axis=0)) + 1, 0, MAX_ITERATIONS + 1)
    steps = first_step(lambda k: gaps(log_shares, log_factor * k) <= tolerance, low, high)
    return np.where((steps > MAX_ITERATIONS) | (stride[:, 0] >= 2), np.inf, steps)


def first_step(holds: Callable[[Floats], np.ndarray], low: Floats, high: Floats) -> Floats:
    """Bisects, for many questions at once, for the first step in (low, high] from which `holds` is true."""
    while (high - low > 1).any():
        middle = np.ceil((low + high) / 2)
        true = holds(middle)
        low, high = np.where(true | (middle == high), low, middle), np.where(true, middle, high)
    return high


def first_rise(gaps: Floats, floor: float) -> int | None:
    """Where the cost, which is the gap above this floor, first goes up by more than rounding."""
    rises = np.flatnonzero(gaps[1:] > gaps[:-1] + 1e-12 * (gaps[:-1] + floor))
    return int(rises[0]) + 1 if len(rises) else None


def spread_steps(first: int, last: int, count: int) -> np.ndarray:
    """Every step, or about `count` that draw a smooth curve on a linear and a log axis alike."""
    if last - first <= count:
        return np.arange(first, last + 1)
    near = first + np.geomspace(1, last - first, count // 2)
    return np.unique(np.rint(np.append(near, np.linspace(first, last, count // 2))).astype(np.int64))
