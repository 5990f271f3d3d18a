"""Predictions with their intervals and remarks: for one typed row, or for a whole file that is then given back."""

import os
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from linreg.arrays import Floats
from linreg.descent import outcome
from linreg.errors import InputError
from linreg.features.labels import find_labels, labelled_rows
from linreg.features.raw_rows import numeric_rows
from linreg.fit import inference
from linreg.fit.predicting.checked_rows import check_rows, predictions_of, recipe_of
from linreg.fit.predicting.predictor import Fit, Predictor, as_predictor
from linreg.least_squares import LeastSquares
from linreg.reading import ColumnConvention, Conventions, NewTable, Question, ReadOptions, read_new_rows
from linreg.words.display import Displayed, Summary
from linreg.words.names import counted, unique_names
from linreg.words.numbers import number
from linreg.words.prediction import NoInterval, Prediction, rounded
from linreg.words.spreadsheet import write_csv

_NO_OVERRIDES = ReadOptions()
_SHOWN_ROWS = 10


def predict_row(fit: Fit, row: Any) -> Prediction:
    """The prediction for one raw row, with its 95% interval and what each feature adds. It prints as a sentence."""
    fit = as_predictor(fit)
    problem, recipe = fit.problem, recipe_of(fit.problem)
    X, (value,), remarks = check_rows(fit, None if fit.diverged else fit.model, _one_row(problem, row), {})
    (exact_value,) = predictions_of(fit.exact, X)
    (margin,) = inference.prediction_margins(problem, X)
    has_value, has_interval = not np.isnan(value), not np.isnan(exact_value + margin)
    contributions: tuple[tuple[str, float], ...] = ()
    if has_value:
        added = recipe.by_feature(fit.model.contributions(X[0])).tolist()
        contributions = tuple(zip([feature.column for feature in recipe.features], added, strict=False))
    return Prediction(
        target=problem.target,
        value=float(value) if has_value else None,
        exact_value=None if np.isnan(exact_value) else float(exact_value),
        margin=float(margin) if has_interval else None,
        no_interval=None if has_interval and not fit.penalty else _why_no_interval(fit, X),
        run=outcome(fit.run) if fit.run else None,
        penalty=fit.penalty,
        at_average=fit.model.at_centre if has_value else None,
        contributions=contributions,
        remarks=tuple(remarks),
    )


@dataclass(frozen=True, eq=False, repr=False)
class FilePredictions(Displayed):
    """A file's rows, each in its place, with our columns after its own."""

    file: NewTable
    target: str
    values: Floats  # NaN for a row that has no prediction
    margins: Floats | None  # half the width of each 95% prediction interval; None unless the fit is exact
    remarks: dict[str, np.ndarray]  # a sentence, and the positions of the rows that it is true of

    @property
    def count(self) -> str:
        return f"{np.count_nonzero(~np.isnan(self.values)):,} of {counted(len(self.values), 'row')} predicted."

    @property
    def warnings(self) -> list[str]:
        """Each remark, with how many rows it is true of, from the top of the file down."""
        warnings = []
        for remark, rows in sorted(self.remarks.items(), key=lambda item: item[1][0]):
            first = f"{rows[0] + 1:,}"
            where = f"Row {first}" if len(rows) == 1 else f"{len(rows):,} rows, from row {first}"
            warnings.append(f"{where}: {remark}")
        return warnings

    @cached_property
    def added(self) -> pd.DataFrame:
        """Our columns: the prediction, an exact fit's interval, and a note."""
        columns: dict[str, Any] = {f"predicted {self.target}": self.values}
        if self.margins is not None:
            columns |= {"95% low": self.values - self.margins, "95% high": self.values + self.margins}
        notes = np.full(len(self.values), "", dtype=object)
        for remark, rows in self.remarks.items():
            notes[rows] += f"{remark} "
        columns["note"] = pd.Series(notes, dtype="str").str.rstrip()
        # A file that was predicted before already has a `note`, so the new one is `note (2)`.
        names = unique_names([*self.file.header, *columns])[-len(columns) :]
        return pd.DataFrame(dict(zip(names, columns.values(), strict=True)))

    @property
    def frame(self) -> pd.DataFrame:
        """The file's cells as text, as they were written, then our columns."""
        return pd.concat([self.file.cells.set_axis(unique_names(self.file.header), axis=1), self.added], axis=1)

    def first_rows(self, count: int) -> pd.DataFrame:
        """The top of `frame` for reading, with no more figures than each row's interval supports."""
        first = self.frame.iloc[:count].copy()
        for name in self.added.columns[:-1] if self.margins is not None else []:
            first[name] = list(map(rounded, first[name], np.asarray(self.margins)))
        return first

    def to_csv(self) -> bytes:
        """`frame` as a CSV, with the file's own header, separator and decimal mark."""
        columns = [column for frame in (self.file.cells, self.added) for _, column in frame.items()]
        return write_csv([*self.file.header, *self.added], columns, self.file.separator, self.file.decimal)

    def summary(self) -> Summary:
        first = self.first_rows(_SHOWN_ROWS).iloc[:, :-1]
        rows = [[cell if isinstance(cell, str) else number(cell, 10) for cell in row] for row in first.to_numpy()]
        more = [f"… and {len(self.values) - len(rows):,} more."] if len(self.values) > len(rows) else []
        return Summary(self.count, list(first), rows, more + self.warnings[:_SHOWN_ROWS])


