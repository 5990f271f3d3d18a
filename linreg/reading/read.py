"""The ways in: reading a table to fit, a file of new rows to predict, or a frame of text."""

import codecs
import re
from collections.abc import Collection
from dataclasses import replace
from numbers import Real
from typing import get_args

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from linreg.errors import InputError
from linreg.limits import check_shape
from linreg.reading.assemble import assemble, name_key
from linreg.reading.delimited import ONE_COLUMN, read_delimited
from linreg.reading.grid import NO_ROWS, STRINGS, Cells, Grid, has_value
from linreg.reading.missing_codes import asking_about_codes, without_codes
from linreg.reading.parquet import read_parquet
from linreg.reading.source import Source, load, unpacked
from linreg.reading.table import ColumnType, Conventions, DecimalMark, NewTable, ReadOptions, Table
from linreg.reading.totals import ends_in_unlabelled_total, find_totals
from linreg.reading.trim import trim
from linreg.reading.workbook import read_workbook
from linreg.words.names import counted, listed, match_key

_NO_OVERRIDES = ReadOptions()
_NOT_TABLES = {
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*": "an image",
    rb"%PDF-": "a PDF document",
    rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd|.{257}ustar[ \0]": "an archive to unpack first",
    rb"(?i)(\xef\xbb\xbf)?\s*<(!doctype|\?xml|html|svg)\b": "a web page or XML",
    rb'(\xef\xbb\xbf)?\s*(\[\s*)?(\{\s*"|\[\s*\[)': "JSON",
}


def read_table(source: Source, options: ReadOptions = _NO_OVERRIDES) -> Table:
    """Reads text, a workbook or Parquet, from a path, bytes or an open binary file. Any failure is an `InputError`."""
    grid = _read_grid(load(source), options)
    trim(grid, {match_key(name) for name, _ in options.types})
    table = _without_totals(grid, options)
    table = asking_about_codes(table) if options.missing_codes is None else without_codes(table, options.missing_codes)
    return _with_extents(table)


def read_new_rows(source: Source, conventions: Conventions, options: ReadOptions = _NO_OVERRIDES) -> NewTable:
    """Reads `source` by the `conventions` of another table, except where `options` say otherwise."""
    known = {name_key(column.name) for column in conventions.columns}
    names = {*known, *(match_key(column.name) for column in conventions.columns)}
    code_page = conventions.encoding if conventions.encoding not in (None, "utf_8", "utf_16") else None
    data = load(source)
    grid = _read_grid(data, options, names, code_page or "cp1252")
    if not conventions.has_header and options.header_row is None and names.isdisjoint(map(match_key, grid.header)):
        has_commas = any(column.decimal == "," for column in conventions.columns)
        separator = options.separator or (conventions.separator if has_commas and grid.separator == "," else None)
        grid = _read_grid(data, replace(options, header_row=0, separator=separator), names, code_page or "cp1252")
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
    return assemble(Grid([str(name) for name in frame], columns, separator=","), _NO_OVERRIDES, training)


def _without_totals(grid: Grid, options: ReadOptions) -> Table:
    """A total is known by its numbers, so the columns are read first, and read again if a row has to go."""
    table = assemble(grid, options)
    if totals := find_totals(grid, table):
        grid.keep(~np.isin(np.arange(len(table.frame)), list(totals)))
        labels = list(dict.fromkeys(totals.values()))
        grid.notes.append(f"We left out {counted(len(totals), 'row')} of totals: {listed(labels)}.")
        return replace(assemble(grid, options), omits_words=True)
    if ends_in_unlabelled_total(grid, table):
        note = "The last row looks like a total, but has no label, so it was kept. If it is a total, delete it."
        return replace(table, notes=(note, *table.notes))
    return table


def _with_extents(table: Table) -> Table:
    """The range of each column of numbers helps to tell how a file of new rows writes them."""
    columns = []
    for how in table.conventions.columns:
        values = table.frame[how.name].to_numpy() if how.kind == "number" else [np.nan]
        low, high = float(np.fmin.reduce(values)), float(np.fmax.reduce(values))
        columns.append(replace(how, extent=(low, high) if low <= high else None))
    return replace(table, conventions=replace(table.conventions, columns=tuple(columns)))


def _read_grid(data: bytes, options: ReadOptions, known: Collection[str] = (), code_page: str = "cp1252") -> Grid:
    _check_options(options)
    notes: list[str] = []
    data = unpacked(data, notes)
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        grid = read_workbook(data, options, known)
    elif re.match(rb"PAR[1E][\x00-\x08\x15]", data):
        grid = read_parquet(data)
    else:
        for signature, kind in _NOT_TABLES.items():
            if re.match(signature, data[:1000], re.DOTALL):
                raise InputError(f"The file is {kind}, not a table. Use CSV, Excel or Parquet, or paste the cells.")
        grid = read_delimited(data, options, known, code_page)
    grid.notes = notes + grid.notes
    return grid


def _check_options(options: ReadOptions) -> None:
    try:
        codecs.lookup(options.encoding or "utf-8")
    except (LookupError, ValueError):
        raise InputError(f"'{options.encoding}' is not an encoding. Try utf-8, cp1250 or shift_jis.") from None
    separator = options.separator
    if separator is not None and (len(separator) != 1 or not separator.isascii() or separator in '"\r\n\0'):
        raise InputError(f"{separator!r} cannot be the separator. Give one plain character, such as , or ; or a tab.")
    if options.decimal not in (None, ".", ","):
        raise InputError(f"{options.decimal!r} cannot be the decimal mark. Choose a point or a comma.")
    if options.header_row is not None and not (isinstance(options.header_row, int) and options.header_row >= 0):
        raise InputError(f"{options.header_row!r} cannot be the header row. Count from 1, or give 0 for no header.")
    codes = options.missing_codes
    if not (codes is None or (isinstance(codes, tuple | list) and all(isinstance(code, Real) for code in codes))):
        raise InputError(f"{codes!r} cannot be the missing-value codes. Give a tuple of numbers, such as (-999,).")
    for name, kind in options.types:
        if kind not in get_args(ColumnType):
            raise InputError(f"{kind!r} is not a type for the column '{name}'. Choose number, text or date.")
