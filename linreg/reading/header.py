"""Finding the header and the first row of data among the first rows of a file."""

import re
import sys
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import islice, pairwise, zip_longest
from typing import Literal, NamedTuple

from linreg.errors import InputError
from linreg.limits import check_shape
from linreg.reading.columns import cell_kind
from linreg.reading.grid import Row, filled
from linreg.words.names import listed, match_key, numbered, tidy

_HEAD_ROWS, _HEAD_CELLS = 1000, 4000
_MOST_LINES = 2**20  # that are searched for the table: as many as a sheet has
_BODY_RUN = 3  # this many full rows of data mean that the header has gone by


class TableStart(NamedTuple):
    names: Row | None  # the header as written
    header_line: int
    body_line: int
    first_rows: list[Row]  # of the body, without the empty ones
    notes: list[str]


def find_table_start(records: Iterable[tuple[int, Row]], header_row: int | None, known: Collection[str]) -> TableStart:
    """`records` are rows with their line numbers. A row with `known` names, by `match_key`, is the header."""
    head = _head(records, header_row or 0)
    lines, rows = [*head, sys.maxsize], list(head.values())  # a body may start after the last line
    spelt_out = (_with_years(row, rows[at + 1 : at + 22]) or row for at, row in enumerate(rows))
    recognised = [count_known(row, known) for row in spelt_out] if known else [0]
    header: int | None
    if header_row is not None:
        header, body = (0, 1) if header_row else (None, 0)
    elif max(recognised):
        header = recognised.index(max(recognised))
        body = header + 1
    else:
        header, body = _guess(rows)

    names = None if header is None else rows[header]
    second = None if header is None or header_row else _with_years(rows[header], rows[header + 1 :])
    if header is not None and second:
        names, body = second, header + 2

    notes = ["We found no header, so the columns are numbered."] if header is None and header_row is None else []
    skipped = [at for at in range(body) if at != header and filled(rows[at])][: -1 if second else None]
    if header is not None and header_row is None and (skipped or "number" in map(cell_kind, rows[header])):
        notes.append(f"We took line {lines[header]} as the header.")
    if skipped:
        example = listed([tidy(" ".join(rows[skipped[0]]))])
        notes.append(f"We left out {numbered('line', [lines[at] for at in skipped])} ({example}).")
    if second:
        notes.append(f"We joined the years on line {lines[body - 1]} to the names above them.")
    return TableStart(names, lines[header or 0], lines[body], list(filter(filled, rows[body:])), notes)


def count_known(row: Row, known: Collection[str]) -> int:
    return len(set(map(match_key, row)).intersection(known)) if known else 0


def usual_width(rows: Sequence[Row]) -> int:
    """The commonest number of cells. Later rows count for more, since titles come first, and lone cells for less."""
    votes: Counter[int] = Counter()
    for position, row in enumerate(rows):
        if filled(row):
            votes[len(row)] += (position + len(rows)) * (8 if filled(row) > 1 else 1)
    return max(votes, key=lambda width: votes[width], default=0)


def without_comment_sign(header: Row, width: int) -> Row:
    """NumPy writes '# x y', and NIST 'Data: x y', above columns that are separated by spaces."""
    return header[1:] if len(header) == width + 1 > 1 and re.fullmatch(r"[#%]+|\w+:", header[0]) else header


def _head(records: Iterable[tuple[int, Row]], first_line: int) -> dict[int, Row]:
    """The first rows of the file, by line number, starting at the first that is not empty."""
    head: dict[int, Row] = {}
    cells = 0
    for line, row in islice(records, _MOST_LINES):
        if head or (line >= first_line and filled(row)):
            check_shape(1, len(row))
            head[line] = row
            cells += min(filled(row), 100)  # a wide table must still show more rows than its titles take
        if len(head) == _HEAD_ROWS or cells > _HEAD_CELLS:
            break
    if first_line and first_line not in head:
        raise InputError(f"Row {first_line} is empty or past the end, so it cannot be the header. Choose another row.")
    if not head:
        raise InputError("The file is empty. Choose a file with a table in it.")
    return head


