"""Mini-batches: the rows in a fresh random order for each pass, with the last short batch kept."""

from collections.abc import Iterator
from copy import deepcopy
from itertools import islice
from weakref import WeakKeyDictionary

import numpy as np

from linreg.arrays import Floats, Indices
from linreg.descent.objective import ScaledProblem
from linreg.least_squares import LeastSquares

_BLOCK_CELLS = 2**16  # rows are fetched and scaled for many batches at once, but few enough to stay in the cache

# The latest seed's first pass. Shuffling a million rows takes longer than a thousand steps, which use few of them.
_FIRST_PASSES: WeakKeyDictionary[LeastSquares, tuple[int, Indices, np.random.Generator]] = WeakKeyDictionary()

# Fetching a large batch from all over a table takes far longer than its step, so the latest such batches are kept,
# each as a few sums that are much smaller than its rows.
_LARGE_BATCH, _MOST_SUMS = 256, 1_000_000
_SUMS: WeakKeyDictionary[LeastSquares, tuple[tuple[str, int, int], list[Floats]]] = WeakKeyDictionary()


def batches(scaled: ScaledProblem, size: int, seed: int, count: int) -> Iterator[tuple[Floats, Floats]]:
    """The scaled rows and the targets of the first `count` batches."""
    per_block = max(1, _BLOCK_CELLS // (size * len(scaled.parameter_names)))
    for order in _passes(scaled.problem, seed):
        needed = order[: count * size]
        for first in range(0, len(needed), per_block * size):
            rows, targets = scaled.examples(needed[first : first + per_block * size])
            for start in range(0, len(rows), size):
                yield rows[start : start + size], targets[start : start + size]
                count -= 1
        if count == 0:
            return


def is_worth_summing(scaled: ScaledProblem, size: int, count: int) -> bool:
    return size >= _LARGE_BATCH and count * len(scaled.parameter_names) ** 2 <= _MOST_SUMS


def summed_batches(scaled: ScaledProblem, size: int, seed: int, count: int) -> list[Floats]:
    """The same batches, each as [XᵀX Xᵀy] over its number of rows."""
    problem, key = scaled.problem, (scaled.scaling, size, seed)
    latest, known = _SUMS.get(problem, (key, []))
    sums = known[:count] if latest == key else []
    if len(sums) < count:
        drawn = (order[start : start + size] for order in _passes(problem, seed) for start in range(0, problem.m, size))
        for rows, targets in map(scaled.examples, islice(drawn, len(sums), count)):
            sums.append(np.column_stack([rows.T @ rows, targets @ rows]) / len(rows))
        _SUMS[problem] = key, sums
    return sums


def _passes(problem: LeastSquares, seed: int) -> Iterator[Indices]:
    """`permutation(m)` again and again, from one `default_rng(seed)`."""
    known = _FIRST_PASSES.get(problem)
    if known is None or known[0] != seed:
        rng = np.random.default_rng(seed)
        known = _FIRST_PASSES[problem] = seed, rng.permutation(problem.m), rng
    _, first, rng = known
    yield first
    rng = deepcopy(rng)
    while True:
        yield rng.permutation(problem.m)
