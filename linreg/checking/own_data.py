"""A student's own X and y. Their shapes decide how the code is called, and their values set the rate limit."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from linreg.arrays import Floats, require_finite
from linreg.checking.cases import MOST_COLUMNS, MOST_ROWS, Case, case_from
from linreg.checking.forms import Form, Holding, shape_of
from linreg.checking.formulas import factor_of, penalties_of
from linreg.checking.results import detached, numbers_in
from linreg.checking.variants import Variant
from linreg.errors import InputError
from linreg.features.labels import as_examples, as_pandas
from linreg.limits import check_size

_LARGEST = 1e100


@dataclass(frozen=True, eq=False)
class OwnData:
    X: Floats
    y: Floats
    holding: Holding
    integers: bool
    w: np.ndarray | None  # their start, if they gave it

    @classmethod
    def of(cls, X: Any, y: Any, w: Any) -> "OwnData":
        container, tensor_type = ("tensors", X.dtype) if hasattr(X, "detach") else (_container_of(X), None)
        X, y = as_pandas(detached(X)), as_pandas(detached(y))
        y_shape = shape_of(y[:1])
        rows, targets = as_examples(np.transpose(X), np.transpose(y)) if y_shape == "row" else as_examples(X, y)
        check_size(*rows.shape)
        for label, values in ("X", rows), ("y", targets):
            if not max(-values.min(), values.max()) <= _LARGEST:
                require_finite(values, label)
                raise InputError(f"{label} has values so large that a cost overflows. Divide them by a power of ten.")
        holding = Holding(container, np.ndim(X[:1]) == 1, y_shape, tuple(getattr(X, "columns", ())), tensor_type)
        integers = np.asarray(X[:1]).dtype.kind in "iu"
        if w is not None and numbers_in(w) is None:
            raise InputError(f"w= takes the weights that your loop starts from, but got a {type(w).__name__}.")
        return cls(rows, targets, holding, integers, None if w is None else np.asarray(detached(w)))

    @cached_property
    def ones_at(self) -> int | None:
        """Where X has a column of ones beside its features."""
        ends = (0, -1) if self.X.shape[1] > 1 else ()
        return next((at for at in ends if (self.X[:, at] == 1).all()), None)

    def features(self, intercept: str) -> Floats:
        """A form that puts in a column of ones takes the place of theirs."""
        if intercept == "ones" and self.ones_at is not None:
            return self.X[:, 1:] if self.ones_at == 0 else self.X[:, :-1]
        return self.X

    def sample(self, form: Form) -> Case:
        rows = np.linspace(0, len(self.y) - 1, min(len(self.y), MOST_ROWS)).astype(int)
        return case_from(self.features(form.intercept)[rows, :MOST_COLUMNS], self.y[rows], self.integers)

    def whole(self, form: Form) -> Case:
        return case_from(self.features(form.intercept), self.y, self.integers)

    def limit(self, form: Form, gradient: Variant, factor: float) -> float:
        """2 over the largest curvature, for steps of `factor` times this gradient on their X just as it is."""
        X = self.features(form.intercept)
        m, n = X.shape
        hessian = np.ones((n + 1, n + 1))
        hessian[0, 1:] = hessian[1:, 0] = np.ones(m) @ X / m
        hessian[1:, 1:] = X.T @ X / m
        hessian = factor_of(gradient, m, n) * hessian + np.diag(penalties_of(gradient, m, n))
        if form.intercept == "ones" and self.ones_at is None:
            hessian = hessian[1:, 1:]
        return 2 / float(np.linalg.eigvalsh(factor * hessian)[-1])


def _container_of(X: object) -> str:
    if isinstance(as_pandas(X), pd.DataFrame | pd.Series):
        return "pandas"
    if isinstance(X, np.matrix):
        return "matrices"
    return "lists" if isinstance(X, list | tuple) else "arrays"
