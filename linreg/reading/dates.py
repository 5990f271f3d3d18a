"""Dates and durations as people write them."""

import contextlib
import re

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from linreg.reading.grid import matches, parse_each

DATE_TYPE = "datetime64[us]"
SECONDS, HOURS_OR_MINUTES = "seconds", "hours or minutes"
DURATION = re.compile(r"(?ai)(?:(-?\d{1,9}) days?,? )?([-+]?)(\d{1,9}(?::[0-5]\d){1,2}(?:[.,]\d+)?) ?([ap]m)?")
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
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
_DAYS = ["%Y-%m-%d", "%d-%b-%Y", "%d-%b-%y", "%b-%d-%Y", "%b-%d-%y", "%Y-%b-%d", "%Y-%m", "%m-%Y", "%b-%Y", "%Y-%b"]


def parse_dates(cells: pa.ChunkedArray, bare_digits: bool, remarks: list[str]) -> np.ndarray:
    """Two rows: with the day first, and the month first. `bare_digits` admits 20240131 and 2024. Adds to `remarks`."""
    with contextlib.suppress(pa.ArrowInvalid):  # Arrow reads ISO dates many times quicker
        return np.stack([cells.cast(pa.timestamp("us"))] * 2)
    cells = _replaced(pc.ascii_lower(pc.utf8_normalize(cells, "NFKC")), {COMPACT_DATE: r"\1-\2-\3 \4:\5:\6"})
    if bare_digits:
        cells = _replaced(cells, {r"^(\d{4})(\d\d)(\d\d)$": r"\1-\2-\3", r"^(\d{4})$": r"\1-01"})
    days, clocks, zones = pc.extract_regex(cells, DATE).flatten()
    days = _replaced(days, {f"({_MONTH})[a-z]*": r"\1", "(st|nd|rd|th)?[-/., ]+": "-"})
    clocks = _replaced(clocks, {"^$": "0:00", r"^(\d+)\.(\d\d)\.": r"\1:\2:", r"^(\d+)\.": r"\1:"})
    zones = _replaced(zones, {"^$": "0:00", r"^(.\d\d)$": r"\1:00", r"^(.\d\d)(\d\d)$": r"\1:\2"})
    if matches(days, r"^\w{1,3}-\w+-\d\d$").any():
        remarks.append("Read two-digit years as 1969 to 2068 in {}.")
    if matches(zones, "[1-9]").any():
        remarks.append("Converted times to UTC in {}.")
    time = np.round(1e6 * (parse_each(clocks, _seconds) - parse_each(zones, _seconds))).astype("timedelta64[us]")
    return np.stack([_parse_days(days, "%d-%m-%Y", "%d-%m-%y"), _parse_days(days, "%m-%d-%Y", "%m-%d-%y")]) + time


def are_fiscal_years(cells: pa.ChunkedArray) -> bool:
    """2008-09 and 2009-10, rather than two months in autumn."""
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
    """5:30 alone is five and a half, but does not say of what."""
    return SECONDS if matches(cells, r"(?i):\d\d([:.,]\d| ?[ap]m)").any() else HOURS_OR_MINUTES


def parse_duration(cell: str, unit: str) -> float:
    if unit == HOURS_OR_MINUTES:  # a spreadsheet saves 5:30 as 5:30:00
        return _seconds(cell) / 3600 if re.fullmatch(r"(\d+ days?, )?-?\d+:[\d.,]+(:00)?", cell.strip()) else np.nan
    has_two_parts = re.fullmatch(r"-?\d+:[\d.,]+", cell.strip())
    return _seconds(cell) / 60 if has_two_parts else _seconds(cell)  # beside 0:25:00, 25:00 is in minutes


def _seconds(clock: str) -> float:
    """Of a time that starts with its hours."""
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


def _parse_days(days: pa.ChunkedArray, *ordered_formats: str) -> np.ndarray:
    """Each by the first format that fits it."""
    codes, texts = days.fill_null("").to_pandas().factorize()
    values = np.full(len(texts), "NaT", DATE_TYPE)
    for form in (*_DAYS, *ordered_formats):
        if (unread := np.isnat(values) & (texts != "")).any():
            values[unread] = pd.to_datetime(texts[unread], format=form, errors="coerce")
    return values[codes]
