"""The shapes and containers in which a function may expect its numbers."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from linreg.checking.cases import Case
from linreg.checking.signature import Signature


@dataclass(frozen=True)
class Form:
    one_variable: bool
    container: str = "arrays"  # or "lists", "pandas", "matrices"
    y_column: bool = False
    w_shape: str = "flat"  # or "column", "row"
    intercept: str = "b"  # or within theta: "ones" where X has a column for it, else "first" or "last"

    def arguments(self, case: Case) -> dict[str, Any]:
        """Fresh copies of X, y, w and b."""
        X, y, w = case.X.copy(), case.y.copy(), self.weights(case.theta)
        if self.intercept == "ones":
            X = np.column_stack([np.ones(case.m, X.dtype), X])
        elif self.one_variable and not self.y_column:
            X = X[:, 0]
        if self.y_column:
            y = y[:, None]
        return {"X": self._held(X), "y": self._held(y), "w": w, "b": case.theta[0].item()}

    def weights(self, theta: np.ndarray) -> Any:
        if self.intercept == "b" and self.one_variable and self.w_shape == "flat":
            return theta[1].item()
        by_intercept = {"b": theta[1:], "last": np.roll(theta, -1)}
        shape = {"flat": (-1,), "column": (-1, 1), "row": (1, -1)}[self.w_shape]
        w = by_intercept.get(self.intercept, theta).reshape(shape).copy()
        return w if self.container == "pandas" else self._held(w)

    def _held(self, values: np.ndarray) -> Any:
        if self.container == "lists":
            return values.tolist()
        if self.container == "matrices":
            return values.view(np.matrix)
        if self.container == "pandas":
            return pd.Series(values) if values.ndim == 1 else pd.DataFrame(values).add_prefix("x")
        return values


def container_of(X: object) -> str:
    if isinstance(X, pd.DataFrame | pd.Series):
        return "pandas"
    if isinstance(X, np.matrix):
        return "matrices"
    return "lists" if isinstance(X, list | tuple) else "arrays"


def forms_to_try(signature: Signature, one_variable: bool, theirs: Form | None) -> list[Form]:
    """The course's form first. `theirs` is how the student holds their own data, if they gave any."""
    flat = Form(one_variable)
    columns = replace(flat, y_column=True, w_shape="column")
    shapes = [flat, columns, replace(columns, w_shape="row"), replace(flat, container="pandas")]
    shapes.append(replace(flat, container="lists"))
    # Only the older exercises write X * theta for a matrix product. Elsewhere it is a mistake.
    if not signature.takes("b") or (theirs and theirs.container == "matrices"):
        shapes += [replace(columns, container="matrices", w_shape=shape) for shape in ("column", "row")]
    elif theirs and not theirs.y_column:  # code that needs a column cannot be right for their flat y
        shapes = [shape for shape in shapes if not shape.y_column]
    if theirs and theirs.y_column:
        shapes.insert(1, replace(flat, y_column=True))

    if signature.takes("b"):
        intercepts = ["b"]
    elif signature.takes("w"):
        intercepts = ["ones", "first", "last"]
    else:
        intercepts = ["b", "ones"]
    return list(dict.fromkeys(replace(shape, intercept=intercept) for shape in shapes for intercept in intercepts))
