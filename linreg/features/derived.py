"""Derived features: a power, square root or logarithm of a column, or the product of two."""

from dataclasses import dataclass
from numbers import Integral
from typing import Literal, get_args

import numpy as np
import pandas as pd

from linreg.arrays import LARGEST, Floats
from linreg.errors import InputError
from linreg.limits import check_room
from linreg.reading import kind_of, with_columns
from linreg.words.numbers import number, superscript

Operation = Literal["power", "sqrt", "log", "product"]


@dataclass(frozen=True)
class Derived:
    operation: Operation
    columns: tuple[str, ...]  # two for a product, else one
    power: int = 2

    def __post_init__(self) -> None:
        columns = (self.columns,) if isinstance(self.columns, str) else tuple(self.columns)
        object.__setattr__(self, "columns", columns)
        if self.operation not in get_args(Operation):
            raise InputError(f"There is no operation called {self.operation!r}. Choose power, sqrt, log or product.")
        if len(columns) != (2 if self.operation == "product" else 1):
            raise InputError(f"A product takes two columns and the others take one, but got {len(columns)}.")
        if not isinstance(self.power, Integral):
            raise InputError(f"A power must be a whole number, but got {self.power!r}. For 0.5, use sqrt.")

    @property
    def name(self) -> str:
        first = self.columns[0]
        return {
            "power": (first if first.isidentifier() else f"[{first}]") + superscript(self.power),
            "sqrt": f"sqrt[{first}]",
            "log": f"log[{first}]",
            "product": " × ".join(self.columns),
        }[self.operation]

    def values(self, frame: pd.DataFrame) -> Floats:
        """The new column, with NaN where a source is missing or the result is undefined."""
        if others := [name for name in self.columns if kind_of(frame[name]) != "number"]:
            raise InputError(f"'{others[0]}' does not hold numbers, so '{self.name}' cannot be worked out.")
        first, *other = (frame[name].to_numpy(float) for name in self.columns)
        with np.errstate(all="ignore"):
            match self.operation:
                case "power":
                    values = first**self.power
                case "sqrt":
                    values = np.sqrt(first)
                case "log":
                    values = np.log(first)
                case "product":
                    values = first * other[0]
        values[abs(values) > LARGEST] = np.nan
        return values

    def undefined(self, frame: pd.DataFrame) -> np.ndarray:
        """The rows that have the source values but no result."""
        return np.isnan(self.values(frame)) & frame[list(self.columns)].notna().all(axis=1).to_numpy()

    @property
    def requirement(self) -> str:
        needs = {"sqrt": "a square root needs values of 0 or more", "log": "a logarithm needs values above 0"}
        if self.operation == "power" and self.power < 0:
            return "a negative power needs values away from 0"
        return needs.get(self.operation, f"the result must stay under {LARGEST:g}")

    def check(self, frame: pd.DataFrame) -> None:
        if len(rows := np.flatnonzero(self.undefined(frame))):
            source = self.columns[0]
            others = f" (and {len(rows) - 1:,} more)" if len(rows) > 1 else ""
            raise InputError(
                f"'{source}' is {number(frame[source].iloc[rows[0]])} in row {rows[0] + 1:,}{others}, and "
                f"{self.requirement}. Choose another function or column."
            )


def with_derived(frame: pd.DataFrame, derived: tuple[Derived, ...]) -> pd.DataFrame:
    """The table with the derived columns that it still lacks after its own. Nothing is copied."""
    lacking = [column for column in derived if column.name not in frame]
    if not lacking:
        return frame
    check_room(8 * len(frame) * len(lacking), "the added columns", "Add fewer")
    return with_columns(frame, {column.name: column.values(frame) for column in lacking})
