"""Rows of totals, which sum up a table's data and are not part of it."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial

import numpy as np
import pandas as pd
import pyarrow as pa

from linreg.arrays import Floats
from linreg.reading.columns import cell_kind
from linreg.reading.grid import Grid, matches
from linreg.reading.table import Table
from linreg.words.names import tidy

_SUM = "totals?|totale|totaal|sum|summe|somme|suma|gesamt|gesamtsumme|итого|合计|总计|合計"
_TOTAL = f"(?i)(grand|sub)?[ -]?({_SUM}):?"
# These may also name an example: the film Total Recall, a rating of Average.
PERHAPS_TOTAL = rf"(?i)\b(grand|sub)?({_SUM}|average|avg|mean|overall|all)\b"
_PERHAPS_SUM = rf"(?i)(^|\PL)(grand|sub)?({_SUM})(\PL|$)|^(overall|all( \pL+)?)$"  # in Arrow's syntax
_OF_A_GROUP = re.compile(r"(?i)(.+?)[ -]?total:?")  # North Total or Subtotal, which is hardly a firm's name
_TOLERANCE = 0.01  # published totals are often sums of figures that were rounded afterwards
_MANY_ROWS = 4  # a sum of fewer may be chance, as the rank 3 is the sum of the ranks 1 and 2
_MOST_WEIGHTS = 3  # columns by which a mean may be weighted; each takes a pass over the table


def find_totals(grid: Grid, table: Table) -> dict[int, str]:
    """By row, the label of each total. `table` is the grid as it reads with its totals still in it."""
    last, others = _last_labels(grid), _labels_of_sums(table)
    end = len(table.frame) - len(last)
    totals = {row: text for row, text in last.items() if re.fullmatch(_TOTAL, text) or _sums_up(table, row, end)}
    while others and (found := _labelled_sums(table, others, list(totals))):  # subtotals, then their totals
        totals |= found
    return dict(sorted(totals.items()))


def ends_in_unlabelled_total(grid: Grid, table: Table) -> bool:
    last = len(table.frame) - 1
    return last > 2 and not grid.row(last)[0].strip() and _sums_up(table, last, last)


def _numbers(table: Table) -> pd.DataFrame:
    return table.frame_with_guesses.select_dtypes("number")


def _last_labels(grid: Grid) -> dict[int, str]:
    """The last rows in which every word could label a total, and is not one category among others."""
    labels = {}
    for row in range(len(grid.columns[0].written) - 1, 0, -1)[:5]:
        words = {at: tidy(cell) for at, cell in enumerate(grid.row(row)) if cell_kind(cell) == "text"}
        if not words or not all(re.search(PERHAPS_TOTAL, word) for word in words.values()):
            break
        at, label = min(words.items())
        if label in grid.columns[at].text()[:row].unique().to_pylist():
            break
        labels[row] = label
    return labels


def _sums_up(table: Table, row: int, end: int) -> bool:
    """Whether most of the row's numbers are the sum or the mean of their column's rows before `end`."""
    above, own = _numbers(table).iloc[:end], _numbers(table).iloc[row]
    with np.errstate(all="ignore"):
        return bool(2 * (_is_close(above.sum(), own) | _is_close(above.mean(), own)).sum() > own.count())


def _labels_of_sums(table: Table) -> dict[int, str]:
    """By row, a cell such as 'North Total'. It is one of a column's categories, or unread among its numbers."""
    labels: dict[int, str] = {}
    unread = (cells.astype("category") for cells in table.unread.values())
    for cells in (*(column for _, column in table.frame.items() if column.dtype == "category"), *unread):
        is_label = matches(pa.array(cells.cat.categories, pa.string()), _PERHAPS_SUM)
        if is_label.any():
            labels |= cells[cells.isin(cells.cat.categories[is_label])].to_dict()
    return dict(sorted(labels.items()))


def _labelled_sums(table: Table, labels: dict[int, str], totals: list[int]) -> dict[int, str]:
    """The labelled rows that hold the sums of other rows, leaving aside the `totals` that are already known."""
    rows = np.setdiff1d(list(labels), totals).astype(int)
    groups = [named[1] if (named := _OF_A_GROUP.fullmatch(labels[row])) else "" for row in rows]
    numbers = _numbers(table)
    own, is_sum = numbers.iloc[rows].to_numpy(), np.zeros(len(rows), dtype=bool)
    with np.errstate(all="ignore"):
        for summed in _ways_to_sum(table, rows, groups, totals):
            sums, counts = summed(numbers), summed(numbers.notna())
            adds_up = np.where(counts > 1, _is_close(sums, own), sums == own) & (own != 0)
            agrees = adds_up | _is_close(sums / counts, own)  # a year or a price is not added up
            for at in np.flatnonzero(adds_up.any(axis=0))[:_MOST_WEIGHTS]:  # income per head is weighted by population
                weighted = summed(numbers.mul(numbers.iloc[:, at], axis=0)) / sums[:, [at]]
                agrees |= adds_up[:, [at]] & _is_close(weighted, own)
            breaks_a_tie = (np.array(groups) != "") | (adds_up & (counts >= _MANY_ROWS)).any(axis=1)
            votes = 2 * agrees.sum(axis=1) + breaks_a_tie
            is_sum |= adds_up.any(axis=1) & (votes > (abs(own) > 0).sum(axis=1))
    # A label that many rows share may hold a sum by chance, so it counts only if most of those rows do.
    shares = pd.Series(is_sum).groupby([labels[row] for row in rows]).transform("mean").to_numpy()
    return {int(row): labels[row] for row in rows[is_sum & (shares > 0.5)]}


def _ways_to_sum(
    table: Table, rows: np.ndarray, groups: list[str], totals: list[int]
) -> Iterator[Callable[[pd.DataFrame], Floats]]:
    """The ways in which these labelled rows may sum up others. Each gives a frame's sums for every such row."""

    def by_group(keys: np.ndarray, wanted: Iterable[object], numbers: pd.DataFrame) -> Floats:
        return numbers.groupby(keys).sum().reindex(wanted).to_numpy(float)

    def of_all_others(numbers: pd.DataFrame) -> Floats:
        return by_group(numbers.index.isin(totals), [False], numbers) - numbers.iloc[rows].fillna(0).to_numpy(float)

    blocks, places = np.searchsorted(rows, table.frame.index), np.arange(len(rows))
    blocks[[*rows, *totals]] = -1
    yield partial(by_group, blocks, places)  # the rows back to the previous label
    yield partial(by_group, blocks, places + 1)  # the rows on to the next label
    yield of_all_others
    for _, categories in table.frame.select_dtypes("category").items() if any(groups) else []:
        yield partial(by_group, categories.to_numpy(), groups)  # for 'North Total', the rows that say 'North'


def _is_close(found: np.ndarray, stated: np.ndarray) -> np.ndarray:
    return abs(found - stated) < _TOLERANCE * abs(stated)
