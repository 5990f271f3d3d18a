"""From a file to a typed table. Nothing here knows the mathematics."""

from linreg.reading.read import read_cells, read_new_rows, read_table
from linreg.reading.table import (
    Answer,
    ColumnConvention,
    ColumnType,
    Conventions,
    NewTable,
    Question,
    ReadOptions,
    Table,
    kind_of,
    with_columns,
)

__all__ = [
    "Answer",
    "ColumnConvention",
    "ColumnType",
    "Conventions",
    "NewTable",
    "Question",
    "ReadOptions",
    "Table",
    "kind_of",
    "read_cells",
    "read_new_rows",
    "read_table",
    "with_columns",
]
