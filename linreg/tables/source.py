"""A file's bytes, without a second copy of a large one."""

import mmap
import os
from pathlib import Path

from linreg.errors import InputError
from linreg.limits import MAX_FILE_BYTES
from linreg.tables.size import check_file_size

Data = bytes | mmap.mmap  # search it with `find`: `in` crawls through a map
LARGE_BYTES = 2**20  # from here on, copies and second passes are worth avoiding


def load(source: str | os.PathLike[str] | bytes) -> Data:
    data = bytes(source) if isinstance(source, bytes | bytearray | memoryview) else _open(source)
    check_file_size(len(data))
    return data


def _open(path: str | os.PathLike[str]) -> Data:
    try:
        with Path(path).open("rb") as file:
            if os.fstat(file.fileno()).st_size >= LARGE_BYTES:
                return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
            return file.read(MAX_FILE_BYTES + 1)  # a pipe states no size
    except (OSError, ValueError, TypeError) as error:
        reason = getattr(error, "strerror", None) or "it is not a path"
        raise InputError(f"Cannot open {path!s:.200}: {reason}. Give the path of a file, or its bytes.") from error
