"""A typed table, the choices that reading it can be given, and the record of how it was read."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

import numpy as np
import pandas as pd

from linreg.errors import InputError
from linreg.words.display import Displayed, Summary
from linreg.words.names import counted

ColumnType = Literal["number", "text", "date"]
DecimalMark = Literal[".", ","]


@dataclass(frozen=True)
class ReadOptions:
    """Overrides for `read_table`. None means: work it out from the file."""

    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = None  # one character; " " stands for runs of white space
    decimal: DecimalMark | None = None
    header_row: int | None = None  # counted from 1 as an editor does; 0 for no header
    day_first: bool | None = None
    types: tuple[tuple[str, ColumnType], ...] = ()
    missing_codes: tuple[float, ...] | None = None  # numbers that stand for a gap, such as -999; () if none does
    compact_dates: bool | None = None  # whether a column like 20240131 holds dates
    fractions: bool | None = None  # for new rows: whether the table that has no % signs writes 25% as 0.25


@dataclass(frozen=True)
class Answer:
    """Read the file again with the `ReadOptions` field `option` set to `value`."""

    label: str
    option: str
    value: str | bool | tuple[float, ...]


@dataclass(frozen=True)
class Question:
    """The `columns` can be read in two ways, and nothing in the file says which is meant."""

    columns: tuple[str, ...]
    text: str
    answers: tuple[Answer, ...]

    def refusal(self) -> InputError:
        """For a script, which cannot be asked. Its traceback says how to answer."""
        options = " or ".join(f"ReadOptions({answer.option}={answer.value!r})" for answer in self.answers)
        refusal = InputError(self.text)
        refusal.add_note(f"Read the file with {options}, or convert the column in pandas.")
        return refusal


@dataclass(frozen=True)
class ColumnConvention:
    """How one column was read. None means that the file did not show it."""

    name: str
    kind: ColumnType
    decimal: DecimalMark | None = None
    day_first: bool | None = None
    unit: str | None = None  # written after its numbers, as in 181 mm
    is_duration: bool = False  # written as 0:25:00, and read as the unit in its name
    is_percent: bool = False  # written as 12.5%, and read as 12.5
    has_magnitudes: bool = False  # written as 850M or 3.4B
    extent: tuple[float, float] | None = None  # its lowest and highest numbers


@dataclass(frozen=True)
class Conventions:
    """How a file was read, so that new rows can be read in the same way. It holds no rows."""

    columns: tuple[ColumnConvention, ...] = ()
    encoding: str | None = None  # None for a workbook or Parquet
    separator: str | None = None
    has_header: bool = True
    missing_codes: tuple[float, ...] = ()


@dataclass(frozen=True, eq=False, repr=False)
class Table(Displayed):
    """Columns have unique names and are float64 (NaN where missing), category (text) or datetime64."""

    frame: pd.DataFrame
    notes: tuple[str, ...] = ()
    sheets: tuple[str, ...] = ()  # a workbook's sheets that hold anything
    sheet: str | None = None  # the one that was read
    # By column: cells that could not be read as its type, as text indexed by their row in `frame`.
    unread: Mapping[str, pd.Series] = field(default_factory=dict)
    questions: tuple[Question, ...] = ()
    assumed_encoding: bool = False  # the text is not Unicode, and was taken for Windows-1252
    conventions: Conventions = Conventions()
    omits_words: bool = False  # a total's label or an error value was left out, and so is not a category
    # The likelier reading of each column that `frame` holds as text until its question is answered.
    guesses: Mapping[str, np.ndarray] = field(default_factory=dict)

    @cached_property
    def frame_with_guesses(self) -> pd.DataFrame:
        """For judging what the columns are. It must not be fitted while a question about one of them is open."""
        return with_columns(self.frame, self.guesses)

    @property
    def assumptions(self) -> list[str]:
        """The notes other than the questions."""
        return [note for note in self.notes if all(note != question.text for question in self.questions)]

    @property
    def ambiguous_dates(self) -> tuple[str, ...]:
        """Columns that stay text until `day_first` says whether 01/02 is in January or February."""
        about_dates = [question for question in self.questions if question.answers[0].option == "day_first"]
        return tuple(name for question in about_dates for name in question.columns)

    def questions_about(self, columns: Iterable[object]) -> list[Question]:
        wanted = set(columns)
        return [question for question in self.questions if wanted.intersection(question.columns)]

    def summary(self) -> Summary:
        (rows, columns), corner = self.frame.shape, self.frame.iloc[:10, :12]
        title = f"Table of {counted(rows, 'row')} and {counted(columns, 'column')}, starting:"
        cells = [[cell[:30] for cell in row] for row in corner.astype("string").fillna("–").to_numpy()]
        return Summary(title, list(corner), cells, self.notes)


@dataclass(frozen=True, eq=False)
class NewTable:
    """A file of rows to predict. Row i of `table.frame` is row i of `cells`, and no row of the file is left out."""

    table: Table
    header: tuple[str, ...]  # as written, one for each column of `cells`; blank above surplus cells
    cells: pd.DataFrame  # text as written, in columns numbered from 0; "" where a cell is empty
    separator: str  # with `decimal`, the way to write the file back
    decimal: DecimalMark
    malformed: Mapping[int, str]  # by row, a sentence that says why


def with_columns(frame: pd.DataFrame, columns: Mapping[str, np.ndarray | pd.Series]) -> pd.DataFrame:
    """The frame with these columns in place of its own. The others are not copied."""
    return pd.DataFrame(dict(frame.items()) | dict(columns), copy=False) if columns else frame


def kind_of(values: pd.Series) -> ColumnType:
    if values.dtype.kind in "fiu":
        return "number"
    return "date" if values.dtype.kind == "M" else "text"
