"""`linreg` from raw arrays, beside what a user would pick instead."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from sklearn.linear_model import LinearRegression, Ridge

import linreg
from benchmarks.timing import best_time, milliseconds, print_table
from linreg.arrays import Floats

RATES = np.array([0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 0.6, 1.0])
STEPS = 1000


def table(rows: int, features: int) -> tuple[Floats, Floats]:
    rng = np.random.default_rng(rows + features)
    X = rng.normal(size=(rows, features))
    y = X @ rng.normal(size=features) + rng.normal(size=rows)
    return (X + rng.uniform(-3, 3, features)) * rng.uniform(0.5, 20, features), y


def our_sweep(X: Floats, y: Floats) -> Floats:
    runs = linreg.sweep(linreg.Problem(X, y).scaled("zscore"), RATES, STEPS)
    return np.array([run.costs for run in runs])


def numpy_loop(X: Floats, y: Floats) -> Floats:
    Z, costs = (X - X.mean(axis=0)) / X.std(axis=0), np.empty((len(RATES), STEPS))
    for alpha, history in zip(RATES, costs, strict=True):
        w, b, error = np.zeros(X.shape[1]), 0.0, -y
        for step in range(STEPS):
            w, b = w - alpha * (error @ Z) / len(y), b - alpha * error.mean()
            error = Z @ w + b - y
            history[step] = error @ error / (2 * len(y))
    return costs


def gram_loop(X: Floats, y: Floats) -> Floats:
    """Tuned: one product over the rows, all rates stepped at once, and the costs worked out after the loop."""
    m, n = X.shape
    mean = np.ones(m) @ X / m
    covariance = X.T @ X / m - np.outer(mean, mean)
    std = np.sqrt(covariance.diagonal())
    H = np.eye(n + 1)
    H[1:, 1:] = covariance / np.outer(std, std)
    g = np.append(y.mean(), (y @ X / m - mean * y.mean()) / std)
    thetas, rates = np.zeros((STEPS + 1, len(RATES), n + 1)), RATES[:, None]
    for step in range(STEPS):
        theta = thetas[step]
        np.subtract(theta, rates * (theta @ H - g), out=thetas[step + 1])
    flat = thetas[1:].reshape(-1, n + 1)
    return (np.einsum("ij,ij->i", flat @ H / 2 - g, flat) + y @ y / (2 * m)).reshape(STEPS, -1).T


def beside(ours: Callable[[], object], *peers: Callable[[], object] | None) -> list[str]:
    mine = best_time(ours)
    times = [peer and best_time(peer) for peer in peers]
    return [
        milliseconds(mine),
        *(f"{milliseconds(time)} ({time / mine:.1f}×)" if time else "not run" for time in times),
    ]


def sweeps() -> Iterator[list[str]]:
    for rows, features in (100, 4), (2930, 4), (20_000, 8), (1_000_000, 20):
        X, y = table(rows, features)
        np.testing.assert_allclose(our_sweep(X, y), gram_loop(X, y), rtol=1e-7)
        loop = partial(numpy_loop, X, y) if rows <= 20_000 else None
        yield [f"{rows:,} × {features}", *beside(partial(our_sweep, X, y), loop, partial(gram_loop, X, y))]


def solves(rows: int, features: int) -> list[str]:
    X, y = table(rows, features)
    times = beside(
        lambda: linreg.normal_equation(linreg.Problem(X, y)),
        lambda: np.linalg.lstsq(np.column_stack([np.ones(rows), X]), y),
        lambda: LinearRegression().fit(X, y),
        lambda: Ridge(alpha=1e-12, solver="cholesky").fit(X, y),
        lambda: X.T @ X,
    )
    return [f"{rows:,} × {features}", *times]


def polynomials(rows: int, degree: int) -> list[str]:
    rng = np.random.default_rng(degree)
    x = rng.uniform(-2, 9, rows)
    y = np.sin(x) + rng.normal(0, 0.3, rows)
    times = beside(
        lambda: linreg.fit_polynomial(x, y, degree).coefficients,
        lambda: np.polynomial.Polynomial.fit(x, y, degree).convert(),
    )
    return [f"{rows:,} rows, degree {degree}", *times]


def main() -> None:
    print_table(
        f"A sweep of {len(RATES)} rates × {STEPS:,} steps",
        ["Table", "linreg", "NumPy loop", "Tuned Gram loop"],
        sweeps(),
    )
    print_table(
        "The exact solve",
        ["Table", "linreg", "numpy lstsq", "LinearRegression", "Cholesky Ridge", "Bare XᵀX"],
        (solves(*size) for size in [(2930, 4), (20_000, 8), (100_000, 10), (1_000_000, 20), (50_000, 300)]),
    )
    sizes = (100, 5), (100_000, 5), (1_000_000, 5), (1_000_000, 15)
    print_table("A polynomial", ["Points", "linreg", "Polynomial.fit"], (polynomials(*size) for size in sizes))
