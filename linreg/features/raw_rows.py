"""Turning the rows that a model is asked to predict into X."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from linreg.arrays import LARGEST, Floats
from linreg.errors import InputError
from linreg.features.frames import as_trained
from linreg.features.labels import find_labels, in_order, labelled_rows, require_labels
from linreg.features.recipe import Recipe
from linreg.words.names import listed


@dataclass(frozen=True, eq=False)
class RawRows:
    """What a recipe makes of raw rows. Each dict says, by column, which rows it is true of."""

    X: Floats  # gaps are filled if the recipe fills them; a row that cannot be used holds a NaN
    cells: pd.DataFrame  # the recipe's inputs, as they were given
    gaps: dict[str, np.ndarray]
    unusable: dict[str, np.ndarray]  # unreadable, too large, or a category that the training rows lack
    undefined: dict[str, np.ndarray]  # by derived column


def encode_rows(recipe: Recipe, frame: pd.DataFrame) -> RawRows:
    """Matches columns by name. Every row keeps its place."""
    names = [feature.column for feature in recipe.inputs]
    cells = frame.iloc[:, require_labels(names, frame.columns)].set_axis(names, axis=1)
    columns, gaps, unusable = {}, {}, {}
    for feature, (name, given) in zip(recipe.inputs, cells.items(), strict=True):
        columns[name], unread = as_trained(given, recipe.convention(feature), feature.levels)
        if feature.kind == "number" and recipe.conventions.missing_codes:
            columns[name] = columns[name].mask(columns[name].isin(recipe.conventions.missing_codes))
        gaps[name] = pd.isna(columns[name].array) & ~unread
        is_sound = abs(feature.numbers(columns[name])) <= LARGEST
        unusable[name] = ~is_sound & ~gaps[name]
    typed = pd.DataFrame(columns, copy=False)
    undefined = {column.name: column.undefined(typed) for column in recipe.derived}
    X = recipe.encode(typed)
    recipe.fill(X)
    X[np.logical_or.reduce([*unusable.values(), *undefined.values()])] = np.nan
    return RawRows(X, cells, gaps, unusable, undefined)


def raw_rows(X: object, names: Sequence[str], recipe: Recipe | None) -> Floats | None:
    """Encodes rows that have the table's own column names, and gives None for others. A gap becomes NaN."""
    if recipe is None:
        return None
    inputs = [feature.column for feature in recipe.inputs]
    frame, is_one_row = labelled_rows(X, inputs)
    if frame is None:
        return None
    if set(names) <= set(frame.columns) and len(find_labels(inputs, frame.columns)) < len(inputs):
        return None  # it has the columns of X, such as `town = Ash`, in place of the table's own
    rows = encode_rows(recipe, frame)
    _require_usable(recipe, rows)
    if is_one_row and np.isnan(rows.X).any():
        absent = [name for name, gaps in rows.gaps.items() if gaps.any()]
        raise InputError(f"The row has a missing value for {listed(absent)}. Fill it in.")
    return rows.X[0] if is_one_row else rows.X


def numeric_rows(X: object, names: Sequence[str]) -> Floats:
    """One row or a matrix, with a number for each of these columns. For one column, a flat list is many rows."""
    rows = np.atleast_1d(in_order(X, names))
    if len(names) == 1 and rows.ndim == 1 and len(rows) != 1:
        return rows[:, None]
    if rows.ndim > 2 or rows.shape[-1] != len(names):
        raise InputError(
            f"The model has {len(names)} features, but X has shape {rows.shape}. "
            f"Give each row a value for {listed(names, 8)}."
        )
    return rows


def _require_usable(recipe: Recipe, rows: RawRows) -> None:
    for feature in recipe.inputs:
        if len(bad := np.flatnonzero(rows.unusable[feature.column])):
            found = f"'{feature.column}' is {listed([rows.cells[feature.column].iloc[bad[0]]])} in row {bad[0] + 1:,}"
            if feature.levels:
                raise InputError(f"{found}, which no training row has. Choose from {listed(feature.levels, 8)}.")
            raise InputError(f"{found}, which is not a usable {feature.kind}. Correct it, or leave the row out.")
    for column in recipe.derived:
        if len(bad := np.flatnonzero(rows.undefined[column.name])):
            raise InputError(
                f"'{column.name}' cannot be worked out in row {bad[0] + 1:,}: {column.requirement}. "
                "Correct it, or leave the row out."
            )
