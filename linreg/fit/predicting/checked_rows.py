"""New rows as X, with a remark on each row that has a gap, an unusable cell or an unusual value."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from linreg.arrays import Floats
from linreg.features.raw_rows import RawRows, encode_rows
from linreg.features.recipe import Feature, Recipe
from linreg.fit import inference
from linreg.fit.predicting.predictor import Predictor
from linreg.least_squares import LeastSquares
from linreg.model import Model
from linreg.problem import Problem
from linreg.words import prediction as words


@dataclass(frozen=True, eq=False)
class CheckedRows:
    X: Floats  # a row with a NaN gets no prediction
    remarks: dict[str, np.ndarray]  # a sentence, and the positions of the rows that it is true of

    def predictions(self, model: Model) -> tuple[Floats, dict[str, np.ndarray]]:
        """The predictions and the remarks. A row with no prediction gets NaN, and a remark that says why."""
        with np.errstate(over="ignore", invalid="ignore"):
            predictions = model.evaluate(self.X)
        is_complete = ~np.isnan(self.X).any(axis=1)
        overflows = np.flatnonzero(is_complete & ~np.isfinite(predictions))
        predictions[~is_complete] = predictions[overflows] = np.nan
        return predictions, self.remarks | ({words.OVERFLOWS: overflows} if len(overflows) else {})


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


def check_rows(fit: Predictor, frame: pd.DataFrame, malformed: Mapping[int, str] | None = None) -> CheckedRows:
    """Matches columns by name, and keeps every row in its place. `malformed` has a sentence for each broken line."""
    problem, recipe, malformed = fit.problem, recipe_of(fit.problem), malformed or {}
    raw = encode_rows(recipe, frame)
    # The gaps of a malformed line are not values that someone left out, so they are not filled.
    is_broken = np.isin(np.arange(len(frame)), list(malformed)) & np.logical_or.reduce(list(raw.gaps.values()))
    raw.X[is_broken] = np.nan
    is_complete = ~np.isnan(raw.X).any(axis=1)

    by_sentence: dict[str, list[int]] = {}
    for row, sentence in sorted(malformed.items()):
        by_sentence.setdefault(sentence, []).append(row)
    remarks = {sentence: np.array(rows) for sentence, rows in by_sentence.items()}
    remarks |= {sentence: np.flatnonzero(rows & ~is_broken) for sentence, rows in _cell_remarks(recipe, raw).items()}
    for name, rows in zip(problem.names, inference.outside(problem, raw.X).T, strict=True):
        remarks[words.outside(name)] = np.flatnonzero(rows & is_complete)
    if not fit.penalty:  # a penalty chooses among the fits that are equally good without it
        remarks[words.NOT_UNIQUE] = np.flatnonzero(inference.undetermined(problem, raw.X) & is_complete)
    return CheckedRows(raw.X, {sentence: rows for sentence, rows in remarks.items() if len(rows)})


def _cell_remarks(recipe: Recipe, raw: RawRows) -> dict[str, np.ndarray]:
    """A sentence for each thing that can be wrong with a cell, and whether it is, row by row."""
    is_filled = recipe.fills is not None
    gets_prediction = ~np.isnan(raw.X).any(axis=1)
    flaws = {}
    for feature in recipe.inputs:
        gaps = raw.gaps[feature.column]
        flaws[words.gap(feature.column, is_filled)] = gaps & gets_prediction if is_filled else gaps
        flaws[words.unusable(feature.column, bool(feature.levels))] = raw.unusable[feature.column]
    for column in recipe.derived:
        flaws[words.undefined(column.name, column.requirement)] = raw.undefined[column.name]
    return flaws
