"""A small table as text for a link, and back: CSV, compressed with zlib, in URL-safe Base64."""

import base64
import zlib
from dataclasses import replace

from linreg import InputError, Table
from pages.ui.state.settings import LONGEST_PACKED_TABLE, Reading

FILE_NAME = "linked-table.csv"
MOST_UNPACKED_BYTES = 200_000
_MOST_CELLS = 20_000  # a larger table is not even tried


def as_csv(table: Table) -> bytes:
    """Only the table as it was read, with nothing else of its file. Numbers keep every digit."""
    return table.frame.to_csv(index=False, lineterminator="\n", float_format=_shortest).encode()


def reading_of_csv(linked: Reading) -> Reading:
    """Some of a link's options describe the file that its author had, and not this CSV."""
    return replace(linked.of_the_cells, sep="comma", decimal="point", header=1)


def pack(table: Table) -> str | None:
    """The table as text for a link, or None if it is too large."""
    if table.frame.size > _MOST_CELLS or len(data := as_csv(table)) > MOST_UNPACKED_BYTES:
        return None
    packed = base64.urlsafe_b64encode(zlib.compress(data)).decode().rstrip("=")
    return packed if len(packed) <= LONGEST_PACKED_TABLE else None


def unpack(packed: str) -> bytes:
    unpacker = zlib.decompressobj()
    damaged = InputError("It is damaged or was cut short. Ask for the link again, or upload the file.")
    try:
        data = unpacker.decompress(base64.urlsafe_b64decode(packed + "=="), MOST_UNPACKED_BYTES + 1)
    except (ValueError, zlib.error):
        raise damaged from None
    if len(data) > MOST_UNPACKED_BYTES:
        raise InputError(f"It unpacks to more than {MOST_UNPACKED_BYTES // 1000} kB. Upload the file instead.")
    if not unpacker.eof:
        raise damaged
    return data


def _shortest(value: float) -> str:
    return repr(float(value)).removesuffix(".0")
