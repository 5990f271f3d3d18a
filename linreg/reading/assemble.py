"""From a grid of cells to a table, with a note of each assumption and a question for each doubt."""

from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow as pa

from linreg.reading.columns import Column, Doubt, read_column, read_like_training
from linreg.reading.dates import HOURS_OR_MINUTES, SECONDS
from linreg.reading.decimal_marks import MarkEvidence, choose_mark, file_mark, find_evidence, mark_in, mark_remarks
from linreg.reading.grid import ROW_NAME, Cells, Grid
from linreg.reading.numerals import OTHER_MARK
from linreg.reading.table import Answer, ColumnConvention, Conventions, DecimalMark, Question, ReadOptions, Table
from linreg.words.names import counted, listed, match_key, tidy, unique_names

_THREADS = 4  # each holds a working copy of its column
_NO_TRAINING = Conventions()


def name_key(name: str) -> str:
    """A key for matching a column's name, which ignores the unit that is added to a column of durations."""
    return match_key(name).removesuffix(f" ({SECONDS})").removesuffix(f" ({HOURS_OR_MINUTES})")


def assemble(grid: Grid, options: ReadOptions, training: Conventions = _NO_TRAINING) -> Table:
    """Columns that the `training` table has too are read as they were there."""
    names = unique_names(grid.header)
    known = {name_key(column.name): column for column in training.columns}
    kinds = {name_key(name): kind for name, kind in options.types}
    if ROW_NAME not in known:
        kinds.setdefault(ROW_NAME, "text")

    def read(name: str, cells: Cells, shown: MarkEvidence) -> tuple[str, Column]:
        before, kind = known.get(name_key(name)), kinds.get(name_key(name))
        mark, is_guess = choose_mark(shown, mark_of_file, grid.separator)
        if before and shown.example:
            if before.decimal:  # which counts for less than what this file's own cells show
                mark, is_guess = choose_mark(shown, file_mark(evidence, None) or before.decimal, grid.separator)
            is_credible = bool(shown.proven) or grid.separator == training.separator
            is_guess = is_guess or _other_mark_fits(cells, before, mark or ".", is_credible)
        if before and kind in (None, before.kind):
            column = read_like_training(cells, before, options.decimal or mark, options)
        else:
            column = read_column(cells, kind, options.decimal or mark, options)
        if column.convention.decimal and not options.decimal:
            column.remarks += mark_remarks(shown, column.convention.decimal)
            if is_guess and shown.example:
                column.doubt = Doubt("decimal", shown.example)
        if column.doubt:  # it stays text, so that no guess can be fitted
            column = replace(read_column(cells, "text", None, options), doubt=column.doubt, guess=column.values)
        name = before.name if before else name
        if column.convention.is_duration:
            name = name.removesuffix(f" ({column.convention.unit})") + f" ({column.convention.unit})"
        return name, column

    with ThreadPoolExecutor(min(_THREADS, pa.cpu_count())) as pool:
        evidence = list(pool.map(lambda cells: find_evidence(cells, grid.separator), grid.columns))
        mark_of_file = file_mark(evidence, grid.separator)
        final_names, found = zip(*pool.map(read, names, grid.columns, evidence), strict=True)

    columns = dict(zip(unique_names(final_names), found, strict=True))
    questions = tuple(_questions(columns))
    renamed = [new for new, old in zip(names, grid.header, strict=True) if tidy(old) not in ("", new)]
    notes = [f"We added a number to repeated column names: {listed(renamed)}."] if renamed else []
    conventions = tuple(replace(column.convention, name=name) for name, column in columns.items())
    unread = {name: column.unread for name, column in columns.items() if column.unread is not None}
    return Table(
        frame=pd.DataFrame({name: column.values for name, column in columns.items()}, copy=False),
        notes=(*grid.notes, *notes, *_notes(columns, unread), *(question.text for question in questions)),
        sheets=grid.sheets,
        sheet=grid.sheet,
        unread=unread,
        questions=questions,
        guesses={name: column.guess for name, column in columns.items() if column.guess is not None},
        assumed_encoding=grid.encoding == "cp1252" and not options.encoding,
        conventions=Conventions(conventions, grid.encoding, grid.separator, grid.has_header),
        omits_words=any(column.omits_words() for column in found),
    )


def _other_mark_fits(cells: Cells, before: ColumnConvention, mark: DecimalMark, is_credible: bool) -> bool:
    """Whether cells like 1,250 fit the training range under the other mark. Not if a credible `mark` fits too."""
    if before.kind != "number" or before.extent is None:
        return False
    sample, (low, high) = cells.sample(), before.extent
    readings = [read_like_training(sample, before, each, ReadOptions()).values for each in (mark, OTHER_MARK[mark])]
    two_ways = abs(readings[0] - readings[1]) > 0
    fits, other_fits = (np.all((low <= values[two_ways]) & (values[two_ways] <= high)) for values in readings)
    return bool(other_fits and not (fits and (is_credible or not two_ways.any())))


def _questions(columns: dict[str, Column]) -> Iterator[Question]:
    """One question for each kind of doubt, however many columns share it."""
    examples: dict[str, dict[str, str]] = defaultdict(dict)
    for name, column in columns.items():
        if column.doubt:
            examples[column.doubt.option][name] = column.doubt.example
    for option, by_column in examples.items():
        example = next(iter(by_column.values()))
        text, choices = _wording(option, example)
        cells = f"Cells such as {listed([example])} in {listed(list(by_column), 12)} can be read in two ways."
        answers = tuple(Answer(label, option, value) for label, value in choices.items())
        yield Question(tuple(by_column), f"{cells} {text}", answers)


def _wording(option: str, example: str) -> tuple[str, dict[str, str | bool]]:
    """What to ask, and each answer with the value that it gives the option."""
    if option == "day_first":
        return "Is the day or the month first?", {"Day first": True, "Month first": False}
    if option == "compact_dates":
        return "Are they dates or numbers?", {"They are dates": True, "They are numbers": False}
    if option == "fractions":
        text = "Only one of the two tables has % signs. Does the other write 25% as 0.25 or as 25?"
        return text, {"25% is written 0.25": True, "25% is written 25": False}
    mark = mark_in(example)
    sign = "comma" if mark == "," else "point"
    choices = {f"The {sign} marks decimals": mark, f"The {sign} marks thousands": OTHER_MARK[mark]}
    return f"Does the {sign} mark decimals or thousands?", dict(choices)


def _notes(columns: dict[str, Column], unread: dict[str, pd.Series]) -> Iterator[str]:
    names_by_remark = defaultdict(list)
    for name, column in columns.items():
        for remark in column.remarks:
            names_by_remark[remark].append(name)
    yield from (remark.format(listed(names, 3)) for remark, names in names_by_remark.items())
    if markers := sorted({marker.strip() for column in columns.values() for marker in column.markers} - {""}):
        yield f"We read {listed(markers, 6)} as missing."
    if unread:
        count, example = counted(sum(map(len, unread.values())), "cell"), listed([next(iter(unread.values())).iloc[0]])
        yield f"We could not read {count} in {listed(list(unread))}, such as {example}. Such cells count as missing."
