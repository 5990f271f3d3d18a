"""Which character separates the fields. `csv.Sniffer` decides; this file shows it the lines that are the table."""

import csv
import re

from linreg.tables.dates import is_date
from linreg.tables.numerals import is_number

ONE_COLUMN = "\x1f"  # a separator that no text holds
_WINDOW = 10  # as many lines as the sniffer weighs at once
_NUMBER = r"[-+]?[.,]?\d[\d.,]*(?:[eE][-+]?\d+)?"
_SPACED_NUMBERS = re.compile(rf"(?<!\S){_NUMBER}(?<!,) +(?!\d{{3}}\b(?!\.)){_NUMBER}(?!\S)")  # but not 1 234


def find_separator(head: str) -> str:
    # Quoted text may hold anything, and the sniffer takes apostrophes for quotes.
    unquoted = re.sub(r"[\"']", "", re.sub(r'(?<![^\s,;|])"[^"]*"', "q", head))
    lines = [
        re.sub(" *([,;|\t]) *| +", lambda gap: gap[1] or " ", line[:20_000].strip(" ")) for line in unquoted.split("\n")
    ]
    lines = [line for line in lines if line.strip()][:400]
    body = lines[len(lines) // 2 :][:50]
    if all(is_number(line) or is_date(line) for line in lines[1:]) and not re.search("[,;|\t]", lines[0]):
        if not (is_number(lines[0].split()[0]) or len(lines) == 1) or " " not in lines[0]:
            if len(lines[0].split()) != 2 or not all(re.fullmatch(r"\d+ \d+", line) for line in body):
                return ONE_COLUMN

    sniffer = csv.Sniffer()
    # Commas come late because they also stand inside numbers, and spaces only count beside numbers.
    sniffer.preferred = ["\t", ";", "|", ","]
    if 2 * sum(bool(_SPACED_NUMBERS.search(line)) for line in body) > len(body):
        sniffer.preferred.insert(0, " ")
    elif 2 * sum(" " in line and any(map(is_number, line.split(" ")[:50])) for line in body) > len(body):
        sniffer.preferred.append(" ")
    # The first lines that agree start at the header, below any titles.
    for size in (_WINDOW, 2):
        for start in range(max(len(lines) - size, 0) + 1):
            try:
                return sniffer.sniff("\n".join(lines[start : start + size]), "".join(sniffer.preferred)).delimiter
            except csv.Error:
                continue
    return ONE_COLUMN
