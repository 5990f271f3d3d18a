"""Numbers as people write them: 1.5, 1 234,5, ($5), 2K, 181 mm."""

import re
from collections import Counter
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from linreg.reading.grid import matches, narrowed, parse_each
from linreg.reading.table import DecimalMark
from linreg.words.names import tidy

OTHER_MARK: dict[DecimalMark, DecimalMark] = {".": ",", ",": "."}
MAGNITUDES = {"k": "e3", "K": "e3", "M": "e6", "mn": "e6", "bn": "e9"}
ALL_MAGNITUDES = MAGNITUDES | {"m": "e6", "b": "e9", "B": "e9"}  # which may also be metres, or flat 12B
COMMON_UNIT = (
    r"[kcm]?m[23]?|[km]?g|(?i:[km]m|kg|ml|cc|lb|oz|ft|in|mi|sqft|sqm|[kmgt]b|[kmg]?hz|[km]wh?|mah|b?hp|rpm|mph|km/h"
    r"|kmpl|mpg|kcal|sec|min|hr|day|yr|year)s?|m?s|[hlL]|[^\x00-\x7f].*"
)
_NO_UNIT = "(?i)[ap]m|th|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_LONGEST_NUMBER = 100  # characters; the grammar is slow to reject a long cell
_SPACES = " \u00a0\u2009\u202f"
_SYMBOL = "(?:[A-Z]{0,2}[$]|[%‰¢£¤¥₠-₿฿元円]|USD|EUR|GBP|CHF|JPY|INR|CAD|AUD|kr[.]?|zł|Kč|Rs[.]?)?"
_SUFFIX = r"(?:[ck]?m[23]|(?:sq\.? )?(?:[A-Za-z]|[^\x00-\x7f])[^\s\d(){}]*?)??"
_AS_PYTHON = {mark: str.maketrans(mark, ".", " '’" + other) for mark, other in OTHER_MARK.items()}


def _digits(mark: DecimalMark, grouping: str = "") -> str:
    """Thousands are set off by the other mark, or by a character of `grouping`."""
    thousands = rf"[1-9]\d{{0,2}}(?:[{OTHER_MARK[mark]}{grouping}]\d{{3}})+"
    lakhs = r"|[1-9]\d?(?:,\d\d)+,\d{3}" if mark == "." else ""
    return rf"(?:(?:{thousands}{lakhs}|\d+)(?:[{mark}]\d+)?|[{mark}]\d+)(?:[eE][-+]?\d+)?"


def _grammar(mark: DecimalMark) -> re.Pattern[str]:
    before = ["(?P<open>[(]?)", "(?P<sign>[-+−–]?)", f"(?P<before>{_SYMBOL})", "(?P<inner>[(]?[-+−–]?)"]
    digits = _digits(mark, "'’" + _SPACES)
    number = f"(?P<digits>{digits})(?:[{mark}][-–]?-?)?(?P<gap>[{_SPACES}]*)(?P<suffix>{_SUFFIX})"  # 900,- is 900
    after = ["(?P<early>[-)]?)", f"(?P<after>{_SYMBOL})", "(?P<close>[)]?)"]
    return re.compile(r"^\s*" + f"[{_SPACES}]*".join([*before, number, *after]) + r"\s*$", re.ASCII)


GRAMMAR = {mark: _grammar(mark) for mark in OTHER_MARK}


class NumberStyle(NamedTuple):
    """How a column writes its numbers."""

    mark: DecimalMark
    unit: str | None = None
    magnitudes: dict[str, str] = MAGNITUDES


def match_number(cell: str, mark: DecimalMark) -> re.Match[str] | None:
    cell = narrowed(tidy(cell))
    return GRAMMAR[mark].match(cell) if len(cell) <= _LONGEST_NUMBER else None


