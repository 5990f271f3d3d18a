"""New rows as X, with a remark on each row that has a gap, an unusable cell or an unusual value."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from linreg.arrays import Floats, Indices
from linreg.features.raw_rows import encode_rows
from linreg.features.recipe import Feature, Recipe
from linreg.fit import inference
from linreg.fit.predicting.predictor import Predictor
from linreg.least_squares import LeastSquares
from linreg.model import Model
from linreg.problem import Problem

_NOT_UNIQUE = "Many models fit the training rows equally well, and they disagree about this row."
_OVERFLOWS = "The prediction is too large for a computer to hold."
_OUTSIDE = "is outside the range of the training rows, so the prediction may be far off."


def recipe_of(problem: LeastSquares) -> Recipe:
    """The problem's recipe. For a problem made from arrays, it is one that changes nothing."""
    return problem.recipe or Recipe(problem.target, tuple(Feature(name) for name in problem.names))


def typical_row(problem: Problem, frame: pd.DataFrame) -> dict[str, Any]:
    """A row to start from: the baseline of each category, and the median of each other input."""
    kept = problem.rows.kept
    spread_out = kept[:: max(1, len(kept) // 5000)]
    row: dict[str, Any] = {}
    for feature in recipe_of(problem).inputs:
        if feature.levels:
            row[feature.column] = feature.levels[0]
            continue
        known = frame[feature.column].take(spread_out).dropna()
        if known.empty:
            known = frame[feature.column].take(kept).dropna()
        row[feature.column] = known.sort_values().tolist()[len(known) // 2]
    return row


def check_rows(
    fit: Predictor, model: Model | None, frame: pd.DataFrame, malformed: Mapping[int, str]
) -> tuple[Floats, Floats, dict[str, Indices]]:
    """X, the model's predictions, and each remark with the rows that it is true of.

    A fit that diverged has no model. `malformed` has a sentence for each broken line.
    """
    problem, recipe = fit.problem, recipe_of(fit.problem)
    raw = encode_rows(recipe, frame)
    # The gaps of a malformed line are not values that someone left out, so they are not filled.
    is_broken = np.isin(np.arange(len(frame)), list(malformed)) & np.logical_or.reduce(list(raw.gaps.values()))
    raw.X[is_broken] = np.nan
    is_complete = ~np.isnan(raw.X).any(axis=1)

    flags = {}
    for feature in recipe.inputs:
        name = feature.column
        if recipe.fills is None:
            flags[f"'{name}' is missing or unreadable, so there is no prediction."] = raw.gaps[name]
        else:
            flags[f"'{name}' is missing or unreadable, so its mean was used."] = raw.gaps[name] & is_complete
        flaw = "has a category that no training row has" if feature.levels else "is unreadable or too large"
        flags[f"'{name}' {flaw}, so there is no prediction."] = raw.unusable[name]
    for column in recipe.derived:
        flags[f"'{column.name}' cannot be worked out: {column.requirement}."] = raw.undefined[column.name]
    for name, is_outside in zip(problem.names, inference.outside(problem, raw.X).T, strict=True):
        flags[f"'{name}' {_OUTSIDE}"] = is_outside & is_complete
    if not fit.penalty:  # a penalty chooses among the fits that are equally good without it
        flags[_NOT_UNIQUE] = inference.undetermined(problem, raw.X) & is_complete
    predictions = np.full(len(frame), np.nan)
    if model is not None:
        predictions = predictions_of(model, raw.X)
        flags[_OVERFLOWS] = np.isnan(predictions) & is_complete

    lines = pd.Series(malformed, dtype=object).sort_index()
    remarks = {sentence: rows.index.to_numpy() for sentence, rows in lines.groupby(lines, sort=False)}
    remarks |= {sentence: np.flatnonzero(is_true & ~is_broken) for sentence, is_true in flags.items()}
    return raw.X, predictions, {str(sentence): rows for sentence, rows in remarks.items() if len(rows)}


def predictions_of(model: Model, X: Floats) -> Floats:
    """NaN for a row that holds a NaN, or whose prediction overflows."""
    with np.errstate(over="ignore", invalid="ignore"):
        predictions = model.evaluate(X)
    return np.where(np.isfinite(predictions) & ~np.isnan(X).any(axis=1), predictions, np.nan)
