"""Float arrays: turning what a caller passes into them, or saying what is wrong with it."""

from numbers import Real
from typing import TypeGuard

import numpy as np
from numpy.typing import ArrayLike, NDArray

from linreg.errors import InputError

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]

EPS = float(np.finfo(np.float64).eps)
LARGEST = 1e150  # a sum of squares of anything larger overflows

_FLOAT = np.dtype(np.float64)


def is_plain(values: object) -> TypeGuard[Floats]:
    """Whether there is nothing to convert or match. A descent loop asks at every step."""
    return type(values) is np.ndarray and values.dtype is _FLOAT


def is_sparse(values: object) -> bool:
    return hasattr(type(values), "toarray")


def as_floats(values: ArrayLike, label: str) -> Floats:
    """Float64 input is not copied. Masked values become NaN, as other missing values are."""
    if is_plain(values):
        return values
    if is_sparse(values):
        raise InputError(f"{label} is a sparse matrix, but an ordinary array is needed. Pass {label}.toarray().")
    try:
        array = np.ma.asarray(values) if _has_mask(values) else np.asarray(values)
        if array.dtype.kind in "cmM":
            raise TypeError(f"got {array.dtype}")
        floats = array.astype(np.float64, copy=False)
        return floats.filled(np.nan) if isinstance(floats, np.ma.MaskedArray) else floats
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError(
            f"{label} must hold only numbers, in rows of equal length ({error}). "
            "Fill or drop missing values, and turn text and dates into numbers."
        ) from None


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


def as_penalty(lambda_: float) -> float:
    if not isinstance(lambda_, (float, Real)) or not 0 <= lambda_ < np.inf:
        raise InputError(f"The penalty λ must be 0 or a positive number, but got {lambda_}.")
    return float(lambda_)


def as_count(value: float, label: str, most: int, least: int = 1) -> int:
    if not isinstance(value, Real) or not least <= value <= most or value != int(value):
        kind = "a positive whole number" if least == 1 else f"a whole number from {least}"
        raise InputError(f"{label} must be {kind} up to {most:,}, but got {value}.")
    return int(value)


def largest(values: Floats, count: int) -> Indices:
    """Where the largest few values are, largest first."""
    count = min(count, len(values))
    top = np.sort(np.argpartition(values, -count)[-count:])
    return top[np.argsort(-values[top], kind="stable")]


def _has_mask(values: object) -> bool:
    """Whether this is a masked array, or a list with such arrays in it."""
    if isinstance(values, list | tuple):
        return any(issubclass(kind, np.ma.MaskedArray) for kind in set(map(type, values)))
    return isinstance(values, np.ma.MaskedArray)
