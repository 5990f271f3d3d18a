"""The small tables that a student's code is run on."""

from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from linreg.arrays import Floats

# Code with a loop over every cell stays quick on this much of a student's own table.
MOST_ROWS, MOST_COLUMNS = 30, 12


@dataclass(frozen=True, eq=False)
class Case:
    """A table, a place to start, and a rate and a number of steps for a loop. None leaves a model's own."""

    X: np.ndarray
    y: np.ndarray
    theta: Floats  # b, then w
    alpha: float | None = None
    steps: int | None = None

    def __hash__(self) -> int:
        return hash(self._contents)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Case) and self._contents == other._contents

    @property
    def _contents(self) -> tuple:
        return self.X.tobytes(), self.y.tobytes(), self.theta.tobytes(), self.alpha, self.steps

    @property
    def m(self) -> int:
        return self.X.shape[0]

    @property
    def n(self) -> int:
        return self.X.shape[1]

    @property
    def new_rows(self) -> Floats:
        """What a model is asked to predict. The first row's prediction is b, and the next ones add each weight."""
        return np.vstack([np.zeros(self.n), np.eye(self.n), np.full(self.n, 2)])


@cache
def small_cases(n: int | None, integers: bool = False, m: int | None = None) -> tuple[Case, ...]:
    """The first can be worked by hand. Unless n or m is given they differ, so that no mistake passes for another."""
    rng = np.random.default_rng(0)
    cases: list[Case] = []
    for rows, columns, steps, size in (3, 2, 2, 1), (5, 3, 3, -1), (7, 4, 4, 100), (131, 2, 5, 1):
        rows, columns = m or rows, n or columns
        X, y = rng.integers(-3, 6, (rows, columns)).astype(float), size * rng.integers(-20, 90, rows).astype(float)
        theta = rng.choice([-2.5, -1.5, 0.5, 1.5, 3.5], columns + 1)
        if cases:
            X, y, theta = (each + rng.random(each.shape).round(2) for each in (X, y, theta))
        elif rows == 3:
            X[:, :2], y[:] = np.array([[1, 2], [3, -1], [4, 5]])[:, :columns], (4, 9, 2)
            theta[:3] = (2, 0.5, -1.5)[: columns + 1]
        kind = np.int64 if integers else np.float64
        cases.append(Case(X.astype(kind), y.astype(kind), theta, _safe_rate(X), steps))
    return tuple(cases)


def case_from(X: Floats, y: Floats, integers: bool) -> Case:
    """A student's own rows, in their own type, with a start and a rate that suit their size."""
    sizes = np.append(1.0, abs(X).max(axis=0))
    sizes[sizes == 0] = 1.0
    shares = np.random.default_rng(0).uniform(0.2, 0.8, len(sizes)) / len(sizes)
    return Case(X.astype(np.int64) if integers else X, y, shares * abs(y).max() / sizes, _safe_rate(X), steps=3)


def on_an_exact_line(case: Case) -> Case:
    """Every error is 0 here, so any sensible cost is 0, and so is its gradient."""
    return replace(case, y=with_ones(case.X) @ case.theta)


@cache
def easy_case(n: int, m: int = 160) -> Case:
    """A nearly round bowl with a little noise, in which any sensible method reaches the least-squares answer."""
    rng = np.random.default_rng(0)
    directions = np.linalg.qr(with_ones(rng.exponential(size=(m, n + 1))))[0] * np.sqrt(m)
    X = (1.25 * directions[:, 1:-1] + 0.4 / np.sqrt(n)).round(2)
    y = (10 + X @ np.resize([6, -4], n) + 0.5 * directions[:, -1]).round(2)
    return Case(X, y, np.zeros(n + 1), alpha=0.001, steps=500)


def telling_case(n: int) -> Case:
    """As easy, but with the opposite signs, and so few rows that dividing by m − 1 or skipping an end row shows."""
    easy = easy_case(n, m=32)
    return replace(easy, y=-easy.y - np.pad(np.zeros(easy.m - 2), 1, constant_values=8))


def least_squares(case: Case) -> Floats:
    return np.linalg.lstsq(with_ones(case.X), case.y)[0]


def with_ones(X: np.ndarray) -> np.ndarray:
    return np.column_stack([np.ones(len(X), X.dtype), X])


def _safe_rate(X: Floats) -> float:
    """A round rate at which even the plain sum of squares converges, so that no guard against divergence acts."""
    return float(f"{0.6 / (len(X) + (X**2).sum()):.0e}")
