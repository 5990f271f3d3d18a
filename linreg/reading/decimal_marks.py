"""Which decimal mark a column uses. Only cells like 1,200 and 1.200 read two ways."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from linreg.reading.grid import SAMPLE_CELLS, Cells, matches
from linreg.reading.numerals import GRAMMAR, OTHER_MARK
from linreg.reading.table import DecimalMark


class MarkEvidence(NamedTuple):
    """What the cells of one column show about their decimal mark."""

    proven: DecimalMark | None = None  # by cells that read only one way, such as 2,5 or 1,234.5
    is_lone: bool = False  # the proof is one cell among many, which may be a slip
    example: str | None = None  # a cell that reads two ways
    likely: DecimalMark | None = None  # as 1.200 beside 900 suggests


def find_evidence(cells: Cells, separator: str | None) -> MarkEvidence:
    evidence = _weigh(cells.sample().unstored_text())
    if len(cells.written) <= SAMPLE_CELLS or (evidence.proven and not evidence.is_lone):
        return evidence
    text = cells.unstored_text()
    telling = [b","] if separator in (",", " ") else [b",", b"."]  # where points are the rule, they are no news
    has_more = any(mark in bytes(chunk.buffers()[2] or b"") for chunk in text.chunks for mark in telling)
    return _weigh(text) if has_more else evidence


def _weigh(text: pa.ChunkedArray) -> MarkEvidence:
    marked = text.filter(matches(text, r"[.,]\d"))
    if not len(marked):
        return MarkEvidence()
    with_point, with_comma = (matches(marked, GRAMMAR[mark].pattern) for mark in OTHER_MARK)
    two_ways = marked.filter(with_point & with_comma)
    proofs = with_point ^ with_comma
    # 1,50 beside 1,500 and 1,250 is a slip: a writer who drops final zeros would have dropped theirs.
    slips = proofs & ~matches(marked, r"[.,]\d{3}(\D|$)")
    if slips.sum() < max(matches(two_ways, r"[.,]\d\d0").sum(), len(two_ways) / 50):
        proofs &= ~slips
    lead = np.count_nonzero(proofs & with_point) - np.count_nonzero(proofs & with_comma)
    example = two_ways[0].as_py().strip() if len(two_ways) else None
    if lead:
        return MarkEvidence("." if lead > 0 else ",", abs(lead) == 1 and len(text) > 10, example)
    return MarkEvidence(example=example, likely=_likely_mark(text, two_ways)) if example else MarkEvidence()


def _likely_mark(text: pa.ChunkedArray, two_ways: pa.ChunkedArray) -> DecimalMark | None:
    if matches(two_ways, "[$£¥₹].*,").all():
        return "."
    whole = text.filter(matches(text, r"^\D*[1-9]\d*[^\d.,]*$"))
    if len(whole) and _usual_size(whole) > 30 * _usual_size(two_ways):  # nearer, as a ratio, to 1200 than to 1.2
        return OTHER_MARK[mark_in(two_ways[0].as_py())]
    return None


def _usual_size(cells: pa.ChunkedArray) -> float:
    """The median of what stands before the first mark."""
    return float(np.median(pc.replace_substring_regex(cells, r"(?s)^\D*(\d+).*", r"\1").cast(pa.float64())))


def file_mark(columns: Sequence[MarkEvidence], separator: str | None) -> DecimalMark | None:
    """The mark that the file as a whole shows, if it shows just one."""
    marks = {column.proven for column in columns if column.proven and not column.is_lone}
    if not marks and separator == ",":
        return "."
    marks = marks or {column.likely for column in columns if column.likely}
    return marks.pop() if len(marks) == 1 else None


def choose_mark(
    column: MarkEvidence, in_file: DecimalMark | None, separator: str | None
) -> tuple[DecimalMark | None, bool]:
    """The column's mark, and whether that is only a guess, which the user must confirm."""
    if column.proven or not column.example:
        return column.proven or in_file, False
    if column.likely:
        return column.likely, in_file not in (None, column.likely)
    if in_file:
        return in_file, False
    if mark_in(column.example) == ".":
        return ".", separator not in (",", " ")
    likelier: DecimalMark = "," if separator == ";" else "."
    return likelier, separator != ","


def mark_remarks(column: MarkEvidence, mark: DecimalMark) -> list[str]:
    if column.example and not column.proven and mark_in(column.example) != mark:
        return [f"We read numbers like 1{OTHER_MARK[mark]}234 as thousands in {{}}."]
    return ["We read decimal commas in {}."] if mark == "," and (column.proven or column.example) else []


def mark_in(cell: str) -> DecimalMark:
    return "," if "," in cell else "."
