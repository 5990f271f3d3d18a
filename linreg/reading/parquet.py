"""Parquet files, whose columns arrive named and typed."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from linreg.errors import InputError
from linreg.limits import check_shape, check_unpacked_size
from linreg.reading.dates import DATE_TYPE
from linreg.reading.grid import Cells, Grid
from linreg.words.names import listed


def read_parquet(data: bytes) -> Grid:
    try:
        return _read(data)
    except InputError:
        raise
    except (pa.ArrowException, OSError, ValueError, TypeError) as error:
        raise InputError("The Parquet file is damaged or encrypted. Export it again, or save it as CSV.") from error


def _read(data: bytes) -> Grid:
    import pyarrow.parquet as pq

    about = pq.read_metadata(pa.BufferReader(data))
    groups = [about.row_group(position) for position in range(about.num_row_groups)]
    check_shape(sum(group.num_rows for group in groups), about.num_columns)
    check_unpacked_size(sum(group.total_byte_size for group in groups))
    # An index that pandas saved without a name only numbers the rows.
    fields = [field for field in about.schema.to_arrow_schema() if not field.name.startswith("__index_level_")]
    names = list(dict.fromkeys(field.name for field in fields if _is_plain(field.type)))
    if not names:
        raise InputError("The Parquet file has no column of numbers, dates or text. Export it as a flat table.")

    # As dictionaries, text that repeats can be measured before it is spelled out.
    table = pq.ParquetFile(pa.BufferReader(data), read_dictionary=names).read(names)
    table.validate(full=True)
    check_unpacked_size(sum(_text_bytes(chunk) for column in table.columns for chunk in column.chunks))
    others = [field.name for field in fields if field.name not in names]
    notes = [f"We left out {listed(others)}: lists, records and raw bytes cannot be used."] if others else []
    return Grid(table.column_names, [_cells(column, notes) for column in table.columns], notes)


def _is_plain(kind: pa.DataType) -> bool:
    if pa.types.is_dictionary(kind):
        return _is_plain(kind.value_type)
    is_text = kind in (pa.string(), pa.large_string(), pa.string_view())
    return is_text or pa.types.is_primitive(kind) or pa.types.is_decimal(kind)


def _text_bytes(chunk: pa.Array) -> int:
    if not pa.types.is_dictionary(chunk.type) or pa.types.is_primitive(chunk.type.value_type):
        return 0
    return pc.sum(pc.binary_length(chunk.dictionary).take(chunk.indices)).as_py() or 0


def _cells(column: pa.ChunkedArray, notes: list[str]) -> Cells:
    """Numbers, local times or text. Adds to `notes`."""
    kind = column.type
    if pa.types.is_dictionary(kind):
        return _cells(column.cast(kind.value_type), notes)
    if pa.types.is_timestamp(kind) or pa.types.is_date(kind):
        try:
            local = pc.local_timestamp(column) if getattr(kind, "tz", None) else column
        except pa.ArrowInvalid:
            notes.append(f"This computer lacks the time zone {listed([kind.tz])}, so its times are in UTC.")
            column = local = column.cast(pa.timestamp(kind.unit))
        return Cells(column, local.to_numpy().astype(DATE_TYPE))
    if pa.types.is_duration(kind):
        column = pa.chunked_array([pa.array(column.to_numpy() / np.timedelta64(1, "s"), from_pandas=True)])
    if pa.types.is_floating(column.type) or pa.types.is_integer(kind):
        return Cells(column, column.to_numpy().astype(float, copy=False))
    text = column.cast(pa.string())
    if pa.types.is_decimal(kind):
        return Cells(text, text.cast(pa.float64()).to_numpy())  # by way of text, it is rounded correctly
    return Cells(pc.if_else(pc.equal(text, ""), None, text))
