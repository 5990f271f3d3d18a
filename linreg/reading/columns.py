"""What one column is: numbers, durations, dates or text."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa

from linreg.reading import dates
from linreg.reading.grid import Cells, matches, narrowed, parse_each
from linreg.reading.numerals import (
    ALL_MAGNITUDES,
    COMMON_UNIT,
    MAGNITUDES,
    NumberStyle,
    find_style,
    match_number,
    parse_numbers,
)
from linreg.reading.table import ColumnConvention, ColumnType, DecimalMark, ReadOptions
from linreg.words.names import joined, match_key, tidy

# Such as #DIV/0!, #NAME? and #N/A, in any of a spreadsheet's languages.
_ERROR_VALUE = r"#(?-i:[^\sa-z]{3,12})[!?]|#n/[abd]|#n[av]|#getting_data|#{3,}|err:5\d\d"
_NO_VALUE = re.compile(rf"(?i)|n/a|n\.a\.?|<na>|-?nan|nat|null|\(null\)|\\n|\?+|[-–—]+|\*{{2,}}|\.+|…|{_ERROR_VALUE}")
# Among text the further ones can be categories: North America, a garage of type None, one star.
_MISSING = re.compile(rf"{_NO_VALUE.pattern}|na|none|nil|missing|\*|:")
_TIME = re.compile(f"{dates.DATE}|{dates.COMPACT_DATE}")


class Doubt(NamedTuple):
    """A column can be read in two ways."""

    option: str  # the field of ReadOptions that would settle it
    example: str


@dataclass
class Column:
    values: np.ndarray | pd.Categorical
    convention: ColumnConvention  # with no name yet
    remarks: list[str] = field(default_factory=list)  # sentences with {} where the columns' names go
    markers: set[str] = field(default_factory=set)  # that were read as missing
    unread: pd.Series | None = None
    doubt: Doubt | None = None
    guess: np.ndarray | None = None  # the likelier values, while a doubt keeps it as text

    def share_read(self) -> float:
        count = pd.notna(self.values).sum()
        return 1 if self.unread is None else count / (count + len(self.unread))

    def omits_words(self) -> bool:
        return self.convention.kind == "text" and any(re.search(_ERROR_VALUE, cell, re.I) for cell in self.markers)


def cell_kind(cell: str) -> str:
    """A cell by itself, with either mark: a "number", a "measure" such as 50kg, a "time", "text", or "" if missing."""
    cell = narrowed(tidy(cell))
    if _MISSING.fullmatch(cell):
        return ""
    if number := match_number(cell, ".") or match_number(cell, ","):
        if number["suffix"] in ("", *MAGNITUDES):
            return "number"
        if number["gap"] or re.fullmatch(COMMON_UNIT, number["suffix"]):
            return "measure"
    return "time" if _TIME.match(cell[:100]) or dates.DURATION.fullmatch(cell) else "text"


def read_column(cells: Cells, kind: ColumnType | None, mark: DecimalMark | None, options: ReadOptions) -> Column:
    """Reads the cells as `kind`. With no kind, it takes the first one that fits enough of them."""
    if kind == "text":
        return _text(cells)
    if kind == "date":
        return _dates(cells, options.day_first, bare_digits=True)
    column = _likeliest(cells, mark, options.day_first, kind == "number" or pa.types.is_floating(cells.written.type))
    if kind is not None or column.convention.kind != "number":
        return column
    values, codes = column.values, options.missing_codes
    values = np.where(np.isin(values, codes), np.nan, values) if codes else values
    if dates.look_like_dates(values):
        example = f"{np.nanmin(values):.0f}"
        if options.compact_dates is None and matches(cells.text(), f"^ *{example}{dates.NO_DECIMALS} *$").any():
            column.doubt = Doubt("compact_dates", example)
        elif options.compact_dates:
            return _dates(cells, options.day_first, bare_digits=True)
    return column


def read_like_training(
    cells: Cells, before: ColumnConvention, mark: DecimalMark | None, options: ReadOptions
) -> Column:
    """Reads the cells as the training table's column was read, except where they show that they differ."""
    if before.kind == "text":
        return _text(cells)
    if before.kind == "date":
        return _dates(cells, before.day_first if options.day_first is None else options.day_first, bare_digits=True)
    if before.is_duration and matches(cells.text(), ":").any():
        return _durations_like_training(cells, before)
    own = find_style(cells.sample().unstored_text(), mark or ".")
    letters = ALL_MAGNITUDES if before.has_magnitudes else own.magnitudes or MAGNITUDES
    magnitudes = {letter: power for letter, power in letters.items() if letter != own.unit or before.has_magnitudes}
    column = _numbers(cells, mark, NumberStyle(own.mark, before.unit, magnitudes))
    if before.is_percent or column.convention.is_percent:
        _match_percentages(column, cells, before, options.fractions)
    return replace(column, convention=replace(before, decimal=mark))


