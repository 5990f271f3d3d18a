"""The sizes past which input is refused."""

import sys
from collections.abc import Callable

from linreg.errors import InputError

MAX_FILE_BYTES = 200 * 1024**2
MAX_CELLS = 50_000_000  # before and after encoding
MAX_FEATURES = 500  # after encoding
MAX_COLUMNS = 10 * MAX_FEATURES  # in a file; each costs time however short it is
MAX_UNPACKED_BYTES = 3 * MAX_FILE_BYTES  # too little for a workbook to spell out more than MAX_CELLS cells
MAX_WORKBOOK_SECONDS = 30
LONGEST_LINE = 2**20
MAX_RATES = 20
MAX_ITERATIONS = 10**12
MAX_DEGREE = 20

# The most memory that each step takes while it runs, as measured.
_BYTES_TO_READ_A_CELL = 32
_BYTES_TO_READ_AN_UNPACKED_BYTE = 3
_BYTES_TO_FIT_A_CELL = 12  # 8 for X itself, and the rest for the parts of it that are copied
_BYTES_TO_FIT_A_ROW = 100  # residuals, folds and the like


class NoRoom(InputError):
    """The input is sound, but the memory for it is not free."""


def _unlimited(wanted: int) -> int:
    return sys.maxsize


_spare: Callable[[int], int] = _unlimited


def share_memory(spare: Callable[[int], int]) -> None:
    """For a server: `spare(wanted)` says how many bytes are free for a job that wants so many. It may wait first."""
    global _spare
    _spare = spare


def spare_memory(wanted: int) -> int:
    return _spare(wanted)


def no_room(what: str, way_out: str = "Keep fewer rows or columns", figures: str = "") -> NoRoom:
    return NoRoom(
        f"This server has too little memory free for {what}{figures}. "
        f"{way_out}, try again when fewer people are here, or run linreg on your own computer."
    )


def check_room(size: int, what: str, way_out: str = "Keep fewer rows or columns") -> None:
    """To be called before something of `size` bytes is built."""
    spare = spare_memory(size)
    if size > spare:
        raise no_room(what, way_out, f": that takes about {(size >> 20) + 1:,} MB, and {spare >> 20:,} MB is free")


def check_room_to_encode(rows: int, features: int) -> None:
    check_room(
        rows * (features * _BYTES_TO_FIT_A_CELL + _BYTES_TO_FIT_A_ROW),
        f"an X of {rows:,} × {features:,}, counting any category as a column",
        "Use fewer rows or features, leave out text with many levels",
    )


def check_size(rows: int, features: int) -> None:
    if features == 0:
        raise InputError("There are no features to predict from. Choose at least one.")
    if features > MAX_FEATURES:
        raise InputError(
            f"There are {features:,} features, counting one for each category, and the limit is {MAX_FEATURES}. "
            "Choose fewer, or leave out text with many levels."
        )
    if rows * features > MAX_CELLS:
        raise InputError(
            f"{rows:,} rows of {features:,} features pass the limit of {MAX_CELLS:,} cells. Use fewer of either."
        )


def check_unpacked_size(size: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise InputError(
            f"The file unpacks to more than the limit of {MAX_UNPACKED_BYTES >> 20} MB. "
            "Keep fewer rows or columns, or save the table alone as CSV."
        )
    check_room(size * _BYTES_TO_READ_AN_UNPACKED_BYTE, "what the file unpacks to")


def check_shape(rows: int, columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise InputError(
            f"The table has {columns:,} columns, and the limit is {MAX_COLUMNS:,}. "
            "Keep only the columns you need, with one example a row."
        )
    if rows * columns > MAX_CELLS:
        raise InputError(
            f"The table spans {rows:,} rows and {columns:,} columns, and the limit is {MAX_CELLS:,} cells. "
            "Keep fewer rows or columns, and delete any stray cells far from the table."
        )
    check_room(rows * columns * _BYTES_TO_READ_A_CELL, f"a table of {rows:,} rows and {columns:,} columns")
