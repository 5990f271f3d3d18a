"""Text with separators: CSV, TSV, columns lined up with spaces, and pasted cells. Lines are numbered from 1."""

import codecs
import contextlib
import csv
import io
import re
from collections.abc import Collection, Iterator
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.csv as arrow_csv
from charset_normalizer import from_bytes

from linreg.errors import InputError
from linreg.limits import LONGEST_LINE, MAX_COLUMNS, check_shape
from linreg.reading.columns import cell_kind
from linreg.reading.grid import NO_ROWS, ROW_NAME, Cells, Grid, Row, filled, has_value
from linreg.reading.header import TableStart, count_known, find_table_start, usual_width, without_comment_sign
from linreg.reading.table import ReadOptions
from linreg.words.names import counted, numbered

_MOST_RAGGED_CELLS = 5_000_000  # each is handled in Python
_SEPARATOR_NAMES = {";": "semicolons", "\t": "tabs", " ": "runs of spaces", "|": "vertical bars"}
_ENCODING_NOTES = {
    "utf_16": "We read the text as UTF-16.",
    "cp1252": "We read the text as Windows-1252. If names look garbled, the file has another encoding: choose it.",
}
ONE_COLUMN = "\x1f"  # a separator that no text holds
_SEPARATOR = re.compile("[,;|\t]")
_HEAD_BYTES, _HEAD_LINES = 2**19, 400


def read_delimited(data: bytes, options: ReadOptions, known: Collection[str], code_page: str) -> Grid:
    """Text that is not Unicode is taken to be in `code_page`."""
    written, encoding = _to_utf8(data, [options.encoding] if options.encoding else ["utf_8", "utf_16", code_page])
    notes = [_ENCODING_NOTES[encoding]] if encoding in _ENCODING_NOTES and not options.encoding else []
    separator = options.separator or _find_separator(_lines_from(written, options.header_row or 1), known)
    if not options.separator and separator in _SEPARATOR_NAMES:
        notes.append(f"We split the columns at {_SEPARATOR_NAMES[separator]}.")
    text = _without_padding(written, separator)
    start = find_table_start(_records(text, separator), options.header_row, known)
    grid = Grid([], [], notes + start.notes, start.names is not None, separator, encoding)
    grid.header = _names(start, _lines_from(written, start.header_line)[0], separator, known, grid.notes)
    _fill(grid, text, separator, start)
    return grid


def _to_utf8(data: bytes, encodings: list[str]) -> tuple[bytes, str]:
    allowed = [codecs.lookup(encoding).name.removesuffix("-sig") for encoding in encodings]
    # A table is no prose. Shown one character of it, the detector judges only whether the bytes decode.
    match = from_bytes(data, 1, chunk_size=1, threshold=100, cp_isolation=allowed, preemptive_behaviour=False).best()
    if match is None or b"\0" in (text := data if match.encoding == "utf_8" else match.output()):
        named = encodings[0] if len(encodings) == 1 else "UTF-8, UTF-16 or Windows-1252"
        raise InputError(f"The file is not text in {named}. Name its encoding, or save it as CSV UTF-8 or Excel.")
    return text.removeprefix(codecs.BOM_UTF8), match.encoding


def _names(start: TableStart, line: str, separator: str, known: Collection[str], notes: list[str]) -> Row:
    """A name for each column. `line` is the header as written. Adds to `notes`."""
    rows, width = start.first_rows, usual_width(start.first_rows)
    names = without_comment_sign(start.names or [""] * width, width)
    if separator == " " and rows and len(names) > max(map(len, rows)):  # the names themselves hold spaces
        names = re.split(r"\s{2,}|\t", line.strip())
        if len(names) != width:
            notes.append(f"The header's words do not match the {width} columns, which are numbered. Quote each name.")
            return [""] * width
    if 2 * sum(1 for row in rows if filled(row[len(names) :])) > len(rows):
        if (not known or ROW_NAME in known) and _has_row_names(rows, len(names), line, separator):
            notes.append("The header is one name short, so the first column was read as row names.")
            return [ROW_NAME, *names]
        if not known:
            raise InputError(
                f"The header on line {start.header_line} has {counted(len(names), 'name')}, but most rows have more "
                "cells. Name every column, put quotation marks around numbers such as 1,5, or check the separator."
            )
    last_named = max((position for position, name in enumerate(names, 1) if name.strip()), default=1)
    return names[: max(width, last_named)]


