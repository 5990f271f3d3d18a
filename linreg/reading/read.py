"""Reading a table from a file of any supported kind, told from its content."""

import codecs
import re
from collections.abc import Collection
from dataclasses import replace
from numbers import Real
from typing import get_args

import numpy as np

from linreg.errors import InputError
from linreg.reading.assemble import assemble
from linreg.reading.delimited import read_delimited
from linreg.reading.grid import Grid
from linreg.reading.missing_codes import asking_about_codes, without_codes
from linreg.reading.parquet import read_parquet
from linreg.reading.source import Source, load, unpacked
from linreg.reading.table import ColumnType, ReadOptions, Table
from linreg.reading.totals import ends_in_unlabelled_total, find_totals
from linreg.reading.trim import trim
from linreg.reading.workbook import read_workbook
from linreg.words.names import counted, listed, match_key

NO_OVERRIDES = ReadOptions()
_NOT_TABLES = {
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*": "an image",
    rb"%PDF-": "a PDF document",
    rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd|.{257}ustar[ \0]": "an archive to unpack first",
    rb"(?i)(\xef\xbb\xbf)?\s*<(!doctype|\?xml|html|svg)\b": "a web page or XML",
    rb'(\xef\xbb\xbf)?\s*(\[\s*)?(\{\s*"|\[\s*\[)': "JSON",
}


def read_table(source: Source, options: ReadOptions = NO_OVERRIDES) -> Table:
    """Reads text, a workbook or Parquet, from a path, bytes or an open binary file. Any failure is an `InputError`."""
    grid = read_grid(load(source), options)
    trim(grid, {match_key(name) for name, _ in options.types})
    table = _without_totals(grid, options)
    table = asking_about_codes(table) if options.missing_codes is None else without_codes(table, options.missing_codes)
    return _with_extents(table)


def _without_totals(grid: Grid, options: ReadOptions) -> Table:
    """A total is known by its numbers, so the columns are read first, and read again if a row has to go."""
    table = assemble(grid, options)
    if totals := find_totals(grid, table):
        grid.keep(~np.isin(np.arange(len(table.frame)), list(totals)))
        labels = list(dict.fromkeys(totals.values()))
        grid.notes.append(f"Left out {counted(len(totals), 'row')} of totals: {listed(labels)}.")
        return assemble(grid, options)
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


def read_grid(data: bytes, options: ReadOptions, known: Collection[str] = (), code_page: str = "cp1252") -> Grid:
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
