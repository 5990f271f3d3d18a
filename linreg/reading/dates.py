"""Dates and durations as people write them."""

import contextlib
import re
from datetime import date
from functools import partial

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from linreg.reading.grid import matches, parse_each

DATE_TYPE = "datetime64[us]"
SECONDS, HOURS_OR_MINUTES = "seconds", "hours or minutes"
DURATION = re.compile(r"(?ai)(?:(-?\d{1,9}) days?,? )?([-+]?)(\d{1,9}(?::[0-5]\d){1,2}(?:[.,]\d+)?) ?([ap]m)?")
_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_MONTH = f"(?:{'|'.join(_MONTHS)})"
_MONTH_END = "(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?"
_COUNT = r"\d{1,4}(?:st|nd|rd|th)?"
_DAY = (
    r"\d{1,4}[-/.] ?\d\d?[-/.] ?\d{1,4}|\d{4}[-/]\d\d?|\d\d?[-/]\d{4}"
    f"|(?:{_COUNT}[-/., ]+)?{_MONTH}{_MONTH_END}(?:[-/., ]+{_COUNT}){{1,2}}?|\\d{{4}}[- ]{_MONTH}{_MONTH_END}"
)
DATE = (
    rf"(?i)^\s*(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?(?P<day>{_DAY})"
    r"(?:(?:t|,? +)(?P<clock>\d\d?[:.]\d\d(?:[:.]\d\d)?(?:\.\d+)? ?(?:[ap]m)?)"
    r" ?(?:z|utc|gmt)?(?P<zone>[-+]\d\d(?::?\d\d)?)?)?\s*$"
)
COMPACT_DATE = r"^(\d{4})(\d\d)(\d\d)[tT](\d\d)(\d\d)(\d\d)"
NO_DECIMALS = "(?:[.,]0+)?"  # pandas writes 20240131.0 once a column has a gap
# A day's parts are Y for four digits, n for one or two, and M for a month's name. This is what each part then means.
_ORDER_OF_SHAPE = {"Ynn": "ymd", "YMn": "ymd", "nMY": "dmy", "nMn": "dmy", "MnY": "mdy", "Mnn": "mdy"}
_ORDER_OF_SHAPE |= {"Yn": "ym", "YM": "ym", "nY": "my", "MY": "my"}


def parse_dates(cells: pa.ChunkedArray, bare_digits: bool, remarks: list[str]) -> np.ndarray:
    """Both readings: day first, and month first. `bare_digits` also admits 20240131 and 2024. Adds to `remarks`."""
    with contextlib.suppress(pa.ArrowInvalid):  # Arrow reads ISO dates many times quicker
        return np.stack([cells.cast(pa.timestamp("us"))] * 2)
    cells = _replaced(pc.ascii_lower(pc.utf8_normalize(cells, "NFKC")), {COMPACT_DATE: r"\1-\2-\3 \4:\5:\6"})
    if bare_digits:
        cells = _replaced(cells, {rf"^(\d{{4}})(\d\d)(\d\d){NO_DECIMALS}$": r"\1-\2-\3", r"^(\d{4})$": r"\1-01"})
    days, clocks, zones = pc.extract_regex(cells, DATE).flatten()
    days = _replaced(days, {f"({_MONTH})[a-z]*": r"\1", "(st|nd|rd|th)?[-/., ]+": "-"})
    clocks = _replaced(clocks, {"^$": "0:00", r"^(\d+)\.(\d\d)\.": r"\1:\2:", r"^(\d+)\.": r"\1:"})
    zones = _replaced(zones, {"^$": "0:00", r"^(.\d\d)$": r"\1:00", r"^(.\d\d)(\d\d)$": r"\1:\2"})
    if matches(days, r"^\w{1,3}-\w+-\d\d$").any():
        remarks.append("We read two-digit years as 1969 to 2068 in {}.")
    if matches(zones, "[1-9]").any():
        remarks.append("We converted times to UTC in {}.")
    time = np.round(1e6 * (parse_each(clocks, _seconds) - parse_each(zones, _seconds))).astype("timedelta64[us]")
    counts = [parse_each(days, partial(_days_since_1970, ambiguous_order=order)) for order in ("dmy", "mdy")]
    return np.datetime64(0, "us") + np.stack(counts).astype("timedelta64[D]") + time


