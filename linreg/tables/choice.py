"""The first choice of target and features for a table that nobody has looked at yet."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from linreg.errors import InputError
from linreg.limits import MAX_CELLS, MAX_FEATURES
from linreg.tables.names import fold

_MOST_LEVELS = 30
_KEPT_SHARE = 0.8  # of the rows that have a target
_ROWS_PER_FEATURE = 3
_SAMPLE_ROWS = 5000
_ROW_NUMBER = re.compile(
    r"column 1|unnamed: 0|_*index.*|idx|row ?(names?|number)?|#|n[or]?\.?|(s|sl|sr|serial)\.? ?no\.?|obs|order"
)
_IDENTIFIER = re.compile(r"(.* )?(id|uuid|guid|zip|zipcode|postcode|code|phone|isbn)|id .*|pid|row ?names?")
_TARGET_WORDS = ["target", "y", "label", "response", "outcome", "price", "saleprice", "sales", "profit", "salary"]
_TARGET_WORDS += ["charges", "revenue", "mpg", "yield"]


@dataclass(frozen=True)
class Choice:
    target: str
    features: tuple[str, ...]
    left_out: Mapping[str, str]  # every other column, with the reason


def first_choice(frame: pd.DataFrame, target: str | None = None) -> Choice:
    """Features that give a sensible fit to `target`, or to the likeliest target, on most of the rows."""
    if len(frame) < 2:
        raise InputError("The table has only one row, and a fit needs at least two. Add more rows.")
    flaws = {name: flaw for name in frame if (flaw := _flaw(name, frame[name]))}
    target = _likeliest_target(frame, flaws) if target is None else target
    _check_target(frame, target)

    others = [name for name in frame if name != target]
    left_out = {name: flaws[name] for name in others if name in flaws}
    if len(left_out) == len(others):  # a count of 1, 2, 3 is the x of many a small table
        left_out = {name: flaw for name, flaw in left_out.items() if flaw != "row number"}
    rows = frame[target].notna().to_numpy()
    rows = _leave_out_sparse(frame, [name for name in others if name not in left_out], rows, left_out)
    _leave_out_surplus(frame, [name for name in others if name not in left_out], target, rows, left_out)
    if len(left_out) == len(others):
        reasons = "".join(f" '{name}' is left out: {reason}." for name, reason in list(left_out.items())[:3])
        raise InputError(
            f"There is nothing to predict '{target}' from.{reasons} Add a column that varies, or check the separator."
        )
    features = tuple(name for name in others if name not in left_out)
    return Choice(target, features, {name: left_out[name] for name in others if name in left_out})


def _is_text(column: pd.Series) -> bool:
    return column.dtype.kind not in "fiuM"


def _words(name: str) -> str:
    return fold(re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[^_])_", " ", name))


def _is_constant(column: pd.Series) -> bool:
    return column.nunique() < 2 if _is_text(column) else not column.min() < column.max()


def _flaw(name: str, column: pd.Series) -> str | None:
    """Why the column is of no use, whatever the target."""
    if _is_constant(column):
        return "constant" if column.count() else "empty"
    if _is_text(column):
        levels, count = column.nunique(), column.count()
        if levels == count:
            return "identifier: different in every row"
        return f"too many levels ({levels:,})" if levels > min(_MOST_LEVELS, max(count / 2, 2)) else None
    if column.dtype.kind == "M":
        return None
    values = column.to_numpy(float)
    if (values[:100] % 1 > 0).any():
        return None
    is_named = _ROW_NUMBER.fullmatch(_words(name))
    if values[0] in (0, 1) and (is_named or len(values) >= 10) and (np.diff(values) == 1).all():
        return "row number"
    if is_named and len(values) >= 10 and name != "column 1" and column.is_monotonic_increasing and column.is_unique:
        return "row number"
    # A code with few values, such as a sex coded 1 or 2, can still serve as a number.
    is_code = _IDENTIFIER.fullmatch(_words(name)) and column.nunique() > 2
    return "identifier" if is_code else None


def _likeliest_target(frame: pd.DataFrame, flaws: Mapping[str, str]) -> str:
    """A column named like a target, or else the last quantity that most rows have."""
    numbers = [name for name in frame if frame[name].dtype.kind in "fiu" and flaws.get(name) != "empty"]
    if not numbers:
        raise InputError(
            "The table has no column of numbers, so there is nothing to predict. "
            "Check the separator, the decimal mark and the header row, or set a column's type to number."
        )
    sample = frame[numbers].iloc[:: -(-len(frame) // _SAMPLE_ROWS)]
    counts = frame[numbers].count()

    def rank(name: str) -> tuple[bool, ...]:
        words = re.findall(r"\w+", _words(name))
        is_place = bool({"latitude", "longitude", "lat", "lon", "long", "lng", "year"} & set(words))
        is_named = words[:1] == ["y"] or " ".join(words) in _TARGET_WORDS
        has_word = bool(set(words) & set(_TARGET_WORDS[2:]) or "target" in words)
        is_full = counts[name] >= _KEPT_SHARE * counts.max()
        return (
            name not in flaws,
            flaws.get(name) == "constant",
            is_full,
            is_named,
            has_word,
            not is_place,
            sample[name].nunique() > 2,
        )

    return max(reversed(numbers), key=rank)


def _check_target(frame: pd.DataFrame, target: str) -> None:
    if target not in frame or frame[target].dtype.kind not in "fiu":
        raise InputError(f"The table has no column of numbers named '{target}'. Choose another target.")
    column = frame[target]
    if column.count() < 2:
        raise InputError(f"Column '{target}' has a value in fewer than two rows. Choose another target.")
    if _is_constant(column):
        raise InputError(
            f"Column '{target}' is {column.max():g} in every row, so there is nothing to predict. Choose another target."
        )


def _leave_out_sparse(frame: pd.DataFrame, names: list[str], rows: np.ndarray, left_out: dict[str, str]) -> np.ndarray:
    """Takes columns, fullest first, while most rows stay complete. Returns those rows."""
    present = {name: frame[name].notna().to_numpy() & rows for name in names}
    counts = {name: np.count_nonzero(present[name]) for name in names}
    total = np.count_nonzero(rows)
    floor = max(_KEPT_SHARE * max(counts.values(), default=0), 2)
    for name in sorted(names, key=lambda name: -counts[name]):
        if np.count_nonzero(complete := rows & present[name]) >= floor:
            rows = complete
        else:
            left_out[name] = f"sparse: missing in {total - counts[name]:,} of {total:,} rows"
    return rows


def _leave_out_surplus(
    frame: pd.DataFrame, names: list[str], target: str, rows: np.ndarray, left_out: dict[str, str]
) -> None:
    """Takes numbers, then text with the fewest levels, while the rows and the limits leave room."""
    count = int(np.count_nonzero(rows))
    limit = min(MAX_FEATURES, MAX_CELLS // len(frame) - 1)
    kept = frame if rows.all() else frame[rows]
    sample = kept.iloc[:: -(-count // _SAMPLE_ROWS)]
    widths = {name: kept[name].nunique() - 1 if _is_text(kept[name]) else 1 for name in names}
    used = 0
    for name in sorted(names, key=lambda name: (_is_text(kept[name]), widths[name])):
        # Indicators overfit sooner than numbers, which need only leave the fit a degree of freedom.
        room = count // _ROWS_PER_FEATURE if _is_text(kept[name]) else count - 2
        if _is_constant(sample[name]) and _is_constant(kept[name]):
            left_out[name] = "constant in the rows that are used"
        elif used + widths[name] > limit:
            left_out[name] = f"past the limit of {limit} features"
        elif used and used + widths[name] > room:
            left_out[name] = "too few rows for more features"
        else:
            used += widths[name]
