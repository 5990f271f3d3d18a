"""Results to take home: CSV files that are safe to open in a spreadsheet, and a script that needs only NumPy."""

import io
import zipfile
from collections.abc import Sequence

import numpy as np

from linreg.descent.objective import ScaledProblem
from linreg.descent.run import Run
from linreg.descent.script import numpy_script
from linreg.errors import InputError
from linreg.fit.exact import normal_equation
from linreg.problem import Problem
from linreg.words.names import unique_names
from linreg.words.numbers import in_full
from linreg.words.spreadsheet import write_csv


def to_csv(names: Sequence[str], columns: Sequence[object]) -> bytes:
    return write_csv(unique_names(names), columns)


def costs_csv(runs: Sequence[Run]) -> bytes:
    """The cost of each run at each recorded step. A cell past the end of its run is empty."""
    steps = np.unique(np.concatenate([[0], *(run.iterations for run in _checked(runs))]))
    names = [f"cost at {_name(run)}" if run.setup.is_plain else f"cost of {_name(run)}" for run in runs]
    costs = [np.where(steps <= run.num_iters, run.costs_at(np.minimum(steps, run.num_iters)), np.nan) for run in runs]
    return to_csv(["step", *names], [steps, *costs])


def weights_csv(runs: Sequence[Run]) -> bytes:
    """In the data's own units: the exact fit, and each run that did not diverge."""
    scaled = _checked(runs)[0].scaled
    kept = [run for run in runs if not run.diverged]
    names = [f"{_name(run)} ({run.verdict})" for run in kept]
    models = [normal_equation(scaled), *(run.model for run in kept)]
    labels = ["intercept", *scaled.problem.names]
    return to_csv(["parameter", "exact", *names], [labels, *(model.parameters for model in models)])


def scaled_csv(problem: Problem, scaled: ScaledProblem) -> bytes:
    return to_csv([*problem.names, problem.target], [*scaled.transform(problem.X).T, problem.y])


def script_zip(problem: Problem, runs: Sequence[Run]) -> bytes:
    """sweep.py and prepared.csv. Column names enter the script only as escaped string literals."""
    script = numpy_script(_checked(runs))
    names = [problem.names[j] for j in problem.varying]
    prepared = to_csv([*names, problem.target], [*(problem.X[:, j] for j in problem.varying), problem.y])
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        archive.writestr("sweep.py", script)
        archive.writestr("prepared.csv", prepared)
    return out.getvalue()


def _checked(runs: Sequence[Run]) -> Sequence[Run]:
    if not (isinstance(runs, Sequence) and runs and all(isinstance(run, Run) for run in runs)):
        raise InputError("This exports one or more runs. Give it what linreg.sweep returns.")
    return runs


def _name(run: Run) -> str:
    return f"alpha {in_full(run.alpha)}" if run.setup.is_plain else run.setup.label
