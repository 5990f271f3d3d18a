"""A regression problem: the rows of X and y, checked and factorised once."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from linreg._linalg import rounding
from linreg._linalg.factor import factorise
from linreg._linalg.refine import ALWAYS_REFINED_ROWS, TOLERATED_ERROR, Solution, refine, solve
from linreg._linalg.scan import BLOCK_CELLS
from linreg.arrays import EPS, Floats
from linreg.descent.objective import ScaledProblem, as_scaled
from linreg.errors import InputError
from linreg.features.derived import Derived
from linreg.features.encoding import RowsUsed, encode_table
from linreg.features.labels import as_examples, as_pandas, column_names, name_of
from linreg.features.recipe import Missing
from linreg.features.target import require_varying_target
from linreg.least_squares import LeastSquares
from linreg.limits import check_size
from linreg.model import Model
from linreg.reading import Table
from linreg.words.display import Displayed, Summary
from linreg.words.names import counted
from linreg.words.numbers import number


class Problem(LeastSquares, Displayed):
    """Predict y from the columns of X. Float64 rows are kept by reference, so leave them unchanged while it is used."""

    def __init__(self, X: Any, y: Any, names: Sequence[str] | None = None, target: str | None = None) -> None:
        X, y = as_pandas(X), as_pandas(y)
        if names is not None and isinstance(X, pd.DataFrame) and set(names) == set(X.columns):
            X = X[list(names)]  # its own names in another order choose that order, and rename nothing
        self.X, self.y = as_examples(X, y)
        m, n = self.X.shape
        check_size(m, n)
        names = column_names(X, n) if names is None else names
        if len(names) != n:
            raise InputError(f"X has {n} columns but there are {len(names)} names. Give one name each.")
        self.target = target or name_of(y, "y")
        factor = factorise(self.X, self.y, [*names, self.target])
        require_varying_target(self.target, m, factor.low[-1], factor.high[-1])
        super().__init__(factor, names)

    @classmethod
    def from_table(
        cls,
        table: pd.DataFrame | Table,
        target: str,
        features: Sequence[str] | None = None,
        missing: Missing = "drop",
        derived: Sequence[Derived] = (),
    ) -> "Problem":
        """Encodes text and dates as numbers. A row with a gap is left out, or filled if `missing` is "mean"."""
        X, y, recipe, rows = encode_table(table, target, features, missing, derived)
        problem = cls(X, y, recipe.names, recipe.target)
        problem.recipe, problem.rows = recipe, rows
        return problem

    @cached_property
    def rows(self) -> RowsUsed:
        """Which of a table's rows were kept, left out and filled. Of arrays, every row is kept."""
        return RowsUsed(kept=np.arange(self.m), dropped=np.arange(0), filled=np.arange(0))

    def scaled(self, scaling: str = "zscore") -> ScaledProblem:
        """The problem that descent sees under "none", "max", "mean" or "zscore"."""
        return ScaledProblem(self, scaling)

    def residuals(self, model: Model) -> Floats:
        """Actual minus predicted, for each row. All zero where they are only rounding."""
        residuals = self.y - model.evaluate(self.X)
        return residuals if residuals @ residuals >= 2 * self.m * self.cost_floor else np.zeros(self.m)

    def summary(self) -> Summary:
        figures = zip(self.names, self.mean, self.std, self.low, self.high, strict=True)
        rows = [[name, *map(number, values)] for name, *values in figures]
        notes = []
        if len(self.rows.dropped):
            notes.append(f"Left out {counted(len(self.rows.dropped), 'row')} with a missing value.")
        if len(self.rows.filled):
            notes.append(f"Filled gaps with the mean in {counted(len(self.rows.filled), 'row')}.")
        title = f"Problem: '{self.target}' from {counted(self.n, 'feature')}, on {counted(self.m, 'row')}"
        return Summary(title, ["Feature", "Mean", "Standard deviation", "Min", "Max"], rows, notes + self.findings)

    @cached_property
    def solution(self) -> Solution:
        kept = self.rank.independent
        if self.m > ALWAYS_REFINED_ROWS:
            rough = solve(self.basis)
            # A weight that is next to zero is measured against the size that would matter, but keeps six digits.
            size = abs(rough.rounded)
            mattering = self.target_std / np.concatenate([[1.0], self.std[kept]])
            if (rough.errors <= TOLERATED_ERROR * np.minimum(np.maximum(size, mattering), 1e3 * size)).all():
                return rough
        return refine(self.basis, lambda rows: (self.X[rows].T[kept], None), self.y)

    @cached_property
    def estimates(self) -> tuple[Floats, Floats]:
        """As for any least squares, but a parameter that the rounding of the rows themselves explains is 0."""
        values, errors = self.solution.rounded, self.solution.rounded_errors
        # The R factor alone bounds what rounding can do, and clears nearly every fit without a pass over the rows.
        sizes = np.maximum(-self.basis.low, self.basis.high)
        most_slack = EPS * (sizes[:-1] @ abs(values[1:]) + sizes[-1])
        suspect = abs(values) <= abs(self.influence).sum(axis=1) * most_slack * self.m**0.5
        if not values[suspect].any():
            return values, errors
        reach, allowed = rounding.reach_of_rounding(self.influence, self._slack_in_rows(values[1:]))
        cleared = rounding.zero_rounding_noise(values, self.influence, reach, allowed)
        return cleared, errors + abs(cleared - values) + np.where(cleared == 0, reach, 0.0)

    def _slack_in_rows(self, w: Floats) -> Iterator[tuple[Floats, Floats]]:
        """A block at a time: rows of Q, and how far storing its cells as floats may have moved each row off the fit."""
        kept = self.rank.independent
        in_X, in_y = np.array([rounding.rounding_of(self.X[:, j]) for j in kept]), rounding.rounding_of(self.y)
        step = BLOCK_CELLS // len(self.inverse)
        for start in range(0, self.m, step):
            X, y = self.X[start : start + step, kept], self.y[start : start + step]
            slack = abs(X) @ (in_X * abs(w)) + in_y * abs(y)
            Q = self.inverse[0] + (X - self.basis.shift[:-1]) @ self.inverse[1:]
            yield Q, np.minimum(slack, rounding.COARSEST * self.target_std)


def data_of(problem: LeastSquares | ScaledProblem) -> LeastSquares:
    """The unscaled problem, for results that are the same under every scaling."""
    if isinstance(problem, LeastSquares):
        return problem
    if as_scaled(problem).penalty:
        raise InputError("This is for the fit with no penalty. Give the problem without one.")
    return problem.problem


def with_rows(problem: LeastSquares | ScaledProblem) -> Problem:
    """The unscaled problem with its training rows, which a polynomial's powers and a fold do not keep."""
    data = data_of(problem)
    if not isinstance(data, Problem):
        raise InputError("This needs the training rows. Give a Problem, or a fit of one.")
    return data
