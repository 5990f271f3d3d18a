"""Excel and OpenDocument workbooks, read in a separate process that a bad file cannot take the app down with."""

import io
import json
import pickle
import re
import subprocess
import sys
import time
import zipfile
from collections.abc import Collection
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from linreg.errors import InputError
from linreg.limits import (
    MAX_CELLS,
    MAX_COLUMNS,
    MAX_UNPACKED_BYTES,
    MAX_WORKBOOK_SECONDS,
    check_shape,
    no_room,
    spare_memory,
)
from linreg.reading.grid import Cells, Grid
from linreg.reading.header import find_table_start
from linreg.reading.source import ZIP_ERRORS
from linreg.reading.table import ReadOptions
from linreg.words.names import listed

_MEMORY_BYTES = 40 * MAX_CELLS  # the library holds a cell in 32 bytes
_MEMORY_TO_START = 2**26  # the cap counts address space, which Python itself takes some of
_MEMORY_PER_BYTE = 20  # of a usual workbook, which is compressed
# The library does not say that bytes are locked. An .xlsx names this stream; an .xls opens with a FILEPASS record.
_ENCRYPTED = re.compile("EncryptedPackage".encode("utf-16-le") + rb"|\x09\x08\x10\0.{16}(\x86\0\0\0)?\x2f\0", re.DOTALL)
# A formula that was worked out to be empty text has the type "str".
_UNSAVED_FORMULA = re.compile(rb'<f(?<!t="str"><f)[^<]*+</f>(<v ?/>|<v></v>)?</c>')
_UNSAVED = "Some formulas have no saved values. Open the workbook in a spreadsheet program and save it again."
_TOO_LARGE = (
    f"too large to read: the limit is {MAX_CELLS:,} cells in {MAX_COLUMNS:,} columns, counted out to the farthest, "
    f"and {MAX_WORKBOOK_SECONDS} seconds. Delete any stray cells far from the table, or save the table alone as CSV."
)


def read_workbook(data: bytes, options: ReadOptions, known: Collection[str]) -> Grid:
    too_large: list[str] = []
    report = _export(data, options.sheet, too_large)
    sheets, sheet = tuple(report["sheets"]), report.get("sheet")
    notes = [f"The sheet {listed([name])} is {_TOO_LARGE}" for name in too_large if options.sheet in (None, name)]
    if notes and not (sheet and report["is_table"]):
        others = [name for name in sheets if name not in too_large]
        raise InputError(notes[0] + (f" Or choose another sheet: {listed(others)}." if others else ""))
    has_unsaved = _has_unsaved_formulas(data, report.get("number", 1))
    if not sheets:
        raise InputError(_UNSAVED if has_unsaved else "Every sheet is empty. Choose a file with a table in it.")
    if sheet is None:
        raise InputError(f"The workbook has no sheet '{options.sheet}' with data. Choose among {listed(sheets, 20)}.")
    if len(sheets) > 1 and options.sheet is None:
        others = [name for name in sheets if name != sheet]
        notes.insert(0, f"We read the sheet {listed([sheet])}. The workbook also has {listed(others, 8)}.")

    check_shape(*report["shape"])
    columns = [_cells(*pickle.loads(column)) for column in report["columns"]]
    rows = ([cell.as_py() or "" for cell in row] for row in zip(*(cells.written for cells in columns), strict=True))
    start = find_table_start(enumerate(rows, report["first_line"]), options.header_row, known)
    is_body = np.arange(report["shape"][0]) + report["first_line"] >= start.body_line
    columns = [cells.rows(is_body) for cells in columns]
    header = start.names or [""] * len(columns)
    if has_unsaved and any(name and not cells.written.drop_null() for name, cells in zip(header, columns, strict=True)):
        raise InputError(_UNSAVED)
    notes += [*start.notes, _UNSAVED] if has_unsaved else start.notes
    return Grid(header, columns, notes, has_header=start.names is not None, sheets=sheets, sheet=sheet)


def _export(data: bytes, sheet: str | None, too_large: list[str]) -> dict[str, Any]:
    """Runs sheet_export.py, and gives its report. A sheet that is too large is added to `too_large`, and skipped."""
    spare = spare_memory(_MEMORY_PER_BYTE * len(data))
    memory = min(_MEMORY_BYTES, _MEMORY_TO_START + spare)
    request: dict[str, Any] = {"wanted": sheet, "too_large": too_large}
    request |= {"cells": MAX_CELLS, "columns": MAX_COLUMNS, "size": MAX_UNPACKED_BYTES, "memory": memory}
    deadline = time.monotonic() + MAX_WORKBOOK_SECONDS
    while True:
        command = [sys.executable, "-P", str(Path(__file__).with_name("sheet_export.py")), json.dumps(request)]
        try:
            done = subprocess.run(command, input=data, capture_output=True, timeout=deadline - time.monotonic())
        except subprocess.TimeoutExpired as error:
            raise InputError(f"The workbook is {_TOO_LARGE}") from error
        if not done.returncode:
            return pickle.loads(done.stdout)
        if _ENCRYPTED.search(data):
            raise InputError("The workbook is protected by a password. Save a copy without the password, and use that.")
        cause = re.search(rb"allocation of (?P<size>\d+)|MemoryError|(?P<limit>Cell limit|Past the limit)", done.stderr)
        if cause is None:
            raise InputError("The file is damaged, or is not a workbook. Open it and save it again as .xlsx or CSV.")
        if memory < _MEMORY_BYTES and not cause["limit"] and int(cause["size"] or 0) < _MEMORY_BYTES:
            raise no_room("this workbook")
        if not (opened := re.findall(rb'(?m)^Opening (".*")', done.stderr)):
            raise InputError(f"The workbook is {_TOO_LARGE}")
        too_large.append(json.loads(opened[-1]))


def _cells(written: list[str | None], values: list[Any]) -> Cells:
    stored = pa.chunked_array([values])
    return Cells(pa.chunked_array([written], pa.string()), None if stored.type == pa.null() else stored.to_numpy())


def _has_unsaved_formulas(data: bytes, number: int) -> bool:
    """Whether the sheet has formulas with no values. Programs that save such sheets number them in order."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, archive.open(f"xl/worksheets/sheet{number}.xml") as xml:
            return any(map(_UNSAVED_FORMULA.search, iter(lambda: xml.read(2**22), b"")))
    except (KeyError, *ZIP_ERRORS):
        return False