def _has_row_names(rows: list[Row], names: int, line: str, separator: str) -> bool:
    """Whether each row starts with a name that has no header, as R writes: quoted, or words, or 1, 2, 3."""
    firsts = [row[0] for row in rows]
    if any(len(row) != names + 1 for row in rows) or len(set(firsts)) < len(rows):
        return False
    is_count = separator != "," and firsts == [str(number + 1) for number in range(len(rows))]
    return line.startswith('"') or is_count or "number" not in map(cell_kind, firsts)


def _fill(grid: Grid, text: bytes, separator: str, start: TableStart) -> None:
    """Gives the grid its columns, its lines and its ragged rows."""
    body, named = pa.py_buffer(text).slice(_line_start(text, start.body_line)), len(grid.header)
    if not body:
        raise InputError(NO_ROWS)
    width = max(named, usual_width(start.first_rows))  # more than are named, if lines end in a separator
    grid.lines = every_line = range(start.body_line, start.body_line + _count_lines(body, b"\r" in text))
    check_shape(len(every_line), width)
    table, ragged = _parse(body, separator, width, has_quotes=b'"' in text)
    if table is None or len(table) < len(every_line):
        # This pass names an unclosed quotation mark or an endless line.
        grid.lines = [line for line, _ in _records(text, separator, strict=True) if line >= start.body_line]
        if table is None or len(table) != len(grid.lines):
            raise InputError(f"Too many lines do not split into {width} cells. Check the separator and header.")
        joined = np.extract(np.diff(grid.lines, append=every_line.stop) > 1, grid.lines).tolist()
        grid.notes.append(f"Quoted text runs on from {numbered('line', joined)}, and was read as one cell.")
    for column in table.columns[named:]:
        for row in np.flatnonzero(has_value(column)).tolist():
            ragged.setdefault(row, [cells[row].as_py() or "" for cells in table.columns])
    grid.ragged = {at: row for at, row in ragged.items() if filled(row) and (len(row) < named or filled(row[named:]))}
    grid.columns = [Cells(column) for column in table.columns[:named]]


def _count_lines(text: pa.Buffer, has_returns: bool) -> int:
    """NumPy counts several times faster than `bytes.count`, in blocks that stay in the cache."""
    codes, count = np.frombuffer(text, np.uint8), 1  # the last byte closes the last line, whatever it is
    for block in (codes[at : at + 2**18 + 1] for at in range(0, len(codes), 2**18)):
        count += int(np.count_nonzero(block[:-1] == ord("\n")))
        if has_returns:
            count += int(np.count_nonzero((block[:-1] == ord("\r")) & (block[1:] != ord("\n"))))
    return count


def _parse(body: pa.Buffer, separator: str, width: int, has_quotes: bool) -> tuple[pa.Table | None, dict[int, Row]]:
    """Every cell as text, unless that fails. Rows of another width are cut or padded, and also returned whole."""
    schema = pa.schema((str(position), pa.string()) for position in range(width))
    ragged: dict[int, Row] = {}

    def set_aside(row: arrow_csv.InvalidRow) -> str:
        if len(row.text) >= LONGEST_LINE or len(ragged) * max(width, row.actual_columns, 10) > _MOST_RAGGED_CELLS:
            return "error"
        _, ragged[row.number - 1] = next(_records(row.text.encode(), separator))
        return "skip"

    typing = arrow_csv.ConvertOptions(check_utf8=False, column_types=schema, null_values=[""], strings_can_be_null=True)
    reading = arrow_csv.ReadOptions(column_names=schema.names, block_size=8 * LONGEST_LINE)
    parsing = arrow_csv.ParseOptions(delimiter=separator, newlines_in_values=has_quotes, ignore_empty_lines=False)
    with contextlib.suppress(pa.ArrowInvalid):
        return arrow_csv.read_csv(pa.BufferReader(body), reading, parsing, typing), {}
    reading.use_threads, parsing.invalid_row_handler = False, set_aside  # only a single thread knows a row's number
    try:
        table = arrow_csv.read_csv(pa.BufferReader(body), reading, parsing, typing)
    except pa.ArrowInvalid:
        return None, {}
    rows = [dict(zip(schema.names, (cell or None for cell in row), strict=False)) for row in ragged.values()]
    places = np.append(np.delete(np.arange(len(table) + len(rows)), list(ragged)), list(ragged))
    return pa.concat_tables([table, pa.Table.from_pylist(rows, schema)]).take(np.argsort(places, kind="stable")), ragged


