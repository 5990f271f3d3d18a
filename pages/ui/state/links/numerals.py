"""One number from text: strictly for a link, and for a box as the app prints it or as the visitor's file wrote it."""

import math
import re
from dataclasses import replace

from linreg import InputError
from linreg.features import read_value
from linreg.reading import Conventions

_RAISED = str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789")
_COMMA_GROUPS = r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?"
_SPACE_GROUPS = r"[-+]?[1-9]\d{0,2}(\s\d{3})+(\.\d*)?"
_POINT_GROUPS = r"[-+]?[1-9]\d{0,2}(\.\d{3})+"
_DECIMAL_COMMA = r"[-+]?\d*,\d+([eE][-+]?\d+)?"


def plain(text: str) -> float:
    """A number with no thousands marks or units. Other text gives NaN, which fails every check of a range."""
    text = re.sub(r"^10(\^|\*\*|(?=[⁻⁰¹²³⁴-⁹]))", "1e", text.strip())  # 10^6, 10**6 and 10⁶
    try:
        return float(text.translate(_RAISED) if text.startswith("1e") else text.replace("−", "-"))
    except ValueError:
        return math.nan


def typed_count(text: str) -> float:
    """A count has no decimals, so any mark before three digits groups thousands: 1,000, 1.000 or 1 000."""
    if re.fullmatch(r"\d{1,3}([,.'\s])\d{3}(\1\d{3})*", text.strip()) and not text.strip().startswith("0."):
        return float(re.sub(r"\D", "", text))
    return plain(text)


def typed_number(text: str, file: Conventions) -> float:
    """A point marks decimals, as the app prints them. So does a lone comma, if it does in the visitor's file."""
    text = text.strip().replace("−", "-")
    if has_decimal_comma(file) and re.fullmatch(_DECIMAL_COMMA, text):
        return float(text.replace(",", "."))
    if re.fullmatch(_COMMA_GROUPS, text) or re.fullmatch(_SPACE_GROUPS, text):
        return float(re.sub(r"[,\s]", "", text))
    return plain(text)


def typed_cell(text: str, file: Conventions) -> float:
    """A value in the table's units, which may also be written as its cells are: 1.200, $1,200 or 181 mm."""
    text = text.strip().replace("−", "-")
    if has_decimal_comma(file) and re.fullmatch(_POINT_GROUPS, text):
        ungrouped = text.replace(".", "")
        if text.count(".") == 1 and not text.endswith("0"):  # the app would print just this for a decimal
            raise InputError(f"'{text}' reads two ways beside your file. Type {ungrouped} or {text.replace('.', ',')}.")
        return float(ungrouped)
    value = typed_number(text, file)
    return _as_in_the_file(text, file) if math.isnan(value) else value


def has_decimal_comma(file: Conventions) -> bool:
    return any(column.decimal == "," for column in file.columns)


def _as_in_the_file(text: str, file: Conventions) -> float:
    """What the reader makes of the text in the file's columns of numbers, if they agree."""
    ways = {replace(how, name="typed", extent=None) for how in file.columns if how.kind == "number"}
    readings = {read_value(text, way) for way in ways} - {None}
    return float(readings.pop()) if len(readings) == 1 else math.nan
