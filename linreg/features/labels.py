"""Matching frames, Series and dicts to features by name. Input that has names is never taken by position."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from linreg.arrays import Floats, as_floats, is_plain, is_sparse
from linreg.errors import InputError
from linreg.reading import Table
from linreg.words.names import listed, match_key

_Indexed = pd.DataFrame | pd.Series
_UNIT = re.compile(r"\s*\([^()]*\)$")


class Placeholder(str):
    """A name such as x1, made up for a column that came without one. Labelled input need not match it."""

    __slots__ = ()


def placeholders(count: int) -> tuple[str, ...]:
    return tuple(Placeholder(f"x{j + 1}") for j in range(count))


def name_of(column: object, default: str) -> str:
    """The name of a Series, or of a frame's only column."""
    if isinstance(column, pd.Series) and column.name is not None:
        return str(column.name)
    if isinstance(column, pd.DataFrame) and column.shape[1] == 1 and not is_numbering(column.columns):
        return str(column.columns[0])
    return Placeholder(default)


def column_names(X: object, count: int) -> tuple[str, ...]:
    if isinstance(X, pd.DataFrame):
        return tuple(map(Placeholder if is_numbering(X.columns) else str, X.columns))
    if isinstance(X, pd.Series):
        return (name_of(X, "x1"),)
    return placeholders(count)


def is_numbering(labels: pd.Index) -> bool:
    """Whether these are the 0, 1, 2, … that pandas gives to what has no labels."""
    return labels.dtype.kind == "i" and labels.equals(pd.RangeIndex(len(labels)))


def find_labels(names: Sequence[str], labels: Iterable[object]) -> dict[str, int]:
    """Where each name is among the labels. It is tried as spelt, then in any letter case, then without its (unit)."""
    spellings: list[tuple[Callable[[str], str], Callable[[str], str]]] = [
        (str, str),
        (match_key, match_key),
        (lambda name: match_key(_UNIT.sub("", name)), match_key),
    ]
    free = dict(enumerate(map(str, labels)))
    found: dict[str, int] = {}
    for spell_name, spell_label in spellings:
        wanted = _grouped((spell_name(name), name) for name in names if name not in found)
        if not wanted:
            break
        offered = _grouped((spell_label(label), position) for position, label in free.items())
        for spelling, claimants in wanted.items():
            positions = offered.get(spelling, [])
            if positions and len(positions) + len(claimants) > 2:
                raise InputError(f"More than one column could be '{spelling}'. Give each column a name of its own.")
            if positions:
                found[claimants[0]] = positions[0]
                del free[positions[0]]
    return found


def require_labels(names: Sequence[str], labels: Iterable[object]) -> list[int]:
    """The position of each name among the labels."""
    given = [str(label) for label in labels]
    if given == list(names):
        return list(range(len(given)))
    found = find_labels(names, given)
    if absent := [name for name in names if name not in found]:
        raise InputError(
            f"The rows have no column named {listed(absent, 8)}. Their columns are {listed(given, 8) or 'none'}. "
            "Correct the name, or add the column."
        )
    return [found[name] for name in names]


def as_pandas(values: Any) -> Any:
    """A Series for a dict of single values, a frame for other tables with names, and anything else as it is."""
    if (isinstance(values, np.ndarray) and values.dtype.names is None) or is_sparse(values):
        return values
    if isinstance(values, Table):
        raise InputError("This is a Table. Give its .frame, or use Problem.from_table or predict_file.")
    if _is_named_tuple(values):
        return as_pandas(values._asdict())
    first = values[0] if isinstance(values, list | tuple) and values else None
    is_records = isinstance(first, Mapping | pd.Series) or _is_named_tuple(first)
    try:
        if isinstance(values, Mapping) and all(pd.api.types.is_scalar(cell) for cell in values.values()):
            return pd.Series(dict(values), dtype=object)
        if isinstance(values, Mapping):
            return pd.DataFrame(dict(values))
        if is_records or isinstance(values, np.ndarray):
            return pd.DataFrame(values)
    except (TypeError, ValueError, AttributeError, pd.errors.InvalidIndexError) as error:
        raise InputError(f"These values do not form a table ({error}). Give each column one value a row.") from None
    return values.to_pandas() if hasattr(values, "to_pandas") else values  # Arrow and Polars


