"""What a table's columns look like: statistics, histograms, and a sample small enough to draw."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from linreg.arrays import Floats, Indices
from linreg.reading import kind_of

_DRAWN_ROWS = 20_000
_CELLS_ACROSS, _CELLS_UP = 220, 72
_MARGIN = 2.5  # cells; the extremes sit mid-cell, clear of the rim


def summarise(values: pd.Series) -> tuple[Any, Any, Any, Any]:
    """The mean, the population standard deviation, and the lowest and highest values. None where there is none."""
    known = values.dropna()
    if known.empty or kind_of(values) == "text":
        return None, None, None, None
    low, high = known.min(), known.max()
    if kind_of(values) == "date":
        return None, None, low, high
    with np.errstate(over="ignore", invalid="ignore"):
        return (low, 0.0, low, high) if low == high else (known.mean(), known.to_numpy().std(), low, high)


def histogram(values: Floats, bins: int = 30) -> tuple[Floats, Floats]:
    """Bin edges and counts. Whole numbers with a short range get a bin each."""
    known = values[~np.isnan(values)]
    low, high = (float(known.min()), float(known.max())) if len(known) else (0.0, 0.0)
    if high - low <= 1e-13 * abs(high):
        half = max(0.5, 1e-3 * abs(high))
        return np.array([low - half, high + half]), np.array([len(known)], dtype=float)
    if high - low <= bins and (known[:1000] % 1 == 0).all():
        low, high, bins = low - 0.5, high + 0.5, round(high - low) + 1
    counts, edges = np.histogram(known, bins, (low, high))
    return edges, counts.astype(float)


def density(x: Floats, y: Floats) -> tuple[Floats, Floats, Floats]:
    """The edges of a fine grid across and up, and how many points each cell holds."""
    known = np.isfinite(x) & np.isfinite(y)
    across, column = _cells_along(x[known], _CELLS_ACROSS)
    up, row = _cells_along(y[known], _CELLS_UP)
    counts = np.bincount(row * _CELLS_ACROSS + column, minlength=_CELLS_UP * _CELLS_ACROSS)
    return across, up, counts.reshape(_CELLS_UP, _CELLS_ACROSS).astype(float)


def drawn_rows(m: int, most: int = _DRAWN_ROWS) -> Indices:
    """The rows to draw: all of them, or a random sample that is the same every time."""
    return np.arange(m) if m <= most else np.sort(np.random.default_rng(0).choice(m, most, replace=False))


def closest_column(frame: pd.DataFrame, target: str, candidates: Sequence[str]) -> str:
    """The candidate that follows the target most closely, judged on a sample. One with few values comes last."""
    sample = frame[[*candidates, target]].take(drawn_rows(len(frame), 3000))
    numbers = sample[list(candidates)].select_dtypes("number")
    with np.errstate(all="ignore"):
        closeness = numbers.corrwith(sample[target]).abs().fillna(0)
    has_many_values = numbers.nunique() > 2
    return max(numbers, key=lambda name: (has_many_values[name], closeness[name]), default=candidates[0])


def _cells_along(values: Floats, count: int) -> tuple[Floats, np.ndarray]:
    """The edges of `count` equal cells that cover the values, and the cell that each value falls in."""
    low, high = (values.min(), values.max()) if len(values) else (0.0, 0.0)
    width = max((high - low) / (count - 2 * _MARGIN), 1e-14 * abs(high)) or 1.0
    return low + width * (np.arange(count + 1) - _MARGIN), ((values - low) / width + _MARGIN).astype(int)
