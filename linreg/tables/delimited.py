"""Text with separators: CSV, TSV, columns lined up with spaces, and pasted cells."""

import io
import re

from linreg.errors import InputError
from linreg.tables.grid import Grid
from linreg.tables.layout import Layout, Row, filled, find_layout, usual_width
from linreg.tables.names import listed, numbered, tidy
from linreg.tables.records import read_body, records
from linreg.tables.separator import find_separator
from linreg.tables.size import check_shape

_HEAD_BYTES = 2**18
_HEAD_ROWS, _HEAD_CELLS, _FEWEST_ROWS = 1000, 10_000, 12
_LONGEST_LINE = 2**20
_SEPARATOR_NAMES = {";": "semicolons", "\t": "tabs", " ": "runs of spaces", "|": "vertical bars"}


def read_delimited(text: bytes, separator: str | None, header_row: int | None) -> Grid:
    """`text` is UTF-8. Line numbers, in `header_row` and in notes, are those that an editor shows."""
    if b"\r" in text:
        text = text.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    notes = []
    if separator is None:
        separator = find_separator(_head_text(text, header_row))
        if separator in _SEPARATOR_NAMES:
            notes.append(f"Split the columns at {_SEPARATOR_NAMES[separator]}.")
    text = _without_padding(text, separator)

    lines, rows = _head_rows(text, separator, header_row)
    if header_row is None:
        layout = find_layout(rows)
        notes += _layout_notes(layout, lines, rows)
    else:
        layout = Layout(0, 1) if header_row else Layout(None, 0)
    body = rows[layout.body :]
    width = usual_width([row for row in body if filled(row)])
    header = [] if layout.header is None else _without_comment_sign(rows[layout.header], width)
    has_row_names = len(header) == width - 1 > 0 and _starts_with_row_names(body, width)
    if has_row_names:
        header = ["row name", *header]
        notes.append("The header is one name short, so the first column was read as row names.")
    width = max([width, 1, *(position for position, name in enumerate(header, 1) if name.strip())])
    columns, body_notes = read_body(text, separator, lines[layout.body], width)
    return Grid((header + [""] * width)[:width], columns, notes + body_notes, separator, has_row_names)


def _head_text(text: bytes, header_row: int | None) -> str:
    head = text[: _HEAD_BYTES + _LONGEST_LINE]
    end = head.find(b"\n", _HEAD_BYTES)
    return head[: end if end > 0 else None].decode(errors="ignore").split("\n", max((header_row or 1) - 1, 0))[-1]


def _without_padding(text: bytes, separator: str) -> bytes:
    """Arrow's reader takes one character as the separator, and a quotation mark only straight after it."""
    if separator == " ":
        squeezed = io.BytesIO()
        squeezed.writelines(b" ".join(line.split()) + b"\n" for line in iter(io.BytesIO(text).readline, b""))
        return squeezed.getvalue()
    mark = separator.encode()
    return re.sub(re.escape(mark) + b' +"', lambda _: mark + b'"', text) if mark + b' "' in text[:_HEAD_BYTES] else text


def _head_rows(text: bytes, separator: str, header_row: int | None) -> tuple[list[int], list[Row]]:
    """The first rows, from the header if it is given; and their lines, with one more for the line that follows."""
    lines, rows, cells = [], [], 0
    for line, row in records(text, separator):
        if line < (header_row or 0) or not (rows or filled(row)):
            continue
        lines.append(line)
        if len(rows) >= _HEAD_ROWS or (cells > _HEAD_CELLS and len(rows) >= _FEWEST_ROWS):
            break
        check_shape(1, len(row))
        rows.append(row)
        cells += filled(row)
    else:
        lines.append(text.count(b"\n") + 2)
    if header_row and (not rows or lines[0] != header_row):
        raise InputError(f"Row {header_row} is empty or past the end, so it cannot be the header. Choose another row.")
    if not rows:
        raise InputError("The file holds no values. Choose a file with a table in it.")
    return lines, rows


def _layout_notes(layout: Layout, lines: list[int], rows: list[Row]) -> list[str]:
    skipped = [position for position in range(layout.body) if position != layout.header and filled(rows[position])]
    notes = ["Found no header, so the columns are numbered."] if layout.header is None else []
    if skipped:
        start = "" if layout.header is None else f"Took line {lines[layout.header]} as the header. "
        example = listed([tidy(" ".join(rows[skipped[0]]))])
        notes.append(f"{start}Left out {numbered('line', [lines[position] for position in skipped])} ({example}).")
    elif layout.header is not None and any(cell.strip().isdecimal() for cell in rows[layout.header]):
        notes.append(f"Took line {lines[layout.header]} as the header, although it holds numbers.")
    return notes


def _without_comment_sign(header: Row, width: int) -> Row:
    """NumPy and gnuplot write '# x y' above columns that are separated by spaces."""
    return header[1:] if len(header) == width + 1 and re.fullmatch(r"[#%]+|\w+:", header[0]) else header


def _starts_with_row_names(body: list[Row], width: int) -> bool:
    rows = [row for row in body if len(row) == width and filled(row)]
    return len({row[0] for row in rows}) == len(rows) and any(row[-1].strip() for row in rows)
