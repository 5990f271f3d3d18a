"""Leaving out what is not data: malformed lines, remarks, and empty rows and columns."""

import re
from collections.abc import Collection, Iterator

import numpy as np

from linreg.errors import InputError
from linreg.reading.columns import cell_kind
from linreg.reading.grid import NO_ROWS, Grid, has_value
from linreg.reading.totals import PERHAPS_TOTAL
from linreg.words.names import counted, listed, match_key, numbered, tidy

_TAIL_ROWS = 60


def trim(grid: Grid, wanted: Collection[str]) -> None:
    """Removes such rows and columns from the grid. A column that is `wanted`, by `match_key`, stays even if empty."""
    is_used, empty = np.zeros(len(grid.columns[0].written), dtype=bool), []
    for at, cells in enumerate(grid.columns):
        if not (is_used.all() and has_value(cells.written[:1]).any()):  # the usual column needs no scan
            is_used |= (present := has_value(cells.written))
            if not present.any() and match_key(grid.header[at]) not in wanted:
                empty.append(at)
    empty_rows = int(np.count_nonzero(~is_used))
    for leave_out in (_remarks, _malformed):
        grid.notes += leave_out(grid, is_used)
    if not is_used.any():
        choice = f" This is the sheet {listed([grid.sheet])} of {listed(grid.sheets, 8)}."
        raise InputError(NO_ROWS + (choice if len(grid.sheets) > 1 else ""))
    if empty_rows:
        grid.notes.append(f"We left out {counted(empty_rows, 'empty row')}.")
    if empty:
        names = [tidy(grid.header[at]) for at in empty if grid.header[at].strip()]
        grid.notes.append(f"We left out {counted(len(empty), 'empty column')}{f' ({listed(names)})' if names else ''}.")
    for at in reversed(empty):
        del grid.header[at], grid.columns[at]
    if not is_used.all():
        grid.keep(is_used)


def _remarks(grid: Grid, is_used: np.ndarray) -> Iterator[str]:
    """Remarks at the end follow an empty row or a total, and have one cell of words each."""
    lone, remarks = [], []
    for row in reversed(np.flatnonzero(is_used)[-_TAIL_ROWS:].tolist()):
        first, *others = filter(str.strip, grid.row(row))
        if others or cell_kind(first) == "number":
            break
        lone.append(row)
        above = list(filter(str.strip, grid.row(row - 1))) if row else [""]
        is_set_apart = not above or (len(above) > 1 and re.search(PERHAPS_TOTAL, above[0]))
        if is_set_apart and len(grid.columns) > 1:
            remarks, example = lone.copy(), tidy(first)
    if remarks:
        is_used[remarks] = False
        yield f"We left out {counted(len(remarks), 'remark')} below the table, starting {listed([example])}."


def _malformed(grid: Grid, is_used: np.ndarray) -> Iterator[str]:
    width = len(grid.columns)
    malformed = [row for row, cells in grid.ragged.items() if len(cells) > width or (len(cells) == 1 and is_used[row])]
    is_used[malformed] = False
    if lines := sorted(grid.lines[row] for row in malformed):
        yield f"We left out {numbered('line', lines)}, because each row of the table should have {width} cells."
    if lines := sorted(grid.lines[row] for row in grid.ragged if is_used[row]):
        yield f"We found fewer than {width} cells on {numbered('line', lines)}, and counted the last ones as missing."