def _lines_of(text: bytes) -> Iterator[str]:
    stream = io.TextIOWrapper(io.BytesIO(text), "utf-8", errors="ignore", newline="")
    while line := stream.readline(LONGEST_LINE):
        if len(line) == LONGEST_LINE:
            raise InputError(
                f"A line is longer than the limit of {LONGEST_LINE >> 20} MB. "
                f"Save the table with one example a line, in at most {MAX_COLUMNS:,} columns."
            )
        yield line


def _line_start(text: bytes, line: int) -> int:
    """The position of the line's first byte, or the end of the text if there is no such line."""
    return sum(len(earlier.encode()) for earlier in islice(_lines_of(text), min(line - 1, len(text))))


def _lines_from(text: bytes, line: int) -> list[str]:
    start = _line_start(text, line)
    return [line.strip(" \r\n") for line in islice(_lines_of(text[start : start + _HEAD_BYTES]), _HEAD_LINES)]


def _records(text: bytes, separator: str, strict: bool = False) -> Iterator[tuple[int, Row]]:
    """Each row with the line that it starts on. `strict` refuses a stray quotation mark that swallows lines."""
    if csv.field_size_limit() < min(len(text), 2 * LONGEST_LINE):
        csv.field_size_limit(2 * LONGEST_LINE)  # the module has no limit per reader
    reader = csv.reader(_lines_of(text), delimiter=separator, strict=strict)
    while True:
        line = reader.line_num + 1
        try:
            yield line, next(reader)
        except StopIteration:
            return
        except csv.Error:
            if reader.line_num > line:
                raise InputError(
                    f"Line {line} opens a quotation mark that is not closed. Close or remove it."
                ) from None
            yield line, []


def _without_padding(text: bytes, separator: str) -> bytes:
    """Removes the spaces that Arrow cannot read: runs that act as a separator, and those before a quotation mark."""
    if separator != " ":
        mark = separator.encode()
        quoted_cell = rb'(^|[\r\n%s]) *+((?:"[^"]*+")++)' % re.escape(mark)
        return re.sub(quoted_cell, rb"\1\2", text) if mark + b' "' in text[:_HEAD_BYTES] else text
    text = text.replace(b"\t", b" ")
    while b"  " in text:
        text = text.replace(b"  ", b" ")
    for end in (b"\r", b"\n"):
        text = text.replace(b" " + end, end).replace(end + b" ", end)
    return text.strip(b" ")


def _find_separator(head: list[str], known: Collection[str]) -> str:
    """The likeliest separator. Commas and spaces lose a tie, because they are also used inside numbers."""
    lines = [line for line in head if line.strip()]
    if not lines or _is_one_column(lines):
        return ONE_COLUMN
    ranks = {separator: rank for separator in "\t;|, " if (rank := _rank(lines, separator, known))}
    if any(count_known([line.strip('"')], known) for line in lines) and max(ranks.values(), default=()) < (2,):
        return ONE_COLUMN
    return max(ranks, key=lambda separator: ranks[separator], default=ONE_COLUMN)


def _rank(lines: list[str], separator: str, known: Collection[str]) -> tuple[int, ...] | None:
    """Higher for a separator that reveals `known` names, gives numbers or dates, and splits rows equally."""
    text = _without_padding("\n".join(lines).encode(), separator)
    rows = [row for _, row in _records(text, separator) if filled(row)]
    split = [row for row in rows if len(row) > 1]
    width = usual_width(split)
    alike = [row for row in split if len(row) == width]
    kinds = {cell_kind(cell) for row in (alike[1:] or alike)[-20:] for cell in row[:50]}
    names = max((count_known(row, known) for row in split), default=0)
    has_values = 2 * len(split) > len(rows) and bool(kinds - {"text", ""})
    if not split or (separator == " " and not (has_values or names)):  # any prose splits at spaces
        return None
    is_sure = separator != " " or "text" not in kinds or len(alike) == len(rows)
    return names, has_values, is_sure, len(alike), "text" not in kinds


def _is_one_column(lines: list[str]) -> bool:
    """Whether this is one name above values such as 1,5 or 1 234, whose marks only look like separators."""
    name, *cells = lines
    if _SEPARATOR.search(name) or (" " in name and any(" " in cell for cell in cells)):
        return False
    words = [cell for cell in cells if cell_kind(cell) == "text"]
    return not _SEPARATOR.search("".join(words)) and 2 * len(words) < len(cells)
