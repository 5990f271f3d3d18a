"""Numbers such as 9999 and −200, which some tables write where a value is missing."""

import re
from dataclasses import replace

import numpy as np

from linreg.arrays import Floats
from linreg.reading.table import Answer, Question, Table, with_columns
from linreg.words.names import counted, joined, listed
from linreg.words.numbers import in_full

# A lone 9 or 9.99 is too common as a real value.
_LIKE_A_CODE = re.compile(r"(-9+|99+)(\.9+)?|-[1-9]\d*00")


def asking_about_codes(table: Table) -> Table:
    """The table with one more question if any of its numbers may be a code. The frame keeps those numbers."""
    numbers = _columns_of_numbers(table)
    suspects = {name: found for name, values in numbers.items() if (found := _suspected_codes(values))}
    codes = sorted({code for found in suspects.values() for code in found})
    if not codes:
        return table
    names = [name for name, values in numbers.items() if np.isin(values, codes).any()]
    written, they = joined([in_full(code) for code in codes]), "it" if len(codes) == 1 else "each"
    question = Question(
        tuple(names),
        f"The table has {written} in {listed(list(suspects), 3)}, far from the other values. Some tables write such "
        f"a number where a value is missing. In this table, is {they} a missing value or a real number?",
        (Answer("A missing value", "missing_codes", tuple(codes)), Answer("A real number", "missing_codes", ())),
    )
    return replace(table, questions=(*table.questions, question), notes=(*table.notes, question.text))


def without_codes(table: Table, codes: tuple[float, ...]) -> Table:
    """The table with a gap for each of these numbers, in every column."""
    numbers = _columns_of_numbers(table) if codes else {}
    is_code = {name: np.isin(values, codes) for name, values in numbers.items() if name not in table.guesses}
    changed = {name: np.where(rows, np.nan, numbers[name]) for name, rows in is_code.items() if rows.any()}
    count = counted(sum(rows.sum() for rows in is_code.values()), "cell")
    note = f"We read {joined([in_full(code) for code in codes])} as missing: {count} in {listed(list(changed))}."
    return replace(
        table,
        frame=with_columns(table.frame, changed),
        notes=(*table.notes, note) if changed else table.notes,
        conventions=replace(table.conventions, missing_codes=codes),
    )


def _columns_of_numbers(table: Table) -> dict[str, Floats]:
    return {name: column.to_numpy() for name, column in table.frame_with_guesses.items() if column.dtype == float}


def _suspected_codes(values: Floats) -> list[float]:
    """Extreme values that look like codes, and lie further from the other values than those do from one another."""
    extremes = {float(np.fmin.reduce(values)), float(np.fmax.reduce(values))}
    candidates = [value for value in extremes if _LIKE_A_CODE.fullmatch(f"{value:.15g}")]
    # A column may have a code at both ends, and either would hide the other.
    for codes in [candidates, *([code] for code in candidates)] if candidates else []:
        rest = values[~np.isin(values, codes) & ~np.isnan(values)]
        if len(rest) > 1 and all(max(rest.min() - code, code - rest.max()) > np.ptp(rest) for code in codes):
            return codes + _suspected_codes(rest)
    return []