def find_style(sample: pa.ChunkedArray, mark: DecimalMark) -> NumberStyle:
    """Whether the letters after a column's numbers are magnitudes, a unit, or part of a label such as 4WD."""
    if not matches(sample, r"[\d０-９] ?([a-df-zA-DF-Z]|[eE]\D|[^\x00-\x7f])").any():
        return NumberStyle(mark)
    numbers = [number for cell in sample.drop_null().to_pylist() if (number := match_number(cell, mark))]
    suffixes = Counter(number["suffix"] for number in numbers if number["suffix"])
    if not suffixes:
        return NumberStyle(mark)
    unit, count = suffixes.most_common(1)[0]
    spaced = sum(1 for number in numbers if number["gap"])
    is_money = any(number["before"] or number["after"] for number in numbers)
    if unit in ("K", "M") and count == len(numbers) == spaced and not is_money:  # kelvin, or moles a litre
        return NumberStyle(mark, unit, {})
    are_labels = any(len(suffix) == 1 and suffix not in ALL_MAGNITUDES for suffix in suffixes)  # 25M beside 30F
    if unit in ALL_MAGNITUDES and not are_labels and (is_money or suffixes.keys() & MAGNITUDES):
        return NumberStyle(mark, None, ALL_MAGNITUDES)
    is_varied = len({number["digits"] for number in numbers}) > 12 and count > 0.9 * len(numbers)
    stands_apart = 2 * spaced > len(numbers) and not matches(sample, r"^\D{3,}$").any()  # not 2 Story beside Split
    is_unit = 2 * count > len(numbers) and (re.fullmatch(COMMON_UNIT, unit) or is_varied or stands_apart)
    return NumberStyle(mark, unit if is_unit and not re.fullmatch(_NO_UNIT, unit) else None, {})


def parse_numbers(cells: pa.ChunkedArray, style: NumberStyle, seen: set[str]) -> np.ndarray:
    """NaN where a cell is no number. Adds to `seen` what stood around the numbers, such as $, K or ()."""
    values, end = np.empty(len(cells)), 0
    for chunk in cells.chunks:
        block, end = values[end : end + len(chunk)], end + len(chunk)
        try:
            block[:] = _to_floats(chunk, style.mark)
        except pa.ArrowInvalid:  # the whole grammar is slow, so only the cells that need it meet it
            is_bare = matches(chunk, f"^ *-?{_digits(style.mark)} *$")
            bare = pc.replace_substring(chunk.filter(is_bare), OTHER_MARK[style.mark], "")
            block[is_bare] = _to_floats(pc.ascii_trim_whitespace(bare), style.mark)
            block[~is_bare] = parse_each(chunk.filter(~is_bare), lambda cell: _value(cell, style, seen))
    return values


def _to_floats(cells: pa.Array, mark: DecimalMark) -> np.ndarray:
    if mark == "," and len(cells):
        # Swapping the marks in the raw bytes is many times quicker than replacing them cell by cell.
        valid, offsets, text = pa.concat_arrays([cells]).buffers()
        swapped = pa.py_buffer(text.to_pybytes().translate(bytes.maketrans(b",.", b".,")))
        cells = pa.Array.from_buffers(cells.type, len(cells), [valid, offsets, swapped])
    return cells.cast(pa.float64()).to_numpy(zero_copy_only=False)


def _value(cell: str, style: NumberStyle, seen: set[str]) -> float:
    if not (number := match_number(cell, style.mark)):
        return np.nan
    signs, suffix = "".join(number.group("open", "sign", "inner", "early", "close")), number["suffix"]
    digits = number["digits"].translate(_AS_PYTHON[style.mark])
    if suffix in style.magnitudes and suffix != style.unit and "e" not in digits.lower():
        digits += style.magnitudes[suffix]  # as text, 1.1K is exactly 1100
    elif suffix and not (style.unit and suffix.removesuffix("s") == style.unit.removesuffix("s")):
        return np.nan
    if signs not in ("", "+", "-", "−", "–", "()"):
        return np.nan
    seen.update(filter(None, [signs.strip("+-−–"), number["before"], suffix, number["after"]]))
    return float(digits) if signs in ("", "+") else -float(digits)
