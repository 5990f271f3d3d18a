"""How UTF-8 text with any line ends splits into rows and cells. Lines are numbered as an editor numbers them."""

import csv
import io
import re
from collections.abc import Collection, Iterator
from itertools import islice

from linreg.errors import InputError
from linreg.limits import LONGEST_LINE, MAX_COLUMNS
from linreg.reading.columns import cell_kind
from linreg.reading.grid import Row, filled
from linreg.reading.header import count_known, usual_width

ONE_COLUMN = "\x1f"  # a separator that no text holds
_SEPARATOR = re.compile("[,;|\t]")
_HEAD_BYTES, _HEAD_LINES = 2**19, 400


def lines_of(text: bytes) -> Iterator[str]:
    stream = io.TextIOWrapper(io.BytesIO(text), "utf-8", errors="ignore", newline="")
    while line := stream.readline(LONGEST_LINE):
        if len(line) == LONGEST_LINE:
            raise InputError(
                f"A line is longer than the limit of {LONGEST_LINE >> 20} MB. "
                f"Save the table with one example a line, in at most {MAX_COLUMNS:,} columns."
            )
        yield line


def line_start(text: bytes, line: int) -> int:
    """The position of the line's first byte, or the end of the text if there is no such line."""
    return sum(len(earlier.encode()) for earlier in islice(lines_of(text), min(line - 1, len(text))))


def lines_from(text: bytes, line: int) -> list[str]:
    start = line_start(text, line)
    return [line.strip(" \r\n") for line in islice(lines_of(text[start : start + _HEAD_BYTES]), _HEAD_LINES)]


def records(text: bytes, separator: str, strict: bool = False) -> Iterator[tuple[int, Row]]:
    """Each row with the line that it starts on. `strict` refuses a stray quotation mark that swallows lines."""
    if csv.field_size_limit() < min(len(text), 2 * LONGEST_LINE):
        csv.field_size_limit(2 * LONGEST_LINE)  # the module has no limit per reader
    reader = csv.reader(lines_of(text), delimiter=separator, strict=strict)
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


def without_padding(text: bytes, separator: str) -> bytes:
    """Arrow's reader takes one character as the separator, and a quotation mark only straight after it."""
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


def find_separator(head: list[str], known: Collection[str]) -> str:
    """A tie goes to the earlier of the candidates, because commas and spaces also stand inside numbers."""
    lines = [line for line in head if line.strip()]
    if not lines or _is_one_column(lines):
        return ONE_COLUMN
    ranks = {separator: rank for separator in "\t;|, " if (rank := _rank(lines, separator, known))}
    if any(count_known([line.strip('"')], known) for line in lines) and max(ranks.values(), default=()) < (2,):
        return ONE_COLUMN
    return max(ranks, key=lambda separator: ranks[separator], default=ONE_COLUMN)


def _rank(lines: list[str], separator: str, known: Collection[str]) -> tuple[int, ...] | None:
    """The best separator reveals `known` names, frees values from most rows, and splits them alike."""
    text = without_padding("\n".join(lines).encode(), separator)
    rows = [row for _, row in records(text, separator) if filled(row)]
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
    """One name above values such as 1,5 or 1 234, whose marks would pass for separators."""
    name, *cells = lines
    if _SEPARATOR.search(name) or (" " in name and any(" " in cell for cell in cells)):
        return False
    words = [cell for cell in cells if cell_kind(cell) == "text"]
    return not _SEPARATOR.search("".join(words)) and 2 * len(words) < len(cells)
