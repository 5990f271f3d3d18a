"""The cells of a file, whatever its format, before they are read as numbers, dates or text."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

Row = list[str]
SAMPLE_CELLS = 2000
STRINGS = pd.StringDtype("pyarrow")  # keeps a gap a gap, where "str" on pandas 2 would make it the word "nan"
ROW_NAME = "row name"  # the column that R writes with no name above it
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {ord("￥"): ord("¥")}
NO_ROWS = "The table has no rows of data. Put the values below the header, or choose another header row."


class Cells(NamedTuple):
    """The cells of one column."""

    written: pa.ChunkedArray  # text, null where empty; or Parquet's own values, spelled out only if need be
    stored: np.ndarray | None = None  # the floats, dates or durations that the file holds as such, or else NaN

    def text(self) -> pa.ChunkedArray:
        return self.written.cast(pa.string())

    def unstored_text(self) -> pa.ChunkedArray:
        if self.stored is None:
            return self.text()
        return pc.if_else(np.isnan(self.stored), self.written, None).cast(pa.string())

    def read(self, parse: Callable[[pa.ChunkedArray], np.ndarray], dtype: str) -> np.ndarray:
        """Values of `dtype`: those that are stored as such, and what `parse` makes of the other cells."""
        if self.stored is None or self.stored.dtype != dtype:
            return parse(self.text())
        return np.where(np.isnan(self.stored), parse(self.unstored_text()), self.stored)

    def rows(self, keep: np.ndarray) -> "Cells":
        return Cells(self.written.filter(keep), None if self.stored is None else self.stored[keep])

    def first(self) -> str:
        return self.text()[0].as_py().strip()

    def sample(self) -> "Cells":
        if len(self.written) <= SAMPLE_CELLS:
            return self
        keep = np.zeros(len(self.written), dtype=bool)
        keep[np.random.default_rng(0).integers(len(keep), size=SAMPLE_CELLS)] = True
        written, stored = self.rows(keep)
        return Cells(pa.chunked_array([written.combine_chunks()]), stored)  # Arrow compiles a pattern for each chunk


@dataclass
class Grid:
    """A file's header, and the cells of every row below it."""

    header: Row  # as written: names may be blank or repeated
    columns: list[Cells]
    notes: list[str] = field(default_factory=list)
    has_header: bool = True
    separator: str | None = None
    encoding: str | None = None
    lines: Sequence[int] = ()  # where each row of a text starts
    ragged: dict[int, Row] = field(default_factory=dict)  # by row, the lines with too many or too few cells
    sheets: tuple[str, ...] = ()
    sheet: str | None = None

    def row(self, position: int) -> Row:
        return [cells.written[position : position + 1].cast("string")[0].as_py() or "" for cells in self.columns]

    def keep(self, rows: np.ndarray) -> None:
        self.columns = [cells.rows(rows) for cells in self.columns]


def filled(row: Row) -> int:
    return sum(1 for cell in row if cell.strip())


def narrowed(cell: str) -> str:
    """With ordinary characters for the full-width ones of Chinese and Japanese text, such as １２．５."""
    return cell if cell.isascii() else cell.translate(_FULL_WIDTH)


def has_value(cells: pa.ChunkedArray) -> np.ndarray:
    if cells.type != pa.string():
        return cells.is_valid().to_numpy()
    return pc.invert(pc.utf8_is_space(cells)).fill_null(False).to_numpy()


def matches(cells: pa.ChunkedArray, pattern: str) -> np.ndarray:
    return np.asarray(pc.match_substring_regex(cells, pattern).fill_null(False), dtype=bool)


def parse_each(cells: pa.Array | pa.ChunkedArray, parse: Callable[[str], float]) -> np.ndarray:
    """Calls `parse` once for each different cell, and with "" for nulls."""
    codes, distinct = cells.fill_null("").to_pandas().factorize()
    return np.array([parse(cell) for cell in distinct.tolist()], dtype=float)[codes]
