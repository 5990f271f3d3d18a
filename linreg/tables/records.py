"""Splitting text into cells: the first rows with `csv`, the body with Arrow, and malformed lines by number."""

import csv
import io
from collections.abc import Iterator, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.csv as arrow_csv

from linreg.errors import InputError
from linreg.tables.layout import Row, filled
from linreg.tables.names import numbered
from linreg.tables.size import check_shape

_MOST_RAGGED = 200_000  # each is handled in Python
_BLOCK_BYTES = 4 * 1024**2


def records(text: bytes, separator: str, strict: bool = False) -> Iterator[tuple[int, Row]]:
    """Each row with the line that it starts on. `strict` refuses a stray quotation mark that swallows lines."""
    reader = csv.reader(io.TextIOWrapper(io.BytesIO(text), "utf-8", newline=""), delimiter=separator, strict=strict)
    while True:
        line = reader.line_num + 1
        try:
            yield line, next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            if reader.line_num > line:
                raise InputError(
                    f"Line {line} opens a quotation mark that is not closed. Close or remove it."
                ) from None
            if not strict:
                raise InputError(f"Line {line} has a cell that is too long. Check the separator.") from error
            yield line, []


def read_body(text: bytes, separator: str, first_line: int, width: int) -> tuple[list[pa.ChunkedArray], list[str]]:
    """The columns from `first_line` down, and notes on the lines that do not have `width` cells."""
    start = 0
    for _ in range(first_line - 1):
        start = text.find(b"\n", start) + 1 or len(text)
    line_count = _count_lines(text, start)
    check_shape(line_count, width)
    if not line_count:
        return [pa.chunked_array([], pa.string())] * width, []

    ragged: dict[int, str] = {}
    try:
        table = _parse(memoryview(text)[start:], separator, width, b'"' in text, ragged)
    except pa.ArrowInvalid as error:
        _record_lines(text, separator, first_line)  # names an unclosed quotation mark, if that is the cause
        raise InputError(
            f"The rows from line {first_line + min(ragged, default=0)} on do not split into {width} cells each. "
            "Check the separator and the header row."
        ) from error

    lines: Sequence[int] = range(first_line, first_line + line_count)
    notes = []
    if table.num_rows + len(ragged) < line_count:
        lines = _record_lines(text, separator, first_line)
        joined = [lines[row] for row in np.flatnonzero(np.diff([*lines, first_line + line_count]) > 1)]
        notes.append(f"Quoted text runs on from {numbered('line', joined)}, and was read as one cell.")
    if ragged:
        table, ragged_notes = _mend(table, ragged, separator, lines)
        notes += ragged_notes
    return table.columns, notes


def _count_lines(text: bytes, start: int) -> int:
    view = np.frombuffer(text, np.uint8)[start:]  # NumPy counts several times faster than bytes.count
    blocks = (view[at : at + 2**18] for at in range(0, len(view), 2**18))
    return int(sum(np.count_nonzero(block == 10) for block in blocks) + (len(view) > 0 and view[-1] != 10))


def _record_lines(text: bytes, separator: str, first_line: int) -> list[int]:
    return [line for line, _ in records(text, separator, strict=True) if line >= first_line]


def _parse(body: memoryview, separator: str, width: int, is_quoted: bool, ragged: dict[int, str]) -> pa.Table:
    """Every cell as text. Rows of another width go into `ragged`, by their position among the rows."""

    def set_aside(row: arrow_csv.InvalidRow) -> str:
        ragged[row.number - 1] = row.text
        return "skip" if len(ragged) < _MOST_RAGGED else "error"

    names = [str(position) for position in range(width)]

    def parse(threaded: bool) -> pa.Table:
        return arrow_csv.read_csv(
            pa.BufferReader(pa.py_buffer(body)),
            arrow_csv.ReadOptions(column_names=names, use_threads=threaded, block_size=_BLOCK_BYTES),
            arrow_csv.ParseOptions(
                delimiter=separator,
                newlines_in_values=is_quoted,
                ignore_empty_lines=False,
                invalid_row_handler=None if threaded else set_aside,
            ),
            arrow_csv.ConvertOptions(
                column_types=dict.fromkeys(names, pa.string()),
                null_values=[""],
                strings_can_be_null=True,
                check_utf8=False,
            ),
        )

    try:
        return parse(threaded=True)
    except pa.ArrowInvalid:
        return parse(threaded=False)  # only a single thread knows a row's number


def _mend(table: pa.Table, ragged: dict[int, str], separator: str, lines: Sequence[int]) -> tuple[pa.Table, list[str]]:
    """Puts short rows back in their places, padded. Rows with cells to spare, and lone remarks, stay out."""
    width = table.num_columns
    mended: dict[int, Row] = {}
    short, malformed = [], []
    for position, text in ragged.items():
        row = next(csv.reader([text[: csv.field_size_limit()]], delimiter=separator), [])
        if filled(row[width:]) or len(row) == filled(row) == 1:
            malformed.append(lines[position])
            continue
        mended[position] = (row + [""] * width)[:width]
        if len(row) < width and filled(row):
            short.append(lines[position])
    if mended:
        extra = [
            pa.array([cell or None for cell in cells], pa.string()) for cells in zip(*mended.values(), strict=True)
        ]
        regular = np.delete(np.arange(table.num_rows + len(ragged)), list(ragged))
        order = np.argsort(np.concatenate([regular, list(mended)]), kind="stable")
        table = pa.concat_tables([table, pa.table(extra, names=table.column_names)]).take(order)
    notes = {
        f"Left out {numbered('line', malformed)}, for not having the table's {width} cells.": malformed,
        f"Found fewer than {width} cells on {numbered('line', short)}, and counted the last ones as missing.": short,
    }
    return table, [note for note, found in notes.items() if found]