def _likeliest(cells: Cells, mark: DecimalMark | None, day_first: bool | None, is_number: bool) -> Column:
    sample = cells.sample()
    style = find_style(sample.unstored_text(), mark or ".")
    attempts: list[tuple[Callable[[Cells], Column], float]]
    attempts = [(lambda cells: _numbers(cells, mark, style), 0.5), (_durations, 0.5)]
    if not is_number and not dates.are_fiscal_years(sample.text()):
        attempts.append((lambda cells: _dates(cells, day_first), 0.8))  # many times such as 10.11.00 pass for dates
    for read, share in attempts:
        is_promising = sample is cells or read(sample).share_read() > share / 2  # spares long text a full attempt
        if is_promising and (column := read(cells)).share_read() > share:
            return column
    return _numbers(cells, mark, style) if is_number else _text(cells)


def _match_percentages(column: Column, cells: Cells, before: ColumnConvention, fractions: bool | None) -> None:
    """Where only one table has % signs, the other may write 12.5% as 12.5, or as the 0.125 that a workbook stores."""
    has_sign, trained_with_signs = matches(cells.text(), "[%％]"), before.is_percent
    differs = (has_sign != trained_with_signs) & (abs(column.values) > 0)
    if fractions:
        column.values[differs] = np.round(column.values[differs] * (100 if trained_with_signs else 0.01), 14)
    largest_fraction = max(1, 2 * max(map(abs, before.extent or [0])) / 100)  # a growth of 150% is 1.5
    could_be_fractions = cells.stored is not None or not (abs(column.values[differs]) > largest_fraction).any()
    if fractions is None and differs.any() and (could_be_fractions or not trained_with_signs):
        column.doubt = Doubt("fractions", cells.rows(differs).first())


def _durations_like_training(cells: Cells, before: ColumnConvention) -> Column:
    """If the training column is in seconds, its range decides whether a new 5:30 starts with hours or minutes."""
    column = _durations(cells, before.unit)
    if before.extent and before.unit != dates.duration_unit(cells.text()) == dates.HOURS_OR_MINUTES:
        low, high = before.extent
        if np.fmin.reduce(column.values) < low and np.fmax.reduce(60 * column.values) <= high:
            column.values, column.remarks = 60 * column.values, ["We read times such as 1:30 as 5400 seconds in {}."]
    return column


def _numbers(cells: Cells, mark: DecimalMark | None, style: NumberStyle) -> Column:
    seen: set[str] = set()
    values = cells.read(lambda text: parse_numbers(text, style, seen), "float64")
    remarks = []
    if letters := sorted(seen & style.magnitudes.keys() - {style.unit}):
        plain = _numbers(cells, mark, style._replace(magnitudes={}))
        is_plain = pd.notna(plain.values)
        multiplied = abs(values[np.isfinite(values) & ~is_plain])
        if 0 < 20 * len(multiplied) <= is_plain.sum() and multiplied.min() / 10 > abs(values[is_plain]).max():
            return plain  # rare and far too large, as 150k is among years
        meanings = [f"{letter} as {float('1' + style.magnitudes[letter]):,.0f}" for letter in letters]
        remarks.append(f"We read {joined(meanings)} in {{}}.")
    if "()" in seen:
        remarks.append("We read numbers in brackets as negative in {}.")
    if passed_over := [f"'{sign}'" for sign in sorted(seen - {*letters, "()"})]:
        remarks.append(f"We read the numbers in {{}} without {' or '.join(passed_over)}.")
    how = ColumnConvention("", "number", mark, unit=style.unit, is_percent="%" in seen, has_magnitudes=bool(letters))
    return _with_unread(Column(values, how, remarks), cells)


