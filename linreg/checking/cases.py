"""The small tables that a student's functions are run on. They are made once, so that answers on them can be kept."""

from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from linreg.arrays import Floats

# Code with a loop over every cell stays quick on this much of a student's own table.
MOST_ROWS, MOST_COLUMNS = 30, 12


@dataclass(frozen=True, eq=False)
class Case:
    """A table, a place to start, and a rate and a number of steps for a loop."""

    X: np.ndarray
    y: np.ndarray
    theta: Floats  # b, then w
    alpha: float
    steps: int

    @property
    def m(self) -> int:
        return self.X.shape[0]

    @property
    def n(self) -> int:
        return self.X.shape[1]


@cache
def small_cases(one_variable: bool, integers: bool) -> tuple[Case, ...]:
    """The first can be worked by hand. Their sizes differ, so that no mistake passes for another on all of them."""
    cases = [Case(np.array([[1, 2], [3, -1], [4, 5]]), np.array([4, 9, 2]), np.array([2.0, 0.5, -1.5]), 0.1, 2)]
    rng = np.random.default_rng(0)
    for m, n, steps in (5, 3, 3), (7, 4, 4), (37, 2, 11):
        X, y, theta = rng.normal(1, 2, (m, n)), rng.normal(30, 60, m), rng.normal(0, 4, n + 1)
        cases.append(Case(X.round(2), y.round(2), theta.round(2), round(rng.uniform(0.02, 0.05), 3), steps))
    kind = np.int64 if integers else np.float64
    cases = [replace(case, X=case.X.astype(kind), y=case.y.astype(kind)) for case in cases]
    if one_variable:
        return tuple(replace(case, X=case.X[:, :1], theta=case.theta[:2]) for case in cases)
    return tuple(cases)


def case_from(X: Floats, y: Floats, integers: bool) -> Case:
    """Rows from all through a student's table, in their own type, with a start and a rate that suit their size."""
    rows = np.linspace(0, len(y) - 1, min(len(y), MOST_ROWS)).astype(int)
    X, y = X[rows, :MOST_COLUMNS], y[rows]
    sizes = np.append(1.0, abs(X).max(axis=0))
    sizes[sizes == 0] = 1.0
    shares = np.random.default_rng(0).uniform(0.2, 0.8, len(sizes)) / len(sizes)
    theta = shares * abs(y).max() / sizes
    return Case(X.astype(np.int64) if integers else X, y, theta, alpha=float(0.5 / (sizes @ sizes)), steps=3)


@cache
def from_zero(cases: tuple[Case, ...]) -> tuple[Case, ...]:
    """For a loop that takes no start."""
    return tuple(replace(case, theta=np.zeros_like(case.theta)) for case in cases)


@cache
def lengthened(cases: tuple[Case, ...]) -> tuple[Case, ...]:
    """For a loop that reports every `num_iters // 100` steps, and so cannot take fewer than 100."""
    return tuple(replace(case, alpha=case.alpha / 20, steps=100) for case in cases)


def settling(cases: tuple[Case, ...]) -> tuple[Case, ...]:
    """Nearly round bowls, in which a right loop reaches the minimum from any start."""

    def rounded(case: Case) -> Case:
        Q, _ = np.linalg.qr(np.column_stack([np.ones(case.m), case.X]))
        return replace(case, X=Q[:, 1:] * np.sqrt(case.m) + 0.2, alpha=0.2, steps=200)

    return tuple(rounded(case) for case in cases)
