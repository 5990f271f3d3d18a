"""About 32 digits from pairs of doubles. NumPy's longdouble would do less, and is a plain double on some machines."""

import numpy as np

from linreg.arrays import Floats

Pair = tuple[Floats, Floats]  # a value and what rounding it left out

_SLICE_BITS = 21  # two slices multiply to 42 bits, so 2,048 products add up without rounding
_SLICES = 4


def power_of_two_above(values: Floats) -> Floats:
    """Dividing by it brings a value under 1 and rounds nothing."""
    _, exponent = np.frexp(values)
    return np.ldexp(1.0, exponent)


def two_sum(a: Floats, b: Floats | float) -> Pair:
    total = a + b
    from_b = total - a
    return total, (a - (total - from_b)) + (b - from_b)


def add(a: Pair, b: Pair) -> Pair:
    total, error = two_sum(a[0], b[0])
    return two_sum(total, error + a[1] + b[1])


def multiply(a: Pair, b: Pair) -> Pair:
    (a1, a2), (b1, b2) = _halves(a[0]), _halves(b[0])
    product = a[0] * b[0]
    error = a1 * b1 - product + a1 * b2 + a2 * b1 + a2 * b2
    return two_sum(product, error + a[0] * b[1] + a[1] * b[0])


class SlicedMatrix:
    """A matrix with entries up to 1, cut into slices so short that BLAS multiplies them exactly."""

    def __init__(self, matrix: Floats) -> None:
        self.parts = _slices(matrix, 1.0)

    def combine_rows(self, weights: Pair) -> Pair:
        """weights @ matrix."""
        return _product(weights, self.parts)

    def combine_columns(self, weights: Pair) -> Pair:
        """matrix @ weights."""
        return _product(weights, self.parts.transpose(0, 2, 1))


def _halves(a: Floats) -> Pair:
    spread = a * (2.0**27 + 1)
    top = spread - (spread - a)
    return top, a - top


def _slices(values: Floats, bound: float) -> Floats:
    """Parts that add up to `values`, each but the last on a grid 2²¹ times finer than the one before."""
    parts = np.empty((_SLICES, *values.shape))
    rest = parts[-1]
    rest[:] = values
    for level, part in enumerate(parts[:-1], start=1):
        rounder = 1.5 * bound * 2.0 ** (52 - level * _SLICE_BITS)
        np.add(rest, rounder, out=part)
        part -= rounder
        rest -= part
    return parts


def _product(vector: Pair, matrix_parts: Floats) -> Pair:
    parts = _slices(vector[0], float(power_of_two_above(abs(vector[0]).max())))
    terms = np.vstack([parts, vector[1]]) @ matrix_parts
    # Products of leading slices are exact and summed with care; the rest are too small for rounding to matter.
    total, small = terms[0, 0], terms[:, -1].sum(axis=0)
    for i in range(_SLICES):
        small += terms[i, _SLICES - 1 - i : _SLICES].sum(axis=0)
        first = 1 if i == 0 else 0  # `total` began as terms[0, 0]
        for j in range(first, _SLICES - 1 - i):
            total, error = two_sum(total, terms[i, j])
            small += error
    return two_sum(total, small)
