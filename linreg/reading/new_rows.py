"""Reading that keeps every row in its place: a file of new rows to predict, or a frame of text."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from linreg.errors import InputError
from linreg.limits import check_shape
from linreg.reading.assemble import assemble, name_key
from linreg.reading.grid import NO_ROWS, STRINGS, Cells, Grid, has_value
from linreg.reading.lines import ONE_COLUMN
from linreg.reading.missing_codes import without_codes
from linreg.reading.read import NO_OVERRIDES, read_grid
from linreg.reading.source import Source, load
from linreg.reading.table import Conventions, DecimalMark, NewTable, ReadOptions, Table
from linreg.words.names import counted, match_key


def read_new_rows(source: Source, conventions: Conventions, options: ReadOptions = NO_OVERRIDES) -> NewTable:
    """Reads `source` by the `conventions` of another table, except where `options` say otherwise."""
    known = {name_key(column.name) for column in conventions.columns}
    names = {*known, *(match_key(column.name) for column in conventions.columns)}
    code_page = conventions.encoding if conventions.encoding not in (None, "utf_8", "utf_16") else None
    data = load(source)
    grid = read_grid(data, options, names, code_page or "cp1252")
    if not conventions.has_header and options.header_row is None and names.isdisjoint(map(match_key, grid.header)):
        has_commas = any(column.decimal == "," for column in conventions.columns)
        separator = options.separator or (conventions.separator if has_commas and grid.separator == "," else None)
        grid = read_grid(data, replace(options, header_row=0, separator=separator), names, code_page or "cp1252")
    width, is_used = len(grid.header), np.any([has_value(cells.written) for cells in grid.columns], axis=0)
    if not is_used.any():
        raise InputError(NO_ROWS)

    malformed = dict.fromkeys(np.flatnonzero(~is_used).tolist(), "The row is empty.")
    for row, cells in grid.ragged.items():
        malformed[row] = f"The row has {counted(len(cells), 'cell')} for {counted(width, 'column')}."
    overlong = {row: cells for row, cells in grid.ragged.items() if len(cells) > width}
    widest = max(map(len, overlong.values()), default=width)
    check_shape(len(is_used), widest)
    written = {at: cells.text().to_pandas() for at, cells in enumerate(grid.columns)}
    for at in range(width, widest):
        written[at] = pd.Series({row: cells[at] for row, cells in overlong.items() if at < len(cells)})
    if overlong:  # their cells may have shifted, so none is read
        is_overlong = np.isin(np.arange(len(is_used)), list(overlong))
        grid.columns = [Cells(pc.if_else(is_overlong, None, cells.written)) for cells in grid.columns]

    codes = conventions.missing_codes if options.missing_codes is None else options.missing_codes
    table = without_codes(assemble(grid, options, conventions), codes)
    marks = [column.decimal for column in table.conventions.columns if name_key(column.name) in known]
    marks = list(filter(None, marks)) or [column.decimal for column in conventions.columns]
    decimal: DecimalMark = "," if "," in marks and grid.separator else "."
    separator = next((mark for mark in (grid.separator, conventions.separator) if mark and mark != ONE_COLUMN), None)
    return NewTable(
        table=table,
        header=(*grid.header, *[""] * (widest - width)),
        cells=pd.DataFrame(written).fillna("").astype("str"),
        separator=separator if separator and grid.separator else {".": ",", ",": ";"}[decimal],
        decimal=decimal,
        malformed=dict(sorted(malformed.items())),
    )


def read_cells(frame: pd.DataFrame, conventions: Conventions | None = None) -> Table:
    """Reads a frame's columns of text as those of a file are read. Every row and column is kept, in order."""
    columns = [Cells(pa.chunked_array([pa.array(column.astype(STRINGS))])) for _, column in frame.items()]
    training = replace(conventions or Conventions(), separator=",")
    return assemble(Grid([str(name) for name in frame], columns, separator=","), NO_OVERRIDES, training)
