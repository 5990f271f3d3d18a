"""Converting any pandas frame, so that each of its columns holds numbers, categories or dates."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from linreg.errors import InputError
from linreg.features.labels import as_pandas
from linreg.reading import ColumnConvention, Conventions, Table, kind_of, read_cells
from linreg.reading.dates import DATE_TYPE
from linreg.reading.grid import STRINGS
from linreg.words.names import listed

_NUMBERS = {"floating", "integer", "mixed-integer-float", "decimal"}
_DATES = {"date", "datetime", "datetime64"}
_WRITE_PLAINLY = "Write numbers plainly, as in 1250 or 0.125, and dates as in 2024-12-31."


def as_table(source: object) -> Table:
    """Strings are read as a file's cells are, so `$1,200`, `2024-01-05` and `?` mean what they do in the app."""
    if isinstance(source, Table):
        return source
    if not isinstance(frame := as_pandas(source), pd.DataFrame):
        raise InputError(
            f"A table is a pandas frame or what read_table gives, but got a {type(frame).__name__}. "
            "Read a file with read_table first, or pass arrays to Problem(X, y)."
        )
    if frame.empty:
        raise InputError("There are no rows to fit. Give at least two.")
    names = pd.Index([str(label) for label in frame.columns])
    if not names.is_unique:
        repeated = names[names.duplicated()].unique().tolist()
        raise InputError(f"More than one column is named {listed(repeated)}. Give each column a name of its own.")
    columns = {str(label): _finite(_plain(values)) for label, values in frame.items()}
    strings = {name: values for name, values in columns.items() if values.dtype == STRINGS}
    read = read_cells(pd.DataFrame(strings)) if strings else Table(pd.DataFrame())
    conventions = {name: ColumnConvention(name, kind_of(values)) for name, values in columns.items()}
    own_names = dict(zip(read.frame, strings, strict=True))  # the reader tidies them
    for how in read.conventions.columns:
        name = own_names[how.name]
        columns[name] = read.frame[how.name]
        # A column of durations gains its unit in its name, as it does in a file.
        conventions[name] = how if how.is_duration else replace(how, name=name)
    questions = [replace(asked, columns=tuple(map(own_names.__getitem__, asked.columns))) for asked in read.questions]
    guesses = {own_names[name]: values for name, values in read.guesses.items()}
    typed = pd.DataFrame({conventions[name].name: values for name, values in columns.items()}, copy=False)
    return Table(
        typed, questions=tuple(questions), guesses=guesses, conventions=Conventions(tuple(conventions.values()))
    )


def as_trained(values: pd.Series, how: ColumnConvention, levels: Sequence[str] = ()) -> tuple[pd.Series, np.ndarray]:
    """New values of a column, read as the training rows were; and which of them could not be read."""
    values = _plain(values)
    if kind_of(values) == how.kind and values.dtype != STRINGS:
        return values, np.zeros(len(values), dtype=bool)
    if levels and values.isin(levels).all():
        return values.astype("category"), np.zeros(len(values), dtype=bool)
    if kind_of(values) != "text" and how.kind != "text" and values.notna().any():
        raise _wrong_kind(how)
    codes, distinct = pd.factorize(values)
    # Each different cell is read once. A blank one at the end stands for the gaps.
    cells = pd.Series([*map(as_level, distinct), None], dtype=STRINGS)
    codes[codes < 0] = len(distinct)
    read = read_cells(cells.to_frame(how.name), Conventions((how,)))
    if read.questions:
        raise InputError(f"{read.questions[0].text} {_WRITE_PLAINLY}")
    if kind_of(read.frame.iloc[:, 0]) != how.kind:
        raise _wrong_kind(how)
    unread = [row for failed in read.unread.values() for row in failed.index]
    return read.frame.iloc[:, 0].take(codes).reset_index(drop=True), np.isin(codes, unread)


def read_value(words: str, how: ColumnConvention) -> Any:
    """A typed number or date, read as a new cell of its column would be. None if it cannot be read."""
    (value,), _ = as_trained(pd.Series([words], dtype=STRINGS), how)
    return None if pd.isna(value) else value


def as_level(value: object) -> str:
    """A category's name. pandas holds the code 3 as 3.0 once its column has a gap."""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value)


def _wrong_kind(how: ColumnConvention) -> InputError:
    return InputError(f"Column '{how.name}' should hold a {how.kind} in each row. {_WRITE_PLAINLY}")


def _finite(values: pd.Series) -> pd.Series:
    """An infinite value is a gap, as it is in a file."""
    if values.dtype.kind != "f" or not np.isinf(values.to_numpy()).any():
        return values
    return values.mask(np.isinf(values))


def _plain(values: pd.Series) -> pd.Series:
    """As float64, dates in UTC, categories or strings, with the rows numbered from 0."""
    held = pd.api.types.infer_dtype(values)
    if held in _NUMBERS:
        with suppress(OverflowError):  # a whole number too long for a float is left to be read as text
            return pd.Series(values.to_numpy(float, na_value=np.nan), copy=False)
    values = values.reset_index(drop=True)
    if held == "categorical":
        return values
    if held == "boolean":
        return values.astype("category")
    if held == "period":
        return pd.Series(pd.PeriodIndex(values).to_timestamp())
    if held == "date":
        with suppress(TypeError, ValueError):  # unless times with a zone are among them
            return values.astype(DATE_TYPE)
    if held in _DATES or values.dtype.kind == "M":
        return pd.to_datetime(values, utc=True, errors="coerce").dt.tz_localize(None)
    if held in ("timedelta", "timedelta64"):
        return pd.to_timedelta(values).dt.total_seconds().astype(float)
    return values.astype(STRINGS)
