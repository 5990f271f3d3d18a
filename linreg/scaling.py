"""The four feature scalings. Each is an offset and a divisor for every column: scaled = (x − offset) / divisor."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from linreg.arrays import Floats
from linreg.errors import InputError
from linreg.features.labels import as_pandas
from linreg.features.raw_rows import numeric_rows, raw_rows
from linreg.features.recipe import Recipe
from linreg.least_squares import LeastSquares


@dataclass(frozen=True)
class Scaling:
    title: str
    phrase: str  # as a sentence names it
    formula: str
    numpy: str  # the offset and the divisor, as a script works them out from X
    centres: bool  # whether the offset is the mean, or else 0
    divisor: Callable[[LeastSquares], Floats]


SCALING_RULES = {
    "none": Scaling(
        title="No scaling",
        phrase="no scaling",
        formula="x",
        numpy="0 * X[0], 0 * X[0] + 1",
        centres=False,
        divisor=lambda data: np.ones(data.n),
    ),
    "max": Scaling(
        title="Divide by max",
        phrase="max scaling",
        formula="x / max |x|",
        numpy="0 * X[0], abs(X).max(axis=0)",
        centres=False,
        divisor=lambda data: np.maximum(-data.low, data.high),
    ),
    "mean": Scaling(
        title="Mean normalisation",
        phrase="mean normalisation",
        formula="(x − mean) / (max − min)",
        numpy="X.mean(axis=0), X.max(axis=0) - X.min(axis=0)",
        centres=True,
        divisor=lambda data: data.high - data.low,
    ),
    "zscore": Scaling(
        title="Z-score",
        phrase="z-scores",
        formula="(x − mean) / standard deviation",
        numpy="X.mean(axis=0), X.std(axis=0)",
        centres=True,
        divisor=lambda data: data.std,
    ),
}
SCALINGS = tuple(SCALING_RULES)


def checked_scaling(scaling: str) -> str:
    if scaling not in SCALINGS:
        raise InputError(f"There is no scaling called '{scaling}'. Choose one of {', '.join(SCALINGS)}.")
    return scaling


@dataclass(frozen=True, eq=False)
class Scaler:
    """One scaling, measured on one table. Constant columns pass through unchanged."""

    names: tuple[str, ...]
    offset: Floats
    divisor: Floats
    recipe: Recipe | None = None

    @classmethod
    def of(cls, data: LeastSquares, scaling: str) -> "Scaler":
        rule, varying = SCALING_RULES[checked_scaling(scaling)], data.varying
        offset, divisor = np.zeros(data.n), np.ones(data.n)
        if rule.centres:
            offset[varying] = data.mean[varying]
        divisor[varying] = rule.divisor(data)[varying]
        return cls(data.names, offset, divisor, data.recipe)

    def transform(self, X: Any) -> Floats:
        """Takes what `Model.predict` takes. A flat list of values of the only feature stays flat."""
        X = as_pandas(X)
        rows = raw_rows(X, self.names, self.recipe)
        if rows is None:
            rows = numeric_rows(X, self.names)
        scaled = (rows - self.offset) / self.divisor
        return scaled.ravel() if len(self.names) == 1 and np.ndim(X) < 2 else scaled
