"""A linear model, in the data's own units."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from linreg._linalg.scan import BLOCK_CELLS
from linreg.arrays import Floats, as_floats, is_plain, require_finite
from linreg.errors import InputError
from linreg.features.labels import as_pandas, in_order, placeholders, weight_names
from linreg.features.raw_rows import numeric_rows, raw_rows
from linreg.features.recipe import Recipe
from linreg.words.display import Displayed, Summary
from linreg.words.names import counted
from linreg.words.numbers import number

_MOST_CANCELLING = 1e3  # terms this many times their sum cost it three digits


@dataclass(frozen=True, eq=False)
class Anchor:
    """A fit's prediction for the average row. For columns such as timestamps, b is too large to keep its digits."""

    centre: Floats
    prediction: float
    w: Floats  # with b, the parameters that it is true of
    b: float


@dataclass(frozen=True, eq=False, repr=False)
class Model(Displayed):
    """f(x) = w·x + b. Build one by hand as `Model(w, b)`, where w is a list, or a dict or Series by name."""

    w: Floats
    b: float
    names: tuple[str, ...] = ()
    target: str = field(default="y", kw_only=True)
    recipe: Recipe | None = field(default=None, kw_only=True)  # turns a table's raw rows into X
    anchor: Anchor | None = field(default=None, kw_only=True)

    def __post_init__(self) -> None:
        if self._is_anchored:  # it is as a fit made it, and needs no checking
            return
        given = as_pandas(self.w)
        names = tuple(self.names) or weight_names(given)
        w = np.atleast_1d(in_order(given, names, "w") if weight_names(given) else as_floats(given, "w"))
        if w.ndim != 1 or not len(w) or len(names) not in (0, len(w)):
            raise InputError(f"w must be a flat list with one weight for each feature, but its shape is {w.shape}.")
        if np.shape(self.b) != ():
            raise InputError(f"b must be one number, but got {self.b!r}.")
        object.__setattr__(self, "w", w.copy())
        object.__setattr__(self, "b", float(as_floats(self.b, "b")))
        object.__setattr__(self, "names", names or placeholders(len(w)))
        if not np.isfinite(self.parameters).all():
            raise InputError(f"A model needs a finite b and finite weights, but got w={w}, b={self.b}.")

    @property
    def parameters(self) -> Floats:
        """b, then w."""
        return np.concatenate([[self.b], self.w])

    @property
    def centre(self) -> Floats:
        """The average training row, or zeros for a model built by hand."""
        return self.anchor.centre if self.anchor else np.zeros(len(self.w))

    @property
    def at_centre(self) -> float:
        """The prediction for `centre`."""
        if self.anchor and self._is_anchored:
            return self.anchor.prediction
        return float(self.centre @ self.w + self.b)

    def predict(self, X: Any) -> Floats:
        """One prediction for one raw row, or one each for many. Frames, Series and dicts are matched by name."""
        X = as_pandas(X)
        from_table = raw_rows(X, self.names, self.recipe)
        rows = numeric_rows(X, self.names) if from_table is None else from_table
        with np.errstate(over="ignore", invalid="ignore"):
            predictions = self.evaluate(np.atleast_2d(rows))
        # A table's rows with gaps were left out of the fit, and get NaN here. An array must be complete.
        if from_table is None and not np.isfinite(predictions).all():
            require_finite(np.atleast_2d(rows), "X")
        return predictions[0] if rows.ndim == 1 else predictions

    def evaluate(self, rows: Floats) -> Floats:
        """Like `predict`, for a matrix of numbers that needs no checking."""
        if not self._needs_centring:
            return rows @ self.w + self.b
        predictions, centre = np.empty(len(rows)), self.centre
        step = BLOCK_CELLS // len(self.w)
        for start in range(0, len(rows), step):
            predictions[start : start + step] = (rows[start : start + step] - centre) @ self.w
        return predictions + self.at_centre

    def contributions(self, row: Floats) -> Floats:
        """What each feature adds to `at_centre`, the prediction for the average row."""
        return (row - self.centre) * self.w

    def summary(self) -> Summary:
        labels = ["b (intercept)", *self.names]
        rows = [
            [label, number(value, digits)]
            for label, value, digits in zip(labels, self.parameters, self._digits_shown(), strict=True)
        ]
        title = f"Model of '{self.target}' from {counted(len(self.w), 'feature')}"
        return Summary(title, ["Parameter", "Value"], rows)

    def _digits_shown(self) -> list[int]:
        return [6] * len(self.parameters)

    @property
    def _is_anchored(self) -> bool:
        """Whether w and b are still the fitted ones."""
        if self.anchor is None or not is_plain(self.w) or not isinstance(self.b, float):
            return False
        return self.b == self.anchor.b and self.w.tobytes() == self.anchor.w.tobytes()

    @property
    def _needs_centring(self) -> bool:
        """Whether w·x + b, as written, would lose digits that the anchor keeps."""
        if self.anchor is None or not self._is_anchored:
            return False
        centre, prediction = self.anchor.centre, self.anchor.prediction
        cancels = abs(centre) @ abs(self.w) > _MOST_CANCELLING * abs(prediction)
        return bool(cancels or abs(centre @ self.w + self.b - prediction) > 1e-12 * abs(prediction))
