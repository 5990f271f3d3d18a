"""Float arrays: turning what a caller passes into them, or saying what is wrong with it."""

from numbers import Real

import numpy as np
from numpy.typing import ArrayLike, NDArray

from linreg.errors import InputError

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]

EPS = float(np.finfo(np.float64).eps)
LARGEST = 1e150  # a sum of squares of anything larger overflows


def as_floats(values: ArrayLike, label: str) -> Floats:
    """Float64 input is not copied."""
    try:
        array = np.asarray(values)
        if array.dtype.kind in "cmM":
            raise TypeError(f"got {array.dtype}")
        return array.astype(np.float64, copy=False)
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError(
            f"{label} must hold only numbers, in rows of equal length ({error}). "
            "Fill or drop missing values, and turn text and dates into numbers."
        ) from None


def as_examples(X: ArrayLike, y: ArrayLike) -> tuple[Floats, Floats]:
    """X as a matrix with a row for each value of y. A flat X is one feature."""
    X, y = as_floats(X, "X"), as_floats(y, "y")
    if X.ndim == 1:
        X = X[:, None]
    if y.ndim == 2 and y.shape[1] == 1:
        y = y[:, 0]
    if X.ndim != 2 or y.ndim != 1:
        raise InputError(f"X must be a table and y one column, but their shapes are {X.shape} and {y.shape}.")
    if len(X) != len(y):
        raise InputError(f"X has {len(X):,} rows but y has {len(y):,}. Give one target for each row.")
    if len(y) == 0:
        raise InputError("There are no rows to fit. Give at least two.")
    return X, y


def require_finite(values: Floats, label: str) -> None:
    if np.isfinite(values).all():
        return
    where = np.argwhere(~np.isfinite(np.atleast_1d(values)))[0]
    found = "a missing value (NaN)" if np.isnan(np.atleast_1d(values)[tuple(where)]) else "an infinite value"
    raise InputError(f"{label} has {found} in row {where[0] + 1:,}. Drop that row or fill it in.")


def as_rate(alpha: float) -> float:
    if not isinstance(alpha, Real) or not 0 < alpha < np.inf:
        raise InputError(f"A learning rate must be a positive number, such as 0.01, but got {alpha}.")
    return float(alpha)


def as_count(value: float, label: str, most: int, least: int = 1) -> int:
    if not isinstance(value, Real) or not least <= value <= most or value != int(value):
        kind = "a positive whole number" if least == 1 else f"a whole number from {least}"
        raise InputError(f"{label} must be {kind} up to {most:,}, but got {value}.")
    return int(value)


def largest(values: Floats, count: int) -> Indices:
    """Where the largest few values are, largest first."""
    top = np.argpartition(values, -count)[-count:] if len(values) > count else np.arange(len(values))
    return top[np.lexsort((top, -values[top]))]
