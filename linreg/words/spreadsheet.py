"""Columns as a CSV file that is safe to open in a spreadsheet."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

_SIGN = r"[=+\-@＝＋－＠]"
_FORMULA = rf"^[\s\p{{Z}}]*{_SIGN}|^[\t\r]"
# Such as -1.234,50 or -$5 or -3 °C: with no second operator, bracket or cell address, it can call nothing.
_SIGNED_NUMBER = r"^ *[-+]([\d.,'\p{Zs}\p{Sc}]*\d[\d.,'\p{Zs}\p{Sc}]*([eE][-+]?\d+)?[%°\pL]{0,4})? *$"
_TEXT = pa.large_string()


def write_csv(header: Sequence[str], columns: Sequence[object], separator: str = ",", decimal: str = ".") -> bytes:
    """UTF-8 with the mark that Excel looks for. Numbers keep every digit, and gaps are empty."""
    cells = [_cells(pd.Series(column, copy=False), separator, decimal) for column in columns]
    lines = pc.binary_join_element_wise(*cells, pa.scalar(separator, _TEXT))
    first = separator.join(_text(pa.array(header, _TEXT), separator).to_pylist())
    body = pc.binary_join(pa.LargeListArray.from_arrays([0, len(lines)], lines), pa.scalar("\n", _TEXT))[0]
    return b"".join([f"\ufeff{first}\n".encode(), body.as_buffer(), b"\n"])


def _cells(column: pd.Series, separator: str, decimal: str) -> pa.Array:
    if column.dtype.kind not in "fiu":
        return _text(_strings(column).fill_null(""), separator)
    values = column.to_numpy()
    numbers = pa.array(values, mask=~np.isfinite(values)).cast(_TEXT).fill_null("")
    if decimal == ".":
        return numbers
    return _quoted(pc.replace_substring(numbers, ".", decimal), separator)


def _strings(column: pd.Series) -> pa.Array:
    strings = pa.array(column.astype("string[pyarrow]"), _TEXT, from_pandas=True)
    return strings.combine_chunks() if isinstance(strings, pa.ChunkedArray) else strings


def _text(cells: pa.Array, separator: str) -> pa.Array:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    suspect = pc.match_substring_regex(cells, _FORMULA)
    if suspect.true_count:
        is_formula = pc.and_not(suspect, pc.match_substring_regex(cells, _SIGNED_NUMBER))
        cells = pc.if_else(is_formula, pc.utf8_replace_slice(cells, 0, 0, "'"), cells)
    return _quoted(cells, separator)


def _quoted(cells: pa.Array, separator: str) -> pa.Array:
    """Quotes the cells that need it, and those from which another separator would split off a formula."""
    needs_quotes = pc.match_substring_regex(cells, rf'["\r\n\x{ord(separator):02x}]|[,;\t]\s*{_SIGN}')
    if not needs_quotes.true_count:
        return cells
    quote, nothing = pa.scalar('"', _TEXT), pa.scalar("", _TEXT)
    wrapped = pc.binary_join_element_wise(quote, pc.replace_substring(cells, '"', '""'), quote, nothing)
    return pc.if_else(needs_quotes, wrapped, cells)