def predict_file(
    fit: Fit, source: str | os.PathLike[str] | bytes | NewTable, options: ReadOptions = _NO_OVERRIDES
) -> FilePredictions:
    """Reads a file of new rows as the training table was read, and predicts each row that can be."""
    fit = as_predictor(fit)
    problem, model = fit.problem, fit.model
    file = source if isinstance(source, NewTable) else read_like(problem, source, options)
    if questions := open_questions(problem, file):
        raise questions[0].refusal()
    X, values, remarks = check_rows(fit, model, file.table.frame, file.malformed)
    # Only least squares itself has the ordinary intervals.
    margins = None if fit.run or fit.penalty else inference.prediction_margins(problem, X)
    return FilePredictions(file, problem.target, values, margins, remarks)


def read_like(problem: LeastSquares, source: Any, options: ReadOptions = _NO_OVERRIDES) -> NewTable:
    """A file, read by the conventions of this problem's table."""
    recipe = recipe_of(problem)
    plain = Conventions(tuple(ColumnConvention(feature.column, feature.kind) for feature in recipe.inputs))
    return read_new_rows(source, recipe.conventions if recipe.conventions.columns else plain, options)


def open_questions(problem: LeastSquares, file: NewTable) -> list[Question]:
    """The reader's questions about columns that the prediction needs."""
    frame = file.table.frame
    found = find_labels([feature.column for feature in recipe_of(problem).inputs], frame.columns)
    return file.table.questions_about(frame.columns[position] for position in found.values())


def _one_row(problem: LeastSquares, row: Any) -> pd.DataFrame:
    inputs = [feature.column for feature in recipe_of(problem).inputs]
    frame, _ = labelled_rows(row, inputs)
    if frame is None and inputs != list(problem.names):
        raise InputError(f"Give the row by name, as in {{{inputs[0]!r}: …}}, since its columns are encoded first.")
    if frame is None:
        frame = pd.DataFrame(np.atleast_2d(numeric_rows(row, problem.names)), columns=inputs)
    if len(frame) != 1:
        raise InputError(f"predict_row takes one row, but got {len(frame):,}. For many, use a model's predict.")
    return frame


def _why_no_interval(fit: Predictor, X: Floats) -> NoInterval | None:
    if np.isnan(X).any():
        return None
    if fit.penalty:
        return "penalised"
    if inference.degrees_of_freedom(fit.problem) < 1:
        return "no spare rows"
    return "not unique" if inference.undetermined(fit.problem, X)[0] else "too far"
