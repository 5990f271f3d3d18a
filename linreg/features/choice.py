"""Suggesting a target and features for a new table, and saying why each other column is left out."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from linreg.errors import InputError
from linreg.features.target import require_varying_target
from linreg.limits import MAX_CELLS, MAX_FEATURES
from linreg.reading import kind_of
from linreg.words.names import match_key

_KEPT_SHARE = 0.8  # of the rows that have a target
_ROWS_PER_FEATURE = 3
_TARGET_WORDS = {"target", "response", "outcome", "price", "saleprice", "sales", "profit", "salary", "charges"}
_TARGET_NAMES = {*_TARGET_WORDS, "mpg"}  # as part of a name, mpg is only a unit
_PLACE_WORDS = {"latitude", "longitude", "lat", "lon", "long", "lng", "year"}
_IS_ROW_NUMBER, _IS_CONSTANT, _IS_EMPTY = "it only numbers the rows", "it is the same in every row", "it is empty"
_MOST_LEVELS = 30
_SAMPLE_ROWS = 5000
_LONG_COUNT = 10  # a shorter 1, 2, 3 is as likely a measurement
_ROW_NUMBER = re.compile(
    r"column 1|unnamed: 0|index.*|idx|row ?(names?|number)?|#|n[or]|((s|sl|sr|serial) ?)no|obs|order"
)
_IDENTIFIER = re.compile(r"(.* )?(id|uuid|guid|zip|zipcode|postcode|code|isbn)|id .*|pid|phone( number)?|row ?names?")


@dataclass(frozen=True)
class Choice:
    target: str
    features: tuple[str, ...]
    left_out: Mapping[str, str]  # every other column, with the reason


def first_choice(frame: pd.DataFrame, target: str | None = None) -> Choice:
    """Features that give a sensible fit to `target`, or to the likeliest target, on most of the rows."""
    if len(frame) < 2:
        raise InputError("The table has only one row, and a fit needs at least two. Add more rows.")
    flaws = {name: reason for name in frame if (reason := _flaw(name, frame[name]))}
    target = _likeliest_target(frame, flaws) if target is None else target
    _check_target(frame, target)

    others = [name for name in frame if name != target]
    left_out = {name: flaws[name] for name in others if name in flaws}
    if len(left_out) == len(others):  # a count of 1, 2, 3 is the x of many a small table
        left_out = {name: reason for name, reason in left_out.items() if reason != _IS_ROW_NUMBER}

    def remaining() -> list[str]:
        return [name for name in others if name not in left_out]

    rows = _leave_out_sparse(frame, remaining(), frame[target].notna().to_numpy(), left_out)
    used = frame if rows.all() else frame.loc[rows, [target, *remaining()]]
    _leave_out_surplus(used, remaining(), min(MAX_FEATURES, MAX_CELLS // len(frame) - 1), left_out)
    # A fit that only rediscovers a total teaches nothing, unless there is little else to fit.
    trivial = _leaks(used[[target, *(name for name in remaining() if not _is_text(used[name]))]], target)
    if len(remaining()) - len(trivial) > 1:
        left_out |= trivial
    if not remaining():
        reasons = "".join(f" '{name}' is left out, because {reason}." for name, reason in list(left_out.items())[:3])
        raise InputError(
            f"There is nothing to predict '{target}' from.{reasons} Add a column that varies, or check the separator."
        )
    return Choice(target, tuple(remaining()), {name: left_out[name] for name in others if name in left_out})


def _likeliest_target(frame: pd.DataFrame, flaws: Mapping[str, str]) -> str:
    """A column named like a target, or else the last quantity that most rows have."""
    numbers = [name for name in frame if kind_of(frame[name]) == "number" and flaws.get(name) != _IS_EMPTY]
    if not numbers:
        raise InputError(
            "The table has no column of numbers, so there is nothing to predict. "
            "Check the separator, the decimal mark and the header row, or set a column's type to number."
        )
    sample, counts = _sampled(frame), {name: frame[name].count() for name in numbers}
    enough = _KEPT_SHARE * max(counts.values())

    def rank(name: str) -> tuple[bool, ...]:
        parts = re.findall(r"\w+", _words_of(name))
        is_usable = (name not in flaws, flaws.get(name) == _IS_CONSTANT, counts[name] >= enough)
        is_named = parts[:1] == ["y"] or "".join(parts) in _TARGET_NAMES
        is_quantity = (_PLACE_WORDS.isdisjoint(parts), sample[name].nunique() > 2)
        return *is_usable, is_named, not _TARGET_WORDS.isdisjoint(parts), *is_quantity

    return max(reversed(numbers), key=rank)


def _check_target(frame: pd.DataFrame, target: str) -> None:
    if target not in frame or kind_of(frame[target]) != "number":
        raise InputError(f"The table has no column of numbers named '{target}'. Choose another target.")
    column = frame[target]
    if column.count() < 2:
        raise InputError(f"Column '{target}' has a value in fewer than two rows. Choose another target.")
    require_varying_target(target, column.count(), column.min(), column.max())


def _leave_out_sparse(frame: pd.DataFrame, names: list[str], rows: np.ndarray, left_out: dict[str, str]) -> np.ndarray:
    """Adds to `left_out` the columns whose gaps would lose too many rows. Returns the rows that stay complete."""
    present = {name: frame[name].notna().to_numpy() & rows for name in names}
    counts = {name: np.count_nonzero(present[name]) for name in names}
    total = np.count_nonzero(rows)
    floor = max(_KEPT_SHARE * max(counts.values(), default=0), 2)
    for name in sorted(names, key=lambda name: -counts[name]):
        if np.count_nonzero(complete := rows & present[name]) >= floor:
            rows = complete
        else:
            left_out[name] = f"it is missing in {total - counts[name]:,} of {total:,} rows"
    return rows


def _leave_out_surplus(used: pd.DataFrame, names: list[str], limit: int, left_out: dict[str, str]) -> None:
    """Adds to `left_out` the columns that there is no room for. Text with many categories goes first."""
    widths = {name: used[name].nunique() - 1 if _is_text(used[name]) else 1 for name in names}
    total = 0
    for name in sorted(names, key=lambda name: (_is_text(used[name]), widths[name])):
        # Indicators overfit sooner than numbers, which need only leave the fit a degree of freedom.
        room = len(used) // _ROWS_PER_FEATURE if _is_text(used[name]) else len(used) - 2
        if _is_constant(used[name]):
            left_out[name] = "it is the same in every row that is used"
        elif total + widths[name] > limit:
            left_out[name] = f"it would pass the limit of {limit} features"
        elif total and total + widths[name] > room:
            left_out[name] = "there are too few rows for more features"
        else:
            total += widths[name]


def _is_text(column: pd.Series) -> bool:
    return kind_of(column) == "text"


def _is_constant(column: pd.Series) -> bool:
    return column.nunique() < 2 if _is_text(column) else not column.min() < column.max()


def _words_of(name: str) -> str:
    """'SalePrice', 'sale_price' and 'Sale.Price' all give 'sale price'."""
    return match_key(re.sub(r"(?<=[a-z])(?=[A-Z])|[_.]", " ", name))


def _sampled(frame: pd.DataFrame) -> pd.DataFrame:
    return frame if len(frame) <= _SAMPLE_ROWS else frame.sample(_SAMPLE_ROWS, random_state=np.random.default_rng(0))


def _flaw(name: str, column: pd.Series) -> str | None:
    """What is wrong with the column by itself, whatever the target."""
    if _is_constant(column):
        return _IS_CONSTANT if column.count() else _IS_EMPTY
    if _is_text(column):
        levels, count = column.nunique(), column.count()
        if levels == count:
            return "it is different in every row"
        return f"it has {levels:,} categories" if levels > min(_MOST_LEVELS, max(count / 2, 2)) else None
    if kind_of(column) == "date" or (column.to_numpy()[:100] % 1 > 0).any():
        return None
    if _is_row_number(_words_of(name), column.to_numpy(float)):
        return _IS_ROW_NUMBER
    # A code with two values is already an indicator.
    return "it looks like an ID" if _IDENTIFIER.fullmatch(_words_of(name)) and column.nunique() > 2 else None


def _is_row_number(name: str, values: np.ndarray) -> bool:
    steps = np.diff(values)
    is_named, is_long = bool(_ROW_NUMBER.fullmatch(name)), len(values) >= _LONG_COUNT
    if values[0] in (0, 1) and (steps == 1).all():
        return is_named or is_long
    return is_named and is_long and bool((steps > 0).all() and np.median(steps) == 1)  # some rows were filtered out


def _leaks(rows: pd.DataFrame, target: str) -> dict[str, str]:
    """Columns that copy another, or that leak the target by adding up to it. `rows` are complete, and hold no text."""
    sample = _sampled(rows)
    first_with: dict[bytes, str] = {}
    copies = {}
    for name in [target, *rows.columns.drop(target)]:
        first = first_with.setdefault(sample[name].to_numpy().tobytes(), name)
        if first != name and rows[first].equals(rows[name]):
            copies[name] = f"it is the same as '{first}'"
    numbers = sample.drop(columns=[target, *copies]).select_dtypes("number")
    return copies | dict.fromkeys(_summands(numbers, sample[target]), "it is part of a sum that equals the target")


def _summands(numbers: pd.DataFrame, target: pd.Series) -> list[str]:
    X, y = numbers.to_numpy(float), target.to_numpy(float)
    if not 0 < X.shape[1] < len(X) - 5 or not max(np.abs(X).max(), np.abs(y).max()) < 1e100:
        return []
    X, y = X - X.mean(axis=0), y - y.mean()
    signs = np.clip(np.round(np.linalg.lstsq(X, y)[0]), -1, 1)
    is_exact = np.abs(X @ signs - y).max() <= 1e-9 * np.abs(y).max()
    return list(numbers.columns[signs != 0]) if is_exact else []
