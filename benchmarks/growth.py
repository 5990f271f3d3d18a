"""Each public function at a usual size, and with ten times the rows or the features: time, and memory at its peak."""

import io
import tracemalloc
from collections.abc import Callable

import numpy as np

import linreg
from benchmarks.module import RATES, table
from benchmarks.timing import best_time, milliseconds, print_table
from linreg.descent.closed_form.spectrum import find_spectrum

SIZES = (100_000, 10), (1_000_000, 10), (100_000, 100)


def jobs(rows: int, features: int) -> dict[str, Callable[[], object]]:
    X, y = table(rows, features)
    w, problem = np.ones(features), linreg.Problem(X, y)
    scaled, model = problem.scaled("zscore"), linreg.normal_equation(problem)
    text = io.BytesIO()
    np.savetxt(text, X[:1000], "%.6g", ",")
    csv = text.getvalue() * (rows // 1000)
    return {
        "predict_single_loop": lambda: linreg.predict_single_loop(X[0], w, 0),
        "predict": lambda: linreg.predict(X, w, 0),
        "compute_cost": lambda: linreg.compute_cost(X, y, w, 0),
        "compute_gradient": lambda: linreg.compute_gradient(X, y, w, 0),
        "gradient_descent, 10 steps": lambda: linreg.gradient_descent(
            X, y, w, 0, linreg.compute_cost, linreg.compute_gradient, 1e-9, 10
        ),
        "Problem": lambda: linreg.Problem(X, y),
        "a scaling's spectrum": lambda: find_spectrum(problem, scaled.scaler, 0.0),  # `scaled.spectrum` is remembered
        "sweep, with costs and forecasts": lambda: [
            (run.costs, run.steps_needed) for run in linreg.sweep(scaled, RATES)
        ],
        "normal_equation, with Problem": lambda: linreg.normal_equation(linreg.Problem(X, y)),
        "model.predict": lambda: model.predict(X),
        "fit_polynomial, degree 3": lambda: linreg.fit_polynomial(X[:, 0], y, 3),
        "read_table (Arrow's memory not counted)": lambda: linreg.read_table(csv),
    }


def measure(job: Callable[[], object], table_bytes: int) -> str:
    seconds = best_time(job, repeats=3)
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return f"{milliseconds(seconds)}, {peak / table_bytes:.0%}"


def main() -> None:
    columns = [{name: measure(job, 8 * m * n) for name, job in jobs(m, n).items()} for m, n in SIZES]
    print_table(
        "Growth: time, and added memory as a share of X",
        ["", *(f"{m:,} × {n}" for m, n in SIZES)],
        ([name, *(column[name] for column in columns)] for name in columns[0]),
    )