def labelled_rows(X: object, names: Sequence[str]) -> tuple[pd.DataFrame | None, bool]:
    """X as a frame, if it has labels that should match these names; and whether it was given as a single row."""
    X = as_pandas(X)
    if isinstance(X, pd.DataFrame):
        frame, is_one_row = X, False
    elif isinstance(X, pd.Series) and len(names) == 1 and _is_column(X, names[0]):
        if not isinstance(X.name, str) and str(X.name) != names[0]:
            return None, False
        frame, is_one_row = X.to_frame(), False
    elif isinstance(X, pd.Series) and X.name in names and is_numbering(X.index):  # one column, however short
        frame, is_one_row = X.to_frame(), False
    elif isinstance(X, pd.Series):
        frame, is_one_row = X.to_frame().T, True
    else:
        return None, False
    if is_numbering(frame.columns) or all(isinstance(name, Placeholder) for name in names):
        # One side has no names of its own, so position is all there is, unless the labels happen to meet.
        meets = not set(names).isdisjoint(map(str, frame.columns))
        return (frame if meets else None), is_one_row
    return frame, is_one_row


def in_order(X: Any, names: Sequence[str], label: str = "X") -> Floats:
    """X as numbers. If it has labels, its columns (or one row's values) are those with these names, in this order."""
    X = as_pandas(X)
    frame, is_one_row = labelled_rows(X, names) if names else (None, False)
    if frame is None:
        return as_floats(X, label)
    values = as_floats(frame.iloc[:, require_labels(names, frame.columns)], label)
    return values[0] if is_one_row else values


def weight_names(w: object) -> tuple[str, ...]:
    """The names that a Series of weights carries; none for a plain list."""
    if isinstance(w, pd.Series) and not is_numbering(w.index):
        return tuple(str(label) for label in w.index)
    return ()


def as_examples(X: Any, y: Any, names: Sequence[str] = ()) -> tuple[Floats, Floats]:
    """X as a matrix with a row for each value of y. A flat X is one feature. Two indexes pair the rows by label."""
    are_plain = is_plain(X) and is_plain(y)
    if are_plain:
        rows, targets = X, y
    else:
        X, y = as_pandas(X), as_pandas(y)
        rows, targets = in_order(X, names), as_floats(y, "y")
    if rows.ndim == 1:
        rows = rows[:, None]
    if targets.ndim == 2 and targets.shape[1] == 1:
        targets = targets[:, 0]
    if rows.ndim != 2 or targets.ndim != 1:
        raise InputError(f"X must be a table and y one column, but their shapes are {rows.shape} and {targets.shape}.")
    if len(rows) != len(targets):
        raise InputError(f"X has {len(rows):,} rows but y has {len(targets):,}. Give one target for each row.")
    if len(targets) == 0:
        raise InputError("There are no rows to fit. Give at least two.")
    if not are_plain and isinstance(X, _Indexed) and isinstance(y, _Indexed) and not X.index.equals(y.index):
        targets = targets[_paired_rows(X.index, y.index)]
    return rows, targets


def _is_named_tuple(values: object) -> bool:
    return isinstance(values, tuple) and hasattr(values, "_asdict")


def _paired_rows(of_X: pd.Index, of_y: pd.Index) -> np.ndarray:
    """For each row of X, the position of the row of y with the same label."""
    way_out = "Give both the same index, or pass y.to_numpy() to pair them by position."
    if not (of_X.is_unique and of_y.is_unique):
        raise InputError(f"X and y have different indexes, and some labels repeat. {way_out}")
    positions = of_y.to_flat_index().get_indexer(of_X.to_flat_index())
    if (positions < 0).any():
        raise InputError(f"y has no row labelled {listed(of_X[positions < 0].tolist())}, which X has. {way_out}")
    return positions


def _is_column(series: pd.Series, name: str) -> bool:
    """For a model of one feature, a Series may be that feature's column or one row of a table."""
    if str(series.name) == name or pd.api.types.infer_dtype(series.index) not in ("string", "mixed", "mixed-integer"):
        return True
    if find_labels([name], series.index.unique()):
        return False
    return isinstance(name, Placeholder) or bool(find_labels([name], [series.name]))


def _grouped(pairs: Iterable[tuple[str, Any]]) -> dict[str, list[Any]]:
    groups = defaultdict(list)
    for key, value in pairs:
        groups[key].append(value)
    return groups