def _guess(rows: list[Row]) -> tuple[int | None, int]:
    """The positions of the header and the body. The header is a row of words above columns of values."""
    width = usual_width(rows)
    fullest = max(filled(row) for row in rows if len(row) == width)
    full = [at for at, row in enumerate(rows) if 2 * filled(row) > fullest]
    usual = _usual_kinds([rows[at] for at in full[max(len(full) // 3, 1) :] or full])  # titles come early
    if not usual:
        return full[0], full[0] + 1

    roles = [_role(row, usual, width, fullest) for row in rows]
    data = [at for at in full if roles[at] == "data" and len(rows[at]) == width]
    words = [at for at in range(max(data[:_BODY_RUN], default=len(rows))) if roles[at] == "words"]
    candidates = [at for at in words if _starts_afresh(rows, at, data, usual)]
    header = max(candidates, key=lambda at: _header_rank(rows, at, width), default=None)

    first = next((at for at in full if roles[at] == "data" and (header is None or at > header)), None)
    is_named = header is not None and 2 * len(set(filter(None, rows[header]))) > width  # not just groups
    if first is not None and not is_named and _is_axis(rows[first], rows[first + 1 :]):
        return first, first + 1
    if header is None:
        return None, next(at for at, row in enumerate(rows) if len(row) == width and (roles[at] or at in full))
    body = header + 1
    # Units. Above a single column of values, words are as likely a stray cell.
    while len(usual) > 1 and body in words and "number" not in map(cell_kind, rows[body]):
        body += 1
    return header, body


def _usual_kinds(rows: list[Row]) -> dict[int, str]:
    """The columns that mostly hold values, and of which kind."""
    counts = Counter((column, cell_kind(cell)) for row in rows for column, cell in enumerate(row[:100]))
    return {
        column: kind
        for (column, kind), count in reversed(counts.most_common())
        if kind not in ("", "text") and count >= counts[column, "text"]
    }


def _role(row: Row, usual: dict[int, str], width: int, fullest: int) -> Literal["data", "words"] | None:
    """Data has mostly the `usual` kinds of cell. Titles, comments and empty rows have no role."""
    kinds = [(cell_kind(cell), usual[column]) for column, cell in enumerate(row) if column in usual]
    fits = sum(1 for kind, wanted in kinds if kind == wanted or (kind, wanted) == ("number", "measure"))
    clashes = sum(1 for kind, _ in kinds if kind) - fits
    if fits > clashes:
        return None if _is_comment(row) else "data"
    is_title = filled(row) == 1 < fullest and (fullest > 2 or bool(row[0].strip()))
    is_remark = _is_comment(row) and len(without_comment_sign(row, width)) != width
    return "words" if clashes and not is_title and not is_remark else None


def _starts_afresh(rows: list[Row], at: int, data: list[int], usual: dict[int, str]) -> bool:
    """Whether a row of words can be the header although data is above it: it is fuller, or follows an empty row."""
    is_fuller = all(filled(rows[at]) > filled(rows[earlier]) for earlier in data if earlier < at)
    words = [cell for column, cell in enumerate(rows[at]) if column in usual and cell_kind(cell) == "text"]
    return is_fuller or (len(words) > 1 and not filled(rows[at - 1]))


def _is_comment(row: Row) -> bool:
    return bool(row and re.match(r"#( |$)|.*:\s*$", row[0]))


def _header_rank(rows: list[Row], at: int, width: int) -> tuple[int, ...]:
    """Higher for a likelier header. Its cells differ from one another, while group names and units repeat."""
    row = without_comment_sign(rows[at], width)
    names = {cell.strip() for cell in row if not cell.strip().startswith(("(", "["))} - {""}
    spans_table = len(row) >= width - 1 and not filled(row[width:])
    gaps_above = sum(1 for earlier in rows[:at] if not filled(earlier))
    order = at if _is_comment(rows[at]) else -at  # the last of comments, and the first of other rows
    return spans_table, "number" not in map(cell_kind, row), len(names), gaps_above, not _is_comment(rows[at]), order


def _with_years(header: Row, below: list[Row]) -> Row | None:
    """Names such as 'sales 2020', if the header has a second row of years, and its cells were merged over them."""
    second, *body = below or [[]]
    pairs = [(tidy(upper), tidy(lower)) for upper, lower in zip_longest(header, second, fillvalue="")]
    years = [at for at, (_, lower) in enumerate(pairs) if _is_year(lower)]
    under = [row[at] for row in body[:20] for at in years if at < len(row) and row[at].strip()]
    if not years or 2 * sum(map(_is_year, under)) >= len(under):
        return None
    if len(years) == 1 and any(re.fullmatch(r"\D*\d\W?\d{3}([.,]\d*)?\D*", cell) for cell in under):
        return None  # above other numbers of four digits, a lone 2020 is as likely one of them
    groups = [pairs[at][0] for at in years]
    others = [pair for at, pair in enumerate(pairs) if at not in years]
    named = [(upper, lower) for upper, lower in others if upper]
    is_merged_across = "" in groups or len(set(groups)) < len(groups)
    is_merged_down = bool(named) and all(lower in ("", upper) for upper, lower in named)
    if not (is_merged_across or is_merged_down) or any(cell_kind(lower) == "number" for _, lower in others):
        return None
    names, group = [], ""
    for at, (upper, lower) in enumerate(pairs):
        group = upper or (group if lower and at > years[0] else "")
        names.append(lower if group == lower else tidy(f"{group} {lower}"))
    return names


def _is_year(cell: str) -> bool:
    return bool(re.fullmatch(r"(19|20)\d\d", cell.strip()))


def _is_axis(row: Row, below: list[Row]) -> bool:
    """Whether the row names its columns by numbers, unlike those below: years, wavelengths, or pandas' 0, 1, 2."""
    numbers = {at: int(cell) for at, cell in enumerate(row) if re.fullmatch(" *[0-9]{1,8} *", cell)}
    others = [cell_kind(cell) for at, cell in enumerate(row) if at not in numbers]
    steps = {after - before for before, after in pairwise(numbers.values())}
    under = [cells[at].strip() for cells in below[:20] for at in numbers if at < len(cells)]
    if not steps or 0 in steps or not under or "number" in others:
        return False
    if all(1900 <= number <= 2100 for number in numbers.values()):
        is_series = steps in ({1}, {-1}) or (steps <= set(range(1, 11)) and len(row) > 2)
        return is_series and 2 * sum(map(_is_year, under)) < len(under)
    is_from_pandas = list(numbers.values())[:2] == [0, 1] and len(row) > 2 and not any(others)
    is_series = is_from_pandas or (len(numbers) > 3 and any(others))
    return is_series and len(steps) == 1 and not all(cell.isdecimal() for cell in under)
