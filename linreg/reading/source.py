"""The bytes of a table, within the limit: from a path or an open file, and out of a ZIP or gzip that holds it."""

import gzip
import io
import os
import re
import zipfile
import zlib
from pathlib import Path
from typing import BinaryIO

from linreg.errors import InputError
from linreg.limits import MAX_FILE_BYTES, check_unpacked_size
from linreg.words.names import listed

Source = str | os.PathLike[str] | bytes | BinaryIO
ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError, OverflowError)
_WORKBOOK_PARTS = {"[Content_Types].xml", "xl/workbook.xml", "content.xml"}
_NOT_DATA = r"(?i)(.*/)?(\..*|readme.*|licen[cs]e.*|.*\.(md|names|pdf|docx?|html?|json|xml|png|jpe?g|py|r|ipynb))?"


def load(source: Source) -> bytes:
    try:
        if isinstance(source, str | os.PathLike):
            with Path(source).open("rb") as file:
                source = file.read(MAX_FILE_BYTES + 1)
        data = bytes(source if isinstance(source, bytes | bytearray | memoryview) else source.read(MAX_FILE_BYTES + 1))
    except (OSError, ValueError, TypeError, AttributeError) as error:
        name = str(source) if isinstance(source, str | os.PathLike) else f"this {type(source).__name__}"
        reason = getattr(error, "strerror", None) or "it is not a file"
        raise InputError(f"Cannot open {name:.200}: {reason}. Give a path, bytes or a binary file.") from error
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"The file is larger than the limit of {MAX_FILE_BYTES >> 20} MB. Keep fewer rows or columns.")
    return data


def unpacked(data: bytes, notes: list[str]) -> bytes:
    """The table in an archive. A workbook, which is a ZIP too, and any other file stay as they are."""
    try:
        if data.startswith(b"\x1f\x8b"):
            packed, table = gzip.GzipFile(fileobj=io.BytesIO(data)), io.BytesIO()
            while table.tell() <= MAX_FILE_BYTES and table.write(packed.read(2**23)):  # its stated size may be false
                check_unpacked_size(table.tell())
            data = load(table.getvalue())
        elif archive := _archive(data):
            tables = [name for name in archive.namelist() if not re.fullmatch(_NOT_DATA, name)]
            if len(tables) != 1:
                raise InputError(f"The archive holds {listed(tables) or 'no table'}. Unpack it, and use one table.")
            data = load(archive.open(tables[0]).read(MAX_FILE_BYTES + 1))
            notes.append(f"We read {listed(tables)} from the archive.")
        if _archive(data):
            raise InputError("The archive holds another archive. Unpack it, and use the table in it.")
    except InputError:
        raise
    except ZIP_ERRORS as error:
        raise InputError("The archive or workbook is damaged. Save or download it again.") from error
    return data


def _archive(data: bytes) -> zipfile.ZipFile | None:
    """A ZIP other than a workbook. Refuses either if it cannot be unpacked within the limits."""
    if not data.startswith(b"PK\x03\x04"):
        return None
    archive = zipfile.ZipFile(io.BytesIO(data))
    # Python unpacks other methods with no bound on the size.
    if any(member.flag_bits & 1 or member.compress_type > zipfile.ZIP_DEFLATED for member in archive.infolist()):
        raise InputError("The archive has a password or an unusual compression. Unpack it, and use the table in it.")
    check_unpacked_size(sum(member.file_size for member in archive.infolist()))
    return archive if _WORKBOOK_PARTS.isdisjoint(archive.namelist()) else None