def _durations(cells: Cells, given_unit: str | None = None) -> Column:
    unit = given_unit or dates.duration_unit(cells.text())
    values = parse_each(cells.text(), lambda cell: dates.parse_duration(narrowed(cell), unit))
    if cells.stored is not None and cells.stored.dtype.kind == "m" and unit == dates.SECONDS:
        values = np.where(np.isnat(cells.stored), values, cells.stored / np.timedelta64(1, "s"))
    reading = "1:30:00 as 5400 seconds, and 1:30 as 90," if unit == dates.SECONDS else "1:30 as 1.5"
    convention = ColumnConvention("", "number", unit=unit, is_duration=True)
    return _with_unread(Column(values, convention, [f"We read times such as {reading} in {{}}."]), cells)


def _dates(cells: Cells, day_first: bool | None, bare_digits: bool = False) -> Column:
    """Reads the cells as dates. If they show their own order of day and month, that overrules `day_first`."""
    remarks: list[str] = []
    by_day, by_month = cells.read(lambda text: dates.parse_dates(text, bare_digits, remarks), dates.DATE_TYPE)
    differ = (by_day != by_month) & ~(np.isnat(by_day) & np.isnat(by_month))
    if lead := np.isnat(by_month).sum() - np.isnat(by_day).sum():
        day_first = bool(lead > 0)
    values = by_day if day_first else by_month
    column = _with_unread(Column(values, ColumnConvention("", "date", day_first=day_first), remarks), cells)
    if differ.any() and day_first is None:
        column.doubt = Doubt("day_first", cells.rows(differ).first())
    elif differ.any():
        remarks.insert(0, f"We read the {'day' if day_first else 'month'} first in the dates of {{}}.")
    return column


def _with_unread(column: Column, cells: Cells) -> Column:
    """Accounts for each cell that gave no finite value: it is empty, a missing marker, or unread."""
    failed = ~np.isfinite(column.values)
    if np.count_nonzero(failed) > cells.written.null_count:
        column.values[failed] = None
        text = pd.Series(cells.rows(failed).text().fill_null(""), np.flatnonzero(failed), dtype="str")
        column.markers = {cell for cell in text.unique().tolist() if _MISSING.fullmatch(cell.strip())}
        unread = text[~text.isin(column.markers)]
        column.unread = unread if len(unread) else None
    return column


def _text(cells: Cells) -> Column:
    """Categories in alphabetical order, each under the first spelling that the column gives it."""
    encoded = cells.text().fill_null("").combine_chunks().dictionary_encode()
    is_missing = matches(encoded.dictionary, rf"^[\s\pZ]*({_NO_VALUE.pattern})[\s\pZ]*$")
    spellings = pd.Index(map(tidy, encoded.dictionary.filter(~is_missing).to_pylist()), dtype="str")
    ranks, _ = pd.Index(map(match_key, spellings.tolist()), dtype="str").factorize(sort=True)
    categories = spellings[np.unique(ranks, return_index=True)[1]]
    codes = np.full(len(is_missing), -1, np.int32)
    codes[~is_missing] = ranks
    values = pd.Categorical.from_codes(codes[encoded.indices.to_numpy()], categories)
    markers = set(encoded.dictionary.filter(is_missing).to_pylist())
    column = Column(values, ColumnConvention("", "text"), markers=markers)
    if len(categories) < len(spellings):
        column.remarks.append("We merged categories that differ only in capitals or spaces in {}.")
    return column
