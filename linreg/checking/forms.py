"""The shapes and containers in which code may expect its numbers."""

import sys
from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from linreg.checking.cases import Case, with_ones
from linreg.checking.signature import Signature

# The likeliest shape of w comes first.
_W_SHAPES = {
    "flat": ("flat", "number", "column", "row"),
    "column": ("column", "number", "flat", "row"),
    "row": ("column", "row", "number"),
}
_RESHAPES = {"flat": (-1,), "column": (-1, 1), "row": (1, -1), "number": ()}


@dataclass(frozen=True)
class Holding:
    """How X and y are held."""

    container: str = "arrays"  # or "lists", "pandas", "matrices", "tensors"
    flat_x: bool = False
    y_shape: str = "flat"  # or "column"; or "row", and then X has a column for each example
    names: tuple[Any, ...] = ()  # of a frame's columns
    tensor_type: Any = None

    def held(self, values: np.ndarray) -> Any:
        if self.container == "lists":
            return values.tolist()
        if self.container == "matrices":
            return values.view(np.matrix)
        if self.container == "tensors":  # tried only where the student has imported PyTorch
            torch = sys.modules["torch"]
            return torch.tensor(values, dtype=self.tensor_type or torch.get_default_dtype())
        if self.container == "pandas" and values.ndim == 2:
            return pd.DataFrame(values, columns=self.names if len(self.names) == values.shape[1] else None)
        return pd.Series(values) if self.container == "pandas" else values


@dataclass(frozen=True)
class Form:
    """One way to call the code."""

    features: int | None  # None for any number
    holding: Holding
    w_shape: str
    # "b" is an argument of its own, and "a" is the a of a + bx. Otherwise it is within theta: "first", "last", or
    # "ones" where X has a column for it.
    intercept: str
    tracks_gradient: bool = False  # as the weights of a PyTorch loop must
    integer_w: bool = False

    @property
    def has_theta(self) -> bool:
        return self.intercept not in ("a", "b")

    def arguments(self, case: Case) -> dict[str, Any]:
        """Fresh copies of everything that the code may take from a case."""
        theta = case.theta[::-1] if self.intercept == "a" else case.theta
        return {
            "X": self._table(case.X),
            "y": self.holding.held(case.y.reshape(_RESHAPES[self.holding.y_shape]).copy()),
            "w": self._parameter(self.weights(theta)),
            "b": self._parameter(theta[:1].reshape(())),
            "rows": case.m,
            "batch": case.m,
            "columns": case.n + (self.intercept == "ones"),
            "new_rows": self._table(case.new_rows),
        }

    def weights(self, theta: np.ndarray) -> np.ndarray:
        w = np.roll(theta, -1) if self.intercept == "last" else theta if self.has_theta else theta[1:]
        return w.reshape(_RESHAPES[self.w_shape]).copy()

    def _table(self, X: np.ndarray) -> Any:
        X = with_ones(X) if self.intercept == "ones" else X.copy()
        if self.holding.flat_x:
            return self.holding.held(X[:, 0])
        return self.holding.held(X.T if self.holding.y_shape == "row" else X)

    def _parameter(self, values: np.ndarray) -> Any:
        if self.holding.container == "tensors":
            return self.holding.held(values).requires_grad_(self.tracks_gradient)
        if values.ndim == 0:
            return values.item()
        return values if self.holding.container == "pandas" else self.holding.held(values)


def usual_holdings(signature: Signature, features: int | None) -> list[Holding]:
    """With the course's first."""
    containers = ["arrays", "pandas", "lists", *(["tensors"] if "torch" in sys.modules else [])]
    flat_xs = (True, False) if features == 1 else (False,)
    holdings = [Holding(*each) for each in product(containers, flat_xs, ("flat", "column"))]
    if not signature.takes("b"):  # only the older exercises write X * theta for a matrix product
        holdings.append(Holding("matrices", y_shape="column"))
    return [holding for holding in holdings if not (holding.flat_x and holding.y_shape == "column")]


def forms_for(signature: Signature, features: int | None, holdings: list[Holding]) -> list[Form]:
    """Every way to pass w and b beside an X and a y that are held in one of these ways, the likeliest first."""
    if signature.takes("b"):
        intercepts = ["b", "a"] if features == 1 and "w" in signature.guessed else ["b"]
    else:
        intercepts = ["ones", "first", "last"] if signature.takes("w") else ["b", "ones"]
    usual, others = [], []
    for holding, intercept in product(holdings, intercepts):
        shapes = ["number", "flat"] if holding.flat_x else list(_W_SHAPES[holding.y_shape])
        if features != 1 or intercept not in ("a", "b"):
            shapes.remove("number")
        tracking = (False, True) if holding.container == "tensors" else (False,)
        ways = [Form(features, holding, shape, intercept, tracks) for shape, tracks in product(shapes, tracking)]
        if not (holding.flat_x and intercept == "ones"):
            usual.append(ways[0])
            others += ways[1:] if signature.takes("w") else []
    return usual + others


def shape_of(values: Any) -> str:
    shape = np.shape(values)
    if len(shape) < 2:
        return "flat" if shape else "number"
    return "column" if shape[1] == 1 else "row"
