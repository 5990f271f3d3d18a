"""Checking loop-based code, and diagnosing printed costs."""

from collections.abc import Iterator
from functools import partial

import numpy as np

import linreg
from benchmarks.timing import best_time, milliseconds, print_table
from linreg.checking import MOST_COSTS


def cost(X, y, w, b):
    return sum((sum(X[i, j] * w[j] for j in range(len(w))) + b - y[i]) ** 2 for i in range(len(y))) / (2 * len(y))


def gradient(X, y, w, b):
    dj_db, dj_dw = 0.0, np.zeros(len(w))
    for i in range(len(y)):
        error = sum(X[i, j] * w[j] for j in range(len(w))) + b - y[i]
        dj_db += error
        for j in range(len(w)):
            dj_dw[j] += error * X[i, j]
    return dj_db / len(y), dj_dw / len(y)


def descent(X, y, w, b, alpha, num_iters):
    costs = []
    for _ in range(num_iters):
        dj_db, dj_dw = gradient(X, y, w, b)
        w, b = w - alpha * dj_dw, b - alpha * dj_db
        costs.append(cost(X, y, w, b))
    return w, b, costs


# A mistake with no name is the slowest case: every variant is tried, in both layouts.
UNKNOWN = {
    "cost": lambda x, y, w, b: np.mean((np.dot(x, w) + b - y) ** 4),
    "gradient": lambda x, y, w, b: (np.median(np.dot(x, w) + b - y), np.dot(y, x)),
    "descent": lambda x, y, w, b, alpha, num_iters: (w * alpha, b / num_iters),
}


def table(rows: int, features: int) -> tuple[np.ndarray, np.ndarray]:
    rng = np.random.default_rng(0)
    X = rng.random((rows, features))
    return X, X.sum(axis=1) + rng.normal(size=rows)


def checks() -> Iterator[list[str]]:
    correct = {"cost": cost, "gradient": gradient, "descent": descent}
    yield ["Three correct functions", milliseconds(best_time(partial(linreg.check, **correct)))]
    yield ["Three unknown mistakes", milliseconds(best_time(partial(linreg.check, **UNKNOWN)))]
    for rows, features in (1_000_000, 10), (1_000_000, 50), (100_000, 500):
        X, y = table(rows, features)
        for name, functions in ("Correct", correct), ("Unknown mistakes", UNKNOWN):
            job = partial(linreg.check, **functions, X=X, y=y, alpha=0.01)
            yield [f"{name}, with {rows:,} × {features} of their own", milliseconds(best_time(job, repeats=3))]


def diagnoses() -> Iterator[list[str]]:
    for features, count in (4, 10), (4, MOST_COSTS), (500, 10), (500, MOST_COSTS):
        scaled = linreg.Problem(*table(3000, features)).scaled("zscore")
        costs = linreg.sweep(scaled, [0.002])[0].costs_at(np.arange(1, count + 1))
        text = "\n".join(f"Iteration {i:4d}: Cost {each:8.4f}" for i, each in enumerate(costs))
        seconds = best_time(partial(linreg.diagnose_costs, scaled, text, 0.001), repeats=3)
        yield [f"{count:,} lines, {features} features", milliseconds(seconds)]


def main() -> None:
    print_table("linreg.check", ["Case", "Time"], checks())
    print_table("linreg.diagnose_costs", ["Case", "Time"], diagnoses())