def are_fiscal_years(cells: pa.ChunkedArray) -> bool:
    """Whether most cells are spans of years, such as 2008-09 and 2009-10, and so are not months."""
    spans = "|".join(f"{year:02}[-/]{(year + 1) % 100:02}" for year in range(100))
    return 2 * matches(cells, rf"^\s*\d\d({spans})\s*$").sum() > matches(cells, r"\d").sum()


def look_like_dates(numbers: np.ndarray) -> bool:
    """Whether they are all like 20240131."""
    if not 1900_01_01 <= np.fmin.reduce(numbers) < np.fmax.reduce(numbers) <= 2099_12_31:
        return False
    distinct = np.unique(numbers[~np.isnan(numbers)])
    days = pd.to_datetime(distinct.astype(int).astype(str), format="%Y%m%d", errors="coerce")
    return bool(days.notna().all() and (distinct % 1 == 0).all())


def duration_unit(cells: pa.ChunkedArray) -> str:
    """Seconds if any cell shows which part is its hours. A bare 5:30 may count hours or minutes."""
    return SECONDS if matches(cells, r"(?i):\d\d([:.,]\d| ?[ap]m)").any() else HOURS_OR_MINUTES


def parse_duration(cell: str, unit: str) -> float:
    if unit == HOURS_OR_MINUTES:  # a spreadsheet saves 5:30 as 5:30:00
        return _seconds(cell) / 3600 if re.fullmatch(r"(\d+ days?, )?-?\d+:[\d.,]+(:00)?", cell.strip()) else np.nan
    has_two_parts = re.fullmatch(r"-?\d+:[\d.,]+", cell.strip())
    return _seconds(cell) / 60 if has_two_parts else _seconds(cell)  # beside 0:25:00, 25:00 is in minutes


def _seconds(clock: str) -> float:
    """The seconds in a time that starts with its hours, such as 1:30 or 1:30:00."""
    if not (found := DURATION.fullmatch(clock.strip().lower())):
        return np.nan
    days, sign, parts, half = found.groups()
    hours, minutes, *rest = map(float, parts.replace(",", ".").split(":"))
    seconds = 3600 * hours + 60 * minutes + sum(rest)
    if half:
        seconds = seconds % 43200 + {"am": 0, "pm": 43200}[half]
    return 86400 * int(days or 0) + (-seconds if sign == "-" else seconds)


def _replaced(cells: pa.ChunkedArray, replacements: dict[str, str]) -> pa.ChunkedArray:
    for pattern, replacement in replacements.items():
        cells = pc.replace_substring_regex(cells, pattern, replacement)
    return cells


def _days_since_1970(day: str, ambiguous_order: str) -> float:
    """Reads a day such as 31-jan-2024. pandas 2 cannot do this for years before 1677 or after 2262."""
    parts = day.split("-")
    shape = "".join("M" if part.isalpha() else {1: "n", 2: "n", 4: "Y"}.get(len(part), "?") for part in parts)
    order = ambiguous_order if shape in ("nnY", "nnn") else _ORDER_OF_SHAPE.get(shape, "")
    found = {"d": "1", "m": "", "y": ""} | dict(zip(order, parts, strict=False))
    with contextlib.suppress(ValueError):
        year, month = int(found["y"]), _MONTHS.index(found["m"]) + 1 if "M" in shape else int(found["m"])
        century = {2: 2000 if year < 69 else 1900, 4: 0}.get(len(found["y"]))
        if century is not None:
            return (date(century + year, month, int(found["d"])) - date(1970, 1, 1)).days
    return np.nan
