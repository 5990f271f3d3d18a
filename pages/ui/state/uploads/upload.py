"""A visitor's own file, held in memory so that it can be read again with other options."""

import hashlib
import logging
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Any, cast

from linreg import InputError, ReadOptions, read_table
from linreg.limits import MAX_FILE_BYTES, NoRoom, check_room
from pages.ui.server.cache import Cache
from pages.ui.state.dataset import Dataset
from pages.ui.state.settings import Reading
from pages.ui.state.uploads.read_options import read_options

PREFIX = "upload-"
READING_IT = "Reading the table…"
_BYTES_TO_READ_A_BYTE = 6  # at the most, as measured


def key_of(data: bytes) -> str:
    return PREFIX + hashlib.sha256(data).hexdigest()[:12]


class Upload:
    def __init__(self, name: str, data: bytes) -> None:
        self.name, self.data = name, data
        self.key = key_of(data)  # only for a link to know the file by: no result is cached under it
        self.coming_in = threading.Lock()  # held while it is first read
        self.cached = Cache(1)  # never give it the upload itself: a cycle would keep the file in memory
        self.first_sheet: str | None = None  # the one that is read if none is chosen, once that is known
        self._read_with = partial(_dataset, name, data)
        self._names: dict[ReadOptions, dict[str, str]] = {}
        self._refusals: dict[Reading, str] = {}
        self._in_use: dict[Reading, Dataset] = {}  # at most one, which a run asks for many times

    def dataset(self, reading: Reading) -> Dataset:
        if dataset := self._in_use.get(reading):
            return dataset
        if reading in self._refusals:  # every part of a page asks, and failing may take as long as reading
            raise InputError(self._refusals[reading])
        self._in_use = {}
        try:
            with reader_failures_refused():
                dataset = self._read(reading)
        except NoRoom:  # there may be room later
            raise
        except InputError as error:
            self._refusals[reading] = str(error)
            raise
        if reading.sheet is None:
            self.first_sheet = dataset.table.sheet
        self._in_use = {reading: dataset}
        return dataset

    def forget_table(self) -> None:
        """It is read again if it is asked for."""
        self.cached, self._in_use = Cache(1), {}

    def _read(self, reading: Reading) -> Dataset:
        """A link gives types by position and the reader takes them by name, so the names are needed first."""
        options = read_options(reading)
        if not reading.types or options not in self._names:
            untyped = self.cached.with_spinner(READING_IT, self._read_with, options)
            self._names[options] = untyped.names
            if not reading.types:
                return untyped
        names = self._names[options]
        types = tuple((names[key], cast(Any, kind)) for key, kind in reading.types if key in names)
        return self.cached.with_spinner(READING_IT, self._read_with, replace(options, types=types))


def check_room_to_read(data: bytes) -> None:
    check_room(len(data) * _BYTES_TO_READ_A_BYTE, "reading this file")


def _dataset(name: str, data: bytes, options: ReadOptions) -> Dataset:
    check_room_to_read(data)
    dataset = Dataset(name, read_table(data, options), options=options)
    with suppress(InputError):  # the table may still be worth showing
        dataset.choice()
    return dataset


@contextmanager
def reader_failures_refused() -> Iterator[None]:
    """Even a fault of ours in reading a file must leave the visitor their page, their table and the uploader."""
    try:
        yield
    except InputError:
        raise
    except Exception as error:
        logging.getLogger(__name__).exception("A file could not be read")
        raise InputError("Reading it failed in a way that was not foreseen. Save it again as CSV.") from error


@cache
def opened_file() -> Upload | None:
    """The table that `linreg FILE` was started on. Only the command line can name a path."""
    if sys.argv[1:2] != ["--open"]:
        return None
    path, title = sys.argv[2:4]
    with Path(path).open("rb") as file:
        return Upload(title, file.read(MAX_FILE_BYTES + 1))


def target_of_opened_file() -> str | None:
    """Its key, if the command line gave one."""
    return f"c{sys.argv[4]}" if sys.argv[4:] else None
