"""Parameters that are zero but for the rounding of the data: 2.54 has no exact binary form, so b comes out as 4e-16."""

from collections.abc import Iterable

import numpy as np

from linreg.arrays import EPS, Floats

# Rounding beyond this share of the target's spread is too coarse to decide that anything is zero.
COARSEST = 1e-6

_WHOLE_UP_TO = 2.0**53


def rounding_of(column: Floats) -> float:
    """The relative error of storing these values: none for whole numbers, halves, quarters and so on."""
    is_exact = abs(column).max() < _WHOLE_UP_TO and (column * 256 % 1 == 0).all()
    return 0.0 if is_exact else EPS


def reach_of_rounding(influence: Floats, blocks: Iterable[tuple[Floats, Floats]]) -> tuple[Floats, float]:
    """How far rounding can move each parameter, and the length of the vector by which it can move the fitted values.

    Each block gives rows of Q, where QR is the design matrix, and how far each of those rows may be off the fit.
    A change u in Qᵀy changes the parameters by `influence @ u`.
    """
    reach, squares = np.zeros(len(influence)), 0.0
    for Q, slack in blocks:
        reach += abs(influence @ Q.T) @ slack
        squares += float(slack @ slack)
    return reach, squares**0.5


def zero_rounding_noise(values: Floats, influence: Floats, reach: Floats, allowed: float) -> Floats:
    """The nearest fit in which parameters within their `reach` of zero are zero, moving the fitted values by at most
    `allowed`. The others move to make up for them, so that the fit stays as good."""
    candidates = np.flatnonzero((abs(values) <= reach) & (reach > 0))
    move = np.zeros(influence.shape[1])
    held = np.zeros((0, len(move)))  # orthonormal directions in which `move` is already settled
    zeroed = []
    for j in candidates[np.argsort(abs(values[candidates]) / reach[candidates])]:
        scale = abs(influence[j]).max()
        free = influence[j] / scale
        for _ in range(2):  # once leaves too much rounding when directions nearly coincide
            free = free - (held @ free) @ held
        length = np.linalg.norm(free)
        if length < EPS:
            continue
        remaining = (values[j] + influence[j] @ move) / scale
        further = move - remaining * free / length**2
        if np.linalg.norm(further) <= allowed:
            move, held = further, np.vstack([held, free / length])
            zeroed.append(j)
    moved = values + influence @ move
    moved[zeroed] = 0.0
    return moved
